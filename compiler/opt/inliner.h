#pragma once

#include "opt/pass.h"

namespace apus::opt {

/// Replaces a call of `callee` with its body.
/// The library's code takes the call's location, so that a trap names the line that the user wrote.
void inlineCall(PassContext& context, Inst& call, Function& callee);

/// Inlines a coroutine, unless it has several yields and what the caller does meanwhile is too much to copy
/// for each.
bool inlineCoroutine(PassContext& context, Inst& begin, Function& callee);

/// Whether `inlineRequired` copies it into its callers.
bool mustBeInlined(const Function& function);

}  // namespace apus::opt
