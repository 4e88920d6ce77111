// Takes tests of uniqueness out of loops. The loop gets a fast copy without them, and so without the
// calls that would unshare a buffer, which lets LLVM keep the buffer's address and count in registers:
//
//   head: ... if !isUnique(&a) { unshare } ... goto head
//   =>
//   head: ... known = isUnique(&a); if !known { unshare } ... if known goto fast else goto head
//   fast: ... goto fast
//
// That is sound if each turn tests the same place, and nothing in the copy can replace the reference there or
// keep another to the same object. A nest of loops is copied whole if all its places can be tested at its
// head.
#include "opt/cost.h"
#include "opt/duplicate.h"

namespace apus::opt {
namespace {

using BlockSet = SmallPtrSet<Block*, 16>;

bool isUniquenessTest(const Inst& inst) { return isBuiltin(inst, BuiltinId::IsUnique); }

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

bool isExposed(Value& address) {
  return llvm::any_of(address.uses(), [](Use* use) {
    return exposesAddresses(*use->user) || (isAddressProjection(*use->user) && isExposed(*use->user));
  });
}

/// A location, and whether only this function's own instructions can reach it.
struct Place : Location {
  explicit Place(Value* address) : Location(address), isPrivate(kind == Kind::Local && !isExposed(*root)) {}
  bool isPrivate;
};

class Hoister {
 public:
  Hoister(PassContext& context, const Loop& loop, const Predecessors& predecessors, bool isNest)
      : context(context),
        loop(loop),
        isNest(isNest),
        predecessors(predecessors),
        inside(loop.blocks.begin(), loop.blocks.end()) {}

  bool findTests() {
    constexpr unsigned largestLoop = 400, largestNest = 700;
    unsigned size = 0;
    for (Block* block : loop.blocks) {
      for (Inst& inst : block->insts) {
        size += sizeOf(inst);
        if (isUniquenessTest(inst)) tests.insert(&inst);
      }
    }
    if (size > (isNest ? largestNest : largestLoop)) return false;
    if (isNest && !llvm::all_of(tests, [&](Inst* test) { return isValidAtHead(test->operand(0)); }))
      return false;
    // Giving up one test makes its slow path reachable, which may spoil another.
    while (!tests.empty()) {
      findFastBlocks();
      invariance.clear();
      SmallVector<Inst*, 4> spoiled;
      for (Inst* test : tests)
        if (!fastBlocks.contains(test->block) || !isInvariant(test->operand(0)) || !staysUnique(*test))
          spoiled.push_back(test);
      if (spoiled.empty()) break;
      if (isNest) return false;
      tests.set_subtract(spoiled);
    }
    return !tests.empty() && canDuplicate(loop.blocks);
  }

  void makeFastLoop() {
    Block& head = loop.head();
    routeThroughSlots(context, loop.blocks);
    for (Inst* test : tests) test->flag = true;
    SmallVector<Block*, 8> copies = duplicate(context, loop.blocks);
    for (Block* copy : copies)
      for (Inst& inst : llvm::make_early_inc_range(copy->insts))
        if (isUniquenessTest(inst) && inst.flag) replace(inst, context.before(inst).integer(inst.type, 1));
    for (Inst* test : tests) test->flag = false;

    Block* fork = head.function->addBlockAfter(*loop.blocks.back());
    for (BlockArgument* argument : head.arguments) fork->addArgument(argument->type);
    for (Block* source : predecessors.of(head))
      if (isNest || inside.contains(source)) llvm::replace(source->terminator().successors, &head, fork);
    Builder builder = context.before(*tests.front());
    builder.moveToEnd(*fork);
    emitFork(builder, isNest ? testAgain(builder) : rememberTests(builder), *copies.front());
  }

 private:
  /// Whether the memory holds a value whenever the loop starts a turn, given that the loop only changes it.
  bool isValidAtHead(Value* address) {
    Location::Kind kind = Location(address).kind;
    if (kind != Location::Kind::Local && kind != Location::Kind::Field) return false;
    for (Value* value = address; inside.contains(value->block); value = cast<Inst>(value)->operand(0))
      if (!instIf(value, isElementAddress) && !value->as(Opcode::RefElementAddr)) return false;
    return true;
  }

