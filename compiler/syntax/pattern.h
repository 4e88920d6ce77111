#pragma once

#include "syntax/fwd.h"

namespace apus {

enum class PatternKind : uint8_t { Wildcard, Variable, Tuple, Typed, EnumCase, Cast, Expr };

struct Pattern {
  Pattern(PatternKind kind, SourceLoc loc) : kind(kind), loc(loc) {}
  PatternKind kind;
  SourceLoc loc;
  Type type = nullptr;  ///< Of the value that it is matched against.
};

struct WildcardPattern : Node<Pattern, PatternKind::Wildcard> {
  using Node::Node;
};

struct VariablePattern : Node<Pattern, PatternKind::Variable> {
  using Node::Node;
  VarDecl* variable = nullptr;
};

struct TuplePatternElement {
  Name label;
  Pattern* pattern = nullptr;
};

/// Never has just one element.
struct TuplePattern : Node<Pattern, PatternKind::Tuple> {
  using Node::Node;
  MutableArrayRef<TuplePatternElement> elements;
};

/// `pattern: Type`. Once checked it means the same as `pattern`.
struct TypedPattern : Node<Pattern, PatternKind::Typed> {
  using Node::Node;
  Pattern* pattern = nullptr;
  TypeRepr* repr = nullptr;
};

/// Made by checking, also for `x?`, `nil` and `if let`.
struct EnumCasePattern : Node<Pattern, PatternKind::EnumCase> {
  using Node::Node;
  EnumCaseDecl* enumCase = nullptr;
  Pattern* payload = nullptr;  ///< Matches `Sema::payloadType`. May be null.
};

/// `pattern as Type`, or `is Type` with a null `pattern`.
struct CastPattern : Node<Pattern, PatternKind::Cast> {
  using Node::Node;
  Pattern* pattern = nullptr;
  TypeRepr* repr = nullptr;
  Type target = nullptr;
};

/// The parser gives each refutable pattern as an expression, and checking finds the patterns in it.
/// What remains matches if `test`, a `Bool`, holds with `subject` bound to the value.
struct ExprPattern : Node<Pattern, PatternKind::Expr> {
  using Node::Node;
  Expr* expr = nullptr;  ///< Once checked, null unless it is a plain `Bool` or integer literal of `type`.
  VarDecl* subject = nullptr;
  Expr* test = nullptr;
};

}  // namespace apus
