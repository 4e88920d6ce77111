#pragma once

#include "pipeline/files.h"
#include "pipeline/request.h"
#include "tools/package/package.h"

namespace apus::package {

/// A root package's folder and its `.build/apus`, which is the only place that is written to.
struct Workspace {
  std::string root, buildFolder, compiler;
  Request base;

  /// Makes `request.output`, unless it was last made from the same things. Shows progress if it has a
  /// `title`.
  llvm::Error build(const Request& request, std::vector<SourceText> sources, StringRef title = "") const;

  /// Compiles and runs the manifest in `folder`.
  llvm::Expected<Package> loadPackage(StringRef folder) const;
  /// The root package, and then all that it depends on, fetched if need be.
  llvm::Expected<std::vector<Package>> loadGraph() const;

  /// Runs a program in `folder`, and returns its standard output. It shares our standard error.
  llvm::Expected<std::string> outputOf(ArrayRef<StringRef> command, StringRef folder) const;
};

template <class... Args>
llvm::Error failure(StringRef pattern, const Args&... args) {
  return llvm::createStringError(message(pattern, args...));
}

}  // namespace apus::package
