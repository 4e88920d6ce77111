// Checks that what can throw is marked `try` and handled, and that what can suspend is marked `await` and is
// in an asynchronous function. A call of a `rethrows` function throws only as far as its arguments do.
#include "sema/usage/checker.h"

namespace apus::usage {
namespace {

enum class Throws : uint8_t { Never, IfParameterDoes, Always };

/// Where an error goes from here.
enum class Destination : uint8_t {
  Handled,
  Rethrown,  ///< Out of a `rethrows` function.
  NonThrowingFunction,
  PartialCatch,  ///< Through the clauses of a `do`, and then out of a function that does not throw.
  NonThrowingAutoclosure,
  Forbidden,
};

struct Handler {
  Destination destination = Destination::Handled;
  StringRef forbiddenPlace;
  Type errorType = nullptr;  ///< The one type that `throws(E)` lets out.
  bool canSuspend = false;
};

/// The keywords that cover the expression being visited.
struct Cover {
  SourceLoc tryLoc;
  bool isAwaited = false;
  bool needsNoKeywords = false;
};

/// Something that can throw.
struct Source {
  StringRef what;  ///< Empty for a `throw`.
  SourceLoc loc;
  Type errorType = nullptr;
  Throws throws = Throws::Always;
  bool isImplicit = false;
};

class EffectsChecker final : public Checker {
 public:
  EffectsChecker(Sema& sema, Decl& owner) : Checker(sema) {
    handler.destination = Destination::Forbidden;
    handler.forbiddenPlace =
        isa<ParamDecl, FuncDecl, SubscriptDecl, EnumCaseDecl>(owner) ? "a default argument"
        : owner.isMember() || isa<ContainerDecl>(owner)              ? "a property initializer"
                                                                     : "a global variable initializer";
  }

  void visitFunction(FuncDecl& function) override {
    bool isTopLevel = function.funcKind == FuncKind::TopLevel;
    Handler inner{.canSuspend = isTopLevel || function.effects.isAsync};
    if (function.effects.rethrows)
      inner.destination = Destination::Rethrown;
    else if (!function.effects.throws && !isTopLevel)
      inner.destination = Destination::NonThrowingFunction;
    if (function.effects.thrownType) inner.errorType = cast<FunctionType>(sema.typeOf(function))->thrown();
    SaveAndRestore outerRethrower(rethrower, function.effects.rethrows ? &function : rethrower);
    visitBody(function, inner, {});
  }

  void visitExpr(Expr& expr) override {
    if (auto* attempt = dyn_cast<TryExpr>(&expr)) return visitTry(*attempt);
    if (auto* closure = dyn_cast<ClosureExpr>(&expr)) return visitClosure(*closure);
    if (auto* marked = dyn_cast<MarkedExpr>(&expr); marked && marked->marker == Marker::Await)
      return visitAwait(*marked);
    if (isa<StatementExpr>(expr)) {
      SaveAndRestore uncovered(cover, Cover{.needsNoKeywords = cover.needsNoKeywords});
      return Checker::visitExpr(expr);
    }
    SmallVector<PassedArgument, 4> arguments = argumentsOf(sema, expr);
    for (const PassedArgument& argument : arguments)
      if (ClosureExpr* closure = autoclosureOf(argument)) autoclosures[closure] = argument.type;
    Checker::visitExpr(expr);
    checkEffectsOf(expr, arguments);
  }

  void visitStmt(Stmt& stmt) override {
    if (auto* attempt = dyn_cast<DoStmt>(&stmt); attempt && !attempt->catches.empty())
      return visitDo(*attempt);
    if (isa<DeferStmt>(stmt)) {
      SaveAndRestore inner(handler,
                           Handler{Destination::Forbidden, "a defer body", nullptr, handler.canSuspend});
      return Checker::visitStmt(stmt);
    }
    Checker::visitStmt(stmt);
    if (isa<ThrowStmt>(stmt)) noteThrow({.loc = stmt.loc, .throws = throwsInCatch, .isImplicit = true});
  }

