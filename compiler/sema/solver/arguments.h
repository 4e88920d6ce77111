// Matches the arguments of a call with parameters, by their labels alone.
#pragma once

#include "sema/sema.h"

namespace apus {

struct ParamShape {
  Name label;
  bool hasDefault = false;
  bool isVariadic = false;
  bool isPack = false;  ///< Like a variadic one, but each argument is a parameter of the substituted type.
  bool takesClosure = true;  ///< Whether an unlabelled trailing closure may stop here.
};

/// The arguments that one parameter gets.
struct ArgumentSpan {
  unsigned first = 0, count = 0;
  unsigned param = 0;  ///< Among those declared.

  bool operator==(const ArgumentSpan&) const = default;
};

using ArgumentMatch = SmallVector<ArgumentSpan, 4>;

/// Which of several parameters with defaults a lone trailing closure is for: the first or the last.
/// Where both fit, Swift 5 takes the last.
enum class Scan : uint8_t { Forward, Backward, ForwardAsFallback };

/// The shapes of `decl`'s parameters. Looks at their types only if `arguments` has a trailing closure.
SmallVector<ParamShape, 4> shapesOf(Sema& sema, Decl& decl, ArrayRef<Argument> arguments,
                                    Scan scan = Scan::Forward);
/// Whether `arguments` fit `decl` when scanned backward, and not in the same way as forward.
bool differsBackward(Sema& sema, Decl& decl, ArrayRef<Argument> arguments);
SmallVector<ParamShape, 4> shapesOf(const FunctionType& type);

/// Returns a span for each parameter of the substituted type, or nothing if the arguments do not fit.
std::optional<ArgumentMatch> matchArguments(ArrayRef<ParamShape> params, ArrayRef<Argument> arguments);

bool isUnlabelledClosure(const Argument& argument);
bool isMisspelling(Name written, Name label);
/// Explains why `matchArguments` failed.
void reportArgumentMismatch(Context& context, const Expr& call, ArrayRef<ParamShape> params,
                            ArrayRef<Argument> arguments);

}  // namespace apus
