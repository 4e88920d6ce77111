// Where a program has only a few closures of some type, a call of one compares its code with each and calls
// that directly. Such branches are predicted better than an indirect call, and the callee can be inlined.
// The indirect call remains for any other code, so the list need not be complete.
#pragma once

#include "llvm/IR/Instructions.h"
#include "types/type_context.h"

namespace apus {

class ClosureCalls {
 public:
  explicit ClosureCalls(TypeContext& types) : types(types) {}

  void noteClosure(const FunctionType& type, llvm::Function& code) { entryFor(type).codes.insert(&code); }
  void noteCall(const FunctionType& type, llvm::CallInst& call) { entryFor(type).calls.push_back(&call); }
  /// Requires that every function has its body.
  void makeDirect();

 private:
  struct Entry {
    SetVector<llvm::Function*> codes;
    std::vector<llvm::CallInst*> calls;
  };
  Entry& entryFor(const FunctionType& type);

  TypeContext& types;
  MapVector<Type, Entry> entries;
};

}  // namespace apus
