#pragma once

#include "opt/call_graph.h"
#include "opt/lifetimes.h"
#include "opt/location.h"

namespace apus::opt {

/// For every function, with all that it calls: which memory it can take a reference out of. A value that was
/// loaded from any other memory needs no count of its own to survive the call.
class SideEffects {
 public:
  SideEffects(TypeContext& types, Program& program, Lifetimes& lifetimes);
  /// For an open world, where any call or `deinit` may do anything.
  explicit SideEffects(Lifetimes& lifetimes);

  /// Whether `inst` may replace, move or test for uniqueness a reference at `location`. `isExposed` says
  /// that the function makes a pointer or a capture from it.
  bool disturbs(Inst& inst, const Location& location, bool isExposed) const;
  /// Whether some `deinit` may do so, and therefore any release.
  bool isDisturbedByDeinit(const Location& location, bool isExposed) const;
  /// Whether `inst` may use memory through a raw pointer.
  bool usesRawMemory(Inst& inst) const;

 private:
  /// The first bits of a summary. The rest stand for the families of `Location`.
  enum Fact : uint8_t {
    UsesRaw,
    WritesUntyped,
    WritesRaw,
    WritesCaptured,
    WritesBox,
    WritesAnything,
    FactCount
  };

  void forEachDisturbed(Inst& inst, function_ref<void(Value*)> visit) const;
  void summarise(Function& function, llvm::BitVector& summary);
  bool mentions(const llvm::BitVector& summary, const Location& location, bool isExposed) const;
  const llvm::BitVector* summaryOfCall(Inst& inst) const;

  Lifetimes& lifetimes;
  std::optional<CallGraph> graph;
  DenseMap<const void*, unsigned> familyBits;

  llvm::BitVector deinitSummary;
};

}  // namespace apus::opt
