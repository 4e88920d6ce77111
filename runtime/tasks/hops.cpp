// The part of a hop that is worth inlining. Like fast_paths.cpp, it must define no variable.
#include "tasks/executors.h"

namespace apus {
extern "C" {

/// Moves the current task to `executor`. Its result is where the task was.
Frame* apus_hop(Executor* result, Executor executor) {
  Run& run = *apus_currentRun;
  *result = std::exchange(run.task->executor, executor);
  return executor == run.held ? nullptr : apus_finishHop();
}

/// A hop that may be put off until the next one, or until `apus_finishHop`. It has no result.
Frame* apus_hopLazily(Executor* /*result*/, Executor executor) {
  Run& run = *apus_currentRun;
  run.task->executor = executor;
  return run.kept && !run.kept->isWanted() ? nullptr : apus_stayOrFinishHop();
}
}
}  // namespace apus
