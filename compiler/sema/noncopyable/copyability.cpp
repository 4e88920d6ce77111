// Which types can be copied.
#include "sema/decls/type_resolver.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

bool isSuppression(TypeRepr* repr) {
  bool found = false;
  forEachRepr(repr, [&](TypeRepr& each) {
    found |= isa<SugarRepr>(each) && hasSugar(&each, Sugar::Suppressed) && mentionsName(&each, "Copyable");
  });
  return found;
}

/// Whether it is copyable when its arguments are.
bool isConditionallyCopyable(Sema& sema, NominalDecl& nominal) {
  if (&nominal == sema.known(Known::Optional) || (isInLibrary(nominal) && nominal.name == "Result"))
    return true;
  return suppressesCopying(nominal) &&
         llvm::any_of(extensionsOf(sema, nominal), [](ExtensionDecl* extension) {
           return llvm::any_of(extension->inherited,
                               [](TypeRepr* repr) { return isPlainName(repr, "Copyable"); });
         });
}

/// The marker protocol by which an existential type says `~Copyable`.
constexpr llvm::StringLiteral markerName = "_Noncopyable";

}  // namespace

Type withSuppression(Sema& sema, TypeRepr* repr, Type type) {
  const auto* existential = dyn_cast<ExistentialType>(type);
  if (!existential || existential->isClassBound || !isSuppression(repr)) return type;
  SmallVector<NominalDecl*, 4> protocols(existential->protocols);
  protocols.push_back(cast<NominalDecl>(&sema.libraryDecl(markerName)));
  SmallVector<std::pair<Name, Type>, 2> constraints;
  for (auto [name, argument] : llvm::zip(existential->constrained, existential->children))
    constraints.emplace_back(name, argument);
  return sema.types.existential(protocols, false, nullptr, constraints);
}

bool suppressesCopying(const ContainerDecl& decl) { return llvm::any_of(decl.inherited, isSuppression); }

bool requiresCopying(const NominalDecl& protocol) {
  return !isMarkerProtocol(protocol) && !suppressesCopying(protocol);
}

bool acceptsNoncopyable(Sema& sema, const GenericParamType& param, const Decl* site) {
  const GenericParamDecl& decl = *param.decl;
  // An extension requires its type's parameters to be copyable again, unless it says otherwise; a member, if
  // it says so.
  auto restores = [&](const RequirementRepr& each) {
    return isPlainName(each.subject, decl.name.text()) && isPlainName(each.constraint, "Copyable");
  };
  for (; site && site != decl.parent && !isa<ExtensionDecl>(site); site = site->parent)
    if (isa<GenericDecl>(site) && llvm::any_of(cast<GenericDecl>(site)->whereClause, restores)) return false;
  if (!site) site = decl.parent;
  if (!isa_and_nonnull<GenericDecl>(site)) return false;
  auto suppresses = [&](const RequirementRepr& each) {
    return isPlainName(each.subject, decl.name.text()) && isSuppression(each.constraint);
  };
  if (llvm::any_of(cast<GenericDecl>(site)->whereClause, suppresses)) return true;
  if (site != decl.parent) return false;
  return site->kind == DeclKind::Protocol ? suppressesCopying(*cast<NominalDecl>(site))
                                          : isSuppression(decl.constraint);
}

bool isNoncopyable(Sema& sema, Type type, const Decl* site) {
  if (const auto* param = dyn_cast<GenericParamType>(type)) return acceptsNoncopyable(sema, *param, site);
  if (const auto* existential = dyn_cast<ExistentialType>(type))
    return llvm::any_of(existential->protocols, [](NominalDecl* each) { return each->name == markerName; });
  NominalDecl* nominal = type->nominal();
  if (!nominal && !isa<TupleType, OpenedType>(type)) return false;
  if (nominal && !isConditionallyCopyable(sema, *nominal))
    return !nominal->isClass() && suppressesCopying(*nominal);
  return llvm::any_of(type->children, [&](Type argument) { return isNoncopyable(sema, argument, site); });
}

bool Sema::allowsCopyability(Conformance& conformance, Substitutions arguments) {
  if (!state->hasSuppression || isInLibrary(*conformance.context)) return true;
  for (auto [param, argument] : llvm::zip(signatureOf(conformance.nominal).params, arguments))
    if (!argument->contains(TypeKind::GenericParam) && isNoncopyable(*this, argument, nullptr) &&
        !acceptsNoncopyable(*this, *cast<GenericParamType>(param), conformance.context))
      return false;
  return true;
}

static bool isPlainData(Sema& sema, Type type, DenseSet<Type>& seen) {
  NominalDecl* nominal = type->nominal();
  if (isa<TupleType>(type))
    return llvm::all_of(type->children, [&](Type each) { return isPlainData(sema, each, seen); });
  if (const auto* function = dyn_cast<FunctionType>(type))
    return function->traits.convention == Convention::C;
  if (!nominal)
    return isa<BuiltinType>(type) ? cast<BuiltinType>(type)->builtin <= BuiltinKind::RawPointer
                                  : type->isAnyMetatype() || type->hasError();
  auto isPlainField = [&](VarDecl* each) {
    return each->has(Modifier::UnownedUnsafe) || isPlainData(sema, sema.types.fieldType(type, *each), seen);
  };
  auto isPlainCase = [&](EnumCaseDecl* each) {
    Type payload = sema.types.caseStorageType(type, *each);
    return !payload || isPlainData(sema, payload, seen);
  };
  // A type that contains itself is reported on its own.
  if (!seen.insert(type).second) return true;
  return !nominal->isClass() && !valueDeinitialiser(*nominal) &&
         llvm::all_of(sema.storedProperties(*nominal), isPlainField) &&
         llvm::all_of(sema.casesOf(*nominal), isPlainCase);
}

bool isPlainData(Sema& sema, Type type) {
  DenseSet<Type> seen;
  return isPlainData(sema, type, seen);
}

FuncDecl* valueDeinitialiser(const NominalDecl& nominal) {
  if (!nominal.isStruct() || !suppressesCopying(nominal)) return nullptr;
  const auto* found =
      llvm::find_if(nominal.members, [](Decl* member) { return hasKind(*member, FuncKind::Deinit); });
  return found == nominal.members.end() ? nullptr : cast<FuncDecl>(*found);
}

}  // namespace apus
