#include "pipeline/incremental.h"

#include "llvm/Support/xxhash.h"
#include "opt/call_graph.h"
#include "pipeline/cache.h"
#include "pipeline/interface.h"
#include "pipeline/type_codes.h"
#include "sil/symbol.h"

namespace apus {
namespace {

namespace json = llvm::json;

std::string digest(StringRef text) { return llvm::utohexstr(llvm::xxh3_64bits(text)); }

SmallVector<SourceFile*, 0> userFiles(ArrayRef<ModuleDecl*> modules) {
  SmallVector<SourceFile*, 0> files;
  for (ModuleDecl* module : modules)
    if (!module->isLibrary) llvm::append_range(files, module->files);
  return files;
}

/// Whether only the code around it can name it. Such a function's symbol may differ between builds.
bool isNested(const sil::Function& function) {
  Decl* decl = function.ref.decl;
  auto* body = dyn_cast<FuncDecl>(decl);
  if (body && (body->funcKind == FuncKind::Closure || body->funcKind == FuncKind::TopLevel)) return true;
  // The parent of an observer or of a default argument is what it belongs to.
  if (isa<ParamDecl>(decl) || (body && body->isAccessor())) decl = decl->parent;
  return decl->isLocal();
}

/// Whether it has a symbol of its own, by which other files call it.
bool standsAlone(const sil::Function& function) {
  return function.ref && !function.isThunk && !function.isExternal && !isNested(function) &&
         function.inlining != sil::Inlining::Transparent &&
         function.type->traits.coroutine == Coroutine::None;
}

/// Local types of one name are told apart by the order in which they are mangled, which a patch would change.
bool hasLocalNamesakes(TypeContext& types) {
  DenseSet<std::pair<SourceFile*, Name>> seen;
  return llvm::any_of(llvm::make_first_range(types.localDiscriminators), [&](const Decl* decl) {
    return isa<NominalDecl>(decl) && !decl->file->module->isLibrary &&
           !seen.insert({decl->file, decl->name}).second;
  });
}

/// Those that functions use. Any other may be only a local variable of the top-level code.
SetVector<VarDecl*> sharedTopLevelVariables(sil::Program& program) {
  SetVector<VarDecl*> variables;
  for (auto& function : program.functions)
    for (sil::Inst* global : opt::collect(*function, sil::Opcode::GlobalAddr)) {
      FuncDecl* topLevelCode = global->decl->file->topLevelCode;
      if (topLevelCode && !global->decl->parent && function->ref.decl != topLevelCode)
        variables.insert(cast<VarDecl>(global->decl));
    }
  return variables;
}

std::string keyOf(Sema& sema, const std::tuple<unsigned, Type, Type, Type>& typeSource) {
  auto [opcode, result, operand, typeOperand] = typeSource;
  std::string text = llvm::utostr(opcode);
  for (Type type : {result, operand, typeOperand}) text += type ? sil::typeSymbol(sema, type, "") : "-";
  return digest(text);
}

}  // namespace

BuildKind firstBuildKind(const Request& request) {
  const CodegenOptions& options = request.options;
  bool applies = request.product == Product::Executable && !options.isOptimising() && !options.debugInfo;
  return options.isIncremental && applies ? BuildKind::Patch : BuildKind::Whole;
}

// MARK: The cache

bool IncrementalBuild::readCache() {
  cachedObjects = readBundle(cachePath, cached);
  if (cachedObjects.empty()) return false;
  manifest = std::move(*llvm::cantFail(json::parse(cachedObjects.back())).getAsObject());
  cachedObjects.pop_back();
  return true;
}

StringRef IncrementalBuild::compareWithCache() {
  SmallVector<SourceFile*, 0> files = userFiles(modules);
  // Messages and noncopyable types are each lowered with a view of every body.
  if (llvm::any_of(modules, [](ModuleDecl* module) { return module->name == "ObjectiveC"; }) ||
      llvm::any_of(files, [](SourceFile* file) {
        return file->buffer->text.contains("Copyable") || file->buffer->text.contains("@_dynamicReplacement");
      })) {
    kind = BuildKind::Base;
    return "the program has messages or noncopyable types";
  }
  if (llvm::Error error = incrementalCachePath(request, files).moveInto(cachePath)) {
    context.diagnostics.error({}, "{0}", llvm::toString(std::move(error)));
    return {};
  }
  interface = digestInterface(context.sources, modules);
  if (kind == BuildKind::Base) return {};

  auto becomeBase = [&](StringRef reason) {
    kind = BuildKind::Base;
    summary = ("compiled every file: " + reason).str();
    return StringRef();
  };
  if (!readCache()) return becomeBase("nothing is cached");
  if (manifest.getString("interface") != interface) return becomeBase("a declaration has changed");
  for (auto [file, entry] : llvm::zip_equal(files, *manifest.getArray("files")))
    if (entry.getAsObject()->getString("digest") != digest(file->buffer->text)) changedFiles.insert(file);
  // Edits add up, as each patch is against the base.
  constexpr size_t mostFiles = 8, largestShare = 4;
  if (changedFiles.size() > std::max(mostFiles, files.size() / largestShare))
    return becomeBase("many files have changed");

  for (ModuleDecl* module : modules) {
    if (module->isLibrary) continue;
    ModuleDecl* part = parts[module] = context.arena.make<ModuleDecl>(*module);
    llvm::erase_if(part->files, [&](SourceFile* file) { return !changedFiles.contains(file); });
  }
  built.emplace(cachedObjects);
  summary = message("compiled {0} of {1} files", changedFiles.size(), files.size());
  return {};
}

void IncrementalBuild::exchangeObjects(TypeContext& types, std::vector<OutputBytes>& objects) {
  if (kind == BuildKind::Patch)
    return void(objects.insert(objects.end(), cachedObjects.begin(), cachedObjects.end()));
  if (hasLocalNamesakes(types)) return;
  std::string text;
  llvm::raw_string_ostream(text) << json::Value(std::move(manifest));
  std::vector<StringRef> pieces(objects.begin(), objects.end());
  pieces.push_back(text);
  writeBundle(cachePath, pieces);
}

// MARK: Specialising

bool IncrementalBuild::isCompiled(Sema& sema, sil::Function& function) {
  return standsAlone(function) && !written.contains(function.ref.key()) &&
         built->contains(sil::symbolName(sema, function));
}

StringRef IncrementalBuild::chooseRoots(Sema& sema, ArrayRef<sil::Function*> lowered) {
  for (sil::Function* function : lowered)
    if (function->ref) written.insert(function->ref.key());
  if (kind == BuildKind::Base) return {};

  increment.isCompiled = [this, &sema](sil::Function& function) { return isCompiled(sema, function); };
  llvm::StringMap<sil::Function*> origins;
  for (sil::Function* function : lowered)
    if (standsAlone(*function) && !origins.try_emplace(sil::symbolName(sema, function->ref), function).second)
      return "two functions have one symbol";
  TypeCodes codes(sema.types, modules);
  for (auto [file, entry] : llvm::zip_equal(userFiles(modules), *manifest.getArray("files"))) {
    if (!changedFiles.contains(file)) continue;
    const json::Array* instances = entry.getAsObject()->getArray("instances");
    if (!instances) return "a changed file has instances that cannot be named";
    for (const json::Value& instance : *instances) {
      const json::Array& fields = *instance.getAsArray();
      sil::Function* origin = origins.lookup(*fields[0].getAsString());
      if (!origin) return "a function has gone";
      increment.roots.push_back({origin, sema.types.intern(codes.decode(*fields[1].getAsArray()))});
    }
  }
  return {};
}

StringRef IncrementalBuild::examine(Sema& sema, sil::Program& program) {
  if (program.readsMetadata || program.changesClasses || increment.isEntangled)
    return "the program reads metadata, or makes types at run time";
  for (sil::Function* dispatcher : increment.dispatchers) dispatcher->inlining = sil::Inlining::Never;
  if (kind == BuildKind::Patch) return fitToBase(sema, program);
  describeBase(sema, program);
  return {};
}

void IncrementalBuild::describeBase(Sema& sema, sil::Program& program) {
  TypeCodes codes(sema.types, modules);
  DenseMap<SourceFile*, json::Array> instances;
  DenseSet<SourceFile*> unnamed;
  auto isWritten = [&](sil::Function& function) {
    return function.ref && written.contains(function.ref.key());
  };
  for (auto& function : program.functions) {
    if (!isWritten(*function) || !standsAlone(*function)) continue;
    SourceFile* file = function->ref.decl->file;
    if (std::optional<json::Array> types = codes.encode(function->specialisedFor))
      instances[file].push_back(json::Array{sil::symbolName(sema, function->ref), std::move(*types)});
    else
      unnamed.insert(file);
  }
  for (sil::Function* dispatcher : increment.dispatchers)
    opt::forEachReference(*dispatcher, [&](sil::Function& callee) {
      if (isWritten(callee) && isNested(callee)) unnamed.insert(callee.ref.decl->file);
    });

  json::Array files;
  for (SourceFile* file : userFiles(modules))
    files.push_back(json::Object{
        {"digest", digest(file->buffer->text)},
        {"instances", unnamed.contains(file) ? json::Value(nullptr) : std::move(instances[file])}});
  json::Object ids, typeSources, globals;
  for (VarDecl* variable : sharedTopLevelVariables(program))
    globals[sil::globalSymbol(sema, *variable)] = true;
  for (auto& [type, runtime] : program.runtimeTypes)
    ids[digest(sil::typeSymbol(sema, type, ""))] = json::Array{runtime.id, runtime.lastSubclassId};
  for (auto& source : increment.typeSources) typeSources[keyOf(sema, source)] = true;
  manifest = json::Object{{"interface", interface},
                          {"files", std::move(files)},
                          {"ids", std::move(ids)},
                          {"globals", std::move(globals)},
                          {"typeSources", std::move(typeSources)}};
}

StringRef IncrementalBuild::fitToBase(Sema& sema, sil::Program& program) {
  if (llvm::any_of(program.functions, [](auto& function) { return function->type->traits.isAsync; }))
    return "which 'async' functions can suspend depends on the whole program";
  for (VarDecl* variable : sharedTopLevelVariables(program))
    if (!changedFiles.contains(variable->file) &&
        !manifest.getObject("globals")->get(sil::globalSymbol(sema, *variable)))
      return "a top-level variable has become a global";
  constexpr StringRef newType = "a type is allocated, wrapped or tested in a new way";
  for (auto& source : increment.typeSources)
    if (!manifest.getObject("typeSources")->get(keyOf(sema, source))) return newType;
  for (auto& [type, runtime] : program.runtimeTypes) {
    const json::Array* ids = manifest.getObject("ids")->getArray(digest(sil::typeSymbol(sema, type, "")));
    if (!ids) return newType;
    runtime = {.type = type,
               .id = static_cast<unsigned>(*ids->front().getAsInteger()),
               .lastSubclassId = static_cast<unsigned>(*ids->back().getAsInteger())};
  }
  // These have seen only the patch's types, and the base's own are complete.
  for (sil::Function* dispatcher : increment.dispatchers) dispatcher->blocks.clear();
  return {};
}

const Patch* IncrementalBuild::preparePatch(Sema& sema, sil::Program& program) {
  if (kind == BuildKind::Base) return nullptr;
  for (auto& function : program.functions) {
    if (function->isExternal) continue;
    sil::symbolName(sema, *function);
    if (function->isDefined()) continue;
    sil::Builder builder(sema.types, *function);
    builder.moveToEnd(*function->addEntry());
    builder.emit(sil::Opcode::Unreachable, nullptr);
    kept.push_back(function.get());
  }
  return &patch.emplace(*built, increment.rootInstances, kept);
}

}  // namespace apus
