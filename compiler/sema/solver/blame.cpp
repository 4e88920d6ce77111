// Decides which part of an expression to blame. The search's furthest failure is only where a mistake showed.
// So the expression is solved again with one suspect at a time excused, and a suspect without which it has a
// solution is the culprit. The order of the suspects follows what swiftc blames.
#include "sema/solver/failure_reporter.h"
#include "sema/solver/mismatches.h"

namespace apus {

void FailureReporter::gatherParts(Expr& expr, Expr* parent) {
  if (!parents.try_emplace(&expr, parent).second || expr.type) return;
  // Solving one of these checks it for good.
  if (isa<StatementExpr>(expr)) trialsLeft = 0;
  if (auto* closure = dyn_cast<ClosureExpr>(&expr)) {
    if (Expr* body = singleExpressionOf(sema, *closure)) gatherParts(*body, &expr);
  } else if (!isa<InterpolatedStringExpr>(expr)) {
    forEachOperand(expr, [&](Expr*& operand) { gatherParts(*operand, &expr); });
  }
}

bool FailureReporter::isWithin(Expr* part, const Expr* whole) const {
  while (part && part != whole) part = parents.lookup(part);
  return part != nullptr;
}

ClosureExpr* FailureReporter::closureAround(Expr* part) const {
  do part = parents.lookup(part);
  while (part && !isa<ClosureExpr>(part));
  return cast_or_null<ClosureExpr>(part);
}

SmallVector<FailureReporter::Culprit, 1> FailureReporter::excusing(ArrayRef<Expr*> suspects,
                                                                   bool onlyUnwraps) {
  if (trialsLeft == 0) return {};
  --trialsLeft;
  Solver trial(sema, solver.site, solver.oracle);
  trial.excused.insert_range(suspects);
  trial.onlyUnwrapsExcused = onlyUnwraps;
  trial.deadEndsLeft = deadEndsInTrial;
  bool isSolved = trial.solve(*solver.expressionBeingSolved, solver.wantedType, solver.wantedFor);
  if (trial.isExhausted()) trialsLeft = 0;
  if (!isSolved || trial.score[Cost::InvalidClosure] != 0 || trial.score[Cost::Unavailable] != 0) return {};
  SmallVector<Culprit, 1> culprits;
  for (Expr* suspect : suspects) {
    const Choice* excuse = trial.choiceFor(*suspect, ChoiceKind::Excused);
    if (!excuse) continue;
    Type found = trial.resolve(excuse->base), wanted = trial.resolve(excuse->type);
    if (found != wanted && !types.tuple({found, wanted})->contains(TypeKind::Variable) &&
        !found->hasError() && !wanted->hasError())
      culprits.push_back({suspect, found, wanted, static_cast<Purpose>(excuse->index), trial.score});
  }
  return culprits;
}

void FailureReporter::reportCulprit(const Culprit& culprit) {
  reportConversionFailure(sema, *culprit.value, culprit.found, culprit.wanted, culprit.purpose);
}

static CallExpr* asOperation(Expr* expr) {
  auto* call = dyn_cast_or_null<CallExpr>(expr);
  auto* name = call && !call->type ? dyn_cast<NameExpr>(call->callee) : nullptr;
  return name && name->fixity && !name->isImplicit ? call : nullptr;
}

/// The arguments of `call` that have types of their own.
static SmallVector<Expr*, 4> plainArguments(Expr* call) {
  SmallVector<Expr*, 4> values;
  for (const Argument& argument :
       isa_and_nonnull<CallExpr>(call) ? cast<CallExpr>(call)->arguments : MutableArrayRef<Argument>())
    if (!isa<ClosureExpr, KeyPathExpr>(argument.value) && !implicitRootOf(argument.value))
      values.push_back(argument.value);
  return values;
}

bool FailureReporter::blameContext() {
  Expr& whole = *solver.expressionBeingSolved;
  Type wanted = solver.wantedType;
  auto* ternary = dyn_cast<TernaryExpr>(&whole);
  if (!wanted || wanted->hasError() || isa<ArrayLiteralExpr, DictionaryLiteralExpr, ClosureExpr>(whole) ||
      (ternary && (isa<NilLiteralExpr>(ternary->thenValue) || isa<NilLiteralExpr>(ternary->elseValue))))
    return false;
  Solver alone(sema, solver.site, solver.oracle);
  if (!alone.solve(whole, nullptr, solver.wantedFor) || alone.typeOf(whole)->hasError()) return false;
  Type found = alone.typeOf(whole);
  // Where only the generic arguments differ, what gave those is wrong.
  if (hasSeveralLines && found->nominal() && found->nominal() == wanted->nominal()) {
    if (blameClosureResult(true)) return true;
    for (Expr* argument : asOperation(&whole) ? SmallVector<Expr*, 4>() : plainArguments(&whole))
      if (SmallVector<Culprit, 1> culprits = excusing(argument); !culprits.empty()) {
        reportCulprit(culprits[0]);
        return true;
      }
  }
  reportConversionFailure(sema, whole, found, wanted, solver.wantedFor);
  return true;
}

/// The innermost call within `expr` that holds `loc`, and whose member is used; or null.
static Expr* linkAround(SourceLoc loc, Expr& expr) {
  Expr* link = nullptr;
  if (expr.type) return nullptr;
  forEachOperand(expr, [&](Expr*& operand) {
    if (!link) link = linkAround(loc, *operand);
  });
  auto* member = dyn_cast<MemberExpr>(&expr);
  if (link || !member || !isa_and_nonnull<CallExpr>(member->base) || member->base->type) return link;
  return !(loc < member->base->start) && loc < member->loc ? member->base : nullptr;
}

bool FailureReporter::blameLaterLink() {
  constexpr size_t mostPinned = 4;
  if (!solver.failure || solver.sawReportedError || solver.pinned.size() == mostPinned) return false;
  Expr* link = linkAround(solver.failure->constraint.anchor->loc, *solver.expressionBeingSolved);
  Solver alone(sema, solver.site, solver.oracle), again(sema, solver.site, solver.oracle);
  if (!link || solver.pinned.contains(link) || !alone.solve(*link, nullptr, Purpose::None) ||
      alone.typeOf(*link)->hasError())
    return false;
  again.pinned = solver.pinned;
  again.pinned[link] = alone.typeOf(*link);
  if (again.solve(*solver.expressionBeingSolved, solver.wantedType, solver.wantedFor)) return false;
  FailureReporter(again).report();
  return true;
}

bool FailureReporter::blameOptionals() {
  const Failure& failed = *solver.failure;
  auto isOptional = [&](Type type) { return type && types.optionalWrapped(type); };
  bool isUnmet = failed.constraint.kind == ConstraintKind::Conforms && isOptional(failed.constraint.first);
  if (!isUnmet && !(failed.problem == Problem::NoOverload && llvm::any_of(failed.argumentTypes, isOptional)))
    return false;
  SmallVector<Culprit, 1> culprits = excusing(plainArguments(parents.lookup(failed.constraint.anchor)), true);
  for (const Culprit& culprit : culprits) reportCulprit(culprit);
  return !culprits.empty();
}

bool FailureReporter::blameClosureResult(bool isInferred) {
  auto isOptional = [&](Type type) { return type && types.optionalWrapped(type); };
  bool mayUnwrap = solver.failure && (isOptional(solver.failure->constraint.first) ||
                                      llvm::any_of(solver.failure->argumentTypes, isOptional));
  for (Expr* part : llvm::reverse(llvm::make_first_range(parents))) {
    if (part->type) continue;
    auto* closure = dyn_cast<ClosureExpr>(part);
    TypeRepr* written = closure ? closure->function->resultRepr : nullptr;
    Expr* result = closure                  ? singleExpressionOf(sema, *closure)
                   : isa<KeyPathExpr>(part) ? cast<KeyPathExpr>(part)->path
                                            : nullptr;
    if (!result || implicitRootOf(result) || isa<NilLiteralExpr, ClosureExpr>(result)) continue;
    SmallVector<Culprit, 1> culprits = mayUnwrap ? excusing(result, true) : SmallVector<Culprit, 1>();
    if (culprits.empty() && (written || isInferred)) culprits = excusing(result);
    if (culprits.empty()) continue;
    const Culprit& culprit = culprits[0];
    if (!written || types.optionalWrapped(culprit.found) == culprit.wanted ||
        (culprit.found->kind == culprit.wanted->kind &&
         culprit.found->nominal() == culprit.wanted->nominal()))
      reportCulprit(culprit);
    else
      sema.context.diagnostics
          .error(written->loc, "this closure is declared to give '{0}', but its body gives '{1}'",
                 culprit.wanted, culprit.found)
          .note(result->loc, "this has type '{0}'", culprit.found);
    return true;
  }
  return false;
}

/// A closure's body is met before its context, so a wrong use of a parameter shows as a wrong closure.
bool FailureReporter::blameParameterUses() {
  const Constraint& cause = solver.failure->constraint;
  bool isAtClosure = isa<ClosureExpr>(cause.anchor) && solver.failure->problem == Problem::Unsatisfied;
  if (!isAtClosure && (solver.failure->problem != Problem::NoOverload || Solver::isOperatorReference(cause) ||
                       closureAround(cause.anchor)))
    return false;
  SmallVector<Expr*, 4> uses;
  for (auto [part, parent] : parents) {
    auto* name = dyn_cast<NameExpr>(part);
    auto* param = name && name->candidates.size() == 1 ? dyn_cast<ParamDecl>(name->candidates[0]) : nullptr;
    if (param && !param->typeRepr && solver.paramTypes.contains(param) && !asOperation(parent) &&
        !isa_and_nonnull<ClosureExpr>(parent))
      uses.push_back(part);
  }
  SmallVector<Culprit, 1> culprits = uses.empty() ? SmallVector<Culprit, 1>() : excusing(uses);
  // Excusing also lets off what would have converted.
  llvm::erase_if(culprits, [&](const Culprit& each) {
    DiscardExpr value(each.value->loc);
    value.type = each.found;
    return Solver(sema, solver.site, solver.oracle).solve(value, each.wanted, each.purpose);
  });
  for (const Culprit& culprit : culprits) reportCulprit(culprit);
  return !culprits.empty();
}

/// One operand is to blame if excusing it leaves a cheaper solution than excusing any other. If two are
/// equal, their operator is.
bool FailureReporter::blameOperand() {
  const Failure& failed = *solver.failure;
  Expr* anchor = failed.constraint.anchor;
  bool isOperator = Solver::isOperatorReference(failed.constraint);
  bool saysEnough =
      isOperator && failed.argumentTypes.size() == 2 && failed.argumentTypes[0] != failed.argumentTypes[1];
  if (isOperator ? saysEnough && !hasSeveralLines : failed.constraint.kind != ConstraintKind::Convert)
    return false;
  SmallVector<Expr*, 8> operands;
  for (Expr* part : llvm::make_first_range(parents))
    if (asOperation(part)) llvm::append_range(operands, plainArguments(part));
  if (operands.empty() || operands.size() >= trialsLeft) return false;
  SmallVector<Culprit, 2> cheapest;
  for (Expr* operand : operands)
    for (const Culprit& culprit : excusing(operand)) {
      if (!cheapest.empty() && culprit.score < cheapest[0].score) cheapest.clear();
      if (cheapest.empty() || culprit.score == cheapest[0].score) cheapest.push_back(culprit);
    }
  if (cheapest.empty() || trialsLeft == 0) return false;
  if (!isOperator)
    for (const Culprit& misfit : excusing(anchor))
      if (misfit.score < cheapest[0].score) return false;
  CallExpr& operation = *asOperation(parents.lookup(cheapest[0].value));
  if (cheapest.size() == 1) {
    if (saysEnough && lineOf(cheapest[0].value->loc) == lineOf(anchor->loc)) return false;
    reportCulprit(cheapest[0]);
    return true;
  }
  if (parents.lookup(cheapest[1].value) != &operation) return false;
  Call call{.expr = &operation, .arguments = operation.arguments, .isOperator = true};
  reportOperatorFailure({.problem = Problem::NoOverload,
                         .constraint = {.kind = ConstraintKind::Reference,
                                        .second = types.placeholder(),
                                        .anchor = operation.callee,
                                        .name = cast<NameExpr>(operation.callee)->use.name,
                                        .call = &call},
                         .argumentTypes = {cheapest[0].found, cheapest[1].found}});
  return true;
}

/// As in `max(count, width)`, either of two arguments would do if the other were different.
bool FailureReporter::blameConflict() {
  const Constraint& misfit = solver.failure->constraint;
  Expr* call = parents.lookup(misfit.anchor);
  if (misfit.kind != ConstraintKind::Convert || misfit.purpose != Purpose::Argument || asOperation(call))
    return false;
  SmallVector<Culprit, 2> culprits;
  for (Expr* argument : plainArguments(call)) llvm::append_range(culprits, excusing(argument));
  if (culprits.size() < 2) return false;
  sema.context.diagnostics.error(call->loc, "this call cannot take both '{0}' and '{1}'; convert one of them",
                                 culprits[0].found, culprits[1].found);
  return true;
}

/// Neither branch of a `?:` is more wrong than the other, so the innermost one that is wrong by itself is
/// blamed.
bool FailureReporter::blameTernary() {
  const Constraint& misfit = solver.failure->constraint;
  auto* ternary = dyn_cast_or_null<TernaryExpr>(parents.lookup(misfit.anchor));
  if (!ternary || misfit.kind != ConstraintKind::Convert || misfit.purpose != Purpose::Branch ||
      isa<NilLiteralExpr>(misfit.anchor))
    return false;
  auto isSound = [&](Expr& part) {
    if (trialsLeft == 0) return false;
    --trialsLeft;
    return Solver(sema, solver.site, solver.oracle).solve(part, nullptr, Purpose::None);
  };
  while (isa<TernaryExpr>(ternary->elseValue) && !ternary->elseValue->type && !solver.wantedType &&
         trialsLeft != 0 && !closureAround(ternary) && !isSound(*ternary->elseValue))
    ternary = cast<TernaryExpr>(ternary->elseValue);
  while (isa_and_nonnull<TernaryExpr>(parents.lookup(ternary)) && isSound(*ternary))
    ternary = cast<TernaryExpr>(parents.lookup(ternary));
  bool hasContext = solver.wantedType ? ternary == solver.expressionBeingSolved
                                      : isa_and_nonnull<AssignExpr>(parents.lookup(ternary));
  reportConversionFailure(
      sema,
      hasContext || isa<NilLiteralExpr>(withoutParens(ternary->thenValue)) ? *ternary : *ternary->thenValue,
      completed(misfit.first, *misfit.anchor), misfit.second, misfit.purpose);
  return true;
}

void FailureReporter::report() {
  Diagnostics& diagnostics = sema.context.diagnostics;
  Expr& whole = *solver.expressionBeingSolved;
  // Each trial may do as much as the search did, which the number of its variables measures. What a copy of a
  // closure reports is taken back.
  constexpr size_t variablesInTrials = 20'000, mostTrials = 48;
  bool hasGivenUp = solver.isExhausted() || solver.isTooLarge;
  if (!hasGivenUp && solver.oracle->inferenceDepth() == 0)
    trialsLeft = std::clamp(variablesInTrials / (solver.variables.size() + 1), size_t{1}, mostTrials);
  gatherParts(whole, nullptr);
  hasSeveralLines =
      llvm::any_of(llvm::make_first_range(parents),
                   [&, first = lineOf(whole.start)](Expr* part) { return lineOf(part->loc) > first; });

  if (solver.pinned.empty() && blameContext()) return;
  if (solver.isTooLarge && !((solver.hasFailedInStretches || solver.hasFailedAsOneType) && solver.failure)) {
    diagnostics.error(
        whole.start,
        "this expression has too many calls whose types depend on each other; split it, or give it a type");
    return;
  }
  if (!hasGivenUp && blameLaterLink()) return;
  if (solver.failure && solver.failure->problem != Problem::Unknown && !solver.sawReportedError &&
      trialsLeft != 0) {
    // A mistake that shows in a closure is not put down to an earlier closure.
    if ((hasSeveralLines && blameClosureResult(!closureAround(solver.failure->constraint.anchor))) ||
        blameOptionals() || blameParameterUses() || blameOperand() ||
        (hasSeveralLines && (blameConflict() || blameTernary())))
      return;
  }
  reportFurthest();
  reportOthers();
  if (hasGivenUp && !solver.sawReportedError)
    diagnostics.warning(
        whole.start,
        "not every reading of this expression was tried; if it has no mistake, split it or give it a type");
}

}  // namespace apus
