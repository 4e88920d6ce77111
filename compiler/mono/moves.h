// Values that cannot be copied. Specialisation calls their `deinit`s outright, so that afterwards to copy or
// destroy one is only to count its references, as for any other value.
#pragma once

#include "mono/emitter.h"

namespace apus::mono {

/// If an origin's instruction is about such a value, emits what it means and returns its result, or null.
std::optional<Value*> expandMove(Emitter& emitter, Opcode opcode, ArrayRef<Value*> operands);

}  // namespace apus::mono
