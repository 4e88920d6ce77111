#include "opt/cost.h"

namespace apus::opt {
namespace {

bool isUnlikelyEdge(Inst& terminator, const Block& target) {
  if (terminator.opcode == Opcode::TryApply) return terminator.successors[1] == &target;
  if (terminator.opcode != Opcode::CondBr) return false;
  return asBuiltin(terminator.operand(0),
                   terminator.successors[0] == &target ? BuiltinId::Unlikely : BuiltinId::Likely);
}

}  // namespace

unsigned sizeOf(const Inst& inst) {
  if (isMarker(inst) || isAggregate(inst) || isProjection(inst) || isElementAddress(inst)) return 0;
  switch (inst.opcode) {
    case Opcode::IntegerLiteral:
    case Opcode::FloatLiteral:
    case Opcode::StringLiteral:
    case Opcode::Metatype:
    case Opcode::Undef:
    case Opcode::FunctionRef:
    case Opcode::AllocStack:
    case Opcode::DeallocStack:
    case Opcode::GlobalAddr:
    case Opcode::ProjectBox:
    case Opcode::RefElementAddr:
    case Opcode::AddressToPointer:
    case Opcode::PointerToAddress:
    case Opcode::DebugValue:
    case Opcode::Br:
    case Opcode::Return:
    case Opcode::Unreachable: return 0;
    case Opcode::Builtin:
      return inst.builtin == BuiltinId::Reinterpret || inst.builtin == BuiltinId::OffsetBytes ||
                     inst.builtin == BuiltinId::AssumeNonNegative || inst.builtin == BuiltinId::Likely ||
                     inst.builtin == BuiltinId::Unlikely
                 ? 0
                 : 1;
    case Opcode::Apply:
    case Opcode::TryApply: return 2 + inst.operands.size();
    case Opcode::AllocRef:
    case Opcode::AllocBox:
    case Opcode::PartialApply:
    case Opcode::StoreAssign:
    case Opcode::DestroyAddr: return 4;
    default: return std::max<unsigned>(1, inst.cases.size());
  }
}

unsigned sizeOf(const Function& function) {
  unsigned size = 0;
  for (const Block& block : function.blocks)
    for (const Inst& inst : block.insts) size += sizeOf(inst);
  return size;
}

HeatMap::HeatMap(PassContext& context, Function& function) : heats(function.blockCount, Heat::Cold) {
  Dominators dominators(function);
  Loops loops(function, dominators);
  llvm::BitVector isLikely(function.blockCount);
  bool runsOnce = &function == context.program.main || function.ref.entry == Entry::GlobalInit;
  for (Block* block : dominators.order) {
    Opcode exit = block->terminator().opcode;
    if (exit == Opcode::Trap || exit == Opcode::Unreachable) continue;
    auto leadsHere = [&](Block* source) {
      return isLikely[source->number] && !isUnlikelyEdge(source->terminator(), *block);
    };
    if (block != &function.entry() && llvm::none_of(dominators.predecessors.of(*block), leadsHere)) continue;
    isLikely.set(block->number);
    heats[block->number] = loops.depth(*block) > 0 ? Heat::Hot : runsOnce ? Heat::Cold : Heat::Normal;
  }
}

}  // namespace apus::opt
