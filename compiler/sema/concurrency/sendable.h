#pragma once

#include "sema/sema.h"

namespace apus {

/// Whether `type` is `Sendable`, by its own word or by what it holds. In Swift 5 mode that only chooses
/// between overloads.
bool isSendable(Sema& sema, const GenericSignature& where, Type type);

}  // namespace apus
