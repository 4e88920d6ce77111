// Removes copies, and turns each end of a lifetime into a marker or nothing:
//
//   %1 = copy_value %0
//   apply %f(%1)          =>   apply %f(%0)
//   destroy_value %1           fix_lifetime %0     if the program could tell
//
// The passes that follow can then forward and delete values freely. `insertCounts` puts counts back.
#include "opt/pass.h"

namespace apus::opt {
namespace {

void eraseEnd(PassContext& context, Inst& end) {
  Builder builder = context.before(end);
  // A closure on the stack owns nothing, so it must keep what it captured alive for as long as it did.
  if (stripConversions(end.operand(0))->as(Opcode::PartialApplyOnStack))
    addMarker(builder, end.operand(0), true);
  else
    context.markEnd(builder, end.operand(0));
  end.erase();
}

void eraseLocalAccess(Inst& access) {
  if (Location(&access).isShared()) return;
  for (Use* use : access.uses())
    if (use->user->opcode == Opcode::EndAccess) use->user->erase();
  replace(access, access.operand(0));
}

}  // namespace

bool eraseOwnership(PassContext& context, Function& function) {
  if (!std::exchange(function.hasOwnership, false)) return false;
  removeUnreachableBlocks(function);
  SmallVector<Inst*, 32> ends, accesses;
  for (Block& block : function.blocks) {
    for (Inst& inst : llvm::make_early_inc_range(block.insts)) {
      switch (inst.opcode) {
        case Opcode::CopyValue:
        case Opcode::MarkUninitialized: replace(inst, inst.operand(0)); break;
        case Opcode::DestroyValue:
        case Opcode::EndBorrow: ends.push_back(&inst); break;
        case Opcode::BeginAccess: accesses.push_back(&inst); break;
        case Opcode::LoadBorrow: inst.opcode = Opcode::LoadCopy; break;
        case Opcode::TakeEnumData: inst.opcode = Opcode::EnumData; break;
        case Opcode::ConvertBorrowed: inst.opcode = Opcode::Convert; break;
        case Opcode::LoadTake:
          if (context.isTrivial(inst.type)) inst.opcode = Opcode::LoadCopy;
          break;
        case Opcode::StoreAssign:
          if (context.isTrivial(inst.operand(0)->type)) inst.opcode = Opcode::StoreInit;
          break;
        case Opcode::DestroyAddr:
          if (context.isTrivial(inst.operand(0)->type)) inst.erase();
          break;
        default: break;
      }
    }
  }
  for (Inst* end : ends) eraseEnd(context, *end);
  for (Inst* access : accesses) eraseLocalAccess(*access);
  return false;
}

}  // namespace apus::opt
