// DWARF for `-g`. Stock debuggers know nothing of Swift, so it describes the program as if it were C++.
// Only the user's code is described, so stepping passes over the library.
#pragma once

#include "codegen/debug_types.h"
#include "codegen/value_builder.h"
#include "sema/sema.h"
#include "sil/cfg.h"
#include "sil/program.h"

namespace apus {

class DebugInfo {
 public:
  DebugInfo(Sema& sema, Layouts& layouts, llvm::Module& module);

  bool describes(SourceLoc loc) const { return loc && !sema.context.sources.isInLibrary(loc); }
  void addGlobal(llvm::GlobalVariable& global, VarDecl& variable, Type type);
  /// Lets a debugger's printers find a type by the id in its metadata.
  void addRuntimeType(const sil::RuntimeType& type);
  void finish() { builder.finalize(); }

 private:
  friend class FunctionDebugInfo;

  /// Requires a location that is described.
  llvm::DIFile* fileOf(SourceLoc loc);
  /// The namespaces that stand for the types around `decl`; null if there are none.
  llvm::DIScope* scopeOf(const Decl* decl);

  Sema& sema;
  llvm::DIBuilder builder;
  DebugTypes types;
  llvm::DICompileUnit* unit = nullptr;
  llvm::SmallString<128> workingDirectory;
};

/// Describes one function as it is emitted. A variable is in scope wherever its declaration dominates.
class FunctionDebugInfo {
 public:
  FunctionDebugInfo(DebugInfo& info, sil::Function& source, ValueBuilder& code);

  /// Requires that blocks come after their dominators.
  void enter(const sil::Block& block);
  void moveTo(SourceLoc loc);

  /// These bring a variable into scope: one that stays at an address, or one whose value is copied to show.
  void declareAt(VarDecl& variable, Type type, llvm::Value* address);
  void declareValue(VarDecl& variable, Type type, const Shape& shape, PartsRef value);

 private:
  llvm::DebugLoc locationOf(SourceLoc loc);
  void declare(VarDecl& variable, Type type, llvm::Value* slot, bool holdsAddress);

  DebugInfo& info;
  ValueBuilder& code;
  sil::Function& source;
  sil::Dominators dominators;
  /// For each block, the innermost scope so far.
  std::vector<llvm::DILocalScope*> scopes;
  llvm::DILocalScope** scope = nullptr;
  DenseSet<VarDecl*> parameters;
  SourceLoc lastLoc;
};

}  // namespace apus
