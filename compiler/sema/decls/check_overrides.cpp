// The rules for overriding.
#include "sema/decls/checks.h"
#include "sema/decls/overrides.h"
#include "sema/objc/objc.h"

namespace apus {
namespace {

/// Returns why `storage` cannot override `base`, or nothing.
std::string storageMismatch(Sema& sema, StorageDecl& storage, StorageDecl& base) {
  Type inherited = typeAsOverridden(sema, base, storage);
  Type own = withoutDynamicSelf(sema.types, sema.typeOf(storage));
  bool isBaseSettable = sema.isSettable(base) && sema.isSetterAccessible(base, siteOf(storage));
  if (isa<VarDecl>(storage) && !isSubtypeForOverride(sema, own, inherited, sema.signatureOf(&storage)))
    return message("property '{0}' with type '{1}' cannot override a property with type '{2}'", storage.name,
                   own, inherited);
  if (isa<VarDecl>(storage) && sema.hasStorage(storage))
    return message("cannot override with a stored property '{0}'", storage.name);
  if (storage.isObserved() && !isBaseSettable)
    return message("cannot observe read-only property '{0}'; it can't change", storage.name);
  if (isBaseSettable && !sema.isSettable(storage))
    return message("cannot override mutable {0} with read-only {0} '{1}'", kindName(storage), storage.name);
  if (isBaseSettable && isa<VarDecl>(storage) && own != inherited && !own->hasError() &&
      !inherited->hasError())
    return message("cannot override mutable property '{0}' of type '{1}' with covariant type '{2}'",
                   storage.name, inherited, own);
  return {};
}

std::string functionMismatch(Sema& sema, FuncDecl& function, FuncDecl& base) {
  if (function.effects.throws && !base.effects.throws)
    return message("cannot override non-throwing {0} with throwing {0}", kindName(function));
  if (base.effects.rethrows && function.effects.throws && !function.effects.rethrows)
    return "override of 'rethrows' method should also be 'rethrows'";
  if (function.isFailable && !base.isFailable)
    return message("failable initializer '{0}' cannot override a non-failable initializer",
                   fullNameOf(function));
  if (base.has(Modifier::Required) && !function.has(Modifier::Required))
    return "'required' modifier must be present on all overrides of a required initializer";
  return {};
}

std::string mismatch(Sema& sema, Decl& decl, Decl& base) {
  StringRef kind = kindName(decl);
  if (auto* variable = dyn_cast<VarDecl>(&base); variable && variable->isLet && !base.has(Modifier::Final))
    return message("cannot override immutable 'let' property '{0}' with the getter of a 'var'", decl.name);
  if (isUnavailable(base) && !isUnavailable(decl) && !isInitialiser(decl))
    return message("cannot override '{0}' which has been marked unavailable", decl.name);
  if (base.has(Modifier::Static)) return message("cannot override {0}", kindName(base));
  if (base.has(Modifier::Final)) return message("{0} overrides a 'final' {0}", kind);
  if (!decl.has(Modifier::Override) && !base.has(Modifier::Required))
    return "overriding declaration requires an 'override' keyword";
  if (!isInitialiser(decl)) {
    bool isMessage = objc::isMessage(sema, base);
    if (isa<ExtensionDecl>(base.parent) && !isMessage)
      return message("non-@objc {0} '{1}' is declared in extension of '{2}' and cannot be overridden", kind,
                     fullNameOf(base), sema.nominalOf(base.parent)->name);
    if (isa<ExtensionDecl>(decl.parent) && !isMessage)
      return "overriding non-@objc declarations from extensions is not supported";
    if (base.file->module != decl.file->module && accessOf(base) != Access::Open &&
        accessOf(base) != Access::Internal)
      return message("overriding non-open {0} outside of its defining module", kind);
    Access needed =
        std::min(effectiveAccess(sema, base), effectiveAccess(sema, *sema.nominalOf(decl.parent)));
    if (accessOf(decl) < std::max(needed, Access::FilePrivate))
      return message("overriding {0} must be as accessible as its enclosing type", kind);
  }
  if (auto* storage = dyn_cast<StorageDecl>(&decl))
    return storageMismatch(sema, *storage, cast<StorageDecl>(base));
  return functionMismatch(sema, cast<FuncDecl>(decl), cast<FuncDecl>(base));
}

}  // namespace

void checkOverride(Sema& sema, Decl& decl) {
  NominalDecl* owner = sema.nominalOf(decl.parent);
  if (!owner || !owner->isClass() || !isa<FuncDecl, StorageDecl>(decl)) return;
  if (Decl* base = sema.overriddenDecl(decl)) {
    if (std::string complaint = mismatch(sema, decl, *base); !complaint.empty())
      report(sema, decl.loc, "{0}", complaint).note(base->loc, "overridden declaration is here");
  } else if (decl.has(Modifier::Override) && !sema.typeOf(decl)->hasError()) {
    StringRef kind = hasKind(decl, FuncKind::Func) ? "method"
                     : isa<VarDecl>(decl)          ? "property"
                                                   : kindName(decl);
    report(sema, decl.loc,
           isInitialiser(decl) ? "initializer does not override a designated initializer from its superclass"
                               : "{0} does not override any {0} from its superclass",
           kind);
  }
}

}  // namespace apus
