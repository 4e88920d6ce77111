// Narrows a large problem before searching it. If every overload that fits a call agrees on the type of the
// result, or of an argument, then that type is a fact, and the call may come apart from its neighbours. Each
// decision of the search looks at a whole part, so without this a long chain would take quadratic time.

#include "sema/solver/variable_graph.h"

namespace apus {

bool Solver::narrow(VariableGraph& graph) {
  size_t bindingsBefore = trail.size();
  Constraints all = std::move(pending);
  std::optional<Failure> earlier = failure;
  for (const Constraint& each : all) narrowCall(each, graph);
  for (const Constraint& each : llvm::reverse(all)) narrowCall(each, graph);
  failure = std::move(earlier);
  pending = std::move(all);
  return trail.size() != bindingsBefore;
}

void Solver::narrowCall(const Constraint& reference, VariableGraph& graph) {
  if (reference.kind != ConstraintKind::Reference || !reference.call) return;
  SmallVector<Type, 4> unknowns;
  for (Type type : reference.call->types) {
    Variable* variable = unbound(type);
    if (variable && variable->origin != Origin::Literal && variable->origin != Origin::LiteralArithmetic)
      return;
    if (variable && variable->origin == Origin::LiteralArithmetic) unknowns.push_back(type);
  }
  if (unbound(reference.second)) unknowns.push_back(reference.second);
  if (unknowns.empty()) return;

  Candidates candidates;
  if (!isOperatorReference(reference)) {
    candidates = overloaded.lookup(overloadKey(reference));
  } else if (hasEvidence(reference, [&](Type type) { return !unbound(type); })) {
    candidates = operatorCandidates(reference, graph.operandTypesFor(reference));
  }

  Mark start = mark();
  SmallVector<Type, 4> agreed;
  for (const Candidate& candidate : candidates) {
    pending.clear();
    attempt(reference, candidate);
    if (propagate() && boundsCanConform()) {
      auto found = llvm::map_to_vector<4>(unknowns, [&](Type type) { return resolve(type); });
      if (agreed.empty()) agreed = found;
      for (auto [common, type] : llvm::zip(agreed, found))
        if (common != type || type->contains(TypeKind::Variable)) common = nullptr;
    }
    undo(start);
  }
  for (auto [unknown, type] : llvm::zip(unknowns, agreed))
    if (type) unify(unknown, type);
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
    auto isTie = [](const Choice& each) { return each.kind == ChoiceKind::Ambiguous; };
    if (llvm::any_of(element, isCall) && llvm::none_of(element, concernsWhole) && search() &&
        llvm::none_of(ArrayRef(choices).drop_front(before.choices), isTie))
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

bool Solver::boundsCanConform() {
  for (const Constraint& requirement : pending) {
    if (requirement.kind != ConstraintKind::Conforms || !unbound(requirement.first)) continue;
    for (const Constraint& conversion : pending) {
      if (conversion.kind != ConstraintKind::Convert || head(conversion.second) != head(requirement.first))
        continue;
      Type bound = head(conversion.first);
      auto has = [&](Known supertype) {
        return sema.conformanceOf(*sema.known(supertype), *requirement.protocol);
      };
      if (!bound->nominal() || isPointer(bound) || types.is(bound, Known::Never) ||
          mayConform(bound, *requirement.protocol) || has(Known::Optional) || has(Known::AnyHashable) ||
          areInterchangeable(types, bound, types.known(Known::Double)))
        continue;
      Constraint failed = requirement;
      failed.first = bound;
      fail(failed);
      return false;
    }
  }
  return true;
}

bool Solver::literalsCanConform() {
  return llvm::none_of(pending, [&](const Constraint& requirement) {
    auto isMisfit = [&](const Constraint& conversion) {
      Variable* value = conversion.kind == ConstraintKind::Convert ? unbound(conversion.first) : nullptr;
      return value && value->origin == Origin::Literal &&
             head(conversion.second) == head(requirement.first) &&
             !sema.conformanceOf(*sema.known(defaultTypeOf(*value->expr)), *requirement.protocol);
    };
    return requirement.kind == ConstraintKind::Conforms && llvm::any_of(pending, isMisfit);
  });
}

bool Solver::hasEvidence(const Constraint& operation, function_ref<bool(Type)> isInformative) {
  size_t count = typeGivingOperands(*cast<CallExpr>(operation.call->expr));
  return llvm::any_of(operation.call->types.take_front(count), isInformative) ||
         (!unbound(operation.second) && isArithmetic(operation.name.text()));
}

}  // namespace apus
