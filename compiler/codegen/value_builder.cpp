#include "codegen/value_builder.h"

namespace apus {
namespace {

/// LLVM's fast instruction selector gives up on `switch`, so a debug build tests this many cases in turn.
constexpr size_t mostCasesTestedInTurn = 8;

llvm::Align alignmentOf(Address address, uint64_t alignment) {
  return llvm::Align(address.isRaw ? 1 : alignment);
}

}  // namespace

void appendPartTypes(const ObjectFile& file, const Shape& shape, llvm::SmallVectorImpl<llvm::Type*>& types) {
  if (shape.isBig) types.push_back(file.pointerType);
  for (const Piece& piece : shape.pieces) types.push_back(piece.type);
}

ValueBuilder::ValueBuilder(ObjectFile& file, llvm::Function* function)
    : IRBuilder(file.context), file(file), function(function) {
  SetInsertPoint(createBlock("entry"));
}

llvm::BasicBlock* ValueBuilder::createBlock(const llvm::Twine& name) {
  llvm::BasicBlock* next = GetInsertBlock() ? GetInsertBlock()->getNextNode() : nullptr;
  return llvm::BasicBlock::Create(file.context, name, function, next);
}

llvm::CallInst* ValueBuilder::callRuntime(Runtime callee, PartsRef arguments) {
  return CreateCall(file.runtime(callee), arguments);
}

void ValueBuilder::emitSwitch(llvm::Value* subject,
                              llvm::ArrayRef<std::pair<llvm::APInt, llvm::BasicBlock*>> cases,
                              llvm::BasicBlock* otherwise) {
  if (cases.size() > (file.options.isOptimising() ? 1 : mostCasesTestedInTurn)) {
    llvm::SwitchInst* jump = CreateSwitch(subject, otherwise, cases.size());
    for (const auto& [value, block] : cases) jump->addCase(getInt(value), block);
    return;
  }
  if (cases.empty()) CreateBr(otherwise);
  for (auto [index, entry] : llvm::enumerate(cases)) {
    const auto& [value, block] = entry;
    llvm::BasicBlock* rest = index + 1 == cases.size() ? otherwise : createBlock();
    if (value.getBitWidth() > 1)
      CreateCondBr(CreateICmpEQ(subject, getInt(value)), block, rest);
    else
      CreateCondBr(subject, value.isOne() ? block : rest, value.isOne() ? rest : block);
    if (rest != otherwise) SetInsertPoint(rest);
  }
}

void ValueBuilder::ifRarely(llvm::Value* condition, function_ref<void()> body) {
  llvm::BasicBlock* rest = createBlock();
  llvm::BasicBlock* rare = createBlock();
  CreateCondBr(condition, rare, rest, llvm::MDBuilder(file.context).createUnlikelyBranchWeights());
  SetInsertPoint(rare);
  body();
  CreateBr(rest);
  SetInsertPoint(rest);
}

llvm::AllocaInst* ValueBuilder::allocate(uint64_t size, uint64_t alignment) {
  return new llvm::AllocaInst(llvm::ArrayType::get(getInt8Ty(), size), 0, nullptr, llvm::Align(alignment), "",
                              function->getEntryBlock().begin());
}

llvm::Value* ValueBuilder::offset(llvm::Value* pointer, int64_t bytes) {
  return bytes == 0 ? pointer : CreateInBoundsPtrAdd(pointer, getInt64(bytes));
}

Address ValueBuilder::offset(Address address, int64_t bytes) {
  address.pointer = offset(address.pointer, bytes);
  return address;
}

template <class Access>
Access* ValueBuilder::tagged(Access* access, Address address, llvm::MDNode* scalarTag) {
  if (file.options.isOptimising() && !address.isRaw)
    access->setMetadata(llvm::LLVMContext::MD_tbaa, address.property ? address.property : scalarTag);
  return access;
}

llvm::Value* ValueBuilder::loadPointer(llvm::Value* base, uint64_t bytes) {
  return loadPiece({bytes, wordSize, file.pointerType, file.anyValueTag}, wordSize, {base});
}

void ValueBuilder::storePointer(llvm::Value* pointer, llvm::Value* base, uint64_t bytes) {
  storePiece({bytes, wordSize, file.pointerType, file.anyValueTag}, wordSize, pointer, {base});
}

llvm::Value* ValueBuilder::loadConstant(llvm::Type* type, llvm::Value* base, int64_t bytes) {
  llvm::LoadInst* load = CreateLoad(type, offset(base, bytes));
  if (file.options.isOptimising())
    load->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(file.context, {}));
  return load;
}

