// Warnings about expressions that are valid, but probably not what was meant.
#pragma once

#include "sema/body/tree_builder.h"

namespace apus {

class Solver;

/// Reports a use of what is unavailable or deprecated.
void checkAvailability(const TreeBuilder& use, const Decl& decl);
/// Converts the checked `value`, with a warning if that hides an optional in an `Any`.
Expr* convertImplicitly(TreeBuilder use, Expr* value, Type type);
/// Warns if the solved `call` compares `nil` with what can never be `nil`.
void adviseOnNilComparison(const TreeBuilder& use, Solver& solver, const CallExpr& call);
/// Warns of a literal key that is repeated, which traps.
void adviseOnKeys(const TreeBuilder& use, const DictionaryLiteralExpr& literal);
/// Warns of a checked cast whose result is already known.
void adviseOnCast(const TreeBuilder& use, const CastExpr& cast);
/// Warns of a checked call that treats a value as optional though it is not, or hides that it is.
void adviseOnCall(const TreeBuilder& use, const InvokeExpr& call);

}  // namespace apus
