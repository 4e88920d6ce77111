#include "base/activity.h"
#include "sema/body/body_checker.h"
#include "syntax/parse.h"

namespace apus {

void BodyChecker::checkStatements(BlockStmt& block,
                                  function_ref<void(Stmt*, SmallVectorImpl<Stmt*>&)> checkOne,
                                  function_ref<void(SmallVectorImpl<Stmt*>&)> finish) {
  SaveAndRestore outerScope(scope);
  SaveAndRestore outerBlock(blockStart, scope);
  // A local function can be called before the line that declares it.
  for (Stmt* stmt : block.statements)
    if (auto* local = dyn_cast<DeclStmt>(stmt); local && isa<FuncDecl>(local->decl)) declare(*local->decl);
  for (const Scope* entry = scope; entry != blockStart; entry = entry->outer)
    sema.bodyCaches().declarationScopes[entry->decl] = scope;
  SmallVector<Stmt*, 8> checked;
  SaveAndRestore outerFunctions(localFunctions, {});
  SaveAndRestore reach(frame->isRuledOut);
  openBlocks.push_back(&block);
  for (Stmt* stmt : block.statements)
    if (!frame->isFinished) checkOne(stmt, checked);
  openBlocks.pop_back();
  if (finish && !frame->isFinished) finish(checked);
  block.statements = sema.context.arena.copy(checked);
  if (frame->isInferring) return;
  for (auto [function, declaredIn] : std::exchange(localFunctions, {}))
    checkLocalFunction(*function, declaredIn);
}

void BodyChecker::checkInto(Stmt* stmt, SmallVectorImpl<Stmt*>& out) {
  if (auto* local = dyn_cast<DeclStmt>(stmt)) return checkLocalDecl(*local, out);
  out.push_back(checkStatement(*stmt));
}

void BodyChecker::checkBlock(BlockStmt& block, Tail* tail) {
  if (tail && tail->kind == Tail::Built) return checkBuiltBlock(block, *tail);
  if (!tail || block.statements.size() != 1 || !isa<ExprStmt, IfStmt, SwitchStmt>(block.statements[0]))
    return checkStatements(block, [&](Stmt* stmt, auto& out) { checkInto(stmt, out); });

  Stmt*& only = block.statements[0];
  auto* value = dyn_cast<ExprStmt>(only);
  if (!value) {
    only = checkStatement(*only, tail);
  } else if (tail->kind == Tail::Return) {
    auto* result = at(value->loc).node<ReturnStmt>();
    result->value = value->expr;
    only = checkReturn(*result, true);
  } else {
    auto* then = at(value->loc).node<ThenStmt>();
    then->value = prepareValue(value->expr);
    only = then;
    tail->ends.push_back(&only);
  }
}

Stmt* BodyChecker::checkReturn(ReturnStmt& stmt, bool isImplicit) {
  FuncDecl* function = frame->decl;
  if (!function || function->funcKind == FuncKind::TopLevel || frame->isInDefer) {
    diagnostics.error(stmt.loc, frame->isInDefer ? "'return' cannot leave a 'defer'"
                                                 : "there is no function here to return from");
    return &stmt;
  }
  bool givesNothing = frame->result->isVoid() || function->funcKind == FuncKind::Read ||
                      function->funcKind == FuncKind::Modify;
  if (!stmt.value) {
    if (!givesNothing && !frame->result->hasError())
      diagnostics.error(stmt.loc, "this function has a result, so 'return' needs a value");
    return &stmt;
  }
  if (function->funcKind == FuncKind::Init) {
    if (!isa<NilLiteralExpr>(stmt.value))
      diagnostics.error(stmt.value->loc, "an initializer returns no value, or 'nil' to fail");
    else if (!function->isFailable)
      diagnostics.error(stmt.loc, "this initializer cannot fail; make it 'init?' to return 'nil'");
    stmt.value = nullptr;
    stmt.isFailure = true;
    return &stmt;
  }
  if (frame->isFinished) return &stmt;
  frame->hasNilBranch |= isImplicit && isa<NilLiteralExpr>(stmt.value);
  unsigned errorsBefore = diagnostics.errorCount();
  Expr& written = *stmt.value;
  stmt.value = checkHiding(stmt.value, frame->result, function,
                           !isImplicit                               ? Purpose::Return
                           : function->funcKind == FuncKind::Closure ? Purpose::ClosureResult
                                                                     : Purpose::ImplicitReturn);
  if (frame->isInferring && !types.is(stmt.value->type, Known::Never))
    inferFromResult(written, *stmt.value, isImplicit, diagnostics.errorCount() - errorsBefore);
  return &stmt;
}

void BodyChecker::checkThrow(ThrowStmt& stmt) {
  Type anyError = types.known(Known::Error);
  stmt.value = at(stmt.loc).coerce(
      check(stmt.value, frame->thrown ? frame->thrown : anyError, Purpose::Throw), anyError);
  if (frame->isThrownImplied && frame->thrown && frame->thrown != anyError && !frame->thrown->hasError() &&
      !stmt.value->type->hasError())
    diagnostics.error(stmt.loc, "to use 'throw' here, the closure's own signature has to say 'throws({0})'",
                      frame->thrown);
}

void BodyChecker::checkFallthrough(JumpStmt& stmt, SwitchStmt& switchStmt) {
  CaseClause* next =
      llvm::partition_point(switchStmt.cases, [&](CaseClause& clause) { return clause.loc < stmt.loc; });
  if (next == switchStmt.cases.end()) {
    diagnostics.error(stmt.loc, "there is no later case for this 'fallthrough' to enter");
    return;
  }
  fallthroughs[next].push_back(stmt.loc);
}

/// Requires that the patterns of both clauses have been checked.
static void checkFallthroughBindings(Diagnostics& diagnostics, SourceLoc loc, CaseClause& from,
                                     CaseClause& to) {
  forEachVariable(*to.items[0].pattern, [&](VarDecl& wanted) {
    VarDecl* given = nullptr;
    forEachVariable(*from.items[0].pattern,
                    [&](VarDecl& own) { given = own.name == wanted.name ? &own : given; });
    if (!given)
      diagnostics.error(loc, "the next case binds '{0}', and this one gives it no value", wanted.name);
    else if (given->type != wanted.type && !given->type->hasError() && !wanted.type->hasError())
      diagnostics.error(given->loc, "this case falls through to one that binds '{0}' as '{1}', not '{2}'",
                        wanted.name, wanted.type, given->type);
  });
}

void BodyChecker::enterJumpTarget(Stmt& stmt) {
  if (stmt.label && llvm::any_of(frame->jumpTargets, [&](Stmt* outer) { return outer->label == stmt.label; }))
    diagnostics.error(stmt.loc, "an enclosing statement already has the label '{0}'", stmt.label);
  frame->jumpTargets.push_back(&stmt);
}

void BodyChecker::checkJump(JumpStmt& stmt) {
  bool isBreak = stmt.jump == Jump::Break;
  for (Stmt* target : llvm::reverse(frame->jumpTargets)) {
    bool isLoop = isa<WhileStmt, RepeatStmt>(target);
    bool matches = stmt.targetLabel                 ? target->label == stmt.targetLabel
                   : stmt.jump == Jump::Fallthrough ? isa<SwitchStmt>(target)
                                                    : isLoop || (isBreak && isa<SwitchStmt>(target));
    if (!matches) continue;
    if (stmt.jump == Jump::Continue && !isLoop && !isa<DoStmt>(target))
      diagnostics.error(stmt.loc, "'continue' can only name a loop or a 'do'");
    if (stmt.jump == Jump::Fallthrough) checkFallthrough(stmt, *cast<SwitchStmt>(target));
    stmt.target = target;
    return;
  }
  if (stmt.targetLabel)
    diagnostics.error(stmt.loc, "cannot find label '{0}' in scope", stmt.targetLabel);
  else
    diagnostics.error(stmt.loc, isBreak ? "there is no loop or 'switch' here for 'break' to leave"
                                : stmt.jump == Jump::Continue ? "there is no loop here to 'continue'"
                                                              : "there is no 'switch' here to fall through");
}

void BodyChecker::checkConditions(MutableArrayRef<Condition> conditions) {
  for (Condition& condition : conditions) {
    if (!condition.pattern) {
      condition.value = check(condition.value, types.known(Known::Bool), Purpose::Condition);
      continue;
    }
    if (!std::exchange(condition.unwrapsOptional, false)) {
      condition.value = checkSubject(condition.value, *condition.pattern);
      condition.pattern = checkPattern(condition.pattern, condition.value->type);
      declareVariables(*condition.pattern);
      continue;
    }
    Type annotation = annotationOf(*condition.pattern);
    Expr* value = condition.value =
        check(condition.value, types.optional(annotation ? annotation : types.placeholder()),
              Purpose::OptionalBinding);
    if (auto* conversion = dyn_cast<ConversionExpr>(value);
        conversion && conversion->isImplicit && conversion->conversion == Conversion::InjectOptional &&
        !types.optionalWrapped(conversion->operand->type))
      diagnostics.error(condition.pattern->loc, "expected an optional to unwrap, but found '{0}'",
                        conversion->operand->type);
    Type wrapped = types.optionalWrapped(value->type);
    condition.pattern =
        at(condition.pattern->loc)
            .somePattern(value->type, checkPattern(condition.pattern, wrapped ? wrapped : types.error()));
    declareVariables(*condition.pattern);
  }
}

void BodyChecker::requireSameVariables(ArrayRef<VarDecl*> own, ArrayRef<VarDecl*> later) {
  auto firstUnmatched = [](ArrayRef<VarDecl*> these, ArrayRef<VarDecl*> others,
                           bool comparesTypes) -> VarDecl* {
    const auto* found = llvm::find_if(these, [&](VarDecl* one) {
      return llvm::none_of(others, [&](VarDecl* other) {
        return one->name == other->name &&
               (!comparesTypes || (one->type == other->type && one->isLet == other->isLet) ||
                one->type->hasError() || other->type->hasError());
      });
    });
    return found == these.end() ? nullptr : *found;
  };
  VarDecl* odd = firstUnmatched(own, later, false);
  if (!odd) odd = firstUnmatched(later, own, true);
  if (odd)
    diagnostics.error(odd->loc, "every pattern of a case must bind the same names, with the same types");
}

void BodyChecker::checkClauses(MutableArrayRef<CaseClause> clauses, Type subject, Tail* tail) {
  for (CaseClause& clause : clauses) {
    SaveAndRestore outerScope(scope);
    // The first item comes last, so that its variables are the ones left in scope.
    SmallVector<VarDecl*, 4> later;
    for (CaseItem& item : llvm::reverse(clause.items)) {
      scope = outerScope.get();
      {
        SaveAndRestore fixed(areLabelsFixed, true);
        item.pattern = checkPattern(item.pattern, subject);
      }
      declareVariables(*item.pattern);
      if (item.guard) item.guard = check(item.guard, types.known(Known::Bool), Purpose::Condition);

      SmallVector<VarDecl*, 4> own;
      forEachVariable(*item.pattern, [&](VarDecl& variable) { own.push_back(&variable); });
      if (&item != &clause.items.back()) requireSameVariables(own, later);
      later = own;
    }
    for (SourceLoc loc : fallthroughs.lookup(&clause))
      checkFallthroughBindings(diagnostics, loc, *std::prev(&clause), clause);
    checkBlock(*clause.body, tail);
  }
}

void BodyChecker::checkDo(DoStmt& stmt, Tail* tail) {
  Type written = stmt.effects.thrownType ? sema.resolveType(*stmt.effects.thrownType, site) : nullptr;
  {
    SaveAndRestore thrown(frame->thrown, stmt.catches.empty() ? frame->thrown : written);
    SaveAndRestore implied(frame->isThrownImplied, frame->isThrownImplied && stmt.catches.empty());
    checkBlock(*stmt.body, tail);
  }
  if (stmt.catches.empty() || frame->isFinished) return;
  Type thrown = written ? written : thrownTypeOf(sema, *stmt.body);
  stmt.caughtType = thrown ? signature().reduce(thrown) : types.known(Known::Error);
  checkClauses(stmt.catches, stmt.caughtType, tail);
}

void BodyChecker::checkIf(IfStmt& stmt, Tail* tail) {
  const Scope* outside = scope;
  const BooleanLiteralExpr* query =
      stmt.conditions.size() == 1 ? availabilityQuery(stmt.conditions[0]) : nullptr;
  bool wasRuledOut = frame->isRuledOut;
  checkConditions(stmt.conditions);
  frame->isRuledOut = wasRuledOut || (query && !query->value);
  checkBlock(*stmt.body, tail);
  scope = outside;
  frame->isRuledOut = wasRuledOut || (query && query->value);
  if (stmt.elseBody && !frame->isFinished) checkStatement(*stmt.elseBody, tail);
  bool returns = !stmt.body->statements.empty() && isa<ReturnStmt>(stmt.body->statements.back());
  frame->isRuledOut = wasRuledOut || (query && query->value && returns);
}

void BodyChecker::checkGuard(GuardStmt& guard) {
  const Scope* outside = scope;
  checkConditions(guard.conditions);
  SaveAndRestore bound(scope, outside);
  checkBlock(*guard.elseBody);
  for (const Scope* entry = bound.get(); entry != outside; entry = entry->outer)
    if (!entry->decl->parent) sema.bodyCaches().guardedGlobals[entry->decl->name] = entry->decl;
}

void BodyChecker::checkYield(YieldStmt& yield) {
  FuncKind kind = frame->decl ? frame->decl->funcKind : FuncKind::Func;
  auto* inOut = dyn_cast<InOutExpr>(yield.value);
  if (kind != (inOut ? FuncKind::Modify : FuncKind::Read)) {
    diagnostics.error(yield.loc,
                      "'yield' takes a value in '_read', and a place marked with '&' in '_modify'");
    yield.value = invalid(yield.loc);
    return;
  }
  if (frame->isInDefer)
    diagnostics.error(yield.loc, "a 'defer' runs as the accessor ends, which is too late to 'yield'");
  yield.value = solve(prepareArgument(yield.value), frame->result, Purpose::Return);
}

Stmt* BodyChecker::checkStatement(Stmt& stmt, Tail* tail) {
  Activity activity(sema.context.sources, "checking the statement", stmt.loc);
  switch (stmt.kind) {
    case StmtKind::Expr: {
      Expr*& value = cast<ExprStmt>(stmt).expr;
      // Outside a closure, even a literal that is dropped has to have a type for its elements.
      bool needsType = isa<ArrayLiteralExpr, DictionaryLiteralExpr>(value) && frame->decl &&
                       frame->decl->funcKind != FuncKind::Closure;
      value = check(value, nullptr, needsType ? Purpose::None : Purpose::Statement);
      return isa<PackExpansionType>(value->type) ? at(stmt.loc).discard(value) : &stmt;
    }
    case StmtKind::Block: checkBlock(cast<BlockStmt>(stmt), tail); return &stmt;
    case StmtKind::Return: return checkReturn(cast<ReturnStmt>(stmt), false);
    case StmtKind::Jump: checkJump(cast<JumpStmt>(stmt)); return &stmt;
    case StmtKind::Guard: checkGuard(cast<GuardStmt>(stmt)); return &stmt;
    case StmtKind::Yield: checkYield(cast<YieldStmt>(stmt)); return &stmt;
    case StmtKind::For: return checkFor(cast<ForStmt>(stmt), tail);
    case StmtKind::Throw: checkThrow(cast<ThrowStmt>(stmt)); return &stmt;
    case StmtKind::Defer: {
      SaveAndRestore isInDefer(frame->isInDefer, true);
      SaveAndRestore targets(frame->jumpTargets, {});
      checkBlock(*cast<DeferStmt>(stmt).body);
      return &stmt;
    }
    default: break;
  }

  // The rest can be jumped out of, and have a scope of their own.
  SaveAndRestore outerScope(scope);
  enterJumpTarget(stmt);
  if (auto* ifStmt = dyn_cast<IfStmt>(&stmt)) {
    checkIf(*ifStmt, tail);
  } else if (auto* loop = dyn_cast<WhileStmt>(&stmt)) {
    checkConditions(loop->conditions);
    checkBlock(*loop->body);
  } else if (auto* repeat = dyn_cast<RepeatStmt>(&stmt)) {
    checkBlock(*repeat->body);
    repeat->condition = check(repeat->condition, types.known(Known::Bool), Purpose::Condition);
  } else if (auto* switchStmt = dyn_cast<SwitchStmt>(&stmt)) {
    switchStmt->subject = check(switchStmt->subject);
    checkClauses(switchStmt->cases, switchStmt->subject->type, tail);
  } else {
    checkDo(cast<DoStmt>(stmt), tail);
  }
  frame->jumpTargets.pop_back();
  return &stmt;
}

}  // namespace apus
