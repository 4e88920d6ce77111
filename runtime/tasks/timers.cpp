// Sleeping tasks and Dispatch's delayed work. One thread, started on first use, fires them in order of
// deadline.
#include <pthread.h>

#include <cstdlib>
#include <tuple>

#include "tasks/executors.h"
#include "trap.h"

namespace apus {

struct Timer {
  uint64_t deadline;
  /// Decides between equal deadlines.
  uint64_t serial;
  /// In the heap, counting from one; zero once it has left.
  size_t position;
  /// It wakes this task if there is one, and otherwise calls and releases `action`.
  Task* sleeper;
  Closure action;
  CancellationHandler* handler;
  bool wasCancelled;

  bool precedes(const Timer& other) const {
    return std::tie(deadline, serial) < std::tie(other.deadline, other.serial);
  }
};

namespace {

/// A binary heap from which any timer can be removed.
class TimerHeap {
 public:
  Timer* earliest() const { return count > 0 ? slots[1] : nullptr; }

  void add(Timer* timer) {
    if (++count >= capacity) {
      capacity = 4 * count;
      slots = static_cast<Timer**>(reallocarray(static_cast<void*>(slots), capacity, sizeof(Timer*)));
      if (!slots) fail("Could not allocate memory");
    }
    timer->serial = ++serials;
    settle(timer, count);
  }

  void remove(Timer* timer) {
    Timer* last = slots[count--];
    if (last != timer) settle(last, timer->position);
    timer->position = 0;
  }

 private:
  void place(Timer* timer, size_t position) {
    slots[position] = timer;
    timer->position = position;
  }

  /// Fills a hole with `timer`, moving the hole up or down first.
  void settle(Timer* timer, size_t hole) {
    for (; hole > 1 && timer->precedes(*slots[hole / 2]); hole /= 2) place(slots[hole / 2], hole);
    for (size_t child = 2 * hole; child <= count; hole = child, child *= 2) {
      if (child < count && slots[child + 1]->precedes(*slots[child])) ++child;
      if (!slots[child]->precedes(*timer)) break;
      place(slots[child], hole);
    }
    place(timer, hole);
  }

  Timer** slots = nullptr;
  size_t count = 0, capacity = 0;
  uint64_t serials = 0;
};

struct Timers {
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t hasEarlier = PTHREAD_COND_INITIALIZER;
  TimerHeap heap;
  bool hasThread = false;
};
constinit Timers timers;

bool hasPassed(const timespec& time) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return std::tie(time.tv_sec, time.tv_nsec) <= std::tie(now.tv_sec, now.tv_nsec);
}

Timer* waitForNext() {
  pthread_mutex_lock(&timers.mutex);
  while (true) {
    Timer* timer = timers.heap.earliest();
    timespec time = toTimespec(timer ? timer->deadline : UINT64_MAX);
    if (timer && hasPassed(time)) {
      timers.heap.remove(timer);
      pthread_mutex_unlock(&timers.mutex);
      return timer;
    }
    pthread_cond_clockwait(&timers.hasEarlier, &timers.mutex, CLOCK_MONOTONIC, &time);
  }
}

void fireTimers(void* /*unused*/) {
  while (true) {
    Timer* timer = waitForNext();
    if (timer->sleeper) {
      apus_wake(timer->sleeper);
      continue;
    }
    timer->action();
    swift_release(static_cast<HeapObject*>(timer->action.context));
    swift_slowDealloc(timer);
  }
}

void add(Timer* timer) {
  pthread_mutex_lock(&timers.mutex);
  timers.heap.add(timer);
  if (!std::exchange(timers.hasThread, true)) apus_startThread({fireTimers});
  if (timers.heap.earliest() == timer) pthread_cond_signal(&timers.hasEarlier);
  pthread_mutex_unlock(&timers.mutex);
}

void interrupt(void* sleep) {
  auto* timer = static_cast<Timer*>(sleep);
  pthread_mutex_lock(&timers.mutex);
  timer->wasCancelled = timer->position != 0;
  if (timer->wasCancelled) timers.heap.remove(timer);
  pthread_mutex_unlock(&timers.mutex);
  if (timer->wasCancelled) apus_wake(timer->sleeper);
}

}  // namespace

extern "C" {

/// `action` runs on the timers' thread, so it must be quick.
void apus_addTimer(uint64_t deadline, Closure action) {
  auto* timer = make<Timer>();
  *timer = {.deadline = deadline, .action = action};
  swift_retain(static_cast<HeapObject*>(action.context));
  add(timer);
}

/// Has the current task woken at the deadline or when it is cancelled. It must park, then call
/// `apus_endSleep`.
Timer* apus_beginSleep(uint64_t deadline) {
  auto* timer = make<Timer>();
  *timer = {.deadline = deadline, .sleeper = apus_currentRun->task};
  add(timer);
  timer->handler = apus_addCancellationHandler({interrupt, timer});
  return timer;
}

/// Returns whether the sleep was cut short.
bool apus_endSleep(Timer* timer) {
  apus_removeCancellationHandler(timer->handler);
  bool wasCancelled = timer->wasCancelled;
  swift_slowDealloc(timer);
  return wasCancelled;
}
}

}  // namespace apus
