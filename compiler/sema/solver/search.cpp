// The search: propagate, split, decide, and keep the best of the alternatives.

#include <set>

#include "llvm/ADT/IntEqClasses.h"
#include "sema/solver/solver.h"

namespace apus {

bool Solver::searchWithHints() {
  constexpr size_t deadEndsAllowed = 2000, deadEndsPerConstraint = 20;
  Mark start = mark();
  Constraints all = pending;
  deadEndsLeft = deadEndsAllowed + deadEndsPerConstraint * pending.size();
  if (hasFailed || search() || literalHints.empty()) return !hasFailed;
  undo(start);
  pending = std::move(all);
  solvedParts.clear();
  usesLiteralHints = true;
  std::optional<Failure> first = failure;
  if (!search()) failure = std::move(first);
  return !hasFailed;
}

bool Solver::search() {
  hasFailed |= isExhausted();
  if (!propagate()) return false;
  if (pending.empty()) return true;
  for (Constraints& part : split()) {
    pending = std::move(part);
    if (searchPart()) continue;
    deadEndsLeft -= deadEndsLeft != 0 && solutionsInHand == 0;
    return false;
  }
  return true;
}

std::vector<Constraints> Solver::split() {
  llvm::IntEqClasses groups(pending.size());
  llvm::SmallDenseMap<unsigned, unsigned, 16> firstMention;
  for (unsigned position = 0; position < pending.size(); ++position)
    forEachVariable(pending[position], [&](unsigned id) {
      groups.join(firstMention.try_emplace(id, position).first->second, position);
    });
  groups.compress();
  std::vector<Constraints> result(groups.getNumClasses());
  for (unsigned position = 0; position < pending.size(); ++position)
    result[groups[position]].push_back(pending[position]);
  return result;
}

bool Solver::searchPart() {
  auto isReference = [](const Constraint& constraint) {
    return constraint.kind == ConstraintKind::Reference;
  };
  if (openBranches == 0 || llvm::none_of(pending, isReference)) return decide();

  std::vector<const void*> key;
  // Which of a literal's elements gave its type a bound makes no difference to what follows.
  std::set<std::pair<Type, Type>> bounds;
  for (const Constraint& constraint : pending) {
    if (constraint.kind == ConstraintKind::Convert && unbound(constraint.second) &&
        !resolve(constraint.first)->contains(TypeKind::Variable)) {
      bounds.emplace(resolve(constraint.first), head(constraint.second));
      continue;
    }
    key.insert(key.end(),
               {constraint.anchor, constraint.protocol, constraint.name.identity(), constraint.repetition});
    for (Type type : {constraint.first, constraint.second}) key.push_back(type ? resolve(type) : nullptr);
    if (constraint.call)
      for (Type type : constraint.call->types) key.push_back(resolve(type));
  }
  for (auto [bound, variable] : bounds) key.insert(key.end(), {bound, variable});
  auto [entry, isNew] = solvedParts.try_emplace(std::move(key));
  std::optional<Outcome>& outcome = entry->second;
  if (isNew) {
    Mark start = mark();
    if (decide()) outcome = outcomeSince(start);
  } else if (outcome) {
    replay(*outcome);
  }
  hasFailed = !outcome;
  return !hasFailed;
}

Constraint Solver::takePending(size_t position) {
  Constraint constraint = pending[position];
  pending.erase(pending.begin() + position);
  return constraint;
}

bool Solver::firstThatSolves(size_t count, function_ref<void(size_t)> attemptAlternative) {
  Mark start = mark();
  Constraints rest = count > 1 ? pending : Constraints();
  for (size_t index = 0; index < count; ++index) {
    if (index != 0) {
      undo(start);
      pending = rest;
    }
    SaveAndRestore branches(openBranches, openBranches + (count > 1));
    attemptAlternative(index);
    if (search()) return true;
  }
  hasFailed = true;
  return false;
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

namespace {

/// A candidate that fits its own arguments, and the least that it costs.
struct Viable {
  Candidate candidate;
  Score score;
  bool isPlausible;  ///< False if it needs a literal to have a type that nothing suggests.
};

}  // namespace

bool Solver::decideOverload(size_t position, const Candidates& candidates) {
  Constraint reference = takePending(position);
  Constraints rest = std::move(pending);
  Mark start = mark();

  SmallVector<Viable, 4> viable;
  SmallVector<Misfit, 4> misfits;
  DenseMap<Expr*, Type> closureTypes;
  {
    std::optional<Failure> earlier = std::move(failure);
    Constraints literals = llvm::filter_to_vector<8>(rest, [&](const Constraint& each) {
      return each.kind == ConstraintKind::Literal && !each.second && reference.call &&
             llvm::is_contained(reference.call->types, each.first);
    });
    for (const Candidate& candidate : candidates) {
      pending = literals;
      failure.reset();
      if (candidates.size() > 1) attempt(reference, candidate);
      if (propagate() && boundsCanConform()) {
        viable.push_back({candidate, score, literalsCanConform()});
        if (reference.call && candidates.size() > 1) noteClosureTypes(*reference.call, closureTypes);
      } else if (failure && !isOperatorReference(reference)) {
        misfits.push_back({candidate.decl, std::move(*failure)});
      }
      undo(start);
    }
    failure = std::move(earlier);
  }
  std::optional<Failure> earlier = failure;
  auto blameArguments = [&] {
    undo(start);
    failure = std::move(earlier);
    if (const Failure* nearest = nearestMisfit(misfits);
        nearest && (!failure || failure->progress < choices.size()))
      failure = *nearest;
    fail(reference, Problem::NoOverload);
    return false;
  };
  if (viable.empty()) return blameArguments();
  bool isPlausible =
      misfits.empty() || llvm::any_of(viable, [](const Viable& each) { return each.isPlausible; });
  // As in swiftc, an operation on literals keeps the cheapest operator that leads to a solution.
  bool isGreedy =
      isOperatorReference(reference) && reference.call && llvm::all_of(reference.call->types, [&](Type type) {
        return unbound(type) && unbound(type)->origin == Origin::Literal;
      });
  auto beats = [&](const Candidate& a, const Candidate& b) {
    return isBetter(*a.decl, *b.decl, reference.call);
  };

  // Between equals, the choices that each leads to elsewhere decide. The library's are listed best first, as
  // a lazy `map` is before an eager one, whose array would win every later choice.
  auto leadOf = [&](ArrayRef<Choice> own, ArrayRef<Choice> others) {
    int lead = 0;
    for (const Choice& mine : own)
      for (const Choice& theirs : others)
        if (mine.anchor == theirs.anchor && mine.kind == ChoiceKind::Decl &&
            theirs.kind == ChoiceKind::Decl && mine.decl != theirs.decl)
          lead += isBetter(*mine.decl, *theirs.decl, nullptr) - isBetter(*theirs.decl, *mine.decl, nullptr);
    return lead;
  };

  std::optional<Outcome> best;
  Candidate winner;
  Decl* rival = nullptr;
  while (!viable.empty()) {
    Viable* next = viable.begin();
    for (Viable& each : llvm::drop_begin(viable))
      if (each.score < next->score || (each.score == next->score && beats(each.candidate, next->candidate)))
        next = &each;
    Candidate candidate = next->candidate;
    Score ownScore = next->score;
    viable.erase(next);

    undo(start);
    pending = rest;
    SaveAndRestore branches(openBranches, openBranches + !viable.empty());
    SaveAndRestore inHand(solutionsInHand, solutionsInHand + best.has_value());
    attempt(reference, candidate);
    if (!search()) continue;

    Score cost = score - start.score;
    bool isTie = best && cost == best->score;
    int lead = !isTie                     ? 0
               : beats(candidate, winner) ? 1
               : beats(winner, candidate) ||
                       (candidate.decl->file->module->isLibrary && winner.decl->file->module->isLibrary)
                   ? -1
                   : leadOf(ArrayRef(choices).drop_front(start.choices + 1), best->choices);
    if (best && (isTie ? lead <= 0 : cost > best->score)) {
      if (isTie && lead == 0 && winner.decl != candidate.decl) rival = candidate.decl;
      continue;
    }
    winner = candidate;
    rival = nullptr;
    llvm::erase_if(viable, [&](const Viable& each) {
      Score bound = isGreedy ? ownScore : score;
      return each.score > bound || (each.score == bound && beats(winner, each.candidate));
    });
    if (viable.empty()) return true;
    best = outcomeSince(start);
  }
  if (!best && !isPlausible) return blameArguments();
  undo(start);
  hasFailed = !best;
  if (best) replay(*best);
  if (rival)
    choices.push_back(
        {.kind = ChoiceKind::Ambiguous, .anchor = reference.anchor, .decl = winner.decl, .rival = rival});
  return !hasFailed;
}

}  // namespace apus
