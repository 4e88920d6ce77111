// `-incremental`: recompiles only the files whose function bodies have changed.
//
// A *base* build compiles the whole program so that no function's code depends on another's body, and
// caches its objects with a *manifest*. While the program's interface stays the same, a *patch* build checks
// and specialises only the files that differ from the base, and links their functions over the cached ones.
// A build that finds that it cannot be exact gives up, and the next kind takes over.
#pragma once

#include "codegen/patch.h"
#include "llvm/Support/JSON.h"
#include "mono/mono.h"
#include "opt/optimise.h"
#include "pipeline/files.h"
#include "pipeline/request.h"

namespace apus {

/// In the order in which they are tried.
enum class BuildKind : uint8_t { Patch, Base, Whole };

/// The first kind to try.
BuildKind firstBuildKind(const Request& request);

/// Its steps are called in this order. Each of those that returns a reason has given up if that is not empty.
class IncrementalBuild {
 public:
  IncrementalBuild(Context& context, const Request& request, ArrayRef<ModuleDecl*> modules, BuildKind kind)
      : context(context), request(request), modules(modules), kind(kind) {}

  /// Once the program is parsed. A patch becomes a base here if the cache has nothing for it.
  StringRef compareWithCache();
  /// `module`, or a stand-in that has only those of its files that need compiling.
  ModuleDecl* partToCompile(ModuleDecl* module) const { return parts.lookup_or(module, module); }
  /// Fills `increment`, given the functions of those files.
  StringRef chooseRoots(Sema& sema, ArrayRef<sil::Function*> lowered);
  /// Once the program is specialised.
  StringRef examine(Sema& sema, sil::Program& program);
  const OpenWorld& openWorld() { return world = {increment.rootInstances}; }
  /// Once it is optimised. Returns null for a base.
  const Patch* preparePatch(Sema& sema, sil::Program& program);
  /// Caches the objects of a base, or adds the cached ones to those of a patch.
  void exchangeObjects(TypeContext& types, std::vector<OutputBytes>& objects);

  BuildKind currentKind() const { return kind; }
  /// What was compiled, and why.
  std::string summary;
  Increment increment;

 private:
  bool readCache();
  bool isCompiled(Sema& sema, sil::Function& function);
  void describeBase(Sema& sema, sil::Program& program);
  StringRef fitToBase(Sema& sema, sil::Program& program);

  Context& context;
  const Request& request;
  ArrayRef<ModuleDecl*> modules;
  BuildKind kind;
  std::string cachePath, interface;
  llvm::json::Object manifest;
  OpenWorld world;
  /// The functions that are compiled from the text of the files that need compiling.
  DenseSet<std::pair<Decl*, unsigned>> written;

  // Only for a patch.
  SourceText cached;
  std::vector<StringRef> cachedObjects;
  std::optional<BuiltSymbols> built;
  SetVector<SourceFile*> changedFiles;
  DenseMap<ModuleDecl*, ModuleDecl*> parts;
  std::vector<sil::Function*> kept;
  std::optional<Patch> patch;
};

}  // namespace apus
