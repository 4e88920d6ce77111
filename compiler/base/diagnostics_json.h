#pragma once

#include "base/diagnostics.h"

namespace apus {

/// Prints one line of JSON, in the form that docs/integration.md gives.
void printAsJson(const Diagnostic& diagnostic, const SourceManager& sources, raw_ostream& out);

}  // namespace apus
