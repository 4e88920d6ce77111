// Finds the declarations that a name may mean.

#include "sema/decls/state.h"
#include "sema/objc/objc.h"
#include "sema/solver/body_caches.h"
#include "sema/solver/solver.h"

namespace apus {

SmallVector<Decl*, 8> Solver::lookupMembers(Type instance, Name name) {
  instance = withoutDynamicSelf(types, head(instance));
  SmallVector<Decl*, 8> found;
  auto search = [&](NominalDecl& nominal) {
    ArrayRef<Decl*> members = sema.lookupMember(nominal, name);
    bool isFirst = found.empty();
    for (Decl* member : members)
      if (isFirst || !llvm::is_contained(found, member)) found.push_back(member);
  };
  Type concrete = instance->nominal() ? instance : superclassOf(instance);
  if (concrete && concrete->nominal()) {
    search(*concrete->nominal());
    // A concrete type is used through its own members, which include its witnesses. An operator of the
    // program's goes through its requirement rather than to a protocol's extension.
    auto yields = [](Decl* member) {
      return isRequirement(*member) &&
             (isInLibrary(*member) || !isa<FuncDecl>(member) || !cast<FuncDecl>(member)->isOperator);
    };
    if (!llvm::all_of(found, [](Decl* member) { return isRequirement(*member); }))
      llvm::erase_if(found, yields);
  }
  if (const auto* existential = dyn_cast<ExistentialType>(instance))
    for (NominalDecl* protocol : existential->protocols) search(*protocol);
  if (instance->isAbstract())
    for (NominalDecl* protocol : signature.boundsOf(resolve(instance)).protocols) search(*protocol);
  // A program may hold modules that know nothing of each other, as a package's test targets do.
  llvm::erase_if(found, [&](Decl* member) {
    return isa<ExtensionDecl>(member->parent) && !isInLibrary(*member) &&
           !sema.dependsOn(*site.file->module, *member->file->module);
  });
  return found;
}

Solver::Rejection Solver::rejectionOf(Decl& member, Type base, const Constraint& reference) {
  if (!sema.isAccessible(member, site)) return Rejection::Inaccessible;
  bool belongsToType = member.isStatic() || isa<EnumCaseDecl>(member) || isInitialiser(member);
  if (!base->isAnyMetatype())
    return belongsToType && !isInitialiser(member) ? Rejection::NeedsType : Rejection::None;
  // An instance method of a type is a function from instances to methods.
  auto* expr = dyn_cast<MemberExpr>(reference.anchor);
  bool isCurried = isa<FuncDecl>(member) && isa<MetatypeType>(base) && expr && expr->base &&
                   !(expr->base->isImplicit && reference.call);
  return belongsToType || isCurried ? Rejection::None : Rejection::NeedsInstance;
}

/// A method, property or case may be called `subscript`, or in backticks `init`, without being one.
static bool isNamedBy(const Decl& member, const Expr& use) {
  const auto* dotted = dyn_cast<MemberExpr>(&use);
  if (member.name == "subscript") return isa<SubscriptDecl>(member) == !dotted;
  return member.name != "init" || isInitialiser(member) != (dotted && dotted->use.isEscaped);
}

Solver::Candidates Solver::namedCandidates(const Constraint& reference) {
  Candidates candidates;
  if (!reference.first) {
    for (Decl* decl : cast<NameExpr>(reference.anchor)->candidates) candidates.push_back({decl});
    return candidates;
  }
  Type base = resolve(reference.first);
  auto* subscript = dyn_cast<SubscriptExpr>(reference.anchor);
  bool isAssigned = written.contains(reference.anchor);
  if (subscript && subscript->arguments.size() == 1 && subscript->arguments[0].label == "keyPath")
    for (Decl* member :
         sema.lookupMember(cast<NominalDecl>(sema.libraryDecl("_KeyPathRoot")), reference.name))
      if (!isAssigned || sema.isSettable(*cast<StorageDecl>(member))) candidates.push_back({member, base});
  for (Decl* member : lookupMembers(base->isAnyMetatype() ? base->children[0] : base, reference.name))
    if (!member->isTypeDecl() && isNamedBy(*member, *reference.anchor) &&
        rejectionOf(*member, base, reference) == Rejection::None)
      candidates.push_back({member, base});

  if (NominalDecl* protocol =
          candidates.size() > 1 && base->isAnyMetatype()
              ? protocolsOfMembers.lookup({reference.anchor, base->children[0]->nominal()})
              : nullptr)
    llvm::erase_if(candidates, [&](const Candidate& each) {
      return sema.nominalOf(each.decl->parent)->isProtocol() &&
             !llvm::is_contained(sema.lookupMember(*protocol, reference.name), each.decl);
    });

  // Where an optional is wanted, `.name` may also belong to what it wraps.
  auto* dotted = dyn_cast<MemberExpr>(reference.anchor);
  if (Type wrapped = dotted && !dotted->base ? types.optionalWrapped(head(base->children[0])) : nullptr;
      wrapped && !unbound(wrapped)) {
    Constraint inner = reference;
    inner.first = types.metatype(wrapped);
    llvm::append_range(candidates, namedCandidates(inner));
  }
  if (objc::isAnyObject(base)) {
    for (auto [member, owner] : objc::lookUp(sema, base, reference.name))
      if (sema.isAccessible(*member, site)) candidates.push_back({member, owner});
  }
  return candidates;
}

bool Solver::fitsLabels(const Candidate& candidate, const Constraint& reference) {
  Decl& decl = *candidate.decl;
  const NameUse* use = nullptr;
  if (auto* name = dyn_cast<NameExpr>(reference.anchor)) use = &name->use;
  if (auto* member = dyn_cast<MemberExpr>(reference.anchor)) use = &member->use;
  if (use && use->labels) return hasLabelsOf(*use, decl);
  if (!reference.call || isa<VarDecl>(decl) || isCurried(decl, candidate.base)) return true;
  if (namesValue(decl))
    return !lookupMembers(candidate.base->children[0], sema.context.name("callAsFunction")).empty();
  return matchArguments(shapesOf(sema, decl, reference.call->arguments), reference.call->arguments)
      .has_value();
}

static bool awaitsItsType(Sema& sema, Decl& decl) {
  auto* property = decl.isMember() ? dyn_cast<VarDecl>(&decl) : nullptr;
  return property && !property->type &&
         (sema.state->inProgress.contains(property) ||
          (!property->typeRepr && property->binding && property->binding->isChecked));
}

Solver::Candidates Solver::candidatesFor(const Constraint& reference) {
  Candidates candidates = namedCandidates(reference);
  llvm::erase_if(candidates, [&](const Candidate& candidate) { return !fitsLabels(candidate, reference); });
  // As in `lazy var size = size(of: text)`, a property's initial value does not use that property.
  if (candidates.size() > 1)
    llvm::erase_if(candidates, [&](const Candidate& each) { return awaitsItsType(sema, *each.decl); });
  if (candidates.size() > 1 &&
      llvm::any_of(candidates, [](auto& each) { return !isCurried(*each.decl, each.base); }))
    llvm::erase_if(candidates, [](const Candidate& each) { return isCurried(*each.decl, each.base); });
  for (size_t index = 0, count = reference.call ? candidates.size() : 0; index < count; ++index) {
    Candidate forward = candidates[index];
    if (!differsBackward(sema, *forward.decl, reference.call->arguments)) continue;
    candidates[index].scan = Scan::ForwardAsFallback;
    candidates.push_back({forward.decl, forward.base, Scan::Backward});
  }
  return candidates;
}

bool hasLabelsOf(const NameUse& use, const Decl& decl) {
  return use.labels && !isa<VarDecl>(decl) &&
         llvm::equal(*use.labels, paramsOf(decl),
                     [](Name label, ParamDecl* param) { return label == param->label; });
}

bool namesValue(const Decl& decl) {
  return isa<VarDecl>(decl) || (isa<EnumCaseDecl>(decl) && paramsOf(decl).empty());
}

bool isCurried(const Decl& member, Type base) {
  return base && base->isAnyMetatype() && isa<FuncDecl>(member) && !member.isStatic() &&
         !isInitialiser(member);
}

bool Solver::isOperatorReference(const Constraint& reference) {
  auto* name = dyn_cast_or_null<NameExpr>(reference.anchor);
  return reference.kind == ConstraintKind::Reference && name && name->isOperator;
}

static void indexOperators(Sema& sema, ArrayRef<Decl*> decls, Sema::BodyCaches::OperatorOwners& owners) {
  for (Decl* decl : decls) {
    if (auto* container = dyn_cast<ContainerDecl>(decl)) indexOperators(sema, container->members, owners);
    NominalDecl* owner =
        isa<FuncDecl>(decl) && cast<FuncDecl>(decl)->isOperator ? sema.nominalOf(decl->parent) : nullptr;
    if (owner && !owner->isProtocol()) owners[decl->name].insert(owner);
  }
}

SmallVector<Type, 4> Solver::typesDeclaring(const Constraint& reference) {
  if (site.file->module->isLibrary) return {};
  auto& owners = sema.bodyCaches().operatorOwners;
  if (!owners) {
    owners.emplace();
    for (ModuleDecl* module : sema.state->modules)
      for (SourceFile* file : module->isLibrary ? ArrayRef<SourceFile*>() : ArrayRef(module->files))
        indexOperators(sema, file->decls, *owners);
  }
  SmallVector<Type, 4> found;
  // The library's operators are many types', so one of those has to be written for the operands that have
  // types.
  OperatorDecl* declared = sema.lookupOperator(
      *site.file, reference.name, cast<NameExpr>(reference.anchor)->fixity.value_or(Fixity::Infix));
  auto takesOperands = [&](Decl* member) {
    const auto* type =
        isInLibrary(*member) || !member->isStatic() ? nullptr : dyn_cast<FunctionType>(sema.typeOf(*member));
    return type && llvm::all_of(llvm::zip(type->params(), reference.call->types), [&](auto pair) {
             auto [param, operand] = std::pair(std::get<0>(pair), head(std::get<1>(pair)));
             if (unbound(operand))
               return isLiteral(operand) || unbound(operand)->origin == Origin::ImplicitMember;
             Type wrapped = types.optionalWrapped(sema.signatureOf(member).reduce(param));
             return operand->nominal() && (param->nominal() == operand->nominal() ||
                                           (wrapped && wrapped->nominal() == operand->nominal()));
           });
  };
  bool isFiltered = reference.call && declared && isInLibrary(*declared) &&
                    !llvm::all_of(reference.call->types, [&](Type type) { return isLiteral(type); });
  for (NominalDecl* owner : (*owners)[reference.name])
    if (!isFiltered || llvm::any_of(sema.lookupMember(*owner, reference.name), takesOperands))
      found.push_back(withFreshArguments(*owner));
  return found;
}

Solver::Candidates Solver::operatorCandidates(const Constraint& reference, ArrayRef<Type> operandTypes) {
  auto& name = *cast<NameExpr>(reference.anchor);
  Candidates candidates;
  auto consider = [&](Decl& decl, Type base) {
    if (!isa<FuncDecl>(decl) || !sema.isAccessible(decl, site)) return;
    Fixity fixity = decl.has(Modifier::Prefix)    ? Fixity::Prefix
                    : decl.has(Modifier::Postfix) ? Fixity::Postfix
                                                  : Fixity::Infix;
    if (name.fixity && fixity != *name.fixity) return;
    if (llvm::none_of(candidates,
                      [&](const Candidate& each) { return each.decl == &decl && each.base == base; }))
      candidates.push_back({&decl, base});
  };
  for (Type type : operandTypes) {
    type = withoutDynamicSelf(types, type);
    if (isa<ExistentialType>(type)) continue;
    for (Decl* member : lookupMembers(type, reference.name)) {
      // Objects of two subclasses meet at the class that has the operator, or the conformance.
      NominalDecl* owner = sema.nominalOf(member->parent);
      if (owner->isProtocol() && type->nominal() && type->nominal()->isClass())
        if (Conformance* conformance = sema.conformanceOf(*type->nominal(), *owner))
          owner = conformance->nominal;
      consider(*member, types.metatype(owner->isClass() ? instanceOf(type, *owner) : type));
    }
  }
  for (Decl* decl : name.candidates) consider(*decl, nullptr);
  return candidates;
}

}  // namespace apus
