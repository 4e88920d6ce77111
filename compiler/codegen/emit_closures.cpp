// Closures. The code of one is a forwarder: it takes the captures out of the context, and calls the
// function that they were bound to.
#include "../../runtime/abi.h"
#include "codegen/function_emitter.h"

namespace apus {
namespace {

using sil::Opcode;

enum class ContextKind : uint8_t {
  /// The captures have no parts.
  None,
  /// The only capture with a part is one reference, which serves as the context.
  Reference,
  Heap,
  /// In the frame, with a header that makes it immortal. It points to big captures rather than copy them.
  Stack,
};

class ClosureContext {
 public:
  ClosureContext(Generator& generator, sil::Function& callee, size_t captureCount, bool isOnStack);

  /// The code of the closure, whose type is `type`.
  llvm::Constant* code(const FunctionType& type);
  bool isIndirect(size_t capture) const {
    return flags[capture].isInOut || (kind == ContextKind::Stack && isBig(capture));
  }

  ContextKind kind = ContextKind::None;
  /// What the context holds for each capture.
  SmallVector<Type> contents;

 private:
  bool isBig(size_t capture) const { return generator.shapeOf(captures[capture]).isBig; }
  void appendCaptures(ValueBuilder& builder, llvm::Value* context, SmallVectorImpl<llvm::Value*>& arguments);
  llvm::Function* defineForwarder(const Signature& signature);

  Generator& generator;
  sil::Function& callee;
  ArrayRef<Type> captures;
  ArrayRef<ParamFlags> flags;
};

ClosureContext::ClosureContext(Generator& generator, sil::Function& callee, size_t captureCount,
                               bool isOnStack)
    : generator(generator),
      callee(callee),
      captures(callee.type->params().take_back(captureCount)),
      flags(callee.type->flags.take_back(captureCount)) {
  for (auto [capture, flag] : llvm::zip_equal(captures, flags)) {
    const Shape& shape = generator.shapeOf(capture);
    if (!flag.isInOut && shape.isEmpty()) continue;
    bool isReference = !flag.isInOut && shape.pieces.size() == 1 && shape.pieces[0].isNonNull;
    kind = kind == ContextKind::None && isReference && !isOnStack ? ContextKind::Reference
           : isOnStack                                            ? ContextKind::Stack
                                                                  : ContextKind::Heap;
  }
  for (auto [index, capture] : llvm::enumerate(captures))
    contents.push_back(isIndirect(index) ? generator.types.rawPointer() : capture);
}

llvm::Constant* ClosureContext::code(const FunctionType& type) {
  // The function itself will do if it takes the same arguments, or leaves off the last ones.
  const Signature& called = generator.signatureOf(callee);
  bool takesContext =
      kind == ContextKind::Reference && llvm::none_of(flags, [](ParamFlags flag) { return flag.isOwned; });
  if (called.calling == (type.traits.isAsync ? Calling::Async : Calling::Standard) &&
      (takesContext || (kind == ContextKind::None && !called.hasErrorArgument)))
    return generator.function(&callee);

  llvm::Function*& forwarder = generator.forwarders[{&callee, &type, static_cast<unsigned>(kind)}];
  if (!forwarder) forwarder = defineForwarder(generator.signatureOf(type));
  return forwarder;
}

void ClosureContext::appendCaptures(ValueBuilder& builder, llvm::Value* context,
                                    SmallVectorImpl<llvm::Value*>& arguments) {
  Layout layout = generator.layouts.cellOf(contents);
  for (auto [index, field] : llvm::enumerate(layout.fields)) {
    if (generator.file.shapes.of(*field.layout).isEmpty()) continue;
    Parts parts = kind == ContextKind::Reference ? Parts{context}
                                                 : builder.view(generator.file.shapes.of(*field.layout),
                                                                {builder.offset(context, field.offset)});
    if (flags[index].isOwned) builder.count(Counting::Retain, generator.shapeOf(captures[index]), parts);
    arguments.append(parts);
  }
}

llvm::Function* ClosureContext::defineForwarder(const Signature& signature) {
  llvm::Constant* target = generator.function(&callee);
  llvm::Function* forwarder = generator.file.createFunction(signature.type, target->getName() + "TA");
  ValueBuilder builder(generator.file, forwarder);
  SmallVector<llvm::Value*, 8> arguments;
  for (unsigned index = signature.starts.front(); index < signature.starts.back(); ++index)
    arguments.push_back(forwarder->getArg(index));
  if (kind != ContextKind::None)
    appendCaptures(builder, forwarder->getArg(signature.starts.back()), arguments);

  const Signature& called = generator.signatureOf(callee);
  if (generator.suspensions.maySuspend(callee)) {
    // The callee answers the closure's caller directly, so the forwarder needs no frame.
    if (signature.calling != Calling::Async)
      internalError(target->getName() + " suspends in a synchronous closure");
    if (called.hasResultArgument) arguments.insert(arguments.begin(), forwarder->getArg(0));
    if (called.hasErrorArgument)
      arguments.push_back(signature.hasErrorArgument
                              ? std::prev(forwarder->arg_end())
                              : static_cast<llvm::Value*>(generator.function(nullptr)));
    llvm::CallInst* call = builder.CreateCall(called.type, target, arguments);
    called.applyTo(*call);
    builder.CreateRet(call);
    return forwarder;
  }
  CallOutcome outcome = emitCall(builder, called, target, arguments,
                                 signature.hasResultArgument ? forwarder->getArg(0) : nullptr);
  if (outcome.error && signature.hasErrorArgument) {
    llvm::BasicBlock* success = builder.createBlock();
    llvm::BasicBlock* failure = builder.createBlock();
    branchOnError(builder, outcome.error, success, failure);
    builder.SetInsertPoint(failure);
    emitThrow(builder, signature, outcome.error);
    builder.SetInsertPoint(success);
  }
  emitReturn(builder, signature, outcome.result);
  return forwarder;
}

}  // namespace

Parts FunctionEmitter::emitPartialApply(const sil::Inst& inst) {
  sil::Inst* callee = inst.operand(0)->as(Opcode::FunctionRef);
  if (!callee) internalError("a closure is made from an unknown function, in " + builder.function->getName());
  ArrayRef<sil::Use> captures = inst.operands.drop_front();
  ClosureContext context(generator, *callee->function, captures.size(),
                         inst.opcode == Opcode::PartialApplyOnStack);
  llvm::Constant* code = context.code(*cast<FunctionType>(inst.type));
  generator.closureCalls.noteClosure(*cast<FunctionType>(inst.type), *cast<llvm::Function>(code));
  if (context.kind == ContextKind::None) return {code, generator.function(nullptr)};
  if (context.kind == ContextKind::Reference) {
    auto hasSize = [&](const sil::Use& capture) { return !partsOf(capture.value).empty(); };
    return {code, scalarOf(llvm::find_if(captures, hasSize)->value)};
  }

  Layout layout = generator.layouts.cellOf(context.contents);
  llvm::Value* memory = nullptr;
  if (context.kind == ContextKind::Heap) {
    memory = allocateCell(generator.metadata.cell(context.contents));
  } else {
    memory = builder.allocate(layout);
    builder.CreateStore(builder.getInt64(abi::immortalCounts), builder.offset(memory, abi::unownedOffset));
  }
  for (auto [capture, field] : llvm::zip_equal(captures, layout.fields))
    builder.store(generator.file.shapes.of(*field.layout), partsOf(capture.value),
                  {builder.offset(memory, field.offset)});
  return {code, memory};
}

}  // namespace apus
