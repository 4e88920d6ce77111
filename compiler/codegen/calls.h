// Making calls and returning from them, by the convention in signature.h.
#pragma once

#include "codegen/signature.h"
#include "codegen/value_builder.h"

namespace apus {

struct CallOutcome {
  llvm::CallInst* call;
  Parts result;
  /// For a callee that throws: null at run time unless it threw, in which case `result` is meaningless.
  llvm::Value* error = nullptr;
};

/// `arguments` are the parameters' parts, then any context. Memory for the result is made unless it is given.
CallOutcome emitCall(ValueBuilder& builder, const Signature& signature, llvm::Value* callee,
                     PartsRef arguments, llvm::Value* resultMemory = nullptr);

/// These end the block, in a function that has `signature`.
void emitReturn(ValueBuilder& builder, const Signature& signature, PartsRef result);
void emitThrow(ValueBuilder& builder, const Signature& signature, llvm::Value* error);

/// Ends the block with a branch to `failure` if `error` is not null.
void branchOnError(ValueBuilder& builder, llvm::Value* error, llvm::BasicBlock* success,
                   llvm::BasicBlock* failure);

}  // namespace apus
