#pragma once

#include "sil/builder.h"

namespace apus::sil {

/// Copies the body of `source` into `target`, for specialisation and inlining. A block is copied only once
/// a copied terminator names it, so a subclass that folds a branch never sees the other side.
class Cloner {
 public:
  Cloner(TypeContext& types, Function& source, Function& target);
  virtual ~Cloner() = default;

  /// Makes the body of `target`, which has none, with the source's parameters under `mapType`.
  void cloneFunction();
  /// Copies the source's entry to the end of `start`, with `arguments` for its parameters. The other blocks
  /// follow `start`, in the source's order.
  void cloneBody(Block& start, ArrayRef<Value*> arguments);

 protected:
  TypeContext& types;
  Function& source;
  Builder builder;  ///< In the target, where the next copy goes. A hook may move it to a new block.

  /// Never given null.
  virtual Type mapType(Type type) { return type; }
  virtual SourceLoc mapLoc(SourceLoc loc) { return loc; }
  /// Emits what stands for `inst`, and returns what stands for its result, if it has one.
  /// `builder.loc` is already set. Emitting a terminator skips the rest of the block.
  virtual Value* visit(Inst& inst) { return clone(inst); }

  /// Emits a plain copy of `inst`, with its operands, types and successors mapped.
  Inst* clone(Inst& inst);
  /// `inst`'s payload, with its types mapped.
  Payload mapPayload(const Inst& inst);
  Substitutions mapSubstitutions(Substitutions substitutions);
  SmallVector<Value*, 8> mapOperands(const Inst& inst) const;
  Value* mapValue(const Value* value) const { return values[value->number]; }
  void setMapping(const Value* value, Value* copy) { values[value->number] = copy; }
  /// The copy of `block`, with its arguments. Its instructions follow later.
  Block* mapBlock(Block* block);

 private:
  std::vector<Value*> values;
  std::vector<Block*> blocks;
  std::vector<Block*> pending;
};

}  // namespace apus::sil
