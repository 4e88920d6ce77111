// LLVM's part: optimising a module, and turning it into machine code.
#pragma once

#include <memory>

#include "codegen/options.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

namespace apus {

/// Fails if the target or the processor is unknown.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createTargetMachine(const CodegenOptions& options);

/// Runs LLVM's optimiser, and inlines the runtime's fast paths.
void optimiseModule(llvm::Module& module, llvm::TargetMachine& machine);

OutputBytes writeModule(llvm::Module& module, llvm::TargetMachine& machine, CodegenOptions::Output output);

}  // namespace apus
