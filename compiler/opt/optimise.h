#pragma once

#include "sema/sema.h"
#include "sil/program.h"
#include "sil/remarks.h"

namespace apus {

/// Runs the passes for the context's optimisation level. At every level it inlines transparent functions,
/// removes coroutines, and drops the functions that are no longer used. Its decisions go to `remarks`, if
/// given.
void optimise(Sema& sema, sil::Program& program, sil::Remarks* remarks = nullptr);

}  // namespace apus
