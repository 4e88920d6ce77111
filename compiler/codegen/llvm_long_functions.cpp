#include "codegen/llvm_long_functions.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace apus {
namespace {

using namespace llvm;

/// In instructions, before retains and releases are inlined.
constexpr size_t longestWhole = 4000, usualPiece = 1000, shortestPiece = 200;

/// Blocks that are entered only through the first.
struct Piece {
  SetVector<BasicBlock*> blocks;
  size_t size = 0;
};

void splitLongBlocks(Function& function) {
  BasicBlock& entry = function.getEntryBlock();
  entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  for (BasicBlock& block : llvm::drop_begin(function)) {
    // From the end, so that each instruction moves once.
    for (size_t left = std::distance(block.getFirstNonPHIIt(), block.end()); left > usualPiece;
         left -= usualPiece - 1)
      block.splitBasicBlock(std::prev(block.end(), usualPiece));
  }
}

std::vector<Piece> findPieces(Function& function, const LoopInfo& loops) {
  std::vector<Piece> pieces(1);
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    Loop* loop = loops.getLoopFor(block);
    if (loop && (!loop->isOutermost() || loop->getHeader() != block)) continue;
    if (isa<ReturnInst>(block->getTerminator()) || llvm::any_of(*block, IsaPred<AllocaInst>) ||
        block->isEntryBlock())
      continue;
    bool follows = llvm::all_of(predecessors(block), [&](BasicBlock* source) {
      return pieces.back().blocks.contains(source) || (loop && loop->contains(source));
    });
    if (succ_empty(block) && !follows) continue;  // A trap that several pieces share.
    if (!follows || (pieces.back().size >= usualPiece && !succ_empty(block))) pieces.emplace_back();
    for (BasicBlock* each : loop ? loop->getBlocks() : ArrayRef(block)) {
      pieces.back().blocks.insert(each);
      pieces.back().size += each->size();
    }
  }
  return pieces;
}

void cut(Function& function) {
  splitLongBlocks(function);
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  // What a piece hands on is stored where it is made, which must not be within a loop.
  for (Loop* loop : loops) formLCSSARecursively(*loop, dominators, &loops, nullptr);
  std::vector<Piece> pieces = findPieces(function, loops);
  CodeExtractorAnalysisCache cache(function);
  for (Piece& piece : pieces) {
    if (piece.size < shortestPiece) continue;
    if (Function* made = CodeExtractor(piece.blocks.getArrayRef()).extractCodeRegion(cache))
      made->addFnAttr(Attribute::NoInline);
  }
}

}  // namespace

void cutLongFunctions(Module& module) {
  SmallVector<Function*> functions;
  for (Function& function : module)
    if (function.getInstructionCount() > longestWhole && !function.isPresplitCoroutine() &&
        !function.getSubprogram())
      functions.push_back(&function);
  for (Function* function : functions) cut(*function);
}

}  // namespace apus
