// Makes references in memory cheaper: loads only the fields that are used, moves a value out of a variable
// that is about to be destroyed, and does not release an old value that is immortal.
#include "opt/pass.h"

namespace apus::opt {
namespace {

bool narrow(PassContext& context, Inst& load) {
  SmallVector<Inst*, 4> extracts, markers;
  for (Use* use = load.firstUse; use; use = use->next) {
    if (!isExtract(*use->user) && use->user->opcode != Opcode::DestroyValue) return false;
    (isExtract(*use->user) ? extracts : markers).push_back(use->user);
  }
  if (extracts.empty()) return false;
  Builder builder = context.before(load);
  llvm::SmallMapVector<unsigned, Value*, 4> fields;
  for (Inst* extract : extracts) {
    Value*& field = fields[extract->index];
    if (!field) field = builder.load(Opcode::LoadCopy, builder.project(load.operand(0), extract->index));
    replace(*extract, field);
  }
  for (Inst* marker : markers) {
    builder.moveBefore(*marker);
    for (Value* field : llvm::make_second_range(fields))
      if (context.isCounted(*field)) addMarker(builder, field, false);
    marker->erase();
  }
  load.erase();
  return true;
}

bool takeBeforeDestroy(PassContext& context, Inst& destroy) {
  constexpr unsigned furthest = 32;
  Value* slot = destroy.operand(0);
  if (!slot->as(Opcode::AllocStack)) return false;
  unsigned distance = 0;
  for (Inst& inst : llvm::make_range(std::next(destroy.getReverseIterator()), destroy.block->insts.rend())) {
    if (inst.opcode == Opcode::LoadCopy && inst.operand(0) == slot) {
      inst.opcode = Opcode::LoadTake;
      Builder builder = context.before(destroy);
      context.markEnd(builder, &inst);
      destroy.erase();
      return true;
    }
    bool isOfAnotherSlot = !inst.operands.empty() && inst.operands.back().value != slot && !inst.isCall() &&
                           inst.operands.back().value->as(Opcode::AllocStack);
    bool isHarmless = inst.effects() == Effects::None || (isMarker(inst) && !inst.operand(0)->isAddress);
    if (++distance > furthest || !(isHarmless || isOfAnotherSlot)) break;
  }
  return false;
}

/// An initialiser often assigns to a property whose initial value, such as `nil`, needs no release.
void forgetImmortal(Inst& store) {
  constexpr unsigned furthest = 64;
  unsigned distance = 0;
  for (Inst& inst : llvm::make_range(std::next(store.getReverseIterator()), store.block->insts.rend())) {
    bool initialises = inst.opcode == Opcode::StoreInit;
    if (initialises && inst.operand(1) == store.operand(1)) {
      if (isImmortal(inst.operand(0))) store.opcode = Opcode::StoreInit;
      return;
    }
    if (++distance > furthest || (!initialises && inst.effects() >= Effects::Writes)) return;
  }
}

}  // namespace

bool simplifyLoads(PassContext& context, Function& function) {
  bool changed = false;
  for (Inst* load : collect(function, Opcode::LoadCopy))
    if (context.isCounted(*load)) changed |= narrow(context, *load);
  for (Inst* destroy : collect(function, Opcode::DestroyAddr)) takeBeforeDestroy(context, *destroy);
  for (Inst* store : collect(function, Opcode::StoreAssign)) forgetImmortal(*store);
  return changed;
}

}  // namespace apus::opt
