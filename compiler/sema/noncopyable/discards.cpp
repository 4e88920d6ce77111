// `discard self`
#include "sema/decls/checks.h"
#include "sema/decls/syntax_builder.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

class DiscardExpander : public Walker {
 public:
  DiscardExpander(Sema& sema, NominalDecl& owner, FuncDecl& function)
      : sema(sema), owner(owner), function(function) {}

  using Walker::visit;
  void visit(Expr*& expr) override {
    auto* marked = dyn_cast<MarkedExpr>(expr);
    if (!marked || marked->marker != Marker::Discard) return walkChildren(*expr);
    if (!valueDeinitialiser(owner))
      report(sema, expr->loc, "'discard' needs a noncopyable type that has a deinitializer");
    else if (!function.has(Modifier::Consuming))
      report(sema, expr->loc, "'discard' can only appear in a 'consuming' method");
    else if (llvm::any_of(sema.storedProperties(owner),
                          [&](VarDecl* each) { return !isPlainData(sema, sema.typeOf(*each)); }))
      report(sema, expr->loc, "'discard' would leak this type's properties; each has to be plain data");
    Decl place(DeclKind::Var, expr->loc);
    SyntaxBuilder build(sema, place);
    expr = build.call(build.name(build.named("_discard")), Argument{.value = marked->operand});
  }

 private:
  Sema& sema;
  NominalDecl& owner;
  FuncDecl& function;
};

}  // namespace

void expandDiscards(Sema& sema, FuncDecl& function) {
  NominalDecl* owner = sema.nominalOf(function.isAccessor() ? function.parent->parent : function.parent);
  if (owner && suppressesCopying(*owner) && function.body && !function.isBodyChecked)
    DiscardExpander(sema, *owner, function).walkChildren(function);
}

}  // namespace apus
