// The local names that code can see.
#pragma once

#include "syntax/decl.h"

namespace apus {

/// A local name, and through `outer` those declared before it. A scope never changes, so one can be kept
/// for a closure that is checked later.
struct Scope {
  Decl* decl;
  const Scope* outer;
  unsigned depth;  ///< How many names it has.
};

inline unsigned depthOf(const Scope* scope) { return scope ? scope->depth : 0; }

/// Finds names without scanning a scope. It follows whichever scope was asked about last, so a question
/// costs only the names in which the two differ.
class ScopeIndex {
 public:
  /// The entries of `scope` that declare `name`, outermost first. Valid until the next call.
  ArrayRef<const Scope*> entries(const Scope* scope, Name name);

 private:
  const Scope* indexed = nullptr;
  DenseMap<Name, SmallVector<const Scope*, 2>> byName;
};

}  // namespace apus
