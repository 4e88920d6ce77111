// The type checker. Everything is asked for, and answered once.
#pragma once

#include "syntax/ast.h"
#include "types/type_context.h"

namespace apus {

/// Where a name is used: in `file`, inside `decl` (null at file scope).
struct Site {
  SourceFile* file = nullptr;
  Decl* decl = nullptr;
  bool isInExpansion = false;  ///< Under a `repeat`, where a pack parameter can be named.
};

/// The declaration that satisfies a protocol's requirement for one conforming type.
struct Witness {
  Decl* decl = nullptr;  ///< A function, initialiser, variable, subscript or enum case.
  Substitutions substitutions;
};

class Sema final : public Queries {
 public:
  /// `modules` are all those of the program, parsed, with their imports resolved.
  Sema(Context& context, ArrayRef<ModuleDecl*> modules);
  ~Sema() override;

  Context& context;
  TypeContext types;

  /// Checks every declaration and body in `module`.
  void checkModule(ModuleDecl& module);
  /// Checks one declaration with its members and bodies. Also used for local types.
  void checkDecl(Decl& decl);
  /// The top-level code, or the `main()` of the `@main` type; otherwise null.
  FuncDecl* entryPoint(ModuleDecl& module);

  // MARK: Queries

  NominalDecl* known(Known name) override;
  const GenericSignature& signatureOf(const Decl* decl) override;
  ArrayRef<Requirement> requirementsOf(NominalDecl& protocol) override;
  ArrayRef<NominalDecl*> inheritedProtocols(NominalDecl& protocol) override;
  bool requiresClass(NominalDecl& protocol) override;
  NominalDecl* nominalOf(const Decl* container) override;
  Type superclassOf(NominalDecl& nominal) override;
  Type typeOf(Decl& decl) override;
  Type storageTypeOf(VarDecl& variable) override;
  ArrayRef<VarDecl*> storedProperties(NominalDecl& nominal) override;
  ArrayRef<EnumCaseDecl*> casesOf(NominalDecl& nominal) override;
  Type payloadType(EnumCaseDecl& enumCase) override;
  Conformance* conformanceOf(NominalDecl& nominal, NominalDecl& protocol) override;
  ArrayRef<Requirement> conditionsOf(Conformance& conformance) override;
  bool allowsCopyability(Conformance& conformance, Substitutions arguments) override;
  Type typeWitness(NominalDecl& nominal, Name name) override;
  ArrayRef<Requirement> requirementsOf(const OpaqueType& opaque) override;
  Type underlyingType(const OpaqueType& opaque) override;

  // MARK: Lookup

  /// The values, types, operator functions and modules called `name` at file scope, as `file` sees them.
  /// A module's own types, variables and same-typed functions hide imported ones.
  ArrayRef<Decl*> lookupGlobal(SourceFile& file, Name name);
  ArrayRef<Decl*> lookupInModule(ModuleDecl& module, Name name);
  /// Whether `module` is `other`, or imports it however indirectly.
  bool dependsOn(const ModuleDecl& module, const ModuleDecl& other);
  /// The library function or type that `docs/internals/library.md` calls `name`.
  Decl& libraryDecl(StringRef name);
  /// Every member called `name`, whatever its access or `where` clause: of `nominal` and its extensions,
  /// then of superclasses (less what is overridden, and initialisers that are not inherited), then of all
  /// its protocols and their extensions. Implicit members, derived ones and nested types are included.
  ArrayRef<Decl*> lookupMember(NominalDecl& nominal, Name name);
  /// The members of a type or extension, with the implicit ones.
  ArrayRef<Decl*> membersOf(ContainerDecl& container);
  /// The conformances of `nominal`, stated or implied, without a superclass's.
  ArrayRef<Conformance*> conformancesOf(NominalDecl& nominal);
  /// Whether `later` is an invalid redeclaration of `earlier`, which every use then means.
  bool redeclares(Decl& later, Decl& earlier);
  bool isAccessible(const Decl& decl, Site site);
  bool isSetterAccessible(const StorageDecl& decl, Site site);

  OperatorDecl* lookupOperator(SourceFile& file, Name name, Fixity fixity);
  PrecedenceGroupDecl* lookupPrecedenceGroup(SourceFile& file, Name name);
  bool bindsTighter(PrecedenceGroupDecl& group, PrecedenceGroupDecl& than);

  // MARK: Types as written

