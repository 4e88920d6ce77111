// The rules for structs, enums, classes, protocols and extensions.
#include "sema/decls/checks.h"
#include "sema/decls/fix_its.h"
#include "sema/noncopyable/noncopyable.h"
#include "sema/solver/availability.h"

namespace apus {
namespace {

/// Returns why `type` cannot be entry `index` of the inheritance clause, or nothing.
std::string misplacedInheritance(Sema& sema, ContainerDecl& container, Type type, size_t index) {
  NominalDecl& nominal = *sema.nominalOf(&container);
  const auto* existential = dyn_cast<ExistentialType>(type);
  if (isa<ExtensionDecl>(container) && nominal.isProtocol())
    return message("an extension cannot make protocol '{0}' inherit from anything", nominal.name);
  if (existential && existential->isClassBound && existential->protocols.empty() &&
      container.kind != DeclKind::Protocol && container.kind != DeclKind::Class)
    return "'AnyObject' can be listed only by a protocol or a class";
  if (existential && existential->superclass() && !nominal.isProtocol() && container.kind != DeclKind::Class)
    return message("inheritance from non-protocol type '{0}'", existential->superclass());
  if (existential) return {};

  bool isClass = type->isClass();
  if (container.kind == DeclKind::Enum)
    return index == 0 ? "" : message("put the raw type '{0}' before the enum's protocols", type);
  if (container.kind != DeclKind::Class && container.kind != DeclKind::Protocol)
    return message("inheritance from non-protocol type '{0}'", type);
  if (!isClass) return message("inheritance from non-protocol, non-class type '{0}'", type);

  NominalDecl& base = *type->nominal();
  if (nominal.isActor || base.isActor) return "an actor has no superclass and no subclasses";
  NominalDecl* superclass = superclassDecl(sema, nominal);
  if (!superclass) return {};
  if (nominal.isProtocol()) {
    bool areRelated =
        sema.types.asInstanceOf(type, *superclass) || sema.types.asInstanceOf(sema.typeOf(*superclass), base);
    return areRelated ? "" : message("no class inherits from both '{0}' and '{1}'", superclass->name, type);
  }
  if (superclass != &base)
    return message("no class inherits from both '{0}' and '{1}'", superclass->name, type);
  if (llvm::any_of(type->children, llvm::IsaPred<PackType>))
    return "a class that is generic over a pack cannot be subclassed";
  if (index != 0) return message("put the superclass '{0}' before the class's protocols", type);
  if (base.has(Modifier::Final)) return message("inheritance from a final class '{0}'", type);
  if (nominal.access == Access::Open && base.access == Access::Public)
    return message("an open class needs an open superclass, but '{0}' is only public", type);
  if (base.file->module != nominal.file->module && accessOf(base) == Access::Public)
    return message("'{0}' is not open, so only its own module can subclass it", type);
  return {};
}

void checkConformanceAttributes(Sema& sema, ContainerDecl& container, TypeRepr& repr, Type type) {
  const auto* existential = dyn_cast<ExistentialType>(type);
  if (!existential || existential->protocols.size() != 1 || isInLibrary(container)) return;
  auto says = [&](StringRef name) { return hasAttribute(&repr, name); };
  NominalDecl &protocol = *existential->protocols[0], &nominal = *sema.nominalOf(&container);
  auto isImported = [&](Decl& decl) {
    ModuleDecl &home = *decl.file->module, &here = *container.file->module;
    return &home != &here && (!here.packageName || home.packageName != here.packageName);
  };
  Diagnostics& diagnostics = sema.context.diagnostics;
  bool isRetroactive = isImported(nominal) && isImported(protocol);
  auto* named = dyn_cast<NamedRepr>(&repr);
  if (says("unchecked") && &protocol != sema.known(Known::Sendable))
    diagnostics.warning(repr.loc, "'@unchecked' means something only for 'Sendable'");
  if (says("retroactive") && !isa<ExtensionDecl>(container))
    diagnostics.error(repr.loc, "'@retroactive' is only for a conformance in an extension");
  else if (says("retroactive") && !isRetroactive)
    diagnostics.warning(
        repr.loc, "this conformance is not retroactive, since the type or the protocol is declared here");
  else if (Conformance* used = sema.conformanceOf(nominal, protocol); isRetroactive && !says("retroactive") &&
                                                                      !(named && named->base) && used &&
                                                                      used->context == &container)
    diagnostics
        .warning(container.loc,
                 "both '{0}' and '{1}' are imported, so their owners could add this conformance too; write "
                 "'@retroactive' to accept that",
                 nominal.name, protocol.name)
        .fixIt({repr.loc, repr.loc}, "@retroactive ");
}

void checkSuppression(Sema& sema, ContainerDecl& container, TypeRepr& repr) {
  if (isa<ExtensionDecl>(container))
    report(sema, repr.loc, "'~' belongs on the type itself, not on an extension");
  else if (mentionsName(&repr, "Copyable") &&
           llvm::any_of(container.inherited, [](TypeRepr* each) { return isPlainName(each, "Copyable"); }))
    report(sema, repr.loc, "'Copyable' and '~Copyable' contradict each other");
}

/// Checks `BitwiseCopyable` and a conditional `Copyable`, which have no requirements to check.
void checkCopyingClaim(Sema& sema, ContainerDecl& container, TypeRepr& repr) {
  NominalDecl& nominal = *sema.nominalOf(&container);
  if (isPlainName(&repr, "Copyable")) {
    if (container.file != nominal.file && suppressesCopying(nominal))
      report(sema, container.loc, "only the file that declares '{0}' can make it copyable", nominal.name);
    if (FuncDecl* deinitialiser = valueDeinitialiser(nominal); deinitialiser && &container != &nominal)
      report(sema, deinitialiser->loc, "only a class, an actor or a noncopyable struct can have a 'deinit'");
    for (const RequirementRepr& each :
         &container != &nominal ? container.whereClause : ArrayRef<RequirementRepr>())
      if (each.isSameType ||
          !(mentionsName(each.constraint, "Copyable") || mentionsName(each.constraint, "Escapable")))
        report(sema, container.loc,
               "whether a type can be copied can depend only on whether its arguments can");
  }
  if (!isPlainName(&repr, "BitwiseCopyable")) return;
  if (nominal.isClass())
    return void(report(sema, container.loc,
                       "a reference to a class is more than its bytes, so it is not 'BitwiseCopyable'"));
  SmallVector<VarDecl*, 8> parts(sema.storedProperties(nominal));
  for (EnumCaseDecl* each : sema.casesOf(nominal)) llvm::append_range(parts, each->params);
  for (VarDecl* part : parts)
    if (Type type = sema.typeOf(*part); !type->contains(TypeKind::GenericParam) &&
                                        !part->has(Modifier::UnownedUnsafe) && !isPlainData(sema, type))
      report(sema, part->loc, "'{0}' is more than its bytes, so '{1}' cannot be 'BitwiseCopyable'", type,
             nominal.name);
}

/// Whether `repr` names a member of `container`, which cannot be found until it is known what that inherits.
bool needsOwnMembers(Sema& sema, ContainerDecl& container, TypeRepr& repr) {
  auto* named = dyn_cast<NamedRepr>(&repr);
  if (!named || !named->base || container.kind < DeclKind::Class) return false;
  NominalDecl* owner = namedNominal(sema, *named->base, {container.file, container.parent});
  while (owner && owner != &container) owner = superclassDecl(sema, *owner);
  return owner != nullptr;
}

void checkInheritanceClause(Sema& sema, ContainerDecl& container) {
  TypeResolver resolver(sema, siteOf(container), {.skipsMembers = container.kind != DeclKind::Protocol});
  for (auto [index, repr] : llvm::enumerate(container.inherited)) {
    if (hasSugar(repr, Sugar::Suppressed)) checkSuppression(sema, container, *repr);
    Type type = resolver.resolveReduced(*repr);
    if (type->hasError()) continue;
    if (needsOwnMembers(sema, container, *repr))
      report(sema, container.loc, "'{0}' cannot inherit from a type that is found through '{0}' itself",
             container.name);
    checkConformanceAttributes(sema, container, *repr, type);
    if (!isInLibrary(container) && !sema.nominalOf(&container)->isProtocol())
      checkCopyingClaim(sema, container, *repr);
    if (spellsAny(sema, *repr, {container.file, container.parent}))
      report(sema, repr->loc, "a constraint names a protocol itself; remove 'any'");
    // An entry is blamed for its place in the list, and the declaration for anything else.
    bool isOutOfPlace = index != 0 && (container.kind == DeclKind::Enum ||
                                       (container.kind >= DeclKind::Class && type->isClass()));
    if (std::string complaint = misplacedInheritance(sema, container, type, index); !complaint.empty())
      report(sema, isOutOfPlace ? repr->loc : container.loc, "{0}", complaint);
  }
}

// MARK: Values that contain themselves

/// The types that a value of `type` holds in place.
SmallVector<Type, 8> inlineParts(Sema& sema, Type type) {
  if (isa<TupleType>(type)) return SmallVector<Type, 8>(type->children);
  SmallVector<Type, 8> parts;
  NominalDecl* nominal = type->nominal();
  // The library's types matter only for what they are given.
  if (!nominal || nominal->isClass() || (isInLibrary(*nominal) && type->children.empty())) return parts;
  for (VarDecl* field : sema.storedProperties(*nominal)) parts.push_back(sema.types.fieldType(type, *field));
  for (EnumCaseDecl* each : sema.casesOf(*nominal))
    if (Type payload = sema.types.caseStorageType(type, *each)) parts.push_back(payload);
  return parts;
}

bool holdsInPlace(Sema& sema, Type type, NominalDecl& wanted, DenseSet<Type>& seen, unsigned depth = 0) {
  // Another type that grows without end is reported on its own.
  constexpr unsigned maxDepth = 200;
  if (type->nominal() == &wanted) return true;
  // Were `wanted` within a type that is within it, that type would contain itself.
  if (type->nominal() && type->children.empty() && sema.state->of(*type->nominal()).isKnownFinite)
    return false;
  if (depth == maxDepth || !seen.insert(type).second) return false;
  return llvm::any_of(inlineParts(sema, type),
                      [&](Type part) { return holdsInPlace(sema, part, wanted, seen, depth + 1); });
}

void checkFiniteSize(Sema& sema, NominalDecl& nominal) {
  DenseSet<Type> seen;
  Type self = sema.typeOf(nominal);
  for (VarDecl* field : sema.storedProperties(nominal)) {
    if (!holdsInPlace(sema, sema.storageTypeOf(*field), nominal, seen)) continue;
    report(sema, field->loc, "this property makes '{0}' contain itself, which a value cannot do", self);
    return;
  }
  for (EnumCaseDecl* each : sema.casesOf(nominal)) {
    Type payload = sema.types.caseStorageType(self, *each);
    if (!payload || !holdsInPlace(sema, payload, nominal, seen)) continue;
    Diagnostic& error =
        report(sema, nominal.loc, "enum '{0}' contains itself; mark it, or the case, 'indirect'", self);
    offerModifier(sema, error.note(each->loc, "recursive case here"), nominal, "indirect");
    return;
  }
  sema.state->of(nominal).isKnownFinite = true;
}

// MARK: Classes

/// The line after the last of those that are written, or after the head of the class.
SourceLoc placeForInitialiser(Sema& sema, NominalDecl& nominal) {
  SourceLoc last = nominal.loc;
  for (Decl* member : nominal.members)
    if (isInitialiser(*member)) last = std::max(member->loc, cast<FuncDecl>(member)->bodyRange.end);
  const SourceBuffer& buffer = sema.context.sources.bufferOf(nominal.loc);
  StringRef rest = buffer.text.drop_front(last.offset - buffer.start.offset);
  return rest.contains('\n') ? last.advanced(rest.find('\n') + 1) : nominal.closingBrace;
}

void checkInitialisers(Sema& sema, NominalDecl& nominal) {
  Name init = sema.context.name("init");
  ArrayRef<Decl*> all = sema.lookupMember(nominal, init);
  auto isDesignated = [&](Decl* each) {
    return isInitialiser(*each) && sema.isDesignated(*cast<FuncDecl>(each));
  };
  if (llvm::none_of(all, isDesignated)) {
    SmallVector<VarDecl*, 4> unset(sema.storedProperties(nominal));
    llvm::erase_if(unset, [](VarDecl* field) { return hasDefaultValue(*field); });
    if (unset.empty()) return;
    Diagnostic& error = report(sema, nominal.loc, "class '{0}' has no initializers", nominal.name);
    for (VarDecl* field : unset)
      error.note(field->loc, "'{0}' has no initial value, so no initializer is made for the class",
                 field->name);
    return;
  }
  NominalDecl* superclass = superclassDecl(sema, nominal);
  if (!superclass) return;
  for (Decl* base : sema.lookupMember(*superclass, init)) {
    auto provides = [&](Decl* own) { return own == base || findReplacedMember(sema, *own) == base; };
    if (base->has(Modifier::Required) && !isUnavailable(*base) && llvm::none_of(all, provides))
      report(sema, placeForInitialiser(sema, nominal),
             "a subclass of '{1}' has to define the required initializer '{0}'", fullNameOf(*base),
             superclass->name)
          .note(base->loc, "it is required here");
  }
}

// MARK: Protocols and nesting

void checkProtocol(Sema& sema, NominalDecl& protocol) {
  auto inheritsIt = [&](NominalDecl* other) {
    return llvm::any_of(inheritedDecls(sema, *other).entries,
                        [&](const auto& entry) { return entry.decl == &protocol; });
  };
  // Of the protocols on a cycle, the last is blamed.
  auto isLaterOnCycle = [&](NominalDecl* other) {
    return other->loc > protocol.loc && llvm::is_contained(sema.inheritedProtocols(*other), &protocol);
  };
  if ((inheritsIt(&protocol) || llvm::any_of(sema.inheritedProtocols(protocol), inheritsIt)) &&
      llvm::none_of(sema.inheritedProtocols(protocol), isLaterOnCycle))
    report(sema, protocol.loc, "protocol '{0}' refines itself", protocol.name);
  if (isMarkerProtocol(protocol) && !isInLibrary(protocol) &&
      llvm::any_of(protocol.members, llvm::IsaPred<FuncDecl, StorageDecl>))
    report(sema, protocol.loc, "a marker protocol cannot require any members");
  for (NominalDecl* inherited : isMarkerProtocol(protocol) && !isInLibrary(protocol)
                                    ? sema.inheritedProtocols(protocol)
                                    : ArrayRef<NominalDecl*>())
    if (!isMarkerProtocol(*inherited))
      report(sema, protocol.loc, "a marker protocol cannot inherit '{0}', which is not one", inherited->name);
  if (!genericParamsInScope(sema, protocol.parent).empty())
    report(sema, protocol.loc, "protocol '{0}' cannot lie inside something generic", protocol.name);
  for (Name name : protocol.primaryAssociatedTypes)
    if (llvm::none_of(lookupTypeMembers(sema, protocol, name), llvm::IsaPred<AssociatedTypeDecl>))
      report(sema, protocol.loc, "'{1}' has no associated type '{0}' to make primary", name, protocol.name);
  for (const Requirement& each : sema.requirementsOf(protocol))
    if (each.kind == RequirementKind::SameType && each.subject == sema.typeOf(protocol) &&
        each.other->nominal())
      report(sema, protocol.loc, "a protocol cannot fix its 'Self' to one type");
}

void checkNesting(Sema& sema, NominalDecl& nominal) {
  NominalDecl* outer = sema.nominalOf(nominal.parent);
  if (outer && outer->isProtocol())
    report(sema, nominal.loc, "'{0}' cannot be declared inside the protocol{1} '{2}'", nominal.name,
           nominal.parent == outer ? "" : " extension of", outer->name);
  else if (nominal.isLocal() && !nominal.isProtocol() && !genericParamsInScope(sema, nominal.parent).empty())
    report(sema, nominal.loc, "'{0}' cannot be declared inside '{1}', which is generic", nominal.name,
           fullNameOf(*nominal.parent));
}

}  // namespace

void checkContainer(Sema& sema, ContainerDecl& container) {
  auto* extension = dyn_cast<ExtensionDecl>(&container);
  if (!sema.nominalOf(&container)) {
    Type type = sema.resolveType(*extension->extended, {container.file}, /*allowsPlaceholders=*/true);
    if (!type->hasError()) report(sema, container.loc, "non-nominal type '{0}' cannot be extended", type);
    return;
  }
  if (auto* named = extension ? dyn_cast<NamedRepr>(extension->extended) : nullptr;
      named && !named->base && !named->arguments.empty())
    sema.resolveType(*named, {container.file});
  checkInheritanceClause(sema, container);
  if (extension && isUnavailable(*sema.nominalOf(extension)) && !isUnavailable(container))
    report(sema, container.loc, "'{0}' is unavailable, so its extension has to be too",
           sema.nominalOf(extension)->name);
  if (extension && !isUnavailable(*sema.nominalOf(extension)) &&
      !sema.nominalOf(extension)->attributes.empty() &&
      isRestrictedAt(availabilityOf(*sema.nominalOf(extension)), siteOf(container)))
    sema.context.diagnostics.warning(extension->extended->loc, "'{0}' is deprecated{1}",
                                     sema.nominalOf(extension)->name, "");
  if (extension && isMarkerProtocol(*sema.nominalOf(extension)) && isInLibrary(*sema.nominalOf(extension)) &&
      !isInLibrary(container))
    report(sema, container.loc, "'{0}' leaves no trace in a running program, so it cannot be extended",
           sema.nominalOf(extension)->name);
  if (extension) return;

  auto& nominal = cast<NominalDecl>(container);

  checkNesting(sema, nominal);
  if (nominal.isProtocol()) return checkProtocol(sema, nominal);
  checkCopyability(sema, nominal);
  if (nominal.isClass()) return checkInitialisers(sema, nominal);
  checkFiniteSize(sema, nominal);
  if (nominal.isEnum()) checkRawValues(sema, nominal);
}

}  // namespace apus
