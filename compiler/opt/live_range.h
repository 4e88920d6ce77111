#pragma once

#include "opt/values.h"
#include "sil/cfg.h"

namespace apus::opt {

/// The part of a function between a value's definition and a set of instructions that need it.
/// It relies on `renumber`: within a block, instructions must be numbered in order.
class LiveRange {
 public:
  struct Span {
    bool isLiveIn = false, isLiveOut = false;
    Inst* last = nullptr;  ///< The block's last instruction that needs the value, if any does.
  };

  LiveRange(Value& value, const Predecessors& predecessors);

  /// Requires that the value's definition dominates `user`.
  void add(Inst& user);

  /// Whether it is needed by `inst` or after it.
  bool reaches(const Inst& inst) const;
  bool continuesAfter(const Inst& inst) const;
  size_t blockCount() const { return spans.size(); }
  bool isLiveInto(const Block& block) const;
  /// Whether `test` holds for some instruction after the definition that the range reaches.
  bool any(function_ref<bool(Inst&)> test) const;

  /// Visits each instruction before which the range has just ended, with the last one that needed the value
  /// if there is one on that path in the same block, or on the edge. Requires that there are no critical
  /// edges.
  void forEachEnd(function_ref<void(Inst& before, Inst* last)> visit) const;

 private:
  llvm::SmallMapVector<Block*, Span, 4> spans;
  Value& value;
  const Predecessors& predecessors;
};

}  // namespace apus::opt
