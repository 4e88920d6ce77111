#pragma once

#include "mono/mono.h"
#include "pipeline/request.h"

namespace apus {

/// What a program of these `modules` may take from the objects made from library/prebuilt*.swift. Each that
/// it must then link is added to `objects`.
Prebuilt loadPrebuilt(Context& context, const Request& request, ArrayRef<ModuleDecl*> modules,
                      std::vector<std::string>& objects);

}  // namespace apus
