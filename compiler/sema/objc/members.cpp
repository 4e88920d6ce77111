#include "sema/decls/state.h"
#include "sema/objc/objc.h"

namespace apus::objc {

namespace {

bool canHaveSelector(const Decl& decl) {
  const auto* function = dyn_cast<FuncDecl>(&decl);
  return decl.isMember() &&
         (function ? function->funcKind == FuncKind::Func && !function->isOperator
                   : decl.kind == DeclKind::Var || (isa<SubscriptDecl>(decl) && paramsOf(decl).size() == 1));
}

bool isGenericMethod(Sema& sema, Decl& member) {
  return sema.signatureOf(&member).params.size() > sema.signatureOf(member.parent).params.size();
}

bool isScalar(Type type) {
  StringRef name = type->nominal() ? type->nominal()->name.text() : "";
  return name.starts_with("Int") || name.starts_with("UInt") ||
         llvm::is_contained({"Bool", "Float", "Double", "CGFloat"}, name);
}

/// Whether Objective-C would have a way to spell `type`.
bool isRepresentable(Type type) {
  if (NominalDecl* nominal = type->nominal()) {
    if (nominal->isClass() || nominal->attribute("objc")) return true;
    if (!isInLibrary(*nominal)) return false;
    StringRef name = nominal->name.text();
    if (name == "Optional" && (isScalar(type->children[0]) || type->children[0]->nominal() == nominal))
      return false;
    bool isBridged =
        nominal->file->module->name != "Swift" || isScalar(type) || name.ends_with("Pointer") ||
        llvm::is_contained({"Optional", "String", "Array", "Dictionary", "Set", "AnyHashable", "Unmanaged"},
                           name);
    return isBridged && llvm::all_of(type->children, isRepresentable);
  }
  if (const auto* function = dyn_cast<FunctionType>(type))
    return llvm::all_of(function->params(), isRepresentable) && isRepresentable(function->result());
  return type->isVoid() || type->isAnyExistential() || isa<MetatypeType, DynamicSelfType>(type);
}

bool exposesAllMembers(Sema& sema, NominalDecl& classDecl) {
  Type superclass = sema.superclassOf(classDecl);
  return classDecl.attribute("objcMembers") ||
         (superclass && superclass->nominal() && exposesAllMembers(sema, *superclass->nominal()));
}

/// The requirement of an `@objc` protocol that `member` stands for, if any.
Decl* requirementOf(Sema& sema, Decl& member, NominalDecl& owner) {
  for (Decl* other : sema.lookupMember(owner, member.name)) {
    if (other->parent->kind == DeclKind::Protocol && other->parent->attribute("objc") &&
        other->kind == member.kind && other->isStatic() == member.isStatic() &&
        fullNameOf(*other) == fullNameOf(member) && sema.typeOf(*other) == sema.typeOf(member))
      return other;
  }
  return nullptr;
}

std::string capitalised(StringRef word) { return word.take_front().upper() + word.substr(1).str(); }

bool isPreposition(StringRef word) {
  constexpr StringRef prepositions[] = {
      "above",     "after", "along", "as",      "at",     "before",    "below",  "between", "by",
      "following", "for",   "from",  "given",   "in",     "including", "inside", "into",    "matching",
      "of",        "on",    "over",  "passing", "since",  "through",   "to",     "under",   "until",
      "using",     "via",   "when",  "with",    "within", "without"};
  return llvm::is_contained(prepositions, word.lower());
}

std::string inferredSelector(FuncDecl& method) {
  std::string selector = method.name.text().str();
  for (auto [index, param] : llvm::enumerate(method.params)) {
    StringRef label = param->label.text();
    if (index == 0 && !label.empty()) {
      StringRef name = method.name.text();
      size_t lastWord = name.size() - 1;
      while (lastWord > 0 && !llvm::isUpper(name[lastWord])) --lastWord;
      if (!isPreposition(label.take_until(llvm::isUpper)) && !isPreposition(name.drop_front(lastWord)))
        selector += "With";
    }
    selector += (index == 0 ? capitalised(label) : label.str()) + ':';
  }
  if (method.effects.throws) selector += method.params.empty() ? "AndReturnError:" : "error:";
  return selector;
}

/// What `@objc(…)` has between its parentheses.
std::string writtenSelector(const Decl* decl) {
  const Attribute* attribute = decl ? decl->attribute("objc") : nullptr;
  std::string written = attribute ? attribute->argumentText.str() : "";
  llvm::erase_if(written, llvm::isSpace);
  return written;
}

std::string subscriptSelector(Sema& sema, SubscriptDecl& subscript, bool isSetter) {
  bool isIndexed = isScalar(cast<FunctionType>(sema.typeOf(subscript))->params()[0]);
  if (isIndexed) return isSetter ? "setObject:atIndexedSubscript:" : "objectAtIndexedSubscript:";
  return isSetter ? "setObject:forKeyedSubscript:" : "objectForKeyedSubscript:";
}

/// Whether an extension of the user's overrides something with the name of `member`.
bool mayBeOverriddenInExtension(Sema& sema, Decl& member) {
  auto overrides = [&](Decl* other) {
    return other->name == member.name && other->has(Modifier::Override) &&
           fullNameOf(*other) == fullNameOf(member);
  };
  for (ModuleDecl* module : sema.state->modules)
    for (SourceFile* file : module->isLibrary ? ArrayRef<SourceFile*>() : ArrayRef(module->files))
      for (Decl* decl : file->decls)
        if (auto* extension = dyn_cast<ExtensionDecl>(decl);
            extension && llvm::any_of(extension->members, overrides))
          return true;
  return false;
}

bool isObjCInLibrary(Sema& sema, Decl& member) {
  if (member.attribute("objc")) return true;
  Decl* base = member.has(Modifier::Override) ? sema.overriddenDecl(member) : nullptr;
  return base && isObjC(sema, *base);
}

SmallVector<Decl*, 4> visibleMembers(Sema& sema, Name name, bool isStatic) {
  SmallVector<Decl*, 4> found;
  if (!runtimeModule(sema)) return found;
  for (NominalDecl* nominal : candidateTypes(sema)) {
    if (isHidden(*nominal) || (nominal->isClass() ? !sema.signatureOf(nominal).params.empty() : isStatic))
      continue;
    for (Decl* member : sema.lookupMember(*nominal, name)) {
      if (sema.nominalOf(member->parent) != nominal || member->isStatic() != isStatic ||
          !isObjC(sema, *member))
        continue;
      auto isSame = [&](Decl* other) {
        return sema.typeOf(*other) == sema.typeOf(*member) &&
               selectorOf(sema, *other) == selectorOf(sema, *member);
      };
      if (llvm::none_of(found, isSame)) found.push_back(member);
    }
  }
  return found;
}

void collectTypes(Sema& sema, ArrayRef<Decl*> decls, SetVector<NominalDecl*>& found) {
  for (Decl* decl : decls) {
    auto* container = dyn_cast<ContainerDecl>(decl);
    if (!container) continue;
    NominalDecl* nominal = sema.nominalOf(container);
    if (nominal && (nominal->isClass() || nominal->attribute("objc"))) found.insert(nominal);
    collectTypes(sema, container->members, found);
  }
}

}  // namespace

ModuleDecl* libraryModule(Sema& sema, StringRef name) {
  for (ModuleDecl* module : sema.state->modules)
    if (module->isLibrary && module->name == name) return module;
  return nullptr;
}

ModuleDecl* runtimeModule(Sema& sema) { return libraryModule(sema, "ObjectiveC"); }

Decl& runtimeDecl(Sema& sema, StringRef name) {
  ArrayRef<Decl*> found = sema.lookupInModule(*runtimeModule(sema), sema.context.name(name));
  if (found.empty()) internalError("the message runtime lacks '" + name + "'");
  return *found.front();
}

bool isObjC(Sema& sema, Decl& member) {
  if (!canHaveSelector(member) || !runtimeModule(sema)) return false;
  if (member.parent->kind == DeclKind::Protocol) return member.parent->attribute("objc");
  if (isInLibrary(member)) return isObjCInLibrary(sema, member);
  NominalDecl* owner = sema.nominalOf(member.parent);
  if (!owner || !owner->isClass() || member.attribute("nonobjc") || isGenericMethod(sema, member))
    return false;
  if (member.attribute("objc")) return true;
  if (member.isImplicit) return false;
  if (Decl* base = sema.overriddenDecl(member); base && isObjC(sema, *base)) return true;
  if (requirementOf(sema, member, *owner)) return true;
  bool isInExtension = isa<ExtensionDecl>(member.parent);
  if (member.parent->attribute("nonobjc") || member.access == Access::Private ||
      member.access == Access::FilePrivate)
    return false;
  return ((isInExtension && member.parent->attribute("objc")) || exposesAllMembers(sema, *owner)) &&
         isRepresentable(sema.typeOf(member));
}

bool isMessage(Sema& sema, Decl& member) {
  if (!isObjC(sema, member)) return false;
  if (member.parent->kind == DeclKind::Protocol) return true;
  if (isInLibrary(member) && mayBeOverriddenInExtension(sema, member)) return true;
  if (auto* variable = dyn_cast<VarDecl>(&member); variable && variable->isLet) return false;
  if (member.has(Modifier::Dynamic) || (isa<ExtensionDecl>(member.parent) && !sema.isFinal(member)))
    return true;
  Decl* base = sema.overriddenDecl(member);
  return base && isMessage(sema, *base);
}

std::string selectorOf(Sema& sema, Decl& member, bool isSetter) {
  auto* storage = dyn_cast<StorageDecl>(&member);
  if (std::string written = writtenSelector(!storage   ? nullptr
                                            : isSetter ? storage->setter
                                                       : storage->getter);
      !written.empty())
    return written;
  std::string name = writtenSelector(&member);
  if (NominalDecl& owner = *sema.nominalOf(member.parent); name.empty() && owner.isClass()) {
    if (Decl* base = sema.overriddenDecl(member); base && isObjC(sema, *base))
      return selectorOf(sema, *base, isSetter);
    if (Decl* requirement = requirementOf(sema, member, owner))
      return selectorOf(sema, *requirement, isSetter);
  }
  if (auto* subscript = dyn_cast<SubscriptDecl>(&member))
    return subscriptSelector(sema, *subscript, isSetter);
  if (name.empty()) name = storage ? member.name.text().str() : inferredSelector(cast<FuncDecl>(member));
  return isSetter ? "set" + capitalised(name) + ':' : name;
}

bool isHidden(const NominalDecl& nominal) { return isInLibrary(nominal) && nominal.access < Access::Public; }

bool isInheritedByAll(Sema& sema, Decl& initialiser) {
  return initialiser.file->module == runtimeModule(sema) && initialiser.parent->name == "NSObject";
}

SmallVector<Decl*, 8> exposedMembers(Sema& sema, NominalDecl& nominal) {
  SmallVector<Decl*, 8> members(nominal.members.all());
  for (ExtensionDecl* extension : extensionsOf(sema, nominal))
    llvm::append_range(members, extension->members);
  llvm::erase_if(members, [&](Decl* member) { return !isObjC(sema, *member); });
  return members;
}

std::vector<NominalDecl*> candidateTypes(Sema& sema) {
  SetVector<NominalDecl*> found;
  for (ModuleDecl* module : sema.state->modules)
    if (!module->isLibrary || module == runtimeModule(sema))
      for (SourceFile* file : module->files) collectTypes(sema, file->decls, found);
  return {found.begin(), found.end()};
}

SmallVector<Decl*, 4> lookupAnyObject(Sema& sema, Name name) { return visibleMembers(sema, name, false); }

SmallVector<std::pair<Decl*, Type>, 4> lookUp(Sema& sema, Type base, Name name) {
  SmallVector<std::pair<Decl*, Type>, 4> found;
  for (Decl* member : visibleMembers(sema, name, base->isAnyMetatype())) {
    NominalDecl* owner = sema.nominalOf(member->parent);
    Type type = owner->isProtocol() ? sema.types.existential(owner) : sema.typeOf(*owner);
    found.emplace_back(member, member->isStatic() ? sema.types.metatype(type) : type);
  }
  return found;
}

bool isAnyObject(Type type) {
  if (isa<ExistentialMetatypeType>(type)) type = type->children[0];
  const auto* existential = dyn_cast<ExistentialType>(type);
  return existential && existential->isClassBound && existential->protocols.empty() &&
         existential->children.empty();
}

void checkDecl(Sema& sema, Decl& decl) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  bool isInObjCProtocol =
      decl.parent && decl.parent->kind == DeclKind::Protocol && decl.parent->attribute("objc");

