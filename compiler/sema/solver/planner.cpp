#include "sema/solver/planner.h"

namespace apus {

static bool isConcrete(Type type) { return !type->contains(TypeKind::Variable); }

Step Planner::firstConstraint(Step::Kind kind, function_ref<bool(const Constraint&)> test) {
  const auto* found = llvm::find_if(solver.pending, test);
  return found == solver.pending.end() ? Step()
                                       : Step{kind, static_cast<size_t>(found - solver.pending.begin())};
}

Step Planner::firstVariable(function_ref<bool(const Facts&, unsigned id)> test) {
  for (auto& [id, facts] : graph.facts) {
    Solver::Origin origin = solver.variables[id].origin;
    if (origin != Solver::Origin::Closure && origin != Solver::Origin::KeyPath && test(facts, id))
      return {Step::Variable, id};
  }
  return {};
}

bool Planner::isOverload(const Constraint& constraint) {
  if (constraint.kind != ConstraintKind::Reference || Solver::isOperatorReference(constraint)) return false;
  Type base = constraint.first ? solver.head(constraint.first) : nullptr;
  if (!base || solver.overloaded.contains(solver.overloadKey(constraint))) return true;
  Type instance = base->isAnyMetatype() ? solver.head(base->children[0]) : base;
  return constraint.call && (instance->nominal() || isConcrete(solver.resolve(instance)));
}

bool Planner::hasArguments(const Constraint& reference) {
  return !reference.call || llvm::none_of(reference.call->types, [&](Type type) {
    Facts* facts = graph.factsOf(type);
    return facts && facts->isProduced && solver.unbound(type)->origin != Solver::Origin::LiteralArithmetic;
  });
}

bool Planner::isAwaited(Type type) {
  Facts* facts = graph.factsOf(type);
  return facts && facts->isAwaited && !facts->waitsForContext;
}

bool Planner::awaitsParameters(Type type) {
  const auto* function = dyn_cast<FunctionType>(type);
  auto isProduced = [&](Type param) { return graph.factsOf(param) && graph.factsOf(param)->isProduced; };
  auto isBlank = [&](Type param) {
    return isAwaited(param) && !hasSources(cast<VariableType>(solver.head(param))->id);
  };
  return function &&
         (llvm::any_of(function->params(), isProduced) || llvm::all_of(function->params(), isBlank));
}

bool Planner::hasLowerBound(Type type) {
  return !solver.unbound(type) || !graph.factsOf(type)->lower.empty();
}

bool Planner::hasSources(unsigned variable) {
  SetVector<Type> lower;
  SmallVector<Expr*, 2> literals;
  graph.gatherSources(variable, lower, literals);
  return !lower.empty() || !llvm::all_of(literals, llvm::IsaPred<NilLiteralExpr>);
}

bool Planner::hasParameters(const Constraint& statements) {
  bool isComing = !isConcrete(solver.resolve(statements.first));
  // One that nothing flows into may be decided by these very statements.
  for (Type type : solver.outerParamsOf(statements))
    solver.forEachVariable(type,
                           [&](unsigned id) { isComing |= graph.facts[id].isAwaited || hasSources(id); });
  return !isComing;
}

bool Planner::canBeShaped(const Constraint& constraint) {
  auto* keyPath = dyn_cast_or_null<KeyPathExpr>(constraint.anchor);
  return constraint.kind == ConstraintKind::Closure && (!keyPath || solver.isPathSolved(*keyPath->path));
}

Step Planner::destinationOf(unsigned variable) {
  for (llvm::SmallDenseSet<unsigned, 4> seen{variable};;) {
    ArrayRef<unsigned> targets = graph.facts[variable].targets;
    const auto* next = llvm::find_if(
        targets, [&](unsigned target) { return !graph.facts[target].isProduced && !seen.contains(target); });
    if (next == targets.end()) return {Step::Variable, variable};
    seen.insert(variable = *next);
  }
}

Step Planner::commonFunctionType() {
  auto isFunctionName = [&](const Constraint& each) {
    return !each.call && isOverload(each) &&
           llvm::any_of(solver.overloaded.lookup(solver.overloadKey(each)),
                        [](auto& named) { return isa<FuncDecl>(named.decl); });
  };
  constexpr int many = 6;
  auto undecided = llvm::count_if(solver.pending, isFunctionName);
  if (undecided == 0 || undecided + solver.score[Cost::UnappliedFunction] < many) return {};
  // The parts of a literal's elements wait only for the literal.
  llvm::SmallDenseSet<unsigned, 4> inElements;
  for (const Constraint& each : solver.pending)
    if (each.kind == ConstraintKind::Literal)
      solver.forEachVariable(each.second, [&](unsigned id) { inElements.insert(id); });
  return firstVariable([&](const Facts& each, unsigned id) {
    return !each.lower.empty() && isa<FunctionType, TupleType>(each.lower[0]) && !each.isArgument &&
           (!each.isProduced || solver.variables[id].origin == Solver::Origin::Element ||
            (inElements.contains(id) && isa<FunctionType>(each.lower[0])));
  });
}

Step Planner::readyCall() {
  Step overload = firstConstraint(Step::Overload, [&](const Constraint& each) {
    return isOverload(each) &&
           (!each.call || llvm::none_of(each.call->types, [&](Type type) { return isAwaited(type); }));
  });
  if (!overload) return overload;
  // Finishing each operand before starting the next leaves little open, so that memoised parts match.
  auto isSettled = [&](Type type) {
    return !isAwaited(type) && (solver.isLiteral(type) || hasLowerBound(type) ||
                                hasSources(cast<VariableType>(solver.head(type))->id));
  };
  for (auto [position, each] : llvm::enumerate(ArrayRef(solver.pending).take_front(overload.index)))
    if (Solver::isOperatorReference(each) && each.call && llvm::all_of(each.call->types, isSettled) &&
        solver.hasEvidence(each, [&](Type type) { return hasLowerBound(type); }))
      return {Step::Operator, position};
  return overload;
}

Step Planner::readyOperator() {
  return firstConstraint(Step::Operator, [&](const Constraint& each) {
    if (!Solver::isOperatorReference(each)) return false;
    if (!each.call) {
      Facts* value = graph.factsOf(each.second);
      return !value || (!value->upper.empty() && !awaitsParameters(value->upper[0]));
    }
    return hasArguments(each) && solver.hasEvidence(each, [&](Type type) { return hasLowerBound(type); });
  });
}

Step Planner::readyClosure() {
  Step shape = firstConstraint(Step::Shape, [&](const Constraint& each) {
    if (each.kind == ConstraintKind::ClosureResult) return hasParameters(each);
    return each.kind == ConstraintKind::Closure && !graph.factsOf(each.first)->isArgument &&
           canBeShaped(each) && (isa<KeyPathExpr>(each.anchor) || graph.factsOf(each.first)->targets.empty());
  });
  if (!shape || solver.pending[shape.index].kind != ConstraintKind::ClosureResult) return shape;

  // What the context wants of a closure's result comes before what its statements return.
  constexpr int furthestContext = 4;
  Type result = solver.head(solver.pending[shape.index].second);
  for (int distance = 0; distance < furthestContext && isa_and_nonnull<VariableType>(result); ++distance) {
    const Facts& facts = *graph.factsOf(result);
    if (distance != 0 && !facts.lower.empty()) break;
    if (!facts.upper.empty() && (isa<TupleType>(facts.upper[0]) || isConcrete(facts.upper[0])))
      return {Step::Variable, cast<VariableType>(result)->id};
    result = facts.targets.size() == 1 ? solver.variables[facts.targets[0]].type : nullptr;
  }
  return shape;
}

Step Planner::withFullEvidence() {
  auto isForce = [](const Constraint& each) { return each.kind == ConstraintKind::MayForce; };
  // A tuple may yet be given labels.
  auto isPlainArgument = [](const Facts& each, unsigned) {
    return each.isArgument && !each.isSuggested && !each.lower.empty() && llvm::all_equal(each.lower) &&
           each.sources.empty() && !each.isAwaited && isConcrete(each.lower[0]) &&
           (!isa<TupleType>(each.lower[0]) || each.lower[0]->isVoid());
  };
  auto isUpcast = [&](const Constraint& each) {
    return each.kind == ConstraintKind::Convert && !solver.unbound(each.first) &&
           solver.isCollection(solver.head(each.second));
  };
  auto hasAllValues = [](const Facts& each, unsigned) {
    return !each.lower.empty() && !each.isAwaited && !each.isArgument && !each.isSuggested;
  };
  auto hasContext = [](const Facts& each, unsigned) {
    return !each.upper.empty() && !each.isAwaited && !each.isProduced && !each.isArgument;
  };

  if (Step step = firstConstraint(Step::Force, isForce)) return step;
  if (Step step = firstVariable(isPlainArgument)) return step;
  if (Step step = commonFunctionType()) return step;
  if (Step step = readyCall()) return step;
  if (Step step = firstConstraint(Step::Upcast, isUpcast)) return step;
  if (Step step = firstVariable(hasAllValues)) return step;
  if (Step step = readyOperator()) return step;
  if (Step step = firstVariable(hasContext)) return step;
  return readyClosure();
}

Step Planner::byDefault() {
  auto isNeededBase = [&](const Facts& each, unsigned id) {
    return each.isBase && !each.isAwaited && !each.isProduced && !each.isArgument && hasSources(id);
  };
  auto isAppliedOperator = [&](const Constraint& each) {
    return Solver::isOperatorReference(each) && each.call && hasArguments(each);
  };
  auto hasAllValues = [](const Facts& each, unsigned) {
    return !each.lower.empty() && !each.isAwaited && !each.isSuggested;
  };
  auto isAppliedOverload = [&](const Constraint& each) { return isOverload(each) && hasArguments(each); };
  auto hasSomeValue = [](const Facts& each, unsigned) { return !each.isProduced && !each.lower.empty(); };
  auto isFreeLiteral = [&](const Facts& each, unsigned id) {
    return !each.isAwaited && !each.isArgument && !each.literals.empty() && hasSources(id);
  };

  if (Step step = firstVariable(isNeededBase)) return step;
  if (Step step = firstConstraint(Step::Operator, isAppliedOperator)) return step;
  if (Step step = firstVariable(hasAllValues)) return step;
  if (Step step = firstConstraint(Step::Overload, isAppliedOverload)) return step;
  // The outermost collection literal comes last.
  for (const Constraint& each : llvm::reverse(solver.pending))
    if (each.kind == ConstraintKind::Literal && each.second && !graph.factsOf(each.first)->isArgument)
      return destinationOf(cast<VariableType>(solver.head(each.first))->id);
  if (Step step = firstVariable(hasSomeValue)) return step;
  Step literal = firstVariable(isFreeLiteral);
  return literal ? destinationOf(literal.index) : literal;
}

Step Planner::withPartialEvidence() {
  auto hasAnyBound = [&](const Facts& each, unsigned id) { return !each.upper.empty() || hasSources(id); };
  auto isElement = [&](const Facts& each, unsigned id) {
    return solver.variables[id].origin == Solver::Origin::Element && !each.sources.empty();
  };

  if (Step step = firstConstraint(Step::Overload, [&](auto& each) { return isOverload(each); })) return step;
  if (Step step = firstConstraint(Step::Shape, [&](auto& each) { return canBeShaped(each); })) return step;
  if (Step step = firstVariable(hasAnyBound)) return step;
  if (Step step = firstConstraint(Step::Operator, Solver::isOperatorReference)) return step;
  if (Step step = firstVariable(isElement)) return step;
  return firstConstraint(Step::Shape, [](auto& each) { return each.kind == ConstraintKind::ClosureResult; });
}

}  // namespace apus
