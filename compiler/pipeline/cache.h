#pragma once

#include "pipeline/files.h"
#include "pipeline/request.h"
#include "syntax/decl.h"

namespace apus {

/// Returns a digest, in hexadecimal, of what the compiler at `compiler` makes of `sources` with `flags`.
/// It changes with any of these, with the request's other modules, and with the library.
std::string buildKey(const Request& request, StringRef compiler, ArrayRef<const char*> flags,
                     ArrayRef<SourceText> sources);

/// Returns the path in the user's cache for the executable with that key. It may not exist yet.
llvm::Expected<std::string> cachedExecutablePath(const Request& request, StringRef compiler,
                                                 ArrayRef<const char*> flags, ArrayRef<SourceText> sources);

/// Returns the path in the user's cache for the incremental builds of the program that has these files.
llvm::Expected<std::string> incrementalCachePath(const Request& request, ArrayRef<SourceFile*> files);

/// Caches some strings of bytes as one entry, which appears whole or not at all.
void writeBundle(StringRef path, ArrayRef<StringRef> pieces);
/// Returns the pieces, which `storage` then owns; or none, if the entry is missing or damaged.
std::vector<StringRef> readBundle(StringRef path, SourceText& storage);

/// Removes old entries from the cache that holds `entry`, to keep it small.
void pruneCacheAround(StringRef entry);

}  // namespace apus
