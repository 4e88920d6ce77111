#pragma once

#include "sil/ir.h"

namespace apus::sil {

struct FoldedInteger {
  APInt value;
  std::optional<bool> overflows;  ///< For the builtins that also give this.
};

/// Works out an integer builtin from the bits of its operands. Gives nothing for any other builtin, or where
/// the result is undefined.
std::optional<FoldedInteger> foldBuiltin(const Inst& builtin, ArrayRef<APInt> operands);

}  // namespace apus::sil
