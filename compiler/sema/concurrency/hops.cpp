#include "sema/concurrency/hops.h"

namespace apus::concurrency {
namespace {

/// Whether it is the same wherever it is evaluated, or must stay in its call.
bool staysInPlace(const Expr& operand) {
  return isa<ClosureExpr, InOutExpr, DefaultArgumentExpr, TypeExpr, IntegerLiteralExpr, FloatLiteralExpr,
             BooleanLiteralExpr, StringLiteralExpr>(operand);
}

}  // namespace

Expr* HopBuilder::executorOf(Isolation isolation) {
  if (Type global = isolation.globalActor)
    return invokeLibrary("_executorOfGlobalActor", global, typeValue(global));
  if (!isolation.variable) return invokeLibrary("_poolExecutor", {}, {});
  Type type = withoutDynamicSelf(types, sema.typeOf(*isolation.variable));
  if (isa<ExistentialType>(type) || types.optionalWrapped(type))
    return invokeLibrary("_executorOfAnyActor", {}, actorOf(isolation));
  return invokeLibrary("_executorOfActor", type, coerce(use(*isolation.variable), type));
}

Expr* HopBuilder::actorOf(Isolation isolation) {
  if (Type global = isolation.globalActor)
    return invokeLibrary("_instanceOfGlobalActor", global, typeValue(global));
  return isolation.variable ? coerce(use(*isolation.variable), anyActor()) : nullptr;
}

void HopBuilder::hopForScope(Isolation isolation, SmallVectorImpl<Stmt*>& statements) {
  Expr* there = invokeLibrary("_hop", {}, executorOf(isolation));
  VarDecl* origin = variable(there->type);
  statements.push_back(declare(origin, there));

  SmallVector<Stmt*, 2> ending{statement(invokeLibrary("_hop", {}, use(*origin)))};
  // Leaving an actor uses its queue.
  if (VarDecl* actor = isolation.variable)
    ending.push_back(statement(invokeLibrary("_fixLifetime", actor->type, use(*actor))));
  auto* back = node<DeferStmt>();
  back->body = block(ending);
  statements.push_back(back);
}

void HopBuilder::hopForBody(FuncDecl& function, Isolation isolation, size_t skipped) {
  SmallVector<Stmt*, 8> statements(function.body->statements.take_front(skipped));
  hopForScope(isolation, statements);
  llvm::append_range(statements, function.body->statements.drop_front(skipped));
  function.body->statements = list(statements);
}

void HopBuilder::hopOnceInitialised(FuncDecl& initialiser) {
  if (!initialiser.body || !sema.isDesignated(initialiser)) return;
  SmallPtrSet<const Decl*, 8> missing;
  for (VarDecl* property : sema.storedProperties(*sema.nominalOf(initialiser.parent)))
    if (!property->binding || !property->binding->initialValue) missing.insert(property);
  for (auto [index, each] : llvm::enumerate(initialiser.body->statements)) {
    if (missing.empty()) return hopForBody(initialiser, Isolation::of(*sema.selfParam(initialiser)), index);
    auto* expression = dyn_cast<ExprStmt>(each);
    auto* assign = dyn_cast_or_null<AssignExpr>(expression ? expression->expr : nullptr);
    if (auto* target = dyn_cast_or_null<StorageExpr>(assign ? assign->target : nullptr))
      missing.erase(target->decl);
  }
}

VarDecl* HopBuilder::evaluateEarly(Expr*& operand, SmallVectorImpl<Stmt*>& statements) {
  if (auto* conversion = dyn_cast<ConversionExpr>(operand))
    return evaluateEarly(conversion->operand, statements);
  if (staysInPlace(*operand)) return nullptr;
  auto* storage = dyn_cast<StorageExpr>(operand);
  auto* named = storage && !storage->base ? dyn_cast<VarDecl>(storage->decl) : nullptr;
  if (named && named->isLet && named->type == operand->type) return named;
  VarDecl* held = variable(operand->type);
  statements.push_back(declare(held, std::exchange(operand, use(*held))));
  return held;
}

Expr* HopBuilder::hopForUse(Expr& use, Isolation isolation, Expr** actor) {
  SmallVector<Stmt*, 8> statements;
  forEachOperand(use, [&](Expr*& operand) {
    VarDecl* held = evaluateEarly(operand, statements);
    if (&operand == actor) isolation = held ? Isolation::of(*held) : Isolation{};
  });
  hopForScope(isolation, statements);
  Expr* whole = blockExpr(statements, &use);
  whole->start = use.start;
  return whole;
}

}  // namespace apus::concurrency
