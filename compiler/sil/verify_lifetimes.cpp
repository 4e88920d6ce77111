// The verifier's checks of ownership. An owned value has a lifetime, which its consumers end; so has a
// stack slot, a borrow, an access and a coroutine. Liveness is found backwards from every use of the value
// and of what depends on it. Nothing may be live after an end, and no path may leave without one.
#include "sil/verifier.h"

namespace apus::sil {

struct Verifier::Lifetime {
  /// The instruction that ends it, for the kinds that no consumer does.
  std::optional<Opcode> endedBy;
  SmallVector<Use*, 4> ends;
  /// Those of the value and of its dependents, `ends` included.
  llvm::SmallDenseMap<Block*, SmallVector<Use*, 2>, 4> usesIn;
  SmallPtrSet<Value*, 8> dependents;
};

namespace {

/// Whether the result of `use`'s instruction is valid only while what it uses is.
bool makesDependent(TypeContext& types, const Use& use) {
  Inst& user = *use.user;
  switch (user.opcode) {
    case Opcode::BeginApply:
    case Opcode::PartialApplyOnStack: return true;
    case Opcode::PointerToAddress: return false;
    case Opcode::Convert: return use.value->as(Opcode::PartialApplyOnStack) != nullptr;
    default: return user.isAddress || ownershipOf(types, user) == Ownership::Borrowed;
  }
}

}  // namespace

void Verifier::checkOwnership(const Dominators& dominators) {
  llvm::BitVector canExit = blocksThatCanExit(function, dominators.predecessors);
  for (Block* block : dominators.order) {
    for (BlockArgument* argument : block->arguments) checkLifetime(*argument, dominators, canExit);
    for (Inst& inst : block->insts) {
      for (auto [index, use] : llvm::enumerate(inst.operands)) {
        if (!inst.consumes(index)) continue;
        Value* value = use.value;
        if (Inst* mark = value->as(Opcode::MarkUninitialized)) value = mark->operand(0);
        require(ownershipOf(types, *value) != Ownership::Borrowed, &inst,
                "it consumes {0}, which is only borrowed: a 'copy_value' is missing", value);
      }
      checkLifetime(inst, dominators, canExit);
    }
  }
}

void Verifier::addUses(Value& value, bool isRoot, Lifetime& lifetime) {
  bool outlivesCoroutine = value.as(Opcode::BeginApply) && !value.isAddress && isTrivial(types, value.type);
  for (Use* use = value.firstUse; use; use = use->next) {
    Inst& user = *use->user;
    require(blocks.contains(user.block), &value, "{0} is used by something that has been erased", &value);
    // The memory of a stack object outlasts the object.
    if (user.opcode == Opcode::DeallocStackRef) continue;
    Opcode opcode = user.opcode == Opcode::AbortApply ? Opcode::EndApply : user.opcode;
    if (outlivesCoroutine && opcode != Opcode::EndApply) continue;
    lifetime.usesIn[user.block].push_back(use);
    if (isRoot && (lifetime.endedBy ? opcode == lifetime.endedBy : user.consumes(use->index())))
      lifetime.ends.push_back(use);
    else if (makesDependent(types, *use) && lifetime.dependents.insert(&user).second)
      addUses(user, isRoot && opcode == Opcode::MarkUninitialized, lifetime);
  }
}

void Verifier::checkLifetime(Value& value, const Dominators& dominators, const llvm::BitVector& canExit) {
  Lifetime lifetime;
  if (value.as(Opcode::AllocStack))
    lifetime.endedBy = Opcode::DeallocStack;
  else if ((value.as(Opcode::LoadBorrow) || value.as(Opcode::BeginBorrow)) && !isTrivial(types, value.type))
    lifetime.endedBy = Opcode::EndBorrow;
  else if (value.as(Opcode::BeginAccess))
    lifetime.endedBy = Opcode::EndAccess;
  else if (value.as(Opcode::BeginApply))
    lifetime.endedBy = Opcode::EndApply;
  else if (ownershipOf(types, value) != Ownership::Owned)
    return;
  addUses(value, true, lifetime);

  // For each block that the value is live into, a use that makes it so.
  llvm::SmallMapVector<Block*, Use*, 4> liveIn;
  SmallVector<std::pair<Block*, Use*>> pending;
  for (auto& [block, uses] : lifetime.usesIn) pending.emplace_back(block, uses.front());
  while (!pending.empty()) {
    auto [block, use] = pending.pop_back_val();
    if (block == value.block || !dominators.isReachable(*block) || !liveIn.insert({block, use}).second)
      continue;
    for (Block* source : dominators.predecessors.of(*block)) pending.emplace_back(source, use);
  }

  SmallPtrSet<Block*, 4> endsIn;
  for (Use* end : lifetime.ends) {
    Block* block = end->user->block;
    if (!dominators.isReachable(*block)) continue;
    endsIn.insert(block);
    Use* later = nullptr;
    for (Block* successor : block->successors())
      if (Use* use = liveIn.lookup(successor)) later = use;
    for (Use* use : lifetime.usesIn[block])
      if (use != end && positions[use->user->number] >= positions[end->user->number]) later = use;
    if (!later) continue;
    StringRef problem = llvm::is_contained(lifetime.ends, later) ? "{0} is consumed or ended again"
                        : later->value == &value                 ? "{0} is used"
                                                                 : "{1}, which depends on {0}, is used";
    fail(later->user, message(problem, show(&value), show(later->value)) +
                          message(" after its life was ended by the '{0}' in {1} ({2})",
                                  end->user->info().mnemonic, show(block), show(end->user)));
  }

  // A slot, a borrow and an untracked access cost nothing if they are left open.
  if (lifetime.endedBy && lifetime.endedBy != Opcode::EndApply && !cast<Inst>(value).flag) return;
  StringRef leak = lifetime.endedBy ? "is never ended" : "leaks: it is not consumed";
  liveIn.insert({value.block, nullptr});
  for (Block* block : llvm::make_first_range(liveIn)) {
    if (endsIn.contains(block) || !canExit[block->number]) continue;
    require(!block->successors().empty(), &value, "{0} {1} before the '{2}' in {3}", &value, leak,
            block->terminator().info().mnemonic, block);
    for (Block* successor : block->successors())
      require(liveIn.lookup(successor) || !canExit[successor->number], &value,
              "{0} {1} on the path from {2} to {3}", &value, leak, block, successor);
  }
}

}  // namespace apus::sil
