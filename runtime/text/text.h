// Reads the bytes of a Swift `String`, which the library passes as its two words.
// library/Swift/String.swift gives the layout. The bytes are valid UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace apus::text {

using Bytes = const uint8_t*;

constexpr size_t smallCapacity = 15;
constexpr uint64_t smallAsciiTag = uint64_t{0xE0} << 56;

/// Every scalar below U+0300, the first to start with this byte, is normalised and never a combining mark.
constexpr uint8_t firstMarkByte = 0xCC;

class String {
 public:
  String(uint64_t low, uint64_t high) : words{low, high} {}
  String(const String&) = delete;

  [[nodiscard]] Bytes bytes() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address shares its word with flags.
    return isSmall() ? reinterpret_cast<Bytes>(words)
                     : reinterpret_cast<Bytes>((words[1] & addressMask) + 32);
  }

  [[nodiscard]] size_t size() const {
    return isSmall() ? (words[1] >> 56) & smallCapacity : words[0] & countMask;
  }

  /// One of two words that a heap buffer keeps for the runtime, and clears when existing bytes change.
  /// Otherwise null.
  [[nodiscard]] uint64_t* spareWord(bool last) const {
    if (words[1] >> 63 != 0) return nullptr;
    auto* object = reinterpret_cast<uint64_t*>(words[1]);  // NOLINT(performance-no-int-to-ptr)
    size_t capacity = object[3] / 2;
    return object + (last ? 6 + (capacity / sizeof(uint64_t)) : 2);
  }

 private:
  static constexpr uint64_t addressMask = UINT64_MAX >> 4;
  static constexpr uint64_t countMask = UINT64_MAX >> 16;

  [[nodiscard]] bool isSmall() const { return ((words[1] >> 61) & 1) != 0; }

  uint64_t words[2];
};

inline bool isContinuation(uint8_t byte) { return (byte & 0xC0) == 0x80; }

/// Returns the scalar at `position`, and moves past it.
inline char32_t decode(Bytes& position) {
  uint8_t lead = *position++;
  if (lead < 0x80) return lead;
  auto extend = [&](char32_t scalar) { return (scalar << 6) | (*position++ & 0x3FU); };
  if (lead < 0xE0) return extend(lead & 0x1FU);
  return extend(extend(lead < 0xF0 ? lead & 0x0FU : extend(lead & 0x07U)));
}

inline char32_t scalarAt(Bytes position) { return decode(position); }

/// The start of the scalar that ends at, or holds the byte before, `position`.
inline Bytes previousScalar(Bytes position) {
  --position;
  while (isContinuation(*position)) --position;
  return position;
}

constexpr uint64_t everyByte = 0x0101010101010101;
constexpr uint64_t topBits = everyByte * 0x80;

inline uint64_t wordAt(Bytes position) {
  uint64_t word = 0;
  memcpy(&word, position, sizeof word);
  return word;
}

/// How many bytes come before the first that is a carriage return or not ASCII.
inline size_t countPlain(Bytes start, size_t size) {
  size_t count = 0;
  for (; count + 8 <= size; count += 8) {
    uint64_t word = wordAt(start + count);
    if (((word | ((word ^ (everyByte * '\r')) - everyByte)) & topBits) != 0) break;
  }
  while (count < size && start[count] < 0x80 && start[count] != '\r') ++count;
  return count;
}

}  // namespace apus::text
