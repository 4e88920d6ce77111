// Adds the moves between executors to a checked tree, as calls of library/_Concurrency.
#pragma once

#include "sema/body/tree_builder.h"
#include "sema/concurrency/isolation.h"

namespace apus::concurrency {

class HopBuilder : private TreeBuilder {
 public:
  using TreeBuilder::TreeBuilder;

  /// Makes the body of an async function run on `isolation`.
  void hopForBody(FuncDecl& function, Isolation isolation);
  /// Returns what evaluates the operands of `use`, a call or a read, and then does it on `isolation`. If that
  /// depends on one of the operands, `actor` is where it is.
  Expr* hopForUse(Expr& use, Isolation isolation, Expr** actor);

  /// The `UnownedSerialExecutor` for `isolation`.
  Expr* executorOf(Isolation isolation);
  /// The value of `#isolation`, or null for nil.
  Expr* actorOf(Isolation isolation);

 private:
  Type anyActor() { return cast<FunctionType>(sema.typeOf(sema.libraryDecl("_currentIsolation")))->result(); }
  /// Moves the evaluation of `operand` into `statements`, and returns the variable that holds it.
  VarDecl* evaluateEarly(Expr*& operand, SmallVectorImpl<Stmt*>& statements);
  /// Hops now, and back at the end of the scope.
  void hopForScope(Isolation isolation, SmallVectorImpl<Stmt*>& statements);
};

}  // namespace apus::concurrency
