// Until `self` is whole, an initialiser cannot call a setter. An assignment to a wrapped property then makes
// its wrapper, and one to a property with an `init` accessor calls that. Likewise, the first assignment to a
// wrapped local variable makes its wrapper. This finds them all in the unchecked syntax.

#include "sema/decls/wrappers.h"

namespace apus {
namespace {

bool isSetEarly(Sema& sema, VarDecl& property) {
  return !property.isStatic() && (property.initAccessor || expandStorage(sema, property).takesWrappedValue);
}

/// What is left to do, on some path, before `self` is whole.
struct Progress {
  SmallPtrSet<const Decl*, 8> pending;  ///< Stored properties; and the type itself, until `super.init`.

  void merge(const Progress& other) { pending.insert_range(other.pending); }
};

/// Follows the paths through unchecked statements.
class Flow {
 public:
  virtual ~Flow() = default;

 protected:
  virtual void visitExpression(ExprStmt& statement, Progress& progress) = 0;

  void visit(Stmt* stmt, Progress& progress) {
    if (!stmt) return;
    SmallVector<Stmt*, 4> branches;
    if (auto* block = dyn_cast<BlockStmt>(stmt)) {
      size_t outerCount = locals.size();
      for (Stmt* each : block->statements) visit(each, progress);
      locals.truncate(outerCount);
    } else if (auto* statement = dyn_cast<ExprStmt>(stmt)) {
      visitExpression(*statement, progress);

    } else if (auto* declaration = dyn_cast<DeclStmt>(stmt)) {
      if (auto* binding = dyn_cast<PatternBindingDecl>(declaration->decl))
        for (VarDecl* variable : binding->variables) locals.push_back(variable->name);
    } else if (isa<ReturnStmt, ThrowStmt>(stmt)) {
      progress.pending.clear();
    } else if (auto* branch = dyn_cast<IfStmt>(stmt)) {
      branches = {branch->body, branch->elseBody};
    } else if (auto* guard = dyn_cast<GuardStmt>(stmt)) {
      branches = {guard->elseBody, nullptr};
    } else if (auto* loop = dyn_cast<ForStmt>(stmt)) {
      branches = {loop->body, nullptr};
    } else if (auto* conditional = dyn_cast<WhileStmt>(stmt)) {
      branches = {conditional->body, nullptr};
    } else if (auto* repeated = dyn_cast<RepeatStmt>(stmt)) {
      branches = {repeated->body};
    } else if (auto* choice = dyn_cast<SwitchStmt>(stmt)) {
      for (const CaseClause& clause : choice->cases) branches.push_back(clause.body);
    } else if (auto* attempt = dyn_cast<DoStmt>(stmt)) {
      branches = {attempt->body};
      for (const CaseClause& clause : attempt->catches) branches.push_back(clause.body);
    }
    if (!branches.empty()) visitBranches(branches, progress);
  }

  SmallVector<Name, 8> locals;

 private:
  void visitBranches(ArrayRef<Stmt*> branches, Progress& progress) {
    Progress before = std::exchange(progress, {});
    for (Stmt* branch : branches) {
      Progress own = before;
      visit(branch, own);
      progress.merge(own);
    }
  }
};

/// The value in `target = value`.
Expr* assignedValue(Arena& arena, SequenceExpr& assignment) {
  if (assignment.elements.size() == 3) return assignment.elements[2];
  auto* rest = arena.make<SequenceExpr>(assignment.elements[2]->loc);
  rest->elements = assignment.elements.drop_front(2);
  return rest;
}

/// `expr` if it is an assignment; otherwise null.
SequenceExpr* asAssignment(Expr* expr) {
  auto* sequence = dyn_cast<SequenceExpr>(expr);
  return sequence && isa<AssignExpr>(sequence->elements[1]) ? sequence : nullptr;
}

class FirstAssignments final : Flow, public Walker {
 public:
  FirstAssignments(Sema& sema, VarDecl& local)
      : sema(sema), local(local), backing(expandStorage(sema, local)) {}

  using Walker::visit;
  void visit(Expr*&) override {}
  void visit(Stmt& stmt) override {
    auto declaresIt = [&](Stmt* each) {
      return isa<DeclStmt>(each) && cast<DeclStmt>(each)->decl == local.binding;
    };
    auto* block = dyn_cast<BlockStmt>(&stmt);
    ArrayRef<Stmt*> scope = block ? block->statements.drop_until(declaresIt) : ArrayRef<Stmt*>();
    if (scope.empty()) return walkChildren(stmt);
    Progress progress;
    progress.pending.insert(&local);
    for (Stmt* each : scope.drop_front()) Flow::visit(each, progress);
  }

 private:
  void visitExpression(ExprStmt& statement, Progress& progress) override {
    SequenceExpr* assignment = progress.pending.empty() ? nullptr : asAssignment(statement.expr);
    auto* target = assignment ? dyn_cast<NameExpr>(assignment->elements[0]) : nullptr;
    if (!target || llvm::is_contained(locals, target->use.name)) return;
    if (target->use.name == local.name) {
      Expr* value = wrapValue(sema, backing.wrappers, assignedValue(sema.context.arena, *assignment));
      target->use.name = backing.storage->name;
      assignment->elements = assignment->elements.take_front(3);
      assignment->elements[2] = value;
    }
    if (target->use.name == backing.storage->name) progress.pending.clear();
  }

  Sema& sema;
  VarDecl& local;
  Backing backing;
};

class EarlyAssignments final : Flow {
 public:
  EarlyAssignments(Sema& sema, NominalDecl& nominal, FuncDecl& initialiser)
      : sema(sema), nominal(nominal), initialiser(initialiser), build(sema, initialiser) {}

