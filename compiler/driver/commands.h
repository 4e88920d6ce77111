#pragma once

#include "base/llvm.h"

namespace apus {

/// Does what the command line asks, and returns the exit status.
int runCommand(ArrayRef<const char*> arguments, StringRef version);

}  // namespace apus
