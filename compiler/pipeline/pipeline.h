#pragma once

#include "pipeline/files.h"
#include "pipeline/request.h"

namespace apus {

/// Runs the phases that `request` needs, and prints their diagnostics. Returns whether it succeeded.
/// Its memory is left for the end of the process to free.
bool compile(const Request& request, std::vector<SourceText> sources);

}  // namespace apus