 private:
  void visitBody(FuncDecl& function, Handler inner, Cover keywords) {
    SaveAndRestore savedHandler(handler, inner);
    SaveAndRestore savedCover(cover, keywords);
    SaveAndRestore savedThrown(thrown, Throws::Never);
    SaveAndRestore savedCatch(throwsInCatch, Throws::Always);
    Checker::visitFunction(function);
    thrownBy[&function] = thrown;
  }

  // The keywords outside an autoclosure, or a closure that opens an existential, cover what is in it.
  // Any other implicit closure only forwards its arguments.
  void visitClosure(ClosureExpr& closure) {
    for (PatternBindingDecl* capture : closure.captureList) visitBinding(*capture);
    const auto* parameter = dyn_cast_or_null<FunctionType>(autoclosures.lookup(&closure));
    FunctionTraits traits = cast<FunctionType>(closure.type)->traits;
    Handler inner{.canSuspend = traits.isAsync || (parameter && parameter->traits.isAsync)};
    if (!traits.throws && !(parameter && parameter->traits.throws))
      inner.destination = parameter ? Destination::NonThrowingAutoclosure : Destination::NonThrowingFunction;
    if (parameter || !closure.opens.empty()) return visitBody(*closure.function, inner, cover);
    bool isImplicit = closure.isImplicit || closure.function->isImplicit;
    SaveAndRestore savedTry(sawThrow);
    SaveAndRestore savedAwait(sawSuspension);
    visitBody(*closure.function, isImplicit ? Handler{.canSuspend = true} : inner,
              {.needsNoKeywords = isImplicit});
  }

  void visitTry(TryExpr& attempt) {
    bool sawEarlier = std::exchange(sawThrow, false);
    {
      SaveAndRestore savedLoc(cover.tryLoc, attempt.loc);
      if (attempt.tryKind == TryKind::Plain) {
        walk(attempt.operand);
      } else {
        SaveAndRestore savedHandler(handler, Handler{.canSuspend = handler.canSuspend});
        SaveAndRestore savedThrown(thrown);
        walk(attempt.operand);
      }
    }
    if (!sawThrow && !attempt.isImplicit)
      diagnostics.warning(attempt.loc, "no calls to throwing functions occur within 'try' expression");
    sawThrow = sawEarlier || (sawThrow && attempt.tryKind == TryKind::Plain);
  }

  void visitAwait(MarkedExpr& await) {
    bool sawEarlier = std::exchange(sawSuspension, false);
    SaveAndRestore saved(cover.isAwaited, true);
    walk(await.operand);
    if (!sawSuspension && !await.isImplicit)
      diagnostics.warning(await.loc, "no 'async' operations occur within 'await' expression");
    sawSuspension |= sawEarlier;
  }

  void visitDo(DoStmt& attempt) {
    bool catchesAll = isExhaustive(sema, attempt.caughtType ? attempt.caughtType : types.known(Known::Error),
                                   attempt.catches);
    Handler inner = handler;
    if (catchesAll)
      inner = {.canSuspend = handler.canSuspend};
    else if (handler.destination == Destination::NonThrowingFunction)
      inner.destination = Destination::PartialCatch;
    Throws byBody = Throws::Never;
    {
      SaveAndRestore savedHandler(handler, inner);
      SaveAndRestore savedThrown(thrown, Throws::Never);
      visitStmt(*attempt.body);
      byBody = thrown;
    }
    if (!catchesAll) thrown = std::max(thrown, byBody);
    if (byBody == Throws::Never)
      diagnostics.warning(attempt.catches.front().loc,
                          "'catch' block is unreachable because no errors are thrown in 'do' block");
    // A clause that runs only if a parameter has thrown may throw anything.
    SaveAndRestore savedCatch(throwsInCatch, byBody == Throws::IfParameterDoes ? byBody : throwsInCatch);
    for (const CaseClause& clause : attempt.catches) walk(clause);
  }

