// Adds the constraints that follow from a name meaning one declaration.

#include "sema/objc/objc.h"
#include "sema/solver/availability.h"
#include "sema/solver/solver.h"

namespace apus {

/// The substitutions for the generic parameters that `decl` gets from what encloses it.
SmallVector<Type, 4> Solver::contextSubstitutions(Decl& decl, Type instance) {
  if (!decl.isMember()) return SmallVector<Type, 4>(sema.signatureOf(decl.parent).identity);
  NominalDecl& owner = *sema.nominalOf(decl.parent);
  if (!owner.isProtocol()) return SmallVector<Type, 4>(instanceOf(instance, owner)->children);
  return {isa<ExistentialType>(instance) && !owner.attribute("_marker") ? types.freshOpened(resolve(instance))
                                                                        : instance};
}

/// If an existential is passed for `param`, and does not itself meet its requirements, returns its dynamic
/// type.
Type Solver::openExistentialArgument(Decl& decl, Type param, const Call& call, const ArgumentMatch& match) {
  const auto* type = cast<FunctionType>(sema.typeOf(decl));
  Type existential = nullptr;
  for (ArgumentSpan span : match) {
    Type written = type->params()[span.param];
    if (span.count != 1 || type->flags[span.param].isVariadic) continue;
    Type argument = resolve(call.types[span.first]);
    if (written == param && existential) return nullptr;
    if (written == param && isa<ExistentialType>(argument)) existential = argument;
    if (isa<ExistentialMetatypeType>(argument) && written == types.metatype(param) &&
        isa<ExistentialType>(argument->children[0]))
      return types.freshOpened(argument->children[0]);
  }
  if (!existential || existential->contains(TypeKind::Variable)) return nullptr;
  Bounds bounds = sema.signatureOf(&decl).boundsOf(param);
  bool needsOpening =
      llvm::any_of(bounds.protocols,
                   [&](NominalDecl* protocol) { return !mayConform(existential, *protocol); }) ||
      (bounds.isClass && !cast<ExistentialType>(existential)->protocols.empty());
  return needsOpening || sema.bodyCaches().openingCalls.contains(call.expr) ? types.freshOpened(existential)
                                                                            : nullptr;
}

/// Whether `type` gives out the `opened` types only where an existential could stand for them.
bool Solver::canErase(Type type, ArrayRef<Type> opened) {
  if (!type->contains(TypeKind::Opened) || isa<OpaqueType>(type)) return true;
  if (type->nominal() && !types.optionalWrapped(type) && !isCollection(type))
    return eraseOpened(sema, signature, type, opened) == type;
  return llvm::all_of(type->children, [&](Type child) { return canErase(child, opened); });
}

/// Whether it is already clear that `operand` cannot be passed `inout`.
bool Solver::isImmutable(Expr& operand) {
  const Choice* choice = choiceFor(operand);
  auto* storage = choice ? dyn_cast<StorageDecl>(choice->decl) : nullptr;
  if (auto* param = dyn_cast_or_null<ParamDecl>(storage))
    return param->passing == Passing::Default && param->isLet && !paramTypes.contains(param);
  return storage ? !sema.isSettable(*storage) : isa<CallExpr, CastExpr, TernaryExpr>(operand);
}

/// Beside an object, a literal or a `.name` may belong to its class, though the operator is a superclass's.
void Solver::matchSubclass(Type operand, Type param, Type other) {
  Variable* variable = unbound(operand);
  if (!variable || !param->nominal() || !other->nominal() || other->nominal() == param->nominal() ||
      !instanceOf(other, *param->nominal()))
    return;
  if (isLiteral(operand) || (variable->origin == Origin::ImplicitMember &&
                             lookupMembers(param, cast<MemberExpr>(variable->expr)->use.name).empty()))
    unify(operand, other);
}

void Solver::applyArguments(const FunctionType& type, const Call& call, const ArgumentMatch& match,
                            Decl* callee, Substitutions substitutions) {
  for (auto [index, span] : llvm::enumerate(match)) {
    ParamFlags flags = type.flags[index];
    Type param = head(type.params()[index]);
    if (span.count == 0 && !flags.isVariadic) applyDefault(*paramsOf(*callee)[span.param], param, *call.expr);
    if (flags.isVariadic) param = head(param->children[0]);
    if (flags.isAutoclosure) param = head(cast<FunctionType>(param)->result());
    for (unsigned position = span.first; position < span.first + span.count && !hasFailed; ++position) {
      Expr* value = call.arguments[position].value;
      Constraint conversion{ConstraintKind::Convert, call.types[position], param, value, Purpose::Argument};
      Type argument = head(conversion.first);
      bool hasAmpersand = isa<InOutExpr>(value);
      Type root = param->isAnyMetatype() ? param->children[0] : param;
      if (isa<OpenedType>(root) && argument->isAnyExistential()) continue;

      if (flags.isInOut && !hasAmpersand && !call.isOperator) {
        fail(conversion, Problem::MissingAmpersand);
      } else if (flags.isInOut) {
        if (!hasAmpersand && isImmutable(*withoutParens(value))) ++score[Cost::Unavailable];
        addEquality(argument, param, conversion);
      } else if (hasAmpersand) {
        Type pointer = types.optionalWrapped(param) ? head(param->children[0]) : param;
        if (!isPointer(pointer) || convertToPointer(conversion, argument, pointer, true) == Result::Failed)
          fail(conversion, isPointer(pointer) ? Problem::Unsatisfied : Problem::ExtraAmpersand);
      } else {
        if (call.isOperator)
          matchSubclass(argument, param, head(call.types[call.types.size() - 1 - position]));
        Variable* closure = unbound(argument);
        if (closure && closure->origin == Origin::Closure && callee && isa<FunctionType>(param))
          if (Type builder = sema.resultBuilderOf(*paramsOf(*callee)[span.param]))
            shapeClosure(*cast<ClosureExpr>(unbound(argument)->expr), cast<FunctionType>(param),
                         open(builder, substitutions, value));
        add(conversion);
      }
    }
  }
}

/// A default value may say what a generic parameter is, as in `f<T>(_ value: T = 0)`.
void Solver::applyDefault(ParamDecl& param, Type type, Expr& call) {
  if (!type->contains(TypeKind::Variable) || !isa<FuncDecl, SubscriptDecl>(param.parent) ||
      param.isImplicit || param.file->module->isLibrary || !hasOwnGenericParams(sema, *param.parent))
    return;
  sema.checkedDefaultValue(param);
  if (Type inferred = sema.bodyCaches().inferringDefaults.lookup(&param))
    addEquality(inferred, type,
                {.kind = ConstraintKind::Convert, .anchor = &call, .purpose = Purpose::DefaultValue});
}

void Solver::giveResult(const Constraint& reference, Type type, bool isImplicitlyUnwrapped) {
  if (isImplicitlyUnwrapped && types.optionalWrapped(type))
    add({ConstraintKind::MayForce, type, reference.second, reference.anchor});
  else
    addEquality(type, reference.second, reference);
}

void Solver::attempt(const Constraint& reference, const Candidate& candidate) {
  Decl& decl = *candidate.decl;
  Expr* anchor = reference.anchor;
  Choice choice{ChoiceKind::Decl, anchor, &decl, candidate.base};
  choice.scan = candidate.scan;
  auto* function = dyn_cast<FuncDecl>(&decl);
  bool isCalled = reference.call && !isa<VarDecl>(decl) && !isCurried(decl, candidate.base);

  Type declared = isa<ParamDecl>(decl) ? paramTypes.lookup(cast<ParamDecl>(&decl)) : nullptr;
  if (!declared) declared = sema.typeOf(decl);
  if (auto* param = dyn_cast<ParamDecl>(&decl); param && declared->contains(TypeKind::Placeholder)) {
    declared = paramTypes[param] = openPlaceholders(declared, anchor);
    incompleteParams.push_back(param);
  }
  if (declared->hasError()) {
    sawReportedError = true;
    return fail(reference);
  }
  std::optional<ArgumentMatch> match;
  if (isCalled) {
    ArrayRef<Argument> arguments = reference.call->arguments;
    match = matchArguments(hasWrittenLabels(*anchor) ? shapesOf(*cast<FunctionType>(declared))
                                                     : shapesOf(sema, decl, arguments, candidate.scan),
                           arguments);
    if (!match) return fail(reference, Problem::Arguments);
  }

  Type instance =
      candidate.base && candidate.base->isAnyMetatype() ? head(candidate.base->children[0]) : candidate.base;
  SmallVector<Type, 2> opened;
  choice.type = declared;
  if (!isa<VarDecl>(decl) || decl.isMember()) {
    const GenericSignature& own = sema.signatureOf(&decl);
    SmallVector<Type, 4> substitutions = contextSubstitutions(decl, instance);
    if (decl.isMember() && sema.nominalOf(decl.parent)->name == "_KeyPathRoot") {
      substitutions[0] = fresh();
      add({ConstraintKind::Convert, candidate.base, substitutions[0], anchor});
    }
    if (decl.isMember() && isa<ExistentialType>(instance) && !substitutions.empty() &&
        isa<OpenedType>(substitutions[0])) {
      if (isa<MetatypeType>(candidate.base)) return fail(reference);
      opened.push_back(substitutions[0]);
    }
    for (Type param : own.params.drop_front(substitutions.size())) {
      Type dynamic = isCalled && !isPackParam(param)
                         ? openExistentialArgument(decl, param, *reference.call, *match)
                         : nullptr;
      if (dynamic) opened.push_back(dynamic);
      substitutions.push_back(dynamic ? dynamic : fresh());
    }
    // What the enclosing type or function requires holds already, unless it comes from a conditional
    // conformance.
    NominalDecl* owner = decl.isMember() ? sema.nominalOf(decl.parent) : nullptr;
    size_t settled =
        owner && owner->isProtocol() ? 0 : sema.signatureOf(owner ? owner : decl.parent).requirements.size();
    require(own.requirements.drop_front(settled), substitutions, anchor, &decl);
    if (isCalled && declared->contains(TypeKind::PackExpansion))
      matchPackArguments(*cast<FunctionType>(declared), *reference.call, *match, substitutions);
    if (hasFailed) return;
    choice.type = open(declared, substitutions, anchor);
    if (isCalled && cast<FunctionType>(choice.type)->params().size() != match->size())
      return fail(reference, Problem::NoOverload);
    choice.substitutions = scratch.copy(substitutions);
    choice.opened = scratch.copy(opened);
  }

  // Nothing outside an existential has its dynamic type, so nothing could be passed for it.
  if (const auto* signatureType = dyn_cast<FunctionType>(choice.type);
      signatureType && !opened.empty() && opened[0] == choice.substitutions[0] && decl.isMember() &&
      isa<ExistentialType>(instance))
    for (Type param : signatureType->params())
      if (!isa<FunctionType>(param) && eraseOpened(sema, signature, param, opened[0]) != param)
        return fail(reference, Problem::SelfRequirement);

  if (!opened.empty() &&
      !canErase(isa<VarDecl>(decl) ? choice.type : cast<FunctionType>(choice.type)->result(), opened))
    return fail(reference, decl.isMember() && isa<ExistentialType>(instance) ? Problem::SelfRequirement
                                                                             : Problem::NoOverload);

  Type type = choice.type;
  if (instance && declared->contains(TypeKind::DynamicSelf))
    type = types.transform(type, [&](Type part) { return isa<DynamicSelfType>(part) ? instance : nullptr; });
  if (function && function->funcKind == FuncKind::Init) {
    const auto* plain = cast<FunctionType>(type);
    Type result = !candidate.base->isAnyMetatype()                    ? types.voidType()
                  : opened.empty() || !isa<ExistentialType>(instance) ? instance
                                                                      : opened[0];
    type =
        types.function(plain->params(), plain->flags, function->isFailable ? types.optional(result) : result,
                       plain->traits, plain->thrown());
  }
  choices.push_back(choice);
  if (auto* storage = dyn_cast<StorageDecl>(&decl);
      written.contains(anchor) && !(storage && sema.isSettable(*storage)))
    ++score[Cost::Unavailable];
  if (candidate.scan == Scan::ForwardAsFallback) ++score[Cost::ForwardScan];
  if (function && function->effects.isAsync != awaited.contains(anchor) &&
      llvm::any_of(overloaded.lookup(overloadKey(reference)), [&](const Candidate& rival) {
        return isa<FuncDecl>(rival.decl) &&
               cast<FuncDecl>(rival.decl)->effects.isAsync != function->effects.isAsync;
      }))
    ++score[Cost::AsyncMismatch];
  if (decl.attribute("_disfavoredOverload")) ++score[Cost::Disfavoured];
  if (availabilityOf(decl).isUnavailable) ++score[Cost::Unavailable];

  bool mayForce = sema.isImplicitlyUnwrapped(decl);
  if (isCalled) {
    applyArguments(*withErasedCallbacks(sema, signature, *cast<FunctionType>(type), opened), *reference.call,
                   *match, &decl, choice.substitutions);
    return giveResult(reference, eraseOpened(sema, signature, cast<FunctionType>(type)->result(), opened),
                      mayForce);
  }
  if (isa<EnumCaseDecl>(decl) && paramsOf(decl).empty()) {
    type = cast<FunctionType>(type)->result();
  } else if (!isa<VarDecl>(decl)) {
    ++score[Cost::UnappliedFunction];
    if (function && function->has(Modifier::Mutating)) ++score[Cost::Unavailable];
    type = asFunctionValue(types, *cast<FunctionType>(type));
    if (isCurried(decl, candidate.base)) type = types.function(instance, {}, type);
  }
  type = choices.back().valueType = eraseOpened(sema, signature, type, opened);
  // The object may not respond to the message.
  bool isLookup = reference.first && objc::isAnyObject(head(reference.first)) && objc::isObjC(sema, decl);
  if (isLookup || decl.has(Modifier::Optional)) {
    type = types.optional(type);
    mayForce = isLookup;
  }
  if (!reference.call) return giveResult(reference, type, mayForce);
  if (mayForce && types.optionalWrapped(type)) {
    choices.push_back({ChoiceKind::Forced, anchor});
    type = type->children[0];
  }
  add({.kind = ConstraintKind::Apply,
       .first = type,
       .second = reference.second,
       .anchor = reference.call->expr,
       .call = reference.call});
}

const FunctionType* asFunctionValue(TypeContext& types, const FunctionType& type) {
  SmallVector<ParamFlags, 4> flags(type.flags);
  for (ParamFlags& each : flags) {
    each.isConsuming |= each.isOwned;
    each.isOwned = false;
  }
  return types.function(type.params(), flags, type.result(), type.traits, type.thrown());
}

bool hasWrittenLabels(Expr& reference) {
  if (auto* member = dyn_cast<MemberExpr>(&reference)) return member->use.labels.has_value();
  return isa<NameExpr>(reference) && cast<NameExpr>(reference).use.labels;
}

}  // namespace apus
