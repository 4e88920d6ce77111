#include "tools/demangle/demangle.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {  // NOLINT
  for (auto style : {apus::DemangleStyle::Full, apus::DemangleStyle::Simplified})
    apus::demangleText({data, size}, style, llvm::nulls());
  return 0;
}
