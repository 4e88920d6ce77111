// The whole syntax tree, and how to walk it.
#pragma once

#include "syntax/checked_expr.h"
#include "syntax/decl.h"
#include "syntax/pattern.h"
#include "syntax/stmt.h"
#include "syntax/type_repr.h"

namespace apus {

/// Visits a tree, checked or not, in source order. An override calls `walkChildren` to go deeper, and
/// may replace the expression that it is given.
///
/// The children of a closure are its capture list and its body; of a `DeclStmt`, a binding's pattern,
/// initial value and accessor bodies, or a function's body. Local types are not entered.
class Walker {
 public:
  virtual ~Walker() = default;

  virtual void visit(Expr*& expr) { walkChildren(*expr); }
  virtual void visit(Stmt& stmt) { walkChildren(stmt); }
  virtual void visit(Pattern& pattern) { walkChildren(pattern); }
  /// Called for each closure, local function and accessor.
  virtual void visit(FuncDecl& function) { walkChildren(function); }

  void walkChildren(Expr& expr);
  void walkChildren(Stmt& stmt);
  void walkChildren(Pattern& pattern);
  void walkChildren(FuncDecl& function);
};

/// Calls `action` on each direct subexpression. Does not enter closures, statements or patterns.
void forEachOperand(Expr& expr, function_ref<void(Expr*&)> action);
/// Calls `action` on each variable that `pattern` binds, including those still inside an `ExprPattern`.
void forEachVariable(Pattern& pattern, function_ref<void(VarDecl&)> action);

/// Whether `test` holds for any expression within, at any depth and in closures too.
bool anyExprIn(Expr& expr, function_ref<bool(Expr&)> test);
bool anyExprIn(Stmt& stmt, function_ref<bool(Expr&)> test);

/// Those of an `if`, `guard` or `while`; otherwise none.
MutableArrayRef<Condition> conditionsOf(Stmt& stmt);
/// The parameters of a function, subscript or enum case; otherwise none.
ArrayRef<ParamDecl*> paramsOf(const Decl& decl);
/// Returns `name(label:_:)` for what has parameters, and otherwise the name.
std::string fullNameOf(const Decl& decl);

}  // namespace apus
