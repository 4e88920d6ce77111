#include "opt/call_graph.h"

#include "llvm/ADT/Sequence.h"
#include "opt/lifetimes.h"

namespace apus::opt {
namespace {

/// Visits what `roots` reach, each node after its successors except along cycles.
template <class Node, class Successors, class Visit>
void inPostOrder(ArrayRef<Node> roots, Successors successorsOf, Visit visit) {
  DenseSet<Node> seen;
  std::vector<std::pair<Node, SmallVector<Node, 4>>> path;
  auto enter = [&](Node node) {
    if (seen.insert(node).second) path.emplace_back(node, successorsOf(node));
  };
  for (Node root : roots) {
    enter(root);
    while (!path.empty()) {
      if (!path.back().second.empty()) {
        enter(path.back().second.pop_back_val());
        continue;
      }
      visit(path.back().first);
      path.pop_back();
    }
  }
}

bool isForeignPointer(Type type) {
  const auto* function = dyn_cast_or_null<FunctionType>(type);
  return function && function->traits.convention == Convention::C;
}

}  // namespace

SetVector<Function*> targetsOf(const Slot& slot) {
  SetVector<Function*> targets;
  for (Function* target : llvm::make_second_range(slot.targets))
    if (target) targets.insert(target);
  return targets;
}

void forEachReference(Function& function, function_ref<void(Function&)> visit) {
  function.blocks.forEachNamed([&](sil::Body::Named named) {
    if (named.function) visit(*named.function);
    if (!named.slot) return;
    for (Function* target : targetsOf(*named.slot)) visit(*target);
  });
}

void forEachBottomUp(Program& program, function_ref<void(Function&)> visit) {
  std::vector<Function*> roots;
  for (auto& function : program.functions)
    if (function->isDefined()) roots.push_back(function.get());
  auto calleesOf = [](Function* function) {
    SmallVector<Function*, 4> callees;
    forEachReference(*function, [&](Function& callee) {
      if (callee.isDefined()) callees.push_back(&callee);
    });
    return callees;
  };
  inPostOrder<Function*>(roots, calleesOf, [&](Function* function) { visit(*function); });
}

CallGraph::CallGraph(TypeContext& types, Program& program, unsigned leastFacts,
                     function_ref<void(Function&, llvm::BitVector&)> summarise)
    : types(types), leastFacts(leastFacts) {
  add(nullptr);
  add(&edges);
  // What a function value that was made from bits may call.
  unsigned anything = add(this);
  for (auto& function : program.functions) {
    unsigned node = add(function.get());
    edges[anything].push_back(node);
    if (!function->isDefined()) edges[node].push_back(isSealed(*function) ? sealed : foreign);
    if (function->isDefined() && isForeignPointer(function->type)) edges[foreign].push_back(node);
    sil::Body::Reading reading(function->blocks);
    function->blocks.read([&](Inst& inst) { addEdges(node, inst); });
    summarise(*function, facts[node]);
  }
  for (auto& slot : program.slots) {
    unsigned node = add(slot.get());
    for (Function* target : targetsOf(*slot)) edges[node].push_back(nodeOf(*target));
  }
}

unsigned CallGraph::add(const void* key) {
  auto [entry, isNew] = nodes.try_emplace(key, edges.size());
  if (isNew) edges.emplace_back(), facts.emplace_back(leastFacts);
  return entry->second;
}

const void* CallGraph::keyOf(const Inst& call) const {
  if (call.opcode == Opcode::Once) return call.function;
  if (auto* callee = dyn_cast<Inst>(call.operand(0))) {
    if (callee->opcode == Opcode::FunctionRef) return callee->function;
    if (callee->slot) return callee->slot;
  }
  return isForeignPointer(call.calleeType()) ? nullptr : shapeOf(types, *call.calleeType());
}

void CallGraph::addEdges(unsigned caller, Inst& inst) {
  auto link = [&](unsigned from, const void* to) {
    unsigned target = add(to);
    edges[from].push_back(target);
  };
  // Code that is given a closure, as the executor is, may call it at any time.
  if (Function* callee = inst.isCall() ? directCallee(inst) : nullptr; callee && !callee->isDefined())
    for (Type param : callee->type->params()) {
      if (Type wrapped = types.optionalWrapped(param)) param = wrapped;
      if (const auto* closure = dyn_cast<FunctionType>(param)) link(foreign, shapeOf(types, *closure));
    }
  if (inst.isCall() || inst.opcode == Opcode::Once) return link(caller, keyOf(inst));
  bool isFromBits = isBuiltin(inst, BuiltinId::Reinterpret) || isBuiltin(inst, BuiltinId::LoadRaw);
  if (isFromBits && isa<FunctionType>(inst.type) && !isForeignPointer(inst.type))
    return link(add(shapeOf(types, *cast<FunctionType>(inst.type))), this);
  if (inst.opcode != Opcode::FunctionRef && !inst.slot) return;
  const void* callee = inst.slot ? static_cast<void*>(inst.slot) : inst.function;
  for (Use* use = inst.firstUse; use; use = use->next) {
    Inst& user = *use->user;
    if (user.isCall() && use->index() == 0) continue;
    Type value = isPartialApply(user) && use->index() == 0 ? user.type : inst.type;
    link(isForeignPointer(user.type) ? foreign : add(shapeOf(types, *cast<FunctionType>(value))), callee);
  }
}

void CallGraph::propagate() {
  auto all = llvm::to_vector(llvm::seq<unsigned>(edges.size()));
  std::vector<unsigned> order;
  inPostOrder<unsigned>(
      all, [&](unsigned node) { return edges[node]; }, [&](unsigned node) { order.push_back(node); });
  for (bool changed = true; changed;) {
    changed = false;
    for (unsigned node : order) {
      for (unsigned callee : edges[node]) {
        if (!facts[callee].test(facts[node])) continue;
        facts[node] |= facts[callee];
        changed = true;
      }
    }
  }
}

}  // namespace apus::opt
