#pragma once

#include "opt/pass.h"

namespace apus::opt {

/// Replaces a call of `callee` with its body. A coroutine must have just one `yield`.
/// The library's code takes the call's location, so that a trap names the line that the user wrote.
void inlineCall(PassContext& context, Inst& call, Function& callee);

}  // namespace apus::opt
