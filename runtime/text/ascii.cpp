// Scans that need no Unicode tables.

#include "text.h"

namespace apus::text {
extern "C" {

/// Copies at least one block of 16 bytes, and returns whether all were ASCII.
bool apus_copy_text(uint8_t* target, Bytes source, size_t size) {
  using Block = uint64_t __attribute__((vector_size(16)));
  auto copy = [&](size_t offset) {
    Block block;
    memcpy(&block, source + offset, sizeof block);
    memcpy(target + offset, &block, sizeof block);
    return block;
  };
  Block seen = copy(size - sizeof(Block));
#pragma clang loop unroll_count(4)
  for (size_t offset = 0; offset + sizeof(Block) < size; offset += sizeof(Block)) seen |= copy(offset);
  return ((seen[0] | seen[1]) & topBits) == 0;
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
