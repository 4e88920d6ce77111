// The main actor, which is also Dispatch's main queue. The first thread holds it from the start, and runs its
// tasks once the program lets it.
//
// When nothing else is queued, a task that leaves the main actor takes that thread with it, which makes a
// call from top-level code as cheap as any other. Should work arrive while the thread is away, a deputy does
// it.
#include <pthread.h>

#include "tasks/executors.h"

namespace apus {
namespace {

struct MainActor {
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t becameFree = PTHREAD_COND_INITIALIZER;
  pthread_cond_t needsDeputy = PTHREAD_COND_INITIALIZER;
  TaskList waiting;
  bool isHeld = true;
  bool isAway = false;
  bool hasDeputy = false;
};
constinit MainActor actor;

void deputise(void*);

/// These require the mutex.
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

void runNext(bool mayLeave) {
  actor.isHeld = true;
  Task* task = actor.waiting.takeFirst();
  pthread_mutex_unlock(&actor.mutex);
  bool isStillHeld = run(task, mayLeave);
  pthread_mutex_lock(&actor.mutex);
  if (isStillHeld)
    release();
  else
    actor.isAway = false;
}

void deputise(void* /*unused*/) {
  pthread_mutex_lock(&actor.mutex);
  while (true) {
    while (!hasWork() || !actor.isAway) pthread_cond_wait(&actor.needsDeputy, &actor.mutex);
    runNext(false);
  }
}

}  // namespace

void addToMainActor(Task* task) {
  pthread_mutex_lock(&actor.mutex);
  actor.waiting.append(task);
  if (!actor.isHeld) announce();
  pthread_mutex_unlock(&actor.mutex);
}

bool tryLeaveMainActor() {
  pthread_mutex_lock(&actor.mutex);
  bool succeeds = actor.waiting.isEmpty();
  if (succeeds) {
    actor.isAway = true;
    release();
  }
  pthread_mutex_unlock(&actor.mutex);
  return succeeds;
}

bool tryEnterMainActor() {
  pthread_mutex_lock(&actor.mutex);
  bool succeeds = !actor.isHeld && actor.waiting.isEmpty();
  if (succeeds) {
    actor.isAway = false;
    actor.isHeld = true;
  }
  pthread_mutex_unlock(&actor.mutex);
  return succeeds;
}

extern "C" {

void apus_serveMainActor() {
  pthread_mutex_lock(&actor.mutex);
  release();
  while (true) {
    while (!hasWork()) pthread_cond_wait(&actor.becameFree, &actor.mutex);
    runNext(true);
  }
}

/// For whoever holds the main actor: runs its next task, if one comes by the deadline, and says whether it
/// did.
bool apus_runMainActorOnce(uint64_t deadline) {
  timespec time = toTimespec(deadline);
  pthread_mutex_lock(&actor.mutex);
  release();
  while (!hasWork() && pthread_cond_clockwait(&actor.becameFree, &actor.mutex, CLOCK_MONOTONIC, &time) == 0) {
  }
  bool runs = hasWork();
  if (runs) runNext(false);
  while (actor.isHeld) pthread_cond_wait(&actor.becameFree, &actor.mutex);
  actor.isHeld = true;
  pthread_mutex_unlock(&actor.mutex);
  return runs;
}
}

}  // namespace apus
