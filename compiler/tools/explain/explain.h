#pragma once

#include "pipeline/pipeline.h"
#include "tools/report_format.h"

namespace apus {

/// `apus explain`: says how each call, property access and allocation in the sources is compiled, and why.
bool explain(Request request, std::vector<SourceText> sources, ReportFormat format);

}  // namespace apus
