#include "codegen/calls.h"

namespace apus {
namespace {

constexpr uint32_t successesPerError = 30;

void returnScalars(ValueBuilder& builder, const Signature& signature, PartsRef scalars, AsyncFrame* frame) {
  if (frame)
    frame->finish();
  else if (signature.calling == Calling::Async)
    builder.CreateRet(llvm::ConstantPointerNull::get(builder.file.pointerType));
  else if (scalars.empty())
    builder.CreateRetVoid();
  else if (scalars.size() == 1)
    builder.CreateRet(scalars[0]);
  else
    builder.CreateAggregateRet(scalars.data(), scalars.size());
}

}  // namespace

CallOutcome emitCall(ValueBuilder& builder, const Signature& signature, llvm::Value* callee,
                     PartsRef arguments, llvm::Value* resultMemory, AsyncFrame* frame) {
  llvm::PointerType* pointerType = builder.file.pointerType;
  SmallVector<llvm::Value*, 8> all;
  if (signature.hasResultArgument)
    all.push_back(resultMemory ? resultMemory : builder.allocate(signature.result->layout));
  llvm::append_range(all, arguments);
  if (signature.hasErrorArgument) {
    all.push_back(builder.allocate(wordSize, wordSize));
    builder.CreateStore(llvm::ConstantPointerNull::get(pointerType), all.back());
  }
  llvm::CallInst* call = builder.CreateCall(signature.type, callee, all);
  signature.applyTo(*call);

  CallOutcome outcome{call};
  if (signature.calling == Calling::Async) {
    if (frame) frame->await(call);
  } else if (auto* several = dyn_cast<llvm::StructType>(call->getType())) {
    for (unsigned index = 0; index < several->getNumElements(); ++index)
      outcome.result.push_back(builder.CreateExtractValue(call, index));
  } else if (!call->getType()->isVoidTy()) {
    outcome.result.push_back(call);
  }
  if (signature.returnsError) outcome.error = outcome.result.pop_back_val();
  if (signature.hasErrorArgument) outcome.error = builder.CreateLoad(pointerType, all.back());
  if (signature.hasResultArgument) {
    // After a throw the memory holds anything, so nothing may be assumed of what is loaded.
    outcome.result =
        signature.result->isBig
            ? Parts{all[0]}
            : builder.load(*signature.result, {.pointer = all[0], .isRaw = outcome.error != nullptr});
  }
  return outcome;
}

void emitReturn(ValueBuilder& builder, const Signature& signature, PartsRef result, AsyncFrame* frame) {
  Parts scalars;
  if (!signature.hasResultArgument)
    scalars = Parts(result);
  else if (result[0] != builder.function->getArg(0))
    builder.store(*signature.result, result, {builder.function->getArg(0)});
  if (signature.calling == Calling::Main) scalars.push_back(builder.getInt32(0));
  if (signature.returnsError) scalars.push_back(llvm::ConstantPointerNull::get(builder.file.pointerType));
  returnScalars(builder, signature, scalars, frame);
}

void emitThrow(ValueBuilder& builder, const Signature& signature, llvm::Value* error, AsyncFrame* frame) {
  Parts scalars;
  if (!signature.hasResultArgument)
    for (const Piece& piece : signature.result->pieces) scalars.push_back(llvm::UndefValue::get(piece.type));
  if (signature.returnsError)
    scalars.push_back(error);
  else
    builder.CreateStore(error, std::prev(builder.function->arg_end()));
  returnScalars(builder, signature, scalars, frame);
}

void branchOnError(ValueBuilder& builder, llvm::Value* error, llvm::BasicBlock* success,
                   llvm::BasicBlock* failure) {
  llvm::MDNode* weights =
      builder.file.options.isOptimising()
          ? llvm::MDBuilder(builder.getContext()).createBranchWeights(successesPerError, 1)
          : nullptr;
  builder.CreateCondBr(builder.CreateIsNull(error), success, failure, weights);
}

}  // namespace apus
