// Types. They are interned and have no sugar, so two reduced types are equal if their pointers are.
// A generic body is written in its own generic parameters: there are no archetypes.
#pragma once

#include "syntax/decl.h"

namespace apus {

enum class TypeKind : uint8_t {
  Error,
  Placeholder,
  Variable,
  Builtin,
  Nominal,
  Tuple,
  Function,
  Metatype,
  Existential,
  ExistentialMetatype,
  DynamicSelf,
  GenericParam,
  Member,
  Opaque,
  Opened,
  Box,
  ReferenceStorage,
  Pack,
  PackExpansion,
};

enum class Triviality : uint8_t { Unknown, BeingFound, No, Yes };

struct TypeBase {
  explicit TypeBase(TypeKind kind) : kind(kind) {}

  TypeKind kind;
  mutable Triviality triviality = Triviality::Unknown;  ///< The cache of `sil::isTrivial`.
  uint32_t kindsWithin = 0;  ///< A bit for each kind that occurs in it, its own included.
  ArrayRef<Type> children;   ///< Every type that it is built from.

  bool contains(TypeKind wanted) const { return (kindsWithin >> static_cast<unsigned>(wanted) & 1) != 0; }
  bool hasError() const { return contains(TypeKind::Error); }
  /// Whether only a generic signature knows anything about it.
  bool isAbstract() const { return kind >= TypeKind::GenericParam && kind <= TypeKind::Opened; }
  bool isAnyExistential() const {
    return kind == TypeKind::Existential || kind == TypeKind::ExistentialMetatype;
  }
  bool isAnyMetatype() const { return kind == TypeKind::Metatype || kind == TypeKind::ExistentialMetatype; }
  bool isVoid() const { return kind == TypeKind::Tuple && children.empty(); }
  /// The declaration of a struct, enum or class; otherwise null.
  NominalDecl* nominal() const;
  bool isClass() const { return nominal() && nominal()->isClass(); }
};

/// Prints it as Swift source would.
raw_ostream& operator<<(raw_ostream& out, Type type);

/// The type of something that has been reported. It causes no further errors.
struct ErrorType : Node<TypeBase, TypeKind::Error> {};

/// `_`, or a generic argument that was left out, for the solver to infer.
struct PlaceholderType : Node<TypeBase, TypeKind::Placeholder> {
  unsigned id = 0;        ///< Within one type, those that share an id other than 0 are the same unknown.
  Type opaque = nullptr;  ///< The opaque type that is to hide it, and whose requirements it has to meet.
};

/// An unknown of the solver.
struct VariableType : Node<TypeBase, TypeKind::Variable> {
  unsigned id = 0;
};

enum class BuiltinKind : uint8_t { Integer, Float, RawPointer, NativeObject, BridgeObject };

struct BuiltinType : Node<TypeBase, TypeKind::Builtin> {
  BuiltinKind builtin = BuiltinKind::Integer;
  unsigned bits = 0;
};

/// A struct, enum or class. Its children are its substitutions, which include those of enclosing contexts.
struct NominalType : Node<TypeBase, TypeKind::Nominal> {
  NominalDecl* decl = nullptr;
  Type parent = nullptr;  ///< The type that it is a member of, if any.
};

inline NominalDecl* TypeBase::nominal() const {
  const auto* type = dyn_cast<NominalType>(this);
  return type ? type->decl : nullptr;
}

/// Never has just one element, unless that is an expansion.
struct TupleType : Node<TypeBase, TypeKind::Tuple> {
  ArrayRef<Name> labels;  ///< One for each element.
};

struct ParamFlags {
  bool isInOut : 1 = false;
  bool isOwned : 1 = false;      ///< The callee consumes it. In a function value's type, always false.
  bool isConsuming : 1 = false;  ///< Of a function value: it takes over an argument that cannot be copied.
  bool isVariadic : 1 = false;   ///< Its type is then the array.
  bool isAutoclosure : 1 = false;
  bool isNonEscaping : 1 = false;  ///< It is a function, and not marked `@escaping`.

  bool operator==(const ParamFlags&) const = default;
};

/// The flags that a declaration's parameter has in the type of a function value.
inline ParamFlags asValueFlags(ParamFlags flags) {
  flags.isConsuming |= flags.isOwned;
  flags.isOwned = false;
  return flags;
}

/// `Thin` is code with no context, and occurs only in SIL.
enum class Convention : uint8_t { Thick, Thin, C };
enum class Coroutine : uint8_t { None, Read, Modify };

struct FunctionTraits {
  Convention convention = Convention::Thick;
  Coroutine coroutine = Coroutine::None;  ///< Only in SIL. The result is then what it yields.
  bool isAsync = false;
  bool throws = false;
  bool isSendable = false;  ///< Only shown. Values convert freely between types that differ in it.

