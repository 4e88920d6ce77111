// Where each modifier and attribute may be written.
#include "sema/decls/checks.h"
#include "sema/objc/objc.h"

namespace apus {
namespace {

class ModifierCheck {
 public:
  ModifierCheck(Sema& sema, Decl& decl)
      : sema(sema),
        decl(decl),
        owner(decl.isMember() ? sema.nominalOf(decl.parent) : nullptr),
        isInClass(owner && owner->isClass()),
        isFunc(hasKind(decl, FuncKind::Func)),
        isMemberKind(isFunc || isa<StorageDecl>(decl)) {}

  void run() {
    checkStatic();
    checkClassModifiers();
    checkMutability();
    checkAccessLevel();
    forbid(Modifier::Lazy, !isa<VarDecl>(decl), "'lazy' may only be used on 'var' declarations");
    forbid(Modifier::Weak, !isa<VarDecl>(decl), "'weak' may only be used on 'var' declarations");
    forbid(Modifier::Unowned, !isa<VarDecl>(decl), "'unowned' may only be used on 'var' declarations");
    forbid(Modifier::Indirect, !isa<EnumCaseDecl>(decl) && decl.kind != DeclKind::Enum,
           "only an enum or its cases can be 'indirect'");
    forbid(Modifier::Indirect, isa<EnumCaseDecl>(decl) && paramsOf(decl).empty(),
           "case '{0}' has no payload to make 'indirect'");
    forbid(Modifier::Indirect, isa<EnumCaseDecl>(decl) && owner && owner->has(Modifier::Indirect),
           "the whole enum is 'indirect' already");
    forbid(Modifier::Weak, isRequirement(decl), "a requirement cannot be 'weak' or 'unowned'");
    forbid(Modifier::Weak, decl.has(Modifier::Unowned), "'weak' cannot be combined with 'unowned'");
    forbid(Modifier::Weak, decl.has(Modifier::Lazy), "lazy properties cannot be 'weak'");

    forbid(Modifier::Async, !decl.isLocal() && !(!decl.parent && decl.file->topLevelCode),
           "'async let' belongs in a body");
    forbid(Modifier::Async, isa<VarDecl>(decl) && !cast<VarDecl>(decl).isLet, "'async' needs 'let'");
    forbid(Modifier::Async, isa<VarDecl>(decl) && !cast<VarDecl>(decl).binding->initialValue,
           "'async let' needs an initial value");

    for (Modifier fixity : {Modifier::Prefix, Modifier::Postfix})
      forbid(fixity, !isa<OperatorDecl>(decl) && !(isFunc && cast<FuncDecl>(decl).isOperator),
             "only an operator can be 'prefix' or 'postfix'");
  }

 private:
  void forbid(Modifier modifier, bool isWrong, StringRef text) {
    if (decl.has(modifier) && isWrong) report(sema, decl.loc, text, decl.name, pluralName());
  }

  StringRef pluralName() const {
    return isFunc ? "methods" : isa<SubscriptDecl>(decl) ? "subscripts" : "properties";
  }

  void checkStatic() {
    if (!decl.isStatic()) return;
    forbid(Modifier::Static, !isMemberKind, "declaration cannot be marked 'static'");
    if (!isMemberKind) return;
    forbid(Modifier::Static, !decl.isMember(), "outside a type, {1} cannot be 'static'");
    forbid(Modifier::Class, !decl.isMember(), "outside a class, {1} cannot be 'class'");
    forbid(Modifier::Class, owner && !isInClass,
           "outside a class, {1} are written with 'static', not 'class'");
    forbid(Modifier::Final, decl.has(Modifier::Static) && isInClass, "static declarations are already final");
  }

  void checkClassModifiers() {
    forbid(Modifier::Final, decl.kind != DeclKind::Class && !(isMemberKind && isInClass),
           "'final' is only for a class, or its methods, properties and subscripts");
    bool isInit = isInitialiser(decl);
    forbid(Modifier::Override, !isMemberKind && !isInit && !isa<AssociatedTypeDecl>(decl),
           "this kind of declaration cannot override");
    forbid(Modifier::Override, (isMemberKind || isInit) && !isInClass && !isRequirement(decl),
           "only a member of a class can override");
    forbid(Modifier::Required, !isInit, "'required' may only be used on 'init' declarations");
    forbid(Modifier::Convenience, !isInit, "'convenience' may only be used on 'init' declarations");
    if (!isInit || !owner) return;
    if (decl.has(Modifier::Required) && !isInClass)
      report(sema, decl.loc, "'required' initializer in non-class type '{0}'", owner->name);
    if (decl.has(Modifier::Required) && isInClass && decl.parent != owner)
      report(sema, decl.loc, "move this 'required' initializer from the extension into '{0}' itself",
             owner->name);
    if (decl.has(Modifier::Convenience) && !isInClass)
      report(sema, decl.loc, "initializers in {0}s are not marked with 'convenience'", kindName(*owner));
    if (isInClass && decl.parent != owner && !decl.has(Modifier::Convenience))
      report(sema, decl.loc, "an extension of class '{0}' can add only 'convenience' initializers",
             owner->name);
  }

