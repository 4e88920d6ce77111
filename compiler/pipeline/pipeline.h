#pragma once

#include "pipeline/files.h"
#include "pipeline/request.h"
#include "sil/program.h"
#include "sil/remarks.h"
#include "silgen/lowering.h"

namespace apus {

/// Runs the phases that `request` needs, and prints their diagnostics. Returns whether it succeeded.
/// Its memory is left for the end of the process to free.
bool compile(const Request& request, std::vector<SourceText> sources);

/// Looks at a compilation as it goes. A hook is called only if there has been no error.
class Inspector {
 public:
  virtual ~Inspector() = default;

  /// `functions` are those of `module`, still in raw SIL.
  virtual void lowered(Lowering& lowering, ModuleDecl& module, ArrayRef<sil::Function*> functions,
                       ArrayRef<ModuleDecl*> modules) {}
  virtual void specialised(sil::Program& program) {}
  virtual void optimised(sil::Program& program) {}

  sil::Remarks remarks;
};

/// As `compile`, but stops before code generation and writes nothing.
bool inspect(const Request& request, std::vector<SourceText> sources, Inspector& inspector);

}  // namespace apus
