// Solves a huge part in pieces. Each decision of the search looks at its whole part, and keeps a copy, so
// time and memory would otherwise grow with the square of the part's size. A piece is solved without its
// context, so what it is given may not suit the rest; the part is then searched whole after all.

#include "sema/solver/solver.h"

namespace apus {

/// Finds the stretches of a part: groups of constraints whose only tie with the rest is the result of one of
/// their calls. Such a variable is a cut vertex of the graph of constraints and variables, so this is
/// Tarjan's depth-first search, from the outermost constraint.
class StretchFinder {
 public:
  explicit StretchFinder(Solver& solver) : solver(solver), all(solver.pending), visitTimes(all.size()) {}

  /// Each stretch comes after those whose results it uses. The last is what remains.
  std::vector<Constraints> run() {
    for (unsigned position = 0; position < all.size(); ++position)
      for (unsigned id : variablesOf(all[position])) mentions[id].push_back(position);
    visit(all.size() - 1);
    cut(0);
    return std::move(stretches);
  }

 private:
  SmallVector<unsigned, 4> variablesOf(const Constraint& constraint) {
    SmallVector<unsigned, 4> ids;
    auto add = [&](unsigned id) { ids.push_back(id); };
    solver.forEachVariable(constraint, add);
    // The statements of a closure may use the parameters of those around it.
    if (auto* closure = dyn_cast_or_null<ClosureExpr>(constraint.anchor);
        closure && !singleExpressionOf(solver.sema, *closure))
      for (Decl* scope = closure->function->parent; isa_and_nonnull<FuncDecl>(scope); scope = scope->parent)
        for (ParamDecl* param : cast<FuncDecl>(scope)->params)
          solver.forEachVariable(solver.paramTypes.lookup(param), add);
    return ids;
  }

  /// Returns the earliest time of a visit to anything that is tied to what this visit reaches.
  unsigned visit(unsigned position) {
    unsigned earliest = visitTimes[position] = ++now;
    uncut.push_back(position);
    for (unsigned id : variablesOf(all[position])) {
      auto [entry, isNew] = variableTimes.try_emplace(id, ++now);
      unsigned time = entry->second;
      earliest = std::min(earliest, time);
      if (!isNew) continue;
      for (unsigned next : mentions[id]) {
        size_t start = uncut.size();
        unsigned reached = visitTimes[next] ? visitTimes[next] : visit(next);
        earliest = std::min(earliest, reached);
        if (reached >= time && uncut.size() - start >= stretchSize && gives(start, id)) cut(start);
      }
    }
    return earliest;
  }

  /// Whether one of the uncut constraints from `start` is a call whose result is the variable `id`.
  bool gives(size_t start, unsigned id) {
    const Solver::Variable& variable = solver.variables[id];
    return variable.origin == Solver::Origin::Plain && llvm::any_of(mentions[id], [&](unsigned position) {
             return visitTimes[position] >= visitTimes[uncut[start]] &&
                    all[position].kind == ConstraintKind::Reference &&
                    solver.head(all[position].second) == variable.type;
           });
  }

  void cut(size_t start) {
    llvm::sort(MutableArrayRef(uncut).drop_front(start));
    stretches.push_back(llvm::map_to_vector<8>(ArrayRef(uncut).drop_front(start),
                                               [&](unsigned position) { return all[position]; }));
    uncut.resize(start);
  }

  static constexpr size_t stretchSize = 48;

