// Evaluates builtins whose operands are constants, and applies the identities that need only one.
#include "opt/fold.h"
#include "sil/fold.h"

namespace apus::opt {
namespace {

using enum BuiltinId;

const BuiltinType* builtinOfKind(Type type, BuiltinKind kind) {
  const auto* builtin = dyn_cast<BuiltinType>(type);
  return builtin && builtin->builtin == kind ? builtin : nullptr;
}

const llvm::fltSemantics& semanticsOf(Type type) {
  switch (cast<BuiltinType>(type)->bits) {
    case 16: return llvm::APFloat::IEEEhalf();
    case 32: return llvm::APFloat::IEEEsingle();
    case 80: return llvm::APFloat::x87DoubleExtended();
    default: return llvm::APFloat::IEEEdouble();
  }
}

Value* floatLiteral(Builder& builder, Type type, const llvm::APFloat& value) {
  return builder.emit(Opcode::FloatLiteral, type, {}, {.integer = builder.lasting(value.bitcastToAPInt())});
}

Value* foldIdentity(BuiltinId id, Value* variable, Value* constant) {
  const APInt& bits = *constantOf(constant);
  if (id == And) return bits.isZero() ? constant : bits.isAllOnes() ? variable : nullptr;
  if (id == Or) return bits.isZero() ? variable : bits.isAllOnes() ? constant : nullptr;
  if (id == Mul) return bits.isZero() ? constant : bits.isOne() ? variable : nullptr;
  if (id != Add && id != Xor) return nullptr;
  if (bits.isZero()) return variable;
  Inst* inner = id == Xor ? asBuiltin(variable, Xor) : nullptr;
  const APInt* innerBits = inner ? constantOf(inner->operand(1)) : nullptr;
  return innerBits && *innerBits == bits ? inner->operand(0) : nullptr;
}

Value* foldIntegers(Builder& builder, Inst& inst) {
  SmallVector<APInt, 2> operands;
  for (Use& use : inst.operands) {
    const APInt* constant = constantOf(use.value);
    if (!constant) return nullptr;
    operands.push_back(*constant);
  }
  std::optional<FoldedInteger> folded = sil::foldBuiltin(inst, operands);
  if (!folded) return nullptr;
  if (!folded->overflows) return builder.integer(inst.type, folded->value);
  Value* partial = builder.integer(inst.type->children[0], folded->value);
  return builder.aggregate(inst.type,
                           {partial, builder.integer(inst.type->children[1], APInt(1, *folded->overflows))});
}

Value* foldBinary(Inst& inst) {
  if (constantOf(inst.operand(1))) return foldIdentity(inst.builtin, inst.operand(0), inst.operand(1));
  return constantOf(inst.operand(0)) ? foldIdentity(inst.builtin, inst.operand(1), inst.operand(0)) : nullptr;
}

Value* foldOfInteger(Builder& builder, Inst& inst, const APInt& value) {
  if (inst.builtin != Sitofp && inst.builtin != Uitofp) return nullptr;
  llvm::APFloat number(semanticsOf(inst.type));
  number.convertFromAPInt(value, inst.builtin == Sitofp, llvm::APFloat::rmNearestTiesToEven);
  return floatLiteral(builder, inst.type, number);
}

Value* foldOfFloat(Builder& builder, Inst& inst, const Inst& literal) {
  llvm::APFloat number(semanticsOf(literal.type), *literal.integer);
  if (number.isNaN()) return nullptr;
  if (inst.builtin == Fneg) return floatLiteral(builder, inst.type, -number);
  if (inst.builtin != Fresize) return nullptr;
  bool isInexact = false;
  number.convert(semanticsOf(inst.type), llvm::APFloat::rmNearestTiesToEven, &isInexact);
  return floatLiteral(builder, inst.type, number);
}

bool isPlainReference(Type type) { return builtinOfKind(type, BuiltinKind::NativeObject) || type->isClass(); }

Value* foldUnary(Builder& builder, Inst& inst) {
  Value* operand = inst.operand(0);
  bool changesType = inst.builtin == Sresize || inst.builtin == Uresize || inst.builtin == Fresize ||
                     inst.builtin == Reinterpret;
  if (changesType && operand->type == inst.type) return operand;
  if (inst.builtin == Reinterpret) {
    bool keepsReference = isPlainReference(operand->type) && isPlainReference(inst.type);
    return keepsReference ? builder.emit(Opcode::Convert, inst.type, operand) : nullptr;
  }
  if (Inst* made = inst.builtin == EnumTag ? operand->as(Opcode::Enum) : nullptr)
    return builder.integer(inst.type, made->index);
  if (const APInt* value = constantOf(operand)) return foldOfInteger(builder, inst, *value);
  Inst* literal = operand->as(Opcode::FloatLiteral);
  return literal ? foldOfFloat(builder, inst, *literal) : nullptr;
}

}  // namespace

Value* foldBuiltin(PassContext& context, Inst& inst) {
  Builder builder = context.before(inst);
  if (inst.builtin == Zero && builtinOfKind(inst.type, BuiltinKind::Integer))
    return builder.integer(inst.type, 0);
  if (Value* constant = inst.operands.empty() ? nullptr : foldIntegers(builder, inst)) return constant;
  if (inst.operands.size() == 1) return foldUnary(builder, inst);
  return inst.operands.size() == 2 ? foldBinary(inst) : nullptr;
}

}  // namespace apus::opt
