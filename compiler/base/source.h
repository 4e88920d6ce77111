#pragma once

#include <mutex>

#include "base/llvm.h"

namespace apus {

/// A byte in one of the open files, which share one range of offsets. Zero is "nowhere".
struct SourceLoc {
  uint32_t offset = 0;

  explicit operator bool() const { return offset != 0; }
  SourceLoc advanced(int64_t bytes) const { return {static_cast<uint32_t>(offset + bytes)}; }
  auto operator<=>(const SourceLoc&) const = default;
};

/// The bytes from `begin` up to, but without, `end`.
struct SourceRange {
  SourceLoc begin, end;

  bool contains(SourceLoc loc) const { return begin <= loc && loc < end; }
};

struct SourceBuffer;

/// A `#sourceLocation`: the line at `start` is presented as `line` of `file`, or as itself if that is null.
struct LineDirective {
  SourceLoc start;
  const SourceBuffer* file;
  unsigned line;
};

/// The text of one file. It is followed by a zero byte.
struct SourceBuffer {
  std::string path;
  StringRef text;
  SourceLoc start;
  bool isLibrary = false;
  std::unique_ptr<llvm::MemoryBuffer> storage;
  mutable std::vector<uint32_t> lineStarts;  ///< Filled on first use.
  mutable std::once_flag hasLineStarts;
  mutable std::vector<LineDirective> lineDirectives;  ///< In source order.

  SourceLoc locOf(const char* byte) const { return start.advanced(byte - text.data()); }
  const char* byteAt(SourceLoc loc) const { return text.data() + (loc.offset - start.offset); }
};

/// A place as people name it. Lines and byte columns count from 1.
struct SourcePosition {
  const SourceBuffer* buffer = nullptr;
  unsigned line = 0, column = 0;
  StringRef lineText;
};

class SourceManager {
 public:
  /// Takes `contents`, less any byte-order mark, as the file called `path`.
  const SourceBuffer& add(StringRef path, std::unique_ptr<llvm::MemoryBuffer> contents, bool isLibrary);

  /// Requires a valid `loc`.
  const SourceBuffer& bufferOf(SourceLoc loc) const;
  /// Returns an empty position for an invalid `loc`.
  SourcePosition positionOf(SourceLoc loc) const;
  /// The same, as `#sourceLocation` would have it shown. Only the `path` of its buffer is of use.
  SourcePosition presentedPositionOf(SourceLoc loc) const;
  bool isInLibrary(SourceLoc loc) const { return loc && bufferOf(loc).isLibrary; }
  StringRef textOf(SourceRange range) const;

 private:
  std::vector<std::unique_ptr<SourceBuffer>> buffers;
  uint32_t nextOffset = 1;
};

}  // namespace apus