  Value* addressAtHead(Builder& builder, Value* value) {
    if (!inside.contains(value->block)) return value;
    Inst& projection = *cast<Inst>(value);
    return builder.emit(projection.opcode, projection.type, addressAtHead(builder, projection.operand(0)),
                        projection);
  }

  SmallVector<Value*, 4> testAgain(Builder& builder) {
    SmallVector<Location, 4> places;
    SmallVector<Value*, 4> results;
    for (Inst* test : tests) {
      Location place(test->operand(0));
      if (llvm::any_of(places,
                       [&](Location& other) { return other.root == place.root && other.path == place.path; }))
        continue;
      places.push_back(place);
      results.push_back(
          builder.emit(test->opcode, test->type, addressAtHead(builder, test->operand(0)), *test));
    }
    return results;
  }

  /// What each test last found, unless a slow path has run since.
  SmallVector<Value*, 4> rememberTests(Builder& atFork) {
    Block& head = loop.head();
    Type flagType = tests.front()->type;
    SmallVector<Value*, 4> flags;
    for (Inst* test : tests) {
      flags.push_back(context.before(head.function->entry().insts.front()).allocStack(flagType));
      context.after(*test).storeInit(test, flags.back());
    }
    auto forget = [&](Block& block) {
      Builder builder = context.before(block.terminator());
      for (Value* flag : flags) builder.storeInit(builder.integer(flagType, 0), flag);
    };
    for (Block* block : loop.blocks)
      if (!fastBlocks.contains(block)) forget(*block);
    for (Block* source : predecessors.of(head))
      if (!inside.contains(source)) forget(*source);
    for (Value*& flag : flags) flag = atFork.load(Opcode::LoadCopy, flag);
    return flags;
  }

