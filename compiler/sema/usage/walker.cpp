#include "sema/usage/walker.h"

namespace apus::usage {

void Walker::walk(Expr* expr) {
  if (expr) visitExpr(*expr);
}

void Walker::walk(Stmt* stmt) {
  if (stmt) visitStmt(*stmt);
}

void Walker::walk(Pattern* pattern) {
  if (pattern) visitPattern(*pattern);
}

void Walker::walk(ArrayRef<Condition> conditions) {
  for (const Condition& condition : conditions) {
    walk(condition.value);
    walk(condition.pattern);
  }
}

void Walker::walk(const CaseClause& clause) {
  for (const CaseItem& item : clause.items) {
    walk(item.pattern);
    walk(item.guard);
  }
  walk(clause.body);
}

void Walker::visitExpr(Expr& expr) {
  auto walkAll = [&](auto nodes) {
    for (auto* node : nodes) walk(node);
  };
  auto walkArguments = [&](ArrayRef<Argument> arguments) {
    for (const Argument& argument : arguments) walk(argument.value);
  };
  if (auto* unary = dyn_cast<UnaryExpr>(&expr)) {
    walk(unary->operand);
  } else if (auto* storage = dyn_cast<StorageExpr>(&expr)) {
    walk(storage->base);
    walkAll(storage->indices);
  } else if (auto* invoke = dyn_cast<InvokeExpr>(&expr)) {
    walk(invoke->self);
    walkAll(invoke->arguments);
  } else if (auto* call = dyn_cast<CallExpr>(&expr)) {
    walk(call->callee);
    walkArguments(call->arguments);
  } else if (auto* closure = dyn_cast<ClosureExpr>(&expr)) {
    for (PatternBindingDecl* capture : closure->captureList) visitBinding(*capture);
    visitFunction(*closure->function);
  } else if (auto* assignment = dyn_cast<AssignExpr>(&expr)) {
    walk(assignment->target);
    walk(assignment->value);
  } else if (auto* ternary = dyn_cast<TernaryExpr>(&expr)) {
    walkAll(std::array{ternary->condition, ternary->thenValue, ternary->elseValue});
  } else if (auto* block = dyn_cast<BlockExpr>(&expr)) {
    walkAll(block->statements);
    walk(block->result);
  } else if (auto* array = dyn_cast<ArrayLiteralExpr>(&expr)) {
    walkAll(array->elements);
  } else if (auto* tuple = dyn_cast<TupleExpr>(&expr)) {
    walkArguments(tuple->elements);
  } else if (auto* statement = dyn_cast<StatementExpr>(&expr)) {
    walk(statement->statement);
  }
}

void Walker::visitStmt(Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::Block:
      for (Stmt* each : cast<BlockStmt>(stmt).statements) walk(each);
      return;
    case StmtKind::Expr: return walk(cast<ExprStmt>(stmt).expr);
    case StmtKind::Decl:
      if (auto* binding = dyn_cast<PatternBindingDecl>(cast<DeclStmt>(stmt).decl)) visitBinding(*binding);
      if (auto* function = dyn_cast<FuncDecl>(cast<DeclStmt>(stmt).decl)) visitFunction(*function);
      return;
    case StmtKind::Return: return walk(cast<ReturnStmt>(stmt).value);
    case StmtKind::Then: return walk(cast<ThenStmt>(stmt).value);
    case StmtKind::Yield: return walk(cast<YieldStmt>(stmt).value);
    case StmtKind::Throw: return walk(cast<ThrowStmt>(stmt).value);
    case StmtKind::Defer: return walk(cast<DeferStmt>(stmt).body);
    case StmtKind::Guard: walk(cast<GuardStmt>(stmt).conditions); return walk(cast<GuardStmt>(stmt).elseBody);
    case StmtKind::If:
      walk(cast<IfStmt>(stmt).conditions);
      walk(cast<IfStmt>(stmt).body);
      return walk(cast<IfStmt>(stmt).elseBody);
    case StmtKind::While: walk(cast<WhileStmt>(stmt).conditions); return walk(cast<WhileStmt>(stmt).body);
    case StmtKind::Repeat: walk(cast<RepeatStmt>(stmt).body); return walk(cast<RepeatStmt>(stmt).condition);
    case StmtKind::Switch:
      walk(cast<SwitchStmt>(stmt).subject);
      for (const CaseClause& clause : cast<SwitchStmt>(stmt).cases) walk(clause);
      return;
    case StmtKind::Do:
      walk(cast<DoStmt>(stmt).body);
      for (const CaseClause& clause : cast<DoStmt>(stmt).catches) walk(clause);
      return;
    case StmtKind::Jump:
    case StmtKind::For: return;
  }
}

