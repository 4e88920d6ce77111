// What the text of a body or expression says by itself, whether or not it has been checked.
#pragma once

#include "syntax/ast.h"

namespace apus {

/// Closures and local functions inside it are not entered.
struct BodyFacts {
  bool throws = false;  ///< It has a `throw` or a `try` that it does not handle.
  bool awaits = false;
  bool returnsValue = false;
};

BodyFacts factsOf(Stmt& body);
BodyFacts factsOf(Expr& value);

}  // namespace apus
