#include "codegen/function_emitter.h"

#include "../../runtime/abi.h"
#include "base/activity.h"
#include "sil/cfg.h"

namespace apus {
namespace {

using sil::Opcode;

// How a `String` holds a literal: see docs/internals/library.md.
constexpr size_t longestSmallString = 15;
constexpr uint8_t smallASCIIMark = 0xE0;
constexpr uint8_t smallUnicodeMark = 0xA0;
constexpr uint64_t topBit = uint64_t{1} << 63;
constexpr uint64_t stringTextOffset = 32;

/// Whether it is a closure whose context is on the stack, and so has nothing to count.
bool isStackClosure(sil::Value* value) {
  while (value->as(Opcode::Convert) || value->as(Opcode::ConvertBorrowed) || value->as(Opcode::CopyValue))
    value = cast<sil::Inst>(value)->operand(0);
  return value->as(Opcode::PartialApplyOnStack) != nullptr;
}

}  // namespace

FunctionEmitter::FunctionEmitter(Generator& generator, sil::Function& source, llvm::Function* function)
    : generator(generator),
      source(source),
      signature(generator.signatureOf(source)),
      builder(generator.file, function),
      values(source.valueCount),
      blocks(source.blockCount) {}

void FunctionEmitter::emitBody() {
  Activity activity(generator.sema.context.sources, "generating code for the function", source.loc);
  llvm::Function& function = *builder.function;
  if (generator.debugInfo && generator.debugInfo->describes(source.loc))
    debugInfo.emplace(*generator.debugInfo, source, builder);
  for (sil::BlockArgument* param : source.entry().arguments)
    for (unsigned index = signature.starts[param->index]; index < signature.starts[param->index + 1]; ++index)
      values[param->number].parts.push_back(function.getArg(index));
  if (generator.suspensions.maySuspend(source)) frame = std::make_unique<AsyncFrame>(builder);
  if (generator.suspensions.mayRecurse(source)) frame->await(builder.callRuntime(Runtime::LimitNesting, {}));

  std::vector<sil::Block*> order = sil::reversePostOrder(source);
  blocks[source.entry().number] = builder.GetInsertBlock();
  for (sil::Block* block : llvm::drop_begin(order))
    blocks[block->number] = llvm::BasicBlock::Create(builder.getContext(), "", &function);
  for (sil::Block* block : order) {
    builder.SetInsertPoint(blockOf(block));
    if (debugInfo) debugInfo->enter(*block);
    for (sil::Inst& inst : block->insts) {
      if (debugInfo) debugInfo->moveTo(inst.loc);
      emit(inst);
      if (debugInfo) describeVariable(inst);
    }
  }
}

void FunctionEmitter::describeVariable(const sil::Inst& inst) {
  auto* variable = dyn_cast_or_null<VarDecl>(inst.decl);
  bool allocates = inst.opcode == Opcode::AllocStack || inst.opcode == Opcode::AllocBox;
  if (!variable || (!allocates && inst.opcode != Opcode::DebugValue)) return;
  const sil::Value* value = allocates ? &inst : inst.operand(0);
  if (value->isAddress)
    debugInfo->declareAt(*variable, value->type, scalarOf(value));
  else if (isa<BoxType>(value->type))
    debugInfo->declareAt(*variable, value->type->children[0],
                         builder.offset(scalarOf(value), abi::headerSize));
  else
    debugInfo->declareValue(*variable, value->type, shapeOf(value), partsOf(value));
}

Parts FunctionEmitter::valueOrContents(const sil::Value* value) {
  return value->isAddress ? builder.view(shapeOf(value), addressOf(value)) : Parts(partsOf(value));
}

void FunctionEmitter::defineWithin(const sil::Value& value, Parts parts, const sil::Value* whole) {
  bool isView = values[whole->number].isView && shapeOf(&value).isBig;
  // Nothing marks where a trivial value is copied, so it must not depend on a borrow.
  if (isView && shapeOf(&value).layout.isTrivial)
    define(value, builder.load(shapeOf(&value), {parts[0]}));
  else
    values[value.number] = {.parts = std::move(parts), .isView = isView};
}

void FunctionEmitter::emit(sil::Inst& inst) {
  sil::Value* first = inst.operands.empty() ? nullptr : inst.operand(0);
  switch (inst.opcode) {
    case Opcode::IntegerLiteral:
    case Opcode::FloatLiteral: {
      const Piece& piece = shapeOf(&inst).pieces[0];
      llvm::Value* bits = builder.getInt(inst.integer->sextOrTrunc(piece.type->getPrimitiveSizeInBits()));
      return define(inst, Parts{builder.CreateBitCast(bits, piece.type)});
    }
    case Opcode::StringLiteral: return define(inst, emitStringLiteral(inst));
    case Opcode::Metatype:
      if (shapeOf(&inst).pieces.empty()) return;
      return define(inst, Parts{generator.metadata.of(inst.type->children[0])});
    case Opcode::Undef:
      if (inst.isAddress) return define(inst, Address{builder.allocate(shapeOf(&inst).layout)});
      return define(inst, builder.undefined(shapeOf(&inst)));
    case Opcode::FunctionRef: return define(inst, Parts{generator.function(inst.function)});

    case Opcode::AllocStack: return define(inst, Address{builder.allocate(shapeOf(&inst).layout)});
    case Opcode::AllocBox:
      return define(inst, Parts{allocateCell(generator.metadata.cell(inst.type->children))});
    case Opcode::DeallocBox:
      return builder.deallocate(scalarOf(first), &generator.metadata.cell(first->type->children).layout);
    case Opcode::ProjectBox: return define(inst, builder.offset(Address{scalarOf(first)}, abi::headerSize));
    case Opcode::GlobalAddr:
      return define(inst, Address{generator.global(*cast<VarDecl>(inst.decl), inst.type),
                                  generator.propertyTag(*inst.decl, inst.type)});
    case Opcode::Once: return emitOnce(inst);

    case Opcode::LoadBorrow:
      if (shapeOf(&inst).isBig && !shapeOf(&inst).layout.isTrivial) {
        values[inst.number] = {.parts = valueOrContents(first), .isView = true};
        return;
      }
      [[fallthrough]];
    case Opcode::LoadTake: return define(inst, builder.load(shapeOf(&inst), addressOf(first)));
    case Opcode::LoadCopy:
      define(inst, builder.load(shapeOf(&inst), addressOf(first)));
      return builder.count(Counting::Retain, shapeOf(&inst), partsOf(&inst));
    case Opcode::StoreInit:
    case Opcode::StoreAssign: return emitStore(inst);
    case Opcode::DestroyAddr: return builder.destroy(shapeOf(first), addressOf(first));
    case Opcode::BeginAccess:
    case Opcode::EndAccess:
    case Opcode::CheckAccess: return emitAccess(inst);
    case Opcode::AddressToPointer:
    case Opcode::PointerToAddress: return define(inst, Parts{scalarOf(first)});

    case Opcode::CopyValue:
      if (!isStackClosure(first)) builder.count(Counting::Retain, shapeOf(first), partsOf(first));
      if (!values[first->number].isView) return define(inst, Parts(partsOf(first)));
      return define(inst, builder.load(shapeOf(first), addressOf(first)));
    case Opcode::DestroyValue:
      if (!isStackClosure(first)) builder.count(Counting::Release, shapeOf(first), partsOf(first));
      return;
    case Opcode::DeallocStack:
    case Opcode::DeallocStackRef:
    case Opcode::EndBorrow:
    case Opcode::FixLifetime:
    case Opcode::DebugValue: return;
    case Opcode::RefToStorage: return define(inst, emitRefToStorage(inst));
    case Opcode::StrongCopy: return define(inst, emitStrongCopy(inst));

    case Opcode::Struct:
    case Opcode::Tuple: {
      SmallVector<PartsRef, 8> fields;
      for (const sil::Use& field : inst.operands) fields.push_back(partsOf(field.value));
      return define(inst, builder.makeAggregate(shapeOf(&inst), fields));
    }
    case Opcode::StructExtract:
    case Opcode::TupleExtract:
      return defineWithin(inst, builder.field(shapeOf(first), partsOf(first), inst.index), first);
    case Opcode::StructElementAddr:
    case Opcode::TupleElementAddr:
      return define(inst, builder.offset(addressOf(first), shapeOf(first).layout.fields[inst.index].offset));
    case Opcode::Enum:
      if (!first) return define(inst, builder.makeEnum(shapeOf(&inst), inst.index, {}));
      return defineWithin(inst, builder.makeEnum(shapeOf(&inst), inst.index, partsOf(first)), first);
    case Opcode::EnumData:
    case Opcode::TakeEnumData:
      return defineWithin(inst, builder.payload(shapeOf(first), partsOf(first), inst.index), first);
    case Opcode::OptionalDataAddr: return define(inst, addressOf(first));

    case Opcode::AllocRef: return define(inst, Parts{emitAllocRef(inst)});
    case Opcode::DeallocRef: return emitDeallocRef(inst);
    case Opcode::RefElementAddr: return define(inst, emitRefElementAddr(inst));
    case Opcode::Convert:
    case Opcode::ConvertBorrowed: return emitConvert(inst);
    case Opcode::ValueMetatype:
      return define(inst, shapeOf(&inst).pieces.empty() ? Parts() : Parts{metadataIn(first)});
    case Opcode::InitExistential: return define(inst, emitInitExistential(inst));
    case Opcode::ExistentialPayload: return emitExistentialPayload(inst);
    case Opcode::ExistentialPayloadAddr: return define(inst, Address{emitExistentialPayloadAddr(inst)});
    case Opcode::TypeId: return define(inst, Parts{typeIdOf(first)});
    case Opcode::IsSubclass: return define(inst, Parts{emitIsSubclass(inst)});

    case Opcode::ClassMethod: return define(inst, Parts{emitClassMethod(inst)});
    case Opcode::Apply:
    case Opcode::TryApply: return emitApply(inst);
    case Opcode::PartialApply:
    case Opcode::PartialApplyOnStack: return define(inst, emitPartialApply(inst));
    case Opcode::Builtin: return define(inst, emitBuiltin(inst));
    case Opcode::CondFail: return emitCondFail(inst);

    case Opcode::Br: return emitBranch(inst);
    case Opcode::CondBr:
      builder.CreateCondBr(scalarOf(first), blockOf(inst.successors[0]), blockOf(inst.successors[1]));
      return;
    case Opcode::SwitchEnum:
    case Opcode::SwitchValue: return emitSwitch(inst);
    case Opcode::Return: return emitReturn(builder, signature, partsOf(first), frame.get());
    case Opcode::Throw: return emitThrow(builder, signature, scalarOf(first), frame.get());
    case Opcode::Trap: builder.CreateBr(trapBlock(inst)); return;
    case Opcode::Unreachable: builder.CreateUnreachable(); return;
    default:
      internalError("'" + inst.info().mnemonic + "' reached code generation, in " +
                    builder.function->getName());
  }
}

Parts FunctionEmitter::emitStringLiteral(const sil::Inst& inst) {
  ObjectFile& file = generator.file;
  const Shape& shape = shapeOf(&inst);
  if (shape.pieces.size() == 1) return {file.text(inst.text)};
  bool isASCII = llvm::isASCII(inst.text);
  if (inst.text.size() > longestSmallString) {
    return {builder.getInt64(inst.text.size() | (isASCII ? topBit : 0)),
            file.offset(file.text(inst.text), static_cast<int64_t>(topBit - stringTextOffset))};
  }
  APInt bits(shape.layout.size * 8, 0);
  for (auto [index, byte] : llvm::enumerate(inst.text.bytes())) bits.insertBits(byte, index * 8, 8);
  bits.insertBits((isASCII ? smallASCIIMark : smallUnicodeMark) + inst.text.size(), longestSmallString * 8,
                  8);
  return builder.constant(shape, bits);
}

void FunctionEmitter::emitStore(const sil::Inst& inst) {
  const Shape& shape = shapeOf(inst.operand(1));
  Address address = addressOf(inst.operand(1));
  bool releases = inst.opcode == Opcode::StoreAssign && !shape.layout.isTrivial;
  Parts old = releases ? builder.load(shape, address) : Parts();
  builder.store(shape, partsOf(inst.operand(0)), address);
  if (releases) builder.count(Counting::Release, shape, old);
}

void FunctionEmitter::emitOnce(const sil::Inst& inst) {
  ObjectFile& file = generator.file;
  llvm::Constant* token = generator.onceToken(*inst.function);
  llvm::Value* arguments[] = {token, generator.function(inst.function), generator.function(nullptr)};
  if (!file.options.isOptimising()) {
    builder.callRuntime(Runtime::Once, arguments);
    return;
  }
  llvm::LoadInst* state = builder.CreateAlignedLoad(file.wordType, token, llvm::Align(wordSize));
  state->setMetadata(llvm::LLVMContext::MD_tbaa, file.tags.onceTokens());
  if (generator.facts.mayStartThreads) state->setAtomic(llvm::AtomicOrdering::Acquire);
  builder.ifRarely(builder.CreateICmpNE(state, llvm::ConstantInt::getSigned(file.wordType, abi::onceDone)),
                   [&] { builder.callRuntime(Runtime::Once, arguments); });
}

void FunctionEmitter::emitAccess(const sil::Inst& inst) {
  const sil::Value* address = inst.operand(0);
  if (inst.opcode == Opcode::EndAccess) {
    if (llvm::Value* record = accesses.lookup(address)) builder.callRuntime(Runtime::EndAccess, record);
  } else if (inst.opcode == Opcode::CheckAccess) {
    builder.callRuntime(Runtime::BeginAccess,
                        {scalarOf(address), generator.function(nullptr), builder.getInt64(0)});
  } else {
    define(inst, addressOf(address));
    // Something of no size shares its address with its neighbour.
    if (!inst.flag || shapeOf(address).layout.size == 0) return;
    llvm::Value* record = accesses[&inst] = builder.allocate(abi::accessRecordSize, wordSize);
    builder.callRuntime(Runtime::BeginAccess, {scalarOf(address), record,
                                               builder.getInt64(abi::accessModifies | abi::accessIsTracked)});
  }
}

void FunctionEmitter::emitConvert(const sil::Inst& inst) {
  sil::Value* operand = inst.operand(0);
  if (inst.isAddress) return define(inst, addressOf(operand));
  const Shape& from = shapeOf(operand);
  const Shape& to = shapeOf(&inst);
  if (from.isBig && to.isBig) return defineWithin(inst, Parts(partsOf(operand)), operand);
  // A thin function may need a forwarder to serve as a closure.
  const auto* function = dyn_cast<FunctionType>(operand->type);
  if (function && from.layout.size < to.layout.size &&
      (function->traits.throws || operand->as(Opcode::FunctionRef)))
    return define(inst, emitPartialApply(inst));
  define(inst, builder.reinterpret(from, partsOf(operand), to));
}

}  // namespace apus
