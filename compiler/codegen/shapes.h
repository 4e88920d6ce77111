// How a value is held in LLVM IR. A small one is a few scalars; a big one stays in memory.
#pragma once

#include <deque>

#include "codegen/alias_tags.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DerivedTypes.h"
#include "types/layout_rules.h"

namespace apus {

/// One scalar of a small value.
struct Piece {
  uint64_t offset;
  uint64_t size;
  llvm::Type* type;
  /// The alias tag of its kind of scalar.
  llvm::MDNode* tag;
  bool isNonNull = false;

  uint64_t end() const { return offset + size; }
};

/// A word that must be counted when a value is copied or destroyed.
struct CountedWord {
  uint64_t offset;
  /// `MaybeStrong` where an enum's empty cases also pass through it.
  LayoutKind kind;
  /// Whether an enum's tag must be cleared from it first.
  bool isTagged = false;
};

struct Shape {
  const Layout& layout;
  bool isBig = false;
  /// In order of offset; empty if the value is big. An aggregate's are its fields', one after another.
  llvm::SmallVector<Piece, 2> pieces;
  /// Whether `countedWords` is all that a copy must count. They are then few.
  bool isCountedInline = true;
  llvm::SmallVector<CountedWord, 2> countedWords;

  /// Whether a value has no parts, though it may have padding.
  bool isEmpty() const { return !isBig && pieces.empty(); }
};

class Shapes {
 public:
  Shapes(llvm::LLVMContext& context, AliasTags& tags) : context(context), tags(tags) {}

  const Shape& of(const Layout& layout);

 private:
  void describeScalar(Shape& shape);
  void describeAggregate(Shape& shape);
  void describeEnum(Shape& shape);
  void addUnionPieces(Shape& shape, llvm::ArrayRef<const Shape*> payloads);
  Piece untypedPiece(uint64_t offset, uint64_t size);

  llvm::LLVMContext& context;
  AliasTags& tags;
  std::deque<Shape> storage;
  llvm::DenseMap<const Layout*, const Shape*> known;
};

/// The bits of a reference that remain when every enum tag is cleared from it.
constexpr uint64_t referenceBits = 0x00FF'FFFF'FFFF'FFF8;

}  // namespace apus
