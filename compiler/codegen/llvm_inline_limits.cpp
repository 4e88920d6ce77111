// Each inlined retain, release or allocation adds two or three blocks, and LLVM's time goes by blocks. They
// stay calls on unlikely paths, such as those of errors, and outside the loops of a function that has many.
#include "codegen/llvm_inline_limits.h"

#include "codegen/fast_paths.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"

namespace apus {
namespace {

using namespace llvm;

constexpr size_t mostInlinedOutsideLoops = 40;
/// In instructions. LLVM would inline a function of any size into its only caller, and passes take more than
/// linear time.
constexpr size_t longestInlined = 300;
constexpr uint64_t unlikelyOdds = 20;

bool isUnlikely(const Instruction& terminator, unsigned successor) {
  uint64_t weights[2];
  return isa<BranchInst>(terminator) && extractBranchWeights(terminator, weights[0], weights[1]) &&
         weights[successor] * unlikelyOdds <= weights[1 - successor];
}

DenseSet<BasicBlock*> likelyBlocks(Function& function) {
  DenseSet<BasicBlock*> likely{&function.getEntryBlock()};
  for (SmallVector<BasicBlock*> pending{&function.getEntryBlock()}; !pending.empty();) {
    Instruction& terminator = *pending.pop_back_val()->getTerminator();
    for (auto [index, successor] : enumerate(successors(&terminator)))
      if (!isUnlikely(terminator, index) && likely.insert(successor).second) pending.push_back(successor);
  }
  return likely;
}

void limit(Function& function) {
  DenseSet<BasicBlock*> likely = likelyBlocks(function);
  SmallVector<CallInst*> outsideLoops;
  bool isRecursive = false;
  for (auto component = scc_begin(&function); !component.isAtEnd(); ++component) {
    for (BasicBlock* block : *component) {
      for (Instruction& instruction : *block) {
        auto* call = dyn_cast<CallInst>(&instruction);
        Function* callee = call ? call->getCalledFunction() : nullptr;
        isRecursive |= callee == &function;
        if (!callee || !countsOrAllocates(*callee)) continue;
        if (!component.hasCycle() && !likely.contains(block))
          call->setIsNoInline();
        else if (!component.hasCycle())
          outsideLoops.push_back(call);
      }
    }
  }
  if (outsideLoops.size() > mostInlinedOutsideLoops && !isRecursive)
    for (CallInst* call : outsideLoops) call->setIsNoInline();
  if (function.getInstructionCount() > longestInlined) function.addFnAttr(Attribute::NoInline);
}

}  // namespace

void limitInlining(Module& module) {
  for (Function& function : module)
    if (!function.isDeclaration() && !function.hasFnAttribute(Attribute::AlwaysInline) &&
        !isLateFastPath(function))
      limit(function);
}

}  // namespace apus
