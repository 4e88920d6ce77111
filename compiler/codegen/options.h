#pragma once

#include <cstdint>
#include <string>

#include "llvm/ADT/SmallString.h"

namespace apus {

/// The bytes of an object file, or of another output of code generation.
using OutputBytes = llvm::SmallString<0>;

struct CodegenOptions {
  enum class Output : uint8_t {
    IR,
    Bitcode,
    Assembly,
    Object,
    /// Any number of objects, for `linkExecutable`.
    ObjectsToLink,
  };
  enum class Optimization : uint8_t { None, Speed, Size };

  Output output = Output::ObjectsToLink;
  Optimization optimization = Optimization::None;
  /// x86-64 or AArch64 Linux.
  std::string target = "x86_64-unknown-linux-gnu";
  /// Empty for the target's baseline, or `native` for this machine.
  std::string cpu;
  /// lib/apus, where the runtime is.
  std::string libraryDirectory;
  bool debugInfo = false;
  /// Runs LLVM's verifier on the generated IR.
  bool verify = false;
  /// Whether code that the compiler cannot see is linked in. Such code may start threads.
  bool linksForeignCode = false;

  bool isOptimizing() const { return optimization != Optimization::None; }
};

}  // namespace apus
