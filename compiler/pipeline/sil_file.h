// A `.sil` file, which carries the Swift source that declares its types and functions.
#pragma once

#include "pipeline/modules.h"
#include "sil/program.h"
#include "silgen/lowering.h"

namespace apus {

struct SilFile {
  enum class Stage : uint8_t { None, Raw, Canonical, Optimised, Specialised };

  Stage stage = Stage::None;
  /// The file, with blank lines in place of the Swift before its `sil_stage`, and none of that after it.
  const SourceBuffer* text = nullptr;
  Name moduleName;

  bool isModule() const { return stage == Stage::Raw || stage == Stage::Canonical; }
};

/// Replaces the first `.sil` file among `sources`, if there is one, with the Swift that it carries: the files
/// of its `sil_module` section, or else whatever comes before its `sil_stage` line.
SilFile splitOffSil(Context& context, std::vector<SourceText>& sources);
/// `request`, with the optimisation that a `.sil` file among `sources` was printed under, if it says.
Request withLevelOfSil(Request request, ArrayRef<SourceText> sources);

/// The functions of an optimised `program` that come from `module`.
std::vector<sil::Function*> functionsFrom(Sema& sema, ModuleDecl& module, const sil::Program& program);
/// Prints the whole file. `program` is that of optimised `functions`; any others are spelled out in place.
void printModuleSil(Lowering& lowering, ModuleDecl& module, ArrayRef<sil::Function*> functions, bool isRaw,
                    const sil::Program* program, raw_ostream& out);

}  // namespace apus
