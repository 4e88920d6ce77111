// Removes what is invalid from a checked body, so that the checks which need whole bodies can find the
// mistakes in the rest. Such a body is never compiled.

#include "sema/body/body_checker.h"

namespace apus {
namespace {

/// The blocks of `stmt` that mean the same without it.
void gatherBlocks(Stmt* stmt, SmallVectorImpl<Stmt*>& blocks) {
  auto addClauses = [&](ArrayRef<CaseClause> clauses) {
    for (const CaseClause& clause : clauses) blocks.push_back(clause.body);
  };
  if (isa_and_nonnull<BlockStmt>(stmt)) blocks.push_back(stmt);
  if (auto* ifStmt = dyn_cast_or_null<IfStmt>(stmt)) {
    blocks.push_back(ifStmt->body);
    gatherBlocks(ifStmt->elseBody, blocks);
  }
  if (auto* guard = dyn_cast_or_null<GuardStmt>(stmt)) blocks.push_back(guard->elseBody);
  if (auto* loop = dyn_cast_or_null<WhileStmt>(stmt)) blocks.push_back(loop->body);
  if (auto* loop = dyn_cast_or_null<RepeatStmt>(stmt)) blocks.push_back(loop->body);
  if (auto* switchStmt = dyn_cast_or_null<SwitchStmt>(stmt)) addClauses(switchStmt->cases);
  if (auto* doStmt = dyn_cast_or_null<DoStmt>(stmt)) addClauses(doStmt->catches);
}

struct Pruner : Walker {
  explicit Pruner(TreeBuilder builder) : builder(builder) {}

  TreeBuilder builder;
  bool isInvalid = false;  ///< Of the statement being visited, apart from its blocks.
  bool hasPruned = false;

  bool isValid(Type type) {
    isInvalid |= !type || type->hasError();
    return type && !type->hasError();
  }
  void visit(Expr*& expr) override {
    if (isValid(expr->type)) walkChildren(*expr);
  }
  void visit(Pattern& pattern) override {
    if (!pattern.type || isValid(pattern.type)) walkChildren(pattern);
  }
  void visit(FuncDecl& function) override {
    // The accessors of a global are bodies of their own.
    if (function.isAccessor() && !function.parent->isLocal()) return;
    if (function.funcKind == FuncKind::Closure || isValid(builder.sema.typeOf(function)))
      walkChildren(function);
  }
  void visit(Stmt& stmt) override {
    isInvalid |= isa<JumpStmt>(stmt) && !cast<JumpStmt>(stmt).target;
    auto* block = dyn_cast<BlockStmt>(&stmt);
    if (!block) return walkChildren(stmt);
    for (Stmt*& inner : block->statements) {
      SaveAndRestore own(isInvalid, false);
      visit(*inner);
      if (!isInvalid) continue;
      SmallVector<Stmt*, 4> blocks;
      gatherBlocks(inner, blocks);
      inner = builder.block(blocks);
      hasPruned = true;
    }
  }
};

}  // namespace

bool pruneInvalidStatements(Sema& sema, FuncDecl& function) {
  if (!sema.context.diagnostics.hasErrors()) return false;
  Pruner pruner({sema, {function.file, &function}, function.loc});
  pruner.walkChildren(function);
  return pruner.hasPruned;
}

bool pruneInvalidStatements(Sema& sema, Expr*& value, Decl& owner) {
  if (!sema.context.diagnostics.hasErrors()) return false;
  Pruner pruner({sema, {owner.file, owner.parent}, owner.loc});
  pruner.visit(value);
  return pruner.hasPruned || pruner.isInvalid;
}

}  // namespace apus