  void checkMutability() {
    forbid(Modifier::Mutating, decl.has(Modifier::NonMutating),
           "'mutating' and 'nonmutating' contradict each other");
    forbid(Modifier::Consuming, decl.isStatic() || !decl.isMember(),
           "'consuming' is only valid on instance methods");
    if (auto* storage = dyn_cast<StorageDecl>(&decl);
        storage && (isInClass || decl.isStatic() || !decl.isMember()))
      for (FuncDecl* accessor : accessorsOf(*storage))
        if (accessor->has(Modifier::Mutating))
          report(sema, accessor->loc, "'mutating' is only valid on accessors of a value type's instances");
    for (auto [modifier, word] :
         {std::pair(Modifier::Mutating, "mutating"), {Modifier::NonMutating, "nonmutating"}}) {
      if (!decl.has(modifier)) continue;
      if (!isFunc)
        report(sema, decl.loc, "'{0}' may only be used on 'func' declarations", word);
      else if (!decl.isMember())
        report(sema, decl.loc, "'{0}' is only valid on methods", word);
      else if (decl.isStatic())
        report(sema, decl.loc, "a static method has no instance, so it cannot be '{0}'", word);
      else if (isInClass || (isRequirement(decl) && sema.requiresClass(*owner)))
        report(sema, decl.loc, "'{0}' is not valid on instance methods in {1}", word,
               isInClass ? "classes" : "class-bound protocols");
    }
  }

  void checkAccessLevel() {
    if (decl.access != Access::Unwritten) {
      StringRef word = spelling(decl.access);
      auto* extension = dyn_cast<ExtensionDecl>(&decl);
      if (isRequirement(decl) && !isa<TypeAliasDecl>(decl))
        report(sema, decl.loc, "a requirement is as visible as its protocol; remove '{0}'", word);
      else if (decl.isLocal())
        report(sema, decl.loc, "a local declaration cannot be '{0}'", word);
      else if (isa<EnumCaseDecl>(decl) || hasKind(decl, FuncKind::Deinit))
        report(sema, decl.loc, "this kind of declaration cannot be '{0}'", word);
      else if (extension && !extension->inherited.empty())
        report(sema, decl.loc, "an extension that adds a conformance cannot be '{0}'", word);
      else if (decl.access == Access::Open && isInClass && isMemberKind && owner->has(Modifier::Final))
        report(sema, decl.loc, "nothing can override what is final; write 'public' for 'open'");
      else if (NominalDecl* extended = extension ? sema.nominalOf(extension) : nullptr;
               extended && decl.access > std::max(accessOf(*extended), Access::FilePrivate))
        report(sema, decl.loc, "extension of {0} {1} cannot be declared {2}", spelling(accessOf(*extended)),
               kindName(*extended), word);
      else if (decl.access == Access::Open && decl.kind != DeclKind::Class && !(isMemberKind && isInClass))
        report(sema, decl.loc, "'open' is only for what can be subclassed or overridden; write 'public'");
    }
    if (decl.setterAccess == Access::Unwritten) return;
    auto* storage = dyn_cast<StorageDecl>(&decl);
    StringRef word = spelling(decl.setterAccess);
    if (!storage)
      report(sema, decl.loc, "only a variable or subscript has a setter to make '{0}'", word);
    else if (!sema.isSettable(*storage))
      report(sema, decl.loc, "'{0}(set)' needs a setter, which {1} lack", word,
             storage->isComputed() ? "read-only properties" : "constants");
    else if (decl.setterAccess > accessOf(decl))
      report(sema, decl.loc, "{0} {1} cannot have a {2} setter", spelling(accessOf(decl)), kindName(decl),
             word);
  }

