// Tasks, and the thread that is running one. docs/internals/concurrency.md gives the design.
#pragma once

#include <new>
#include <utility>

#include "access.h"
#include "heap.h"
#include "object.h"

namespace apus {

/// The start of a suspended async function's frame. An async function returns null if it has finished, and
/// otherwise its frame, in which its caller sets `caller` before suspending too.
struct Frame {
  void (*resume)(Frame*);
  Frame* caller;
};

/// Where a task runs: the pool, the main actor, the address of an `ActorQueue`, or that of an object which
/// conforms to `SerialExecutor`, plus one.
enum class Executor : uintptr_t { Pool = 0, Main = 2 };

/// A Swift closure that takes and returns nothing.
struct Closure {
  void (*code)(void*);
  void* context;

  void operator()() const { code(context); }
};

class ActorQueue;
struct CancellationHandler;
struct Group;

/// The base class `_TaskObject` reserves this much memory.
struct Task : HeapObject {
  using Entry = Frame* (*)(Task*);
  enum class Sleep : uint8_t { Awake, Parked, Woken };

  /// Links the one list that it is in: a run queue, another task's waiters, or its group's results.
  Task* next = nullptr;
  /// Null once it has started.
  Entry entry = nullptr;
  /// While it is suspended, the innermost frame, and the exclusive accesses that are in progress.
  Frame* frame = nullptr;
  Access* accesses = nullptr;
  Executor executor = Executor::Pool;
  /// The actor that it starts and ends on, which it keeps alive.
  HeapObject* home = nullptr;
  HeapObject* locals = nullptr;
  /// The tasks that await it; once it has finished, itself.
  std::atomic<Task*> waiters = nullptr;
  CancellationHandler* handlers = nullptr;
  Group* group = nullptr;
  Task* previousSibling = nullptr;
  Task* nextSibling = nullptr;
  std::atomic<Sleep> sleep = Sleep::Awake;
  std::atomic<bool> isCancelled = false;
  /// Guards `handlers`, and is held while they run.
  std::atomic<bool> handlersLock = false;
  uint8_t basePriority = 0;
  std::atomic<uint8_t> priority = 0;
  /// The library's `_TaskObject.name`.
  HeapObject* name = nullptr;
};
static_assert(sizeof(Task) == abi::headerSize + 14 * sizeof(void*));

/// First in, first out.
class TaskList {
 public:
  bool isEmpty() const { return first == nullptr; }
  const Task& front() const { return *first; }

  void append(Task* task) {
    task->next = nullptr;
    (first ? last->next : first) = task;
    last = task;
  }

  void prepend(Task* task) {
    if (!first) last = task;
    task->next = std::exchange(first, task);
  }

  /// Returns null if it is empty.
  Task* takeFirst() { return first ? std::exchange(first, first->next) : nullptr; }

 private:
  Task* first = nullptr;
  Task* last = nullptr;
};

/// Why a task is unwinding its stack.
enum class Suspension : uint8_t {
  None,
  /// Until `wake`.
  Park,
  /// To join the queue of its executor.
  Requeue,
  /// Only to free the stack.
  Unwind,
};

/// One stretch of a task's execution on one thread.
struct Run {
  Task* task;
  /// What this thread has to itself, and must give up when the task stops. It is the task's executor, except
  /// while a hop is put off.
  Executor held;
  /// Whether the task may give up the main actor and keep the thread.
  bool mayLeaveMain;
  Suspension suspension = Suspension::None;
  /// Stands for the callee of the innermost frame.
  Frame innermost{};
  /// The task or group that it has parked for, if any.
  const void* awaited = nullptr;
  /// The actor that it last left by a hop that could have been put off.
  const ActorQueue* lastLeft = nullptr;
  /// Once a hop has been put off, the actor that is held. It is retained, since its owner may go meanwhile.
  ActorQueue* kept = nullptr;
};
extern "C" constinit thread_local Run* apus_currentRun;

inline Task* currentTask() { return apus_currentRun ? apus_currentRun->task : nullptr; }

/// What an async function of the runtime returns in order to suspend its task.
inline Frame* suspend(Suspension reason) {
  apus_currentRun->suspension = reason;
  return &apus_currentRun->innermost;
}

/// How a `Run` ended.
struct Stop {
  bool holdsMain;
  const void* awaited;
};

/// Runs a task, whose executor this thread holds, until it suspends or ends. Gives up any ordinary actor.
Stop run(Task* task, bool mayLeaveMain = false);

/// Puts a task that is not running in the queue of its executor.
void schedule(Task* task);

template <class T>
T* make() {
  return new (swift_slowAlloc(sizeof(T), alignof(T) - 1)) T{};
}

extern "C" {
void swift_retain(HeapObject* word);
void swift_release(HeapObject* word);

/// Runs `body`, which never returns, on a new thread.
void apus_startThread(Closure body);

/// Suspends the current task until `apus_wake`, unless that has been called already.
Frame* apus_park();
void apus_wake(Task* task);

void apus_cancel(Task* task);
/// Has `action` run when the current task is cancelled, or now if it has been.
CancellationHandler* apus_addCancellationHandler(Closure action);
/// Waits if the handler is running.
void apus_removeCancellationHandler(CancellationHandler* handler);
}

/// Parks the current task until a task or a group wakes it.
inline Frame* parkFor(const void* awaited) {
  Frame* frame = apus_park();
  if (frame) apus_currentRun->awaited = awaited;
  return frame;
}

/// Hands a child that has finished, and the runtime's reference to it, to its group.
void finishInGroup(Task* child);

}  // namespace apus
