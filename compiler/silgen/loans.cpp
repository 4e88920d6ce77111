// Makes `withoutActuallyEscaping(function, do: body)` trap if `function` is still held when `body` returns:
//
//   var loan = _beginLoan()
//   defer { _endLoan(&loan) }
//   do {
//     let held = loan, source = function
//     withoutActuallyEscaping({ _fixLifetime(held); return source(…) }, do: body)
//   }
#include "sema/body/tree_builder.h"
#include "silgen/locals.h"

namespace apus::silgen {

Expr* withLoanChecked(Sema& sema, Decl& owner, InvokeExpr& call) {
  const auto* type = dyn_cast<FunctionType>(call.arguments[0]->type);
  if (!type || type->traits.convention != Convention::Thick) return &call;
  TreeBuilder builder(sema, {owner.file, &owner}, call.loc);
  Expr* fresh = builder.invokeLibrary("_beginLoan", {}, {});
  VarDecl* loan = builder.variable(fresh->type, /*isLet=*/false);
  auto* end = builder.node<DeferStmt>();
  end->body = builder.block(
      builder.statement(builder.invokeLibrary("_endLoan", {}, builder.inOut(builder.use(*loan)))));

  VarDecl *held = builder.variable(loan->type), *source = builder.variable(type);
  ClosureExpr* lent = builder.closure(*type, [&](ArrayRef<Expr*> params) {
    Stmt* hold = builder.statement(builder.invokeLibrary("_fixLifetime", held->type, builder.use(*held)));
    return builder.blockExpr(hold, builder.callValue(builder.use(*source), params));
  });
  Stmt* declareSource = builder.declare(source, std::exchange(call.arguments[0], lent));
  return builder.blockExpr(
      {builder.declare(loan, fresh), end},
      builder.blockExpr({builder.declare(held, builder.use(*loan)), declareSource}, &call));
}

}  // namespace apus::silgen
