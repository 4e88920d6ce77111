// What can still be type-checked after a syntax error.
#pragma once

#include "syntax/decl.h"

namespace apus {

/// Takes each of the `brokenItems` out of its file, and so does with every item that may depend on one.
/// An error in what remains is not a consequence of a syntax error.
void dropBrokenItems(Context& context, ArrayRef<ModuleDecl*> modules);

}  // namespace apus
