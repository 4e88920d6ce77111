// Walks a body, knowing at each point which actor it is on and whether it may suspend.
#include "sema/concurrency/closure_contexts.h"
#include "sema/concurrency/concurrency.h"
#include "sema/concurrency/hops.h"
#include "sema/decls/witnesses.h"
#include "sema/usage/checker.h"

namespace apus::concurrency {
namespace {

using Kind = Isolation::Kind;

/// A wrapper's arguments are checked in several places, which must all give the same message.
constexpr StringRef inCopiedCode = "code that is not 'async'";

struct Surroundings {
  Decl* decl = nullptr;
  Isolation isolation;
  /// Why nothing can be awaited here; empty if it can.
  StringRef whyNotAsync;
  bool isAwaited = false;
  /// Whether the code is the compiler's, or its isolation is a guess. It then gets hops, and no errors about
  /// global actors.
  bool isLenient = false;
  /// In the closure that stands for a key path, or for a method that is named but not called.
  bool isUnapplied = false;
  /// In a package's top-level code, which Swift 6 puts on the main actor even if it never awaits.
  bool isOnMainThread = false;
  /// In an initialiser or `deinit`, the `self` that nothing else can be using.
  VarDecl* unsharedSelf = nullptr;
};

/// A call, or an access to storage.
struct Use {
  /// Null for a call of a function value.
  Decl* decl = nullptr;
  Isolation isolation;
  /// The operand that is the actor, if one is.
  Expr** actor = nullptr;
  bool isAsync = false;
  bool isUnknown = false;
};

bool isIsolationLiteral(const Expr& expr) {
  const auto* invoke = dyn_cast<InvokeExpr>(&expr);
  return invoke && invoke->callee->name == "_currentIsolation";
}

/// Top-level code and the getter of a `lazy` variable are implicit, but hold what the user wrote.
bool isCompilersOwn(const FuncDecl& function) {
  return function.isImplicit && function.funcKind != FuncKind::TopLevel &&
         !(function.funcKind == FuncKind::Getter && function.parent->has(Modifier::Lazy));
}

bool spellsMainActor(const ModuleDecl& module) {
  return llvm::any_of(module.files,
                      [](SourceFile* each) { return each->buffer->text.contains("@MainActor"); });
}

std::string describe(Isolation isolation) {
  return isolation.globalActor ? message("the global actor '{0}'", isolation.globalActor) : "its actor";
}

class UseChecker final : public Walker {
 public:
  UseChecker(Sema& sema, Decl& owner)
      : sema(sema),
        diagnostics(sema.context.diagnostics),
        isolations(sema),
        values(sema, isolations),
        contexts(sema, isolations, values),
        file(owner.file) {}

  void checkValue(Expr& value, Decl& owner) {
    auto* binding = dyn_cast<PatternBindingDecl>(&owner);
    Decl* declared = binding && !binding->variables.empty() ? binding->variables[0] : owner.parent;
    here = {.decl = owner.parent,
            .whyNotAsync = owner.isImplicit ? inCopiedCode
                           : binding        ? "an initial value"
                                            : "a default argument",
            .isLenient = owner.isImplicit};
    // Only in Swift 6, which a package may be written for, does a default argument share its function's
    // actor.
    bool isIsolated = binding || owner.isImplicit || owner.file->module->packageName;
    for (Decl* each : {owner.isMember() ? owner.parent : nullptr, declared})
      if (Type global = each && isIsolated ? isolations.of(*each).globalActor : nullptr)
        here.isolation = Isolation::of(global);
    if (auto* variable = dyn_cast_or_null<VarDecl>(binding ? declared : &owner))
      contexts.expect(value, *variable);
    Expr* root = &value;
    visit(root);
  }

  void visit(FuncDecl& function) override {
    Surroundings inner{
        .decl = &function,
        .isolation = isolations.within(function),
        .whyNotAsync = function.effects.isAsync   ? ""
                       : isCompilersOwn(function) ? inCopiedCode
                                                  : "a function that is not 'async'",
        .isLenient = here.isLenient || isCompilersOwn(function),
        .isOnMainThread = function.funcKind == FuncKind::TopLevel && function.file->module->packageName,
        .unsharedSelf = here.unsharedSelf};
    if (function.funcKind == FuncKind::Init || function.funcKind == FuncKind::Deinit)
      inner.unsharedSelf = sema.selfParam(function);
    if (function.funcKind == FuncKind::Init && function.effects.isAsync &&
        isolations.isActor(*function.parent) && !isolations.writtenOn(function)) {
      inner.isolation = Isolation::of(*inner.unsharedSelf);
      visitBody(function, inner, false);
      return at(function.loc).hopOnceInitialised(function);
    }
    visitBody(
        function, inner,
        function.effects.isAsync && inner.isolation.isActor() && function.funcKind != FuncKind::TopLevel);
  }

