// What Swift knows about which accesses can overlap, as LLVM's type-based alias tags.
//
// An access may overlap only those whose tag is an ancestor or a descendant of its own:
//
//   any value ── each kind of scalar ─┬─ that scalar behind a typed pointer
//                                     └─ that scalar in each stored property or global
//   counts
//   access tracking
//
// Raw memory has no tag, and so overlaps everything.
#pragma once

#include "llvm/IR/MDBuilder.h"

namespace apus {

class AliasTags {
 public:
  explicit AliasTags(llvm::LLVMContext& context) : builder(context), root(builder.createTBAARoot("Swift")) {}

  llvm::MDNode* counts() { return tag({"counts"}); }
  llvm::MDNode* accessTracking() { return tag({"access tracking"}); }

  /// The tag at the end of a path from the root.
  llvm::MDNode* tag(llvm::ArrayRef<llvm::StringRef> path) {
    llvm::MDNode* node = root;
    for (llvm::StringRef name : path) node = builder.createTBAAScalarTypeNode(name, node);
    return builder.createTBAAStructTagNode(node, node, 0);
  }

 private:
  llvm::MDBuilder builder;
  llvm::MDNode* root;
};

}  // namespace apus
