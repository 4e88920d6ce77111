// What types extend, inherit and conform to. All but `superclassOf` work on declarations alone, since
// forming a type may need the answers.
#include "sema/decls/type_resolver.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

/// Calls `action` on each declaration that `repr` names, and with null for `AnyObject`.
void forEachNamedNominal(Sema& sema, TypeRepr& repr, Site site, function_ref<void(NominalDecl*)> action) {
  constexpr unsigned maxAliasDepth = 64;
  auto recur = [&](TypeRepr* inner) { forEachNamedNominal(sema, *inner, site, action); };
  if (auto* composition = dyn_cast<CompositionRepr>(&repr)) {
    llvm::for_each(composition->members, recur);
  } else if (auto* attributed = dyn_cast<AttributedRepr>(&repr)) {
    recur(attributed->type);
  } else if (auto* tuple = dyn_cast<TupleRepr>(&repr); tuple && tuple->elements.size() == 1) {
    recur(tuple->elements[0].type);
  } else if (auto* sugar = dyn_cast<SugarRepr>(&repr)) {
    if (sugar->sugar == Sugar::Array) action(sema.known(Known::Array));
    if (sugar->sugar == Sugar::Dictionary) action(sema.known(Known::Dictionary));
    if (sugar->sugar == Sugar::Optional) action(sema.known(Known::Optional));
  } else if (auto* named = dyn_cast<NamedRepr>(&repr)) {
    Decl* decl = findTypeDecl(sema, *named, site);
    if (auto* nominal = dyn_cast_or_null<NominalDecl>(decl)) {
      action(nominal);
    } else if (auto* alias = dyn_cast_or_null<TypeAliasDecl>(decl)) {
      auto& followed = sema.state->aliasesBeingFollowed;
      if (followed.size() == maxAliasDepth || !followed.insert(alias).second) return;
      forEachNamedNominal(sema, *alias->underlying, siteOf(*alias), action);
      followed.erase(alias);
    } else if (!decl && (named->name == "AnyObject" || named->name == "class")) {
      action(nullptr);
    }
  }
}

void addConformances(Sema& sema, NominalDecl& nominal, SmallVectorImpl<Conformance*>& list) {
  NominalDecl* superclass = superclassDecl(sema, nominal);
  auto add = [&](NominalDecl* protocol, ContainerDecl* context) {
    if (!protocol || (superclass && sema.conformanceOf(*superclass, *protocol))) return;
    Conformance*& entry = sema.state->of(nominal).conformanceByProtocol[protocol];
    if (!entry) list.push_back(entry = sema.context.arena.make<Conformance>(&nominal, protocol, context));
  };

  SmallVector<ContainerDecl*, 16> contexts{&nominal};
  // Of two that state one conformance, that in the type's own module counts, and then an unconditional one.
  for (int rank = 0; rank < 4; ++rank)
    for (ExtensionDecl* extension : extensionsOf(sema, nominal))
      if (2 * (extension->file->module != nominal.file->module) + !extension->whereClause.empty() == rank)
        contexts.push_back(extension);
  for (ContainerDecl* context : contexts)
    for (const auto& entry : inheritedDecls(sema, *context).entries)
      if (entry.decl->isProtocol()) add(entry.decl, context);

  if (nominal.isEnum() && !sema.casesOf(nominal).empty() && !hasPayloads(sema, nominal) &&
      !suppressesCopying(nominal))
    add(sema.known(Known::Hashable), &nominal);
  if (nominal.isActor) add(sema.known(Known::Actor), &nominal);
  if (nominal.attribute("globalActor")) add(sema.known(Known::GlobalActor), &nominal);
  if (rawTypeRepr(sema, nominal)) add(sema.known(Known::RawRepresentable), &nominal);

  // An unconditional conformance is the better source of what it implies.
  size_t statedCount = list.size();
  for (bool isConditional : {false, true}) {
    for (size_t index = 0; index < statedCount; ++index) {
      ContainerDecl* context = list[index]->context;
      if ((context != &nominal && !context->whereClause.empty()) != isConditional) continue;
      for (NominalDecl* implied : sema.inheritedProtocols(*list[index]->protocol)) add(implied, context);
    }
  }
}

}  // namespace

