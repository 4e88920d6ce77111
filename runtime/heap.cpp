// The allocator's slow paths: reserving the arena, carving chunks, and passing blocks between threads.
#include "heap.h"

#include <pthread.h>
#include <sys/mman.h>

#include <cstdlib>
#include <cstring>

#include "threads.h"
#include "trap.h"

namespace apus {

constinit thread_local FreeBlock* apus_freeLists[sizeClassCount];
uintptr_t apus_arenaPrefix = UINTPTR_MAX;
uint8_t apus_chunkSizeClasses[chunkCount];

namespace {

constexpr size_t chunkSize = size_t{1} << chunkBits;
constexpr size_t arenaSize = size_t{1} << arenaBits;
/// The arena becomes usable in steps of one huge page.
constexpr size_t commitSize = size_t{2} << 20;
/// A thread gives a list away each time it has freed this many blocks into it.
constexpr uint16_t freesPerHandover = 2048;

/// What all threads share.
struct Pool {
  std::atomic<bool> lock;
  bool isOpen;
  char* start;
  size_t used;
  FreeBlock* spareLists[sizeClassCount];
  pthread_key_t threadExit;
};
constinit Pool pool{};
constinit thread_local uint16_t freesSinceHandover[sizeClassCount];
constinit thread_local bool handsOverAtExit;

void handOver(size_t sizeClass) {
  FreeBlock* list = apus_freeLists[sizeClass];
  if (!list) return;
  apus_freeLists[sizeClass] = nullptr;
  Locked locked(pool.lock);
  list->nextList = pool.spareLists[sizeClass];
  pool.spareLists[sizeClass] = list;
}

void handOverAll(void*) {
  handsOverAtExit = false;
  for (size_t sizeClass = 0; sizeClass < sizeClassCount; ++sizeClass) handOver(sizeClass);
}

void arrangeHandoverAtExit() {
  if (handsOverAtExit) return;
  handsOverAtExit = true;
  pthread_setspecific(pool.threadExit, &pool);
}

/// Reserves the arena. In malloc mode, or when address space is limited, there is none.
void openPool() {
  pool.isOpen = true;
  const char* mode = getenv("APUS_MALLOC");
  if (mode && strcmp(mode, "1") == 0) return;
  void* space = mmap(nullptr, 2 * arenaSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (space == MAP_FAILED) return;
  pool.start = __builtin_align_up(static_cast<char*>(space), arenaSize);
  apus_arenaPrefix = reinterpret_cast<uintptr_t>(pool.start) >> arenaBits;
  pthread_key_create(&pool.threadExit, handOverAll);
}

char* takeChunk() {
  if (!pool.start || pool.used == arenaSize) return nullptr;
  char* chunk = pool.start + pool.used;
  if (pool.used % commitSize == 0) {
    if (mprotect(chunk, commitSize, PROT_READ | PROT_WRITE) != 0) return nullptr;
    // A small program should not pay for clearing a huge page.
    if (pool.used > 0) madvise(chunk, commitSize, MADV_HUGEPAGE);
  }
  pool.used += chunkSize;
  return chunk;
}

FreeBlock* carve(char* chunk, size_t sizeClass) {
  apus_chunkSizeClasses[chunkOf(chunk)] = sizeClass;
  size_t size = sizeClass * granule;
  char* last = chunk + (chunkSize / size - 1) * size;
  for (char* block = chunk; block < last; block += size)
    reinterpret_cast<FreeBlock*>(block)->next = reinterpret_cast<FreeBlock*>(block + size);
  return reinterpret_cast<FreeBlock*>(chunk);  // Fresh memory is zero, which ends the list.
}

FreeBlock* takeList(size_t sizeClass) {
  char* chunk = nullptr;
  {
    Locked locked(pool.lock);
    if (!pool.isOpen) openPool();
    if (FreeBlock* list = pool.spareLists[sizeClass]) {
      pool.spareLists[sizeClass] = list->nextList;
      return list;
    }
    chunk = takeChunk();
  }
  return chunk ? carve(chunk, sizeClass) : nullptr;
}

}  // namespace

void* apus_refill(size_t sizeClass) {
  FreeBlock* list = takeList(sizeClass);
  if (!list) return apus_allocLarge(sizeClass * granule, 0);
  arrangeHandoverAtExit();
  apus_freeLists[sizeClass] = list->next;
  return list;
}

void* apus_allocLarge(size_t size, size_t alignMask) {
  void* block = alignMask < alignof(max_align_t) ? malloc(size) : aligned_alloc(alignMask + 1, size);
  if (!block) fail("Could not allocate memory");
  return block;
}

void apus_noteThreadedFree(size_t sizeClass) {
  arrangeHandoverAtExit();
  if (++freesSinceHandover[sizeClass] % freesPerHandover == 0) handOver(sizeClass);
}

}  // namespace apus
