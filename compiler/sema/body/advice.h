// Warnings about expressions that are valid, but probably not what was meant.
#pragma once

#include "sema/body/tree_builder.h"

namespace apus {

/// Reports a use of what is unavailable or deprecated.
void checkAvailability(const TreeBuilder& use, const Decl& decl);
/// Warns of a checked cast whose result is already known.
void adviseOnCast(const TreeBuilder& use, const CastExpr& cast);
/// Warns of a checked call that treats a value as optional though it is not, or hides that it is.
void adviseOnCall(const TreeBuilder& use, const InvokeExpr& call);

}  // namespace apus
