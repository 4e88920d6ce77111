// Turns types as written into types.
#pragma once

#include "sema/decls/state.h"

namespace apus {

struct ResolutionOptions {
  /// Takes `T.Name` on trust and reduces nothing, so that it can be used to build generic signatures.
  bool isStructural = false;
  /// Reports nothing: for looking at a witness while an associated type is being inferred.
  bool isTentative = false;
  bool allowsPlaceholders = false;
  /// For an inheritance clause, which sees its type's generic parameters but not its members.
  bool skipsMembers = false;
  /// Gets the requirements that generic arguments must meet.
  SmallVectorImpl<Requirement>* inferred = nullptr;
};

struct ResolvedParam {
  Type type;
  ParamFlags flags;
};

class TypeResolver {
 public:
  TypeResolver(Sema& sema, Site site, ResolutionOptions options = {})
      : sema(sema), types(sema.types), site(site), options(options), isUnderEach(site.isInExpansion) {}

  /// The result is not reduced.
  Type resolve(TypeRepr& repr);
  Type resolveReduced(TypeRepr& repr) { return reduce(resolve(repr)); }
  ResolvedParam resolveParam(TypeRepr& repr, Passing passing, bool isVariadic);
  /// The thrown type that `effects` names, or null.
  Type resolveThrown(const EffectsRepr& effects);
  /// Appends what `subject: constraint` means.
  void addConstraint(Type subject, TypeRepr& constraint, SmallVectorImpl<Requirement>& requirements);
  void addWhereClause(ArrayRef<RequirementRepr> clause, SmallVectorImpl<Requirement>& requirements);

  /// The member type that `repr` names in `base`, or null if there is none.
  Type memberType(Type base, const NamedRepr& repr);

 private:
  // type_resolver.cpp
  Type resolveNested(TypeRepr& repr);
  Type resolveTuple(TupleRepr& repr);
  Type resolveFunction(FunctionRepr& repr);
  Type resolveSugar(SugarRepr& repr);
  Type resolveComposition(CompositionRepr& repr);
  Type resolveAttributed(AttributedRepr& repr);
  Type reduce(Type type);

  // pack_resolver.cpp
  /// An element of a tuple or of generic arguments, where an expansion may be.
  Type resolveElement(TypeRepr& repr);
  Type resolveEach(SugarRepr& repr);
  /// The expansion of whatever `resolvePattern` returns.
  Type resolveExpansion(SourceLoc loc, function_ref<Type()> resolvePattern);
  /// Requires that the packs in `sides`, which are expanded together, are equally long. Returns one of them.
  Type unifyShapes(ArrayRef<Type> sides, SourceLoc loc);
  /// Appends the arguments in `repr` for `params`, of which one is a pack. Returns false after an error.
  bool addVariadicArguments(ArrayRef<GenericParamDecl*> params, const NamedRepr& repr,
                            SmallVectorImpl<Type>& arguments);

  // type_lookup.cpp
  Type resolveNamed(NamedRepr& repr);
  Type resolveQualified(NamedRepr& repr);
  Type resolveSelf(NamedRepr& repr);
  Type lookupInScope(Decl& scope, const NamedRepr& repr, bool isFromProtocols);
  Decl* chooseMember(ArrayRef<Decl*> candidates, Type base);
  SmallVector<NominalDecl*, 8> boundingDecls(Type abstract);

  // named_types.cpp
  Type typeOfMember(Decl& member, Type base, const NamedRepr& repr);
  /// The type that `decl` declares, given the arguments of its context and those in `repr`.
  Type apply(Decl& decl, ArrayRef<Type> outerArguments, const NamedRepr& repr);
  void checkAvailable(Decl& decl, const NamedRepr& repr);
  Type applyProtocol(NominalDecl& protocol, const NamedRepr& repr);
  Type aliasedType(TypeAliasDecl& alias);
  void noteArguments(Decl& generic, ArrayRef<Type> arguments, SourceLoc loc);

  template <class... Args>
  Type fail(SourceLoc loc, StringRef pattern, const Args&... args) {
    if (!options.isTentative) sema.context.diagnostics.error(loc, pattern, args...);
    return types.error();
  }

  Sema& sema;
  TypeContext& types;
  Site site;
  ResolutionOptions options;
  bool isUnderEach;
};

/// The type declaration or module that `repr` names, found without forming a type; or null.
Decl* findTypeDecl(Sema& sema, NamedRepr& repr, Site site);
/// The one struct, enum, class or protocol that `repr` names, through any aliases; or null.
NominalDecl* namedNominal(Sema& sema, TypeRepr& repr, Site site);

/// Whether `repr`, or the type alias that it names, starts with `any`.
bool spellsAny(Sema& sema, TypeRepr& repr, Site site);
/// Calls `action` on `repr` and everything within it, outermost first.
void forEachRepr(TypeRepr* repr, function_ref<void(TypeRepr&)> action);
/// Whether `name` occurs in `repr`, qualified or not.
bool mentionsName(TypeRepr* repr, StringRef name);
bool mentionsSome(TypeRepr* repr);
/// Whether `repr` is just `name`.
bool isPlainName(const TypeRepr* repr, StringRef name);
/// `repr` without attributes or parentheses.
TypeRepr* strippedRepr(TypeRepr* repr);
bool hasSugar(TypeRepr* repr, Sugar sugar);
/// Whether `repr`, which may be null, starts with `@name`.
bool hasAttribute(const TypeRepr* repr, StringRef name);
/// The written type of a variable, or of a function's or subscript's result; or null.
TypeRepr* resultReprOf(const Decl& decl);
/// Makes syntax that stands for whatever `compute` returns when it is resolved.
TypeRepr* makeComputedRepr(Sema& sema, SourceLoc loc, std::function<Type()> compute);

}  // namespace apus
