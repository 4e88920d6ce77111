#pragma once

#include "base/llvm.h"

namespace apus {

/// Calls `action` with the name and size of each function that the object file at `path` exports. A file that
/// cannot be read has none.
void forEachExportedFunction(StringRef path, function_ref<void(StringRef, uint64_t)> action);

}  // namespace apus
