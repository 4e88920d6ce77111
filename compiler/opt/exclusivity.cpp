// Decides which `inout` accesses to class properties, globals and boxes are tracked at run time: only those
// during which something can touch a variable of the same family. Every other use of such a family gets a
// check. All remaining accesses are removed.
#include "opt/pass.h"

namespace apus::opt {
namespace {

class Enforcer {
 public:
  explicit Enforcer(PassContext& context) : context(context), graph(context.types, context.program) {}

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
    if (isContended.none()) return;
    for (auto& function : context.program.functions)
      for (Block& block : function->blocks)
        for (Inst& inst : block.insts)
          forEachTouch(inst, [&](Value* root, unsigned family) {
            bool checksItself = inst.opcode == Opcode::BeginAccess && inst.flag;
            if (isContended[family] && !checksItself)
              context.before(inst).emit(Opcode::CheckAccess, nullptr, root);
          });
  }

 private:
  /// Visits the variables that `inst` uses other than within an access that has already begun.
  void forEachTouch(Inst& inst, function_ref<void(Value*, unsigned)> visit) {
    if (isElementAddress(inst) || inst.opcode == Opcode::OptionalDataAddr || exposesAddresses(inst)) return;
    for (Use& use : inst.operands) {
      if (!use.value->isAddress) continue;
      Value* root = use.value;
      while (instIf(root, isAddressProjection) && !root->as(Opcode::BeginAccess))
        root = cast<Inst>(root)->operand(0);
      if (root->as(Opcode::BeginAccess)) continue;
      Location location(root);
      auto family = location.isShared() ? families.find(location.family) : families.end();
      if (family != families.end()) visit(root, family->second);
    }
  }

  bool mayRunDeinit(Inst& inst) {
    bool releases =
        isMarker(inst) || inst.opcode == Opcode::StoreAssign || inst.opcode == Opcode::DestroyAddr;
    return releases && hasDeinits && context.lifetimes.of(inst.operand(0)->type) == Lifetime::Observable;
  }

  /// The last bit of a summary says that it may run a `deinit`.
  void addOwnTouches(Inst& inst, llvm::BitVector& touched) {
    forEachTouch(inst, [&](Value*, unsigned family) { touched.set(family); });
    if (mayRunDeinit(inst)) touched.set(families.size());
  }

  void summarise() {
    SmallVector<Function*> deinits;
    for (auto& [type, runtimeType] : context.program.runtimeTypes)
      if (runtimeType.deallocator && context.lifetimes.hasUserDeinit(type))
        deinits.push_back(runtimeType.deallocator);
    hasDeinits = !deinits.empty();
    summaries.assign(graph.size(), llvm::BitVector(families.size() + 1));
    for (auto& function : context.program.functions) {
      llvm::BitVector& summary = summaries[graph.nodeOf(*function)];
      // Nothing can be accessing an object whose properties are being destroyed.
      bool isDestroyer = function->ref.entry == Entry::Destroyer;
      for (Block& block : function->blocks)
        for (Inst& inst : block.insts)
          if (!isDestroyer || inst.opcode != Opcode::DestroyAddr) addOwnTouches(inst, summary);
    }
    graph.propagate(summaries);
    for (Function* deinit : deinits) duringDeinits |= summaries[graph.nodeOf(*deinit)];
  }

  /// What can be touched between a `begin_access` or `begin_apply` and its ends.
  llvm::BitVector touchedDuring(Inst& begin) {
    llvm::BitVector touched(families.size() + 1);
    SmallPtrSet<Block*, 8> seen;
    SmallVector<Inst*, 8> pending{&*std::next(begin.getIterator())};
    while (!pending.empty()) {
      Inst* first = pending.pop_back_val();
      for (Inst& inst : llvm::make_range(first->getIterator(), first->block->insts.end())) {
        if ((endsCoroutine(inst) || inst.opcode == Opcode::EndAccess) && inst.operand(0) == &begin) break;
        addOwnTouches(inst, touched);
        if (inst.isCall() || inst.opcode == Opcode::Once) touched |= summaries[graph.calleeOf(inst)];
        if (inst.opcode == Opcode::Yield) touched |= duringYields;
        for (Block* successor : inst.successors)
          if (seen.insert(successor).second) pending.push_back(&successor->insts.front());
      }
    }
    if (touched[families.size()]) touched |= duringDeinits;
    return touched;
  }

  PassContext& context;
  CallGraph graph;
  DenseMap<const void*, unsigned> families;
  std::vector<llvm::BitVector> summaries;
  llvm::BitVector duringDeinits, duringYields;
  bool hasDeinits = false;
};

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

}  // namespace

void enforceExclusivity(PassContext& context) {
  std::vector<Inst*> accesses, shared, coroutines;
  for (auto& function : context.program.functions) {
    llvm::append_range(accesses, collect(*function, Opcode::BeginAccess));
    llvm::append_range(coroutines, collect(*function, Opcode::BeginApply));
  }
  // An access within another, which inlining leaves, is covered by the outer one.
  for (Inst* access : accesses) {
    Value* outer = access->operand(0);
    while (instIf(outer, isAddressProjection) && !outer->as(Opcode::BeginAccess))
      outer = cast<Inst>(outer)->operand(0);
    if (!outer->as(Opcode::BeginAccess) && Location(outer).isShared()) shared.push_back(access);
  }
  if (!shared.empty()) Enforcer(context).run(shared, coroutines);
  for (Inst* access : accesses)
    if (!access->flag) removeAccess(context, *access);
}

}  // namespace apus::opt
