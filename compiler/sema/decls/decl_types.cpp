// The types of declarations.
#include "sema/decls/wrappers.h"

namespace apus {
namespace {

Type builtinNamed(TypeContext& types, StringRef name) {
  unsigned bits = 0;
  if (name == "IntLiteral") return types.builtinInteger(256);
  if (name == "RawPointer") return types.rawPointer();
  if (name == "NativeObject") return types.builtin(BuiltinKind::NativeObject);
  if (name == "BridgeObject") return types.builtin(BuiltinKind::BridgeObject);
  if (name.consume_front("Int") && !name.getAsInteger(10, bits)) return types.builtinInteger(bits);
  if (name.consume_front("FPIEEE") && !name.getAsInteger(10, bits))
    return types.builtin(BuiltinKind::Float, bits);
  internalError("unknown builtin type");
}

Type declaredType(Sema& sema, NominalDecl& nominal) {
  if (nominal.attribute("_builtin") && isInLibrary(nominal))
    return builtinNamed(sema.types, nominal.name.text());
  ArrayRef<Type> params = genericParamsInScope(sema, &nominal);
  return nominal.isProtocol() ? params[0] : sema.types.nominal(nominal, sema.types.identity(params));
}

Type typeOfGenericParam(Sema& sema, GenericParamDecl& decl) {
  for (Type param : genericParamsInScope(sema, decl.parent))
    if (cast<GenericParamType>(param)->decl == &decl) return param;
  internalError("a generic parameter is missing from its parent");
}

/// The parameters of a function type that is being put together.
struct ParamList {
  SmallVector<Type, 8> types;
  SmallVector<ParamFlags, 8> flags;

