// Replaces a short, unpredictable branch in a loop by running both sides and selecting between their results.
// LLVM cannot do that where a side may trap; here a check moves up with its branch's condition:
//
//   if a[i] < x {          c = a[i] < x
//     count += 1      =>   (n, o) = count + 1; cond_fail(c & o)
//   }                      count = select(c, n, count)
#include "opt/cost.h"

namespace apus::opt {
namespace {

/// Whether `value` is worked out from an element of a collection or from a number's parity, which a processor
/// will seldom predict.
bool isDataDependent(Value* value, unsigned depth) {
  auto* inst = dyn_cast<Inst>(value);
  if (!inst || depth == 0) return false;
  if (inst->opcode == Opcode::LoadCopy) return Location(inst->operand(0)).kind == Location::Kind::Raw;
  bool isRemainder = isBuiltin(*inst, BuiltinId::Srem) || isBuiltin(*inst, BuiltinId::Urem);
  const APInt* divisor = isRemainder ? constantOf(inst->operand(1)) : nullptr;
  const APInt* mask = isBuiltin(*inst, BuiltinId::And) ? constantOf(inst->operand(1)) : nullptr;
  if ((divisor && *divisor == 2) || (mask && mask->isOne())) return true;
  return inst->effects() == Effects::None &&
         llvm::any_of(inst->operands, [&](Use& use) { return isDataDependent(use.value, depth - 1); });
}

bool canRunEarly(PassContext& context, Inst& inst) {
  if (context.isCounted(inst)) return false;
  if (isExtract(inst) || isAggregate(inst) || inst.opcode == Opcode::IntegerLiteral ||
      inst.opcode == Opcode::CondFail)
    return true;
  if (inst.opcode != Opcode::Builtin) return false;
  using enum BuiltinId;
  if (inst.builtin == Sdiv || inst.builtin == Udiv || inst.builtin == Srem || inst.builtin == Urem) {
    const APInt* divisor = constantOf(inst.operand(1));
    return divisor && divisor->isPowerOf2() && divisor->isStrictlyPositive();
  }
  // The table starts with the integer operations, which are defined for all operands.
  return inst.builtin <= Uresize;
}

bool speculate(PassContext& context, Inst& branch, const Predecessors& predecessors) {
  constexpr unsigned budget = 10, deepestSource = 5;
  Block* merge = nullptr;
  unsigned size = 0;
  for (Block* side : branch.successors) {
    Inst& exit = side->terminator();
    if (predecessors.of(*side).size() != 1 || exit.opcode != Opcode::Br) return false;
    if (merge && merge != exit.successors[0]) return false;
    merge = exit.successors[0];
    for (Inst& inst : llvm::drop_end(side->insts)) {
      if (!canRunEarly(context, inst)) return false;
      size += sizeOf(inst);
    }
  }
  Inst& ifTrue = branch.successors[0]->terminator();
  Inst& ifFalse = branch.successors[1]->terminator();
  for (auto [a, b] : llvm::zip_equal(ifTrue.operands, ifFalse.operands)) {
    if (a.value == b.value) continue;
    // There is no cheap way to select between floating-point numbers.
    Type type = a.value->type;
    const BuiltinType* scalar =
        isa<BuiltinType>(type) ? cast<BuiltinType>(type) : context.types.wrappedBuiltin(type);
    if (!scalar || scalar->builtin != BuiltinKind::Integer || scalar->bits > 64) return false;
    ++size;
  }
  Value* condition = branch.operand(0);
  bool isHinted = asBuiltin(condition, BuiltinId::Likely) || asBuiltin(condition, BuiltinId::Unlikely);
  if (size > budget || isHinted || !isDataDependent(condition, deepestSource)) return false;

  Builder builder = context.before(branch);
  Value* negated =
      builder.builtin(BuiltinId::Xor, condition->type, {condition, builder.integer(condition->type, 1)});
  for (Block* side : branch.successors) {
    while (!side->insts.front().isTerminator()) {
      Inst& inst = side->insts.front();
      if (inst.opcode == Opcode::CondFail)
        inst.operands[0].set(
            builder.builtin(BuiltinId::And, condition->type,
                            {inst.operand(0), side == branch.successors[0] ? condition : negated}));
      inst.moveBefore(branch);
    }
  }
  SmallVector<Value*, 4> selected;
  for (auto [a, b] : llvm::zip_equal(ifTrue.operands, ifFalse.operands))
    selected.push_back(a.value == b.value ? a.value
                                          : builder.builtin(BuiltinId::Select, a.value->type,
                                                            {condition, a.value, b.value}));
  builder.br(*merge, selected);
  branch.erase();
  return true;
}

}  // namespace

bool selectBranches(PassContext& context, Function& function) {
  std::vector<Inst*> branches = collect(function, Opcode::CondBr);
  if (branches.size() < 2) return false;
  splitCriticalEdges(context.types, function);
  Dominators dominators(function);
  Loops loops(function, dominators);
  bool changed = false;
  for (Inst* branch : branches)
    if (loops.depth(*branch->block) > 0) changed |= speculate(context, *branch, dominators.predecessors);
  if (changed) removeUnreachableBlocks(function);
  return changed;
}

}  // namespace apus::opt