  void emitFork(Builder& builder, ArrayRef<Value*> areUnique, Block& fastHead) {
    Block& fork = *builder.block();
    SmallVector<Value*, 8> arguments(fork.arguments.begin(), fork.arguments.end());
    Block* again = fork.function->addBlockAfter(fork);
    Block* onward = fork.function->addBlockAfter(fork);
    Value* all = areUnique.front();
    for (Value* each : areUnique.drop_front()) all = builder.builtin(BuiltinId::And, all->type, {all, each});
    builder.condBr(builder.builtin(BuiltinId::Likely, all->type, all), *onward, *again);
    builder.moveToEnd(*again);
    builder.br(loop.head(), arguments);
    builder.moveToEnd(*onward);
    builder.br(fastHead, arguments);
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

  /// Whether no fast block can reach `place`, other than by instructions that pass `isAllowed`.
  bool isReachedOnlyBy(const Place& place, function_ref<bool(Inst&)> isAllowed) {
    auto mayName = [&](Use& use) {
      if (!use.value->isAddress) return false;
      Location other(use.value);
      auto isIndirect = [](const Location& each) {
        return each.kind == Location::Kind::Captured || (each.kind == Location::Kind::Raw && !each.owner());
      };
      return other.overlaps(place) || (!place.isPrivate && (isIndirect(other) || isIndirect(place)) &&
                                       other.kind != Location::Kind::Local);
    };
    return llvm::all_of(fastBlocks, [&](Block* block) {
      return llvm::all_of(block->insts, [&](Inst& inst) {
        if (inst.effects() == Effects::None || isUniquenessTest(inst)) return true;
        if (!place.isPrivate && mayReachAnything(inst)) return false;
        return llvm::none_of(inst.operands, mayName) || isAllowed(inst);
      });
    });
  }

  bool mayReachAnything(Inst& inst) {
    if (inst.isCall()) return !directCallee(inst) || !isArithmetic(context.types, *directCallee(inst));
    if (inst.opcode == Opcode::Builtin) return inst.effects() >= Effects::Writes;
    bool releases = inst.effects() == Effects::Releases || isMarker(inst);
    return inst.opcode == Opcode::Once ||
           (releases && context.lifetimes.of(inst.operand(0)->type) == Lifetime::Observable);
  }

  bool isInvariant(Value* value) {
    if (!inside.contains(value->block)) return true;
    if (auto known = invariance.find(value); known != invariance.end()) return known->second;
    auto* inst = dyn_cast<Inst>(value);
    bool isLoaded = inst && inst->opcode == Opcode::LoadCopy;
    bool isSame = inst && (isLoaded || inst->effects() == Effects::None) &&
                  llvm::all_of(inst->operands, [&](Use& use) { return isInvariant(use.value); });
    if (isSame && isLoaded)
      isSame = isReachedOnlyBy(Place(inst->operand(0)),
                               [](Inst& user) { return user.opcode == Opcode::LoadCopy; });
    return invariance[value] = isSame;
  }

  /// Whether a fast block may make a strong reference out of a weak, unowned or unmanaged one.
  bool mayReviveObjects() {
    return llvm::any_of(fastBlocks, [&](Block* block) {
      return llvm::any_of(block->insts, [&](Inst& inst) {
        bool isFromBits = isBuiltin(inst, BuiltinId::Reinterpret) || isBuiltin(inst, BuiltinId::LoadRaw);
        return inst.opcode == Opcode::StrongCopy || (isFromBits && context.isCounted(inst)) ||
               (!isUniquenessTest(inst) && mayReachAnything(inst));
      });
    });
  }

  bool staysUnique(Inst& test) {
    // The library keeps only strong references to its buffers.
    Type tested = test.operand(0)->type;
    if (!isStorageClass(tested) && !isa<BuiltinType>(tested) && mayReviveObjects()) return false;
    return isReachedOnlyBy(Place(test.operand(0)), [&](Inst& user) {
      if (user.opcode == Opcode::StoreInit) return context.isTrivial(user.operand(0)->type);
      return user.opcode == Opcode::LoadCopy && (!context.isCounted(user) || isTransient(user, user));
    });
  }

  /// Whether `value`, which comes from `load`, is used only to reach its contents, and before the next test.
  bool isTransient(Value& value, Inst& load) {
    return llvm::all_of(value.uses(), [&](Use* use) {
      Inst& user = *use->user;
      if (isProjection(user)) return !context.isCounted(user) || isTransient(user, load);
      bool takesPointer = isBuiltin(user, BuiltinId::Reinterpret) && !context.isCounted(user);
      if (!takesPointer && !isMarker(user) && user.opcode != Opcode::RefElementAddr) return false;
      return !hasTestBetween(load, user);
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
        return &inst == &load || (isUniquenessTest(inst) && Location(inst.operand(0)).overlaps(location));
      });
      if (stop != earlier.end() && &*stop != &load) return true;
      if (stop != earlier.end()) continue;
      for (Block* source : predecessors.of(*last->block))
        if (seen.insert(source).second) pending.push_back(&source->terminator());
    }
    return false;
  }

  PassContext& context;
  const Loop& loop;
  bool isNest;
  const Predecessors& predecessors;
  BlockSet inside;
  SetVector<Inst*> tests;
  SetVector<Block*> fastBlocks;
  DenseMap<Value*, bool> invariance;
};

}  // namespace

bool hoistUniqueness(PassContext& context, Function& function) {
  if (context.options.optLevel == OptLevel::Size || collect(function, isUniquenessTest).empty()) return false;
  // This gives each loop exits of its own, so that copying one adds no way into another.
  splitCriticalEdges(context.types, function);
  Dominators dominators(function);
  Loops loops(function, dominators);
  std::vector<Hoister> hoisters;
  BlockSet taken;
  for (const Loop& loop : llvm::reverse(loops.all())) {
    if (taken.contains(&loop.head())) continue;
    bool isNest = llvm::any_of(loop.blocks,
                               [&](Block* block) { return loops.depth(*block) != loops.depth(loop.head()); });
    if (hoisters.emplace_back(context, loop, dominators.predecessors, isNest).findTests())
      taken.insert_range(loop.blocks);
    else
      hoisters.pop_back();
  }
  for (Hoister& hoister : hoisters) hoister.makeFastLoop();
  if (!hoisters.empty()) promoteSlots(context, function);
  return !hoisters.empty();
}

}  // namespace apus::opt
