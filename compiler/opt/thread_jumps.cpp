// Where a block branches on its argument, and a predecessor passes a constant, gives that predecessor its own
// copy of the block, in which the branch folds. This is what turns an iterator's optionals into a plain loop.
#include "opt/duplicate.h"

namespace apus::opt {
namespace {

/// What `value` is when `block` is entered by `branch`, as far as aggregates show it.
Value* resolve(Value* value, Block& block, Inst& branch) {
  if (value->block != &block) return value;
  if (auto* argument = dyn_cast<BlockArgument>(value)) return branch.operand(argument->index);
  Inst& inst = *cast<Inst>(value);
  if (isBuiltin(inst, BuiltinId::Likely) || isBuiltin(inst, BuiltinId::Unlikely))
    return resolve(inst.operand(0), block, branch);
  // Whichever way a negated constant goes, it is a constant.
  if (isBuiltin(inst, BuiltinId::Xor) && constantOf(inst.operand(1)))
    return resolve(inst.operand(0), block, branch);
  if (!isExtract(inst)) return value;
  Inst* aggregate = instIf(resolve(inst.operand(0), block, branch), isAggregate);
  return aggregate ? aggregate->operand(inst.index) : value;
}

bool isSmall(PassContext& context, Block& block) {
  unsigned budget = context.options.isOptimising() ? 10 : 2;
  for (Inst& inst : block.insts) {
    bool isFree = isMarker(inst) || isExtract(inst) || isAggregate(inst) || inst.isTerminator() ||
                  inst.opcode == Opcode::DeallocStack || inst.opcode == Opcode::IntegerLiteral;
    if (!isFree && budget-- == 0) return false;
  }
  return true;
}

}  // namespace

bool threadJumps(PassContext& context, Function& function) {
  auto isCandidate = [](Block& block) { return !block.arguments.empty() && isDecision(block.terminator()); };
  if (llvm::none_of(llvm::drop_begin(function.blocks), isCandidate)) return false;
  Predecessors predecessors(function);
  llvm::BitVector isEarlier(function.blockCount);
  bool changed = false;
  for (Block* block : reversePostOrder(function)) {
    ArrayRef<Block*> sources = predecessors.of(*block);
    // Threading through the head of a loop would give the loop a second entrance.
    bool isLoopHead = llvm::any_of(sources, [&](Block* source) { return !isEarlier[source->number]; });
    isEarlier.set(block->number);
    if (isLoopHead || sources.size() < 2 || !isCandidate(*block)) continue;
    SmallVector<Inst*, 4> decided;
    for (Block* source : sources) {
      Inst& branch = source->terminator();
      if (knownSuccessor(block->terminator(), resolve(block->terminator().operand(0), *block, branch)))
        decided.push_back(&branch);
    }
    if (decided.empty() || !isSmall(context, *block) || !canDuplicate(block)) continue;
    if (decided.size() == sources.size()) decided.pop_back();
    routeThroughSlots(context, block);
    for (Inst* branch : decided) branch->successors[0] = duplicate(context, block).front();
    changed = true;
  }
  if (!changed) return false;
  promoteSlots(context, function);
  return true;
}

}  // namespace apus::opt