  void visit(Stmt& stmt) override {
    contexts.notice(stmt, here.decl);
    SaveAndRestore outer(here.whyNotAsync, isa<DeferStmt>(stmt) ? "a 'defer'" : here.whyNotAsync);
    walkChildren(stmt);
  }

  void visit(Expr*& expr) override {
    if (auto* closure = dyn_cast<ClosureExpr>(expr)) return visitClosure(*closure);
    if (auto* marked = dyn_cast<MarkedExpr>(expr); marked && marked->marker == Marker::Await)
      return visitAwait(*marked);
    if (isIsolationLiteral(*expr)) {
      if (Expr* actor = at(expr->loc).actorOf(here.isolation)) expr = actor;
      return;
    }
    contexts.notice(*expr);
    usage::forEachWrittenBy(sema, *expr, [&](StorageExpr& storage) { written.insert(&storage); });

    Use use = useOf(*expr);
    bool isElsewhere = use.isolation.isActor() && !isHere(use);
    walkChildren(*expr);
    if (auto* invoke = dyn_cast<InvokeExpr>(expr)) chooseStartingExecutor(*invoke);
    if (use.isAsync)
      checkAsyncUse(expr, use);
    else if (isElsewhere)
      checkCrossing(expr, use);
    else if (use.isUnknown)
      unexplainedCall = &expr;
  }

 private:
  HopBuilder at(SourceLoc loc) { return {sema, {file, here.decl}, loc}; }

  // MARK: Functions and closures

  void visitBody(FuncDecl& function, Surroundings inner, bool hops) {
    if (!function.body) return;
    SaveAndRestore outer(here, inner);
    walkChildren(function);
    if (hops) at(function.loc).hopForBody(function, inner.isolation);
  }

  void visitClosure(ClosureExpr& closure) {
    for (PatternBindingDecl* capture : closure.captureList) visit(capture->initialValue);
    FuncDecl& function = *closure.function;
    Surroundings inner = here;
    inner.decl = &function;
    // It is called at once, as a part of the expression around it.
    if (!closure.opens.empty()) {
      isolations.set(function, here.isolation);
      return visitBody(function, inner, false);
    }
    ClosureContext context = contexts.of(closure);
    bool isAsync = cast<FunctionType>(closure.type)->traits.isAsync;
    bool isImplicit = (closure.isImplicit || function.isImplicit) && !context.isAutoclosure;
    inner.isolation = contexts.isolationOf(closure, here.isolation, isImplicit);
    inner.isUnapplied = isImplicit && !isAsync && (!here.isLenient || here.isUnapplied);
    inner.whyNotAsync = isAsync                 ? ""
                        : context.isAutoclosure ? "an autoclosure that is not 'async'"
                                                : "a closure that is not 'async'";
    inner.isAwaited = isImplicit || (context.isAutoclosure && !isAsync && here.isAwaited);
    inner.isLenient |= isImplicit || context.isLenient;
    inner.isOnMainThread &= !closure.isEscaping && !isAsync;
    if (closure.isEscaping && isAsync) inner.unsharedSelf = nullptr;
    isolations.set(function, inner.isolation);
    bool sawEarlier = sawSuspension;
    SaveAndRestore outerCall(unexplainedCall);
    visitBody(function, inner, isAsync);
    if (!context.isAutoclosure) sawSuspension = sawEarlier;
  }

  void chooseStartingExecutor(InvokeExpr& invoke) {
    for (auto [index, param] : llvm::enumerate(paramsOf(*invoke.callee))) {
      if (param->label != "_startingOn") continue;
      auto* closure = dyn_cast<ClosureExpr>(&usage::withoutFunctionConversions(*invoke.arguments[index + 1]));
      if (closure) invoke.arguments[index] = at(invoke.loc).executorOf(isolations.of(*closure->function));
    }
  }

  // MARK: Uses

