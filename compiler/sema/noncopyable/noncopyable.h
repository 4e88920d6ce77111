// Which types can be copied, and where the others may appear. Whether a use of such a value needs a copy is
// decided on SIL, by check/moves.cpp.
#pragma once

#include "sema/decls/state.h"

namespace apus {

/// Whether `decl`, a type, says `~Copyable`.
bool suppressesCopying(const ContainerDecl& decl);
/// Whether only copyable types can conform to `protocol`.
bool requiresCopying(const NominalDecl& protocol);
/// Whether `type`, as seen at `site`, may be one that cannot be copied.
bool isNoncopyable(Sema& sema, Type type, const Decl* site);
/// Whether the generic parameter `param` accepts noncopyable types at `site`.
bool acceptsNoncopyable(Sema& sema, const GenericParamType& param, const Decl* site);
/// `type`, which `any repr` resolves to, made to admit noncopyable values if `repr` says `~Copyable`.
Type withSuppression(Sema& sema, TypeRepr* repr, Type type);
/// Whether copying or destroying a value of `type` is known to take nothing but its bytes.
bool isPlainData(Sema& sema, Type type);
/// The `deinit` of a struct; otherwise null.
FuncDecl* valueDeinitialiser(const NominalDecl& nominal);

/// Turns each `discard self` in an unchecked body into a call of the library's `_discard`.
void expandDiscards(Sema& sema, FuncDecl& function);
/// Checks the uses of noncopyable types in and under the checked `decls`.
void checkNoncopyableUses(Sema& sema, ArrayRef<Decl*> decls);

}  // namespace apus
