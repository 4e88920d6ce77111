// Decides what an overloaded name or operator means: the candidate that leads to the cheapest solution.

#include "sema/solver/favour.h"
#include "sema/solver/misfits.h"
#include "sema/solver/mismatches.h"
#include "sema/solver/variable_graph.h"

namespace apus {

/// The search through the candidates for one pending reference.
class OverloadSearch {
 public:
  OverloadSearch(Solver& solver, size_t position)
      : solver(solver),
        reference(solver.takePending(position)),
        rest(std::move(solver.pending)),
        start(solver.mark()),
        earlierFailure(solver.failure) {}

  bool run(ArrayRef<Candidate> candidates);

 private:
  /// A candidate that fits its own arguments, and the least that it costs.
  struct Viable {
    Candidate candidate;
    Score score;
    SmallVector<const FunctionType*, 2> demands;  ///< On each argument: see `Solver::demandsOn`.
  };

  void findViable(ArrayRef<Candidate> candidates);
  void passOverUnfavoured();
  /// Gives a say to the statements of each closure that the choice of candidate may matter to.
  void involveClosures();
  /// Whether two viable candidates `differ` in what they ask of the closure at `position` among the
  /// arguments.
  bool demandsDiffer(size_t position, function_ref<bool(const FunctionType&, const FunctionType&)> differ);
  /// Whether the statements of the unshaped closure of `type` may suit only some of the viable candidates.
  bool mayMatterTo(Type type);
  Viable takeMostPromising();
  bool beats(const Candidate& a, const Candidate& b);
  /// Whether nothing in the program chooses between the library's `candidate` and the winner, as in
  /// `let f = numbers.prefix` and `Double(.pi)`.
  bool isOpenQuestion(const Candidate& candidate);
  /// Whether `candidate` loses to the winner at an equal cost, whatever else is chosen with it.
  bool losesTie(const Candidate& candidate);
  /// Of the candidate that has just led to a solution.
  Fit fitOfSolution() { return fitOf(solver.sema, solver, solver.signature, solver.choices[start.choices]); }
  /// Whether that solution leaves a generic argument, or a part of an argument's type, undecided.
  bool leavesUnknowns();
  /// Compares the solution that `candidate` has just led to with the best one, which costs the same.
  int leadOf(const Candidate& candidate);
  /// Whether the solution that `candidate` has just led to is better than the best.
  bool isImprovement(const Candidate& candidate);
  bool blameArguments();

  Solver& solver;
  const Constraint reference;
  const Constraints rest;
  const Solver::Mark start;
  const std::optional<Failure> earlierFailure;
  const Type loneArgument = reference.call ? loneArgumentOf(solver.sema, solver, *reference.call) : nullptr;

