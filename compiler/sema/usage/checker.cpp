#include "sema/usage/checker.h"

namespace apus::usage {

void Checker::walk(const CaseClause& clause) {
  for (const CaseItem& item : clause.items) {
    if (item.pattern) visitPattern(*item.pattern);
    walk(item.guard);
  }
  visitStmt(*clause.body);
}

void Checker::visitExpr(Expr& expr) {
  auto* closure = dyn_cast<ClosureExpr>(&expr);
  if (!closure) return walkChildren(expr);
  for (PatternBindingDecl* capture : closure->captureList) visitBinding(*capture);
  visitFunction(*closure->function);
}

void Checker::visitStmt(Stmt& stmt) {
  auto* declaration = dyn_cast<DeclStmt>(&stmt);
  auto* binding = declaration ? dyn_cast<PatternBindingDecl>(declaration->decl) : nullptr;
  if (!binding) return walkChildren(stmt);
  visitBinding(*binding);
}

void Checker::visitBinding(PatternBindingDecl& binding) {
  walk(binding.initialValue);
  visitPattern(*binding.pattern);
  for (VarDecl* variable : binding.variables) {
    if (!variable->isLocal()) continue;
    for (FuncDecl* accessor : accessorsOf(*variable)) visitFunction(*accessor);
  }
}

SmallVector<PassedArgument, 4> argumentsOf(Sema& sema, Expr& expr) {
  SmallVector<Expr*, 4> values;
  Type callee = nullptr;
  if (auto* invoke = dyn_cast<InvokeExpr>(&expr)) {
    llvm::append_range(values, invoke->arguments);
    callee = sema.typeOf(*invoke->callee);
    // A pack has an argument for each of its elements.
    if (callee->contains(TypeKind::PackExpansion))
      callee = sema.types.substitute(callee, invoke->substitutions);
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

static void forEachWritten(Sema& sema, Expr& place, function_ref<void(StorageExpr&)> visit) {
  if (auto* storage = dyn_cast<StorageExpr>(&place)) {
    visit(*storage);
    if (storage->base && sema.isSetterMutating(*storage->decl)) forEachWritten(sema, *storage->base, visit);
  } else if (isa<TupleExpr, TupleElementExpr, ForceExpr, BindOptionalExpr, ConversionExpr>(place)) {
    forEachOperand(place, [&](Expr*& part) { forEachWritten(sema, *part, visit); });
  }
}

void forEachWrittenBy(Sema& sema, Expr& expr, function_ref<void(StorageExpr&)> visit) {
  if (auto* assign = dyn_cast<AssignExpr>(&expr)) forEachWritten(sema, *assign->target, visit);
  if (auto* inOut = dyn_cast<InOutExpr>(&expr)) forEachWritten(sema, *inOut->operand, visit);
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
