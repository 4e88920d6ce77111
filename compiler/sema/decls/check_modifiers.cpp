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
           "'indirect' modifier cannot be applied to this declaration");
    forbid(Modifier::Indirect, isa<EnumCaseDecl>(decl) && paramsOf(decl).empty(),
           "enum case '{0}' without associated value cannot be 'indirect'");
    forbid(Modifier::Indirect, isa<EnumCaseDecl>(decl) && owner && owner->has(Modifier::Indirect),
           "enum case in 'indirect' enum cannot also be 'indirect'");
    forbid(Modifier::Weak, isRequirement(decl),
           "'weak' cannot be applied to a property declaration in a protocol");
    forbid(Modifier::Weak, decl.has(Modifier::Unowned), "'weak' cannot be combined with 'unowned'");
    forbid(Modifier::Weak, decl.has(Modifier::Lazy), "lazy properties cannot be 'weak'");

    forbid(Modifier::Async, !decl.isLocal() && !(!decl.parent && decl.file->topLevelCode),
           "'async let' can only be used on local declarations");
    forbid(Modifier::Async, isa<VarDecl>(decl) && !cast<VarDecl>(decl).isLet,
           "'async' can only be used with 'let' declarations");
    forbid(Modifier::Async, isa<VarDecl>(decl) && !cast<VarDecl>(decl).binding->initialValue,
           "'async let' binding requires an initializer expression");

    for (Modifier fixity : {Modifier::Prefix, Modifier::Postfix})
      forbid(fixity, !isa<OperatorDecl>(decl) && !(isFunc && cast<FuncDecl>(decl).isOperator),
             "'prefix' and 'postfix' require a function with an operator identifier");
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
    forbid(Modifier::Static, !decl.isMember(), "static {1} may only be declared on a type");
    forbid(Modifier::Class, !decl.isMember(), "class {1} may only be declared on a type");
    forbid(Modifier::Class, owner && !isInClass,
           "class {1} are only allowed within classes; use 'static' instead");
    forbid(Modifier::Final, decl.has(Modifier::Static) && isInClass, "static declarations are already final");
  }

  void checkClassModifiers() {
    forbid(Modifier::Final, decl.kind != DeclKind::Class && !(isMemberKind && isInClass),
           "only classes and class members may be marked with 'final'");
    bool isInit = isInitialiser(decl);
    forbid(Modifier::Override, !isMemberKind && !isInit && !isa<AssociatedTypeDecl>(decl),
           "'override' modifier cannot be applied to this declaration");
    forbid(Modifier::Override, (isMemberKind || isInit) && !isInClass && !isRequirement(decl),
           "'override' can only be specified on class members");
    forbid(Modifier::Required, !isInit, "'required' may only be used on 'init' declarations");
    forbid(Modifier::Convenience, !isInit, "'convenience' may only be used on 'init' declarations");
    if (!isInit || !owner) return;
    if (decl.has(Modifier::Required) && !isInClass)
      report(sema, decl.loc, "'required' initializer in non-class type '{0}'", owner->name);
    if (decl.has(Modifier::Required) && isInClass && decl.parent != owner)
      report(sema, decl.loc,
             "'required' initializer must be declared directly in class '{0}' (not in an extension)",
             owner->name);
    if (decl.has(Modifier::Convenience) && !isInClass)
      report(sema, decl.loc, "initializers in {0}s are not marked with 'convenience'", kindName(*owner));
    if (isInClass && decl.parent != owner && !decl.has(Modifier::Convenience))
      report(sema, decl.loc,
             "designated initializer cannot be declared in an extension of '{0}'; did you mean this to be a "
             "convenience initializer?",
             owner->name);
  }

  void checkMutability() {
    forbid(Modifier::Mutating, decl.has(Modifier::NonMutating),
           "method must not be declared both 'mutating' and 'nonmutating'");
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
        report(sema, decl.loc, "static functions must not be declared {0}", word);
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
        report(sema, decl.loc, "'{0}' modifier cannot be used in protocols", word);
      else if (decl.isLocal())
        report(sema, decl.loc, "attribute '{0}' can only be used in a non-local scope", word);
      else if (isa<EnumCaseDecl>(decl) || hasKind(decl, FuncKind::Deinit))
        report(sema, decl.loc, "'{0}' modifier cannot be applied to this declaration", word);
      else if (extension && !extension->inherited.empty())
        report(sema, decl.loc,
               "'{0}' modifier cannot be used with extensions that declare protocol conformances", word);
      else if (decl.access == Access::Open && isInClass && isMemberKind && owner->has(Modifier::Final))
        report(sema, decl.loc,
               "members of 'final' classes are implicitly 'final'; use 'public' instead of 'open'");
      else if (NominalDecl* extended = extension ? sema.nominalOf(extension) : nullptr;
               extended && decl.access > std::max(accessOf(*extended), Access::FilePrivate))
        report(sema, decl.loc, "extension of {0} {1} cannot be declared {2}", spelling(accessOf(*extended)),
               kindName(*extended), word);
      else if (decl.access == Access::Open && decl.kind != DeclKind::Class && !(isMemberKind && isInClass))
        report(sema, decl.loc,
               "only classes and overridable class members can be declared 'open'; use 'public'");
    }
    if (decl.setterAccess == Access::Unwritten) return;
    auto* storage = dyn_cast<StorageDecl>(&decl);
    StringRef word = spelling(decl.setterAccess);
    if (!storage)
      report(sema, decl.loc, "'{0}(set)' modifier can only be applied to variables and subscripts", word);
    else if (!sema.isSettable(*storage))
      report(sema, decl.loc, "'{0}(set)' modifier cannot be applied to {1}", word,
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
      report(sema, attribute.loc, "property wrapper attribute '{0}' can only be applied to a property",
             nominal->name);
  } else if (!nominal->attribute("resultBuilder") && !nominal->attribute("globalActor")) {
    report(sema, attribute.loc, "{0} '{1}' cannot be used as an attribute", kindName(*nominal),
           nominal->name);
  }
}

