// The tables that message sends need. See docs/internals/messages.md.
#pragma once

#include "sema/objc/objc.h"
#include "sil/ir.h"

namespace apus {
class Lowering;
}

namespace apus::silgen {

class Messages {
 public:
  explicit Messages(Lowering& lowering) : lowering(lowering) {}

  /// A method, or a property's getter and any setter.
  SmallVector<sil::Ref, 2> entriesOf(Decl& member);
  /// The number of a method's or accessor's selector.
  unsigned selectorOf(sil::Ref entry);
  /// Numbers the selectors of a type's members, and remembers a class for `NSClassFromString`.
  void noteType(NominalDecl& nominal);
  /// All the program's selectors in order, each followed by a space. Requires that the user's are numbered.
  std::string selectorList();
  /// `objc::mentionedSelectors`, worked out once.
  const llvm::StringSet<>& mentionedSelectors();
  /// The classes that are not generic, and the `@objc` protocols.
  ArrayRef<NominalDecl*> declaredTypes();

  /// The type of an implementation: a C function of the receiver, the selector and the arguments, all
  /// borrowed. `params` are some of those of `method`.
  const FunctionType* implementationType(Type receiver, ArrayRef<Type> params, const FunctionType& method);
  /// The implementation that calls `entry`.
  sil::Function& thunk(sil::Ref entry);
  /// Makes the instance of one of the runtime's `@_builtin` functions, whose body depends on the types.
  sil::Function& supply(FuncDecl& builtin, Substitutions substitutions);

 private:
  void noteAllTypes();

  Lowering& lowering;
  llvm::StringMap<unsigned> numbers;
  std::vector<StringRef> selectors;
  std::optional<llvm::StringSet<>> mentioned;
  SetVector<NominalDecl*> knownTypes;
  DenseMap<std::pair<Decl*, unsigned>, sil::Function*> thunks;
};

}  // namespace apus::silgen
