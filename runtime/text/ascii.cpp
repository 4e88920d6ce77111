// Scans that need no Unicode tables.

#include "text.h"

namespace apus::text {
extern "C" {

bool apus_is_ascii(Bytes start, size_t size) {
  uint8_t seen = 0;
  for (size_t index = 0; index < size; ++index) seen |= start[index];
  return seen < 0x80;
}

/// The offset of the first occurrence of the other bytes, or -1.
ptrdiff_t apus_find_bytes(uint64_t low, uint64_t high, size_t start, size_t end, uint64_t otherLow,
                          uint64_t otherHigh, size_t otherStart, size_t otherEnd) {
  String text(low, high);
  String other(otherLow, otherHigh);
  const void* found =
      memmem(text.bytes() + start, end - start, other.bytes() + otherStart, otherEnd - otherStart);
  return found != nullptr ? static_cast<Bytes>(found) - text.bytes() : -1;
}

size_t apus_count_plain(uint64_t low, uint64_t high, size_t start, size_t size) {
  return countPlain(String(low, high).bytes() + start, size);
}
}
}  // namespace apus::text
