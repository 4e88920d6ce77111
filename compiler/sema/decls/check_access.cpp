// A declaration's head may mention only what is at least as visible as it.
#include "sema/decls/checks.h"
#include "sema/decls/wrappers.h"

namespace apus {
namespace {

/// The least access of the types in the `where` clause of `extension`, which limits that of its members.
Access accessOfConditions(Sema& sema, const ExtensionDecl& extension) {
  Access least = Access::Public;
  auto visit = [&](TypeRepr& each) {
    Decl* named =
        isa<NamedRepr>(each) ? findTypeDecl(sema, cast<NamedRepr>(each), {extension.file}) : nullptr;
    if (isa_and_nonnull<NominalDecl>(named)) least = std::min(least, effectiveAccess(sema, *named));
  };
  for (const RequirementRepr& requirement : extension.whereClause) forEachRepr(requirement.constraint, visit);
  return std::max(least, Access::FilePrivate);
}

/// The innermost of `decl` and the types around it that is a private member; otherwise null.
const Decl* privatePart(Sema& sema, const Decl* decl) {
  while (decl && !(decl->isMember() && decl->access == Access::Private)) decl = sema.nominalOf(decl->parent);
  return decl;
}

class AccessCheck {
 public:
  AccessCheck(Sema& sema, Decl& decl) : sema(sema), decl(decl), own(effectiveAccess(sema, decl)) {}

  void check(TypeRepr* repr, StringRef role) {
    Site site{decl.file, isa<NominalDecl>(decl) ? decl.parent : &decl};
    forEachRepr(repr, [&](TypeRepr& each) {
      auto* named = dyn_cast<NamedRepr>(&each);
      auto isOwnParam = [&] { return sema.declaresTypeName(decl, named->name, named->loc); };
      if (named && !isOwnParam()) check(findTypeDecl(sema, *named, site), role);
    });
  }

  void check(Decl* used, StringRef role) {
    if (!used || hasReported || isa<ModuleDecl, GenericParamDecl>(used)) return;
    Access limit = std::min(effectiveAccess(sema, *used), importedAccess(*used));
    if (limit < own)
      report(sema, decl.loc, "this {0} is {1}, but its {2} mentions '{3}', which is only {4}", kindName(decl),
             spelling(own), role, used->name, spelling(limit))
          .note(used->loc, "'{0}' is declared here", used->name);
    else if (isSeenBeyond(*used))
      report(sema, decl.loc, "this {0} can be seen where '{1}', which is private, cannot", kindName(decl),
             used->name);
    else if (decl.attribute("usableFromInline") && isExposed(sema, decl) && !isExposed(sema, *used))
      report(sema, decl.loc, "this {0} is '@usableFromInline', so '{1}' has to be too", kindName(decl),
             used->name);
    else
      return;
    hasReported = true;
  }

 private:
  /// Whether both are private, but `used` to a smaller part of the file.
  bool isSeenBeyond(const Decl& used) const {
    const Decl *outer = privatePart(sema, &decl), *hidden = privatePart(sema, &used);
    return outer && hidden && !sema.isAccessible(*hidden, {decl.file, outer->parent});
  }

  /// The widest access of the imports that bring `used` into the file.
  Access importedAccess(const Decl& used) const {
    Access widest = Access::Unwritten;
    for (ImportDecl* import : decl.file->imports)
      if (import->module == used.file->module)
        widest = std::max(widest, import->access == Access::Unwritten
                                      ? Access::Public
                                      : std::max(import->access, Access::FilePrivate));
    return widest == Access::Unwritten ? Access::Public : widest;
  }