NominalDecl* namedNominal(Sema& sema, TypeRepr& repr, Site site) {
  SmallVector<NominalDecl*, 1> found;
  forEachNamedNominal(sema, repr, site, [&](NominalDecl* each) { found.push_back(each); });
  return found.size() == 1 ? found[0] : nullptr;
}

NominalDecl* Sema::nominalOf(const Decl* container) {
  const auto* extension = dyn_cast_or_null<ExtensionDecl>(container);
  if (!extension) return const_cast<NominalDecl*>(dyn_cast_or_null<NominalDecl>(container));
  if (auto [entry, isNew] = state->extended.try_emplace(extension, nullptr); !isNew) return entry->second;
  NominalDecl* nominal = namedNominal(*this, *extension->extended, {extension->file});
  return state->extended[extension] = nominal;
}

const InheritedDecls& inheritedDecls(Sema& sema, ContainerDecl& container) {
  auto& slot = sema.state->inherited[&container];
  if (slot) return *slot;
  slot = std::make_unique<InheritedDecls>();
  InheritedDecls& known = *slot;

  InheritedDecls found;
  auto add = [&](TypeRepr* repr) {
    forEachNamedNominal(sema, *repr, {container.file, container.parent}, [&](NominalDecl* decl) {
      if (decl)
        found.entries.push_back({decl, repr});
      else
        found.hasAnyObject = true;
    });
  };
  llvm::for_each(container.inherited, add);
  if (container.kind == DeclKind::Protocol)
    for (const RequirementRepr& requirement : container.whereClause)
      if (!requirement.isSameType && isPlainName(requirement.subject, "Self")) add(requirement.constraint);
  return known = std::move(found);
}

ArrayRef<NominalDecl*> Sema::inheritedProtocols(NominalDecl& protocol) {
  if (const auto& known = state->of(protocol).inheritedProtocols) return *known;
  llvm::SmallSetVector<NominalDecl*, 16> reached;
  reached.insert(&protocol);
  for (size_t index = 0; index < reached.size(); ++index)
    for (const auto& entry : inheritedDecls(*this, *reached[index]).entries)
      if (entry.decl->isProtocol()) reached.insert(entry.decl);
  return state->of(protocol).inheritedProtocols.emplace(
      context.arena.copy(reached.getArrayRef().drop_front()));
}

bool Sema::requiresClass(NominalDecl& protocol) {
  if (const auto& known = state->of(protocol).requiresClass) return *known;
  auto statesIt = [&](NominalDecl* each) {
    const InheritedDecls& inherited = inheritedDecls(*this, *each);
    return inherited.hasAnyObject || each->attribute("objc") ||
           llvm::any_of(inherited.entries, [](const auto& entry) { return entry.decl->isClass(); });
  };
  bool result = statesIt(&protocol) || llvm::any_of(inheritedProtocols(protocol), statesIt);
  return state->of(protocol).requiresClass.emplace(result);
}

bool isRethrowing(Sema& sema, NominalDecl& protocol) {
  auto saysSo = [](NominalDecl* each) { return each->attribute("rethrows") != nullptr; };
  return saysSo(&protocol) || llvm::any_of(sema.inheritedProtocols(protocol), saysSo);
}

/// The class in the inheritance clause, even if that makes a cycle.
static NominalDecl* writtenSuperclass(Sema& sema, NominalDecl& nominal) {
  for (const auto& entry : inheritedDecls(sema, nominal).entries)
    if (entry.decl->isClass()) return entry.decl;
  return nullptr;
}

NominalDecl* superclassDecl(Sema& sema, NominalDecl& nominal) {
  if (!nominal.isClass() && !nominal.isProtocol()) return nullptr;
  if (const auto& known = sema.state->of(nominal).superclassDecl) return *known;
  NominalDecl* superclass = writtenSuperclass(sema, nominal);
  if (nominal.isProtocol())
    for (NominalDecl* inherited : sema.inheritedProtocols(nominal))
      if (!superclass) superclass = writtenSuperclass(sema, *inherited);

  SmallPtrSet<NominalDecl*, 8> seen;
  for (NominalDecl* each = superclass; each && seen.insert(each).second;
       each = writtenSuperclass(sema, *each)) {
    if (each != &nominal) continue;
    // Of the classes on a cycle, only the first is blamed.
    if (llvm::none_of(seen, [&](NominalDecl* other) { return other->loc < nominal.loc; }))
      sema.context.diagnostics.error(nominal.loc, "'{0}' inherits from itself", nominal.name);
    superclass = nullptr;
  }
  return sema.state->of(nominal).superclassDecl.emplace(superclass);
}

