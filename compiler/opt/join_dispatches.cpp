// Where one value's dynamic type is switched on several times in a row, switches once, and gives each type
// its own copy of the code in between. `shareCommonValues` then folds the switches in each copy.
#include "opt/cost.h"
#include "opt/duplicate.h"

namespace apus::opt {
namespace {

/// The blocks on the paths from `first` to `last`, which it dominates, in reverse post-order; or none if
/// there are too many.
SmallVector<Block*, 16> blocksBetween(Block& first, Block& last, const Dominators& dominators) {
  constexpr size_t mostBlocks = 100;
  llvm::SmallSetVector<Block*, 16> blocks;
  blocks.insert(&first);
  blocks.insert(&last);
  for (size_t next = 1; next < blocks.size(); ++next) {
    for (Block* source : dominators.predecessors.of(*blocks[next])) {
      if (dominators.rank(*source) >= dominators.rank(*blocks[next]) || blocks.size() > mostBlocks) return {};
      blocks.insert(source);
    }
  }
  SmallVector<Block*, 16> ordered = blocks.takeVector();
  llvm::sort(ordered, [&](Block* a, Block* b) { return dominators.rank(*a) < dominators.rank(*b); });
  return ordered;
}

bool join(PassContext& context, Inst& first, Inst& last, const Dominators& dominators) {
  constexpr unsigned mostTypes = 12, largestRegion = 300, largestGrowth = 200;
  SmallVector<Block*, 16> region = blocksBetween(*first.block, *last.block, dominators);
  if (region.empty() || first.cases.size() > mostTypes) return false;
  unsigned size = 0, shared = 0;
  for (Block* block : llvm::drop_begin(region)) {
    for (Inst& inst : block->insts) {
      size += sizeOf(inst);
      if (dominators.dominates(*block, *last.block) && !inst.isTerminator()) shared += sizeOf(inst);
    }
  }
  if (size > largestRegion || shared * first.cases.size() > largestGrowth) return false;

  Block& head = *first.block;
  Builder builder = context.before(first);
  region.front() = splitBefore(first);
  builder.moveToEnd(head);
  if (!canDuplicate(region)) {
    builder.br(*region.front());
    mergeWithSuccessor(head);
    return false;
  }
  routeThroughSlots(context, region);
  SmallVector<Block*, 8> successors;
  for (size_t index = 0; index < first.cases.size(); ++index)
    successors.push_back(duplicate(context, region).front());
  if (first.successors.size() > first.cases.size()) {
    successors.push_back(region.front());
    replaceWithBranch(context.types, first, *first.successors.back());
  }
  builder.emit(Opcode::SwitchValue, nullptr, last.operand(0), first, successors)->flag = true;
  return true;
}

}  // namespace

bool joinDispatches(PassContext& context, Function& function) {
  if (context.options.optLevel == OptLevel::Size) return false;
  for (Inst* id : collect(function, Opcode::TypeId)) {
    SmallVector<Inst*, 4> switches;
    for (Use* use : id->uses())
      if (use->user->opcode == Opcode::SwitchValue) switches.push_back(use->user);
    if (switches.size() < 2) continue;
    Dominators dominators(function);
    llvm::sort(switches,
               [&](Inst* a, Inst* b) { return dominators.rank(*a->block) < dominators.rank(*b->block); });
    Inst& first = *switches.front();
    // The flag marks a switch that this pass made, so that its default is not copied again.
    if (first.flag) continue;
    for (Inst* last : llvm::reverse(llvm::drop_begin(switches))) {
      if (!dominators.dominates(*first.block, *last->block) || !join(context, first, *last, dominators))
        continue;
      removeUnreachableBlocks(function);
      promoteSlots(context, function);
      shareCommonValues(context, function);
      return true;
    }
  }
  return false;
}

}  // namespace apus::opt
