#pragma once

#include "pipeline/files.h"
#include "pipeline/request.h"

namespace apus {

/// Returns the path in the user's cache for the executable made from `sources` by the compiler at
/// `compiler` with `flags`. The path changes with any of these, and with the library. It may not exist yet.
llvm::Expected<std::string> cachedExecutablePath(const Request& request, StringRef compiler,
                                                 ArrayRef<const char*> flags, ArrayRef<SourceText> sources);

/// Removes old entries from the cache that holds `entry`, to keep it small.
void pruneCacheAround(StringRef entry);

}  // namespace apus
