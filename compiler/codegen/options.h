#pragma once

#include "base/context.h"

namespace apus {

/// The bytes of an object file, or of another output of code generation.
using OutputBytes = llvm::SmallString<0>;

/// The settings of the whole compilation, and those that only code generation reads.
struct CodegenOptions : Options {
  enum class Output : uint8_t {
    IR,
    Bitcode,
    Assembly,
    Object,
    /// Any number of objects, for `linkExecutable`.
    ObjectsToLink,
  };

  Output output = Output::ObjectsToLink;
  /// Empty for the target's baseline, or `native` for this machine.
  std::string cpu;
  /// lib/apus, where the runtime is.
  std::string libraryDirectory;
  /// What debug information calls the current folder, if not its real name.
  std::string compilationDirectory;
  /// Whether code that the compiler cannot see is linked in. Such code may start threads.
  bool linksForeignCode = false;
  /// Whether a later build may replace some of the functions, which it finds by their mangled names.
  bool isIncremental = false;

  /// Whether a debug build may use codegen/quick. It leaves to LLVM each function that has debug information.
  bool allowsQuickCode() const { return cpu.empty(); }
};

}  // namespace apus
