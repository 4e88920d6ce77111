// Converts between offsets in bytes and in UTF-16 code units. A heap string remembers the last position asked
// for, and its end, so that walking through it by offset is linear.

#include <algorithm>
#include <atomic>

#include "text.h"

namespace apus::text {
namespace {

struct Position {
  size_t bytes = 0;
  size_t units = 0;
};

Position remembered(const String& text, bool isEnd) {
  uint64_t* word = text.spareWord(isEnd);
  uint64_t packed = word != nullptr ? std::atomic_ref(*word).load(std::memory_order_relaxed) : 0;
  return {packed >> 32, packed & UINT32_MAX};
}

/// The end is kept apart: programs ask for it, as the count, between their other questions.
void remember(const String& text, Position position) {
  uint64_t* word = text.spareWord(position.bytes == text.size());
  if (word == nullptr || position.bytes > UINT32_MAX) return;
  std::atomic_ref(*word).store((position.bytes << 32) | position.units, std::memory_order_relaxed);
}

/// The known position whose `measure` is closest to `target`.
Position nearest(const String& text, size_t Position::* measure, size_t target) {
  auto distance = [&](Position each) {
    return std::max(each.*measure, target) - std::min(each.*measure, target);
  };
  return std::ranges::min({Position{}, remembered(text, false), remembered(text, true)}, {}, distance);
}

/// A scalar's units are counted at its first byte.
size_t unitsOf(uint8_t byte) { return (isContinuation(byte) ? 0 : 1) + (byte >= 0xF0 ? 1 : 0); }

size_t unitsIn(Bytes start, Bytes end) {
  size_t units = 0;
  for (; end - start >= 8; start += 8) {
    // The same test on eight bytes at once, each in its top bit. Multiplying adds the bytes up.
    uint64_t word = wordAt(start), startsScalar = (~word | word << 1) & topBits;
    uint64_t needsPair = word & word << 1 & word << 2 & word << 3 & topBits;
    units += ((startsScalar >> 7) + (needsPair >> 7)) * everyByte >> 56;
  }
  for (; start < end; ++start) units += unitsOf(*start);
  return units;
}

}  // namespace

extern "C" {

size_t apus_utf16_offset(uint64_t low, uint64_t high, size_t offset) {
  String text(low, high);
  Position from = nearest(text, &Position::bytes, offset);
  Bytes start = text.bytes() + from.bytes;
  Bytes target = text.bytes() + offset;
  size_t units = from.units + unitsIn(start, target) - unitsIn(target, start);
  remember(text, {offset, units});
  return units;
}

/// Returns the bits of a `String.Index`, which is past the end if `units` is.
size_t apus_utf16_index(uint64_t low, uint64_t high, size_t units) {
  String text(low, high);
  Bytes bytes = text.bytes();
  Position at = nearest(text, &Position::units, units);
  // Whole blocks, which hold at most two units a byte, are counted a word at a time.
  constexpr size_t block = 64;
  for (; at.units > units + (2 * block) && at.bytes >= block; at.bytes -= block)
    at.units -= unitsIn(bytes + at.bytes - block, bytes + at.bytes);
  for (; at.units + (2 * block) < units && at.bytes + block <= text.size(); at.bytes += block)
    at.units += unitsIn(bytes + at.bytes, bytes + at.bytes + block);
  while (at.units > units) at.units -= unitsOf(bytes[--at.bytes]);
  for (; at.bytes < text.size() && at.units + unitsOf(bytes[at.bytes]) <= units; ++at.bytes)
    at.units += unitsOf(bytes[at.bytes]);
  remember(text, at);
  return (at.bytes * 2) + (at.units < units ? 1 : 0);
}
}

}  // namespace apus::text
