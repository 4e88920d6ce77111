#pragma once

#include "sema/sema.h"
#include "sil/program.h"

namespace apus::sil {

/// Reads a specialised program as `print` writes it, so that passes can be tested alone. Its types and
/// members are looked up in `modules`, first to last. The first mistake is reported, and ends the reading.
Program parseProgram(Sema& sema, ArrayRef<ModuleDecl*> modules, const SourceBuffer& text);

}  // namespace apus::sil
