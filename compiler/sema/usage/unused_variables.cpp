// Warns of local variables that are never read, and of those declared `var` that never change.
#include "sema/usage/checker.h"

namespace apus::usage {
namespace {

class UnusedVariableChecker final : public Checker {
 public:
  using Checker::Checker;

  void visitPattern(Pattern& pattern) override {
    SaveAndRestore saved(isInAlternative, isInAlternative || alternatives.contains(&pattern));
    Checker::visitPattern(pattern);
    auto* named = dyn_cast<VariablePattern>(&pattern);
    VarDecl* variable = named ? named->variable : nullptr;
    if (!variable || isInAlternative || variable->isImplicit || !variable->isLocal() ||
        variable->isComputed() || variable->isObserved() || !variable->attributes.empty())
      return;
    declared.insert(variable);
    groupOf[variable] = group;
  }

  void visitFunction(FuncDecl& function) override {
    if (!isWhole || (function.isImplicit && function.isAccessor() && function.parent->isMember())) return;
    SaveAndRestore<const Decl*> inside(
        setProperty,
        function.funcKind == FuncKind::Setter && !function.isImplicit ? function.parent : setProperty);
    Checker::visitFunction(function);
    if (function.funcKind != FuncKind::Setter || !oldValueRead || read.contains(function.params[0])) return;
    diagnostics.warning(std::exchange(oldValueRead, {}),
                        "this setter reads '{0}' but never '{1}', its new value", function.name,
                        function.params[0]->name);
  }

  void visitBinding(PatternBindingDecl& binding) override {
    SaveAndRestore<const void*> saved(group, &binding);
    Checker::visitBinding(binding);
  }

  void visitStmt(Stmt& stmt) override {
    if (!isa<WhileStmt>(stmt)) noteUnwrapped(conditionsOf(stmt));
    if (auto* choice = dyn_cast<SwitchStmt>(&stmt)) noteAlternatives(choice->cases);
    if (auto* attempt = dyn_cast<DoStmt>(&stmt)) noteAlternatives(attempt->catches);
    SaveAndRestore<const void*> saved(group, &stmt);
    Checker::visitStmt(stmt);
  }

  void visitExpr(Expr& expr) override {
    if (auto* closure = dyn_cast<ClosureExpr>(&expr))
      for (PatternBindingDecl* capture : closure->captureList) captureLists.insert(capture);
    if (auto* assignment = dyn_cast<AssignExpr>(&expr)) {
      visitTarget(*assignment->target);
      return walk(assignment->value);
    }
    if (auto* passed = dyn_cast<InOutExpr>(&expr)) noteMutated(*passed->operand);
    if (auto* storage = dyn_cast<StorageExpr>(&expr)) {
      if (!storage->base) read.insert(storage->decl);
      if (storage->decl == setProperty && isa<VarDecl>(setProperty) && !storage->isSuper)
        oldValueRead = expr.loc;
      if (storage->base && sema.isGetterMutating(*storage->decl)) noteMutated(*storage->base);
    }
    Checker::visitExpr(expr);
  }

  void finish() override {
    // `var (a, b)` cannot become `let` if either changes.
    DenseSet<const void*> changedGroups;
    for (VarDecl* variable : declared)
      if (written.contains(variable)) changedGroups.insert(groupOf[variable]);
    for (VarDecl* variable : declared) {
      if (mayBeUsedConditionally(*variable)) continue;
      if (!read.contains(variable))
        reportUnread(*variable);
      else if (!variable->isLet && !variable->has(Modifier::Weak) &&
               !changedGroups.contains(groupOf[variable]) && !captureLists.contains(variable->binding))
        suggestLet(*variable);
    }
  }

 private:
  void noteUnwrapped(ArrayRef<Condition> conditions) {
    for (const Condition& condition : conditions) {
      auto* some = dyn_cast_or_null<EnumCasePattern>(condition.pattern);
      if (!some || !types.optionalWrapped(some->type)) continue;
      if (auto* named = dyn_cast_or_null<VariablePattern>(some->payload)) unwrapped.insert(named->variable);
    }
  }

