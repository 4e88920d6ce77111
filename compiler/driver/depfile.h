#pragma once

#include "base/llvm.h"
#include "llvm/Support/Error.h"

namespace apus {

/// Writes a rule for make or Ninja, saying that `output` depends on `inputs`.
llvm::Error writeDepfile(StringRef path, StringRef output, ArrayRef<std::string> inputs);

}  // namespace apus
