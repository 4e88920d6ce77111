#include "opt/duplicate.h"

namespace apus::opt {
namespace {

using BlockSet = SmallPtrSet<Block*, 16>;

SmallVector<Use*, 4> usesOutside(Value& value, const BlockSet& inside) {
  SmallVector<Use*, 4> uses = value.uses();
  llvm::erase_if(uses, [&](Use* use) { return inside.contains(use->user->block); });
  return uses;
}

/// Whether a use outside the region gets its own copy of `inst`, rather than the value from a slot.
bool isRepeated(const Inst& inst) {
  return inst.effects() == Effects::None && (inst.isAddress || inst.operands.empty() || inst.slot);
}

bool canLeave(Value& value, const BlockSet& inside) {
  auto* inst = dyn_cast<Inst>(&value);
  if (!inside.contains(value.block)) return true;
  if (inst && isRepeated(*inst))
    return llvm::all_of(inst->operands, [&](Use& use) { return canLeave(*use.value, inside); });
  if (value.isAddress || (inst && (inst->slot || inst->opcode == Opcode::BeginApply))) return false;
  return !stripConversions(&value)->as(Opcode::PartialApplyOnStack);
}

void route(PassContext& context, Value& value, const BlockSet& inside) {
  SmallVector<Use*, 4> uses = usesOutside(value, inside);
  if (uses.empty()) return;
  auto* inst = dyn_cast<Inst>(&value);
  if (inst && isRepeated(*inst)) {
    for (Use* use : uses)
      use->set(context.before(*use->user).emit(inst->opcode, inst->type, inst->operandValues(), *inst));
    return;
  }
  Value* slot = context.before(value.block->function->entry().insts.front()).allocStack(value.type);
  (inst ? context.after(*inst) : context.before(value.block->insts.front())).storeInit(&value, slot);
  for (Use* use : uses) use->set(context.before(*use->user).load(Opcode::LoadCopy, slot));
}

}  // namespace

bool canDuplicate(ArrayRef<Block*> region) {
  BlockSet inside(region.begin(), region.end());
  auto isCopyable = [&](Value& value) {
    return usesOutside(value, inside).empty() || canLeave(value, inside);
  };
  for (Block* block : region) {
    if (!llvm::all_of(llvm::make_pointee_range(block->arguments), isCopyable)) return false;
    if (!llvm::all_of(block->insts, isCopyable)) return false;
    Inst& terminator = block->terminator();
    bool hasOwnSuccessors = terminator.opcode == Opcode::TryApply || terminator.opcode == Opcode::Yield;
    if (hasOwnSuccessors &&
        !llvm::all_of(terminator.successors, [&](Block* next) { return inside.contains(next); }))
      return false;
  }
  return true;
}

void routeThroughSlots(PassContext& context, ArrayRef<Block*> region) {
  BlockSet inside(region.begin(), region.end());
  SmallVector<Value*, 32> values;
  for (Block* block : region) {
    llvm::append_range(values, block->arguments);
    llvm::append_range(values, llvm::make_pointer_range(block->insts));
  }
  // Backwards, since repeating an instruction outside gives its operands uses there.
  for (Value* value : llvm::reverse(values)) route(context, *value, inside);
}

SmallVector<Block*, 8> duplicate(PassContext& context, ArrayRef<Block*> region) {
  Function& function = *region[0]->function;
  DenseMap<Value*, Value*> values;
  DenseMap<Block*, Block*> blocks;
  SmallVector<Block*, 8> copies;
  for (Block* block : region) {
    Block* copy =
        copies.emplace_back(function.addBlockAfter(copies.empty() ? *region.back() : *copies.back()));
    blocks[block] = copy;
    for (BlockArgument* argument : block->arguments)
      values[argument] = copy->addArgument(argument->type, argument->isAddress);
  }
  Builder builder(context.types, function);
  for (Block* block : region) {
    builder.moveToEnd(*blocks[block]);
    for (Inst& inst : block->insts) {
      // The copies may go on to store different constants.
      if (Inst* global = isStore(inst) ? inst.operand(1)->as(Opcode::GlobalAddr) : nullptr)
        context.onlyStores.erase(global->decl);
      auto operands = inst.operandValues();
      for (Value*& operand : operands) operand = values.lookup_or(operand, operand);
      auto successors = llvm::to_vector<4>(inst.successors);
      for (Block*& successor : successors) successor = blocks.lookup_or(successor, successor);
      builder.loc = inst.loc;
      values[&inst] = builder.emit(inst.opcode, inst.type, operands, inst, successors);
    }
  }
  return copies;
}

}  // namespace apus::opt
