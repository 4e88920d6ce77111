// Cuts very long functions into pieces.
#pragma once

namespace llvm {
class Module;
}

namespace apus {

/// Many of LLVM's passes take time that grows faster than a function's length, and a script is one function.
/// No loop is cut, so each piece is called at most once for each call of the whole.
void cutLongFunctions(llvm::Module& module);

}  // namespace apus