  void run() {
    Progress progress;
    for (VarDecl* field : sema.storedProperties(nominal))
      if (!hasDefaultValue(*field)) progress.pending.insert(field);
    if (superclassDecl(sema, nominal)) progress.pending.insert(&nominal);

    SmallVector<Stmt*, 8> statements;
    for (Decl* member : nominal.members) {
      auto* property = dyn_cast<VarDecl>(member);
      if (!property || !property->initAccessor) continue;
      if (initialisedBy(sema, *property).empty()) progress.pending.insert(property);
      Expr* value = expandStorage(sema, *property).initialValue;
      if (!value || delegates() || (initialiser.isImplicit && !initialiser.params.empty())) continue;
      statements.push_back(initialise(*property, build.clone(value), progress));
    }
    for (ParamDecl* param : initialiser.params) locals.push_back(param->name);
    visit(initialiser.body, progress);
    llvm::append_range(statements, initialiser.body->statements);
    initialiser.body->statements = build.arena.copy(statements);
  }

 private:
  static bool isSelf(const Expr* expr) {
    return isa_and_nonnull<NameExpr>(expr) && cast<NameExpr>(expr)->use.name == "self";
  }

  bool delegates() {
    return anyExprIn(*initialiser.body, [](Expr& expr) {
      auto* member = dyn_cast<MemberExpr>(&expr);
      return member && member->use.name == "init" && isSelf(member->base);
    });
  }

  VarDecl* propertyNamedBy(Expr* target) {
    auto* member = dyn_cast<MemberExpr>(target);
    Name name = member && isSelf(member->base) ? member->use.name : Name();
    if (auto* plain = dyn_cast<NameExpr>(target); plain && !llvm::is_contained(locals, plain->use.name))
      name = plain->use.name;
    for (Decl* each : directMembers(sema, nominal, name))
      if (isa<VarDecl>(each) && !each->isStatic()) return cast<VarDecl>(each);
    return nullptr;
  }

  Stmt* initialise(VarDecl& property, Expr* value, Progress& progress) {
    Backing backing = expandStorage(sema, property);
    progress.pending.erase(backing.storage ? backing.storage : &property);
    if (!backing.storage) {
      for (VarDecl* field : initialisedBy(sema, property)) progress.pending.erase(field);
      adopt(value, initialiser);
      return callInitAccessor(sema, property, value);
    }
    value = wrapProperty(sema, property, value);
    adopt(value, initialiser);
    Decl place(DeclKind::Var, value->loc);
    SyntaxBuilder there(sema, place);
    return there.assign(there.reference(*backing.storage), value);
  }

  /// `values` is null unless they are written as a tuple too.
  void visitTuple(TupleExpr& targets, TupleExpr* values, Progress& progress) {
    for (auto [index, target] : llvm::enumerate(targets.elements)) {
      VarDecl* property = propertyNamedBy(target.value);
      if (!property || progress.pending.empty()) continue;
      Backing backing = expandStorage(sema, *property);
      progress.pending.erase(backing.storage ? backing.storage : property);
      if (!backing.takesWrappedValue || !values || index >= values->elements.size()) continue;
      Expr*& value = values->elements[index].value;
      adopt(value = wrapProperty(sema, *property, value), initialiser);
      target.value = build.reference(*backing.storage);
    }
  }

  void visitExpression(ExprStmt& statement, Progress& progress) override {
    Expr* expr = statement.expr;
    while (isa<TryExpr, MarkedExpr>(expr)) expr = cast<UnaryExpr>(expr)->operand;
    auto* call = dyn_cast<CallExpr>(expr);
    if (call && isa<MemberExpr>(call->callee) && cast<MemberExpr>(call->callee)->use.name == "init")
      return progress.pending.clear();
    SequenceExpr* sequence = asAssignment(expr);
    if (!sequence) return;
    Expr* target = sequence->elements[0];
    if (isSelf(target)) return progress.pending.clear();
    if (auto* tuple = dyn_cast<TupleExpr>(target))
      return visitTuple(*tuple,
                        sequence->elements.size() == 3 ? dyn_cast<TupleExpr>(sequence->elements[2]) : nullptr,
                        progress);
    VarDecl* property = propertyNamedBy(target);
    if (!property) return;
    // Properties with default values can make `self` whole from the start.
    bool isOnlyInitialised =
        property->initAccessor && (initialiser.isImplicit || !sema.isSettable(*property));
    if (progress.pending.empty() && !isOnlyInitialised) return;
    if (!isSetEarly(sema, *property)) return void(progress.pending.erase(property));
    // Only the memberwise initialiser may set what has no setter.
    if (!property->initAccessor && !initialiser.isImplicit && !sema.isSettable(*property)) return;

    Expr* value = assignedValue(build.arena, *sequence);
    statement.expr = cast<ExprStmt>(initialise(*property, value, progress))->expr;
  }

  Sema& sema;
  NominalDecl& nominal;
  FuncDecl& initialiser;
  SyntaxBuilder build;
};

}  // namespace

void rewriteFirstAssignments(Sema& sema, VarDecl& local) {
  if (auto* function = dyn_cast_or_null<FuncDecl>(local.parent))
    FirstAssignments(sema, local).walkChildren(*function);
}

void rewriteEarlyAssignments(Sema& sema, FuncDecl& initialiser) {
  NominalDecl* nominal = sema.nominalOf(initialiser.parent);
  if (!nominal || !initialiser.body || initialiser.isBodyChecked || initialiser.has(Modifier::Convenience))
    return;
  if (llvm::any_of(nominal->members,
                   [&](Decl* each) { return isa<VarDecl>(each) && isSetEarly(sema, *cast<VarDecl>(each)); }))
    EarlyAssignments(sema, *nominal, initialiser).run();
}

}  // namespace apus
