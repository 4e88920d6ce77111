// Narrows a large problem before searching it. If every overload that fits a call agrees on the type of the
// result, or of an argument, then that type is a fact, and the call may come apart from its neighbours. Each
// decision of the search looks at a whole part, so without this a long chain would take quadratic time.

#include "sema/solver/variable_graph.h"

namespace apus {

std::optional<size_t> Solver::narrow(VariableGraph& graph) {
  Constraints all = std::move(pending);
  std::optional<Failure> earlier = failure;
  std::optional<size_t> hopeless;
  for (size_t position = 0; position < all.size() && !hopeless; ++position)
    if (!narrowCall(all[position], graph)) hopeless = position;
  for (size_t position = all.size(); position != 0 && !hopeless; --position)
    narrowCall(all[position - 1], graph);
  failure = std::move(earlier);
  pending = std::move(all);
  return hopeless;
}

bool Solver::narrowCall(const Constraint& reference, VariableGraph& graph) {
  if (reference.kind != ConstraintKind::Reference || !reference.call) return true;
  SmallVector<Type, 4> unknowns;
  for (Type type : reference.call->types) {
    Variable* variable = unbound(type);
    if (variable && variable->origin != Origin::Literal && variable->origin != Origin::LiteralArithmetic)
      return true;
    if (variable && variable->origin == Origin::LiteralArithmetic) unknowns.push_back(type);
  }
  if (unbound(reference.second)) unknowns.push_back(reference.second);
  if (unknowns.empty()) return true;

  Candidates candidates;
  bool areAllKnown = false;
  if (!isOperatorReference(reference)) {
    candidates = overloaded.lookup(overloadKey(reference));
    areAllKnown = !candidates.empty();
  } else if (hasEvidence(reference, [&](Type type) { return !unbound(type); })) {
    candidates = operatorCandidates(reference, graph.operandTypesFor(reference));
    areAllKnown = llvm::none_of(reference.call->types, [&](Type type) {
      return unbound(type) && unbound(type)->origin != Origin::Literal;
    });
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
  return !areAllKnown || !agreed.empty();
}

std::optional<Constraint> Solver::findUnmetRequirement(function_ref<bool(Type, NominalDecl&)> cannotConform) {
  for (Constraint requirement : pending) {
    if (requirement.kind != ConstraintKind::Conforms || !unbound(requirement.first) ||
        isMarkerProtocol(*requirement.protocol))
      continue;
    for (const Constraint& conversion : pending) {
      if (conversion.kind != ConstraintKind::Convert || head(conversion.second) != head(requirement.first) ||
          !cannotConform(head(conversion.first), *requirement.protocol))
        continue;
      requirement.first = head(conversion.first);
      return requirement;
    }
  }
  return std::nullopt;
}

bool Solver::boundsCanConform() {
  std::optional<Constraint> unmet = findUnmetRequirement([&](Type bound, NominalDecl& protocol) {
    auto has = [&](Known supertype) { return sema.conformanceOf(*sema.known(supertype), protocol); };
    return bound->nominal() && !isPointer(bound) && !types.is(bound, Known::Never) &&
           !mayConform(bound, protocol) && !has(Known::Optional) && !has(Known::AnyHashable) &&
           !areInterchangeable(types, bound, types.known(Known::Double));
  });
  if (unmet) fail(*unmet);
  return !unmet;
}

bool Solver::literalsCanConform() {
  return !findUnmetRequirement([&](Type bound, NominalDecl& protocol) {
    Variable* value = unbound(bound);
    return value && value->origin == Origin::Literal &&
           !sema.conformanceOf(*sema.known(defaultTypeOf(*value->expr)), protocol);
  });
}

bool Solver::hasEvidence(const Constraint& operation, function_ref<bool(Type)> isInformative) {
  size_t count = typeGivingOperands(*cast<CallExpr>(operation.call->expr));
  return llvm::any_of(operation.call->types.take_front(count), isInformative) ||
         (!unbound(operation.second) && isArithmetic(operation.name.text()));
}

}  // namespace apus
