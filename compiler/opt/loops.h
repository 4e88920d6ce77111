#pragma once

#include "opt/values.h"
#include "sil/cfg.h"

namespace apus::opt {

struct Loop {
  /// The head, and then the rest in reverse post-order, those of inner loops included.
  std::vector<Block*> blocks;

  Block& head() const { return *blocks.front(); }
};

/// The natural loops of a function: a snapshot.
class Loops {
 public:
  Loops(Function& function, const Dominators& dominators);

  /// Inner loops come before the loops around them.
  ArrayRef<Loop> all() const { return loops; }
  /// How many loops `block` is in. Zero for a block added since.
  unsigned depth(const Block& block) const { return block.number < depths.size() ? depths[block.number] : 0; }

 private:
  std::vector<Loop> loops;
  std::vector<unsigned> depths;
};

}  // namespace apus::opt
