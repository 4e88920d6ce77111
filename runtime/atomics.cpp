// The operations of `Synchronization.Atomic`, which keeps any value in one word. All are sequentially
// consistent.
#include <atomic>
#include <cstdint>

using Word = std::atomic<uint64_t>;

extern "C" {

uint64_t apus_atomicLoad(Word* word) { return word->load(); }
uint64_t apus_atomicExchange(Word* word, uint64_t value) { return word->exchange(value); }
uint64_t apus_atomicAdd(Word* word, uint64_t amount) { return word->fetch_add(amount); }

/// Returns what the word held.
uint64_t apus_atomicCompareExchange(Word* word, uint64_t expected, uint64_t desired) {
  word->compare_exchange_strong(expected, desired);
  return expected;
}

void apus_atomicFence() { std::atomic_thread_fence(std::memory_order_seq_cst); }
}
