// Tidies the control-flow graph: removes block arguments that are always the same value, joins a block to
// its only predecessor, and skips blocks that only branch on.
#include "opt/pass.h"

namespace apus::opt {
namespace {

Value* onlyIncoming(BlockArgument& phi, ArrayRef<Block*> predecessors) {
  Value* only = nullptr;
  for (Block* source : predecessors) {
    Value* incoming = source->terminator().operand(phi.index);
    if (incoming == &phi || incoming == only) continue;
    if (only) return nullptr;
    only = incoming;
  }
  return only;
}

/// If each predecessor passes a new aggregate of the same form, passes its parts instead.
bool splitPhi(PassContext& context, BlockArgument& phi, ArrayRef<Block*> predecessors) {
  constexpr size_t mostParts = 6;
  Inst* model = instIf(predecessors[0]->terminator().operand(phi.index), isAggregate);
  if (!model || model->operands.size() > mostParts) return false;
  for (Block* source : predecessors) {
    Inst* incoming = instIf(source->terminator().operand(phi.index), isAggregate);
    if (!incoming || incoming->index != model->index) return false;
  }
  SmallVector<Value*, 8> parts;
  for (Use& part : model->operands) parts.push_back(phi.block->addArgument(part.value->type));
  for (Block* source : predecessors) {
    auto passed = source->terminator().operandValues();
    llvm::append_range(passed, cast<Inst>(passed[phi.index])->operandValues());
    source->terminator().setOperands(passed);
  }
  phi.replaceAllUsesWith(
      context.before(phi.block->insts.front()).emit(model->opcode, phi.type, parts, *model));
  return true;
}

bool simplifyPhis(PassContext& context, Block& block, ArrayRef<Block*> predecessors) {
  if (block.arguments.empty() || !isPhi(*block.arguments[0], predecessors)) return false;
  bool changed = false;
  for (BlockArgument* phi : llvm::to_vector(block.arguments)) {
    if (Value* only = onlyIncoming(*phi, predecessors))
      phi->replaceAllUsesWith(only);
    else if (!splitPhi(context, *phi, predecessors))
      continue;
    eraseArgument(*phi, predecessors);
    changed = true;
  }
  return changed;
}

/// Whether `block` does nothing but pass its own arguments, or other values, to another block.
bool onlyForwards(Block& block) {
  Inst& branch = block.insts.front();
  if (branch.opcode != Opcode::Br || branch.successors[0] == &block) return false;
  return llvm::all_of(block.arguments, [&](BlockArgument* argument) {
    return llvm::all_of(argument->uses(), [&](Use* use) { return use->user == &branch; });
  });
}

bool skipForwardingBlock(Inst& terminator, Block*& successor) {
  if (terminator.opcode == Opcode::TryApply || !onlyForwards(*successor)) return false;
  Inst& onward = successor->terminator();
  if (terminator.opcode == Opcode::Br) {
    auto passed = onward.operandValues();
    for (Value*& value : passed)
      if (value->isArgument && value->block == successor)
        value = terminator.operand(cast<BlockArgument>(value)->index);
    terminator.setOperands(passed);
  } else if (!onward.operands.empty() || terminator.opcode == Opcode::Yield) {
    return false;
  }
  successor = onward.successors[0];
  return true;
}

}  // namespace

bool simplifyBranches(PassContext& context, Function& function) {
  if (&function.entry() == &function.blocks.back()) return false;
  bool changed = false;
  Predecessors predecessors(function);
  for (Block& block : function.blocks) changed |= simplifyPhis(context, block, predecessors.of(block));
  for (Block& block : function.blocks) {
    for (Inst* branch = &block.terminator(); branch->opcode == Opcode::Br; branch = &block.terminator()) {
      if (branch->successors[0] == &block || predecessors.of(*branch->successors[0]).size() != 1) break;
      mergeWithSuccessor(block);
    }
  }
  // The limit ends the walk round an empty loop.
  constexpr unsigned mostSkips = 8;
  bool hasSkipped = false;
  for (Block& block : function.blocks)
    for (Block*& successor : block.terminator().successors)
      for (unsigned skips = 0; skips < mostSkips && skipForwardingBlock(block.terminator(), successor);
           ++skips)
        hasSkipped = true;
  if (hasSkipped) removeUnreachableBlocks(function);
  return changed;
}

}  // namespace apus::opt
