#pragma once

#include "sema/sema.h"

namespace apus {

/// The one member that would satisfy `requirement` but for its labels, if none has the right labels.
Decl* findMislabelledWitness(Sema& sema, Conformance& conformance, Decl& requirement);

}  // namespace apus
