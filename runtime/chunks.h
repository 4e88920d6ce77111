// The arena, and the free blocks that no thread holds. They are kept by chunk, so that a thread is given
// blocks that lie together, and a chunk with none in use can take another size.
#pragma once

#include "heap.h"

namespace apus {

/// Not safe for two threads at once.
class Chunks {
 public:
  /// Reserves the arena. Returns false if address space is limited.
  bool open();
  bool isOpen() const { return arena != nullptr; }
  size_t usedBytes() const { return size_t{usedCount} << chunkBits; }

  /// Returns the free blocks of one chunk, or null if that would need more of the arena.
  FreeBlock* takeRecycled(size_t sizeClass);
  /// Returns the blocks of a new chunk, or null if there is no more memory.
  FreeBlock* takeFresh(size_t sizeClass);
  void giveBack(FreeBlock* list, size_t sizeClass);

 private:
  /// Chunks are linked by number. The first is never used, so zero ends a list.
  struct Chunk {
    FreeBlock* freeBlocks;
    uint32_t freeCount;
    uint32_t previous, next;
  };

  void link(uint32_t& list, uint32_t chunk);
  void unlink(uint32_t& list, uint32_t chunk);
  FreeBlock* carve(uint32_t chunk, size_t sizeClass);

  char* arena = nullptr;
  Chunk* chunks = nullptr;
  uint32_t usedCount = 0;
  uint32_t empty = 0;
  uint32_t partlyFree[sizeClassCount] = {};
};

}  // namespace apus
