// Before it compares solutions, swiftc favours some overloads by the look of their arguments, and tries the
// rest only if those fail. This does the same for the program's own overloads; the library's are arranged to
// need none.
#pragma once

#include "sema/solver/solver.h"

namespace apus {

enum class Favour : uint8_t { PassedOver, Neutral, Favoured };

/// How plainly `decl` takes the arguments of `call`. Only subscripts, and functions that are no members,
/// differ.
Favour favourOf(Sema& sema, Solver& solver, Decl& decl, const Call& call);
/// The type of the only argument of `call`, if that has no label and its type is plain to see; otherwise
/// null.
Type loneArgumentOf(Sema& sema, Solver& solver, const Call& call);
/// Whether `decl` has just one parameter, of exactly `type`. It then wins a tie, wherever it is declared.
bool takesExactly(Sema& sema, Decl& decl, Type type);

/// How well solved generic arguments suit a declaration, for breaking a tie. Higher is better: fewer unmet
/// `Sendable` requirements, then more that are met, then a `Never`.
using Fit = std::tuple<int, int, bool>;
Fit fitOf(Sema& sema, Solver& solver, const GenericSignature& where, const Choice& choice);

}  // namespace apus
