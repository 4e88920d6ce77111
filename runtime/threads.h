// Synchronisation that costs nothing until a second thread exists.
#pragma once

#include <sched.h>
#include <sys/single_threaded.h>

#include <atomic>

namespace apus {

/// Under `-O`, the compiler makes this constant in a program that cannot start a thread.
inline bool isSingleThreaded() { return __builtin_expect(__libc_single_threaded, 1) != 0; }

/// Changes `word` if it holds `expected`, and says whether it did.
template <class T>
bool compareAndSet(std::atomic<T>& word, T expected, T desired) {
  if (!isSingleThreaded()) return word.compare_exchange_strong(expected, desired, std::memory_order_acq_rel);
  if (word.load(std::memory_order_relaxed) != expected) return false;
  word.store(desired, std::memory_order_relaxed);
  return true;
}

/// Spends a moment of a busy wait.
inline void relax() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#else
  asm volatile("yield");
#endif
}

/// Waits for about as long as it would take to sleep and be woken, and says whether `isReady` came true.
template <class Test>
bool spinUntil(Test isReady) {
  constexpr unsigned spins = 80;
  for (unsigned spin = 0; spin < spins && !isSingleThreaded() && !isReady(); ++spin) relax();
  return isReady();
}

/// Holds a spin lock for its scope, which should be short.
class Locked {
 public:
  explicit Locked(std::atomic<bool>& lock) : lock(lock) { acquire(lock); }
  ~Locked() { lock.store(false, std::memory_order_release); }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;

  static void acquire(std::atomic<bool>& lock) {
    if (isSingleThreaded())
      lock.store(true, std::memory_order_relaxed);
    else if (lock.exchange(true, std::memory_order_acquire))
      wait(lock);
  }

 private:
  /// A holder that takes longer than a few spins has probably lost its processor.
  [[gnu::cold]] static void wait(std::atomic<bool>& lock) {
    constexpr unsigned spins = 64;
    for (unsigned tries = 0;
         lock.load(std::memory_order_relaxed) || lock.exchange(true, std::memory_order_acquire); ++tries)
      tries < spins ? relax() : void(sched_yield());
  }

  std::atomic<bool>& lock;
};

}  // namespace apus
