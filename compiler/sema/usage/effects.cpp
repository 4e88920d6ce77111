// Checks that what can throw is marked `try` and handled. A call of a `rethrows` function throws only as far
// as its arguments do, and the async sequences that it is generic over.
#include "sema/concurrency/concurrency.h"
#include "sema/decls/state.h"
#include "sema/solver/body_facts.h"
#include "sema/usage/checker.h"
#include "sema/usage/unhandled_errors.h"

namespace apus::usage {
namespace {

/// The keywords that cover the expression being visited.
struct Cover {
  SourceLoc tryLoc;
  bool needsNoKeywords = false;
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
    Handler inner;
    if (function.effects.rethrows)
      inner.destination = Destination::Rethrown;
    else if (!function.effects.throws && !isTopLevel)
      inner.destination = Destination::NonThrowingFunction;
    if (function.effects.thrownType) inner.errorType = cast<FunctionType>(sema.typeOf(function))->thrown();
    if (inner.errorType && types.is(inner.errorType, Known::Never))
      inner.destination = Destination::NonThrowingFunction;
    SaveAndRestore outerRethrower(rethrower, function.effects.rethrows ? &function : rethrower);
    visitBody(function, inner, {});
  }

  void visitExpr(Expr& expr) override {
    if (auto* attempt = dyn_cast<TryExpr>(&expr)) return visitTry(*attempt);
    if (auto* closure = dyn_cast<ClosureExpr>(&expr)) return visitClosure(*closure);

    SmallVector<PassedArgument, 4> arguments = argumentsOf(sema, expr);
    for (const PassedArgument& argument : arguments)
      if (ClosureExpr* closure = autoclosureOf(argument)) autoclosures[closure] = argument.type;
    if (auto* invoke = dyn_cast<InvokeExpr>(&expr); invoke && isLoan(*invoke)) {
      auto* body = dyn_cast<ClosureExpr>(&withoutFunctionConversions(*invoke->arguments[1]));
      if (body) lent[body->function->params[0]] = invoke->arguments[0];
    }
    Checker::visitExpr(expr);
    checkEffectsOf(expr, arguments);
  }

  void visitStmt(Stmt& stmt) override {
    if (auto* attempt = dyn_cast<DoStmt>(&stmt); attempt && !attempt->catches.empty())
      return visitDo(*attempt);
    if (isa<DeferStmt>(stmt)) {
      SaveAndRestore inner(handler, Handler{Destination::Forbidden, "a defer body"});
      return Checker::visitStmt(stmt);
    }
    Checker::visitStmt(stmt);
    if (isa<ThrowStmt>(stmt)) noteThrow({.loc = stmt.loc, .throws = throwsInCatch, .isImplicit = true});
  }

 private:
  void visitBody(FuncDecl& function, Handler inner, Cover keywords) {
    SaveAndRestore savedFunction(current, &function);
    SaveAndRestore savedHandler(handler, inner);
    SaveAndRestore savedCover(cover, keywords);
    SaveAndRestore savedThrown(thrown, Throws::Never);
    SaveAndRestore savedCatch(throwsInCatch, Throws::Always);
    Checker::visitFunction(function);
    thrownBy[&function] = thrown;
  }

  // A closure that opens a type is a part of the code around it, and the keywords outside an autoclosure
  // cover what is in it. Any other implicit closure only forwards its arguments.
  void visitClosure(ClosureExpr& closure) {
    for (PatternBindingDecl* capture : closure.captureList) visitBinding(*capture);
    if (!closure.opens.empty()) return walkChildren(*closure.function);
    const auto* parameter = dyn_cast_or_null<FunctionType>(autoclosures.lookup(&closure));
    // Outside any function, it is the default value of an autoclosure parameter.
    if (!current && !parameter && closure.function->isImplicit && closure.function->params.empty())
      parameter = cast<FunctionType>(closure.type);
    FunctionTraits traits = cast<FunctionType>(closure.type)->traits;
    Handler inner;
    if (!traits.throws && !(parameter && parameter->traits.throws))
      inner.destination = parameter ? Destination::NonThrowingAutoclosure : Destination::NonThrowingFunction;
    if (traits.throws) inner.errorType = cast<FunctionType>(closure.type)->thrown();
    if (parameter) return visitBody(*closure.function, inner, cover);
    bool isImplicit = closure.isImplicit || closure.function->isImplicit;
    SaveAndRestore savedTry(sawThrow);
    visitBody(*closure.function, isImplicit ? Handler{} : inner, {.needsNoKeywords = isImplicit});
  }

