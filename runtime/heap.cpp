// The allocator's slow paths: filling a thread's lists, and deciding when to give them back.
//
// A list is given back before the arena grows, so that its memory can serve other sizes; when it has become
// long and scattered, so that new objects are neighbours again; and regularly once there are other threads,
// so that one that frees what the others allocate does not hoard it.
#include "heap.h"

#include <pthread.h>

#include <cstdlib>
#include <cstring>
#include <utility>

#include "chunks.h"
#include "threads.h"
#include "trap.h"

namespace apus {

constinit thread_local FreeBlock* apus_freeLists[sizeClassCount];
constinit thread_local int32_t apus_freesUntilReview;

namespace {

constexpr int32_t freesPerReview = 16384;
constexpr size_t growthPerSweep = size_t{1} << 20;
/// A shorter list fits in the cache, whatever its order.
constexpr size_t longList = freesPerReview / 2;
constexpr size_t sampledBlocks = 64;

/// What all threads share.
struct Pool {
  std::atomic<bool> lock;
  bool hasStarted;
  size_t nextSweep;
  pthread_key_t threadExit;
  Chunks chunks;
};
constinit Pool pool{};
constinit thread_local bool givesBackAtExit;

/// These two require the lock.
void giveBack(size_t sizeClass) {
  if (FreeBlock* list = std::exchange(apus_freeLists[sizeClass], nullptr))
    pool.chunks.giveBack(list, sizeClass);
}
void giveBackAll() {
  for (size_t sizeClass = 0; sizeClass < sizeClassCount; ++sizeClass) giveBack(sizeClass);
}

void endThread(void* /*unused*/) {
  givesBackAtExit = false;
  apus_freesUntilReview = 0;
  Locked locked(pool.lock);
  giveBackAll();
}

void arrangeToGiveBackAtExit() {
  if (!std::exchange(givesBackAtExit, true)) pthread_setspecific(pool.threadExit, &pool);
}

void start() {
  pool.hasStarted = true;
  pool.nextSweep = growthPerSweep;
  const char* mode = getenv("APUS_MALLOC");
  if (mode && strcmp(mode, "1") == 0) return;
  if (pool.chunks.open()) pthread_key_create(&pool.threadExit, endThread);
}

FreeBlock* takeList(size_t sizeClass) {
  Locked locked(pool.lock);
  if (!pool.hasStarted) start();
  if (!pool.chunks.isOpen()) return nullptr;
  if (FreeBlock* list = pool.chunks.takeRecycled(sizeClass)) return list;
  if (pool.chunks.usedBytes() >= pool.nextSweep) {
    pool.nextSweep = pool.chunks.usedBytes() + growthPerSweep;
    giveBackAll();
    if (FreeBlock* list = pool.chunks.takeRecycled(sizeClass)) return list;
  }
  return pool.chunks.takeFresh(sizeClass);
}

bool isLongAndScattered(const FreeBlock* block) {
  size_t jumps = 0;
  for (size_t length = 0; length < longList; ++length, block = block->next) {
    if (!block || (length == sampledBlocks && jumps < sampledBlocks / 2)) return false;
    jumps += chunkOf(block) != chunkOf(block->next) ? 1 : 0;
  }
  return true;
}

}  // namespace

void* apus_refill(size_t sizeClass) {
  FreeBlock* list = takeList(sizeClass);
  if (!list) return apus_allocLarge(sizeClass * granule, 0);
  arrangeToGiveBackAtExit();
  apus_freeLists[sizeClass] = list->next;
  return list;
}

void* apus_allocLarge(size_t size, size_t alignMask) {
  void* block = alignMask < alignof(max_align_t) ? malloc(size) : aligned_alloc(alignMask + 1, size);
  if (!block) fail("Could not allocate memory");
  return block;
}

void apus_reviewFreeList(size_t sizeClass) {
  apus_freesUntilReview = freesPerReview;
  arrangeToGiveBackAtExit();
  if (isSingleThreaded() && !isLongAndScattered(apus_freeLists[sizeClass])) return;
  Locked locked(pool.lock);
  isSingleThreaded() ? giveBack(sizeClass) : giveBackAll();
}

}  // namespace apus
