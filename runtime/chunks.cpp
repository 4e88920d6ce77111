#include "chunks.h"

#include <sys/mman.h>

namespace apus {

uintptr_t apus_arenaPrefix = UINTPTR_MAX;
uint8_t apus_chunkSizeClasses[chunkCount];

namespace {

constexpr size_t chunkSize = size_t{1} << chunkBits;
constexpr size_t arenaSize = size_t{1} << arenaBits;
/// The arena becomes usable in steps of one huge page.
constexpr size_t commitSize = size_t{2} << 20;

size_t blocksPerChunk(size_t sizeClass) { return chunkSize / (sizeClass * granule); }

void* reserve(size_t size, int protection) {
  void* space = mmap(nullptr, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return space == MAP_FAILED ? nullptr : space;
}

}  // namespace

bool Chunks::open() {
  void* space = reserve(2 * arenaSize, PROT_NONE);
  if (space) chunks = static_cast<Chunk*>(reserve(chunkCount * sizeof(Chunk), PROT_READ | PROT_WRITE));
  if (!chunks) return false;
  char* start = __builtin_align_up(static_cast<char*>(space), arenaSize);
  // The first step has small pages, so that a small program does not pay for clearing a huge one.
  if (mprotect(start, commitSize, PROT_READ | PROT_WRITE) != 0) return false;
  arena = start;
  usedCount = 1;
  apus_arenaPrefix = reinterpret_cast<uintptr_t>(arena) >> arenaBits;
  return true;
}

void Chunks::link(uint32_t& list, uint32_t chunk) {
  chunks[chunk].previous = 0;
  chunks[chunk].next = list;
  chunks[list].previous = chunk;
  list = chunk;
}

void Chunks::unlink(uint32_t& list, uint32_t chunk) {
  const Chunk& entry = chunks[chunk];
  (entry.previous ? chunks[entry.previous].next : list) = entry.next;
  chunks[entry.next].previous = entry.previous;
}

FreeBlock* Chunks::carve(uint32_t chunk, size_t sizeClass) {
  apus_chunkSizeClasses[chunk] = sizeClass;
  size_t size = sizeClass * granule;
  char* first = arena + chunk * chunkSize;
  char* last = first + (blocksPerChunk(sizeClass) - 1) * size;
  for (char* block = first; block < last; block += size)
    reinterpret_cast<FreeBlock*>(block)->next = reinterpret_cast<FreeBlock*>(block + size);
  reinterpret_cast<FreeBlock*>(last)->next = nullptr;
  return reinterpret_cast<FreeBlock*>(first);
}

FreeBlock* Chunks::takeRecycled(size_t sizeClass) {
  bool isPartlyFree = partlyFree[sizeClass] != 0;
  uint32_t& list = isPartlyFree ? partlyFree[sizeClass] : empty;
  uint32_t chunk = list;
  if (!chunk) return nullptr;
  unlink(list, chunk);
  FreeBlock* blocks = isPartlyFree ? chunks[chunk].freeBlocks : carve(chunk, sizeClass);
  chunks[chunk] = {};
  return blocks;
}

FreeBlock* Chunks::takeFresh(size_t sizeClass) {
  if (usedCount == chunkCount) return nullptr;
  if (usedBytes() % commitSize == 0) {
    if (mprotect(arena + usedBytes(), commitSize, PROT_READ | PROT_WRITE) != 0) return nullptr;
    madvise(arena + usedBytes(), commitSize, MADV_HUGEPAGE);
  }
  return carve(usedCount++, sizeClass);
}

void Chunks::giveBack(FreeBlock* list, size_t sizeClass) {
  size_t capacity = blocksPerChunk(sizeClass);
  while (FreeBlock* block = list) {
    list = block->next;
    uint32_t chunk = chunkOf(block);
    Chunk& entry = chunks[chunk];
    block->next = entry.freeBlocks;
    entry.freeBlocks = block;
    if (entry.freeCount++ == 0) link(partlyFree[sizeClass], chunk);
    if (entry.freeCount < capacity) continue;
    unlink(partlyFree[sizeClass], chunk);
    link(empty, chunk);
  }
}

}  // namespace apus
