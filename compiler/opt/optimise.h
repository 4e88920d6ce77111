#pragma once

#include "sema/sema.h"
#include "sil/program.h"
#include "sil/remarks.h"

namespace apus {

/// Says that any function may later be replaced, or has been compiled apart. No pass may then rely on what a
/// call does.
struct OpenWorld {
  /// What must be kept, besides what the program's entry points reach.
  ArrayRef<sil::Function*> roots;
};

/// Runs the passes for the context's optimisation level. At every level it inlines transparent functions,
/// removes coroutines, and drops the functions that are no longer used. Its decisions go to `remarks`, if
/// given.
void optimise(Sema& sema, sil::Program& program, sil::Remarks* remarks = nullptr,
              const OpenWorld* open = nullptr);

}  // namespace apus
