// Estimates of how large code is and how often it runs.
#pragma once

#include "opt/loops.h"
#include "opt/pass.h"

namespace apus::opt {

/// Roughly, in machine instructions.
unsigned sizeOf(const Inst& inst);
unsigned sizeOf(const Function& function);

enum class Heat : uint8_t {
  Cold,  ///< Runs once, or only when something unlikely happens.
  Normal,
  Hot,  ///< In a loop that is small enough for one call to matter.
};

/// A snapshot. A block added since is `Normal`.
class HeatMap {
 public:
  HeatMap(PassContext& context, Function& function);

  Heat of(const Block& block) const {
    return block.number < heats.size() ? heats[block.number] : Heat::Normal;
  }
  /// Whether the function does enough, by looping or calling, that the cost of calling it is slight.
  bool doesMuchWork = false;

 private:
  std::vector<Heat> heats;
};

}  // namespace apus::opt
