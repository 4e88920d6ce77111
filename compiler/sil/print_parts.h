// What the printers of functions and of programs share.
#pragma once

#include "sil/print.h"

namespace apus::sil {

/// Empty where a function is printed without its program.
using SlotNumbers = DenseMap<const Slot*, unsigned>;

void printWithSlots(Sema& sema, Function& function, const SlotNumbers& slots, raw_ostream& out);
/// A thin function's type shows how each parameter is passed.
void printType(TypeContext& types, Type type, raw_ostream& out);
void printSubstitutions(Substitutions substitutions, raw_ostream& out);

}  // namespace apus::sil
