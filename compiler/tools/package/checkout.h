#pragma once

#include "tools/package/workspace.h"

namespace apus::package {

/// One state of a repository.
struct Pin {
  std::string label;  ///< The version, branch or revision that was asked for.
  std::string commit;

  bool operator==(const Pin&) const = default;
};

/// The pins in any of the three formats of Package.resolved, by identity. A missing file has none.
llvm::Expected<llvm::StringMap<Pin>> readPins(const std::string& path);

/// A dependency's clone under `.build/apus/checkouts`. It is fetched at most once, and only if need be.
class Checkout {
 public:
  Checkout(const Workspace& workspace, const Dependency& dependency);

  /// Its versions, highest first.
  llvm::Expected<std::vector<Pin>> versions();
  llvm::Error moveTo(const Pin& pin);

  std::string folder;
  /// What the folder holds.
  std::optional<Pin> current;

 private:
  llvm::Error fetch();
  llvm::Expected<std::string> git(StringRef directory, std::initializer_list<StringRef> arguments);

  const Workspace& workspace;
  std::string location, statePath;
  bool isFetched = false;
};

}  // namespace apus::package
