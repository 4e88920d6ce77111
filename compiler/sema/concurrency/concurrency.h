// Checks `await` and actor isolation in a checked body, and adds the hops between executors.
//
// Every async function returns on the executor that it was called on. An isolated one, and any async closure,
// moves to its own on entry. A call hops for a callee that does not: a synchronous one on another actor, or a
// nonisolated function that is called from an actor. So code that has no actors has no hops.
#pragma once

#include "sema/sema.h"

namespace apus {

/// Checks the global actor that is written on `decl`, if any.
void checkIsolation(Sema& sema, Decl& decl);

/// Where `value` is a checked closure that `as` gives the type `written`, puts it on that type's global
/// actor.
void adoptGlobalActor(Sema& sema, Expr& value, TypeRepr& written, Site site);
/// Covers the closures and local functions in it too.
void checkConcurrency(Sema& sema, FuncDecl& function);
/// The same, for an initial value or default argument of `owner`.
void checkConcurrency(Sema& sema, Expr& value, Decl& owner);

/// Where a thunk must go to call a synchronous `witness` for an async requirement.
struct WitnessActor {
  bool isReceiver = false;
  Type globalActor = nullptr;
};
WitnessActor actorOfWitness(Sema& sema, Decl& witness);

/// Whether `expr`, under any `await`, calls a closure that opens a type. That is only a scope, which has no
/// effects but those of what is in it.
bool isOpeningCall(const Expr& expr);

}  // namespace apus
