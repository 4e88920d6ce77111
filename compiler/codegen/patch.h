// A patch is an object that replaces some functions of an earlier incremental build, when linked beside it.
#pragma once

#include "codegen/options.h"
#include "sil/program.h"

namespace llvm {
class Module;
}

namespace apus {

/// The functions and variables that an incremental build defines, by their mangled names.
class BuiltSymbols {
 public:
  /// `objects` must outlive this.
  explicit BuiltSymbols(ArrayRef<StringRef> objects);

  bool contains(StringRef name) const { return names.contains(name); }
  /// Whether several things were given that name, so that it does not say which is meant.
  bool isAmbiguous(StringRef name) const { return repeated.contains(name); }

 private:
  DenseSet<StringRef> names, repeated;
};

struct Patch {
  const BuiltSymbols& built;
  /// The functions that take the place of those with their names.
  ArrayRef<sil::Function*> replacements;
  /// The functions that the earlier build supplies. Their bodies here are only placeholders.
  ArrayRef<sil::Function*> kept;
};

/// Makes `module` use the earlier build's functions, globals and metadata. Returns false if it cannot.
bool bindToEarlierBuild(llvm::Module& module, const Patch& patch);

}  // namespace apus
