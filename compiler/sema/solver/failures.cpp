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

void Solver::fail(const Constraint& constraint, Problem problem) {
  bool wasFailing = std::exchange(hasFailed, true);
  if (wasFailing || !constraint.anchor || (failure && failure->progress >= choices.size())) return;
  failure = Failure{problem, constraint, {}, choices.size()};
  failure->constraint.first = displayed(constraint.first);
  failure->constraint.second = displayed(constraint.second);
  if (constraint.call)
    for (Type type : constraint.call->types) failure->argumentTypes.push_back(displayed(type));
}

bool Solver::reportAmbiguity() {
  for (const Choice& choice : choices) {
    // Between two of the library's overloads, a tie means that either will do.
    if (choice.kind != ChoiceKind::Ambiguous || choice.decl->file->module->isLibrary ||
        choice.rival->file->module->isLibrary)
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
    return reportConversionFailure(sema, *constraint.anchor, constraint.first, constraint.second,
                                   constraint.purpose);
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
  Type base = reference.first, instance = base->isAnyMetatype() ? base->children[0] : base;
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
      case Rejection::NeedsInstance:
        diagnostics.error(loc, "'{0}' belongs to each value of '{1}', not to the type itself", reference.name,
                          instance);
        return;
      case Rejection::None:
        diagnostics.error(loc, "member '{0}' cannot be used on '{1}'", reference.name, base);
        return;
    }
  }
  Type wrapped = types.optionalWrapped(base);
  if (wrapped && !lookupMembers(wrapped, reference.name).empty()) {
    Expr** value = previousComponent(*reference.anchor);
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

void Solver::reportOperatorFailure(const Failure& failed) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  const Constraint& reference = failed.constraint;
  ArrayRef<Type> operands = failed.argumentTypes;
  SourceLoc loc = reference.anchor->loc;
  for (auto [index, argument] : llvm::enumerate(reference.call->arguments)) {
    auto* member = dyn_cast<MemberExpr>(argument.value);
    Type other = operands[operands.size() - 1 - index];
    if (member && !member->base && other->nominal() && !types.optionalWrapped(other) &&
        lookupMembers(other, member->use.name).empty())
      return reportMissingMember({.kind = ConstraintKind::Reference,
                                  .first = types.metatype(other),
                                  .anchor = member,
                                  .name = member->use.name});
  }
  if (reference.anchor->isImplicit) {
    diagnostics.error(loc, "a pattern of type '{0}' cannot be matched against '{1}'", operands[0],
                      operands[1]);
    return;
  }
  if (llvm::all_of(operands, llvm::IsaPred<PlaceholderType>)) {
    diagnostics.error(loc, "ambiguous use of operator '{0}'; add a type annotation", reference.name);
    return;
  }
  for (auto [index, type] : llvm::enumerate(operands))
    if (operands.size() == 2 && types.optionalWrapped(type) == operands[1 - index])
      return reportConversionFailure(sema, *reference.call->arguments[index].value, type, operands[1 - index],
                                     Purpose::Argument);
  Diagnostic& error =
      operands.size() == 1
          ? diagnostics.error(loc, "no '{0}' takes one operand of type '{1}'", reference.name, operands[0])
      : operands[0] == operands[1]
          ? diagnostics.error(loc, "no '{0}' takes two operands of type '{1}'", reference.name, operands[0])
          : diagnostics.error(loc, "no '{0}' takes operands of type '{1}' and '{2}'", reference.name,
                              operands[0], operands[1]);
  if (operands.size() == 2 && operands[0] != operands[1] && isNumber(types, operands[0]) &&
      isNumber(types, operands[1]))
    error.note(loc, "numbers are never converted implicitly; convert one side with '{0}(...)' or '{1}(...)'",
               operands[0], operands[1]);
  else if (!isa<PlaceholderType>(reference.second))
    error.note(loc, "the result would have to be of type '{0}'", reference.second);
}

void Solver::reportNoOverload(const Failure& failed) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  const Constraint& reference = failed.constraint;
  ArrayRef<Type> arguments = failed.argumentTypes;
  SourceLoc loc = reference.anchor->loc;
  if (isOperatorReference(reference) && reference.call) return reportOperatorFailure(failed);
  std::string given;
  for (auto [index, type] : llvm::enumerate(arguments)) {
    Name label = reference.call->arguments[index].label;
    given += message("{0}{1}{2}{3}", index ? ", " : "", label, label ? ": " : "", type);
  }
  Diagnostic& error = reference.call ? diagnostics.error(loc, "no '{0}' takes arguments of type '({1})'",
                                                         reference.name, given)
                                     : diagnostics.error(loc, "no '{0}' fits here", reference.name);
  if (!isa<PlaceholderType>(reference.second)) error.text += message(" and produces '{0}'", reference.second);
  if (isOperatorReference(reference)) return;
  for (const Candidate& candidate : namedCandidates(reference))
    if (!candidate.decl->file->module->isLibrary)
      error.note(candidate.decl->loc, "found '{0}', of type '{1}'", fullNameOf(*candidate.decl),
                 sema.typeOf(*candidate.decl));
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
  else if (isa<KeyPathExpr>(expr))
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
    case Problem::Arguments: {
      if (constraint.kind == ConstraintKind::Apply)
        return reportArgumentMismatch(diagnostics, anchor, shapesOf(*cast<FunctionType>(first)),
                                      constraint.call->arguments);
      Candidates named = namedCandidates(constraint);
      if (named.size() == 1 && isa<EnumCaseDecl>(named[0].decl) && paramsOf(*named[0].decl).empty()) {
        diagnostics.error(anchor.loc, "the case '{0}' holds no values, so it takes no arguments",
                          constraint.name);
        return;
      }
      if (named.size() != 1 || !constraint.call ||
          paramsOf(*named[0].decl).size() + constraint.call->arguments.size() == 0)
        return reportNoOverload(*failure);
      return reportArgumentMismatch(diagnostics, anchor,
                                    shapesOf(sema, *named[0].decl, constraint.call->arguments),
                                    constraint.call->arguments);
    }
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
      diagnostics.error(anchor.loc, "a value of type '{0}' cannot be written as this literal", first);
      return;
    case ConstraintKind::ForEach:
      diagnostics.error(anchor.loc, "{0} its parameter packs have the same length", requirer);
      return;
    default: return reportMismatch(constraint);
  }
}

}  // namespace apus
