// The types worth trying for a variable, or looking an operator up in.
#include "sema/solver/variable_graph.h"

namespace apus {

Type VariableGraph::defaultType(Expr& literal) {
  return solver.withFreshArguments(defaultTypeOf(literal), Solver::Origin::Element, literal);
}

/// The nearest type that both convert to, short of an existential; or null.
Type VariableGraph::join(Type a, Type b) {
  if (a == b) return a;
  Type wrappedA = types.optionalWrapped(a), wrappedB = types.optionalWrapped(b);
  if (wrappedA || wrappedB) {
    Type wrapped = join(wrappedA ? wrappedA : a, wrappedB ? wrappedB : b);
    return wrapped ? types.optional(wrapped) : nullptr;
  }
  if (isa<VariableType>(a) || isa<VariableType>(b)) return isa<VariableType>(a) ? b : a;
  if (areInterchangeable(types, a, b)) return types.known(Known::Double);
  if (isa<MetatypeType>(a) && isa<MetatypeType>(b)) {
    Type instance = join(a->children[0], b->children[0]);
    return instance ? types.metatype(instance) : nullptr;
  }
  if (isa<TupleType>(a) && isa<TupleType>(b) && a->children.size() == b->children.size())
    return loosened(matchElements(*cast<TupleType>(b), *cast<TupleType>(a)) ? a : types.tuple(a->children),
                    true);
  if (a->nominal() && a->nominal() == b->nominal() && solver.isCollection(a)) return loosened(a, true);
  for (Type ancestor = a; ancestor; ancestor = solver.superclassOf(ancestor))
    if (ancestor->nominal() && solver.instanceOf(b, *ancestor->nominal())) return ancestor;
  return nullptr;
}

/// A tuple's elements convert one by one, so those that are still unknown must not be tied to their sources.
Type VariableGraph::loosened(Type type, bool isAlways) {
  if (!isAlways && !(isa<TupleType>(type) && type->contains(TypeKind::Variable))) return type;
  if (llvm::all_of(type->children,
                   [&](Type child) { return isa<VariableType>(child) && idOf(child) >= firstFresh; }))
    return type;
  SmallVector<Type, 4> children;
  while (children.size() < type->children.size()) children.push_back(solver.fresh());
  return types.withChildren(type, children);
}

SmallVector<Type, 4> VariableGraph::candidatesFor(unsigned variable) {
  SetVector<Type> lower;
  SmallVector<Expr*, 2> literals;
  gatherSources(variable, lower, literals);
  Solver::Origin origin = solver.variables[variable].origin;
  llvm::SmallSetVector<Type, 4> found;
  bool hasNil = llvm::any_of(literals, llvm::IsaPred<NilLiteralExpr>);
  auto offer = [&](Type type) {
    if (hasNil && !solver.mayConform(type, *solver.sema.known(Known::ExpressibleByNilLiteral)))
      type = types.optional(type);
    found.insert(type);
  };
  auto isQuietClosure = [&](unsigned id) {
    const Solver::Variable& source = solver.variables[id];
    return source.origin == Solver::Origin::Closure &&
           !solver.factsAbout(*cast<ClosureExpr>(source.expr)).throws;
  };
  auto offerUpperBounds = [&](bool includesExistentials) {
    for (Type upper : facts[variable].upper) {
      SmallVector<Type, 2> layers{upper};
      while (Type wrapped = types.optionalWrapped(layers.back())) layers.push_back(wrapped);
      if (!includesExistentials &&
          (layers.back()->isAnyExistential() || types.is(layers.back(), Known::AnyHashable)))
        continue;
      if (!literals.empty() && !hasNil) std::ranges::reverse(layers);
      // A closure does not come to throw by being passed on.
      if (const auto* function = dyn_cast<FunctionType>(upper);
          function && function->traits.throws && llvm::any_of(facts[variable].sources, isQuietClosure))
        found.insert(types.function(function->params(), function->flags, function->result(),
                                    {.isAsync = function->traits.isAsync}));
      found.insert_range(layers);
    }
  };

  if (origin == Solver::Origin::ImplicitMember) {
    offerUpperBounds(true);
    if (const auto* existential = found.empty() ? nullptr : dyn_cast<ExistentialType>(found.back()))
      for (NominalDecl* protocol : existential->protocols)
        if (Type base = solver.baseOfProtocolMember(*protocol, *solver.variables[variable].expr))
          found.insert(base);
    for (Expr* neighbour : solver.neighbours.lookup(solver.variables[variable].expr).take_front(16))
      if (Type type = solver.typeOf(*neighbour); type->nominal()) found.insert(type);
  }
  Type joined = lower.empty() ? nullptr : lower.front();
  for (Type type : lower)
    if (joined) joined = join(joined, type);
  bool isTuple = isa_and_nonnull<TupleType>(joined);
  bool isBranch = isa_and_nonnull<TernaryExpr>(solver.variables[variable].expr);
  auto offerUnlabelled = [&] { offer(loosened(types.tuple(joined->children), false)); };
  // Between elements or branches, one tuple without labels takes them from the rest.
  auto isUnlabelled = [&](Type type) { return isa<TupleType>(type) && type == types.tuple(type->children); };
  if (isTuple && (isBranch || origin == Solver::Origin::Element) && llvm::any_of(lower, isUnlabelled))
    offerUnlabelled();
  if (joined) offer(loosened(joined, false));
  // A tuple can change its labels by losing them on the way.
  if (isTuple && isBranch) offerUnlabelled();
  if (!joined)
    for (Type type : lower.getArrayRef().take_front(4)) offer(type);
  offerUpperBounds(false);

  // A floating-point type can be written with integer literals too.
  std::ranges::sort(literals, std::greater(),
                    [](Expr* literal) { return std::pair(isa<FloatLiteralExpr>(literal), literal->loc); });
  for (Expr* literal : literals)
    if (lower.empty() && !isa<NilLiteralExpr>(literal)) offer(defaultType(*literal));
  // A literal's elements may need more room than those of the collection beside it.
  if (joined && solver.isCollection(joined) && !joined->contains(TypeKind::Variable) &&
      llvm::any_of(literals, llvm::IsaPred<ArrayLiteralExpr, DictionaryLiteralExpr>))
    offer(loosened(joined, true));
  if (lower.empty() && llvm::any_of(literals, llvm::IsaPred<IntegerLiteralExpr>))
    offer(types.known(Known::Double));
  if (lower.empty() && !literals.empty()) llvm::for_each(solver.hintedTypes(), offer);

  if (joined) {
    for (Type superclass = solver.superclassOf(joined); superclass;
         superclass = solver.superclassOf(superclass))
      offer(superclass);
    if (facts[variable].sources.size() + facts[variable].targets.size() != 0 &&
        !types.optionalWrapped(joined))
      found.insert(types.optional(joined));
  }
  // An array converts to meet a requirement on its elements.
  if (joined && types.is(joined, Known::Array) && facts[variable].isRequired)
    found.insert(types.array(solver.fresh()));
  offerUpperBounds(true);
  auto isElement = [&](unsigned id) { return solver.variables[id].origin == Solver::Origin::Element; };
  bool holdsElements =
      isElement(variable) || (facts[variable].sources.size() == 1 && facts[variable].lower.empty() &&
                              isElement(facts[variable].sources[0]));
  if (holdsElements && !found.empty() && lower.size() + literals.size() > 1) {
    offer(types.any());
    if (isa_and_nonnull<DictionaryLiteralExpr>(solver.variables[variable].expr))
      offer(types.known(Known::AnyHashable));
  }
  if (origin == Solver::Origin::Element && found.empty() && hasNil) offer(types.any());
  // Closures that have to give one type, and cannot, may all drop their values.
  auto isClosureResult = [&](const Constraint& each) {
    return each.purpose == Purpose::ClosureResult &&
           solver.head(each.second) == solver.variables[variable].type;
  };
  if (lower.size() + literals.size() > 1 && llvm::count_if(solver.pending, isClosureResult) > 1)
    found.insert(types.voidType());
  return SmallVector<Type, 4>(found.getArrayRef());
}

Type VariableGraph::existentialFor(unsigned variable) {
  const Facts& own = facts[variable];
  auto hasStatements = [&](const Constraint& each) {
    auto* closure = dyn_cast_or_null<ClosureExpr>(each.anchor);
    return closure && !singleExpressionOf(solver.sema, *closure);
  };
  const auto* found = llvm::find_if(own.upper, [&](Type upper) {
    return isa<ExistentialType>(types.optionalWrapped(upper) ? upper->children[0] : upper);
  });
  return found == own.upper.end() || solver.variables[variable].origin != Solver::Origin::Plain ||
                 own.lower.size() + own.sources.size() < 2 || llvm::any_of(solver.pending, hasStatements)
             ? nullptr
             : *found;
}

Type VariableGraph::payloadFor(unsigned variable) {
  for (const Constraint& each : solver.pending) {
    if (each.kind != ConstraintKind::Convert || each.purpose != Purpose::Argument ||
        solver.head(each.second) != solver.variables[variable].type ||
        !solver.exprTypes.contains(each.anchor))
      continue;
    Expr* value = withoutMarks(each.anchor);
    Type payload = types.optionalWrapped(solver.typeOf(*each.anchor));
    auto* chain = dyn_cast<OptionalChainExpr>(value);
    const Choice* callee =
        isa<CallExpr>(value) ? solver.choiceFor(*calleeOf(*cast<CallExpr>(value))) : nullptr;
    bool isOpen =
        chain ? !types.optionalWrapped(solver.typeOf(*chain->operand))
              : callee && callee->decl->name != "init" && hasOwnGenericParams(solver.sema, *callee->decl);
    if (payload == solver.resolve(each.first) && !isOpen) return payload;
  }
  return nullptr;
}

SmallVector<Type, 4> VariableGraph::operandTypesFor(const Constraint& reference) {
  llvm::SmallSetVector<Type, 4> found;
  SmallVector<Expr*, 2> literals;
  bool isInformed = false;
  auto note = [&](auto& self, Type type, bool isDeep) -> void {
    type = solver.resolve(type);
    if (type->nominal() || type->isAbstract() || isa<DynamicSelfType>(type)) found.insert(type);
    if (isDeep || types.optionalWrapped(type) || isa<FunctionType>(type))
      for (Type child : type->children) self(self, child, isDeep);
  };
  auto noteOperand = [&](Type type) {
    Facts* each = factsOf(type);
    isInformed |= !each;
    if (!each) return note(note, type, false);
    if (solver.unbound(type)->origin == Solver::Origin::KeyPath) found.insert(types.known(Known::AnyKeyPath));
    SetVector<Type> lower;
    gatherSources(idOf(solver.head(type)), lower, literals);
    for (Type bound : llvm::concat<const Type>(lower, each->upper)) note(note, bound, false);
  };
  if (reference.call)
    llvm::for_each(
        reference.call->types.take_front(typeGivingOperands(*cast<CallExpr>(reference.call->expr))),
        noteOperand);
  // A shift's amount has a say only if it is no integer, but a vector or the like.
  if (Type last = reference.call ? solver.resolve(reference.call->types.back()) : nullptr;
      last && !isa<VariableType>(last) && !found.contains(last) &&
      !solver.mayConform(last, cast<NominalDecl>(solver.sema.libraryDecl("BinaryInteger"))))
    note(note, last, false);
  bool hasKnownOperand = isInformed;
  noteOperand(reference.second);

  // Two collections may meet at one whose elements differ from both.
  if (ArrayRef<Type> operands = reference.call ? reference.call->types : ArrayRef<Type>();
      operands.size() == 2 && !factsOf(operands[0]) && !factsOf(operands[1]))
    if (Type left = solver.resolve(operands[0]), right = solver.resolve(operands[1]);
        types.optionalWrapped(left) != types.optionalWrapped(right) ||
        (left != right && types.is(left, Known::Array) && left->children[0]->isClass()))
      if (Type joined = join(left, right); joined && joined->contains(TypeKind::Variable))
        found.insert(joined);

  // With only literals or `.name` to go on, any type in the neighbourhood may be the one.
  auto isKnownMember = [&](Type operand) {
    auto* variable = solver.unbound(operand);
    return !variable || variable->origin != Solver::Origin::ImplicitMember ||
           llvm::any_of(found, [&](Type type) {
             return !solver.lookupMembers(type, cast<MemberExpr>(variable->expr)->use.name).empty();
           });
  };
  if (!hasKnownOperand || (reference.call && !llvm::all_of(reference.call->types, isKnownMember))) {
    note(note, reference.second, true);
    bool isSettled = isInformed && !hasKnownOperand && solver.isArithmetic(reference.name.text());
    for (const Constraint& constraint : isSettled ? ArrayRef<Constraint>() : solver.pending) {
      if (constraint.kind == ConstraintKind::Literal) addLiterals(*constraint.anchor, literals);
      for (Type type : {constraint.first, constraint.second})
        if (type) note(note, type, true);
      if (constraint.call)
        for (Type type : constraint.call->types) note(note, type, true);
    }
  }
  for (Expr* literal : literals) {
    bool isCovered = llvm::any_of(found, [&](Type type) { return types.is(type, defaultTypeOf(*literal)); });
    if (!isCovered || !hasKnownOperand) found.insert(defaultType(*literal));
    if (isa<IntegerLiteralExpr>(literal) && !hasKnownOperand) found.insert(types.known(Known::Double));
  }
  if (!hasKnownOperand || llvm::any_of(literals, llvm::IsaPred<ArrayLiteralExpr>))
    found.insert_range(solver.hintedTypes());
  // In `$0.name == $0`, only having that member sets one type apart.
  auto isBase = [&](Type type) { return factsOf(type) && factsOf(type)->isBase; };
  if (!hasKnownOperand && reference.call && llvm::any_of(reference.call->types, isBase))
    found.insert_range(
        std::array{types.known(Known::String), types.known(Known::Int), types.known(Known::Double)});
  return SmallVector<Type, 4>(found.getArrayRef());
}

}  // namespace apus
