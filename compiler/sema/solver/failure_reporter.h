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
  /// Reports each independent mistake. Says nothing if the cause has been reported.
  void report();

 private:
  // MARK: Finding what is to blame, by solving the expression again on other terms (blame.cpp)

  /// A value without which the expression has a solution.
  struct Culprit {
    Expr* value;
    Type found, wanted;
    Purpose purpose;
    Score score;
  };

  void gatherParts(Expr& expr, Expr* parent);
  bool isWithin(Expr* part, const Expr* whole) const;
  ClosureExpr* closureAround(Expr* part) const;
  unsigned lineOf(SourceLoc loc) const { return sema.context.sources.positionOf(loc).line; }
  /// Those of `suspects` that had to be excused for the expression to have a solution; or none.
  SmallVector<Culprit, 1> excusing(ArrayRef<Expr*> suspects, bool onlyUnwraps = false);
  void reportCulprit(const Culprit& culprit);
  // Each of these returns whether it has reported the mistake.
  /// The expression is fine by itself, and only has the wrong type.
  bool blameContext();
  /// The failure is in a link of a chain that is sound by itself, and only led astray by what follows it.
  bool blameLaterLink();
  bool blameOptionals();
  /// `isInferred` admits the closures whose results are not written.
  bool blameClosureResult(bool isInferred);
  bool blameParameterUses();
  bool blameOperand();
  bool blameConflict();
  bool blameTernary();

  // MARK: Further mistakes (other_mistakes.cpp)

  /// Solves the expression again without what has been reported, for as long as that finds more.
  void reportOthers();

  // MARK: Any expression (failure_reporter.cpp)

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

  /// A trial is given up sooner than the real search.
  static constexpr size_t deadEndsInTrial = 200;

  Solver& solver;
  Sema& sema;
  TypeContext& types;
  /// The parts of the expression, each before its own, with what they are directly part of.
  MapVector<Expr*, Expr*> parents;
  /// Only then does it matter much which part is blamed.
  bool hasSeveralLines = false;
  size_t trialsLeft = 0;
};

}  // namespace apus
