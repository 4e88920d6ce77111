#pragma once

#include "silgen/lowering.h"

namespace apus {

/// Reads the printed SIL of the first of `modules`, and gives each of its `lowered` functions the body that
/// the text has for it, at `stage`. Returns them in the text's order. The first mistake ends the reading.
std::vector<sil::Function*> parseModuleSil(Lowering& lowering, ArrayRef<ModuleDecl*> modules,
                                           ArrayRef<sil::Function*> lowered, const SourceBuffer& text,
                                           sil::Stage stage);

}  // namespace apus
