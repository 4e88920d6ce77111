// Cancelling a task sets its flag and runs its handlers, through which it reaches its children and its sleep.
#include "tasks/task.h"

namespace apus {

struct CancellationHandler {
  Closure action;
  CancellationHandler* outer;
};

extern "C" {

void apus_cancel(Task* task) {
  // A handler may cancel its own task again.
  if (task->isCancelled.load(std::memory_order_acquire)) return;
  Locked locked(task->handlersLock);
  if (task->isCancelled.exchange(true, std::memory_order_acq_rel)) return;
  for (CancellationHandler* handler = task->handlers; handler; handler = handler->outer) handler->action();
}

bool apus_isCancelled(Task* task) { return task && task->isCancelled.load(std::memory_order_acquire); }

CancellationHandler* apus_addCancellationHandler(Closure action) {
  Task& task = *apus_currentRun->task;
  auto* handler = make<CancellationHandler>();
  bool wasCancelled = false;
  {
    Locked locked(task.handlersLock);
    *handler = {action, task.handlers};
    task.handlers = handler;
    wasCancelled = task.isCancelled.load(std::memory_order_relaxed);
  }
  if (wasCancelled) action();
  return handler;
}

void apus_removeCancellationHandler(CancellationHandler* handler) {
  Task& task = *apus_currentRun->task;
  Locked locked(task.handlersLock);
  CancellationHandler** link = &task.handlers;
  while (*link != handler) link = &(*link)->outer;
  *link = handler->outer;
  swift_slowDealloc(handler);
}

/// Has the current task's cancellation reach `child`, until the handler is removed.
CancellationHandler* apus_adoptTask(Task* child) {
  return apus_addCancellationHandler({[](void* task) { apus_cancel(static_cast<Task*>(task)); }, child});
}
}

}  // namespace apus
