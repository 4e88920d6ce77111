// Puts back the counting that `eraseOwnership` took out, given which values `Borrows` says are owned. An
// owned value is retained where it is made, unless it comes with a count, and released where it stops being
// needed, unless it is consumed there. Any other consuming use gets a retain first.
//
// In the result `copy_value` is a retain, `destroy_value` a release, and `load [take]` a plain load.
#include "opt/borrows.h"
#include "opt/loops.h"

namespace apus::opt {
namespace {

class Counter {
 public:
  Counter(PassContext& context, Function& function)
      : context(context),
        function(function),
        dominators(function),
        canExit(blocksThatCanExit(function, dominators.predecessors)),
        borrows(context, function, dominators, canExit) {}

  void run() {
    for (Borrows::Facts& each : borrows.all())
      if (!each.isOwned)
        for (Value* owner : each.owners) dependents[owner].push_back(&each);
    for (Borrows::Facts& each : borrows.all()) {
      if (each.isOwned)
        planOwned(each);
      else if (!each.isImmortal)
        planBorrowed(each);
    }
    emit();
  }

 private:
  void planBorrowed(Borrows::Facts& each) {
    for (Use* use = each.value->firstUse; use; use = use->next)
      if (borrows.consumes(*use)) retains.emplace_back(use->user, each.value);
    if (Inst* load = each.value->as(Opcode::LoadCopy)) plainLoads.push_back(load);
  }

  void planOwned(Borrows::Facts& each) {
    Value* value = each.value;
    auto* definition = dyn_cast<Inst>(value);
    if (definition && isProjection(*definition)) retainsAtDefinition.push_back(definition);

    LiveRange range(*value, dominators);
    SmallPtrSet<Inst*, 8> borrowers;
    SmallVector<Inst*, 4> consumers;
    for (Borrows::Need& need : each.needs) {
      range.add(*need.user);
      if (need.use && borrows.consumes(*need.use))
        consumers.push_back(need.user);
      else
        borrowers.insert(need.user);
    }
    for (Borrows::Facts* dependent : dependents.lookup(value)) {
      for (Borrows::Need& need : dependent->needs) {
        range.add(*need.user);
        if (!need.use || !borrows.consumes(*need.use)) borrowers.insert(need.user);
      }
    }

    SmallPtrSet<Inst*, 4> takers;
    for (Inst* consumer : consumers)
      if (range.continuesAfter(*consumer) || borrowers.contains(consumer) || !takers.insert(consumer).second)
        retains.emplace_back(consumer, value);
    range.forEachEnd([&](Inst& before, Inst* last) {
      if (!takers.contains(last) && !(last && holdsNothingOnEdge(value, *last, *before.block)))
        planRelease(each, before, last);
    });
  }

  bool holdsNothingOnEdge(Value* value, Inst& terminator, Block& successor) {
    if (terminator.opcode != Opcode::SwitchEnum || terminator.operand(0) != value) return false;
    size_t position = llvm::find(terminator.successors, &successor) - terminator.successors.begin();
    if (position >= terminator.cases.size()) return false;
    EnumCaseDecl& enumCase =
        *context.types.queries.casesOf(*value->type->nominal())[terminator.cases[position]];
    Type payload = context.types.caseStorageType(value->type, enumCase);
    return !payload || context.isTrivial(payload);
  }

  /// Where the program cannot return, lifetimes were never ended, and objects may be half initialised. There
  /// a value is released only on the way to a marker, or if a loop would otherwise pile it up.
  void planRelease(Borrows::Facts& each, Inst& before, Inst* lastNeed) {
    if (!canExit[before.block->number]) {
      if (!loops) loops.emplace(function, dominators);
      bool isMarked = (lastNeed && isMarker(*lastNeed)) || borrows.markedRange(each).reaches(before);
      bool isRepeated = loops->depth(*before.block) > 0 && loops->depth(*each.value->block) > 0;
      if (!isMarked && !isRepeated) return;
    }
    releases.emplace_back(&before, each.value);
  }

  void emit() {
    std::vector<Inst*> markers = collect(function, isMarker);
    for (Inst* definition : retainsAtDefinition)
      context.after(*definition).emit(Opcode::CopyValue, definition->type, definition);
    for (auto [user, value] : retains) context.before(*user).emit(Opcode::CopyValue, value->type, value);
    for (auto [before, value] : llvm::reverse(releases))
      context.before(*before).emit(Opcode::DestroyValue, nullptr, value);
    for (Inst* load : plainLoads) load->opcode = Opcode::LoadTake;
    for (Inst* marker : markers) marker->erase();
  }