  SmallVector<Viable, 4> viable;
  SmallVector<Misfit, 4> misfits;
  /// False if every viable candidate needs a literal to have a type that nothing suggests.
  bool isPlausible = false;
  std::optional<Solver::Outcome> best;
  Candidate winner;
  Type winningType = nullptr;
  Fit winningFit;
  Decl* rival = nullptr;
};

bool OverloadSearch::beats(const Candidate& a, const Candidate& b) {
  if (loneArgument && !isInLibrary(*a.decl) && !isInLibrary(*b.decl))
    if (bool isExact = takesExactly(solver.sema, *a.decl, loneArgument);
        isExact != takesExactly(solver.sema, *b.decl, loneArgument))
      return isExact;
  return solver.isBetter(*a.decl, *b.decl, reference.call);
}

void OverloadSearch::passOverUnfavoured() {
  auto favours = llvm::map_to_vector(viable, [&](const Viable& each) {
    return favourOf(solver.sema, solver, *each.candidate.decl, *reference.call);
  });
  if (!llvm::is_contained(favours, Favour::Favoured)) return;
  for (auto [each, favour] : llvm::zip(viable, favours))
    each.score[Cost::PassedOver] += favour == Favour::PassedOver;
}

void OverloadSearch::findViable(ArrayRef<Candidate> candidates) {
  if (candidates.size() == 1) {
    viable.push_back({candidates[0], solver.score});
    return;
  }
  Constraints literals = llvm::filter_to_vector<8>(rest, [&](const Constraint& each) {
    return each.kind == ConstraintKind::Literal && !each.second && reference.call &&
           llvm::is_contained(reference.call->types, each.first);
  });
  for (const Candidate& candidate : candidates) {
    solver.pending = literals;
    solver.failure.reset();
    solver.attempt(reference, candidate);
    if (solver.propagate() && solver.boundsCanConform()) {
      viable.push_back({candidate, solver.score});
      bool keepsDefaults = solver.literalsCanConform();
      isPlausible |= keepsDefaults;
      viable.back().score[Cost::NonDefaultLiteral] += !keepsDefaults;
      if (reference.call)
        for (const Argument& argument : reference.call->arguments)
          viable.back().demands.push_back(solver.demandsOn(*argument.value));
    } else if (solver.failure && !Solver::isOperatorReference(reference)) {
      misfits.push_back({candidate.decl, *solver.failure});
    }
    solver.undo(start);
  }
  solver.failure = earlierFailure;
}

static bool differInTypes(const FunctionType& a, const FunctionType& b) {
  return a.result() != b.result() || llvm::any_of(llvm::zip(a.params(), b.params()), [](auto pair) {
           auto [one, other] = pair;
           if (one->nominal() && other->nominal() && one->nominal() != other->nominal()) return true;
           return one != other && !one->contains(TypeKind::Variable) && !other->contains(TypeKind::Variable);
         });
}

static bool differInPassing(const FunctionType& a, const FunctionType& b) {
  return !llvm::equal(a.flags, b.flags,
                      [](ParamFlags one, ParamFlags other) { return one.isInOut == other.isInOut; });
}

bool OverloadSearch::demandsDiffer(size_t position,
                                   function_ref<bool(const FunctionType&, const FunctionType&)> differ) {
  const FunctionType* first = nullptr;
  return llvm::any_of(viable, [&](const Viable& each) {
    const FunctionType* own = each.demands[position];
    if (!first) first = own;
    return own && differ(*own, *first);
  });
}

bool OverloadSearch::mayMatterTo(Type type) {
  ArrayRef<Type> arguments = reference.call ? reference.call->types : ArrayRef<Type>();
  auto position = static_cast<size_t>(llvm::find(arguments, type) - arguments.begin());
  if (position == arguments.size())
    return solver.canAffordTrials() && !isInLibrary(*viable[0].candidate.decl);
  auto takesAnything = [&](const Viable& each) {
    return !each.demands[position] && !isInLibrary(*each.candidate.decl);
  };
  return llvm::any_of(viable, takesAnything) || demandsDiffer(position, differInTypes) ||
         demandsDiffer(position, differInPassing);
}

void OverloadSearch::involveClosures() {
  solver.letClosuresDecide(rest, [&](Type type) { return mayMatterTo(type); });
  for (size_t position = 0; position < viable[0].demands.size(); ++position) {
    auto* closure = dyn_cast<ClosureExpr>(withoutParens(reference.call->arguments[position].value));
    if (demandsDiffer(position, differInPassing) && singleExpressionOf(solver.sema, *closure))
      solver.closuresToSeparate.insert(closure);
  }
}

OverloadSearch::Viable OverloadSearch::takeMostPromising() {
  Viable* next = viable.begin();
  for (Viable& each : llvm::drop_begin(viable))
    if (each.score < next->score || (each.score == next->score && beats(each.candidate, next->candidate)))
      next = &each;
  Viable taken = *next;
  viable.erase(next);
  return taken;
}

bool OverloadSearch::isOpenQuestion(const Candidate& candidate) {
  if (!reference.call) return reference.anchor == solver.expressionBeingSolved && !solver.wantedType;
  ArrayRef<Argument> arguments = reference.call->arguments;
  return reference.name == "init" && isNumber(solver.types, winningType) && arguments.size() == 1 &&
         !arguments[0].label && implicitRootOf(arguments[0].value) &&
         !hasOwnGenericParams(solver.sema, *candidate.decl);
}

bool OverloadSearch::losesTie(const Candidate& candidate) {
  // The library's are listed best first, as a lazy `map` is before an eager one, whose array would win every
  // later choice.
  if (isInLibrary(*candidate.decl) && isInLibrary(*winner.decl) && !isOpenQuestion(candidate))
    return !beats(candidate, winner);
  return beats(winner, candidate);
}

static bool isGenericOperator(const Decl& decl) {
  const auto* function = dyn_cast<FuncDecl>(&decl);
  return function && function->isOperator && !function->genericParams.empty();
}

bool OverloadSearch::leavesUnknowns() {
  const Choice& choice = solver.choices[start.choices];
  auto isUnknown = [&](Type type) {
    bool found = false;
    solver.forEachVariable(
        type, [&](unsigned id) { found |= solver.variables[id].origin != Solver::Origin::Element; });
    return found;
  };
  return !isInLibrary(*choice.decl) && reference.call &&
         (llvm::any_of(choice.substitutions, isUnknown) || llvm::any_of(reference.call->types, isUnknown));
}

int OverloadSearch::leadOf(const Candidate& candidate) {
  if (losesTie(candidate)) return -1;
  if (beats(candidate, winner)) return 1;
  if (isInLibrary(*candidate.decl) && isInLibrary(*winner.decl))
    return !reference.call && solver.resolve(reference.second) == winningType ? -1 : 0;
  if (auto order = fitOfSolution() <=> winningFit; order != 0) return order > 0 ? 1 : -1;
  int lead = 0, concreteOperators = 0;
  for (const Choice& mine : ArrayRef(solver.choices).drop_front(start.choices + 1))
    for (const Choice& theirs : best->choices) {
      if (mine.anchor != theirs.anchor || mine.kind != ChoiceKind::Decl || theirs.kind != ChoiceKind::Decl ||
          mine.decl == theirs.decl)
        continue;
      lead += solver.isBetter(*mine.decl, *theirs.decl, nullptr) -
              solver.isBetter(*theirs.decl, *mine.decl, nullptr);
      concreteOperators += isGenericOperator(*theirs.decl) - isGenericOperator(*mine.decl);
    }
  return lead != 0 ? lead : concreteOperators;
}

bool OverloadSearch::isImprovement(const Candidate& candidate) {
  Score cost = solver.score - start.score;
  if (!best || cost != best->score) return !best || cost < best->score;
  int lead = leadOf(candidate);
  if (lead == 0 && winner.decl != candidate.decl) rival = candidate.decl;
  return lead > 0;
}

bool OverloadSearch::blameArguments() {
  solver.undo(start);
  solver.failure = earlierFailure;
  const Failure* nearest = nearestMisfit(solver.sema, misfits);
  if (nearest && (!earlierFailure || earlierFailure->progress < solver.choices.size()))
    solver.failure = *nearest;
  solver.fail(reference, Problem::NoOverload);
  return false;
}

bool OverloadSearch::run(ArrayRef<Candidate> candidates) {
  findViable(candidates);
  if (viable.empty()) return blameArguments();
  if (viable.size() > 1) involveClosures();
  if (viable.size() > 1 && reference.call) passOverUnfavoured();
  // As in swiftc, an operation on literals keeps the cheapest operator that leads to a solution.
  bool isGreedy = Solver::isOperatorReference(reference) && reference.call &&
                  llvm::all_of(reference.call->types, [&](Type type) {
                    return solver.unbound(type) && solver.unbound(type)->origin == Solver::Origin::Literal;
                  });
  while (!viable.empty()) {
    Viable next = takeMostPromising();
    solver.undo(start);
    solver.pending = rest;
    SaveAndRestore branches(solver.openBranches, solver.openBranches + !viable.empty());
    SaveAndRestore inHand(solver.solutionsInHand, solver.solutionsInHand + best.has_value());
    solver.attempt(reference, next.candidate);
    solver.score[Cost::PassedOver] = next.score[Cost::PassedOver];
    if (!solver.search()) continue;
    solver.score[Cost::UnknownType] += candidates.size() > 1 && leavesUnknowns();
    if (!isImprovement(next.candidate)) continue;

    winner = next.candidate;
    winningType = solver.resolve(reference.second);
    winningFit = fitOfSolution();
    rival = nullptr;
    Score bound = isGreedy ? next.score : solver.score;
    // Nor is there a second look at `??` unless the first needed an optional made.
    if (reference.name == "??" && isInLibrary(*winner.decl) &&
        solver.score[Cost::OptionalWrapping] == next.score[Cost::OptionalWrapping] &&
        solver.score[Cost::AnyConversion] != 0)
      return true;
    llvm::erase_if(viable, [&](const Viable& each) {
      return each.score > bound || (each.score == bound && losesTie(each.candidate));
    });
    if (viable.empty() || solver.isContent()) return true;
    best = solver.outcomeSince(start);
  }
  if (!best && !isPlausible && !misfits.empty()) return blameArguments();
  solver.undo(start);
  solver.hasFailed = !best;
  if (best) solver.replay(*best);
  if (rival)
    solver.choices.push_back(
        {.kind = ChoiceKind::Ambiguous, .anchor = reference.anchor, .decl = winner.decl, .rival = rival});
  return !solver.hasFailed;
}

bool Solver::decideName(size_t position) {
  Constraint reference = pending[position];
  auto found = overloaded.find(overloadKey(reference));
  Candidates candidates = found != overloaded.end() ? found->second : candidatesFor(reference);
  if (!mayBeDynamic(reference, candidates)) return OverloadSearch(*this, position).run(candidates);
  return firstThatSolves(2, [&](size_t index) {
    if (index == 0) {
      // That has solved the whole part.
      if (OverloadSearch(*this, position).run(candidates)) pending.clear();
    } else {
      hasFailed |= simplifyDynamicMember(takePending(position), head(reference.first)) == Result::Failed;
    }
  });
}

/// Like swiftc, settles for a concrete operator that fits without conversions before it looks at generic
/// ones.
bool Solver::decideOperator(size_t position, VariableGraph& graph) {
  Constraint reference = pending[position];
  Candidates all = operatorCandidates(reference, graph.operandTypesFor(reference));
  auto isGeneric = [](const Candidate& each) { return isGenericOperator(*each.decl); };
  // Every value converts to an optional, so an optional's operators have to compete.
  auto isConcrete = [&](const Candidate& each) {
    return !isGeneric(each) && !(each.base && (sema.nominalOf(each.decl->parent)->isProtocol() ||
                                               types.optionalWrapped(each.base->children[0])));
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
  auto isUsers = [](const Candidate& each) { return !isInLibrary(*each.decl); };
  if (reference.call && llvm::any_of(reference.call->types, [&](Type type) { return isLiteral(type); }) &&
      llvm::any_of(tiers[0], isUsers))
    for (Candidates& later : llvm::drop_begin(tiers)) {
      llvm::copy_if(later, std::back_inserter(tiers[0]), isUsers);
      llvm::erase_if(later, isUsers);
    }

  Mark start = mark();
  Constraints saved = pending;
  std::optional<Failure> earlier = failure;
  auto solvesWith = [&](const Candidates& tier) {
    if (tier.empty()) return false;
    SaveAndRestore branches(openBranches, openBranches + 1);
    if (OverloadSearch(*this, position).run(tier)) return true;
    undo(start);
    pending = saved;
    return false;
  };
  if (llvm::any_of(tiers, solvesWith)) return true;
  // Last come those of types that nothing here mentions, which only literals or conversions could reach.
  Candidates distant = operatorCandidates(reference, typesDeclaring(reference));
  llvm::erase_if(distant, [&](const Candidate& each) {
    return llvm::any_of(all, [&](const Candidate& other) { return other.decl == each.decl; });
  });
  if (solvesWith(distant)) return true;
  // Only a failure further on says more than that no operator fits.
  bool gotFurther =
      failure && failure->progress > choices.size() && failure->constraint.anchor != reference.anchor &&
      !(reference.call && llvm::any_of(reference.call->arguments,
                                       [&](auto& each) { return each.value == failure->constraint.anchor; }));
  if (!gotFurther) failure = std::move(earlier);
  fail(reference, Problem::NoOverload);
  return false;
}

}  // namespace apus
