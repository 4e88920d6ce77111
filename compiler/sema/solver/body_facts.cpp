#include "sema/solver/body_facts.h"

#include "sema/solver/solver.h"

namespace apus {

namespace {

struct Scanner : Walker, BodyFacts {
  void visit(FuncDecl&) override {}

  void visit(Expr*& expr) override {
    if (auto* marked = dyn_cast<MarkedExpr>(expr)) awaits |= marked->marker == Marker::Await;
    bool threwBefore = throws;
    walkChildren(*expr);
    if (auto* tried = dyn_cast<TryExpr>(expr)) throws = threwBefore || tried->tryKind == TryKind::Plain;
  }

  void visit(Stmt& stmt) override {
    throws |= isa<ThrowStmt>(stmt);
    if (auto* loop = dyn_cast<ForStmt>(&stmt)) {
      awaits |= loop->isAwait;
      throws |= loop->isTry;
    }
    if (auto* local = dyn_cast<DeclStmt>(&stmt);
        local && isa<PatternBindingDecl>(local->decl) && local->decl->has(Modifier::Async)) {
      awaits = true;
      return;
    }
    if (auto* result = dyn_cast<ReturnStmt>(&stmt)) returnsValue |= result->value != nullptr;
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
    auto* inner = wrapper->expr ? dyn_cast<PatternExpr>(withoutParens(wrapper->expr)) : nullptr;
    return inner ? isIrrefutable(inner->pattern) : isa_and_nonnull<DiscardExpr>(wrapper->expr);
  }

  static bool catchesAll(const CaseClause& clause) {
    return !clause.items[0].guard && isIrrefutable(clause.items[0].pattern);
  }
};

}  // namespace

BodyFacts factsOf(Stmt& body) {
  Scanner scanner;
  scanner.visit(body);
  return scanner;
}

BodyFacts factsOf(Expr& value) {
  Scanner scanner;
  Expr* root = &value;
  scanner.visit(root);
  return scanner;
}

}  // namespace apus
