#pragma once

#include "sema/sema.h"
#include "syntax/availability.h"

namespace apus {

using Availability = AvailableAttribute;

/// What all the `@available` attributes of `decl`, and of any extension that holds it, say together.
Availability availabilityOf(const Decl& decl);
/// Whether a use at `site` of something with `availability` gets an error or a warning.
bool isRestrictedAt(const Availability& availability, Site site);

}  // namespace apus
