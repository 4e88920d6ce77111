// DWARF for `-g`: functions, and the line table.
#pragma once

#include "base/source.h"
#include "llvm/IR/DIBuilder.h"

namespace apus {

class DebugInfo {
 public:
  DebugInfo(llvm::Module& module, const SourceManager& sources, bool isOptimised);

  /// Describes `function` as `name`, declared at `loc`.
  void addFunction(llvm::Function& function, StringRef name, SourceLoc loc);
  /// Requires that `function` has been added.
  llvm::DebugLoc locationIn(llvm::Function& function, SourceLoc loc);
  void finish();

 private:
  llvm::DIFile* fileOf(const SourceBuffer* buffer);

  const SourceManager& sources;
  bool isOptimised;
  llvm::DIBuilder builder;
  llvm::DICompileUnit* unit = nullptr;
  llvm::SmallString<128> workingDirectory;
};

}  // namespace apus
