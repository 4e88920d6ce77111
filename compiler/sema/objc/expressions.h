// The expressions that involve selectors.
#pragma once

#include "sema/body/tree_builder.h"
#include "sema/objc/objc.h"

namespace apus::objc {

/// Returns the unchecked expression that a `#selector` or `#keyPath` stands for, or reports why there is none
/// and returns null. `typeOfBase` gives the type that an expression names or has, or null after an error.
Expr* expandPound(TreeBuilder builder, MarkedExpr& pound, function_ref<Type(Expr&)> typeOfBase);

/// Turns `x.f?(a: 1)` into `x.f(a:)?(1)` if `f(a:)` has a selector, since a function value takes no labels.
void moveLabelsToMember(Sema& sema, CallExpr& call);

/// An optional that holds `use(base)` if `base` responds to the selector of `member`.
Expr* ifResponds(TreeBuilder builder, Decl& member, Expr* base, function_ref<Expr*(Expr*)> use);

}  // namespace apus::objc
