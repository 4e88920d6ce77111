#include "sil/fold.h"

namespace apus::sil {
namespace {

std::optional<FoldedInteger> foldUnary(const Inst& builtin, const APInt& a) {
  const auto* type = dyn_cast<BuiltinType>(builtin.type);
  if (!type || type->builtin != BuiltinKind::Integer) return std::nullopt;
  switch (builtin.builtin) {
    case BuiltinId::Ctlz: return {{APInt(type->bits, a.countl_zero())}};
    case BuiltinId::Cttz: return {{APInt(type->bits, a.countr_zero())}};
    case BuiltinId::Ctpop: return {{APInt(type->bits, a.popcount())}};
    case BuiltinId::Bswap: return {{a.byteSwap()}};
    case BuiltinId::Sresize: return {{a.sextOrTrunc(type->bits)}};
    case BuiltinId::Uresize: return {{a.zextOrTrunc(type->bits)}};
    case BuiltinId::AssumeNonNegative:
    case BuiltinId::Likely:
    case BuiltinId::Unlikely: return {{a}};
    default: return std::nullopt;
  }
}

std::optional<FoldedInteger> foldDivision(BuiltinId id, const APInt& a, const APInt& b) {
  if (b.isZero()) return std::nullopt;
  if (id == BuiltinId::Udiv) return {{a.udiv(b)}};
  if (id == BuiltinId::Urem) return {{a.urem(b)}};
  if (a.isMinSignedValue() && b.isAllOnes()) return std::nullopt;
  return {{id == BuiltinId::Sdiv ? a.sdiv(b) : a.srem(b)}};
}

std::optional<FoldedInteger> foldBinary(BuiltinId id, const APInt& a, const APInt& b) {
  auto truth = [](bool value) { return FoldedInteger{APInt(1, value ? 1 : 0)}; };
  auto checked = [&](APInt (APInt::*operation)(const APInt&, bool&) const) {
    bool overflows = false;
    APInt value = (a.*operation)(b, overflows);
    return FoldedInteger{value, overflows};
  };
  auto amount = [&] { return static_cast<unsigned>(b.urem(a.getBitWidth())); };
  switch (id) {
    case BuiltinId::Add: return {{a + b}};
    case BuiltinId::Sub: return {{a - b}};
    case BuiltinId::Mul: return {{a * b}};
    case BuiltinId::Sdiv:
    case BuiltinId::Udiv:
    case BuiltinId::Srem:
    case BuiltinId::Urem: return foldDivision(id, a, b);
    case BuiltinId::And: return {{a & b}};
    case BuiltinId::Or: return {{a | b}};
    case BuiltinId::Xor: return {{a ^ b}};
    case BuiltinId::Shl: return {{a.shl(amount())}};
    case BuiltinId::Ashr: return {{a.ashr(amount())}};
    case BuiltinId::Lshr: return {{a.lshr(amount())}};
    case BuiltinId::SaddWithOverflow: return checked(&APInt::sadd_ov);
    case BuiltinId::UaddWithOverflow: return checked(&APInt::uadd_ov);
    case BuiltinId::SsubWithOverflow: return checked(&APInt::ssub_ov);
    case BuiltinId::UsubWithOverflow: return checked(&APInt::usub_ov);
    case BuiltinId::SmulWithOverflow: return checked(&APInt::smul_ov);
    case BuiltinId::UmulWithOverflow: return checked(&APInt::umul_ov);
    case BuiltinId::CmpEq: return truth(a == b);
    case BuiltinId::CmpNe: return truth(a != b);
    case BuiltinId::CmpSlt: return truth(a.slt(b));
    case BuiltinId::CmpSle: return truth(a.sle(b));
    case BuiltinId::CmpUlt: return truth(a.ult(b));
    case BuiltinId::CmpUle: return truth(a.ule(b));
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<FoldedInteger> foldBuiltin(const Inst& builtin, ArrayRef<APInt> operands) {
  if (operands.size() == 1) return foldUnary(builtin, operands[0]);
  if (operands.size() == 2) return foldBinary(builtin.builtin, operands[0], operands[1]);
  return std::nullopt;
}

}  // namespace apus::sil
