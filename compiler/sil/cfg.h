// The control-flow graph: its analyses, each a snapshot, and the edits that passes share.
#pragma once

#include "sil/builder.h"

namespace apus::sil {

/// The blocks that the entry reaches, each before its successors except along back edges.
std::vector<Block*> reversePostOrder(Function& function);

class Predecessors {
 public:
  explicit Predecessors(Function& function);

  /// One entry for each edge, those from unreachable blocks included. None for a block added since.
  ArrayRef<Block*> of(const Block& block) const;

 private:
  std::vector<unsigned> starts;
  std::vector<Block*> sources;
};

class Dominators {
 public:
  explicit Dominators(Function& function);

  const Predecessors predecessors;
  const std::vector<Block*> order;  ///< Reverse post-order.

  bool isReachable(const Block& block) const { return nodes[block.number].rank != unranked; }
  /// Its index in `order`.
  unsigned rank(const Block& block) const { return nodes[block.number].rank; }
  /// Null for the entry, and for an unreachable block.
  Block* immediate(const Block& block) const { return nodes[block.number].parent; }
  ArrayRef<Block*> children(const Block& block) const { return nodes[block.number].children; }
  /// Takes constant time. A reachable block dominates itself; an unreachable one has no relations.
  bool dominates(const Block& above, const Block& below) const;
  /// The nearest block that dominates both, which are reachable.
  Block* common(Block& a, Block& b) const;

 private:
  static constexpr unsigned unranked = ~0U;
  struct TreeNode {
    Block* parent = nullptr;
    SmallVector<Block*, 2> children;
    unsigned rank = unranked;
    unsigned first = 0, size = 0;  ///< Its subtree's span in a pre-order numbering.
  };
  std::vector<TreeNode> nodes;
};

/// Moves `inst` and what follows it to a new block, placed next. The old block is left with no terminator.
Block* splitBefore(Inst& inst);
/// Puts a new block, which only branches on, along an edge of a `cond_br`, switch or `yield`.
Block* splitEdge(TypeContext& types, Inst& terminator, unsigned successor);
/// Splits each edge from a block with several successors to one with several predecessors.
bool splitCriticalEdges(TypeContext& types, Function& function);
/// Replaces `terminator` with a branch to `target`, which has no arguments.
void replaceWithBranch(TypeContext& types, Inst& terminator, Block& target);
/// Appends to `block` the target of its `br`, which must have no other predecessor, and erases that.
void mergeWithSuccessor(Block& block);
/// Removes an unused block argument, and what the `br` of each of `predecessors` passes for it.
void eraseArgument(BlockArgument& argument, ArrayRef<Block*> predecessors);

/// Requires that nothing outside `blocks` branches to them or uses their values.
void eraseBlocks(ArrayRef<Block*> blocks);
/// Returns whether there were any.
bool removeUnreachableBlocks(Function& function);
/// The blocks, by number, from which some path leaves the function other than by stopping the program.
llvm::BitVector blocksThatCanExit(Function& function, const Predecessors& predecessors);

}  // namespace apus::sil
