// What `Sema` remembers about declarations, and the questions that only its own files ask.
#pragma once

#include "sema/sema.h"

namespace apus {

using DeclList = SmallVector<Decl*, 1>;

/// The declarations that an inheritance clause names, found without forming their types.
struct InheritedDecls {
  struct Entry {
    NominalDecl* decl;
    TypeRepr* repr;
  };
  SmallVector<Entry, 2> entries;
  bool hasAnyObject = false;
};

struct NominalInfo {
  std::optional<SmallVector<ExtensionDecl*, 2>> extensions;
  /// Of the type and its extensions, with the implicit members that have been made so far.
  std::optional<DenseMap<Name, DeclList>> members;
  DenseMap<Name, ArrayRef<Decl*>> lookups;
  DenseMap<Name, ArrayRef<Decl*>> typeLookups;
  DenseSet<Name> namesWithImplicitMembers;

  std::optional<ArrayRef<NominalDecl*>> inheritedProtocols;
  std::optional<ArrayRef<NominalDecl*>> allProtocols;
  std::optional<ArrayRef<Requirement>> requirements;
  std::optional<NominalDecl*> superclassDecl;
  std::optional<Type> superclass;
  std::optional<bool> requiresClass;
  std::optional<ArrayRef<Conformance*>> conformances;
  DenseMap<NominalDecl*, Conformance*> conformanceByProtocol;
  DenseMap<Name, Type> typeWitnesses;

  std::optional<ArrayRef<VarDecl*>> storedProperties;
  std::optional<ArrayRef<EnumCaseDecl*>> cases;
  bool inheritsConvenienceInitialisers = false;

  bool isKnownFinite = false;
  VarDecl* actorQueue = nullptr;
  /// For an associated type that could be inferred in two ways, the one that was not taken.
  DenseMap<Name, Type> rivalTypeWitnesses;
};

/// A type as written, whose generic arguments have yet to be checked.
struct WrittenArguments {
  Decl* generic;
  Substitutions arguments;
  SourceLoc loc;
  Site site;
};

/// The implicit variables behind a `lazy` or wrapped one.
struct Backing {
  VarDecl* storage = nullptr;
  VarDecl* projection = nullptr;
  PatternBindingDecl* lazyValue = nullptr;
  /// The type that the initial value gives the variable, which fills in whatever is not written. Null without
  /// one.
  TypeRepr* inferredType = nullptr;
  /// For a wrapped variable: its wrappers, outermost first, and an unchecked copy of its initial value.
  ArrayRef<Attribute> wrappers;
  Expr* initialValue = nullptr;
  /// Whether an initialiser gives it a plain value, rather than a wrapper.
  bool takesWrappedValue = false;
  ArrayRef<Decl*> decls;  ///< All that was made, in an order in which it can be declared.
};

struct Sema::State {
  std::vector<ModuleDecl*> modules;
  /// Whether the library's declarations get the checks that users' do.
  bool checksLibrary = false;

  // Lookup.
  DenseMap<const ModuleDecl*, std::unique_ptr<DenseMap<Name, DeclList>>> moduleTables;
  DenseMap<const ModuleDecl*, llvm::SmallSetVector<const ModuleDecl*, 8>> dependencies;
  DenseMap<std::pair<const SourceFile*, Name>, ArrayRef<Decl*>> globalLookups;
  DenseMap<Name, SmallVector<ExtensionDecl*, 2>> extensionsByName;
  DenseMap<std::pair<const Decl*, const Decl*>, bool> precedences;
  SmallVector<NominalDecl*, 64> known;

  // Types and extensions.
  DenseMap<const NominalDecl*, std::unique_ptr<NominalInfo>> nominals;
  DenseMap<const Decl*, NominalDecl*> extended;
  DenseMap<const Decl*, std::unique_ptr<InheritedDecls>> inherited;
  DenseMap<const Decl*, SmallVector<Decl*, 2>> implicitMembers;
  DenseMap<const Decl*, ArrayRef<Decl*>> allMembers;

  // Generics.
  const GenericSignature* emptySignature = nullptr;
  DenseMap<const Decl*, ArrayRef<Type>> genericParams;
  DenseMap<const Decl*, const GenericSignature*> signatures;
  /// The generic parameter or opaque type that each `some P` stands for.
  DenseMap<const TypeRepr*, Type> someTypes;
  DenseMap<const Decl*, SmallVector<SugarRepr*, 1>> opaqueReprs;
  DenseMap<std::pair<const Decl*, unsigned>, ArrayRef<Requirement>> opaqueRequirements;
  DenseMap<std::pair<const Decl*, unsigned>, Type> underlyingTypes;

  // Types of declarations.
  DenseMap<const Decl*, Type> declTypes;
  DenseMap<const Decl*, Type> structuralAliases;
  /// The declarations whose types are being found.
  SmallPtrSet<const Decl*, 16> inProgress;
  SmallPtrSet<const Decl*, 4> aliasesInProgress, aliasesBeingFollowed;
  /// The types in implicit syntax, which are not looked up by name.
  DenseMap<const TypeRepr*, std::function<Type()>> computedReprs;
  std::vector<WrittenArguments> uncheckedArguments;

