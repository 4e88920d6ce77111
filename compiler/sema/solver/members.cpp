// Simplifies references and calls: to a part of a tuple or type, a dynamic member, or a choice of
// declarations.

#include "sema/objc/objc.h"
#include "sema/solver/solver.h"

namespace apus {

std::optional<Solver::Result> Solver::simplifyStructuralMember(const Constraint& reference, Type base) {
  auto give = [&](Choice choice, Type type) {
    choice.anchor = reference.anchor;
    choice.type = type;
    choices.push_back(choice);
    if (reference.call)
      add({.kind = ConstraintKind::Apply,
           .first = type,
           .second = reference.second,
           .anchor = reference.call->expr,
           .call = reference.call});
    else
      addEquality(type, reference.second, reference);
    return Result::Solved;
  };
  if (isa<DynamicTypeExpr>(reference.anchor))
    return give({ChoiceKind::Identity},
                base->isAnyExistential() ? types.existentialMetatype(base) : types.metatype(base));
  if (!isa<MemberExpr>(reference.anchor)) return std::nullopt;
  if (reference.name == "self" && cast<MemberExpr>(reference.anchor)->base &&
      !(cast<MemberExpr>(reference.anchor)->use.isEscaped &&
        !lookupMembers(base->isAnyMetatype() ? head(base->children[0]) : base, reference.name).empty()))
    return give({ChoiceKind::Identity}, base);
  if (const auto* tuple = dyn_cast<TupleType>(base)) {
    unsigned index = 0;
    if (reference.name.text().getAsInteger(10, index))
      index = llvm::find(tuple->labels, reference.name) - tuple->labels.begin();
    return index < tuple->children.size() &&
                   llvm::none_of(tuple->children.take_front(index + 1), llvm::IsaPred<PackExpansionType>)
               ? give({.kind = ChoiceKind::TupleElement, .index = index}, tuple->children[index])
               : Result::Failed;
  }
  if (!isa<MetatypeType>(base)) return std::nullopt;
  Type instance = withoutDynamicSelf(types, head(base->children[0]));
  for (Decl* member : lookupMembers(instance, reference.name)) {
    if (!member->isTypeDecl()) continue;
    Type nested = instance->contains(TypeKind::Variable) && isa<NominalDecl, TypeAliasDecl>(member) &&
                          cast<GenericDecl>(member)->genericParams.empty()
                      ? open(sema.typeOf(*member), contextSubstitutions(*member, instance), reference.anchor)
                      : sema.lookupMemberType(resolve(instance), reference.name, site);
    if (nested)
      return give({ChoiceKind::MemberType}, types.metatype(openPlaceholders(nested, reference.anchor)));
  }
  return std::nullopt;
}

bool Solver::inheritsAttribute(Type instance, StringRef name) {
  auto has = [&](NominalDecl* decl) { return decl->attribute(name) != nullptr; };
  instance = resolve(withoutDynamicSelf(types, instance));
  if (const auto* existential = dyn_cast<ExistentialType>(instance))
    for (NominalDecl* protocol : existential->protocols)
      if (const GenericSignature& own = sema.signatureOf(protocol);
          llvm::any_of(own.boundsOf(own.params[0]).protocols, has))
        return true;
  if (instance->isAbstract() && llvm::any_of(signature.boundsOf(instance).protocols, has)) return true;
  for (Type each = instance; each; each = superclassOf(each))
    if (NominalDecl* nominal = each->nominal();
        nominal &&
        (has(nominal) || llvm::any_of(sema.conformancesOf(*nominal),
                                      [&](Conformance* conformance) { return has(conformance->protocol); })))
      return true;
  return false;
}

/// Treats `base.name` as `base[dynamicMember: \.name]`, or else as `base[dynamicMember: "name"]`.
Solver::Result Solver::simplifyDynamicMember(const Constraint& reference, Type base) {
  auto* member = dyn_cast<MemberExpr>(reference.anchor);
  auto* indexed = dyn_cast<SubscriptExpr>(reference.anchor);
  if ((!indexed && !(member && member->base)) || (indexed && indexed->isImplicit)) return Result::Failed;
  if (indexed && indexed->arguments.size() == 1 && indexed->arguments[0].label == "keyPath")
    return Result::Failed;
  // A type may forward to itself, or to ever larger instances of itself.
  constexpr long mostForwards = 16;
  auto forwardsThis = [&](const Choice& each) {
    return each.kind == ChoiceKind::DynamicMember && each.anchor->loc == reference.anchor->loc;
  };
  if (llvm::count_if(choices, forwardsThis) >= mostForwards) return Result::Failed;
  Name label = sema.context.name("dynamicMember"), subscriptName = sema.context.name("subscript");
  Type instance = base->isAnyMetatype() ? head(base->children[0]) : base;
  bool byPath = false, byName = false;
  for (Decl* decl : lookupMembers(instance, subscriptName)) {
    if (paramsOf(*decl).size() != 1 || paramsOf(*decl)[0]->label != label ||
        decl->isStatic() != base->isAnyMetatype())
      continue;
    Type path =
        instanceOf(cast<FunctionType>(sema.typeOf(*decl))->params()[0], *sema.known(Known::PartialKeyPath));
    byName |= !path && member;
    if (!path) continue;
    SmallVector<Type, 4> substitutions = contextSubstitutions(*decl, instance);
    while (substitutions.size() < sema.signatureOf(decl).params.size()) substitutions.push_back(fresh());
    Type root = head(open(path->children[0], substitutions, reference.anchor));
    bool mayForward = !root->nominal() || inheritsAttribute(root, "dynamicMemberLookup");
    byPath |= isa<VariableType, TupleType>(root) || !lookupMembers(root, reference.name).empty() ||
              (mayForward && !lookupMembers(root, subscriptName).empty());
  }
  if ((!byPath && !byName) || !inheritsAttribute(instance, "dynamicMemberLookup")) return Result::Failed;

  Arena& arena = sema.context.arena;
  SourceLoc loc = reference.anchor->loc;
  Expr* argument = nullptr;
  if (byPath) {
    Expr* component =
        member ? static_cast<Expr*>(arena.make<MemberExpr>(*member)) : arena.make<SubscriptExpr>(*indexed);
    *previousComponent(*component) = arena.make<KeyPathRootExpr>(loc);
    argument = arena.make<KeyPathExpr>(loc);
    cast<KeyPathExpr>(argument)->path = component;
  } else {
    argument = arena.make<StringLiteralExpr>(loc);
    cast<StringLiteralExpr>(argument)->value = reference.name.text();
  }
  auto* subscript = arena.make<SubscriptExpr>(loc);
  subscript->isImplicit = true;
  subscript->base = *previousComponent(*reference.anchor);
  subscript->arguments = arena.list({Argument{label, argument}});
  if (written.contains(reference.anchor)) written.insert(subscript);
  choices.push_back({.kind = ChoiceKind::DynamicMember, .anchor = reference.anchor, .substitute = subscript});
  const Call* call = member ? reference.call : nullptr;
  Type value = exprTypes[subscript] = call ? fresh() : reference.second;
  add({.kind = ConstraintKind::Reference,
       .first = base,
       .second = value,
       .anchor = subscript,
       .name = subscriptName,
       .call = makeCall(*subscript, subscript->arguments)});
  if (call)
    add({.kind = ConstraintKind::Apply,
         .first = value,
         .second = reference.second,
         .anchor = call->expr,
         .call = call});
  return Result::Solved;
}

bool isConditionallyInherited(Sema& sema, const Decl& member, NominalDecl& owner) {
  NominalDecl& home = *sema.nominalOf(member.parent);
  Conformance* conformance =
      home.isProtocol() && !owner.isProtocol() ? sema.conformanceOf(owner, home) : nullptr;
  return conformance && !sema.conditionsOf(*conformance).empty();
}

bool Solver::mayBeDynamic(const Constraint& reference, const Candidates& candidates) {
  NominalDecl* owner = reference.first ? head(reference.first)->nominal() : nullptr;
  if (!owner || !owner->attribute("dynamicMemberLookup") || reference.anchor->isImplicit) return false;
  auto isConditional = [&](const Candidate& each) {
    auto* extension = dyn_cast<ExtensionDecl>(each.decl->parent);
    return (extension && !extension->whereClause.empty()) ||
           isConditionallyInherited(sema, *each.decl, *owner);
  };
  return isa<SubscriptExpr>(reference.anchor) || llvm::all_of(candidates, isConditional);
}

static bool takesOnlyFunctions(Sema& sema, Decl& decl) {
  const auto* type = isInLibrary(decl) ? nullptr : dyn_cast<FunctionType>(sema.typeOf(decl));
  return type && llvm::all_of(type->params(), llvm::IsaPred<FunctionType>) &&
         llvm::none_of(type->flags, [](ParamFlags each) { return each.isAutoclosure; });
}

Solver::Result Solver::simplifyReference(const Constraint& reference) {
  // Every overload would take a hole.
  if (hasHoles && reference.call &&
      llvm::any_of(reference.call->types, [&](Type type) { return isa<ErrorType>(head(type)); }) &&
      (isOperatorReference(reference) || overloaded.contains(overloadKey(reference))))
    return solvedIf(unify(reference.second, types.error()));
  if (isOperatorReference(reference)) return Result::Stuck;
  Type base = reference.first ? head(reference.first) : nullptr;
  if (base) {
    Type instance =
        base->isAnyMetatype() && !isa<DynamicTypeExpr>(reference.anchor) ? head(base->children[0]) : base;
    if (!instance->nominal() && !isa<TupleType, FunctionType>(instance) &&
        resolve(instance)->contains(TypeKind::Variable))
      return Result::Stuck;
    if (isa<TupleType>(instance) && hasSpread(instance)) return Result::Stuck;
    if (isa<ErrorType>(instance)) return solvedIf(unify(reference.second, instance));
    if (std::optional<Result> result = simplifyStructuralMember(reference, base)) return *result;
  }
  if (overloaded.contains(overloadKey(reference))) return Result::Stuck;

  Candidates candidates = candidatesFor(reference);
  if (candidates.empty()) {
    if (!namedCandidates(reference).empty()) {
      if (isa<SubscriptExpr>(reference.anchor) && simplifyDynamicMember(reference, base) == Result::Solved)
        return Result::Solved;
      fail(reference, Problem::Arguments);
      return Result::Failed;
    }
    return base ? simplifyDynamicMember(reference, base) : Result::Failed;
  }
  // Whether an argument is an existential to open is known only once it has a type.
  Decl& first = *candidates[0].decl;
  bool awaitsArguments = isa<FuncDecl, SubscriptDecl>(first) && reference.call &&
                         hasOwnGenericParams(sema, first) && !takesOnlyFunctions(sema, first) &&
                         llvm::any_of(reference.call->types, [&](Type type) {
                           return unbound(type) && unbound(type)->origin == Origin::Plain;
                         });
  bool hasChoice = candidates.size() > 1 || mayBeDynamic(reference, candidates);
  if (hasChoice) overloaded[overloadKey(reference)] = candidates;
  if (hasChoice || awaitsArguments) return Result::Stuck;
  attempt(reference, candidates[0]);
  return Result::Solved;
}

/// Treats `value(a, b)` as `value.dynamicallyCall(withArguments: [a, b])`, or likewise with keywords.
Solver::Result Solver::simplifyDynamicCall(const Constraint& constraint, Type callee) {
  Name name = sema.context.name("dynamicallyCall"), label = sema.context.name("withArguments");
  SmallVector<Decl*, 8> methods = lookupMembers(callee, name);
  if (methods.empty() || !inheritsAttribute(callee, "dynamicCallable")) return Result::Failed;
  ArrayRef<Argument> arguments = constraint.call->arguments;
  bool usesKeywords = llvm::any_of(arguments, [](const Argument& each) { return bool(each.label); }) ||
                      llvm::none_of(methods, [&](Decl* each) {
                        return !paramsOf(*each).empty() && paramsOf(*each)[0]->label == label;
                      });
  Arena& arena = sema.context.arena;
  SourceLoc loc = constraint.anchor->loc;
  SmallVector<Expr*, 8> elements;
  for (const Argument& argument : arguments) {
    auto* keyword = arena.make<StringLiteralExpr>(loc);
    keyword->value = argument.label.text();
    if (usesKeywords) elements.push_back(keyword);
    elements.push_back(argument.value);
  }
  Expr* list = usesKeywords ? static_cast<Expr*>(arena.make<DictionaryLiteralExpr>(loc))
                            : arena.make<ArrayLiteralExpr>(loc);
  (usesKeywords ? cast<DictionaryLiteralExpr>(list)->keysAndValues : cast<ArrayLiteralExpr>(list)->elements) =
      arena.copy(elements);
  auto* call = arena.make<CallExpr>(loc);
  call->callee = constraint.anchor;
  call->arguments =
      arena.list({Argument{usesKeywords ? sema.context.name("withKeywordArguments") : label, list}});
  choices.push_back({.kind = ChoiceKind::DynamicMember, .anchor = constraint.anchor, .substitute = call});
  add({.kind = ConstraintKind::Reference,
       .first = callee,
       .second = constraint.second,
       .anchor = call,
       .name = name,
       .call = makeCall(*call, call->arguments)});
  return Result::Solved;
}

SmallVector<ParamShape, 4> Solver::shapesFor(const FunctionType& type, Expr& call) const {
  SmallVector<ParamShape, 4> shapes = shapesOf(type);
  auto* first = isa<CallExpr>(call) ? dyn_cast<CallExpr>(cast<CallExpr>(call).callee) : nullptr;
  const Choice* method = first && !hasWrittenLabels(*first->callee) ? choiceFor(*first->callee) : nullptr;
  if (method && isCurried(*method->decl, method->base))
    for (auto [shape, param] : llvm::zip(shapes, paramsOf(*method->decl))) shape.label = param->label;
  return shapes;
}

Solver::Result Solver::simplifyApply(const Constraint& constraint) {
  // Only its arguments can say which parameters of a closure that is called at once are `inout`.
  if (Variable* variable = unbound(constraint.first); variable && variable->origin == Origin::Closure) {
    auto& closure = *cast<ClosureExpr>(variable->expr);
    auto flags = llvm::map_to_vector(constraint.call->arguments, [](const Argument& each) {
      return ParamFlags{.isInOut = isa<InOutExpr>(each.value)};
    });
    if (llvm::any_of(flags, [](ParamFlags each) { return each.isInOut; })) {
      auto params = llvm::map_to_vector(flags, [&](ParamFlags) { return fresh(); });
      if (!shapeClosure(closure, types.function(params, flags, fresh()), nullptr)) return Result::Failed;
    }
  }
  Type callee = head(constraint.first);
  if (isa<VariableType>(callee) || hasSpread(callee)) return Result::Stuck;
  if (isa<ErrorType>(callee)) return solvedIf(unify(constraint.second, callee));
  if (const auto* function = dyn_cast<FunctionType>(callee)) {
    std::optional<ArgumentMatch> match =
        matchArguments(shapesFor(*function, *constraint.call->expr), constraint.call->arguments);
    if (!match) {
      fail(constraint, Problem::Arguments);
      return Result::Failed;
    }
    applyArguments(*function, *constraint.call, *match, nullptr, {});
    addEquality(function->result(), constraint.second, constraint);
    return Result::Solved;
  }
  Constraint member = constraint;
  member.kind = ConstraintKind::Reference;
  member.name = sema.context.name(callee->isAnyMetatype() ? "init" : "callAsFunction");
  if (!callee->isAnyMetatype() && lookupMembers(callee, member.name).empty())
    return simplifyDynamicCall(constraint, callee);
  add(member);
  return Result::Solved;
}

}  // namespace apus
