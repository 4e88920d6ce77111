// Builds the generic signatures of declarations, protocols and opaque types.
#include "sema/decls/type_resolver.h"

namespace apus {
namespace {

using Requirements = SmallVector<Requirement, 8>;

GenericParamDecl* makeImplicitParam(Sema& sema, Decl& owner, Name name, SourceLoc loc) {
  auto* param = sema.context.arena.make<GenericParamDecl>(loc);
  param->name = name;
  param->parent = &owner;
  param->file = owner.file;
  param->isImplicit = true;
  return param;
}

SmallVector<SugarRepr*, 1> someReprsIn(TypeRepr* repr) {
  SmallVector<SugarRepr*, 1> found;
  forEachRepr(repr, [&](TypeRepr& each) {
    if (auto* sugar = dyn_cast<SugarRepr>(&each); sugar && sugar->sugar == Sugar::Some)
      found.push_back(sugar);
  });
  return found;
}

bool takesSomeParams(const Decl& decl) {
  return isa<SubscriptDecl>(decl) || hasKind(decl, FuncKind::Func) || isInitialiser(decl);
}

/// Appends the written parameters of `decl`, then one for each `some P` that it takes.
void addOwnParams(Sema& sema, GenericDecl& decl, SmallVectorImpl<Type>& params) {
  for (GenericParamDecl* param : decl.genericParams)
    params.push_back(sema.types.genericParam(*param, params.size()));
  if (!takesSomeParams(decl)) return;
  SmallVector<GenericParamDecl*, 4> own(decl.genericParams);
  for (ParamDecl* param : paramsOf(decl)) {
    for (SugarRepr* some : someReprsIn(param->typeRepr)) {
      auto* constraint = dyn_cast<NamedRepr>(some->operand);
      Name name = sema.context.name(message("some {0}", constraint ? constraint->name.text() : "..."));
      own.push_back(makeImplicitParam(sema, decl, name, some->loc));
      own.back()->constraint = some->operand;
      params.push_back(sema.types.genericParam(*own.back(), params.size()));
      sema.state->someTypes[some] = params.back();
    }
  }
  if (own.size() != decl.genericParams.size()) decl.genericParams = sema.context.arena.copy(own);
}

void declareOpaqueTypes(Sema& sema, Decl& decl, ArrayRef<Type> params) {
  if (isa<ParamDecl>(decl) || hasKind(decl, FuncKind::Closure) || isRequirement(decl)) return;
  SmallVector<SugarRepr*, 1> reprs = someReprsIn(resultReprOf(decl));
  if (reprs.empty()) return;
  for (auto [ordinal, repr] : llvm::enumerate(reprs))
    sema.state->someTypes[repr] = sema.types.opaque(decl, ordinal, sema.types.identity(params));
  sema.state->opaqueReprs[&decl] = reprs;
}

/// Adds what `extension [Int]` or `extension Collection<Int>` says about the parameters.
void addExtendedArguments(Sema& sema, ExtensionDecl& extension, ArrayRef<Type> params,
                          Requirements& requirements) {
  auto* named = dyn_cast<NamedRepr>(extension.extended);
  if (named && !named->base && named->arguments.empty() && named->name == sema.nominalOf(&extension)->name)
    return;
  Type extended = TypeResolver(sema, {extension.file}, {.isStructural = true, .allowsPlaceholders = true})
                      .resolve(*extension.extended);
  if (isa<ExistentialType>(extended)) sema.types.expandConstraint(params[0], extended, requirements);
  if (!extended->nominal()) return;
  // An alias that passes its parameters on may ask more of them.
  if (auto* alias =
          dyn_cast_or_null<TypeAliasDecl>(named ? findTypeDecl(sema, *named, {extension.file}) : nullptr);
      alias && !alias->genericParams.empty() &&
      sema.typeOf(*alias)->children == sema.signatureOf(alias).params)
    for (const Requirement& each : sema.signatureOf(alias).requirements)
      requirements.push_back(sema.types.substitute(each, params));
  for (auto [param, argument] : llvm::zip(params, extended->children))
    if (!argument->contains(TypeKind::Placeholder) && !argument->hasError())
      requirements.push_back({RequirementKind::SameType, param, nullptr, argument});
}

bool hasGenericArguments(TypeRepr* repr) {
  bool found = false;
  forEachRepr(repr, [&](TypeRepr& each) {
    found |= isa<NamedRepr>(each) ? !cast<NamedRepr>(each).arguments.empty()
                                  : hasSugar(&each, Sugar::Dictionary) || hasSugar(&each, Sugar::Repeat);
  });
  return found;
}

/// What the types that `decl` mentions need of their arguments: `Set<T>` needs `T: Hashable`.
void inferRequirements(Sema& sema, GenericDecl& decl, Requirements& inferred) {
  TypeResolver resolver(sema, siteOf(decl),
                        {.isStructural = true, .allowsPlaceholders = true, .inferred = &inferred});
  for (ParamDecl* param : paramsOf(decl))
    if (hasGenericArguments(param->typeRepr))
      resolver.resolveParam(*param->typeRepr, Passing::Default, false);
  if (TypeRepr* result = resultReprOf(decl); hasGenericArguments(result)) resolver.resolve(*result);

  auto requireError = [&](const EffectsRepr& effects) {
    if (Type thrown = resolver.resolveThrown(effects); thrown && thrown->isAbstract())
      inferred.push_back({RequirementKind::Conformance, thrown, sema.known(Known::Error)});
  };
  if (auto* function = dyn_cast<FuncDecl>(&decl)) requireError(function->effects);
  for (ParamDecl* param : paramsOf(decl))
    if (auto* function = dyn_cast_or_null<FunctionRepr>(strippedRepr(param->typeRepr)))
      requireError(function->effects);
}

const GenericSignature& buildSignature(Sema& sema, GenericDecl& decl, const GenericSignature& outer) {
  TypeContext& types = sema.types;
  ArrayRef<Type> params = genericParamsInScope(sema, &decl);
  Requirements requirements(outer.requirements);
  // Resolving a requirement may look at those before it.
  auto publish = [&]() -> const GenericSignature& {
    const GenericSignature*& entry = sema.state->signatures[&decl];
    if (!entry || entry->requirements.size() != requirements.size())
      entry = &types.signature(params, requirements);
    return *entry;
  };
  publish();

  Requirements inferred;
  TypeResolver resolver(
      sema, siteOf(decl),
      {.isStructural = true, .skipsMembers = isa<NominalDecl>(decl), .inferred = &inferred});
  if (auto* extension = dyn_cast<ExtensionDecl>(&decl))
    addExtendedArguments(sema, *extension, params, requirements);
  for (auto [param, type] : llvm::zip(decl.genericParams, params.take_back(decl.genericParams.size())))
    if (param->constraint) resolver.addConstraint(type, *param->constraint, requirements);
  for (const RequirementRepr& written : decl.whereClause) {
    publish();
    resolver.addWhereClause(written, requirements);
  }
  const GenericSignature& stated = publish();

  inferRequirements(sema, decl, inferred);
  for (const Requirement& requirement : inferred) {
    auto isGeneric = [](Type side) { return side && side->contains(TypeKind::GenericParam); };
    if ((isGeneric(requirement.subject) || isGeneric(requirement.other)) &&
        !requirement.subject->contains(TypeKind::Opaque) && !llvm::is_contained(requirements, requirement) &&
        !stated.satisfies(requirement))
      requirements.push_back(requirement);
  }
  return publish();
}

/// In a protocol, `typealias Element = Int` fixes an inherited associated type.
void addAliasRequirement(Sema& sema, TypeAliasDecl& alias, Type self, Requirements& requirements) {
  ArrayRef<Decl*> namesakes = lookupTypeMembers(sema, *cast<NominalDecl>(alias.parent), alias.name);
  if (!isa<AssociatedTypeDecl>(namesakes.front())) return;
  Type type = TypeResolver(sema, siteOf(alias), {.isStructural = true}).resolve(*alias.underlying);
  requirements.push_back({RequirementKind::SameType, sema.types.member(self, alias.name), nullptr, type});
}

}  // namespace

ArrayRef<Type> genericParamsInScope(Sema& sema, const Decl* decl) {
  if (!decl) return {};
  if (isa<ExtensionDecl>(decl)) return genericParamsInScope(sema, sema.nominalOf(decl));
  if (auto known = sema.state->genericParams.find(decl); known != sema.state->genericParams.end())
    return known->second;

  auto& owner = const_cast<Decl&>(*decl);
  SmallVector<Type, 8> params;
  if (owner.kind == DeclKind::Protocol) {
    params.push_back(
        sema.types.genericParam(*makeImplicitParam(sema, owner, sema.context.name("Self"), owner.loc), 0));
  } else {
    llvm::append_range(params, genericParamsInScope(sema, owner.parent));
    if (auto* generic = dyn_cast<GenericDecl>(&owner)) addOwnParams(sema, *generic, params);
    declareOpaqueTypes(sema, owner, params);
  }
  return sema.state->genericParams[decl] = sema.types.intern(params);
}

const GenericSignature& Sema::signatureOf(const Decl* decl) {
  if (!decl) return *state->emptySignature;
  if (!isa<GenericDecl>(decl) || isa<VarDecl>(decl)) return signatureOf(decl->parent);
  if (const GenericSignature* known = state->signatures.lookup(decl)) return *known;

  auto& generic = const_cast<GenericDecl&>(*cast<GenericDecl>(decl));
  ArrayRef<Type> params = genericParamsInScope(*this, decl);
  const GenericSignature* signature = state->emptySignature;
  if (decl->kind == DeclKind::Protocol) {
    signature =
        &types.signature(params, Requirement{RequirementKind::Conformance, params[0], nominalOf(decl)});
  } else if (!params.empty()) {
    auto* extension = dyn_cast<ExtensionDecl>(decl);
    signature = &signatureOf(extension ? nominalOf(decl) : decl->parent);
    bool extendsPlainName = !extension || isPlainName(extension->extended, nominalOf(decl)->name.text());
    if (!generic.genericParams.empty() || !generic.whereClause.empty() || !extendsPlainName)
      signature = &buildSignature(*this, generic, *signature);
  }
  state->signatures[decl] = signature;
  return *signature;
}

ArrayRef<Requirement> Sema::requirementsOf(NominalDecl& protocol) {
  NominalInfo& info = state->of(protocol);
  if (info.requirements) return *info.requirements;
  info.requirements.emplace();

  Type self = typeOf(protocol);
  Requirements requirements;
  TypeResolver resolver(*this, siteOf(protocol), {.isStructural = true});
  for (TypeRepr* inherited : protocol.inherited) resolver.addConstraint(self, *inherited, requirements);
  resolver.addWhereClause(protocol.whereClause, requirements);
  for (Decl* member : protocol.members) {
    if (auto* associated = dyn_cast<AssociatedTypeDecl>(member)) {
      for (TypeRepr* inherited : associated->inherited)
        resolver.addConstraint(types.member(self, associated->name), *inherited, requirements);
      resolver.addWhereClause(associated->whereClause, requirements);
    } else if (auto* alias = dyn_cast<TypeAliasDecl>(member)) {
      addAliasRequirement(*this, *alias, self, requirements);
    }
  }
  return info.requirements.emplace(context.arena.copy(requirements));
}

// MARK: Opaque types

ArrayRef<Requirement> Sema::requirementsOf(const OpaqueType& opaque) {
  std::pair<const Decl*, unsigned> key(opaque.decl, opaque.ordinal);
  if (auto [entry, isNew] = state->opaqueRequirements.try_emplace(key); !isNew) return entry->second;
  SugarRepr* repr = state->opaqueReprs[opaque.decl][opaque.ordinal];
  Requirements requirements;
  TypeResolver(*this, siteOf(*opaque.decl))
      .addConstraint(state->someTypes.lookup(repr), *repr->operand, requirements);
  return state->opaqueRequirements[key] = context.arena.copy(requirements);
}

void Sema::setUnderlyingType(const OpaqueType& opaque, Type underlying) {
  state->underlyingTypes[{opaque.decl, opaque.ordinal}] = closeSelf(types, underlying);
}

Type Sema::underlyingType(const OpaqueType& opaque) {
  std::pair<const Decl*, unsigned> key(opaque.decl, opaque.ordinal);
  if (!state->underlyingTypes.contains(key)) {
    auto* storage = dyn_cast<StorageDecl>(opaque.decl);
    if (FuncDecl* function = storage ? storage->getter : cast<FuncDecl>(opaque.decl))
      checkedBody(*function);
    else if (auto* variable = dyn_cast<VarDecl>(storage); variable && variable->binding)
      checkBinding(*variable->binding);
  }
  Type underlying = state->underlyingTypes.lookup(key);
  return underlying ? types.substitute(underlying, opaque.children) : types.error();
}

// MARK: Using signatures

SmallVector<Type, 4> contextSubstitutions(Sema& sema, const Decl& member, Type base) {
  NominalDecl* owner = sema.nominalOf(member.parent);
  if (!owner) return {};
  if (owner->isProtocol()) return {base};
  if (Type instance = sema.types.asInstanceOf(base, *owner)) return SmallVector<Type, 4>(instance->children);
  return SmallVector<Type, 4>(genericParamsInScope(sema, owner).size(), sema.types.error());
}

const Requirement* firstUnsatisfied(Sema& sema, ArrayRef<Requirement> requirements,
                                    Substitutions substitutions, const GenericSignature& where) {
  for (const Requirement& requirement : requirements)
    if (!where.satisfies(sema.types.substitute(requirement, substitutions))) return &requirement;
  return nullptr;
}

}  // namespace apus
