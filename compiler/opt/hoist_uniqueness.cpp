// Takes tests of uniqueness out of inner loops. The loop gets a copy without them, and so without the calls
// that would unshare a buffer, which lets LLVM keep the buffer's address and count in registers:
//
//   head: ... if !isUnique(&a) { unshare } ... goto head
//   =>
//   test: if isUnique(&a) goto fast else goto head
//   fast: ... goto fast
//   head: ... if !isUnique(&a) { unshare } ... goto test
//
// That is sound if nothing in the copy can replace the reference or keep another to the same object.
#include "opt/cost.h"
#include "opt/duplicate.h"

namespace apus::opt {
namespace {

using BlockSet = SmallPtrSet<Block*, 16>;

/// The value of a condition, given that the tests in `assumed` succeed.
std::optional<bool> evaluate(Value* condition, const SetVector<Inst*>& assumed) {
  auto* inst = dyn_cast<Inst>(condition);
  if (!inst) return std::nullopt;
  if (assumed.contains(inst)) return true;
  if (isBuiltin(*inst, BuiltinId::Likely) || isBuiltin(*inst, BuiltinId::Unlikely))
    return evaluate(inst->operand(0), assumed);
  if (!isBuiltin(*inst, BuiltinId::Xor) || !constantOf(inst->operand(1))) return std::nullopt;
  std::optional<bool> inner = evaluate(inst->operand(0), assumed);
  return inner ? std::optional(*inner == constantOf(inst->operand(1))->isZero()) : std::nullopt;
}

bool isSameAddress(Value* a, Value* b) {
  auto* first = dyn_cast<Inst>(a);
  auto* second = dyn_cast<Inst>(b);
  if (a == b || !first || !second) return a == b;
  bool isComputed = a->isAddress && first->effects() == Effects::None;
  return isComputed && first->opcode == second->opcode && first->index == second->index &&
         first->decl == second->decl && a->type == b->type &&
         (first->operands.empty() || isSameAddress(first->operand(0), second->operand(0)));
}

class Hoister {
 public:
  Hoister(PassContext& context, const Loop& loop, const Dominators& dominators, unsigned blockCount)
      : context(context),
        loop(loop),
        dominators(dominators),
        blockCount(blockCount),
        inside(loop.blocks.begin(), loop.blocks.end()) {}

  bool run() {
    constexpr unsigned largestLoop = 400;
    unsigned size = 0;
    for (Block* block : loop.blocks) {
      for (Inst& inst : block->insts) {
        size += sizeOf(inst);
        if (isBuiltin(inst, BuiltinId::IsUnique) && isInvariant(inst.operand(0))) tests.insert(&inst);
      }
    }
    if (size > largestLoop) return false;
    // Giving up one test makes its slow path reachable, which may spoil another.
    while (!tests.empty()) {
      findFastBlocks();
      SmallVector<Inst*, 4> spoiled;
      llvm::copy_if(tests, std::back_inserter(spoiled), [&](Inst* test) { return !staysUnique(*test); });
      if (spoiled.empty()) break;
      tests.set_subtract(spoiled);
    }
    if (tests.empty() || !canDuplicate(loop.blocks)) return false;
    makeFastLoop();
    return true;
  }

 private:
  bool isInvariant(Value* value) {
    auto* inst = dyn_cast<Inst>(value);
    if (!inside.contains(value->block)) return true;
    if (!inst || inst->effects() != Effects::None || inst->opcode == Opcode::OptionalDataAddr) return false;
    bool isSafeEarly = inst->isAddress || isExtract(*inst);
    return isSafeEarly && inst->opcode != Opcode::PointerToAddress &&
           (inst->operands.empty() || isInvariant(inst->operand(0)));
  }

