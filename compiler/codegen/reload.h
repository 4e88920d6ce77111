#pragma once

#include "codegen/options.h"
#include "llvm/Support/Error.h"

namespace apus {

/// Turns the bitcode of an unoptimised program into the object file of a shared library, whose
/// `apus_resume` runs `main` on the variables and heap that earlier versions of the program have left.
llvm::Expected<OutputBytes> makeResumable(StringRef bitcode, const CodegenOptions& options);

}  // namespace apus
