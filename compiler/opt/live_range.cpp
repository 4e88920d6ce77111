#include "opt/live_range.h"

namespace apus::opt {

LiveRange::LiveRange(Value& value, const Dominators& dominators)
    : value(value),
      dominators(dominators),
      firstRank(dominators.rank(*value.block)),
      isLiveIn(1, true),
      isLiveOut(1) {}

bool LiveRange::has(const llvm::BitVector& set, const Block& block) const {
  unsigned position = positionOf(block);
  return position < set.size() && set[position];
}

void LiveRange::addLiveIn(unsigned position, SmallVectorImpl<unsigned>& pending) {
  if (position >= extent()) {
    isLiveIn.resize(position + 1);
    isLiveOut.resize(position + 1);
  }
  if (isLiveIn[position]) return;
  isLiveIn.set(position);
  pending.push_back(position);
}

void LiveRange::add(Inst& user) {
  if (!dominators.isReachable(*user.block)) return;
  Inst*& last = lastUsers[user.block];
  if (!last || last->number < user.number) last = &user;
  SmallVector<unsigned, 8> pending;
  addLiveIn(positionOf(*user.block), pending);
  while (!pending.empty()) {
    for (Block* source : dominators.predecessors.of(blockAt(pending.pop_back_val()))) {
      if (!dominators.isReachable(*source)) continue;
      addLiveIn(positionOf(*source), pending);
      isLiveOut.set(positionOf(*source));
    }
  }
}

bool LiveRange::reaches(const Inst& inst) const {
  return continuesAfter(inst) || lastUsers.lookup(inst.block) == &inst;
}

bool LiveRange::continuesAfter(const Inst& inst) const {
  if (has(isLiveOut, *inst.block)) return true;
  const Inst* last = lastUsers.lookup(inst.block);
  return last && last->number > inst.number;
}

void LiveRange::forEachEnd(function_ref<void(Inst& before, Inst* last)> visit) const {
  for (unsigned position : isLiveIn.set_bits()) {
    Block& block = blockAt(position);
    Inst& terminator = block.terminator();
    Inst* lastUser = lastUsers.lookup(&block);
    Inst* last = lastUser ? lastUser : dyn_cast<Inst>(&value);
    bool endsOnEdges =
        last == &terminator && !terminator.successors.empty() && terminator.opcode != Opcode::Br;
    if (isLiveOut[position] || endsOnEdges) {
      for (Block* successor : terminator.successors)
        if (successor == value.block || !has(isLiveIn, *successor))
          visit(successor->insts.front(), lastUser == &terminator ? last : nullptr);
    } else if (last) {
      visit(last->isTerminator() ? *last : *std::next(last->getIterator()), last);
    } else {
      visit(block.insts.front(), nullptr);
    }
  }
}

bool LiveRange::any(function_ref<bool(Inst&)> test) const {
  return llvm::any_of(isLiveIn.set_bits(), [&](unsigned position) {
    Block& block = blockAt(position);
    Inst* last = isLiveOut[position] ? &block.terminator() : lastUsers.lookup(&block);
    auto* definition = position == 0 ? dyn_cast<Inst>(&value) : nullptr;
    auto begin = definition ? std::next(definition->getIterator()) : block.insts.begin();
    return last && std::any_of(begin, std::next(last->getIterator()), test);
  });
}

}  // namespace apus::opt
