// Finds the assignments in initialisers that give a wrapped property its wrapper.
#include "sema/decls/wrappers.h"

namespace apus {
namespace {

struct FirstAssignments {
  Sema& sema;
  VarDecl& variable;
  const Backing& backing;
  SyntaxBuilder build{sema, variable};

  void run() {
    ArrayRef<Decl*> members = cast<ContainerDecl>(variable.parent)->members;
    auto lacksValue = [&](Decl* member) {
      auto* other = dyn_cast<VarDecl>(member);
      return other && other != &variable && !other->isStatic() && !other->isComputed() &&
             !hasDefaultValue(*other);
    };
    bool isWholeAtOnce = backing.storage->binding->initialValue && llvm::none_of(members, lacksValue) &&
                         !superclassDecl(sema, *sema.nominalOf(variable.parent));
    for (Decl* member : members) {
      if (isWholeAtOnce || !isInitialiser(*member) || member->has(Modifier::Convenience)) continue;
      if (auto* initialiser = cast<FuncDecl>(member); initialiser->body && !initialiser->isBodyChecked)
        rewriteFirstAssignment(initialiser->body, *initialiser);
    }
  }

  bool namesVariable(Expr* expr, const FuncDecl& initialiser) const {
    if (auto* name = dyn_cast<NameExpr>(expr))
      return name->use.name == variable.name && llvm::none_of(initialiser.params, [&](ParamDecl* param) {
               return param->name == variable.name;
             });
    auto* member = dyn_cast<MemberExpr>(expr);
    auto* base = member ? dyn_cast_or_null<NameExpr>(member->base) : nullptr;
    return base && base->use.name == "self" && member->use.name == variable.name;
  }

  /// Returns whether what follows `stmt` finds the storage initialised.
  bool rewriteFirstAssignment(Stmt* stmt, FuncDecl& initialiser) {
    if (!stmt) return false;
    auto recur = [&](Stmt* inner) { return rewriteFirstAssignment(inner, initialiser); };
    auto inAnyOf = [&](ArrayRef<CaseClause> clauses) {
      return llvm::count_if(clauses, [&](const CaseClause& clause) { return recur(clause.body); }) != 0;
    };
    if (auto* block = dyn_cast<BlockStmt>(stmt)) return llvm::any_of(block->statements, recur);
    if (auto* branch = dyn_cast<IfStmt>(stmt))
      return llvm::count_if(ArrayRef<Stmt*>{branch->body, branch->elseBody}, recur) == 2;
    if (auto* choice = dyn_cast<SwitchStmt>(stmt)) return inAnyOf(choice->cases);
    if (auto* scope = dyn_cast<DoStmt>(stmt)) return inAnyOf(scope->catches), recur(scope->body);
    auto* statement = dyn_cast<ExprStmt>(stmt);
    if (!statement) return false;
    if (auto* call = dyn_cast<CallExpr>(statement->expr))
      return isa<MemberExpr>(call->callee) && cast<MemberExpr>(call->callee)->use.name == "init";

    auto* sequence = dyn_cast<SequenceExpr>(statement->expr);
    if (!sequence || !isa<AssignExpr>(sequence->elements[1]) ||
        !namesVariable(sequence->elements[0], initialiser))
      return false;
    Expr* value = sequence->elements[2];
    if (sequence->elements.size() > 3) {
      auto* rest = build.arena.make<SequenceExpr>(value->loc);
      rest->elements = sequence->elements.drop_front(2);
      value = rest;
    }
    value = wrapValue(sema, backing.wrappers, value);
    adopt(value, initialiser);
    sequence->elements = build.arena.list({build.reference(*backing.storage), sequence->elements[1], value});
    return true;
  }
};

}  // namespace

void wrapFirstAssignments(Sema& sema, VarDecl& variable, const Backing& backing) {
  FirstAssignments{sema, variable, backing}.run();
}

}  // namespace apus