  Sema& sema;
  Decl& decl;
  Access own;
  bool hasReported = false;
};

}  // namespace

Access effectiveAccess(Sema& sema, const Decl& decl) {
  if (decl.isLocal()) return Access::Private;
  Access own = std::min(accessOf(decl), Access::Public);
  if (const auto* extension = dyn_cast_or_null<ExtensionDecl>(decl.parent); extension && !isInLibrary(decl))
    own = std::min(own, accessOfConditions(sema, *extension));
  NominalDecl* owner = sema.nominalOf(decl.parent);
  return owner ? std::min(own, effectiveAccess(sema, *owner)) : std::max(own, Access::FilePrivate);
}

bool isExposed(Sema& sema, const Decl& decl) {
  if (decl.isLocal()) return isa<StorageDecl>(decl.parent) && isExposed(sema, *decl.parent);
  bool isMarked = decl.attribute("usableFromInline") || decl.attribute("inlinable") ||
                  decl.attribute("_alwaysEmitIntoClient");
  if (!isMarked && accessOf(decl) < Access::Package && !isa<EnumCaseDecl>(decl) && !isRequirement(decl))
    return false;
  NominalDecl* owner = sema.nominalOf(decl.parent);
  return !owner || isExposed(sema, *owner);
}

void checkImport(Sema& sema, ImportDecl& import) {
  if (import.modifiers != 0 || import.access == Access::Open)
    report(sema, import.loc, "an import takes only an access level, up to 'public'");
  if (!import.declName || !import.module) return;
  ArrayRef<Decl*> found = sema.lookupInModule(*import.module, import.declName);
  if (found.empty())
    return void(
        report(sema, import.loc, "module '{0}' has nothing called '{1}'", import.name, import.declName));
  // The library may declare a C type in another way than swiftc imports it.
  StringRef keywords = sema.context.sources.textOf({import.start, import.loc}).rtrim();
  bool wantsValue = keywords.ends_with("func") || keywords.ends_with("let") || keywords.ends_with("var");
  auto fits = [&](Decl* each) {
    if (wantsValue || !each->isTypeDecl()) return wantsValue && !each->isTypeDecl();
    return (isInLibrary(*each) && import.name != "Swift") || isa<TypeAliasDecl>(each) ||
           keywords.ends_with("typealias") || keywords.ends_with(kindName(*each));
  };
  if (llvm::none_of(found, fits))
    report(sema, import.loc, "the keyword after 'import' does not suit the {0} '{1}'", kindName(*found[0]),
           import.declName);
}

void checkAccess(Sema& sema, Decl& decl) {
  if (auto* extension = dyn_cast<ExtensionDecl>(decl.isMember() ? decl.parent : &decl);
      extension && decl.access > Access::FilePrivate)
    if (Access limit = accessOfConditions(sema, *extension); std::min(decl.access, Access::Public) > limit)
      return void(report(sema, decl.loc,
                         "this {0} cannot be {1}, since it is constrained by a type that is only {2}",
                         kindName(decl), spelling(decl.access), spelling(limit)));
  if (isa<ExtensionDecl>(decl)) {
    NominalDecl* extended = sema.nominalOf(&decl);
    auto* named = dyn_cast<NamedRepr>(cast<ExtensionDecl>(decl).extended);
    if (extended && named && named->name == extended->name && !sema.isAccessible(*extended, {decl.file}))
      report(sema, named->loc, "'{0}' is {1}, so it cannot be extended here", named->name,
             spelling(accessOf(*extended)));
    return;
  }
  AccessCheck access(sema, decl);
  for (ParamDecl* param : paramsOf(decl)) access.check(param->typeRepr, "parameter");
  access.check(resultReprOf(decl), isa<VarDecl>(decl) ? "type" : "result");
  if (auto* alias = dyn_cast<TypeAliasDecl>(&decl)) access.check(alias->underlying, "underlying type");

  if (auto* function = dyn_cast<FuncDecl>(&decl)) access.check(function->effects.thrownType, "thrown type");
  if (auto* associated = dyn_cast<AssociatedTypeDecl>(&decl)) {
    for (TypeRepr* bound : associated->inherited) access.check(bound, "bound");
    access.check(associated->defaultType, "default");
    for (const RequirementRepr& requirement : associated->whereClause)
      access.check(requirement.constraint, "generic requirement");
  }
  if (decl.kind == DeclKind::Var)
    for (const Attribute& wrapper : wrappersOf(sema, cast<VarDecl>(decl)))
      access.check(wrapperDecl(sema, wrapper, decl), "wrapper");

  if (auto* variable = dyn_cast<VarDecl>(&decl); variable && !variable->typeRepr) {
    anyWithin(sema.typeOf(decl), [&](Type each) {
      access.check(each->nominal(), "type");
      return false;
    });
  }
  if (auto* generic = dyn_cast<GenericDecl>(&decl)) {
    for (GenericParamDecl* param : generic->genericParams)
      access.check(param->constraint, "generic parameter");
    for (const RequirementRepr& requirement : generic->whereClause)
      access.check(requirement.constraint, "generic requirement");
  }
  if (auto* nominal = dyn_cast<NominalDecl>(&decl))
    for (const auto& entry : inheritedDecls(sema, *nominal).entries)
      if (nominal->isProtocol() || !entry.decl->isProtocol())
        access.check(isa<NamedRepr>(entry.repr) ? entry.repr : nullptr, nominal->isProtocol()
                                                                            ? "inheritance clause"
                                                                        : nominal->isEnum() ? "raw type"
                                                                                            : "superclass");
}

}  // namespace apus
