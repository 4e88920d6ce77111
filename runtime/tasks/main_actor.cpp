// The main actor, which is also Dispatch's main queue. The first thread holds it from the start, and runs its
// tasks once the program lets it.
//
// When nothing else is queued, a task that leaves the main actor takes that thread with it, which makes a
// call from top-level code as cheap as any other. Should work arrive while the thread is away, a deputy does
// it. In the same way, that thread runs the pool's tasks that the main actor's are waiting for.
#include <pthread.h>

#include "tasks/executors.h"

namespace apus {
namespace {

/// While nothing else is going on, the first thread comes and goes by changing one word, without the mutex.
enum class Shortcut : uint8_t { Closed, Home, Away };

struct MainActor {
  std::atomic<Shortcut> shortcut = Shortcut::Closed;
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t becameFree = PTHREAD_COND_INITIALIZER;
  pthread_cond_t needsDeputy = PTHREAD_COND_INITIALIZER;
  TaskList waiting;
  /// Changes after a task has been added to `waiting`.
  std::atomic<unsigned> arrivals = 0;
  /// These two are true to life only while the shortcut is closed.
  bool isHeld = true;
  bool isAway = false;
  bool hasDeputy = false;
  /// How many holders have lent it out for one task, and want it back.
  unsigned lenders = 0;
};
constinit MainActor actor;

void closeShortcut() {
  Shortcut last = actor.shortcut.exchange(Shortcut::Closed, std::memory_order_acquire);
  if (last == Shortcut::Closed) return;
  actor.isHeld = last == Shortcut::Home;
  actor.isAway = last == Shortcut::Away;
}

void lock() {
  pthread_mutex_lock(&actor.mutex);
  closeShortcut();
}

void unlock() { pthread_mutex_unlock(&actor.mutex); }

/// These require the lock.
void wait(pthread_cond_t& condition) {
  pthread_cond_wait(&condition, &actor.mutex);
  closeShortcut();
}

void deputise(void*);

void announce() {
  pthread_cond_broadcast(&actor.becameFree);
  if (!actor.isAway || actor.waiting.isEmpty()) return;
  if (!std::exchange(actor.hasDeputy, true)) apus_startThread({deputise});
  pthread_cond_signal(&actor.needsDeputy);
}

void release() {
  actor.isHeld = false;
  announce();
}

bool hasWork() { return !actor.isHeld && !actor.waiting.isEmpty(); }

/// Returns the task or group that `task` stopped to wait for, if any.
const void* runUnlocked(Task* task, bool mayLeave) {
  unlock();
  Stop stop = run(task, mayLeave);
  lock();
  if (stop.holdsMain)
    release();
  else
    actor.isAway = false;
  return stop.awaited;
}

const void* runNext(bool mayLeave) {
  actor.isHeld = true;
  return runUnlocked(actor.waiting.takeFirst(), mayLeave);
}

/// For the first thread, when it has nothing to do: runs what no worker has started of `awaited`.
void help(const void* awaited) {
  while (!actor.isHeld && actor.waiting.isEmpty()) {
    Task* task = takeFromPool(awaited);
    if (!task) return;
    actor.isAway = true;
    if (const void* next = runUnlocked(task, true)) awaited = next;
  }
}

/// An answer from another thread often comes sooner than this one could sleep.
void expectWork() {
  unsigned seen = actor.arrivals.load(std::memory_order_relaxed);
  unlock();
  spinUntil([&] { return actor.arrivals.load(std::memory_order_relaxed) != seen; });
  lock();
}

void deputise(void* /*unused*/) {
  lock();
  while (true) {
    while (!hasWork() || !actor.isAway) wait(actor.needsDeputy);
    runNext(false);
  }
}

/// Takes the first thread to `place`, unless a task is waiting or another thread holds the actor.
bool tryMove(Shortcut from, Shortcut place) {
  if (compareAndSet(actor.shortcut, from, place)) return true;
  lock();
  bool succeeds = actor.waiting.isEmpty() && (place == Shortcut::Away || !actor.isHeld);
  if (succeeds) {
    actor.isAway = place == Shortcut::Away;
    actor.isHeld = !actor.isAway;
    if (actor.lenders == 0)
      actor.shortcut.store(place, std::memory_order_release);
    else
      announce();
  }
  unlock();
  return succeeds;
}

}  // namespace

void addToMainActor(Task* task) {
  lock();
  actor.waiting.append(task);
  bool isFree = !actor.isHeld;
  if (isFree) announce();
  unlock();
  if (isFree) actor.arrivals.fetch_add(1, std::memory_order_relaxed);
}

bool tryLeaveMainActor() { return tryMove(Shortcut::Home, Shortcut::Away); }
bool tryEnterMainActor() { return tryMove(Shortcut::Away, Shortcut::Home); }

extern "C" {

void apus_serveMainActor() {
  lock();
  release();
  while (true) {
    if (!hasWork()) expectWork();
    while (!hasWork()) wait(actor.becameFree);
    if (const void* awaited = runNext(true)) help(awaited);
  }
}

/// For whoever holds the main actor: runs its next task, if one comes by the deadline, and says whether it
/// did. The shortcut stays closed meanwhile.
bool apus_runMainActorOnce(uint64_t deadline) {
  timespec time = toTimespec(deadline);
  lock();
  ++actor.lenders;
  release();
  while (!hasWork() && pthread_cond_clockwait(&actor.becameFree, &actor.mutex, CLOCK_MONOTONIC, &time) == 0) {
  }
  bool runs = hasWork();
  if (runs) runNext(false);
  while (actor.isHeld) wait(actor.becameFree);
  actor.isHeld = true;
  --actor.lenders;
  unlock();
  return runs;
}
}

}  // namespace apus
