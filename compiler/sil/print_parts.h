// What the printers of functions and of programs share.
#pragma once

#include "sil/print.h"

namespace apus::sil {

/// Empty where a function is printed without its program.
using SlotNumbers = DenseMap<const Slot*, unsigned>;

/// A stand-in that prints as `type` does, but tells apart the `some` types that messages spell alike.
Type spelledExactly(Sema& sema, Type type);

/// Prints what an instruction of a module must say, beyond swiftc's form, to be read back exactly.
class Notes {
 public:
  Notes(Sema& sema, Function& function, raw_ostream& out) : sema(sema), function(function), out(out) {}

  /// Tells `decl` from others of its name, unless it is the first of them.
  void printOverload(Decl& decl);
  void printAfter(Inst& inst);

 private:
  void printPlace(SourceLoc loc);

  Sema& sema;
  Function& function;
  raw_ostream& out;
  SourceLoc place;
  llvm::StringMap<SetVector<Decl*>> locals;
};

void printWithSlots(Sema& sema, Function& function, const SlotNumbers& slots, raw_ostream& out);
/// A thin function's type shows how each parameter is passed.
void printType(TypeContext& types, Type type, raw_ostream& out);
void printSubstitutions(Substitutions substitutions, raw_ostream& out);

}  // namespace apus::sil
