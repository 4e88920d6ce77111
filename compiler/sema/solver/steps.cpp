// Takes the step that `Planner` picks, and goes on with the search.

#include "sema/solver/planner.h"

namespace apus {

bool Solver::decideVariable(unsigned variable, VariableGraph& graph) {
  SmallVector<Type, 4> candidates = graph.candidatesFor(variable);
  Constraint cause{.kind = ConstraintKind::Convert,
                   .anchor = variables[variable].expr ? variables[variable].expr : pending[0].anchor};
  if (candidates.empty()) {
    fail({ConstraintKind::Convert, variables[variable].type, nullptr, cause.anchor}, Problem::Unknown);
    return false;
  }
  Type existential = nullptr;
  if (ArrayRef<Type> upper = graph.facts[variable].upper;
      variables[variable].origin == Origin::ImplicitMember && upper.size() == 1 &&
      isa<ExistentialType>(upper[0]))
    existential = upper[0];
  Type own = variables[variable].type;
  auto tryCandidates = [&] {
    return firstThatSolves(candidates.size(), [&](size_t index) {
      if (existential && candidates[index] != existential) redirectChain(own, existential);
      addEquality(own, candidates[index], cause);
      // The keys of a collection that two others meet at are still to be found.
      if ((types.is(candidates[index], Known::Set) || types.is(candidates[index], Known::Dictionary)) &&
          unbound(candidates[index]->children[0]))
        add({.kind = ConstraintKind::Conforms,
             .first = candidates[index]->children[0],
             .anchor = cause.anchor,
             .protocol = sema.known(Known::Hashable)});
    });
  };
  Type erased = graph.existentialFor(variable);
  if (!erased) return tryCandidates();

  // As in swiftc, values that end up in an existential are erased one by one if that is cheaper. So
  // `print(flag ? 1 : 2.5)` and `print(point?.x ?? 0)` keep each literal's default type.
  Type payload = graph.payloadFor(variable);
  Mark start = mark();
  Constraints rest = pending;
  if (!tryCandidates()) return false;
  Score cost = score - start.score;
  if (resolve(own) == payload || resolve(own) == erased ||
      cost[Cost::NonDefaultLiteral] + cost[Cost::OptionalWrapping] == 0)
    return true;
  Outcome joined = outcomeSince(start);
  undo(start);
  pending = std::move(rest);
  SaveAndRestore inHand(solutionsInHand, solutionsInHand + 1);
  if (unify(own, erased) && search() && score - start.score < cost) return true;
  undo(start);
  replay(joined);
  return true;
}

bool Solver::decideShape(size_t position) {
  if (pending[position].kind == ConstraintKind::ClosureResult) return decideStatements(position);
  Constraint constraint = takePending(position);
  if (auto* keyPath = dyn_cast<KeyPathExpr>(constraint.anchor)) return shapeKeyPath(*keyPath) && search();
  return shapeClosure(*cast<ClosureExpr>(constraint.anchor), nullptr, nullptr) && search();
}

/// As in swiftc, an empty collection that is given to a closure of several statements holds `Any`. Only if
/// that fails do the statements say what it holds.
bool Solver::decideStatements(size_t position) {
  SmallVector<Type, 2> elements;
  if (!singleExpressionOf(sema, *cast<ClosureExpr>(pending[position].anchor)) &&
      !site.file->module->isLibrary)
    forEachVariable(pending[position].first, [&](unsigned id) {
      if (variables[id].origin == Origin::Element) elements.push_back(variables[id].type);
    });
  if (elements.empty()) return inferClosureResult(takePending(position)) && search();
  return firstThatSolves(2, [&](size_t index) {
    if (index == 1) {
      hasFailed |= !inferClosureResult(takePending(position));
      return;
    }
    for (Type element : elements) {
      bool isKey = llvm::any_of(pending, [&](const Constraint& each) {
        return each.protocol == sema.known(Known::Hashable) && head(each.first) == element;
      });
      unify(element, isKey ? types.known(Known::AnyHashable) : types.any());
    }
  });
}

bool Solver::decideUpcast(size_t position) {
  Constraint conversion = takePending(position);
  Type from = head(conversion.first), to = head(conversion.second);
  return firstThatSolves(2, [&](size_t index) {
    if (index == 0)
      addEquality(from, to, conversion);
    else
      upcastCollection(conversion, from, to);
  });
}

bool Solver::decideForce(size_t position) {
  Constraint constraint = takePending(position);
  return firstThatSolves(2, [&](size_t index) {
    if (index == 0) return addEquality(constraint.first, constraint.second, constraint);
    ++score[Cost::ForcedUnwrap];
    choices.push_back({ChoiceKind::Forced, constraint.anchor});
    addEquality(constraint.first->children[0], constraint.second, constraint);
  });
}

bool Solver::decide() {
  // Each decision keeps what was pending until the rest are made, so a long chain of them takes quadratic
  // memory.
  constexpr size_t mostHeld = 1'000'000;
  SaveAndRestore holding(heldConstraints, heldConstraints + pending.size());
  isTooLarge |= heldConstraints > mostHeld;
  hasFailed |= isTooLarge;
  if (hasFailed) return false;

  constexpr size_t effortOfDecision = 32;
  if (solutionsInHand != 0) effortToImprove += effortOfDecision + pending.size();
  constexpr size_t largePart = 32, hugePart = 256;
  if (pending.size() > hugePart && (tryChainsAsOneType() || tryStretchesAlone())) return true;
  VariableGraph graph(*this);
  if (pending.size() > largePart) {
    size_t bindingsBefore = trail.size();
    std::optional<size_t> hopeless = narrow(graph);
    if (trail.size() != bindingsBefore) return search();
    // Failing now spares trying it under every choice for the calls before it.
    if (hopeless)
      return isOperatorReference(pending[*hopeless]) ? decideOperator(*hopeless, graph)
                                                     : decideName(*hopeless);
  }
  if (pending.size() > hugePart && tryElementsAlone()) return true;

  Planner planner(*this, graph);
  Step step = planner.withFullEvidence();
  if (!step) {
    for (unsigned id : llvm::to_vector(llvm::make_first_range(graph.facts)))
      if (bindToProtocolMemberBase(id, graph)) return search();
    step = planner.byDefault();
  }
  if (!step) step = planner.withPartialEvidence();

  switch (step.kind) {
    case Step::Variable: return decideVariable(step.index, graph);
    case Step::Overload: return decideName(step.index);
    case Step::Operator: return decideOperator(step.index, graph);
    case Step::Force: return decideForce(step.index);
    case Step::Upcast: return decideUpcast(step.index);
    case Step::Shape: return decideShape(step.index);
    case Step::None: break;
  }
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
    else if (constraint.kind == ConstraintKind::Conforms && !excused.empty() &&
             constraint.protocol->name == "StringProtocol")
      second = types.known(Known::String);  // What an excused value should have been.
    else if (constraint.kind != ConstraintKind::Convert || !(unbound(first) || hasSpread(head(first))))
      continue;
    if (head(first) == head(second)) continue;
    sawReportedError |= second->hasError();
    addEquality(first, second, constraint);
    return search();
  }
  for (auto& [id, facts] : graph.facts) {
    // Nothing says what an empty collection holds.
    if (variables[id].origin == Origin::Element && !facts.isProduced)
      return firstThatSolves(isa<DictionaryLiteralExpr>(variables[id].expr) ? 2 : 1,
                             [&, type = variables[id].type](size_t index) {
                               unify(type, index == 0 ? types.any() : types.known(Known::AnyHashable));
                             });
  }
  // An associated type of an unknown says nothing of it, so one that is already decided cannot be met.
  auto isUnmet = [&](const Constraint& constraint) {
    return constraint.kind == ConstraintKind::MemberType && !unbound(constraint.second);
  };
  if (allowsUnknowns && (hasHoles || site.file->module->isLibrary || llvm::none_of(pending, isUnmet)))
    return true;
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
  auto isUnbounded = [&](Type type) {
    return graph.factsOf(type)->lower.empty() && graph.factsOf(type)->upper.empty();
  };
  // One branch of a `?:` will give the other its type.
  bool isBranch = false;
  while (isa_and_nonnull<TernaryExpr>(unbound(wanted)->expr) && isUnbounded(wanted) &&
         graph.factsOf(wanted)->targets.size() == 1) {
    wanted = variables[graph.factsOf(wanted)->targets[0]].type;
    isBranch = true;
  }
  if (!isUnbounded(wanted) || graph.factsOf(wanted)->sources.size() > 1) return false;

