#include "input.h"
#include "pipeline/memory.h"
#include "syntax/dump.h"

using namespace apus;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {  // NOLINT
  static const LargeStack stack;
  if (!fuzz::isUtf8({data, size})) return fuzz::rejected;
  Context context;
  SourceFile& file = fuzz::parseAlone(context, {data, size});
  if (!context.diagnostics.hasErrors()) dump(file, llvm::nulls(), [](raw_ostream&, Type) {});
  fuzz::printDiagnostics(context);
  return 0;
}
