// Says why an expression has no solution, from the failure that the search got furthest before meeting.

#include "sema/solver/mismatches.h"
#include "sema/solver/solver.h"

namespace apus {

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
      literal = withoutParens(cast<CallExpr>(literal)->arguments[0].value);
    if (!literal || isa<UnaryExpr>(literal)) return types.placeholder();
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
  }
  if (wasFailing || !constraint.anchor || (failure && failure->progress >= choices.size())) return;
  failure = Failure{problem, constraint, {}, choices.size()};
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

Type Solver::completed(Type shown, Expr& value) {
  if (!shown->contains(TypeKind::Placeholder) || isa<ClosureExpr, KeyPathExpr>(value)) return shown;
  Solver alone(sema, site, oracle);
  for (ParamDecl* param : llvm::make_first_range(paramTypes)) alone.paramTypes[param] = types.error();
  return alone.solve(value, nullptr, Purpose::None) ? alone.typeOf(value) : shown;
}

bool Solver::reportAmbiguity() {
  for (const Choice& choice : choices) {
    // Between two of the library's overloads, a tie means that either will do.
    if (choice.kind != ChoiceKind::Ambiguous || choice.decl->file->module->isLibrary ||
        choice.rival->file->module->isLibrary)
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

void Solver::reportMismatch(const Constraint& constraint) {
  if (isa<PackType>(constraint.first) && isa<PackType>(constraint.second) &&
      constraint.purpose == Purpose::Argument) {
    sema.context.diagnostics.error(constraint.anchor->loc,
                                   "expected {1} values for this parameter pack, but found {0}",
                                   constraint.second->children.size(), constraint.first->children.size());
    return;
  }
  if (!constraint.requiredBy)
    return reportConversionFailure(sema, *constraint.anchor,
                                   constraint.purpose == Purpose::None
                                       ? constraint.first
                                       : completed(constraint.first, *constraint.anchor),
                                   constraint.second, constraint.purpose);
  sema.context.diagnostics.error(constraint.anchor->loc, "'{0}' needs '{1}' and '{2}' to be the same type",
                                 fullNameOf(*constraint.requiredBy), constraint.first, constraint.second);
}

Decl* closestSpelling(Name name, ArrayRef<Decl*> decls) {
  Decl* closest = nullptr;
  unsigned best = (name.text().size() + 4) / 3;
  for (Decl* decl : decls) {
    unsigned distance = decl->name ? name.text().edit_distance(decl->name.text(), true, best) : best;
    if (distance == 0 || distance >= best || distance >= decl->name.text().size()) continue;
    best = distance;
    closest = decl;
  }
  return closest;
}

void Solver::reportMissingMember(const Constraint& reference) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  SourceLoc loc = reference.anchor->loc;
  Expr** value = previousComponent(*reference.anchor);
  Type base =
      value && !reference.first->isAnyMetatype() ? completed(reference.first, **value) : reference.first;
  Type instance = base->isAnyMetatype() ? base->children[0] : base;
  for (Decl* member : lookupMembers(instance, reference.name)) {
    switch (rejectionOf(*member, base, reference)) {
      case Rejection::Inaccessible:
        diagnostics.error(loc, "'{0}' is inaccessible due to its protection level", reference.name)
            .note(member->loc, "'{0}' declared here", fullNameOf(*member));
        return;
      case Rejection::NeedsType:
        diagnostics.error(loc, "'{0}' is static; use it on the type '{1}' rather than on a value",
                          reference.name, instance);
        return;
      case Rejection::NeedsInstance: return reportNeedsInstance(diagnostics, loc, reference.name, instance);
      case Rejection::None:
        diagnostics.error(loc, "member '{0}' cannot be used on '{1}'", reference.name, base);
        return;
    }
  }
  Type wrapped = types.optionalWrapped(base);
  if (wrapped && !lookupMembers(wrapped, reference.name).empty()) {
    Diagnostic& error = diagnostics.error(
        value ? (*value)->loc : loc, "'{1}' is a member of '{2}', so this '{0}' has to be unwrapped first",
        base, reference.name, wrapped);
    if (value) suggestUnwrapping(sema, error, **value, true);
  } else if (reference.name == "init") {
    diagnostics.error(loc, "'{0}' has no initializer that can be used here", instance);
  } else if (reference.name == "subscript") {
    diagnostics.error(loc, "'{0}' has no subscript to use here", base);
  } else {
    Diagnostic& error =
        diagnostics.error(loc, "{0} '{1}' has no member '{2}'", base == instance ? "value of type" : "type",
                          instance, reference.name);
    SmallVector<Decl*, 32> members;
    auto addMembers = [&](NominalDecl& nominal) {
      llvm::append_range(members, nominal.members);
      for (Conformance* conformance :
           nominal.isProtocol() ? ArrayRef<Conformance*>() : sema.conformancesOf(nominal))
        llvm::append_range(members, llvm::concat<Decl* const>(conformance->context->members,
                                                              conformance->protocol->members));
    };
    for (Type each = instance; each; each = types.superclassOf(each))
      if (each->nominal()) addMembers(*each->nominal());
    if (const auto* existential = dyn_cast<ExistentialType>(instance))
      for (NominalDecl* protocol : existential->protocols) addMembers(*protocol);
    if (Decl* near = closestSpelling(reference.name, members))
      error.note(near->loc, "did you mean '{0}'?", near->name)
          .fixIt({loc, loc.advanced(static_cast<int64_t>(reference.name.text().size()))}, near->name.text());
  }
}

void Solver::reportUnknown(const Constraint& constraint) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  Expr* expr = withoutParens(constraint.anchor);
  auto* member = dyn_cast<MemberExpr>(expr);
  if (constraint.requiredBy && constraint.kind == ConstraintKind::Convert)
    diagnostics.error(expr->loc, "generic parameter '{0}' of '{1}' could not be inferred", constraint.name,
                      fullNameOf(*constraint.requiredBy));
  else if (constraint.requiredBy)
    diagnostics.error(expr->loc, "a generic parameter of '{0}' could not be inferred",
                      fullNameOf(*constraint.requiredBy));
  else if (isa<ClosureExpr>(expr))
    diagnostics.error(expr->loc, "cannot infer the type of this closure; add a type annotation");
  else if (isa<KeyPathExpr>(expr) ||
           (isa<MemberExpr, SubscriptExpr>(expr) && isa<KeyPathRootExpr>(componentsOf(*expr).back())))
    diagnostics.error(expr->loc,
                      "nothing says where this key path starts; write the type after the backslash");
  else if (member && !member->base)
    diagnostics.error(expr->loc, "nothing says which type '.{0}' is a member of", member->use.name);
  else if (isa<NilLiteralExpr>(expr))
    diagnostics.error(expr->loc, "'nil' requires a contextual type");
  else if (isa<ArrayLiteralExpr, DictionaryLiteralExpr>(expr))
    diagnostics.error(expr->loc, "nothing says what this empty collection holds; give it a type");
  else
    diagnostics.error(expr->loc, "cannot infer the type of this expression; add a type annotation");
}

