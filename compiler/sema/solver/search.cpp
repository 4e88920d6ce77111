// The search: propagate, split, decide, and keep the best of the alternatives.

#include <set>

#include "llvm/ADT/IntEqClasses.h"
#include "sema/solver/solver.h"

namespace apus {

bool Solver::search() {
  hasFailed |= isExhausted() || isTooLarge || (solutionsInHand != 0 && isContent());
  if (!propagate()) return false;
  if (pending.empty()) return true;
  for (Constraints& part : split()) {
    pending = std::move(part);
    if (openBranches == 0 && solutionsInHand == 0) effortToImprove = 0;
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
  // A small part that fails spares solving a large one. Statements keep their turn, since they may use the
  // parameters of closures in earlier parts.
  constexpr size_t smallPart = 8, largePart = 16;
  if (openBranches == 0 || pending.size() <= largePart) return result;
  auto mayHaveStatements = [](const Constraint& each) {
    return llvm::is_contained(
        {ConstraintKind::Closure, ConstraintKind::ClosureResult, ConstraintKind::Statement}, each.kind);
  };
  std::vector<Constraints> first, later;
  for (Constraints& part : result)
    (part.size() <= smallPart && llvm::none_of(part, mayHaveStatements) ? first : later)
        .push_back(std::move(part));
  std::ranges::move(later, std::back_inserter(first));
  return first;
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
    for (Type type : outerParamsOf(constraint)) key.push_back(resolve(type));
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
  // It may only have been given up.
  if (hasFailed && isNew && solutionsInHand != 0 && isContent()) solvedParts.erase(entry);
  return !hasFailed;
}

Constraint Solver::takePending(size_t position) {
  Constraint constraint = pending[position];
  pending.erase(pending.begin() + position);
  return constraint;
}

bool Solver::firstThatSolves(size_t count, function_ref<void(size_t)> attemptAlternative) {
  Mark start = mark();
  if (count > 1) letClosuresDecide(pending);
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

}  // namespace apus