  void add(Type type, ParamFlags each = {}) {
    types.push_back(type);
    flags.push_back(each);
  }
};

/// Also gives each `ParamDecl` its type.
ParamList resolveParams(Sema& sema, Decl& owner, TypeResolver& resolver) {
  const GenericSignature& signature = sema.signatureOf(&owner);
  ParamList list;
  for (ParamDecl* param : paramsOf(owner)) {
    ResolvedParam resolved{sema.types.error()};
    if (param->typeRepr)
      resolved = resolver.resolveParam(*param->typeRepr, param->passing, param->isVariadic);
    // What is stored has to escape.
    if (isa<EnumCaseDecl>(owner) || param->isImplicit) resolved.flags.isNonEscaping = false;
    param->type = signature.reduce(resolved.type);
    list.add(param->type, resolved.flags);
  }
  return list;
}

Type makeFunctionType(Sema& sema, Decl& decl, const ParamList& params, Type result,
                      const EffectsRepr& effects = {}) {
  Type thrown = TypeResolver(sema, siteOf(decl)).resolveThrown(effects);
  FunctionTraits traits{.isAsync = effects.isAsync,
                        .throws = effects.throws,
                        .isSendable = hasKind(decl, FuncKind::Func) && decl.attribute("Sendable")};
  return sema.signatureOf(&decl).reduce(
      sema.types.function(params.types, params.flags, result, traits, thrown));
}

Type typeOfAccessor(Sema& sema, FuncDecl& accessor) {
  Type value = sema.typeOf(*accessor.parent);
  const auto* subscript = isa<SubscriptDecl>(accessor.parent) ? dyn_cast<FunctionType>(value) : nullptr;
  if (subscript) value = subscript->result();

  ParamList params;
  for (ParamDecl* param : accessor.params) params.add(param->type = value);
  if (subscript)
    for (auto [index, flags] : llvm::zip(subscript->params(), subscript->flags)) params.add(index, flags);
  bool givesValue =
      llvm::is_contained({FuncKind::Getter, FuncKind::Read, FuncKind::Modify}, accessor.funcKind);
  return makeFunctionType(sema, accessor, params, givesValue ? value : sema.types.voidType(),
                          accessor.effects);
}

/// For a function, initialiser, subscript or enum case.
Type typeOfCallable(Sema& sema, Decl& decl) {
  auto* function = dyn_cast<FuncDecl>(&decl);
  if (function && function->isAccessor()) return typeOfAccessor(sema, *function);
  if (function) std::ignore = expandWrappedParams(sema, *function);
  TypeResolver resolver(sema, siteOf(decl));
  ParamList params = resolveParams(sema, decl, resolver);

  Type result = sema.types.voidType();
  if (isInitialiser(decl) || isa<EnumCaseDecl>(decl)) {
    result = decl.isMember() ? sema.typeOf(*decl.parent) : sema.types.error();
    if (function && function->isFailable) result = sema.types.optional(result);
  } else if (TypeRepr* repr = resultReprOf(decl)) {
    result = resolver.resolve(*repr);
  }
  if (auto* subscript = dyn_cast<SubscriptDecl>(&decl)) function = subscript->getter;
  return makeFunctionType(sema, decl, params, result, function ? function->effects : EffectsRepr());
}

Type typeOfVariable(Sema& sema, VarDecl& variable) {
  if (isa<ParamDecl>(variable)) {
    if (variable.parent && !hasKind(*variable.parent, FuncKind::Closure)) sema.typeOf(*variable.parent);
    return variable.type;
  }
  if (variable.isMember()) expandStorage(sema, variable);
  PatternBindingDecl* binding = variable.binding;
  if (variable.typeRepr) {
    TypeRepr* inferred = sema.state->backings.lookup(&variable).inferredType;
    Type written = sema.resolveType(*variable.typeRepr, siteOf(variable),
                                    inferred || (binding && binding->initialValue));
    if (!written->contains(TypeKind::Placeholder)) return written;
    if (inferred) return sema.resolveType(*inferred, siteOf(variable));
  }
  if (binding && !binding->isChecked) sema.checkBinding(*binding);
  // Its initial value is being checked, unless that has failed.
  if (!variable.type && !sema.context.diagnostics.hasErrors())
    sema.context.diagnostics.error(variable.loc, "circular reference to '{0}'", variable.name);
  return variable.type;
}

Type computeType(Sema& sema, Decl& decl) {
  if (auto* variable = dyn_cast<VarDecl>(&decl)) return typeOfVariable(sema, *variable);
  if (auto* alias = dyn_cast<TypeAliasDecl>(&decl)) {
    // `typealias List = Array` stays generic.
    auto* named = dyn_cast<NamedRepr>(alias->underlying);
    return sema.resolveType(*alias->underlying, siteOf(decl), named && named->arguments.empty());
  }
  if (isa<FuncDecl, SubscriptDecl, EnumCaseDecl>(decl)) return typeOfCallable(sema, decl);
  return sema.types.error();
}

}  // namespace

Type Sema::typeOf(Decl& decl) {
  auto* variable = dyn_cast<VarDecl>(&decl);
  if (Type known = variable ? variable->type : state->declTypes.lookup(&decl)) return known;

  Type type = nullptr;
  if (isa<ContainerDecl>(decl)) {
    NominalDecl* nominal = nominalOf(&decl);
    type = nominal ? declaredType(*this, *nominal) : nullptr;
  } else if (auto* param = dyn_cast<GenericParamDecl>(&decl)) {
    type = typeOfGenericParam(*this, *param);
  } else if (isa<AssociatedTypeDecl>(decl)) {
    type = types.member(typeOf(*decl.parent), decl.name);
  } else if (state->inProgress.insert(&decl).second) {
    type = computeType(*this, decl);
    state->inProgress.erase(&decl);
  } else {
    context.diagnostics.error(
        decl.loc,
        isa<TypeAliasDecl>(decl) ? "type alias '{0}' references itself" : "circular reference to '{0}'",
        decl.name);
    if (!isa<FuncDecl, SubscriptDecl, EnumCaseDecl>(decl)) return types.error();
    return types.function(SmallVector<Type, 4>(paramsOf(decl).size(), types.error()), {}, types.error());
  }
  if (!type) return types.error();
  return (variable ? variable->type : state->declTypes[&decl]) = type;
}

Type Sema::storageTypeOf(VarDecl& variable) {
  Type type = typeOf(variable);
  if (variable.has(Modifier::Weak)) return types.referenceStorage(Strength::Weak, type);
  if (variable.has(Modifier::UnownedUnsafe)) return types.referenceStorage(Strength::Unmanaged, type);
  if (variable.has(Modifier::Unowned)) return types.referenceStorage(Strength::Unowned, type);
  return type;
}

Type Sema::payloadType(EnumCaseDecl& enumCase) {
  if (enumCase.params.empty()) return nullptr;
  ArrayRef<Type> params = cast<FunctionType>(typeOf(enumCase))->params();
  if (params.size() == 1) return params[0];
  SmallVector<Name, 4> labels;
  for (ParamDecl* param : enumCase.params) labels.push_back(param->label);
  return types.tuple(params, labels);
}

bool haveSameLabels(const Decl& a, const Decl& b) {
  return llvm::equal(paramsOf(a), paramsOf(b),
                     [](ParamDecl* x, ParamDecl* y) { return x->label == y->label; });
}

bool haveSameGenerics(Sema& sema, const Decl* a, const Decl* b) {
  const GenericSignature& first = sema.signatureOf(a);
  const GenericSignature& second = sema.signatureOf(b);
  return &first == &second || (first.params.size() == second.params.size() &&
                               !firstUnsatisfied(sema, first.requirements, second.params, second) &&
                               !firstUnsatisfied(sema, second.requirements, first.params, first));
}

}  // namespace apus
