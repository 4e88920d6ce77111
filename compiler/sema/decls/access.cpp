// Who may use a declaration.
#include "sema/decls/state.h"
#include "sema/solver/availability.h"

namespace apus {
namespace {

bool importsTestably(const SourceFile& file, const ModuleDecl& module) {
  return llvm::any_of(file.imports, [&](ImportDecl* import) {
    return import->module == &module && import->attribute("testable");
  });
}

bool permits(Sema& sema, Access access, const Decl& decl, Site site) {
  // The library does not see what users add to its types.
  if (site.file->module->isLibrary && decl.file && !isInLibrary(decl)) return false;
  if (access >= Access::Public || decl.isLocal()) return true;
  if (access == Access::Package && decl.file->module->packageName == site.file->module->packageName)
    return true;
  if (access >= Access::Internal)
    return decl.file->module == site.file->module || importsTestably(*site.file, *decl.file->module);
  if (decl.file != site.file) return false;
  if (access == Access::FilePrivate || !decl.parent) return true;
  NominalDecl* owner = sema.nominalOf(decl.parent);
  for (const Decl* scope = site.decl; scope;) {
    NominalDecl* nominal = sema.nominalOf(scope);
    if (scope == decl.parent || (owner && nominal == owner)) return true;
    // An extension of a nested type lies inside the types around that one.
    scope = nominal && nominal->file == site.file ? nominal->parent : scope->parent;
  }
  return false;
}

}  // namespace

Access accessOf(const Decl& decl) {
  if (decl.access != Access::Unwritten) return decl.access;
  if (isa<ModuleDecl, GenericParamDecl>(decl)) return Access::Public;
  if (!decl.parent) return Access::Internal;
  if (isa<StorageDecl>(decl.parent)) return accessOf(*decl.parent);
  bool followsParent = isa<EnumCaseDecl>(decl) || isRequirement(decl) || isa<ExtensionDecl>(decl.parent);
  return followsParent ? std::clamp(accessOf(*decl.parent), Access::FilePrivate, Access::Public)
                       : Access::Internal;
}

StringRef spelling(Access access) {
  constexpr const char* spellings[] = {"", "private", "fileprivate", "internal", "package", "public", "open"};
  return spellings[static_cast<int>(access)];
}

bool isUnavailable(const Decl& decl) {
  return availabilityOf(decl).isUnavailable || (decl.parent && isUnavailable(*decl.parent));
}

bool Sema::isAccessible(const Decl& decl, Site site) { return permits(*this, accessOf(decl), decl, site); }

bool Sema::isSetterAccessible(const StorageDecl& decl, Site site) {
  return permits(*this, decl.setterAccess == Access::Unwritten ? accessOf(decl) : decl.setterAccess, decl,
                 site);
}

}  // namespace apus
