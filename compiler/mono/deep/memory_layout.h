// What `MemoryLayout` says of a type that holds boxes: the layout that it would have without them.
#pragma once

#include "mono/emitter.h"

namespace apus::mono {

/// What the user's code is to call at `loc` in place of `callee`. It is an error if that would show the
/// bytes of a box.
Function& hidingBoxes(Specialiser& specialiser, Function& callee, SourceLoc loc);

/// The library's `_declaredLayout`.
void emitDeclaredLayout(Emitter& emitter, ArrayRef<Value*> arguments);

}  // namespace apus::mono
