// Adds the constraints that follow from a name meaning one declaration.

#include "sema/decls/state.h"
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
    if (types.optionalWrapped(written) == param && !type->flags[span.param].isInOut) written = param;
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

/// A C function takes bytes of either sign, or raw ones, for its characters. Returns the raw pointer that
/// `argument` should then convert to, or else `param`.
Type Solver::asCharacterPointer(Type argument, Type param) {
  auto holdsBytes = [&](Type type) {
    return type->children.size() == 1 && (types.is(head(type->children[0]), Known::Int8) ||
                                          types.is(head(type->children[0]), Known::UInt8));
  };
  Type pointer = types.optionalWrapped(param) ? param->children[0] : param;
  bool isBytes = isPointer(argument) ? argument->children.empty() || holdsBytes(argument)
                                     : types.is(argument, Known::Array) && holdsBytes(argument);
  if (!isBytes || !isPointer(pointer) || !holdsBytes(pointer)) return param;
  return types.known(types.is(pointer, Known::UnsafePointer) ? Known::UnsafeRawPointer
                                                             : Known::UnsafeMutableRawPointer);
}

/// Beside an object, a literal or a `.name` may belong to its class, though the operator is a superclass's.
void Solver::matchSubclass(Type operand, Type param, Type other) {
  Variable* variable = unbound(operand);
  // Likewise a key path with no root starts where the other does.
  if (variable && variable->origin == Origin::KeyPath && !cast<KeyPathExpr>(variable->expr)->rootType &&
      types.is(param, Known::AnyKeyPath)) {
    Variable* path = unbound(other);
    ArrayRef<Type> rooted = path && path->origin == Origin::KeyPath ? parts[path->expr] : other->children;
    if (!rooted.empty()) unify(parts[variable->expr][0], rooted[0]);
  }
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
    if (flags.isVariadic) param = head(param->children[0]);
    if (flags.isAutoclosure) param = head(cast<FunctionType>(param)->result());
    if (span.count == 0 && !flags.isVariadic) applyDefault(*paramsOf(*callee)[span.param], param, *call.expr);
    if (span.count == 1 && callee && callee->file->module->name == "Glibc")
      param = asCharacterPointer(head(call.types[span.first]), param);
    for (unsigned position = span.first; position < span.first + span.count && !hasFailed; ++position) {
      Expr* value = call.arguments[position].value;
      Constraint conversion{ConstraintKind::Convert, call.types[position], param, value, Purpose::Argument};
      Type argument = head(conversion.first);
      // A trailing closure is meant for a function parameter, if any overload has one.
      if (flags.isAutoclosure && call.arguments[position].isTrailingClosure && !isa<FunctionType>(param))
        ++score[Cost::Disfavoured];
      bool hasAmpersand = isa<InOutExpr>(value);
      bool isOpened = openedTypeIn(types, param) && argument->isAnyExistential();
      score[Cost::OptionalWrapping] += isOpened && types.optionalWrapped(param);
      if (isOpened && (flags.isInOut == hasAmpersand || (flags.isInOut && call.isOperator))) continue;

      if (flags.isInOut && !hasAmpersand && !call.isOperator) {
        fail(conversion, Problem::MissingAmpersand);
      } else if (flags.isInOut) {
        if (!hasAmpersand && isImmutable(*withoutParens(value))) ++score[Cost::Unavailable];
        addEquality(argument, param, conversion);
      } else if (hasAmpersand) {
        Type pointer = param;
        while (types.optionalWrapped(pointer)) pointer = head(pointer->children[0]);
        if (!isPointer(pointer) || convertToPointer(conversion, argument, pointer, true) == Result::Failed)
          fail(conversion, isPointer(pointer) ? Problem::Unsatisfied : Problem::ExtraAmpersand);
      } else {
        // Only a key path whose root is not known may be applied to any value.
        if (callee && callee->isMember() && types.is(param, Known::AnyKeyPath) &&
            sema.nominalOf(callee->parent)->name == "_KeyPathRoot" &&
            (unbound(argument) ? unbound(argument)->origin == Origin::KeyPath : argument != param))
          hasFailed = true;
        if (call.isOperator)
          matchSubclass(argument, param, head(call.types[call.types.size() - 1 - position]));
        // Otherwise any two hashable values could be compared.
        if (call.isOperator && types.is(param, Known::AnyHashable)) addEquality(argument, param, conversion);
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
  if (!isa<FuncDecl, SubscriptDecl, EnumCaseDecl>(param.parent) || param.isImplicit || isInLibrary(param) ||
      !sema.typeOf(param)->contains(TypeKind::GenericParam))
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

void Solver::instantiate(Choice& choice, const Constraint& reference, Type instance,
                         const ArgumentMatch* match) {
  Decl& decl = *choice.decl;
  NominalDecl* owner = decl.isMember() ? sema.nominalOf(decl.parent) : nullptr;
  const GenericSignature& own = sema.signatureOf(&decl);
  SmallVector<Type, 4> substitutions = contextSubstitutions(decl, instance);
  SmallVector<Type, 2> opened;
  if (owner && owner->name == "_KeyPathRoot") {
    substitutions[0] = fresh();
    add({ConstraintKind::Convert, choice.base, substitutions[0], choice.anchor});
  }
  if (owner && isa<ExistentialType>(instance) && !substitutions.empty() &&
      isa<OpenedType>(substitutions[0])) {
    if (isa<MetatypeType>(choice.base) && !isCurried(decl, choice.base)) return fail(reference);
    opened.push_back(substitutions[0]);
  }
  // An existential type is no subclass of its class.
  if (owner && owner->isClass() && isa<ExistentialType>(instance) && isa<MetatypeType>(choice.base) &&
      !isCurried(decl, choice.base))
    return fail(reference);
  for (Type param : own.params.drop_front(substitutions.size())) {
    Type dynamic = match && !isPackParam(param)
                       ? openExistentialArgument(decl, param, *reference.call, *match)
                       : nullptr;
    if (dynamic) opened.push_back(dynamic);
    substitutions.push_back(dynamic ? dynamic : fresh());
  }
  // What the enclosing type or function requires holds already, unless it comes from a conditional
  // conformance.
  size_t settled =
      owner && owner->isProtocol() ? 0 : sema.signatureOf(owner ? owner : decl.parent).requirements.size();
  require(own.requirements.drop_front(settled), substitutions, choice.anchor, &decl);
  if (match && choice.type->contains(TypeKind::PackExpansion))
    matchPackArguments(*cast<FunctionType>(choice.type), *reference.call, *match, substitutions);
  if (hasFailed) return;
  choice.type = open(choice.type, substitutions, choice.anchor);
  if (match && cast<FunctionType>(choice.type)->params().size() != match->size())
    return fail(reference, Problem::NoOverload);
  choice.substitutions = scratch.copy(substitutions);
  choice.opened = scratch.copy(opened);
  if (!opened.empty()) requireErasable(choice, reference, instance);
}

void Solver::requireErasable(const Choice& choice, const Constraint& reference, Type instance) {
  bool isOnExistential = choice.decl->isMember() && isa<ExistentialType>(instance);
  // Nothing outside an existential has its dynamic type, so nothing could be passed for it.
  if (const auto* function = dyn_cast<FunctionType>(choice.type);
      function && isOnExistential && choice.opened[0] == choice.substitutions[0])
    for (Type param : function->params())
      if (!callbackIn(types, param) && eraseOpened(sema, signature, param, choice.opened[0]) != param)
        return fail(reference, Problem::SelfRequirement);
  if (!canErase(isa<VarDecl>(choice.decl) ? choice.type : cast<FunctionType>(choice.type)->result(),
                choice.opened))
    fail(reference, isOnExistential ? Problem::SelfRequirement : Problem::NoOverload);
}

void Solver::addCostsOf(const Choice& choice, const Constraint& reference) {
  auto* storage = dyn_cast<StorageDecl>(choice.decl);
  auto* function = dyn_cast<FuncDecl>(choice.decl);
  auto differsInAsync = [&](const Candidate& rival) {
    return isa<FuncDecl>(rival.decl) &&
           cast<FuncDecl>(rival.decl)->effects.isAsync != function->effects.isAsync;
  };
  if (written.contains(choice.anchor) && !(storage && sema.isSettable(*storage))) ++score[Cost::Unavailable];
  if (auto* member = dyn_cast<MemberExpr>(choice.anchor);
      member && member->base && function && function->has(Modifier::Mutating) &&
      overloaded.contains(overloadKey(reference)) && !site.file->module->isLibrary &&
      isImmutable(*member->base))
    ++score[Cost::Unavailable];
  // A subclass need not have this initialiser, but it has one that a protocol requires.
  if (isInitialiser(*choice.decl) && choice.decl->parent->kind == DeclKind::Class &&
      !choice.decl->has(Modifier::Required) && choice.base->isAnyMetatype() &&
      head(choice.base->children[0])->isAbstract())
    ++score[Cost::Unavailable];
  if (choice.scan == Scan::ForwardAsFallback) ++score[Cost::ForwardScan];
  if (function && function->effects.isAsync != awaited.contains(choice.anchor) &&
      llvm::any_of(overloaded.lookup(overloadKey(reference)), differsInAsync))
    ++score[Cost::AsyncMismatch];
  if (choice.decl->attribute("_disfavoredOverload")) ++score[Cost::Disfavoured];
  if (availabilityOf(*choice.decl).isUnavailable) ++score[Cost::Unavailable];
}

void Solver::useAsValue(const Constraint& reference, Type type, Type instance) {
  Choice& choice = choices.back();
  Decl& decl = *choice.decl;
  if (isa<EnumCaseDecl>(decl) && paramsOf(decl).empty()) {
    type = cast<FunctionType>(type)->result();
  } else if (!isa<VarDecl>(decl)) {
    ++score[Cost::UnappliedFunction];
    if (isa<FuncDecl>(decl) && decl.has(Modifier::Mutating)) ++score[Cost::Unavailable];
    type = asFunctionValue(types, *cast<FunctionType>(type));
    if (isCurried(decl, choice.base)) type = types.function(instance, {}, type);
  }
  type = choice.valueType = eraseOpened(sema, signature, type, choice.opened);

  bool mayForce = sema.isImplicitlyUnwrapped(decl);
  // The object may not respond to the message.
  bool isLookup = reference.first && objc::isAnyObject(head(reference.first)) && objc::isObjC(sema, decl);
  if (isLookup || decl.has(Modifier::Optional)) {
    type = types.optional(type);
    mayForce = isLookup;
  }
  if (!reference.call) return giveResult(reference, type, mayForce);
  if (mayForce && types.optionalWrapped(type)) {
    choices.push_back({ChoiceKind::Forced, reference.anchor});
    type = type->children[0];
  }
  add({.kind = ConstraintKind::Apply,
       .first = type,
       .second = reference.second,
       .anchor = reference.call->expr,
       .call = reference.call});
}

Type Solver::declaredTypeOf(Decl& decl, Expr& use) {
  if (auto* global = dyn_cast<VarDecl>(&decl);
      global && !global->type && !global->parent && !global->typeRepr && global->binding &&
      global->binding->initialValue == expressionBeingSolved && isInClosure) {
    if (!recursiveType) recursiveType = fresh();
    return recursiveType;
  }
  auto* param = dyn_cast<ParamDecl>(&decl);
  Type declared = param && paramTypes.contains(param) ? paramTypes[param] : sema.typeOf(decl);
  if (param && declared->contains(TypeKind::Placeholder)) {
    declared = paramTypes[param] = openPlaceholders(declared, &use);
    incompleteParams.push_back(param);
  }
  return declared;
}

void Solver::attempt(const Constraint& reference, const Candidate& candidate) {
  Decl& decl = *candidate.decl;
  Type declared = declaredTypeOf(decl, *reference.anchor);
  if (declared->hasError()) {
    sawReportedError = true;
    return fail(reference);
  }
  std::optional<ArgumentMatch> match;
  if (reference.call && !namesValue(decl) && !isCurried(decl, candidate.base)) {
    ArrayRef<Argument> arguments = reference.call->arguments;
    match =
        matchArguments(hasWrittenLabels(*reference.anchor) ? shapesOf(*cast<FunctionType>(declared))
                                                           : shapesOf(sema, decl, arguments, candidate.scan),
                       arguments);
    if (!match) return fail(reference, Problem::Arguments);
  }

  Choice choice{.anchor = reference.anchor,
                .decl = &decl,
                .base = candidate.base,
                .type = declared,
                .scan = candidate.scan};
  Type instance =
      candidate.base && candidate.base->isAnyMetatype() ? head(candidate.base->children[0]) : candidate.base;
  if (!isa<VarDecl>(decl) || decl.isMember())
    instantiate(choice, reference, instance, match ? &*match : nullptr);
  if (hasFailed) return;

  Type type = choice.type;
  if (instance && declared->contains(TypeKind::DynamicSelf)) {
    Type self = selfBehind(*reference.anchor, instance);
    type = types.transform(type, [&](Type part) { return isa<DynamicSelfType>(part) ? self : nullptr; });
  }
  if (auto* function = dyn_cast<FuncDecl>(&decl); function && function->funcKind == FuncKind::Init) {
    const auto* plain = cast<FunctionType>(type);
    Type made = isa<ExistentialType>(instance) && !choice.opened.empty() ? choice.opened[0] : instance;
    Type result = candidate.base->isAnyMetatype() ? made : types.voidType();
    type =
        types.function(plain->params(), plain->flags, function->isFailable ? types.optional(result) : result,
                       plain->traits, plain->thrown());
  }
  choices.push_back(choice);
  addCostsOf(choice, reference);
  if (!match) return useAsValue(reference, type, instance);

  const auto& function = *cast<FunctionType>(type);
  applyArguments(*withErasedCallbacks(sema, signature, function, choice.opened), *reference.call, *match,
                 &decl, choice.substitutions);
  giveResult(reference, eraseOpened(sema, signature, function.result(), choice.opened),
             sema.isImplicitlyUnwrapped(decl));
}

Type openedTypeIn(TypeContext& types, Type param) {
  if (isa<MetatypeType>(param) || types.optionalWrapped(param)) param = param->children[0];
  return isa<OpenedType>(param) ? param : nullptr;
}

Type selfBehind(Expr& reference, Type instance) {
  Expr** base = previousComponent(reference);
  auto* upcast = base ? dyn_cast<ConversionExpr>(*base) : nullptr;
  if (!upcast || upcast->conversion != Conversion::Upcast) return instance;
  Type self = upcast->operand->type;
  return self->isAnyMetatype() ? self->children[0] : self;
}

const FunctionType* asFunctionValue(TypeContext& types, const FunctionType& type) {
  auto flags = llvm::map_to_vector(type.flags, asValueFlags);
  return types.function(type.params(), flags, type.result(), type.traits, type.thrown());
}

bool hasWrittenLabels(Expr& reference) {
  if (auto* member = dyn_cast<MemberExpr>(&reference)) return member->use.labels.has_value();
  return isa<NameExpr>(reference) && cast<NameExpr>(reference).use.labels;
}

}  // namespace apus
