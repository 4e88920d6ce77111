// Takes what does not escape off the heap. An object or box that is used only for its contents becomes stack
// slots; any other object or closure that outlives no call goes on the stack whole.
#include "opt/live_range.h"
#include "opt/loops.h"
#include "opt/pass.h"

namespace apus::opt {
namespace {

/// Whether a reference to `value` can remain once the instructions that use it have finished.
bool escapes(PassContext& context, Value& value, unsigned depth = 4) {
  return llvm::any_of(value.uses(), [&](Use* use) {
    Inst& user = *use->user;
    switch (user.opcode) {
      case Opcode::DestroyValue:
      case Opcode::FixLifetime:
      case Opcode::RefElementAddr:
      case Opcode::ClassMethod:
      case Opcode::TypeId:
      case Opcode::IsSubclass:
      case Opcode::ValueMetatype: return false;
      case Opcode::Convert: return escapes(context, user, depth);
      case Opcode::Apply:
      case Opcode::TryApply:
      case Opcode::PartialApplyOnStack: {
        if (use->index() == 0) return false;
        Function* callee = directCallee(user);
        return depth == 0 || !context.finished.contains(callee) ||
               escapes(context, parameterFor(*use, *callee), depth - 1);
      }
      default: return true;
    }
  });
}

/// Replaces one allocation by a slot for each of its stored properties, or for its contents.
class Dissolver {
 public:
  Dissolver(PassContext& context, Inst& allocation) : context(context), allocation(allocation) {}

  bool canDissolve() {
    if (allocation.decl && context.options.debugInfo) return false;
    if (allocation.opcode == Opcode::AllocRef && context.lifetimes.hasUserDeinit(allocation.type))
      return false;
    if (allocation.opcode == Opcode::AllocRef && isInLibrary(*allocation.type->nominal())) return false;
    return findUsers(allocation);
  }

  void plan(const Dominators& dominators, const Loops& loops, const llvm::BitVector& canExit) {
    LiveRange range(allocation, dominators.predecessors);
    for (Inst* user : users) {
      range.add(*user);
      if (user->isAddress) forEachUserOfAddress(*user, [&](Inst& indirect) { range.add(indirect); });
    }
    range.forEachEnd([&](Inst& before, Inst* last) {
      if (last && isDeallocation(*last)) return;
      bool isMarked = last && isMarker(*last);
      if (canExit[before.block->number] || isMarked ||
          (loops.depth(*before.block) > 0 && loops.depth(*allocation.block) > 0))
        ends.push_back(&before);
    });
  }

  /// Edits the function, which `plan` does not, so that all can be planned on one numbering.
  void commit() {
    MapVector<Decl*, Value*> slots;
    Builder builder = context.before(allocation);
    if (allocation.opcode == Opcode::AllocBox)
      slots[nullptr] = builder.allocStack(allocation.type->children[0]);
    SmallVector<Type, 4> hierarchy;
    for (Type level = allocation.type; level && level->nominal(); level = context.types.superclassOf(level))
      hierarchy.push_back(level);
    for (Type level : llvm::reverse(hierarchy))
      for (VarDecl* field : context.sema.storedProperties(*level->nominal()))
        slots[field] = builder.allocStack(context.types.fieldType(level, *field));
    for (Inst* end : ends) {
      builder.moveBefore(*end);
      for (Value* slot : llvm::make_second_range(slots))
        if (!context.isTrivial(slot->type)) builder.emit(Opcode::DestroyAddr, nullptr, slot);
    }
    for (Inst* user : users)
      if (user->isAddress) user->replaceAllUsesWith(slots.lookup(user->decl));
  }

  void erase() {
    for (Inst* user : llvm::reverse(users)) user->erase();
    allocation.erase();
  }

 private:
  static bool isDeallocation(const Inst& inst) {
    return inst.opcode == Opcode::DeallocBox || inst.opcode == Opcode::DeallocRef;
  }

  bool findUsers(Value& reference) {
    return llvm::all_of(reference.uses(), [&](Use* use) {
      Inst& user = *users.emplace_back(use->user);
      if (user.opcode == Opcode::Convert) return findUsers(user);
      if (user.opcode == Opcode::ProjectBox) return user.operand(0)->type == allocation.type;
      if (user.opcode == Opcode::RefElementAddr)
        return context.types.asInstanceOf(allocation.type, *user.operand(0)->type->nominal()) ==
               user.operand(0)->type;
      return isMarker(user) || isDeallocation(user);
    });
  }

  PassContext& context;
  Inst& allocation;
  SmallVector<Inst*, 8> users, ends;
};

bool dissolveAllocations(PassContext& context, Function& function, ArrayRef<Inst*> allocations) {
  std::vector<Dissolver> dissolvers;
  for (Inst* allocation : allocations)
    if (Dissolver dissolver(context, *allocation); dissolver.canDissolve()) dissolvers.push_back(dissolver);
  if (dissolvers.empty()) return false;
  splitCriticalEdges(context.types, function);
  renumber(function);
  Dominators dominators(function);
  Loops loops(function, dominators);
  llvm::BitVector canExit = blocksThatCanExit(function, dominators.predecessors);
  for (Dissolver& dissolver : dissolvers) dissolver.plan(dominators, loops, canExit);
  for (Dissolver& dissolver : dissolvers) dissolver.commit();
  for (Dissolver& dissolver : dissolvers) dissolver.erase();
  return true;
}

}  // namespace

bool promoteAllocations(PassContext& context, Function& function) {
  bool changed = false;
  for (Inst* closure : collect(function, Opcode::PartialApply)) {
    if (closure->operands.size() == 1 || escapes(context, *closure)) continue;
    closure->opcode = Opcode::PartialApplyOnStack;
    changed = true;
  }
  std::vector<Inst*> allocations = collect(function, [](const Inst& inst) {
    return inst.opcode == Opcode::AllocBox || inst.opcode == Opcode::AllocRef;
  });
  return dissolveAllocations(context, function, allocations) || changed;
}

bool placeObjectsOnStack(PassContext& context, Function& function) {
  // A recursive function's frame should stay small.
  constexpr size_t mostObjects = 8;
  size_t placed = 0;
  for (Inst* object : collect(function, Opcode::AllocRef))
    if (placed < mostObjects && !escapes(context, *object)) {
      object->flag = true;
      ++placed;
    }
  return false;
}

}  // namespace apus::opt
