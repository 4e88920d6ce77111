// Decides which `inout` accesses to class properties, globals and boxes are tracked at run time: only those
// during which something can touch a variable of the same family. Every other use of such a family gets a
// check. All remaining accesses are removed.
#include "opt/pass.h"

namespace apus::opt {
namespace {

/// The variable that `address` is part of, or the innermost access that it is within.
Value* rootOrAccess(Value* address) {
  while (instIf(address, isAddressProjection) && !address->as(Opcode::BeginAccess))
    address = cast<Inst>(address)->operand(0);
  return address;
}

/// Visits the shared variables that `inst` uses other than within an access that has already begun.
template <class Visit>
void forEachTouch(Inst& inst, Visit visit) {
  if (isElementAddress(inst) || inst.opcode == Opcode::OptionalDataAddr || exposesAddresses(inst)) return;
  for (Use& use : inst.operands) {
    if (!use.value->isAddress) continue;
    Value* root = rootOrAccess(use.value);
    if (root->as(Opcode::BeginAccess)) continue;
    if (Location location(root); location.isShared()) visit(location);
  }
}

bool releases(const Inst& inst) {
  return isMarker(inst) || inst.opcode == Opcode::StoreAssign || inst.opcode == Opcode::DestroyAddr;
}

/// Visits what can run between a `begin_access` or `begin_apply` and its ends.
void forEachDuring(Inst& begin, function_ref<void(Inst&)> visit) {
  SmallPtrSet<Block*, 8> seen;
  SmallVector<Inst*, 8> pending{&*std::next(begin.getIterator())};
  while (!pending.empty()) {
    Inst* first = pending.pop_back_val();
    for (Inst& inst : llvm::make_range(first->getIterator(), first->block->insts.end())) {
      if ((endsCoroutine(inst) || inst.opcode == Opcode::EndAccess) && inst.operand(0) == &begin) break;
      visit(inst);
      for (Block* successor : inst.successors)
        if (seen.insert(successor).second) pending.push_back(&successor->insts.front());
    }
  }
}

void addChecks(PassContext& context, Function& function, function_ref<bool(const Location&)> isContended) {
  for (Block& block : function.blocks)
    for (Inst& inst : block.insts)
      forEachTouch(inst, [&](const Location& location) {
        bool checksItself = inst.opcode == Opcode::BeginAccess && inst.flag;
        if (!checksItself && isContended(location))
          context.before(inst).emit(Opcode::CheckAccess, nullptr, location.root);
      });
}

void removeAccess(PassContext& context, Inst& access) {
  Value* owner = Location(&access).owner();
  for (Use* use : access.uses()) {
    Inst& end = *use->user;
    if (end.opcode != Opcode::EndAccess) continue;
    // A pointer may have been made from the address.
    Builder builder = context.before(end);
    if (owner) addMarker(builder, owner, false);
    end.erase();
  }
  replace(access, access.operand(0));
}

/// Adds the checks, unless `isContended` is null, and removes the accesses that are not tracked.
void finish(PassContext& context, Function& function, function_ref<bool(const Location&)> isContended) {
  if (isContended) addChecks(context, function, isContended);
  for (Inst* access : collect(function, Opcode::BeginAccess))
    if (!access->flag) removeAccess(context, *access);
  function.blocks.pack();
}

class Enforcer {
 public:
  explicit Enforcer(PassContext& context) : context(context) {}

  void run(ArrayRef<Inst*> accesses, ArrayRef<Inst*> coroutines) {
    for (Inst* access : accesses) families.try_emplace(Location(access).family, families.size());
    summarise();
    for (Inst* coroutine : coroutines) duringYields |= touchedDuring(*coroutine);
    llvm::BitVector isContended(families.size());
    for (Inst* access : accesses) {
      unsigned family = families.lookup(Location(access).family);
      access->flag = touchedDuring(*access)[family];
      if (access->flag) isContended.set(family);
    }
    for (auto& function : context.program.functions)
      if (graph->factsOf(graph->nodeOf(*function)).anyCommon(isContended))
        finish(context, *function, [&](const Location& location) {
          auto family = families.find(location.family);
          return family != families.end() && isContended[family->second];
        });
  }

