#pragma once

#include "syntax/ast.h"

namespace apus {

/// Prints the tree of `file`, a node a line. `printType` is called for the types that checking has set.
void dump(SourceFile& file, raw_ostream& out, function_ref<void(raw_ostream&, Type)> printType);

/// Prints `type` as it would be written.
void print(const TypeRepr& type, raw_ostream& out);

}  // namespace apus