void Solver::reportFailure() {
  if (isTooLarge) {
    sema.context.diagnostics.error(
        expressionBeingSolved->start,
        "this expression has too many calls whose types depend on each other; split it, or give it a type");
    return;
  }
  auto isMisfit = [](const Solver& solver) {
    const Constraint* cause =
        solver.failure && !solver.sawReportedError ? &solver.failure->constraint : nullptr;
    return cause && solver.failure->problem == Problem::Unsatisfied &&
           cause->kind == ConstraintKind::Convert &&
           (cause->purpose == Purpose::Argument || cause->purpose == Purpose::Element) &&
           !cause->second->contains(TypeKind::Placeholder) && !isa<ClosureExpr>(cause->anchor);
  };
  reportOneFailure();
  if (isExhausted() && !sawReportedError)
    sema.context.diagnostics.warning(
        expressionBeingSolved->start,
        "not every reading of this expression was tried; if it has no mistake, split it or give it a type");
  if (!isMisfit(*this) || isExhausted()) return;
  constexpr size_t mostReports = 8;
  for (excused.insert(failure->constraint.anchor); excused.size() < mostReports;) {
    Solver again(sema, site, oracle);
    again.excused = excused;
    if (again.solve(*expressionBeingSolved, wantedType, wantedFor) || !isMisfit(again) ||
        !excused.insert(again.failure->constraint.anchor).second)
      return;
    again.reportOneFailure();
  }
}

