// A variable that one branch consumes is destroyed at the end of the others, rather than of its scope.
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

VarDecl* variableIn(Expr* expr) {
  auto* storage = dyn_cast_or_null<StorageExpr>(expr);
  return storage && !storage->base ? dyn_cast<VarDecl>(storage->decl) : nullptr;
}

/// What one branch does to variables.
struct Effects : Walker {
  SetVector<VarDecl*> consumed;
  SmallPtrSet<VarDecl*, 4> givenValues;

  using Walker::visit;
  void visit(FuncDecl&) override {}
  void visit(Pattern& pattern) override {
    forEachVariable(pattern, [&](VarDecl& variable) { givenValues.insert(&variable); });
  }
  void visit(Expr*& expr) override {
    auto* marked = dyn_cast<MarkedExpr>(expr);
    if (marked && marked->marker == Marker::Consume && variableIn(marked->operand))
      consumed.insert(variableIn(marked->operand));
    if (auto* assignment = dyn_cast<AssignExpr>(expr)) givenValues.insert(variableIn(assignment->target));
    walkChildren(*expr);
  }
};

/// Whether every path through `stmt` is known to reach what follows it.
bool neverLeaves(Sema& sema, Stmt& stmt) {
  struct Exits : Walker {
    Sema* sema = nullptr;
    bool found = false;

    using Walker::visit;
    void visit(FuncDecl&) override {}
    void visit(Stmt& each) override {
      found |= isa<ReturnStmt, ThrowStmt, JumpStmt, ThenStmt>(each);
      walkChildren(each);
    }
    void visit(Expr*& expr) override {
      found |= expr->type && sema->types.isUninhabited(expr->type);
      walkChildren(*expr);
    }
  } exits;
  exits.sema = &sema;
  exits.visit(stmt);
  return !exits.found;
}

Stmt* destruction(Sema& sema, VarDecl& variable, SourceLoc loc) {
  Arena& arena = sema.context.arena;
  auto* use = arena.make<StorageExpr>(loc);
  use->decl = &variable;
  auto* marked = arena.make<MarkedExpr>(loc, use);
  marked->marker = Marker::Consume;
  marked->type = use->type = variable.type;
  auto* stmt = arena.make<ExprStmt>(loc);
  stmt->expr = marked;
  return stmt;
}

}  // namespace

void balanceBranches(Sema& sema, Stmt& stmt, const Decl& site) {
  Arena& arena = sema.context.arena;
  SmallVector<BlockStmt*, 4> branches;
  if (auto* choice = dyn_cast<SwitchStmt>(&stmt)) {
    for (CaseClause& clause : choice->cases) branches.push_back(clause.body);
  } else if (auto* branch = dyn_cast<IfStmt>(&stmt)) {
    if (!isa_and_nonnull<BlockStmt>(branch->elseBody)) {
      auto* block = arena.make<BlockStmt>(branch->body->closingBrace);
      block->closingBrace = block->loc;
      if (branch->elseBody) block->statements = arena.list({branch->elseBody});
      branch->elseBody = block;
    }
    branches = {branch->body, cast<BlockStmt>(branch->elseBody)};
  }
  if (branches.empty()) return;
  Effects whole;
  whole.visit(stmt);

  std::deque<Effects> effects(branches.size());
  SetVector<VarDecl*> dead;
  for (auto [branch, each] : llvm::zip(branches, effects)) {
    each.visit(*branch);
    if (!each.consumed.empty() && neverLeaves(sema, *branch)) dead.insert_range(each.consumed);
  }
  dead.remove_if([&](VarDecl* each) {
    return whole.givenValues.contains(each) || !isNoncopyable(sema, each->type, &site);
  });
  for (auto [branch, each] : llvm::zip(branches, effects)) {
    if (dead.empty() || !neverLeaves(sema, *branch)) continue;
    SmallVector<Stmt*, 8> statements(branch->statements);
    for (VarDecl* variable : dead)
      if (!each.consumed.contains(variable))
        statements.push_back(destruction(sema, *variable, branch->closingBrace));
    branch->statements = arena.copy(statements);
  }
}

}  // namespace apus
