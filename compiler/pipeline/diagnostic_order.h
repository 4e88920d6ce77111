// The order in which errors are shown, so that a cause comes before its effects.
#pragma once

#include "base/diagnostics.h"
#include "syntax/decl.h"

namespace apus {

/// Joins what the parser reported to the `later` diagnostics. Warnings alone are in source order. With an
/// error, each file has its syntax errors, then its declarations and top-level code, then its functions'
/// bodies; and a type comes after its members. That is swiftc's order too.
std::vector<Diagnostic> inOrderOfCause(const SourceManager& sources, ArrayRef<ModuleDecl*> modules,
                                       std::vector<Diagnostic> ofSyntax, std::vector<Diagnostic> later);

}  // namespace apus
