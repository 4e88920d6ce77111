// The search: propagate, split, decide, and keep the best of the alternatives.

#include "llvm/ADT/IntEqClasses.h"
#include "sema/solver/solver.h"

namespace apus {

bool Solver::search() {
  if (!propagate()) return false;
  if (pending.empty()) return true;
  for (Constraints& part : split()) {
    pending = std::move(part);
    if (!searchPart()) return false;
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
  for (const Constraint& constraint : pending) {
    key.insert(key.end(),
               {constraint.anchor, constraint.protocol, constraint.name.identity(), constraint.repetition});
    for (Type type : {constraint.first, constraint.second}) key.push_back(type ? resolve(type) : nullptr);
    if (constraint.call)
      for (Type type : constraint.call->types) key.push_back(resolve(type));
  }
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
};

}  // namespace

bool Solver::decideOverload(size_t position, const Candidates& candidates) {
  Constraint reference = takePending(position);
  Constraints rest = std::move(pending);
  Mark start = mark();

  SmallVector<Viable, 4> viable;
  std::optional<Failure> shared;
  {
    // What goes wrong with one of several candidates is worth reporting only if it goes wrong with all.
    std::optional<Failure> earlier = std::move(failure);
    for (const Candidate& candidate : candidates) {
      pending.clear();
      failure.reset();
      if (candidates.size() > 1) attempt(reference, candidate);
      if (propagate() && boundsCanConform()) viable.push_back({candidate, score});
      undo(start);
      if (&candidate == candidates.begin()) shared = failure;
      if (!failure || (shared && !shared->isLike(*failure))) shared.reset();
    }
    failure = std::move(earlier);
  }
  if (viable.empty()) {
    if (shared && !isOperatorReference(reference) && (!failure || failure->progress < choices.size()))
      failure = std::move(shared);
    fail(reference, Problem::NoOverload);
    return false;
  }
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
    viable.erase(next);

    undo(start);
    pending = rest;
    SaveAndRestore branches(openBranches, openBranches + !viable.empty());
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
      return each.score > score || (each.score == score && beats(winner, each.candidate));
    });
    if (viable.empty()) return true;
    best = outcomeSince(start);
  }
  undo(start);
  hasFailed = !best;
  if (best) replay(*best);
  if (rival)
    choices.push_back(
        {.kind = ChoiceKind::Ambiguous, .anchor = reference.anchor, .decl = winner.decl, .rival = rival});
  return !hasFailed;
}

}  // namespace apus