  void visitTry(TryExpr& attempt) {
    if (attempt.isImplicit && isOpeningCall(*attempt.operand)) return walk(attempt.operand);
    bool sawEarlier = std::exchange(sawThrow, false);
    {
      SaveAndRestore savedLoc(cover.tryLoc, attempt.loc);
      if (attempt.tryKind == TryKind::Plain) {
        walk(attempt.operand);
      } else {
        SaveAndRestore savedHandler(handler, Handler{});
        SaveAndRestore savedThrown(thrown);
        walk(attempt.operand);
      }
    }
    if (!sawThrow && !attempt.isImplicit && isWhole)
      diagnostics.warning(attempt.loc, "nothing under this 'try' can throw");
    sawThrow = sawEarlier || (sawThrow && attempt.tryKind == TryKind::Plain);
  }

  void visitDo(DoStmt& attempt) {
    // One clause has to take every error, even where several would cover an enum between them.
    Type caught = attempt.caughtType ? attempt.caughtType : types.known(Known::Error);
    bool catchesAll = llvm::any_of(
        attempt.catches, [&](const CaseClause& clause) { return isExhaustive(sema, caught, clause); });
    Handler inner = handler;
    if (catchesAll)
      inner = {};
    else if (handler.destination == Destination::NonThrowingFunction)
      inner.destination = Destination::PartialCatch;
    inner.errorType = attempt.effects.thrownType ? caught : nullptr;
    Throws byBody = Throws::Never;
    {
      SaveAndRestore savedHandler(handler, inner);
      SaveAndRestore savedThrown(thrown, Throws::Never);
      visitStmt(*attempt.body);
      byBody = thrown;
    }
    if (!catchesAll) thrown = std::max(thrown, byBody);
    if (byBody == Throws::Never && isWhole)
      diagnostics.warning(attempt.catches.front().loc,
                          "this 'catch' never runs, since nothing in the 'do' can throw");
    // A clause that runs only if a parameter has thrown may throw anything.
    SaveAndRestore savedCatch(throwsInCatch, byBody == Throws::IfParameterDoes ? byBody : throwsInCatch);
    for (const CaseClause& clause : attempt.catches) walk(clause);
    if (!catchesAll && handler.destination == Destination::Handled && handler.errorType &&
        !caught->hasError() && !canLeaveAs(caught, handler.errorType))
      diagnostics.error(attempt.catches.back().body->closingBrace,
                        "'{0}' may get past every 'catch', but only '{1}' may be thrown here", caught,
                        handler.errorType);
  }

