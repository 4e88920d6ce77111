#include "opt/cost.h"

namespace apus::opt {
namespace {

bool isUnlikelyEdge(Inst& terminator, const Block& target) {
  if (terminator.opcode == Opcode::TryApply) return terminator.successors[1] == &target;
  if (terminator.opcode != Opcode::CondBr) return false;
  return asBuiltin(terminator.operand(0),
                   terminator.successors[0] == &target ? BuiltinId::Unlikely : BuiltinId::Likely);
}

/// Whether one turn of `loop` takes little time, counting the calls that it always makes.
bool isSmall(PassContext& context, const Loop& loop, const Dominators& dominators) {
  constexpr unsigned smallLoop = 300, smallCallee = 100;
  unsigned size = 0;
  for (Block* block : loop.blocks) {
    bool alwaysRuns = dominators.dominates(*block, *loop.blocks.back());
    for (Inst& inst : block->insts) {
      size += sizeOf(inst);
      Profile callee = alwaysRuns && inst.isCall() ? context.profiles.lookup(directCallee(inst)) : Profile();
      if (callee.doesMuchWork && callee.size > smallCallee) size += callee.size;
    }
  }
  return size <= smallLoop;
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
  bool runsOnce = context.rareFunctions.contains(&function);
  llvm::BitVector isInSmallLoop(function.blockCount);
  for (const Loop& loop : loops.all()) {
    if (!isSmall(context, loop, dominators)) continue;
    for (Block* block : loop.blocks) isInSmallLoop.set(block->number);
  }
  for (Block* block : dominators.order) {
    Opcode exit = block->terminator().opcode;
    if (exit == Opcode::Trap || exit == Opcode::Unreachable) continue;
    auto leadsHere = [&](Block* source) {
      return isLikely[source->number] && !isUnlikelyEdge(source->terminator(), *block);
    };
    if (block != &function.entry() && llvm::none_of(dominators.predecessors.of(*block), leadsHere)) continue;
    isLikely.set(block->number);
    bool isInLoop = loops.depth(*block) > 0;
    heats[block->number] = isInSmallLoop[block->number] ? Heat::Hot
                           : runsOnce && !isInLoop      ? Heat::Cold
                                                        : Heat::Normal;
    doesMuchWork |= isInLoop || llvm::any_of(block->insts, [](Inst& inst) { return inst.isCall(); });
  }
}

void findRareFunctions(PassContext& context) {
  DenseSet<const Function*> frequent;
  for (auto& [type, runtimeType] : context.program.runtimeTypes) frequent.insert(runtimeType.deallocator);
  std::vector<Function*> order;
  forEachBottomUp(context.program, [&](Function& function) { order.push_back(&function); });
  DenseSet<const Function*> earlier;
  for (Function* function : order) {
    // A function that names one that comes later is part of a recursion.
    forEachReference(*function, [&](Function& named) {
      if (!earlier.contains(&named)) frequent.insert(&named);
    });
    earlier.insert(function);
  }
  for (Function* function : llvm::reverse(order)) {
    if (!frequent.contains(function) && (!function->isExported || function == context.program.main))
      context.rareFunctions.insert(function);
    HeatMap heatMap(context, *function);
    for (Block& block : function->blocks) {
      for (Inst& inst : block.insts) {
        if (inst.slot) frequent.insert_range(targetsOf(*inst.slot));
        if (inst.opcode != Opcode::FunctionRef) continue;
        auto isColdCall = [&](Use* use) {
          return use->user->isCall() && use->index() == 0 && heatMap.of(*use->user->block) == Heat::Cold;
        };
        if (!llvm::all_of(inst.uses(), isColdCall)) frequent.insert(inst.function);
      }
    }
  }
}

}  // namespace apus::opt
