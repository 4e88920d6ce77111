// A check on numbers that change by a fixed step passes in every turn of a loop if it passes in the first and
// the last. So those two are tested beforehand, and if all is well a copy without the checks runs, which LLVM
// can vectorise. Otherwise the loop runs as written, and traps when and where it always did.
#include "codegen/llvm_loop_checks.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace apus {
namespace {

using namespace llvm;

/// An addition, subtraction or multiplication of 64-bit integers, checked or not.
struct Arithmetic {
  Instruction::BinaryOps opcode;
  Value *left, *right;
};

WithOverflowInst* checkedOperationOf(Value* value, unsigned part) {
  auto* extract = dyn_cast<ExtractValueInst>(value);
  auto* call = extract ? dyn_cast<WithOverflowInst>(extract->getAggregateOperand()) : nullptr;
  bool isWanted = call && call->isSigned() && call->getLHS()->getType()->isIntegerTy(64);
  return isWanted && extract->getIndices()[0] == part ? call : nullptr;
}

Arithmetic arithmeticOf(WithOverflowInst& call) { return {call.getBinaryOp(), call.getLHS(), call.getRHS()}; }

std::optional<Arithmetic> arithmeticOf(Value* value) {
  using namespace PatternMatch;
  if (WithOverflowInst* call = checkedOperationOf(value, 0)) return arithmeticOf(*call);
  Type* type = value->getType();
  if (!type->isIntegerTy(64)) return std::nullopt;
  Value *left = nullptr, *right = nullptr;
  uint64_t shift = 0;
  if (match(value, m_AddLike(m_Value(left), m_Value(right)))) return {{Instruction::Add, left, right}};
  if (match(value, m_Sub(m_Value(left), m_Value(right)))) return {{Instruction::Sub, left, right}};
  if (match(value, m_Mul(m_Value(left), m_Value(right)))) return {{Instruction::Mul, left, right}};
  if (match(value, m_Not(m_Value(right))))
    return {{Instruction::Sub, Constant::getAllOnesValue(type), right}};
  if (match(value, m_Shl(m_Value(left), m_ConstantInt(shift))) && shift < 63)
    return {{Instruction::Mul, left, ConstantInt::get(type, uint64_t{1} << shift)}};
  return std::nullopt;
}

bool onlyTraps(BasicBlock* block) {
  if (BasicBlock* next = block->getUniqueSuccessor()) block = next;
  return isa<UnreachableInst>(block->getTerminator());
}

/// A condition, and the value with which it lets the loop go on.
struct Check {
  Instruction* condition;
  bool passes;
  /// Whether it comes after the loop's own test, and so does not run in the turn that leaves.
  bool followsExit;
};

/// Which of a loop's checks can be decided before it.
class Plan {
 public:
  explicit Plan(Loop& loop) : loop(loop) {}

  bool make(DominatorTree& dominators, LoopInfo& loops, ScalarEvolution& evolution, AAResults& aliases) {
    if (!isWorthCopying()) return false;
    const SCEV* count = findCount(dominators, evolution);
    if (!count) return false;
    LoopBlocksRPO order(&loop);
    order.perform(&loops);
    // Whether the first turn is sure to get this far, given the checks so far.
    bool isReached = true;
    for (BasicBlock* block : order) {
      bool alwaysRuns = dominators.dominates(block, loop.getLoopLatch());
      if (alwaysRuns)
        for (Instruction& instruction : *block) classify(instruction, isReached, aliases);
      if (loop.isLoopExiting(block) && block != counter)
        isReached &= alwaysRuns && addChecks(*block, dominators);
    }
    // Without the last of its other exits, a loop is little faster for losing one check.
    if (checks.size() < (isReached ? 1 : 2)) return false;
    SCEVExpander expander(evolution, "turns");
    Instruction* end = loop.getLoopPreheader()->getTerminator();
    if (!expander.isSafeToExpandAt(count, end)) return false;
    lastTurn = expander.expandCodeFor(count, nullptr, end);
    return true;
  }

  /// How `phi`, in the loop's header, changes from one turn to the next.
  std::optional<Arithmetic> stepOf(PHINode& phi) const {
    std::optional<Arithmetic> step = arithmeticOf(phi.getIncomingValueForBlock(loop.getLoopLatch()));
    if (!step || step->opcode == Instruction::Mul) return std::nullopt;
    if (step->opcode == Instruction::Add && step->right == &phi) std::swap(step->left, step->right);
    return step->left == &phi && loop.isLoopInvariant(step->right) ? step : std::nullopt;
  }