  Sema& sema;
  Decl& decl;
  NominalDecl* owner;
  bool isInClass;
  bool isFunc;
  bool isMemberKind;
};

/// Those that change nothing, or that other phases read.
constexpr StringRef acceptedAttributes[] = {"available",
                                            "discardableResult",
                                            "inline",
                                            "inlinable",
                                            "usableFromInline",
                                            "frozen",
                                            "main",
                                            "propertyWrapper",
                                            "resultBuilder",
                                            "dynamicMemberLookup",
                                            "dynamicCallable",
                                            "Sendable",
                                            "preconcurrency",
                                            "nonobjc",
                                            "objc",
                                            "objcMembers",
                                            "warn_unqualified_access",
                                            "backDeployed",
                                            "exclusivity",
                                            "requires_stored_property_inits",
                                            "rethrows"};

constexpr StringRef unsupportedAttributes[] = {"freestanding", "attached"};

void checkCustomAttribute(Sema& sema, Decl& decl, const Attribute& attribute) {
  NominalDecl* nominal = namedNominal(sema, *attribute.customType, siteOf(decl));
  if (!nominal) {
    if (attribute.name != "MainActor" || sema.known(Known::Actor))
      report(sema, attribute.loc, "unknown attribute '{0}'", attribute.name);
  } else if (nominal->attribute("propertyWrapper")) {
    if (isa<ParamDecl>(decl))
      sema.context.diagnostics.unsupported(attribute.loc, "a property wrapper on this kind of parameter");
    else if (!isa<VarDecl>(decl))
      report(sema, attribute.loc, "wrapper '{0}' can wrap only a variable", nominal->name);
  } else if (!nominal->attribute("resultBuilder") && !nominal->attribute("globalActor")) {
    report(sema, attribute.loc, "{0} '{1}' is not a property wrapper, result builder or global actor",
           kindName(*nominal), nominal->name);
  }
}

/// Checks that a type with `attribute` has a member called one of `names`.
void checkHasMember(Sema& sema, Decl& decl, const Attribute& attribute, ArrayRef<StringRef> names,
                    StringRef complaint) {
  auto* nominal = dyn_cast<NominalDecl>(&decl);
  if (!nominal)
    report(sema, attribute.loc, "'@{0}' does not go on this kind of declaration", attribute.name);
  else if (llvm::all_of(names, [&](StringRef name) {
             return sema.lookupMember(*nominal, sema.context.name(name)).empty();
           }))
    report(sema, decl.loc, complaint, decl.name);
}

}  // namespace

void checkModifiers(Sema& sema, Decl& decl) {
  if (!decl.isMember() || sema.nominalOf(decl.parent)) ModifierCheck(sema, decl).run();
}

void checkAttributes(Sema& sema, Decl& decl) {
  objc::checkDecl(sema, decl);
  for (ParamDecl* param : paramsOf(decl)) checkAttributes(sema, *param);
  for (const Attribute& attribute : decl.attributes) {
    StringRef name = attribute.name.text();
    if (llvm::is_contained(unsupportedAttributes, name))
      sema.context.diagnostics.unsupported(attribute.loc, message("'@{0}'", name));
    else if (name == "globalActor")
      checkHasMember(sema, decl, attribute, {"shared"},
                     "global actor '{0}' requires a static property 'shared'");
    else if (name == "propertyWrapper")
      checkHasMember(sema, decl, attribute, {"wrappedValue"},
                     "wrapper '{0}' needs an instance property 'wrappedValue'");
    else if (name == "resultBuilder")
      checkHasMember(sema, decl, attribute, {"buildBlock", "buildPartialBlock"},
                     "result builder '{0}' needs a static 'buildBlock' or 'buildPartialBlock'");
    else if (name == "dynamicMemberLookup")
      checkHasMember(sema, decl, attribute, {"subscript"},
                     "'{0}' needs a 'subscript(dynamicMember:)' that takes a string or a key path");
    else if (name == "dynamicCallable")
      checkHasMember(sema, decl, attribute, {"dynamicallyCall"},
                     "@dynamicCallable attribute requires '{0}' to have a 'dynamicallyCall' method");
    else if (name == "discardableResult" && !isa<FuncDecl>(decl))
      report(sema, attribute.loc, "'@discardableResult' does not go on this kind of declaration");
    else if (name == "frozen" && !isa<NominalDecl>(decl))
      report(sema, attribute.loc, "'@frozen' does not go on this kind of declaration");
    else if (name == "inline" &&
             !llvm::is_contained({"never", "__always", "always"}, attribute.argumentText.trim()))
      report(sema, attribute.loc, "unknown option '{0}' for attribute 'inline'", attribute.argumentText);
    else if (name == "escaping" || name == "autoclosure")
      report(sema, attribute.loc, "this attribute belongs on the type, after the colon");
    else if (llvm::is_contained(acceptedAttributes, name))
      continue;
    else if (attribute.customType)
      checkCustomAttribute(sema, decl, attribute);
    else if (!name.starts_with("_"))
      report(sema, attribute.loc, "unknown attribute '{0}'", name);
  }
}

}  // namespace apus
