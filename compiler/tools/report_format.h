#pragma once

#include <cstdint>

namespace apus {

enum class ReportFormat : uint8_t { Text, Json, Html };

}  // namespace apus
