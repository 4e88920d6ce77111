// The arguments of `@available` and `#available`. No platform that they can name is Apus's own, so only `*`
// and `swift` have any effect.
#pragma once

#include "llvm/Support/VersionTuple.h"
#include "syntax/fwd.h"

namespace apus {

/// What `#if swift(…)` and `#if compiler(…)` compare with.
constexpr llvm::VersionTuple languageVersion(5, 10), compilerVersion(6, 0, 3);

struct AvailableAttribute {
  bool isUnavailable = false;
  bool isDeprecated = false;
  bool isSynchronousOnly = false;  ///< `noasync`
  StringRef message, renamed;
  StringRef complaint;  ///< Why the arguments are malformed, if they are.
};

AvailableAttribute readAvailable(const Attribute& available);
/// Returns what is wrong with a list such as `macOS 13, iOS 16, *`, or nothing.
StringRef faultInPlatformList(StringRef text, bool needsWildcard);

}  // namespace apus
