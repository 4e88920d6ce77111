#pragma once

#include "sema/sema.h"

namespace apus {

/// Those of a function, or of a property's or subscript's getter.
EffectsRepr effectsOf(const Decl& decl);
/// The one member that would satisfy `requirement` but for its labels, if none has the right labels.
Decl* findMislabelledWitness(Sema& sema, Conformance& conformance, Decl& requirement);

/// Adds to `error` why each namesake of `requirement` does not satisfy it, or a stub that would.
void explainMissingWitness(Sema& sema, Diagnostic& error, Conformance& conformance, Decl& requirement);
/// Adds to `error` what keeps `conformance` from being derived, if its protocol is one that can be.
void explainUnderived(Sema& sema, Diagnostic& error, Conformance& conformance);

}  // namespace apus
