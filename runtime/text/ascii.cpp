// Scans that need no Unicode tables.

#include "text.h"

namespace apus::text {
extern "C" {

bool apus_is_ascii(Bytes start, size_t size) {
  uint8_t seen = 0;
  for (size_t index = 0; index < size; ++index) seen |= start[index];
  return seen < 0x80;
}

size_t apus_count_plain(uint64_t low, uint64_t high, size_t start, size_t size) {
  return countPlain(String(low, high).bytes() + start, size);
}
}
}  // namespace apus::text
