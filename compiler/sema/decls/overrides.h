#pragma once

#include "sema/decls/state.h"

namespace apus {

/// Whether an override may give a `sub` where a `super` was promised: a subclass, or a non-optional.
bool isSubtypeForOverride(Sema& sema, Type sub, Type super, const GenericSignature& where);
/// The type of `base`, a superclass's member, in the generic parameters of `decl`; or null if it has another
/// number of its own.
Type typeAsOverridden(Sema& sema, Decl& base, Decl& decl);

/// Whether `decl` is just as like another member of the class that declares `base`.
bool overridesSeveral(Sema& sema, Decl& decl, Decl& base);

}  // namespace apus
