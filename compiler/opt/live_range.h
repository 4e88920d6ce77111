#pragma once

#include "opt/values.h"
#include "sil/cfg.h"

namespace apus::opt {

/// The part of a function between a value's definition and a set of instructions that need it.
/// It relies on `renumber`: within a block, instructions must be numbered in order.
class LiveRange {
 public:
  LiveRange(Value& value, const Dominators& dominators);

  /// Requires that the value's definition dominates `user`.
  void add(Inst& user);

  /// Whether it is needed by `inst` or after it.
  bool reaches(const Inst& inst) const;
  bool continuesAfter(const Inst& inst) const;
  /// How many blocks, in reverse post-order, lie from its first to its last.
  size_t extent() const { return isLiveIn.size(); }
  size_t blockCount() const { return isLiveIn.count(); }
  /// Whether `test` holds for some instruction after the definition that the range reaches.
  bool any(function_ref<bool(Inst&)> test) const;

  /// Visits each instruction before which the range has just ended, with the last one that needed the value
  /// if there is one on that path in the same block, or on the edge. Requires that there are no critical
  /// edges.
  void forEachEnd(function_ref<void(Inst& before, Inst* last)> visit) const;

 private:
  /// Past the extent for a block that comes before the definition's, or is unreachable.
  unsigned positionOf(const Block& block) const { return dominators.rank(block) - firstRank; }
  Block& blockAt(unsigned position) const { return *dominators.order[firstRank + position]; }
  bool has(const llvm::BitVector& set, const Block& block) const;
  void addLiveIn(unsigned position, SmallVectorImpl<unsigned>& pending);

  Value& value;
  const Dominators& dominators;
  unsigned firstRank;
  /// By position. The definition's block counts as live on entry, which stops the walk there.
  llvm::BitVector isLiveIn, isLiveOut;
  /// Each block's last instruction that needs the value, if any does.
  llvm::SmallDenseMap<const Block*, Inst*, 4> lastUsers;
};

}  // namespace apus::opt
