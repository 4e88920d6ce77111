// The rules for functions, variables, subscripts and operators.
#include "sema/decls/checks.h"
#include "sema/decls/wrappers.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

/// Nothing could supply the argument of a function that takes `some P`.
void checkSomePositions(Sema& sema, TypeRepr* repr) {
  forEachRepr(repr, [&](TypeRepr& each) {
    for (const auto& param :
         isa<FunctionRepr>(each) ? cast<FunctionRepr>(each).params : ArrayRef<TupleElementRepr>())
      if (hasSugar(param.type, Sugar::Some))
        report(sema, param.type->loc, "'some' cannot appear in parameter position in a function type");
  });
}

void checkParams(Sema& sema, Decl& decl) {
  checkSomePositions(sema, resultReprOf(decl));
  ArrayRef<ParamDecl*> params = paramsOf(decl);
  for (auto [index, param] : llvm::enumerate(params)) {
    auto isNamesake = [&](ParamDecl* other) { return param->name && other->name == param->name; };
    if (llvm::any_of(params.take_front(index), isNamesake))
      report(sema, param->loc, "invalid redeclaration of '{0}'", param->name);
    if (index > 0 &&
        (params[index - 1]->isVariadic || hasSugar(params[index - 1]->typeRepr, Sugar::Repeat)) &&
        !param->label && !isa<FunctionType>(sema.typeOf(*param)))
      report(sema, param->loc, "a parameter following a variadic parameter requires a label");
    checkSomePositions(sema, param->typeRepr);
    if (param->defaultValue && isRequirement(decl))
      report(sema, param->loc, "default argument not permitted in a protocol {0}",
             isInitialiser(decl) ? "initializer" : "method");
    if (param->passing == Passing::InOut && param->defaultValue)
      report(sema, param->loc, "cannot provide default value to inout parameter '{0}'", param->name);
    if (param->isVariadic && isa<EnumCaseDecl>(decl))
      report(sema, param->loc, "variadic enum cases are not supported");
    if (param->passing == Passing::InOut && !isa<FuncDecl>(decl))
      report(sema, param->loc, "'inout' may only be used on function or initializer parameters");
  }
}

void checkOperatorFunction(Sema& sema, FuncDecl& function) {
  size_t arity = function.params.size();
  bool isUnary = function.has(Modifier::Prefix) || function.has(Modifier::Postfix);
  Fixity fixity = !isUnary                         ? Fixity::Infix
                  : function.has(Modifier::Prefix) ? Fixity::Prefix
                                                   : Fixity::Postfix;
  NominalDecl* owner = sema.nominalOf(function.parent);
  if (owner && !function.isStatic())
    report(sema, function.loc, "operator '{0}' declared in type '{1}' must be 'static'", function.name,
           owner->name);
  else if (owner && function.has(Modifier::Class) && !sema.isFinal(function))
    report(sema, function.loc, "operator '{0}' declared in non-final class '{1}' must be 'final'",
           function.name, owner->name);
  else if (arity == 1 && !isUnary)
    report(sema, function.loc, "unary operator implementation must have a 'prefix' or 'postfix' modifier");
  else if (arity != (isUnary ? 1 : 2))
    report(sema, function.loc, "operators must have one or two arguments");
  else if (!sema.lookupOperator(*function.file, function.name, fixity))
    report(sema, function.loc, "operator implementation without matching operator declaration");
  if (!owner) return;

  Type self = sema.signatureOf(&function).reduce(sema.typeOf(*owner));
  auto isOwner = [&](Type type) {
    const auto* existential = dyn_cast<ExistentialType>(type);
    return type == self || type->nominal() == owner || type->hasError() ||
           (existential && llvm::is_contained(existential->protocols, owner));
  };
  if (llvm::none_of(function.params,
                    [&](ParamDecl* param) { return anyWithin(sema.typeOf(*param), isOwner); }))
    report(sema, function.loc, "member operator '{0}' must have at least one argument of type '{1}'",
           function.name, self);
}

void checkEffects(Sema& sema, FuncDecl& function) {
  const auto* type = cast<FunctionType>(sema.typeOf(function));
  if (function.effects.thrownType &&
      !sema.signatureOf(&function).conforms(type->thrown(), *sema.known(Known::Error)))
    report(sema, function.effects.thrownType->loc,
           "thrown type '{0}' does not conform to the 'Error' protocol", type->thrown());
  auto canThrow = [](Type each) {
    return each->hasError() || (isa<FunctionType>(each) && cast<FunctionType>(each)->traits.throws);
  };
  if (function.effects.rethrows &&
      llvm::none_of(type->params(), [&](Type param) { return anyWithin(param, canThrow); }))
    report(sema, function.loc, "'rethrows' function must take a throwing function argument");
}

