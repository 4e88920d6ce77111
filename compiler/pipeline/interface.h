// A program's *interface* is all of its text that can affect the code of another file.
#pragma once

#include "syntax/ast.h"

namespace apus {

/// Returns a digest of the interface of `modules`, which have been parsed but not yet checked.
std::string digestInterface(const SourceManager& sources, ArrayRef<ModuleDecl*> modules);

}  // namespace apus
