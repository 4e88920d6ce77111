// What Swift knows about which accesses can overlap, as LLVM's type-based alias tags.
//
// An access may overlap only those whose tag is an ancestor or a descendant of its own:
//
//   any value ── each kind of scalar
//   each stored property whose address goes nowhere
//   each kind of word that the runtime keeps
//
// Raw memory has no tag, and so overlaps everything.
#pragma once

#include "llvm/IR/MDBuilder.h"

namespace apus {

class AliasTags {
 public:
  explicit AliasTags(llvm::LLVMContext& context) : builder(context), root(builder.createTBAARoot("Swift")) {}

  llvm::MDNode* counts() { return tag({"counts"}); }
  llvm::MDNode* onceTokens() { return tag({"once tokens"}); }
  llvm::MDNode* classPointers() { return tag({"class pointers"}); }
  llvm::MDNode* accessTracking() { return tag({"access tracking"}); }

  llvm::MDNode* anyValue() { return tag({"any value"}); }
  llvm::MDNode* scalar(llvm::StringRef kind) { return tag({"any value", kind}); }
  llvm::MDNode* property(llvm::StringRef name) { return tag({("property " + name).str()}); }

 private:
  /// The tag at the end of a path from the root.
  llvm::MDNode* tag(llvm::ArrayRef<llvm::StringRef> path) {
    llvm::MDNode* node = root;
    for (llvm::StringRef name : path) node = builder.createTBAAScalarTypeNode(name, node);
    return builder.createTBAAStructTagNode(node, node, 0);
  }

  llvm::MDBuilder builder;
  llvm::MDNode* root;
};

}  // namespace apus
