#pragma once

#include "llvm/Support/Error.h"
#include "pipeline/request.h"

namespace apus {

/// Reads entries from the standard input until it ends, running each and printing its results.
llvm::Error runRepl(Request request);

}  // namespace apus
