// Takes what does not escape off the heap. An object or box that is used only for its contents becomes stack
// slots; any other object or closure that outlives no call goes on the stack whole.
#include "opt/live_range.h"
#include "opt/loops.h"
#include "opt/pass.h"

namespace apus::opt {
namespace {

Inst* findEscape(PassContext& context, Value& value, unsigned depth = 4);

bool escapesThrough(PassContext& context, Use& use, unsigned depth) {
  Inst& user = *use.user;
  switch (user.opcode) {
    case Opcode::DestroyValue:
    case Opcode::FixLifetime:
    case Opcode::RefElementAddr:
    case Opcode::ClassMethod:
    case Opcode::TypeId:
    case Opcode::IsSubclass:
    case Opcode::ValueMetatype: return false;
    case Opcode::Builtin:
      return user.builtin != BuiltinId::Reinterpret || context.isCounted(user) ||
             !isStorageClass(use.value->type);
    case Opcode::Apply:
    case Opcode::TryApply:
    case Opcode::PartialApplyOnStack: {
      if (use.index() == 0) return false;
      Function* callee = directCallee(user);
      return depth == 0 || !context.finished.contains(callee) ||
             findEscape(context, parameterFor(use, *callee), depth - 1);
    }
    default: return true;
  }
}

/// A use after which a reference to `value` may remain; null if there is none.
Inst* findEscape(PassContext& context, Value& value, unsigned depth) {
  for (Use* use = value.firstUse; use; use = use->next) {
    Inst& user = *use->user;
    // A closure on the stack is recognised only through conversions.
    bool isWrapped =
        (user.opcode == Opcode::Struct || user.opcode == Opcode::Tuple) && !isa<FunctionType>(value.type);
    if (isWrapped || isExtract(user) || user.opcode == Opcode::Convert) {
      if (Inst* escape = context.isCounted(user) ? findEscape(context, user, depth) : nullptr) return escape;
    } else if (escapesThrough(context, *use, depth)) {
      return &user;
    }
  }
  return nullptr;
}

bool staysInFrame(PassContext& context, Inst& allocation) {
  Inst* escape = findEscape(context, allocation);
  context.remark(escape ? Verdict::OnHeap : Verdict::OffHeap, allocation, escape ? "" : "it is on the stack",
                 escape);
  return !escape;
}

/// Replaces one allocation by a slot for each of its stored properties, or for its contents.
class Dissolver {
 public:
  Dissolver(PassContext& context, Inst& allocation) : context(context), allocation(allocation) {}

  bool canDissolve() {
    if (allocation.decl && context.options.debugInfo) return false;
    if (allocation.opcode == Opcode::AllocRef && context.lifetimes.hasUserDeinit(allocation.type))
      return false;
    if (allocation.opcode == Opcode::AllocRef && isStorageClass(allocation.type)) return false;
    if (findUsers(allocation)) return true;
    if (allocation.opcode == Opcode::AllocBox) context.remark(Verdict::OnHeap, allocation, "", users.back());
    return false;
  }

  void plan(const Dominators& dominators, const Loops& loops, const llvm::BitVector& canExit) {
    LiveRange range(allocation, dominators);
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
    context.remark(Verdict::OffHeap, allocation, "its fields became local variables");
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
    if (closure->operands.size() == 1 || !staysInFrame(context, *closure)) continue;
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
  constexpr unsigned mostObjects = 8, largestTail = 256;
  auto fitsOnStack = [](const Inst& inst) {
    const APInt* tail = isBuiltin(inst, BuiltinId::AllocWithTail) && inst.operands.size() == 1
                            ? constantOf(inst.operand(0))
                            : nullptr;
    return inst.opcode == Opcode::AllocRef || (tail && tail->ule(largestTail));
  };
  unsigned placed = 0;
  for (Inst* object : collect(function, fitsOnStack)) {
    if (placed == mostObjects) context.remark(Verdict::OnHeap, *object, "too many objects in this frame");
    object->flag = placed < mostObjects && staysInFrame(context, *object);
    placed += object->flag;
  }
  return false;
}

}  // namespace apus::opt