  void findFastBlocks() {
    fastBlocks.clear();
    fastBlocks.insert(&loop.head());
    for (size_t next = 0; next < fastBlocks.size(); ++next) {
      Inst& terminator = fastBlocks[next]->terminator();
      std::optional<bool> way =
          terminator.opcode == Opcode::CondBr ? evaluate(terminator.operand(0), tests) : std::nullopt;
      for (auto [index, successor] : llvm::enumerate(terminator.successors))
        if (inside.contains(successor) && (!way || *way == (index == 0))) fastBlocks.insert(successor);
    }
  }

  /// Whether `value`, a loaded reference, is used only to reach its contents, and before the next test.
  bool isTransient(Value& value, Inst& load) {
    return llvm::all_of(value.uses(), [&](Use* use) {
      Inst& user = *use->user;
      if (!inside.contains(user.block) || fastBlocks.contains(user.block)) {
        if (isProjection(user)) return !context.isCounted(user) || isTransient(user, load);
        bool takesPointer = isBuiltin(user, BuiltinId::Reinterpret) && !context.isCounted(user);
        if (!takesPointer && !isMarker(user) && user.opcode != Opcode::RefElementAddr) return false;
        return !hasTestBetween(load, user);
      }
      return true;
    });
  }

  bool hasTestBetween(Inst& load, Inst& user) {
    Location location(load.operand(0));
    BlockSet seen;
    SmallVector<Inst*, 8> pending{&user};
    while (!pending.empty()) {
      Inst* last = pending.pop_back_val();
      auto earlier = llvm::make_range(last->getReverseIterator(), last->block->insts.rend());
      auto stop = llvm::find_if(earlier, [&](Inst& inst) {
        return &inst == &load ||
               (isBuiltin(inst, BuiltinId::IsUnique) && Location(inst.operand(0)).overlaps(location));
      });
      if (stop != earlier.end() && &*stop != &load) return true;
      if (stop != earlier.end()) continue;
      if (!inside.contains(last->block)) return true;
      for (Block* source : loop.blocks)
        if (llvm::is_contained(source->successors(), last->block) && seen.insert(source).second)
          pending.push_back(&source->terminator());
    }
    return false;
  }

  bool mayCopyOrReplace(Inst& inst, const Location& location, bool isPrivate) {
    if (isAddressProjection(inst) || isBuiltin(inst, BuiltinId::IsUnique)) return false;
    bool runsCode = inst.isCall() || inst.opcode == Opcode::Once ||
                    (isMarker(inst) && inst.opcode == Opcode::FixLifetime) ||
                    inst.effects() == Effects::Releases;
    if (!isPrivate && runsCode && inst.opcode != Opcode::DestroyValue && !isHarmless(inst)) return true;
    return llvm::any_of(inst.operands, [&](Use& use) {
      if (!use.value->isAddress || context.isTrivial(use.value->type)) return false;
      Location other(use.value);
      bool isIndirect =
          other.kind == Location::Kind::Captured || (other.kind == Location::Kind::Raw && !other.owner());
      if (!other.overlaps(location) && (isPrivate || !isIndirect)) return false;
      return inst.opcode != Opcode::LoadCopy || !isTransient(inst, inst);
    });
  }

  /// Whether `inst`, which runs other code, is sure not to run any of the user's.
  bool isHarmless(Inst& inst) {
    if (!inst.isCall())
      return inst.opcode != Opcode::Once &&
             context.lifetimes.of(inst.operand(0)->type) != Lifetime::Observable;
    Function* callee = directCallee(inst);
    return callee && isArithmetic(context.types, *callee);
  }

  static bool isExposed(Value& address) {
    return llvm::any_of(address.uses(), [](Use* use) {
      return exposesAddresses(*use->user) || (isAddressProjection(*use->user) && isExposed(*use->user));
    });
  }

  bool staysUnique(Inst& test) {
    Location location(test.operand(0));
    bool isPrivate = location.kind == Location::Kind::Local && !isExposed(*location.root);
    if (!isInitialisedOnEntry(location)) return false;
    return llvm::none_of(fastBlocks, [&](Block* block) {
      return llvm::any_of(block->insts,
                          [&](Inst& inst) { return mayCopyOrReplace(inst, location, isPrivate); });
    });
  }

