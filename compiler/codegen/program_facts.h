// What one look at every instruction tells code generation. Only `-O` looks, or asks.
#pragma once

#include "codegen/options.h"
#include "sil/program.h"

namespace apus {

struct ProgramFacts {
  ProgramFacts(sil::Program& program, const CodegenOptions& options);

  /// The classes of which some instance, or a subclass's, is bigger than its class says.
  DenseSet<Type> tailAllocated;
  /// The functions that may be called by code that does not know which function it is calling.
  DenseSet<const sil::Function*> addressTaken;
  /// The stored properties and globals that may be accessed by code that does not name them.
  DenseSet<const Decl*> exposedProperties;
  bool hasWeakReferences = true;
  /// Whether a weak reference moves the object's strong count to its side table, where swiftc has it.
  bool movesCounts = false;
  bool mayStartThreads = true;

 private:
  void note(sil::Inst& inst);
};

}  // namespace apus