  bool operator==(const FunctionTraits&) const = default;
};

/// Its children are the parameters, the result, and the thrown type: `Never` unless it throws.
struct FunctionType : Node<TypeBase, TypeKind::Function> {
  ArrayRef<ParamFlags> flags;  ///< One for each parameter.
  FunctionTraits traits;

  ArrayRef<Type> params() const { return children.drop_back(2); }
  Type result() const { return children[children.size() - 2]; }
  Type thrown() const { return children.back(); }
};

/// A type with one child.
struct WrapperType : TypeBase {
  using TypeBase::TypeBase;
  Type inner() const { return children[0]; }
};

/// `T.Type`, whose only values are `T` and its subclasses.
struct MetatypeType : Node<WrapperType, TypeKind::Metatype> {};

/// `any P & Q<Int> & Base`; also `Any` and `AnyObject`. Its children are the types of `constrained`,
/// then the superclass if there is one.
struct ExistentialType : Node<TypeBase, TypeKind::Existential> {
  ArrayRef<NominalDecl*> protocols;  ///< In canonical order, without those that others imply.
  ArrayRef<Name> constrained;        ///< The primary associated types that it fixes.
  bool isClassBound = false;         ///< Whether written or implied.
  bool spellsAnyObject = false;      ///< Whether it is class-bound, and nothing else in it says so.

  Type superclass() const { return children.size() > constrained.size() ? children.back() : nullptr; }
  bool isAny() const { return protocols.empty() && !isClassBound; }
};

/// `any P.Type`, whose child is `any P`.
struct ExistentialMetatypeType : Node<WrapperType, TypeKind::ExistentialMetatype> {};

/// `Self` in a class, whose child is that class. SIL has the class instead.
struct DynamicSelfType : Node<WrapperType, TypeKind::DynamicSelf> {};

/// An extension shares the parameters of its type, and a protocol has the one parameter `Self`.
struct GenericParamType : Node<TypeBase, TypeKind::GenericParam> {
  GenericParamDecl* decl = nullptr;
  unsigned index = 0;  ///< In `Substitutions`.
};

/// `Base.Name`, an associated type of an abstract base. All associated types of one name are one type.
struct MemberType : Node<WrapperType, TypeKind::Member> {
  Name name;
};

/// A `some P` in the result of `decl`. Its children are `decl`'s substitutions.
struct OpaqueType : Node<TypeBase, TypeKind::Opaque> {
  Decl* decl = nullptr;
  unsigned ordinal = 0;
};

/// The dynamic type of one value of the existential type that is its child.
struct OpenedType : Node<WrapperType, TypeKind::Opened> {
  unsigned id = 0;
};

/// The class, if `type` is the opened `Self` of one; otherwise null.
inline Type classOfOpenedSelf(Type type) {
  const auto* existential = isa<OpenedType>(type) ? dyn_cast<ExistentialType>(type->children[0]) : nullptr;
  return existential && existential->protocols.empty() ? existential->superclass() : nullptr;
}

/// What a pack parameter stands for, and so only ever a substitution. Its children may include expansions.
struct PackType : Node<TypeBase, TypeKind::Pack> {};

/// `repeat Pattern`, which stands for several elements of a tuple, a parameter list or a pack. In the
/// pattern, a pack parameter means its element at the position in question.
struct PackExpansionType : Node<TypeBase, TypeKind::PackExpansion> {
  Type pattern() const { return children[0]; }
  /// A pack parameter, or a solver variable, that has as many elements.
  Type shape() const { return children[1]; }
};

inline bool isPackParam(Type type) {
  const auto* param = dyn_cast<GenericParamType>(type);
  return param && param->decl->isPack;
}

/// Only in SIL: a heap cell for a captured variable or an indirect payload.
struct BoxType : Node<WrapperType, TypeKind::Box> {};

enum class Strength : uint8_t { Weak, Unowned, Unmanaged };

/// Only in SIL: how a `weak` or `unowned` variable is stored. It can be copied and moved like any value.
struct ReferenceStorageType : Node<WrapperType, TypeKind::ReferenceStorage> {
  Strength strength = Strength::Weak;
};

}  // namespace apus
