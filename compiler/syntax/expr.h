// The expressions that the parser makes, of which some survive checking; `checked_expr.h` has the rest.
// In a checked tree every node has a type, and every operand has
// exactly the type that its user needs. Whether a node is read or written follows from where it is:
// under `AssignExpr::target` or `InOutExpr` it names a place.
#pragma once

#include "syntax/fwd.h"

namespace apus {

enum class ExprKind : uint8_t {
#define APUS_EXPR(Kind) Kind,
#include "syntax/exprs.def"
};

struct Expr {
  Expr(ExprKind kind, SourceLoc loc) : kind(kind), loc(loc), start(loc) {}
  ExprKind kind;
  bool isImplicit = false;
  SourceLoc loc;    ///< Where a message points: the operator, the member's name, the callee's name.
  SourceLoc start;  ///< The first token.
  Type type = nullptr;
};

/// An expression with one operand.
struct UnaryExpr : Expr {
  UnaryExpr(ExprKind kind, SourceLoc loc, Expr* operand = nullptr) : Expr(kind, loc), operand(operand) {}
  static bool classof(const Expr* expr) { return expr->kind >= ExprKind::Paren; }
  Expr* operand;
};

/// A name as used: `f`, `f(x:_:)` or `Array<Int>`.
struct NameUse {
  Name name;
  std::optional<ArrayRef<Name>> labels;
  ArrayRef<TypeRepr*> genericArguments;
  bool isEscaped = false;  ///< In backticks, so `self`, `init` and `Type` are ordinary names.
};

// MARK: Only before checking

/// Stands for something that has been reported.
struct ErrorExpr : Node<Expr, ExprKind::Error> {
  using Node::Node;
};

/// An identifier, `self`, `Self`, `$0`, or an operator.
struct NameExpr : Node<Expr, ExprKind::Name> {
  using Node::Node;
  NameUse use;
  std::optional<Fixity> fixity;  ///< Set for an operator that is applied, rather than passed.
  bool isOperator = false;
  ArrayRef<Decl*> candidates;  ///< Filled by name resolution.
};

/// `base.name`, where the name may be `init`, `self`, `Type` or digits. With no base, `.name`.
struct MemberExpr : Node<Expr, ExprKind::Member> {
  using Node::Node;
  Expr* base = nullptr;
  NameUse use;
};

struct SubscriptExpr : Node<Expr, ExprKind::Subscript> {
  using Node::Node;
  Expr* base = nullptr;
  MutableArrayRef<Argument> arguments;
};

struct SuperExpr : Node<Expr, ExprKind::Super> {
  using Node::Node;
};

/// Operands and infix operators in turn, before precedence is known. An operator is a `NameExpr`, or an
/// `AssignExpr`, `TernaryExpr`, `CastExpr` or `ArrowExpr` that lacks its outer operands. A cast is
/// followed by a null operand. A leading `try` or `await` covers only its own operand until folding.
struct SequenceExpr : Node<Expr, ExprKind::Sequence> {
  using Node::Node;
  MutableArrayRef<Expr*> elements;
};

/// `(A, B) throws -> C` where an expression was expected, as in `[(Int) -> Int]()`.
struct ArrowExpr : Node<Expr, ExprKind::Arrow> {
  using Node::Node;
  EffectsRepr effects;
  Expr* params = nullptr;
  Expr* result = nullptr;
};

/// Inside a refutable pattern: `is T`, `let …`, or a name that a `let` binds.
struct PatternExpr : Node<Expr, ExprKind::Pattern> {
  using Node::Node;
  Pattern* pattern = nullptr;
};

struct NilLiteralExpr : Node<Expr, ExprKind::NilLiteral> {
  using Node::Node;
};

/// `#file`, `#line`, `#function` and the like.
struct MagicLiteralExpr : Node<Expr, ExprKind::MagicLiteral> {
  using Node::Node;
  Name name;  ///< Without the `#`.
};

/// `#/…/#`. See `regex.h` for what it captures.
struct RegexLiteralExpr : Node<Expr, ExprKind::RegexLiteral> {
  using Node::Node;
  StringRef pattern;  ///< The text between the slashes, after `(?x)` if it has several lines.
};

/// `repeat operand`
struct RepeatExpr : Node<UnaryExpr, ExprKind::Repeat> {
  using Node::Node;
};

/// `each operand`
struct EachExpr : Node<UnaryExpr, ExprKind::Each> {
  using Node::Node;
};

struct InterpolationSegment {
  StringRef text;  ///< With escapes resolved. Comes before the arguments, and may be empty.
  bool hasArguments = false;
  MutableArrayRef<Argument> arguments;
  SourceLoc loc;
};

struct InterpolatedStringExpr : Node<Expr, ExprKind::InterpolatedString> {
  using Node::Node;
  MutableArrayRef<InterpolationSegment> segments;
};

struct DictionaryLiteralExpr : Node<Expr, ExprKind::DictionaryLiteral> {
  using Node::Node;
  MutableArrayRef<Expr*> keysAndValues;
};

/// `\Root.a[b]?.c`. `path` is the postfix expression as written, without `OptionalChainExpr`. It begins
/// with a `KeyPathRootExpr` if the text begins `\.`, and otherwise with the root type.
struct KeyPathExpr : Node<Expr, ExprKind::KeyPath> {
  using Node::Node;
  Expr* path = nullptr;
  Type rootType = nullptr;  ///< Set by checking, if the root is written.
  SourceRange range;
};

struct KeyPathRootExpr : Node<Expr, ExprKind::KeyPathRoot> {
  using Node::Node;
};

// MARK: Before and after checking

/// Once checked, its type is a builtin integer or a struct that wraps a builtin number, and it fits.
struct IntegerLiteralExpr : Node<Expr, ExprKind::IntegerLiteral> {
  using Node::Node;
  StringRef digits;  ///< With any `0x`, `0o` or `0b`, and without underscores.
  bool isNegative = false;

