#pragma once

#include "mono/mono.h"
#include "pipeline/request.h"

namespace apus {

/// The object file that is made from library/prebuilt.swift.
std::string prebuiltPath(const Request& request);

/// What `request` may take from that file. Only a plain debug build takes anything: optimisation and debug
/// information both need the library's bodies.
Prebuilt loadPrebuilt(Context& context, const Request& request);

}  // namespace apus
