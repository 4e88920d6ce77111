// Copies a body through an `Emitter`: a generic origin to make an instance, or an instance to inline it.
//
// Blocks are taken in reverse post-order, so all the forward edges that survive folding are known when a
// block is met. One with none is skipped. One with a single edge continues its predecessor and takes the
// edge's values as they are, which carries constants on to the next branch. A loop over a pack is unrolled.
#pragma once

#include "mono/emitter.h"
#include "sil/cfg.h"

namespace apus::mono {

inline bool isBuiltin(const Inst& inst, sil::BuiltinId id) {
  return inst.opcode == Opcode::Builtin && inst.builtin == id;
}

class BodyCopier {
 public:
  BodyCopier(Emitter& emitter, Function& source)
      : emitter(emitter),
        source(source),
        order(emitter.specialiser.orderOf(source)),
        values(source.valueCount),
        arrivals(source.blockCount) {}
  virtual ~BodyCopier() = default;

  void copy(ArrayRef<Value*> arguments) {
    arrive(source.entry(), emitter.edge(arguments));
    copyBlocks(order.blocks);
  }

 protected:
  Emitter& emitter;
  Function& source;

  /// How far a loop over a pack has got.
  struct Turn {
    Inst* next = nullptr;
    size_t position = 0;
  };
  SmallVector<Turn, 1> turns;  ///< The innermost is last.

  virtual SourceLoc mapLoc(SourceLoc loc) = 0;
  /// Copies an instruction that is not a call or a terminator.
  virtual Value* copyPlain(Inst& inst, ArrayRef<Value*> operands) = 0;
  /// May replace each of `operands` by any number of others.
  virtual void spread(Inst& inst, SmallVectorImpl<Value*>& operands) {}
  /// May replace the callee, which is the first of `operands`, and the arguments.
  virtual void resolveCall(Inst& call, SmallVectorImpl<Value*>& operands) {}
  /// Copies a `return`, a `throw` or an `unwind`.
  virtual void leave(Opcode opcode, ArrayRef<Value*> operands) = 0;

 private:
  struct Arrivals {
    SmallVector<Edge, 1> edges;
    Block* header = nullptr;  ///< The copy of a loop's header, for its back edges.
  };

  void copyBlocks(ArrayRef<Block*> blocks);
  void unroll(Block& header);
  void arrive(Block& block, Edge edge);
  bool enter(Block& block, bool isLoopHeader);
  void copyInstructions(Block& block);
  void copyTerminator(Inst& inst, ArrayRef<Value*> operands);

  const BlockOrder& order;
  std::vector<Value*> values;
  std::vector<Arrivals> arrivals;
  std::optional<sil::Dominators> dominators;
};

}  // namespace apus::mono
