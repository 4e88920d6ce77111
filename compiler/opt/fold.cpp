// Rewrites single instructions whose operands say what they will do: a field of an aggregate that was just
// made, arithmetic and branches on constants, a call of a closure that was just made.
#include "opt/fold.h"

#include "opt/dynamic_types.h"

namespace apus::opt {
namespace {

/// For `struct (%x.0, %x.1)`, `%x`; and likewise for tuples and enums.
Value* foldRebuilt(Inst& aggregate) {
  Value* whole = nullptr;
  for (Use& use : aggregate.operands) {
    bool isEnum = aggregate.opcode == Opcode::Enum;
    Inst* part = isEnum ? use.value->as(Opcode::EnumData) : instIf(use.value, isExtract);
    if (!part || part->index != (isEnum ? aggregate.index : use.index())) return nullptr;
    if (part->operand(0)->type != aggregate.type || (whole && whole != part->operand(0))) return nullptr;
    whole = part->operand(0);
  }
  return whole;
}

/// Whether `address` is the count of the storage that all empty collections share.
bool isEmptyCount(Value* address) {
  if (Inst* bits = address->as(Opcode::StructElementAddr)) address = bits->operand(0);
  Inst* field = address->as(Opcode::RefElementAddr);
  return field && asBuiltin(stripConversions(field->operand(0)), BuiltinId::EmptyStorage) &&
         field->decl->name == "count";
}

Value* foldValue(PassContext& context, Inst& inst) {
  if (inst.opcode == Opcode::Builtin) return foldBuiltin(context, inst);
  if (inst.opcode == Opcode::TypeId || inst.opcode == Opcode::IsSubclass) return foldTypeTest(context, inst);
  if (isAggregate(inst)) return foldRebuilt(inst);
  if (inst.operands.empty()) return nullptr;
  if (inst.opcode == Opcode::LoadCopy && isEmptyCount(inst.operand(0)))
    return context.before(inst).integer(inst.type, 0);
  if (inst.opcode == Opcode::Convert && inst.operand(0)->type == inst.type) return inst.operand(0);
  auto* source = dyn_cast<Inst>(inst.operand(0));
  if (!source) return nullptr;
  auto undoes = [&](Opcode opposite) {
    return source->opcode == opposite && !source->operands.empty() && source->operand(0)->type == inst.type
               ? source->operand(0)
               : nullptr;
  };
  switch (inst.opcode) {
    case Opcode::StructExtract:
    case Opcode::TupleExtract: return isAggregate(*source) ? source->operand(inst.index) : nullptr;
    case Opcode::EnumData: return source->index == inst.index ? undoes(Opcode::Enum) : nullptr;
    case Opcode::Convert: return undoes(Opcode::Convert);
    case Opcode::ExistentialPayload: return undoes(Opcode::InitExistential);
    case Opcode::PointerToAddress: return undoes(Opcode::AddressToPointer);
    default: return nullptr;
  }
}

/// Whether a call with the type `seen` may go straight to a function of the type `actual`, given its
/// captures.
bool isCallableAs(const FunctionType& actual, const FunctionType& seen, size_t captureCount) {
  return actual.params().drop_back(captureCount) == seen.params() && actual.result() == seen.result() &&
         actual.traits.isAsync == seen.traits.isAsync;
}

bool foldCall(PassContext& context, Inst& call) {
  bool changed = false;
  Value* callee = stripConversions(call.operand(0));
  Inst* closure = instIf(callee, isPartialApply);
  Inst* reference = (closure ? closure->operand(0) : callee)->as(Opcode::FunctionRef);
  size_t captureCount = closure ? closure->operands.size() - 1 : 0;
  if (reference && reference != call.operand(0) &&
      isCallableAs(*cast<FunctionType>(reference->type), *call.calleeType(), captureCount)) {
    auto operands = call.operandValues();
    operands[0] = reference;
    if (closure) llvm::append_range(operands, llvm::drop_begin(closure->operandValues()));
    call.setOperands(operands);
    changed = true;
  }
  if (call.opcode != Opcode::TryApply || call.calleeType()->traits.throws) return changed;
  Builder builder = context.before(call);
  Value* result = builder.emit(Opcode::Apply, call.calleeType()->result(), call.operandValues());
  builder.br(*call.successors[0], result);
  call.erase();
  return true;
}

bool foldCheck(PassContext& context, Inst& check) {
  const APInt* fails = constantOf(check.operand(0));
  if (!fails) return false;
  if (!fails->isZero()) {
    Block& block = *check.block;
    Builder builder = context.before(check);
    splitBefore(check);
    builder.moveToEnd(block);
    builder.emit(Opcode::Trap, nullptr, {}, {.text = check.text});
  }
  check.erase();
  return true;
}

bool foldBranch(PassContext& context, Inst& branch) {
  Block* target = knownSuccessor(branch, branch.operand(0));
  if (!target && !branch.successors.empty() && llvm::all_equal(branch.successors))
    target = branch.successors[0];
  if (target) {
    replaceWithBranch(context.types, branch, *target);
    return true;
  }
  Inst* negation = branch.opcode == Opcode::CondBr ? asBuiltin(branch.operand(0), BuiltinId::Xor) : nullptr;
  const APInt* mask = negation ? constantOf(negation->operand(1)) : nullptr;
  if (!mask || mask->isZero()) return false;
  branch.operands[0].set(negation->operand(0));
  std::swap(branch.successors[0], branch.successors[1]);
  return true;
}

bool foldInst(PassContext& context, Inst& inst) {
  switch (inst.opcode) {
    case Opcode::Apply:
    case Opcode::TryApply: return foldCall(context, inst);
    case Opcode::CondFail: return foldCheck(context, inst);
    case Opcode::CondBr:
    case Opcode::SwitchEnum:
    case Opcode::SwitchValue: return foldBranch(context, inst);
    case Opcode::LoadTake:
      if (!inst.isUnused()) return false;
      context.before(inst).emit(Opcode::DestroyAddr, nullptr, inst.operand(0));
      inst.erase();
      return true;
    default: break;
  }
  Value* simpler = inst.type ? foldValue(context, inst) : nullptr;
  if (simpler) replace(inst, simpler);
  return simpler != nullptr;
}

/// Folds `marker`, and then the markers that have replaced it.
bool foldMarkers(PassContext& context, Inst& marker) {
  auto& insts = marker.block->insts;
  auto end = std::next(marker.getIterator());
  bool changed = false;
  for (auto current = marker.getIterator(); current != end;) {
    Inst* previous = current == insts.begin() ? nullptr : &*std::prev(current);
    if (foldMarker(context, *current)) {
      changed = true;
      current = previous ? std::next(previous->getIterator()) : insts.begin();
    } else {
      ++current;
    }
  }
  return changed;
}

}  // namespace

bool fold(PassContext& context, Function& function) {
  bool changed = false;
  SmallVector<Inst*, 32> markers;
  for (Block* block : reversePostOrder(function)) {
    for (auto next = block->insts.begin(); next != block->insts.end();) {
      Inst& inst = *next++;
      bool isLast = inst.isTerminator();
      if (isMarker(inst))
        markers.push_back(&inst);
      else
        changed |= foldInst(context, inst);
      if (isLast || next->block != block) break;
    }
  }
  for (Inst* marker : markers) changed |= foldMarkers(context, *marker);
  if (changed) removeUnreachableBlocks(function);
  return changed;
}

}  // namespace apus::opt
