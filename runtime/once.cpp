// Lazy initialisation of globals and static properties.
#include <pthread.h>

#include "abi.h"
#include "threads.h"
#include "trap.h"

namespace apus {
namespace {

constinit pthread_mutex_t waitLock = PTHREAD_MUTEX_INITIALIZER;
constinit pthread_cond_t anyFinished = PTHREAD_COND_INITIALIZER;

}  // namespace

/// Runs `initialize` unless it has run. A token is zero, then the thread that is initialising, then done.
extern "C" void swift_once(std::atomic<intptr_t>* token, void (*initialize)(void*), void* context) {
  intptr_t state = token->load(std::memory_order_acquire);
  if (state == abi::onceDone) return;
  auto self = static_cast<intptr_t>(pthread_self());
  if (state == self) fail("A global or static property is used by its own initial value");

  if (state == 0 && token->compare_exchange_strong(state, self)) {
    initialize(context);
    pthread_mutex_lock(&waitLock);
    token->store(abi::onceDone, std::memory_order_release);
    pthread_cond_broadcast(&anyFinished);
  } else {
    pthread_mutex_lock(&waitLock);
    while (token->load(std::memory_order_acquire) != abi::onceDone)
      pthread_cond_wait(&anyFinished, &waitLock);
  }
  pthread_mutex_unlock(&waitLock);
}

}  // namespace apus
