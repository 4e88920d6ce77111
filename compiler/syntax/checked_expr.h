// The expressions that only checking makes.
#pragma once

#include "syntax/expr.h"

namespace apus {

/// A variable, parameter, property or subscript.
struct StorageExpr : Node<Expr, ExprKind::Storage> {
  using Node::Node;
  StorageDecl* decl = nullptr;
  Substitutions substitutions;
  /// For a member: the instance or metatype, converted to the type that declares it. It is a place
  /// whenever the access needs one, with no `InOutExpr`.
  Expr* base = nullptr;
  MutableArrayRef<Expr*> indices;  ///< One for each parameter.
  bool isSuper = false;
};

/// A call of a function, method, operator, initialiser or enum case.
struct InvokeExpr : Node<Expr, ExprKind::Invoke> {
  using Node::Node;
  Decl* callee = nullptr;
  Substitutions substitutions;
  /// For a member: the instance, converted to the type that declares it, or an `InOutExpr`; or the metatype
  /// for a static method, initialiser or case. Evaluated before the arguments.
  Expr* self = nullptr;
  MutableArrayRef<Expr*> arguments;  ///< One for each parameter.
  bool isSuper = false;
  /// `self.init(…)` or `super.init(…)`, which initialises the current `self`; `self` here is null. Its
  /// type is `()`, and a failure of the callee is the caller's, unless a `ForceExpr` or `try?` takes it as
  /// `()?`.
  bool isDelegation = false;
};

/// The value of `param`'s default, or of the initial value of the property behind a memberwise `param`.
struct DefaultArgumentExpr : Node<Expr, ExprKind::DefaultArgument> {
  using Node::Node;
  ParamDecl* param = nullptr;
  Substitutions substitutions;
};

/// Runs `statements` in a scope of their own, then gives `result`.
struct BlockExpr : Node<Expr, ExprKind::Block> {
  using Node::Node;
  MutableArrayRef<Stmt*> statements;
  Expr* result = nullptr;
};

struct TupleElementExpr : Node<UnaryExpr, ExprKind::TupleElement> {
  using Node::Node;
  unsigned index = 0;
};

/// `type(of: operand)`
struct DynamicTypeExpr : Node<UnaryExpr, ExprKind::DynamicType> {
  using Node::Node;
};

enum class Conversion : uint8_t {
  InjectOptional,
  /// To a superclass, of an instance or a metatype; also from a generic parameter to its class bound.
  Upcast,
  /// To a subclass or `Self`, of an instance or a metatype that is known to be one.
  Downcast,
  /// From a type that is not an existential to one, or from a metatype to an existential metatype.
  Erase,
  /// A dynamic cast that cannot fail, as from one existential to another.
  Cast,
  /// From an existential, or its metatype, to the opened type. It is only ever the `self` of a member
  /// whose type mentions `Self` nowhere else, or an argument of a closure that `opens` it. It may be a place.
  Open,
  /// Between types that are laid out alike once specialised: a function that differs in effects or
  /// attributes, a tuple with other labels, a type and the opaque type that hides it.
  Reinterpret,
  /// From an uninhabited type.
  Unreachable,
  /// From a function that captures nothing to `@convention(c)`.
  ToCFunction,
  /// To a pointer type, from an `InOutExpr` or from an array (which may be an `InOutExpr`). The operand
  /// stays alive, or accessed, until the enclosing call returns.
  AddressToPointer,
  ArrayToPointer,
};

struct ConversionExpr : Node<UnaryExpr, ExprKind::Conversion> {
  using Node::Node;
  Conversion conversion = Conversion::InjectOptional;
};

}  // namespace apus