  PassContext& context;
  Function& function;
  Dominators dominators;
  llvm::BitVector canExit;
  std::optional<Loops> loops;
  Borrows borrows;
  DenseMap<Value*, SmallVector<Borrows::Facts*, 4>> dependents;
  std::vector<std::pair<Inst*, Value*>> retains, releases;  ///< Each goes before an instruction.
  std::vector<Inst*> retainsAtDefinition, plainLoads;
};

// MARK: Moves

/// The projection of `whole` that `part` is or comes from; otherwise null.
Inst* stepTowards(Value* whole, Value* part) {
  for (Inst* step = instIf(part, isProjection); step; step = instIf(step->operand(0), isProjection)) {
    if (step->opcode == Opcode::ExistentialPayload) return nullptr;
    if (step->operand(0) == whole) return step;
  }
  return nullptr;
}

/// Undoes one of `retains`, each a copy or a load, that is of just `value`.
bool cancel(PassContext& context, Value* value, SmallVectorImpl<Inst*>& retains) {
  Value* wrapper = value;
  while (instIf(wrapper, isExtract) && fieldCount(context.types, cast<Inst>(wrapper)->operand(0)->type) == 1)
    wrapper = cast<Inst>(wrapper)->operand(0);
  auto* same = llvm::find_if(retains, [&](Inst* retain) {
    return isLoad(*retain) ? retain == wrapper : retain->operand(0) == value;
  });
  if (same == retains.end()) return false;
  if (isLoad(**same))
    (*same)->opcode = Opcode::LoadTake;
  else
    (*same)->erase();
  retains.erase(same);
  return true;
}

/// Releases `value`, less the parts of it that one of `retains` cancels. Returns whether any was left.
bool releaseRemainder(PassContext& context, Builder& builder, Value* value, SmallVectorImpl<Inst*>& retains) {
  SmallVector<Inst*, 4> steps;
  for (Inst* retain : retains)
    if (Inst* step = isLoad(*retain) ? nullptr : stepTowards(value, retain->operand(0)))
      steps.push_back(step);
  bool isCopied = llvm::any_of(retains, [&](Inst* retain) { return retain->operand(0) == value; });
  // Moving parts out of a load leaves the load to be cancelled by their releases.
  if ((isCopied || steps.empty()) && cancel(context, value, retains)) return false;
  if (steps.empty()) return builder.emit(Opcode::DestroyValue, nullptr, value) != nullptr;
  if (!isExtract(*steps[0])) return releaseRemainder(context, builder, steps[0], retains);
  bool isLeft = false;
  for (unsigned index = 0; index < fieldCount(context.types, value->type); ++index) {
    auto* step = llvm::find_if(steps, [&](Inst* each) { return isExtract(*each) && each->index == index; });
    Value* field = step != steps.end() ? *step : builder.project(value, index);
    if (context.isCounted(*field)) isLeft |= releaseRemainder(context, builder, field, retains);
  }
  return isLeft;
}

/// Drops a retain and a release with nothing between them that could free the value, and turns retaining
/// parts of a value and then releasing it into moving those parts out.
void cancelPairs(PassContext& context, Block& block) {
  constexpr size_t mostRetains = 32;
  SmallVector<Inst*, 8> retains;
  for (Inst& inst : llvm::make_early_inc_range(block.insts)) {
    if (inst.opcode == Opcode::CopyValue || (inst.opcode == Opcode::LoadCopy && context.isCounted(inst))) {
      if (retains.size() < mostRetains) retains.push_back(&inst);
      continue;
    }
    if (retains.empty()) continue;
    if (inst.opcode == Opcode::DestroyValue) {
      Builder builder = context.before(inst);
      if (releaseRemainder(context, builder, inst.operand(0), retains)) retains.clear();
      inst.erase();
    } else if (inst.effects() >= Effects::Writes && inst.opcode != Opcode::StoreInit &&
               inst.opcode != Opcode::DeallocStack && !isLoad(inst)) {
      retains.clear();
    }
  }
}

}  // namespace

bool insertCounts(PassContext& context, Function& function) {
  splitCriticalEdges(context.types, function);
  renumber(function);
  Counter(context, function).run();
  for (Block& block : function.blocks) cancelPairs(context, block);
  return false;
}

}  // namespace apus::opt
