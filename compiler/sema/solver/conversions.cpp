// Decides whether one type converts implicitly to another, and at what cost.

#include "sema/solver/solver.h"

namespace apus {

std::optional<SmallVector<unsigned, 4>> matchElements(const TupleType& from, const TupleType& to) {
  size_t count = from.labels.size();
  if (count != to.labels.size()) return std::nullopt;
  SmallVector<unsigned, 4> sources;
  unsigned next = 0;
  for (Name label : to.labels) {
    if (const auto* same = label ? llvm::find(from.labels, label) : from.labels.end();
        same != from.labels.end()) {
      sources.push_back(same - from.labels.begin());
      continue;
    }
    while (next < count && from.labels[next] && llvm::is_contained(to.labels, from.labels[next])) ++next;
    if (next == count || (label && from.labels[next])) return std::nullopt;
    sources.push_back(next++);
  }
  return sources;
}

bool areInterchangeable(TypeContext& types, Type from, Type to) {
  auto isCGFloat = [](Type type) {
    NominalDecl* nominal = type->nominal();
    return nominal && nominal->name == "CGFloat" && isInLibrary(*nominal);
  };
  return (isCGFloat(from) && types.is(to, Known::Double)) || (isCGFloat(to) && types.is(from, Known::Double));
}

bool isBridgeable(Sema& sema, const GenericSignature& signature, Type from, Type to) {
  if (!to->nominal() || (from && from->nominal() && sema.types.asInstanceOf(from, *to->nominal())))
    return false;
  return llvm::any_of(sema.lookupMember(*to->nominal(), sema.context.name("_bridge")), [&](Decl* bridge) {
    if (!from) return true;
    Type param = cast<FunctionType>(sema.typeOf(*bridge))->params()[0];
    if (param->nominal()) return from->nominal() && sema.types.asInstanceOf(from, *param->nominal());
    const auto* existential = dyn_cast<ExistentialType>(param);
    ArrayRef<NominalDecl*> protocols =
        existential ? existential->protocols : sema.signatureOf(bridge).boundsOf(param).protocols;
    Type value = isa<ExistentialType>(from) ? sema.types.freshOpened(from) : from;
    return llvm::all_of(protocols, [&](NominalDecl* protocol) {
      return value->nominal() ? sema.conformanceOf(*value->nominal(), *protocol) != nullptr
                              : value->isAbstract() && !value->contains(TypeKind::Variable) &&
                                    signature.conforms(value, *protocol);
    });
  });
}

bool Solver::isCollection(Type type) {
  return types.is(type, Known::Array) || types.is(type, Known::Dictionary) || types.is(type, Known::Set);
}

bool Solver::isPointer(Type type) {
  return types.is(type, Known::UnsafePointer) || types.is(type, Known::UnsafeMutablePointer) ||
         types.is(type, Known::UnsafeRawPointer) || types.is(type, Known::UnsafeMutableRawPointer);
}

bool Solver::hasNoSubtypes(Type type) {
  type = head(type);
  if (isa<BuiltinType>(type) || type->isAbstract() || type->isVoid()) return true;
  if (!type->nominal() || type->nominal()->isClass()) return false;
  if (types.is(type, Known::Optional) || types.is(type, Known::AnyHashable) || isPointer(type)) return false;
  return !isCollection(type) ||
         llvm::all_of(type->children, [&](Type child) { return hasNoSubtypes(child); });
}

void Solver::convertPart(const Constraint& whole, Type from, Type to) {
  Purpose purpose = whole.purpose == Purpose::BranchValue ? Purpose::Initialisation
                    : allowsNever(whole.purpose)          ? Purpose::Return
                                                          : whole.purpose;
  add({ConstraintKind::Convert, from, to, whole.anchor, purpose});
}

Solver::Result Solver::convertFromVariable(const Constraint& constraint, Type from, Type to) {
  Variable variable = *unbound(from);
  Type target = to;
  unsigned wrappings = 0;
  for (; types.optionalWrapped(target); ++wrappings) target = head(target->children[0]);

  if (variable.origin == Origin::Closure && isa<FunctionType>(target)) {
    // A closure with no parameters can ignore one that turns out to be `()`.
    ArrayRef<Type> wanted = cast<FunctionType>(target)->params();
    if (wanted.size() == 1 && unbound(wanted[0]) && unbound(wanted[0]) < unbound(from) &&
        cast<ClosureExpr>(variable.expr)->function->params.empty())
      return Result::Stuck;
    // As in swiftc, a closure does not take the type of its error from a parameter, or a variable that
    // it is assigned to.
    const auto* context = cast<FunctionType>(target);
    if ((constraint.purpose == Purpose::Argument || constraint.purpose == Purpose::Assignment) &&
        context->traits.throws && !site.file->module->isLibrary)
      context = types.function(wanted, context->flags, context->result(), context->traits);
    if (!shapeClosure(*cast<ClosureExpr>(variable.expr), context, nullptr)) return Result::Failed;
    return simplifyConversion(constraint);
  }
  if (variable.origin == Origin::KeyPath) {
    Result result = convertKeyPath(*cast<KeyPathExpr>(variable.expr), target);
    return result == Result::Solved ? simplifyConversion(constraint) : result;
  }
  if (variable.origin == Origin::Closure && target->nominal()) return Result::Failed;
  if (variable.origin != Origin::Plain && hasSpread(to)) {
    Result result = alignLengths(from, to);
    return result == Result::Solved ? simplifyConversion(constraint) : result;
  }
  if (variable.origin == Origin::Literal && wrappings == 0 && isa<FunctionType, TupleType>(target))
    return Result::Failed;
  if (variable.origin == Origin::Literal && isa<NilLiteralExpr>(variable.expr) && wrappings != 0)
    return solvedIf(bind(from, to));
  bool isExact =
      hasNoSubtypes(to) && !(constraint.purpose == Purpose::Coercion && variable.origin == Origin::Plain &&
                             isBridgeable(sema, signature, nullptr, to));
  if (variable.origin == Origin::Literal && !isa<NilLiteralExpr>(variable.expr) &&
      (isCollection(target) || hasNoSubtypes(target))) {
    if (wrappings != 0 && !mayConform(target, *sema.known(literalProtocolOf(*variable.expr))))
      return Result::Failed;
    score[Cost::OptionalWrapping] += wrappings;
    return solvedIf(bind(from, target));
  }
  // The body of a closure may yet turn out to be `Never`.
  if (allowsNever(constraint.purpose) && isa<CallExpr>(constraint.anchor) && variable.origin == Origin::Plain)
    isExact = false;
  return isExact ? solvedIf(bind(from, to)) : Result::Stuck;
}

/// Fails if the value has to convert like any other after all.
Solver::Result Solver::excuse(const Constraint& conversion) {
  Type from = head(conversion.first);
  if (onlyUnwrapsExcused && isa<VariableType>(from))
    return unbound(from)->origin == Origin::Plain ? Result::Stuck : Result::Failed;
  choices.push_back({.kind = ChoiceKind::Excused,
                     .anchor = conversion.anchor,
                     .base = from,
                     .type = conversion.second,
                     .index = static_cast<unsigned>(conversion.purpose)});
  if (onlyUnwrapsExcused) convertPart(conversion, from->children[0], conversion.second);
  return Result::Solved;
}

Solver::Result Solver::simplifyConversion(const Constraint& constraint) {
  Type from = head(constraint.first), to = head(constraint.second);
  if (from == to || isa<ErrorType>(from) || isa<ErrorType>(to)) return Result::Solved;
  if (excused.contains(constraint.anchor) &&
      (!onlyUnwrapsExcused || types.optionalWrapped(from) || isa<VariableType>(from)))
    if (Result result = excuse(constraint); result != Result::Failed) return result;
  if (constraint.purpose == Purpose::ClosureResult && to->isVoid()) {
    if (isa<VariableType>(from)) return Result::Stuck;
    ++score[Cost::FunctionConversion];
    return Result::Solved;
  }
  if (allowsNever(constraint.purpose) && !isa<VariableType>(to) && types.is(from, Known::Never)) {
    score[Cost::FunctionConversion] += constraint.purpose == Purpose::ClosureResult;
    // It is the last word on what an optional result wraps.
    if (Type wrapped = types.optionalWrapped(to);
        wrapped && unbound(wrapped) && constraint.purpose == Purpose::ClosureResult)
      add({ConstraintKind::Convert, from, wrapped, constraint.anchor, constraint.purpose});
    return Result::Solved;
  }
  if (isa<PackExpansionType>(from) || isa<PackExpansionType>(to)) {
    if (from->kind != to->kind || !unify(mirrored(from), mirrored(to))) return Result::Failed;
    convertPart(constraint, from->children[0], to->children[0]);
    return Result::Solved;
  }
  if (isa<VariableType>(to)) return Result::Stuck;
  if (isa<VariableType>(from)) return convertFromVariable(constraint, from, to);

  if (hasSpread(to) || (hasSpread(from) && from->kind == to->kind)) {
    Result result = alignLengths(from, to);
    return result == Result::Solved ? simplifyConversion(constraint) : result;
  }
  if (hasSpread(from) && isa<TupleType>(from)) return Result::Stuck;

  if (Type wrapped = types.optionalWrapped(to)) {
    Type source = types.optionalWrapped(from);
    if (!source) ++score[Cost::OptionalWrapping];
    // An `Int?` that becomes an `Int??` costs the same whichever layer is added.
    convertPart(constraint, source ? source : from, wrapped);
    return Result::Solved;
  }
  if (const auto* existential = dyn_cast<ExistentialType>(to))
    return convertToExistential(constraint, from, *existential);
  if (to->isAnyMetatype()) return convertMetatype(constraint, from, to);

  if (from->kind == to->kind && from->nominal() == to->nominal()) {
    if (const auto* function = dyn_cast<FunctionType>(from))
      return convertFunction(constraint, *function, *cast<FunctionType>(to));
    if (const auto* tuple = dyn_cast<TupleType>(from)) {
      auto sources = matchElements(*tuple, *cast<TupleType>(to));
      if (!sources && mayRelabel.contains(constraint.anchor)) {
        ++score[Cost::FunctionConversion];
        return solvedIf(unify(types.tuple(from->children), types.tuple(to->children)));
      }
      if (!sources) return Result::Failed;
      for (auto [source, target] : llvm::zip(*sources, to->children))
        convertPart(constraint, from->children[source], target);
      return Result::Solved;
    }
    if (isCollection(to) && !hasNoSubtypes(to)) {
      if (resolve(from) == resolve(to)) return Result::Solved;
      bool isOpen = resolve(from)->contains(TypeKind::Variable) || resolve(to)->contains(TypeKind::Variable);
      return isOpen ? Result::Stuck : upcastCollection(constraint, from, to);
    }
    return solvedIf(unify(from, to));
  }

  if (areInterchangeable(types, from, to)) {
    // Where a `CGFloat` meets a `Double`, the `Double` is kept.
    score[Cost::Interchange] += types.is(from, Known::Double) ? 2 : 1;
    return Result::Solved;
  }
  if (constraint.purpose == Purpose::Coercion && isBridgeable(sema, signature, from, to)) {
    ++score[Cost::UserConversion];
    return Result::Solved;
  }
  if (to->nominal() && to->nominal()->isClass()) {
    Type superclass = instanceOf(from, *to->nominal());
    return solvedIf(superclass && unify(superclass, to));
  }
  if (types.is(to, Known::AnyHashable)) {
    ++score[Cost::UserConversion];
    NominalDecl* hashable = sema.known(Known::Hashable);
    if (isa<ExistentialType>(from))
      return convertToExistential(constraint, from, *cast<ExistentialType>(types.existential(hashable)));
    add({.kind = ConstraintKind::Conforms, .first = from, .anchor = constraint.anchor, .protocol = hashable});
    return Result::Solved;
  }
  if (constraint.purpose == Purpose::Argument && isPointer(to))
    return convertToPointer(constraint, from, to, false);
  return Result::Failed;
}

Solver::Result Solver::upcastCollection(const Constraint& constraint, Type from, Type to) {
  ++score[Cost::CollectionUpcast];
  Constraint elements = constraint;
  elements.purpose = Purpose::Element;
  for (auto [source, target] : llvm::zip(from->children, to->children)) convertPart(elements, source, target);
  if (hasFailed) blameWhole(constraint);
  return Result::Solved;
}

Solver::Result Solver::convertToExistential(const Constraint& constraint, Type from,
                                            const ExistentialType& to) {
  // Any value can be boxed in an object, but only on request.
  bool isBoxed = constraint.purpose == Purpose::Coercion && to.protocols.empty() && to.children.empty();
  if (to.isAny() || isBoxed) {
    ++score[Cost::AnyConversion];
    return Result::Solved;
  }
  if (isa<ExistentialType>(from)) {
    if (from->contains(TypeKind::Variable) && resolve(from)->contains(TypeKind::Variable))
      return solvedIf(unify(from, &to));
    from = types.freshOpened(resolve(from));
  }
  for (NominalDecl* protocol : to.protocols) {
    if (!mayConform(from, *protocol)) return Result::Failed;
    add({.kind = ConstraintKind::Conforms, .first = from, .anchor = constraint.anchor, .protocol = protocol});
  }
  if (to.isClassBound &&
      simplifyInherits({ConstraintKind::Inherits, from, to.superclass()}) == Result::Failed)
    return Result::Failed;
  for (auto [name, type] : llvm::zip(to.constrained, to.children))
    addEquality(memberType(from, name, constraint.anchor), type, constraint);
  return Result::Solved;
}

Solver::Result Solver::convertMetatype(const Constraint& constraint, Type from, Type to) {
  if (!from->isAnyMetatype()) return Result::Failed;
  Type source = head(from->children[0]), target = head(to->children[0]);
  if (isa<ExistentialMetatypeType>(to)) {
    const auto* existential = dyn_cast<ExistentialType>(target);
    if (!existential) return convertMetatype(constraint, source, target);
    if (existential->isAny()) return Result::Solved;
    if (isa<VariableType>(source)) return Result::Stuck;
    if (isa<MetatypeType>(from) && isa<ExistentialType>(source)) return Result::Failed;
    return convertToExistential(constraint, source, *existential);
  }
  if (isa<ExistentialMetatypeType>(from) && !target->nominal()) return Result::Failed;
  // The classes in a literal meet at their common superclass.
  if (constraint.purpose == Purpose::Element && source->isClass() && isa<VariableType>(target))
    return Result::Stuck;
  if (target->nominal() && target->nominal()->isClass() && !isa<VariableType>(source))
    source = instanceOf(source, *target->nominal());
  return solvedIf(source && unify(source, target));
}

Solver::Result Solver::convertFunction(const Constraint& constraint, const FunctionType& from,
                                       const FunctionType& to) {
  // The one parameter may turn out to be `()`.
  if (from.params().empty() && to.params().size() == 1 && unbound(to.params()[0]) &&
      !isa_and_nonnull<ClosureExpr>(constraint.anchor))
    return Result::Stuck;
  if (from.traits.isAsync && !to.traits.isAsync) return Result::Failed;
  if (from.traits.isAsync != to.traits.isAsync) ++score[Cost::AsyncMismatch];
  if (from.traits.throws && !to.traits.throws) return Result::Failed;
  if (from.traits.throws || unbound(to.thrown())) convertPart(constraint, from.thrown(), to.thrown());

  // A function may call the elements of a tuple by other names.
  auto convertRelabelling = [&](Type given, Type taken) {
    if (isa<TupleType>(given) && isa<TupleType>(taken) &&
        !matchElements(*cast<TupleType>(given), *cast<TupleType>(taken)))
      addEquality(types.tuple(given->children), types.tuple(taken->children), constraint);
    else
      convertPart(constraint, given, taken);
  };
  // As an argument, a function of several parameters can take one tuple.
  if (to.params().size() == 1 && from.params().size() != 1 && !isa<PackExpansionType>(to.params()[0])) {
    if (llvm::any_of(from.flags, [](ParamFlags flags) { return flags.isInOut || flags.isVariadic; }))
      return Result::Failed;
    if (constraint.anchor && constraint.purpose != Purpose::Argument && !from.params().empty() &&
        !(constraint.purpose == Purpose::Branch && isa<ClosureExpr>(constraint.anchor)))
      return Result::Failed;
    if (from.params().empty() && !head(to.params()[0])->isVoid()) return Result::Failed;
    convertPart(constraint, to.params()[0], types.tuple(from.params()));
    ++score[Cost::FunctionConversion];
  } else {
    if (from.params().size() != to.params().size()) return Result::Failed;
    for (size_t index = 0; index < to.params().size(); ++index) {
      ParamFlags have = from.flags[index], want = to.flags[index];
      if (have.isInOut != want.isInOut || have.isVariadic != want.isVariadic) return Result::Failed;
      // It might keep a function that it is only lent.
      if (want.isNonEscaping && !have.isNonEscaping && !site.file->module->isLibrary) return Result::Failed;
      Type given = head(to.params()[index]), taken = head(from.params()[index]);
      if (!have.isInOut)
        convertRelabelling(given, taken);
      else if (!unify(given, taken))
        return Result::Failed;
    }
  }
  convertRelabelling(head(from.result()), head(to.result()));
  auto differs = [&](auto pair) {
    Type have = resolve(std::get<0>(pair)), want = resolve(std::get<1>(pair));
    return have != want && !have->contains(TypeKind::Variable) && !want->contains(TypeKind::Variable);
  };
  if (llvm::any_of(llvm::zip(from.children.drop_back(), to.children.drop_back()), differs))
    ++score[Cost::FunctionConversion];
  return Result::Solved;
}

/// A cast that cannot succeed is no error, so this never fails.
Solver::Result Solver::simplifyCast(const Constraint& constraint) {
  Type from = head(constraint.first), to = head(constraint.second);
  for (Type* side : {&from, &to})
    while (types.optionalWrapped(*side)) *side = head((*side)->children[0]);
  if (isa<VariableType>(from)) return Result::Stuck;
  if (isCollection(to) && from->nominal() == to->nominal())
    for (auto [source, target] : llvm::zip(from->children, to->children))
      add({ConstraintKind::Cast, source, target, constraint.anchor});
  else if (Type superclass = from->isClass() ? instanceOf(to, *from->nominal()) : nullptr)
    unify(superclass, from);
  return Result::Solved;
}

Solver::Result Solver::convertToPointer(const Constraint& constraint, Type from, Type to, bool isInOut) {
  ++score[Cost::PointerConversion];
  bool isMutable = types.is(to, Known::UnsafeMutablePointer) || types.is(to, Known::UnsafeMutableRawPointer);
  Type pointee = to->children.empty() ? nullptr : head(to->children[0]);
  auto pointsTo = [&](Type element) { return solvedIf(!pointee || unify(element, pointee)); };
  if (types.is(from, Known::Array) && (isInOut || !isMutable) &&
      !(pointee && types.is(pointee, Known::Array)))
    return pointsTo(from->children[0]);
  if (isInOut) return pointsTo(from);
  if (types.is(from, Known::String) && !isMutable) {
    if (pointee && isa<VariableType>(pointee)) return pointsTo(types.known(Known::Int8));
    return solvedIf(!pointee || types.is(pointee, Known::Int8) || types.is(pointee, Known::UInt8) ||
                    pointee->isVoid());
  }
  if (types.is(from, Known::UnsafeMutablePointer)) return pointsTo(from->children[0]);
  return solvedIf(isPointer(from) && types.is(to, Known::UnsafeRawPointer));
}

}  // namespace apus
