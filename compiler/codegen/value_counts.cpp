// Retaining and releasing the references within a value. With its bits moved, that copies or destroys it.
#include "../../runtime/abi.h"
#include "codegen/value_builder.h"

namespace apus {
namespace {

Runtime countingFunction(Counting counting, LayoutKind kind, const ObjectFile& file) {
  bool retains = counting == Counting::Retain;
  if (kind == LayoutKind::Weak) return retains ? Runtime::WeakRetain : Runtime::WeakRelease;
  if (kind == LayoutKind::Unowned) return retains ? Runtime::UnownedRetain : Runtime::UnownedRelease;
  if (kind == LayoutKind::Existential)
    return retains ? Runtime::RetainExistential : Runtime::ReleaseExistential;
  if (!file.options.isOptimising() || (retains && file.movesCounts))
    return retains ? Runtime::Retain : Runtime::Release;
  if (kind == LayoutKind::Strong) return retains ? Runtime::RetainObject : Runtime::ReleaseObject;
  return retains ? Runtime::RetainWord : Runtime::Release;
}

}  // namespace

void ValueBuilder::count(Counting counting, const Shape& shape, PartsRef value) {
  if (shape.layout.kind == LayoutKind::Existential)
    callRuntime(countingFunction(counting, LayoutKind::Existential, file), value);
  else if (!shape.isCountedInline)
    CreateCall(file.outlined(counting, shape), value);

  for (const CountedWord& word : shape.countedWords) {
    llvm::Value* reference =
        word.isTagged ? CreateIntToPtr(CreateAnd(bytes(shape, value, word.offset, wordSize), referenceBits),
                                       file.pointerType)
                      : pointerAt(shape, value, word.offset);
    // Constants are nil, empty cases, literals and immortal objects, none of which is counted.
    if (!llvm::isa<llvm::Constant>(reference))
      callRuntime(countingFunction(counting, word.kind, file), reference);
  }
}

void ValueBuilder::destroy(const Shape& shape, Address address) {
  if (!shape.layout.isTrivial) count(Counting::Release, shape, view(shape, address));
}

llvm::Value* ValueBuilder::allocateObject(llvm::Value* metadata, llvm::Value* size, uint64_t alignment) {
  llvm::Value* object = callRuntime(Runtime::AllocObject, {metadata, size, getInt64(alignment - 1)});
  if (!file.options.isOptimising()) return object;
  // The runtime has written the header. Saying what it holds lets LLVM fold counts and dispatch.
  CreateStore(metadata, object)->setMetadata(llvm::LLVMContext::MD_tbaa, file.tags.classPointers());
  CreateStore(getInt32(0), offset(object, abi::strongOffset))
      ->setMetadata(llvm::LLVMContext::MD_tbaa, file.tags.counts());
  return object;
}

llvm::Value* ValueBuilder::allocateStackObject(llvm::Value* metadata, uint64_t size, uint64_t alignment) {
  llvm::Value* object = allocate(size, alignment);
  CreateStore(metadata, object);
  CreateStore(getInt32(abi::stackUnowned), offset(object, abi::unownedOffset));
  CreateStore(getInt32(0), offset(object, abi::strongOffset));
  return object;
}

void ValueBuilder::deallocate(llvm::Value* object, const Layout* layout) {
  if (layout && file.options.isOptimising())
    callRuntime(Runtime::DeallocSizedObject,
                {object, getInt64(layout->size), getInt64(layout->alignment - 1)});
  else
    callRuntime(Runtime::DeallocObject, object);
}

void ValueBuilder::countMembers(Counting counting, const Shape& shape, PartsRef value) {
  const Layout& layout = shape.layout;
  for (auto [index, member] : llvm::enumerate(layout.fields))
    if (!member.layout->isTrivial)
      count(counting, file.shapes.of(*member.layout), field(shape, value, index));
  if (layout.kind != LayoutKind::Enum) return;

  llvm::Value* rank = caseRank(shape, value);
  llvm::BasicBlock* start = GetInsertBlock();
  llvm::BasicBlock* done = createBlock();
  llvm::SmallVector<std::pair<llvm::APInt, llvm::BasicBlock*>> cases;
  for (auto [index, entry] : llvm::enumerate(layout.enumeration.cases)) {
    if (!entry.payload || entry.payload->isTrivial) continue;
    SetInsertPoint(createBlock());
    cases.emplace_back(llvm::APInt(rank->getType()->getIntegerBitWidth(), entry.rank), GetInsertBlock());
    count(counting, file.shapes.of(*entry.payload), payload(shape, value, index));
    CreateBr(done);
  }
  SetInsertPoint(start);
  emitSwitch(rank, cases, done);
  SetInsertPoint(done);
}

llvm::Function* ObjectFile::outlined(Counting counting, const Shape& shape) {
  if (llvm::Function* known = outlinedFunctions.lookup({&shape, counting})) return known;
  llvm::SmallVector<llvm::Type*> parameters;
  appendPartTypes(*this, shape, parameters);
  llvm::Function* function =
      createFunction(llvm::FunctionType::get(llvm::Type::getVoidTy(context), parameters, false),
                     counting == Counting::Retain ? "outlined.retain" : "outlined.release");
  outlinedFunctions[{&shape, counting}] = function;
  ValueBuilder builder(*this, function);
  builder.countMembers(counting, shape, Parts(llvm::make_pointer_range(function->args())));
  builder.CreateRetVoid();
  return function;
}

}  // namespace apus
