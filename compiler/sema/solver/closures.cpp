// Closures and key paths, whose types depend on their context.
//
// A closure of one expression is solved with the expression around it. Any other has its parameters solved
// first; only if its result is still unknown are its statements checked, on a copy, to find it.

#include "sema/solver/solver.h"

namespace apus {

Expr* singleExpressionOf(const ClosureExpr& closure) {
  ArrayRef<Stmt*> statements = closure.function->body->statements;
  if (statements.size() != 1) return nullptr;
  Expr* expr = nullptr;
  if (auto* statement = dyn_cast<ExprStmt>(statements[0])) expr = statement->expr;
  if (auto* statement = dyn_cast<ReturnStmt>(statements[0])) expr = statement->value;
  return isa_and_nonnull<StatementExpr>(expr) ? nullptr : expr;
}

namespace {

/// Finds what a closure's text says about its type.
struct BodyScanner : Walker {
  bool throws = false;
  bool returnsValue = false;

  void visit(FuncDecl&) override {}
  void visit(Expr*& expr) override {
    if (auto* tryExpr = dyn_cast<TryExpr>(expr); tryExpr && tryExpr->tryKind == TryKind::Plain) throws = true;
    walkChildren(*expr);
  }
  void visit(Stmt& stmt) override {
    throws |= isa<ThrowStmt>(stmt);
    if (auto* returnStmt = dyn_cast<ReturnStmt>(&stmt)) returnsValue |= returnStmt->value != nullptr;
    auto* doStmt = dyn_cast<DoStmt>(&stmt);
    if (!doStmt || llvm::none_of(doStmt->catches, catchesAll)) return walkChildren(stmt);
    bool threwBefore = throws;
    visit(*doStmt->body);
    throws = threwBefore;
    for (CaseClause& clause : doStmt->catches) visit(*clause.body);
  }

