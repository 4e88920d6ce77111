#pragma once

#include "mono/specialiser.h"

namespace apus::mono {

/// For each function that has any, the variables whose metadata it takes.
using HiddenParameters = DenseMap<Function*, SmallVector<Type, 2>>;

/// Makes `program` concrete, so that nothing after it need know of deep types: boxes their values, passes the
/// metadata of variables, and makes the metadata of types that mention them.
void representDeepTypes(Specialiser& specialiser, sil::Program& program, const HiddenParameters& hidden);

}  // namespace apus::mono
