#pragma once

#include "mono/emitter.h"

namespace apus::mono {

/// `value as? target`. Borrows `value`, and returns an owned optional.
Value* emitCast(Emitter& emitter, Value* value, Type target);

}  // namespace apus::mono
