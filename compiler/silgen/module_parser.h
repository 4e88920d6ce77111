#pragma once

#include "sil/program.h"
#include "silgen/lowering.h"

namespace apus {

/// Reads the printed SIL of the first of `modules`, and gives each of its `functions` the body that the text
/// has for it, at `stage`. Returns them in the text's order. The first mistake ends the reading. If they have
/// been optimised, `program` is what they are part of.
std::vector<sil::Function*> parseModuleSil(Lowering& lowering, ArrayRef<ModuleDecl*> modules,
                                           ArrayRef<sil::Function*> functions, const SourceBuffer& text,
                                           sil::Stage stage, const sil::Program* program);

}  // namespace apus
