#include "syntax/ast.h"

namespace apus {

void forEachOperand(Expr& expr, function_ref<void(Expr*&)> action) {
  auto one = [&](auto&... operands) { ((operands ? action(operands) : void()), ...); };
  auto each = [&](MutableArrayRef<Expr*> operands) {
    for (Expr*& operand : operands) one(operand);
  };
  auto values = [&](MutableArrayRef<Argument> arguments) {
    for (Argument& argument : arguments) one(argument.value);
  };
  if (auto* unary = dyn_cast<UnaryExpr>(&expr)) return one(unary->operand);
  switch (expr.kind) {
    case ExprKind::Member: return one(cast<MemberExpr>(expr).base);
    case ExprKind::Subscript:
      one(cast<SubscriptExpr>(expr).base);
      return values(cast<SubscriptExpr>(expr).arguments);
    case ExprKind::Sequence: return each(cast<SequenceExpr>(expr).elements);
    case ExprKind::Arrow: return one(cast<ArrowExpr>(expr).params, cast<ArrowExpr>(expr).result);
    case ExprKind::InterpolatedString:
      for (InterpolationSegment& segment : cast<InterpolatedStringExpr>(expr).segments)
        values(segment.arguments);
      return;
    case ExprKind::DictionaryLiteral: return each(cast<DictionaryLiteralExpr>(expr).keysAndValues);
    case ExprKind::KeyPath: return one(cast<KeyPathExpr>(expr).path);
    case ExprKind::ArrayLiteral: return each(cast<ArrayLiteralExpr>(expr).elements);
    case ExprKind::Tuple: return values(cast<TupleExpr>(expr).elements);
    case ExprKind::Call: one(cast<CallExpr>(expr).callee); return values(cast<CallExpr>(expr).arguments);
    case ExprKind::Assign: return one(cast<AssignExpr>(expr).target, cast<AssignExpr>(expr).value);
    case ExprKind::Ternary: {
      auto& ternary = cast<TernaryExpr>(expr);
      return one(ternary.condition, ternary.thenValue, ternary.elseValue);
    }
    case ExprKind::Storage: one(cast<StorageExpr>(expr).base); return each(cast<StorageExpr>(expr).indices);
    case ExprKind::Invoke: one(cast<InvokeExpr>(expr).self); return each(cast<InvokeExpr>(expr).arguments);
    case ExprKind::Block: return one(cast<BlockExpr>(expr).result);
    default: return;
  }
}

static void forEachSubpattern(Pattern& pattern, function_ref<void(Pattern&)> action) {
  Pattern* only = nullptr;
  if (auto* tuple = dyn_cast<TuplePattern>(&pattern))
    for (TuplePatternElement& element : tuple->elements) action(*element.pattern);
  if (auto* typed = dyn_cast<TypedPattern>(&pattern)) only = typed->pattern;
  if (auto* enumCase = dyn_cast<EnumCasePattern>(&pattern)) only = enumCase->payload;
  if (auto* cast = dyn_cast<CastPattern>(&pattern)) only = cast->pattern;
  if (only) action(*only);
}

static void forEachVariable(Expr& expr, function_ref<void(VarDecl&)> action) {
  if (auto* inner = dyn_cast<PatternExpr>(&expr)) return forEachVariable(*inner->pattern, action);
  forEachOperand(expr, [&](Expr* operand) { forEachVariable(*operand, action); });
}

void forEachVariable(Pattern& pattern, function_ref<void(VarDecl&)> action) {
  if (auto* named = dyn_cast<VariablePattern>(&pattern)) return action(*named->variable);
  if (auto* test = dyn_cast<ExprPattern>(&pattern); test && test->expr)
    return forEachVariable(*test->expr, action);
  forEachSubpattern(pattern, [&](Pattern& inner) { forEachVariable(inner, action); });
}

namespace {

/// Visits each part that is present, in order.
struct Parts {
  Walker& walker;

  void operator()(auto&... parts) { (walk(parts), ...); }

