// SIL as text, in swiftc's form.
#pragma once

#include "sema/sema.h"
#include "sil/program.h"

namespace apus::sil {

/// Values and blocks are numbered in order. `marked`, if any, gets an arrow.
void print(Sema& sema, Function& function, raw_ostream& out, const Value* marked = nullptr);
/// Its functions, then its slots and the types that have metadata.
void print(Sema& sema, Program& program, raw_ostream& out);
/// A member as tables and dynamic calls name it: `#Shape.area!getter`.
void printMember(Sema& sema, Ref member, raw_ostream& out);
/// A function as people name it: `Shape.scaled(by:)`, `closure in total(_:)`, `Array.count.getter<Int>`.
std::string describe(Sema& sema, const Function& function);
std::string describe(Sema& sema, Ref ref);

}  // namespace apus::sil
