// Deletes what folding leaves behind, before it can make anything reachable: references to functions that
// were inlined, and wrappers that are only ever unwrapped.
//
//   %e = init_existential %v
//   %p = existential_payload %e      =>      use %v
//   use %p                                   destroy_value %v
//   destroy_value %e
#include "mono/emitter.h"

namespace apus::mono {
namespace {

bool isDead(TypeContext& types, Inst& inst) {
  if (!inst.isUnused() || !inst.type) return false;
  bool isPure = inst.effects() == sil::Effects::None;
  if (!isPure && !(inst.opcode == Opcode::InitExistential && inst.type->isAnyMetatype())) return false;
  if (sil::ownershipOf(types, inst) == sil::Ownership::Owned) return false;
  return llvm::none_of(inst.operands, [&](const sil::Use& use) {
    return inst.consumes(use.index()) && !sil::isTrivial(types, use.value->type);
  });
}

bool unwraps(const Inst& user, const Inst& wrapper) {
  if (wrapper.opcode == Opcode::InitExistential)
    return user.opcode == Opcode::ExistentialPayload && user.type == wrapper.operand(0)->type;
  return wrapper.opcode == Opcode::Enum && user.index == wrapper.index &&
         (user.opcode == Opcode::EnumData || user.opcode == Opcode::TakeEnumData);
}

/// Deletes `inst`, which owns only `contents` if anything, when it is just unwrapped and destroyed.
void dissolve(TypeContext& types, Inst& inst, Value* contents) {
  for (sil::Use* use = inst.firstUse; use; use = use->next)
    if (use->user->opcode != Opcode::DestroyValue && !(contents && unwraps(*use->user, inst))) return;
  for (sil::Use* use : inst.uses()) {
    Inst& user = *use->user;
    if (user.opcode != Opcode::DestroyValue) {
      user.replaceAllUsesWith(contents);
    } else if (contents && !sil::isTrivial(types, contents->type)) {
      use->set(contents);
      continue;
    }
    user.erase();
  }
  inst.erase();
}

void tidy(TypeContext& types, Inst& inst) {
  if (isDead(types, inst)) return inst.erase();
  switch (inst.opcode) {
    case Opcode::PartialApply:
      if (inst.operands.size() > 1) return;
      [[fallthrough]];
    case Opcode::PartialApplyOnStack:
    case Opcode::StringLiteral: return dissolve(types, inst, nullptr);
    case Opcode::Enum:
    case Opcode::Convert:
    case Opcode::InitExistential:
      return dissolve(types, inst, inst.operands.empty() ? nullptr : inst.operand(0));
    default: return;
  }
}

/// How a stack slot is used, if it is only stored to, as a whole or by fields, and loaded as a whole.
struct SlotUses {
  Value* whole = nullptr;
  llvm::SmallDenseMap<unsigned, Value*, 4> fields;
  SmallVector<Inst*, 2> loads;
  SmallVector<Inst*, 8> all;  ///< Each after those that use it.

  bool collect(Value& address, std::optional<unsigned> field = std::nullopt) {
    for (sil::Use* use = address.firstUse; use; use = use->next) {
      if (!note(*use->user, field)) return false;
      all.push_back(use->user);
    }
    return true;
  }

  bool note(Inst& user, std::optional<unsigned> field) {
    switch (user.opcode) {
      case Opcode::StoreInit:
        return std::exchange(field ? fields[*field] : whole, user.operand(0)) == nullptr;
      case Opcode::LoadCopy: loads.push_back(&user); return !field;
      case Opcode::StructElementAddr: return !field && collect(user, user.index);
      case Opcode::DebugValue:
      case Opcode::DeallocStack: return true;
      default: return false;
    }
  }
};

void forwardStores(Emitter& emitter, Inst& slot) {
  SlotUses uses;
  if (!sil::isTrivial(emitter.types, slot.type) || !uses.collect(slot)) return;
  NominalDecl* nominal = slot.type->nominal();
  bool setsEachField = !uses.whole && nominal && nominal->isStruct() &&
                       uses.fields.size() == emitter.types.queries.storedProperties(*nominal).size();
  if (!setsEachField && !(uses.whole && uses.fields.empty())) return;

  // Definite initialisation has shown that every path to a load passes the only store.
  SmallVector<Value*, 4> fields;
  for (unsigned index = 0; index < uses.fields.size(); ++index) fields.push_back(uses.fields[index]);
  for (Inst* load : uses.loads) {
    emitter.moveBefore(*load);
    load->replaceAllUsesWith(uses.whole ? uses.whole : emitter.aggregate(slot.type, fields));
  }
  for (Inst* user : uses.all) user->erase();
  slot.erase();
}

}  // namespace

void forwardSingleStores(Emitter& emitter) {
  SmallVector<Inst*, 4> slots;
  for (Block& block : emitter.function.blocks)
    for (Inst& inst : block.insts)
      if (inst.opcode == Opcode::AllocStack) slots.push_back(&inst);
  for (Inst* slot : slots) forwardStores(emitter, *slot);
}

void removeLeftovers(TypeContext& types, Block& first) {
  // A block is added after those that dominate it, so this meets each use before its definition.
  for (Block& block : llvm::reverse(llvm::make_range(first.getIterator(), first.function->blocks.end())))
    for (Inst& inst : llvm::make_early_inc_range(llvm::reverse(block.insts))) tidy(types, inst);
}

}  // namespace apus::mono
