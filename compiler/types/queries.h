#pragma once

#include "types/generics.h"

namespace apus {

enum class Known : uint8_t {
#define APUS_KNOWN(Name) Name,
#include "types/known.def"
};

/// The facts about declarations that types depend on. `Sema` works each out on first use.
/// A type that is returned is written in the generic parameters of the declaration asked about.
class Queries {
 public:
  virtual ~Queries() = default;

  virtual NominalDecl* known(Known name) = 0;

  /// Of the innermost generic context that is or contains `decl`. Empty if there is none, or for null.
  virtual const GenericSignature& signatureOf(const Decl* decl) = 0;
  /// The requirements that a protocol puts on `Self` and its associated types, inheritance included.
  virtual ArrayRef<Requirement> requirementsOf(NominalDecl& protocol) = 0;
  /// The protocols that `protocol` inherits, directly or not, without itself.
  virtual ArrayRef<NominalDecl*> inheritedProtocols(NominalDecl& protocol) = 0;
  /// Whether only classes can conform to `protocol`.
  virtual bool requiresClass(NominalDecl& protocol) = 0;
  /// The type that a type or extension declares or extends; otherwise, or if that is invalid, null.
  virtual NominalDecl* nominalOf(const Decl* container) = 0;
  /// Null unless `nominal` is a class with a superclass.
  virtual Type superclassOf(NominalDecl& nominal) = 0;

  /// For a variable, its type. For a function, initialiser, subscript or enum case, a `FunctionType` without
  /// `self`, reduced in the declaration's signature; a case without a payload has no parameters. For a type
  /// declaration or an extension, the type declared: `Self` for a protocol. An accessor's has the indices,
  /// after any new value, and the result of a coroutine is what it yields.
  virtual Type typeOf(Decl& decl) = 0;
  /// What memory holds for `variable`: its type, inside a `ReferenceStorageType` if it is weak or unowned.
  virtual Type storageTypeOf(VarDecl& variable) = 0;
  /// The instance storage of a struct or class in order, without a superclass's. A lazy or wrapped
  /// property is computed, and has an implicit stored one in its place.
  virtual ArrayRef<VarDecl*> storedProperties(NominalDecl& nominal) = 0;
  virtual ArrayRef<EnumCaseDecl*> casesOf(NominalDecl& nominal) = 0;
  /// Null for no payload, the parameter's type for one, and a labelled tuple for several.
  virtual Type payloadType(EnumCaseDecl& enumCase) = 0;

  /// Finds the conformance of `nominal` or of a superclass, whatever its conditions.
  virtual Conformance* conformanceOf(NominalDecl& nominal, NominalDecl& protocol) = 0;
  /// The requirements that a conformance adds to its type's own.
  virtual ArrayRef<Requirement> conditionsOf(Conformance& conformance) = 0;
  /// Whether `conformance` holds for a type with these `arguments`, as far as copying them goes.
  virtual bool allowsCopyability(Conformance& conformance, Substitutions arguments) = 0;
  /// What the associated type `name` is for `nominal`, in `nominal`'s own parameters even if the
  /// conformance is a superclass's. Null if none of its protocols has one.
  virtual Type typeWitness(NominalDecl& nominal, Name name) = 0;

  /// The requirements on `opaque`, written in its declaration's parameters and its unsubstituted self.
  virtual ArrayRef<Requirement> requirementsOf(const OpaqueType& opaque) = 0;
  /// What `opaque` hides, substituted. Checks its declaration's body.
  virtual Type underlyingType(const OpaqueType& opaque) = 0;
};

}  // namespace apus
