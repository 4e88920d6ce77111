// A task's life: starting, running, waiting and finishing.
#include "tasks/task.h"

#include <cstdlib>

#include "tasks/executors.h"

namespace apus {

extern "C" {
constinit thread_local Run* apus_currentRun;
}

namespace {

constexpr uint8_t mediumPriority = 21;
/// Async calls nest on the thread's stack until they have used this much of it.
constexpr uintptr_t deepestNesting = uintptr_t{256} << 10;

/// The task-local values that are bound outside any task.
constinit thread_local HeapObject* threadLocals;
constinit Task mainTask{{nullptr, abi::immortalUnowned, abi::immortalStrong}};

HeapObject*& currentLocals() { return apus_currentRun ? apus_currentRun->task->locals : threadLocals; }

/// Returns whether the task has finished.
bool advance(Run& run) {
  Task& task = *run.task;
  if (Task::Entry entry = std::exchange(task.entry, nullptr)) {
    if (Frame* outermost = entry(&task)) outermost->caller = nullptr;
  }
  while (true) {
    if (run.suspension != Suspension::None) {
      task.frame = run.innermost.caller;
      if (run.suspension != Suspension::Unwind) return false;
      run.suspension = Suspension::None;
    }
    Frame* frame = task.frame;
    if (!frame) return true;
    task.frame = frame->caller;
    frame->resume(frame);
  }
}

void finish(Task* task) {
  if (task == &mainTask) exit(0);
  swift_release(std::exchange(task->locals, nullptr));
  swift_release(task->home);
  if (task->group) return finishInGroup(task);
  TaskList waiters;
  for (Task* latest = task->waiters.exchange(task, std::memory_order_acq_rel); latest;)
    waiters.prepend(std::exchange(latest, latest->next));
  while (Task* waiter = waiters.takeFirst()) apus_wake(waiter);
  swift_release(task);
}

/// Returns false if the task has been woken while its stack unwound.
bool completeParking(Task& task) {
  auto expected = Task::Sleep::Awake;
  if (task.sleep.compare_exchange_strong(expected, Task::Sleep::Parked, std::memory_order_acq_rel))
    return true;
  task.sleep.store(Task::Sleep::Awake, std::memory_order_relaxed);
  return false;
}

}  // namespace

Stop run(Task* task, bool mayLeaveMain) {
  Run run{task, task->executor, mayLeaveMain};
  Run* outerRun = std::exchange(apus_currentRun, &run);
  Access* outerAccesses = std::exchange(apus_accesses, task->accesses);
  bool hasFinished = advance(run);
  task->accesses = std::exchange(apus_accesses, outerAccesses);
  apus_currentRun = outerRun;

  if (!outerRun) expectFreeWorker();
  // A suspended task keeps its actor alive, since it cannot go on before this thread has left.
  if (!hasFinished && (run.suspension == Suspension::Requeue || !completeParking(*task))) schedule(task);
  leaveActor(run);
  // If the first thread is home before a waiter on the main actor wakes, no deputy is needed.
  bool holdsMain = run.held == Executor::Main || (hasFinished && mayLeaveMain && tryEnterMainActor());
  if (hasFinished) finish(task);
  return {holdsMain, run.awaited};
}

extern "C" {

/// The C entry point of a program whose own is async.
[[noreturn]] void apus_runMain(Task::Entry entry) {
  mainTask.entry = entry;
  mainTask.executor = Executor::Main;
  mainTask.priority = mainTask.basePriority = mediumPriority;
  addToMainActor(&mainTask);
  apus_serveMainActor();
}

/// `entry` is a closure that captures nothing. A priority of zero asks for the default.
void apus_prepareTask(HeapObject* object, Task::Entry entry, void* /*context*/, uint8_t priority,
                      bool inherits) {
  auto* task = new (object) Task{*object};
  task->entry = entry;
  Task* parent = inherits ? currentTask() : nullptr;
  if (priority == 0) priority = parent ? parent->basePriority : mediumPriority;
  task->basePriority = priority;
  task->priority.store(priority, std::memory_order_relaxed);
  if (inherits) swift_retain(task->locals = currentLocals());
}

/// Takes over one reference to the task.
void apus_startTask(Task* task, Executor executor) {
  task->executor = executor;
  swift_retain(task->home = ActorQueue::of(executor));
  schedule(task);
}

Frame* apus_park() {
  Task& task = *apus_currentRun->task;
  if (task.sleep.load(std::memory_order_acquire) != Task::Sleep::Woken) return suspend(Suspension::Park);
  task.sleep.store(Task::Sleep::Awake, std::memory_order_relaxed);
  return nullptr;
}

void apus_wake(Task* task) {
  if (task->sleep.exchange(Task::Sleep::Woken, std::memory_order_acq_rel) != Task::Sleep::Parked) return;
  task->sleep.store(Task::Sleep::Awake, std::memory_order_relaxed);
  schedule(task);
}

Frame* apus_yield() { return suspend(Suspension::Requeue); }

/// Called by async functions that may recurse. Their frames are on the heap, so there is no limit of depth.
Frame* apus_limitNesting() {
  uintptr_t used =
      reinterpret_cast<uintptr_t>(apus_currentRun) - reinterpret_cast<uintptr_t>(__builtin_stack_address());
  return used > deepestNesting ? suspend(Suspension::Unwind) : nullptr;
}

/// Waits for another task to finish, and lends it this one's priority.
Frame* apus_join(Task* task) {
  Task* self = apus_currentRun->task;
  Task* latest = task->waiters.load(std::memory_order_acquire);
  while (latest != task) {
    uint8_t priority = self->priority.load(std::memory_order_relaxed);
    if (priority > task->priority.load(std::memory_order_relaxed))
      task->priority.store(priority, std::memory_order_relaxed);
    self->next = latest;
    if (task->waiters.compare_exchange_weak(latest, self, std::memory_order_acq_rel)) return parkFor(task);
  }
  // Tasks that are waiting for the caller's actor go first, whether or not this one was quick.
  return self->executor == Executor::Pool ? nullptr : apus_yield();
}

Task* apus_currentTask() { return currentTask(); }
uint8_t apus_priority(Task* task) { return task->priority.load(std::memory_order_relaxed); }
uint8_t apus_basePriority(Task* task) { return task->basePriority; }

HeapObject* apus_copyTaskLocals() {
  swift_retain(currentLocals());
  return currentLocals();
}

void apus_setTaskLocals(HeapObject* locals) {
  swift_retain(locals);
  swift_release(std::exchange(currentLocals(), locals));
}
}

}  // namespace apus
