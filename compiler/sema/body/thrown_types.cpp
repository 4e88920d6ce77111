// Finds the types of the errors that checked code lets out.

#include "sema/body/body_checker.h"
#include "sema/concurrency/concurrency.h"

namespace apus {

namespace {

struct Finder : Walker {
  explicit Finder(Sema& sema) : sema(sema) {}
  Sema& sema;
  llvm::SmallSetVector<Type, 2> found;

  bool isThrowingFunction(Expr* value) {
    while (auto* conversion = dyn_cast<ConversionExpr>(value)) value = conversion->operand;
    // An autoclosure has a throwing type under any `try`.
    if (auto* closure = dyn_cast<ClosureExpr>(value); closure && closure->function->isImplicit)
      return thrownTypeOf(sema, *closure->function->body) != nullptr;
    const auto* function = dyn_cast<FunctionType>(value->type);
    return function && function->traits.throws;
  }

  /// The closure that opens an existential has a throwing type under any `try`.
  bool opensWithoutThrowing(CallExpr& call) {
    return isOpeningCall(call) && !thrownTypeOf(sema, *cast<ClosureExpr>(call.callee)->function->body);
  }

  void visit(FuncDecl&) override {}
  void visit(Stmt& stmt) override {
    if (isa<ThrowStmt>(stmt)) found.insert(sema.types.known(Known::Error));
    if (!isa<DoStmt>(stmt) || factsOf(stmt).throws) walkChildren(stmt);
  }
  void visit(Expr*& expr) override {
    if (auto* tried = dyn_cast<TryExpr>(expr); tried && tried->tryKind != TryKind::Plain) return;
    Type callee = nullptr;
    Substitutions substitutions;
    if (auto* call = dyn_cast<CallExpr>(expr); call && !opensWithoutThrowing(*call))
      callee = call->callee->type;
    if (auto* invoke = dyn_cast<InvokeExpr>(expr)) {
      auto* function = dyn_cast<FuncDecl>(invoke->callee);
      if (function && (!function->effects.rethrows ||
                       llvm::any_of(invoke->arguments, std::bind_front(&Finder::isThrowingFunction, this))))
        std::tie(callee, substitutions) = std::pair(sema.typeOf(*function), invoke->substitutions);
    }
    if (auto* storage = dyn_cast<StorageExpr>(expr);
        storage && storage->decl->getter && storage->decl->getter->effects.throws)
      std::tie(callee, substitutions) =
          std::pair(sema.typeOf(*storage->decl->getter), storage->substitutions);
    if (const auto* function = dyn_cast_or_null<FunctionType>(callee); function && function->traits.throws) {
      Type thrown = substitutions.empty() ? function->thrown()
                                          : sema.types.substitute(function->thrown(), substitutions);
      if (!sema.types.is(thrown, Known::Never)) found.insert(thrown);
    }
    walkChildren(*expr);
  }
};

}  // namespace

Type thrownTypeOf(Sema& sema, Stmt& body) {
  Finder finder(sema);
  finder.visit(body);
  return finder.found.empty()       ? nullptr
         : finder.found.size() == 1 ? finder.found[0]
                                    : sema.types.known(Known::Error);
}

}  // namespace apus
