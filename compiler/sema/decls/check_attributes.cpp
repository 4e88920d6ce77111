// Where each attribute may be written, and what it asks of its declaration.
#include "sema/decls/checks.h"
#include "sema/decls/wrappers.h"
#include "sema/objc/objc.h"
#include "syntax/attributes.h"
#include "syntax/availability.h"

namespace apus {
namespace {

unsigned targetOf(const Decl& decl) {
  switch (decl.kind) {
    case DeclKind::Func:
      return hasKind(decl, FuncKind::Func)     ? onFunction
             : isInitialiser(decl)             ? onInitialiser
             : hasKind(decl, FuncKind::Deinit) ? onDeinitialiser
                                               : onAccessor;
    case DeclKind::Var: return onVariable;
    case DeclKind::Subscript: return onSubscript;
    case DeclKind::Struct: return onStruct;
    case DeclKind::Enum: return onEnum;
    case DeclKind::Class: return onClass;
    case DeclKind::Protocol: return onProtocol;
    case DeclKind::Extension: return onExtension;
    case DeclKind::Import: return onImport;
    case DeclKind::Param: return onParam;
    case DeclKind::Operator: return 0;
    default: return onOtherDecl;
  }
}

class AttributeCheck {
 public:
  AttributeCheck(Sema& sema, Decl& decl, const Attribute& attribute)
      : sema(sema),
        decl(decl),
        attribute(attribute),
        nominal(dyn_cast<NominalDecl>(&decl)),
        variable(dyn_cast<VarDecl>(&decl)) {}

  void run() {
    if (attribute.customType) return checkCustom();
    const AttributeInfo* info = attributeNamed(attribute.name.text());
    if (!info) return;
    if (info->targets == onTypeRepr)
      return complain("'@{0}' belongs on a type, such as after a parameter's colon");
    if (!(info->targets & targetOf(decl))) return complain("'@{0}' does not go on this kind of declaration");

    static constexpr std::pair<StringRef, void (AttributeCheck::*)()> rules[] = {
        {"_cdecl", &AttributeCheck::checkCName},
        {"available", &AttributeCheck::checkAvailable},
        {"backDeployed", &AttributeCheck::checkBackDeployed},
        {"discardableResult", &AttributeCheck::checkDiscardable},
        {"dynamicCallable", &AttributeCheck::checkCallable},
        {"dynamicMemberLookup", &AttributeCheck::checkMemberLookup},
        {"exclusivity", &AttributeCheck::checkExclusivity},
        {"frozen", &AttributeCheck::checkFrozen},
        {"globalActor", &AttributeCheck::checkGlobalActor},
        {"inlinable", &AttributeCheck::checkInlinable},
        {"inline", &AttributeCheck::checkInline},
        {"NSCopying", &AttributeCheck::checkIsInClass},
        {"propertyWrapper", &AttributeCheck::checkWrapperType},
        {"requires_stored_property_inits", &AttributeCheck::checkInitialValues},
        {"resultBuilder", &AttributeCheck::checkBuilderType},
        {"usableFromInline", &AttributeCheck::checkUsableFromInline},
        {"warn_unqualified_access", &AttributeCheck::checkIsMember}};
    for (auto [name, rule] : rules)
      if (attribute.name == name) (this->*rule)();
  }

 private:
  /// In `text`, `{0}` is the attribute's name and `{1}` the declaration's.
  void complain(StringRef text, SourceLoc loc = {}) {
    report(sema, loc ? loc : attribute.loc, text, attribute.name, decl.name);
  }
  ArrayRef<Decl*> members(StringRef name) { return sema.lookupMember(*nominal, sema.context.name(name)); }
  bool conforms(Decl& owner, Type type, Known protocol) {
    return sema.signatureOf(&owner).conforms(type, *sema.known(protocol));
  }

  // MARK: Built in

  void checkAvailable() {
    if (isa<FuncDecl>(decl) && cast<FuncDecl>(decl).effects.isAsync &&
        attribute.argumentText.split(',').second.split(',').first.trim() == "noasync")
      complain("an 'async' function cannot be 'noasync'", decl.loc);
    if (!readAvailable(attribute).isUnavailable || isInLibrary(decl)) return;
    if (variable && decl.parent && !decl.isStatic() &&
        (sema.hasStorage(*variable) || expandStorage(sema, *variable).storage))
      complain("a stored property cannot be unavailable");
    else if (hasKind(decl, FuncKind::Deinit) ||
             (isRequirement(decl) && !isa<TypeAliasDecl>(decl) && !decl.parent->attribute("objc") &&
              !isUnavailable(*decl.parent)))
      complain("'{1}' is used without being named, so it cannot be unavailable");
  }

