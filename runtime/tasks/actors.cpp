// Moving a task from one executor to another. Where both are free, the task keeps its thread and does not
// suspend.
#include <unistd.h>

#include "tasks/executors.h"

namespace apus {
namespace {

/// Calls `enqueue` on a program's own executor.
using CustomEnqueue = void (*)(void* executor, Task* task);
constinit std::atomic<CustomEnqueue> enqueueOnCustom;

bool tryLeave(Run& run) {
  if (run.held == Executor::Pool) return true;
  if (run.held == Executor::Main) return run.mayLeaveMain && tryLeaveMainActor();
  return leaveActor(run);
}

bool tryEnter(const Run& run, Executor executor) {
  if (executor == Executor::Pool) return true;
  if (executor == Executor::Main) return run.mayLeaveMain && tryEnterMainActor();
  ActorQueue* actor = ActorQueue::of(executor);
  return actor && actor->tryEnter();
}

}  // namespace

void ActorQueue::enqueue(Task* task) {
  while (true) {
    uintptr_t seen = state.load(std::memory_order_relaxed);
    task->next = seen > held ? reinterpret_cast<Task*>(seen) : nullptr;
    if (!change(seen, seen == free ? held : reinterpret_cast<uintptr_t>(task))) continue;
    if (seen == free) addToPool(task);
    return;
  }
}

void ActorQueue::passOn() {
  if (ready.isEmpty()) {
    for (auto* latest = reinterpret_cast<Task*>(state.exchange(held, std::memory_order_acquire)); latest;)
      ready.prepend(std::exchange(latest, latest->next));
  }
  addToPool(ready.takeFirst());
}

bool leaveActor(Run& run) {
  ActorQueue* actor = ActorQueue::of(run.held);
  if (!actor) return false;
  actor->leave();
  if (run.kept) swift_release(std::exchange(run.kept, nullptr));
  return true;
}

void schedule(Task* task) {
  Executor executor = task->executor;
  if (executor == Executor::Pool) return addToPool(task);
  if (executor == Executor::Main) return addToMainActor(task);
  if (ActorQueue* actor = ActorQueue::of(executor)) return actor->enqueue(task);
  enqueueOnCustom.load(std::memory_order_relaxed)(reinterpret_cast<char*>(executor) - 1, task);
}

extern "C" {

Frame* apus_finishHop() {
  Run& run = *apus_currentRun;
  Executor executor = run.task->executor;
  if (executor == run.held) return nullptr;
  if (!tryLeave(run)) return suspend(Suspension::Requeue);
  bool hasEntered = tryEnter(run, executor);
  run.held = hasEntered ? executor : Executor::Pool;
  return hasEntered ? nullptr : suspend(Suspension::Requeue);
}

Frame* apus_stayOrFinishHop() {
  Run& run = *apus_currentRun;
  if (run.held == Executor::Pool) return nullptr;
  ActorQueue* actor = ActorQueue::of(run.held);
  if (!actor || run.kept || actor->isWanted() || std::exchange(run.lastLeft, actor) != actor)
    return apus_finishHop();
  swift_retain(run.kept = actor);
  return nullptr;
}

/// Outside any task, the first thread has the main actor.
Executor apus_currentExecutor() {
  if (apus_currentRun) return apus_currentRun->held;
  return gettid() == getpid() ? Executor::Main : Executor::Pool;
}

void apus_setCustomEnqueue(CustomEnqueue enqueue) {
  enqueueOnCustom.store(enqueue, std::memory_order_relaxed);
}
void apus_runOnCustomExecutor(Task* task) { run(task); }
}

}  // namespace apus
