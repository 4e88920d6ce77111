#pragma once

#include "pipeline/pipeline.h"
#include "tools/report_format.h"

namespace apus {

/// `apus layout`: shows the types called `typeNames`, or else each that the sources declare.
bool showLayouts(Request request, std::vector<SourceText> sources, ArrayRef<std::string> typeNames,
                 ReportFormat format);

}  // namespace apus
