// Says why an expression has no solution, from the failure that the search got furthest before meeting.

#include "sema/solver/solver.h"

namespace apus {

/// Shows an undecided literal as its default type, and anything else that is unknown as `_`.
Type Solver::displayed(Type type) {
  if (!type) return nullptr;
  return types.transform(resolve(type), [&](Type part) -> Type {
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

void reportConversionFailure(Sema& sema, Expr& value, Type from, Type to, Purpose purpose) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  Expr* bare = withoutParens(&value);
  if (isa<NilLiteralExpr>(bare)) {
    diagnostics.error(value.loc, "'nil' cannot be used as a value of non-optional type '{0}'", to);
    return;
  }
  if (sema.types.optionalWrapped(from) == to) {
    diagnostics
        .error(value.loc, "value of optional type '{0}' must be unwrapped to a value of type '{1}'", from, to)
        .note(value.loc, "use '?\?' to provide a default when it is 'nil', or '!' to stop if it is");
    return;
  }
  StringRef pattern = "cannot convert value of type '{0}' to expected type '{1}'";
  switch (purpose) {
    case Purpose::Argument:
      pattern = "cannot convert value of type '{0}' to expected argument type '{1}'";
      break;
    case Purpose::Assignment: pattern = "cannot assign value of type '{0}' to type '{1}'"; break;
    case Purpose::Initialisation:
      pattern = "cannot convert value of type '{0}' to specified type '{1}'";
      break;
    case Purpose::Coercion: pattern = "cannot convert value of type '{0}' to type '{1}' in coercion"; break;
    case Purpose::Return:
      pattern = "cannot convert return expression of type '{0}' to return type '{1}'";
      break;
    case Purpose::ClosureResult:
      pattern = "cannot convert value of type '{0}' to closure result type '{1}'";
      break;
    case Purpose::Condition:
      pattern = "cannot convert value of type '{0}' to expected condition type '{1}'";
      break;
    case Purpose::Element:
      pattern = "cannot convert value of type '{0}' to expected element type '{1}'";
      break;
    case Purpose::Branch: pattern = "branches have mismatching types '{0}' and '{1}'"; break;
    case Purpose::DefaultValue:
      pattern = "default argument value of type '{0}' cannot be converted to type '{1}'";
      break;
    case Purpose::Throw:
      pattern = "thrown expression type '{0}' cannot be converted to error type '{1}'";
      break;
    default: break;
  }
  diagnostics.error(value.loc, pattern, from, to);
}

void Solver::reportMismatch(const Constraint& constraint) {
  if (!constraint.requiredBy)
    return reportConversionFailure(sema, *constraint.anchor, constraint.first, constraint.second,
                                   constraint.purpose);
  sema.context.diagnostics.error(constraint.anchor->loc,
                                 "'{0}' requires the types '{1}' and '{2}' be equivalent",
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
        diagnostics.error(loc, "static member '{0}' cannot be used on instance of type '{1}'", reference.name,
                          instance);
        return;
      case Rejection::NeedsInstance:
        diagnostics.error(loc, "instance member '{0}' cannot be used on type '{1}'", reference.name,
                          instance);
        return;
      case Rejection::None:
        diagnostics.error(loc, "member '{0}' cannot be used on '{1}'", reference.name, base);
        return;
    }
  }
  Type wrapped = types.optionalWrapped(base);
  if (wrapped && !lookupMembers(wrapped, reference.name).empty()) {
    diagnostics
        .error(loc,
               "value of optional type '{0}' must be unwrapped to refer to member '{1}' of wrapped base type "
               "'{2}'",
               base, reference.name, wrapped)
        .note(loc, "use '?.' to skip the access when it is 'nil', or '!.' to stop if it is");
  } else if (reference.name == "init") {
    diagnostics.error(loc, "'{0}' cannot be constructed because it has no accessible initializers", instance);
  } else if (reference.name == "subscript") {
    diagnostics.error(loc, "value of type '{0}' has no subscripts", base);
  } else {
    Diagnostic& error =
        diagnostics.error(loc, "{0} '{1}' has no member '{2}'", base == instance ? "value of type" : "type",
                          instance, reference.name);
    if (Decl* near =
            instance->nominal() ? closestSpelling(reference.name, instance->nominal()->members) : nullptr)
      error.note(near->loc, "did you mean '{0}'?", near->name)
          .fixIt({loc, loc.advanced(static_cast<int64_t>(reference.name.text().size()))}, near->name.text());
  }
}

void Solver::reportNoOverload(const Failure& failed) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  const Constraint& reference = failed.constraint;
  ArrayRef<Type> arguments = failed.argumentTypes;
  SourceLoc loc = reference.anchor->loc;
  if (isOperatorReference(reference) && reference.call) {
    for (auto [index, argument] : llvm::enumerate(reference.call->arguments)) {
      auto* member = dyn_cast<MemberExpr>(argument.value);
      Type other = arguments[arguments.size() - 1 - index];
      if (member && !member->base && other->nominal() && !types.optionalWrapped(other) &&
          lookupMembers(other, member->use.name).empty())
        return reportMissingMember({.kind = ConstraintKind::Reference,
                                    .first = types.metatype(other),
                                    .anchor = member,
                                    .name = member->use.name});
    }
    if (reference.anchor->isImplicit) {
      diagnostics.error(loc, "expression pattern of type '{0}' cannot match values of type '{1}'",
                        arguments[0], arguments[1]);
      return;
    }
    for (auto [index, type] : llvm::enumerate(arguments))
      if (arguments.size() == 2 && types.optionalWrapped(type) == arguments[1 - index])
        return reportConversionFailure(sema, *reference.call->arguments[index].value, type,
                                       arguments[1 - index], Purpose::Argument);
    Diagnostic& error =
        arguments.size() == 1
            ? diagnostics.error(loc, "unary operator '{0}' cannot be applied to an operand of type '{1}'",
                                reference.name, arguments[0])
        : arguments[0] == arguments[1]
            ? diagnostics.error(loc, "binary operator '{0}' cannot be applied to two '{1}' operands",
                                reference.name, arguments[0])
            : diagnostics.error(loc,
                                "binary operator '{0}' cannot be applied to operands of type '{1}' and '{2}'",
                                reference.name, arguments[0], arguments[1]);
    if (!isa<PlaceholderType>(reference.second))
      error.note(loc, "the result would have to be of type '{0}'", reference.second);
    return;
  }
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
  if (constraint.requiredBy)
    diagnostics.error(expr->loc, "a generic parameter of '{0}' could not be inferred",
                      fullNameOf(*constraint.requiredBy));
  else if (member && !member->base)
    diagnostics.error(expr->loc, "cannot infer contextual base in reference to member '{0}'",
                      member->use.name);
  else if (isa<NilLiteralExpr>(expr))
    diagnostics.error(expr->loc, "'nil' requires a contextual type");
  else if (isa<ArrayLiteralExpr, DictionaryLiteralExpr>(expr))
    diagnostics.error(expr->loc, "empty collection literal requires an explicit type");
  else
    diagnostics.error(expr->loc, "cannot infer the type of this expression; add a type annotation");
}

void Solver::reportFailure() {
  if (sawReportedError) return;
  if (!failure) internalError("the solver failed without a reason");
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
      diagnostics.error(
          anchor.loc,
          "member '{0}' cannot be used on value of type '{1}'; consider using a generic constraint instead",
          constraint.name, first);
      return;
    case Problem::MissingAmpersand:
      diagnostics
          .error(anchor.start, "passing value of type '{0}' to an inout parameter requires explicit '&'",
                 first)
          .fixIt({anchor.start, anchor.start}, "&");
      return;
    case Problem::ExtraAmpersand:
      diagnostics.error(anchor.start, "'&' used with non-inout argument of type '{0}'", constraint.second);
      return;
    case Problem::ClosureArity:
      diagnostics.error(anchor.start,
                        "contextual closure type '{0}' expects {1} argument(s), but the closure takes {2}",
                        constraint.second, cast<FunctionType>(constraint.second)->params().size(),
                        cast<ClosureExpr>(anchor).function->params.size());
      return;
    case Problem::Arguments: {
      if (constraint.kind == ConstraintKind::Apply)
        return reportArgumentMismatch(diagnostics, anchor, shapesOf(*cast<FunctionType>(first)),
                                      constraint.call->arguments);
      Candidates named = namedCandidates(constraint);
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
      diagnostics.error(anchor.loc, "cannot call value of non-function type '{0}'", first);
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
                        isa<ForceExpr>(anchor)
                            ? "cannot force unwrap value of non-optional type '{0}'"
                            : "cannot use optional chaining on non-optional value of type '{0}'",
                        first);
      return;
    case ConstraintKind::Literal:
      diagnostics.error(anchor.loc, "a value of type '{0}' cannot be written as this literal", first);
      return;
    default: return reportMismatch(constraint);
  }
}

}  // namespace apus
