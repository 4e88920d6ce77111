#pragma once

#include "base/llvm.h"
#include "llvm/Support/VersionTuple.h"

namespace apus::package {

/// A semantic version (semver.org), without its build label.
struct Version {
  llvm::VersionTuple numbers;
  std::string prerelease;

  /// Reads `1.2.0`, `v1.2` or `1.2.0-beta.1+build`.
  static std::optional<Version> parse(StringRef text);
  std::string text() const { return numbers.getAsString() + (prerelease.empty() ? "" : "-" + prerelease); }
  bool operator<(const Version& other) const;
};

struct VersionRange {
  Version lowest, limit;

  /// A pre-release is only in a range that has one for a bound.
  bool contains(const Version& version) const;
  std::string text() const { return lowest.text() + "..<" + limit.text(); }
};

}  // namespace apus::package
