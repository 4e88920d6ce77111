// Finds code that is well typed but can hardly be what was meant.
#include "sema/solver/availability.h"
#include "sema/usage/checker.h"
#include "syntax/lexer.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>
#include <llvm/Support/Error.h>

namespace apus::usage {
namespace {

/// Whether `a` and `b` name the same stored variable, or the same stored property of one.
bool isSamePlace(Sema& sema, const Expr& a, const Expr& b) {
  const auto *first = dyn_cast<StorageExpr>(&a), *second = dyn_cast<StorageExpr>(&b);
  if (!first || !second || first->decl != second->decl || !sema.hasStorage(*first->decl) ||
      first->decl->isObserved())
    return false;
  return !first->base || isSamePlace(sema, *first->base, *second->base);
}

bool isFreshObject(const Expr& value) {
  if (const auto* conversion = dyn_cast<ConversionExpr>(&value)) return isFreshObject(*conversion->operand);
  const auto* call = dyn_cast<InvokeExpr>(&value);
  return call && isa<FuncDecl>(call->callee) && cast<FuncDecl>(call->callee)->funcKind == FuncKind::Init;
}

class SuspectCodeChecker final : public Checker {
 public:
  SuspectCodeChecker(Sema& sema, Decl& owner)
      : Checker(sema),
        lacksSelf(isa<ParamDecl>(owner) ? owner.parent->isMember()
                                        : isa<PatternBindingDecl>(owner) && owner.isMember()) {}

  void visitFunction(FuncDecl& function) override {
    SaveAndRestore inside(current, &function);
    Checker::visitFunction(function);
  }

  void visitBinding(PatternBindingDecl& binding) override {
    Checker::visitBinding(binding);
    auto* named = dyn_cast<VariablePattern>(binding.pattern);
    if (!binding.initialValue || binding.variables.size() != 1 || binding.variables[0]->isImplicit) return;
    checkLifetime(*binding.variables[0], *binding.initialValue);
    Type type = named ? named->type : nullptr;
    if (type && types.is(type, Known::Array)) type = type->children[0];
    if (type && (type->isVoid() || types.is(type, Known::Never)) && !binding.has(Modifier::Async) &&
        !named->variable->name.text().starts_with("_"))
      diagnostics.warning(named->loc, "'{0}' has the type '{1}', since its initial value gives nothing",
                          named->variable->name, named->type);
  }

  void visitExpr(Expr& expr) override {
    if (lacksSelf && isa<TypeExpr>(expr)) checkNotSelf(expr);
    if (isa<IntegerLiteralExpr, FloatLiteralExpr>(expr)) checkFloatLiteral(expr);
    if (auto* call = dyn_cast<InvokeExpr>(&expr)) checkConversion(*call);
    auto* assignment = dyn_cast<AssignExpr>(&expr);
    auto* target = assignment ? dyn_cast<StorageExpr>(assignment->target) : nullptr;
    if (!target || expr.isImplicit) {
      if (isOwnProperty(expr, FuncKind::Getter))
        diagnostics.warning(expr.loc, "reading '{0}' here calls this getter again", current->name);
      return Checker::visitExpr(expr);
    }
    if (FuncDecl* setter = target->decl->setter;
        setter && isRestrictedAt(availabilityOf(*setter), {setter->file, current}) &&
        availabilityOf(*setter).isUnavailable)
      diagnostics.error(target->loc, "the setter of '{0}' is unavailable", target->decl->name);
    if (isSamePlace(sema, *target, *assignment->value))
      diagnostics.error(expr.loc, "this assigns '{0}' to itself", target->decl->name);
    if (isOwnProperty(*target, FuncKind::Setter))
      diagnostics.warning(target->loc, "setting '{0}' here calls this setter again", current->name);
    if (isOwnProperty(*target, FuncKind::WillSet))
      diagnostics.warning(target->loc, "the new value of '{0}' is about to overwrite this one",
                          current->name);
    checkLifetime(*target->decl, *assignment->value);
    Checker::visitExpr(*target);
    walk(assignment->value);
  }

 private:
  /// Whether `use` names, without `self.`, the variable whose accessor of `kind` it is in.
  bool isOwnProperty(const Expr& use, FuncKind kind) const {
    const auto* storage = dyn_cast<StorageExpr>(&use);
    return storage && current && current->funcKind == kind && storage->decl == current->parent &&
           isa<VarDecl>(storage->decl) && !storage->isSuper &&
           (!storage->base ||
            (storage->base->isImplicit && variableNamedBy(*storage->base) == sema.selfParam(*current)));
  }

  /// With no `self` to say which class `Self` is, checking has taken the class itself.
  void checkNotSelf(const Expr& named) {
    NominalDecl* nominal = named.type->children[0]->nominal();
    if (!nominal || !nominal->isClass() || !named.loc) return;
    const SourceBuffer& buffer = sema.context.sources.bufferOf(named.loc);
    if (Lexer(buffer, diagnostics).lex(buffer.byteAt(named.loc)).text() == "Self")
      diagnostics.error(named.loc, "no object says which class 'Self' is here; write '{0}'", nominal->name)
          .fixIt({named.loc, named.loc.advanced(4)}, nominal->name.text());
  }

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

  /// Rejects `Int(1e30)` and its like.
  void checkConversion(const InvokeExpr& call) {
    if (call.callee->name != "init" || !call.callee->file->module->isLibrary || call.arguments.size() != 1 ||
        paramsOf(*call.callee)[0]->label)
      return;
    auto found = floatValue(*call.arguments[0]);
    const BuiltinType* target = found ? types.wrappedBuiltin(call.type) : nullptr;
    if (!target || target->builtin != BuiltinKind::Integer) return;
    llvm::APSInt result(target->bits, /*isUnsigned=*/call.type->nominal()->name.text().starts_with("U"));
    bool isExact = false;
    if (found->first.convertToInteger(result, llvm::APFloat::rmTowardZero, &isExact) ==
            llvm::APFloat::opInvalidOp ||
        (result.isUnsigned() && found->first.isNegative() && !found->first.isZero()))
      diagnostics.error(call.loc, "this number is outside the range of '{0}'", call.type);
  }

  void checkLifetime(const Decl& variable, const Expr& value) {
    if ((variable.has(Modifier::Weak) || variable.has(Modifier::Unowned)) && isFreshObject(value))
      diagnostics.warning(value.loc, "nothing keeps this object alive, since '{0}' does not own it",
                          variable.name);
  }

  bool lacksSelf;  ///< It is an initial value or default argument of a member.
  FuncDecl* current = nullptr;
};

}  // namespace

std::unique_ptr<Checker> makeSuspectCodeChecker(Sema& sema, Decl& owner) {
  return std::make_unique<SuspectCodeChecker>(sema, owner);
}

}  // namespace apus::usage
