#include "opt/loops.h"

namespace apus::opt {

Loops::Loops(Function& function, const Dominators& dominators) : depths(function.blockCount) {
  for (Block* head : llvm::reverse(dominators.order)) {
    SmallVector<Block*, 8> pending;
    for (Block* source : dominators.predecessors.of(*head))
      if (dominators.dominates(*head, *source)) pending.push_back(source);
    if (pending.empty()) continue;
    SetVector<Block*, std::vector<Block*>> blocks;
    blocks.insert(head);
    while (!pending.empty())
      if (Block* block = pending.pop_back_val(); blocks.insert(block))
        llvm::append_range(pending, dominators.predecessors.of(*block));
    Loop& loop = loops.emplace_back(blocks.takeVector());
    llvm::sort(loop.blocks, [&](Block* a, Block* b) { return dominators.rank(*a) < dominators.rank(*b); });
    for (Block* block : loop.blocks) ++depths[block->number];
  }
}

}  // namespace apus::opt
