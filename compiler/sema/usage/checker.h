#pragma once

#include "sema/sema.h"

namespace apus::usage {

/// One check of a body. By default each `visit…` goes on to what the node contains.
class Checker : public Walker {
 public:
  explicit Checker(Sema& sema) : sema(sema), types(sema.types), diagnostics(sema.context.diagnostics) {}

  virtual void visitExpr(Expr& expr);
  virtual void visitStmt(Stmt& stmt);
  virtual void visitPattern(Pattern& pattern) { walkChildren(pattern); }
  virtual void visitBinding(PatternBindingDecl& binding);
  virtual void visitFunction(FuncDecl& function) { walkChildren(function); }
  /// Reports what could not be told until the whole body had been seen.
  virtual void finish() {}

  /// False if invalid statements have been taken out. They may have used, changed or thrown anything.
  bool isWhole = true;

 protected:
  void walk(Expr* expr) {
    if (expr) visitExpr(*expr);
  }
  void walk(const CaseClause& clause);

  Sema& sema;
  TypeContext& types;
  Diagnostics& diagnostics;

 private:
  void visit(Expr*& expr) final { visitExpr(*expr); }
  void visit(Stmt& stmt) final { visitStmt(stmt); }
  void visit(Pattern& pattern) final { visitPattern(pattern); }
  void visit(FuncDecl& function) final { visitFunction(function); }
};

/// An argument, with the parameter that it is passed for.
struct PassedArgument {
  Expr* value;
  Type type;  ///< As declared.
  ParamFlags flags;
};

/// The arguments of a call or the indices of a subscript; none for any other expression.
SmallVector<PassedArgument, 4> argumentsOf(Sema& sema, Expr& expr);
/// Visits the storage that `expr` changes, in whole or in part, if it is an assignment or an `&`.
void forEachWrittenBy(Sema& sema, Expr& expr, function_ref<void(StorageExpr&)> visit);
/// The variable that `expr` is, unless it is a member.
VarDecl* variableNamedBy(const Expr& expr);
/// `expr` without the conversions that only change a function's type or make it optional.
Expr& withoutFunctionConversions(Expr& expr);
/// The closure that `argument` is wrapped in for an `@autoclosure` parameter, or null.
ClosureExpr* autoclosureOf(const PassedArgument& argument);
/// Whether it is a call of the library's `withoutActuallyEscaping`.
inline bool isLoan(const InvokeExpr& call) {
  return call.callee->name == "withoutActuallyEscaping" && isInLibrary(*call.callee);
}
/// Whether `decl` is declared inside `function`, at any depth.
bool isWithin(const Decl& decl, const FuncDecl& function);

/// What a body belongs to: a function, or the owner of an initial value or default argument.
std::unique_ptr<Checker> makeEffectsChecker(Sema& sema, Decl& owner);
std::unique_ptr<Checker> makeEscapeChecker(Sema& sema, Decl& owner);
std::unique_ptr<Checker> makeExposureChecker(Sema& sema, Decl& owner);
std::unique_ptr<Checker> makeNumberChecker(Sema& sema, Decl& owner);
std::unique_ptr<Checker> makeSuspectCodeChecker(Sema& sema, Decl& owner);
std::unique_ptr<Checker> makeSwitchChecker(Sema& sema, Decl& owner);
std::unique_ptr<Checker> makeUnusedCodeChecker(Sema& sema, Decl& owner);
std::unique_ptr<Checker> makeUnusedVariableChecker(Sema& sema, Decl& owner);

/// Whether the clauses, between them, match every value of `subject`.
bool isExhaustive(Sema& sema, Type subject, ArrayRef<CaseClause> clauses);

}  // namespace apus::usage
