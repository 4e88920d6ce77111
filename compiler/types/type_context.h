#pragma once

#include "types/shared_queries.h"

namespace apus {

/// Whether `test` holds for `type` or for any type within it.
bool anyWithin(Type type, function_ref<bool(Type)> test);

/// Calls `action` on each pack parameter in `type` that no expansion within `type` covers.
void forEachFreePack(Type type, function_ref<void(Type)> action);

/// `type` with each dynamic `Self` replaced by its class.
Type withoutDynamicSelf(TypeContext& types, Type type);

/// Changes what types are made of, in a program whose types grow without end.
class TypeOverrides {
 public:
  virtual ~TypeOverrides() = default;
  /// The associated type of a concrete `base`, or null to look it up as usual.
  virtual Type member(Type base, Name name) = 0;
  /// What stands for `part`, a field or payload of `owner`.
  virtual Type stored(Type owner, Type part) = 0;
  /// What stands for a `superclass`.
  virtual Type inherited(Type superclass) = 0;
  /// Whether a value of `type` holds a reference that its declaration does not show.
  virtual bool holdsBox(Type type) = 0;
};

/// Makes, takes apart and substitutes types.
class TypeContext {
 public:
  TypeContext(Context& context, Queries& queries);
  ~TypeContext();

  Context& context;
  SharedQueries queries;
  /// Set once checking is over, to make fields, payloads and superclasses come back revealed.
  bool revealsOpaqueTypes = false;
  std::shared_ptr<TypeOverrides> overrides;
  /// How the mangler tells apart local declarations of one name.
  DenseMap<const Decl*, unsigned> localDiscriminators;
  DenseMap<std::tuple<const Decl*, Name, unsigned>, unsigned> localCounts;

  // MARK: Threads

  /// Calls `work` with each number below `count`, on several threads. Concrete types can meanwhile be made,
  /// asked about and substituted, and `queries` used. All else of `Sema` and the `Context` needs `lock`.
  void inParallel(size_t count, function_ref<void(size_t)> work);
  [[nodiscard]] SharedQueries::Lock lock() { return queries.lock(); }

  // MARK: Making

  Type error();
  Type placeholder(unsigned id = 0, Type opaque = nullptr);
  Type variable(unsigned id);
  Type builtin(BuiltinKind kind, unsigned bits = 64);
  Type builtinInteger(unsigned bits) { return builtin(BuiltinKind::Integer, bits); }
  Type rawPointer() { return builtin(BuiltinKind::RawPointer); }
  Type nominal(NominalDecl& decl, Substitutions arguments = {});
  /// For a known protocol, the existential.
  Type known(Known name, Substitutions arguments = {});
  Type optional(Type wrapped) { return known(Known::Optional, wrapped); }
  Type array(Type element) { return known(Known::Array, element); }
  Type voidType();
  /// No `labels` means none. One element gives that element. Here, and for `function` and `pack`, a pack
  /// among the elements stands for its own elements.
  Type tuple(ArrayRef<Type> elements, ArrayRef<Name> labels = {});
  /// No `flags` means plain parameters. A null `thrown` means `any Error` or `Never`, as `traits` says.
  /// Here and under substitution, a function that throws `Never` becomes one that does not throw.
  const FunctionType* function(ArrayRef<Type> params, ArrayRef<ParamFlags> flags, Type result,
                               FunctionTraits traits = {}, Type thrown = nullptr);
  const FunctionType* withTraits(const FunctionType& type, FunctionTraits traits) {
    return function(type.params(), type.flags, type.result(), traits, type.thrown());
  }
  Type metatype(Type instance);
  Type existentialMetatype(Type existential);
  Type existential(ArrayRef<NominalDecl*> protocols, bool isClassBound = false, Type superclass = nullptr,
                   ArrayRef<std::pair<Name, Type>> constraints = {});
  Type any() { return existential({}); }
  Type dynamicSelf(Type classType);
  Type genericParam(GenericParamDecl& decl, unsigned index);
  /// Looks the associated type up if `base` is concrete, giving the error type if it has none.
  /// A base that is a solver variable counts as abstract.
  Type member(Type base, Name name);
  Type opaque(Decl& decl, unsigned ordinal, Substitutions substitutions);
  /// A type that differs from every other.
  Type freshOpened(Type existential);
  Type pack(ArrayRef<Type> elements);
  Type packExpansion(Type pattern, Type shape);
  /// The substitutions for `params` that change nothing.
  Substitutions identity(ArrayRef<Type> params);
  Type box(Type contents);
  Type referenceStorage(Strength strength, Type referent);

