// A function that can suspend is an LLVM coroutine, which starts as an ordinary call. It returns null if it
// gets to its end, and otherwise its frame. A caller that is given a frame writes its own into it, and
// suspends too. The runtime then resumes each in turn, innermost first: see runtime/tasks/task.h.
#pragma once

#include "codegen/value_builder.h"

namespace apus {

class AsyncFrame {
 public:
  /// Allocates the frame, at the start of the function.
  explicit AsyncFrame(ValueBuilder& builder);

  /// Goes on once the call that returned `calleesFrame` has finished.
  void await(llvm::Value* calleesFrame);
  /// Ends the block by freeing the frame and returning.
  void finish();

 private:
  ValueBuilder& builder;
  llvm::CallInst* frame;
  llvm::BasicBlock* suspended;
  llvm::BasicBlock* finished;
};

}  // namespace apus