  void walk(Expr*& expr) {
    if (expr) walker.visit(expr);
  }
  template <class T>
  void walk(T* const& node)
    requires std::derived_from<T, Stmt> || std::derived_from<T, Pattern> || std::same_as<T, FuncDecl>
  {
    if (node) walker.visit(*node);
  }
  template <class T>
  void walk(MutableArrayRef<T> list) {
    for (T& element : list) walk(element);
  }
  void walk(Condition& condition) { (*this)(condition.pattern, condition.value); }
  void walk(CaseItem& item) { (*this)(item.pattern, item.guard); }
  void walk(CaseClause& clause) { (*this)(clause.items, clause.body); }
  void walk(PatternBindingDecl& binding) {
    (*this)(binding.pattern, binding.initialValue);
    // A global's accessors are no part of the top-level code that declares it.
    if (!binding.parent) return;
    for (VarDecl* each : binding.variables)
      for (FuncDecl* accessor : accessorsOf(*each)) walker.visit(*accessor);
  }
};

}  // namespace

bool anyExprIn(Stmt& stmt, function_ref<bool(Expr&)> test) {
  struct Finder : Walker {
    explicit Finder(function_ref<bool(Expr&)> test) : test(test) {}
    using Walker::visit;
    void visit(Expr*& expr) override {
      isFound = isFound || test(*expr);
      if (!isFound) walkChildren(*expr);
    }
    function_ref<bool(Expr&)> test;
    bool isFound = false;
  } finder(test);
  finder.visit(stmt);
  return finder.isFound;
}

bool anyExprIn(Expr& expr, function_ref<bool(Expr&)> test) {
  ExprStmt statement(expr.loc);
  statement.expr = &expr;
  return anyExprIn(statement, test);
}

void Walker::walkChildren(Expr& expr) {
  Parts parts{*this};
  if (auto* closure = dyn_cast<ClosureExpr>(&expr)) {
    for (PatternBindingDecl* capture : closure->captureList) parts(*capture);
    return parts(closure->function);
  }
  if (auto* inner = dyn_cast<PatternExpr>(&expr)) return parts(inner->pattern);
  if (auto* inner = dyn_cast<StatementExpr>(&expr)) return parts(inner->statement);
  if (auto* block = dyn_cast<BlockExpr>(&expr)) parts(block->statements);
  forEachOperand(expr, [&](Expr*& operand) { visit(operand); });
}

void Walker::walkChildren(Stmt& stmt) {
  Parts parts{*this};
  switch (stmt.kind) {
    case StmtKind::Block: return parts(cast<BlockStmt>(stmt).statements);
    case StmtKind::Expr: return parts(cast<ExprStmt>(stmt).expr);
    case StmtKind::Decl: {
      Decl* decl = cast<DeclStmt>(stmt).decl;
      if (auto* binding = dyn_cast<PatternBindingDecl>(decl)) parts(*binding);
      if (auto* function = dyn_cast<FuncDecl>(decl)) visit(*function);
      return;
    }
    case StmtKind::Return: return parts(cast<ReturnStmt>(stmt).value);
    case StmtKind::Then: return parts(cast<ThenStmt>(stmt).value);
    case StmtKind::Yield: return parts(cast<YieldStmt>(stmt).value);
    case StmtKind::Throw: return parts(cast<ThrowStmt>(stmt).value);
    case StmtKind::Jump: return;
    case StmtKind::Defer: return parts(cast<DeferStmt>(stmt).body);
    case StmtKind::Guard: return parts(cast<GuardStmt>(stmt).conditions, cast<GuardStmt>(stmt).elseBody);
    case StmtKind::If:
      return parts(cast<IfStmt>(stmt).conditions, cast<IfStmt>(stmt).body, cast<IfStmt>(stmt).elseBody);
    case StmtKind::While: return parts(cast<WhileStmt>(stmt).conditions, cast<WhileStmt>(stmt).body);
    case StmtKind::Repeat: return parts(cast<RepeatStmt>(stmt).body, cast<RepeatStmt>(stmt).condition);
    case StmtKind::For: {
      auto& loop = cast<ForStmt>(stmt);
      return parts(loop.pattern, loop.sequence, loop.filter, loop.body);
    }
    case StmtKind::Switch: return parts(cast<SwitchStmt>(stmt).subject, cast<SwitchStmt>(stmt).cases);
    case StmtKind::Do: return parts(cast<DoStmt>(stmt).body, cast<DoStmt>(stmt).catches);
  }
}

void Walker::walkChildren(Pattern& pattern) {
  // Once checked, `test` holds what was `expr`.
  if (auto* test = dyn_cast<ExprPattern>(&pattern)) return Parts{*this}(test->test ? test->test : test->expr);
  forEachSubpattern(pattern, [&](Pattern& inner) { visit(inner); });
}

void Walker::walkChildren(FuncDecl& function) { Parts{*this}(function.body); }

}  // namespace apus
