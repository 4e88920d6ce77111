#pragma once

#include "sema/sema.h"

namespace apus {

/// Reports each modifier that means nothing where it is, on `decl` or a member at any depth, and takes it
/// off. This comes before any use of `decl`, so no other code has to allow for it.
void dropMisplacedModifiers(Sema& sema, Decl& decl);

}  // namespace apus
