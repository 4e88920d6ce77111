#include "codegen/debug_info.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"

namespace apus {

DebugInfo::DebugInfo(llvm::Module& module, const SourceManager& sources, bool isOptimised)
    : sources(sources), isOptimised(isOptimised), builder(module) {
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  module.addModuleFlag(llvm::Module::Max, "Dwarf Version", 4);
  std::ignore = llvm::sys::fs::current_path(workingDirectory);
}

llvm::DIFile* DebugInfo::fileOf(const SourceBuffer* buffer) {
  return builder.createFile(buffer ? StringRef(buffer->path) : "<compiler-generated>", workingDirectory);
}

void DebugInfo::addFunction(llvm::Function& function, StringRef name, SourceLoc loc) {
  SourcePosition position = sources.positionOf(loc);
  llvm::DIFile* file = fileOf(position.buffer);
  // Stock debuggers know nothing of Swift, but can step through anything that claims to be C.
  if (!unit)
    unit = builder.createCompileUnit(llvm::DISourceLanguageName(llvm::dwarf::DW_LANG_C11), file, "Apus",
                                     isOptimised, "", 0);
  auto flags = llvm::DISubprogram::toSPFlags(function.hasLocalLinkage(), /*IsDefinition=*/true, isOptimised);
  function.setSubprogram(builder.createFunction(
      file, name, "", file, position.line, builder.createSubroutineType(builder.getOrCreateTypeArray({})),
      position.line, llvm::DINode::FlagZero, flags));
}

llvm::DebugLoc DebugInfo::locationIn(llvm::Function& function, SourceLoc loc) {
  SourcePosition position = sources.positionOf(loc);
  llvm::DILocalScope* scope = function.getSubprogram();
  if (position.buffer && position.buffer->path != scope->getFilename())
    scope = builder.createLexicalBlockFile(scope, fileOf(position.buffer));
  return llvm::DILocation::get(function.getContext(), position.line, position.column, scope);
}

void DebugInfo::finish() { builder.finalize(); }

}  // namespace apus