  bool isFixed(Value* value) const { return loop.isLoopInvariant(value) || fixed.contains(value); }

  Loop& loop;
  SmallVector<Check, 8> checks;
  /// The number of the turn, from zero, in which the loop leaves at the latest.
  Value* lastTurn = nullptr;

 private:
  bool isWorthCopying() {
    constexpr size_t largestLoop = 200;
    size_t size = 0;
    for (BasicBlock* block : loop.blocks()) {
      for (Instruction& instruction : *block) {
        auto* call = dyn_cast<CallBase>(&instruction);
        if (++size > largestLoop ||
            (call && (!call->willReturn() || call->mayWriteToMemory()) && !isa<AssumeInst>(call)))
          return false;
        if (instruction.mayWriteToMemory()) writes.push_back(&instruction);
      }
    }
    return loop.isLoopSimplifyForm();
  }

  const SCEV* findCount(DominatorTree& dominators, ScalarEvolution& evolution) {
    constexpr unsigned fewestTurns = 8;
    SmallVector<Loop::Edge> exits;
    loop.getExitEdges(exits);
    if (llvm::none_of(exits, [](Loop::Edge exit) { return onlyTraps(exit.second); })) return nullptr;
    for (auto [block, outside] : exits) {
      if (onlyTraps(outside) || !dominators.dominates(block, loop.getLoopLatch())) continue;
      const SCEV* count = evolution.getExitCount(&loop, block);
      if (isa<SCEVCouldNotCompute>(count) || !count->getType()->isIntegerTy(64)) continue;
      counter = block;
      return evolution.getUnsignedRangeMax(count).uge(fewestTurns) ? count : nullptr;
    }
    return nullptr;
  }

  bool isLinear(Value* value) const { return isFixed(value) || stepping.contains(value); }

  bool isLinear(Arithmetic operation) const {
    return isLinear(operation.left) && isLinear(operation.right) &&
           (operation.opcode != Instruction::Mul || isFixed(operation.left) || isFixed(operation.right));
  }

  void classify(Instruction& instruction, bool isReached, AAResults& aliases) {
    if (auto* phi = dyn_cast<PHINode>(&instruction)) {
      if (phi->getParent() == loop.getHeader() && stepOf(*phi)) stepping.insert(phi);
      return;
    }
    bool hasFixedOperands = llvm::all_of(instruction.operands(), [&](Value* each) { return isFixed(each); });
    if (auto* load = dyn_cast<LoadInst>(&instruction)) {
      auto clobbers = [&](Instruction* write) {
        return isModSet(aliases.getModRefInfo(write, MemoryLocation::get(load)));
      };
      if (hasFixedOperands && isReached && load->isSimple() && llvm::none_of(writes, clobbers))
        fixed.insert(load);
    } else if (hasFixedOperands && !instruction.isTerminator() && !instruction.mayReadOrWriteMemory() &&
               isSafeToSpeculativelyExecute(&instruction) && !isa<FreezeInst>(instruction)) {
      fixed.insert(&instruction);
    } else if (std::optional<Arithmetic> operation = arithmeticOf(&instruction);
               operation && isLinear(*operation)) {
      stepping.insert(&instruction);
    }
  }

  /// Returns whether they decide the whole of the block's exit.
  bool addChecks(BasicBlock& block, DominatorTree& dominators) {
    auto* branch = dyn_cast<BranchInst>(block.getTerminator());
    if (!branch) return false;
    bool passes = loop.contains(branch->getSuccessor(0));
    return onlyTraps(branch->getSuccessor(passes ? 1 : 0)) &&
           addChecks(branch->getCondition(), passes, dominators);
  }

