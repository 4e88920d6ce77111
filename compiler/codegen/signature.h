// The calling convention: how a SIL function type becomes an LLVM one.
//
// The arguments are, in order:
//
//   1. memory for the result, if that does not go in registers;
//   2. the parts of each parameter, or its address if it is `inout`. `self` is the last;
//   3. a thick function's context, which is thus where a method has `self`;
//   4. if it throws, a word that holds null, in which it stores its error.
//
// This is the C convention, in which a callee ignores extra arguments. So a function that does not throw can
// be called as one that does, and one without a context as a closure.
#pragma once

#include "codegen/object_file.h"
#include "types/layout.h"

namespace apus {

enum class Calling : uint8_t {
  /// As above. Any function whose address is taken has it.
  Standard,
  /// Under `-O`, for a function whose callers are all known: more of the result goes in registers, and any
  /// error is returned after it.
  Direct,
  /// To or from C.
  Foreign,
  /// The entry point, which returns an exit status of zero.
  Main,
};

struct Signature {
  Signature(ObjectFile& file, Layouts& layouts, const FunctionType& source, Calling calling);

  /// Sets the convention and the attributes that a call and its callee must agree on.
  template <class FunctionOrCall>
  void applyTo(FunctionOrCall& target) const {
    target.setCallingConv(calling == Calling::Direct ? llvm::CallingConv::Swift : llvm::CallingConv::C);
    for (auto [index, kind] : extensions) target.addParamAttr(index, kind);
  }

  const FunctionType& source;
  Calling calling;
  llvm::FunctionType* type = nullptr;
  const Shape* result;
  bool hasResultArgument = false;
  bool hasContext;
  bool hasErrorArgument;
  bool returnsError;
  /// For each parameter its first argument, and then the one after the last parameter's.
  SmallVector<unsigned> starts;
  /// How C expects narrow integers to be widened.
  SmallVector<std::pair<unsigned, llvm::Attribute::AttrKind>, 0> extensions;
};

}  // namespace apus