void checkDeinitialiser(Sema& sema, FuncDecl& function) {
  auto* owner = dyn_cast_or_null<NominalDecl>(function.parent);
  if (owner && owner->isEnum() && suppressesCopying(*owner))
    report(sema, function.loc, "deinitializers are not yet supported on noncopyable enums");
  else if (!owner || !(owner->isClass() || valueDeinitialiser(*owner)))
    report(sema, function.loc,
           "deinitializers may only be declared within a class, actor, or noncopyable type");
}

/// A class's `Self` is not known to its callers, so it can only come out of a member.
void checkDynamicSelf(Sema& sema, Decl& decl) {
  NominalDecl* owner = sema.nominalOf(decl.parent);
  if (!owner || !owner->isClass()) return;
  for (ParamDecl* param : paramsOf(decl))
    if (Type type = sema.typeOf(*param); type->contains(TypeKind::DynamicSelf) && !isa<FunctionType>(type))
      report(sema, param->loc,
             "covariant 'Self' or 'Self?' can only appear as the type of a property, subscript or method "
             "result; did you mean '{0}'?",
             owner->name);
  auto* variable = dyn_cast<VarDecl>(&decl);
  if (variable && mentionsName(variable->typeRepr, "Self") &&
      (sema.isSettable(*variable) || sema.hasStorage(*variable)))
    report(sema, decl.loc, "{0} property cannot have covariant 'Self' type",
           sema.hasStorage(*variable) ? "stored" : "mutable");
}

void checkOpaqueResults(Sema& sema, Decl& decl) {
  for (SugarRepr* some : sema.state->opaqueReprs.lookup(&decl)) {
    const auto* opaque = cast<OpaqueType>(sema.state->someTypes.lookup(some));
    std::ignore = sema.requirementsOf(*opaque);
    // After an error, the body may not have been understood.
    if (sema.context.diagnostics.hasErrors()) continue;
    Type underlying = sema.state->underlyingTypes.lookup({&decl, opaque->ordinal});
    auto isItself = [&](Type each) {
      return isa<OpaqueType>(each) && cast<OpaqueType>(each)->decl == &decl &&
             cast<OpaqueType>(each)->ordinal == opaque->ordinal;
    };
    if (!underlying || anyWithin(underlying, isItself))
      report(sema, decl.loc,
             "{0} declares an opaque return type, but has no value from which to infer an underlying type",
             kindName(decl));
  }
}

void checkReferenceOwnership(Sema& sema, VarDecl& variable) {
  bool isWeak = variable.has(Modifier::Weak);
  if (!isWeak && !variable.has(Modifier::Unowned) && !variable.has(Modifier::UnownedUnsafe)) return;
  Type type = sema.typeOf(variable);
  if (type->hasError()) return;
  Type wrapped = sema.types.optionalWrapped(type);
  Type referent = wrapped ? wrapped : type;
  StringRef word = isWeak ? "weak" : "unowned";
  const auto* existential = dyn_cast<ExistentialType>(referent);
  if (isWeak && !wrapped)
    report(sema, variable.loc, "'weak' variable should have optional type '{0}'", sema.types.optional(type));
  else if (existential && !existential->isClassBound)
    report(sema, variable.loc,
           "'{0}' must not be applied to non-class-bound '{1}'; consider adding a protocol conformance that "
           "has a class bound",
           word, referent);
  else if (!existential && !sema.signatureOf(&variable).isClass(referent))
    report(sema, variable.loc, "'{0}' may only be applied to class and class-bound protocol types, not '{1}'",
           word, referent);
}

/// Returns what is wrong with `lazy` or a wrapper on `variable`, or nothing.
StringRef misuseOfSugar(Sema& sema, VarDecl& variable) {
  bool isExpanded = sema.state->backings.lookup(&variable).storage;
  if (variable.has(Modifier::Lazy)) {
    if (variable.isLet) return "'lazy' cannot be used on a let";
    if (isRequirement(variable)) return "'lazy' cannot be used on a protocol requirement";
    if (variable.isStatic() || !variable.parent) return "'lazy' cannot be used on an already-lazy global";
    if (!wrappersOf(sema, variable).empty()) return "a property with a wrapper cannot also be lazy";
    if (isExpanded) return {};
    if (variable.isComputed()) return "'lazy' cannot be used on a computed property";
    if (variable.binding->variables.size() != 1) return "'lazy' cannot destructure an initializer";
    return variable.binding->initialValue ? "" : "lazy properties must have an initializer";
  }
  if (wrappersOf(sema, variable).empty()) return {};
  if (!variable.parent) return "property wrappers are not yet supported in top-level code";
  if (isExpanded) return {};
  if (variable.isLet) return "property wrapper can only be applied to a 'var'";
  if (isRequirement(variable)) return "a property declared inside a protocol cannot have a wrapper";
  return variable.isComputed() ? "property wrapper cannot be applied to a computed property"
                               : "property wrapper can only apply to a single variable";
}

