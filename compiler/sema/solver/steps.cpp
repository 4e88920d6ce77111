// Picks the next decision. The order matters twice over: a variable keeps the first type that works, so it
// must not be decided before its evidence is in; and an operator is looked up only in the types known by
// then.

#include "sema/solver/variable_graph.h"

namespace apus {

bool Solver::decideVariable(unsigned variable, VariableGraph& graph) {
  SmallVector<Type, 4> candidates = graph.candidatesFor(variable);
  Constraint cause{.kind = ConstraintKind::Convert,
                   .anchor = variables[variable].expr ? variables[variable].expr : pending[0].anchor};
  if (candidates.empty()) {
    fail({ConstraintKind::Convert, variables[variable].type, nullptr, cause.anchor}, Problem::Unknown);
    return false;
  }
  return firstThatSolves(candidates.size(), [&](size_t index) {
    addEquality(variables[variable].type, candidates[index], cause);
  });
}

/// Like swiftc, settles for a concrete operator that fits without conversions before it looks at generic
/// ones.
bool Solver::decideOperator(size_t position, VariableGraph& graph) {
  Constraint reference = pending[position];
  Candidates all = operatorCandidates(reference, graph.operandTypesFor(reference));
  auto isGeneric = [](const Candidate& each) { return !cast<FuncDecl>(each.decl)->genericParams.empty(); };
  auto isConcrete = [&](const Candidate& each) {
    return !isGeneric(each) && !(each.base && sema.nominalOf(each.decl->parent)->isProtocol());
  };
  auto hasPlainOperands = [&](const Candidate& each) {
    const auto* type = dyn_cast<FunctionType>(sema.typeOf(*each.decl));
    if (type && reference.call && type->flags[0].isInOut &&
        isImmutable(*withoutParens(reference.call->arguments[0].value)))
      return false;
    return each.base || !type ||
           llvm::all_of(type->params(), [&](Type param) { return hasNoSubtypes(param); });
  };
  std::array<Candidates, 3> tiers;
  for (const Candidate& each : all)
    tiers[isGeneric(each) || !hasPlainOperands(each) ? 2 : isConcrete(each) ? 0 : 1].push_back(each);

  // One of the user's own that takes a literal at its default type beats a concrete one that does not.
  auto isUsers = [](const Candidate& each) { return !each.decl->file->module->isLibrary; };
  if (reference.call && llvm::any_of(reference.call->types, [&](Type type) { return isLiteral(type); }) &&
      llvm::any_of(tiers[0], isUsers))
    for (Candidates& later : llvm::drop_begin(tiers)) {
      llvm::copy_if(later, std::back_inserter(tiers[0]), isUsers);
      llvm::erase_if(later, isUsers);
    }

  Mark start = mark();
  Constraints saved = pending;
  std::optional<Failure> earlier = failure;
  for (const Candidates& tier : tiers) {
    if (tier.empty()) continue;
    SaveAndRestore branches(openBranches, openBranches + 1);
    if (decideOverload(position, tier)) return true;
    undo(start);
    pending = saved;
  }
  // Only a failure further on says more than that no operator fits.
  bool gotFurther =
      failure && failure->progress > choices.size() && failure->constraint.anchor != reference.anchor &&
      !(reference.call && llvm::any_of(reference.call->arguments,
                                       [&](auto& each) { return each.value == failure->constraint.anchor; }));
  if (!gotFurther) failure = std::move(earlier);
  fail(reference, Problem::NoOverload);
  return false;
}

bool Solver::decideShape(size_t position) {
  Constraint constraint = takePending(position);
  if (constraint.kind == ConstraintKind::ClosureResult) return inferClosureResult(constraint) && search();
  if (auto* keyPath = dyn_cast<KeyPathExpr>(constraint.anchor)) return shapeKeyPath(*keyPath) && search();
  return shapeClosure(*cast<ClosureExpr>(constraint.anchor), nullptr, nullptr) && search();
}

bool Solver::decide() {
  VariableGraph graph(*this);
  constexpr size_t largePart = 32;
  bool isLarge = pending.size() > largePart;
  if (isLarge && narrow(graph)) return search();

  using Facts = VariableGraph::Facts;
  size_t position = 0;
  unsigned variable = 0;
  auto findConstraint = [&](auto test) {
    position = llvm::find_if(pending, test) - pending.begin();
    return position != pending.size();
  };
  auto findVariable = [&](auto test) {
    for (auto& [id, facts] : graph.facts) {
      variable = id;
      Origin origin = variables[id].origin;
      if (origin != Origin::Closure && origin != Origin::KeyPath && test(facts)) return true;
    }
    return false;
  };
  auto isProduced = [&](Type type) {
    Facts* facts = graph.factsOf(type);
    return facts && facts->isProduced && unbound(type)->origin != Origin::LiteralArithmetic;
  };
  auto hasArguments = [&](const Constraint& each) {
    return !each.call || llvm::none_of(each.call->types, isProduced);
  };
  auto isOverload = [&](const Constraint& each) {
    if (each.kind != ConstraintKind::Reference || isOperatorReference(each)) return false;
    Type base = each.first ? head(each.first) : nullptr;
    if (!base || overloaded.contains(overloadKey(each))) return true;
    Type instance = base->isAnyMetatype() ? head(base->children[0]) : base;
    return each.call && (instance->nominal() || !resolve(instance)->contains(TypeKind::Variable));
  };
  auto chooseOverload = [&] {
    const Constraint& reference = pending[position];
    auto found = overloaded.find(overloadKey(reference));
    Candidates candidates = found != overloaded.end() ? found->second : candidatesFor(reference);
    if (!mayBeDynamic(reference, candidates)) return decideOverload(position, candidates);
    Mark start = mark();
    Constraints saved = pending;
    if (decideOverload(position, candidates)) return true;
    undo(start);
    pending = std::move(saved);
    Constraint dynamic = takePending(position);
    hasFailed |= simplifyDynamicMember(dynamic, head(dynamic.first)) == Result::Failed;
    return search();
  };
  auto isKnown = [&](Type type) { return !unbound(type); };
  auto hasSources = [&](const Facts&) {
    SetVector<Type> lower;
    SmallVector<Expr*, 2> literals;
    graph.gatherSources(variable, lower, literals);
    return !lower.empty() ||
           llvm::any_of(literals, [](Expr* literal) { return !isa<NilLiteralExpr>(literal); });
  };
  auto isCollectionLiteral = [](const Constraint& each) {
    return each.kind == ConstraintKind::Literal && each.second;
  };
  // A literal takes its type from where its value ends up.
  auto decideDestination = [&](unsigned id) {
    for (llvm::SmallDenseSet<unsigned, 4> seen{id};;) {
      const auto* next = llvm::find_if(graph.facts[id].targets, [&](unsigned target) {
        return !graph.facts[target].isProduced && !seen.contains(target);
      });
      if (next == graph.facts[id].targets.end()) return decideVariable(id, graph);
      seen.insert(id = *next);
    }
  };

  // First, decisions whose evidence is all in.
  if (findConstraint([](auto& each) { return each.kind == ConstraintKind::MayForce; }))
    return decideForce(position);
  if (findVariable([&](Facts& each) {
        return each.isArgument && !each.lower.empty() && llvm::all_equal(each.lower) &&
               each.sources.empty() && !each.isAwaited && !each.lower[0]->contains(TypeKind::Variable);
      }))
    return decideVariable(variable, graph);
  // An operation on literals, such as a range, learns its type from the parameter that it is passed for.
  auto isAwaited = [&](Type type) {
    return graph.factsOf(type) && graph.factsOf(type)->isAwaited && !graph.factsOf(type)->isFromLiterals;
  };
  auto isSettled = [&](Type type) {
    return isKnown(type) || (!isAwaited(type) && (isLiteral(type) || !graph.factsOf(type)->lower.empty()));
  };
  auto hasBound = [&](Type type) { return isKnown(type) || !graph.factsOf(type)->lower.empty(); };
  auto isReadyOverload = [&](const Constraint& each) {
    return isOverload(each) && (!each.call || llvm::none_of(each.call->types, isAwaited));
  };
  if (findConstraint(isReadyOverload)) {
    // Finishing each operand before starting the next leaves little open, so that memoised parts match.
    findConstraint([&](auto& each) {
      return isReadyOverload(each) ||
             (isOperatorReference(each) && each.call && llvm::all_of(each.call->types, isSettled) &&
              hasEvidence(each, hasBound));
    });
    return isOperatorReference(pending[position]) ? decideOperator(position, graph) : chooseOverload();
  }
  if (findConstraint([&](auto& each) {
        return each.kind == ConstraintKind::Convert && isKnown(each.first) && isCollection(head(each.second));
      }))
    return decideUpcast(position);
  if (findVariable([&](Facts& each) { return !each.lower.empty() && !each.isAwaited && !each.isArgument; }))
    return decideVariable(variable, graph);
  if (findConstraint([&](auto& each) {
        if (!isOperatorReference(each)) return false;
        if (!each.call) return !graph.factsOf(each.second) || !graph.factsOf(each.second)->upper.empty();
        return hasArguments(each) && hasEvidence(each, hasBound);
      }))
    return decideOperator(position, graph);

  if (findVariable([&](Facts& each) {
        return !each.upper.empty() && !each.isAwaited && !each.isProduced && !each.isArgument;
      }))
    return decideVariable(variable, graph);
  if (findConstraint([&](auto& each) {
        if (each.kind == ConstraintKind::ClosureResult)
          return !resolve(each.first)->contains(TypeKind::Variable);
        if (each.kind != ConstraintKind::Closure || graph.factsOf(each.first)->isArgument) return false;
        if (auto* keyPath = dyn_cast_or_null<KeyPathExpr>(each.anchor)) return isPathSolved(*keyPath->path);
        return graph.factsOf(each.first)->targets.empty();
      })) {
    // What the context wants of a closure's result comes before what its statements return.
    Type result =
        pending[position].kind == ConstraintKind::ClosureResult ? head(pending[position].second) : nullptr;
    for (int steps = 0; steps < 4 && isa_and_nonnull<VariableType>(result); ++steps) {
      Facts& facts = *graph.factsOf(result);
      if (steps != 0 && !facts.lower.empty()) break;
      if (!facts.upper.empty() &&
          (isa<TupleType>(facts.upper[0]) || !facts.upper[0]->contains(TypeKind::Variable)))
        return decideVariable(cast<VariableType>(result)->id, graph);
      result = facts.targets.size() == 1 ? variables[facts.targets[0]].type : nullptr;
    }
    return decideShape(position);
  }

  for (unsigned id : llvm::to_vector(llvm::make_first_range(graph.facts)))
    if (bindToProtocolMemberBase(id, graph)) return search();

  // Then the defaults of literals, starting with those that something is waiting for.
  if (findVariable([&](Facts& each) {
        return each.isBase && !each.isAwaited && !each.isProduced && !each.isArgument && hasSources(each);
      }))
    return decideVariable(variable, graph);
  if (findConstraint(
          [&](auto& each) { return isOperatorReference(each) && each.call && hasArguments(each); }))
    return (isLarge && tryDefaultArithmetic(graph)) || decideOperator(position, graph);
  if (findVariable([&](Facts& each) { return !each.lower.empty() && !each.isAwaited; }))
    return decideVariable(variable, graph);
  if (findConstraint([&](auto& each) { return isOverload(each) && hasArguments(each); }))
    return chooseOverload();
  for (const Constraint& each : llvm::reverse(pending))
    if (isCollectionLiteral(each) && !graph.factsOf(each.first)->isArgument)
      return decideDestination(cast<VariableType>(head(each.first))->id);
  if (findVariable([&](Facts& each) { return !each.isProduced && !each.lower.empty(); }))
    return decideVariable(variable, graph);
  if (findVariable([&](Facts& each) {
        return !each.isAwaited && !each.isArgument && !each.literals.empty() && hasSources(each);
      }))
    return decideDestination(variable);

  // Then decisions that have to be made on part of their evidence.
  if (findConstraint(isOverload)) return chooseOverload();
  if (findConstraint([&](auto& each) {
        auto* keyPath = dyn_cast_or_null<KeyPathExpr>(each.anchor);
        return each.kind == ConstraintKind::Closure && (!keyPath || isPathSolved(*keyPath->path));
      }))
    return decideShape(position);
  if (findVariable([&](Facts& each) { return !each.upper.empty() || hasSources(each); }))
    return decideVariable(variable, graph);
  if (findConstraint(isOperatorReference)) return decideOperator(position, graph);
  if (findVariable([&](Facts& each) {
        return variables[variable].origin == Origin::Element && !each.sources.empty();
      }))
    return decideVariable(variable, graph);
  if (findConstraint([](auto& each) { return each.kind == ConstraintKind::ClosureResult; }))
    return decideShape(position);
  return decideWithoutEvidence(graph);
}

bool Solver::decideWithoutEvidence(VariableGraph& graph) {
  for (size_t position = 0; position < pending.size(); ++position) {
    Constraint constraint = pending[position];
    Type first = constraint.first, second = constraint.second;
    if (constraint.kind == ConstraintKind::Statement)
      second = oracle->inferValue(*cast<StatementExpr>(constraint.anchor));
    else if (constraint.kind == ConstraintKind::Flatten && !unbound(second) &&
             types.optionalWrapped(head(second)))
      second = head(second)->children[0];
    else if (constraint.kind == ConstraintKind::Flatten)
      first = types.optional(first);
    else if (constraint.kind == ConstraintKind::Unwrap)
      second = types.optional(second);
    else if (constraint.kind == ConstraintKind::Inherits && second && unbound(first))
      second = head(second);
    else if (constraint.kind != ConstraintKind::Convert || !unbound(first))
      continue;
    if (head(first) == head(second)) continue;
    sawReportedError |= second->hasError();
    addEquality(first, second, constraint);
    return search();
  }
  for (auto& [id, facts] : graph.facts) {
    // Nothing says what an empty collection holds.
    if (variables[id].origin == Origin::Element && !facts.isProduced)
      return firstThatSolves(2, [&, type = variables[id].type](size_t index) {
        unify(type, index == 0 ? types.any() : types.known(Known::AnyHashable));
      });
  }
  if (allowsUnknowns) return true;
  fail(pending.front(), Problem::Unknown);
  return false;
}

/// Where only a protocol is wanted, `.name` may be declared in an extension of it `where Self == Base`.
/// What it gives need not be a `Base` too.
bool Solver::bindToProtocolMemberBase(unsigned variable, VariableGraph& graph) {
  const VariableGraph::Facts& own = graph.facts[variable];
  if (variables[variable].origin != Origin::ImplicitMember || own.isArgument || !own.upper.empty() ||
      own.targets.size() > 1)
    return false;
  Type base = variables[variable].type, wanted = own.targets.empty() ? base : variables[own.targets[0]].type;
  if (const VariableGraph::Facts& target = *graph.factsOf(wanted);
      !target.lower.empty() || !target.upper.empty() || target.sources.size() > 1)
    return false;
  Name name = cast<MemberExpr>(variables[variable].expr)->use.name;
  Type concrete = nullptr;
  for (const Constraint& constraint : pending)
    if (!concrete && constraint.kind == ConstraintKind::Conforms && head(constraint.first) == wanted)
      concrete = baseOfProtocolMember(*constraint.protocol, name);
  if (!concrete) return false;
  for (Constraint& constraint : pending) {
    if (constraint.kind != ConstraintKind::Convert) continue;
    if (head(constraint.second) == base) constraint.second = wanted;
    if (head(constraint.first) == base) constraint.first = wanted;
  }
  return unify(base, concrete);
}

Type Solver::baseOfProtocolMember(NominalDecl& protocol, Name name) {
  for (Decl* member : sema.lookupMember(protocol, name)) {
    const GenericSignature& own = sema.signatureOf(member);
    Type self = own.reduce(own.params[0]);
    if (!member->isStatic() || !self->nominal()) continue;
    return types.transform(self, [&](Type part) { return part->isAbstract() ? fresh() : nullptr; });
  }
  return nullptr;
}

}  // namespace apus