  Use useOf(Expr& expr) {
    if (auto* call = dyn_cast<CallExpr>(&expr)) {
      const auto* type = dyn_cast<FunctionType>(call->callee->type);
      if (isOpeningCall(expr)) return {};
      if (type && type->traits.isAsync) return {.isolation = {Kind::Inherited}, .isAsync = true};
      FunctionValues::Answer spelling = type ? values.inValue(*call->callee, *type) : std::nullopt;
      return {.isolation = Isolation::of(spelling ? spelling->globalActor : nullptr), .isUnknown = !spelling};
    }
    if (auto* invoke = dyn_cast<InvokeExpr>(&expr))
      return useOf(*invoke->callee, invoke->substitutions, invoke->self, invoke->arguments);
    if (auto* storage = dyn_cast<StorageExpr>(&expr))
      return useOf(*storage->decl, storage->substitutions, storage->base, storage->indices);
    return {};
  }

  Use useOf(Decl& decl, Substitutions substitutions, Expr*& receiver, MutableArrayRef<Expr*> arguments) {
    Use use{.decl = &decl, .isolation = isolations.of(decl), .isAsync = effectsOf(decl).isAsync};
    if (use.isolation.kind == Kind::Receiver && receiver) use.actor = &receiver;
    for (auto [param, argument] : llvm::zip(paramsOf(decl), arguments))
      if (param == use.isolation.variable) use.actor = &argument;
    // A witness that will move to an actor, or stay on this one, spares the trip to the pool.
    auto* protocol = dyn_cast_or_null<NominalDecl>(decl.parent);
    if (use.isAsync && protocol && protocol->isProtocol() && substitutions[0]->nominal()) {
      Decl* witness = sema.witnessFor(decl, substitutions).decl;
      if (witness && isolations.of(*witness).kind != Kind::None) use.isolation = {Kind::Inherited};
    }
    return use;
  }

  bool isHere(const Use& use) {
    if (here.isOnMainThread && use.isolation.globalActor == isolations.mainActor().globalActor) return true;
    if (use.isolation.globalActor) return use.isolation.globalActor == here.isolation.globalActor;
    if (use.actor && isIsolationLiteral(**use.actor)) return true;
    VarDecl* actor = use.actor ? variableBehind(**use.actor) : use.isolation.variable;
    return actor && actor == here.isolation.variable;
  }

  void visitAwait(MarkedExpr& await) {
    if (await.isImplicit && isOpeningCall(await)) return visit(await.operand);
    bool sawEarlier = std::exchange(sawSuspension, false);
    SaveAndRestore outerCover(here.isAwaited, true);
    SaveAndRestore outerReason(here.whyNotAsync, await.isImplicit && here.whyNotAsync == "a 'defer'"
                                                     ? whyBodyIsNotAsync()
                                                     : here.whyNotAsync);
    unexplainedCall = nullptr;
    unsigned errorsBefore = diagnostics.errorCount();
    visit(await.operand);
    bool wasExcused = here.isLenient && !here.whyNotAsync.empty() && diagnostics.errorCount() == errorsBefore;
    if ((!sawSuspension || wasExcused) && !await.isImplicit) {
      // Only a global actor makes a synchronous function value worth awaiting.
      if (!here.whyNotAsync.empty())
        diagnostics.error(await.loc, "'await' is not allowed in {0}, even if nothing suspends",
                          here.whyNotAsync);
      else if (unexplainedCall && spellsMainActor(*file->module))
        *unexplainedCall = at(await.loc).hopForUse(**unexplainedCall, isolations.mainActor(), nullptr);
      else
        diagnostics.warning(await.loc, "nothing under this 'await' can suspend");
    }
    sawSuspension |= sawEarlier;
  }

  StringRef whyBodyIsNotAsync() const {
    const auto* function = dyn_cast<FuncDecl>(here.decl);
    bool isPlain = function && function->funcKind != FuncKind::Closure && !function->effects.isAsync;
    return isPlain ? "a function that is not 'async'" : "";
  }

  void reportMissingAwait(const Expr& expr, const llvm::Twine& reason) {
    diagnostics.error(expr.start, "{0}, so it needs 'await'", reason)
        .fixIt({expr.start, expr.start}, "await ");
  }

