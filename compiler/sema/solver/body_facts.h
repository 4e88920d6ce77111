// What the text of a body or expression says by itself, whether or not it has been checked.
#pragma once

#include "syntax/ast.h"

namespace apus {

/// Closures and local functions inside it are not entered.
struct BodyFacts {
  bool throws = false;  ///< It has a `throw` or a `try` that it does not handle.
  bool awaits = false;
  bool returnsValue = false;
  bool returnsNothing = false;
  bool isOneValue = false;  ///< It is a body that may return without saying so.

  bool givesValue() const { return returnsValue || isOneValue; }
};

BodyFacts factsOf(Stmt& body);
BodyFacts factsOf(Expr& value);
bool isOneValue(const BlockStmt& body);
/// The first branch of an `if` or `switch` that neither is one expression nor throws, or an `if` that has no
/// `else`; or null.
Stmt* branchWithoutValue(Stmt& stmt);

}  // namespace apus
