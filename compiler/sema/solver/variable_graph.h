#pragma once

#include "sema/solver/solver.h"

namespace apus {

/// What the stuck constraints of one part say about each of its variables.
class VariableGraph {
 public:
  explicit VariableGraph(Solver& solver);

  struct Facts {
    SmallVector<Type, 2> lower, upper;
    SmallVector<unsigned, 2> sources,
        targets;                               ///< The variables that convert to it, and that it converts to.
    SmallVector<unsigned, 1> optionalSources;  ///< The sources that convert to an optional of it.
    SmallVector<unsigned, 2> dependents;       ///< The variables inside its upper bounds.
    SmallVector<Expr*, 1> literals;
    bool isProduced = false;       ///< A pending constraint will give it a type.
    bool isAwaited = false;        ///< It is produced, or gets a value from one that is.
    bool waitsForContext = false;  ///< It is produced by an operator whose operands wait for their context.
    bool hasImplicitOperand = false;  ///< One of those is a `.name`, however deep.
    bool isArgument = false;          ///< Of a call whose callee is undecided.
    bool isSuggested = false;         ///< By the body of a closure, whose context may yet want another type.
    bool isRequired = false;          ///< A generic requirement concerns one of its associated types.
    bool isBase = false;              ///< Something is waiting to look inside it.
  };

  /// In the order of their first mention.
  MapVector<unsigned, Facts> facts;

  /// Null unless `type` is an unbound variable.
  Facts* factsOf(Type type);
  /// The types and the literals (one of each kind) that flow into `variable`, however indirectly.
  void gatherSources(unsigned variable, SetVector<Type>& lower, SmallVectorImpl<Expr*>& literals);
  /// The types to try for `variable`, best first.
  SmallVector<Type, 4> candidatesFor(unsigned variable);
  /// The existential that `variable` is erased to, if several values meet in it; or null.
  Type existentialFor(unsigned variable);
  /// What `variable` gets from an optional argument, unless that is itself being inferred; or null.
  Type payloadFor(unsigned variable);
  /// The types whose members may include the operator `reference`.
  SmallVector<Type, 4> operandTypesFor(const Constraint& reference);

 private:
  static unsigned idOf(Type variable) { return cast<VariableType>(variable)->id; }
  /// Adds the literals of an expression such as `1 + 2.5`, one of each kind.
  static void addLiterals(Expr& expr, SmallVectorImpl<Expr*>& literals);
  void addConversion(const Constraint& conversion);
  void markProduced(Type type);
  bool hasImplicitMember(const Call& call);
  bool onlyThrows(ClosureExpr& closure);
  Type defaultType(Expr& literal);
  Type join(Type a, Type b);
  Type loosened(Type type, bool isAlways);

  Solver& solver;
  TypeContext& types;
  size_t firstFresh = solver.variables.size();
};

}  // namespace apus