  Solver& solver;
  ArrayRef<Constraint> all;
  DenseMap<unsigned, SmallVector<unsigned, 2>> mentions;
  std::vector<unsigned> visitTimes;
  DenseMap<unsigned, unsigned> variableTimes;
  unsigned now = 0;
  std::vector<unsigned> uncut;
  std::vector<Constraints> stretches;
};

bool Solver::tryStretchesAlone() {
  if (hasFailedInStretches) return false;
  std::vector<Constraints> stretches = StretchFinder(*this).run();
  if (stretches.size() == 1) return false;

  Constraints all = std::move(pending);
  Mark start = mark(), previous = start;
  auto solves = [&](Constraints stretch, const Mark& from) {
    undo(from);
    pending = std::move(stretch);
    return search() && !hasTieSince(from);
  };
  for (auto [index, stretch] : llvm::enumerate(stretches)) {
    Mark before = mark();
    if (solves(stretch, before)) {
      previous = before;
      continue;
    }
    // It may need another reading of the call just before it.
    if (index != 0) stretch.insert(stretch.begin(), stretches[index - 1].begin(), stretches[index - 1].end());
    if (index != 0 && stretch.size() < all.size() / 2 && solves(stretch, previous)) continue;
    hasFailedInStretches = true;
    undo(start);
    pending = std::move(all);
    return false;
  }
  return true;
}

bool Solver::tryChainsAsOneType() {
  // Such an operator may suit the literals' default types better than the library's does.
  auto mayTakeLiterals = [&](Decl* decl) {
    const auto* type = isInLibrary(*decl) ? nullptr : dyn_cast<FunctionType>(sema.typeOf(*decl));
    return type && llvm::all_of(type->params(), [](Type param) {
             return !param->nominal() || isInLibrary(*param->nominal());
           });
  };
  auto isLink = [&](const Constraint& each) {
    return isOperatorReference(each) && each.call && isArithmetic(each.name.text()) &&
           typeGivingOperands(*cast<CallExpr>(each.call->expr)) == each.call->types.size() &&
           llvm::all_of(each.call->types, [&](Type type) { return isLiteral(type); }) &&
           llvm::none_of(cast<NameExpr>(each.anchor)->candidates, mayTakeLiterals);
  };
  if (hasFailedAsOneType) return false;
  Constraints links = llvm::filter_to_vector<8>(pending, isLink);
  // Many short chains, as in a table, come apart by themselves.
  constexpr long manyLinks = 32;
  auto isContinued = [&](const Constraint& link) {
    return llvm::any_of(link.call->types,
                        [&](Type type) { return unbound(type)->origin == Origin::LiteralArithmetic; });
  };
  if (llvm::count_if(links, isContinued) < manyLinks) return false;

  Mark start = mark();
  Constraints all = pending;
  llvm::erase_if(pending, isLink);
  for (const Constraint& link : llvm::reverse(links))
    for (Type operand : link.call->types) addEquality(operand, link.second, link);
  auto isLibrarys = [&](const Constraint& link) {
    NominalDecl* nominal = head(link.second)->nominal();
    return nominal && isInLibrary(*nominal);
  };
  if (search() && llvm::all_of(links, isLibrarys)) {
    pending = std::move(links);
    if (search()) return true;
  }
  hasFailedAsOneType = true;
  undo(start);
  pending = std::move(all);
  return false;
}

bool Solver::tryElementsAlone() {
  // What has only literals waits for the elements to meet.
  auto isCall = [&](const Constraint& each) {
    return each.kind == ConstraintKind::Reference ||
           (each.kind == ConstraintKind::Convert && each.purpose == Purpose::Argument &&
            !unbound(each.first));
  };
  if (hasTriedElementsAlone || llvm::none_of(pending, isCall)) return false;
  constexpr unsigned manyElements = 16;
  DenseMap<Type, unsigned> inflows;
  for (const Constraint& each : pending)
    if (each.kind == ConstraintKind::Convert && each.purpose == Purpose::Element && unbound(each.second))
      ++inflows[head(each.second)];
  auto joinsMany = [&](const Constraint& each) {
    return each.kind == ConstraintKind::Convert && inflows.lookup(head(each.second)) >= manyElements;
  };
  auto concernsWhole = [&](const Constraint& each) {
    bool found = false;
    forEachVariable(each, [&](unsigned id) { found |= inflows.lookup(variables[id].type) >= manyElements; });
    return found;
  };
  Constraints rest = llvm::filter_to_vector<8>(pending, joinsMany);
  if (rest.empty()) return false;

  Mark start = mark();
  Constraints all = pending;
  llvm::erase_if(pending, joinsMany);
  std::optional<Failure> earlier = failure;
  hasTriedElementsAlone = true;
  for (const Constraints& element : split()) {
    Mark before = mark();
    pending = element;
    if (llvm::any_of(element, isCall) && llvm::none_of(element, concernsWhole) && search() &&
        !hasTieSince(before))
      continue;
    undo(before);
    llvm::append_range(rest, element);
  }
  failure = std::move(earlier);
  pending = std::move(rest);
  // Having made progress, it may be worth trying on what remains.
  hasTriedElementsAlone = trail.size() == start.bindings;
  if (search()) return true;
  hasTriedElementsAlone = true;
  undo(start);
  pending = std::move(all);
  return false;
}

}  // namespace apus
