// Unowned and weak references.
//
// An unowned reference is the object's address, and keeps its memory but not its contents. A weak reference
// is the address of a side table, which outlives the object. The unowned count moves to the table. The
// strong count does only in a program that can look at it, since every retain must then test for that.
#include <sys/mman.h>

#include "heap.h"
#include "object.h"
#include "trap.h"

namespace apus {

namespace {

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

uint32_t& unownedCountOf(HeapObject* object) {
  SideTable* table = sideTableOf(object);
  return table ? table->unowned : object->unowned;
}

bool isImmortal(HeapObject* object) { return unownedCountOf(object) == abi::immortalUnowned; }

SideTable* tableWithStrongCount(const HeapObject* object) {
  SideTable* table = sideTableOf(object);
  return table && table->holdsStrong ? table : nullptr;
}

uint32_t& strongCountOf(HeapObject* object) {
  SideTable* table = tableWithStrongCount(object);
  return table ? table->strong : object->strong;
}

/// What `strongCountOf` is when there is exactly one strong reference.
uint32_t soleStrong(const HeapObject* object) {
  SideTable* table = sideTableOf(object);
  return table && !table->holdsStrong ? abi::keptStrong : 0;
}

bool isDying(HeapObject* object, uint32_t strong) {
  if (strong & abi::deinitFlag) return !isImmortal(object);
  return strong == soleStrong(object) - abi::strongUnit;
}

/// Adds a strong reference unless the last one has gone. Requires the lock.
bool tryRetain(HeapObject* object) {
  uint32_t& count = strongCountOf(object);
  uint32_t strong = readCount(count);
  while (!isDying(object, strong)) {
    uint32_t raised = strong + abi::strongUnit;
    if (isSingleThreaded()) {
      count = raised;
      return true;
    }
    if (__atomic_compare_exchange_n(&count, &strong, raised, true, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
      return true;
  }
  return false;
}

/// Null if the object is being destroyed. Requires the lock.
SideTable* ensureSideTable(HeapObject* object, bool movesStrong) {
  uint32_t strong = readCount(strongCountOf(object));
  if (isDying(object, strong)) return nullptr;
  if (SideTable* table = sideTableOf(object)) return table;

  SideTable* table = allocateSideTable();
  *table = {.object = object,
            .attachment = nullptr,
            .unowned = object->unowned,
            .strong = 0,
            .weak = 1,
            .holdsStrong = movesStrong && !isImmortal(object)};
  __atomic_store_n(&object->unowned, reinterpret_cast<uintptr_t>(table) >> sideTableShift, __ATOMIC_RELEASE);
  if (!table->holdsStrong) {
    addToCount(object->strong, abi::keptStrong, __ATOMIC_RELEASE);
    return table;
  }
  do {
    table->strong = strong;
  } while (!__atomic_compare_exchange_n(&object->strong, &strong, abi::movedStrong, true, __ATOMIC_ACQ_REL,
                                        __ATOMIC_RELAXED));
  return table;
}

SideTable* makeWeak(HeapObject* word, bool movesStrong) {
  if (!isObject(word)) return nullptr;
  Locked locked(lock);
  SideTable* table = ensureSideTable(word, movesStrong);
  if (table) ++table->weak;
  return table;
}

/// If `amount` was added to a stand-in, adds it to the true count instead, and returns that one's table.
SideTable* redirect(HeapObject* object, uint32_t amount, uint32_t& sum) {
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  SideTable* table = tableWithStrongCount(object);
  if (!table) return nullptr;
  addToCount(object->strong, -amount);
  sum = addToCount(table->strong, amount, __ATOMIC_ACQ_REL);
  return table;
}

}  // namespace

bool settleUnusualRelease(HeapObject* object, uint32_t strong) {
  if (strong & abi::deinitFlag) {
    if (isImmortal(object)) __atomic_store_n(&object->strong, abi::immortalStrong, __ATOMIC_RELAXED);
    return false;
  }
  if (mayHaveMoved(strong)) {
    SideTable* table = redirect(object, -abi::strongUnit, strong);
    if (!table || strong != -abi::strongUnit) return false;
    __atomic_store_n(&table->strong, abi::deinitFlag, __ATOMIC_RELAXED);
    return true;
  }
  // Any other count may belong to an object that another thread has freed by now, so it is not read.
  if (strong != abi::keptStrong - abi::strongUnit || !sideTableOf(object)) return false;
  __atomic_store_n(&object->strong, abi::keptStrong | abi::deinitFlag, __ATOMIC_RELAXED);
  return true;
}

extern "C" {

void apus_retainSlow(HeapObject* object) {
  uint32_t sum = 0;
  redirect(object, abi::strongUnit, sum);
}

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
SideTable* apus_weakMake(HeapObject* word) { return makeWeak(word, false); }
SideTable* apus_weakMakeMovingCount(HeapObject* word) { return makeWeak(word, true); }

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

/// The object takes over a reference to `attachment`, unless it is being destroyed. It must have none yet.
bool apus_attach(HeapObject* object, HeapObject* attachment) {
  Locked locked(lock);
  SideTable* table = ensureSideTable(object, false);
  if (table) __atomic_store_n(&table->attachment, attachment, __ATOMIC_RELEASE);
  return table != nullptr;
}

HeapObject* apus_attachmentOf(HeapObject* object) {
  SideTable* table = sideTableOf(object);
  return table ? __atomic_load_n(&table->attachment, __ATOMIC_ACQUIRE) : nullptr;
}

size_t swift_retainCount(HeapObject* object) {
  Locked locked(lock);
  return (readCount(strongCountOf(object)) - soleStrong(object)) / abi::strongUnit + 1;
}

size_t swift_unownedRetainCount(HeapObject* object) {
  Locked locked(lock);
  return unownedCountOf(object) / abi::unownedUnit;
}

size_t swift_weakRetainCount(HeapObject* object) {
  Locked locked(lock);
  SideTable* table = sideTableOf(object);
  return table ? table->weak : 1;
}
}

}  // namespace apus
