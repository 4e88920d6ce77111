// Class instances, weak and unowned references, and dynamic dispatch.
#include "../../runtime/abi.h"
#include "codegen/function_emitter.h"

namespace apus {
namespace {

/// Whatever the elements of tail storage are, this alignment suits them.
constexpr uint64_t tailAlignment = 16;

}  // namespace

llvm::Value* FunctionEmitter::allocateCell(const Cell& cell) {
  return builder.allocateObject(cell.metadata, builder.getInt64(cell.layout.size), cell.layout.alignment);
}

llvm::Value* FunctionEmitter::emitAllocRef(const sil::Inst& inst) {
  const Layout& layout = generator.layouts.instanceOf(inst.type);
  llvm::Constant* metadata = generator.metadata.of(inst.type);
  if (!inst.flag) return builder.allocateObject(metadata, builder.getInt64(layout.size), layout.alignment);
  return builder.allocateStackObject(metadata, layout.size, layout.alignment);
}

/// The operands are the class, unless it is exactly the result's, and then the size of the tail.
/// With `flag` that size is a literal, and the object goes in the frame.
llvm::Value* FunctionEmitter::emitAllocWithTail(const sil::Inst& inst) {
  llvm::Value* metadata =
      inst.operands.size() == 2 ? scalarOf(inst.operand(0)) : generator.metadata.of(inst.type);
  uint64_t staticSize = generator.layouts.instanceOf(inst.type).size;
  llvm::Value* tail = scalarOf(inst.operands.back().value);
  if (inst.flag)
    return builder.allocateStackObject(metadata, staticSize + cast<llvm::ConstantInt>(tail)->getZExtValue(),
                                       tailAlignment);
  llvm::Value* size = builder.getInt64(staticSize);
  if (metadata != generator.metadata.of(inst.type))
    size = builder.CreateZExt(builder.loadConstant(builder.getInt32Ty(), metadata, instanceSizeOffset),
                              size->getType());
  return builder.allocateObject(metadata, builder.CreateAdd(tail, size), tailAlignment);
}

void FunctionEmitter::emitDeallocRef(const sil::Inst& inst) {
  const sil::Value* object = inst.operand(0);
  if (isa<llvm::AllocaInst>(scalarOf(object))) return;
  auto runtime = generator.program.runtimeTypes.find(object->type);
  bool isExact =
      runtime != generator.program.runtimeTypes.end() && runtime->second.lastSubclassId <= runtime->second.id;
  for (Type type = object->type; type; type = generator.types.superclassOf(type))
    isExact &= !generator.facts.tailAllocated.contains(type);
  builder.deallocate(scalarOf(object), isExact ? &generator.layouts.instanceOf(object->type) : nullptr);
}

Address FunctionEmitter::emitRefElementAddr(const sil::Inst& inst) {
  const sil::Value* object = inst.operand(0);
  Type owner =
      generator.types.asInstanceOf(object->type, *generator.types.queries.nominalOf(inst.decl->parent));
  uint64_t offset = generator.layouts.instanceOf(owner).fields[inst.index].offset;
  return {builder.offset(scalarOf(object), offset), generator.propertyTag(*inst.decl, inst.type)};
}

Parts FunctionEmitter::emitRefToStorage(const sil::Inst& inst) {
  const sil::Value* operand = inst.operand(0);
  Parts stored = builder.reinterpret(shapeOf(operand), partsOf(operand), shapeOf(&inst));
  Strength strength = cast<ReferenceStorageType>(inst.type)->strength;
  if (isa<llvm::ConstantPointerNull>(stored[0])) return stored;
  if (strength == Strength::Weak) {
    stored[0] = builder.callRuntime(
        generator.facts.movesCounts ? Runtime::WeakMakeMovingCount : Runtime::WeakMake, stored[0]);
  }
  if (strength == Strength::Unowned) builder.callRuntime(Runtime::UnownedRetain, stored[0]);
  return stored;
}

Parts FunctionEmitter::emitStrongCopy(const sil::Inst& inst) {
  const sil::Value* operand = inst.operand(0);
  Parts strong = builder.reinterpret(shapeOf(operand), partsOf(operand), shapeOf(&inst));
  switch (cast<ReferenceStorageType>(operand->type)->strength) {
    case Strength::Weak: strong[0] = builder.callRuntime(Runtime::WeakLoad, strong[0]); break;
    case Strength::Unowned: builder.callRuntime(Runtime::UnownedRetainStrong, strong[0]); break;
    case Strength::Unmanaged: builder.count(Counting::Retain, shapeOf(&inst), strong); break;
  }
  return strong;
}

llvm::Value* FunctionEmitter::classOf(llvm::Value* object) {
  llvm::LoadInst* load = builder.CreateLoad(generator.file.pointerType, object);
  if (generator.options.isOptimising())
    load->setMetadata(llvm::LLVMContext::MD_tbaa, generator.file.tags.classPointers());
  return load;
}

llvm::Value* FunctionEmitter::typeIdOf(const sil::Value* value) {
  return builder.loadConstant(builder.getInt32Ty(), metadataIn(value), typeIdOffset);
}

llvm::Value* FunctionEmitter::emitIsSubclass(const sil::Inst& inst) {
  auto found = generator.program.runtimeTypes.find(inst.typeOperand);
  if (found == generator.program.runtimeTypes.end()) return builder.getFalse();
  const sil::RuntimeType& base = found->second;
  const sil::Value* operand = inst.operand(0);
  if (base.lastSubclassId <= base.id)
    return builder.CreateICmpEQ(metadataIn(operand), generator.metadata.of(base.type));
  return builder.CreateICmpULE(builder.CreateSub(typeIdOf(operand), builder.getInt32(base.id)),
                               builder.getInt32(base.lastSubclassId - base.id));
}

llvm::Value* FunctionEmitter::emitClassMethod(const sil::Inst& inst) {
  const sil::Value* receiver = inst.operand(0);
  Type classType = receiver->type->isAnyMetatype() ? receiver->type->children[0] : receiver->type;
  return builder.loadConstant(generator.file.pointerType, metadataIn(receiver),
                              generator.metadata.vtableOffset(classType, inst.slot->index));
}

}  // namespace apus
