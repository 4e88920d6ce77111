// Finds the mistakes in an expression that do not follow from one that has been reported. A value of the
// wrong type is excused; any other faulty part becomes a hole, which has the error type.
#include "sema/solver/failure_reporter.h"
#include "sema/solver/mismatches.h"

namespace apus {

static bool isMisfit(const Failure& failed) {
  const Constraint& cause = failed.constraint;
  return failed.problem == Problem::Unsatisfied && cause.kind == ConstraintKind::Convert &&
         llvm::is_contained({Purpose::Argument, Purpose::Element, Purpose::ClosureResult}, cause.purpose) &&
         !cause.second->contains(TypeKind::Placeholder) && !isa<ClosureExpr>(cause.anchor);
}

/// The part that `failed` shows to be wrong, whatever is around it; or null.
static Expr* faultyPart(const Failure& failed) {
  const Constraint& cause = failed.constraint;
  bool isReference = cause.kind == ConstraintKind::Reference || cause.kind == ConstraintKind::Apply;
  if (failed.problem == Problem::Unknown ||
      (!isReference && cause.kind != ConstraintKind::Unwrap && failed.problem != Problem::ClosureArity))
    return nullptr;
  return cause.call ? cause.call->expr : cause.anchor;
}

static bool isReported(Expr* part) {
  auto* name = dyn_cast<NameExpr>(part);
  auto* variable = name && name->candidates.size() == 1 ? dyn_cast<VarDecl>(name->candidates[0]) : nullptr;
  Type type = variable && !isa<ParamDecl>(variable) ? variable->type : part->type;
  return type && type->hasError();
}

void FailureReporter::reportOthers() {
  if (trialsLeft == 0 || hasPackParams(solver.signature) ||
      (solver.wantedType && solver.wantedType->hasError()))
    return;
  SmallPtrSet<Expr*, 4> excused;
  SmallVector<Expr*, 4> holes;
  for (auto [part, parent] : parents)
    if (isReported(part))
      holes.push_back(isa_and_nonnull<CallExpr>(parent) && cast<CallExpr>(parent)->callee == part ? parent
                                                                                                  : part);
  // Around a hole, only a guess may have given a closure's parameters their types, or a `.name` its base.
  auto mayFollowFromHole = [&](Expr* part, Type base) {
    ClosureExpr* closure = closureAround(part);
    bool isGuessed = implicitRootOf(part) && base && base->isAnyMetatype() &&
                     (isNumber(types, base->children[0]) || types.is(base->children[0], Known::String));
    return llvm::any_of(holes, [&](Expr* hole) {
      return isGuessed || isWithin(hole, part) || (closure && !isWithin(hole, closure));
    });
  };
  auto overlook = [&](const Solver& failed) {
    if (!failed.failure || failed.sawReportedError || failed.isExhausted() || failed.isTooLarge) return false;
    const Constraint& cause = failed.failure->constraint;
    Expr* part = isMisfit(*failed.failure) ? cause.anchor : faultyPart(*failed.failure);
    // A missing member or a wrong label is wrong whatever the arguments are.
    bool isByName = cause.kind == ConstraintKind::Reference &&
                    failed.failure->problem != Problem::NoOverload && parents.contains(cause.anchor);
    if (!part || !parents.contains(part) || mayFollowFromHole(isByName ? cause.anchor : part, cause.first))
      return false;
    if (isMisfit(*failed.failure)) return excused.insert(part).second;
    holes.push_back(part);
    return true;
  };
  constexpr size_t mostReports = 8;
  for (bool isFound = solver.sawReportedError ? !holes.empty() : overlook(solver);
       isFound && excused.size() + holes.size() < mostReports;) {
    Solver again(sema, solver.site, solver.oracle);
    again.excused = excused;
    again.pinned = solver.pinned;
    for (Expr* hole : holes) {
      for (Expr* around = hole; around; around = parents.lookup(around)) again.pinned.erase(around);
      again.pinned[hole] = types.error();
    }
    again.hasHoles = again.allowsUnknowns = !holes.empty();
    again.deadEndsLeft = deadEndsInTrial;
    isFound =
        !again.solve(*solver.expressionBeingSolved, solver.wantedType, solver.wantedFor) && overlook(again);
    if (isFound) FailureReporter(again).reportFurthest();
  }
}

}  // namespace apus
