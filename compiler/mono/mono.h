#pragma once

#include "sil/program.h"
#include "silgen/lowering.h"

namespace apus {

/// For a program whose functions a later build may replace, or for that build: see pipeline/incremental.h.
struct Increment {
  /// To be made whether or not the entry point reaches them.
  std::vector<Lowering::Callee> roots;
  /// Whether the earlier build has the instance, which is then left with no body.
  std::function<bool(sil::Function&)> isCompiled;

  // The rest are results.

  std::vector<sil::Function*> rootInstances;
  /// The only functions whose bodies depend on which types the program has at run time.
  std::vector<sil::Function*> dispatchers;
  /// Each way in which the code adds to those types: an opcode, with its result, operand and type operand.
  SetVector<std::tuple<unsigned, Type, Type, Type>> typeSources;
  /// Whether code or layouts depend on the rest of the program in any other way.
  bool isEntangled = false;
};

/// Instances of the library that are the same in every program, and so are compiled when Apus is built.
struct Prebuilt {
  /// Those that will be linked in. The program declares them as external.
  llvm::DenseSet<StringRef> symbols;
  /// Whether this compilation makes them: it then exports each such instance that it reaches.
  bool isBeingBuilt = false;
  /// Set under `-incremental`.
  Increment* increment = nullptr;
};

/// Makes every instance, slot and runtime type that `module`'s entry point can reach, or without one its
/// public functions. The result is meaningless if errors were reported.
sil::Program specialise(Lowering& lowering, ModuleDecl& module, const Prebuilt& prebuilt = {});

}  // namespace apus
