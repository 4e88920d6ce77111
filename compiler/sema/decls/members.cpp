// Facts about properties and methods.
#include "sema/decls/type_resolver.h"

namespace apus {
namespace {

/// The method itself, or the property or subscript that an accessor belongs to.
Decl& memberOf(FuncDecl& function) { return function.isAccessor() ? *function.parent : function; }

bool isReferenceType(const NominalDecl* nominal) { return nominal && nominal->isClass(); }

bool hasValueSemantics(Sema& sema, const Decl& member) {
  NominalDecl* owner = member.isMember() && !member.isStatic() ? sema.nominalOf(member.parent) : nullptr;
  return owner && !isReferenceType(owner) && !(owner->isProtocol() && sema.requiresClass(*owner));
}

Type resultBuilderAttribute(Sema& sema, Decl& decl) {
  for (const Attribute& attribute : decl.attributes) {
    if (!attribute.customType) continue;
    Site site{decl.file, isa<ParamDecl>(decl) ? decl.parent : &decl};
    NominalDecl* nominal = namedNominal(sema, *attribute.customType, site);
    if (nominal && nominal->attribute("resultBuilder"))
      return sema.resolveType(*attribute.customType, site, /*allowsPlaceholders=*/true);
  }
  return nullptr;
}

}  // namespace

ArrayRef<VarDecl*> Sema::storedProperties(NominalDecl& nominal) {
  if (const auto& known = state->of(nominal).storedProperties) return *known;
  SmallVector<VarDecl*, 8> stored;
  if (VarDecl* queue = actorQueueOf(nominal)) stored.push_back(queue);
  for (Decl* member : nominal.members) {
    auto* variable = dyn_cast<VarDecl>(member);
    if (!variable || variable->isStatic()) continue;
    if (VarDecl* backing = expandStorage(*this, *variable).storage) variable = backing;
    if (hasStorage(*variable)) stored.push_back(variable);
  }
  return state->of(nominal).storedProperties.emplace(context.arena.copy(stored));
}

ArrayRef<EnumCaseDecl*> Sema::casesOf(NominalDecl& nominal) {
  auto& known = state->of(nominal).cases;
  if (known) return *known;
  SmallVector<EnumCaseDecl*, 16> cases;
  for (Decl* member : nominal.members)
    if (auto* enumCase = dyn_cast<EnumCaseDecl>(member)) cases.push_back(enumCase);
  return known.emplace(context.arena.copy(cases));
}

ParamDecl* Sema::selfParam(FuncDecl& function) {
  Decl& member = memberOf(function);
  if (!member.isMember() || function.funcKind == FuncKind::Closure) return nullptr;
  if (ParamDecl* known = state->selfParams.lookup(&function)) return known;

  auto* self = context.arena.make<ParamDecl>(function.loc);
  self->name = context.name("self");
  self->parent = &function;
  self->file = function.file;
  self->isImplicit = true;

  Type type = signatureOf(&function).reduce(typeOf(*member.parent));
  NominalDecl* owner = nominalOf(member.parent);
  bool isInClass = isReferenceType(owner);
  Type opened = isInClass ? openedSelfOf(function) : nullptr;
  if (isInClass && hasDynamicSelf(function)) type = opened ? opened : types.dynamicSelf(type);
  self->type = member.isStatic() && !isInitialiser(member) ? types.metatype(type) : type;
  if (isMutating(function)) self->passing = Passing::InOut;
  if (function.has(Modifier::Consuming)) self->passing = Passing::Consuming;
  self->isLet = self->passing == Passing::Default && (isInClass || !isInitialiser(function));
  return state->selfParams[&function] = self;
}

bool Sema::isMutating(FuncDecl& function) {
  Decl& member = memberOf(function);
  if (!member.isMember() || member.isStatic() || isInitialiser(function)) return false;
  if (function.has(Modifier::Mutating)) return !isReferenceType(nominalOf(member.parent));
  bool writes =
      function.isAccessor() && function.funcKind != FuncKind::Getter && function.funcKind != FuncKind::Read;
  return writes && !function.has(Modifier::NonMutating) && hasValueSemantics(*this, member);
}

/// Gives a `lazy` or wrapped property its accessors, which the questions below are about.
static StorageDecl& expanded(Sema& sema, StorageDecl& storage) {
  if (storage.kind == DeclKind::Var && storage.isMember()) expandStorage(sema, cast<VarDecl>(storage));
  return storage;
}

bool Sema::isSettable(StorageDecl& storage) {
  if (expanded(*this, storage).isComputed() || isa<SubscriptDecl>(storage))
    return storage.setter || storage.modify;
  const auto* param = dyn_cast<ParamDecl>(&storage);
  return !cast<VarDecl>(storage).isLet ||
         (param && (param->passing == Passing::InOut || param->passing == Passing::Consuming));
}

bool Sema::isGetterMutating(StorageDecl& storage) {
  FuncDecl* reader = expanded(*this, storage).getter ? storage.getter : storage.read;
  return reader && isMutating(*reader);
}

bool Sema::isSetterMutating(StorageDecl& storage) {
  FuncDecl* writer = expanded(*this, storage).setter ? storage.setter : storage.modify;
  return writer ? isMutating(*writer) : hasValueSemantics(*this, storage);
}

bool Sema::hasStorage(StorageDecl& storage) {
  return isa<VarDecl>(storage) && !expanded(*this, storage).isComputed() && !isRequirement(storage) &&
         !(storage.has(Modifier::Override) && storage.isObserved());
}

bool Sema::isImplicitlyUnwrapped(const Decl& decl) {
  if (const auto* function = dyn_cast<FuncDecl>(&decl)) {
    if (function->isImplicitlyUnwrapped) return true;
    if (function->isAccessor()) return isImplicitlyUnwrapped(*decl.parent);
  }
  if (isa<ParamDecl>(decl) && isa_and_nonnull<FuncDecl>(decl.parent) &&
      cast<FuncDecl>(decl.parent)->isAccessor())
    return decl.name != "self" && isImplicitlyUnwrapped(*decl.parent);
  return hasSugar(resultReprOf(decl), Sugar::ImplicitlyUnwrapped);
}

bool Sema::isFinal(const Decl& decl) {
  if (decl.has(Modifier::Final) || decl.has(Modifier::Static)) return true;
  if (isa<NominalDecl>(decl) || !decl.parent) return false;
  if (isa<StorageDecl>(decl.parent)) return isFinal(*decl.parent);
  if (const auto* variable = dyn_cast<VarDecl>(&decl); variable && variable->isLet) return true;
  NominalDecl* owner = nominalOf(decl.parent);
  return owner && owner->has(Modifier::Final);
}

bool Sema::isDesignated(FuncDecl& initialiser) {
  // A derived one lies where its conformance is stated.
  const Decl* owner = initialiser.isImplicit ? nominalOf(initialiser.parent) : initialiser.parent;
  return isInitialiser(initialiser) && owner && owner->kind == DeclKind::Class &&
         !initialiser.has(Modifier::Convenience);
}

VarDecl* Sema::memberwiseProperty(const ParamDecl& param) {
  return state->memberwiseProperties.lookup(&param);
}

/// Whether `written` is an optional, or a tuple of them.
static bool startsAsNil(TypeRepr* written) {
  if (auto* tuple = dyn_cast_or_null<TupleRepr>(written))
    return !tuple->elements.empty() &&
           llvm::all_of(tuple->elements, [](const TupleElementRepr& each) { return startsAsNil(each.type); });
  return hasSugar(written, Sugar::Optional) || hasSugar(written, Sugar::ImplicitlyUnwrapped);
}

bool hasDefaultValue(const VarDecl& variable) {
  if (variable.binding && variable.binding->initialValue) return true;
  return !variable.isLet && startsAsNil(variable.typeRepr);
}

Type Sema::resultBuilderOf(Decl& decl) {
  if (Type own = resultBuilderAttribute(*this, decl)) return own;
  if (auto* storage = dyn_cast<StorageDecl>(&decl); storage && storage->getter)
    if (Type own = resultBuilderAttribute(*this, *storage->getter)) return own;
  if (hasKind(decl, FuncKind::Getter)) return resultBuilderOf(*decl.parent);
  if (auto* param = dyn_cast<ParamDecl>(&decl)) {
    VarDecl* property = memberwiseProperty(*param);
    return property ? resultBuilderAttribute(*this, *property) : nullptr;
  }
  NominalDecl* owner = nominalOf(decl.parent);
  if (!owner || owner->isProtocol() || isInLibrary(decl) ||
      (isa<VarDecl>(decl) && hasStorage(cast<VarDecl>(decl))))
    return nullptr;
  for (NominalDecl* protocol : allProtocols(*this, *owner)) {
    if (isInLibrary(*protocol)) continue;
    for (Decl* requirement : directMembers(*this, *protocol, decl.name))
      if (isRequirement(*requirement) && requirement->kind == decl.kind && haveSameLabels(*requirement, decl))
        if (Type builder = resultBuilderAttribute(*this, *requirement))
          return signatureOf(&decl).reduce(types.substitute(builder, typeOf(*owner)));
  }
  return nullptr;
}

}  // namespace apus
