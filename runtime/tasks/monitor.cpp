// What Dispatch is built on: a lock for short stretches, and a way to wait under it for a change.
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "tasks/executors.h"

namespace apus {

/// The class `Monitor` reserves this much memory, and zeroes it.
struct Monitor : HeapObject {
  std::atomic<bool> lock;
  /// These two require the lock. Sleepers are woken once it is free, so that they need not wait for it.
  uint32_t waiters, wakesDue;
  std::atomic<uint32_t> changes;
  /// The waiters that have stopped spinning.
  std::atomic<uint32_t> sleepers;
};
static_assert(sizeof(Monitor) == abi::headerSize + 3 * sizeof(void*));

extern "C" {

void apus_lockMonitor(Monitor* monitor) { Locked::acquire(monitor->lock); }

void apus_unlockMonitor(Monitor* monitor) {
  uint32_t wakes = std::exchange(monitor->wakesDue, 0);
  monitor->lock.store(false, std::memory_order_release);
  if (wakes > 0) syscall(SYS_futex, &monitor->changes, FUTEX_WAKE_PRIVATE, wakes);
}

/// Requires the lock. Wakes at least `count` waiters, or all.
void apus_wakeMonitor(Monitor* monitor, uint32_t count) {
  if (monitor->waiters == 0) return;
  ++monitor->changes;
  monitor->wakesDue = std::min<uint64_t>(uint64_t{monitor->wakesDue} + count, monitor->sleepers);
}

/// Requires the lock, which it gives up meanwhile. Returns false if the deadline came first, and may return
/// true for no reason.
bool apus_waitOnMonitor(Monitor* monitor, uint64_t deadline) {
  uint32_t seen = monitor->changes;
  ++monitor->waiters;
  apus_unlockMonitor(monitor);
  bool isLate = false;
  if (!spinUntil([&] { return monitor->changes != seen; })) {
    timespec time = toTimespec(deadline);
    const timespec* limit = deadline == UINT64_MAX ? nullptr : &time;
    ++monitor->sleepers;
    isLate = syscall(SYS_futex, &monitor->changes, FUTEX_WAIT_BITSET_PRIVATE, seen, limit, nullptr,
                     FUTEX_BITSET_MATCH_ANY) != 0 &&
             errno == ETIMEDOUT;
    --monitor->sleepers;
  }
  apus_lockMonitor(monitor);
  --monitor->waiters;
  return !isLate;
}
}

}  // namespace apus
