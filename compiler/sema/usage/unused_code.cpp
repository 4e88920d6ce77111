// Warns of values that are worked out and dropped, and of statements that cannot run.
#include "sema/usage/checker.h"

namespace apus::usage {
namespace {

bool isBrokenOutOf(Stmt& target) {
  struct Finder : Walker {
    using Walker::visit;
    void visit(Stmt& stmt) override {
      isFound |= isa<JumpStmt>(stmt) && cast<JumpStmt>(stmt).target == target;
      walkChildren(stmt);
    }
    Stmt* target = nullptr;
    bool isFound = false;
  } finder;
  finder.target = &target;
  finder.visit(target);
  return finder.isFound;
}

class UnusedCodeChecker final : public Checker {
 public:
  using Checker::Checker;

  void visitStmt(Stmt& stmt) override {
    Checker::visitStmt(stmt);
    if (auto* statement = dyn_cast<ExprStmt>(&stmt)) checkDropped(*statement->expr);
    if (auto* block = dyn_cast<BlockStmt>(&stmt); block && isWhole) checkReachable(block->statements);
  }

  // What checking has spelt out drops values on purpose.
  void visitExpr(Expr& expr) override {
    auto* block = dyn_cast<BlockExpr>(&expr);
    if (!block) return Checker::visitExpr(expr);
    for (Stmt* stmt : block->statements) Checker::visitStmt(*stmt);
    walk(block->result);
  }

 private:
  bool carriesNothing(Type type) {
    while (Type wrapped = types.optionalWrapped(type)) type = wrapped;
    return type->isVoid() || type->hasError() || types.isUninhabited(type);
  }

  /// What gives `expr` its value, under the wrappers that pass one on.
  static Expr& producerOf(Expr& expr) {
    if (auto* block = dyn_cast<BlockExpr>(&expr); block && block->result) return producerOf(*block->result);
    if (isa<TryExpr, MarkedExpr, OptionalChainExpr, ForceExpr, ConversionExpr>(expr))
      return producerOf(*cast<UnaryExpr>(expr).operand);
    // A call that opens an existential is wrapped in a closure.
    auto* call = dyn_cast<CallExpr>(&expr);
    auto* opener = call ? dyn_cast<ClosureExpr>(call->callee) : nullptr;
    if (!opener || opener->opens.empty()) return expr;
    auto* result = dyn_cast<ReturnStmt>(opener->function->body->statements.back());
    return result && result->value ? producerOf(*result->value) : expr;
  }

  /// The result of every C function is.
  static bool isDiscardable(Decl& callee) {
    if (callee.attribute("discardableResult")) return true;
    return callee.attribute("_silgen_name") && callee.file && callee.file->module->name == "Glibc";
  }

  void checkDropped(Expr& expr) {
    if (!expr.type || carriesNothing(expr.type)) return;
    Expr& value = producerOf(expr);
    if (auto* ternary = dyn_cast<TernaryExpr>(&value)) {
      checkDropped(*ternary->thenValue);
      return checkDropped(*ternary->elseValue);
    }
    auto* invoke = dyn_cast<InvokeExpr>(&value);
    auto* attempt = dyn_cast<TryExpr>(&expr);
    bool hidesError = attempt && attempt->tryKind == TryKind::Optional;
    if (isa<StatementExpr>(value) || (invoke && isDiscardable(*invoke->callee) && !hidesError)) return;
    if (auto* named = dyn_cast<StorageExpr>(&value);
        isa<FunctionType>(expr.type) && !(named && sema.isSettable(*named->decl))) {
      diagnostics.error(value.loc, "function is unused");
      return;
    }
    diagnostics.warning(value.loc, "{0} is unused", describe(value, expr.type));
  }