  if (isa<PatternBindingDecl>(decl)) return;

  if (auto* classDecl = dyn_cast<NominalDecl>(&decl);
      classDecl && classDecl->isClass() && runtimeModule(sema)) {
    llvm::StringMap<Decl*> owners;
    for (Decl* member : exposedMembers(sema, *classDecl)) {
      std::string selector = selectorOf(sema, *member);
      if (auto [entry, isNew] = owners.try_emplace((member->isStatic() ? "+" : "-") + selector, member);
          !isNew)
        diagnostics.error(member->loc, "'{0}' has the selector '{1}', as does '{2}'", fullNameOf(*member),
                          selector, fullNameOf(*entry->second));
    }
  }

  if (isInObjCProtocol && isa<AssociatedTypeDecl>(decl))
    diagnostics.error(decl.loc, "an @objc protocol cannot have an associated type");
  if (isa<SubscriptDecl>(decl) && decl.has(Modifier::Optional))
    diagnostics.unsupported(decl.loc, "an optional subscript");
  if (isa<SubscriptDecl>(decl) && (decl.attribute("objc") || isInObjCProtocol) && !canHaveSelector(decl))
    diagnostics.error(decl.loc, "an @objc subscript needs exactly one index");
  if (!decl.attribute("objc") && !isInObjCProtocol) return;
  NominalDecl* owner = isa<ContainerDecl>(decl) ? sema.nominalOf(&decl)
                       : decl.isMember()        ? sema.nominalOf(decl.parent)
                                                : nullptr;
  if (isa<NominalDecl>(decl)
          ? decl.kind == DeclKind::Struct
          : !isa<EnumCaseDecl>(decl) && !isInObjCProtocol && !(owner && owner->isClass())) {
    diagnostics.error(decl.loc, "nothing but a class, its members, a protocol or an enum can be @objc");
  } else if (isa<FuncDecl>(decl) && isGenericMethod(sema, decl)) {
    diagnostics.error(decl.loc, "a generic method has no selector, so it cannot be @objc");
  } else if (auto* method = dyn_cast<FuncDecl>(&decl); method && isObjC(sema, decl)) {
    size_t expected = method->params.size() + (method->effects.throws ? 1 : 0);
    std::string selector = selectorOf(sema, decl);
    if (StringRef(selector).count(':') != expected)
      diagnostics.error(decl.loc, "the selector '{0}' must have {1} colons, one for each parameter", selector,
                        expected);
  }
}

}  // namespace apus::objc
