// The type checker and, for what it accepts, the lowering and the mandatory passes, which diagnose too.

#include "check/check.h"
#include "front_end.h"

using namespace apus;

static bool parses(StringRef text) {
  Context context;
  fuzz::parseAlone(context, text);
  return !context.diagnostics.hasErrors();
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {  // NOLINT
  static auto& front = *new fuzz::FrontEnd;
  StringRef text(data, size);
  if (!fuzz::isUtf8(text) || !parses(text)) return fuzz::rejected;
  return front.runInCopy([&] {
    std::vector<SourceText> sources;
    sources.push_back(llvm::MemoryBuffer::getMemBufferCopy(text, "main.swift"));
    if (!front.check(std::move(sources))) return;
    std::vector<sil::Function*> functions = front.lower();
    if (front.context.diagnostics.hasErrors()) return;
    for (sil::Function* function : functions) canonicalise(*front.lowering, *function);
  });
}
