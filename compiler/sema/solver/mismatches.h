// Says why a value does not have the type that its place needs, and how to mend that.
#pragma once

#include "sema/solver/constraint.h"

namespace apus {

void reportConversionFailure(Sema& sema, Expr& value, Type from, Type to, Purpose purpose);
/// Notes the ways to unwrap the optional `value`, before a use of a member if `isBase`.
void suggestUnwrapping(Sema& sema, Diagnostic& error, Expr& value, bool isBase);
void reportNeedsInstance(Diagnostics& diagnostics, SourceLoc loc, Name member, Type instance);
/// Whether it is one of the library's integer or floating-point types.
bool isNumber(TypeContext& types, Type type);

}  // namespace apus
