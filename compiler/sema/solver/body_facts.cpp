#include "sema/solver/body_facts.h"

#include "sema/decls/type_resolver.h"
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

  static bool namesError(TypeRepr* repr) {
    return isPlainName(hasSugar(repr, Sugar::Any) ? cast<SugarRepr>(strippedRepr(repr))->operand : repr,
                       "Error");
  }

  static bool isIrrefutable(Pattern* pattern) {
    if (auto* test = dyn_cast<CastPattern>(pattern))
      return namesError(test->repr) && (!test->pattern || isIrrefutable(test->pattern));
    auto* wrapper = dyn_cast<ExprPattern>(pattern);
    return wrapper ? wrapper->expr && isIrrefutable(wrapper->expr)
                   : isa<VariablePattern, WildcardPattern>(pattern);
  }

  static bool isIrrefutable(Expr* pattern) {
    pattern = withoutParens(pattern);
    if (auto* sequence = dyn_cast<SequenceExpr>(pattern); sequence && sequence->elements.size() == 3) {
      auto* test = dyn_cast<CastExpr>(sequence->elements[1]);
      return test && namesError(test->repr) && isIrrefutable(sequence->elements[0]);
    }
    return isa<PatternExpr>(pattern) ? isIrrefutable(cast<PatternExpr>(pattern)->pattern)
                                     : isa<DiscardExpr>(pattern);
  }

  static bool catchesAll(const CaseClause& clause) {
    return !clause.items[0].guard && isIrrefutable(clause.items[0].pattern);
  }
};

}  // namespace

Stmt* branchWithoutValue(Stmt& stmt) {
  if (auto* block = dyn_cast<BlockStmt>(&stmt)) {
    if (block->statements.empty()) return block;
    Stmt* last = block->statements.back();
    auto* jump = dyn_cast<JumpStmt>(last);
    if (isa<ThrowStmt>(last) || (jump && jump->jump == Jump::Fallthrough)) return nullptr;
    if (block->statements.size() != 1) return block;
    return isa<IfStmt, SwitchStmt>(last) ? branchWithoutValue(*last) : isa<ExprStmt>(last) ? nullptr : block;
  }
  if (auto* ifStmt = dyn_cast<IfStmt>(&stmt)) {
    if (!ifStmt->elseBody) return ifStmt;
    Stmt* branch = branchWithoutValue(*ifStmt->body);
    return branch ? branch : branchWithoutValue(*ifStmt->elseBody);
  }
  for (CaseClause& clause : cast<SwitchStmt>(stmt).cases)
    if (Stmt* branch = branchWithoutValue(*clause.body)) return branch;
  return nullptr;
}

bool isOneValue(const BlockStmt& body) {
  if (body.statements.size() != 1) return false;
  auto* only = dyn_cast<ExprStmt>(body.statements[0]);
  return only ? !isa<RepeatExpr>(only->expr)
              : isa<IfStmt, SwitchStmt>(body.statements[0]) && !branchWithoutValue(*body.statements[0]);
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