Type Sema::superclassOf(NominalDecl& nominal) {
  NominalDecl* decl = nominal.isClass() ? superclassDecl(*this, nominal) : nullptr;
  if (!decl) return nullptr;
  if (const auto& known = state->of(nominal).superclass) return *known;
  // This stands in if the clause is invalid, or needs itself.
  SmallVector<Type, 4> unknown(genericParamsInScope(*this, decl).size(), types.error());
  Type superclass = state->of(nominal).superclass.emplace(types.nominal(*decl, unknown));

  TypeResolver resolver(*this, siteOf(nominal), {.skipsMembers = true});
  for (const auto& entry : inheritedDecls(*this, nominal).entries) {
    if (entry.decl != decl) continue;
    Type written = resolver.resolveReduced(*entry.repr);
    if (const auto* composition = dyn_cast<ExistentialType>(written)) written = composition->superclass();
    if (written && written->nominal() == decl) superclass = written;
  }
  return state->of(nominal).superclass.emplace(superclass);
}

TypeRepr* rawTypeRepr(Sema& sema, NominalDecl& nominal) {
  if (!nominal.isEnum()) return nullptr;
  for (const auto& entry : inheritedDecls(sema, nominal).entries)
    if (!entry.decl->isProtocol()) return entry.repr;
  auto* first = nominal.inherited.empty() ? nullptr : dyn_cast<NamedRepr>(nominal.inherited[0]);
  auto isNamed = [&](GenericParamDecl* param) { return isPlainName(first, param->name.text()); };
  return llvm::any_of(nominal.genericParams, isNamed) ? first : nullptr;
}

bool hasPayloads(Sema& sema, NominalDecl& enumeration) {
  return llvm::any_of(sema.casesOf(enumeration), [](EnumCaseDecl* each) { return !each->params.empty(); });
}

ArrayRef<Conformance*> Sema::conformancesOf(NominalDecl& nominal) {
  NominalInfo& info = state->of(nominal);
  if (info.conformances) return *info.conformances;
  info.conformances.emplace();
  SmallVector<Conformance*, 32> list;
  if (!nominal.isProtocol()) addConformances(*this, nominal, list);

  return info.conformances.emplace(context.arena.copy(list));
}

Conformance* Sema::conformanceOf(NominalDecl& nominal, NominalDecl& protocol) {
  for (NominalDecl* each = &nominal; each; each = superclassDecl(*this, *each)) {
    if (conformancesOf(*each).empty()) continue;
    if (Conformance* found = state->of(*each).conformanceByProtocol.lookup(&protocol)) return found;
  }
  return nullptr;
}

ArrayRef<Requirement> Sema::conditionsOf(Conformance& conformance) {
  if (conformance.context == conformance.nominal || genericParamsInScope(*this, conformance.nominal).empty())
    return {};
  ArrayRef<Requirement> all = signatureOf(conformance.context).requirements;
  return all.drop_front(std::min(all.size(), signatureOf(conformance.nominal).requirements.size()));
}

ArrayRef<NominalDecl*> allProtocols(Sema& sema, NominalDecl& nominal) {
  NominalInfo& info = sema.state->of(nominal);
  if (info.allProtocols) return *info.allProtocols;
  llvm::SmallSetVector<NominalDecl*, 32> protocols;
  if (nominal.isProtocol()) protocols.insert_range(sema.inheritedProtocols(nominal));
  for (Conformance* conformance : sema.conformancesOf(nominal)) protocols.insert(conformance->protocol);
  if (NominalDecl* superclass = superclassDecl(sema, nominal))
    protocols.insert_range(allProtocols(sema, *superclass));
  return info.allProtocols.emplace(sema.context.arena.copy(protocols));
}

}  // namespace apus
