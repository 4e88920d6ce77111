// Finds number literals that their floating-point type cannot hold, or that are converted to an integer type
// that cannot.
#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>
#include <llvm/Support/Error.h>

#include "sema/usage/checker.h"

namespace apus::usage {
namespace {

class NumberChecker final : public Checker {
 public:
  using Checker::Checker;

  void visitExpr(Expr& expr) override {
    checkFloatLiteral(expr);
    if (auto* call = dyn_cast<InvokeExpr>(&expr)) checkConversion(*call);
    Checker::visitExpr(expr);
  }

 private:
  /// The value of a literal of a floating-point type, and how it was rounded.
  std::optional<std::pair<llvm::APFloat, llvm::APFloat::opStatus>> floatValue(const Expr& literal) {
    const BuiltinType* builtin =
        isa<IntegerLiteralExpr, FloatLiteralExpr>(literal) ? types.wrappedBuiltin(literal.type) : nullptr;
    if (!builtin || builtin->builtin != BuiltinKind::Float || (builtin->bits != 32 && builtin->bits != 64))
      return std::nullopt;
    llvm::APFloat value(builtin->bits == 32 ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble());
    constexpr auto nearest = llvm::APFloat::rmNearestTiesToEven;
    if (const auto* integer = dyn_cast<IntegerLiteralExpr>(&literal)) {
      auto status = value.convertFromAPInt(integer->value().value_or(APInt()), /*IsSigned=*/true, nearest);
      return std::pair(value, status);
    }
    const auto& number = cast<FloatLiteralExpr>(literal);
    auto status = llvm::expectedToOptional(value.convertFromString(number.digits, nearest));
    return std::pair(number.isNegative ? -value : value, status.value_or(llvm::APFloat::opOK));
  }

  void checkFloatLiteral(const Expr& literal) {
    auto found = floatValue(literal);
    if (!found || found->second == llvm::APFloat::opOK) return;
    if (isa<IntegerLiteralExpr>(literal) || found->first.isInfinity() || found->first.isZero())
      diagnostics.warning(literal.loc, "'{0}' cannot hold this number exactly, so it becomes {1}",
                          literal.type, toText(found->first));
  }

  static std::string toText(const llvm::APFloat& value) {
    llvm::SmallString<32> text;
    value.toString(text, /*FormatPrecision=*/0, /*FormatMaxPadding=*/20);
    return StringRef(text).ltrim('+').lower();
  }

  /// Rejects `Int(1e30)` and its like, also where a local constant names the literal.
  void checkConversion(const InvokeExpr& call) {
    if (call.callee->name != "init" || !isInLibrary(*call.callee) || call.arguments.size() != 1 ||
        paramsOf(*call.callee)[0]->label)
      return;
    VarDecl* named = variableNamedBy(*call.arguments[0]);
    bool isConstant = named && named->isLet && named->isLocal() && named->binding &&
                      named->binding->initialValue &&
                      isa<VariablePattern, TypedPattern>(named->binding->pattern);
    auto found = floatValue(isConstant ? *named->binding->initialValue : *call.arguments[0]);
    const BuiltinType* target = found ? types.wrappedBuiltin(call.type) : nullptr;
    if (!target || target->builtin != BuiltinKind::Integer) return;
    llvm::APSInt result(target->bits, /*isUnsigned=*/call.type->nominal()->name.text().starts_with("U"));
    bool isExact = false;
    if (found->first.convertToInteger(result, llvm::APFloat::rmTowardZero, &isExact) ==
            llvm::APFloat::opInvalidOp ||
        (result.isUnsigned() && found->first.isNegative() && !found->first.isZero()))
      diagnostics.error(call.loc, "this number is outside the range of '{0}'", call.type);
  }
};

}  // namespace

std::unique_ptr<Checker> makeNumberChecker(Sema& sema, Decl& owner) {
  return std::make_unique<NumberChecker>(sema);
}

}  // namespace apus::usage
