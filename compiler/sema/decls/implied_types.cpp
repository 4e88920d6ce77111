#include "sema/decls/implied_types.h"
#include "sema/decls/witnesses.h"

namespace apus {

void ImpliedTypes::forEachRequirementThatMentionsIt(function_ref<void(Decl&)> action) {
  for (NominalDecl* protocol : protocols) {
    SmallVector<Name, 2> spellings{name};
    auto mentionsIt = [&](TypeRepr* repr) {
      return llvm::any_of(spellings, [&](Name each) { return mentionsName(repr, each.text()); });
    };
    for (Decl* member : protocol->members)
      if (auto* alias = dyn_cast<TypeAliasDecl>(member); alias && mentionsIt(alias->underlying))
        spellings.push_back(alias->name);
    for (Decl* member : protocol->members)
      if (mentionsIt(resultReprOf(*member)) || mentionsIt(effectsOf(*member).thrownType) ||
          llvm::any_of(paramsOf(*member), [&](ParamDecl* param) { return mentionsIt(param->typeRepr); }))
        action(*member);
  }
}

SmallVector<Type, 4> ImpliedTypes::positionsOf(Decl& decl) {
  SmallVector<Type, 4> positions;
  TypeResolver resolver = tentative(decl);
  for (ParamDecl* param : paramsOf(decl))
    positions.push_back(param->typeRepr
                            ? resolver.resolveParam(*param->typeRepr, param->passing, param->isVariadic).type
                            : param->type);
  if (TypeRepr* repr = resultReprOf(decl))
    positions.push_back(resolver.resolve(*repr));
  else if (isa<VarDecl>(decl))
    positions.push_back(sema.state->inProgress.contains(&decl) ? types.error() : sema.typeOf(decl));
  else
    positions.push_back(isa<EnumCaseDecl>(decl) ? self : types.voidType());
  EffectsRepr effects = effectsOf(decl);
  Type thrown = resolver.resolveThrown(effects);
  positions.push_back(thrown           ? thrown
                      : effects.throws ? types.known(Known::Error)
                                       : types.known(Known::Never));
  return positions;
}

static bool couldWitness(Decl& candidate, Decl& requirement) {
  if (!haveSameLabels(candidate, requirement)) return false;
  if (isa<EnumCaseDecl>(candidate)) return requirement.isStatic();
  EffectsRepr own = effectsOf(candidate), allowed = effectsOf(requirement);
  auto isVariadic = [](ParamDecl* param) { return param->isVariadic; };
  return candidate.kind == requirement.kind && candidate.isStatic() == requirement.isStatic() &&
         own.isAsync <= allowed.isAsync && (own.throws && !own.rethrows) <= allowed.throws &&
         candidate.has(Modifier::Mutating) <= requirement.has(Modifier::Mutating) &&
         llvm::equal(llvm::map_range(paramsOf(candidate), isVariadic),
                     llvm::map_range(paramsOf(requirement), isVariadic));
}

Type ImpliedTypes::impliedBy(Decl& candidate, Decl& requirement, bool isStrict) {
  if (!couldWitness(candidate, requirement)) return nullptr;
  Type implied = nullptr;
  bool agrees = true;
  auto bind = [&](Type pattern, Type actual) {
    if (isa<ErrorType>(actual) || isa<ErrorType>(pattern)) return true;
    Name associated = associatedName(pattern);
    if (associated == name && !implied) implied = unlessError(actual);
    if (isStrict && associated && associated != name && !actual->hasError()) {
      Type other = concretised(pattern);
      // Neither is reduced, so an associated type might yet be the other.
      agrees &= !other || other == actual || isa<MemberType, OpaqueType>(other) || isa<MemberType>(actual) ||
                (other->isAbstract() && actual->isAbstract());
    }
    return pattern->isAbstract();
  };
  SmallVector<Type, 4> actuals = positionsOf(candidate);
  if (!effectsOf(requirement).thrownType) actuals.pop_back();
  for (auto [pattern, actual] : llvm::zip(positionsOf(requirement), actuals))
    if (!types.match(pattern, withoutDynamicSelf(types, actual), bind)) return nullptr;

  size_t outerCount = genericParamsInScope(sema, candidate.parent).size();
  auto isOwnParam = [&](Type each) {
    return isa<GenericParamType>(each) && cast<GenericParamType>(each)->index >= outerCount;
  };
  return implied && agrees && !anyWithin(implied, isOwnParam) ? implied : nullptr;
}

}  // namespace apus
