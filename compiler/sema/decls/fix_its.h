// Corrections to the words at the start of a declaration.
#pragma once

#include "sema/sema.h"

namespace apus {

/// Suggests `word` as the first modifier of `decl`.
void offerModifier(Sema& sema, Diagnostic& error, const Decl& decl, StringRef word);
/// Suggests `replacement` for `word`, a modifier or the keyword of `decl`, or with none its removal. Returns
/// false if `word` is not written.
bool offerInstead(Sema& sema, Diagnostic& error, const Decl& decl, StringRef word,
                  StringRef replacement = "");

}  // namespace apus
