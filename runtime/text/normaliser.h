// Reads text as the scalars of its Normalization Form C, or D.
#pragma once

#include "buffer.h"
#include "text.h"

namespace apus::text {

/// Whether normalisation never reaches across `position`: it is the end, or starts a scalar that stays as it
/// is.
bool isNormalBoundary(Bytes position, Bytes end);
/// Whether every position is such a boundary, so that the text is in Form C already.
bool isStable(Bytes start, Bytes end);

class Normaliser {
 public:
  /// Sorts before every scalar.
  static constexpr int32_t finished = -1;

  Normaliser(Bytes start, Bytes end, bool composes = true) : position(start), end(end), composes(composes) {}

  int32_t next();

 private:
  void decompose(char32_t scalar);
  void reorder();
  void compose();

  Bytes position;
  Bytes end;
  bool composes;
  /// The current segment. Above each scalar is room for a sort key.
  Buffer<uint64_t> segment;
  size_t delivered = 0;
};

}  // namespace apus::text
