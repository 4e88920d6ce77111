// Writes types down, for another build of a program with the same interface to read back.
#pragma once

#include "llvm/Support/JSON.h"
#include "types/type_context.h"

namespace apus {

class TypeCodes {
 public:
  TypeCodes(TypeContext& types, ArrayRef<ModuleDecl*> modules);

  /// Returns nothing if one of `list` has a part that is local, a function or a constrained existential.
  std::optional<llvm::json::Array> encode(ArrayRef<Type> list);
  SmallVector<Type> decode(const llvm::json::Array& codes);

 private:
  void addNominals(ArrayRef<Decl*> decls);
  std::optional<llvm::json::Object> encodeHead(Type type);
  Type decode(const llvm::json::Object& code);

  TypeContext& types;
  /// Each type and protocol that is not local, numbered in the order of the text.
  MapVector<NominalDecl*, unsigned> nominals;
};

}  // namespace apus
