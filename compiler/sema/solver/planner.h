// Picks the next decision. The order matters twice over: a variable keeps the first type that works, so it
// must not be decided before its evidence is in; and an operator is looked up only in the types known by
// then.
#pragma once

#include "sema/solver/variable_graph.h"

namespace apus {

struct Step {
  enum Kind : uint8_t { None, Variable, Overload, Operator, Force, Upcast, Shape };
  Kind kind = None;
  size_t index = 0;  ///< A variable's id, or a position among the pending constraints.

  explicit operator bool() const { return kind != None; }
};

/// Its three questions are asked in order, until one finds a step.
class Planner {
 public:
  Planner(Solver& solver, VariableGraph& graph) : solver(solver), graph(graph) {}

  Step withFullEvidence();
  /// The defaults of literals, starting with those that something is waiting for.
  Step byDefault();
  Step withPartialEvidence();

 private:
  using Facts = VariableGraph::Facts;

  Step firstConstraint(Step::Kind kind, function_ref<bool(const Constraint&)> test);
  /// Passes over closures and key paths, which get shapes instead.
  Step firstVariable(function_ref<bool(const Facts&, unsigned id)> test);

  /// Where many overloaded functions meet, the first gives the others its type, or every mixture would be
  /// tried.
  Step commonFunctionType();
  Step readyCall();
  Step readyOperator();
  Step readyClosure();
  /// A literal takes its type from where its value ends up.
  Step destinationOf(unsigned variable);

  /// Whether it is a name, other than an operator's, whose candidates are known.
  bool isOverload(const Constraint& constraint);
  /// Whether no argument of the call is the result of one that is undecided.
  bool hasArguments(const Constraint& reference);
  /// Whether `type` waits for a decision that does not itself wait for its context.
  bool isAwaited(Type type);
  bool awaitsParameters(Type type);
  bool hasLowerBound(Type type);
  /// Whether a type, or a literal other than `nil`, flows into `variable`.
  bool hasSources(unsigned variable);
  /// Whether the parameters that the statements of `closure` can see are as well known as they will be.
  bool hasParameters(const Constraint& statements);
  bool canBeShaped(const Constraint& constraint);

  Solver& solver;
  VariableGraph& graph;
};

}  // namespace apus
