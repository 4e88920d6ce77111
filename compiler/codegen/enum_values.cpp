// Making enum values and taking them apart. EnumLayout describes the encoding.
#include "codegen/value_builder.h"

namespace apus {
namespace {

using llvm::APInt;

/// The bits that mark a payload's case: the tag, the spare bits that share its bytes, and those that tell it
/// from an extra inhabitant.
APInt markingBits(const Layout& layout) {
  APInt tag = maskOf(layout, layout.enumeration.tag);
  APInt wholeBytes(layout.size * 8, 0);
  for (BitRange range : layout.enumeration.tag)
    wholeBytes.setBits(llvm::alignDown(range.offset, 8), llvm::alignTo(range.offset + range.width, 8));
  wholeBytes.setBitsFrom(layout.enumeration.payloadSize * 8);
  wholeBytes |= maskOf(layout, layout.extraInhabitants.bits);
  return wholeBytes & (tag | layout.spareBits);
}

/// The bits of the tag that lie within a payload, and must be cleared before it is used.
APInt tagWithin(const Layout& layout, uint64_t payloadSize) {
  return maskOf(layout, layout.enumeration.tag) & APInt::getLowBitsSet(layout.size * 8, payloadSize * 8);
}

}  // namespace

Parts ValueBuilder::withBits(const Shape& shape, PartsRef value, const APInt& mask, const APInt& pattern) {
  Parts result(value);
  for (auto [piece, part] : llvm::zip_equal(shape.pieces, result)) {
    APInt changed = mask.extractBits(piece.size * 8, piece.offset * 8);
    if (changed.isZero()) continue;
    APInt set = pattern.extractBits(piece.size * 8, piece.offset * 8);
    llvm::Value* bits = toInteger(part, piece.size);
    if (changed != set) bits = CreateAnd(bits, ~changed);
    if (!set.isZero()) bits = CreateOr(bits, set);
    part = fromInteger(bits, piece.type);
  }
  return result;
}

void ValueBuilder::storeBits(Address address, const APInt& mask, const APInt& pattern) {
  for (uint64_t start = 0; start < mask.getBitWidth() / 8; ++start) {
    uint8_t changed = mask.extractBitsAsZExtValue(8, start * 8);
    if (changed == 0) continue;
    Piece byte{start, 1, getInt8Ty(), file.anyValueTag};
    llvm::Value* bits = getInt8(pattern.extractBitsAsZExtValue(8, start * 8));
    if (changed != UINT8_MAX)
      bits = CreateOr(CreateAnd(loadPiece(byte, 1, address), getInt8(~changed)), bits);
    storePiece(byte, 1, bits, address);
  }
}

Parts ValueBuilder::makeEnum(const Shape& shape, unsigned caseIndex, PartsRef payload) {
  const Layout& layout = shape.layout;
  if (!layout.enumeration.storesPayload(caseIndex)) return constant(shape, casePattern(layout, caseIndex));
  const Shape& payloadShape = file.shapes.of(*layout.enumeration.cases[caseIndex].payload);
  if (!shape.isBig) {
    Parts value = reinterpret(payloadShape, payload, shape);
    if (layout.enumeration.tag.empty()) return value;
    return withBits(shape, value, maskOf(layout, layout.enumeration.tag), casePattern(layout, caseIndex));
  }
  if (payloadShape.isBig && layout.enumeration.tag.empty()) return Parts(payload);
  Address memory{allocate(layout)};
  store(payloadShape, payload, memory);
  storeBits(memory, markingBits(layout), casePattern(layout, caseIndex));
  return {memory.pointer};
}

Parts ValueBuilder::payload(const Shape& shape, PartsRef value, unsigned caseIndex) {
  const Layout& layout = shape.layout;
  if (!layout.enumeration.storesPayload(caseIndex)) return {};
  const Shape& payloadShape = file.shapes.of(*layout.enumeration.cases[caseIndex].payload);
  APInt tag = tagWithin(layout, payloadShape.layout.size);
  APInt zero(layout.size * 8, 0);
  if (!shape.isBig) return reinterpret(shape, withBits(shape, value, tag, zero), payloadShape);
  if (tag.isZero()) return view(payloadShape, {value[0]});
  Address copy{allocate(payloadShape.layout)};
  copyBytes(payloadShape.layout, {value[0]}, copy);
  storeBits(copy, tag, zero);
  return view(payloadShape, copy);
}

llvm::Value* ValueBuilder::readField(const Shape& shape, PartsRef value, const BitField& field) {
  llvm::Value* number = getInt32(0);
  unsigned position = 0;
  for (BitRange range : field) {
    uint64_t start = range.offset / 8;
    llvm::Value* bits = nullptr;
    if (start >= shape.layout.enumeration.payloadSize) {
      bits = bytes(shape, value, start, shape.layout.size - start);  // Nothing shares the tag's own bytes.
    } else {
      bits = bytes(shape, value, start, llvm::divideCeil(range.offset + range.width, 8) - start);
      if (range.offset % 8 != 0) bits = CreateLShr(bits, range.offset % 8);
      if ((range.offset + range.width) % 8 != 0)
        bits = CreateAnd(bits, llvm::maskTrailingOnes<uint64_t>(range.width));
    }
    if (field.size() == 1) return bits;
    number = CreateOr(CreateShl(CreateZExtOrTrunc(bits, getInt32Ty()), position), number);
    position += range.width;
  }
  return number;
}

/// The rank that the only payload's bits give: zero, unless they are an extra inhabitant in use.
llvm::Value* ValueBuilder::rankInPayload(const Shape& shape, PartsRef value, bool asTest) {
  const ExtraInhabitants& used = shape.layout.enumeration.inPayload;
  if (asTest && used.bits[0].width == 64)
    return CreateICmpEQ(pointerAt(shape, value, used.bits[0].offset / 8),
                        CreateIntToPtr(getInt64(used.first), file.pointerType));
  // An optional of an enum with several payloads is nil if one spare bit is set that no tag uses.
  if (asTest && used.bits.size() > 1 && used.first == llvm::maskTrailingOnes<uint64_t>(widthOf(used.bits))) {
    const Layout* payload =
        llvm::find_if(shape.layout.enumeration.cases, [](auto each) { return each.rank == 0; })->payload;
    APInt clear = maskOf(*payload, used.bits) & payload->spareBits;
    if (!clear.isZero()) return CreateIsNotNull(readField(shape, value, {{clear.getActiveBits() - 1, 1}}));
  }
  llvm::Value* bits = readField(shape, value, used.bits);
  auto number = [&](uint64_t n) { return llvm::ConstantInt::get(bits->getType(), n); };
  if (asTest) return CreateICmpEQ(bits, number(used.first));
  llvm::Value* index =
      used.step > 0 ? CreateSub(bits, number(used.first)) : CreateSub(number(used.first), bits);
  llvm::Value* rank = CreateAdd(CreateZExtOrTrunc(index, getInt32Ty()), getInt32(1));
  return CreateSelect(CreateICmpULT(index, number(used.count)), rank, getInt32(0));
}

llvm::Value* ValueBuilder::caseRank(const Shape& shape, PartsRef value) {
  const EnumLayout& enumeration = shape.layout.enumeration;
  uint64_t inPayload = enumeration.inPayload.count;
  if (enumeration.tag.empty())
    return inPayload == 0 ? getFalse() : rankInPayload(shape, value, inPayload == 1);
  llvm::Value* tag = readField(shape, value, enumeration.tag);
  if (enumeration.index.empty() && inPayload == 0) return tag;

  tag = CreateZExtOrTrunc(tag, getInt32Ty());
  llvm::Value* firstEmptyTag = getInt32(enumeration.payloadCount);
  llvm::Value* empty = CreateShl(CreateSub(tag, firstEmptyTag), widthOf(enumeration.index));
  empty = CreateOr(empty, CreateZExtOrTrunc(readField(shape, value, enumeration.index), getInt32Ty()));
  empty = CreateAdd(empty, getInt32(enumeration.payloadCount + inPayload));
  llvm::Value* withPayload = inPayload > 0 ? rankInPayload(shape, value, false) : tag;
  return CreateSelect(CreateICmpULT(tag, firstEmptyTag), withPayload, empty);
}

}  // namespace apus
