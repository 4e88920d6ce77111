// Forms the type that a name stands for, once its declaration is found.
#include "sema/decls/type_resolver.h"
#include "sema/solver/availability.h"
#include "sema/solver/solver.h"

namespace apus {

static bool isInside(Sema& sema, Site site, const Decl& nominal) {
  for (const Decl* scope = site.decl; scope;) {
    NominalDecl* owner = sema.nominalOf(scope);
    if (owner == &nominal) return true;
    scope = owner ? owner->parent : scope->parent;
  }
  return false;
}

Type TypeResolver::typeOfMember(Decl& member, Type base, const NamedRepr& repr) {
  if (isa<AssociatedTypeDecl>(member)) {
    if (!repr.arguments.empty()) return fail(repr.loc, "cannot specialize non-generic type '{0}'", repr.name);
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
    // An alias may use a parameter several times.
    for (size_t index = 0; index < ownCount; ++index)
      arguments.push_back(types.placeholder(nominal ? 0 : ++sema.state->placeholderCount));
  } else if (llvm::any_of(generic->genericParams, [](GenericParamDecl* each) { return each->isPack; })) {
    if (!addVariadicArguments(generic->genericParams, repr, arguments)) return types.error();
  } else if (repr.arguments.size() != ownCount) {
    return fail(
        repr.loc, "generic type '{0}' specialized with too {1} type parameters (got {2}, but expected {3})",
        repr.name, repr.arguments.size() > ownCount ? "many" : "few", repr.arguments.size(), ownCount);
  } else {
    for (TypeRepr* argument : repr.arguments) arguments.push_back(resolveNested(*argument));
  }

  auto* extension = dyn_cast_or_null<ExtensionDecl>(decl.parent);
  if (ownCount != 0 ||
      (repr.base && (!generic->whereClause.empty() || (extension && !extension->whereClause.empty()))))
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
