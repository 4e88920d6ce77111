// What the solver works with: constraints on types, the choices that satisfy them, and their cost.
#pragma once

#include "llvm/ADT/SmallVectorExtras.h"
#include "sema/solver/arguments.h"

namespace apus {

/// Why a value must have a type. It picks the wording of a mismatch, and a few conversions depend on it.
enum class Purpose : uint8_t {
  None,
  Argument,
  Assignment,
  Initialisation,
  Coercion,
  Return,
  ClosureResult,  ///< Any value may be dropped for `Void`.
  ImplicitReturn,
  BranchValue,  ///< Of an `if` or `switch` whose type is known.
  Condition,
  Element,
  Branch,
  DefaultValue,
  Throw,
  Statement,  ///< Its value is dropped, so it may be a pack.
  OptionalBinding,
  Sequence,  ///< Of a `for` loop: the type is that of its elements.
};

/// Whether a call that never returns can stand for a value of any type.
inline bool allowsNever(Purpose purpose) {
  return purpose == Purpose::ClosureResult || purpose == Purpose::ImplicitReturn ||
         purpose == Purpose::BranchValue;
}

/// The arguments of a call, subscript or operator.
struct Call {
  Expr* expr = nullptr;
  ArrayRef<Argument> arguments;
  ArrayRef<Type> types;
  bool isOperator = false;
};

enum class ConstraintKind : uint8_t {
  Convert,     ///< `first` converts to `second`.
  Conforms,    ///< `first` conforms to `protocol`.
  Inherits,    ///< `first` is a class, and if there is a `second`, that class or a subclass.
  MemberType,  ///< `second` is the associated type `name` of `first`.
  Literal,     ///< `first` can be written as the literal `anchor`, whose elements are `second`.
  Reference,   ///< `second` is the type of `name` (in `first`, if any), or of the result of `call` on it.
  Apply,       ///< `second` is the result of `call` on a value of type `first`.
  Cast,        ///< The generic arguments that are left out of `second` follow from `first`.
  Unwrap,      ///< `first` is `second?`.
  Flatten,     ///< `second` is `first` if that is optional, and `first?` if not.
  MayForce,    ///< `second` is the optional `first`, or at a cost what it wraps.
  Closure,  ///< The closure or key path `anchor`, of type `first` and with the parts `second`, has a shape.
  ClosureResult,  ///< `second` is what the statements of `anchor` return, given the parameters `first`.
  Statement,      ///< `first` is the type of the `if` or `switch` that is `anchor`.
  SameElements,   ///< `first` equals `second`, once the lengths of the packs in them are known.
  ForEach,  ///< `repetition` holds at each position of the packs among the substitutions `first`, giving
            ///< `second`.
};

/// Either a pattern or a requirement, in the generic parameters of the declaration that has it.
struct Repetition {
  const PackExpansionType* pattern = nullptr;
  Requirement requirement{};
};

struct Constraint {
  ConstraintKind kind;
  Type first = nullptr;
  Type second = nullptr;
  Expr* anchor = nullptr;
  Purpose purpose = Purpose::None;
  Name name;
  NominalDecl* protocol = nullptr;
  const Call* call = nullptr;
  Decl* requiredBy = nullptr;  ///< For a generic requirement, the declaration that has it.
  const Repetition* repetition = nullptr;
};

using Constraints = SmallVector<Constraint, 8>;

/// The things that make one solution worse than another, worst first.
enum class Cost : uint8_t {
  InvalidClosure,
  UnknownType,  ///< Nothing decides a generic argument, or a part of a closure's type.
  Unavailable,
  AsyncMismatch,
  ForwardScan,
  Interchange,  ///< Between `CGFloat` and `Double`.
  Disfavoured,
  PassedOver,         ///< See `favour.h`.
  UnappliedFunction,  ///< So that `numbers.first ?? 0` never means `first(where:)`.
  ForcedUnwrap,
  UserConversion,
  FunctionConversion,
  NonDefaultLiteral,
  CollectionUpcast,
  OptionalWrapping,
  AnyConversion,
  PointerConversion,
};

struct Score {
  std::array<uint32_t, static_cast<size_t>(Cost::PointerConversion) + 1> counts{};

  uint32_t& operator[](Cost cost) { return counts[static_cast<size_t>(cost)]; }
  auto operator<=>(const Score&) const = default;
  Score& operator+=(const Score& other) {
    std::ranges::transform(counts, other.counts, counts.begin(), std::plus<>());
    return *this;
  }
  Score operator-(Score other) const {
    std::ranges::transform(counts, other.counts, other.counts.begin(), std::minus<>());
    return other;
  }
};

/// Something that a name may mean.
struct Candidate {
  Decl* decl = nullptr;
  Type base = nullptr;  ///< For a member: the type of the value, or the metatype, that it is a member of.
  Scan scan = Scan::Forward;
};

enum class ChoiceKind : uint8_t {
  Decl,
  TupleElement,
  Identity,        ///< `.self`
  MemberType,      ///< A nested type, named through a value.
  DynamicMember,   ///< Stands for the subscript or call `substitute`.
  Forced,          ///< An implicitly unwrapped optional is unwrapped.
  Builder,         ///< A closure's body goes through the result builder `type`.
  InvalidClosure,  ///< A closure is wrong as a `type`, under any result builder `base`.
  Excused,         ///< A value of type `base` is let off becoming a `type`, for the purpose `index`.
  Ambiguous,       ///< `decl` and `rival` are equally good.
};

/// A decision about the expression `anchor`.
struct Choice {
  ChoiceKind kind = ChoiceKind::Decl;
  Expr* anchor = nullptr;
  Decl* decl = nullptr;
  Type base = nullptr;
  Type type = nullptr;  ///< The substituted type of `decl`, before any opened type is erased.
  Substitutions substitutions;
  ArrayRef<Type> opened;     ///< Those of the substitutions that are the dynamic types of existentials.
  Type valueType = nullptr;  ///< For a function that is not called, its type as a value.
  unsigned index = 0;
  Decl* rival = nullptr;
  Expr* substitute = nullptr;
  Scan scan = Scan::Forward;
};

enum class Problem : uint8_t {
  Unsatisfied,
  NoOverload,
  Arguments,
  MissingAmpersand,
  ExtraAmpersand,
  ClosureArity,
  SelfRequirement,
  Unknown
};

/// Why a line of search ended. Its types are as they would be shown.
struct Failure {
  Problem problem;
  Constraint constraint;
  SmallVector<Type, 2> argumentTypes;
  std::vector<Choice> invalidClosures;  ///< Whatever depends on these may have failed only because of them.
  size_t progress = 0;  ///< How many choices had been made. The furthest failure is the one reported.
};

}  // namespace apus
