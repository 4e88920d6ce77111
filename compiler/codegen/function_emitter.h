// Translates one SIL function to LLVM IR, an instruction at a time.
#pragma once

#include "codegen/calls.h"
#include "codegen/generator.h"

namespace apus {

class FunctionEmitter {
 public:
  FunctionEmitter(Generator& generator, sil::Function& source, llvm::Function* function);

  void emitBody();

 private:
  /// What a SIL value became. An address is one part.
  struct Lowered {
    Parts parts;
    /// Of an address: see `Address::property`.
    llvm::MDNode* property = nullptr;
    /// Of a big value: it is in memory that may change once its borrow ends.
    bool isView = false;
  };

  const Shape& shapeOf(const sil::Value* value) { return generator.shapeOf(value->type); }
  PartsRef partsOf(const sil::Value* value) const { return values[value->number].parts; }
  llvm::Value* scalarOf(const sil::Value* value) const { return partsOf(value).front(); }
  Address addressOf(const sil::Value* value) const {
    return {scalarOf(value), values[value->number].property};
  }
  /// The value itself, or the one at an address, for immediate use.
  Parts valueOrContents(const sil::Value* value);
  void define(const sil::Value& value, Parts parts) { values[value.number].parts = std::move(parts); }
  void define(const sil::Value& value, Address address) {
    values[value.number] = {{address.pointer}, address.property};
  }
  /// Defines a value whose parts may point into those of `whole`.
  void defineWithin(const sil::Value& value, Parts parts, const sil::Value* whole);

  void emit(sil::Inst& inst);
  void describeVariable(const sil::Inst& inst);
  Parts emitStringLiteral(const sil::Inst& inst);
  void emitStore(const sil::Inst& inst);
  void emitOnce(const sil::Inst& inst);
  void emitAccess(const sil::Inst& inst);
  void emitConvert(const sil::Inst& inst);

  // Control flow and calls (emit_control_flow.cpp)

  llvm::BasicBlock* blockOf(const sil::Block* block) const { return blocks[block->number]; }
  void emitBranch(const sil::Inst& inst);
  void emitSwitch(const sil::Inst& inst);
  void emitCondFail(const sil::Inst& inst);
  /// The block that stops with `inst`'s text and location.
  llvm::BasicBlock* trapBlock(const sil::Inst& inst);
  void emitApply(const sil::Inst& inst);

  // Closures (emit_closures.cpp)

  Parts emitPartialApply(const sil::Inst& inst);

  // Objects and dispatch (emit_objects.cpp)

  llvm::Value* allocateCell(const Cell& cell);
  llvm::Value* emitAllocRef(const sil::Inst& inst);
  llvm::Value* emitAllocWithTail(const sil::Inst& inst);
  void emitDeallocRef(const sil::Inst& inst);
  Address emitRefElementAddr(const sil::Inst& inst);
  Parts emitRefToStorage(const sil::Inst& inst);
  Parts emitStrongCopy(const sil::Inst& inst);
  llvm::Value* emitIsSubclass(const sil::Inst& inst);
  llvm::Value* emitClassMethod(const sil::Inst& inst);
  llvm::Value* classOf(llvm::Value* object);
  llvm::Value* typeIdOf(const sil::Value* value);

  // Existentials (emit_existentials.cpp)

  const Cell* boxFor(ExistentialForm form, Type type);
  Parts emitInitExistential(const sil::Inst& inst);
  void emitExistentialPayload(const sil::Inst& inst);
  llvm::Value* emitExistentialPayloadAddr(const sil::Inst& inst);
  /// The metadata that `type_id` is defined by.
  llvm::Value* metadataIn(const sil::Value* value);

  // Builtins (emit_builtins.cpp)

  Parts emitBuiltin(const sil::Inst& inst);
  Parts emitArithmetic(const sil::Inst& inst);
  llvm::Value* emitAssumeNonNegative(llvm::Value* value);
  llvm::Value* emitIsUnique(const sil::Value* address);
  llvm::Value* emitEnumTag(const sil::Value* value);
  Parts emitReinterpret(const sil::Inst& inst);

  Generator& generator;
  sil::Function& source;
  const Signature& signature;
  ValueBuilder builder;
  std::optional<FunctionDebugInfo> debugInfo;
  /// Null unless the function can suspend.
  std::unique_ptr<AsyncFrame> frame;
  std::vector<Lowered> values;
  std::vector<llvm::BasicBlock*> blocks;
  /// The record of each tracked access.
  DenseMap<const sil::Value*, llvm::Value*> accesses;
  /// The blocks that trap, by their text and line.
  DenseMap<std::pair<llvm::Constant*, unsigned>, llvm::BasicBlock*> traps;
};

}  // namespace apus
