#pragma once

#include "sema/solver/solver.h"

namespace apus {

/// An overload that does not take its arguments, and why.
struct Misfit {
  Decl* decl;
  Failure failure;
};

/// The failure that best says what is wrong with a call, or null if no overload stands out.
const Failure* nearestMisfit(Sema& sema, SmallVectorImpl<Misfit>& misfits);

}  // namespace apus
