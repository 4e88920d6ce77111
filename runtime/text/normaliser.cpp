// Normalisation as Unicode's annex 15 defines it, one segment at a time.

#include "normaliser.h"

#include <algorithm>

#include "unicode_tables.h"

namespace apus::text {
namespace {

// Hangul syllables compose by arithmetic. They are decomposed only if they will stay so.
constexpr char32_t firstSyllable = 0xAC00, firstLeading = 0x1100, firstVowel = 0x1161,
                   beforeTrailing = 0x11A7;
constexpr char32_t leadingCount = 19, vowelCount = 21, trailingCount = 28;
constexpr char32_t syllableCount = leadingCount * vowelCount * trailingCount;

/// The scalar that two compose to, or zero.
char32_t composite(char32_t first, char32_t second) {
  if (first - firstLeading < leadingCount && second - firstVowel < vowelCount)
    return firstSyllable + ((((first - firstLeading) * vowelCount) + second - firstVowel) * trailingCount);
  char32_t syllable = first - firstSyllable;
  if (syllable < syllableCount && syllable % trailingCount == 0 &&
      second - beforeTrailing - 1 < trailingCount - 1)
    return first + second - beforeTrailing;
  const uint32_t* found = compositions.find(first | (uint64_t{second} << scalarBits));
  return found != nullptr ? *found : 0;
}

uint8_t combiningClassOf(uint64_t entry) { return combiningClasses[entry & scalarMask]; }

}  // namespace

bool isNormalBoundary(Bytes position, Bytes end) {
  return position == end || *position < firstMarkByte || unstableScalars[scalarAt(position)] == 0;
}

bool isStable(Bytes start, Bytes end) {
  while (start < end)
    if (unstableScalars[decode(start)] != 0) return false;
  return true;
}

int32_t Normaliser::next() {
  if (delivered == segment.size()) {
    if (position == end) return finished;
    bool startsSegment = isNormalBoundary(position, end);
    char32_t scalar = decode(position);
    if (composes && startsSegment && isNormalBoundary(position, end)) return static_cast<int32_t>(scalar);
    segment.truncate(0);
    delivered = 0;
    decompose(scalar);
    while (!isNormalBoundary(position, end)) decompose(decode(position));
    reorder();
    if (composes) compose();
  }
  return static_cast<int32_t>(segment[delivered++] & scalarMask);
}

// NOLINTNEXTLINE(misc-no-recursion): a decomposition is at most three steps deep.
void Normaliser::decompose(char32_t scalar) {
  if (char32_t syllable = scalar - firstSyllable; !composes && syllable < syllableCount) {
    segment.push(firstLeading + (syllable / (vowelCount * trailingCount)));
    segment.push(firstVowel + (syllable / trailingCount % vowelCount));
    if (syllable % trailingCount != 0) segment.push(beforeTrailing + (syllable % trailingCount));
    return;
  }
  const uint64_t* parts = decompositions.find(scalar);
  if (parts == nullptr) {
    segment.push(scalar);
    return;
  }
  for (uint64_t rest = *parts; rest != 0; rest >>= scalarBits) decompose(rest & scalarMask);
}

/// Sorts each run of marks by class, and then by position so that the sort is stable.
void Normaliser::reorder() {
  uint64_t* run = segment.begin();
  while (run != segment.end()) {
    uint64_t* stop = run;
    for (; stop != segment.end() && combiningClassOf(*stop) != 0; ++stop)
      *stop |= (uint64_t{combiningClassOf(*stop)} << 56) | (static_cast<uint64_t>(stop - run) << scalarBits);
    std::sort(run, stop);
    run = std::max(stop, run + 1);
  }
}

void Normaliser::compose() {
  uint64_t* starter = nullptr;
  size_t kept = 0;
  for (uint64_t entry : segment) {
    char32_t scalar = entry & scalarMask;
    uint8_t kind = combiningClassOf(entry);
    if (starter != nullptr && (starter == &segment[kept - 1] || combiningClassOf(segment[kept - 1]) < kind)) {
      if (char32_t joined = composite(*starter, scalar)) {
        *starter = joined;
        continue;
      }
    }
    if (kind == 0) starter = &segment[kept];
    segment[kept++] = scalar;
  }
  segment.truncate(kept);
}

/// Returns how many scalars it wrote.
extern "C" size_t apus_text_normalise(uint64_t low, uint64_t high, size_t composes, char32_t* scalars) {
  String text(low, high);
  Normaliser normaliser(text.bytes(), text.bytes() + text.size(), composes != 0);
  size_t count = 0;
  for (int32_t scalar = normaliser.next(); scalar != Normaliser::finished; scalar = normaliser.next())
    scalars[count++] = scalar;
  return count;
}

}  // namespace apus::text
