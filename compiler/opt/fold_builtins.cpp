// Evaluates builtins whose operands are constants, and applies the identities that need only one.
#include "opt/fold.h"

namespace apus::opt {
namespace {

using enum BuiltinId;

const BuiltinType* builtinOfKind(Type type, BuiltinKind kind) {
  const auto* builtin = dyn_cast<BuiltinType>(type);
  return builtin && builtin->builtin == kind ? builtin : nullptr;
}

const llvm::fltSemantics& semanticsOf(Type type) {
  return cast<BuiltinType>(type)->bits == 32 ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble();
}

Value* floatLiteral(Builder& builder, Type type, const llvm::APFloat& value) {
  const APInt* bits = builder.function.arena.make<APInt>(value.bitcastToAPInt());
  return builder.emit(Opcode::FloatLiteral, type, {}, {.integer = bits});
}

std::optional<APInt> evaluate(BuiltinId id, const APInt& a, const APInt& b) {
  unsigned shift = b.urem(a.getBitWidth());
  bool isDivisor = !b.isZero() && !b.isAllOnes();
  switch (id) {
    case Add: return a + b;
    case Sub: return a - b;
    case Mul: return a * b;
    case And: return a & b;
    case Or: return a | b;
    case Xor: return a ^ b;
    case Shl: return a.shl(shift);
    case Ashr: return a.ashr(shift);
    case Lshr: return a.lshr(shift);
    case Sdiv: return isDivisor ? std::optional(a.sdiv(b)) : std::nullopt;
    case Udiv: return isDivisor ? std::optional(a.udiv(b)) : std::nullopt;
    case Srem: return isDivisor ? std::optional(a.srem(b)) : std::nullopt;
    case Urem: return isDivisor ? std::optional(a.urem(b)) : std::nullopt;
    case CmpEq: return APInt(1, a == b);
    case CmpNe: return APInt(1, a != b);
    case CmpSlt: return APInt(1, a.slt(b));
    case CmpSle: return APInt(1, a.sle(b));
    case CmpUlt: return APInt(1, a.ult(b));
    case CmpUle: return APInt(1, a.ule(b));
    default: return std::nullopt;
  }
}

std::optional<APInt> evaluateChecked(BuiltinId id, const APInt& a, const APInt& b, bool& overflows) {
  switch (id) {
    case SaddWithOverflow: return a.sadd_ov(b, overflows);
    case UaddWithOverflow: return a.uadd_ov(b, overflows);
    case SsubWithOverflow: return a.ssub_ov(b, overflows);
    case UsubWithOverflow: return a.usub_ov(b, overflows);
    case SmulWithOverflow: return a.smul_ov(b, overflows);
    case UmulWithOverflow: return a.umul_ov(b, overflows);
    default: return std::nullopt;
  }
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

Value* foldBinary(Builder& builder, Inst& inst) {
  const APInt* a = constantOf(inst.operand(0));
  const APInt* b = constantOf(inst.operand(1));
  if (!a && !b) return nullptr;
  if (!a || !b) return foldIdentity(inst.builtin, inst.operand(a ? 1 : 0), inst.operand(a ? 0 : 1));
  if (a->getBitWidth() != b->getBitWidth()) return nullptr;
  if (std::optional<APInt> value = evaluate(inst.builtin, *a, *b)) return builder.integer(inst.type, *value);
  bool overflows = false;
  std::optional<APInt> value = evaluateChecked(inst.builtin, *a, *b, overflows);
  if (!value) return nullptr;
  Value* partial = builder.integer(inst.type->children[0], *value);
  return builder.aggregate(inst.type,
                           {partial, builder.integer(inst.type->children[1], APInt(1, overflows))});
}

Value* foldOfInteger(Builder& builder, Inst& inst, const APInt& value) {
  switch (inst.builtin) {
    case Sresize: return builder.integer(inst.type, value);
    case Uresize: return builder.integer(inst.type, value.zextOrTrunc(cast<BuiltinType>(inst.type)->bits));
    case Ctlz: return builder.integer(inst.type, value.countl_zero());
    case Cttz: return builder.integer(inst.type, value.countr_zero());
    case Ctpop: return builder.integer(inst.type, value.popcount());
    case AssumeNonNegative:
    case Likely:
    case Unlikely: return inst.operand(0);
    case Sitofp:
    case Uitofp: {
      llvm::APFloat number(semanticsOf(inst.type));
      number.convertFromAPInt(value, inst.builtin == Sitofp, llvm::APFloat::rmNearestTiesToEven);
      return floatLiteral(builder, inst.type, number);
    }
    default: return nullptr;
  }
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

bool isPlainReference(Type type) {
  return builtinOfKind(type, BuiltinKind::NativeObject) || (type->nominal() && type->nominal()->isClass());
}

Value* foldUnary(Builder& builder, Inst& inst) {
  Value* operand = inst.operand(0);
  bool changesType = inst.builtin == Sresize || inst.builtin == Uresize || inst.builtin == Fresize ||
                     inst.builtin == Reinterpret;
  if (changesType && operand->type == inst.type) return operand;
  if (inst.builtin == Reinterpret) {
    bool keepsReference = isPlainReference(operand->type) && isPlainReference(inst.type);
    return keepsReference ? builder.emit(Opcode::Convert, inst.type, operand) : nullptr;
  }
  if (const APInt* value = constantOf(operand)) return foldOfInteger(builder, inst, *value);
  Inst* literal = operand->as(Opcode::FloatLiteral);
  return literal ? foldOfFloat(builder, inst, *literal) : nullptr;
}

}  // namespace

Value* foldBuiltin(PassContext& context, Inst& inst) {
  Builder builder = context.before(inst);
  if (inst.builtin == Zero && builtinOfKind(inst.type, BuiltinKind::Integer))
    return builder.integer(inst.type, 0);
  if (inst.operands.size() == 1) return foldUnary(builder, inst);
  return inst.operands.size() == 2 ? foldBinary(builder, inst) : nullptr;
}

}  // namespace apus::opt
