#pragma once

#include "sema/sema.h"
#include "sil/program.h"

namespace apus {

/// Runs the passes for the context's optimisation level. At every level it inlines transparent functions,
/// removes coroutines, and drops the functions that are no longer used.
void optimise(Sema& sema, sil::Program& program);

}  // namespace apus
