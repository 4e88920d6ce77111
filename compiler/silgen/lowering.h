#pragma once

#include "sema/sema.h"
#include "sil/ir.h"

namespace apus {

/// Turns checked declarations into raw SIL, one function at a time and only when asked.
class Lowering {
 public:
  explicit Lowering(Sema& sema);
  ~Lowering();

  Sema& sema;

  /// The function for `ref`, with its type but perhaps no body yet.
  sil::Function& declare(sil::Ref ref);
  /// Gives `function` its body, unless it has one or is external. Returns false if its source has errors.
  bool define(sil::Function& function);
  /// Every function that `module`'s source gives rise to, closures included, defined and in source order.
  std::vector<sil::Function*> lowerModule(ModuleDecl& module);

  /// The thin type of `ref`, which may be a protocol's requirement, in its own generic parameters.
  const FunctionType* typeOf(sil::Ref ref);

  /// A function, with the substitutions to call it with.
  struct Callee {
    sil::Function* function = nullptr;
    Substitutions substitutions;
  };

  /// What a `witness_method` calls when `Self` is a struct, enum or class: the witness itself if it
  /// has exactly the requirement's type and static dispatch, and otherwise a thunk.
  Callee witness(sil::Ref requirement, Substitutions substitutions);
  /// What a `class_method` calls on an instance of exactly `dynamicClass`. Its type is the member's, but for
  /// the classes of `self` and of references; any other difference gets a thunk.
  Callee implementation(sil::Ref member, Substitutions substitutions, Type dynamicClass);
  /// The vtable slots that a class adds to its superclass's, in order. A `class_method` always names one
  /// of these, rather than an override.
  ArrayRef<sil::Ref> newSlots(NominalDecl& classDecl);

  /// Prints `module`'s `sil_vtable` and `sil_witness_table` sections, with the thunks that they name.
  void printTables(ModuleDecl& module, raw_ostream& out);
};

}  // namespace apus