  /// The same type over other children. A member of a concrete base is looked up.
  Type withChildren(Type type, ArrayRef<Type> children);

  // MARK: Asking

  bool is(Type type, Known name) { return type->nominal() && type->nominal() == queries.known(name); }
  /// `T` for `T?`; otherwise null.
  Type optionalWrapped(Type type) { return is(type, Known::Optional) ? type->children[0] : nullptr; }
  /// The substituted superclass of a class; otherwise null.
  Type superclassOf(Type type);
  /// `type`, or the superclass of it, that `decl` declares; otherwise null.
  Type asInstanceOf(Type type, NominalDecl& decl);
  /// The builtin number or pointer that a library struct such as `Int` wraps; otherwise null.
  const BuiltinType* wrappedBuiltin(Type type);
  /// The storage type of a stored property of `base` or of a superclass of it.
  Type fieldType(Type base, VarDecl& field);
  /// What a case of `base` stores: its payload, in a box if it is indirect. Null for no payload.
  Type caseStorageType(Type base, EnumCaseDecl& enumCase);
  /// Whether it can have no value, as `Never` cannot.
  bool isUninhabited(Type type);

  // MARK: Rewriting

  /// Rebuilds `type` from the top down. Where `replace` returns a type, that is used and not entered.
  /// An expansion whose shape becomes a pack is rebuilt for each position in that pack, where any part that
  /// is replaced by a pack gives its element. The result is a pack, unless it is just one expansion.
  Type transform(Type type, function_ref<Type(Type)> replace);
  /// Replaces each generic parameter. The result may need reducing in the signature of its new home.
  Type substitute(Type type, Substitutions substitutions);
  /// Where it concerns packs that are substituted, each side becomes a pack.
  Requirement substitute(const Requirement& requirement, Substitutions substitutions);
  /// `type` with `@Sendable` taken off each function type in it.
  Type withoutSendable(Type type);
  /// Replaces each opaque type with what it hides.
  Type reveal(Type type);
  /// Returns a lasting copy of `types`. Equal lists share one address.
  Substitutions intern(ArrayRef<Type> types);
  /// Walks `pattern` and `actual` together. Where `bind` returns true, it has dealt with that pair.
  /// Returns whether all else is alike, but for tuple labels and functions' attributes and effects.
  bool match(Type pattern, Type actual, function_ref<bool(Type pattern, Type actual)> bind);

  // MARK: Generics

  /// Returns a lasting signature with copies of the lists.
  const GenericSignature& signature(ArrayRef<Type> params, ArrayRef<Requirement> requirements);
  /// Appends what `requirement` means for each element of its packs. Returns false if they cannot be paired.
  bool splitPacks(const Requirement& requirement, SmallVectorImpl<Requirement>& parts);
  /// Appends what `subject: constraint` means, where `constraint` is an existential or a class.
  void expandConstraint(Type subject, Type constraint, SmallVectorImpl<Requirement>& requirements);

 private:
  template <class T>
  const T* unique(T& probe, ArrayRef<Type> children);

  /// Substitutes, and reveals if `revealsOpaqueTypes`.
  Type instantiate(Type type, Substitutions substitutions);

  unsigned revealDepth = 0;
  struct Tables;
  std::unique_ptr<Tables> tables;
};

}  // namespace apus