  static bool fallsThrough(const CaseClause& clause) {
    ArrayRef<Stmt*> statements = clause.body->statements;
    const auto* jump = statements.empty() ? nullptr : dyn_cast<JumpStmt>(statements.back());
    return jump && jump->jump == Jump::Fallthrough;
  }

  /// The body names only the variables of a clause's first pattern, and `fallthrough` passes those on.
  void noteAlternatives(ArrayRef<CaseClause> clauses) {
    for (const CaseClause& clause : clauses)
      for (auto [index, item] : llvm::enumerate(clause.items))
        if (index > 0 || fallsThrough(clause)) alternatives.insert(item.pattern);
  }

  void visitTarget(Expr& target) {
    if (auto* tuple = dyn_cast<TupleExpr>(&target)) {
      for (const Argument& element : tuple->elements) visitTarget(*element.value);
      return;
    }
    noteMutated(target);
    if (!variableNamedBy(target)) visitExpr(target);
  }

  void noteMutated(Expr& place) {
    if (auto* unary = dyn_cast<UnaryExpr>(&place)) return noteMutated(*unary->operand);
    auto* storage = dyn_cast<StorageExpr>(&place);
    if (!storage) return;
    if (!storage->base)
      written.insert(storage->decl);
    else if (sema.isSetterMutating(*storage->decl))
      noteMutated(*storage->base);
  }

  /// Whether its name occurs between `#if` and `#endif` in its function, perhaps in code that is left out.
  bool mayBeUsedConditionally(const VarDecl& variable) {
    const auto* function = dyn_cast<FuncDecl>(variable.parent);
    if (!function || !function->bodyRange.contains(variable.loc)) return false;
    auto [entry, isNew] = conditionalText.try_emplace(function);
    if (isNew)
      entry->second =
          sema.context.sources.textOf(function->bodyRange).split("#if ").second.rsplit("#endif").first;
    return entry->second.contains(variable.name.text());
  }

  void suggestLet(const VarDecl& variable) {
    Diagnostic& warning =
        diagnostics.warning(variable.loc, "'{0}' never changes; declare it with 'let'", variable.name);
    SourceRange keyword{variable.loc.advanced(-4), variable.loc.advanced(-1)};
    if (variable.binding && variable.start == keyword.begin) warning.fixIt(keyword, "let");
  }

  void reportUnread(const VarDecl& variable) {
    StringRef kind = variable.isLet ? "immutable value" : "variable";
    const PatternBindingDecl* binding = variable.binding;
    StringRef text = "{0} '{1}' is never used; remove it or write '_'";
    if (captureLists.contains(binding))
      text = "capture '{1}' was never used";
    else if (written.contains(&variable) && !variable.isLet)
      text = "'{1}' is set but never read";
    else if (unwrapped.contains(&variable))
      text = "'{1}' is unwrapped but never used; compare with 'nil' instead";
    else if (binding && binding->initialValue && isa<VariablePattern>(binding->pattern))
      text = "{0} '{1}' is never used; remove it or assign to '_'";
    diagnostics.warning(variable.loc, text, kind, variable.name);
  }

  SetVector<VarDecl*> declared;
  DenseSet<const Decl*> read, written, unwrapped, captureLists;
  DenseSet<const Pattern*> alternatives;
  bool isInAlternative = false;
  DenseMap<const VarDecl*, const void*> groupOf;  ///< The binding or statement that declares it.
  const void* group = nullptr;
  const Decl* setProperty = nullptr;  ///< The one whose setter this is.
  SourceLoc oldValueRead;
  DenseMap<const FuncDecl*, StringRef> conditionalText;
};

}  // namespace

std::unique_ptr<Checker> makeUnusedVariableChecker(Sema& sema, Decl& owner) {
  return std::make_unique<UnusedVariableChecker>(sema);
}

}  // namespace apus::usage
