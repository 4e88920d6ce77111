// The quick back end, for debug builds on x86-64. It compiles a function in two passes over its IR, where
// LLVM takes some seventy. What it has no code for, such as a 128-bit integer, it leaves to LLVM.
#pragma once

#include "codegen/options.h"
#include "codegen/quick/assembler.h"

namespace llvm {
class Function;
}

namespace apus::quick {

/// An object file that takes functions from a module, and links with the rest of that module.
class Object {
 public:
  /// Compiles `function` and deletes its body, or returns false.
  bool take(llvm::Function& function);
  /// Shares each symbol that both this and the module need. If `isReplaceable`, every function is shared and
  /// weak.
  OutputBytes finish(bool isReplaceable);

 private:
  struct Extent {
    uint32_t start, size;
  };

  std::string code;
  MapVector<llvm::GlobalValue*, Extent> functions;
  std::deque<Reference> references;
};

}  // namespace apus::quick