  /// The test will run even if the loop would not have reached it, so there must be a reference to test.
  bool isInitialisedOnEntry(const Location& location) {
    if (location.kind == Location::Kind::Raw) return false;
    if (!location.root->as(Opcode::AllocStack)) return true;
    return llvm::any_of(location.root->uses(), [&](Use* use) {
      Block& block = *use->user->block;
      return use->user->opcode == Opcode::StoreInit && !inside.contains(&block) &&
             block.number < blockCount && dominators.dominates(block, loop.head());
    });
  }

  Value* remakeOutside(Builder& builder, Value* value) {
    if (!inside.contains(value->block)) return value;
    Inst& inst = *cast<Inst>(value);
    auto operands = inst.operandValues();
    for (Value*& operand : operands) operand = remakeOutside(builder, operand);
    return builder.emit(inst.opcode, inst.type, operands, inst);
  }

  void makeFastLoop() {
    Block& head = loop.head();
    Function& function = *head.function;
    Predecessors predecessors(function);
    routeThroughSlots(context, loop.blocks);
    for (Inst* test : tests) test->flag = true;
    SmallVector<Block*, 8> copies = duplicate(context, loop.blocks);
    for (Inst* test : tests) test->flag = false;
    for (Block* copy : copies)
      for (Inst& inst : llvm::make_early_inc_range(copy->insts))
        if (isBuiltin(inst, BuiltinId::IsUnique) && inst.flag)
          replace(inst, context.before(inst).integer(inst.type, 1));

    Block* entry = function.addBlockAfter(*std::prev(head.getIterator()));
    SmallVector<Value*, 8> arguments;
    for (BlockArgument* argument : head.arguments) arguments.push_back(entry->addArgument(argument->type));
    for (Block* source : predecessors.of(head)) llvm::replace(source->terminator().successors, &head, entry);
    Block* slow = function.addBlockAfter(*entry);
    Builder builder = context.before(*tests.front());
    builder.moveToEnd(*slow);
    builder.br(head, arguments);
    builder.moveToEnd(*entry);
    SmallVector<Value*, 4> tested;
    for (Inst* test : tests) {
      Value* address = test->operand(0);
      if (llvm::any_of(tested, [&](Value* other) { return isSameAddress(address, other); })) continue;
      tested.push_back(address);
      Value* isUnique = builder.emit(Opcode::Builtin, test->type, remakeOutside(builder, address), *test);
      Block* next = function.addBlockAfter(*builder.block());
      builder.condBr(builder.builtin(BuiltinId::Likely, test->type, isUnique), *next, *slow);
      builder.moveToEnd(*next);
    }
    builder.br(*copies.front(), arguments);
  }

  PassContext& context;
  const Loop& loop;
  const Dominators& dominators;
  unsigned blockCount;  ///< When `dominators` was made.
  BlockSet inside;
  SetVector<Inst*> tests;
  SetVector<Block*> fastBlocks;
};

}  // namespace

bool hoistUniqueness(PassContext& context, Function& function) {
  if (context.options.optLevel == OptLevel::Size) return false;
  if (collect(function, [](const Inst& inst) { return isBuiltin(inst, BuiltinId::IsUnique); }).empty())
    return false;
  Dominators dominators(function);
  Loops loops(function, dominators);
  unsigned blockCount = function.blockCount;
  bool changed = false;
  for (const Loop& loop : loops.all()) {
    auto isAsDeep = [&](Block* block) { return loops.depth(*block) == loops.depth(loop.head()); };
    if (llvm::all_of(loop.blocks, isAsDeep)) changed |= Hoister(context, loop, dominators, blockCount).run();
  }
  if (changed) promoteSlots(context, function);
  return changed;
}

}  // namespace apus::opt
