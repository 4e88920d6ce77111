#pragma once

#include "opt/pass.h"

namespace apus::opt {

/// A simpler value that equals the result of the builtin `inst`, or null. May add instructions before it.
Value* foldBuiltin(PassContext& context, Inst& inst);

/// Deletes a marker that keeps nothing alive, or moves it to the values that it does. Returns whether it did.
bool foldMarker(PassContext& context, Inst& marker);

}  // namespace apus::opt