llvm::Value* ValueBuilder::loadPiece(const Piece& piece, uint64_t alignment, Address from) {
  // A Boolean takes a whole byte, so that its spare bits are known to be zero.
  llvm::Type* type = piece.type->isIntegerTy(1) ? getInt8Ty() : piece.type;
  llvm::Align pieceAlignment = llvm::commonAlignment(alignmentOf(from, alignment), piece.offset);
  auto* load =
      tagged(CreateAlignedLoad(type, offset(from.pointer, piece.offset), pieceAlignment), from, piece.tag);
  if (piece.isNonNull && file.options.isOptimising() && !from.isRaw)
    load->setMetadata(llvm::LLVMContext::MD_nonnull, llvm::MDNode::get(file.context, {}));
  return type == piece.type ? load : CreateTrunc(load, piece.type, "", /*IsNUW=*/!from.isRaw);
}

void ValueBuilder::storePiece(const Piece& piece, uint64_t alignment, llvm::Value* value, Address to) {
  if (piece.type->isIntegerTy(1)) value = CreateZExt(value, getInt8Ty());
  llvm::Align pieceAlignment = llvm::commonAlignment(alignmentOf(to, alignment), piece.offset);
  tagged(CreateAlignedStore(value, offset(to.pointer, piece.offset), pieceAlignment), to, piece.tag);
}

Parts ValueBuilder::load(const Shape& shape, Address from) {
  Parts value;
  for (const Piece& piece : shape.pieces) value.push_back(loadPiece(piece, shape.layout.alignment, from));
  if (shape.isBig) {
    value.push_back(allocate(shape.layout));
    copyBytes(shape.layout, from, {value[0]});
  }
  return value;
}

Parts ValueBuilder::view(const Shape& shape, Address from) {
  return shape.isBig && !from.property && !from.isRaw ? Parts{from.pointer} : load(shape, from);
}

void ValueBuilder::store(const Shape& shape, PartsRef value, Address to) {
  if (shape.isBig) return copyBytes(shape.layout, {value[0]}, to);
  for (auto [piece, part] : llvm::zip_equal(shape.pieces, value))
    storePiece(piece, shape.layout.alignment, part, to);
}

void ValueBuilder::copyBytes(const Layout& layout, Address from, Address to) {
  llvm::CallInst* copy = CreateMemCpy(to.pointer, alignmentOf(to, layout.alignment), from.pointer,
                                      alignmentOf(from, layout.alignment), layout.size);
  if (!from.property && !to.property && !from.isRaw) tagged(copy, to, file.anyValueTag);
}

Parts ValueBuilder::makeAggregate(const Shape& shape, llvm::ArrayRef<PartsRef> fields) {
  Parts value;
  if (!shape.isBig) {
    for (PartsRef field : fields) llvm::append_range(value, field);
    return value;
  }
  value.push_back(allocate(shape.layout));
  for (auto [field, parts] : llvm::zip_equal(shape.layout.fields, fields))
    store(file.shapes.of(*field.layout), parts, {offset(value[0], field.offset)});
  return value;
}

Parts ValueBuilder::field(const Shape& shape, PartsRef value, unsigned index) {
  auto [layout, start] = shape.layout.fields[index];
  const Shape& fieldShape = file.shapes.of(*layout);
  if (shape.isBig) return view(fieldShape, {offset(value[0], start)});
  size_t first = llvm::count_if(shape.pieces, [&](const Piece& piece) { return piece.offset < start; });
  return Parts(value.slice(first, fieldShape.pieces.size()));
}

