#include "opt/borrows.h"

namespace apus::opt {
namespace {

bool isStackClosure(Value* value) {
  return stripConversions(value)->as(Opcode::PartialApplyOnStack) != nullptr;
}

}  // namespace

Borrows::Borrows(PassContext& context, Function& function, const Dominators& dominators,
                 const llvm::BitVector& canExit)
    : context(context),
      effects(*context.sideEffects),
      dominators(dominators),
      canExit(canExit),
      positions(function.valueCount) {
  for (Block* block : dominators.order) {
    for (BlockArgument* argument : block->arguments) add(*argument);
    for (Inst& inst : block->insts) {
      add(inst);
      if (!exposesAddresses(inst)) continue;
      for (Use& use : inst.operands)
        if (use.value->isAddress) exposed.insert(Location(use.value).family);
    }
  }
  for (Facts& each : facts) findNeeds(each);
  findConsumed();

  // Making a value owned takes supports away from others, so each round starts afresh. The first sweep cannot
  // see what comes round a loop, and so later ones check again whatever has gained a support.
  for (bool isSettled = false; !isSettled;) {
    isSettled = true;
    for (Facts& each : facts) {
      each.owners.clear();
      each.memory.clear();
    }
    bool isFirstSweep = true;
    for (bool changed = true; changed && isSettled; isFirstSweep = false) {
      changed = false;
      for (Facts& each : facts) {
        if (each.isOwned || !(updateSupports(each) || isFirstSweep)) continue;
        changed = true;
        if (!each.isFlexible || isSafe(each)) continue;
        each.isOwned = true;
        if (!isFirstSweep) isSettled = false;
      }
    }
  }
}

Borrows::Facts* Borrows::factsOf(const Value* value) {
  unsigned position = value->number < positions.size() ? positions[value->number] : 0;
  return position ? &facts[position - 1] : nullptr;
}

void Borrows::add(Value& value) {
  if (!context.isCounted(value)) return;
  Facts& each = facts.emplace_back();
  positions[value.number] = facts.size();
  each.value = &value;
  auto* inst = dyn_cast<Inst>(&value);
  auto holdsNothing = [&](Use& use) { return !factsOf(use.value) || factsOf(use.value)->isImmortal; };
  bool isComposed = inst && (isAggregate(*inst) || isProjection(*inst));
  each.isImmortal = isImmortal(&value) || (isComposed && llvm::all_of(inst->operands, holdsNothing));
  if (each.isImmortal || isStackClosure(&value) || isBorrowedParameter(value)) return;
  bool isOnStack =
      inst && inst->flag && (inst->opcode == Opcode::AllocRef || isBuiltin(*inst, BuiltinId::AllocWithTail));
  if (isOnStack && context.lifetimes.hasNothingToDestroy(value.type)) return;
  each.isFlexible = inst ? isComposed || inst->opcode == Opcode::LoadCopy
                         : isPhi(value, dominators.predecessors.of(*value.block));
  each.isOwned = !each.isFlexible;
}

// MARK: Needs

/// Moves the markers that are not fixed up to the last uses, before them, of pointers into the value.
void Borrows::addNeedsOfMarkers(Facts& each, SmallVectorImpl<Inst*>& pending) {
  if (!pointers) pointers.emplace(context, *each.value->block->function, dominators, canExit);
  // Stopping sooner only keeps the value for longer.
  unsigned stepsLeft = 2000;
  SmallPtrSet<Block*, 8> seen;
  auto isUser = [&](Inst& inst) {
    return !isMarker(inst) && llvm::any_of(inst.operands, [&](Use& use) { return use.value == each.value; });
  };
  auto stopsAt = [&](Inst& inst) {
    if (stepsLeft == 0 && !isMarker(inst)) return true;
    stepsLeft -= stepsLeft > 0;
    return &inst == each.value || isUser(inst) || pointers->mayUse(inst, *each.value);
  };
  while (!pending.empty()) {
    Inst* last = pending.pop_back_val();
    auto earlier = llvm::make_range(last->getReverseIterator(), last->block->insts.rend());
    if (auto stop = llvm::find_if(earlier, stopsAt); stop != earlier.end()) {
      if (&*stop != each.value && !isUser(*stop)) each.needs.push_back({&*stop, nullptr});
    } else if (last->block != each.value->block) {
      for (Block* source : dominators.predecessors.of(*last->block))
        if (seen.insert(source).second) pending.push_back(&source->terminator());
    }
  }
}

void Borrows::findNeeds(Facts& each) {
  if (each.isImmortal || isBorrowedParameter(*each.value)) return;
  SmallVector<Inst*, 8> movable;
  for (Use* use = each.value->firstUse; use; use = use->next) {
    Inst& user = *use->user;
    if (isMarker(user)) each.markers.push_back(&user);
    if (user.opcode == Opcode::DestroyValue) {
      movable.push_back(&user);
      continue;
    }
    each.needs.push_back({&user, use});
    // An address within the value needs it, and so does a closure on the stack that has captured it.
    if (user.isAddress || user.opcode == Opcode::PartialApplyOnStack)
      forEachUserOfAddress(user, [&](Inst& indirect) { each.needs.push_back({&indirect, nullptr}); });
  }
  if (!movable.empty()) addNeedsOfMarkers(each, movable);
}

const LiveRange& Borrows::neededRange(Facts& each) {
  if (!each.neededRange) {
    each.neededRange = std::make_unique<LiveRange>(*each.value, dominators);
    for (Need& need : each.needs) each.neededRange->add(*need.user);
    withRanges.push_back(&each);
    extentKept += each.neededRange->extent();
  }
  return *each.neededRange;
}

const LiveRange& Borrows::markedRange(Facts& each) {
  if (each.markers.empty()) return neededRange(each);
  if (!each.markedRange) {
    each.markedRange = std::make_unique<LiveRange>(neededRange(each));
    for (Inst* marker : each.markers) each.markedRange->add(*marker);
    extentKept += each.markedRange->extent();
  }
  return *each.markedRange;
}

/// Forgets the ranges, which in a huge function would take memory in proportion to its values times its
/// blocks.
void Borrows::trimRanges() {
  constexpr size_t largestExtent = 50'000'000;
  if (extentKept <= largestExtent) return;
  for (Facts* each : std::exchange(withRanges, {})) {
    each->neededRange.reset();
    each->markedRange.reset();
  }
  extentKept = 0;
}

// MARK: Consumption

/// The aggregate or block argument that an operand becomes part of; otherwise null.
Value* Borrows::passesTo(const Use& use) {
  Inst& user = *use.user;
  if (user.opcode == Opcode::Br) return user.successors[0]->arguments[use.index()];
  return isAggregate(user) ? &user : nullptr;
}

bool Borrows::consumes(const Use& use) {
  if (Value* whole = passesTo(use)) return factsOf(whole)->isOwned;
  return !isMarker(*use.user) && !isProjection(*use.user) && use.user->consumes(use.index());
}

void Borrows::findConsumed() {
  for (bool changed = true; changed;) {
    changed = false;
    for (Facts& each : llvm::reverse(facts)) {
      if (each.isConsumed || !each.isFlexible) continue;
      each.isConsumed = llvm::any_of(each.needs, [&](Need& need) {
        if (!need.use) return false;
        Value* next = isProjection(*need.user) ? need.user : passesTo(*need.use);
        return next ? factsOf(next) && factsOf(next)->isConsumed : consumes(*need.use);
      });
      changed |= each.isConsumed;
    }
  }
}

// MARK: Supports

bool Borrows::updateSupports(Facts& each) {
  if (!each.isFlexible) return false;
  size_t oldCount = each.owners.size() + each.memory.size();
  auto inherit = [&](Value* source) {
    Facts* from = source ? factsOf(source) : nullptr;
    if (!from || from == &each) return;
    if (from->isOwned) return void(each.owners.insert(source));
    each.owners.insert_range(from->owners);
    each.memory.insert_range(from->memory);
  };
  if (auto* phi = dyn_cast<BlockArgument>(each.value)) {
    for (Block* source : dominators.predecessors.of(*phi->block))
      inherit(source->terminator().operand(phi->index));
  } else if (Inst* load = each.value->as(Opcode::LoadCopy)) {
    each.memory.insert(load->operand(0));
    inherit(Location(load->operand(0)).owner());
  } else {
    for (Use& use : cast<Inst>(each.value)->operands) inherit(use.value);
  }
  return each.owners.size() + each.memory.size() != oldCount;
}

/// Whether `owner` lives, or may as well live, wherever `each` is needed.
bool Borrows::isKeptAliveBy(Facts& each, Facts& owner) {
  Block& home = *owner.value->block;
  Block& here = *each.value->block;
  if (!dominators.dominates(home, here) || (each.value->isArgument && &home == &here)) return false;
  // What will be consumed is better moved out of its owner than retained while the owner is kept for it.
  bool prefersToMove = each.isConsumed && !each.value->as(Opcode::LoadCopy);
  if (!prefersToMove && context.options.isOptimising() &&
      context.lifetimes.of(owner.value->type) == Lifetime::Free)
    return true;
  const LiveRange& range = prefersToMove ? neededRange(owner) : markedRange(owner);
  return llvm::all_of(each.needs, [&](Need& need) { return range.reaches(*need.user); });
}

bool Borrows::isSafe(Facts& each) {
  trimRanges();
  // Bounds the time that long chains take.
  constexpr size_t mostSupports = 16;
  if (each.owners.size() + each.memory.size() > mostSupports) return false;
  if (!llvm::all_of(each.owners, [&](Value* owner) { return isKeptAliveBy(each, *factsOf(owner)); }))
    return false;
  if (each.memory.empty()) return true;

  const LiveRange& range = neededRange(each);
  // A count costs little beside so much code, and looking through it for each value would take long.
  constexpr size_t mostBlocks = 500;
  if (range.blockCount() > mostBlocks) return false;
  // A value is retained before the instruction that consumes it, so that may disturb where it came from.
  auto isOnlyConsumedBy = [&](Inst& inst) {
    return !range.continuesAfter(inst) && llvm::all_of(each.needs, [&](Need& need) {
      return need.user != &inst || (need.use && consumes(*need.use));
    });
  };
  return llvm::none_of(each.memory, [&](Value* address) {
    Location location(address);
    bool isExposed = exposed.contains(location.family);
    if (location.kind == Location::Kind::Raw && !location.owner()) return true;
    // Only the end of its owner disturbs a constant, and the owner is among the supports.
    bool isConstant = location.isConstant();
    if (!isConstant && effects.isDisturbedByDeinit(location, isExposed)) return true;
    return range.any([&](Inst& inst) {
      if (isConstant && (inst.isCall() || inst.opcode == Opcode::Once)) return false;
      return effects.disturbs(inst, location, isExposed) && !isOnlyConsumedBy(inst);
    });
  });
}

}  // namespace apus::opt
