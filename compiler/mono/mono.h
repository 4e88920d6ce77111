#pragma once

#include "sil/program.h"
#include "silgen/lowering.h"

namespace apus {

/// Makes every instance, slot and runtime type that `module`'s entry point can reach, or without one its
/// public functions. The result is meaningless if errors were reported.
sil::Program specialise(Lowering& lowering, ModuleDecl& module);

}  // namespace apus