/// Checks that a type with `attribute` has a member called one of `names`.
void checkHasMember(Sema& sema, Decl& decl, const Attribute& attribute, ArrayRef<StringRef> names,
                    StringRef complaint) {
  auto* nominal = dyn_cast<NominalDecl>(&decl);
  if (!nominal)
    report(sema, attribute.loc, "'@{0}' attribute cannot be applied to this declaration", attribute.name);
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
      checkHasMember(
          sema, decl, attribute, {"wrappedValue"},
          "property wrapper type '{0}' does not contain a non-static property named 'wrappedValue'");
    else if (name == "resultBuilder")
      checkHasMember(sema, decl, attribute, {"buildBlock", "buildPartialBlock"},
                     "result builder must provide at least one static 'buildBlock' method, or both "
                     "'buildPartialBlock' methods");
    else if (name == "dynamicMemberLookup")
      checkHasMember(
          sema, decl, attribute, {"subscript"},
          "@dynamicMemberLookup attribute requires '{0}' to have a 'subscript(dynamicMember:)' method");
    else if (name == "dynamicCallable")
      checkHasMember(sema, decl, attribute, {"dynamicallyCall"},
                     "@dynamicCallable attribute requires '{0}' to have a 'dynamicallyCall' method");
    else if (name == "discardableResult" && !isa<FuncDecl>(decl))
      report(sema, attribute.loc, "'@discardableResult' attribute cannot be applied to this declaration");
    else if (name == "frozen" && !isa<NominalDecl>(decl))
      report(sema, attribute.loc, "'@frozen' attribute cannot be applied to this declaration");
    else if (name == "inline" &&
             !llvm::is_contained({"never", "__always", "always"}, attribute.argumentText.trim()))
      report(sema, attribute.loc, "unknown option '{0}' for attribute 'inline'", attribute.argumentText);
    else if (name == "escaping" || name == "autoclosure")
      report(sema, attribute.loc, "attribute can only be applied to types, not declarations");
    else if (llvm::is_contained(acceptedAttributes, name))
      continue;
    else if (attribute.customType)
      checkCustomAttribute(sema, decl, attribute);
    else if (!name.starts_with("_"))
      report(sema, attribute.loc, "unknown attribute '{0}'", name);
  }
}

}  // namespace apus