  /// Returns a type reduced at `site`, or reports why not and returns the error type. If
  /// `allowsPlaceholders`,
  /// `_` and missing generic arguments become placeholders.
  Type resolveType(TypeRepr& repr, Site site, bool allowsPlaceholders = false);
  /// Whether `name`, used at `loc`, is a generic parameter or local type of exactly `scope`.
  bool declaresTypeName(Decl& scope, Name name, SourceLoc loc);
  /// The nested type, type alias or associated type `name` of `base`, with placeholders for missing
  /// generic arguments; or null, reporting nothing.
  Type lookupMemberType(Type base, Name name, Site site);

  // MARK: Members

  /// The implicit `self` of a method, initialiser, deinitialiser or member's accessor; otherwise null. It is
  /// `inout` where mutating, a metatype where static, and the instance in an initialiser (a `var`, for a
  /// value type or protocol). In a class it is a `DynamicSelfType` only in convenience initialisers and where
  /// the result mentions `Self`.
  ParamDecl* selfParam(FuncDecl& function);
  /// The opened type that stands for a class's `Self` in the body of `function`, if the body may depend on
  /// which class that is; otherwise null. A dynamic `self` then has this type. See `decls/opened_self.cpp`.
  Type openedSelfOf(FuncDecl& function);
  /// Whether calling `function`, an instance method or accessor, takes `self` as `inout`.
  bool isMutating(FuncDecl& function);
  /// Whether it has a setter, or is a stored `var`.
  bool isSettable(StorageDecl& storage);
  bool isGetterMutating(StorageDecl& storage);
  bool isSetterMutating(StorageDecl& storage);
  /// Whether it has memory of its own. False for requirements, and for overrides that only add observers.
  bool hasStorage(StorageDecl& storage);
  /// Whether its type, or its result's, is written `T!`.
  bool isImplicitlyUnwrapped(const Decl& decl);
  /// Whether a class member, or a class, is `final` or `static`, or lies in a final class.
  bool isFinal(const Decl& decl);
  /// The superclass member that `decl` directly overrides, or null. Initialisers count.
  Decl* overriddenDecl(Decl& decl);
  /// Whether an initialiser of a class is designated.
  bool isDesignated(FuncDecl& initialiser);
  /// For a parameter of a memberwise initialiser, the stored property that it sets; otherwise null.
  VarDecl* memberwiseProperty(const ParamDecl& param);
  /// The result builder on a function, parameter or property, or inferred from a requirement; or null.
  Type resultBuilderOf(Decl& decl);
  /// Replaces a local `lazy` or wrapped variable's binding with those of its storage, giving it accessors.
  /// Returns the unchecked declarations to run, and to bring into scope, in its place; or none.
  ArrayRef<Decl*> expandLocalStorage(PatternBindingDecl& binding);
  /// The binding, in the getter of a `lazy` variable, that has its initial value; for any other, null.
  PatternBindingDecl* lazyInitialValue(VarDecl& variable);

  /// The global actor that is written on `decl`, or on the type `repr`; otherwise null.
  Type globalActorOf(Decl& decl);
  Type globalActorOf(TypeRepr& repr, Site site);
  /// The implicit first stored property of an actor; for any other type, null.
  VarDecl* actorQueueOf(NominalDecl& nominal);

  /// Finds what satisfies `requirement`, a member of a protocol, under `substitutions`: a struct, enum or
  /// class for `Self`, then the requirement's own arguments. The types need not be concrete.
  Witness witnessFor(Decl& requirement, Substitutions substitutions);

  // MARK: Bodies. These are the ways in to `BodyChecker`; each does its work once.

  /// Parses if need be and checks the body of a function that is not local. Returns it, or null if it has
  /// none. Implicit initialisers of structs have none; implicit ones of classes have real bodies.
  BlockStmt* checkedBody(FuncDecl& function);
  /// Checks the initial value of a member or global, and gives its variables their types.
  void checkBinding(PatternBindingDecl& binding);
  /// Checks and returns `param.defaultValue`.
  Expr* checkedDefaultValue(ParamDecl& param);
  /// Called by `BodyChecker` once it has inferred what a `some P` hides.
  void setUnderlyingType(const OpaqueType& opaque, Type underlying);

  /// The caches of the body checker, which outlive any one body.
  struct BodyCaches;
  BodyCaches& bodyCaches();

  /// What has been worked out about declarations: see `decls/state.h`.
  struct State;
  const std::unique_ptr<State> state;

 private:
  std::shared_ptr<BodyCaches> bodyCacheStorage;
};

/// Checks what needs a whole checked body: effects, escaping, exhaustiveness and unused values.
/// Closures and local functions are covered with the body that holds them. Unless it `isWhole`,
/// it gets only the warnings that no missing statement could explain.
void checkUsage(Sema& sema, FuncDecl& function, bool isWhole = true);
/// The same, for an initial value or default argument of `owner`.
void checkUsage(Sema& sema, Expr& value, Decl& owner);

}  // namespace apus
