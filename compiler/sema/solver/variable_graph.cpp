#include "sema/solver/variable_graph.h"

namespace apus {

VariableGraph::Facts* VariableGraph::factsOf(Type type) {
  type = solver.head(type);
  return isa<VariableType>(type) ? &facts[idOf(type)] : nullptr;
}

void VariableGraph::markProduced(Type type) {
  solver.forEachVariable(type, [&](unsigned id) { facts[id].isProduced = true; });
}

void VariableGraph::addConversion(const Constraint& conversion) {
  Type from = solver.head(conversion.first), to = solver.head(conversion.second);
  if (isa<MetatypeType>(from) && isa<MetatypeType>(to))
    std::tie(from, to) = std::pair(solver.head(from->children[0]), solver.head(to->children[0]));
  if (!isa<VariableType>(from)) {
    Facts* target = factsOf(to);
    if (!target) return;
    Type bound = target->lower.emplace_back(solver.resolve(from));
    if (conversion.purpose == Purpose::ClosureResult &&
        (isa<TupleType>(bound) || !bound->contains(TypeKind::Variable))) {
      solver.sawSuggestedResult = true;
      target->isSuggested = solver.resultsWaitForContext;
    }
    return;
  }
  if (conversion.purpose == Purpose::ClosureResult && to->isVoid()) return;
  Type unwrapped = to;
  while (types.optionalWrapped(unwrapped)) unwrapped = solver.head(unwrapped->children[0]);
  if (!isa<VariableType>(unwrapped)) {
    factsOf(from)->upper.push_back(solver.resolve(to));
    // What a function is passed comes from elsewhere.
    const auto* function = dyn_cast<FunctionType>(unwrapped);
    bool takesValues =
        function && llvm::none_of(function->flags, [](ParamFlags each) { return each.isInOut; });
    for (Type part : takesValues ? function->children.take_back(2) : ArrayRef(to))
      solver.forEachVariable(part, [&](unsigned id) { factsOf(from)->dependents.push_back(id); });
  } else if (from != unwrapped) {
    factsOf(unwrapped)->sources.push_back(idOf(from));
    if (unwrapped != to) factsOf(unwrapped)->optionalSources.push_back(idOf(from));
    factsOf(from)->targets.push_back(idOf(unwrapped));
  }
}

bool VariableGraph::hasImplicitMember(const Call& call) {
  return llvm::any_of(call.types, [&](Type type) {
    return solver.unbound(type) && (solver.unbound(type)->origin == Solver::Origin::ImplicitMember ||
                                    factsOf(type)->hasImplicitOperand);
  });
}

/// Such a closure has whatever result is wanted of it.
bool VariableGraph::onlyThrows(ClosureExpr& closure) {
  ArrayRef<Stmt*> body = closure.function->body->statements;
  return !body.empty() && isa<ThrowStmt>(body.back()) && !solver.factsAbout(closure).givesValue();
}

VariableGraph::VariableGraph(Solver& solver) : solver(solver), types(solver.types) {
  for (const Constraint& constraint : solver.pending)
    solver.forEachVariable(constraint, [&](unsigned id) { facts[id]; });
  for (const Constraint& constraint : solver.pending) {
    switch (constraint.kind) {
      case ConstraintKind::Convert: addConversion(constraint); break;
      case ConstraintKind::Literal:
        factsOf(constraint.first)->literals.push_back(constraint.anchor);
        markProduced(constraint.second);
        break;
      case ConstraintKind::Closure:
        if (auto* closure = dyn_cast<ClosureExpr>(constraint.anchor))
          for (Type part : solver.parts[closure].take_front(closure->function->params.size() + 1))
            markProduced(part);
        // Until a closure has its shape, its body is like an argument that has not met its parameter.
        solver.forEachVariable(solver.parts[constraint.anchor].back(),
                               [&](unsigned id) { facts[id].isArgument = true; });
        break;
      case ConstraintKind::Statement:
      case ConstraintKind::SameElements:
      case ConstraintKind::ForEach:
      case ConstraintKind::Conforms:
      case ConstraintKind::Inherits: break;
      case ConstraintKind::ClosureResult:
        if (!onlyThrows(*cast<ClosureExpr>(constraint.anchor))) markProduced(constraint.second);
        break;
      case ConstraintKind::MemberType:
        if (Facts* base = factsOf(constraint.first)) base->isRequired = true;
        [[fallthrough]];
      default:
        if (Facts* result = factsOf(constraint.second)) {
          result->isProduced = true;
          result->hasImplicitOperand = Solver::isOperatorReference(constraint) && constraint.call &&
                                       hasImplicitMember(*constraint.call);
          result->waitsForContext =
              Solver::isOperatorReference(constraint) &&
              (!constraint.call || result->hasImplicitOperand ||
               llvm::all_of(constraint.call->types, [&](Type type) { return solver.isLiteral(type); }));
        }
        // A closure that is called at once may return a literal, which waits for its context too.
        if (Solver::Variable* callee =
                constraint.kind == ConstraintKind::Apply ? solver.unbound(constraint.first) : nullptr;
            callee && callee->origin == Solver::Origin::Closure && factsOf(constraint.second))
          factsOf(constraint.second)->waitsForContext = true;
        if (Facts* base = constraint.first ? factsOf(constraint.first) : nullptr) base->isBase = true;
        if (constraint.call)
          for (Type type : constraint.call->types)
            solver.forEachVariable(type, [&](unsigned id) { facts[id].isArgument = true; });
    }
  }

  // A closure that never returns has `Never` for its result only if nothing else is wanted of it.
  for (const Constraint& each : solver.pending)
    if (each.purpose == Purpose::ClosureResult && types.is(solver.head(each.first), Known::Never))
      if (Facts* result = factsOf(each.second); result && (result->isArgument || !result->targets.empty()))
        llvm::erase(result->lower, solver.head(each.first));

  // What is wanted of a `try?` or an optional chain is wanted of its operand, with or without the optional.
  for (const Constraint& constraint : llvm::reverse(solver.pending)) {
    if (constraint.kind != ConstraintKind::Flatten || !factsOf(constraint.first)) continue;
    Facts* whole = factsOf(constraint.second);
    Type wanted = !whole                 ? solver.resolve(constraint.second)
                  : whole->upper.empty() ? nullptr
                                         : whole->upper[0];
    if (Type wrapped = wanted ? types.optionalWrapped(wanted) : nullptr;
        wrapped && (wrapped->nominal() || wrapped->isAbstract()) && !wanted->contains(TypeKind::Variable))
      factsOf(constraint.first)->upper.append({wrapped, wanted});
  }
  SmallVector<unsigned, 16> worklist;
  for (auto& [id, each] : facts) {
    // The members after a leading dot wait for their context, rather than the other way round.
    if (solver.variables[id].origin == Solver::Origin::ImplicitMember) each.sources.clear();
    if (each.isProduced && solver.variables[id].origin != Solver::Origin::LiteralArithmetic)
      worklist.push_back(id);
  }
  while (!worklist.empty()) {
    Facts& each = facts[worklist.pop_back_val()];
    if (std::exchange(each.isAwaited, true)) continue;
    for (unsigned target : llvm::concat<unsigned>(each.targets, each.dependents))
      if (solver.variables[target].origin != Solver::Origin::ImplicitMember) worklist.push_back(target);
  }
}

void VariableGraph::addLiterals(Expr& expr, SmallVectorImpl<Expr*>& literals) {
  Expr* literal = withoutMarks(&expr);
  if (auto* call = dyn_cast<CallExpr>(literal)) {
    for (Argument& operand : call->arguments.take_front(typeGivingOperands(*call)))
      addLiterals(*operand.value, literals);
    return;
  }
  if (llvm::none_of(literals, [&](Expr* other) { return other->kind == literal->kind; }))
    literals.push_back(literal);
}

void VariableGraph::gatherSources(unsigned variable, SetVector<Type>& lower,
                                  SmallVectorImpl<Expr*>& literals) {
  llvm::SmallSetVector<unsigned, 8> reached;
  reached.insert(variable);
  // What is optional about these belongs to the optional around the variable.
  llvm::SmallDenseSet<unsigned, 4> wrapped;
  for (size_t next = 0; next < reached.size(); ++next) {
    const Solver::Variable& source = solver.variables[reached[next]];
    Facts& each = facts[reached[next]];
    bool isWrapped = wrapped.contains(reached[next]);
    for (Type type : each.lower)
      lower.insert(isWrapped && types.optionalWrapped(type) ? type->children[0] : type);
    wrapped.insert_range(isWrapped ? ArrayRef(each.sources) : ArrayRef(each.optionalSources));
    for (Expr* literal : each.literals)
      if (!isWrapped || !isa<NilLiteralExpr>(literal)) addLiterals(*literal, literals);
    if (source.origin == Solver::Origin::LiteralArithmetic) addLiterals(*source.expr, literals);
    reached.insert_range(each.sources);
  }
}

}  // namespace apus
