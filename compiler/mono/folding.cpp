// What concrete types and constants decide: facts about types, branches, and ownership of trivial values.
#include "mono/casts.h"
#include "mono/emitter.h"
#include "sil/fold.h"

namespace apus::mono {
namespace {

using sil::BuiltinId;

const APInt* constantOf(Value* value) {
  Inst* literal = value->as(Opcode::IntegerLiteral);
  return literal ? literal->integer : nullptr;
}

/// The operand that a projection would give, if `aggregate` was made in sight.
Value* partOf(Value* aggregate, Opcode projection, unsigned index) {
  auto* made = dyn_cast<Inst>(sourceOf(aggregate));
  if (!made) return nullptr;
  if (projection == Opcode::EnumData || projection == Opcode::TakeEnumData)
    return made->opcode == Opcode::Enum && made->index == index ? made->operand(0) : nullptr;
  return made->opcode == Opcode::Struct || made->opcode == Opcode::Tuple ? made->operand(index) : nullptr;
}

/// Whether only the compiler's own checks, which are over, can find a conflicting access to `address`.
bool needsNoTracking(Value* address) {
  while (address->as(Opcode::StructElementAddr) || address->as(Opcode::TupleElementAddr))
    address = cast<Inst>(address)->operand(0);
  return address->isArgument || address->as(Opcode::AllocStack) || address->as(Opcode::PointerToAddress);
}

}  // namespace

Value* sourceOf(Value* value) {
  auto* inst = dyn_cast<Inst>(value);
  if (!inst) return value;
  switch (inst->opcode) {
    case Opcode::CopyValue: return sourceOf(inst->operand(0));
    case Opcode::StructExtract:
    case Opcode::TupleExtract:
    case Opcode::EnumData:
    case Opcode::TakeEnumData: {
      Value* part = partOf(inst->operand(0), inst->opcode, inst->index);
      return part ? sourceOf(part) : value;
    }
    default: return value;
  }
}

Value* Emitter::foldBuiltin(Type type, ArrayRef<Value*> operands, const sil::Payload& payload) {
  auto number = [&](uint64_t value) { return integer(type, APInt(64, value)); };
  auto layout = [&]() -> const Layout& { return specialiser.layoutOf(payload.substitutions[0]); };
  switch (payload.builtin) {
    case BuiltinId::SizeOf: return number(layout().size);
    case BuiltinId::StrideOf: return number(layout().stride());
    case BuiltinId::AlignOf: return number(layout().alignment);
    case BuiltinId::IsTrivial: return number(sil::isTrivial(types, payload.substitutions[0]));
    case BuiltinId::IsSameType: {
      std::optional<bool> isSame = payload.substitutions[0] == payload.substitutions[1];
      if (specialiser.deep)
        isSame = specialiser.deep->decide(
            {RequirementKind::SameType, payload.substitutions[0], nullptr, payload.substitutions[1]});
      return isSame ? number(*isSame) : nullptr;
    }
    case BuiltinId::IsDebug:
      return number(!types.context.options.isOptimising() || specialiser.prebuilt.isBeingBuilt);
    default: break;
  }

  SmallVector<APInt, 2> constants;
  for (Value* operand : operands) {
    const APInt* constant = constantOf(operand);
    if (!constant) return nullptr;
    constants.push_back(*constant);
  }
  Inst builtin;
  builtin.builtin = payload.builtin;
  builtin.type = type;
  std::optional<sil::FoldedInteger> result = sil::foldBuiltin(builtin, constants);
  if (!result) return nullptr;
  if (!result->overflows) return integer(type, result->value);
  return aggregate(
      type, {integer(type->children[0], result->value), integer(type->children[1], *result->overflows)});
}

Value* Emitter::fold(Opcode opcode, Type type, ArrayRef<Value*> operands, const sil::Payload& payload) {
  auto isTrivialOperand = [&] { return sil::isTrivial(types, operands[0]->type); };
  switch (opcode) {
    case Opcode::CopyValue: return copy(operands[0]);
    case Opcode::DestroyValue:
    case Opcode::DestroyAddr:
    case Opcode::EndBorrow:
      if (isTrivialOperand()) return nullptr;
      break;
    case Opcode::FixLifetime:
      if (!operands[0]->isAddress && isTrivialOperand()) return nullptr;
      break;
    case Opcode::LoadBorrow:
    case Opcode::LoadTake:
      if (isTrivialOperand()) opcode = Opcode::LoadCopy;
      break;
    case Opcode::StoreAssign:
      if (isTrivialOperand()) opcode = Opcode::StoreInit;
      break;

    case Opcode::BeginAccess:
    case Opcode::EndAccess:
      if (needsNoTracking(operands[0])) return operands[0];
      break;

    case Opcode::Struct:
      if (Inst* field = operands.size() == 1 ? operands[0]->as(Opcode::StructExtract) : nullptr)
        if (field->operand(0)->type == type && isTrivialOperand()) return field->operand(0);
      break;
    case Opcode::TakeEnumData:
      if (!isTrivialOperand()) break;
      opcode = Opcode::EnumData;
      [[fallthrough]];
    case Opcode::EnumData:
    case Opcode::StructExtract:
    case Opcode::TupleExtract:
      // Any other part has been consumed by the aggregate.
      if (Value* part = partOf(operands[0], opcode, payload.index); part && sil::isTrivial(types, type))
        return part;
      break;

    case Opcode::Convert:
    case Opcode::ConvertBorrowed: return convert(opcode, operands[0], type);
    case Opcode::CondFail:
      if (const APInt* fails = constantOf(operands[0]); fails && fails->isZero()) return nullptr;
      break;
    case Opcode::Builtin:
      if (Value* result = foldBuiltin(type, operands, payload)) return result;
      break;

    case Opcode::OpenExistential: return operands[0];
    case Opcode::InitExistential: return erase(operands[0], type);
    case Opcode::ValueMetatype: return typeOf(operands[0], type);
    case Opcode::CheckedCast: return emitCast(*this, operands[0], types.optionalWrapped(type));
    default: break;
  }
  return emit(opcode, type, operands, payload);
}

std::optional<unsigned> Emitter::knownSuccessor(const Inst& terminator, Value* operand) {
  uint64_t key = 0;
  if (terminator.opcode == Opcode::SwitchEnum) {
    Inst* made = sourceOf(operand)->as(Opcode::Enum);
    if (!made) return std::nullopt;
    key = made->index;
  } else {
    const APInt* constant = constantOf(operand);
    if (!constant) return std::nullopt;
    key = constant->zextOrTrunc(64).getZExtValue();
    if (terminator.opcode == Opcode::CondBr) return key != 0 ? 0 : 1;
  }
  // A narrow integer's cases may have been written with or without their sign.
  unsigned width = terminator.opcode == Opcode::SwitchEnum ? 64 : constantOf(operand)->getBitWidth();
  uint64_t mask = llvm::maskTrailingOnes<uint64_t>(std::min(width, 64U));
  size_t position = llvm::find_if(terminator.cases, [&](uint64_t each) { return (each & mask) == key; }) -
                    terminator.cases.begin();
  return position < terminator.successors.size() ? std::optional<unsigned>(position) : std::nullopt;
}

}  // namespace apus::mono
