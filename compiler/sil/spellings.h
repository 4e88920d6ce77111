// swiftc names some instructions by their types, where instructions.def has one name for all: a `convert` to
// a superclass is an `upcast`. A module's SIL is printed with those names. Either kind of name parses.
#pragma once

#include "sema/sema.h"
#include "sil/ir.h"

namespace apus::sil {

struct Spelling {
  Opcode opcode;
  StringRef mnemonic;
  bool (*fits)(Sema& sema, const Inst& inst);
  bool setsFlag = false;
};

ArrayRef<Spelling> allSpellings();
/// The first that fits `inst`, or null.
const Spelling* spellingOf(Sema& sema, const Inst& inst);

/// Whether the layout of `type` is unknown to `function`, which may be generic.
bool isOpaque(Sema& sema, const Function& function, Type type);

/// What its declaration says of a function or a global: `private`, `hidden`, or nothing if it is public.
StringRef linkageOf(const Decl& decl);
StringRef linkageOf(const Function& function);
/// The mark, if any, for the part that `function` plays, such as `global_init`.
StringRef roleOf(Sema& sema, const Function& function);

}  // namespace apus::sil
