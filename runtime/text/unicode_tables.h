// The tables that unicode_tables.py makes from the Unicode Character Database. A program links those it uses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace apus::text {

/// A value for every scalar, in blocks of 128 that are shared when equal.
template <class T>
struct DenseTable {
  const uint16_t* blocks;
  const T* values;

  T operator[](char32_t scalar) const { return values[(size_t{blocks[scalar >> 7]} << 7) | (scalar & 127)]; }
};

/// Values for a few keys, which are sorted.
template <class Key, class T>
struct SparseTable {
  const Key* keys;
  const T* values;
  size_t size;

  [[nodiscard]] const T* find(Key key) const {
    const Key* found = std::lower_bound(keys, keys + size, key);
    return found != keys + size && *found == key ? values + (found - keys) : nullptr;
  }
};

/// Several scalars in a word take this many bits each, the first lowest.
constexpr int scalarBits = 21;
constexpr uint64_t scalarMask = (uint64_t{1} << scalarBits) - 1;

/// Grapheme_Cluster_Break, with the classes that the rules for emoji and Indic conjuncts need.
enum class BreakClass : uint8_t {
  Other,
  Return,
  LineFeed,
  Control,
  Extend,
  Joiner,
  Regional,
  Prepend,
  SpacingMark,
  HangulL,
  HangulV,
  HangulT,
  HangulLv,
  HangulLvt,
  Pictograph,
  Consonant,
  Linker,
};

extern const DenseTable<uint8_t> breakClasses;
extern const DenseTable<uint8_t> combiningClasses;
/// One where a scalar is a combining mark, or NFC may change it or join it to the one before.
extern const DenseTable<uint8_t> unstableScalars;
/// One step of canonical decomposition: one scalar or two.
extern const SparseTable<uint32_t, uint64_t> decompositions;
extern const SparseTable<uint64_t, uint32_t> compositions;

extern const DenseTable<uint8_t> categories;
/// Ten times the version that assigned a scalar, or zero.
extern const DenseTable<uint8_t> ages;
extern const DenseTable<uint16_t> flagSetIndexes;
extern const uint64_t flagSets[];
/// Zero for none, then decimal, digit and numeric.
extern const DenseTable<uint8_t> numericTypes;
extern const SparseTable<uint32_t, double> numericValues;
/// Zero for a scalar without cases. Each other row of `caseMappings` is a lower, an upper and a title case.
extern const DenseTable<uint16_t> caseRows;
extern const uint64_t caseMappings[];
/// Offsets into `names`, which holds C strings.
extern const SparseTable<uint32_t, uint32_t> nameOffsets, aliasOffsets;
extern const char names[];
/// The first and last scalar of each range whose names end in their number, and the offset of the prefix.
extern const SparseTable<uint64_t, uint32_t> numberedNames;

}  // namespace apus::text
