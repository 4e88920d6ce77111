// Decides what an overloaded name or operator means: the candidate that leads to the cheapest solution.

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
  };

  void findViable(ArrayRef<Candidate> candidates);
  Viable takeMostPromising();
  bool beats(const Candidate& a, const Candidate& b) {
    return solver.isBetter(*a.decl, *b.decl, reference.call);
  }
  /// Compares the solution that `candidate` has just led to with the best one, which costs the same.
  int leadOf(const Candidate& candidate);
  /// Whether the solution that `candidate` has just led to is better than the best.
  bool isImprovement(const Candidate& candidate);
  bool blameArguments();

  Solver& solver;
  const Constraint reference;
  const Constraints rest;
  const Solver::Mark start;
  const std::optional<Solver::Failure> earlierFailure;

  SmallVector<Viable, 4> viable;
  SmallVector<Solver::Misfit, 4> misfits;
  /// False if every viable candidate needs a literal to have a type that nothing suggests.
  bool isPlausible = false;
  std::optional<Solver::Outcome> best;
  Candidate winner;
  Decl* rival = nullptr;
};

void OverloadSearch::findViable(ArrayRef<Candidate> candidates) {
  if (candidates.size() == 1) {
    viable.push_back({candidates[0], solver.score});
    return;
  }
  Constraints literals = llvm::filter_to_vector<8>(rest, [&](const Constraint& each) {
    return each.kind == ConstraintKind::Literal && !each.second && reference.call &&
           llvm::is_contained(reference.call->types, each.first);
  });
  DenseMap<Expr*, Type> closureTypes;
  for (const Candidate& candidate : candidates) {
    solver.pending = literals;
    solver.failure.reset();
    solver.attempt(reference, candidate);
    if (solver.propagate() && solver.boundsCanConform()) {
      viable.push_back({candidate, solver.score});
      isPlausible = isPlausible || solver.literalsCanConform();
      if (reference.call) solver.noteClosureTypes(*reference.call, closureTypes);
    } else if (solver.failure && !Solver::isOperatorReference(reference)) {
      misfits.push_back({candidate.decl, *solver.failure});
    }
    solver.undo(start);
  }
  solver.failure = earlierFailure;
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

int OverloadSearch::leadOf(const Candidate& candidate) {
  if (beats(candidate, winner)) return 1;
  // The library's are listed best first, as a lazy `map` is before an eager one, whose array would win every
  // later choice.
  if (beats(winner, candidate) ||
      (candidate.decl->file->module->isLibrary && winner.decl->file->module->isLibrary))
    return -1;
  int lead = 0;
  for (const Choice& mine : ArrayRef(solver.choices).drop_front(start.choices + 1))
    for (const Choice& theirs : best->choices)
      if (mine.anchor == theirs.anchor && mine.kind == ChoiceKind::Decl && theirs.kind == ChoiceKind::Decl &&
          mine.decl != theirs.decl)
        lead += solver.isBetter(*mine.decl, *theirs.decl, nullptr) -
                solver.isBetter(*theirs.decl, *mine.decl, nullptr);
  return lead;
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
  const Solver::Failure* nearest = solver.nearestMisfit(misfits);
  if (nearest && (!earlierFailure || earlierFailure->progress < solver.choices.size()))
    solver.failure = *nearest;
  solver.fail(reference, Solver::Problem::NoOverload);
  return false;
}

bool OverloadSearch::run(ArrayRef<Candidate> candidates) {
  findViable(candidates);
  if (viable.empty()) return blameArguments();
  if (viable.size() > 1)
    solver.letClosuresDecide(rest, !viable[0].candidate.decl->file->module->isLibrary,
                             reference.call ? reference.call->types : ArrayRef<Type>());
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
    if (!solver.search() || !isImprovement(next.candidate)) continue;

    winner = next.candidate;
    rival = nullptr;
    Score bound = isGreedy ? next.score : solver.score;
    llvm::erase_if(viable, [&](const Viable& each) {
      return each.score > bound || (each.score == bound && beats(winner, each.candidate));
    });
    if (viable.empty()) return true;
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
  auto isGeneric = [](const Candidate& each) { return !cast<FuncDecl>(each.decl)->genericParams.empty(); };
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
    if (OverloadSearch(*this, position).run(tier)) return true;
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

}  // namespace apus