  Type concrete = nullptr;
  for (const Constraint& constraint : pending)
    if (!concrete && constraint.kind == ConstraintKind::Conforms && head(constraint.first) == wanted)
      concrete = baseOfProtocolMember(*constraint.protocol, *variables[variable].expr);
  if (!concrete) return false;
  if (!isBranch) redirectChain(base, wanted);
  return unify(base, concrete);
}

void Solver::redirectChain(Type base, Type wanted) {
  for (Constraint& constraint : pending) {
    if (constraint.kind != ConstraintKind::Convert) continue;
    if (head(constraint.second) == base) constraint.second = wanted;
    if (head(constraint.first) == base) constraint.first = wanted;
  }
}

Type Solver::baseOfProtocolMember(NominalDecl& protocol, Expr& use) {
  for (Decl* member : sema.lookupMember(protocol, cast<MemberExpr>(use).use.name)) {
    const GenericSignature& own = sema.signatureOf(member);
    Type self = own.reduce(own.params[0]);
    if (!member->isStatic() || !self->nominal()) continue;
    protocolsOfMembers[{&use, self->nominal()}] = &protocol;
    return types.transform(self, [&](Type part) { return part->isAbstract() ? fresh() : nullptr; });
  }
  return nullptr;
}

}  // namespace apus