  // Members.
  DenseMap<const Decl*, ParamDecl*> selfParams;
  DenseMap<const Decl*, Type> openedSelves;
  DenseMap<const Decl*, Decl*> overridden;
  DenseMap<const Decl*, VarDecl*> memberwiseProperties;
  DenseMap<const Decl*, Backing> backings;
  DenseMap<const Decl*, ArrayRef<Decl*>> projectedOverloads;
  DenseMap<std::pair<const Conformance*, const Decl*>, Witness> witnesses;

  /// The associated types that are being inferred, outermost first, and the outermost of them that the
  /// innermost has needed.
  SmallVector<std::pair<NominalDecl*, Name>, 8> inferences;
  size_t outermostInferenceNeeded = SIZE_MAX;

  SetVector<Decl*> checked;
  /// Whether any `~Copyable` has been resolved.
  bool hasSuppression = false;
  unsigned placeholderCount = 0;
  /// The names, each in a type or a module, that have been searched for redeclarations.
  DenseSet<std::pair<const Decl*, Name>> checkedNames;

  NominalInfo& of(const NominalDecl& nominal) {
    auto& info = nominals[&nominal];
    if (!info) info = std::make_unique<NominalInfo>();
    return *info;
  }
};

inline Site siteOf(const Decl& decl) { return {decl.file, const_cast<Decl*>(&decl)}; }

inline bool hasKind(const Decl& decl, FuncKind kind) {
  return isa<FuncDecl>(decl) && cast<FuncDecl>(decl).funcKind == kind;
}
inline bool isInitialiser(const Decl& decl) { return hasKind(decl, FuncKind::Init); }

// MARK: Lookup

/// Files extensions under the names that they spell, so that nothing is resolved for the library's sake.
void indexExtensions(Sema& sema);
/// The extensions of `nominal` in every module.
ArrayRef<ExtensionDecl*> extensionsOf(Sema& sema, NominalDecl& nominal);
/// The members of `nominal` and its extensions, with only those implicit ones that have been made.
DeclList directMembers(Sema& sema, NominalDecl& nominal, Name name);
/// The nested types and type aliases of `nominal` or of a superclass; failing those, the associated types
/// and then the type aliases of its protocols.
ArrayRef<Decl*> lookupTypeMembers(Sema& sema, NominalDecl& nominal, Name name);
void addImplicitMember(Sema& sema, ContainerDecl& container, Decl& member);
/// The access that is written, or that `decl` has by default.
Access accessOf(const Decl& decl);
StringRef spelling(Access access);
/// Whether it, or something around it, is `@available(*, unavailable)`.
bool isUnavailable(const Decl& decl);

// MARK: Inheritance

const InheritedDecls& inheritedDecls(Sema& sema, ContainerDecl& container);
/// The class that a class inherits from, or that a protocol is confined to.
NominalDecl* superclassDecl(Sema& sema, NominalDecl& nominal);
/// The protocols that `nominal` conforms to, a superclass's included, or that it inherits.
ArrayRef<NominalDecl*> allProtocols(Sema& sema, NominalDecl& nominal);
TypeRepr* rawTypeRepr(Sema& sema, NominalDecl& nominal);
bool hasPayloads(Sema& sema, NominalDecl& enumeration);

// MARK: Generics

/// The parameters of `signatureOf(decl)`, found without resolving any type.
ArrayRef<Type> genericParamsInScope(Sema& sema, const Decl* decl);
/// The substitutions for the context of `member` when it is used on `base`, a conforming type or subclass.
SmallVector<Type, 4> contextSubstitutions(Sema& sema, const Decl& member, Type base);
/// The first of `requirements` that does not hold in `where` once substituted; otherwise null.
const Requirement* firstUnsatisfied(Sema& sema, ArrayRef<Requirement> requirements,
                                    Substitutions substitutions, const GenericSignature& where);

// MARK: Members

bool haveSameLabels(const Decl& a, const Decl& b);
/// Whether their generic signatures mean the same, whatever the parameters are called.
bool haveSameGenerics(Sema& sema, const Decl* a, const Decl* b);

/// The superclass member that `decl` would replace, convenience initialisers included.
Decl* findReplacedMember(Sema& sema, Decl& decl);
/// Whether `self` in `function`, a class's member, has the type `Self` rather than the class.
bool hasDynamicSelf(const FuncDecl& function);
/// `type`, which leaves a body, with the class in place of an opened `Self`.
Type closeSelf(TypeContext& types, Type type);
/// Whether a stored variable starts with a value that no initialiser need give it.
bool hasDefaultValue(const VarDecl& variable);

/// The best witness among the members that exist, written in the parameters of the conforming type and
/// then the requirement's own. `rivals` gets any that are as good.
Witness findWitness(Sema& sema, Conformance& conformance, Decl& requirement, DeclList* rivals = nullptr);

/// Whether `protocol`, or one that it inherits, is `@rethrows`.
bool isRethrowing(Sema& sema, NominalDecl& protocol);
/// Whether `attribute` names a global actor.
bool isGlobalActorAttribute(Sema& sema, const Attribute& attribute, Site site);

// MARK: Implicit members

void addImplicitInitialisers(Sema& sema, NominalDecl& nominal);
/// The names of all members that can be derived.
ArrayRef<StringRef> derivableNames();
/// Adds whatever members called `name` the conformances of `nominal` lack and can derive.
void addDerivedMembers(Sema& sema, NominalDecl& nominal, Name name);
/// Gives a `lazy` or wrapped variable its accessors and storage, once. For any other, there is no storage.
Backing expandStorage(Sema& sema, VarDecl& variable);

}  // namespace apus
