#include "codegen/async_frame.h"

#include "types/layout_rules.h"

namespace apus {
namespace {

namespace intrinsic = llvm::Intrinsic;

constexpr unsigned frameAlignment = 16;
/// LLVM keeps a function here that destroys the coroutine, which nothing ever does.
constexpr int64_t callerOffset = 8;

}  // namespace

AsyncFrame::AsyncFrame(ValueBuilder& builder) : builder(builder) {
  ObjectFile& file = builder.file;
  llvm::Constant* null = llvm::ConstantPointerNull::get(file.pointerType);
  builder.function->setPresplitCoroutine();
  llvm::Value* id =
      builder.CreateIntrinsic(intrinsic::coro_id, {builder.getInt32(frameAlignment), null, null, null});
  llvm::Value* size = builder.CreateIntrinsic(intrinsic::coro_size, {file.wordType}, {});
  llvm::Value* memory = builder.callRuntime(Runtime::SlowAlloc, {size, builder.getInt64(frameAlignment - 1)});
  frame = builder.CreateIntrinsic(intrinsic::coro_begin, {id, memory});
  frame->setCannotDuplicate();

  // A coroutine has just one exit.
  llvm::IRBuilderBase::InsertPointGuard resume(builder);
  llvm::BasicBlock* exit = builder.createBlock("exit");
  suspended = builder.createBlock("suspended");
  finished = builder.createBlock("finished");
  builder.SetInsertPoint(suspended);
  builder.CreateBr(exit);
  builder.SetInsertPoint(finished);
  builder.callRuntime(Runtime::SlowDealloc, frame);
  builder.CreateBr(exit);
  builder.SetInsertPoint(exit);
  llvm::PHINode* result = builder.CreatePHI(file.pointerType, 2);
  result->addIncoming(frame, suspended);
  result->addIncoming(null, finished);
  llvm::Value* none = llvm::ConstantTokenNone::get(file.context);
  builder.CreateIntrinsic(intrinsic::coro_end, {frame, builder.getFalse(), none})->setCannotDuplicate();
  builder.CreateRet(result);
}

void AsyncFrame::await(llvm::Value* calleesFrame) {
  llvm::BasicBlock* next = builder.createBlock();
  llvm::BasicBlock* waiting = builder.createBlock();
  builder.CreateCondBr(builder.CreateIsNull(calleesFrame), next, waiting);
  builder.SetInsertPoint(waiting);
  builder.CreateStore(frame, builder.offset(calleesFrame, callerOffset));
  llvm::Value* none = llvm::ConstantTokenNone::get(builder.getContext());
  llvm::Value* event = builder.CreateIntrinsic(intrinsic::coro_suspend, {none, builder.getFalse()});
  builder.CreateSwitch(event, suspended)->addCase(builder.getInt8(0), next);
  builder.SetInsertPoint(next);
}

void AsyncFrame::finish() { builder.CreateBr(finished); }

}  // namespace apus
