#include "types/layout_rules.h"

#include <algorithm>

#include "../../runtime/abi.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace apus {
namespace {

using llvm::APInt;

constexpr uint64_t mostExtraInhabitants = INT32_MAX;
constexpr uint64_t unusedAddressBits = 0xFF00'0000'0000'0000;
constexpr uint64_t objectAlignmentBits = 7;
/// The most bits that ever number an enum's empty cases.
constexpr unsigned widestIndex = 32;

Layout scalar(LayoutKind kind, uint64_t size) {
  return {
      .kind = kind, .size = size, .alignment = std::min<uint64_t>(size, 16), .spareBits = APInt(size * 8, 0)};
}

Layout pointer(LayoutKind kind, uint64_t invalidAddresses, uint64_t spareBits) {
  Layout layout = scalar(kind, wordSize);
  layout.extraInhabitants = {.count = invalidAddresses, .bits = {{0, 64}}};
  layout.spareBits = spareBits;
  return layout;
}

unsigned bitsToCount(uint64_t count) { return count <= 1 ? 0 : llvm::Log2_64_Ceil(count); }
uint64_t bytesToHold(unsigned bits) { return bits == 0 ? 0 : llvm::PowerOf2Ceil(llvm::divideCeil(bits, 8)); }

/// Adds a bit that is higher than all in `field`. A range stays within one word.
void appendBit(BitField& field, uint64_t bit) {
  if (!field.empty() && field.back().offset + field.back().width == bit && bit % 64 != 0)
    ++field.back().width;
  else
    field.push_back({bit, 1});
}

/// The set bits of `mask`, from the `skip`th lowest, and at most `count` of them.
BitField selectBits(const APInt& mask, unsigned skip, unsigned count) {
  BitField field;
  for (unsigned bit = 0, seen = 0; bit < mask.getBitWidth() && seen < skip + count; ++bit)
    if (mask[bit] && seen++ >= skip) appendBit(field, bit);
  return field;
}

void scatter(APInt& value, const BitField& field, uint64_t number) {
  for (BitRange range : field) {
    value.insertBits(number & llvm::maskTrailingOnes<uint64_t>(range.width), range.offset, range.width);
    number = range.width < 64 ? number >> range.width : 0;
  }
}

void rankCases(EnumLayout& enumeration, llvm::ArrayRef<const Layout*> payloads, bool isGeneric) {
  auto isStored = [&](const Layout* payload) { return payload && (isGeneric || payload->size > 0); };
  enumeration.payloadCount = llvm::count_if(payloads, isStored);
  unsigned nextPayload = 0;
  unsigned nextEmpty = enumeration.payloadCount;
  for (const Layout* payload : payloads)
    enumeration.cases.push_back({payload, isStored(payload) ? nextPayload++ : nextEmpty++});
}

/// Gives `tagCount` tags the highest of the payloads' common spare bits, and new bytes if those are too few.
void placeTag(Layout& layout, const APInt& commonSpare, uint64_t tagCount) {
  EnumLayout& enumeration = layout.enumeration;
  unsigned tagBits = bitsToCount(tagCount);
  unsigned inSpare = std::min(tagBits, commonSpare.popcount());
  enumeration.tag = selectBits(commonSpare, commonSpare.popcount() - inSpare, inSpare);
  if (tagBits > inSpare) enumeration.tag.push_back({enumeration.payloadSize * 8, tagBits - inSpare});

  layout.size = enumeration.payloadSize + bytesToHold(tagBits - inSpare);
  layout.spareBits = commonSpare.zext(layout.size * 8);
  layout.spareBits.setBitsFrom(enumeration.payloadSize * 8);
  scatter(layout.spareBits, enumeration.tag, 0);
}

/// The patterns that no tag has. With no payloads they follow the last tag. Otherwise they count down from
/// all ones, through the tag and then the other spare bits, or through the first 32 if there are so many.
ExtraInhabitants unusedTags(const Layout& layout, uint64_t tagCount) {
  const EnumLayout& enumeration = layout.enumeration;
  if (enumeration.tag.empty()) return {};
  APInt available = layout.spareBits | maskOf(layout, enumeration.tag);
  BitField bits = selectBits(available, 0, widestIndex);
  if (available.popcount() < widestIndex && layout.size == enumeration.payloadSize) {
    bits = enumeration.tag;
    bits.append(selectBits(layout.spareBits, 0, widestIndex));
  }
  uint64_t all = llvm::maskTrailingOnes<uint64_t>(widthOf(bits));
  uint64_t count = std::min(all + 1 - tagCount, mostExtraInhabitants);
  if (enumeration.payloadCount == 0) return {.count = count, .bits = bits, .first = tagCount};
  return {.count = count, .bits = bits, .first = all, .step = -1};
}

}  // namespace

unsigned widthOf(const BitField& field) {
  unsigned width = 0;
  for (BitRange range : field) width += range.width;
  return width;
}

uint64_t Layout::stride() const { return std::max<uint64_t>(llvm::alignTo(size, alignment), 1); }

bool Layout::fitsExistentialBuffer() const {
  return size <= existentialBufferWords * wordSize && alignment <= wordSize && !holdsWeakReference;
}

Layout layOutInteger(unsigned bitWidth) {
  Layout layout = scalar(LayoutKind::Integer, bytesToHold(bitWidth));
  layout.bitWidth = bitWidth;
  layout.spareBits.setBitsFrom(bitWidth);
  if (bitWidth < 8)
    layout.extraInhabitants = {.count = 256U - (1U << bitWidth), .bits = {{0, 8}}, .first = 1U << bitWidth};
  return layout;
}

