#pragma once

#include <map>

#include "tools/package/modules.h"

namespace apus::package {

/// Makes the products of a root package, in one configuration.
class Builder {
 public:
  /// `packages` starts with the root.
  Builder(const Workspace& workspace, std::vector<Package> packages, StringRef configuration, Request base);

  /// Returns the path of the program `name`, or if that is empty of the only one.
  llvm::Expected<std::string> buildExecutable(const std::string& name);
  llvm::Error buildExecutables();
  /// Builds the product or the target called `name`.
  llvm::Error buildOnly(const std::string& name);
  /// Checks those that no executable uses.
  llvm::Error checkLibraries();
  /// Returns the path of the program, and the tests' names.
  llvm::Expected<std::pair<std::string, std::vector<std::string>>> buildTests();

 private:
  const Package& root() const { return packages.front(); }
  /// Each program's name and target.
  std::map<std::string, const Target*> executables() const;
  /// A library has no code of its own until a program uses it, so building it means checking it.
  llvm::Error check(const ModuleSet& set) const;
  Request requestFor(const ModuleSet& set, StringRef name) const;
  std::vector<SourceText> generated(StringRef text) const;
  llvm::Error build(const Request& request, std::vector<SourceText> sources) const;

  const Workspace& workspace;
  std::vector<Package> packages;
  std::string folder;
  Request base;
};

}  // namespace apus::package
