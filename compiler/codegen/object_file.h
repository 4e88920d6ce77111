// The LLVM module being built, and what all of its functions share.
#pragma once

#include <array>

#include "codegen/options.h"
#include "codegen/shapes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

namespace apus {

enum class Runtime : uint8_t {
#define APUS_RUNTIME(Name, ...) Name,
#include "codegen/runtime_functions.def"
  Count
};

enum class Counting : uint8_t { Retain, Release };

class ObjectFile {
 public:
  ObjectFile(llvm::Module& module, const CodegenOptions& options);

  /// Declares a function that this module defines and no other uses.
  llvm::Function* createFunction(llvm::FunctionType* type, const llvm::Twine& name);
  /// Declares a C function, unless the module has it already.
  llvm::Function* declareExternal(llvm::FunctionType* type, llvm::StringRef name);
  llvm::Function* runtime(Runtime function);

  llvm::GlobalVariable* createGlobal(llvm::Type* type, const llvm::Twine& name, uint64_t alignment);
  /// Constant text, followed by a zero byte.
  llvm::Constant* text(llvm::StringRef bytes);
  llvm::Constant* emptyStorage();
  llvm::Constant* offset(llvm::Constant* base, int64_t bytes) const;

  /// The function that counts the references in a value, which it takes as its parts.
  llvm::Function* outlined(Counting counting, const Shape& shape);

  llvm::Module& module;
  llvm::LLVMContext& context;
  const CodegenOptions& options;
  AliasTags tags;
  Shapes shapes;
  llvm::PointerType* pointerType;
  llvm::IntegerType* wordType;
  llvm::MDNode* anyValueTag;
  /// Whether an object with weak references keeps its strong count in its side table, so a retain must test.
  bool movesCounts = false;

 private:
  llvm::AttributeList functionAttributes;
  std::array<llvm::Function*, static_cast<size_t>(Runtime::Count)> runtimeFunctions{};
  llvm::StringMap<llvm::Constant*> texts;
  llvm::DenseMap<std::pair<const Shape*, Counting>, llvm::Function*> outlinedFunctions;
};

}  // namespace apus
