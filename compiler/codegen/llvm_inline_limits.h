#pragma once

namespace llvm {
class Module;
}

namespace apus {

/// Forbids the inlining that would lengthen a build by more than it could gain. Requires branch weights.
void limitInlining(llvm::Module& module);

}  // namespace apus