  void checkEffectsOf(Expr& expr, ArrayRef<PassedArgument> arguments) {
    Source source{.what = "call", .loc = expr.start, .isImplicit = expr.isImplicit};
    const FunctionType* type = nullptr;
    if (auto* call = dyn_cast<CallExpr>(&expr)) {
      type = dyn_cast<FunctionType>(call->callee->type);
      source.throws = throwsWhenCalled(*call->callee);
    } else if (auto* invoke = dyn_cast<InvokeExpr>(&expr)) {
      auto* callee = dyn_cast<FuncDecl>(invoke->callee);
      if (!callee || (!callee->effects.throws && !callee->effects.isAsync)) return;
      type = cast<FunctionType>(types.substitute(sema.typeOf(*callee), invoke->substitutions));
      if (callee->isOperator) source = {.what = "operator", .loc = expr.loc, .isImplicit = expr.isImplicit};
      if (callee->effects.rethrows) source.throws = throwsWhenPassed(arguments);
      if (callee->isLocal() && thrownBy.lookup(callee) == Throws::IfParameterDoes)
        source.throws = Throws::IfParameterDoes;
    } else if (auto* storage = dyn_cast<StorageExpr>(&expr)) {
      FuncDecl* getter = storage->decl->getter;
      if (!getter || (!getter->effects.throws && !getter->effects.isAsync)) return;
      type = cast<FunctionType>(types.substitute(sema.typeOf(*getter), storage->substitutions));
      source.what = isa<SubscriptDecl>(storage->decl) ? "subscript access" : "property access";
    }
    if (!type) return;
    if (type->traits.isAsync) noteSuspension(source);
    source.errorType = type->thrown();
    source.throws = std::min(source.throws, throwsInCatch);
    if (type->traits.throws && source.throws != Throws::Never) noteThrow(source);
  }

  Throws throwsWhenPassed(ArrayRef<PassedArgument> arguments) {
    Throws most = Throws::Never;
    for (const PassedArgument& argument : arguments) {
      Type type = argument.type;
      while (Type wrapped = types.optionalWrapped(type)) type = wrapped;
      if (const auto* function = dyn_cast<FunctionType>(type); function && function->traits.throws)
        most = std::max(most, throwsWhenCalled(*argument.value));
    }
    return most;
  }

  /// Requires that `function`, which may be optional, has been visited.
  Throws throwsWhenCalled(Expr& function) {
    Expr& value = withoutFunctionConversions(function);
    if (auto* closure = dyn_cast<ClosureExpr>(&value)) return thrownBy.lookup(closure->function);
    if (isa<ForceExpr, BindOptionalExpr>(value)) return throwsWhenCalled(*cast<UnaryExpr>(value).operand);
    if (auto* invoke = dyn_cast<InvokeExpr>(&value); invoke && isa<EnumCaseDecl>(invoke->callee))
      return invoke->arguments.empty() ? Throws::Never : throwsWhenCalled(*invoke->arguments[0]);
    if (isa<DefaultArgumentExpr>(value)) return Throws::Never;
    Type type = value.type;
    while (Type wrapped = types.optionalWrapped(type)) type = wrapped;
    if (const auto* known = dyn_cast<FunctionType>(type); known && !known->traits.throws)
      return Throws::Never;
    VarDecl* variable = variableNamedBy(value);
    if (!variable) return Throws::Always;
    if (variable->isImplicit && variable->binding && variable->binding->initialValue)
      return throwsWhenCalled(*variable->binding->initialValue);
    return isa<ParamDecl>(variable) && rethrower && variable->parent == rethrower ? Throws::IfParameterDoes
                                                                                  : Throws::Always;
  }

