// Task groups. The task that made a group is the only one that adds to it or waits on it.
#include "tasks/task.h"

namespace apus {

struct Group {
  std::atomic<bool> lock;
  std::atomic<bool> isCancelled;
  bool discardsResults;
  /// Linked through their siblings.
  Task* running;
  TaskList finished;
  Task* waiter;
  CancellationHandler* parentsHandler;
};

void finishInGroup(Task* child) {
  Group& group = *child->group;
  bool isDiscarded = group.discardsResults;
  Task* waiter = nullptr;
  {
    Locked locked(group.lock);
    (child->previousSibling ? child->previousSibling->nextSibling : group.running) = child->nextSibling;
    if (child->nextSibling) child->nextSibling->previousSibling = child->previousSibling;
    if (!isDiscarded) group.finished.append(child);
    if (!isDiscarded || !group.running) waiter = std::exchange(group.waiter, nullptr);
  }
  if (waiter) apus_wake(waiter);
  if (isDiscarded) swift_release(child);
}

extern "C" {

void apus_cancelGroup(Group* group) {
  if (group->isCancelled.exchange(true, std::memory_order_acq_rel)) return;
  Locked locked(group->lock);
  for (Task* child = group->running; child; child = child->nextSibling) apus_cancel(child);
}

Group* apus_makeGroup(bool discardsResults) {
  auto* group = make<Group>();
  group->discardsResults = discardsResults;
  group->parentsHandler =
      apus_addCancellationHandler({[](void* self) { apus_cancelGroup(static_cast<Group*>(self)); }, group});
  return group;
}

/// Requires that it is empty.
void apus_destroyGroup(Group* group) {
  apus_removeCancellationHandler(group->parentsHandler);
  swift_slowDealloc(group);
}

bool apus_isGroupCancelled(Group* group) { return group->isCancelled.load(std::memory_order_acquire); }

bool apus_isGroupEmpty(Group* group) {
  Locked locked(group->lock);
  return !group->running && group->finished.isEmpty();
}

/// Requires that `child` has not started.
void apus_addToGroup(Group* group, Task* child) {
  child->group = group;
  Locked locked(group->lock);
  child->nextSibling = std::exchange(group->running, child);
  if (child->nextSibling) child->nextSibling->previousSibling = child;
  child->isCancelled.store(apus_isGroupCancelled(group), std::memory_order_relaxed);
}

/// Waits until there is a result, or no child is running.
Frame* apus_waitForGroup(Group* group) {
  {
    Locked locked(group->lock);
    if (!group->running || !group->finished.isEmpty()) return nullptr;
    group->waiter = apus_currentRun->task;
  }
  return parkFor(group);
}

/// Returns the reference to the child that finished first, or null.
Task* apus_takeFromGroup(Group* group) {
  Locked locked(group->lock);
  return group->finished.takeFirst();
}
}

}  // namespace apus
