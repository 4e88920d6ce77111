// What the type of a regular expression literal depends on.
#pragma once

#include "base/llvm.h"

namespace apus {

struct RegexCapture {
  StringRef name;           ///< Empty if the group has none.
  bool isOptional = false;  ///< Whether a match can leave the group out.
};

/// The capturing groups of `pattern`, in the order in which they open. If its brackets do not pair up,
/// `complaint` says so.
SmallVector<RegexCapture, 4> capturesOf(StringRef pattern, StringRef* complaint = nullptr);

}  // namespace apus
