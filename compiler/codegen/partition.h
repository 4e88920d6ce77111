// Compiles a big module as several, at once. How it is divided depends only on the module, so the output is
// the same on any machine.
#pragma once

#include "codegen/options.h"

namespace llvm {
class Module;
}

namespace apus {

/// Returns the result of `compile` for each part, which together link as `module` would. `compile` is called
/// on several threads. `module` is used up.
std::vector<OutputBytes> compileInParts(llvm::Module& module, bool canSplit,
                                        function_ref<OutputBytes(llvm::Module&)> compile);

}  // namespace apus
