// Closures, whose types depend on their context.
//
// A closure of one expression is solved with the expression around it. Any other has its parameters solved
// first; only if its result is still unknown are its statements checked, on a copy, to find it.

#include "sema/decls/type_resolver.h"
#include "sema/solver/solver.h"

namespace apus {

Expr* singleExpressionOf(Sema& sema, const ClosureExpr& closure) {
  ArrayRef<Stmt*> statements = closure.function->body->statements;
  if (statements.size() != 1 || sema.bodyCaches().separateClosures.contains(&closure)) return nullptr;
  Expr* expr = nullptr;
  if (auto* statement = dyn_cast<ExprStmt>(statements[0])) expr = statement->expr;
  if (auto* statement = dyn_cast<ReturnStmt>(statements[0])) expr = statement->value;
  return isa_and_nonnull<StatementExpr>(expr) ? nullptr : expr;
}

bool givesEmptyTuple(TypeContext& types, const FuncDecl& closure, Type result) {
  return closure.body->statements.empty() && !closure.resultRepr &&
         (types.optionalWrapped(result) || isa<ExistentialType>(result));
}

Type Solver::generateClosure(ClosureExpr& closure) {
  FuncDecl& function = *closure.function;
  auto opened = [&](Type type) {
    sawReportedError |= type->hasError();
    return type->hasError() ? types.error() : openPlaceholders(signature.reduce(type), &closure);
  };
  SmallVector<Type, 4> own;
  for (ParamDecl* param : function.params) {
    Type type = nullptr;
    if (param->typeRepr) {
      ResolvedParam written = TypeResolver(sema, site, {.allowsPlaceholders = true})
                                  .resolveParam(*param->typeRepr, param->passing, param->isVariadic);
      type = opened(written.type);
      writtenFlags[param] = written.flags;
    }
    own.push_back(paramTypes[param] = type ? type : fresh());
  }
  own.push_back(function.resultRepr ? opened(sema.resolveType(*function.resultRepr, site, true)) : fresh());
  SaveAndRestore awaiting(isAwaiting, function.effects.isAsync);
  SaveAndRestore inside(isInClosure, true);
  if (Expr* body = singleExpressionOf(sema, closure)) own.push_back(generate(*body));
  parts[&closure] = scratch.copy(own);
  Type type = fresh(Origin::Closure, &closure);
  pending.push_back({ConstraintKind::Closure, type, types.tuple(own), &closure});
  return type;
}

/// Whether there is a closure of several statements in `expr`.
static bool hasStatements(Sema& sema, Expr& expr) {
  if (auto* closure = dyn_cast<ClosureExpr>(&expr)) {
    Expr* body = singleExpressionOf(sema, *closure);
    return !body || hasStatements(sema, *body);
  }
  bool found = false;
  forEachOperand(expr, [&](Expr*& operand) { found = found || hasStatements(sema, *operand); });
  return found;
}

/// Even with `return`, a closure's only call may be one that never returns.
static Purpose purposeOfReturn(Expr& value, Type result) {
  return isa<CallExpr>(value) && !isa<VariableType>(result) && !result->isVoid() ? Purpose::ImplicitReturn
                                                                                 : Purpose::Return;
}

bool Solver::shapeClosure(ClosureExpr& closure, const FunctionType* contextual, Type builder) {
  SaveAndRestore shaping(beingShaped, static_cast<Expr*>(&closure));
  FuncDecl& function = *closure.function;
  SmallVector<Type, 4> params(parts[&closure].take_front(function.params.size()));
  Type result = parts[&closure][params.size()];
  Constraint cause{ConstraintKind::Closure, exprTypes[&closure], contextual, &closure};

  if (contextual && hasSpread(head(contextual)) &&
      alignLengths(head(contextual), types.function(params, {}, result)) == Result::Failed) {
    fail(cause, Problem::ClosureArity);
    return false;
  }
  if (contextual) contextual = cast<FunctionType>(head(contextual));

  SmallVector<ParamFlags, 4> flags;
  for (ParamDecl* param : function.params) flags.push_back(asValueFlags(writtenFlags.lookup(param)));
  if (contextual && contextual->params().size() == params.size()) {
    for (auto [index, param] : llvm::enumerate(function.params)) {
      if (param->typeRepr) {
        flags[index].isNonEscaping &= contextual->flags[index].isNonEscaping;
        continue;
      }
      flags[index] = contextual->flags[index];
      // No variable stands for a whole expansion.
      if (isa<PackExpansionType>(contextual->params()[index]))
        paramTypes[param] = params[index] = contextual->params()[index];
      addEquality(params[index], contextual->params()[index], cause);
    }
  } else if (contextual) {
    Type tuple = contextual->params().size() == 1 ? head(contextual->params()[0]) : nullptr;
    // A generic parameter of the callee, whose variable is newer than the closure's, may be `()`.
    if (tuple && params.empty() && unbound(tuple) && unbound(tuple) > unbound(cause.first) &&
        unify(tuple, types.voidType()))
      tuple = types.voidType();
    bool destructures = tuple && (isa<VariableType>(tuple)
                                      ? params.size() > 1
                                      : isa<TupleType>(tuple) && tuple->children.size() == params.size());
    if (!destructures) {
      fail(cause, Problem::ClosureArity);
      return false;
    }
    if (isa<TupleType>(tuple))
      for (auto [param, type, element] : llvm::zip(function.params, params, tuple->children))
        if (!param->typeRepr) addEquality(type, element, cause);
  }
  if (contextual && !function.resultRepr) addEquality(result, contextual->result(), cause);

  BodyFacts facts = factsAbout(closure);
  FunctionTraits traits{.isAsync = function.effects.isAsync || facts.awaits,
                        .throws = function.effects.throws || facts.throws};
  if (!traits.isAsync && contextual && contextual->traits.isAsync) {
    traits.isAsync = true;
    ++score[Cost::AsyncMismatch];
  }
  Type thrown = function.effects.thrownType ? sema.resolveType(*function.effects.thrownType, site) : nullptr;
  if (!thrown && facts.throws && !function.effects.throws && contextual && contextual->traits.throws &&
      !unbound(contextual->thrown()))
    thrown = contextual->thrown();
  addEquality(exprTypes[&closure], types.function(params, flags, result, traits, thrown), cause);

  ArrayRef<Stmt*> statements = function.body->statements;
  if (builder && !facts.returnsValue) {
    choices.push_back({.kind = ChoiceKind::Builder, .anchor = &closure, .type = builder});
    if (singleExpressionOf(sema, closure)) closuresToSeparate.insert(&closure);
    add({ConstraintKind::ClosureResult, types.tuple(params), result, &closure});
  } else if (Expr* body = singleExpressionOf(sema, closure)) {
    bool isExplicit = isa<ReturnStmt>(statements[0]) ||
                      (function.resultRepr && !head(result)->isVoid() && !isa<CallExpr>(body));
    if (contextual && !function.resultRepr && unbound(contextual->result())) mayRelabel.insert(body);
    add({ConstraintKind::Convert, parts[&closure].back(), result, body,
         isExplicit ? purposeOfReturn(*body, head(result)) : Purpose::ClosureResult});
    // Only the statements of a closure inside it may tell what its parameters are.
    if (resolve(types.tuple(params))->contains(TypeKind::Variable) && hasStatements(sema, *body))
      add({ConstraintKind::ClosureResult, types.tuple(params), types.voidType(), &closure});
  } else if (givesEmptyTuple(types, function, head(result))) {
    ++score[Cost::FunctionConversion];
    add({ConstraintKind::Convert, types.voidType(), result, &closure, Purpose::Return});
    if (resolve(types.tuple(params))->contains(TypeKind::Variable))
      add({ConstraintKind::ClosureResult, types.tuple(params), types.voidType(), &closure});
  } else if (facts.givesValue() || unbound(result) || decidingClosures.contains(&closure) ||
             resolve(types.tuple(params))->contains(TypeKind::Variable)) {
    add({ConstraintKind::ClosureResult, types.tuple(params), result, &closure});
  } else if (!head(result)->isVoid() && (statements.empty() || facts.returnsNothing ||
                                         !isa<ThrowStmt, ExprStmt, WhileStmt, DoStmt>(statements.back()))) {
    ++score[Cost::InvalidClosure];
  }
  return !hasFailed;
}

BodyFacts Solver::factsAbout(ClosureExpr& closure) {
  auto [entry, isNew] = closureFacts.try_emplace(&closure);
  if (isNew) entry->second = factsOf(*closure.function->body);
  return entry->second;
}

const FunctionType* Solver::demandsOn(Expr& value) {
  auto* closure = dyn_cast<ClosureExpr>(withoutParens(&value));
  const auto* type = closure && !closure->type ? dyn_cast<FunctionType>(typeOf(*closure)) : nullptr;
  if (!type) return nullptr;
  bool givesValue = factsAbout(*closure).givesValue() || choiceFor(*closure, ChoiceKind::Builder);
  return types.function(type->params(), type->flags, givesValue ? type->result() : types.voidType());
}

/// Each guess checks a closure again, so without a limit the time would multiply with their nesting.
bool Solver::canAffordTrials() const {
  constexpr unsigned deepest = 2;
  return oracle->inferenceDepth() < deepest;
}

void Solver::letClosuresDecide(ArrayRef<Constraint> constraints, function_ref<bool(Type)> mayChange) {
  if (!oracle || site.file->module->isLibrary) return;
  for (const Constraint& each : constraints) {
    bool isShaped = each.kind == ConstraintKind::ClosureResult;
    auto* closure =
        isShaped || each.kind == ConstraintKind::Closure ? dyn_cast<ClosureExpr>(each.anchor) : nullptr;
    if (closure && !singleExpressionOf(sema, *closure) &&
        (isShaped ? canAffordTrials() : mayChange && mayChange(each.first)))
      decidingClosures.insert(closure);
  }
}

SmallVector<Type, 2> Solver::readingsOf(const InferredResult& inferred, Type result) {
  if ((!inferred.withoutContext && !inferred.needsContext) || inferred.hasMistake || !unbound(result))
    return {};
  auto isResult = [&](Type type) { return type && head(type) == head(result); };
  bool hasContext = llvm::any_of(pending, [&](const Constraint& each) {
    return each.kind == ConstraintKind::Convert ? isResult(each.first) || isResult(each.second)
                                                : each.call && llvm::any_of(each.call->types, isResult);
  });
  SmallVector<Type, 2> readings;
  if (inferred.withoutContext && !hasContext && !site.file->module->isLibrary)
    readings.push_back(inferred.withoutContext);
  if (inferred.needsContext && (hasContext || (inferred.withoutContext && inferred.type->hasError())))
    readings.push_back(nullptr);
  if (!inferred.type->hasError()) readings.push_back(inferred.type);
  return readings;
}

bool Solver::inferClosureResult(const Constraint& constraint) {
  auto& closure = *cast<ClosureExpr>(constraint.anchor);
  bool wantsOnlyParams = singleExpressionOf(sema, closure) && !choiceFor(closure, ChoiceKind::Builder);
  if (wantsOnlyParams && !resolve(constraint.first)->contains(TypeKind::Variable)) return true;
  // With its result known, a closure that has to bear out a guess gets a whole trial.
  if (decidingClosures.contains(&closure) && !factsAbout(closure).givesValue() &&
      unbound(constraint.second) && !choiceFor(closure, ChoiceKind::Builder))
    addEquality(constraint.second, types.voidType(), constraint);
  if (hasFailed) return false;
  auto replacingVariables = [&](Type type, Type replacement) {
    return types.transform(resolve(type),
                           [&](Type part) { return isa<VariableType>(part) ? replacement : nullptr; });
  };
  // The statements can see the parameters of every closure around them.
  SmallVector<Type, 8> key;
  for (Decl* scope = closure.function; isa_and_nonnull<FuncDecl>(scope); scope = scope->parent)
    for (ParamDecl* param : cast<FuncDecl>(scope)->params)
      if (Type type = paramTypes.lookup(param))
        key.push_back(param->type = replacingVariables(
                          type, scope == closure.function ? types.placeholder() : types.error()));
  const Choice* built = choiceFor(closure, ChoiceKind::Builder);
  Type builder = built ? replacingVariables(built->type, types.placeholder()) : nullptr;
  Type hint = replacingVariables(constraint.second, types.placeholder());
  ArrayRef<ParamFlags> flags = cast<FunctionType>(head(exprTypes[&closure]))->flags;
  Type demands = types.function(ArrayRef(key).take_front(flags.size()), flags, hint);
  key.push_back(demands);
  if (builder) key.push_back(builder);

  std::pair<Expr*, Type> question(&closure, types.tuple(key));
  if (!closureResults.contains(question)) {
    InferredResult answer = oracle->inferResult(closure, hint, builder, flags);
    auto params = llvm::map_to_vector(closure.function->params, [](ParamDecl* param) { return param->type; });
    closureResults[question] = {types.tuple(params), answer};
  }
  auto [params, inferred] = closureResults[question];
  Type result = inferred.type;
  if (params->contains(TypeKind::Placeholder)) {
    if (wantsOnlyParams) return true;
    fail(constraint, Problem::Unknown);
    return false;
  }
  addEquality(constraint.first, params, constraint);
  if (wantsOnlyParams) return !hasFailed;
  if (SmallVector<Type, 2> readings = readingsOf(inferred, constraint.second);
      !readings.empty() && !hasFailed) {
    bool isSolved = firstThatSolves(readings.size(), [&](size_t index) {
      if (readings[index]) addEquality(readings[index], constraint.second, constraint);
      // Any type meets this, so it fails only if the context decides nothing.
      else if (index + 1 < readings.size())
        add({.kind = ConstraintKind::Conforms,
             .first = constraint.second,
             .anchor = &closure,
             .protocol = sema.known(Known::Sendable)});
    });
    pending.clear();
    return isSolved;
  }
  // Where there is more context, swiftc may have used it before it came to these statements.
  if (inferred.isGuess && pending.empty() && oracle->inferenceDepth() == 0 && !site.file->module->isLibrary) {
    fail(constraint, Problem::Unknown);
    return false;
  }
  if ((result->hasError() || inferred.hasMistake) && decidingClosures.contains(&closure) &&
      !toleratesInvalidClosures) {
    hasRefusedClosure = true;
    fail(constraint, Problem::Unknown);
    return false;
  }
  if (inferred.source) choices.push_back({.anchor = &closure, .decl = inferred.source});
  if (!result->hasError()) {
    // A body that returns nothing may still end by throwing, whatever its type.
    if (!result->isVoid() || resolve(constraint.second)->contains(TypeKind::Variable))
      add({ConstraintKind::Convert, result, constraint.second, &closure, Purpose::Return});
    return !hasFailed;
  }
  // Carry on, so that checking the real body reports what is wrong with it.
  ++score[Cost::InvalidClosure];
  choices.push_back(
      {.kind = ChoiceKind::InvalidClosure, .anchor = &closure, .base = builder, .type = demands});
  SmallVector<unsigned, 2> unknowns;
  forEachVariable(constraint.second, [&](unsigned id) { unknowns.push_back(id); });
  for (unsigned id : unknowns) unify(variables[id].type, types.error());
  return true;
}

}  // namespace apus
