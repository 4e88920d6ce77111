#include "sema/solver/failure_reporter.h"

#include "sema/solver/mismatches.h"

namespace apus {

Type FailureReporter::completed(Type shown, Expr& value) {
  if (!shown->contains(TypeKind::Placeholder) || isa<ClosureExpr, KeyPathExpr>(value)) return shown;
  Solver alone(sema, solver.site, solver.oracle);
  for (ParamDecl* param : llvm::make_first_range(solver.paramTypes)) alone.paramTypes[param] = types.error();
  return alone.solve(value, nullptr, Purpose::None) ? alone.typeOf(value) : shown;
}

void FailureReporter::reportMismatch(const Constraint& constraint) {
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

void FailureReporter::reportMissingMember(const Constraint& reference) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  SourceLoc loc = reference.anchor->loc;
  Expr** value = previousComponent(*reference.anchor);
  Type base =
      value && !reference.first->isAnyMetatype() ? completed(reference.first, **value) : reference.first;
  Type instance = base->isAnyMetatype() ? base->children[0] : base;
  for (Decl* member : solver.lookupMembers(instance, reference.name)) {
    switch (solver.rejectionOf(*member, base, reference)) {
      case Solver::Rejection::Inaccessible:
        diagnostics.error(loc, "'{0}' is inaccessible due to its protection level", reference.name)
            .note(member->loc, "'{0}' declared here", fullNameOf(*member));
        return;
      case Solver::Rejection::NeedsType:
        diagnostics.error(loc, "'{0}' is static; use it on the type '{1}' rather than on a value",
                          reference.name, instance);
        return;
      case Solver::Rejection::NeedsInstance:
        return reportNeedsInstance(diagnostics, loc, reference.name, instance);
      case Solver::Rejection::None:
        diagnostics.error(loc, "member '{0}' cannot be used on '{1}'", reference.name, base);
        return;
    }
  }
  Type wrapped = types.optionalWrapped(base);
  if (wrapped && !solver.lookupMembers(wrapped, reference.name).empty()) {
    Diagnostic& error = diagnostics.error(
        value ? (*value)->loc : loc, "'{1}' is a member of '{2}', so this '{0}' has to be unwrapped first",
        base, reference.name, wrapped);
    if (value) suggestUnwrapping(sema, error, **value, true);
  } else if (const auto* function = dyn_cast<FunctionType>(base);
             function && !solver.lookupMembers(function->result(), reference.name).empty()) {
    diagnostics.error(loc, "'{0}' is a member of what this function returns, so it has to be called first",
                      reference.name);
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

void FailureReporter::reportArity(const ClosureExpr& closure, const FunctionType& wanted) {
  ArrayRef<ParamDecl*> params = closure.function->params;
  size_t count = wanted.params().size();
  sema.context.diagnostics.error(closure.hasSignature && !params.empty() ? params[0]->loc : closure.start,
                                 "expected a closure of type '{0}', with {1} parameter{2}, but this has {3}",
                                 static_cast<Type>(&wanted), count, count == 1 ? "" : "s", params.size());
}

void FailureReporter::reportUnknown(const Constraint& constraint) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  Expr* expr = withoutParens(constraint.anchor);
  // A `.name` without a context leaves its arguments without one.
  if (Expr* call = parents.lookup(constraint.anchor); isa_and_nonnull<CallExpr>(call) &&
                                                      isa<ArrayLiteralExpr, DictionaryLiteralExpr>(expr) &&
                                                      implicitRootOf(call))
    expr = implicitRootOf(call);
  if (isa<ArrayLiteralExpr, DictionaryLiteralExpr>(expr)) {
    Expr* first = nullptr;
    forEachOperand(*expr, [&](Expr*& element) { first = first ? first : implicitRootOf(element); });
    if (first) expr = first;
  }
  auto* member = dyn_cast<MemberExpr>(expr);
  Type named = isa<TypeExpr>(expr)   ? cast<TypeExpr>(expr)->instance
               : isa<CastExpr>(expr) ? cast<CastExpr>(expr)->target
                                     : nullptr;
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
  else if (named && named->nominal())
    diagnostics.error(expr->loc,
                      "nothing says what the generic arguments of '{0}' are; write them after its name",
                      named->nominal()->name);
  else if (isa<NilLiteralExpr>(expr))
    diagnostics.error(expr->loc, "'nil' requires a contextual type");
  else if (isa<ArrayLiteralExpr, DictionaryLiteralExpr>(expr))
    diagnostics.error(expr->loc, "nothing says what this empty collection holds; give it a type");
  else
    diagnostics.error(expr->loc, "cannot infer the type of this expression; add a type annotation");
}

bool FailureReporter::reportClosures() {
  // What a copy of a closure reports is taken back.
  if (solver.oracle->inferenceDepth() != 0) return false;
  unsigned errorsBefore = sema.context.diagnostics.errorCount();
  SmallPtrSet<Expr*, 2> checked;
  for (const Choice& invalid :
       solver.failure ? ArrayRef(solver.failure->invalidClosures) : ArrayRef<Choice>()) {
    checked.insert(invalid.anchor);
    solver.oracle->reportMistakes(*cast<ClosureExpr>(invalid.anchor), *cast<FunctionType>(invalid.type),
                                  invalid.base);
  }
  bool isExplained = sema.context.diagnostics.errorCount() != errorsBefore;

  // Nothing is known of the others' types, so only the mistakes that do not depend on them are found.
  for (ParamDecl* param : llvm::make_first_range(solver.paramTypes)) param->type = types.error();
  for (Expr* each : llvm::make_first_range(solver.parts)) {
    auto* closure = dyn_cast<ClosureExpr>(each);
    if (!closure || singleExpressionOf(sema, *closure) || checked.contains(closure)) continue;
    SmallVector<Type, 4> params(closure->function->params.size(), types.error());
    solver.oracle->reportMistakes(*closure, *types.function(params, {}, types.error()), nullptr);
  }
  return isExplained;
}

void FailureReporter::reportFurthest() {
  if (solver.sawReportedError) return;
  std::optional<Failure>& failure = solver.failure;
  if (!failure)
    return reportUnknown({.kind = ConstraintKind::Convert, .anchor = solver.expressionBeingSolved});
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
      return reportArity(cast<ClosureExpr>(anchor), *cast<FunctionType>(constraint.second));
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
          sema, anchor,
          solver.displayed(solver.withFreshArguments(defaultTypeOf(anchor), Solver::Origin::Plain, anchor)),
          first, Purpose::None);
    case ConstraintKind::ForEach:
      diagnostics.error(anchor.loc, "{0} its parameter packs have the same length", requirer);
      return;
    default: return reportMismatch(constraint);
  }
}

}  // namespace apus