  void checkBackDeployed() {
    checkIsExposed();
    NominalDecl* owner = sema.nominalOf(decl.parent);
    if (owner && owner->isClass() && !sema.isFinal(decl) && !isInitialiser(decl))
      complain("'@{0}' is only for what cannot be overridden");
  }

  void checkExclusivity() {
    if (attribute.argumentText != "checked" && attribute.argumentText != "unchecked")
      complain("expected 'checked' or 'unchecked' in '@{0}'");
    if (!sema.hasStorage(*variable)) complain("'@{0}' is only for a stored variable");
  }

  void checkFrozen() {
    checkIsExposed();
    if (!isExposed(sema, decl) || isInLibrary(decl)) return;
    for (VarDecl* field : sema.storedProperties(*nominal))
      if (anyWithin(sema.typeOf(*field),
                    [&](Type part) { return part->nominal() && !isExposed(sema, *part->nominal()); }))
        complain("'{1}' is '@{0}', so other modules have to see the type of this property", field->loc);
  }

  void checkIsInClass() {
    if (NominalDecl* owner = sema.nominalOf(decl.parent); !owner || !owner->isClass())
      complain("'@{0}' is only for a property of a class");
  }

  void checkCName() {
    if (!hasKind(decl, FuncKind::Func) || decl.parent || !sema.signatureOf(&decl).params.empty() ||
        cast<FuncDecl>(decl).effects.throws || cast<FuncDecl>(decl).effects.isAsync)
      complain("C can call only a global function that is not generic, 'async' or 'throws'");
  }

  void checkDiscardable() {
    if (hasKind(decl, FuncKind::Func) && cast<FunctionType>(sema.typeOf(decl))->result()->isVoid())
      sema.context.diagnostics.warning(attribute.loc, "this function has no result to discard");
  }

  void checkInline() {
    if (!llvm::is_contained({"never", "__always", "always"}, attribute.argumentText))
      complain("expected 'never' or '__always' in '@inline'");
  }

  void checkIsMember() {
    if (!decl.isMember()) complain("'@{0}' is only for a method");
  }

  void checkIsExposed() {
    if (!isExposed(sema, decl) && decl.kind != DeclKind::Enum)
      complain("'@{0}' is only for what other modules can see");
  }

  void checkInlinable() {
    if (variable && sema.hasStorage(*variable)) complain("a stored variable has no body to inline");
    if (accessOf(decl) < Access::Internal) complain("'@{0}' is not for what is private to a file");
  }

  void checkUsableFromInline() {
    if (isRequirement(decl) && !isa<TypeAliasDecl>(decl))
      return complain("'@{0}' goes on the protocol, not on a requirement");
    if (accessOf(decl) < Access::Internal || accessOf(decl) > Access::Package)
      complain("'@{0}' is only for what is internal or 'package'");
  }

  void checkInitialValues() {
    for (VarDecl* field : sema.storedProperties(*nominal))
      if (!hasDefaultValue(*field)) complain("'@{0}' on '{1}' asks for an initial value here", field->loc);
  }

  void checkGlobalActor() {
    if (nominal->isClass() && !sema.isFinal(decl))
      complain("a class has to be final to be a global actor", decl.loc);
  }

  void checkBuilderType() {
    auto has = [&](StringRef name, StringRef label = "") {
      return llvm::any_of(members(name), [&](Decl* each) {
        return ((each->isStatic() && isa<FuncDecl>(each)) || isa<EnumCaseDecl>(each)) &&
               (label.empty() || (!paramsOf(*each).empty() && paramsOf(*each)[0]->label == label));
      });
    };
    if (!has("buildBlock") && !(has("buildPartialBlock", "first") && has("buildPartialBlock", "accumulated")))
      complain("result builder '{1}' needs a static 'buildBlock' or 'buildPartialBlock'", decl.loc);
  }

