#include "pipeline/prebuilt.h"

#include "codegen/object_symbols.h"

namespace apus {

Prebuilt loadPrebuilt(Context& context, const Request& request, ArrayRef<ModuleDecl*> modules,
                      std::vector<std::string>& objects) {
  Prebuilt prebuilt{.isBeingBuilt = request.prebuildsLibrary};
  auto load = [&](StringRef file) {
    std::string path = message("{0}/{1}", request.options.libraryDirectory, file);
    size_t before = prebuilt.symbols.size();
    forEachExportedFunction(path,
                            [&](StringRef name) { prebuilt.symbols.insert(context.arena.copyText(name)); });
    // Only a release build of Apus has the files.
    if (prebuilt.symbols.size() > before) objects.push_back(path);
  };
  bool hasFoundation = llvm::any_of(
      modules, [](ModuleDecl* module) { return module->isLibrary && module->name == "Foundation"; });
  bool isDebugProgram = request.product == Product::Executable && !request.options.isOptimising();
  // Foundation's object is itself built on the first.
  if (isDebugProgram || (request.prebuildsLibrary && hasFoundation)) load("prebuilt.o");
  if (isDebugProgram && hasFoundation) load("prebuilt_foundation.o");
  return prebuilt;
}

}  // namespace apus
