// Checks one whole expression, and what it may change.

#include "sema/body/rewriter.h"
#include "sema/decls/type_resolver.h"
#include "sema/solver/failure_reporter.h"
#include "sema/solver/mismatches.h"

namespace apus {

Expr* BodyChecker::check(Expr* expr, Type expected, Purpose purpose) {
  bool isWholeValue = purpose == Purpose::Initialisation || purpose == Purpose::Return ||
                      purpose == Purpose::Throw || allowsNever(purpose);
  if (auto* statement = dyn_cast<StatementExpr>(expr); statement && isWholeValue && !expr->type)
    return checkStatementExpr(*statement, expected);
  return solve(isWholeValue ? prepareValue(expr) : prepare(expr), expected, purpose);
}

/// Whether `expr` is a dictionary literal whose keys have nothing in common but being hashable.
static bool hasMixedKeys(TypeContext& types, Solver& solver, Expr& expr) {
  auto* literal = dyn_cast<DictionaryLiteralExpr>(&expr);
  if (!literal || expr.type || literal->keysAndValues.empty()) return false;
  Type type = solver.typeOf(expr);
  return types.is(type, Known::Dictionary) && types.is(type->children[0], Known::AnyHashable) &&
         llvm::none_of(literal->keysAndValues,
                       [&](Expr* each) { return solver.typeOf(*each) == type->children[0]; });
}

/// Whether `expr` is a collection literal that holds `Any` only because its elements have nothing in common.
static bool isHeterogeneous(TypeContext& types, Solver& solver, Expr& expr) {
  if (expr.type || !isa<ArrayLiteralExpr, DictionaryLiteralExpr>(expr) ||
      solver.typeOf(expr)->children.empty())
    return false;
  Type element = solver.typeOf(expr)->children.back();
  if (element != types.any() && element != types.optional(types.any())) return false;
  bool isWritten = false;
  forEachOperand(expr, [&](Expr*& operand) {
    isWritten |= !isa<NilLiteralExpr>(operand) &&
                 (solver.typeOf(*operand) == element || solver.typeOf(*operand) == types.any());
  });
  return !isWritten;
}

Expr* BodyChecker::solveHeterogeneous(Expr& literal, Solver& mixed, Purpose purpose) {
  auto* array = dyn_cast<ArrayLiteralExpr>(&literal);
  ArrayRef<Expr*> parts = array ? array->elements : cast<DictionaryLiteralExpr>(literal).keysAndValues;
  llvm::SmallSetVector<Type, 4> found;
  for (auto [index, part] : llvm::enumerate(parts))
    if ((array || index % 2 == 1) && !isa<NilLiteralExpr>(part)) found.insert(mixed.typeOf(*part));
  // The literals inside one element may have taken their default types too early, as in `[0...1, 0.5...1]`.
  constexpr size_t mostTried = 3;
  SmallVector<Type, 2> columns(mixed.typeOf(literal)->children);
  for (Type element : found.getArrayRef().take_front(hasMixedKeys(types, mixed, literal) ? 0 : mostTried)) {
    columns.back() = element;
    Type whole = types.withChildren(mixed.typeOf(literal), columns);
    if (Solver(sema, site, this).solve(literal, whole, purpose)) return solve(&literal, whole, purpose);
  }

  if (purpose == Purpose::Branch) {
    Type last = mixed.typeOf(*parts.back());
    Expr* odd = *llvm::find_if(
        parts, [&](Expr* each) { return mixed.typeOf(*each) != last || each == parts.back(); });
    reportConversionFailure(sema, *odd, mixed.typeOf(*odd), last, purpose);
  } else if (purpose == Purpose::BranchValue || (site.decl && hasKind(*site.decl, FuncKind::Closure))) {
    // As in swiftc, neither a branch nor a closure need say so.
    return solve(&literal, mixed.typeOf(literal), purpose);
  } else {
    diagnostics.error(literal.loc, "these elements have no common type; write 'as {0}' if that is meant",
                      mixed.typeOf(literal));
  }
  return invalid(literal.loc);
}

Expr* BodyChecker::solve(Expr* prepared, Type expected, Purpose purpose, VarDecl* global) {
  Solver solver(sema, site, this);
  if (solver.solve(*prepared, expected, purpose)) {
    if (solver.reportAmbiguity()) return invalid(prepared->loc);
    for (ParamDecl* param : solver.incompleteParams) {
      if (solver.typeOf(*param)->contains(TypeKind::Variable)) return invalid(prepared->loc);
      param->type = solver.typeOf(*param);
    }
    Expr& bare = *withoutParens(prepared);
    if ((!expected || expected->contains(TypeKind::Placeholder)) && purpose != Purpose::Statement &&
        (isHeterogeneous(types, solver, bare) || (!expected && hasMixedKeys(types, solver, bare))))
      return solveHeterogeneous(bare, solver, purpose);
    if (isa<PackExpansionType>(solver.typeOf(*prepared)) && purpose != Purpose::Statement) {
      diagnostics.error(prepared->loc,
                        "a 'repeat' gives several values, so it belongs in a tuple, a call or a 'for' loop");
      return invalid(prepared->loc);
    }
    if (global) global->type = solver.typeOf(*prepared);
    Rewriter rewriter(*this, solver);
    Expr* checked = rewriter.rewrite(*prepared);
    if (!solver.expectedType() || (purpose == Purpose::ClosureResult && expected->isVoid())) return checked;
    return convertImplicitly(at(prepared->loc), checked, solver.expectedType());
  }
  // Whoever hides the value says better which requirement it misses.
  auto unconstrained = [&](Type part) {
    return isa<PlaceholderType>(part) ? types.placeholder(cast<PlaceholderType>(part)->id) : nullptr;
  };
  if (Type plain = expected ? types.transform(expected, unconstrained) : nullptr; plain != expected)
    return solve(prepared, plain, purpose, global);
  FailureReporter reporter(solver);
  if (reporter.reportClosures()) return invalid(prepared->loc);
  reporter.report();
  // A failure is passed over if an error type led to it, but a copy of a closure takes back what it reports.
  if (!diagnostics.hasErrors() && closuresBeingInferred == 0 && !isSeekingMistakes)
    diagnostics.error(prepared->loc, "cannot infer the type of this expression; add a type annotation");
  return invalid(prepared->loc);
}

/// Where `branch` of `whole` turns out to have no value.
static SourceLoc endOfBranch(Stmt& branch, StatementExpr& whole) {
  auto* block = dyn_cast<BlockStmt>(&branch);
  if (!block || block->statements.empty()) return block && block->loc ? block->loc : whole.loc;
  Stmt* last = block->statements.back();
  return isa<IfStmt>(whole.statement) && !isa<ReturnStmt, JumpStmt>(last) && block->closingBrace
             ? block->closingBrace
             : last->loc;
}

Expr* BodyChecker::checkStatementExpr(StatementExpr& expr, Type expected) {
  if (Stmt* branch = branchWithoutValue(*expr.statement)) {
    diagnostics.error(
        endOfBranch(*branch, expr),
        "an 'if' or 'switch' used as a value must cover every case, with one expression in each branch");
    return invalid(expr.loc);
  }
  Frame outside;
  SaveAndRestore ownFrame(frame, frame ? frame : &outside);
  Tail tail{Tail::Value};
  expr.statement = checkStatement(*expr.statement, &tail);
  expr.type = solveBranches(tail, expected, expr.loc);
  return &expr;
}

Type BodyChecker::solveBranches(const Tail& tail, Type expected, SourceLoc loc) {
  bool isKnown = expected && !expected->contains(TypeKind::Placeholder);
  SmallVector<ThenStmt*, 4> open;
  for (Stmt** end : tail.ends) {
    auto* then = cast<ThenStmt>(*end);
    // Unless a builder joins them, no branch learns anything from another.
    if (isKnown || (!expected && tail.kind != Tail::Built))
      then->value = solve(then->value, expected, Purpose::BranchValue);
    if (isKnown) continue;
    if (then->value->type && types.is(then->value->type, Known::Never))
      *end = at(then->loc).statement(then->value);
    else
      open.push_back(then);
  }
  if (open.empty()) return isKnown ? expected : types.known(Known::Never);

  // The branches meet at one type just as the elements of an array do.
  auto* together = at(loc).node<ArrayLiteralExpr>();
  together->elements = at(loc).list(llvm::map_to_vector(open, [](ThenStmt* then) { return then->value; }));
  auto* solved = dyn_cast<ArrayLiteralExpr>(
      solve(together, types.array(expected ? expected : types.placeholder()), Purpose::Branch));
  for (auto [index, then] : llvm::enumerate(open))
    then->value = solved ? solved->elements[index] : invalid(loc);
  return solved ? solved->type->children[0] : types.error();
}

/// Whether a `let` may be assigned here, because this may be its first value. Definite initialisation
/// decides.
bool BodyChecker::isInitialisable(StorageExpr& storage) {
  auto* variable = cast<VarDecl>(storage.decl);
  if (!variable->binding || variable->isStatic()) return false;
  if (!variable->isMember())
    return !variable->binding->initialValue && (variable->parent || site.decl == site.file->topLevelCode);
  auto* function = dyn_cast_or_null<FuncDecl>(site.decl);
  auto* base = dyn_cast<StorageExpr>(storage.base);
  return function && function->funcKind == FuncKind::Init && base &&
         base->decl == sema.selfParam(*function) && !variable->binding->initialValue;
}

static void suggestVar(Context& context, Diagnostic& error, const VarDecl& constant) {
  error.note(constant.loc, "declare it with 'var' to let it change");
  if (constant.isImplicit || !constant.loc) return;
  const SourceBuffer& buffer = context.sources.bufferOf(constant.loc);
  StringRef before =
      StringRef(buffer.text.data(), buffer.byteAt(constant.loc) - buffer.text.data()).rtrim(" \t(");
  if (before.ends_with("let"))
    error.notes.back().fixIt({buffer.locOf(before.end() - 3), buffer.locOf(before.end())}, "var");
}

void BodyChecker::requireMutable(Expr& place, StringRef action, bool isAssignment, SourceLoc loc) {
  auto refuse = [&](const std::string& reason) -> Diagnostic& {
    return diagnostics.error(loc ? loc : place.loc, "{0}: {1}", action, reason);
  };
  if (place.type->hasError() || (isAssignment && isa<DiscardExpr>(place))) return;
  if (auto* tuple = dyn_cast<TupleExpr>(&place); tuple && isAssignment) {
    for (Argument& element : tuple->elements) requireMutable(*element.value, action, true);
    return;
  }
  auto* conversion = dyn_cast<ConversionExpr>(&place);
  if (isa<TupleElementExpr, ForceExpr, BindOptionalExpr>(place) ||
      (conversion && conversion->conversion == Conversion::Open))
    return requireMutable(*cast<UnaryExpr>(place).operand, action,
                          isAssignment && isa<TupleElementExpr>(place), loc);
  if (auto* invoke = dyn_cast<InvokeExpr>(&place);
      invoke && invoke->callee->name == "place" && invoke->callee->attribute("_builtin"))
    return;
  auto* storage = dyn_cast<StorageExpr>(&place);
  if (!storage) {
    refuse(isa<InvokeExpr, CallExpr>(place) ? "function call returns immutable value"
                                            : "this is not a variable");
    return;
  }

  StorageDecl& decl = *storage->decl;
  auto* variable = dyn_cast<VarDecl>(&decl);
  auto* param = dyn_cast<ParamDecl>(&decl);
  if (param && (!param->isLet || param->passing == Passing::InOut || param->passing == Passing::Consuming))
    return;
  if (variable && variable->isLet) {
    if (isAssignment && isInitialisable(*storage)) return;
    if (decl.name == "self") {
      refuse("'self' is immutable")
          .note(decl.parent ? decl.parent->loc : decl.loc,
                "mark the method 'mutating' to let it change 'self'");
    } else {
      Diagnostic& error = refuse(message("'{0}' is a 'let' constant", decl.name));
      if (!param && !isInLibrary(decl)) suggestVar(sema.context, error, *variable);
    }
  } else if (!sema.isSettable(decl)) {
    refuse(variable ? message("'{0}' is a get-only property", decl.name) : "subscript is get-only");
  } else if (!sema.isSetterAccessible(decl, site)) {
    refuse(message("'{0}' setter is inaccessible", decl.name));
  } else if (storage->base && !decl.isStatic() && sema.isSetterMutating(decl)) {
    requireMutable(*storage->base, action, isAssignment && variable && sema.hasStorage(decl), loc);
  }
}

}  // namespace apus
