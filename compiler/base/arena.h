#pragma once

#include "base/llvm.h"

namespace apus {

/// Memory that is freed all at once, or never. Destructors never run.
class Arena {
 public:
  template <class T, class... Args>
  T* make(Args&&... args) {
    return new (allocator.Allocate<T>()) T(std::forward<Args>(args)...);
  }

  template <class Range>
  auto copy(const Range& range) {
    using T = std::remove_cvref_t<decltype(*std::begin(range))>;
    size_t count = std::size(range);
    if (count == 0) return MutableArrayRef<T>();
    T* elements = allocator.Allocate<T>(count);
    std::uninitialized_copy(std::begin(range), std::end(range), elements);
    return MutableArrayRef<T>(elements, count);
  }

  template <class T>
  MutableArrayRef<T> list(std::initializer_list<T> elements) {
    return copy(elements);
  }

  StringRef copyText(StringRef text) { return text.copy(allocator); }

  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, size_t{64} * 1024> allocator;
};

/// Gives `Base`'s subclass for `Kind` its constructor and its `isa` test.
template <class Base, auto Kind>
struct Node : Base {
  template <class... Args>
  explicit Node(Args&&... args) : Base(Kind, std::forward<Args>(args)...) {}

  template <class Any>
  static bool classof(const Any* node) {
    return node->kind == Kind;
  }
};

}  // namespace apus