llvm::Value* ValueBuilder::toInteger(llvm::Value* scalar, uint64_t size) {
  llvm::Type* type = getIntNTy(size * 8);
  if (scalar->getType()->isX86_FP80Ty()) scalar = CreateBitCast(scalar, getIntNTy(80));
  return scalar->getType()->isIntegerTy() ? CreateZExt(scalar, type) : CreateBitOrPointerCast(scalar, type);
}

llvm::Value* ValueBuilder::fromInteger(llvm::Value* integer, llvm::Type* type) {
  if (type->isX86_FP80Ty()) integer = CreateTrunc(integer, getIntNTy(80));
  return type->isIntegerTy() ? CreateTrunc(integer, type) : CreateBitOrPointerCast(integer, type);
}

llvm::Value* ValueBuilder::bytes(const Shape& shape, PartsRef value, uint64_t offset, uint64_t size) {
  llvm::IntegerType* type = getIntNTy(size * 8);
  if (shape.isBig)
    return loadPiece({offset, size, type, file.anyValueTag}, shape.layout.alignment, {value[0]});
  llvm::Value* result = nullptr;
  for (auto [piece, part] : llvm::zip_equal(shape.pieces, value)) {
    if (piece.end() <= offset || piece.offset >= offset + size) continue;
    llvm::Value* bits = toInteger(part, piece.size);
    if (piece.offset < offset) bits = CreateLShr(bits, (offset - piece.offset) * 8);
    bits = CreateZExtOrTrunc(bits, type);
    if (piece.offset > offset) bits = CreateShl(bits, (piece.offset - offset) * 8);
    result = result ? CreateOr(result, bits) : bits;
  }
  return result ? result : llvm::ConstantInt::get(type, 0);
}

Parts ValueBuilder::reinterpret(const Shape& from, PartsRef value, const Shape& to) {
  if (from.isBig && from.layout.size >= to.layout.size) return load(to, {.pointer = value[0], .isRaw = true});
  if (from.isBig || to.isBig) {
    Address memory{.pointer = allocate(std::max(from.layout.size, to.layout.size), to.layout.alignment),
                   .isRaw = true};
    store(from, value, memory);
    return to.isBig ? Parts{memory.pointer} : load(to, memory);
  }
  Parts result;
  for (const Piece& piece : to.pieces) {
    const Piece* same = llvm::find_if(from.pieces, [&](const Piece& other) {
      return other.offset == piece.offset && other.type == piece.type;
    });
    result.push_back(same != from.pieces.end()
                         ? value[same - from.pieces.begin()]
                         : fromInteger(bytes(from, value, piece.offset, piece.size), piece.type));
  }
  return result;
}

Parts ValueBuilder::constant(const Shape& shape, const llvm::APInt& pattern) {
  Parts value;
  for (const Piece& piece : shape.pieces)
    value.push_back(fromInteger(getInt(pattern.extractBits(piece.size * 8, piece.offset * 8)), piece.type));
  if (shape.isBig) {
    value.push_back(allocate(shape.layout));
    CreateMemSet(value[0], getInt8(0), shape.layout.size, llvm::Align(shape.layout.alignment));
    for (uint64_t start = 0; start < shape.layout.size; ++start)
      if (uint64_t byte = pattern.extractBitsAsZExtValue(8, start * 8))
        CreateStore(getInt8(byte), offset(value[0], start));
  }
  return value;
}

Parts ValueBuilder::undefined(const Shape& shape) {
  Parts value;
  for (const Piece& piece : shape.pieces) value.push_back(llvm::Constant::getNullValue(piece.type));
  if (shape.isBig) value.push_back(allocate(shape.layout));
  return value;
}

llvm::Value* ValueBuilder::pointerAt(const Shape& shape, PartsRef value, uint64_t offset) {
  if (shape.isBig) return loadPointer(value[0], offset);
  for (auto [piece, part] : llvm::zip_equal(shape.pieces, value))
    if (piece.offset == offset && piece.type->isPointerTy()) return part;
  return CreateIntToPtr(bytes(shape, value, offset, wordSize), file.pointerType);
}

}  // namespace apus
