// Orders and hashes text by its normalised scalars. Text is normalised only around a difference that needs
// it.

#include <algorithm>
#include <bit>

#include "normaliser.h"

namespace apus::text {
namespace {

struct Span {
  Bytes start;
  Bytes end;

  [[nodiscard]] size_t size() const { return end - start; }
};

size_t commonPrefix(Bytes left, Bytes right, size_t size) {
  size_t count = 0;
  for (; count + 8 <= size; count += 8) {
    if (uint64_t difference = wordAt(left + count) ^ wordAt(right + count))
      return count + (std::countr_zero(difference) / 8);
  }
  while (count < size && left[count] == right[count]) ++count;
  return count;
}

/// Whether the byte at `position` is ASCII that nothing after it can change. The end counts too.
bool isSettled(Bytes position, Bytes end) {
  return position == end || (*position < 0x80 && (position + 1 == end || position[1] < firstMarkByte));
}

[[gnu::noinline]] intptr_t compareNormalised(Span left, Span right, size_t same) {
  while (same > 0 && same < left.size() && isContinuation(left.start[same])) --same;
  while (same > 0 &&
         !(isNormalBoundary(left.start + same, left.end) && isNormalBoundary(right.start + same, right.end)))
    same = previousScalar(left.start + same) - left.start;
  Normaliser mine(left.start + same, left.end);
  Normaliser theirs(right.start + same, right.end);
  while (true) {
    int32_t scalar = mine.next();
    int32_t difference = scalar - theirs.next();
    if (difference != 0 || scalar == Normaliser::finished) return difference;
  }
}

uint64_t foldedProduct(uint64_t a, uint64_t b) {
  __uint128_t product = __uint128_t{a} * b;
  return static_cast<uint64_t>(product ^ (product >> 64));
}

uint64_t digest(Span text, uint64_t seed, uint64_t& second) {
  if (text.size() <= smallCapacity) {
    uint64_t words[2] = {0, 0};
    memcpy(words, text.start, text.size());
    second = words[1] | smallAsciiTag | (uint64_t{text.size()} << 56);
    return words[0];
  }
  uint64_t state = std::rotl(seed, 29) + text.size();
  auto absorb = [&](Bytes block) { state = foldedProduct(wordAt(block) ^ seed, wordAt(block + 8) ^ state); };
  for (Bytes block = text.start; block + 16 < text.end; block += 16) absorb(block);
  absorb(text.end - 16);
  second = text.size();
  return state;
}

void encode(char32_t scalar, Buffer<uint8_t>& bytes) {
  int trailing = (scalar >= 0x80 ? 1 : 0) + (scalar >= 0x800 ? 1 : 0) + (scalar >= 0x10000 ? 1 : 0);
  bytes.push(trailing == 0 ? scalar : (0xFF80U >> trailing) | (scalar >> (6 * trailing)));
  while (trailing-- > 0) bytes.push(0x80 | ((scalar >> (6 * trailing)) & 0x3F));
}

[[gnu::noinline]] uint64_t digestNormalised(Span text, uint64_t seed, uint64_t& second) {
  if (isStable(text.start, text.end)) return digest(text, seed, second);
  Normaliser scalars(text.start, text.end);
  Buffer<uint8_t> bytes;
  for (int32_t scalar = scalars.next(); scalar != Normaliser::finished; scalar = scalars.next())
    encode(scalar, bytes);
  return digest({bytes.begin(), bytes.end()}, seed, second);
}

bool isAscii(Span text) {
  uint64_t seen = 0;
  if (text.size() < 8) {
    for (Bytes position = text.start; position < text.end; ++position) seen |= *position;
  } else {
    seen = wordAt(text.end - 8);
    for (Bytes position = text.start; position + 8 < text.end; position += 8) seen |= wordAt(position);
  }
  return (seen & topBits) == 0;
}

Span spanOf(const String& text, size_t start, size_t end) {
  return {text.bytes() + start, text.bytes() + end};
}

}  // namespace

extern "C" {

intptr_t apus_text_compare(uint64_t low, uint64_t high, size_t start, size_t end, uint64_t otherLow,
                           uint64_t otherHigh, size_t otherStart, size_t otherEnd) {
  String mine(low, high);
  String theirs(otherLow, otherHigh);
  Span left = spanOf(mine, start, end);
  Span right = spanOf(theirs, otherStart, otherEnd);
  size_t same = commonPrefix(left.start, right.start, std::min(left.size(), right.size()));
  if (!isSettled(left.start + same, left.end) || !isSettled(right.start + same, right.end))
    return compareNormalised(left, right, same);
  return (same < left.size() ? left.start[same] : -1) - (same < right.size() ? right.start[same] : -1);
}

/// Returns two words to hash. For up to 15 bytes of ASCII they are those of the small string.
uint64_t apus_text_digest(uint64_t low, uint64_t high, size_t start, size_t end, uint64_t seed,
                          uint64_t* second) {
  String text(low, high);
  Span span = spanOf(text, start, end);
  return isAscii(span) ? digest(span, seed, *second) : digestNormalised(span, seed, *second);
}
}

}  // namespace apus::text