 private:
  /// The last bit of a summary says that it may run a `deinit`.
  void addOwnTouches(Inst& inst, llvm::BitVector& touched) {
    auto set = [&](unsigned bit) {
      if (bit >= touched.size()) touched.resize(bit + 1);
      touched.set(bit);
    };
    forEachTouch(inst, [&](const Location& location) {
      if (auto family = families.find(location.family); family != families.end()) set(family->second);
    });
    if (hasDeinits && releases(inst) && context.lifetimes.of(inst.operand(0)->type) == Lifetime::Observable)
      set(families.size());
  }

  void summarise() {
    SmallVector<Function*> deinits;
    for (auto& [type, runtimeType] : context.program.runtimeTypes)
      if (runtimeType.deallocator && context.lifetimes.hasUserDeinit(type))
        deinits.push_back(runtimeType.deallocator);
    hasDeinits = !deinits.empty();
    graph.emplace(context.types, context.program, 0, [&](Function& function, llvm::BitVector& summary) {
      // Nothing can be accessing an object whose properties are being destroyed.
      bool isDestroyer = function.ref.entry == Entry::Destroyer;
      function.blocks.read([&](Inst& inst) {
        if (!isDestroyer || inst.opcode != Opcode::DestroyAddr) addOwnTouches(inst, summary);
      });
    });
    graph->propagate();
    for (Function* deinit : deinits) duringDeinits |= graph->factsOf(graph->nodeOf(*deinit));
  }

  llvm::BitVector touchedDuring(Inst& begin) {
    llvm::BitVector touched(families.size() + 1);
    forEachDuring(begin, [&](Inst& inst) {
      addOwnTouches(inst, touched);
      if (inst.isCall() || inst.opcode == Opcode::Once) touched |= graph->factsOf(graph->calleeOf(inst));
      if (inst.opcode == Opcode::Yield) touched |= duringYields;
    });
    if (touched[families.size()]) touched |= duringDeinits;
    return touched;
  }

  PassContext& context;
  std::optional<CallGraph> graph;
  DenseMap<const void*, unsigned> families;
  llvm::BitVector duringDeinits, duringYields;
  bool hasDeinits = false;
};

/// In an open world, any code that runs may touch any variable that a user can change.
void enforceWithoutSummaries(PassContext& context, ArrayRef<Inst*> accesses) {
  auto isContended = [](const Location& location) {
    if (location.kind == Location::Kind::Box) return true;
    auto& variable = *cast<VarDecl>(cast<Inst>(location.root)->decl);
    return !variable.isLet && (!isInLibrary(variable) || variable.access >= Access::Public);
  };
  for (Inst* access : accesses) {
    Location accessed(access);
    bool isAtRisk = false;
    forEachDuring(*access, [&](Inst& inst) {
      isAtRisk |=
          inst.isCall() || inst.opcode == Opcode::Once || inst.opcode == Opcode::Yield || releases(inst);
      forEachTouch(inst, [&](const Location& location) { isAtRisk |= location.family == accessed.family; });
    });
    access->flag = isAtRisk && isContended(accessed);
  }
  for (auto& function : context.program.functions) finish(context, *function, isContended);
}

}  // namespace

void enforceExclusivity(PassContext& context) {
  std::vector<Inst*> shared, coroutines;
  for (auto& function : context.program.functions) {
    size_t before = shared.size() + coroutines.size();
    for (Inst* access : collect(*function, Opcode::BeginAccess)) {
      // An access within another, which inlining leaves, is covered by the outer one.
      Value* outer = rootOrAccess(access->operand(0));
      if (!outer->as(Opcode::BeginAccess) && Location(outer).isShared()) shared.push_back(access);
    }
    llvm::append_range(coroutines, collect(*function, Opcode::BeginApply));
    if (shared.size() + coroutines.size() == before && !context.open) finish(context, *function, nullptr);
  }
  if (context.open)
    enforceWithoutSummaries(context, shared);
  else if (!shared.empty())
    Enforcer(context).run(shared, coroutines);
  for (auto& function : context.program.functions) finish(context, *function, nullptr);
}

}  // namespace apus::opt
