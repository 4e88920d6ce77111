// What the printers of functions and of programs share.
#pragma once

#include "sil/print.h"

namespace apus::sil {

/// Empty where a function is printed without its program.
using SlotNumbers = DenseMap<const Slot*, unsigned>;
SlotNumbers numberSlots(const Program* program);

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

struct TypePrinter {
  /// What a function value is known to be. Either part may be empty.
  struct Callee {
    Ref ref;
    const Function* function = nullptr;
  };
  static Callee calleeOf(const Value& value);

  Sema& sema;
  raw_ostream& out;
  /// The function that the types are in, if they are to carry all of swiftc's marks.
  const Function* reader = nullptr;
  bool isExact = false;  ///< See `spelledExactly`.

  /// A thin function's type shows how each parameter is passed.
  void print(Type type, Callee callee);
  void print(Type type) { print(type, {}); }
  void print(Substitutions substitutions);
  void printPlain(Type type);
};

/// What the parts of one function are printed with.
struct FunctionText {
  Sema& sema;
  Function& function;
  raw_ostream& out;
  PrintedNames names{function};
  TypePrinter types{sema, out, function.signature ? &function : nullptr};
  std::optional<Notes> notes;

  /// Whether it is part of a module, and so has all of swiftc's spellings.
  bool isSpelled() const { return types.reader != nullptr; }
  void printTypeOf(const Value& value, bool showsAddress = true);
  void printInst(Inst& inst);
};

}  // namespace apus::sil
