#pragma once

#include "sil/program.h"
#include "silgen/lowering.h"

namespace apus {

/// Instances of the library that are the same in every program, and so are compiled when Apus is built.
struct Prebuilt {
  /// Those that will be linked in. The program declares them as external.
  llvm::DenseSet<StringRef> symbols;
  /// Whether this compilation makes them: it then exports each such instance that it reaches.
  bool isBeingBuilt = false;
};

/// Makes every instance, slot and runtime type that `module`'s entry point can reach, or without one its
/// public functions. The result is meaningless if errors were reported.
sil::Program specialise(Lowering& lowering, ModuleDecl& module, const Prebuilt& prebuilt = {});

}  // namespace apus