  void checkAsyncUse(Expr*& expr, const Use& use) {
    sawSuspension = true;
    StringRef what = isa<StorageExpr>(expr) ? "access" : "call";
    if (!here.whyNotAsync.empty()) {
      diagnostics.error(expr->start, "this {0} is 'async', which is not allowed in {1}", what,
                        here.whyNotAsync);
      return;
    }
    if (!here.isAwaited && !expr->isImplicit) reportMissingAwait(*expr, "this " + what + " is 'async'");
    forEachOperand(*expr, [&](Expr*& operand) {
      if (auto* inOut = dyn_cast<InOutExpr>(operand); inOut && !here.isLenient)
        rejectLending(*inOut->operand);
    });
    auto* invoke = dyn_cast<InvokeExpr>(expr);
    if (use.isolation.kind == Kind::None && here.isolation.kind != Kind::None &&
        !(invoke && invoke->isDelegation))
      expr = at(expr->loc).hopForUse(*expr, {}, nullptr);
  }

  void rejectLending(Expr& place) {
    auto* storage = dyn_cast<StorageExpr>(&place);
    if (!storage || !written.contains(storage)) return;
    Isolation isolation = isolations.of(*storage->decl);
    if (isolation.isActor() && !isolation.isAdvisory)
      diagnostics.error(place.loc,
                        "'{0}' belongs to {1}, so an 'async' call cannot change it in place; pass a copy",
                        storage->decl->name, describe(isolation));
    else if (storage->base)
      rejectLending(*storage->base);
  }

  /// For a synchronous use of what belongs to another actor.
  void checkCrossing(Expr*& expr, const Use& use) {
    bool isWritten = written.contains(expr);
    sawSuspension |= !isWritten;
    auto* variable = dyn_cast_or_null<VarDecl>(use.decl);
    auto* invoke = dyn_cast<InvokeExpr>(expr);
    auto* storage = dyn_cast<StorageExpr>(expr);
    Expr* receiver = invoke ? invoke->self : storage ? storage->base : nullptr;
    if ((variable && variable->isLet) || (invoke && invoke->isDelegation)) return;
    bool isUnshared = receiver && here.unsharedSelf && variableBehind(*receiver) == here.unsharedSelf &&
                      (!use.isolation.globalActor || (variable && sema.hasStorage(*variable)));
    bool isOptional = use.isolation.isAdvisory || isUnshared;
    bool canHop = here.whyNotAsync.empty() && !isWritten;
    if (canHop && (here.isAwaited || (!isOptional && (here.isLenient || expr->isImplicit)))) {
      expr = at(expr->loc).hopForUse(*expr, use.isolation, use.actor);
      return;
    }
    if (here.isUnapplied && !isOptional && use.isolation.kind == Kind::Receiver) {
      diagnostics.error(expr->loc, "'{0}' belongs to its actor, so it cannot become a function or a key path",
                        fullNameOf(*use.decl));
      return;
    }
    // No guess puts code on an instance of an actor.
    bool isExcused =
        here.isLenient && (use.isolation.globalActor || sema.context.sources.isInLibrary(expr->loc));
    if (isOptional || isExcused || expr->isImplicit) return;
    std::string fact =
        message("{0} belongs to {1}", use.decl ? "'" + fullNameOf(*use.decl) + "'" : "this function",
                describe(use.isolation));
    if (canHop)
      reportMissingAwait(*expr, fact);
    else if (isWritten)
      diagnostics.error(expr->loc, "{0}, and only code on that actor can change it", fact);
    else
      diagnostics.error(expr->loc, "{0}, and cannot be awaited in {1}", fact, here.whyNotAsync);
  }

  Sema& sema;
  Diagnostics& diagnostics;
  Isolations isolations;
  FunctionValues values;
  ClosureContexts contexts;
  SourceFile* file;
  Surroundings here;
  DenseSet<const Expr*> written;
  /// Under the innermost `await`: whether anything can suspend, and the last call of a value of unknown
  /// isolation.
  bool sawSuspension = false;
  Expr** unexplainedCall = nullptr;
};

/// A program that has not loaded the module has no async function and no actor.
bool needsChecking(Sema& sema, const Decl& decl) { return !isInLibrary(decl) && sema.known(Known::Actor); }

}  // namespace
}  // namespace apus::concurrency

namespace apus {

void checkConcurrency(Sema& sema, FuncDecl& function) {
  if (concurrency::needsChecking(sema, function)) concurrency::UseChecker(sema, function).visit(function);
}

void checkConcurrency(Sema& sema, Expr& value, Decl& owner) {
  if (concurrency::needsChecking(sema, owner)) concurrency::UseChecker(sema, owner).checkValue(value, owner);
}

}  // namespace apus