  void checkEffectsOf(Expr& expr, ArrayRef<PassedArgument> arguments) {
    Source source{.what = "call", .loc = expr.start, .isImplicit = expr.isImplicit};
    const FunctionType* type = nullptr;
    if (auto* call = dyn_cast<CallExpr>(&expr); call && !isOpeningCall(expr)) {
      type = dyn_cast<FunctionType>(call->callee->type);
      source.throws = throwsWhenCalled(*call->callee);
    } else if (auto* invoke = dyn_cast<InvokeExpr>(&expr)) {
      auto* callee = dyn_cast<FuncDecl>(invoke->callee);
      if (!callee || !callee->effects.throws) return;
      type = cast<FunctionType>(types.substitute(sema.typeOf(*callee), invoke->substitutions));
      // A `for await` loop needs its `try` written.
      if (callee->name == "next" && callee->effects.isAsync) source.isImplicit = false;
      if (callee->isOperator) source = {.what = "operator", .loc = expr.loc, .isImplicit = expr.isImplicit};
      if (callee->effects.rethrows)
        source.throws = std::max(throwsWhenPassed(arguments), throwsByConformances(*invoke));
      else if (isRequirement(*callee) && callee->parent->attribute("rethrows"))
        source.throws = throwsAs(*cast<NominalDecl>(callee->parent), invoke->substitutions[0]);
      else if (rethrower && throwsWhatItIsPassed(*callee))
        source.throws = throwsWhenPassed(arguments);
      // Like swiftc, trust a local function as a closure is trusted.
      if (rethrower && !callee->effects.rethrows && isWithin(*callee, *rethrower) && callee->isLocal())
        source.throws = Throws::IfParameterDoes;
    } else if (auto* storage = dyn_cast<StorageExpr>(&expr)) {
      FuncDecl* getter = storage->decl->getter;
      if (!getter || !getter->effects.throws) return;
      type = cast<FunctionType>(types.substitute(sema.typeOf(*getter), storage->substitutions));
      source.what = isa<SubscriptDecl>(storage->decl) ? "subscript access" : "property access";
    }
    if (!type || !type->traits.throws) return;
    source.errorType = reduce(type->thrown());
    source.throws = std::min({source.throws, throwsInCatch, throwsWithError(source.errorType)});
    if (source.throws != Throws::Never) noteThrow(source);
  }

  Type reduce(Type type) { return current ? sema.signatureOf(current).reduce(type) : type; }

  Throws throwsWithError(Type error) {
    if (types.isUninhabited(error)) return Throws::Never;
    const auto* member = dyn_cast<MemberType>(error);
    return rethrower && member && member->name == "Failure" ? Throws::IfParameterDoes : Throws::Always;
  }

  /// How far the requirements of an `@rethrows` protocol throw when `type` meets them.
  Throws throwsAs(NominalDecl& protocol, Type type) {
    if (!type->nominal())
      return rethrower && isa<GenericParamType>(type) ? Throws::IfParameterDoes : Throws::Always;
    SmallVector<NominalDecl*, 4> protocols(sema.inheritedProtocols(protocol));
    protocols.push_back(&protocol);
    for (NominalDecl* each : protocols) {
      Conformance* conformance =
          each->attribute("rethrows") ? sema.conformanceOf(*type->nominal(), *each) : nullptr;
      for (Decl* member : conformance ? each->members : ArrayRef<Decl*>()) {
        Decl* witness = isa<FuncDecl>(member) ? findWitness(sema, *conformance, *member).decl : nullptr;
        auto* function = dyn_cast_or_null<FuncDecl>(witness);
        if (function && function->effects.throws)
          return rethrower && function->effects.rethrows ? Throws::IfParameterDoes : Throws::Always;
      }
    }
    return Throws::Never;
  }

  Throws throwsByConformances(InvokeExpr& call) {
    Throws most = Throws::Never;
    for (const Requirement& each : sema.signatureOf(call.callee).requirements) {
      if (!each.protocol) continue;
      auto subject = [&] { return reduce(types.substitute(each.subject, call.substitutions)); };
      if (each.protocol == sema.known(Known::AsyncSequence) ||
          each.protocol == sema.known(Known::AsyncIteratorProtocol))
        most = std::max(most, throwsWithError(reduce(types.member(subject(), sema.context.name("Failure")))));
      else if (isRethrowing(sema, *each.protocol))
        most = std::max(most, throwsAs(*each.protocol, subject()));
    }
    return most;
  }

