// Type variables: binding them, undoing that, and putting them in place of generic parameters.

#include "sema/solver/solver.h"

namespace apus {

Type Solver::fresh(Origin origin, Expr* expr) {
  return variables.emplace_back(Variable{types.variable(variables.size()), nullptr, origin, expr}).type;
}

Type Solver::head(Type type) const {
  while (const auto* variable = dyn_cast<VariableType>(type)) {
    Type binding = variables[variable->id].binding;
    if (!binding) break;
    type = binding;
  }
  return type->contains(TypeKind::PackExpansion) && type->contains(TypeKind::Variable) ? spliced(type) : type;
}

Solver::Variable* Solver::unbound(Type type) {
  const auto* variable = dyn_cast<VariableType>(head(type));
  return variable ? &variables[variable->id] : nullptr;
}

Type Solver::resolve(Type type) {
  type = head(type);
  if (!type->contains(TypeKind::Variable) || isa<VariableType>(type)) return type;
  SmallVector<Type, 4> children;
  for (Type child : type->children) children.push_back(resolve(child));
  return type->children.equals(children) ? type : types.withChildren(type, children);
}

void Solver::forEachVariable(Type type, function_ref<void(unsigned)> action) const {
  if (!type || !type->contains(TypeKind::Variable)) return;
  type = head(type);
  if (const auto* variable = dyn_cast<VariableType>(type)) action(variable->id);
  for (Type child : type->children) forEachVariable(child, action);
}

void Solver::forEachVariable(const Constraint& constraint, function_ref<void(unsigned)> action) const {
  forEachVariable(constraint.first, action);
  forEachVariable(constraint.second, action);
  if (constraint.call)
    for (Type type : constraint.call->types) forEachVariable(type, action);
  for (Type type : outerParamsOf(constraint)) forEachVariable(type, action);
}

SmallVector<Type, 4> Solver::outerParamsOf(const Constraint& constraint) const {
  SmallVector<Type, 4> found;
  if (constraint.kind != ConstraintKind::ClosureResult) return found;
  for (Decl* scope = cast<ClosureExpr>(constraint.anchor)->function->parent; isa_and_nonnull<FuncDecl>(scope);
       scope = scope->parent)
    for (ParamDecl* param : cast<FuncDecl>(scope)->params)
      if (Type type = paramTypes.lookup(param)) found.push_back(type);
  return found;
}

bool Solver::bind(Type variable, Type type) {
  // The variable that says more about its type stands for both.
  // Between two plain ones it is the older, so that what remains to be solved looks the same after each
  // overload.
  if (Variable* other = unbound(type);
      other && other->origin == Origin::Plain &&
      (unbound(variable)->origin != Origin::Plain || other > unbound(variable)))
    std::swap(variable, type);
  unsigned id = cast<VariableType>(variable)->id;
  // A closure's type comes only from giving it a shape, which is what ties its body to its result.
  if (Expr* closure = variables[id].expr; variables[id].origin == Origin::Closure && closure != beingShaped)
    return isa<FunctionType>(type) &&
           shapeClosure(*cast<ClosureExpr>(closure), cast<FunctionType>(type), nullptr) &&
           unify(variable, type);
  if (isa<PackExpansionType>(type)) return false;
  bool isCircular = false;
  forEachVariable(type, [&](unsigned inner) { isCircular |= inner == id; });
  if (isCircular) return false;
  if (variables[id].origin == Origin::Literal && !isa<VariableType>(type) &&
      !mayConform(type, *sema.known(literalProtocolOf(*variables[id].expr))))
    return false;
  variables[id].binding = type;
  trail.push_back(id);
  return true;
}

Solver::Outcome Solver::outcomeSince(const Mark& start) {
  Outcome outcome{.choices = ArrayRef(choices).drop_front(start.choices).vec(), .score = score - start.score};
  for (unsigned id : ArrayRef(trail).drop_front(start.bindings))
    outcome.bindings.emplace_back(id, resolve(variables[id].binding));
  for (Choice& choice : outcome.choices) {
    for (Type* type : {&choice.base, &choice.type, &choice.valueType})
      if (*type) *type = resolve(*type);
    MutableArrayRef<Type> substitutions = scratch.copy(choice.substitutions);
    for (Type& type : substitutions) type = resolve(type);
    choice.substitutions = substitutions;
  }
  return outcome;
}

Type Solver::memberType(Type base, Name name, Expr* anchor) {
  base = head(base);
  if (const auto* self = dyn_cast<DynamicSelfType>(base)) base = self->inner();
  if (NominalDecl* nominal = base->nominal()) {
    if (Type witness = sema.typeWitness(*nominal, name)) return open(witness, base->children, anchor);
    return fresh();  // The missing conformance is what gets reported.
  }
  base = resolve(base);
  if (const auto* opaque = dyn_cast<OpaqueType>(base); opaque && base->contains(TypeKind::Variable))
    for (const Requirement& promise : sema.requirementsOf(*opaque))
      if (const auto* member = dyn_cast<MemberType>(promise.subject);
          member && member->name == name && promise.kind == RequirementKind::SameType)
        return open(promise.other, base->children, anchor);
  if (!base->contains(TypeKind::Variable)) {
    Type member = base->isAbstract() && !signature.boundsOf(base).protocols.empty() ? types.member(base, name)
                                                                                    : nullptr;
    return member ? signature.reduce(member) : fresh();
  }
  for (const Constraint& earlier : llvm::reverse(ArrayRef(pending).take_back(8)))
    if (earlier.kind == ConstraintKind::MemberType && earlier.first == base && earlier.name == name)
      return earlier.second;
  Type member = fresh();
  pending.push_back(
      {.kind = ConstraintKind::MemberType, .first = base, .second = member, .anchor = anchor, .name = name});
  return member;
}

Type Solver::open(Type type, Substitutions substitutions, Expr* anchor) {
  if (!type->contains(TypeKind::GenericParam)) return type;
  if (const auto* param = dyn_cast<GenericParamType>(type)) {
    if (!param->decl->isPack) return substitutions[param->index];
    const auto* current =
        llvm::find_if(currentElements, [&](auto& each) { return each.first == param->index; });
    return current != currentElements.end() ? current->second : type;
  }
  if (const auto* expansion = dyn_cast<PackExpansionType>(type))
    return openExpansion(*expansion, substitutions, anchor);
  if (const auto* member = dyn_cast<MemberType>(type))
    return memberType(open(member->inner(), substitutions, anchor), member->name, anchor);
  SmallVector<Type, 4> children;
  for (Type child : type->children) children.push_back(open(child, substitutions, anchor));
  return head(types.withChildren(type, children));
}

Type Solver::openPlaceholders(Type type, Expr* anchor) {
  llvm::SmallDenseMap<unsigned, Type, 2> shared;
  auto opened = [&](auto& self, Type part) -> Type {
    if (!part->contains(TypeKind::Placeholder)) return part;
    if (const auto* placeholder = dyn_cast<PlaceholderType>(part)) {
      Type& variable = shared[placeholder->id];
      if (!variable || placeholder->id == 0) variable = fresh(Origin::Plain, anchor);
      if (placeholder->opaque) requireHideable(variable, *cast<OpaqueType>(placeholder->opaque), anchor);
      return variable;
    }
    auto children = llvm::map_to_vector<4>(part->children, [&](Type child) { return self(self, child); });
    if (const auto* member = dyn_cast<MemberType>(part)) return memberType(children[0], member->name, anchor);
    if (NominalDecl* nominal = part->nominal())
      require(sema.signatureOf(nominal).requirements, children, anchor, nominal);
    return types.withChildren(part, children);
  };
  return opened(opened, type);
}

void Solver::requireHideable(Type type, const OpaqueType& opaque, Expr* anchor) {
  for (Requirement requirement : sema.requirementsOf(opaque)) {
    if (requirement.other && requirement.other->contains(TypeKind::Opaque)) continue;
    const auto* member = dyn_cast<MemberType>(requirement.subject);
    requirement.subject = member ? memberType(type, member->name, anchor) : type;
    if (requirement.other) requirement.other = signature.reduce(requirement.other);
    addRequirement(requirement, anchor, nullptr);
  }
}

void Solver::require(ArrayRef<Requirement> requirements, Substitutions substitutions, Expr* anchor,
                     Decl* by) {
  for (const Requirement& requirement : requirements) {
    bool isRepeated = false;
    for (Type side : {requirement.subject, requirement.other})
      if (side) forEachFreePack(side, [&](Type) { isRepeated = true; });
    if (isRepeated)
      addForEach({.requirement = requirement}, substitutions, nullptr, anchor, by);
    else if (!hasFailed)
      requireOne(requirement, substitutions, anchor, by);
  }
}

void Solver::requireOne(Requirement requirement, Substitutions substitutions, Expr* anchor, Decl* by) {
  requirement.subject = open(requirement.subject, substitutions, anchor);
  if (requirement.other) requirement.other = open(requirement.other, substitutions, anchor);
  addRequirement(requirement, anchor, by);
}

void Solver::addRequirement(const Requirement& requirement, Expr* anchor, Decl* by) {
  Constraint constraint{.kind = ConstraintKind::Inherits,
                        .first = requirement.subject,
                        .second = requirement.other,
                        .anchor = anchor,
                        .protocol = requirement.protocol,
                        .requiredBy = by};
  if (requirement.kind == RequirementKind::Conformance) constraint.kind = ConstraintKind::Conforms;
  if (requirement.kind == RequirementKind::SameType)
    addEquality(constraint.first, constraint.second, constraint);
  else
    add(constraint);
}

const FunctionType* callbackIn(TypeContext& types, Type param) {
  Type wrapped = types.optionalWrapped(param);
  return dyn_cast<FunctionType>(wrapped ? wrapped : param);
}

const FunctionType* withErasedCallbacks(Sema& sema, const GenericSignature& signature,
                                        const FunctionType& type, ArrayRef<Type> opened) {
  if (opened.empty()) return &type;
  SmallVector<Type, 4> children(type.children);
  for (Type& param : MutableArrayRef(children).take_front(type.params().size())) {
    const FunctionType* callback = callbackIn(sema.types, param);
    if (!callback) continue;
    SmallVector<Type, 4> parts(callback->children);
    for (auto [part, flags] : llvm::zip(parts, callback->flags))
      if (!flags.isInOut) part = eraseOpened(sema, signature, part, opened);
    Type erased = sema.types.withChildren(callback, parts);
    param = param == callback ? erased : sema.types.optional(erased);
  }
  return cast<FunctionType>(sema.types.withChildren(&type, children));
}

Type eraseOpened(Sema& sema, const GenericSignature& signature, Type type, ArrayRef<Type> opened) {
  if (!type->contains(TypeKind::Opened)) return type;
  auto isOpened = [&](Type part) { return llvm::is_contained(opened, part); };
  auto erase = [&](Type part) -> Type {
    if (const auto* existential = dyn_cast<ExistentialType>(part); existential && anyWithin(part, isOpened)) {
      // An `any P<Int>` is no `any P<Any>`, so a constraint that cannot be kept is dropped.
      SmallVector<std::pair<Name, Type>, 1> kept;
      for (auto [name, argument] : llvm::zip(existential->constrained, existential->children))
        if (!anyWithin(argument, isOpened)) kept.emplace_back(name, argument);
      return sema.types.existential(existential->protocols, existential->isClassBound,
                                    existential->superclass(), kept);
    }
    Type root = part;
    while (isa<MemberType>(root)) root = root->children[0];
    // An opaque type is another type for each dynamic type that it is given.
    if (isa<OpaqueType>(root) ? !anyWithin(root, isOpened) : !isOpened(root)) return nullptr;
    if (isOpened(part)) return part->children[0];
    Bounds bounds = signature.boundsOf(part);
    if (bounds.protocols.empty() && bounds.superclass) return bounds.superclass;
    SmallVector<std::pair<Name, Type>, 1> known;
    for (NominalDecl* protocol : cast<ExistentialType>(sema.types.existential(bounds.protocols))->protocols)
      for (Name name : protocol->primaryAssociatedTypes)
        if (Type type = signature.reduce(sema.types.member(part, name));
            !type->contains(TypeKind::Opened) && !llvm::is_contained(known, std::pair(name, type)))
          known.emplace_back(name, type);
    return sema.types.existential(bounds.protocols, bounds.isClass, bounds.superclass, known);
  };
  return sema.types.transform(type, [&](Type part) -> Type {
    Type instance = isa<MetatypeType>(part) ? erase(part->children[0]) : nullptr;
    return instance && isa<ExistentialType>(instance) ? sema.types.existentialMetatype(instance)
                                                      : erase(part);
  });
}

}  // namespace apus
