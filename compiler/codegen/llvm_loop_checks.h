// Takes bounds and overflow checks out of counted loops.
#pragma once

#include "llvm/IR/PassManager.h"

namespace apus {

/// Requires loops in simplified and closed form. Returns whether it changed any, which leaves `analyses` out
/// of date.
bool hoistLoopChecks(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);

}  // namespace apus
