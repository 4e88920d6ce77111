#pragma once

#include "opt/values.h"

namespace apus::opt {

/// Who can call whom. Besides the functions, it has a node for each slot and for each shape of function
/// value, so that its size is linear in the program's.
class CallGraph {
 public:
  /// Shows each function to `summarise` while it is unpacked, for the facts that `factsOf` then gives.
  CallGraph(TypeContext& types, Program& program, unsigned leastFacts,
            function_ref<void(Function&, llvm::BitVector&)> summarise);

  /// Stands for code that is not in the program. It can call every function that has a C pointer.
  static constexpr unsigned foreign = 0;
  /// Stands for the C functions that the module `Swift` uses, which neither call back nor wait for a thread.
  static constexpr unsigned sealed = 1;

  llvm::BitVector& factsOf(unsigned node) { return facts[node]; }
  const llvm::BitVector& factsOf(unsigned node) const { return facts[node]; }
  unsigned nodeOf(const Function& function) const { return nodes.lookup(&function); }
  /// What a call or `once` runs.
  unsigned calleeOf(const Inst& call) const { return nodes.lookup(keyOf(call)); }
  bool hasCallbacks() const { return !edges[foreign].empty(); }
  /// Adds to the facts of each node those of every node that it can reach.
  void propagate();

 private:
  const void* keyOf(const Inst& call) const;
  unsigned add(const void* key);
  void addEdges(unsigned caller, Inst& inst);

  TypeContext& types;
  unsigned leastFacts;
  DenseMap<const void*, unsigned> nodes;
  std::vector<SmallVector<unsigned, 4>> edges;
  std::vector<llvm::BitVector> facts;
};

/// Calls `visit` with each function that `function` names, directly or through a slot.
void forEachReference(Function& function, function_ref<void(Function&)> visit);
/// Visits the functions with bodies, each after those that it names except where they are recursive.
void forEachBottomUp(Program& program, function_ref<void(Function&)> visit);
/// The functions that a slot can call, each once.
SetVector<Function*> targetsOf(const Slot& slot);

}  // namespace apus::opt
