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

/// A machine serves one thread at a time.
std::unique_ptr<llvm::TargetMachine> copyOf(const llvm::TargetMachine& machine);

/// The first stage of LLVM's optimiser: inlining, and all else that needs the whole program.
void optimiseAcrossFunctions(llvm::Module& module, llvm::TargetMachine& machine);
/// The second, which can run on a part of the program.
void optimiseEachFunction(llvm::Module& module, llvm::TargetMachine& machine);
/// Turns each function that can suspend into ordinary ones. Every build needs it, before any pass that could
/// keep a thread-local address across a suspension.
void splitAsyncFunctions(llvm::Module& module, llvm::TargetMachine& machine);

OutputBytes writeModule(llvm::Module& module, llvm::TargetMachine& machine, CodegenOptions::Output output);

}  // namespace apus
