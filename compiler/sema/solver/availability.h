#pragma once

#include "syntax/availability.h"

namespace apus {

using Availability = AvailableAttribute;

/// What all the `@available` attributes of `decl`, and of any extension that holds it, say together.
Availability availabilityOf(const Decl& decl);

}  // namespace apus
