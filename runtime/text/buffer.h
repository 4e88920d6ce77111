// A growable array that needs no C++ library, and no allocation while it is short.
#pragma once

#include <cstdlib>
#include <cstring>

#include "trap.h"

namespace apus::text {

template <class T>
class Buffer {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `local` is written before it is read.
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  ~Buffer() { release(); }

  T* begin() { return items; }
  T* end() { return items + count; }
  T& operator[](size_t index) { return items[index]; }
  [[nodiscard]] size_t size() const { return count; }
  void truncate(size_t size) { count = size; }

  void push(T item) {
    if (count == capacity) grow();
    items[count++] = item;
  }

 private:
  static constexpr size_t localCapacity = 64;

  void grow() {
    capacity *= 2;
    auto* larger = static_cast<T*>(malloc(capacity * sizeof(T)));
    if (larger == nullptr) fail("Could not allocate memory");
    memcpy(larger, items, count * sizeof(T));
    release();
    items = larger;
  }

  void release() {
    if (items != local) free(items);
  }

  T local[localCapacity];
  T* items = local;
  size_t count = 0;
  size_t capacity = localCapacity;
};

}  // namespace apus::text
