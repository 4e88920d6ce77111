// Values that cannot be copied.
//
// Later phases copy values freely, so they never see one whose copy would matter. A struct with a `deinit` is
// checked as a struct and then compiled as a final class: having one owner, it cannot tell the difference.
// Each use that consumes a variable becomes an explicit `consume`, which ends the variable's life there and
// makes any later use an error. A copy that remains can only delay a `deinit`, never repeat it.
#pragma once

#include "sema/decls/state.h"

namespace apus {

/// Whether `decl`, a type, says `~Copyable`.
bool suppressesCopying(const ContainerDecl& decl);
/// Whether `type`, as seen at `site`, may be one that cannot be copied.
bool isNoncopyable(Sema& sema, Type type, const Decl* site);
/// Whether the generic parameter `param` accepts noncopyable types at `site`.
bool acceptsNoncopyable(Sema& sema, const GenericParamType& param, const Decl* site);
/// `type`, which `any repr` resolves to, made to admit noncopyable values if `repr` says `~Copyable`.
Type withSuppression(Sema& sema, TypeRepr* repr, Type type);
/// The `deinit` of a struct; otherwise null.
FuncDecl* valueDeinitialiser(const NominalDecl& nominal);

/// For a struct with a `deinit`, the implicit property that `discard self` sets; otherwise null.
VarDecl* discardFlag(Sema& sema, NominalDecl& nominal);
/// Rewrites `discard self` in an unchecked body, and makes a struct's `deinit` heed it.
void expandDiscards(Sema& sema, FuncDecl& function);

/// Where one branch of the checked `stmt` consumes a variable, makes the others destroy it.
void balanceBranches(Sema& sema, Stmt& stmt, const Decl& site);
/// Checks the uses of noncopyable types in and under the checked `decls`, and makes their moves explicit.
void checkNoncopyableUses(Sema& sema, ArrayRef<Decl*> decls);
/// Turns each struct with a `deinit` among the checked `decls` into a class.
void lowerValueDeinitialisers(Sema& sema, ArrayRef<Decl*> decls);

}  // namespace apus