/// Returns why `variable` cannot be stored where it is, or nothing.
StringRef misplacedStorage(Sema& sema, VarDecl& variable) {
  NominalDecl* owner = sema.nominalOf(variable.parent);
  VarDecl* backing = sema.state->backings.lookup(&variable).storage;
  if (isRequirement(variable)) {
    if (variable.isLet)
      return "protocols cannot require properties to be immutable; declare read-only properties by using "
             "'var' with a '{ get }' specifier";
    return variable.isComputed() ? ""
                                 : "property in protocol must have explicit { get } or { get set } specifier";
  }
  if (!backing && !sema.hasStorage(variable)) return {};
  bool hasValue = hasDefaultValue(backing ? *backing : variable);
  if (!owner)
    return variable.parent || variable.file->topLevelCode || hasValue
               ? ""
               : "global variable declaration requires an initializer expression or an explicitly stated "
                 "getter";
  if (!variable.isStatic()) {
    if (isa<ExtensionDecl>(variable.parent)) return "extensions must not contain stored properties";
    return owner->isEnum() ? "enums must not contain stored properties" : "";
  }
  if (variable.has(Modifier::Class) && owner->isClass())
    return "class stored properties not supported in classes; did you mean 'static'?";
  if (!llvm::none_of(sema.signatureOf(&variable).params, [&](Type param) {
        return sema.signatureOf(&variable).reduce(param)->contains(TypeKind::GenericParam);
      }))
    return owner->isProtocol() ? "static stored properties not supported in protocol extensions"
                               : "static stored properties not supported in generic types";
  return hasValue
             ? ""
             : "'static var' declaration requires an initializer expression or an explicitly stated getter";
}

void checkVariable(Sema& sema, VarDecl& variable) {
  checkReferenceOwnership(sema, variable);
  if (!variable.binding) return;
  for (StringRef complaint : {misuseOfSugar(sema, variable), misplacedStorage(sema, variable)})
    if (!complaint.empty()) report(sema, variable.loc, "{0}", complaint);
}

}  // namespace

void checkFunction(Sema& sema, FuncDecl& function) {
  if (function.funcKind == FuncKind::Deinit) return checkDeinitialiser(sema, function);
  checkParams(sema, function);
  checkEffects(sema, function);
  checkDynamicSelf(sema, function);
  checkOpaqueResults(sema, function);
  if (function.isOperator) checkOperatorFunction(sema, function);

  bool isSupplied =
      function.attribute("_silgen_name") || (function.attribute("_builtin") && isInLibrary(function));
  if (!isRequirement(function) && !function.hasBody() && !isSupplied)
    report(sema, function.loc,
           isInitialiser(function) ? "initializer requires a body"
                                   : "expected '{' in body of function declaration");
}

void checkEnumCase(Sema& sema, EnumCaseDecl& enumCase) {
  checkParams(sema, enumCase);
  SmallVector<Name, 4> labels;
  for (ParamDecl* param : enumCase.params) {
    if (param->label && !param->name && llvm::is_contained(labels, param->label))
      report(sema, param->loc, "invalid redeclaration of '{0}'", param->label);
    labels.push_back(param->label);
  }
}

void checkStorage(Sema& sema, StorageDecl& storage) {
  checkParams(sema, storage);
  checkDynamicSelf(sema, storage);
  checkOpaqueResults(sema, storage);
  if (auto* variable = dyn_cast<VarDecl>(&storage)) checkVariable(sema, *variable);
}

void checkOperatorDecl(Sema& sema, Decl& decl) {
  auto checkGroup = [&](Name name) {
    if (name && !sema.lookupPrecedenceGroup(*decl.file, name))
      report(sema, decl.loc, "unknown precedence group '{0}'", name);
  };
  Decl* first = nullptr;
  if (auto* group = dyn_cast<PrecedenceGroupDecl>(&decl)) {
    llvm::for_each(group->higherThan, checkGroup);
    llvm::for_each(group->lowerThan, checkGroup);
    for (Name name : group->higherThan)
      if (auto* lower = sema.lookupPrecedenceGroup(*decl.file, name);
          lower && (lower == group || sema.bindsTighter(*lower, *group)))
        report(sema, decl.loc, "cycle in 'higherThan' relation");
    first = sema.lookupPrecedenceGroup(*decl.file, decl.name);
  } else {
    checkGroup(cast<OperatorDecl>(decl).group);
    first = sema.lookupOperator(*decl.file, decl.name, cast<OperatorDecl>(decl).fixity);
  }
  if (first && first != &decl)
    report(sema, decl.loc, "{0} redeclared", isa<OperatorDecl>(decl) ? "operator" : "precedence group")
        .note(first->loc, "previous declaration here");
}

}  // namespace apus