  /// Whether its error is a generic parameter that a closure argument decides, as in `map`.
  bool throwsWhatItIsPassed(FuncDecl& callee) {
    const auto* type = cast<FunctionType>(sema.typeOf(callee));
    return isa<GenericParamType>(type->thrown()) && llvm::any_of(type->params(), [&](Type param) {
             return isa<FunctionType>(param) && cast<FunctionType>(param)->thrown() == type->thrown();
           });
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
    if (auto* closure = dyn_cast<ClosureExpr>(&value)) {
      if (!cast<FunctionType>(closure->type)->traits.throws) return Throws::Never;
      // Like swiftc, trust that a written or async closure throws only what the function's own arguments do.
      bool isWritten = !closure->isImplicit && !closure->function->isImplicit;
      bool isTrusted = rethrower && (isWritten || cast<FunctionType>(closure->type)->traits.isAsync);
      return std::min(thrownBy.lookup(closure->function),
                      isTrusted ? Throws::IfParameterDoes : Throws::Always);
    }
    if (auto* choice = dyn_cast<TernaryExpr>(&value))
      return std::max(throwsWhenCalled(*choice->thenValue), throwsWhenCalled(*choice->elseValue));
    if (isa<ForceExpr, BindOptionalExpr>(value)) return throwsWhenCalled(*cast<UnaryExpr>(value).operand);
    if (auto* invoke = dyn_cast<InvokeExpr>(&value); invoke && isa<EnumCaseDecl>(invoke->callee))
      return invoke->arguments.empty() ? Throws::Never : throwsWhenCalled(*invoke->arguments[0]);
    // A default value is the callee's to change, so only `nil` is taken not to throw.
    if (auto* omitted = dyn_cast<DefaultArgumentExpr>(&value)) {
      Expr* written = omitted->param->defaultValue;
      auto* checked = dyn_cast<InvokeExpr>(written);
      bool isNil = isa<NilLiteralExpr>(written) ||
                   (checked && isa<EnumCaseDecl>(checked->callee) && checked->arguments.empty());
      return isNil ? Throws::Never : Throws::Always;
    }
    Type type = value.type;
    while (Type wrapped = types.optionalWrapped(type)) type = wrapped;
    if (const auto* known = dyn_cast<FunctionType>(type); known && !known->traits.throws)
      return Throws::Never;
    VarDecl* variable = variableNamedBy(value);
    if (!variable) return Throws::Always;
    if (Expr* original = lent.lookup(variable)) return throwsWhenCalled(*original);
    if (variable->isImplicit && variable->binding && variable->binding->initialValue)
      return throwsWhenCalled(*variable->binding->initialValue);
    return isa<ParamDecl>(variable) && rethrower && variable->parent == rethrower ? Throws::IfParameterDoes
                                                                                  : Throws::Always;
  }

  void noteThrow(const Source& source) {
    sawThrow = true;
    thrown = std::max(thrown, source.throws);
    bool isMarked = cover.tryLoc || cover.needsNoKeywords || source.isImplicit;
    bool isHandled =
        handler.destination == Destination::Handled ||
        (handler.destination == Destination::Rethrown && source.throws == Throws::IfParameterDoes);
    if (!isHandled) return reportUnhandled(diagnostics, handler, source, isMarked, cover.tryLoc);
    if (!isMarked)
      diagnostics.error(source.loc, "this {0} can throw, so it needs 'try'", source.what)
          .fixIt({source.loc, source.loc}, "try ");
    else if (source.errorType && handler.errorType && !canLeaveAs(source.errorType, handler.errorType))
      diagnostics.error(source.loc, "this throws '{0}', but only '{1}' may be thrown here", source.errorType,
                        handler.errorType);
  }

  bool canLeaveAs(Type error, Type declared) {
    if (error == declared || isa<ExistentialType>(declared) || error->isAbstract()) return true;
    return declared->nominal() && error->nominal() &&
           types.asInstanceOf(error, *declared->nominal()) == declared;
  }

  Handler handler;
  Cover cover;
  Throws thrown = Throws::Never;          ///< Out of the innermost function or `do`, so far.
  Throws throwsInCatch = Throws::Always;  ///< The most that anything here can count as.
  bool sawThrow = false;
  FuncDecl* current = nullptr;
  FuncDecl* rethrower = nullptr;
  DenseMap<const FuncDecl*, Throws> thrownBy;
  DenseMap<const ClosureExpr*, Type> autoclosures;
  DenseMap<const VarDecl*, Expr*> lent;  ///< What `withoutActuallyEscaping` passes for a parameter.
};

}  // namespace

std::unique_ptr<Checker> makeEffectsChecker(Sema& sema, Decl& owner) {
  return std::make_unique<EffectsChecker>(sema, owner);
}

}  // namespace apus::usage
