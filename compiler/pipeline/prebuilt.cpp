#include "pipeline/prebuilt.h"

#include "codegen/object_symbols.h"

namespace apus {

std::string prebuiltPath(const Request& request) { return request.options.libraryDirectory + "/prebuilt.o"; }

Prebuilt loadPrebuilt(Context& context, const Request& request) {
  Prebuilt prebuilt{.isBeingBuilt = request.prebuildsLibrary};
  if (request.product != Product::Executable || request.options.isOptimising() || request.options.debugInfo)
    return prebuilt;
  // Only a release build of Apus has the file.
  forEachExportedFunction(prebuiltPath(request),
                          [&](StringRef name) { prebuilt.symbols.insert(context.arena.copyText(name)); });
  return prebuilt;
}

}  // namespace apus
