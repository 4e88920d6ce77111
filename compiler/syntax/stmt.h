#pragma once

#include "syntax/fwd.h"

namespace apus {

enum class StmtKind : uint8_t {
  Block,
  Expr,
  Decl,
  Return,
  Then,
  Yield,
  Throw,
  Jump,
  Defer,
  Guard,
  If,
  While,
  Repeat,
  For,
  Switch,
  Do,
};

struct Stmt {
  Stmt(StmtKind kind, SourceLoc loc) : kind(kind), loc(loc) {}
  StmtKind kind;
  SourceLoc loc;
  Name label;
};

struct BlockStmt : Node<Stmt, StmtKind::Block> {
  using Node::Node;
  MutableArrayRef<Stmt*> statements;
  SourceLoc closingBrace;
};

struct ExprStmt : Node<Stmt, StmtKind::Expr> {
  using Node::Node;
  Expr* expr = nullptr;
};

/// A binding, a function or a type. A binding's variables get no statement of their own.
struct DeclStmt : Node<Stmt, StmtKind::Decl> {
  using Node::Node;
  Decl* decl = nullptr;
};

/// Checking makes implicit returns explicit. In an initialiser, a value can only be `nil`, and checking
/// replaces it with `isFailure`.
struct ReturnStmt : Node<Stmt, StmtKind::Return> {
  using Node::Node;
  Expr* value = nullptr;
  bool isFailure = false;
};

/// Gives the innermost `StatementExpr` its value.
struct ThenStmt : Node<Stmt, StmtKind::Then> {
  using Node::Node;
  Expr* value = nullptr;
};

struct YieldStmt : Node<Stmt, StmtKind::Yield> {
  using Node::Node;
  Expr* value = nullptr;  ///< An `InOutExpr` in `_modify`.
};

/// Once checked, `value` is an `any Error`. Errors travel so even where `throws` names their type.
struct ThrowStmt : Node<Stmt, StmtKind::Throw> {
  using Node::Node;
  Expr* value = nullptr;
};

enum class Jump : uint8_t { Break, Continue, Fallthrough };

struct JumpStmt : Node<Stmt, StmtKind::Jump> {
  using Node::Node;
  Jump jump = Jump::Break;
  Name targetLabel;
  Stmt* target = nullptr;  ///< Set by checking: the loop, `switch`, `if` or `do`.
};

struct DeferStmt : Node<Stmt, StmtKind::Defer> {
  using Node::Node;
  BlockStmt* body = nullptr;
};

/// A `Bool`, or a value and the pattern that it must match. `#available` is parsed as `true`.
struct Condition {
  Expr* value = nullptr;  ///< For `if let x`, the parser supplies `x`.
  Pattern* pattern = nullptr;
  bool unwrapsOptional = false;  ///< `if let`; checking moves this into the pattern.
};

struct GuardStmt : Node<Stmt, StmtKind::Guard> {
  using Node::Node;
  MutableArrayRef<Condition> conditions;
  BlockStmt* elseBody = nullptr;
};

struct IfStmt : Node<Stmt, StmtKind::If> {
  using Node::Node;
  MutableArrayRef<Condition> conditions;
  BlockStmt* body = nullptr;
  Stmt* elseBody = nullptr;  ///< A block, an `if`, or null.
};

struct WhileStmt : Node<Stmt, StmtKind::While> {
  using Node::Node;
  MutableArrayRef<Condition> conditions;
  BlockStmt* body = nullptr;
};

struct RepeatStmt : Node<Stmt, StmtKind::Repeat> {
  using Node::Node;
  BlockStmt* body = nullptr;
  Expr* condition = nullptr;
};

/// Checking replaces it with a block that makes an iterator and runs a `while`.
struct ForStmt : Node<Stmt, StmtKind::For> {
  using Node::Node;
  Pattern* pattern = nullptr;
  Expr* sequence = nullptr;
  Expr* filter = nullptr;
  BlockStmt* body = nullptr;
  bool isRefutable = false;  ///< `for case`
  bool isAwait = false;
  bool isTry = false;
};

struct CaseItem {
  Pattern* pattern = nullptr;
  Expr* guard = nullptr;
};

/// A `case`, `default` or `catch`. The parser gives `default` a wildcard and a bare `catch` the pattern
/// `let error`. Every item binds the same names, and the body refers to the variables of the first.
struct CaseClause {
  SourceLoc loc;
  MutableArrayRef<CaseItem> items;
  BlockStmt* body = nullptr;
  bool isDefault = false;
  bool isUnknown = false;  ///< `@unknown`
};

struct SwitchStmt : Node<Stmt, StmtKind::Switch> {
  using Node::Node;
  Expr* subject = nullptr;
  MutableArrayRef<CaseClause> cases;
};

struct DoStmt : Node<Stmt, StmtKind::Do> {
  using Node::Node;
  EffectsRepr effects;
  BlockStmt* body = nullptr;
  MutableArrayRef<CaseClause> catches;
  /// Set by checking: what the patterns match. If it is not `any Error`, every error is known to be one.
  Type caughtType = nullptr;
};

}  // namespace apus
