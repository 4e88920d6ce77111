#include "codegen/closure_calls.h"

#include "llvm/Transforms/Utils/CallPromotionUtils.h"

namespace apus {
namespace {

constexpr size_t mostCodesCompared = 8;

}  // namespace

/// Types that differ only in whether they throw, or in what their parameters allow, share their closures.
ClosureCalls::Entry& ClosureCalls::entryFor(const FunctionType& type) {
  return entries[types.function(type.params(), {}, type.result())];
}

void ClosureCalls::makeDirect() {
  for (const Entry& entry : llvm::make_second_range(entries)) {
    if (entry.codes.size() > mostCodesCompared) continue;
    for (llvm::CallInst* call : entry.calls)
      for (llvm::Function* code : entry.codes)
        if (code->getFunctionType() == call->getFunctionType()) llvm::promoteCallWithIfThenElse(*call, code);
  }
}

}  // namespace apus
