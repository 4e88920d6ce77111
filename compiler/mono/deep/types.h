// Types that grow without end. docs/internals/specialisation.md has the whole scheme.
//
// A type is *deep* if it nests the constructors that grow past a small limit. Deep types fall into finitely
// many *families*, by their outermost constructor and their shallow associated types, and all of a family are
// held alike. A *variable* stands for one deep type of a known family, whose metadata is at hand only when
// the program runs. An instance whose arguments have variables is an unspecialised body.
//
// A type's *representation* has a family's anonymous variable in place of each deep type. Its *shape* is the
// same, but shows its own outermost constructor. Shapes are what dispatchers switch on.
#pragma once

#include "llvm/ADT/SmallVectorExtras.h"
#include "sema/sema.h"

namespace apus::mono {

/// What earlier attempts to specialise a program have found out.
struct Growth {
  /// As `constructorOf` gives them.
  DenseSet<Type> constructors;
  /// Types that source code spells. They are never deep, so what lowering assumed about them stays true.
  DenseSet<Type> spelled;
};

/// `type` with `Void` for each of its children.
Type constructorOf(TypeContext& types, Type type);

/// The names of the associated types that `type` has.
SetVector<Name> associatedNames(Sema& sema, Type type);

/// Whether `type` needs an associated type that differs within some variable's family.
inline bool hasUnknown(Type type) { return type->contains(TypeKind::Variable); }

class DeepTypes final : public TypeOverrides {
 public:
  DeepTypes(Sema& sema, Growth growth);

  /// While set, fields and superclasses come back as code generation is to see them.
  bool isRepresenting = false;

  // MARK: Asking

  bool isVariable(Type type) const {
    return type->nominal() == &valueMarker || type->nominal() == &objectMarker;
  }
  bool isDeep(Type type);
  /// Whether `type`, or any type within it, is deep.
  bool mentionsDeep(Type type);
  /// Whether a value of `type` is a reference to a box that holds its `payloadOf`.
  bool isBoxed(Type type) { return isDeep(type) && families[familyOf(type)].isBoxed; }
  bool holdsBox(Type type) override;
  /// For a variable, the constructor of every type that it can be; otherwise `type`.
  Type outermost(Type type) { return isVariable(type) ? families[familyOf(type)].constructor : type; }
  /// The variable whose constructor's arguments must be known before `type`, which `hasUnknown`, can be.
  Type blockerOf(Type type) const;
  /// The types of the stored properties, payloads and superclass of `type` itself.
  SmallVector<Type, 8> partsOf(Type type);
  /// Whether `requirement` holds, unless that is known only when the program runs.
  std::optional<bool> decide(const Requirement& requirement);

  // MARK: Variables

  /// A variable of the family of `type`, which is deep. Number 0 is anonymous.
  Type variable(Type type, unsigned number) { return variableOf(familyOf(type), number); }
  unsigned numberOf(Type variable) const { return variables.at(variable).number; }
  size_t familyCount() const { return families.size(); }

  /// A variable that is the `index`th deep type in the associated type `name` of another.
  struct Derivation {
    Type base = nullptr;
    Name name;
    unsigned index = 0;

    std::tuple<Type, Name, unsigned> key() const { return {base, name, index}; }
  };
  /// In the order in which they were first needed.
  MapVector<Type, Derivation> derivations;
  /// The variable that is derived from no other, and that `variable` is or is derived from.
  Type rootOf(Type variable) const;

  /// Calls `action` on `type` if it is deep, or else on each deep type in it that is not within another.
  void forEachDeep(Type type, function_ref<void(Type)> action);
  /// Adds the variables of `type` that are not anonymous, and that cannot be derived from those `found`.
  void collectVariables(Type type, SetVector<Type>& found);
  /// Rebuilds what mentions deep types from the top down, as `TypeContext::transform` does.
  Type transform(Type type, function_ref<Type(Type)> replace);

  // MARK: Representing

  Type representation(Type type);
  Type shape(Type type);
  /// What the box of a boxed type holds; for any other type, its shape.
  Type payloadOf(Type type);
  /// The type whose static metadata is copied to make that of `type`. It is laid out as `type` is.
  Type patternOf(Type type);

  Type member(Type base, Name name) override;
  Type stored(Type owner, Type part) override;
  Type inherited(Type superclass) override { return isRepresenting ? shape(superclass) : superclass; }

 private:
  struct Family {
    Type constructor = nullptr;
    /// The associated types that are shallow, and the same throughout.
    DenseMap<Name, Type> members;
    /// The representations of some that are not, which are also the same throughout.
    DenseMap<Name, Type> deepMembers;
    /// Laid out as each value is. Null for classes.
    Type storage = nullptr;
    bool isBoxed = false;
  };
  struct Variable {
    unsigned family = 0, number = 0, serial = 0;
  };
  struct Nesting {
    unsigned weight = 0;
    bool mentionsDeep = false;
  };

  bool grows(Type type);
  Nesting nestingOf(Type type);
  unsigned familyOf(Type type);
  unsigned rankOf(Type type);
  bool canKeep(Type owner, Type associated);
  Type variableOf(unsigned family, unsigned number);
  Type numeral(unsigned number);
  std::optional<bool> decideSameness(Type first, Type second);
  std::optional<bool> decideConformance(Type type, NominalDecl& protocol);

  Sema& sema;
  TypeContext& types;
  const Growth growth;
  NominalDecl &valueMarker, &objectMarker;

  std::deque<Family> families;
  DenseMap<const Type*, unsigned> familyForKey;
  DenseMap<Type, unsigned> familyForType;
  DenseMap<Type, Variable> variables;
  std::vector<Type> variablesInOrder;
  DenseMap<std::tuple<Type, Name, unsigned>, Type> derived;
  DenseMap<Type, Nesting> nestings;
  DenseMap<Type, bool> deepness, boxHolding;
  DenseMap<Type, Type> representations, patterns;
};

}  // namespace apus::mono
