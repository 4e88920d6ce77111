// Types as they are written.
#pragma once

#include "syntax/fwd.h"

namespace apus {

enum class TypeReprKind : uint8_t { Error, Named, Tuple, Function, Sugar, Composition, Attributed };

struct TypeRepr {
  TypeRepr(TypeReprKind kind, SourceLoc loc) : kind(kind), loc(loc) {}
  TypeReprKind kind;
  SourceLoc loc;
};

/// A type that failed to parse, and has been reported.
struct ErrorRepr : Node<TypeRepr, TypeReprKind::Error> {
  using Node::Node;
};

/// `Name<Arguments>` or `Base.Name<Arguments>`; also `Any`, `Self` and `_`.
struct NamedRepr : Node<TypeRepr, TypeReprKind::Named> {
  using Node::Node;
  TypeRepr* base = nullptr;
  Name name;
  ArrayRef<TypeRepr*> arguments;
};

struct TupleElementRepr {
  Name label;
  TypeRepr* type = nullptr;
  bool isVariadic = false;
};

/// One element without a label is just parentheses.
struct TupleRepr : Node<TypeRepr, TypeReprKind::Tuple> {
  using Node::Node;
  ArrayRef<TupleElementRepr> elements;
};

struct FunctionRepr : Node<TypeRepr, TypeReprKind::Function> {
  using Node::Node;
  ArrayRef<TupleElementRepr> params;
  EffectsRepr effects;
  TypeRepr* result = nullptr;
};

enum class Sugar : uint8_t {
  Array,
  Dictionary,
  Optional,
  ImplicitlyUnwrapped,
  Metatype,          ///< `T.Type`
  ProtocolMetatype,  ///< `P.Protocol`
  Some,
  Any,
  Suppressed,  ///< `~Copyable`
  Each,
  Repeat,
  EmptyPack,  ///< The only argument of `Name<>`. Its operand is `()`.
};

struct SugarRepr : Node<TypeRepr, TypeReprKind::Sugar> {
  using Node::Node;
  Sugar sugar = Sugar::Array;
  TypeRepr* operand = nullptr;  ///< A dictionary's key.
  TypeRepr* value = nullptr;    ///< A dictionary's value.
};

/// `P & Q`
struct CompositionRepr : Node<TypeRepr, TypeReprKind::Composition> {
  using Node::Node;
  ArrayRef<TypeRepr*> members;
};

/// `inout T`, `__owned T`, `@escaping T`, `@unchecked Sendable` and the like.
struct AttributedRepr : Node<TypeRepr, TypeReprKind::Attributed> {
  using Node::Node;
  ArrayRef<Attribute> attributes;
  Passing passing = Passing::Default;
  bool needsExplicitCopy = false;
  bool isIsolated = false;
  bool isSending = false;
  TypeRepr* type = nullptr;
};

}  // namespace apus
