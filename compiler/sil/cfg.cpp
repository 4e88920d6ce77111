#include "sil/cfg.h"

#include <numeric>

namespace apus::sil {

// MARK: Analyses

std::vector<Block*> reversePostOrder(Function& function) {
  std::vector<Block*> order;
  llvm::BitVector isSeen(function.blockCount);
  SmallVector<std::pair<Block*, ArrayRef<Block*>>, 32> path;
  auto enter = [&](Block* block) {
    isSeen.set(block->number);
    path.emplace_back(block, block->successors());
  };
  enter(&function.entry());
  while (!path.empty()) {
    auto& [block, remaining] = path.back();
    if (remaining.empty()) {
      order.push_back(block);
      path.pop_back();
      continue;
    }
    // Entering the last successor first puts the first one earliest in the result.
    Block* next = remaining.consume_back();
    if (!isSeen[next->number]) enter(next);
  }
  std::ranges::reverse(order);
  return order;
}

Predecessors::Predecessors(Function& function) : starts(function.blockCount + 1) {
  for (Block& block : function.blocks)
    for (Block* successor : block.successors()) ++starts[successor->number];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  sources.resize(starts.back());
  for (Block& block : llvm::reverse(function.blocks))
    for (Block* successor : block.successors()) sources[--starts[successor->number]] = &block;
}

ArrayRef<Block*> Predecessors::of(const Block& block) const {
  if (block.number + 1 >= starts.size()) return {};
  return ArrayRef(sources).slice(starts[block.number], starts[block.number + 1] - starts[block.number]);
}

// The iterative method of Cooper, Harvey and Kennedy.
Dominators::Dominators(Function& function)
    : predecessors(function), order(reversePostOrder(function)), nodes(function.blockCount) {
  for (auto [rank, block] : llvm::enumerate(order)) nodes[block->number].rank = rank;
  ArrayRef<Block*> afterEntry = ArrayRef(order).drop_front();
  for (bool changed = true; changed;) {
    changed = false;
    for (Block* block : afterEntry) {
      Block* parent = nullptr;
      for (Block* source : predecessors.of(*block))
        if (source == order.front() || immediate(*source))
          parent = parent ? common(*parent, *source) : source;
      changed |= std::exchange(nodes[block->number].parent, parent) != parent;
    }
  }
  for (Block* block : afterEntry) nodes[immediate(*block)->number].children.push_back(block);
  for (Block* block : llvm::reverse(order)) {
    TreeNode& node = nodes[block->number];
    ++node.size;
    if (node.parent) nodes[node.parent->number].size += node.size;
  }
  for (Block* block : order) {
    unsigned next = nodes[block->number].first + 1;
    for (Block* child : children(*block)) {
      nodes[child->number].first = next;
      next += nodes[child->number].size;
    }
  }
}

bool Dominators::dominates(const Block& above, const Block& below) const {
  const TreeNode& top = nodes[above.number];
  return isReachable(below) && nodes[below.number].first - top.first < top.size;
}

Block* Dominators::common(Block& a, Block& b) const {
  Block* first = &a;
  Block* second = &b;
  while (first != second) {
    if (rank(*first) < rank(*second)) std::swap(first, second);
    first = immediate(*first);
  }
  return first;
}

llvm::BitVector blocksThatCanExit(Function& function, const Predecessors& predecessors) {
  llvm::BitVector canExit(function.blockCount);
  SmallVector<Block*, 32> pending;
  for (Block& block : function.blocks) {
    Opcode opcode = block.terminator().opcode;
    if (opcode == Opcode::Return || opcode == Opcode::Throw || opcode == Opcode::Unwind)
      pending.push_back(&block);
  }
  while (!pending.empty()) {
    Block* block = pending.pop_back_val();
    if (canExit[block->number]) continue;
    canExit.set(block->number);
    llvm::append_range(pending, predecessors.of(*block));
  }
  return canExit;
}

// MARK: Edits

Block* splitBefore(Inst& inst) {
  Block& head = *inst.block;
  Block* tail = head.function->addBlockAfter(head);
  tail->insts.splice(tail->insts.end(), head.insts, inst.getIterator(), head.insts.end());
  for (Inst& moved : tail->insts) moved.block = tail;
  return tail;
}

Block* splitEdge(TypeContext& types, Inst& terminator, unsigned successor) {
  Function& function = *terminator.block->function;
  Block* middle = function.addBlockAfter(*terminator.block);
  Builder builder(types, function);
  builder.loc = terminator.loc;
  builder.moveToEnd(*middle);
  builder.br(*std::exchange(terminator.successors[successor], middle));
  return middle;
}

bool splitCriticalEdges(TypeContext& types, Function& function) {
  Predecessors predecessors(function);
  unsigned oldCount = function.blockCount;
  for (Block& block : function.blocks) {
    if (block.terminator().opcode == Opcode::Br) continue;
    for (auto [index, successor] : llvm::enumerate(block.successors()))
      if (predecessors.of(*successor).size() > 1) splitEdge(types, block.terminator(), index);
  }
  return function.blockCount != oldCount;
}

void replaceWithBranch(TypeContext& types, Inst& terminator, Block& target) {
  Builder builder(types, *target.function);
  builder.moveBefore(terminator);
  builder.br(target);
  terminator.erase();
}

void mergeWithSuccessor(Block& block) {
  Inst& branch = block.terminator();
  Block& next = *branch.successors[0];
  for (BlockArgument* argument : next.arguments)
    argument->replaceAllUsesWith(branch.operand(argument->index));
  branch.erase();
  for (Inst& moved : next.insts) moved.block = &block;
  block.insts.splice(block.insts.end(), next.insts);
  block.function->blocks.remove(next);
}

void eraseArgument(BlockArgument& argument, ArrayRef<Block*> predecessors) {
  for (Block* source : predecessors) {
    auto passed = source->terminator().operandValues();
    passed.erase(passed.begin() + argument.index);
    source->terminator().setOperands(passed);
  }
  auto& arguments = argument.block->arguments;
  for (auto* later = arguments.erase(arguments.begin() + argument.index); later != arguments.end(); ++later)
    --(*later)->index;
  argument.block = nullptr;
}

void eraseBlocks(ArrayRef<Block*> blocks) {
  for (Block* block : blocks) {
    for (Inst& inst : block->insts) {
      for (Use& use : inst.operands) use.set(nullptr);
      inst.block = nullptr;
    }
    block->function->blocks.remove(*block);
  }
}

bool removeUnreachableBlocks(Function& function) {
  llvm::BitVector isReached(function.blockCount);
  for (Block* block : reversePostOrder(function)) isReached.set(block->number);
  SmallVector<Block*> unreachable;
  for (Block& block : function.blocks)
    if (!isReached[block.number]) unreachable.push_back(&block);
  eraseBlocks(unreachable);
  return !unreachable.empty();
}

}  // namespace apus::sil
