// Finds what the names in types declare.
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

/// What `name` means if the language gives it, and no declaration does; otherwise null.
Type undeclaredType(TypeContext& types, StringRef name) {
  if (name == "AnyObject" || name == "class") return types.existential({}, /*isClassBound=*/true);
  return name == "Copyable" || name == "Escapable" ? types.any() : nullptr;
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

Type TypeResolver::resolveNamed(NamedRepr& repr) {
  if (repr.base) return resolveQualified(repr);
  if (auto computed = sema.state->computedReprs.find(&repr); computed != sema.state->computedReprs.end())
    return std::function(computed->second)();  // A copy, since calling it may move the original.
  StringRef name = repr.name.text();
  if (!repr.arguments.empty() && (name == "Any" || name == "Self" || name == "AnyObject"))
    return fail(repr.loc, "cannot specialize non-generic type '{0}'", name);
  if (name == "Any") return types.any();
  if (name == "Self" && site.file->module->isLibrary) return resolveSelf(repr);
  if (name == "_" || name.empty())
    return options.allowsPlaceholders ? types.placeholder()
                                      : fail(repr.loc, "type placeholder not allowed here");

  // What a type gets from its protocols comes last, so it hides no type that is declared further out.
  for (Decl* scope = site.decl; scope; scope = scope->parent)
    if (Type found = lookupInScope(*scope, repr, /*isFromProtocols=*/false)) return found;
  if (name == "Self") return resolveSelf(repr);
  Decl* global = firstTypeOrModule(sema.lookupGlobal(*site.file, repr.name));
  if (global && !isa<ModuleDecl>(global)) return apply(*global, {}, repr);

  for (Decl* scope = site.decl; scope; scope = scope->parent)
    if (Type found = lookupInScope(*scope, repr, /*isFromProtocols=*/true)) return found;
  if (Type type = undeclaredType(types, name)) return type;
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
      if (Type type = undeclaredType(types, repr.name.text())) return type;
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
  if (isa<PlaceholderType>(base)) return types.placeholder();

  SmallVector<NominalDecl*, 8> owners;
  if (base->isAbstract()) {
    owners = boundingDecls(base);
  } else if (const auto* existential = dyn_cast<ExistentialType>(base)) {
    Type superclass = existential->isClassBound && !options.isStructural
                          ? sema.signatureOf(site.decl).boundsOf(types.freshOpened(base)).superclass
                          : nullptr;
    if (Type inherited = superclass ? memberType(superclass, repr) : nullptr) return inherited;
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

}  // namespace apus