Layout layOutFloat(unsigned bitWidth) {
  Layout layout = scalar(LayoutKind::Float, bytesToHold(bitWidth));
  layout.bitWidth = bitWidth;
  return layout;
}

Layout layOutRawPointer() { return pointer(LayoutKind::Pointer, 1, 0); }

Layout layOutCodePointer() { return pointer(LayoutKind::Pointer, abi::leastValidPointer, 0); }

Layout layOutStaticPointer() {
  return pointer(LayoutKind::Pointer, abi::leastValidPointer, unusedAddressBits);
}

Layout layOutReference(LayoutKind kind) {
  Layout layout = kind == LayoutKind::Weak ? pointer(kind, 0, 0)
                  : kind == LayoutKind::MaybeStrong
                      ? pointer(kind, abi::leastValidPointer, 0)
                      : pointer(kind, abi::leastValidPointer, unusedAddressBits | objectAlignmentBits);
  layout.isTrivial = false;
  layout.isAddressOnly = layout.holdsWeakReference = kind == LayoutKind::Weak;
  return layout;
}

Layout layOutAggregate(llvm::ArrayRef<const Layout*> fields, uint64_t start, uint64_t alignment) {
  Layout layout{.size = start, .alignment = alignment};
  for (const Layout* field : fields) {
    uint64_t offset = field->size == 0 ? layout.size : llvm::alignTo(layout.size, field->alignment);
    layout.fields.push_back({field, offset});
    layout.size = offset + field->size;
    layout.alignment = std::max(layout.alignment, field->alignment);
    layout.isTrivial &= field->isTrivial;
    layout.isAddressOnly |= field->isAddressOnly;
    layout.holdsWeakReference |= field->holdsWeakReference;
    if (field->extraInhabitants.count > layout.extraInhabitants.count) {
      layout.extraInhabitants = field->extraInhabitants;
      for (BitRange& range : layout.extraInhabitants.bits) range.offset += offset * 8;
    }
  }
  layout.spareBits = APInt::getAllOnes(layout.size * 8);
  for (auto [field, offset] : layout.fields)
    if (field->size > 0) layout.spareBits.insertBits(field->spareBits, offset * 8);
  return layout;
}

Layout layOutEnum(llvm::ArrayRef<const Layout*> payloads, bool isGeneric) {
  Layout layout{.kind = LayoutKind::Enum};
  EnumLayout& enumeration = layout.enumeration;
  rankCases(enumeration, payloads, isGeneric);

  llvm::SmallVector<const Layout*> stored;
  for (auto [index, payload] : llvm::enumerate(payloads)) {
    if (payload) layout.isTrivial &= payload->isTrivial;
    if (!enumeration.storesPayload(index)) continue;
    stored.push_back(payload);
    layout.isAddressOnly |= payload->isAddressOnly;
    layout.holdsWeakReference |= payload->holdsWeakReference;
    enumeration.payloadSize = std::max(enumeration.payloadSize, payload->size);
    layout.alignment = std::max(layout.alignment, payload->alignment);
  }

  uint64_t emptyCount = payloads.size() - stored.size();
  APInt commonSpare(enumeration.payloadSize * 8, 0);
  if (stored.size() == 1) {
    enumeration.inPayload = stored[0]->extraInhabitants;
    enumeration.inPayload.count = std::min(enumeration.inPayload.count, emptyCount);
    emptyCount -= enumeration.inPayload.count;
  } else if (!isGeneric && !layout.isAddressOnly && !stored.empty()) {
    commonSpare.setAllBits();
    for (const Layout* payload : stored)
      commonSpare &= ~(~payload->spareBits).zext(commonSpare.getBitWidth());
  }

  enumeration.index = selectBits(~commonSpare, 0, std::min(bitsToCount(emptyCount), widestIndex));
  uint64_t tagCount = stored.size() + llvm::divideCeil(emptyCount, uint64_t{1} << widthOf(enumeration.index));
  placeTag(layout, commonSpare, tagCount);
  if (stored.empty()) layout.alignment = std::max<uint64_t>(layout.size, 1);

  if (stored.size() != 1) {
    layout.extraInhabitants = unusedTags(layout, tagCount);
  } else if (enumeration.tag.empty()) {
    layout.extraInhabitants = stored[0]->extraInhabitants;
    layout.extraInhabitants.first = layout.extraInhabitants.pattern(enumeration.inPayload.count);
    layout.extraInhabitants.count -= enumeration.inPayload.count;
    if (payloads.size() == 1) layout.spareBits = stored[0]->spareBits;
  }
  return layout;
}

APInt maskOf(const Layout& layout, const BitField& field) {
  APInt mask(layout.size * 8, 0);
  for (BitRange range : field) mask.setBits(range.offset, range.offset + range.width);
  return mask;
}

APInt casePattern(const Layout& layout, unsigned caseIndex) {
  const EnumLayout& enumeration = layout.enumeration;
  APInt pattern(layout.size * 8, 0);
  uint64_t rank = enumeration.cases[caseIndex].rank;
  const ExtraInhabitants& inPayload = enumeration.inPayload;
  if (rank < enumeration.payloadCount) {
    scatter(pattern, enumeration.tag, rank);
  } else if (uint64_t empty = rank - enumeration.payloadCount; empty < inPayload.count) {
    scatter(pattern, inPayload.bits, inPayload.pattern(empty));
  } else {
    empty -= inPayload.count;
    scatter(pattern, enumeration.index, empty);
    scatter(pattern, enumeration.tag, enumeration.payloadCount + (empty >> widthOf(enumeration.index)));
  }
  return pattern;
}

}  // namespace apus
