// Turns a specialised, optimised program into LLVM IR, and that into machine code.
#pragma once

#include "codegen/options.h"
#include "llvm/Support/Error.h"
#include "sil/program.h"
#include "silgen/lowering.h"

namespace apus {

struct Patch;

/// Told the name of each phase as it ends, for `-time-passes`.
using PhaseEnded = function_ref<void(StringRef phase)>;

/// Returns one output, or for `ObjectsToLink` any number. Fails if the target or the runtime is not found.
/// Given a `patch` that cannot be made, returns none.
llvm::Expected<std::vector<OutputBytes>> generateCode(Lowering& lowering, sil::Program& program,
                                                      const CodegenOptions& options, PhaseEnded phaseEnded,
                                                      const Patch* patch = nullptr);

}  // namespace apus
