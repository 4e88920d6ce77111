#include "sema/concurrency/closure_contexts.h"

#include "sema/usage/checker.h"

namespace apus::concurrency {
namespace {

bool isMainQueue(const Expr* expr) {
  const auto* storage = dyn_cast_or_null<StorageExpr>(expr);
  return storage && storage->decl->name == "main" && storage->decl->file->module->name == "Dispatch";
}

ClosureContext contextFor(const FunctionValues::Answer& spelling) {
  return {.spelling = spelling.value_or(FunctionSpelling{}), .isLenient = !spelling};
}

}  // namespace

Isolation ClosureContexts::isolationOf(const ClosureExpr& expr, Isolation outer, bool isImplicit) {
  FuncDecl& closure = *expr.function;
  ClosureContext context = of(expr);
  bool isAsync = cast<FunctionType>(expr.type)->traits.isAsync;
  if (std::optional<Isolation> written = isolations.writtenOn(closure)) return *written;
  if (context.spelling.globalActor) return Isolation::of(context.spelling.globalActor);
  if (const FunctionRepr* spelled = context.spelling.function) {
    for (auto [repr, param] : llvm::zip(spelled->params, closure.params))
      if (auto* marked = dyn_cast<AttributedRepr>(repr.type); marked && marked->isIsolated)
        return Isolation::of(*param);
  }
  bool isSendable = context.spelling.isSendable || closure.attribute("Sendable");
  if (isImplicit ? isAsync : isSendable && !context.inheritsActor) return {};
  return outer.variable && !mentions(closure, *outer.variable) ? Isolation{} : outer;
}

void ClosureContexts::notice(Stmt& stmt, Decl* owner) {
  if (auto* declaration = dyn_cast<DeclStmt>(&stmt)) {
    auto* binding = dyn_cast<PatternBindingDecl>(declaration->decl);
    if (binding && binding->initialValue && binding->variables.size() == 1)
      expect(*binding->initialValue, *binding->variables[0]);
  }
  auto* function = dyn_cast_or_null<FuncDecl>(owner);
  if (auto* result = dyn_cast<ReturnStmt>(&stmt); result && result->value && function)
    expect(*result->value, [&](const FunctionType& type) {
      return ClosureContext{values.inDecl(*function, type).value_or(FunctionSpelling{})};
    });
  noteMatches(stmt);
}

void ClosureContexts::notice(Expr& expr) {
  if (auto* assign = dyn_cast<AssignExpr>(&expr)) {
    expect(*assign->value,
           [&](const FunctionType& type) { return contextFor(values.inValue(*assign->target, type)); });
  }
  if (auto* call = dyn_cast<CallExpr>(&expr); call && isa<ClosureExpr>(call->callee))
    contexts[cast<ClosureExpr>(call->callee)].isLenient = false;
  if (auto* invoke = dyn_cast<InvokeExpr>(&expr)) expectArguments(*invoke);
}

/// Gives a context to `value` if it is a closure, or to the closures in it if it is an array.
void ClosureContexts::expect(Expr& value, function_ref<ClosureContext(const FunctionType&)> contextOf) {
  Expr& bare = usage::withoutFunctionConversions(value);
  if (auto* closure = dyn_cast<ClosureExpr>(&bare))
    contexts[closure] = contextOf(*cast<FunctionType>(closure->type));
  if (auto* array = dyn_cast<ArrayLiteralExpr>(&bare))
    for (Expr* element : array->elements) expect(*element, contextOf);
}

void ClosureContexts::expect(Expr& value, VarDecl& variable) {
  expect(value, [&](const FunctionType& type) {
    ClosureContext context = contextFor(values.inDecl(variable, type));
    context.isLenient &= variable.typeRepr || !variable.binding || !isa<ClosureExpr>(value);
    return context;
  });
}

void ClosureContexts::expectArguments(InvokeExpr& invoke) {
  for (auto [argument, param] : llvm::zip(usage::argumentsOf(sema, invoke), paramsOf(*invoke.callee))) {
    if (auto* closure = dyn_cast<ClosureExpr>(&usage::withoutFunctionConversions(*argument.value)))
      values.noteCallback(*closure, *param, invoke);
    expect(*argument.value, [&](const FunctionType& type) {
      FunctionValues::Answer spelling = values.inDecl(*param, type);
      // A generic parameter that a mutating method is given most likely joins others of its type.
      if (!spelling && isa_and_nonnull<InOutExpr>(invoke.self)) spelling = values.inValue(*invoke.self, type);
      ClosureContext context = contextFor(spelling);
      context.inheritsActor = param->attribute("_inheritActorContext") != nullptr;
      context.isAutoclosure = usage::autoclosureOf(argument) != nullptr;
      if (isMainQueue(invoke.self)) context.spelling.globalActor = isolations.mainActor().globalActor;
      return context;
    });
  }
}

void ClosureContexts::noteMatches(Stmt& stmt) {
  for (const Condition& condition : conditionsOf(stmt))
    if (condition.pattern) values.noteMatch(*condition.pattern, *condition.value);
  if (auto* choice = dyn_cast<SwitchStmt>(&stmt))
    for (CaseClause& clause : choice->cases)
      if (!clause.items.empty()) values.noteMatch(*clause.items[0].pattern, *choice->subject);
}

}  // namespace apus::concurrency
