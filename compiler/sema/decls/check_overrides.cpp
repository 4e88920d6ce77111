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
    return message("'{0}' has type '{1}', but what it overrides has type '{2}'", storage.name, own,
                   inherited);
  if (isa<VarDecl>(storage) && sema.hasStorage(storage))
    return message("'{0}' overrides a property, so it cannot have storage of its own", storage.name);
  if (storage.isObserved() && !isBaseSettable)
    return message("'{0}' is read-only in the superclass, so there is nothing to observe", storage.name);
  if (isBaseSettable && !sema.isSettable(storage))
    return message("cannot override mutable {0} with read-only {0} '{1}'", kindName(storage), storage.name);
  if (isBaseSettable && isa<VarDecl>(storage) && own != inherited && !own->hasError() &&
      !inherited->hasError())
    return message("'{0}' can be set to any '{1}' in the superclass, so it cannot narrow to '{2}'",
                   storage.name, inherited, own);
  return {};
}

std::string functionMismatch(Sema& sema, FuncDecl& function, FuncDecl& base) {
  if (function.effects.throws && !base.effects.throws)
    return message("cannot override non-throwing {0} with throwing {0}", kindName(function));
  if (base.effects.rethrows && function.effects.throws && !function.effects.rethrows)
    return "what this overrides is 'rethrows', so it cannot be 'throws'";
  if (function.isFailable && !base.isFailable)
    return message("'{0}' cannot fail in the superclass, so it cannot fail here", fullNameOf(function));
  if (base.has(Modifier::Required) && !function.has(Modifier::Required))
    return "this overrides a required initializer, so it needs 'required'";
  return {};
}

std::string mismatch(Sema& sema, Decl& decl, Decl& base) {
  StringRef kind = kindName(decl);
  if (auto* variable = dyn_cast<VarDecl>(&base); variable && variable->isLet && !base.has(Modifier::Final))
    return message("'{0}' is a constant in the superclass, so it cannot be overridden", decl.name);
  if (isUnavailable(base) && !isUnavailable(decl) && !isInitialiser(decl))
    return message("'{0}' is unavailable in the superclass, so it cannot be overridden", decl.name);
  if (base.has(Modifier::Static)) return message("cannot override {0}", kindName(base));
  if (base.has(Modifier::Final)) return message("{0} overrides a 'final' {0}", kind);
  if (!decl.has(Modifier::Override) && !base.has(Modifier::Required))
    return "this replaces a member of the superclass, so it needs 'override'";
  if (!isInitialiser(decl)) {
    bool isMessage = objc::isMessage(sema, base);
    if (isa<ExtensionDecl>(base.parent) && !isMessage)
      return message("{0} '{1}' comes from an extension of '{2}', so only '@objc' lets it be overridden",
                     kind, fullNameOf(base), sema.nominalOf(base.parent)->name);
    if (isa<ExtensionDecl>(decl.parent) && !isMessage)
      return "overriding non-@objc declarations from extensions is not supported";
    if (base.file->module != decl.file->module && accessOf(base) != Access::Open &&
        accessOf(base) != Access::Internal)
      return message("this {0} is not open, so only its own module can override it", kind);
    Access needed =
        std::min(effectiveAccess(sema, base), effectiveAccess(sema, *sema.nominalOf(decl.parent)));
    if (accessOf(decl) < std::max(needed, Access::FilePrivate))
      return message("this {0} is less visible than both its class and what it overrides", kind);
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
           isInitialiser(decl) ? "the superclass has no designated initializer like this to override"
                               : "{0} does not override any {0} from its superclass",
           kind);
  }
}

}  // namespace apus
