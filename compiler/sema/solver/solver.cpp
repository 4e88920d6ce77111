// Solves one expression: searches, if need be again on other terms, and sees that nothing is left unknown.

#include "sema/solver/solver.h"
#include "sema/decls/type_resolver.h"

namespace apus {

Solver::Solver(Sema& sema, Site site, ClosureOracle* oracle)
    : sema(sema), types(sema.types), site(site), signature(sema.signatureOf(site.decl)), oracle(oracle) {}

static bool isTie(const Choice& choice) { return choice.kind == ChoiceKind::Ambiguous; }

bool Solver::hasTieSince(const Mark& start) const {
  return llvm::any_of(ArrayRef(choices).drop_front(start.choices), isTie);
}

bool Solver::solve(Expr& expr, Type expected, Purpose purpose) {
  auto* function = dyn_cast_or_null<FuncDecl>(site.decl);
  isAwaiting = function && function->effects.isAsync;
  expressionBeingSolved = &expr;
  wantedType = expected;
  wantedFor = purpose;
  bool isSolved = searchThoroughly() && !isTooLarge && finish();
  if ((isSolved && !isAmbiguous()) || closuresToSeparate.empty() || sawReportedError) return isSolved;

  for (ClosureExpr* closure : closuresToSeparate.takeVector()) oracle->separate(*closure);
  failure.reset();
  return solve(expr, expected, purpose);
}

SmallVector<Type, 2> Solver::hintedTypes() {
  SmallVector<Type, 2> hinted;
  for (NominalDecl* nominal : usesLiteralHints ? literalHints.getArrayRef() : ArrayRef<NominalDecl*>())
    hinted.push_back(withFreshArguments(*nominal));
  return hinted;
}

bool Solver::searchThoroughly() {
  if (searchAfresh()) return true;
  // A second try that fails too leaves the first failure to be reported.
  auto solvesWith = [&](bool& option) {
    std::optional<Failure> first = failure;
    SaveAndRestore enabled(option, true);
    if (searchAfresh()) return true;
    failure = std::move(first);
    return false;
  };
  if (!literalHints.empty() && solvesWith(usesLiteralHints)) return true;
  if (sawSuggestedResult && !hasHoles && excused.empty() && !sawReportedError && !isTooLarge &&
      !site.file->module->isLibrary && solvesWith(resultsWaitForContext))
    return true;
  if (!hasRefusedClosure) return false;
  failure.reset();
  SaveAndRestore tolerant(toleratesInvalidClosures, true);
  return searchAfresh();
}

bool Solver::searchAfresh() {
  undo({});
  pending.clear();
  variables.clear();
  exprTypes.clear();
  paramTypes.clear();
  parts.clear();
  incompleteParams.clear();
  implicitBases.clear();
  overloaded.clear();
  solvedParts.clear();
  finalChoices.clear();

  recursiveType = nullptr;
  exprTypes.insert_range(pinned);

  Expr& expr = *expressionBeingSolved;
  Type type = valueType = generate(expr);
  if (recursiveType) unify(recursiveType, type);
  sawReportedError |= wantedType && wantedType->hasError();
  if (wantedFor == Purpose::Sequence) {
    Type element = fresh();
    add({ConstraintKind::MemberType, type, element, &expr, wantedFor, sema.context.name("Element")});
    add({ConstraintKind::Convert, element, wantedType, &expr});
  } else if (wantedType) {
    contextualType = openPlaceholders(wantedType, &expr);
    add({ConstraintKind::Convert, type, contextualType, &expr, wantedFor});
  }
  generatedVariables = variables.size();
  constexpr size_t deadEndsAllowed = 2000, deadEndsPerConstraint = 20;
  if (deadEndsLeft == SIZE_MAX) deadEndsLeft = deadEndsAllowed + deadEndsPerConstraint * pending.size();
  return !sawReportedError && search();
}

void Solver::bindLeftovers() {
  // An empty collection that nothing constrains holds `Any`, unless it is to give its type to a variable
  // outside any closure.
  bool isLenient =
      wantedFor == Purpose::Statement || wantedFor == Purpose::BranchValue ||
      (wantedFor == Purpose::Initialisation && site.decl && hasKind(*site.decl, FuncKind::Closure));
  for (size_t id = 0; id < variables.size(); ++id)
    if (variables[id].origin == Origin::Element && !variables[id].binding &&
        (variables[id].expr != withoutParens(expressionBeingSolved) || isLenient ||
         (wantedType && !wantedType->contains(TypeKind::Placeholder))))
      unify(variables[id].type, types.any());
  // As in swiftc, an optional that is only compared with `nil` wraps a metatype.
  for (const Choice& choice : choices) {
    if (choice.substitutions.size() != 1 || !isa<FuncDecl>(choice.decl) || !unbound(choice.substitutions[0]))
      continue;
    Type nil = sema.typeOf(sema.libraryDecl("_OptionalNilComparisonType"));
    if (llvm::is_contained(choice.type->children, nil))
      unify(choice.substitutions[0], types.existentialMetatype(types.any()));
  }
}

bool Solver::finish() {
  failure.reset();
  bindLeftovers();
  for (const Variable& variable : variables) {
    // A variable that no constraint mentions was never decided.
    if (!variable.expr || variable.binding || variable.origin != Origin::Plain ||
        !exprTypes.contains(variable.expr))
      continue;
    if (isa<CastExpr>(variable.expr)
            ? parts.contains(variable.expr) &&
                  targetOf(*cast<CastExpr>(variable.expr))->contains(TypeKind::Variable)
            : typeOf(*variable.expr)->contains(TypeKind::Variable))
      fail({ConstraintKind::Convert, variable.type, nullptr, variable.expr}, Problem::Unknown);
  }
  for (const Choice& choice : choices) {
    finalChoices[{choice.anchor, static_cast<unsigned>(choice.kind)}] = &choice;
    for (auto [index, argument] : llvm::enumerate(choice.substitutions))
      if (resolve(argument)->contains(TypeKind::Variable))
        fail({.kind = ConstraintKind::Convert,
              .first = argument,
              .anchor = choice.anchor,
              .name = sema.context.name(message("{0}", sema.signatureOf(choice.decl).params[index])),
              .requiredBy = choice.decl},
             Problem::Unknown);
  }
  if (resolve(contextualType ? contextualType : valueType)->contains(TypeKind::Variable))
    fail({ConstraintKind::Convert, valueType, nullptr, expressionBeingSolved}, Problem::Unknown);
  // A conversion to `Any` hides what is unknown about a closure, a key path or a literal.
  for (const Variable& variable : ArrayRef(variables).take_front(generatedVariables))
    if (variable.origin != Origin::Plain)
      forEachVariable(variable.type, [&](unsigned) {
        fail({ConstraintKind::Convert, variable.type, nullptr, variable.expr}, Problem::Unknown);
      });
  return !hasFailed;
}

const Choice* Solver::choiceFor(Expr& expr, ChoiceKind kind) const {
  if (!finalChoices.empty()) return finalChoices.lookup({&expr, static_cast<unsigned>(kind)});
  for (const Choice& choice : llvm::reverse(choices))
    if (choice.anchor == &expr && choice.kind == kind) return &choice;
  return nullptr;
}

}  // namespace apus
