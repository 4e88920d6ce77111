// Resolves the names in types.
#include "sema/decls/type_resolver.h"
#include "sema/solver/availability.h"
#include "sema/solver/solver.h"

namespace apus {
namespace {

Decl* firstTypeOrModule(ArrayRef<Decl*> decls) {
  const auto* found =
      llvm::find_if(decls, [](Decl* decl) { return decl->isTypeDecl() || isa<ModuleDecl>(decl); });
  return found == decls.end() ? nullptr : *found;
}

/// The generic parameter or local type that `scope` itself declares.
Decl* declaredInScope(Sema& sema, Decl& scope, Name name, SourceLoc loc) {
  if (auto* function = dyn_cast<FuncDecl>(&scope)) {
    const LocalType* innermost = nullptr;
    for (const LocalType& local : function->localTypes)
      if (local.decl->name == name && local.scope.contains(loc) &&
          (!innermost || innermost->scope.begin < local.scope.begin))
        innermost = &local;
    if (innermost) return innermost->decl;
  }
  if (isa<ExtensionDecl>(scope)) {
    for (Type param : llvm::reverse(genericParamsInScope(sema, &scope)))
      if (GenericParamDecl* decl = cast<GenericParamType>(param)->decl;
          decl->name == name && !decl->isImplicit)
        return decl;
  } else if (auto* generic = dyn_cast<GenericDecl>(&scope)) {
    for (GenericParamDecl* param : generic->genericParams)
      if (param->name == name) return param;
  }
  return nullptr;
}

Decl* findInModule(Sema& sema, ModuleDecl& module, Name name, Site site) {
  Decl* decl = firstTypeOrModule(sema.lookupInModule(module, name));
  return decl && sema.isAccessible(*decl, site) ? decl : nullptr;
}

SmallVector<Decl*, 0> typesInScope(Sema& sema, Site site) {
  SmallVector<Decl*, 0> decls;
  for (Decl* scope = site.decl; scope; scope = scope->parent) {
    if (auto* generic = dyn_cast<GenericDecl>(scope)) llvm::append_range(decls, generic->genericParams);
    if (NominalDecl* nominal = sema.nominalOf(scope)) llvm::append_range(decls, nominal->members);
  }
  for (SourceFile* file : site.file->module->files) llvm::append_range(decls, file->decls);
  for (ImportDecl* import : site.file->imports)
    for (SourceFile* file : import->module ? ArrayRef(import->module->files) : ArrayRef<SourceFile*>())
      llvm::append_range(decls, file->decls);
  llvm::erase_if(decls, [&](Decl* each) { return !each->isTypeDecl() || !sema.isAccessible(*each, site); });
  return decls;
}

bool isInside(Sema& sema, Site site, const Decl& nominal) {
  for (const Decl* scope = site.decl; scope;) {
    NominalDecl* owner = sema.nominalOf(scope);
    if (owner == &nominal) return true;
    scope = owner ? owner->parent : scope->parent;
  }
  return false;
}

}  // namespace

Decl* findTypeDecl(Sema& sema, NamedRepr& repr, Site site) {
  auto findMember = [&](NominalDecl* owner) -> Decl* {
    for (; owner; owner = superclassDecl(sema, *owner))
      if (Decl* found = firstTypeOrModule(directMembers(sema, *owner, repr.name))) return found;
    return nullptr;
  };
  if (repr.base) {
    auto* base = dyn_cast<NamedRepr>(repr.base);
    if (auto* module = dyn_cast_or_null<ModuleDecl>(base ? findTypeDecl(sema, *base, site) : nullptr))
      return findInModule(sema, *module, repr.name, site);
    return findMember(namedNominal(sema, *repr.base, site));
  }
  for (Decl* scope = site.decl; scope; scope = scope->parent) {
    if (Decl* found = declaredInScope(sema, *scope, repr.name, repr.loc)) return found;
    if (Decl* found = findMember(sema.nominalOf(scope)); found && sema.isAccessible(*found, site))
      return found;
  }
  return repr.name ? firstTypeOrModule(sema.lookupGlobal(*site.file, repr.name)) : nullptr;
}

bool Sema::declaresTypeName(Decl& scope, Name name, SourceLoc loc) {
  return declaredInScope(*this, scope, name, loc);
}

Type Sema::lookupMemberType(Type base, Name name, Site site) {
  NamedRepr repr{SourceLoc()};
  repr.name = name;
  Type type =
      TypeResolver(*this, site, {.isTentative = true, .allowsPlaceholders = true}).memberType(base, repr);
  return type && !type->hasError() ? signatureOf(site.decl).reduce(type) : nullptr;
}

// MARK: Finding the declaration

Type TypeResolver::resolveNamed(NamedRepr& repr) {
  if (repr.base) return resolveQualified(repr);
  if (auto computed = sema.state->computedReprs.find(&repr); computed != sema.state->computedReprs.end())
    return std::function(computed->second)();  // A copy, since calling it may move the original.
  StringRef name = repr.name.text();
  if (name == "Any") return types.any();
  if (name == "Self") return resolveSelf(repr);
  if (name == "_" || name.empty())
    return options.allowsPlaceholders ? types.placeholder()
                                      : fail(repr.loc, "type placeholder not allowed here");

  // What a type gets from its protocols comes last, so it hides no type that is declared further out.
  for (Decl* scope = site.decl; scope; scope = scope->parent)
    if (Type found = lookupInScope(*scope, repr, /*isFromProtocols=*/false)) return found;
  Decl* global = firstTypeOrModule(sema.lookupGlobal(*site.file, repr.name));
  if (global && !isa<ModuleDecl>(global)) return apply(*global, {}, repr);

  for (Decl* scope = site.decl; scope; scope = scope->parent)
    if (Type found = lookupInScope(*scope, repr, /*isFromProtocols=*/true)) return found;
  if (name == "AnyObject" || name == "class") return types.existential({}, /*isClassBound=*/true);
  if (name == "Copyable" || name == "Escapable") return types.any();
  if (global) return fail(repr.loc, "'{0}' is a module, not a type", name);
  if (options.isTentative) return types.error();
  Diagnostic& error = sema.context.diagnostics.error(repr.loc, "cannot find type '{0}' in scope", name);
  if (Decl* meant = closestSpelling(repr.name, typesInScope(sema, site)))
    error.note(repr.loc, "did you mean '{0}'?", meant->name)
        .fixIt({repr.loc, repr.loc.advanced(name.size())}, meant->name.text());
  return types.error();
}

Type TypeResolver::lookupInScope(Decl& scope, const NamedRepr& repr, bool isFromProtocols) {
  if (Decl* decl = declaredInScope(sema, scope, repr.name, repr.loc)) {
    if (isa<GenericParamDecl>(decl) && cast<GenericParamDecl>(decl)->isPack && !isUnderEach)
      return fail(repr.loc, "'{0}' is a pack; write 'each {0}'", repr.name);
    return apply(*decl, types.identity(genericParamsInScope(sema, decl->parent)), repr);
  }
  NominalDecl* nominal = sema.nominalOf(&scope);
  if (!nominal || (options.skipsMembers && &scope == site.decl)) return nullptr;

  Type self = sema.typeOf(*nominal);
  Decl* member = chooseMember(lookupTypeMembers(sema, *nominal, repr.name), self);
  if (!member && nominal->isProtocol() && !cast<ContainerDecl>(scope).whereClause.empty())
    for (NominalDecl* bound : boundingDecls(self))
      if (!member) member = chooseMember(lookupTypeMembers(sema, *bound, repr.name), self);
  if (member && isFromProtocols != (!nominal->isProtocol() && sema.nominalOf(member->parent)->isProtocol()))
    return nullptr;
  return member && sema.isAccessible(*member, site) ? typeOfMember(*member, self, repr) : nullptr;
}

Type TypeResolver::resolveSelf(NamedRepr& repr) {
  for (Decl* scope = site.decl; scope; scope = scope->parent) {
    auto* function = dyn_cast<FuncDecl>(scope);
    // The getter of a `lazy` property has no braces, and no signature either.
    if (function && (function->isImplicit || function->bodyRange.contains(repr.loc)))
      if (Type opened = sema.state->openedSelves.lookup(function)) return opened;
    if (!isa<ContainerDecl>(scope)) continue;
    Type self = sema.typeOf(*scope);
    return self->isClass() ? types.dynamicSelf(self) : self;
  }
  return fail(repr.loc, "'Self' means nothing outside a type or extension");
}

Type TypeResolver::resolveQualified(NamedRepr& repr) {
  auto* named = dyn_cast<NamedRepr>(repr.base);
  if (named && !named->base && named->name) {
    ArrayRef<Decl*> globals = sema.lookupGlobal(*site.file, named->name);
    if (globals.size() == 1 && isa<ModuleDecl>(globals[0]) &&
        findTypeDecl(sema, *named, site) == globals[0]) {
      if (Decl* decl = findInModule(sema, *cast<ModuleDecl>(globals[0]), repr.name, site))
        return apply(*decl, {}, repr);
      if (repr.name == "AnyObject") return types.existential({}, /*isClassBound=*/true);
      return fail(repr.loc, "no type named '{0}' in module '{1}'", repr.name, named->name);
    }
  }
  // The arguments of the base matter only if the member depends on them.
  Type base = nullptr;
  {
    SaveAndRestore allow(options.allowsPlaceholders,
                         options.allowsPlaceholders || (named && named->arguments.empty()));
    base = resolveNested(*repr.base);
  }
  if (base->hasError()) return types.error();
  Type member = memberType(base, repr);
  if (!member) return fail(repr.loc, "'{1}' has no member type '{0}'", repr.name, base);
  if (member->contains(TypeKind::Placeholder) && !options.allowsPlaceholders)
    return fail(repr.base->loc, "'{0}' needs its generic arguments here", named ? named->name : repr.name);
  return member;
}

/// The protocols and the class that `abstract` is bound by.
SmallVector<NominalDecl*, 8> TypeResolver::boundingDecls(Type abstract) {
  SmallVector<NominalDecl*, 8> decls;
  if (!options.isStructural) {
    Bounds bounds = sema.signatureOf(site.decl).boundsOf(abstract);
    llvm::append_range(decls, bounds.protocols);
    if (bounds.superclass && bounds.superclass->nominal()) decls.push_back(bounds.superclass->nominal());
    return decls;
  }
  // The signature of a possible witness may need the very type that is being inferred.
  const Decl* scope = site.decl;
  if (options.isTentative) {
    while (scope && !isa<ContainerDecl>(scope)) scope = scope->parent;
    if (NominalDecl* nominal = sema.nominalOf(scope); nominal && !nominal->isProtocol()) scope = nominal;
  }
  for (const Requirement& requirement : sema.signatureOf(scope).requirements) {
    if (requirement.subject != abstract) continue;
    if (requirement.protocol) decls.push_back(requirement.protocol);
    if (requirement.kind == RequirementKind::Superclass) decls.push_back(requirement.other->nominal());
  }
  return decls;
}

Decl* TypeResolver::chooseMember(ArrayRef<Decl*> candidates, Type base) {
  if (candidates.size() <= 1) return candidates.empty() ? nullptr : candidates[0];
  for (Decl* candidate : candidates) {
    if (!sema.isAccessible(*candidate, site)) continue;
    auto* extension = dyn_cast<ExtensionDecl>(candidate->parent);
    if (!extension || extension->whereClause.empty() || options.isStructural ||
        !firstUnsatisfied(sema, sema.signatureOf(extension).requirements,
                          contextSubstitutions(sema, *candidate, base), sema.signatureOf(site.decl)))
      return candidate;
  }
  return candidates[0];
}

Type TypeResolver::memberType(Type base, const NamedRepr& repr) {
  base = reduce(isa<DynamicSelfType>(base) ? base->children[0] : base);
  if (isa<PlaceholderType>(base)) return base;

  SmallVector<NominalDecl*, 8> owners;
  if (base->isAbstract()) {
    owners = boundingDecls(base);
  } else if (const auto* existential = dyn_cast<ExistentialType>(base)) {
    llvm::append_range(owners, existential->protocols);
  } else if (base->nominal()) {
    owners.push_back(base->nominal());
  }
  Decl* member = nullptr;
  for (NominalDecl* owner : owners) {
    Decl* found = chooseMember(lookupTypeMembers(sema, *owner, repr.name), base);
    if (found && (!member || isa<AssociatedTypeDecl>(found))) member = found;
    if (isa_and_nonnull<AssociatedTypeDecl>(member)) break;
  }
  if (!member) return options.isStructural && base->isAbstract() ? types.member(base, repr.name) : nullptr;

  if (!sema.isAccessible(*member, site))
    return fail(repr.loc, "'{0}' is inaccessible due to '{1}' protection level", repr.name,
                spelling(accessOf(*member)));
  Type type = typeOfMember(*member, base, repr);
  if (isa<ExistentialType>(base) && (!type || type->hasError()))
    return fail(
        repr.loc,
        "'{0}' differs from one '{1}' to another; name it through a concrete type or a generic parameter",
        repr.name, base);
  return type;
}

// MARK: Forming the type

Type TypeResolver::typeOfMember(Decl& member, Type base, const NamedRepr& repr) {
  if (isa<AssociatedTypeDecl>(member)) {
    Type type = types.member(base, repr.name);
    return type->hasError() ? nullptr : type;
  }
  NominalDecl& owner = *sema.nominalOf(member.parent);
  if (base->isAbstract() && !owner.isProtocol()) {
    SmallVector<Type, 4> unknown(genericParamsInScope(sema, &owner).size(), types.error());
    base = unknown.empty() || options.isStructural ? types.nominal(owner, unknown)
                                                   : sema.signatureOf(site.decl).boundsOf(base).superclass;
  }
  return apply(member, contextSubstitutions(sema, member, base), repr);
}

void TypeResolver::checkAvailable(Decl& decl, const NamedRepr& repr) {
  Availability availability = availabilityOf(decl);
  if (!isRestrictedAt(availability, site)) return;
  for (const Decl* user = site.decl; user; user = user->parent)
    if (sema.nominalOf(user) == &decl) return;
  std::string advice = availability.renamed.empty() ? "" : message("; write '{0}'", availability.renamed);
  if (!availability.message.empty()) advice += message(": {0}", availability.message);
  if (availability.isUnavailable)
    fail(repr.loc, "'{0}' is unavailable{1}", repr.name, advice);
  else if (repr.loc)
    sema.context.diagnostics.warning(repr.loc, "'{0}' is deprecated{1}", repr.name, advice);
}

Type TypeResolver::apply(Decl& decl, ArrayRef<Type> outerArguments, const NamedRepr& repr) {
  if (!decl.attributes.empty() && !options.isStructural && !options.isTentative) checkAvailable(decl, repr);
  auto* nominal = dyn_cast<NominalDecl>(&decl);
  if (nominal && nominal->isProtocol()) return applyProtocol(*nominal, repr);
  auto* generic = dyn_cast<GenericDecl>(&decl);
  size_t ownCount = generic ? generic->genericParams.size() : 0;
  if (auto* alias = dyn_cast<TypeAliasDecl>(&decl); alias && ownCount == 0) {
    // `typealias List = Array` takes the arguments of what it names.
    Type aliased = aliasedType(*alias);
    if (aliased->nominal() && aliased->contains(TypeKind::Placeholder))
      return apply(*aliased->nominal(), aliased->children.drop_back(aliased->nominal()->genericParams.size()),
                   repr);
  }
  if (ownCount == 0 && !repr.arguments.empty())
    return fail(repr.loc, "cannot specialize non-generic type '{0}'", repr.name);
  if (!generic || decl.attribute("_builtin")) return sema.typeOf(decl);

  SmallVector<Type, 4> arguments(outerArguments);
  if (repr.arguments.empty() && ownCount != 0) {
    if (nominal && !repr.base && repr.loc && isInside(sema, site, *nominal)) return sema.typeOf(*nominal);
    if (!options.allowsPlaceholders)
      return fail(repr.loc, "'{0}' needs its generic arguments here", repr.name);
    arguments.append(ownCount, types.placeholder());
  } else if (llvm::any_of(generic->genericParams, [](GenericParamDecl* each) { return each->isPack; })) {
    if (!addVariadicArguments(generic->genericParams, repr, arguments)) return types.error();
  } else if (repr.arguments.size() != ownCount) {
    return fail(
        repr.loc, "generic type '{0}' specialized with too {1} type parameters (got {2}, but expected {3})",
        repr.name, repr.arguments.size() > ownCount ? "many" : "few", repr.arguments.size(), ownCount);
  } else {
    for (TypeRepr* argument : repr.arguments) arguments.push_back(resolveNested(*argument));
  }

  if (ownCount != 0 || (repr.base && isa_and_nonnull<ExtensionDecl>(decl.parent) &&
                        !cast<ExtensionDecl>(decl.parent)->whereClause.empty()))
    noteArguments(decl, arguments, repr.loc);
  if (nominal) return types.nominal(*nominal, arguments);
  Type aliased = types.substitute(aliasedType(cast<TypeAliasDecl>(decl)), arguments);
  // Aliases of aliases can double a type's size with each line.
  constexpr unsigned maxParts = 10'000;
  unsigned parts = 0;
  if (anyWithin(aliased, [&](Type) { return ++parts > maxParts; }))
    return fail(repr.loc, "type '{0}' is too large: it has more than {1} parts", repr.name, maxParts);
  return aliased;
}

Type TypeResolver::applyProtocol(NominalDecl& protocol, const NamedRepr& repr) {
  ArrayRef<Name> primary = protocol.primaryAssociatedTypes;
  if (!repr.arguments.empty() && primary.empty())
    return fail(repr.loc, "'{0}' takes no arguments, since none of its associated types is primary",
                repr.name);
  if (!repr.arguments.empty() && repr.arguments.size() != primary.size())
    return fail(repr.loc,
                "protocol type '{0}' specialized with too {1} type arguments (got {2}, but expected {3})",
                repr.name, repr.arguments.size() > primary.size() ? "many" : "few", repr.arguments.size(),
                primary.size());
  SmallVector<std::pair<Name, Type>, 2> constraints;
  for (auto [name, argument] : llvm::zip(primary, repr.arguments))
    constraints.emplace_back(name, resolveNested(*argument));
  return types.existential(&protocol, false, nullptr, constraints);
}

Type TypeResolver::aliasedType(TypeAliasDecl& alias) {
  if (!options.isStructural) return sema.typeOf(alias);
  Sema::State& state = *sema.state;
  if (Type known = state.structuralAliases.lookup(&alias)) return known;
  if (!state.aliasesInProgress.insert(&alias).second)
    return fail(alias.loc, "type alias '{0}' references itself", alias.name);
  ResolutionOptions inner{
      .isStructural = true, .isTentative = options.isTentative, .allowsPlaceholders = true};
  Type type = TypeResolver(sema, siteOf(alias), inner).resolve(*alias.underlying);
  state.aliasesInProgress.erase(&alias);
  if (!type->hasError() || !options.isTentative) state.structuralAliases[&alias] = type;
  return type;
}

void TypeResolver::noteArguments(Decl& generic, ArrayRef<Type> arguments, SourceLoc loc) {
  auto isUnknown = [](Type each) { return each->hasError() || each->contains(TypeKind::Placeholder); };
  if (arguments.empty() || llvm::any_of(arguments, isUnknown)) return;
  if (options.inferred) {
    for (const Requirement& requirement : sema.signatureOf(&generic).requirements)
      types.splitPacks(types.substitute(requirement, arguments), *options.inferred);
  } else if (!options.isStructural && !options.isTentative &&
             (!site.file->module->isLibrary || sema.state->checksLibrary)) {
    // Checking them now could need conformances that are being worked out.
    sema.state->uncheckedArguments.push_back({&generic, types.intern(arguments), loc, site});
  }
}

}  // namespace apus
