// The mandatory passes that `canonicalise` runs. Each file says what its pass does.
#pragma once

#include "check/check.h"

namespace apus {

/// Removes what follows a call that never returns, and the other side of a branch on a literal.
void cutDeadEnds(Lowering& lowering, sil::Function& function);
/// Turns each copy of a value that cannot be copied into a move or an alias. Returns false if one must stay.
/// Definite initialisation must follow, to check the moves.
bool removeCopies(Lowering& lowering, sil::Function& function);
void propagateConstants(Lowering& lowering, sil::Function& function);
void devirtualisePrivateMethods(Lowering& lowering, sil::Function& function);
void expandMessageSends(Lowering& lowering, sil::Function& function);
void checkExits(Lowering& lowering, sil::Function& function);
void checkExclusivity(Lowering& lowering, sil::Function& function);

}  // namespace apus
