// Compiles an optimised module as several objects, at once. How it is divided depends only on the program, so
// the output is the same on any machine.
#pragma once

#include "codegen/options.h"

namespace llvm {
class GlobalValue;
class Module;
}  // namespace llvm

namespace apus {

/// Ends the name of each symbol that parts share. No other object can have such a name.
constexpr StringRef sharedSuffix = ".local";

/// Is the name of the main generator's module. Any other's is added to the symbols that it shares.
constexpr StringRef mainModuleName = "main";

/// Lets other parts name `global`.
void shareWithOtherParts(llvm::GlobalValue& global);
/// Erases the declarations and private data that nothing names.
void removeUnused(llvm::Module& module);

/// Is called on several threads, each time with a module in a context of its own.
using CompilePart = function_ref<OutputBytes(llvm::Module&)>;

/// Returns objects that together link as `module` would have.
std::vector<OutputBytes> compileInParts(llvm::Module& module, CompilePart compile);

}  // namespace apus