  void noteSuspension(const Source& source) {
    sawSuspension = true;
    if (!handler.canSuspend)
      diagnostics.error(source.loc, "'async' {0} in a function that does not support concurrency",
                        source.what);
    else if (!cover.isAwaited && !cover.needsNoKeywords && !source.isImplicit)
      diagnostics.error(source.loc, "expression is 'async' but is not marked with 'await'")
          .fixIt({source.loc, source.loc}, "await ");
  }

  void noteThrow(const Source& source) {
    sawThrow = true;
    thrown = std::max(thrown, source.throws);
    bool isMarked = cover.tryLoc || cover.needsNoKeywords || source.isImplicit;
    bool isHandled =
        handler.destination == Destination::Handled ||
        (handler.destination == Destination::Rethrown && source.throws == Throws::IfParameterDoes);
    if (!isHandled) return source.what.empty() ? reportThrow(source.loc) : reportUnhandled(source, isMarked);
    if (!isMarked)
      diagnostics.error(source.loc, "{0} can throw but is not marked with 'try'", source.what)
          .fixIt({source.loc, source.loc}, "try ");
    else if (source.errorType && handler.errorType && !canLeaveAs(source.errorType, handler.errorType))
      diagnostics.error(source.loc, "thrown expression type '{0}' cannot be converted to error type '{1}'",
                        source.errorType, handler.errorType);
  }

  bool canLeaveAs(Type error, Type declared) {
    if (error == declared || isa<ExistentialType>(declared) || error->isAbstract()) return true;
    return declared->nominal() && error->nominal() &&
           types.asInstanceOf(error, *declared->nominal()) == declared;
  }

  void reportThrow(SourceLoc loc) {
    switch (handler.destination) {
      case Destination::Rethrown:
        diagnostics.error(loc, "a function declared 'rethrows' may only throw if its parameter does");
        return;
      case Destination::PartialCatch:
        diagnostics.error(loc, "error is not handled because the enclosing catch is not exhaustive");
        return;
      case Destination::Forbidden:
        diagnostics.error(loc, "errors cannot be thrown out of {0}", handler.forbiddenPlace);
        return;
      default:
        diagnostics.error(loc,
                          "error is not handled because the enclosing function is not declared 'throws'");
    }
  }

  void reportUnhandled(const Source& source, bool isMarked) {
    auto canThrowBut = [&](const llvm::Twine& problem) {
      diagnostics.error(source.loc, "{0} can throw, but {1}", source.what, problem);
    };
    bool isPartial = handler.destination == Destination::PartialCatch;
    if (handler.destination == Destination::Forbidden)
      canThrowBut("errors cannot be thrown out of " + handler.forbiddenPlace);
    else if (handler.destination == Destination::NonThrowingAutoclosure)
      canThrowBut("it is executed in a non-throwing autoclosure");
    else if (handler.destination == Destination::Rethrown)
      canThrowBut(
          "the error is not handled; a function declared 'rethrows' may only throw if its parameter does");
    else if (!isMarked)
      canThrowBut(llvm::Twine("it is not marked with 'try' and ") +
                  (isPartial ? "the enclosing catch is not exhaustive" : "the error is not handled"));
    else
      diagnostics.error(cover.tryLoc ? cover.tryLoc : source.loc,
                        "errors thrown from here are not handled{0}",
                        isPartial ? " because the enclosing catch is not exhaustive" : "");
  }

  Handler handler;
  Cover cover;
  Throws thrown = Throws::Never;          ///< Out of the innermost function or `do`, so far.
  Throws throwsInCatch = Throws::Always;  ///< The most that anything here can count as.
  bool sawThrow = false, sawSuspension = false;
  FuncDecl* rethrower = nullptr;
  DenseMap<const FuncDecl*, Throws> thrownBy;
  DenseMap<const ClosureExpr*, Type> autoclosures;
};

}  // namespace

std::unique_ptr<Checker> makeEffectsChecker(Sema& sema, Decl& owner) {
  return std::make_unique<EffectsChecker>(sema, owner);
}

}  // namespace apus::usage
