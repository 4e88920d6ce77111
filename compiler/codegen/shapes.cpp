#include "codegen/shapes.h"

#include "../../runtime/abi.h"

namespace apus {
namespace {

constexpr size_t mostPieces = 6;
constexpr size_t mostWordsCountedInline = 2;

bool overlaps(BitRange range, uint64_t start, uint64_t end) {
  return range.offset < end * 8 && range.offset + range.width > start * 8;
}

/// Whether the pieces hold every bit of `field` that lies in the bytes from `start` to `end`.
bool holdsField(llvm::ArrayRef<Piece> pieces, const BitField& field, uint64_t start, uint64_t end) {
  return llvm::all_of(field, [&](BitRange range) {
    return !overlaps(range, start, end) || llvm::any_of(pieces, [&](const Piece& piece) {
      return piece.offset * 8 <= range.offset && range.offset + range.width <= piece.end() * 8;
    });
  });
}

bool isStrong(LayoutKind kind) { return kind == LayoutKind::Strong || kind == LayoutKind::MaybeStrong; }

bool isCountedAlike(const CountedWord& a, const CountedWord& b) {
  return a.offset == b.offset && (a.kind == b.kind || (isStrong(a.kind) && isStrong(b.kind)));
}

/// An enum needs no switch to be counted if its payloads have their references in the same words, and its
/// empty cases leave numbers there that the runtime skips.
bool findCountedWords(Shape& shape, llvm::ArrayRef<const Shape*> payloads) {
  const EnumLayout& enumeration = shape.layout.enumeration;
  if (payloads.empty()) return false;
  shape.countedWords = payloads[0]->countedWords;
  for (const Shape* payload : payloads) {
    if (!payload->isCountedInline || !llvm::equal(payload->countedWords, shape.countedWords, isCountedAlike))
      return false;
    for (auto [word, inPayload] : llvm::zip(shape.countedWords, payload->countedWords)) {
      word.isTagged |= inPayload.isTagged;
      if (inPayload.kind == LayoutKind::MaybeStrong) word.kind = inPayload.kind;
    }
  }
  for (CountedWord& word : shape.countedWords) {
    for (BitRange range : enumeration.tag)
      word.isTagged |= overlaps(range, word.offset, word.offset + wordSize);
    for (unsigned index = 0; index < enumeration.cases.size(); ++index) {
      if (enumeration.storesPayload(index)) continue;
      uint64_t bits = casePattern(shape.layout, index).extractBitsAsZExtValue(64, word.offset * 8);
      if (static_cast<intptr_t>(word.isTagged ? bits & referenceBits : bits) >= abi::leastValidPointer)
        return false;
      if (word.kind == LayoutKind::Strong) word.kind = LayoutKind::MaybeStrong;
    }
  }
  // Clearing one payload's tag would damage another's bridge word.
  return llvm::all_of(shape.countedWords, [&](const CountedWord& word) {
    return !word.isTagged || llvm::all_of(payloads, [&](const Shape* payload) {
      return llvm::any_of(payload->countedWords, [&](const CountedWord& inPayload) {
        return inPayload.offset == word.offset &&
               (inPayload.isTagged || inPayload.kind != LayoutKind::MaybeStrong);
      });
    });
  });
}

}  // namespace

const Shape& Shapes::of(const Layout& layout) {
  if (const Shape* shape = known.lookup(&layout)) return *shape;
  Shape shape{layout};
  switch (layout.kind) {
    case LayoutKind::Aggregate: describeAggregate(shape); break;
    case LayoutKind::Enum: describeEnum(shape); break;
    case LayoutKind::Existential:
      shape.isBig = true;
      shape.isCountedInline = false;
      break;
    default: describeScalar(shape);
  }
  shape.isBig |= shape.pieces.size() > mostPieces;
  if (shape.isBig) shape.pieces.clear();
  shape.isCountedInline &= shape.countedWords.size() <= mostWordsCountedInline;
  if (!shape.isCountedInline) shape.countedWords.clear();
  return *(known[&layout] = &storage.emplace_back(std::move(shape)));
}

void Shapes::describeScalar(Shape& shape) {
  const Layout& layout = shape.layout;
  Piece piece{.offset = 0, .size = layout.size, .type = llvm::PointerType::get(context, 0)};
  if (layout.kind == LayoutKind::Integer) {
    piece.type = llvm::IntegerType::get(context, layout.bitWidth);
    piece.tag = tags.scalar("integer " + std::to_string(layout.size * 8));
  } else if (layout.kind == LayoutKind::Float) {
    piece.type = layout.bitWidth == 32   ? llvm::Type::getFloatTy(context)
                 : layout.bitWidth == 64 ? llvm::Type::getDoubleTy(context)
                                         : llvm::Type::getX86_FP80Ty(context);
    piece.tag = tags.scalar("float " + std::to_string(layout.bitWidth));
  } else {
    piece.tag = tags.scalar("pointer");
    piece.isNonNull = layout.kind == LayoutKind::Strong;
    if (!layout.isTrivial) shape.countedWords.push_back({0, layout.kind});
  }
  shape.pieces.push_back(piece);
}

void Shapes::describeAggregate(Shape& shape) {
  for (auto [layout, offset] : shape.layout.fields) {
    const Shape& field = of(*layout);
    shape.isBig |= field.isBig;
    shape.isCountedInline &= field.isCountedInline;
    for (Piece piece : field.pieces) {
      piece.offset += offset;
      shape.pieces.push_back(piece);
    }
    for (CountedWord word : field.countedWords) {
      word.offset += offset;
      shape.countedWords.push_back(word);
    }
  }
}

void Shapes::describeEnum(Shape& shape) {
  const Layout& layout = shape.layout;
  const EnumLayout& enumeration = layout.enumeration;
  llvm::SmallVector<const Shape*> payloads;
  for (auto [payload, rank] : enumeration.cases) {
    if (rank >= enumeration.payloadCount) continue;
    payloads.push_back(&of(*payload));
    shape.isBig |= payloads.back()->isBig;
  }
  shape.isCountedInline = layout.isTrivial || findCountedWords(shape, payloads);
  if (shape.isBig) return;

  if (payloads.size() == 1 && holdsField(payloads[0]->pieces, enumeration.index, 0, enumeration.payloadSize))
    shape.pieces = payloads[0]->pieces;
  else
    addUnionPieces(shape, payloads);
  for (Piece& piece : shape.pieces) {
    piece.isNonNull = false;
    if (piece.type->isIntegerTy(1)) piece.type = llvm::Type::getInt8Ty(context);
  }
  if (uint64_t tagSize = layout.size - enumeration.payloadSize) {
    shape.pieces.push_back(untypedPiece(enumeration.payloadSize, tagSize));
    shape.pieces.back().tag = tags.scalar("integer " + std::to_string(tagSize * 8));
  }
}

/// A word keeps its type if every payload that uses it agrees; otherwise it becomes plain integers.
void Shapes::addUnionPieces(Shape& shape, llvm::ArrayRef<const Shape*> payloads) {
  const EnumLayout& enumeration = shape.layout.enumeration;
  for (uint64_t start = 0; start < enumeration.payloadSize; start += wordSize) {
    uint64_t end = std::min(start + wordSize, enumeration.payloadSize);
    llvm::SmallVector<Piece> within;
    for (const Shape* payload : payloads)
      for (const Piece& piece : payload->pieces)
        if (piece.offset < end && piece.end() > start) within.push_back(piece);

    auto isLikeFirst = [&](const Piece& piece) {
      return piece.offset == start && piece.end() == end && piece.type == within[0].type;
    };
    bool holdsTag =
        llvm::any_of(enumeration.tag, [&](BitRange range) { return overlaps(range, start, end); });
    if (!within.empty() && !holdsTag && llvm::all_of(within, isLikeFirst)) {
      shape.pieces.push_back(within[0]);
      shape.pieces.back().tag = tags.anyValue();
      continue;
    }
    for (uint64_t offset = start; offset < end; offset = shape.pieces.back().end())
      shape.pieces.push_back(untypedPiece(offset, llvm::bit_floor(end - offset)));
  }
}

Piece Shapes::untypedPiece(uint64_t offset, uint64_t size) {
  return {offset, size, llvm::IntegerType::get(context, size * 8), tags.anyValue()};
}

}  // namespace apus
