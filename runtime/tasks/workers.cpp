// The threads that the runtime and Dispatch start. They last as long as the program.
#include <pthread.h>

#include "tasks/task.h"
#include "trap.h"

namespace apus {
namespace {

constinit thread_local void* innermostShift;

void* runWorker(void* body) {
  (*static_cast<Closure*>(body))();
  return nullptr;
}

}  // namespace

extern "C" {

void apus_startThread(Closure body) {
  pthread_t thread{};
  if (pthread_create(&thread, nullptr, runWorker, &(*make<Closure>() = body)) != 0)
    fail("Could not start a thread");
}

/// Where Dispatch notes which queue this thread is working for.
void** apus_dispatchSlot() { return &innermostShift; }
}

}  // namespace apus
