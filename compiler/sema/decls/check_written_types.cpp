// What the attributes, specifiers and `Self` within a declaration's head may be attached to.
#include "sema/decls/checks.h"
#include "sema/objc/objc.h"

namespace apus {
namespace {

/// Whether a C function could take or return `type`. It errs towards yes.
bool hasCForm(Sema& sema, Type type) {
  if (isa<GenericParamType>(type)) return objc::runtimeModule(sema);
  if (!type->nominal()) return !isa<TupleType>(type) || type->isVoid();
  if (!isInLibrary(*type->nominal())) return type->nominal()->isClass() || type->nominal()->attribute("objc");
  // These cross as objects in a message.
  return objc::runtimeModule(sema) ||
         llvm::none_of(ArrayRef<Known>{Known::String, Known::Array, Known::Dictionary, Known::Set},
                       [&](Known each) { return sema.types.is(type, each); });
}

void checkFunctionType(Sema& sema, Decl& decl, FunctionRepr& repr) {
  if (repr.params.size() == 1 && !repr.params[0].isVariadic && isPlainName(repr.params[0].type, "Void"))
    sema.context.diagnostics.warning(repr.loc,
                                     "this function type takes one argument, '()'; write '()' for none");
  if (!repr.effects.thrownType) return;
  Type thrown =
      TypeResolver(sema, siteOf(decl), {.isTentative = true}).resolveReduced(*repr.effects.thrownType);
  checkThrownType(sema, decl, thrown, repr.effects.thrownType->loc);
}

void checkAttributed(Sema& sema, Decl& decl, AttributedRepr& repr) {
  if (repr.isIsolated && !isa<FuncDecl, SubscriptDecl>(decl) && &repr == resultReprOf(decl))
    report(sema, repr.loc, "'isolated' is only for a parameter's type");
  if (repr.isSending && isa<VarDecl>(decl) && &repr == resultReprOf(decl))
    report(sema, repr.loc, "'sending' is only for the type of a parameter or a result");
  Type type = TypeResolver(sema, siteOf(decl), {.isTentative = true}).resolve(*strippedRepr(&repr));
  const auto* function = dyn_cast<FunctionType>(type);
  for (const Attribute& attribute : repr.attributes) {
    auto isForeign = [&](Type each) { return !hasCForm(sema, each); };
    if (attribute.name == "unchecked" || attribute.name == "retroactive" ||
        attribute.name == "preconcurrency")
      report(sema, attribute.loc, "'@{0}' is only for a conformance", attribute.name);
    else if (!function && !type->hasError() &&
             (attribute.name == "Sendable" || attribute.name == "isolated" ||
              isGlobalActorAttribute(sema, attribute, siteOf(decl))))
      report(sema, attribute.loc, "'@{0}' needs a function type, but found '{1}'", attribute.name, type);
    else if (function && attribute.name == "convention" && attribute.argumentText == "c" &&
             (function->traits.throws || function->traits.isAsync ||
              llvm::any_of(function->children.drop_back(), isForeign)))
      report(sema, attribute.loc, "no C function has the type '{0}'", type);
  }
}

void checkParam(Sema& sema, Decl& owner, ParamDecl& param, ParamFlags flags) {
  Type type = sema.typeOf(param);
  if (param.passing == Passing::Consuming && flags.isNonEscaping &&
      sema.context.sources.textOf({param.loc, param.typeRepr->loc}).contains("consuming"))
    report(sema, param.loc, "a function that does not escape cannot be consumed");
  if (const auto* closure = dyn_cast<FunctionType>(type); closure && flags.isAutoclosure &&
                                                          closure->traits.isAsync && isa<FuncDecl>(owner) &&
                                                          !cast<FuncDecl>(owner).effects.isAsync)
    report(sema, param.loc, "only an 'async' function can take an 'async' autoclosure");
  if (!param.isIsolated) return;
  if (Type wrapped = sema.types.optionalWrapped(type)) type = wrapped;
  NominalDecl* actor = sema.known(Known::Actor);
  const auto* existential = dyn_cast<ExistentialType>(type);
  auto isActor = [&](NominalDecl* each) {
    return each == actor || llvm::is_contained(sema.inheritedProtocols(*each), actor);
  };
  if (actor && !(existential ? llvm::any_of(existential->protocols, isActor)
                             : sema.signatureOf(&owner).conforms(type, *actor)))
    report(sema, param.loc, "an 'isolated' parameter has to be an actor, but found '{0}'", type);
}

/// A class's `Self` is not known to its callers, so it can only come out of a member.
void checkDynamicSelf(Sema& sema, Decl& decl) {
  NominalDecl* owner = sema.nominalOf(decl.parent);
  if (!owner || !owner->isClass()) return;
  auto complain = [&](SourceLoc loc) {
    report(sema, loc, "a class's 'Self' can only be the whole of a result; write '{0}' instead", owner->name);
  };
  for (ParamDecl* param : paramsOf(decl))
    if (Type type = sema.typeOf(*param); type->contains(TypeKind::DynamicSelf) && !isa<FunctionType>(type))
      complain(param->loc);
  if (isa<TypeAliasDecl>(decl) && sema.typeOf(decl)->contains(TypeKind::DynamicSelf)) complain(decl.loc);
  // `Self.Name` is a type of the class itself.
  SmallPtrSet<TypeRepr*, 2> bases;
  bool givesSelf = false;
  forEachRepr(resultReprOf(decl), [&](TypeRepr& each) {
    if (auto* named = dyn_cast<NamedRepr>(&each)) bases.insert(named->base);
    givesSelf |= isPlainName(&each, "Self") && !bases.contains(&each);
  });
  if (!givesSelf) return;

  Type result = isa<VarDecl>(decl) ? sema.typeOf(decl) : cast<FunctionType>(sema.typeOf(decl))->result();
  while (sema.types.optionalWrapped(result) || isa<MetatypeType, FunctionType>(result))
    result = isa<FunctionType>(result) ? cast<FunctionType>(result)->result() : result->children[0];
  auto* storage = dyn_cast<StorageDecl>(&decl);
  if (storage && (sema.isSettable(*storage) || sema.hasStorage(*storage)))
    report(sema, decl.loc, "in a class, only a read-only computed {0} can have the type 'Self'",
           kindName(decl));
  else if (!isa<DynamicSelfType>(result) && result->contains(TypeKind::DynamicSelf))
    complain(decl.loc);
}

}  // namespace

void checkThrownType(Sema& sema, Decl& site, Type thrown, SourceLoc loc) {
  if (!sema.signatureOf(&site).conforms(thrown, *sema.known(Known::Error)))
    report(sema, loc, "only an 'Error' can be thrown, and '{0}' is not one", thrown);
}

void checkWrittenTypes(Sema& sema, Decl& decl) {
  for (TypeRepr* written : signatureReprs(decl)) {
    forEachRepr(written, [&](TypeRepr& each) {
      if (auto* function = dyn_cast<FunctionRepr>(&each)) checkFunctionType(sema, decl, *function);
      if (auto* attributed = dyn_cast<AttributedRepr>(&each)) checkAttributed(sema, decl, *attributed);
    });
  }
  if (auto* alias = dyn_cast<TypeAliasDecl>(&decl)) {
    if (hasSugar(alias->underlying, Sugar::ImplicitlyUnwrapped))
      report(sema, decl.loc, "a type alias cannot be unwrapped implicitly; write '?' for '!'");
    if (isPlainName(alias->underlying, "_"))
      report(sema, decl.loc, "nothing here could infer '_'; write the type");
  }
  if (!paramsOf(decl).empty())
    for (auto [param, flags] : llvm::zip(paramsOf(decl), cast<FunctionType>(sema.typeOf(decl))->flags))
      checkParam(sema, decl, *param, flags);
  checkDynamicSelf(sema, decl);
}

}  // namespace apus
