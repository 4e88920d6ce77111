// Generates one LLVM module for a program, or for a slice of it. Functions, globals and metadata are made
// when first named, so what nothing names costs nothing.
#pragma once

#include "codegen/closure_calls.h"
#include "codegen/debug_info.h"
#include "codegen/metadata.h"
#include "codegen/program_facts.h"
#include "codegen/signature.h"
#include "codegen/slices.h"
#include "codegen/suspensions.h"
#include "silgen/lowering.h"

namespace apus {

class Generator;

/// What all the generators of one program read.
struct Plan {
  Lowering& lowering;
  sil::Program& program;
  const CodegenOptions& options;
  const Slices slices;
  const ProgramFacts facts{program, options};
  const Suspensions suspensions{program};
};

/// Data that a slice names, for the main generator to define.
struct Import {
  std::string symbol;
  std::function<llvm::Constant*(Generator& main)> define;
};

class Generator {
 public:
  Generator(const Plan& plan, unsigned slice, llvm::Module& module);

  /// Generates the entry points, and all that they reach, freeing their SIL if the output is to be linked.
  /// `finished` may take each function's body away.
  void run(function_ref<void(llvm::Function&)> finished);

  bool isSlice() const { return slice != Slices::main; }
  /// For a slice: names what `define` will give.
  llvm::Constant* import(StringRef stem, decltype(Import::define) define);
  /// For the main generator, before it runs.
  void provide(const Import& import);

  const Shape& shapeOf(Type type) { return file.shapes.of(layouts.of(type)); }
  const Signature& signatureOf(const FunctionType& type, Calling calling);
  const Signature& signatureOf(const sil::Function& function);
  /// For calling a value of `type`, not knowing which function it is.
  const Signature& signatureOf(const FunctionType& type);

  /// Null gives a null pointer.
  llvm::Constant* function(sil::Function* function);
  llvm::Constant* global(VarDecl& variable, Type type);
  llvm::Constant* onceToken(sil::Function& initializer);
  /// The alias tag that a stored property or a global has to itself, or null.
  llvm::MDNode* propertyTag(const Decl& property, Type type);

  /// A slice may use these two only while it holds the lock of `types`.
  Lowering& lowering;
  Sema& sema;
  TypeContext& types;
  sil::Program& program;
  const CodegenOptions& options;
  const ProgramFacts& facts;
  const Suspensions& suspensions;
  Layouts layouts;
  ObjectFile file;
  Metadata metadata;
  ClosureCalls closureCalls{types};
  std::optional<DebugInfo> debugInfo;
  /// The code of closures, by their function, their type, and whether their context is on the stack.
  DenseMap<std::tuple<sil::Function*, Type, unsigned>, llvm::Function*> forwarders;
  std::vector<Import> imports;

 private:
  bool isCMain(const sil::Function& function) const {
    return &function == program.main && !suspensions.isAsync(function);
  }
  /// Defines `main` for a program whose own entry point is async.
  void defineAsyncEntry();
  std::string nameOf(sil::Function& function);
  llvm::Function* declare(sil::Function& function);
  void describeParameters(const sil::Function& source, llvm::Function& function);

  const Slices& slices;
  unsigned slice;
  std::deque<Signature> signatureStorage;
  DenseMap<std::pair<Type, Calling>, const Signature*> signatures;
  DenseMap<sil::Function*, llvm::Function*> functions;
  std::deque<sil::Function*> undefined;
  DenseMap<const void*, llvm::Constant*> globals;
  DenseMap<const Decl*, llvm::MDNode*> propertyTags;
};

}  // namespace apus
