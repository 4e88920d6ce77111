// The three kinds of executor that the runtime has: the pool, ordinary actors and the main actor.
#pragma once

#include <ctime>

#include "tasks/task.h"

namespace apus {

/// Has a worker run `task`, which already holds its actor if it needs one.
void addToPool(Task* task);
/// Takes back the oldest task that did not come from a worker, if it is `awaited` or a child of that group.
Task* takeFromPool(const void* awaited);
/// Tells the pool that this thread's task has stopped, so that a worker will soon be free without waking one.
void expectFreeWorker();

/// A lock with a queue. Whoever leaves passes it straight to the task that has waited longest. The class
/// `_ActorQueue` reserves this much memory, and zeroes it.
class ActorQueue : public HeapObject {
 public:
  /// Null for the other kinds of executor.
  static ActorQueue* of(Executor executor) {
    auto bits = static_cast<uintptr_t>(executor);
    return bits % alignof(ActorQueue) == 0 ? reinterpret_cast<ActorQueue*>(bits) : nullptr;
  }

  bool tryEnter() { return change(free, held); }
  void enqueue(Task* task);
  /// These two are for the holder.
  bool isWanted() const { return !ready.isEmpty() || state.load(std::memory_order_relaxed) != held; }
  void leave() {
    if (!ready.isEmpty() || !change(held, free)) passOn();
  }

 private:
  static constexpr uintptr_t free = 0, held = 1;

  bool change(uintptr_t from, uintptr_t to) { return compareAndSet(state, from, to); }
  void passOn();

  /// Free, held, or the latest of the tasks that have arrived since the holder last looked.
  std::atomic<uintptr_t> state;
  /// Earlier arrivals. Only the holder uses it.
  TaskList ready;
};
static_assert(sizeof(ActorQueue) == abi::headerSize + 3 * sizeof(void*));

/// Gives up what `run` holds if that is an ordinary actor, and says whether it was.
bool leaveActor(Run& run);

void addToMainActor(Task* task);
/// These fail if a task is waiting for the main actor. They are for a `Run` that `mayLeaveMain`.
bool tryLeaveMainActor();
bool tryEnterMainActor();

/// Deadlines are nanoseconds on the monotonic clock.
inline timespec toTimespec(uint64_t deadline) {
  constexpr uint64_t second = 1'000'000'000;
  return {.tv_sec = static_cast<time_t>(deadline / second), .tv_nsec = static_cast<long>(deadline % second)};
}

extern "C" {
/// Moves the current task to its executor, if it is not there.
Frame* apus_finishHop();
/// The same, unless it is likely to come back and nobody is waiting.
Frame* apus_stayOrFinishHop();

/// Gives up the main actor, and runs its tasks for ever.
[[noreturn]] void apus_serveMainActor();
}

}  // namespace apus
