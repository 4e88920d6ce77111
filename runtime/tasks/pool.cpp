// The threads that run tasks: at most one for each processor, started as they are needed.
//
// Each worker has a queue for what it schedules, and other threads share one more. A worker that has nothing
// searches the other queues for a while before it sleeps, and while one is searching no other is woken.
#include <semaphore.h>

#include <algorithm>

#include "tasks/executors.h"

namespace apus {
namespace {

constexpr unsigned mostWorkers = 255;
constexpr size_t mostStolen = 64;
constexpr unsigned searchRounds = 24;
constexpr unsigned spinsPerRound = 48;
/// How often a busy worker serves another queue, whose own worker may be blocked.
constexpr unsigned tasksPerVisit = 32;
constexpr size_t cacheLine = 64;

class alignas(cacheLine) Queue {
 public:
  size_t size() const { return count.load(); }

  /// Returns the new size.
  size_t add(Task* task) {
    Locked locked(lock);
    tasks.append(task);
    return ++count;
  }

  void add(TaskList more) {
    Locked locked(lock);
    size_t added = 0;
    for (; Task* task = more.takeFirst(); ++added) tasks.append(task);
    count += added;
  }

  TaskList take(size_t most) {
    TaskList taken;
    if (size() == 0) return taken;
    Locked locked(lock);
    size_t left = count.load(std::memory_order_relaxed);
    for (; most > 0 && left > 0; --most, --left) taken.append(tasks.takeFirst());
    count.store(left, std::memory_order_relaxed);
    takes.store(takes.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    return taken;
  }

  Task* takeFirstOf(const void* awaited) {
    Locked locked(lock);
    if (tasks.isEmpty() || (&tasks.front() != awaited && tasks.front().group != awaited)) return nullptr;
    count.store(count.load(std::memory_order_relaxed) - 1, std::memory_order_relaxed);
    return tasks.takeFirst();
  }

  /// Whether nothing has been taken since this was last asked.
  bool isStalled() {
    unsigned now = takes.load(std::memory_order_relaxed);
    return takesLastSeen.exchange(now, std::memory_order_relaxed) == now;
  }

 private:
  std::atomic<bool> lock;
  TaskList tasks;
  std::atomic<size_t> count;
  std::atomic<unsigned> takes, takesLastSeen;
};

struct Pool {
  /// The first is the shared one.
  Queue queues[mostWorkers + 1];
  std::atomic<unsigned> started;
  std::atomic<unsigned> searching;
  /// Whether every worker there can be is awake.
  std::atomic<bool> isSaturated;
  std::atomic<bool> lock;
  unsigned width, sleeping;
  sem_t wakeUp;
};
constinit Pool pool{};
constinit thread_local Queue* ownQueue;
constinit thread_local bool isBetweenTasks;

void work(void* queue);

unsigned countProcessors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : mostWorkers;
}

/// Makes sure that some worker is searching, unless all are busy.
void wakeWorker() {
  if (pool.searching > 0 || pool.isSaturated) return;
  Queue* fresh = nullptr;
  {
    Locked locked(pool.lock);
    if (pool.searching > 0 || pool.isSaturated) return;
    if (pool.width == 0) {
      pool.width = std::min(countProcessors(), mostWorkers);
      sem_init(&pool.wakeUp, 0, 0);
    }
    if (pool.sleeping > 0)
      --pool.sleeping;
    else
      fresh = &pool.queues[++pool.started];
    ++pool.searching;
    pool.isSaturated = pool.sleeping == 0 && pool.started == pool.width;
  }
  fresh ? apus_startThread({work, fresh}) : void(sem_post(&pool.wakeUp));
}

/// Whoever queued a task may have counted on a worker that is now doing something else.
void wakeWorkerIfNeeded() {
  if (std::any_of(pool.queues, pool.queues + pool.started + 1, [](Queue& queue) { return queue.size() > 0; }))
    wakeWorker();
}

Task* steal() {
  size_t queues = pool.started + 1;
  for (size_t step = 1; step <= queues; ++step) {
    Queue& victim = pool.queues[(ownQueue - pool.queues + step) % queues];
    size_t size = victim.size();
    // A worker that is getting through its tasks will run its only one sooner than a thief could.
    if (size == 0 || (size == 1 && &victim != pool.queues && !victim.isStalled())) continue;
    TaskList stolen = victim.take(std::min((size + 1) / 2, mostStolen));
    Task* first = stolen.takeFirst();
    if (!stolen.isEmpty()) ownQueue->add(stolen);
    if (first) return first;
  }
  return nullptr;
}

void sleep() {
  {
    Locked locked(pool.lock);
    ++pool.sleeping;
    pool.isSaturated = false;
    --pool.searching;
  }
  wakeWorkerIfNeeded();
  while (sem_wait(&pool.wakeUp) != 0) {
  }
}

/// Requires that this worker is counted as searching.
Task* search() {
  while (true) {
    for (unsigned round = 0; round < searchRounds; ++round) {
      if (Task* task = steal()) {
        if (--pool.searching == 0) wakeWorkerIfNeeded();
        return task;
      }
      for (unsigned spin = 0; spin < spinsPerRound; ++spin) relax();
    }
    sleep();
  }
}

Task* nextTask(unsigned tick) {
  if (tick % tasksPerVisit == 0) {
    if (Task* task = pool.queues[tick / tasksPerVisit % (pool.started + 1)].take(1).takeFirst()) {
      wakeWorkerIfNeeded();
      return task;
    }
  }
  if (Task* task = ownQueue->take(1).takeFirst()) return task;
  ++pool.searching;
  return search();
}

void work(void* queue) {
  ownQueue = static_cast<Queue*>(queue);
  Task* task = search();
  for (unsigned tick = 1;; ++tick) {
    isBetweenTasks = false;
    run(task);
    task = nextTask(tick);
  }
}

}  // namespace

void addToPool(Task* task) {
  if (!ownQueue) {
    pool.queues[0].add(task);
    return wakeWorker();
  }
  if (ownQueue->add(task) > 1 || !isBetweenTasks) wakeWorker();
}

Task* takeFromPool(const void* awaited) { return pool.queues[0].takeFirstOf(awaited); }

void expectFreeWorker() { isBetweenTasks = true; }

}  // namespace apus
