// Inlines a small function that calls itself more than once into itself. Most calls in such a tree are
// leaves, which then cost a test rather than a call. With one call there is no such gain, and LLVM may make a
// loop of it.
#include "opt/cost.h"
#include "opt/inliner.h"
#include "sil/cloner.h"

namespace apus::opt {
namespace {

std::vector<Inst*> callsOfItself(Function& function) {
  return collect(function,
                 [&](const Inst& inst) { return inst.isCall() && directCallee(inst) == &function; });
}

/// Memory on the stack would be multiplied, and with it the room that deep recursion needs.
bool takesStack(const Inst& inst) {
  return inst.opcode == Opcode::AllocStack || inst.opcode == Opcode::PartialApplyOnStack;
}

void unroll(PassContext& context, Function& function) {
  constexpr size_t largestResult = 150, mostLevels = 2;
  size_t size = sizeOf(function), calls = callsOfItself(function).size();
  if (calls < 2 || size * (calls + 1) > largestResult || !collect(function, takesStack).empty()) return;
  Function& copy = context.addFunction(function, "unrolled", function.type);
  Cloner(context.types, function, copy).cloneFunction();
  for (size_t level = 0; level < mostLevels; ++level) {
    std::vector<Inst*> inner = callsOfItself(function);
    if (sizeOf(function) + size * inner.size() > largestResult) break;
    for (Inst* call : inner) inlineCall(context, *call, copy);
  }
  removeUnreachableBlocks(function);
}

}  // namespace

void unrollRecursion(PassContext& context) {
  if (context.options.optLevel == OptLevel::Size) return;
  SmallVector<Function*> candidates;
  for (auto& function : context.program.functions) {
    bool isRecursive = false;
    forEachReference(*function, [&](Function& named) { isRecursive |= &named == function.get(); });
    if (isRecursive && function->inlining != Inlining::Never && !function->type->traits.isAsync)
      candidates.push_back(function.get());
  }
  for (Function* function : candidates) unroll(context, *function);
}

}  // namespace apus::opt
