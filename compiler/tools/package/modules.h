#pragma once

#include "tools/package/workspace.h"

namespace apus::package {

/// A target's sources, read and ready to compile.
struct Module {
  std::string name;
  const Target* target = nullptr;
  bool isExecutable = false;
  std::string packageName;
  std::vector<SourceText> sources;
};

/// Gathers targets, with all that they depend on, for one compilation.
class ModuleSet {
 public:
  /// Resources are copied into `productFolder`.
  ModuleSet(ArrayRef<Package> packages, std::string productFolder)
      : packages(packages), productFolder(std::move(productFolder)) {}

  llvm::Error add(const Package& package, const Target& target);
  /// Adds the modules to `request`, which they must outlive.
  void describe(Request& request) const;

  /// Each comes after those that it depends on.
  std::vector<Module> modules;

 private:
  llvm::Error addDependency(const Package& package, const Target& user, const TargetDependency& dependency);
  llvm::Error read(const Package& package, Module& module);
  llvm::Error bundleResources(const Package& package, StringRef folder, Module& module);

  ArrayRef<Package> packages;
  std::string productFolder;
  SmallPtrSet<const Target*, 8> started;
};

/// Whether `target` is declared an executable, or is one by having a main.swift.
bool isExecutable(const Package& package, const Target& target);

}  // namespace apus::package
