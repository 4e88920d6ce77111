// An iterator over `a...b` decides at the start of a turn whether there will be another, and keeps the answer
// in an enum for the loop's head. That hides the counter, so the decision is moved to the end of the turn:
//
//   head(p): switch p { pastEnd: exit; inRange(i): n = i < b ? inRange(i + 1) : pastEnd; ...; goto head(n) }
//   =>
//   head(p): switch p { pastEnd: exit; inRange(i): ...; if i < b goto head(inRange(i + 1)) else goto exit }
#include "opt/duplicate.h"
#include "opt/loops.h"

namespace apus::opt {
namespace {

/// A branch back to a loop's head, which passes one of two cases according to an earlier condition.
struct Step {
  Inst* branch;
  Value* condition;
  bool continuesIfTrue;
  Inst* next;  ///< The case that goes round again.
  Inst* end;
};

/// The argument of `head` that its terminator switches on; otherwise null.
BlockArgument* positionIn(PassContext& context, Block& head) {
  Inst& decision = head.terminator();
  if (decision.opcode != Opcode::SwitchEnum || &decision != &head.insts.front()) return nullptr;
  auto* position = dyn_cast<BlockArgument>(decision.operand(0));
  return position && position->block == &head && context.isTrivial(position->type) ? position : nullptr;
}

bool canRunAnywhere(const Inst& inst) {
  return isAggregate(inst) || isExtract(inst) || inst.opcode == Opcode::IntegerLiteral ||
         isBuiltin(inst, BuiltinId::Add) || isBuiltin(inst, BuiltinId::SaddWithOverflow) ||
         isBuiltin(inst, BuiltinId::UaddWithOverflow);
}

std::optional<Step> stepOf(Inst& branch, BlockArgument& position, const Loop& loop,
                           const Predecessors& predecessors) {
  auto* choice = dyn_cast<BlockArgument>(branch.operand(position.index));
  ArrayRef<Block*> sides = choice ? predecessors.of(*choice->block) : ArrayRef<Block*>();
  if (sides.size() != 2 || !isPhi(*choice, sides)) return std::nullopt;
  ArrayRef<Block*> fork = predecessors.of(*sides[0]);
  if (fork.size() != 1 || fork != predecessors.of(*sides[1]) ||
      fork[0]->terminator().opcode != Opcode::CondBr)
    return std::nullopt;
  Inst& test = fork[0]->terminator();
  Step step{&branch, test.operand(0)};
  for (Block* side : sides) {
    Inst* made = side->terminator().operand(choice->index)->as(Opcode::Enum);
    if (!made || made->block != side || !llvm::all_of(llvm::drop_end(side->insts), canRunAnywhere))
      return std::nullopt;
    bool goesRound = llvm::is_contained(loop.blocks, knownSuccessor(loop.head().terminator(), made));
    (goesRound ? step.next : step.end) = made;
    if (goesRound) step.continuesIfTrue = side == test.successors[0];
  }
  return step.next && step.end ? std::optional(step) : std::nullopt;
}

/// Makes `value` again, if it belongs to `side`.
Value* remake(Builder& builder, Value* value, Block& side) {
  auto* inst = dyn_cast<Inst>(value);
  if (!inst || inst->block != &side) return value;
  auto operands = inst->operandValues();
  for (Value*& operand : operands) operand = remake(builder, operand, side);
  return builder.emit(inst->opcode, inst->type, operands, *inst);
}

/// Returns the new branch that is taken after the last turn.
Inst* decideAtEnd(PassContext& context, const Step& step, unsigned index) {
  Block& latch = *step.branch->block;
  Builder builder = context.before(*step.branch);
  auto branchWith = [&](Inst& made) {
    builder.moveBefore(*step.branch);
    auto passed = step.branch->operandValues();
    passed[index] = remake(builder, &made, *made.block);
    Block* block = latch.function->addBlockAfter(latch);
    builder.moveToEnd(*block);
    builder.br(*step.branch->successors[0], passed);
    return block;
  };
  Block *end = branchWith(*step.end), *next = branchWith(*step.next);
  step.branch->erase();
  builder.moveToEnd(latch);
  // LLVM cannot count the turns if it carries the comparison round the loop.
  Value* condition = step.condition;
  if (auto* test = dyn_cast<Inst>(condition);
      test && test->opcode == Opcode::Builtin && test->effects() == Effects::None)
    condition = builder.emit(test->opcode, test->type, test->operandValues(), *test);
  builder.condBr(condition, step.continuesIfTrue ? *next : *end, step.continuesIfTrue ? *end : *next);
  return &end->terminator();
}

}  // namespace

bool exposeCounters(PassContext& context, Function& function) {
  if (llvm::none_of(llvm::drop_begin(function.blocks),
                    [&](Block& block) { return positionIn(context, block); }))
    return false;
  Dominators dominators(function);
  Loops loops(function, dominators);
  SmallVector<Inst*> lastBranches;
  SmallVector<std::pair<Step, unsigned>> steps;
  for (const Loop& loop : loops.all()) {
    BlockArgument* position = positionIn(context, loop.head());
    if (!position || !canDuplicate(&loop.head())) continue;
    for (Block* source : dominators.predecessors.of(loop.head()))
      if (dominators.dominates(loop.head(), *source))
        if (std::optional<Step> step = stepOf(source->terminator(), *position, loop, dominators.predecessors))
          steps.emplace_back(*step, position->index);
  }
  if (steps.empty()) return false;
  for (auto& [step, index] : steps) lastBranches.push_back(decideAtEnd(context, step, index));
  // Each gets its own copy of the head, which leaves the loop.
  DenseSet<Block*> routed;
  for (auto [branch, step] : llvm::zip_equal(lastBranches, llvm::make_first_range(steps))) {
    Block* head = branch->successors[0];
    if (routed.insert(head).second) routeThroughSlots(context, head);
    Inst& decision = (branch->successors[0] = duplicate(context, head).front())->terminator();
    replaceWithBranch(context.types, decision, *knownSuccessor(decision, step.end));
  }
  // The earlier comparison has to go before `shareCommonValues` sees it.
  for (auto* tidy : {promoteSlots, removeDeadCode, simplifyBranches, fold, removeDeadCode})
    tidy(context, function);
  return true;
}

}  // namespace apus::opt
