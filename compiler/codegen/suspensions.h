// Which functions can suspend. The whole program is in view, so an async function that never reaches one of
// the runtime's needs no frame, and its callers no test.
#pragma once

#include "sil/program.h"

namespace apus {

class Suspensions {
 public:
  explicit Suspensions(sil::Program& program);

  bool maySuspend(const sil::Function& function) const { return suspending.contains(&function); }
  /// Whether it has the async convention. A helper that the compiler made may suspend without its type saying
  /// so.
  bool isAsync(const sil::Function& function) const {
    return function.type->traits.isAsync || maySuspend(function);
  }
  /// Every cycle of async calls has one of these, which must keep the thread's stack from overflowing.
  bool mayRecurse(const sil::Function& function) const { return recursing.contains(&function); }

 private:
  void findCycles(const sil::Function* function, DenseMap<const sil::Function*, bool>& isOnPath);

  /// Direct calls only.
  DenseMap<const sil::Function*, SmallVector<const sil::Function*, 2>> callers;
  SetVector<const sil::Function*> suspending;
  DenseSet<const sil::Function*> recursing;
};

}  // namespace apus