  static bool isIrrefutable(Pattern* pattern) {
    auto* wrapper = dyn_cast<ExprPattern>(pattern);
    if (!wrapper) return isa<VariablePattern, WildcardPattern>(pattern);
    auto* inner = dyn_cast<PatternExpr>(withoutParens(wrapper->expr));
    return inner ? isIrrefutable(inner->pattern) : isa<DiscardExpr>(wrapper->expr);
  }
  static bool catchesAll(const CaseClause& clause) {
    return !clause.items[0].guard && isIrrefutable(clause.items[0].pattern);
  }
};

}  // namespace

bool returnsValue(BlockStmt& body) {
  BodyScanner scanner;
  scanner.visit(body);
  return scanner.returnsValue;
}

/// `@escaping` describes a parameter, and is no part of its type.
static TypeRepr* withoutEscaping(Arena& arena, TypeRepr* repr) {
  auto* attributed = dyn_cast_or_null<AttributedRepr>(repr);
  if (!attributed) return repr;
  auto* copy = arena.make<AttributedRepr>(*attributed);
  copy->attributes = arena.copy(llvm::filter_to_vector(
      copy->attributes, [](const Attribute& each) { return each.name != "escaping"; }));
  return copy;
}

Type Solver::generateClosure(ClosureExpr& closure) {
  FuncDecl& function = *closure.function;
  auto written = [&](TypeRepr* repr) {
    Type type = repr ? openPlaceholders(sema.resolveType(*repr, site, true), &closure) : fresh();
    sawReportedError |= type->hasError();
    return type;
  };
  SmallVector<Type, 4> own;
  for (ParamDecl* param : function.params) {
    Type type = written(withoutEscaping(sema.context.arena, param->typeRepr));
    own.push_back(paramTypes[param] = param->isVariadic ? types.array(type) : type);
  }
  own.push_back(written(function.resultRepr));
  if (Expr* body = singleExpressionOf(closure)) own.push_back(generate(*body));
  parts[&closure] = scratch.copy(own);
  Type type = fresh(Origin::Closure, &closure);
  pending.push_back({ConstraintKind::Closure, type, types.tuple(own), &closure});
  return type;
}

bool Solver::shapeClosure(ClosureExpr& closure, const FunctionType* contextual, Type builder) {
  SaveAndRestore shaping(beingShaped, static_cast<Expr*>(&closure));
  FuncDecl& function = *closure.function;
  ArrayRef<Type> params = parts[&closure].take_front(function.params.size());
  Type result = parts[&closure][params.size()];
  Constraint cause{ConstraintKind::Closure, exprTypes[&closure], contextual, &closure};

  SmallVector<ParamFlags, 4> flags;
  for (ParamDecl* param : function.params)
    flags.push_back({.isInOut = param->passing == Passing::InOut, .isVariadic = param->isVariadic});
  if (contextual && contextual->params().size() == params.size()) {
    for (auto [index, param] : llvm::enumerate(function.params)) {
      if (param->typeRepr) {
        flags[index].isNonEscaping = contextual->flags[index].isNonEscaping;
        continue;
      }
      flags[index] = contextual->flags[index];
      addEquality(params[index], contextual->params()[index], cause);
    }
  } else if (contextual) {
    Type tuple = contextual->params().size() == 1 ? head(contextual->params()[0]) : nullptr;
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

  BodyScanner scanner;
  scanner.visit(*function.body);
  FunctionTraits traits{.isAsync = function.effects.isAsync,
                        .throws = function.effects.throws || scanner.throws};
  Type thrown = function.effects.thrownType ? sema.resolveType(*function.effects.thrownType, site) : nullptr;
  if (!thrown && traits.throws && contextual && contextual->traits.throws && !unbound(contextual->thrown()))
    thrown = contextual->thrown();
  addEquality(exprTypes[&closure], types.function(params, flags, result, traits, thrown), cause);

  ArrayRef<Stmt*> statements = function.body->statements;
  bool mayGiveValue =
      scanner.returnsValue || (statements.size() == 1 && isa<IfStmt, SwitchStmt>(statements[0]));
  if (builder && !scanner.returnsValue) {
    choices.push_back({.kind = ChoiceKind::Builder, .anchor = &closure, .type = builder});
    add({ConstraintKind::ClosureResult, types.tuple(params), result, &closure});
  } else if (Expr* body = singleExpressionOf(closure)) {
    bool isExplicit = isa<ReturnStmt>(statements[0]) ||
                      (function.resultRepr && !head(result)->isVoid() && !isa<CallExpr>(body));
    add({ConstraintKind::Convert, parts[&closure].back(), result, body,
         isExplicit ? Purpose::Return : Purpose::ClosureResult});
  } else if (mayGiveValue || unbound(result)) {
    add({ConstraintKind::ClosureResult, types.tuple(params), result, &closure});
  } else if (!head(result)->isVoid() &&
             (statements.empty() || !isa<ThrowStmt, ExprStmt, WhileStmt, DoStmt>(statements.back()))) {
    ++score[Cost::InvalidClosure];
  }
  return !hasFailed;
}

bool Solver::inferClosureResult(const Constraint& constraint) {
  auto& closure = *cast<ClosureExpr>(constraint.anchor);
  auto replacingVariables = [&](Type type, Type replacement) {
    return types.transform(resolve(type),
                           [&](Type part) { return isa<VariableType>(part) ? replacement : nullptr; });
  };
  // The statements can see the parameters of every closure around them.
  SmallVector<Type, 8> key;
  for (Decl* scope = closure.function; isa_and_nonnull<FuncDecl>(scope); scope = scope->parent)
    for (ParamDecl* param : cast<FuncDecl>(scope)->params)
      if (Type type = paramTypes.lookup(param))
        key.push_back(param->type = replacingVariables(type, types.error()));
  const Choice* builder = choiceFor(closure, ChoiceKind::Builder);
  key.push_back(replacingVariables(constraint.second, types.placeholder()));

  Type result = closureResults.lookup({&closure, types.tuple(key)});
  if (!result) {
    result = oracle->inferResult(closure, key.back(),
                                 builder ? replacingVariables(builder->type, types.placeholder()) : nullptr,
                                 cast<FunctionType>(head(exprTypes[&closure]))->flags);
    closureResults[{&closure, types.tuple(key)}] = result;
  }
  if (!result->hasError()) {
    add({ConstraintKind::Convert, result, constraint.second, &closure, Purpose::Return});
    return !hasFailed;
  }
  // Carry on, so that checking the real body reports what is wrong with it.
  ++score[Cost::InvalidClosure];
  SmallVector<unsigned, 2> unknowns;
  forEachVariable(constraint.second, [&](unsigned id) { unknowns.push_back(id); });
  for (unsigned id : unknowns) unify(variables[id].type, types.error());
  return true;
}

// MARK: Key paths

Expr** previousComponent(Expr& component) {
  if (auto* member = dyn_cast<MemberExpr>(&component)) return member->base ? &member->base : nullptr;
  if (auto* subscript = dyn_cast<SubscriptExpr>(&component)) return &subscript->base;
  auto* unary = dyn_cast<UnaryExpr>(&component);
  return unary ? &unary->operand : nullptr;
}

SmallVector<Expr*, 4> componentsOf(Expr& path) {
  SmallVector<Expr*, 4> components{&path};
  while (Expr** previous = previousComponent(*components.back())) components.push_back(*previous);
  return components;
}

Type Solver::generateKeyPath(KeyPathExpr& keyPath) {
  Expr* root = componentsOf(*keyPath.path).back();
  Type written = keyPath.rootType;
  Type rootType = exprTypes[root] = written ? openPlaceholders(written, &keyPath) : fresh();
  ArrayRef<Type> own = scratch.list({rootType, generate(*keyPath.path)});
  parts[&keyPath] = own;
  Type type = fresh(Origin::KeyPath, &keyPath);
  pending.push_back({ConstraintKind::Closure, type, types.tuple(own), &keyPath});
  return type;
}

Solver::Result Solver::convertKeyPath(KeyPathExpr& keyPath, Type to) {
  ArrayRef<Type> own = parts[&keyPath];
  if (const auto* function = dyn_cast<FunctionType>(to)) {
    if (function->params().size() != 1 || function->flags[0].isInOut) return Result::Failed;
    return solvedIf((keyPath.rootType || unify(own[0], function->params()[0])) &&
                    unify(exprTypes[&keyPath], types.function(own[0], {}, own[1])));
  }
  if (!to->nominal()) return Result::Stuck;
  if (!instanceOf(to, *sema.known(Known::AnyKeyPath))) return Result::Failed;
  for (auto [part, wanted] : llvm::zip(own, to->children))
    if (!unify(part, wanted)) return Result::Failed;
  return Result::Stuck;
}

bool Solver::isPathSolved(Expr& path) {
  for (Expr* component : componentsOf(path)) {
    auto isAbout = [&](const Constraint& constraint) {
      return constraint.kind == ConstraintKind::Reference && constraint.anchor == component;
    };
    if (llvm::any_of(pending, isAbout)) return false;
  }
  return true;
}

Known Solver::keyPathClassOf(Expr& path) {
  if (isa<OptionalChainExpr>(path)) return Known::KeyPath;
  for (Expr* component : componentsOf(path)) {
    const Choice* dynamic = choiceFor(*component, ChoiceKind::DynamicMember);
    const Choice* choice = choiceFor(dynamic ? *dynamic->substitute : *component);
    if (!choice) continue;
    auto* storage = dyn_cast<StorageDecl>(choice->decl);
    if (!storage || !sema.isSettable(*storage) || !sema.isSetterAccessible(*storage, site))
      return Known::KeyPath;
    if (!sema.isSetterMutating(*storage)) return Known::ReferenceWritableKeyPath;
  }
  return Known::WritableKeyPath;
}

bool Solver::shapeKeyPath(KeyPathExpr& keyPath) {
  addEquality(exprTypes[&keyPath], types.known(keyPathClassOf(*keyPath.path), parts[&keyPath]),
              {.kind = ConstraintKind::Closure, .anchor = &keyPath});
  return !hasFailed;
}

}  // namespace apus
