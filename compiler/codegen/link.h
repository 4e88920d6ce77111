// Links objects with the runtime and the C library, using lld in this process.
#pragma once

#include <string>

#include "codegen/options.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace apus {

struct LinkOptions {
  /// lib/apus, where the runtime is.
  llvm::StringRef libraryDirectory;
  /// The user's `-lNAME`, `-LFOLDER`, objects and archives, in order.
  llvm::ArrayRef<std::string> extraInputs;
  llvm::StringRef output;
  /// Keeps the debug information of the inputs.
  bool debugInfo = false;
  /// Makes a shared library instead, for a process that has the runtime already.
  bool isShared = false;
};

/// Writes an executable. An existing file is replaced only by a complete new one.
/// An error's text is the linker's messages, with no `error:` prefix on its first line.
llvm::Error linkExecutable(std::vector<OutputBytes> objects, const LinkOptions& options);

}  // namespace apus
