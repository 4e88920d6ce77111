// A Swift package, as its manifest describes it.
#pragma once

#include "llvm/Support/Error.h"
#include "tools/package/version.h"

namespace apus::package {

struct TargetDependency {
  std::string name;  ///< Of a target, or of a product of another package.
  bool isProduct = false;
};

struct Resource {
  std::string path;
  std::string rule;  ///< `copy`, `process` or `embed`.
};

struct Target {
  std::string name;
  std::string kind;  ///< `regular`, `executable` or `test`; or a description of something that Apus refuses.
  std::optional<std::string> path;
  std::optional<std::vector<std::string>> sources;
  std::vector<std::string> exclude, debugDefines, releaseDefines, libraries;
  std::vector<TargetDependency> dependencies;
  std::vector<Resource> resources;
  bool usesPlugins = false;
};

struct Product {
  std::string name;
  std::vector<std::string> targets;
  bool isExecutable = false;
};

/// Another package: a folder, or a git repository at a revision or within a range of versions.
struct Dependency {
  std::string location;
  bool isLocal = false;
  std::optional<std::string> revision;  ///< Also a branch.
  VersionRange versions;
  /// Whether any target may need it, and whether one that a product holds may.
  bool servesTargets = false, servesProducts = false;

  /// The name that stands for it throughout a graph: the last part of its location, in lower case.
  std::string identity() const;
};

struct Package {
  std::string name, folder;
  std::vector<Target> targets;
  std::vector<Product> products;
  std::vector<Dependency> dependencies;
};

}  // namespace apus::package
