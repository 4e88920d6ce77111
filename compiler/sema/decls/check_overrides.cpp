// The rules for overriding.
#include "sema/decls/checks.h"
#include "sema/decls/fix_its.h"
#include "sema/decls/overrides.h"
#include "sema/decls/witnesses.h"
#include "sema/objc/objc.h"
#include "sema/solver/rules.h"

namespace apus {
namespace {

StringRef effectsMismatch(const EffectsRepr& own, const EffectsRepr& base) {
  if (own.throws && !base.throws && !isPlainName(own.thrownType, "Never"))
    return "what this overrides cannot throw, so it cannot either";
  return own.isAsync && !base.isAsync ? "what this overrides is not 'async', so it cannot be either" : "";
}

/// Returns why `storage` cannot override `base`, or nothing.
std::string storageMismatch(Sema& sema, StorageDecl& storage, StorageDecl& base) {
  Type inherited = typeAsOverridden(sema, base, storage);
  Type own = withoutDynamicSelf(sema.types, sema.typeOf(storage));
  bool isBaseSettable = sema.isSettable(base) && sema.isSetterAccessible(base, siteOf(storage));
  if (isa<VarDecl>(storage) && !isSubtypeForOverride(sema, own, inherited, sema.signatureOf(&storage)))
    return message("'{0}' has type '{1}', but what it overrides has type '{2}'", storage.name, own,
                   inherited);
  auto* variable = dyn_cast<VarDecl>(&storage);
  if (variable &&
      (sema.hasStorage(storage) || variable->binding->initialValue || expandStorage(sema, *variable).storage))
    return message("'{0}' overrides a property, so it cannot have storage of its own", storage.name);
  for (Modifier strength : {Modifier::Weak, Modifier::Unowned})
    if (storage.has(strength) && !base.has(strength))
      return message("'{0}' has to hold its object as the superclass does", storage.name);
  if (storage.isObserved() && !isBaseSettable)
    return message("'{0}' is read-only in the superclass, so there is nothing to observe", storage.name);
  if (isBaseSettable && !sema.isSettable(storage))
    return message("cannot override mutable {0} with read-only {0} '{1}'", kindName(storage), storage.name);
  if (isBaseSettable && sema.types.withoutSendable(own) != sema.types.withoutSendable(inherited) &&
      !own->hasError() && !inherited->hasError())
    return message("'{0}' can be set to any '{1}' in the superclass, so it cannot narrow to '{2}'",
                   storage.name, inherited, own);
  if (isBaseSettable && storage.setterAccess != Access::Unwritten &&
      storage.setterAccess <
          std::min({base.setterAccess == Access::Unwritten ? Access::Public : base.setterAccess,
                    effectiveAccess(sema, base), effectiveAccess(sema, storage)}))
    return "this setter is less visible than the one that it overrides";
  return effectsMismatch(effectsOf(storage), effectsOf(base)).str();
}

std::string functionMismatch(Sema& sema, FuncDecl& function, FuncDecl& base) {
  if (StringRef complaint = effectsMismatch(function.effects, base.effects); !complaint.empty())
    return complaint.str();
  const auto* own = cast<FunctionType>(sema.typeOf(function));
  Type thrown = cast<FunctionType>(typeAsOverridden(sema, base, function))->thrown();
  if (own->traits.throws && base.effects.thrownType && !isa<ExistentialType>(thrown) &&
      !isSubtypeForOverride(sema, own->thrown(), thrown, sema.signatureOf(&function)))
    return message("what this overrides throws only '{0}'", thrown);
  if (isPlainName(base.resultRepr, "Self") && !mentionsName(function.resultRepr, "Self") &&
      !sema.isFinal(*sema.nominalOf(function.parent)))
    return "what this overrides returns 'Self', so it has to as well";
  if (isInitialiser(function) && isa<ExtensionDecl>(function.parent) && !objc::isMessage(sema, base))
    return "an extension cannot override an initializer";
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
  for (Decl* other : directMembers(sema, *sema.nominalOf(decl.parent), decl.name))
    if (other->loc < decl.loc && other->has(Modifier::Override) && !other->isImplicit &&
        sema.overriddenDecl(*other) == &base)
      return message("this class already overrides '{0}'", fullNameOf(base));
  if (overridesSeveral(sema, decl, base))
    return message("this would override two members of '{0}' at once", sema.nominalOf(base.parent)->name);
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

/// Adds what `decl`, which overrides nothing, may have been meant to.
void suggestOverridden(Sema& sema, Diagnostic& error, Decl& decl, NominalDecl& owner) {
  SmallVector<Decl*, 0> inherited;
  for (NominalDecl* base = superclassDecl(sema, owner); base; base = superclassDecl(sema, *base))
    llvm::copy_if(base->members, std::back_inserter(inherited),
                  [&](Decl* each) { return each->kind == decl.kind; });
  if (NominalDecl* superclass = superclassDecl(sema, owner))
    for (Decl* near : sema.lookupMember(*superclass, decl.name))
      if (near->kind == decl.kind && !near->isImplicit)
        error.note(near->loc,
                   !sema.isAccessible(*near, siteOf(decl)) ? "'{0}' is not visible to this subclass"
                   : near->isStatic() != decl.isStatic()
                       ? "'{0}' differs in whether it belongs to the type or to an instance"
                       : "'{0}' has the type '{1}'",
                   fullNameOf(*near), sema.typeOf(*near));
  if (!error.notes.empty()) return;
  if (Decl* meant = closestSpelling(decl.name, inherited); meant && meant->name != decl.name)
    error.note(meant->loc, "did you mean '{0}'?", meant->name)
        .fixIt({decl.loc, decl.loc.advanced(decl.name.text().size())}, meant->name.text());
  else
    offerInstead(sema, error, decl, "override");
}

/// Whether the requirement `decl` is `base` again, but for what it throws and whether it can be set.
bool restates(Sema& sema, Decl& decl, Decl& base) {
  if (!isRequirement(base) || base.kind != decl.kind || base.isStatic() != decl.isStatic() ||
      !haveSameLabels(decl, base) || effectsOf(decl).isAsync != effectsOf(base).isAsync)
    return false;
  Type own = sema.typeOf(decl), inherited = typeAsOverridden(sema, base, decl);
  if (!inherited || isa<VarDecl>(decl)) return own == inherited;
  return own->children.drop_back() == inherited->children.drop_back();
}

void checkRestatement(Sema& sema, Decl& decl, NominalDecl& protocol) {
  if (isInLibrary(decl) || decl.attribute("_nonoverride")) return;
  DeclList namesakes;
  for (NominalDecl* inherited : sema.inheritedProtocols(protocol))
    llvm::append_range(namesakes, directMembers(sema, *inherited, decl.name));
  if (decl.has(Modifier::Override) && namesakes.empty())
    report(sema, decl.loc, "no inherited protocol requires '{0}'", decl.name);
  for (Decl* base : namesakes) {
    if (!restates(sema, decl, *base)) continue;
    StringRef complaint = effectsMismatch(effectsOf(decl), effectsOf(*base));
    if (isa<StorageDecl>(decl) && sema.isSettable(*cast<StorageDecl>(base)) &&
        !sema.isSettable(cast<StorageDecl>(decl)))
      complaint = "an inherited protocol lets this be set, so it needs 'set' here too";
    if (!complaint.empty())
      return void(report(sema, decl.loc, "{0}", complaint).note(base->loc, "this is what it overrides"));
  }
}

}  // namespace

void checkOverride(Sema& sema, Decl& decl) {
  NominalDecl* owner = sema.nominalOf(decl.parent);
  if (!owner || !isa<FuncDecl, StorageDecl>(decl)) return;
  if (isRequirement(decl)) checkRestatement(sema, decl, *owner);
  if (!owner->isClass()) return;
  if (Decl* base = sema.overriddenDecl(decl)) {
    if (std::string complaint = mismatch(sema, decl, *base); !complaint.empty()) {
      Diagnostic& error =
          report(sema, decl.loc, "{0}", complaint).note(base->loc, "this is what it overrides");
      if (base->has(Modifier::Required) && !decl.has(Modifier::Required)) {
        if (!offerInstead(sema, error, decl, "override", "required"))
          offerModifier(sema, error, decl, "required");
      } else if (!decl.has(Modifier::Override) && !base->has(Modifier::Required) && !sema.isFinal(*base)) {
        offerModifier(sema, error, decl, "override");
      }
    } else if (decl.has(Modifier::Override) && base->has(Modifier::Required)) {
      sema.context.diagnostics.warning(decl.loc, "'required' already says 'override'");
    }
  } else if (decl.has(Modifier::Override) && !sema.typeOf(decl)->hasError()) {
    StringRef kind = hasKind(decl, FuncKind::Func) ? "method"
                     : isa<VarDecl>(decl)          ? "property"
                                                   : kindName(decl);
    Diagnostic& error =
        report(sema, decl.loc,
               isInitialiser(decl) ? "the superclass has no designated initializer like this to override"
                                   : "no superclass has a {0} like this to override",
               kind);
    suggestOverridden(sema, error, decl, *owner);
  }
}

}  // namespace apus
