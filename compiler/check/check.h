#pragma once

#include "silgen/lowering.h"

namespace apus {

/// Defines `function` and runs the mandatory passes on it, once, making raw SIL canonical.
/// Returns false if it has errors.
bool canonicalise(Lowering& lowering, sil::Function& function);

/// Removes each copy of a value that cannot be copied, resolves each `assign` and `mark_uninitialized`, and
/// reports what is used before it has a value.
void checkInitialisation(Lowering& lowering, sil::Function& function);

}  // namespace apus
