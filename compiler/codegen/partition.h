// Compiles a module as several objects, at once. How it is divided depends only on the program, so the output
// is the same on any machine.
#pragma once

#include "codegen/options.h"
#include "codegen/quick/object.h"
#include "llvm/Support/ThreadPool.h"

namespace llvm {
class Function;
class GlobalValue;
class Module;
}  // namespace llvm

namespace apus {

/// Ends the name of each symbol that parts share. No other object can have such a name.
constexpr StringRef sharedSuffix = ".local";

/// Lets other parts name `global`.
void shareWithOtherParts(llvm::GlobalValue& global);

class Partition {
 public:
  /// Is called on several threads, each time with a module in a context of its own.
  using Compile = std::function<OutputBytes(llvm::Module&)>;

  /// Unless `maySplit`, there is only ever one part.
  Partition(llvm::Module& module, const CodegenOptions& options, bool maySplit, Compile compile);

  /// In a debug build, takes a function that is complete, while others are still being generated.
  void offer(llvm::Function& function);
  /// Divides all that is left evenly.
  void divide();
  /// Compiles what remains, and returns objects that together link as the module would have.
  std::vector<OutputBytes> finish();

 private:
  bool compileQuickly(llvm::Function& function);
  /// Moves the bodies of `functions` to a new part, and starts compiling that.
  void splitOff(ArrayRef<llvm::Function*> functions);

  llvm::Module& module;
  const CodegenOptions& options;
  Compile compile;
  /// Whether LLVM may be given several parts.
  bool mayDivide;
  std::optional<quick::Object> quickObject;
  std::vector<llvm::Function*> offered;
  size_t offeredSize = 0;
  std::deque<OutputBytes> outputs;
  llvm::DefaultThreadPool threads;
};

}  // namespace apus