  bool addChecks(Value* condition, bool passes, DominatorTree& dominators) {
    using namespace PatternMatch;
    Value *left = nullptr, *right = nullptr;
    if (!isFixed(condition) && (passes ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
                                       : match(condition, m_LogicalOr(m_Value(left), m_Value(right))))) {
      bool isLeftDecided = addChecks(left, passes, dominators);
      return addChecks(right, passes, dominators) && isLeftDecided;
    }
    auto* instruction = dyn_cast<Instruction>(condition);
    auto* comparison = dyn_cast<ICmpInst>(condition);
    WithOverflowInst* checked = checkedOperationOf(condition, 1);
    bool isDecided =
        isFixed(condition) || (checked && !passes && isLinear(arithmeticOf(*checked))) ||
        (comparison && isLinear(comparison->getOperand(0)) && isLinear(comparison->getOperand(1)));
    if (!instruction || !isDecided) return false;
    checks.push_back({instruction, passes, dominators.properlyDominates(counter, instruction->getParent())});
    return true;
  }

  /// The block whose exit bounds the number of turns.
  BasicBlock* counter = nullptr;
  SmallVector<Instruction*, 8> writes;
  /// The loop's values that are the same in each turn, and those that change by a fixed step.
  SmallPtrSet<Value*, 16> fixed, stepping;
};

/// Emits the test that chooses between the two loops.
class Guard {
 public:
  Guard(Plan& plan, BasicBlock& start, BasicBlock& slow) : plan(plan), slow(slow), builder(&start) {}

  void emit(BasicBlock& fast) {
    Value* first = builder.getInt64(0);
    Value* beforeLast = builder.CreateSub(plan.lastTurn, builder.getInt64(1));
    require(builder.CreateICmpSGT(plan.lastTurn, first));
    for (const Check& check : plan.checks) emit(check, first, check.followsExit ? beforeLast : plan.lastTurn);
    branchTo(fast);
  }

 private:
  void require(Value* condition) { isGood = isGood ? builder.CreateAnd(isGood, condition) : condition; }

  void branchTo(BasicBlock& next) {
    builder.CreateCondBr(isGood ? builder.CreateFreeze(isGood) : builder.getTrue(), &next, &slow,
                         MDBuilder(builder.getContext()).createLikelyBranchWeights());
    isGood = nullptr;
  }

  void emit(const Check& check, Value* first, Value* last) {
    if (plan.isFixed(check.condition)) {
      Value* value = valueIn(first, check.condition);
      return require(check.passes ? value : builder.CreateNot(value));
    }
    if (WithOverflowInst* checked = checkedOperationOf(check.condition, 1)) {
      for (Value* turn : {first, last}) evaluate(turn, arithmeticOf(*checked));
      return;
    }
    auto* comparison = cast<ICmpInst>(check.condition);
    CmpInst::Predicate predicate =
        check.passes ? comparison->getPredicate() : comparison->getInversePredicate();
    SmallVector<Value*, 2> isLess;
    for (Value* turn : {first, last}) {
      Value* left = valueIn(turn, comparison->getOperand(0));
      Value* right = valueIn(turn, comparison->getOperand(1));
      require(builder.CreateICmp(predicate, left, right));
      // A line is straight among unsigned numbers only while it does not cross zero.
      if (CmpInst::isUnsigned(predicate)) require(builder.CreateIsNotNeg(builder.CreateOr(left, right)));
      if (predicate == CmpInst::ICMP_NE) isLess.push_back(builder.CreateICmpSLT(left, right));
    }
    if (!isLess.empty()) require(builder.CreateICmpEQ(isLess[0], isLess[1]));
  }

  /// Requires that the result is exact, since a value that wraps round is not between its two ends.
  Value* exactly(Instruction::BinaryOps opcode, Value* left, Value* right) {
    Intrinsic::ID id = opcode == Instruction::Add   ? Intrinsic::sadd_with_overflow
                       : opcode == Instruction::Sub ? Intrinsic::ssub_with_overflow
                                                    : Intrinsic::smul_with_overflow;
    Value* result = builder.CreateBinaryIntrinsic(id, left, right);
    require(builder.CreateNot(builder.CreateExtractValue(result, 1)));
    return builder.CreateExtractValue(result, 0);
  }

  Value* evaluate(Value* turn, Arithmetic operation) {
    Value* left = valueIn(turn, operation.left);
    return exactly(operation.opcode, left, valueIn(turn, operation.right));
  }

