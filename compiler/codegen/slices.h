// Cuts a large debug build into slices, which generators compile at once, each into objects of its own. The
// cuts depend only on the program, so the output is the same on any machine.
//
// Slices have only code. Metadata and variables have an identity, so a slice imports them from the *main*
// generator, which runs last. In any other build that generator has the whole program.
#pragma once

#include "codegen/options.h"
#include "sema/sema.h"
#include "sil/program.h"

namespace apus {

class Slices {
 public:
  static constexpr unsigned main = 0;

  /// Unless `mayCut`, the main generator has everything.
  Slices(Sema& sema, sil::Program& program, const CodegenOptions& options, bool mayCut);

  /// They are numbered from 1.
  unsigned count() const { return members.size() - 1; }
  /// What `slice` must define, whether or not its own code names it.
  ArrayRef<sil::Function*> functionsOf(unsigned slice) const { return members[slice]; }
  unsigned ownerOf(const sil::Function& function) const { return places.lookup(&function).slice; }
  /// The hidden symbol by which other objects name `function`, or nothing if it needs none.
  StringRef sharedSymbolOf(const sil::Function& function) const { return places.lookup(&function).symbol; }

 private:
  struct Place {
    unsigned slice = main;
    StringRef symbol;
  };

  void cut(Sema& sema, sil::Program& program, const CodegenOptions& options);
  void nameSharedFunctions(Sema& sema, sil::Program& program, const CodegenOptions& options);

  std::vector<std::vector<sil::Function*>> members{1};
  DenseMap<const sil::Function*, Place> places;
  Arena symbols;
};

/// Whether the output shows library symbols to people or to a later build, so that they are worth mangling.
bool showsNames(const CodegenOptions& options);
/// The name of any function but the entry point. It need not be unique.
std::string plainSymbolOf(Sema& sema, sil::Function& function, const CodegenOptions& options);

}  // namespace apus
