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

/// What weak references point to. It outlives the object, and is laid out as swiftc's is.
struct alignas(32) SideTable {
  /// Null once the object's memory is freed.
  HeapObject* object;
  union {
    /// Released after the object is destroyed.
    HeapObject* attachment;
    SideTable* nextFree;
  };
  uint32_t unowned;
  uint32_t strong;
  /// The object holds one.
  uint32_t weak;
  /// Whether `strong` is in use, in place of the object's.
  bool holdsStrong;
};

/// Side tables lie below 32 GiB, so the low half of an object's counts can hold one's address, shifted.
constexpr int sideTableShift = 3;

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

inline SideTable* sideTableOf(const HeapObject* object) {
  uint32_t low = readCount(object->unowned);
  return low & abi::inlineCountFlag ? nullptr
                                    : reinterpret_cast<SideTable*>(uintptr_t{low} << sideTableShift);
}

/// A retain or release changes a moved count's stand-in before it finds out, and then changes it back.
/// So the stand-in strays a little, by one step for each thread that is between the two.
inline bool mayHaveMoved(uint32_t strong) {
  constexpr uint32_t reach = 1 << 24;
  return strong - (abi::movedStrong - reach) < 2 * reach;
}

/// Whether an object whose release left a negative count has lost its last reference. If so, marks it as
/// being destroyed. For objects with a side table, immortal ones, and counts beyond 2^30.
bool settleUnusualRelease(HeapObject* object, uint32_t strong);

extern "C" {
/// Finishes a release that left the high half of the counts at `strong`, which is negative.
void apus_releaseSlow(HeapObject* object, uint32_t strong);
/// The same, when no other thread can have changed the counts since.
void apus_releaseUnshared(HeapObject* object);
/// Finishes a retain whose sum `mayHaveMoved`.
void apus_retainSlow(HeapObject* object);
void swift_retain(HeapObject* word);
void swift_release(HeapObject* word);
void swift_unownedRelease(HeapObject* object);
}

}  // namespace apus
