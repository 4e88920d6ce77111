#include "sema/decls/syntax_builder.h"

#include "syntax/parse.h"

namespace apus {

TypeRepr* SyntaxBuilder::typeOf(Decl& decl) {
  return makeComputedRepr(sema, origin.loc, [&sema = sema, &decl] { return sema.typeOf(decl); });
}

Expr* SyntaxBuilder::name(Name name) {
  auto* expr = make<NameExpr>();
  expr->use.name = name;
  return expr;
}

Expr* SyntaxBuilder::member(Expr* base, Name name) {
  auto* expr = make<MemberExpr>();
  expr->base = base;
  expr->use.name = name;
  return expr;
}

Expr* SyntaxBuilder::reference(const Decl& decl) {
  return decl.isMember() ? member(name(named("self")), decl.name) : name(decl.name);
}

Expr* SyntaxBuilder::call(Expr* callee, ArrayRef<Argument> arguments) {
  auto* expr = make<CallExpr>();
  expr->callee = callee;
  expr->arguments = arena.copy(arguments);
  return expr;
}

Stmt* SyntaxBuilder::statement(Expr* expr) {
  auto* stmt = make<ExprStmt>();
  stmt->expr = expr;
  return stmt;
}

Stmt* SyntaxBuilder::statement(Decl* decl) {
  auto* stmt = make<DeclStmt>();
  stmt->decl = decl;
  return stmt;
}

Stmt* SyntaxBuilder::assign(Expr* target, Expr* value) {
  auto* sequence = make<SequenceExpr>();
  sequence->elements = arena.list<Expr*>({target, make<AssignExpr>(), value});
  return statement(sequence);
}

Stmt* SyntaxBuilder::returning(Expr* value) {
  auto* stmt = make<ReturnStmt>();
  stmt->value = value;
  return stmt;
}

BlockStmt* SyntaxBuilder::block(ArrayRef<Stmt*> statements) {
  auto* stmt = make<BlockStmt>();
  stmt->statements = arena.copy(statements);
  stmt->closingBrace = origin.loc;
  return stmt;
}

Pattern* SyntaxBuilder::pattern(VarDecl& variable) {
  auto* plain = make<VariablePattern>();
  plain->variable = &variable;
  if (!variable.typeRepr) return plain;
  auto* typed = make<TypedPattern>();
  typed->pattern = plain;
  typed->repr = variable.typeRepr;
  return typed;
}

VarDecl* SyntaxBuilder::variable(Name name, Decl* parent, TypeRepr* type, Expr* value, bool isLet) {
  auto* decl = declare<VarDecl>(name, parent);
  decl->isLet = isLet;
  decl->typeRepr = type;
  decl->binding = declare<PatternBindingDecl>({}, parent);
  decl->binding->pattern = pattern(*decl);
  decl->binding->initialValue = value;
  decl->binding->variables = arena.list({decl});
  return decl;
}

FuncDecl* SyntaxBuilder::accessor(StorageDecl& storage, FuncKind kind) {
  auto* function = declare<FuncDecl>(storage.name, &storage);
  function->funcKind = kind;
  if (storage.isStatic()) function->add(Modifier::Static);
  if (kind == FuncKind::Setter)
    function->params = arena.list({declare<ParamDecl>(named("newValue"), function)});
  return (kind == FuncKind::Setter ? storage.setter : storage.getter) = function;
}

Expr* SyntaxBuilder::clone(Expr* expr) {
  if (!expr) return nullptr;
  if (auto* closure = dyn_cast<ClosureExpr>(expr)) return reparseClosure(sema.context, *closure);
  // Outside a variable's value it is misplaced, and is only kept to be reported.
  if (auto* branches = dyn_cast<StatementExpr>(expr))
    return origin.file ? reparseBranches(sema.context, *branches, origin) : expr;
  Expr* copy = nullptr;
  switch (expr->kind) {
#define APUS_EXPR(Kind) \
  case ExprKind::Kind: copy = arena.make<Kind##Expr>(*cast<Kind##Expr>(expr)); break;
#include "syntax/exprs.def"
  }
  auto separate = [&](auto& list) { list = arena.copy(list); };
  if (auto* call = dyn_cast<CallExpr>(copy)) separate(call->arguments);
  if (auto* subscript = dyn_cast<SubscriptExpr>(copy)) separate(subscript->arguments);
  if (auto* sequence = dyn_cast<SequenceExpr>(copy)) separate(sequence->elements);
  if (auto* tuple = dyn_cast<TupleExpr>(copy)) separate(tuple->elements);
  if (auto* array = dyn_cast<ArrayLiteralExpr>(copy)) separate(array->elements);
  if (auto* dictionary = dyn_cast<DictionaryLiteralExpr>(copy)) separate(dictionary->keysAndValues);
  if (auto* string = dyn_cast<InterpolatedStringExpr>(copy)) {
    separate(string->segments);
    for (InterpolationSegment& segment : string->segments) separate(segment.arguments);
  }
  forEachOperand(*copy, [&](Expr*& operand) { operand = clone(operand); });
  return copy;
}

void adopt(Expr*& expr, Decl& parent) {
  struct Adopter : Walker {
    Decl* parent = nullptr;

    using Walker::visit;
    void visit(FuncDecl& function) override {
      if (!function.isAccessor()) function.parent = parent;
    }
    void visit(Pattern& pattern) override {
      forEachVariable(pattern, [&](VarDecl& variable) {
        variable.parent = parent;
        if (variable.binding) variable.binding->parent = parent;
      });
      walkChildren(pattern);
    }
  } adopter;
  adopter.parent = &parent;
  adopter.visit(expr);
}

}  // namespace apus
