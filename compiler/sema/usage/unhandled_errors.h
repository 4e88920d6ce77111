// What can throw, where its error goes, and what to say if it has nowhere to go.
#pragma once

#include "sema/sema.h"

namespace apus::usage {

enum class Throws : uint8_t { Never, IfParameterDoes, Always };

/// Where an error goes from here.
enum class Destination : uint8_t {
  Handled,
  Rethrown,  ///< Out of a `rethrows` function.
  NonThrowingFunction,
  PartialCatch,  ///< Through the clauses of a `do`, and then out of a function that does not throw.
  NonThrowingAutoclosure,
  Forbidden,
};

struct Handler {
  Destination destination = Destination::Handled;
  StringRef forbiddenPlace;
  Type errorType = nullptr;  ///< The one type that `throws(E)` lets out.
};

/// Something that can throw.
struct Source {
  StringRef what;  ///< Empty for a `throw`.
  SourceLoc loc;
  Type errorType = nullptr;
  Throws throws = Throws::Always;
  bool isImplicit = false;
};

/// `tryLoc` is that of the `try` that covers `source`, if any.
void reportUnhandled(Diagnostics& diagnostics, const Handler& handler, const Source& source, bool isMarked,
                     SourceLoc tryLoc);

}  // namespace apus::usage
