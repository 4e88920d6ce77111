// The code at each stage, with the source line that each of its lines came from.
#pragma once

#include "sema/sema.h"
#include "sil/ir.h"
#include "tools/report.h"

namespace apus::tools {

/// Each gives `[text, file, line]` for a line of code, or `[text]` if it came from none of `module`'s files,
/// which are counted from 0. Functions with no line from them are left out.
json::Array listSil(Sema& sema, ModuleDecl& module, ArrayRef<sil::Function*> functions);
/// These two read LLVM's text, which must have line tables.
json::Array listIr(ModuleDecl& module, StringRef text);
json::Array listAssembly(ModuleDecl& module, StringRef text);

}  // namespace apus::tools
