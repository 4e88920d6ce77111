// Swift's types as the nearest C++ ones. runtime/gdb/apus_printers.py shows them as Swift's again.
#pragma once

#include "llvm/IR/DIBuilder.h"
#include "types/layout.h"

namespace apus {

class DebugTypes {
 public:
  DebugTypes(TypeContext& types, Layouts& layouts, llvm::DIBuilder& builder)
      : types(types), layouts(layouts), builder(builder) {}

  llvm::DIType* of(Type type);

 private:
  using Members = SmallVector<llvm::Metadata*>;

  llvm::DIType* describe(Type type);
  llvm::DIType* number(Type type, const Layout& layout);
  llvm::DIType* plainEnum(Type type, const Layout& layout);
  /// A struct whose members are added later, so that they may refer to it.
  llvm::DICompositeType* record(Type type, const Layout& layout);
  void complete(Type type, llvm::DICompositeType* record);
  Members membersOf(Type type, llvm::DICompositeType* record);
  Members casesOf(Type type, llvm::DICompositeType* record);
  llvm::DIDerivedType* member(llvm::DIScope* record, const llvm::Twine& name, llvm::DIType* type,
                              uint64_t offset);
  llvm::DIType* pointerTo(llvm::DIType* pointee) { return builder.createPointerType(pointee, wordSize * 8); }
  llvm::DIType* word();

  TypeContext& types;
  Layouts& layouts;
  llvm::DIBuilder& builder;
  DenseMap<Type, llvm::DIType*> known;
  std::deque<std::pair<Type, llvm::DICompositeType*>> incomplete;
  bool isCompleting = false;
};

}  // namespace apus
