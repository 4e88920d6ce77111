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

bool Solver::tryDefaultArithmetic(VariableGraph& graph) {
  if (std::exchange(hasTriedDefaultArithmetic, true)) return false;
  Constraints own, rest;
  SmallPtrSet<Type, 16> operands;
  auto isScalar = [&](Type type) {
    return isLiteral(type) && !isa<ArrayLiteralExpr, DictionaryLiteralExpr>(unbound(type)->expr);
  };
  for (const Constraint& each : llvm::reverse(pending)) {
    bool isOwn = each.kind == ConstraintKind::Literal && operands.contains(head(each.first));
    if (isOperatorReference(each) && each.call && unbound(each.second) &&
        llvm::all_of(each.call->types, isScalar)) {
      const VariableGraph::Facts& result = *graph.factsOf(each.second);
      isOwn = operands.contains(head(each.second)) ||
              (!result.isArgument && !result.isBase && result.upper.empty());
      for (Type operand : isOwn ? each.call->types : ArrayRef<Type>()) operands.insert(head(operand));
    }
    (isOwn ? own : rest).push_back(each);
  }
  if (own.empty() || rest.empty()) return false;

  Mark start = mark();
  Constraints saved = std::exchange(pending, Constraints(llvm::reverse(own)));
  if (search()) {
    pending = Constraints(llvm::reverse(rest));
    hasTriedDefaultArithmetic = false;
    if (search()) return true;
  }
  hasTriedDefaultArithmetic = true;
  undo(start);
  pending = std::move(saved);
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
