#pragma once

#include "llvm/Support/Error.h"
#include "pipeline/request.h"

namespace apus {

/// Whether `apus run` with these arguments means a package's product, rather than a file.
bool isForPackage(ArrayRef<const char*> arguments);

/// Does `apus build`, `apus run` or `apus test`, and returns the exit status.
llvm::Expected<int> runPackageCommand(StringRef command, ArrayRef<const char*> arguments, Request base,
                                      StringRef compilerPath);

}  // namespace apus
