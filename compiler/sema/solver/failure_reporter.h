// Says why an expression has no solution, from the failure that the search got furthest before meeting.
#pragma once

#include "sema/solver/solver.h"

namespace apus {

class FailureReporter {
 public:
  /// Requires that `solver` has failed.
  explicit FailureReporter(Solver& solver) : solver(solver), sema(solver.sema), types(solver.types) {}

  /// Reports the mistakes in the closures of several statements, which nothing else will now check. Returns
  /// whether they account for the failure.
  bool reportClosures();
  /// Reports each argument or element that is wrong. Says nothing if the cause has been reported.
  void report();

 private:
  // MARK: Any expression (failure_reporter.cpp)

  /// If the failure is in a link of a chain that is sound by itself, and only led astray by what follows it,
  /// reports what is wrong with that instead. Returns whether it did.
  bool blameLaterLink();
  void reportFurthest();
  void reportMismatch(const Constraint& constraint);
  void reportMissingMember(const Constraint& reference);
  void reportArity(const ClosureExpr& closure, const FunctionType& wanted);
  void reportUnknown(const Constraint& constraint);
  /// `shown`, the displayed type of `value`; or if that has gaps, the type that `value` has by itself.
  Type completed(Type shown, Expr& value);

  // MARK: Calls (call_failures.cpp)

  void reportWrongArguments(const Failure& failed);
  void reportNoOverload(const Failure& failed);
  void reportOperatorFailure(const Failure& failed);

  Solver& solver;
  Sema& sema;
  TypeContext& types;
};

}  // namespace apus