void Solver::reportOneFailure() {
  if (sawReportedError) return;
  if (!failure) return reportUnknown({.kind = ConstraintKind::Convert, .anchor = expressionBeingSolved});
  Diagnostics& diagnostics = sema.context.diagnostics;
  const Constraint& constraint = failure->constraint;
  Expr& anchor = *constraint.anchor;
  Type first = constraint.first;
  if (first && first->hasError()) return;
  std::string requirer = constraint.requiredBy
                             ? message("'{0}' requires that", fullNameOf(*constraint.requiredBy))
                             : "this requires that";

  if (isa<ClosureExpr>(anchor) && constraint.kind == ConstraintKind::Convert &&
      isa_and_nonnull<FunctionType>(first) && isa_and_nonnull<FunctionType>(constraint.second) &&
      first->children.size() != constraint.second->children.size())
    failure->problem = Problem::ClosureArity;
  switch (failure->problem) {
    case Problem::Unknown: return reportUnknown(constraint);
    case Problem::NoOverload: return reportNoOverload(*failure);
    case Problem::SelfRequirement:
      diagnostics.error(anchor.loc,
                        "'{0}' depends on a type that '{1}' hides; make the function generic, or use 'some'",
                        constraint.name, first);
      return;
    case Problem::MissingAmpersand:
      diagnostics.error(anchor.start, "this '{0}' is passed 'inout', so it needs an '&'", first)
          .fixIt({anchor.start, anchor.start}, "&");
      return;
    case Problem::ExtraAmpersand:
      diagnostics.error(anchor.start, "the parameter of type '{0}' is not 'inout'; remove the '&'",
                        constraint.second);
      return;
    case Problem::ClosureArity:
      diagnostics.error(anchor.start,
                        "expected a closure of type '{0}', with {1} parameter{2}, but this has {3}",
                        constraint.second, cast<FunctionType>(constraint.second)->params().size(),
                        cast<FunctionType>(constraint.second)->params().size() == 1 ? "" : "s",
                        cast<ClosureExpr>(anchor).function->params.size());
      return;
    case Problem::Arguments: return reportWrongArguments(*failure);
    case Problem::Unsatisfied: break;
  }
  switch (constraint.kind) {
    case ConstraintKind::Reference:
      return first ? reportMissingMember(constraint) : reportNoOverload(*failure);
    case ConstraintKind::Apply:
      diagnostics.error(anchor.loc, "expected a function to call, but found '{0}'", first);
      return;
    case ConstraintKind::Conforms:
      diagnostics.error(anchor.loc, "{0} '{1}' conform to '{2}'", requirer, first, constraint.protocol->name);
      return;
    case ConstraintKind::Inherits:
      diagnostics.error(
          anchor.loc, "{0} '{1}' {2}", requirer, first,
          constraint.second ? message("inherit from '{0}'", constraint.second) : "be a class type");
      return;
    case ConstraintKind::Unwrap:
      diagnostics.error(anchor.loc,
                        isa<ForceExpr>(anchor) ? "'!' unwraps an optional, and '{0}' is not one"
                                               : "'?' looks inside an optional, and '{0}' is not one",
                        first);
      return;
    case ConstraintKind::Literal:
      return reportConversionFailure(
          sema, anchor, displayed(withFreshArguments(defaultTypeOf(anchor), Origin::Plain, anchor)), first,
          Purpose::None);
    case ConstraintKind::ForEach:
      diagnostics.error(anchor.loc, "{0} its parameter packs have the same length", requirer);
      return;
    default: return reportMismatch(constraint);
  }
}

}  // namespace apus
