// Matches the arguments of a call with parameters, by their labels alone.
#pragma once

#include "sema/sema.h"

namespace apus {

struct ParamShape {
  Name label;
  bool hasDefault = false;
  bool isVariadic = false;
  bool takesClosure = true;  ///< Whether an unlabelled trailing closure may stop here.
};

/// The arguments that one parameter gets.
struct ArgumentSpan {
  unsigned first = 0, count = 0;
};

using ArgumentMatch = SmallVector<ArgumentSpan, 4>;

/// The shapes of `decl`'s parameters. Looks at their types only if `arguments` has a trailing closure.
SmallVector<ParamShape, 4> shapesOf(Sema& sema, Decl& decl, ArrayRef<Argument> arguments);
SmallVector<ParamShape, 4> shapesOf(const FunctionType& type);

/// Returns a span for each parameter, or nothing if the arguments do not fit.
std::optional<ArgumentMatch> matchArguments(ArrayRef<ParamShape> params, ArrayRef<Argument> arguments);

/// Explains why `matchArguments` failed.
void reportArgumentMismatch(Diagnostics& diagnostics, const Expr& call, ArrayRef<ParamShape> params,
                            ArrayRef<Argument> arguments);

}  // namespace apus
