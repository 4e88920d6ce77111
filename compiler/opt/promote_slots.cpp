// Turns stack slots that are only loaded and stored into SSA values. A block argument is made only where
// a load needs one, among the iterated dominance frontier of the stores.
#include "opt/pass.h"

namespace apus::opt {
namespace {

bool isPromotable(PassContext& context, Inst& slot) {
  if (slot.decl && context.options.debugInfo) return false;
  for (Use* use = slot.firstUse; use; use = use->next) {
    Inst& user = *use->user;
    if (!isLoad(user) && !isStore(user) && user.opcode != Opcode::DestroyAddr &&
        user.opcode != Opcode::DeallocStack && user.opcode != Opcode::FixLifetime)
      return false;
  }
  return true;
}

bool readsSlot(const Inst& user) {
  return user.opcode != Opcode::StoreInit && user.opcode != Opcode::DeallocStack;
}

/// The control-flow facts that all of a function's slots share.
struct Frontiers {
  explicit Frontiers(Function& function) : dominators(function), of(function.blockCount) {
    for (Block* block : dominators.order) {
      ArrayRef<Block*> sources = dominators.predecessors.of(*block);
      if (sources.size() < 2) continue;
      for (Block* runner : sources) {
        for (; runner != dominators.immediate(*block); runner = dominators.immediate(*runner)) {
          auto& frontier = of[runner->number];
          if (!frontier.empty() && frontier.back() == block) break;
          frontier.push_back(block);
        }
      }
    }
  }

  Dominators dominators;
  std::vector<SmallVector<Block*, 2>> of;
};

class Promoter {
 public:
  /// `users` are in program order within each block. `frontiers` may be null if all are in the slot's block.
  Promoter(PassContext& context, Inst& slot, ArrayRef<Inst*> users, const Frontiers* frontiers)
      : context(context), slot(slot), users(users), frontiers(frontiers) {}

  bool run() {
    SmallVector<Block*, 8> readers;
    for (Inst* user : users) {
      if (readsSlot(*user) && !lastStores.contains(user->block)) readers.push_back(user->block);
      if (readsSlot(*user) && emptied.contains(user->block)) return false;
      if (isStore(*user)) {
        lastStores[user->block] = user;
        emptied.erase(user->block);
      } else if (user->opcode == Opcode::LoadTake || user->opcode == Opcode::DestroyAddr) {
        emptied.insert(user->block);
      }
    }
    // Where a flag says whether the slot is initialised, only the slot itself can say when to release.
    if (!context.isTrivial(slot.type) && mayBeEmpty(readers)) return false;
    if (frontiers) findMerges();
    rewriteUsers();
    completePhis();
    for (Inst* user : users) user->erase();
    slot.erase();
    return true;
  }

 private:
  /// Whether the slot may hold nothing at the start of one of the blocks.
  bool mayBeEmpty(SmallVectorImpl<Block*>& pending) {
    SmallPtrSet<Block*, 16> seen;
    while (!pending.empty()) {
      Block* block = pending.pop_back_val();
      if (block == slot.block) return true;
      if (!seen.insert(block).second) continue;
      for (Block* source : frontiers->dominators.predecessors.of(*block)) {
        if (emptied.contains(source)) return true;
        if (!lastStores.contains(source)) pending.push_back(source);
      }
    }
    return false;
  }

  void findMerges() {
    auto pending = llvm::to_vector<8>(llvm::make_first_range(lastStores));
    while (!pending.empty())
      for (Block* merge : frontiers->of[pending.pop_back_val()->number])
        if (merge != slot.block && frontiers->dominators.dominates(*slot.block, *merge) &&
            merges.insert(merge).second)
          pending.push_back(merge);
  }

  /// The store that the slot's value at the start of `block` comes from, or else that value.
  Value* sourceAtStart(Block* block) {
    SmallVector<Block*, 8> path;
    Value* source = nullptr;
    while (!source) {
      source = sourcesAtStart.lookup(block);
      if (source) break;
      path.push_back(block);
      if (block == slot.block) {
        source = context.before(slot).emit(Opcode::Undef, slot.type);
      } else if (merges.contains(block)) {
        source = phis.emplace_back(block->addArgument(slot.type));
      } else {
        block = frontiers->dominators.immediate(*block);
        source = lastStores.lookup(block);
      }
    }
    for (Block* each : path) sourcesAtStart[each] = source;
    return source;
  }

  /// A store's operand is read late, because it may be a load of this slot that has since been replaced.
  static Value* valueOf(Value* source) {
    Inst* store = instIf(source, isStore);
    return store ? store->operand(0) : source;
  }

  void rewriteUsers() {
    Inst* store = nullptr;
    for (Inst* user : users) {
      if (store && store->block != user->block) store = nullptr;
      if (readsSlot(*user)) {
        Value* value = valueOf(store ? store : sourceAtStart(user->block));
        Builder builder = context.before(*user);
        if (isLoad(*user))
          user->replaceAllUsesWith(value);
        else if (user->opcode == Opcode::FixLifetime)
          addMarker(builder, value, true);
        else
          context.markEnd(builder, value);
      }
      if (isStore(*user)) store = user;
    }
  }

  void completePhis() {
    while (!phis.empty()) {
      for (Block* source : frontiers->dominators.predecessors.of(*phis.pop_back_val()->block)) {
        Inst* store = lastStores.lookup(source);
        auto passed = source->terminator().operandValues();
        passed.push_back(valueOf(store ? store : sourceAtStart(source)));
        source->terminator().setOperands(passed);
      }
    }
  }

  PassContext& context;
  Inst& slot;
  ArrayRef<Inst*> users;
  const Frontiers* frontiers;
  llvm::SmallDenseMap<Block*, Inst*, 8> lastStores;
  llvm::SmallDenseMap<Block*, Value*, 8> sourcesAtStart;
  SmallPtrSet<Block*, 8> emptied;  ///< The blocks that end with the value moved out or destroyed.
  SmallPtrSet<Block*, 8> merges;
  SmallVector<BlockArgument*, 8> phis;
};

}  // namespace

bool promoteSlots(PassContext& context, Function& function) {
  MapVector<Value*, SmallVector<Inst*, 8>> slots;
  for (Inst* slot : collect(function, Opcode::AllocStack))
    if (isPromotable(context, *slot)) slots[slot];
  if (slots.empty()) return false;

  bool spansBlocks = false;
  for (Block* block : reversePostOrder(function)) {
    for (Inst& inst : block->insts) {
      if (inst.operands.empty() || !inst.operands.back().value->isAddress) continue;
      auto* slot = slots.find(inst.operands.back().value);
      if (slot == slots.end()) continue;
      slot->second.push_back(&inst);
      spansBlocks |= block != slot->first->block;
    }
  }
  std::optional<Frontiers> frontiers;
  if (spansBlocks) {
    splitCriticalEdges(context.types, function);
    frontiers.emplace(function);
  }
  bool changed = false;
  for (auto& [slot, users] : slots)
    changed |= Promoter(context, *cast<Inst>(slot), users, frontiers ? &*frontiers : nullptr).run();
  return changed;
}

}  // namespace apus::opt
