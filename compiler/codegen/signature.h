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
// be called as one that does, and one without a context as a closure. An async function differs in that its
// result always goes in memory, and it returns what async_frame.h says.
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
  Async,
  /// The entry point, which returns an exit status of zero.
  Main,
};

struct Signature {
  Signature(ObjectFile& file, Layouts& layouts, const FunctionType& source, Calling calling);

  /// Sets the convention and the attributes that a call and its callee must agree on.
  template <class FunctionOrCall>
  void applyTo(FunctionOrCall& target) const {
    target.setCallingConv(calling == Calling::Direct ? llvm::CallingConv::Swift : llvm::CallingConv::C);
    // C widens narrow integers, and LLVM's fast instruction selector passes a Boolean only if it is widened.
    auto isWidened = [&](llvm::Type* scalar) {
      return scalar->isIntegerTy() && scalar->getIntegerBitWidth() < (calling == Calling::Foreign ? 32 : 8);
    };
    if (type->getReturnType()->isIntegerTy(1)) target.addRetAttr(llvm::Attribute::ZExt);
    for (auto [index, argument] : llvm::enumerate(type->params()))
      if (isWidened(argument))
        target.addParamAttr(index, llvm::is_contained(signedArguments, index) ? llvm::Attribute::SExt
                                                                              : llvm::Attribute::ZExt);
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
  SmallVector<unsigned, 0> signedArguments;
};

}  // namespace apus
