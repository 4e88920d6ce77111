#pragma once

#include "sema/decls/state.h"

namespace apus {

/// The raw value of each case, as a Swift literal; empty where a case lacks one that it needs.
std::vector<std::string> rawValueLiterals(Sema& sema, NominalDecl& enumeration);
/// A stored property or payload that keeps `conformance` from being derived, by not conforming; or null.
VarDecl* nonconformingPart(Sema& sema, Conformance& conformance);

}  // namespace apus