void Walker::visitPattern(Pattern& pattern) {
  switch (pattern.kind) {
    case PatternKind::Tuple:
      for (const TuplePatternElement& element : cast<TuplePattern>(pattern).elements) walk(element.pattern);
      return;
    case PatternKind::Typed: return walk(cast<TypedPattern>(pattern).pattern);
    case PatternKind::EnumCase: return walk(cast<EnumCasePattern>(pattern).payload);
    case PatternKind::Cast: return walk(cast<CastPattern>(pattern).pattern);
    case PatternKind::Expr: return walk(cast<ExprPattern>(pattern).test);
    case PatternKind::Wildcard:
    case PatternKind::Variable: return;
  }
}

void Walker::visitBinding(PatternBindingDecl& binding) {
  walk(binding.initialValue);
  walk(binding.pattern);
  for (VarDecl* variable : binding.variables) {
    if (!variable->isLocal()) continue;
    for (FuncDecl* accessor : {variable->getter, variable->setter, variable->read, variable->modify,
                               variable->willSet, variable->didSet})
      if (accessor) visitFunction(*accessor);
  }
}

void Walker::visitFunction(FuncDecl& function) { walk(function.body); }

SmallVector<PassedArgument, 4> argumentsOf(Sema& sema, Expr& expr) {
  SmallVector<Expr*, 4> values;
  Type callee = nullptr;
  if (auto* invoke = dyn_cast<InvokeExpr>(&expr)) {
    llvm::append_range(values, invoke->arguments);
    callee = sema.typeOf(*invoke->callee);
  } else if (auto* storage = dyn_cast<StorageExpr>(&expr); storage && isa<SubscriptDecl>(storage->decl)) {
    llvm::append_range(values, storage->indices);
    callee = sema.typeOf(*storage->decl);
  } else if (auto* call = dyn_cast<CallExpr>(&expr)) {
    for (const Argument& argument : call->arguments) values.push_back(argument.value);
    callee = call->callee->type;
  }
  SmallVector<PassedArgument, 4> arguments;
  if (const auto* function = dyn_cast_or_null<FunctionType>(callee))
    for (auto [value, type, flags] : llvm::zip(values, function->params(), function->flags))
      arguments.push_back({value, type, flags});
  return arguments;
}

VarDecl* variableNamedBy(const Expr& expr) {
  const auto* storage = dyn_cast<StorageExpr>(&expr);
  return storage && !storage->base ? dyn_cast<VarDecl>(storage->decl) : nullptr;
}

Expr& withoutFunctionConversions(Expr& expr) {
  auto* conversion = dyn_cast<ConversionExpr>(&expr);
  if (!conversion) return expr;
  bool isSkipped = conversion->conversion == Conversion::Reinterpret ||
                   conversion->conversion == Conversion::InjectOptional;
  return isSkipped ? withoutFunctionConversions(*conversion->operand) : expr;
}

ClosureExpr* autoclosureOf(const PassedArgument& argument) {
  if (!argument.flags.isAutoclosure) return nullptr;
  auto* closure = dyn_cast<ClosureExpr>(&withoutFunctionConversions(*argument.value));
  return closure && (closure->isImplicit || closure->function->isImplicit) ? closure : nullptr;
}

bool isWithin(const Decl& decl, const FuncDecl& function) {
  for (const Decl* outer = decl.parent; outer; outer = outer->parent)
    if (outer == &function) return true;
  return false;
}

}  // namespace apus::usage
