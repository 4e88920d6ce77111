// Gives a struct's `deinit` its meaning.
#include "sema/decls/syntax_builder.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

class DiscardExpander : public Walker {
 public:
  DiscardExpander(Sema& sema, FuncDecl& function) : sema(sema), function(function) {}

  using Walker::visit;
  void visit(Stmt& stmt) override {
    if (auto* block = dyn_cast<BlockStmt>(&stmt))
      for (Stmt*& each : block->statements)
        if (MarkedExpr* discard = asDiscard(each)) each = expand(*discard);
    walkChildren(stmt);
  }

 private:
  static MarkedExpr* asDiscard(Stmt* stmt) {
    auto* marked = isa<ExprStmt>(stmt) ? dyn_cast<MarkedExpr>(cast<ExprStmt>(stmt)->expr) : nullptr;
    return marked && marked->marker == Marker::Discard ? marked : nullptr;
  }

  Stmt* expand(MarkedExpr& discard) {
    Decl place(DeclKind::Var, discard.loc);
    SyntaxBuilder build(sema, place);
    auto* scope = build.make<DoStmt>();
    scope->body = build.block({});
    VarDecl* flag = discardFlag(sema, *sema.nominalOf(function.parent));
    if (!flag || !function.has(Modifier::Consuming)) {
      sema.context.diagnostics.error(discard.loc,
                                     flag ? "'discard' can only appear in a 'consuming' method"
                                          : "'discard' needs a noncopyable type that has a deinitializer");
      return scope;
    }
    auto* yes = build.make<BooleanLiteralExpr>();
    yes->value = true;
    discard.marker = Marker::Consume;
    scope->body = build.block(
        {build.assign(build.reference(*flag), yes), build.assign(build.make<DiscardExpr>(), &discard)});
    return scope;
  }

  Sema& sema;
  FuncDecl& function;
};

/// Finds how an initialiser treats `self` as a whole.
struct SelfUses : Walker {
  Sema& sema;
  ParamDecl* self;
  bool delegates = false;
  Expr* mutation = nullptr;

  SelfUses(Sema& sema, FuncDecl& initialiser) : sema(sema), self(sema.selfParam(initialiser)) {
    if (initialiser.body) walkChildren(initialiser);
  }

  bool isSelf(Expr* expr) const {
    return isa_and_nonnull<StorageExpr>(expr) && cast<StorageExpr>(expr)->decl == self;
  }

  using Walker::visit;
  void visit(Expr*& expr) override {
    auto* call = dyn_cast<InvokeExpr>(expr);
    auto* assignment = dyn_cast<AssignExpr>(expr);
    delegates |= (call && call->isDelegation) || (assignment && isSelf(assignment->target));
    Expr* place = assignment             ? assignment->target
                  : isa<InOutExpr>(expr) ? cast<InOutExpr>(expr)->operand
                                         : nullptr;
    auto* member = dyn_cast_or_null<StorageExpr>(place);
    if (isSelf(place) || (member && isSelf(member->base) && member->decl->isComputed() &&
                          sema.isSetterMutating(*member->decl)))
      mutation = expr;
    walkChildren(*expr);
  }
};

void lowerAsClass(Sema& sema, NominalDecl& nominal) {
  for (Decl* member : directMembers(sema, nominal, sema.context.name("init"))) {
    auto& initialiser = *cast<FuncDecl>(member);
    SelfUses uses(sema, initialiser);
    // One that is not designated makes its own `self`, as a struct's does.
    if (uses.delegates || !initialiser.body)
      initialiser.add(Modifier::Convenience);
    else if (isa<ExtensionDecl>(initialiser.parent))
      sema.context.diagnostics.unsupported(
          initialiser.loc,
          "an extension's initializer that does not delegate, for a struct with a 'deinit',");
    else if (uses.mutation)
      sema.context.diagnostics.unsupported(
          uses.mutation->loc, "mutating all of 'self' in an initializer of a struct with a 'deinit'");
    else
      uses.self->isLet = true;
  }
  nominal.kind = DeclKind::Class;
  nominal.add(Modifier::Final);
}

}  // namespace

VarDecl* discardFlag(Sema& sema, NominalDecl& nominal) {
  VarDecl*& flag = sema.state->of(nominal).discardFlag;
  if (flag || !valueDeinitialiser(nominal)) return flag;
  SyntaxBuilder build(sema, nominal);
  TypeRepr* boolean = makeComputedRepr(sema, nominal.loc, [&sema] { return sema.types.known(Known::Bool); });
  flag = build.variable(build.named("$isDiscarded"), &nominal, boolean, build.make<BooleanLiteralExpr>());
  addImplicitMember(sema, nominal, *flag->binding);
  addImplicitMember(sema, nominal, *flag);
  return flag;
}

void expandDiscards(Sema& sema, FuncDecl& function) {
  NominalDecl* owner = sema.nominalOf(function.parent);
  if (!owner || !suppressesCopying(*owner) || !function.body || function.isBodyChecked) return;
  DiscardExpander(sema, function).walkChildren(function);
  if (&function != valueDeinitialiser(*owner)) return;

  SyntaxBuilder build(sema, function);
  auto* ifDiscarded = build.make<IfStmt>();
  ifDiscarded->conditions = build.arena.list({Condition{build.reference(*discardFlag(sema, *owner))}});
  ifDiscarded->body = build.block(build.returning(nullptr));
  SmallVector<Stmt*, 8> statements{ifDiscarded};
  llvm::append_range(statements, function.body->statements);
  function.body->statements = build.arena.copy(statements);
}

void lowerValueDeinitialisers(Sema& sema, ArrayRef<Decl*> decls) {
  for (Decl* decl : decls)
    if (auto* nominal = dyn_cast<NominalDecl>(decl); nominal && valueDeinitialiser(*nominal))
      lowerAsClass(sema, *nominal);
}

}  // namespace apus
