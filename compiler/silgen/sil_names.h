// What the names in a module's printed SIL stand for.
#pragma once

#include "sil/program.h"
#include "silgen/lowering.h"

namespace apus::silgen {

/// Finds functions by symbol.
class Symbols {
 public:
  /// With a `program`, only its functions are found.
  Symbols(Lowering& lowering, ArrayRef<ModuleDecl*> modules, const sil::Program* program);

  /// More than one if the symbol is ambiguous.
  ArrayRef<sil::Function*> find(StringRef symbol);

 private:
  void index(ArrayRef<Decl*> decls);

  Lowering& lowering;
  /// Those whose declarations have not been mangled, which is slow and seldom needed.
  ArrayRef<ModuleDecl*> unindexed;
  llvm::StringMap<SmallVector<sil::Function*, 1>> functions;
  llvm::StringMap<sil::Ref> undeclared;
};

/// What a function's source can name, and a global lookup might not find: its generic parameters, its
/// locals, and the private, local, shadowed, opaque and opened types that it uses.
class FunctionScope {
 public:
  FunctionScope(Sema& sema, sil::Function& lowered);

  /// Types with no declaration to look up, by spelling, the longest first.
  std::map<std::string, SetVector<Type>, std::greater<>> abstractTypes;
  llvm::StringMap<SetVector<Decl*>> types, globals, locals;

 private:
  void add(Type type);
  void add(Decl* decl);

  Sema& sema;
  DenseSet<Type> seen;
};

}  // namespace apus::silgen
