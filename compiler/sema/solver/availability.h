// What `@available` says about a declaration on Linux.
#pragma once

#include "syntax/ast.h"

namespace apus {

struct Availability {
  bool isUnavailable = false;
  bool isDeprecated = false;
  StringRef message, renamed;
};

/// Takes in the attributes of the extension that holds `decl`, if any.
Availability availabilityOf(const Decl& decl);

}  // namespace apus
