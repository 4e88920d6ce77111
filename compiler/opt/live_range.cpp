#include "opt/live_range.h"

namespace apus::opt {

LiveRange::LiveRange(Value& value, const Predecessors& predecessors)
    : value(value), predecessors(predecessors) {
  spans[value.block];
}

void LiveRange::add(Inst& user) {
  Inst*& last = spans[user.block].last;
  if (!last || last->number < user.number) last = &user;
  SmallVector<Block*, 8> pending{user.block};
  while (!pending.empty()) {
    Block* block = pending.pop_back_val();
    if (block == value.block || std::exchange(spans[block].isLiveIn, true)) continue;
    for (Block* source : predecessors.of(*block)) {
      spans[source].isLiveOut = true;
      pending.push_back(source);
    }
  }
}

bool LiveRange::reaches(const Inst& inst) const {
  Span span = spans.lookup(inst.block);
  return span.isLiveOut || (span.last && span.last->number >= inst.number);
}

bool LiveRange::continuesAfter(const Inst& inst) const {
  Span span = spans.lookup(inst.block);
  return span.isLiveOut || (span.last && span.last->number > inst.number);
}

bool LiveRange::isLiveInto(const Block& block) const {
  return spans.lookup(const_cast<Block*>(&block)).isLiveIn;
}

void LiveRange::forEachEnd(function_ref<void(Inst& before, Inst* last)> visit) const {
  for (const auto& [block, span] : spans) {
    Inst& terminator = block->terminator();
    Inst* last = span.last ? span.last : dyn_cast<Inst>(&value);
    bool endsOnEdges =
        last == &terminator && !terminator.successors.empty() && terminator.opcode != Opcode::Br;
    if (span.isLiveOut || endsOnEdges) {
      for (Block* successor : terminator.successors)
        if (!isLiveInto(*successor))
          visit(successor->insts.front(), span.last == &terminator ? last : nullptr);
    } else if (last) {
      visit(last->isTerminator() ? *last : *std::next(last->getIterator()), last);
    } else {
      visit(block->insts.front(), nullptr);
    }
  }
}

bool LiveRange::any(function_ref<bool(Inst&)> test) const {
  for (const auto& [block, span] : spans) {
    if (!span.isLiveOut && !span.last) continue;
    auto* definition = block == value.block ? dyn_cast<Inst>(&value) : nullptr;
    auto begin = definition ? std::next(definition->getIterator()) : block->insts.begin();
    auto end = span.isLiveOut ? block->insts.end() : std::next(span.last->getIterator());
    if (std::any_of(begin, end, test)) return true;
  }
  return false;
}

}  // namespace apus::opt
