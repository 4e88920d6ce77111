#include "sema/concurrency/concurrency.h"
#include "sema/usage/checker.h"

namespace apus {
namespace {

void runCheckers(Sema& sema, Decl& owner, bool isWhole, function_ref<void(usage::Checker&)> start) {
  if (isInLibrary(owner)) return;
  for (auto* make : {usage::makeEffectsChecker, usage::makeEscapeChecker, usage::makeExposureChecker,
                     usage::makeNumberChecker, usage::makeSuspectCodeChecker, usage::makeSwitchChecker,
                     usage::makeUnusedCodeChecker, usage::makeUnusedVariableChecker}) {
    std::unique_ptr<usage::Checker> checker = make(sema, owner);
    checker->isWhole = isWhole;
    start(*checker);
    checker->finish();
  }
}

}  // namespace

void checkUsage(Sema& sema, FuncDecl& function, bool isWhole) {
  // Some implicit functions hold a user's code: the getter of a `lazy` property, and a wrapped one's
  // observers.
  SourceLoc braces = function.bodyRange.begin;
  if (!function.isImplicit || function.funcKind == FuncKind::TopLevel ||
      (braces ? !sema.context.sources.isInLibrary(braces)
              : function.funcKind == FuncKind::Getter && function.parent->has(Modifier::Lazy)))
    runCheckers(sema, function, isWhole, [&](usage::Checker& checker) { checker.visitFunction(function); });
  // A memberwise initialiser may call a wrapper's that throws.
  else if (function.funcKind == FuncKind::Init && !function.effects.throws && !isInLibrary(function))
    usage::makeEffectsChecker(sema, function)->visitFunction(function);
  checkConcurrency(sema, function);
}

void checkUsage(Sema& sema, Expr& value, Decl& owner) {
  runCheckers(sema, owner, /*isWhole=*/true, [&](usage::Checker& checker) { checker.visitExpr(value); });
  checkConcurrency(sema, value, owner);
}

}  // namespace apus
