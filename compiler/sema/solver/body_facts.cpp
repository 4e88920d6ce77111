#include "sema/solver/body_facts.h"

#include "sema/solver/rules.h"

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
    if (auto* result = dyn_cast<ReturnStmt>(&stmt)) (result->value ? returnsValue : returnsNothing) = true;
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

bool givesValue(Stmt& stmt) {
  auto isValue = [](Stmt* branch) {
    auto* block = dyn_cast_or_null<BlockStmt>(branch);
    if (!block) return branch && givesValue(*branch);
    if (block->statements.empty()) return false;
    Stmt* last = block->statements.back();
    auto* jump = dyn_cast<JumpStmt>(last);
    return isa<ThrowStmt>(last) || (jump && jump->jump == Jump::Fallthrough) ||
           (block->statements.size() == 1 && (isa<ExprStmt>(last) || givesValue(*last)));
  };
  if (auto* ifStmt = dyn_cast<IfStmt>(&stmt)) return isValue(ifStmt->body) && isValue(ifStmt->elseBody);
  auto* switchStmt = dyn_cast<SwitchStmt>(&stmt);
  return switchStmt &&
         llvm::all_of(switchStmt->cases, [&](CaseClause& clause) { return isValue(clause.body); });
}

bool isOneValue(const BlockStmt& body) {
  if (body.statements.size() != 1) return false;
  auto* only = dyn_cast<ExprStmt>(body.statements[0]);
  return only ? !isa<RepeatExpr>(only->expr) : givesValue(*body.statements[0]);
}

BodyFacts factsOf(Stmt& body) {
  Scanner scanner;
  scanner.isOneValue = isa<BlockStmt>(body) && isOneValue(cast<BlockStmt>(body));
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
