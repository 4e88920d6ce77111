// Where each closure is passed, assigned or returned, which decides its isolation.
#pragma once

#include "sema/concurrency/function_values.h"

namespace apus::concurrency {

/// What is known of the type that a closure is written for.
struct ClosureContext {
  FunctionSpelling spelling;
  bool inheritsActor = false;
  bool isAutoclosure = false;
  bool isLenient = true;
};

/// A walk shows it each statement and expression before their parts.
class ClosureContexts {
 public:
  ClosureContexts(Sema& sema, Isolations& isolations, FunctionValues& values)
      : sema(sema), isolations(isolations), values(values) {}

  /// `owner` is the function that `stmt` is in.
  void notice(Stmt& stmt, Decl* owner);
  void notice(Expr& expr);
  /// For the initial or default value of `variable`.
  void expect(Expr& value, VarDecl& variable);

  ClosureContext of(const ClosureExpr& closure) const { return contexts.lookup(&closure); }
  /// `outer` is that of the code around it.
  Isolation isolationOf(const ClosureExpr& expr, Isolation outer, bool isImplicit);

 private:
  void expect(Expr& value, function_ref<ClosureContext(const FunctionType&)> contextOf);
  void expectArguments(InvokeExpr& invoke);
  void noteMatches(Stmt& stmt);

  Sema& sema;
  Isolations& isolations;
  FunctionValues& values;
  DenseMap<const ClosureExpr*, ClosureContext> contexts;
};

}  // namespace apus::concurrency
