#pragma once

#include "base/source.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace apus {

/// While it lives, the report of an internal error says "While `doing` at FILE:LINE:COLUMN".
class Activity final : llvm::PrettyStackTraceEntry {
 public:
  Activity(const SourceManager& sources, const char* doing, SourceLoc loc)
      : sources(sources), doing(doing), loc(loc) {}

 private:
  void print(raw_ostream& out) const override {
    SourcePosition position = sources.positionOf(loc);
    out << "While " << doing;
    if (position.buffer)
      out << " at " << position.buffer->path << ':' << position.line << ':' << position.column;
    out << '\n';
  }

  const SourceManager& sources;
  const char* doing;
  SourceLoc loc;
};

}  // namespace apus
