// Unowned and weak references.
//
// An unowned reference is the object's address, and keeps its memory but not its contents. A weak reference
// is the address of a side table, which outlives the object. Side tables lie below 32 GiB, so that the low
// half of an object's counts can hold one's address divided by eight; the unowned count moves to the table.
#include <sys/mman.h>

#include "heap.h"
#include "object.h"
#include "trap.h"

namespace apus {

struct alignas(32) SideTable {
  /// Null once the object's memory is freed.
  HeapObject* object;
  SideTable* nextFree;
  uint32_t unowned;
  /// The object holds one.
  uint32_t weak;
};

namespace {

constexpr int sideTableShift = 3;
constexpr uintptr_t sideTablesStart = uintptr_t{1} << 32;
constexpr uintptr_t sideTablesEnd = sideTablesStart << sideTableShift;
constexpr size_t slabSize = size_t{256} << 10;

/// Guards the low half of every object's counts, and all side tables.
constinit std::atomic<bool> lock;
constinit SideTable* freeTables;
constinit uintptr_t nextTable = sideTablesStart;

SideTable* allocateSideTable() {
  if (SideTable* table = freeTables) {
    freeTables = table->nextFree;
    return table;
  }
  while (nextTable % slabSize == 0) {
    if (nextTable == sideTablesEnd) fail("Could not allocate memory");
    void* wanted = reinterpret_cast<void*>(nextTable);
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
    if (mmap(wanted, slabSize, PROT_READ | PROT_WRITE, flags, -1, 0) == wanted) break;
    nextTable += slabSize;
  }
  auto* table = reinterpret_cast<SideTable*>(nextTable);
  nextTable += sizeof(SideTable);
  return table;
}

void releaseSideTable(SideTable* table) {
  if (--table->weak > 0) return;
  table->nextFree = freeTables;
  freeTables = table;
}

SideTable* sideTableOf(const HeapObject* object) {
  uint32_t low = readCount(object->unowned);
  return low & abi::inlineCountFlag ? nullptr
                                    : reinterpret_cast<SideTable*>(uintptr_t{low} << sideTableShift);
}

uint32_t& unownedCountOf(HeapObject* object) {
  SideTable* table = sideTableOf(object);
  return table ? table->unowned : object->unowned;
}

bool isImmortal(HeapObject* object) { return unownedCountOf(object) == abi::immortalUnowned; }

/// The high half of the counts when there is exactly one strong reference.
uint32_t soleStrong(const HeapObject* object) { return sideTableOf(object) ? abi::sideTableFlags : 0; }

bool isDying(HeapObject* object, uint32_t strong) {
  if (strong & abi::deinitFlag) return !isImmortal(object);
  return strong == soleStrong(object) - abi::strongUnit;
}

/// Adds a strong reference unless the last one has gone. Requires the lock.
bool tryRetain(HeapObject* object) {
  uint32_t strong = readCount(object->strong);
  while (!isDying(object, strong)) {
    uint32_t raised = strong + abi::strongUnit;
    if (isSingleThreaded()) {
      object->strong = raised;
      return true;
    }
    if (__atomic_compare_exchange_n(&object->strong, &strong, raised, true, __ATOMIC_ACQUIRE,
                                    __ATOMIC_RELAXED))
      return true;
  }
  return false;
}

}  // namespace

bool settleUnusualRelease(HeapObject* object, uint32_t strong) {
  if (strong & abi::deinitFlag) {
    if (isImmortal(object)) __atomic_store_n(&object->strong, abi::immortalStrong, __ATOMIC_RELAXED);
    return false;
  }
  // Any other count may belong to an object that another thread has freed by now, so it is not read.
  if (strong != abi::sideTableFlags - abi::strongUnit || !sideTableOf(object)) return false;
  __atomic_store_n(&object->strong, abi::sideTableFlags | abi::deinitFlag, __ATOMIC_RELAXED);
  return true;
}

extern "C" {

void swift_unownedRetain(HeapObject* word) {
  if (!isObject(word)) return;
  Locked locked(lock);
  if (isImmortal(word)) return;
  if (addToCount(unownedCountOf(word), abi::unownedUnit) == abi::immortalUnowned)
    fail("Object has too many unowned references");
}

void swift_unownedRelease(HeapObject* word) {
  if (!isObject(word)) return;
  {
    Locked locked(lock);
    if (isImmortal(word)) return;
    if (addToCount(unownedCountOf(word), -abi::unownedUnit, __ATOMIC_ACQ_REL) != abi::inlineCountFlag) return;
    if (SideTable* table = sideTableOf(word)) {
      table->object = nullptr;
      releaseSideTable(table);
    }
  }
  swift_slowDealloc(word);
}

/// Adds a strong reference through an unowned one.
void swift_unownedRetainStrong(HeapObject* word) {
  if (!isObject(word)) return;
  Locked locked(lock);
  if (!tryRetain(word)) fail("Attempted to read an unowned reference but the object was already deallocated");
}

/// Returns a new weak reference. It is nil if the object is nil or is being destroyed.
SideTable* apus_weakMake(HeapObject* word) {
  if (!isObject(word)) return nullptr;
  Locked locked(lock);
  if (isDying(word, readCount(word->strong))) return nullptr;
  SideTable* table = sideTableOf(word);
  if (!table) {
    table = allocateSideTable();
    *table = {.object = word, .nextFree = nullptr, .unowned = word->unowned, .weak = 1};
    __atomic_store_n(&word->unowned, reinterpret_cast<uintptr_t>(table) >> sideTableShift, __ATOMIC_RELEASE);
    addToCount(word->strong, abi::sideTableFlags, __ATOMIC_RELEASE);
  }
  ++table->weak;
  return table;
}

void apus_weakRetain(SideTable* table) {
  if (!isObject(table)) return;
  Locked locked(lock);
  ++table->weak;
}

void apus_weakRelease(SideTable* table) {
  if (!isObject(table)) return;
  Locked locked(lock);
  releaseSideTable(table);
}

/// Returns a new strong reference, or nil.
HeapObject* apus_weakLoad(SideTable* table) {
  if (!table) return nullptr;
  Locked locked(lock);
  return table->object && tryRetain(table->object) ? table->object : nullptr;
}
}

}  // namespace apus
