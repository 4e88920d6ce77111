// Translates one function of LLVM IR to x86-64, an instruction at a time.
#pragma once

#include "codegen/quick/values.h"
#include "llvm/IR/IntrinsicInst.h"

namespace apus::quick {

/// A method that returns false has met something that it leaves to LLVM.
class Translator {
 public:
  explicit Translator(llvm::Function& function) : function(function) {}

  bool run();

  /// The code is the first followed by the second. It always begins `push rbp; mov rbp, rsp`.
  Assembler prologue, out;

 private:
  // Control flow, calls and memory (translator.cpp)

  bool translate(llvm::Instruction& instruction);
  void receiveArguments();
  void writePrologue();
  Label labelOf(llvm::BasicBlock* block);
  void jumpTo(llvm::BasicBlock* target);
  void setPhis(llvm::BasicBlock& target);
  void branch(llvm::BranchInst& branch);
  void search(Reg subject, ArrayRef<std::pair<uint64_t, llvm::BasicBlock*>> cases,
              llvm::BasicBlock* otherwise);
  bool call(llvm::CallInst& call);
  /// Sets each of `results` to the instruction that takes that result of `call`, if any does.
  bool findResults(llvm::CallInst& call, MutableArrayRef<llvm::Instruction*> results);
  bool receiveResults(llvm::CallInst& call);
  void callWith(llvm::CallInst& call, llvm::Value* callee, unsigned argumentCount);
  void memoryIntrinsic(llvm::MemIntrinsic& intrinsic);
  bool access(llvm::Instruction& instruction);

  // Arithmetic (arithmetic.cpp)

  bool compute(llvm::Instruction& instruction);
  bool intrinsic(llvm::IntrinsicInst& call);
  /// Defines `value` as the low bits of `reg`.
  void defineTruncated(llvm::Value& value, Reg reg);
  void defineCondition(llvm::Instruction& instruction, Condition condition);
  Reg takeSigned(llvm::Value* value);
  void apply(Alu operation, Reg left, llvm::Value* right);
  void binary(llvm::Instruction& instruction, Alu operation);
  void shift(llvm::Instruction& instruction, Shift direction);
  void divide(llvm::Instruction& instruction, bool isSigned, Reg result);
  void compare(llvm::ICmpInst& comparison);
  bool checked(llvm::WithOverflowInst& call);
  void countBits(llvm::IntrinsicInst& call);
  void floating(llvm::Instruction& instruction, uint32_t opcode);
  void round(llvm::IntrinsicInst& call, unsigned mode);
  bool compareFloating(llvm::FCmpInst& comparison);
  bool convertFloating(llvm::Instruction& instruction);

  llvm::Function& function;
  Values values{out};
  llvm::BasicBlock* current = nullptr;
  llvm::SmallDenseMap<llvm::BasicBlock*, Label, 16> labels;
  /// A Boolean that is only in the flags, on its way to the block's branch.
  std::optional<Condition> pending;
  /// The most bytes of arguments that any call passes on the stack.
  unsigned argumentSpace = 0;
};

/// Requires a word.
inline unsigned widthOf(const llvm::Value* value) {
  return value->getType()->isPointerTy() ? 64 : value->getType()->getScalarSizeInBits();
}

}  // namespace apus::quick
