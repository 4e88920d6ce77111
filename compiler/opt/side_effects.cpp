#include "opt/side_effects.h"

#include "opt/pass.h"

namespace apus::opt {
namespace {

bool writesUntyped(const Inst& inst) {
  return isBuiltin(inst, BuiltinId::StoreRaw) || isBuiltin(inst, BuiltinId::Memcpy) ||
         isBuiltin(inst, BuiltinId::Memmove) || isBuiltin(inst, BuiltinId::Memset);
}

bool touchesRawMemory(Inst& inst) {
  if (writesUntyped(inst) || isBuiltin(inst, BuiltinId::LoadRaw)) return true;
  // A weak or unowned reference keeps its object alive no more than a pointer does.
  if (inst.opcode == Opcode::StrongCopy) return true;
  if (isAddressProjection(inst) && inst.effects() == Effects::None) return false;
  // A reference that is made from bits retains whatever they point to.
  if (isBuiltin(inst, BuiltinId::Reinterpret)) return isa<BuiltinType>(inst.operand(0)->type);
  return llvm::any_of(inst.operands, [](Use& use) {
    if (!use.value->isAddress) return false;
    Value* root = use.value;
    while (Inst* projection = instIf(root, isAddressProjection)) root = projection->operand(0);
    return root->as(Opcode::PointerToAddress) != nullptr;
  });
}

bool destroysFields(const Function& function) {
  Entry entry = function.ref.entry;
  return entry == Entry::Destroyer || entry == Entry::Deallocator;
}

}  // namespace

SideEffects::SideEffects(Lifetimes& lifetimes) : lifetimes(lifetimes), deinitSummary(FactCount, true) {}

SideEffects::SideEffects(TypeContext& types, Program& program, Lifetimes& lifetimes) : lifetimes(lifetimes) {
  graph.emplace(types, program, FactCount,
                [&](Function& function, llvm::BitVector& summary) { summarise(function, summary); });
  llvm::BitVector& foreign = graph->factsOf(CallGraph::foreign);
  graph->factsOf(CallGraph::sealed) = foreign.set(UsesRaw).set(WritesUntyped);
  // With a callback there may be another thread, whose writes become visible at any call of C.
  if (graph->hasCallbacks()) foreign.set(WritesAnything);
  graph->propagate();
  for (auto& function : program.functions)
    if (isArithmetic(types, *function)) graph->factsOf(graph->nodeOf(*function)).reset();

  deinitSummary.resize(FactCount);
  for (auto& [type, runtimeType] : program.runtimeTypes)
    if (runtimeType.deallocator && lifetimes.hasUserDeinit(type))
      deinitSummary |= graph->factsOf(graph->nodeOf(*runtimeType.deallocator));
  // Elements are moved as bytes only after their collection has been tested for uniqueness.
  deinitSummary.reset(WritesUntyped);
}

void SideEffects::forEachDisturbed(Inst& inst, function_ref<void(Value*)> visit) const {
  switch (inst.opcode) {
    case Opcode::LoadTake:
    case Opcode::StoreAssign:
    case Opcode::DestroyAddr:
    case Opcode::ExistentialPayloadAddr:
    case Opcode::AddressToPointer:
    case Opcode::PartialApplyOnStack:
    case Opcode::Builtin:
    case Opcode::Apply:
    case Opcode::TryApply:
      for (Use& use : inst.operands)
        if (use.value->isAddress && !lifetimes.isTrivial(use.value->type)) visit(use.value);
      break;
    default: break;
  }
}

void SideEffects::summarise(Function& function, llvm::BitVector& summary) {
  for (Block& block : function.blocks) {
    for (Inst& inst : block.insts) {
      if (!summary[UsesRaw] && touchesRawMemory(inst)) summary.set(UsesRaw);
      if (writesUntyped(inst)) summary.set(WritesUntyped);
      if (isBuiltin(inst, BuiltinId::Release)) summary.set(WritesAnything);
      // Nobody can be borrowing from an object that is being destroyed.
      if (inst.opcode == Opcode::DestroyAddr && destroysFields(function)) continue;
      forEachDisturbed(inst, [&](Value* address) {
        Location location(address);
        if (location.kind == Location::Kind::Local) return;
        // No caller can be borrowing from an object that is made during the call.
        if (location.kind == Location::Kind::Field &&
            stripConversions(location.owner())->as(Opcode::AllocRef))
          return;
        if (location.kind == Location::Kind::Captured) return void(summary.set(WritesCaptured));
        if (location.kind == Location::Kind::Box) summary.set(WritesBox);
        if (location.kind == Location::Kind::Raw) summary.set(WritesRaw);
        unsigned bit = familyBits.try_emplace(location.family, FactCount + familyBits.size()).first->second;
        if (bit >= summary.size()) summary.resize(bit + 1);
        summary.set(bit);
      });
    }
  }
}

bool SideEffects::mentions(const llvm::BitVector& summary, const Location& location, bool isExposed) const {
  if (isExposed && (summary[WritesCaptured] || summary[WritesRaw] || summary[WritesUntyped])) return true;
  switch (location.kind) {
    case Location::Kind::Local: return false;
    case Location::Kind::Captured: return summary[WritesCaptured] || summary[WritesBox];
    case Location::Kind::Box:
      if (summary[WritesCaptured]) return true;
      break;
    case Location::Kind::Raw:
      if (summary[WritesUntyped]) return true;
      break;
    default: break;
  }
  unsigned bit = familyBits.lookup(location.family);
  return summary[WritesAnything] || (bit != 0 && bit < summary.size() && summary[bit]);
}

const llvm::BitVector* SideEffects::summaryOfCall(Inst& inst) const {
  if (!inst.isCall() && inst.opcode != Opcode::Once) return nullptr;
  // In an open world, that has every fact.
  return graph ? &graph->factsOf(graph->calleeOf(inst)) : &deinitSummary;
}

bool SideEffects::disturbs(Inst& inst, const Location& location, bool isExposed) const {
  if (writesUntyped(inst)) return isExposed || location.kind == Location::Kind::Raw;
  if (isBuiltin(inst, BuiltinId::Release)) return location.kind != Location::Kind::Local;
  bool isDisturbed = false;
  forEachDisturbed(inst, [&](Value* address) {
    Location other(address);
    bool isIndirect = other.kind == Location::Kind::Raw || other.kind == Location::Kind::Captured;
    isDisturbed |= other.overlaps(location) || (isExposed && isIndirect);
  });
  const llvm::BitVector* summary = summaryOfCall(inst);
  return isDisturbed || (summary && mentions(*summary, location, isExposed));
}

bool SideEffects::isDisturbedByDeinit(const Location& location, bool isExposed) const {
  return mentions(deinitSummary, location, isExposed);
}

bool SideEffects::usesRawMemory(Inst& inst) const {
  const llvm::BitVector* summary = summaryOfCall(inst);
  return (summary && summary->test(UsesRaw)) || touchesRawMemory(inst);
}

void summariseEffects(PassContext& context) {
  if (context.open)
    context.sideEffects.emplace(context.lifetimes);
  else
    context.sideEffects.emplace(context.types, context.program, context.lifetimes);
}

}  // namespace apus::opt