  /// Returns it as a signed 256-bit number, or nothing if it is larger.
  std::optional<APInt> value() const;
};

/// Once checked, its type is a builtin floating-point type or a struct that wraps one.
struct FloatLiteralExpr : Node<Expr, ExprKind::FloatLiteral> {
  using Node::Node;
  StringRef digits;  ///< Without underscores.
  bool isNegative = false;
};

/// Once checked, its type is `Bool` or `Builtin.Int1`.
struct BooleanLiteralExpr : Node<Expr, ExprKind::BooleanLiteral> {
  using Node::Node;
  bool value = false;
};

/// Once checked, its type is `String` or `Builtin.RawPointer`; or `StaticString`, as the message of
/// `_check` or `_trap` only.
struct StringLiteralExpr : Node<Expr, ExprKind::StringLiteral> {
  using Node::Node;
  StringRef value;  ///< With escapes resolved.
};

/// Once checked, its type is an `Array`. Variadic arguments are gathered in one.
struct ArrayLiteralExpr : Node<Expr, ExprKind::ArrayLiteral> {
  using Node::Node;
  MutableArrayRef<Expr*> elements;
};

struct TupleExpr : Node<Expr, ExprKind::Tuple> {
  using Node::Node;
  MutableArrayRef<Argument> elements;
};

/// `_`
struct DiscardExpr : Node<Expr, ExprKind::Discard> {
  using Node::Node;
};

/// A type used as a value. The parser makes one only for what cannot be an expression, such as `any P`.
/// Once checked, `type` is the metatype. For a class's dynamic `Self`, checking makes `type(of: self)`.
struct TypeExpr : Node<Expr, ExprKind::Type> {
  using Node::Node;
  TypeRepr* repr = nullptr;
  Type instance = nullptr;
};

/// Any call or applied operator. Once checked, `callee` is a function value, with an argument for each
/// of its parameters; calls of declarations have become `InvokeExpr`.
struct CallExpr : Node<Expr, ExprKind::Call> {
  using Node::Node;
  Expr* callee = nullptr;
  MutableArrayRef<Argument> arguments;
};

/// Once checked, `type` is its function type, and its parameters and body are checked.
struct ClosureExpr : Node<Expr, ExprKind::Closure> {
  using Node::Node;
  /// Without a signature, `params` holds `$0` up to the highest that the body mentions.
  FuncDecl* function = nullptr;
  bool hasSignature = false;
  /// The capture list: variables that are bound just before the closure is made, and belong to the
  /// enclosing function. `[x]` has the initial value `x`.
  ArrayRef<PatternBindingDecl*> captureList;
  bool isEscaping = true;
  /// Opened existential types that act as more generic parameters. Such a closure is called at once,
  /// with a `Conversion::Open` for each.
  ArrayRef<Type> opens;
};

struct AssignExpr : Node<Expr, ExprKind::Assign> {
  using Node::Node;
  Expr* target = nullptr;  ///< A place, a `DiscardExpr`, or a `TupleExpr` of these.
  Expr* value = nullptr;
};

struct TernaryExpr : Node<Expr, ExprKind::Ternary> {
  using Node::Node;
  Expr* condition = nullptr;
  Expr* thenValue = nullptr;
  Expr* elseValue = nullptr;
};

/// An `if` or `switch` used as a value. Checking ends each branch that has a value with a `ThenStmt`.
struct StatementExpr : Node<Expr, ExprKind::Statement> {
  using Node::Node;
  Stmt* statement = nullptr;
};

/// Gone once checked.
struct ParenExpr : Node<UnaryExpr, ExprKind::Paren> {
  using Node::Node;
};

/// `&operand`. Checking adds one wherever a place is passed, as for the `self` of a mutating method.
/// Its type is the operand's.
struct InOutExpr : Node<UnaryExpr, ExprKind::InOut> {
  using Node::Node;
};

/// `operand!`
struct ForceExpr : Node<UnaryExpr, ExprKind::Force> {
  using Node::Node;
};

/// `operand?`: if it is `nil`, so is the innermost `OptionalChainExpr`.
struct BindOptionalExpr : Node<UnaryExpr, ExprKind::BindOptional> {
  using Node::Node;
};

/// Wraps a whole postfix expression that has a `?` in it. Once checked, the operand has the same
/// optional type as the chain. Folding moves an assignment to a chain inside it.
struct OptionalChainExpr : Node<UnaryExpr, ExprKind::OptionalChain> {
  using Node::Node;
};

enum class TryKind : uint8_t { Plain, Optional, Forced };

/// Once checked, the operand has the same type as the whole, even for `try?`.
struct TryExpr : Node<UnaryExpr, ExprKind::Try> {
  using Node::Node;
  TryKind tryKind = TryKind::Plain;
};

enum class Marker : uint8_t {
  Await,
  Consume,
  Copy,
  Discard,         ///< `discard self`
  Selector,        ///< `#selector(…)`
  GetterSelector,  ///< `#selector(getter: …)`
  SetterSelector,
  KeyPathString,  ///< `#keyPath(…)`
};

/// A keyword before an operand.
struct MarkedExpr : Node<UnaryExpr, ExprKind::Marked> {
  using Node::Node;
  Marker marker = Marker::Await;
};

enum class CastKind : uint8_t { Coerce, Conditional, Forced, Is };

/// `as` (gone once checked), `as?`, `as!` or `is`. The type of `as?` is `target?`.
struct CastExpr : Node<UnaryExpr, ExprKind::Cast> {
  using Node::Node;
  CastKind castKind = CastKind::Coerce;
  TypeRepr* repr = nullptr;
  Type target = nullptr;
};

}  // namespace apus
