// Generic signatures and conformances.
#pragma once

#include "types/type.h"

namespace apus {

enum class RequirementKind : uint8_t { Conformance, Superclass, SameType, AnyObject, SameShape };

/// One that mentions a pack parameter holds for each of its elements.
struct Requirement {
  RequirementKind kind;
  Type subject = nullptr;
  NominalDecl* protocol = nullptr;  ///< For `Conformance`.
  Type other = nullptr;             ///< For `Superclass`, `SameType` and `SameShape`.

  bool operator==(const Requirement&) const = default;
};

/// Prints it as a `where` clause would.
raw_ostream& operator<<(raw_ostream& out, const Requirement& requirement);

/// Whether every type conforms to `protocol`, as to `Sendable`.
inline bool isMarkerProtocol(const NominalDecl& protocol) { return protocol.attribute("_marker"); }

class RequirementGraph;
class TypeContext;

/// What is known of an abstract type.
struct Bounds {
  ArrayRef<NominalDecl*> protocols;  ///< With all that they inherit.
  Type superclass = nullptr;
  bool isClass = false;
};

/// The generic parameters in scope at a declaration, and all that their requirements imply. Its queries
/// also answer for opaque and opened types and their members, which carry their own requirements.
class GenericSignature {
 public:
  GenericSignature(TypeContext& types, ArrayRef<Type> params, ArrayRef<Requirement> requirements);
  ~GenericSignature();

  ArrayRef<Type> params;  ///< Outermost first.
  Substitutions
      identity;  ///< The substitutions that change nothing: `params`, with each pack in a `PackType`.
  ArrayRef<Requirement> requirements;  ///< Written and inferred, those of enclosing contexts first.

  /// Replaces each abstract type in `type` with the concrete type or least abstract type that it equals.
  Type reduce(Type type) const;
  /// Requires a reduced, abstract `type`.
  Bounds boundsOf(Type type) const;
  /// Whether `type`, which is reduced, conforms here: conditional requirements included.
  bool conforms(Type type, NominalDecl& protocol) const;
  /// Whether `requirement`, written in this signature's types, holds here.
  bool satisfies(const Requirement& requirement) const;
  /// The one pack parameter that stands for all those that are as long as `pack`.
  Type shapeOf(Type pack) const;
  /// Whether every value of `type`, which is reduced, is one reference: whether it satisfies `AnyObject`.
  bool isClass(Type type) const;

 private:
  RequirementGraph& graph() const;
  bool computeConforms(Type type, NominalDecl& protocol) const;

  TypeContext& types;
  bool equatesParams;
  mutable std::unique_ptr<RequirementGraph> lazyGraph;
  mutable DenseSet<std::pair<Type, NominalDecl*>> knownConformances;
  mutable unsigned conformanceDepth = 0;
};

/// The declaration that a struct, enum or class conforms to a protocol. Subclasses share their
/// superclass's. A program has at most one for each pair, so substitutions need not carry them.
struct Conformance {
  NominalDecl* nominal = nullptr;
  NominalDecl* protocol = nullptr;
  ContainerDecl* context = nullptr;  ///< The type or extension that states or implies it.
};

}  // namespace apus
