#pragma once

#include "sema/sema.h"

namespace apus::objc {

/// The selectors that the user's code may send to the library: those of the members that it looks up on an
/// `AnyObject`, and every string that it spells. Requires that its bodies are checked.
llvm::StringSet<> mentionedSelectors(Sema& sema);

/// If `self` is an `AnyObject` that has been taken for a type with some member, that object; otherwise null.
Expr* lookupReceiver(Expr* self);

}  // namespace apus::objc
