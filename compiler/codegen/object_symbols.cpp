#include "codegen/object_symbols.h"

#include "llvm/Object/ELFObjectFile.h"

namespace apus {

void forEachExportedFunction(StringRef path, function_ref<void(StringRef, uint64_t)> action) {
  auto file = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(path));
  if (!file) return;
  for (llvm::object::ELFSymbolRef symbol : file->getBinary()->symbols())
    if (symbol.getBinding() == llvm::ELF::STB_GLOBAL && symbol.getELFType() == llvm::ELF::STT_FUNC)
      action(llvm::cantFail(symbol.getName()), symbol.getSize());
}

}  // namespace apus
