// Finds code that is well typed but can hardly be what was meant.
#include "sema/usage/checker.h"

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
  using Checker::Checker;

  void visitFunction(FuncDecl& function) override {
    SaveAndRestore inside(current, &function);
    Checker::visitFunction(function);
  }

  void visitBinding(PatternBindingDecl& binding) override {
    Checker::visitBinding(binding);
    auto* named = dyn_cast<VariablePattern>(binding.pattern);
    if (!binding.initialValue || binding.variables.size() != 1 || binding.variables[0]->isImplicit) return;
    checkLifetime(*binding.variables[0], *binding.initialValue);
    if (named && named->type && named->type->isVoid() && !binding.has(Modifier::Async) &&
        !named->variable->name.text().starts_with("_"))
      diagnostics.warning(named->loc, "'{0}' has the type '()', since its initial value gives nothing",
                          named->variable->name);
  }

  void visitExpr(Expr& expr) override {
    auto* assignment = dyn_cast<AssignExpr>(&expr);
    auto* target = assignment ? dyn_cast<StorageExpr>(assignment->target) : nullptr;
    if (!target || expr.isImplicit) {
      if (isOwnProperty(expr, FuncKind::Getter))
        diagnostics.warning(expr.loc, "reading '{0}' here calls this getter again", current->name);
      return Checker::visitExpr(expr);
    }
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

  void checkLifetime(const Decl& variable, const Expr& value) {
    if ((variable.has(Modifier::Weak) || variable.has(Modifier::Unowned)) && isFreshObject(value))
      diagnostics.warning(value.loc, "nothing keeps this object alive, since '{0}' does not own it",
                          variable.name);
  }

  FuncDecl* current = nullptr;
};

}  // namespace

std::unique_ptr<Checker> makeSuspectCodeChecker(Sema& sema, Decl& owner) {
  return std::make_unique<SuspectCodeChecker>(sema);
}

}  // namespace apus::usage
