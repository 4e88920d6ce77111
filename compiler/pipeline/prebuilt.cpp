#include "pipeline/prebuilt.h"

#include "codegen/object_symbols.h"

namespace apus {

Prebuilt loadPrebuilt(Context& context, const Request& request, ArrayRef<ModuleDecl*> modules,
                      std::vector<std::string>& objects) {
  const CodegenOptions& options = request.options;
  Prebuilt prebuilt{.isBeingBuilt = request.prebuildsLibrary};
  // In bytes. LLVM may yet inline a shorter function, if it has the body.
  const uint64_t shortest = options.isOptimising() && !request.prebuildsLibrary ? 150 : 0;
  auto load = [&](StringRef file) {
    std::string path = message("{0}/{1}", options.libraryDirectory, file);
    size_t before = prebuilt.symbols.size();
    forEachExportedFunction(path, [&](StringRef name, uint64_t size) {
      if (size >= shortest) prebuilt.symbols.insert(context.arena.copyText(name));
    });
    // Only a release build of Apus has the files.
    if (prebuilt.symbols.size() > before) objects.push_back(path);
  };
  bool hasFoundation = llvm::any_of(
      modules, [](ModuleDecl* module) { return module->isLibrary && module->name == "Foundation"; });
  bool wantsOwnCode = options.optLevel == OptLevel::Size || (options.isOptimising() && !options.cpu.empty());
  bool linksPrebuilt = request.product == Product::Executable && !wantsOwnCode;
  // Foundation's object is itself built on the first.
  if (linksPrebuilt || (request.prebuildsLibrary && hasFoundation)) load("prebuilt.o");
  if (linksPrebuilt && hasFoundation) load("prebuilt_foundation.o");
  return prebuilt;
}

}  // namespace apus