  void checkMemberLookup() {
    auto takesName = [&](Decl* each) {
      if (paramsOf(*each).empty() || paramsOf(*each)[0]->label != "dynamicMember") return false;
      Type key = sema.typeOf(*paramsOf(*each)[0]);
      if (isa<TupleType, FunctionType>(key) ||
          llvm::any_of(paramsOf(*each).drop_front(), [](ParamDecl* param) { return !param->defaultValue; }))
        return false;
      return !key->nominal() || sema.types.asInstanceOf(key, *sema.known(Known::AnyKeyPath)) ||
             conforms(*each, key, Known::ExpressibleByStringLiteral);
    };
    ArrayRef<Decl*> subscripts = members("subscript");
    if (llvm::none_of(subscripts, takesName))
      complain("'{1}' needs a 'subscript(dynamicMember:)' that takes a string or a key path",
               !subscripts.empty() && subscripts[0]->parent == &decl ? subscripts[0]->loc : SourceLoc());
  }

  void checkCallable() {
    auto takesList = [&](Decl* each) {
      if (paramsOf(*each).size() != 1) return false;
      ParamDecl& list = *paramsOf(*each)[0];
      return list.label == "withArguments"
                 ? conforms(*each, sema.typeOf(list), Known::ExpressibleByArrayLiteral)
                 : list.label == "withKeywordArguments" &&
                       conforms(*each, sema.typeOf(list), Known::ExpressibleByDictionaryLiteral) &&
                       conforms(*each,
                                sema.signatureOf(each).reduce(
                                    sema.types.member(sema.typeOf(list), sema.context.name("Key"))),
                                Known::ExpressibleByStringLiteral);
    };
    if (llvm::none_of(members("dynamicallyCall"), takesList))
      complain("'{1}' needs a 'dynamicallyCall' that takes an array or a dictionary of arguments");
  }

  void checkWrapperType() {
    VarDecl* value = propertyNamed(sema, nominal, "wrappedValue");
    if (!value || value->isStatic())
      return complain("wrapper '{1}' needs an instance property 'wrappedValue'", decl.loc);
    auto checkVisible = [&](Decl* member) {
      if (member && !member->isImplicit && accessOf(*member) < effectiveAccess(sema, decl))
        complain("this has to be as visible as the wrapper '{1}'", member->loc);
    };
    if (value->getter && (value->getter->effects.throws || value->getter->effects.isAsync))
      complain("the getter of a wrapped value cannot be 'async' or 'throws'", value->getter->loc);
    for (VarDecl* property : {value, propertyNamed(sema, nominal, "projectedValue")}) {
      if (!property) continue;
      checkVisible(property);
      if (sema.typeOf(*property)->contains(TypeKind::DynamicSelf))
        complain("a wrapped value cannot have a class's 'Self' as its type", property->loc);
      if (nominal->isActor && !property->has(Modifier::Nonisolated) && !property->isLet)
        complain("a wrapper is used from outside its actor, so this has to be 'nonisolated'", property->loc);
    }
    // One initialiser that fits is enough.
    std::optional<std::pair<StringRef, SourceLoc>> fault;
    for (Decl* each : members("init")) {
      ArrayRef<ParamDecl*> params = paramsOf(*each);
      if (params.empty() && each->parent == &decl && isInitialiser(*each)) {
        checkVisible(each);
        if (cast<FuncDecl>(each)->isFailable)
          complain("the initializer that wraps a value cannot fail", each->loc);
      }
      if (params.empty() || params[0]->label != "wrappedValue") continue;
      bool needsOnlyValue =
          llvm::all_of(params.drop_front(), [](auto* param) { return param->defaultValue; });
      if (each->parent == &decl && needsOnlyValue) checkVisible(each);
      const auto* type = cast<FunctionType>(sema.typeOf(*each));
      Type given =
          type->flags[0].isAutoclosure ? cast<FunctionType>(type->params()[0])->result() : type->params()[0];
      if (cast<FuncDecl>(each)->isFailable)
        fault.emplace("the initializer that wraps a value cannot fail", each->loc);
      else if (Type wanted = sema.typeOf(*value);
               !given->hasError() && given != wanted &&
               ((each->parent == value->parent && &sema.signatureOf(each) == &sema.signatureOf(value)) ||
                !sema.types.tuple({given, wanted})->contains(TypeKind::GenericParam)))
        fault.emplace("this parameter has to have the type of the property 'wrappedValue'", each->loc);
      else
        return;
    }
    if (fault) complain(fault->first, fault->second);
  }

