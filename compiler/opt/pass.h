// What the passes share, and the passes themselves. Each is described at the top of its own file.
//
// Between `eraseOwnership` and `insertCounts`, SIL is *erased*: it has no copies, a value is alive wherever
// it is used, and memory owns what it holds. See docs/internals/optimiser.md.
#pragma once

#include "opt/lifetimes.h"
#include "opt/optimise.h"
#include "opt/side_effects.h"
#include "sil/cfg.h"
#include "sil/remarks.h"

namespace apus::opt {

/// What the inliner needs to know of a finished function.
struct Profile {
  unsigned size = 0;
  bool doesMuchWork = false;
  bool isRecursive = false;
};

struct PassContext {
  PassContext(Sema& sema, Program& program, Remarks* remarks, const OpenWorld* open);

  Sema& sema;
  TypeContext& types;
  const Options& options;
  Program& program;
  Remarks* remarks;       ///< Null unless they are wanted.
  const OpenWorld* open;  ///< Null if the program is whole and final.
  Lifetimes lifetimes;
  /// Set by `summariseEffects`.
  std::optional<SideEffects> sideEffects;
  /// The functions that the current stage is done with. Only these are inlined, so recursion ends.
  DenseSet<const Function*> finished;

  /// Runs the current stage on a function that a pass has made.
  std::function<void(Function&)> finish;
  /// Set by `countReferences`: roughly how many instructions name each function.
  DenseMap<const Function*, unsigned> referenceCounts;
  DenseMap<const Function*, Profile> profiles;
  /// Set by `findRareFunctions`: those that are called only from cold code.
  DenseSet<const Function*> rareFunctions;
  /// Set by `surveyGlobals`: for each global that is written just once, that store.
  DenseMap<const Decl*, Inst*> onlyStores;
  /// By callee, parameter, the closure's function and its type.
  DenseMap<std::tuple<Function*, unsigned, Function*, Type>, Function*> closureCopies;
  unsigned copyDepth = 0;  ///< How many of those are being finished, one within another.

  bool isTrivial(Type type) { return lifetimes.isTrivial(type); }
  /// Whether `value` holds references that need counting.
  bool isCounted(const Value& value) { return value.type && !value.isAddress && !isTrivial(value.type); }

  /// Records a decision about `inst`, which must not have been changed yet. `reason` reads after "because".
  void remark(Verdict verdict, Inst& inst, const llvm::Twine& reason, const Inst* cause = nullptr) {
    if (remarks) remarks->add(verdict, inst, reason.str(), cause);
  }

  Builder before(Inst& inst);
  Builder after(Inst& inst);
  /// Adds a function with no body, named after `origin`.
  Function& addFunction(Function& origin, StringRef suffix, const FunctionType* type);

  /// Marks where a reference to `value` used to end, if that can matter for its type.
  void markEnd(Builder& builder, Value* value);
};

// MARK: Passes over one function. Each returns whether it made work for the others.

bool eraseOwnership(PassContext& context, Function& function);
bool inlineRequired(PassContext& context, Function& function);
bool fold(PassContext& context, Function& function);
bool simplifyBranches(PassContext& context, Function& function);
bool threadJumps(PassContext& context, Function& function);
bool exposeCounters(PassContext& context, Function& function);
bool splitSlots(PassContext& context, Function& function);
bool promoteSlots(PassContext& context, Function& function);
bool removeDeadCode(PassContext& context, Function& function);
bool devirtualise(PassContext& context, Function& function);
bool inlineProfitable(PassContext& context, Function& function);
bool specialiseClosures(PassContext& context, Function& function);
bool shareCommonValues(PassContext& context, Function& function);
bool simplifyLoads(PassContext& context, Function& function);
bool foldGlobals(PassContext& context, Function& function);
bool promoteAllocations(PassContext& context, Function& function);
bool placeObjectsOnStack(PassContext& context, Function& function);
bool hoistUniqueness(PassContext& context, Function& function);
bool selectBranches(PassContext& context, Function& function);
bool joinDispatches(PassContext& context, Function& function);
bool insertCounts(PassContext& context, Function& function);

// MARK: Passes over the program

void enforceExclusivity(PassContext& context);
void splitCoroutines(PassContext& context);
void removeDeadFunctions(PassContext& context);
void countReferences(PassContext& context);
void findRareFunctions(PassContext& context);
void unrollRecursion(PassContext& context);
void deferHops(PassContext& context);
void keepOutOfLine(PassContext& context);
void surveyGlobals(PassContext& context);
void summariseEffects(PassContext& context);

}  // namespace apus::opt
