// The thread's stack: where it ends, and what to do there.
#pragma once

#include "object.h"

namespace apus {

/// Below this address a destructor should move to a new stack. Until it is known, it is above every address.
extern constinit thread_local uintptr_t stackLowWater;

/// Runs a destructor on a new stack if this one is nearly full. Releasing a long list recurses once for each
/// node, and this lets it finish with every `deinit` in its usual order.
[[gnu::cold]] void destroyWithEnoughStack(HeapObject* object, Destructor destructor);

/// Room for the handler that reports an overflow.
struct alignas(16) SignalStack {
  char bytes[size_t{64} << 10];
};

/// Makes an overflow of the first thread's stack say so.
void reportStackOverflows();
/// The same for another thread. `stack` must last as long as it does.
void useSignalStack(SignalStack& stack);

}  // namespace apus
