// Removes the instructions and block arguments that nothing with an effect depends on.
#include "opt/pass.h"

namespace apus::opt {
namespace {

bool hasEffect(const Inst& inst) {
  switch (inst.effects()) {
    case Effects::None:
    case Effects::Allocates:
    case Effects::Reads: return false;
    default: return true;
  }
}

llvm::BitVector findLiveValues(Function& function, const Predecessors& predecessors) {
  llvm::BitVector isLive(function.valueCount);
  SmallVector<Value*, 64> pending;
  auto need = [&](Value* value) {
    if (isLive[value->number]) return;
    isLive.set(value->number);
    pending.push_back(value);
  };
  for (Block& block : function.blocks)
    for (Inst& inst : block.insts)
      if (hasEffect(inst)) need(&inst);
  while (!pending.empty()) {
    Value* value = pending.pop_back_val();
    if (auto* inst = dyn_cast<Inst>(value)) {
      if (inst->opcode == Opcode::Br) continue;
      for (Use& use : inst->operands) need(use.value);
    } else if (ArrayRef<Block*> sources = predecessors.of(*value->block); isPhi(*value, sources)) {
      for (Block* source : sources) need(source->terminator().operand(cast<BlockArgument>(value)->index));
    }
  }
  return isLive;
}

}  // namespace

bool removeDeadCode(PassContext& context, Function& function) {
  Predecessors predecessors(function);
  llvm::BitVector isLive = findLiveValues(function, predecessors);
  SmallVector<Inst*, 64> dead;
  bool freesMarkers = false;
  for (Block& block : function.blocks) {
    for (BlockArgument* argument : llvm::to_vector(block.arguments))
      if (!isLive[argument->number] && isPhi(*argument, predecessors.of(block)))
        eraseArgument(*argument, predecessors.of(block));
    for (Inst& inst : block.insts) {
      if (isLive[inst.number]) continue;
      // What a dead instruction used may be left with only markers, or as a slot that can now be promoted.
      for (Use& use : inst.operands)
        freesMarkers |= isLive[use.value->number] && (use.value->isAddress || context.isCounted(*use.value));
      inst.setOperands({});
      dead.push_back(&inst);
    }
  }
  for (Inst* inst : dead) inst->erase();
  return freesMarkers;
}

}  // namespace apus::opt
