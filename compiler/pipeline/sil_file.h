// How a `.sil` file carries the Swift source that declares its types and functions.
#pragma once

#include "pipeline/modules.h"

namespace apus {

struct SilFile {
  enum class Stage : uint8_t { None, Raw, Canonical, Specialised };

  Stage stage = Stage::None;
  /// The file, with blank lines in place of the Swift before its `sil_stage`, and none of that after it.
  const SourceBuffer* text = nullptr;
  Name moduleName;

  bool isModule() const { return stage == Stage::Raw || stage == Stage::Canonical; }
};

/// Replaces the first `.sil` file among `sources`, if there is one, with the Swift that it carries: the files
/// of its `sil_module` section, or else whatever comes before its `sil_stage` line.
SilFile splitOffSil(Context& context, std::vector<SourceText>& sources);
/// Prints the `sil_module` section, which ends a module's SIL.
void printSources(ModuleDecl& module, raw_ostream& out);

}  // namespace apus
