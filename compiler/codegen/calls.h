// Making calls and returning from them, by the convention in signature.h.
#pragma once

#include "codegen/async_frame.h"
#include "codegen/signature.h"

namespace apus {

struct CallOutcome {
  llvm::CallInst* call;
  Parts result;
  /// For a callee that throws: null at run time unless it threw, in which case `result` is meaningless.
  llvm::Value* error = nullptr;
};

/// `arguments` are the parameters' parts, then any context. Memory for the result is made unless it is given.
/// `frame` is the caller's, and is needed if the callee can suspend.
CallOutcome emitCall(ValueBuilder& builder, const Signature& signature, llvm::Value* callee,
                     PartsRef arguments, llvm::Value* resultMemory = nullptr, AsyncFrame* frame = nullptr);

/// These end the block, in a function that has `signature`, and `frame` if it can suspend.
void emitReturn(ValueBuilder& builder, const Signature& signature, PartsRef result,
                AsyncFrame* frame = nullptr);
void emitThrow(ValueBuilder& builder, const Signature& signature, llvm::Value* error,
               AsyncFrame* frame = nullptr);

/// Ends the block with a branch to `failure` if `error` is not null.
void branchOnError(ValueBuilder& builder, llvm::Value* error, llvm::BasicBlock* success,
                   llvm::BasicBlock* failure);

}  // namespace apus