  // MARK: Those that name a type

  void checkCustom() {
    NominalDecl* named = namedNominal(sema, *attribute.customType, siteOf(decl));
    if (!named) return complain("'@{0}' is not built in, and names no type");
    if (named->attribute("propertyWrapper")) return checkWrapperUse();
    if (named->attribute("resultBuilder")) return checkBuilderUse();
    if (!named->attribute("globalActor"))
      return complain("'{0}' is not a property wrapper, result builder or global actor");
    if (nominal && nominal->isActor)
      complain("an actor is isolated to itself, so it cannot be '@{0}'", decl.loc);
  }

  void checkWrapperUse() {
    if (isa<ParamDecl>(decl))
      complain("only a parameter of a function or closure with a body can have a wrapper");
    else if (!variable)
      complain("wrapper '{0}' can wrap only a variable");
    else if (decl.has(Modifier::Weak) || decl.has(Modifier::Unowned))
      complain("a wrapped property cannot be 'weak' or 'unowned'", decl.loc);
    else if (variable->binding && !variable->isImplicit &&
             sema.context.sources.textOf({decl.start, variable->binding->loc}).rtrim().ends_with(","))
      complain("a wrapper goes on one variable at a time");
    else if (SmallPtrSet<NominalDecl*, 4> seen; holdsOwner(*wrapperDecl(sema, attribute, decl), seen))
      complain("wrapper '{0}' is made from this property, so it cannot wrap it");
  }

  /// Whether `decl` is a property of `wrapper`, or of a wrapper that its own properties use.
  bool holdsOwner(NominalDecl& wrapper, llvm::SmallPtrSetImpl<NominalDecl*>& seen) {
    if (!seen.insert(&wrapper).second) return false;
    for (Decl* member : wrapper.members)
      if (member->kind == DeclKind::Var && !member->isStatic())
        for (const Attribute& inner : wrappersOf(sema, *cast<VarDecl>(member)))
          if (member == &decl || holdsOwner(*wrapperDecl(sema, inner, *member), seen)) return true;
    return false;
  }

  void checkBuilderUse() {
    auto isEarlierBuilder = [&](const Attribute& other) {
      NominalDecl* named = other.loc < attribute.loc && other.customType
                               ? namedNominal(sema, *other.customType, siteOf(decl))
                               : nullptr;
      return named && named->attribute("resultBuilder");
    };
    if (llvm::any_of(decl.attributes, isEarlierBuilder))
      return complain("a declaration can have only one result builder");
    bool hasBody =
        isa<ParamDecl>(decl) ? isa<FunctionType, ErrorType>(sema.typeOf(decl))
        : variable
            ? variable->isComputed() || (decl.isMember() && decl.parent->kind == DeclKind::Struct &&
                                         !decl.isStatic() && !hasDefaultValue(*variable))
            : isa<SubscriptDecl>(decl) || hasKind(decl, FuncKind::Func) || hasKind(decl, FuncKind::Getter);
    if (attribute.hasArguments) complain("result builder '{0}' takes no arguments");
    if (isa<ParamDecl>(decl) && hasAttribute(variable->typeRepr, "autoclosure")) hasBody = false;
    if (!hasBody) complain("result builder '{0}' needs a function, a getter or a closure to build");
  }

  Sema& sema;
  Decl& decl;
  const Attribute& attribute;
  NominalDecl* nominal;
  VarDecl* variable;
};

}  // namespace

void checkAttributes(Sema& sema, Decl& decl) {
  objc::checkDecl(sema, decl);
  for (ParamDecl* param : paramsOf(decl)) checkAttributes(sema, *param);
  if (auto* storage = dyn_cast<StorageDecl>(&decl))
    for (FuncDecl* accessor : accessorsOf(*storage))
      for (const Attribute& attribute : accessor->attributes)
        AttributeCheck(sema, *accessor, attribute).run();
  for (const Attribute& attribute : decl.attributes) AttributeCheck(sema, decl, attribute).run();
}

}  // namespace apus
