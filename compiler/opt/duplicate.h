// Copying blocks within a function, for jump threading and loop versions.
#pragma once

#include "opt/pass.h"

namespace apus::opt {

/// Whether `region` can be copied: it makes nothing that has an identity on the stack, or an address that
/// is used outside it and cannot be worked out again there.
bool canDuplicate(ArrayRef<Block*> region);

/// Sends each value of `region` that is used outside it through a new stack slot, so that copies of the
/// region can supply it too. `promoteSlots` turns these back into values.
void routeThroughSlots(PassContext& context, ArrayRef<Block*> region);

/// Copies `region`, whose blocks come after those that dominate them. Branches within it go to the copies,
/// which are returned in the same order.
SmallVector<Block*, 8> duplicate(PassContext& context, ArrayRef<Block*> region);

}  // namespace apus::opt
