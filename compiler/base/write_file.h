#pragma once

#include "base/llvm.h"
#include "llvm/Support/Error.h"

namespace apus {

/// Writes to a file, or for `-` to the standard output. A file is replaced only by a complete new one.
/// An error's text names the file and the cause.
llvm::Error writeProduct(StringRef path, StringRef bytes, bool isExecutable = false);

}  // namespace apus
