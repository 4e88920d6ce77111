// Synchronisation that costs nothing until a second thread exists.
#pragma once

#include <sched.h>
#include <sys/single_threaded.h>

#include <atomic>

namespace apus {

/// Under `-O`, the compiler makes this constant in a program that cannot start a thread.
inline bool isSingleThreaded() { return __builtin_expect(__libc_single_threaded, 1) != 0; }

/// Holds a spin lock for its scope. The scope must be short, and must not start a thread.
class Locked {
 public:
  explicit Locked(std::atomic<bool>& lock) : lock(lock) {
    if (isSingleThreaded()) return;
    while (lock.exchange(true, std::memory_order_acquire)) sched_yield();
  }
  ~Locked() { lock.store(false, std::memory_order_release); }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;

 private:
  std::atomic<bool>& lock;
};

}  // namespace apus
