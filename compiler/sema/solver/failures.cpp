// Remembers the failure that the search got furthest before meeting, and the ties that it had to break.

#include "sema/solver/solver.h"

namespace apus {

static bool isInvalidClosure(const Choice& choice) { return choice.kind == ChoiceKind::InvalidClosure; }

/// Shows an undecided literal as its default type, and anything else that is unknown as `_`.
Type Solver::displayed(Type type) {
  if (!type) return nullptr;
  return types.transform(resolve(type), [&](Type part) -> Type {
    if (const auto* function = dyn_cast<FunctionType>(part); function && unbound(function->thrown()))
      return displayed(
          types.function(function->params(), function->flags, function->result(), function->traits));
    Variable* variable = unbound(part);
    if (!variable) return nullptr;
    if (variable->origin == Origin::KeyPath)
      return displayed(types.known(Known::KeyPath, parts[variable->expr]));
    if (variable->origin == Origin::Closure) {
      size_t count = cast<ClosureExpr>(variable->expr)->function->params.size();
      return displayed(
          types.function(parts[variable->expr].take_front(count), {}, parts[variable->expr][count]));
    }
    Expr* literal = variable->origin == Origin::Literal || variable->origin == Origin::LiteralArithmetic
                        ? variable->expr
                        : nullptr;
    while (isa_and_nonnull<CallExpr>(literal))
      literal = withoutMarks(cast<CallExpr>(literal)->arguments[0].value);
    if (!literal) return types.placeholder();
    NominalDecl& nominal = *sema.known(defaultTypeOf(*literal));
    return types.nominal(nominal, SmallVector<Type, 2>(nominal.genericParams.size(), types.placeholder()));
  });
}

void Solver::noteLiteralHint(Type found, Type wanted) {
  if (found->kind == wanted->kind && found->nominal() == wanted->nominal()) {
    for (auto [part, wantedPart] : llvm::zip(found->children, wanted->children))
      noteLiteralHint(head(part), head(wantedPart));
    return;
  }
  static constexpr std::pair<Known, Known> defaults[] = {
      {Known::Int, Known::ExpressibleByIntegerLiteral},
      {Known::Double, Known::ExpressibleByFloatLiteral},
      {Known::String, Known::ExpressibleByUnicodeScalarLiteral},
      {Known::Array, Known::ExpressibleByArrayLiteral}};
  if (usesLiteralHints || !wanted->nominal() || types.is(wanted, Known::Double)) return;
  for (auto [type, protocol] : defaults)
    if (types.is(found, type) && mayConform(wanted, *sema.known(protocol)))
      literalHints.insert(wanted->nominal());
}

void Solver::fail(const Constraint& constraint, Problem problem) {
  bool wasFailing = std::exchange(hasFailed, true);
  if (constraint.kind == ConstraintKind::Convert && constraint.first && constraint.second) {
    noteLiteralHint(head(constraint.first), head(constraint.second));
    noteLiteralHint(head(constraint.second), head(constraint.first));
    // As in `numbers + [nil]`, the array beside a literal may have to convert to hold its elements.
    if (constraint.purpose == Purpose::Element && !usesLiteralHints)
      literalHints.insert(sema.known(Known::Array));
  }
  // What a hole leaves unknown says nothing, and nor do the other lines of search that it made fail.
  if (hasHoles && !wasFailing)
    sawReportedError |= problem == Problem::Unknown ||
                        (problem == Problem::NoOverload &&
                         (!constraint.call || llvm::any_of(constraint.call->types, [&](Type type) {
                           return isa<PlaceholderType>(displayed(type));
                         })));
  // A key path gets its class late, so a wrong guess of that seems to get as far as the right one.
  bool isGuessedClass = constraint.kind == ConstraintKind::Convert &&
                        isa_and_nonnull<KeyPathExpr>(constraint.anchor) && openBranches != 0;
  size_t progress = isGuessedClass ? 0 : choices.size();
  if (wasFailing || !constraint.anchor || (failure && failure->progress >= progress)) return;
  failure = Failure{.problem = problem, .constraint = constraint, .progress = progress};
  if (score[Cost::InvalidClosure] != 0)
    llvm::copy_if(choices, std::back_inserter(failure->invalidClosures), isInvalidClosure);
  failure->constraint.first = displayed(constraint.first);
  failure->constraint.second = displayed(constraint.second);
  if (constraint.call)
    for (Type type : constraint.call->types) failure->argumentTypes.push_back(displayed(type));
}

void Solver::blameWhole(const Constraint& conversion) {
  if (!failure || failure->problem != Problem::Unsatisfied || failure->progress != choices.size() ||
      failure->constraint.kind != ConstraintKind::Convert || failure->constraint.anchor != conversion.anchor)
    return;
  failure->constraint = conversion;
  failure->constraint.first = displayed(conversion.first);
  failure->constraint.second = displayed(conversion.second);
}

bool Solver::reportAmbiguity() {
  // A closure that is wrong suits every overload alike, and checking it says more.
  if (llvm::any_of(choices, isInvalidClosure)) return false;
  for (const Choice& choice : choices) {
    // The library's overloads are not quite swiftc's, so a tie with one of them may be none there.
    if (choice.kind != ChoiceKind::Ambiguous || isInLibrary(*choice.decl) != isInLibrary(*choice.rival))
      continue;
    // So does one between the requirements of two protocols, which have one witness.
    if (llvm::all_of(std::array{choice.decl, choice.rival},
                     [](Decl* each) { return each->parent && each->parent->kind == DeclKind::Protocol; }) &&
        choice.decl->parent != choice.rival->parent)
      continue;
    sema.context.diagnostics.error(choice.anchor->loc, "ambiguous use of '{0}'", fullNameOf(*choice.decl))
        .note(choice.decl->loc, "found this candidate")
        .note(choice.rival->loc, "found this candidate");
    return true;
  }
  return false;
}

}  // namespace apus
