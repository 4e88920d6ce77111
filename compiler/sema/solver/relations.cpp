// Simplifies constraints as far as they go without guessing.

#include "sema/solver/solver.h"

namespace apus {

void Solver::add(const Constraint& constraint) {
  if (hasFailed) return;
  Result result = simplify(constraint);
  if (hasFailed && constraint.kind == ConstraintKind::Convert) blameWhole(constraint);
  if (result == Result::Stuck) pending.push_back(constraint);
  if (result == Result::Failed && !hasFailed) fail(constraint);
}

bool Solver::propagate() {
  // Facts flow both up and down an expression, so the sweeps alternate in direction.
  for (bool isBackward = false; !hasFailed; isBackward = !isBackward) {
    size_t bindingsBefore = trail.size();
    Constraints sweep = std::move(pending);
    pending.clear();
    if (isBackward) std::ranges::reverse(sweep);
    for (const Constraint& constraint : sweep) add(constraint);
    if (isBackward) std::ranges::reverse(pending);
    if (trail.size() == bindingsBefore) break;
  }
  return !hasFailed;
}

Solver::Result Solver::simplify(const Constraint& constraint) {
  switch (constraint.kind) {
    case ConstraintKind::Convert: return simplifyConversion(constraint);
    case ConstraintKind::Conforms: return simplifyConforms(constraint);
    case ConstraintKind::Inherits: return simplifyInherits(constraint);
    case ConstraintKind::Literal: return simplifyLiteral(constraint);
    case ConstraintKind::Reference: return simplifyReference(constraint);
    case ConstraintKind::Apply: return simplifyApply(constraint);
    case ConstraintKind::Cast: return simplifyCast(constraint);
    case ConstraintKind::ForEach: return simplifyForEach(constraint);
    case ConstraintKind::SameElements: {
      Type first = head(constraint.first), second = head(constraint.second);
      Result result = hasSpread(first) || hasSpread(second) ? alignLengths(first, second) : Result::Solved;
      return result == Result::Solved ? solvedIf(unify(first, second)) : result;
    }
    case ConstraintKind::MayForce: return Result::Stuck;
    case ConstraintKind::Statement:
      return resolve(constraint.first)->contains(TypeKind::Variable) ? Result::Stuck : Result::Solved;
    case ConstraintKind::Closure: return unbound(constraint.first) ? Result::Stuck : Result::Solved;
    case ConstraintKind::ClosureResult:
      return resolve(constraint.first)->contains(TypeKind::Variable) ||
                     resolve(constraint.second)->contains(TypeKind::Variable) ||
                     decidingClosures.contains(constraint.anchor)
                 ? Result::Stuck
                 : Result::Solved;
    case ConstraintKind::MemberType: {
      Type base = resolve(constraint.first);
      if (!base->nominal() && base->contains(TypeKind::Variable)) return Result::Stuck;
      if (constraint.purpose == Purpose::Sequence &&
          (base->nominal() ? !sema.typeWitness(*base->nominal(), constraint.name)
                           : isa<TupleType, FunctionType>(base) || base == types.any()))
        return Result::Failed;
      addEquality(memberType(base, constraint.name, constraint.anchor), constraint.second, constraint);
      return Result::Solved;
    }
    case ConstraintKind::Unwrap: {
      Type optional = head(constraint.first);
      if (isa<VariableType>(optional)) return Result::Stuck;
      if (isa<ErrorType>(optional)) return solvedIf(unify(constraint.second, optional));
      Type wrapped = types.optionalWrapped(optional);
      if (wrapped) addEquality(wrapped, constraint.second, constraint);
      return solvedIf(wrapped);
    }
    case ConstraintKind::Flatten: {
      Type value = head(constraint.first);
      if (isa<VariableType>(value)) return Result::Stuck;
      score[Cost::OptionalWrapping] += isa<TryExpr>(constraint.anchor) && !types.optionalWrapped(value);
      addEquality(types.optionalWrapped(value) ? value : types.optional(value), constraint.second,
                  constraint);
      return Result::Solved;
    }
  }
  llvm_unreachable("every kind is handled");
}

void Solver::addEquality(Type a, Type b, const Constraint& cause) {
  if (!hasFailed && !unify(a, b))
    fail({.kind = ConstraintKind::Convert,
          .first = a,
          .second = b,
          .anchor = cause.anchor,
          .purpose = cause.purpose,
          .requiredBy = cause.requiredBy});
}

bool Solver::unify(Type a, Type b) {
  a = head(a);
  b = head(b);
  if (a == b) return true;
  if (isa<VariableType>(a)) return bind(a, b);
  if (isa<VariableType>(b)) return bind(b, a);
  if (isa<ErrorType>(a) || isa<ErrorType>(b)) return true;
  if (hasSpread(a) || hasSpread(b)) return unifyLists(a, b);
  if (isa<DynamicSelfType>(a) != isa<DynamicSelfType>(b))
    return unify(withoutDynamicSelf(types, a), withoutDynamicSelf(types, b));
  if (a->kind != b->kind || a->children.empty() || a->children.size() != b->children.size()) return false;
  if (a->nominal() != b->nominal()) return false;
  if (isa<MemberType>(a) || isa<OpenedType>(a)) return resolve(a) == resolve(b);
  if (const auto* expansion = dyn_cast<PackExpansionType>(a)) {
    return signature.shapeOf(expansion->shape()) == signature.shapeOf(b->children[1]) &&
           unify(expansion->pattern(), b->children[0]);
  }
  if (const auto* tuple = dyn_cast<TupleType>(a)) {
    if (tuple->labels != cast<TupleType>(b)->labels) return false;
  } else if (const auto* function = dyn_cast<FunctionType>(a)) {
    for (auto [flags, other] : llvm::zip(function->flags, cast<FunctionType>(b)->flags))
      if (flags.isInOut != other.isInOut || flags.isVariadic != other.isVariadic) return false;
    if (function->traits.convention != cast<FunctionType>(b)->traits.convention) return false;
  } else if (!a->nominal() && types.withChildren(a, b->children) != b) {
    return false;
  }
  for (auto [left, right] : llvm::zip(a->children, b->children))
    if (!unify(left, right)) return false;
  return true;
}

Type Solver::superclassOf(Type type) {
  type = head(type);
  if (const auto* self = dyn_cast<DynamicSelfType>(type)) return self->inner();
  if (const auto* existential = dyn_cast<ExistentialType>(type)) {
    Type superclass = existential->superclass();
    for (NominalDecl* protocol : existential->protocols)
      if (const GenericSignature& own = sema.signatureOf(protocol); existential->isClassBound && !superclass)
        superclass = own.boundsOf(own.params[0]).superclass;
    return superclass;
  }
  if (type->isAbstract())
    return type->contains(TypeKind::Variable) ? nullptr : signature.boundsOf(type).superclass;
  Type superclass = type->nominal() ? sema.superclassOf(*type->nominal()) : nullptr;
  return superclass ? open(superclass, type->children, nullptr) : nullptr;
}

Type Solver::instanceOf(Type type, NominalDecl& classDecl) {
  for (type = head(type); type && type->nominal() != &classDecl;) type = superclassOf(type);
  return type;
}

bool Solver::mayConform(Type type, NominalDecl& protocol) {
  if (const auto* self = dyn_cast<DynamicSelfType>(type)) type = self->inner();
  if (&protocol == sema.known(Known::Sendable) || protocol.attribute("_marker") || isa<ErrorType>(type))
    return true;
  if (NominalDecl* nominal = type->nominal()) return sema.conformanceOf(*nominal, protocol);
  type = resolve(type);
  return type->contains(TypeKind::Variable) ? type->isAbstract() : signature.conforms(type, protocol);
}

Solver::Result Solver::simplifyConforms(const Constraint& constraint) {
  Type type = withoutDynamicSelf(types, head(constraint.first));
  if (isa<VariableType>(type)) return Result::Stuck;
  if (!mayConform(type, *constraint.protocol)) return Result::Failed;
  if (type->isAbstract()) return resolve(type)->contains(TypeKind::Variable) ? Result::Stuck : Result::Solved;
  if (!type->nominal() || (type->children.empty() && !type->isClass())) return Result::Solved;
  if (Conformance* conformance = sema.conformanceOf(*type->nominal(), *constraint.protocol))
    require(sema.conditionsOf(*conformance), instanceOf(type, *conformance->nominal)->children,
            constraint.anchor, constraint.requiredBy);
  return Result::Solved;
}

Solver::Result Solver::simplifyInherits(const Constraint& constraint) {
  Type type = resolve(withoutDynamicSelf(types, head(constraint.first)));
  if ((isa<VariableType>(type) || type->isAbstract()) && type->contains(TypeKind::Variable))
    return Result::Stuck;
  if (!constraint.second) {
    if (const auto* existential = dyn_cast<ExistentialType>(type))
      return solvedIf(existential->isClassBound && existential->protocols.empty());
    return solvedIf(type->isAbstract() ? signature.boundsOf(type).isClass
                                       : type->nominal() && type->nominal()->isClass());
  }
  Type wanted = head(constraint.second);
  Type found =
      wanted->nominal() && !isa<ExistentialType>(type) ? instanceOf(type, *wanted->nominal()) : nullptr;
  return solvedIf(found && unify(found, wanted));
}

Known defaultTypeOf(const Expr& literal) {
  switch (literalProtocolOf(literal)) {
    case Known::ExpressibleByNilLiteral: return Known::Optional;
    case Known::ExpressibleByBooleanLiteral: return Known::Bool;
    case Known::ExpressibleByIntegerLiteral: return Known::Int;
    case Known::ExpressibleByFloatLiteral: return Known::Double;
    case Known::ExpressibleByArrayLiteral: return Known::Array;
    case Known::ExpressibleByDictionaryLiteral: return Known::Dictionary;
    default: return Known::String;
  }
}

bool Solver::takesLabels(Type interpolation, const InterpolatedStringExpr& literal) {
  return llvm::all_of(literal.segments, [&](const InterpolationSegment& segment) {
    ArrayRef<Argument> arguments = segment.arguments;
    return llvm::none_of(arguments, [](const Argument& each) { return bool(each.label); }) ||
           llvm::any_of(
               lookupMembers(interpolation, sema.context.name("appendInterpolation")),
               [&](Decl* each) { return matchArguments(shapesOf(sema, *each, arguments), arguments); });
  });
}

Solver::Result Solver::simplifyLiteral(const Constraint& constraint) {
  Type type = head(constraint.first);
  if (isa<VariableType>(type)) return Result::Stuck;
  NominalDecl* protocol = sema.known(literalProtocolOf(*constraint.anchor));
  if (!mayConform(type, *protocol)) return Result::Failed;
  if (!types.is(type, defaultTypeOf(*constraint.anchor))) {
    ++score[Cost::NonDefaultLiteral];
    add({.kind = ConstraintKind::Conforms, .first = type, .anchor = constraint.anchor, .protocol = protocol});
  }
  auto member = [&](StringRef name) { return memberType(type, sema.context.name(name), constraint.anchor); };
  // The segments are checked later, and will say what is wrong if no other type does better.
  if (auto* text = dyn_cast<InterpolatedStringExpr>(constraint.anchor);
      text && type->nominal() && !takesLabels(member("StringInterpolation"), *text))
    ++score[Cost::InvalidClosure];
  if (isa<ArrayLiteralExpr>(constraint.anchor))
    addEquality(constraint.second,
                types.is(type, Known::Array) ? type->children[0] : member("ArrayLiteralElement"), constraint);
  else if (isa<DictionaryLiteralExpr>(constraint.anchor))
    addEquality(constraint.second, types.tuple({member("Key"), member("Value")}), constraint);
  // Nothing has checked the arguments of a default type.
  if (types.is(type, Known::Dictionary))
    require(sema.signatureOf(type->nominal()).requirements, type->children, constraint.anchor,
            type->nominal());
  return Result::Solved;
}

}  // namespace apus
