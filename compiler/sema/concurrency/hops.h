// Adds the moves between executors to a checked tree, as calls of library/_Concurrency.
#pragma once

#include "sema/body/tree_builder.h"
#include "sema/concurrency/isolation.h"

namespace apus::concurrency {

class HopBuilder : private TreeBuilder {
 public:
  using TreeBuilder::TreeBuilder;

  /// Makes the body of an async function run on `isolation`, but for its first `skipped` statements.
  void hopForBody(FuncDecl& function, Isolation isolation, size_t skipped = 0);
  /// Makes the async initialiser of an actor move to it, if it plainly gives every property a value.
  void hopOnceInitialised(FuncDecl& initialiser);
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
