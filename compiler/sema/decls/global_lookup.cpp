// Finds names at file scope.
#include "sema/decls/wrappers.h"

namespace apus {
namespace {

/// A module's table has its `@_exported` imports under this name, which no declaration can have.
constexpr StringRef exportsKey = "`exports`";

ArrayRef<Decl*> declaredIn(Sema& sema, ModuleDecl& module, Name name) {
  auto& table = sema.state->moduleTables[&module];
  if (!table) {
    table = std::make_unique<DenseMap<Name, DeclList>>();
    for (SourceFile* file : module.files)
      for (Decl* decl : file->decls)
        if (decl->name && !isa<ImportDecl, ExtensionDecl, PatternBindingDecl>(decl))
          (*table)[decl->name].push_back(decl);
    for (SourceFile* file : module.files)
      for (ImportDecl* import : file->imports)
        if (import->attribute("_exported")) (*table)[sema.context.name(exportsKey)].push_back(import);
  }
  auto found = table->find(name);
  return found == table->end() ? ArrayRef<Decl*>() : ArrayRef(found->second);
}

using ModuleSet = llvm::SmallSetVector<ModuleDecl*, 8>;

void addWithExports(Sema& sema, ModuleDecl* module, ModuleSet& modules) {
  if (!module || !modules.insert(module) || module->name == "Swift") return;
  for (Decl* import : declaredIn(sema, *module, sema.context.name(exportsKey)))
    addWithExports(sema, cast<ImportDecl>(import)->module, modules);
}

/// The modules in which `file` sees `name`, or with no name any operator. Each hides names in those after it.
SmallVector<ModuleDecl*, 8> visibleModules(Sema& sema, SourceFile& file, Name name = {}) {
  ModuleSet modules;
  modules.insert(file.module);
  for (ImportDecl* import : file.imports)
    if (name && import->declName == name) addWithExports(sema, import->module, modules);
  for (ImportDecl* import : file.imports)
    if (!name || !import->declName || import->name == name) addWithExports(sema, import->module, modules);
  ModuleSet exported;
  addWithExports(sema, file.module, exported);
  modules.insert_range(exported);
  SmallVector<ModuleDecl*, 8> ordered = modules.takeVector();
  // The library is hidden by users' modules, and what is imported without asking by all else.
  for (auto *next = ordered.begin() + 1, *each = next; each != ordered.end(); ++each)
    if (!(*each)->isLibrary) std::rotate(next++, each, each + 1);
  for (StringRef implicit : {"_Concurrency", "_StringProcessing", "Swift"}) {
    auto* found =
        std::find_if(ordered.begin() + 1, ordered.end(), [&](auto* each) { return each->name == implicit; });
    if (found != ordered.end()) std::rotate(found, found + 1, ordered.end());
  }
  return ordered;
}

bool isOperatorOrGroup(const Decl* decl) { return isa<OperatorDecl, PrecedenceGroupDecl>(decl); }

bool definesOperator(ArrayRef<Decl*> decls, Name name) {
  return llvm::any_of(decls, [&](Decl* decl) {
    auto* container = dyn_cast<ContainerDecl>(decl);
    return container ? definesOperator(container->members, name) : decl->name == name;
  });
}

bool hides(Sema& sema, Decl& near, Decl& far) {
  if (near.isTypeDecl() || far.isTypeDecl()) return near.isTypeDecl() && far.isTypeDecl();
  if (near.kind != far.kind) return isa<VarDecl>(near) && !isInLibrary(near) && isInLibrary(far);
  return isa<VarDecl>(near) ||
         (haveSameLabels(near, far) && near.modifiers == far.modifiers &&
          haveSameGenerics(sema, &near, &far) &&
          sema.types.substitute(sema.typeOf(near), sema.signatureOf(&far).params) == sema.typeOf(far));
}

template <class T>
T* findVisible(Sema& sema, SourceFile& file, Name name, function_ref<bool(T&)> accepts) {
  for (ModuleDecl* module : visibleModules(sema, file))
    for (Decl* decl : declaredIn(sema, *module, name))
      if (auto* wanted = dyn_cast<T>(decl); wanted && accepts(*wanted)) return wanted;
  return nullptr;
}

/// `from`, and every group that following `relation` from it leads to.
SetVector<PrecedenceGroupDecl*> closureOf(Sema& sema, PrecedenceGroupDecl& from,
                                          ArrayRef<Name> PrecedenceGroupDecl::* relation) {
  SetVector<PrecedenceGroupDecl*> reached;
  reached.insert(&from);
  for (size_t index = 0; index < reached.size(); ++index)
    for (Name name : reached[index]->*relation)
      if (auto* next = sema.lookupPrecedenceGroup(*reached[index]->file, name)) reached.insert(next);
  return reached;
}

}  // namespace

ArrayRef<Decl*> Sema::lookupInModule(ModuleDecl& module, Name name) {
  ModuleSet modules;
  addWithExports(*this, &module, modules);
  SmallVector<Decl*, 8> found;
  for (ModuleDecl* each : modules) {
    ArrayRef<Decl*> decls = declaredIn(*this, *each, name);
    if (modules.size() == 1 && llvm::none_of(decls, isOperatorOrGroup)) return decls;
    size_t nearerCount = found.size();
    for (Decl* decl : decls) {
      auto isHiddenBy = [&](Decl* near) { return !isa<FuncDecl>(decl) || hides(*this, *near, *decl); };
      if (!isOperatorOrGroup(decl) && llvm::none_of(ArrayRef(found).take_front(nearerCount), isHiddenBy))
        found.push_back(decl);
    }
    // Only functions have overloads in what their module exports.
    if (!llvm::all_of(found, llvm::IsaPred<FuncDecl>)) break;
  }
  return context.arena.copy(found);
}

bool Sema::dependsOn(const ModuleDecl& module, const ModuleDecl& other) {
  if (&module == &other) return true;
  auto& reached = state->dependencies[&module];
  if (reached.insert(&module))
    for (size_t next = 0; next < reached.size(); ++next)
      for (SourceFile* file : reached[next]->files)
        for (ImportDecl* import : file->imports)
          if (import->module) reached.insert(import->module);
  return reached.contains(&other);
}

ArrayRef<Decl*> Sema::lookupGlobal(SourceFile& file, Name name) {
  if (auto known = state->globalLookups.find({&file, name}); known != state->globalLookups.end())
    return known->second;

  SmallVector<Decl*, 8> found;
  SmallVector<ModuleDecl*, 8> modules = visibleModules(*this, file, name);
  for (ModuleDecl* module : modules) {
    if (module != file.module && module->name == "Builtin") continue;  // Its names are always qualified.
    size_t nearerCount = found.size();
    for (Decl* decl : declaredIn(*this, *module, name)) {
      if (isOperatorOrGroup(decl) || !isAccessible(*decl, {&file})) continue;
      if (auto* function = dyn_cast<FuncDecl>(decl))
        llvm::append_range(found, expandWrappedParams(*this, *function));
      auto isHiddenBy = [&](Decl* near) { return hides(*this, *near, *decl); };
      if (llvm::none_of(ArrayRef(found).take_front(nearerCount), isHiddenBy)) found.push_back(decl);
    }
  }
  // Derived code says `$Swift`, which no member can hide.
  for (ModuleDecl* module : modules)
    if (found.empty() && module->name == (name == "$Swift" ? context.name("Swift") : name))
      found.push_back(module);
  return state->globalLookups[{&file, name}] = context.arena.copy(found);
}

OperatorDecl* Sema::lookupOperator(SourceFile& file, Name name, Fixity fixity) {
  // The library declares `++` and `--` only for those who define them.
  bool isOffered = (name != "++" && name != "--") || llvm::any_of(state->modules, [&](ModuleDecl* module) {
                     return !module->isLibrary && llvm::any_of(module->files, [&](SourceFile* each) {
                       return definesOperator(each->decls, name);
                     });
                   });
  return findVisible<OperatorDecl>(*this, file, name, [&](OperatorDecl& decl) {
    return decl.fixity == fixity && (isOffered || !isInLibrary(decl));
  });
}

PrecedenceGroupDecl* Sema::lookupPrecedenceGroup(SourceFile& file, Name name) {
  return findVisible<PrecedenceGroupDecl>(*this, file, name, [](PrecedenceGroupDecl&) { return true; });
}

bool Sema::bindsTighter(PrecedenceGroupDecl& group, PrecedenceGroupDecl& than) {
  if (&group == &than) return false;
  auto [entry, isNew] = state->precedences.try_emplace({&group, &than}, false);
  if (!isNew) return entry->second;
  // The order is transitive, so it is enough that what lies below one meets what lies above the other.
  auto below = closureOf(*this, group, &PrecedenceGroupDecl::higherThan);
  auto above = closureOf(*this, than, &PrecedenceGroupDecl::lowerThan);
  return entry->second = llvm::any_of(above, [&](PrecedenceGroupDecl* each) { return below.contains(each); });
}

}  // namespace apus
