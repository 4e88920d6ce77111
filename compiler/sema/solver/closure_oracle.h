// What the solver needs from the checker of statements.
#pragma once

#include "sema/sema.h"

namespace apus {

/// What the statements of a closure return.
struct InferredResult {
  Type type = nullptr;     ///< The error type if they are invalid.
  Decl* source = nullptr;  ///< The result builder's method that makes it, if any.
  /// Whether a `nil` or a `.name` had to be passed over, which swiftc does not do.
  bool isGuess = false;
  bool needsContext = false;  ///< Whether all that they return is of that kind, or an empty collection.
  /// What swiftc makes of the result when nothing else is wanted of it, if that is not `type`.
  Type withoutContext = nullptr;
  bool hasMistake = false;  ///< Whether they are wrong in some way that leaves them a type.
};

class ClosureOracle {
 public:
  virtual ~ClosureOracle() = default;
  /// Checks a copy of a closure of several statements, whose parameters have their types. `hint` is what is
  /// known of the result, with placeholders. Any placeholders in the parameters' types are filled in from the
  /// first statement that decides them. With no placeholders at all, this is a trial, which any error fails.
  virtual InferredResult inferResult(ClosureExpr& closure, Type hint, Type builder,
                                     ArrayRef<ParamFlags> flags) = 0;
  /// Checks a copy of a closure of several statements as a `type`, only to report what is wrong with it.
  virtual void reportMistakes(ClosureExpr& closure, const FunctionType& type, Type builder) = 0;
  /// Checks an `if` or `switch` whose context gives it no type, and returns its own.
  virtual Type inferValue(StatementExpr& value) = 0;
  /// Has a closure of one expression treated from now on as if it had several statements.
  virtual void separate(ClosureExpr& closure) = 0;
  /// How many copies of closures are being checked, one inside another.
  virtual unsigned inferenceDepth() const = 0;
};

}  // namespace apus
