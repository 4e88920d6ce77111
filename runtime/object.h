// Heap objects and their counts. abi.h gives the bits.
#pragma once

#include "abi.h"
#include "threads.h"

namespace apus {

struct HeapObject {
  const void* metadata;
  uint32_t unowned;
  uint32_t strong;
};
static_assert(sizeof(HeapObject) == abi::headerSize);

/// Runs `deinit`, destroys the stored properties, and calls `swift_deallocObject`.
using Destructor = void (*)(HeapObject*);

/// False for nil, an enum's empty cases, and a bridge word that holds plain bits.
inline bool isObject(const void* word) { return reinterpret_cast<intptr_t>(word) >= abi::leastValidPointer; }

/// Adds to a count, and returns the sum.
inline uint32_t addToCount(uint32_t& count, uint32_t amount, int order = __ATOMIC_RELAXED) {
  return isSingleThreaded() ? count += amount : __atomic_add_fetch(&count, amount, order);
}

inline uint32_t readCount(const uint32_t& count) {
  return isSingleThreaded() ? count : __atomic_load_n(&count, __ATOMIC_ACQUIRE);
}

/// Whether an object whose release left a negative count has lost its last reference. If so, marks it as
/// being destroyed. For objects with a side table, immortal ones, and counts beyond 2^30.
bool settleUnusualRelease(HeapObject* object, uint32_t strong);

extern "C" {
/// Finishes a release that left the high half of the counts at `strong`, which is negative.
void apus_releaseSlow(HeapObject* object, uint32_t strong);
/// The same, when no other thread can have changed the counts since.
void apus_releaseUnshared(HeapObject* object);
void swift_unownedRelease(HeapObject* object);
}

}  // namespace apus
