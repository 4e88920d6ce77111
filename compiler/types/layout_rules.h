// How values are laid out in memory, given the layouts of their parts. The rules are swiftc's on 64-bit
// Linux.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace apus {

/// Bits of a value, counted from the lowest bit of its first byte.
struct BitRange {
  uint64_t offset = 0;
  unsigned width = 0;
};

/// A number stored in scattered bits, lowest first.
using BitField = llvm::SmallVector<BitRange, 1>;
unsigned widthOf(const BitField& field);

/// The patterns of one number within a value that no value uses: `first`, `first + step`, and so on.
struct ExtraInhabitants {
  uint64_t count = 0;
  BitField bits;
  uint64_t first = 0;
  int step = 1;

  uint64_t pattern(uint64_t index) const { return first + index * step; }
};

struct Layout;

struct FieldLayout {
  const Layout* layout;
  uint64_t offset;
};

/// How an enum tells its cases apart. Cases are ranked: those with payloads first, then the empty ones.
/// A payload case has its rank in `tag`. The first empty cases take the only payload's extra inhabitants.
/// The rest share the following tags, and are numbered in `index`, which overlaps the payloads.
struct EnumLayout {
  struct Case {
    /// Null if the case is declared without a payload. A payload of no size may rank as empty.
    const Layout* payload;
    unsigned rank;
  };
  /// In declaration order.
  std::vector<Case> cases;
  unsigned payloadCount = 0;
  /// The bytes that the payloads share. Any bytes after them hold the tag.
  uint64_t payloadSize = 0;
  ExtraInhabitants inPayload;
  BitField tag;
  BitField index;

  bool storesPayload(unsigned caseIndex) const { return cases[caseIndex].rank < payloadCount; }
};

enum class LayoutKind : uint8_t {
  Integer,
  Float,
  /// An address that is not counted.
  Pointer,
  Strong,
  /// A strong reference, or plain bits: a bridge word, or a closure's context.
  MaybeStrong,
  Weak,
  Unowned,
  /// A struct, a tuple, a closure, or a class-bound existential.
  Aggregate,
  Enum,
  /// A three-word buffer, the metadata of its contents, then witness tables.
  Existential,
};

struct Layout {
  LayoutKind kind = LayoutKind::Aggregate;
  /// Whether copying and destroying a value only move its bytes.
  bool isTrivial = true;
  /// Whether it holds an existential container or a weak reference. swiftc keeps such a value in memory, and
  /// puts no tag in its spare bits.
  bool isAddressOnly = false;
  bool holdsWeakReference = false;
  /// Of an integer or a floating-point number.
  unsigned bitWidth = 0;
  /// Not rounded up: an enclosing type may use the tail padding.
  uint64_t size = 0;
  uint64_t alignment = 1;
  ExtraInhabitants extraInhabitants;
  /// The bits that are zero, or padding, in every value.
  llvm::APInt spareBits = llvm::APInt::getZeroWidth();
  /// Of an aggregate or an existential.
  std::vector<FieldLayout> fields;
  EnumLayout enumeration;

  uint64_t stride() const;
  /// Whether an existential holds such a value in its buffer, rather than in a box.
  bool fitsExistentialBuffer() const;
};

constexpr uint64_t wordSize = 8;
constexpr uint64_t existentialBufferWords = 3;

Layout layOutInteger(unsigned bitWidth);
Layout layOutFloat(unsigned bitWidth);
/// An address that can be anything but null.
Layout layOutRawPointer();
Layout layOutCodePointer();
/// The address of metadata or a table.
Layout layOutStaticPointer();
/// Requires a kind of reference.
Layout layOutReference(LayoutKind kind);

/// Places `fields` in order after `start` bytes. The result points to them.
Layout layOutAggregate(llvm::ArrayRef<const Layout*> fields, uint64_t start = 0, uint64_t alignment = 1);

/// `payloads` has one entry for each case, null if it has none. Where a payload's layout depends on generic
/// parameters, swiftc cannot use its spare bits or know that it has no size; `isGeneric` does likewise.
Layout layOutEnum(llvm::ArrayRef<const Layout*> payloads, bool isGeneric);

/// The bits of `field` within a whole value.
llvm::APInt maskOf(const Layout& layout, const BitField& field);

/// The bits that mark a case: for an empty case, the whole value; otherwise, those to add to the payload.
llvm::APInt casePattern(const Layout& layout, unsigned caseIndex);

}  // namespace apus
