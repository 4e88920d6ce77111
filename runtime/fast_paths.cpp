// The entry points worth inlining. Debug builds call them in the archive; for `-O` this file is also
// compiled to bitcode. It must define no variable.
#include <cstdlib>

#include "access.h"
#include "existential.h"
#include "heap.h"
#include "object.h"

#ifdef APUS_FOR_INLINING
// In the archive it is apart, so that a program without tasks links none of their code.
#include "tasks/hops.cpp"  // NOLINT(bugprone-suspicious-include)
#endif

namespace apus {
namespace {

bool isInArena(const void* block) {
  return reinterpret_cast<uintptr_t>(block) >> arenaBits == apus_arenaPrefix;
}

bool isSmall(size_t size, size_t alignMask) {
  return size <= largestSmallBlock && alignMask <= largestSmallAlignMask;
}

void pushFree(void* memory, size_t sizeClass) {
  auto* block = static_cast<FreeBlock*>(memory);
  block->next = apus_freeLists[sizeClass];
  apus_freeLists[sizeClass] = block;
  if (--apus_freesUntilReview < 0) apus_reviewFreeList(sizeClass);
}

}  // namespace

extern "C" {

// Not inlined here, so that a debugger can stop in it.
[[gnu::noinline]] void* swift_slowAlloc(size_t size, size_t alignMask) {
  if (!isSmall(size, alignMask)) [[unlikely]]
    return apus_allocLarge(size, alignMask);
  size_t sizeClass = sizeClassFor(size, alignMask);
  FreeBlock* block = apus_freeLists[sizeClass];
  if (!block) [[unlikely]]
    return apus_refill(sizeClass);
  apus_freeLists[sizeClass] = block->next;
  return block;
}

void swift_slowDealloc(void* block) {
  if (!isInArena(block)) [[unlikely]]
    return free(block);
  pushFree(block, apus_chunkSizeClasses[chunkOf(block)]);
}

HeapObject* swift_allocObject(const void* metadata, size_t size, size_t alignMask) {
  auto* object = static_cast<HeapObject*>(swift_slowAlloc(size, alignMask));
  *object = {metadata, abi::freshUnowned, 0};
  return object;
}

#ifndef APUS_FOR_INLINING
/// The name that people know to break on.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
[[gnu::alias("swift_allocObject")]] HeapObject* _swift_allocObject_(const void* metadata, size_t size,
                                                                    size_t alignMask);
#endif

/// Frees a destroyed object, or leaves that to its last unowned reference.
void swift_deallocObject(HeapObject* object) {
  if (readCount(object->unowned) != abi::freshUnowned) [[unlikely]]
    return swift_unownedRelease(object);
  swift_slowDealloc(object);
}

/// The same, given the arguments that the object was allocated with.
void apus_deallocSizedObject(HeapObject* object, size_t size, size_t alignMask) {
  if (!isSmall(size, alignMask) || readCount(object->unowned) != abi::freshUnowned || !isInArena(object))
      [[unlikely]] {
    return swift_unownedRelease(object);
  }
  pushFree(object, sizeClassFor(size, alignMask));
}

/// Memory changes type here, so the optimiser may not move typed accesses across it. It is told where, since
/// a call is taken not to touch a local variable whose address it cannot know.
void apus_rebindMemory(const void* start) { asm volatile("" : : "r"(start) : "memory"); }

void apus_retainObject(HeapObject* object) { addToCount(object->strong, abi::strongUnit); }

void apus_releaseObject(HeapObject* object) {
  uint32_t strong = addToCount(object->strong, -abi::strongUnit, __ATOMIC_ACQ_REL);
  if (static_cast<int32_t>(strong) >= 0) [[likely]]
    return;
  // Not passing the count lets the subtraction stay in memory.
  isSingleThreaded() ? apus_releaseUnshared(object) : apus_releaseSlow(object, strong);
}

/// Like `apus_retainObject`, it is for programs in which no count moves to a side table.
void apus_retainWord(HeapObject* word) {
  if (isObject(word)) apus_retainObject(word);
}

void swift_retain(HeapObject* word) {
  if (isObject(word) && mayHaveMoved(addToCount(word->strong, abi::strongUnit))) [[unlikely]]
    apus_retainSlow(word);
}

void swift_release(HeapObject* word) {
  if (isObject(word)) apus_releaseObject(word);
}

/// Makes a bitwise copy of an existential into a true one.
void apus_retainExistential(Existential* value) {
  const ValueWitnesses& witnesses = value->witnesses();
  if (witnesses.flags & abi::witnessesNotInline) return apus_retainObject(value->box);
  if (!(witnesses.flags & abi::witnessesNotTrivial)) return;
  value->holdsObject() ? swift_retain(value->box) : void(witnesses.initializeWithCopy(value, value));
}

void apus_releaseExistential(Existential* value) {
  const ValueWitnesses& witnesses = value->witnesses();
  if (witnesses.flags & abi::witnessesNotInline) return apus_releaseObject(value->box);
  if (!(witnesses.flags & abi::witnessesNotTrivial)) return;
  value->holdsObject() ? swift_release(value->box) : witnesses.destroy(value);
}

/// For objects that no weak reference can name, such as an array's storage.
bool apus_isUniqueStorage(HeapObject* object) { return readCount(object->strong) == 0; }

bool swift_isUniquelyReferenced(HeapObject* word) {
  if (!isObject(word)) return false;
  uint32_t strong = readCount(word->strong);
  if (strong != abi::movedStrong) [[likely]]
    return strong == 0 || strong == abi::keptStrong;
  SideTable* table = sideTableOf(word);
  return table && table->holdsStrong && readCount(table->strong) == 0;
}

/// `access` is used only if the flags ask for tracking, and `swift_endAccess` must then follow.
void swift_beginAccess(const void* address, Access* access, uintptr_t flags) {
  Access* latest = apus_accesses;
  if (latest) [[unlikely]]
    apus_checkAccess(address, flags);
  if (!(flags & abi::accessIsTracked)) return;
  *access = {address, latest, flags};
  apus_accesses = access;
}

void swift_endAccess(Access* access) {
  if (apus_accesses != access) [[unlikely]]
    return apus_unlinkAccess(access);
  apus_accesses = access->next;
}
}

}  // namespace apus
