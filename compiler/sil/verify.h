#pragma once

#include "sema/sema.h"
#include "sil/program.h"

namespace apus::sil {

/// A fault that is found after this is the input's, and is reported as an ordinary error.
constexpr llvm::StringLiteral afterParsing = "parsing";

/// Checks structure, dominance, types and ownership. At the first fault it prints the function with the
/// instruction marked, says that it was found after the pass called `after`, and stops the compiler.
void verify(Sema& sema, Function& function, StringRef after);
void verify(Sema& sema, Program& program, StringRef after);

}  // namespace apus::sil
