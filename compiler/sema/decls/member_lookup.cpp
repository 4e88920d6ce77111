// Binds extensions to their types, and finds members by name.
#include "sema/decls/fix_its.h"
#include "sema/decls/wrappers.h"

namespace apus {
namespace {

/// The name of the type that `extension` extends, unless it goes through a type alias.
Name spelledName(Sema& sema, const ExtensionDecl& extension) {
  if (auto* named = dyn_cast<NamedRepr>(extension.extended)) return named->name;
  NominalDecl* nominal = sema.nominalOf(&extension);
  return nominal ? nominal->name : Name();
}

bool isGlobalAlias(Sema& sema, SourceFile& file, Name name) {
  return llvm::any_of(sema.lookupInModule(*file.module, name), llvm::IsaPred<TypeAliasDecl>);
}

DenseMap<Name, DeclList>& memberTable(Sema& sema, NominalDecl& nominal) {
  ArrayRef<ExtensionDecl*> extensions = extensionsOf(sema, nominal);
  NominalInfo& info = sema.state->of(nominal);
  if (info.members) return *info.members;
  auto& table = info.members.emplace();
  auto add = [&](ContainerDecl* container) {
    for (Decl* member : container->members) {
      if (member->name && !isa<PatternBindingDecl>(member)) table[member->name].push_back(member);
      // It is taken as static from now on, so that its uses are not blamed too.
      if (isa<FuncDecl>(member) && cast<FuncDecl>(member)->isOperator && !member->isStatic()) {
        offerModifier(
            sema,
            sema.context.diagnostics.error(member->loc, "as a member of '{1}', operator '{0}' needs 'static'",
                                           member->name, nominal.name),
            *member, "static");
        member->add(Modifier::Static);
      }
      // An actor's initialisers need not say that they delegate, as those in an extension must.
      if (nominal.isActor && container != &nominal && isInitialiser(*member))
        member->add(Modifier::Convenience);
    }
  };
  add(&nominal);
  llvm::for_each(extensions, add);
  return table;
}

void addImplicitMembersNamed(Sema& sema, NominalDecl& nominal, Name name) {
  if (nominal.isProtocol() || !sema.state->of(nominal).namesWithImplicitMembers.insert(name).second) return;
  if (name == "init") addImplicitInitialisers(sema, nominal);
  if (name == "$defaultActor") sema.actorQueueOf(nominal);
  addDerivedMembers(sema, nominal, name);

  for (Decl* member : directMembers(sema, nominal, name))
    if (auto* function = dyn_cast<FuncDecl>(member)) std::ignore = expandWrappedParams(sema, *function);
  bool mayBeBacking = name.text().starts_with("_") || name.text().starts_with("$");
  for (Name owner : {name, mayBeBacking ? sema.context.name(name.text().drop_front()) : Name()})
    for (Decl* member : directMembers(sema, nominal, owner))
      if (auto* variable = dyn_cast<VarDecl>(member)) expandStorage(sema, *variable);
}

void addInheritedMembers(Sema& sema, NominalDecl& nominal, Name name, SmallVectorImpl<Decl*>& found) {
  NominalDecl* superclass = superclassDecl(sema, nominal);
  if (!superclass || name == "deinit") return;
  ArrayRef<Decl*> inherited = sema.lookupMember(*superclass, name);
  if (inherited.empty()) return;

  SmallPtrSet<Decl*, 4> replaced;
  for (Decl* own : found)
    if (own->has(Modifier::Override) || isInitialiser(*own)) replaced.insert(findReplacedMember(sema, *own));
  for (Decl* member : inherited) {
    if (sema.nominalOf(member->parent)->isProtocol() || replaced.contains(member)) continue;
    // A designated initialiser is inherited as an implicit one of the subclass.
    if (isInitialiser(*member) && nominal.isClass() &&
        !(member->has(Modifier::Convenience) && sema.state->of(nominal).inheritsConvenienceInitialisers))
      continue;
    found.push_back(member);
  }
}

}  // namespace

void indexExtensions(Sema& sema) {
  Sema::State& state = *sema.state;
  auto& index = state.extensionsByName;
  SmallVector<std::pair<ExtensionDecl*, Name>, 16> mayUseAliases;
  for (ModuleDecl* module : state.modules) {
    for (SourceFile* file : module->files) {
      for (Decl* decl : file->decls) {
        auto* extension = dyn_cast<ExtensionDecl>(decl);
        if (!extension) continue;
        Name name = spelledName(sema, *extension);
        index[name].push_back(extension);
        if (module->name != "Swift" || isGlobalAlias(sema, *file, name))
          mayUseAliases.emplace_back(extension, name);
      }
    }
  }
  bool foundAlias = false;
  for (auto [extension, name] : mayUseAliases) {
    NominalDecl* nominal = sema.nominalOf(extension);
    if (!nominal || nominal->name == name) continue;
    index[nominal->name].push_back(extension);
    foundAlias = true;
  }
  if (foundAlias) state.nominals.clear();  // What was looked up on the way may have missed those.
}

ArrayRef<ExtensionDecl*> extensionsOf(Sema& sema, NominalDecl& nominal) {
  if (const auto& known = sema.state->of(nominal).extensions) return *known;
  SmallVector<ExtensionDecl*, 2> extensions = sema.state->extensionsByName.lookup(nominal.name);
  llvm::erase_if(extensions, [&](ExtensionDecl* each) { return sema.nominalOf(each) != &nominal; });
  auto& known = sema.state->of(nominal).extensions;
  if (!known) known = std::move(extensions);
  return *known;
}

DeclList directMembers(Sema& sema, NominalDecl& nominal, Name name) {
  return name ? memberTable(sema, nominal).lookup(name) : DeclList();
}

void addImplicitMember(Sema& sema, ContainerDecl& container, Decl& member) {
  sema.state->implicitMembers[&container].push_back(&member);
  if (!member.name || isa<PatternBindingDecl>(member)) return;
  NominalDecl& nominal = *sema.nominalOf(&container);
  memberTable(sema, nominal)[member.name].push_back(&member);
  sema.state->of(nominal).lookups.erase(member.name);
  sema.state->of(nominal).typeLookups.erase(member.name);
}

ArrayRef<Decl*> lookupTypeMembers(Sema& sema, NominalDecl& nominal, Name name) {
  if (auto& cache = sema.state->of(nominal).typeLookups; cache.contains(name)) return cache[name];
  if (name == "RawValue" || name == "CodingKeys") addImplicitMembersNamed(sema, nominal, name);

  DeclList found;
  auto addFrom = [&](NominalDecl& owner) {
    for (Decl* member : directMembers(sema, owner, name))
      if (member->isTypeDecl()) found.push_back(member);
  };
  for (NominalDecl* owner = &nominal; owner && found.empty(); owner = superclassDecl(sema, *owner))
    addFrom(*owner);
  if (found.empty() || nominal.isProtocol()) {
    for (NominalDecl* protocol : allProtocols(sema, nominal)) addFrom(*protocol);
    auto* associated = llvm::find_if(found, llvm::IsaPred<AssociatedTypeDecl>);
    if (associated != found.end()) std::rotate(found.begin(), associated, associated + 1);
  }
  return sema.state->of(nominal).typeLookups[name] = sema.context.arena.copy(found);
}

ArrayRef<Decl*> Sema::lookupMember(NominalDecl& nominal, Name name) {
  NominalInfo& info = state->of(nominal);
  if (auto known = info.lookups.find(name); known != info.lookups.end()) return known->second;

  addImplicitMembersNamed(*this, nominal, name);
  SmallVector<Decl*, 16> found(directMembers(*this, nominal, name));
  addInheritedMembers(*this, nominal, name, found);
  for (NominalDecl* protocol : allProtocols(*this, nominal)) {
    auto& table = memberTable(*this, *protocol);
    if (auto members = table.find(name); members != table.end()) llvm::append_range(found, members->second);
  }
  return info.lookups[name] = context.arena.copy(found);
}

ArrayRef<Decl*> Sema::membersOf(ContainerDecl& container) {
  if (auto known = state->allMembers.find(&container); known != state->allMembers.end()) return known->second;
  if (NominalDecl* nominal = nominalOf(&container)) {
    for (Decl* member : container.members)
      if (auto* variable = dyn_cast<VarDecl>(member)) expandStorage(*this, *variable);
    for (StringRef name : derivableNames()) addImplicitMembersNamed(*this, *nominal, context.name(name));
  }
  if (auto* nominal = dyn_cast<NominalDecl>(&container))
    std::ignore = storedProperties(*nominal);  // Some are implicit.
  SmallVector<Decl*, 32> members(container.members.all());
  llvm::append_range(members, state->implicitMembers.lookup(&container));
  return state->allMembers[&container] = context.arena.copy(members);
}

}  // namespace apus
