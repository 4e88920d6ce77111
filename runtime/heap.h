// The allocator. Small blocks come from per-thread free lists, one for each size, which are carved out of
// one reserved arena. A block's address therefore tells whether it is ours, and how big it is. All other
// blocks are malloc's.
#pragma once

#include <cstddef>
#include <cstdint>

namespace apus {

constexpr size_t granule = 8;
constexpr size_t smallestBlock = 16;
constexpr size_t largestSmallBlock = 1024;
constexpr size_t largestSmallAlignMask = 15;
constexpr size_t sizeClassCount = largestSmallBlock / granule + 1;

/// A chunk holds blocks of one size.
constexpr int chunkBits = 14;
/// The arena is aligned to its size.
constexpr int arenaBits = 36;
constexpr size_t chunkCount = size_t{1} << (arenaBits - chunkBits);

struct FreeBlock {
  FreeBlock* next;
};

/// The class of blocks that hold `size` bytes at an alignment. Requires a small size and alignment.
constexpr size_t sizeClassFor(size_t size, size_t alignMask) {
  size_t mask = alignMask | (granule - 1);
  return (((size < smallestBlock ? smallestBlock : size) + mask) & ~mask) / granule;
}

inline size_t chunkOf(const void* block) {
  return (reinterpret_cast<uintptr_t>(block) >> chunkBits) % chunkCount;
}

extern "C" {
extern constinit thread_local FreeBlock* apus_freeLists[sizeClassCount];
extern constinit thread_local int32_t apus_freesUntilReview;
/// The top bits of every address in the arena; without an arena, bits that no address has.
extern uintptr_t apus_arenaPrefix;
extern uint8_t apus_chunkSizeClasses[chunkCount];

/// Returns a block of a class whose list is empty, and refills the list.
[[gnu::cold, gnu::returns_nonnull]] void* apus_refill(size_t sizeClass);
[[gnu::returns_nonnull]] void* apus_allocLarge(size_t size, size_t alignMask);
/// Called now and then, with the class of a block that has just been freed.
[[gnu::cold]] void apus_reviewFreeList(size_t sizeClass);

[[gnu::returns_nonnull]] void* swift_slowAlloc(size_t size, size_t alignMask);
/// Frees a block from `swift_slowAlloc` or from malloc.
void swift_slowDealloc(void* block);
}

}  // namespace apus