  std::string describe(Expr& value, Type type) {
    if (isa<IntegerLiteralExpr>(value)) return "integer literal";
    if (isa<FloatLiteralExpr>(value)) return "floating-point literal";
    if (isa<BooleanLiteralExpr>(value)) return "boolean literal";
    if (isa<StringLiteralExpr>(value)) return "string literal";
    if (isa<CallExpr>(value)) return message("the '{0}' that this call returns", value.type);
    auto* invoke = dyn_cast<InvokeExpr>(&value);
    auto* callee = invoke && !value.isImplicit ? dyn_cast<FuncDecl>(invoke->callee) : nullptr;
    if (!callee) return message("expression of type '{0}'", type);
    if (callee->funcKind == FuncKind::Init) return message("result of '{0}' initializer", value.type);
    if (callee->isOperator) return message("result of operator '{0}'", callee->name);
    std::string labels;
    for (const ParamDecl* param : callee->params)
      labels += (param->label ? param->label.text() : "_").str() + ":";
    bool showsLabels = callee->params.empty() || labels.find_first_not_of("_:") != std::string::npos;
    return message(showsLabels ? "result of call to '{0}({1})'" : "result of call to '{0}'", callee->name,
                   labels);
  }

  static StringRef exitKeyword(const Stmt& stmt) {
    if (isa<ReturnStmt>(stmt)) return "return";
    if (isa<ThrowStmt>(stmt)) return "throw";
    const auto* jump = dyn_cast<JumpStmt>(&stmt);
    if (!jump || jump->jump == Jump::Fallthrough) return "";
    return jump->jump == Jump::Break ? "break" : "continue";
  }

  /// Whether control plainly cannot go on to the statement after `stmt`.
  bool alwaysLeaves(Stmt& stmt) {
    if (const auto* statement = dyn_cast<ExprStmt>(&stmt))
      return statement->expr->type && types.isUninhabited(statement->expr->type);
    if (stmt.label) return false;
    if (const auto* branch = dyn_cast<IfStmt>(&stmt))
      return branch->elseBody && alwaysLeaves(*branch->body) && alwaysLeaves(*branch->elseBody);
    auto leaves = [&](const CaseClause& clause) { return alwaysLeaves(*clause.body); };
    if (const auto* attempt = dyn_cast<DoStmt>(&stmt))
      return alwaysLeaves(*attempt->body) && llvm::all_of(attempt->catches, leaves);
    if (const auto* choice = dyn_cast<SwitchStmt>(&stmt))
      return !choice->cases.empty() && llvm::all_of(choice->cases, leaves) && !isBrokenOutOf(stmt);
    if (const auto* block = dyn_cast<BlockStmt>(&stmt))
      return !block->statements.empty() && alwaysLeaves(*block->statements.back());
    return !exitKeyword(stmt).empty();
  }

  void checkReachable(ArrayRef<Stmt*> statements) {
    if (!statements.empty() && isa<DeferStmt>(statements.back()))
      diagnostics.warning(statements.back()->loc,
                          "nothing follows this 'defer' in its scope, so it runs at once");
    const Stmt* exit = nullptr;
    for (Stmt* stmt : statements) {
      const auto* declaration = dyn_cast<DeclStmt>(stmt);
      if (declaration && !isa<PatternBindingDecl>(declaration->decl)) continue;
      if (!exit) {
        if (stmt != statements.back() && alwaysLeaves(*stmt)) exit = stmt;
        continue;
      }
      if (StringRef keyword = exitKeyword(*exit); !keyword.empty() && stmt->loc > exit->loc)
        diagnostics.warning(stmt->loc, "code after '{0}' will never be executed", keyword);
      else if (keyword.empty() &&
               (isa<ExprStmt>(stmt) || (isa<ReturnStmt>(stmt) && cast<ReturnStmt>(stmt)->value)))
        diagnostics.warning(stmt->loc, "will never be executed")
            .note(exit->loc, isa<ExprStmt>(exit) ? "this call never returns" : "every branch of this leaves");
      return;
    }
  }
};

}  // namespace

std::unique_ptr<Checker> makeUnusedCodeChecker(Sema& sema, Decl& owner) {
  return std::make_unique<UnusedCodeChecker>(sema);
}

}  // namespace apus::usage
