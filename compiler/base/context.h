#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/name.h"
#include "base/source.h"

namespace apus {

enum class OptLevel : uint8_t { None, Speed, Size };

/// The settings that more than one phase reads.
struct Options {
  OptLevel optLevel = OptLevel::None;
  std::string target = "x86_64-unknown-linux-gnu";
  llvm::StringSet<> defines;
  bool debugInfo = false;
  bool verifyEachPass = false;

  bool isOptimising() const { return optLevel != OptLevel::None; }
};

/// What every phase of one compilation shares.
struct Context {
  Options options;
  Arena arena;
  /// For the statements and expressions of each function that `hasShortLivedBody`. A build empties it once
  /// they are SIL.
  Arena bodyArena;
  bool hasFreedBodies = false;
  NameTable names;
  SourceManager sources;
  Diagnostics diagnostics{sources};

  Name name(StringRef text) { return names.intern(text); }
};

}  // namespace apus