  Value* copyOfFixed(Instruction& original) {
    Instruction* copy = original.clone();
    for (Use& operand : copy->operands()) operand = valueIn(nullptr, operand);
    if (isa<LoadInst>(copy)) {
      // The checks so far may be what makes its address valid.
      BasicBlock* next = BasicBlock::Create(builder.getContext(), "", slow.getParent(), &slow);
      branchTo(*next);
      builder.SetInsertPoint(next);
    } else {
      copy->dropUBImplyingAttrsAndMetadata();
      copy->dropPoisonGeneratingAnnotations();
    }
    return builder.Insert(copy);
  }

  Value* valueIn(Value* turn, Value* value) {
    if (plan.loop.isLoopInvariant(value)) return value;
    if (plan.isFixed(value)) turn = nullptr;
    if (Value* known = values.lookup({turn, value})) return known;
    Value* result = nullptr;
    if (!turn) {
      result = copyOfFixed(*cast<Instruction>(value));
    } else if (auto* phi = dyn_cast<PHINode>(value)) {
      Arithmetic step = *plan.stepOf(*phi);
      result = exactly(step.opcode, phi->getIncomingValueForBlock(&slow),
                       exactly(Instruction::Mul, step.right, turn));
    } else {
      result = evaluate(turn, *arithmeticOf(value));
    }
    return values[{turn, value}] = result;
  }

  Plan& plan;
  BasicBlock& slow;
  IRBuilder<> builder;
  Value* isGood = nullptr;
  DenseMap<std::pair<Value*, Value*>, Value*> values;
};

void removeCheck(const Check& check, ArrayRef<BasicBlock*> fastBlocks) {
  auto isFast = [&](Use& use) {
    return is_contained(fastBlocks, cast<Instruction>(use.getUser())->getParent());
  };
  check.condition->replaceUsesWithIf(ConstantInt::getBool(check.condition->getContext(), check.passes),
                                     isFast);
  WithOverflowInst* checked = checkedOperationOf(check.condition, 1);
  // An operation that comes before the loop's exit also runs in a turn that a later check does not.
  if (!checked || check.passes || checked->getParent() != check.condition->getParent()) return;
  for (User* user : checked->users())
    if (checkedOperationOf(user, 0))
      user->replaceUsesWithIf(BinaryOperator::CreateNSW(checked->getBinaryOp(), checked->getLHS(),
                                                        checked->getRHS(), "", checked->getIterator()),
                              isFast);
}

void makeFastLoop(Plan& plan) {
  Loop& loop = plan.loop;
  BasicBlock *start = loop.getLoopPreheader(), *header = loop.getHeader();
  Function& function = *header->getParent();
  BasicBlock* slow = start->splitBasicBlock(start->getTerminator());
  start->getTerminator()->eraseFromParent();

  ValueToValueMapTy copies;
  SmallVector<BasicBlock*> blocks;
  for (BasicBlock* block : llvm::concat<BasicBlock* const>(ArrayRef(slow), loop.getBlocks()))
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, "", &function));
  remapInstructionsInBlocks(blocks, copies);
  for (BasicBlock* block : loop.blocks())
    for (BasicBlock* exit : successors(block))
      for (PHINode& phi : exit->phis()) {
        if (loop.contains(exit)) break;
        Value* value = phi.getIncomingValueForBlock(block);
        Value* copy = copies.lookup(value);
        phi.addIncoming(copy ? copy : value, cast<BasicBlock>(copies[block]));
      }

  Guard(plan, *start, *slow).emit(*blocks.front());
  // The map follows replacements, so it is read before any is made.
  SmallVector<Check, 8> checks = plan.checks;
  for (Check& check : checks)
    if (loop.contains(check.condition)) check.condition = cast<Instruction>(copies[check.condition]);
  for (const Check& check : checks) removeCheck(check, blocks);
  loop.setLoopAlreadyUnrolled();
}

}  // namespace

bool hoistLoopChecks(Function& function, FunctionAnalysisManager& analyses) {
  auto& loops = analyses.getResult<LoopAnalysis>(function);
  if (loops.empty() || function.hasOptSize()) return false;
  auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  auto& aliases = analyses.getResult<AAManager>(function);
  std::vector<Plan> plans;
  for (Loop* loop : loops.getLoopsInPreorder())
    if (Plan plan(*loop); loop->isInnermost() && plan.make(dominators, loops, evolution, aliases))
      plans.push_back(std::move(plan));
  // All were planned first, because copying does not update the analyses.
  for (Plan& plan : plans) makeFastLoop(plan);
  return !plans.empty();
}

}  // namespace apus
