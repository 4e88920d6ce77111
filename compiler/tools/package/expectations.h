#pragma once

#include "pipeline/files.h"

namespace apus::package {

/// Returns a string literal for `text`, on one line.
std::string quoted(StringRef text);

/// Replaces each `#expect` and `#require` in `source` with a call. Lines keep their numbers.
void expandExpectations(SourceText& source);

}  // namespace apus::package
