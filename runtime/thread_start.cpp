// Gives each thread that the program starts a stack on which to report that its own has overflowed.
// The linker's `--wrap=pthread_create` sends every call here.
#include <pthread.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "stack.h"

namespace apus {
namespace {

using ThreadBody = void* (*)(void*);

struct Launch {
  SignalStack signalStack;
  ThreadBody body;
  void* argument;
};

constinit pthread_once_t keyOnce = PTHREAD_ONCE_INIT;
/// Its destructor runs however the thread ends.
constinit pthread_key_t launchKey;

void endThread(void* launch) {
  stack_t none{.ss_flags = SS_DISABLE};
  sigaltstack(&none, nullptr);
  free(launch);
}

void* startThread(void* context) {
  auto* launch = static_cast<Launch*>(context);
  pthread_setspecific(launchKey, launch);
  useSignalStack(launch->signalStack);
  return launch->body(launch->argument);
}

}  // namespace

extern "C" {

int __real_pthread_create(pthread_t*, const pthread_attr_t*, ThreadBody, void*);

int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, ThreadBody body,
                          void* argument) {
  pthread_once(&keyOnce, [] { pthread_key_create(&launchKey, endThread); });
  auto* launch = static_cast<Launch*>(malloc(sizeof(Launch)));
  if (!launch) return EAGAIN;
  launch->body = body;
  launch->argument = argument;
  int failure = __real_pthread_create(thread, attributes, startThread, launch);
  if (failure) free(launch);
  return failure;
}
}

}  // namespace apus
