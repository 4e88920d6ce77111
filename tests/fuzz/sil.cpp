// Both readers of SIL, a module's and a specialised program's, with the verifier that follows each.

#include "front_end.h"
#include "pipeline/sil_file.h"
#include "sil/parse.h"
#include "sil/verify.h"
#include "silgen/module_parser.h"

using namespace apus;

static void read(fuzz::FrontEnd& front, StringRef text) {
  std::vector<SourceText> sources;
  sources.push_back(llvm::MemoryBuffer::getMemBufferCopy(text, "main.sil"));
  SilFile file = splitOffSil(front.context, sources);
  if (!front.check(std::move(sources), file.moduleName)) return;
  Diagnostics& diagnostics = front.context.diagnostics;
  std::vector<sil::Function*> functions = front.lower(file.isModule());
  if (diagnostics.hasErrors()) return;
  if (file.isModule()) {
    sil::Stage stage = file.stage == SilFile::Stage::Raw ? sil::Stage::Raw : sil::Stage::Canonical;
    parseModuleSil(*front.lowering, front.loader.modules, functions, *file.text, stage, nullptr);
  } else if (file.stage == SilFile::Stage::Specialised) {
    sil::Program program = sil::parseProgram(*front.sema, front.loader.modules, *file.text);
    if (!diagnostics.hasErrors()) sil::verify(*front.sema, program, sil::afterParsing);
  }
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {  // NOLINT
  static auto& front = *new fuzz::FrontEnd;
  StringRef text(data, size);
  return text.contains("sil_stage") ? front.runInCopy([&] { read(front, text); }) : fuzz::rejected;
}
