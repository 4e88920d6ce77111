// A declaration's head may mention only what is at least as visible as it.
#include "sema/decls/checks.h"

namespace apus {
namespace {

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
    if (!used || hasReported || isa<ModuleDecl, GenericParamDecl>(used) ||
        effectiveAccess(sema, *used) >= own)
      return;
    hasReported = true;
    Access needed = effectiveAccess(sema, *used);
    StringRef written = spelling(accessOf(*used) < own ? accessOf(*used) : needed);
    std::string what =
        message("its {0} uses {1} {2} type", role, written == "internal" ? "an" : "a", written);
    Diagnostic& error = decl.access == Access::Unwritten
                            ? report(sema, decl.loc, "{0} must be declared {1} because {2}", kindName(decl),
                                     spelling(needed), what)
                            : report(sema, decl.loc, "{0} cannot be declared {1} because {2}", kindName(decl),
                                     spelling(decl.access), what);
    error.note(used->loc, "type declared here");
  }

 private:
  Sema& sema;
  Decl& decl;
  Access own;
  bool hasReported = false;
};

}  // namespace

Access effectiveAccess(Sema& sema, const Decl& decl) {
  if (decl.isLocal()) return Access::Private;
  Access own = std::min(accessOf(decl), Access::Public);
  NominalDecl* owner = sema.nominalOf(decl.parent);
  return owner ? std::min(own, effectiveAccess(sema, *owner)) : std::max(own, Access::FilePrivate);
}

void checkAccess(Sema& sema, Decl& decl) {
  if (isa<ExtensionDecl>(decl)) return;
  AccessCheck access(sema, decl);
  for (ParamDecl* param : paramsOf(decl)) access.check(param->typeRepr, "parameter");
  access.check(resultReprOf(decl), isa<VarDecl>(decl) ? "type" : "result");
  if (auto* alias = dyn_cast<TypeAliasDecl>(&decl)) access.check(alias->underlying, "underlying type");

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
        access.check(entry.decl, nominal->isProtocol() ? "inheritance clause"
                                 : nominal->isEnum()   ? "raw type"
                                                       : "superclass");
}

}  // namespace apus
