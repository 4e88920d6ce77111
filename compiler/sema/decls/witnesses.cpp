// Finds the member that satisfies a protocol's requirement.
#include "sema/decls/witnesses.h"

#include "sema/decls/state.h"
#include "sema/decls/type_resolver.h"

namespace apus {
namespace {

size_t ownParamCount(Sema& sema, const Decl& decl) {
  return genericParamsInScope(sema, &decl).size() - genericParamsInScope(sema, decl.parent).size();
}

/// The type that witnesses and requirements are compared by: an initialiser's has no result, and a case
/// without a payload is like a property.
Type comparableType(Sema& sema, Decl& decl) {
  Type type = sema.types.withoutSendable(withoutDynamicSelf(sema.types, sema.typeOf(decl)));
  const auto* function = dyn_cast<FunctionType>(type);
  if (isa<EnumCaseDecl>(decl) && paramsOf(decl).empty()) return function->result();
  if (!isInitialiser(decl)) return type;
  return sema.types.function(function->params(), function->flags, sema.types.voidType(), function->traits,
                             function->thrown());
}

/// Finds the substitutions under which `candidate`, as a member of `self`, could have the type `wanted`.
/// Returns nothing if its requirements do not then hold in `where`.
std::optional<SmallVector<Type, 4>> deduce(Sema& sema, Decl& candidate, Type self, Type wanted,
                                           const GenericSignature& where) {
  TypeContext& types = sema.types;
  const GenericSignature& signature = sema.signatureOf(&candidate);
  SmallVector<Type, 4> substitutions = contextSubstitutions(sema, candidate, self);
  size_t outerCount = substitutions.size();
  substitutions.resize(signature.params.size());
  bool fits = types.match(comparableType(sema, candidate), wanted, [&](Type pattern, Type actual) {
    const auto* param = dyn_cast<GenericParamType>(pattern);
    if (param && !substitutions[param->index])
      substitutions[param->index] =
          param->decl->isPack ? types.pack(types.packExpansion(actual, actual)) : actual;
    return pattern->isAbstract() || pattern == actual;
  });
  if (!fits) return std::nullopt;

  // A parameter that a requirement equates with another type does not appear in the reduced type.
  for (size_t index = outerCount; index < substitutions.size(); ++index) {
    if (substitutions[index]) continue;
    Type equal = signature.reduce(signature.params[index]);
    auto isUnknown = [&](Type each) {
      return isa<GenericParamType>(each) && !substitutions[cast<GenericParamType>(each)->index];
    };
    if (anyWithin(equal, isUnknown)) return std::nullopt;
    substitutions[index] = where.reduce(types.substitute(equal, substitutions));
  }
  if (firstUnsatisfied(sema, signature.requirements, substitutions, where)) return std::nullopt;
  return substitutions;
}

/// Whether the member `a` applies only where `b` does.
bool isAsSpecialised(Sema& sema, Decl& a, Decl& b) {
  if ((ownParamCount(sema, a) == 0) != (ownParamCount(sema, b) == 0)) return ownParamCount(sema, a) == 0;
  NominalDecl* ownerA = sema.nominalOf(a.parent);
  NominalDecl* ownerB = sema.nominalOf(b.parent);
  bool isDefaultA = ownerA && ownerA->isProtocol();
  bool isDefaultB = ownerB && ownerB->isProtocol();
  if (isDefaultA != isDefaultB) return isDefaultB;
  if (ownerB && !ownerA) return false;
  if (isDefaultA && llvm::is_contained(sema.inheritedProtocols(*ownerA), ownerB)) return true;
  if (isDefaultB && llvm::is_contained(sema.inheritedProtocols(*ownerB), ownerA)) return false;
  const GenericSignature& where = sema.signatureOf(&a);
  Type self = ownerA ? where.reduce(sema.typeOf(*ownerA)) : nullptr;
  if (ownerB && !isDefaultB && !sema.types.asInstanceOf(self, *ownerB)) return false;
  // What both match is one type, so only their own generic parameters can make their types differ.
  if (ownParamCount(sema, b) != 0) return deduce(sema, b, self, comparableType(sema, a), where).has_value();
  return !firstUnsatisfied(sema, sema.signatureOf(&b).requirements, contextSubstitutions(sema, b, self),
                           where);
}

/// How many protocols the generic parameters of `member` itself conform to.
size_t ownBoundCount(Sema& sema, Decl& member) {
  const GenericSignature& signature = sema.signatureOf(&member);
  size_t count = 0;
  for (Type param : signature.params.take_back(ownParamCount(sema, member)))
    for (NominalDecl* protocol : signature.boundsOf(param).protocols)
      count += 1 + sema.inheritedProtocols(*protocol).size();
  return count;
}

class WitnessMatcher {
 public:
  WitnessMatcher(Sema& sema, Conformance& conformance, Decl& requirement)
      : sema(sema),
        types(sema.types),
        requirement(requirement),
        context(*conformance.context),
        where(&sema.signatureOf(conformance.context)) {
    self = where->reduce(sema.typeOf(*conformance.nominal));
    const GenericSignature& generic = sema.signatureOf(&requirement);
    SmallVector<Type, 4> params(where->params);
    SmallVector<Type, 4> substitutions{self};
    for (Type own : generic.params.drop_front()) {
      params.push_back(types.genericParam(*cast<GenericParamType>(own)->decl, params.size()));
      substitutions.push_back(params.back());
    }
    if (generic.params.size() > 1) {
      SmallVector<Requirement, 8> requirements(where->requirements);
      for (const Requirement& each : generic.requirements.drop_front())
        requirements.push_back(types.substitute(each, substitutions));
      where = &types.signature(params, requirements);
    }
    wanted = types.withoutSendable(
        where->reduce(types.substitute(comparableType(sema, requirement), substitutions)));
  }

  Witness match(Decl& candidate) {
    return haveSameLabels(candidate, requirement) ? matchButForLabels(candidate) : Witness{};
  }

  Witness matchButForLabels(Decl& candidate) {
    if (isRequirement(candidate) || !hasSameForm(candidate) || !hasEnoughAbilities(candidate)) return {};
    if (!candidate.attributes.empty() && isUnavailable(candidate) && !isUnavailable(requirement) &&
        !isUnavailable(context))
      return {};
    SaveAndRestore goal(wanted, wantedOf(candidate));
    auto substitutions = deduce(sema, candidate, self, wanted, *where);
    if (!substitutions) return {};
    if (!canStandFor(where->reduce(types.substitute(comparableType(sema, candidate), *substitutions))))
      return {};
    return {&candidate, types.intern(*substitutions)};
  }

 private:
  /// The `Self` that a superclass's member gives is compared as that superclass.
  Type wantedOf(Decl& candidate) const {
    NominalDecl* owner = sema.nominalOf(candidate.parent);
    if (!owner || owner == self->nominal() || !sema.typeOf(candidate)->contains(TypeKind::DynamicSelf))
      return wanted;
    auto upcast = [&](Type type) {
      return types.transform(
          type, [&](Type part) { return part == self ? types.asInstanceOf(self, *owner) : nullptr; });
    };
    if (isa<VarDecl>(requirement)) return upcast(wanted);
    const auto* function = cast<FunctionType>(wanted);
    return types.function(function->params(), function->flags, upcast(function->result()), function->traits,
                          function->thrown());
  }

  bool hasSameForm(Decl& candidate) const {
    if (isa<EnumCaseDecl>(candidate))
      return requirement.isStatic() && paramsOf(candidate).empty() == isa<VarDecl>(requirement);
    return candidate.kind == requirement.kind && unwrapsAlike(candidate) &&
           (!candidate.parent || candidate.isStatic() == requirement.isStatic()) &&
           candidate.has(Modifier::Prefix) == requirement.has(Modifier::Prefix) &&
           candidate.has(Modifier::Postfix) == requirement.has(Modifier::Postfix);
  }

  /// `T!` and `T?` are one type, but only in a message may one stand for the other.
  bool unwrapsAlike(Decl& candidate) const {
    auto agree = [](const Decl* a, const Decl* b) {
      return hasSugar(resultReprOf(*a), Sugar::ImplicitlyUnwrapped) ==
             hasSugar(resultReprOf(*b), Sugar::ImplicitlyUnwrapped);
    };
    return requirement.parent->attribute("objc") ||
           (agree(&candidate, &requirement) &&
            llvm::equal(paramsOf(candidate), paramsOf(requirement), agree));
  }

  bool hasEnoughAbilities(Decl& candidate) const {
    if (auto* required = dyn_cast<StorageDecl>(&requirement)) {
      auto* storage = dyn_cast<StorageDecl>(&candidate);
      if (!storage) return !sema.isSettable(*required);
      if (sema.isGetterMutating(*storage) && !sema.isGetterMutating(*required)) return false;
      if (effectsOf(*storage).throws && !effectsOf(*required).throws) return false;
      if (effectsOf(*storage).isAsync && !effectsOf(*required).isAsync) return false;
      return !sema.isSettable(*required) || (sema.isSettable(*storage) && (!sema.isSetterMutating(*storage) ||
                                                                           sema.isSetterMutating(*required)));
    }
    auto* function = dyn_cast<FuncDecl>(&candidate);
    auto& required = cast<FuncDecl>(requirement);
    if (!function) return true;
    if (function->isFailable && !function->isImplicitlyUnwrapped && !required.isFailable) return false;
    // `throws(E)`, for a generic parameter, is as good as `rethrows`.
    if (required.effects.rethrows && !isInitialiser(required) && function->effects.throws &&
        !function->effects.rethrows &&
        !isa<GenericParamType>(cast<FunctionType>(sema.typeOf(*function))->thrown()))
      return false;
    return !sema.isMutating(*function) || sema.isMutating(required);
  }

  bool canStandFor(Type type) const {
    type = types.withoutSendable(type);
    if (type == wanted || type->hasError() || wanted->hasError()) return true;
    if (isa<VarDecl>(requirement)) return false;
    const auto* given = cast<FunctionType>(type);
    const auto* required = cast<FunctionType>(wanted);
    if (given->params() != required->params() || given->result() != required->result()) return false;
    for (auto [index, flags] : llvm::enumerate(given->flags)) {
      ParamFlags requiredFlags = required->flags[index];
      if (flags.isInOut != requiredFlags.isInOut || flags.isVariadic != requiredFlags.isVariadic ||
          flags.isAutoclosure != requiredFlags.isAutoclosure ||
          (requiredFlags.isNonEscaping && !flags.isNonEscaping))
        return false;
    }
    if (given->traits.isAsync && !required->traits.isAsync) return false;
    return !given->traits.throws || (required->traits.throws && (given->thrown() == required->thrown() ||
                                                                 isa<ExistentialType>(required->thrown())));
  }

  Sema& sema;
  TypeContext& types;
  Decl& requirement;
  const ContainerDecl& context;
  const GenericSignature* where;
  Type self;
  Type wanted;
};

/// Whether a protocol extension's witness stays right when `Self` is a subclass of the conforming class.
bool followsSubclass(Sema& sema, Decl& witness) {
  NominalDecl* owner = sema.nominalOf(witness.parent);
  return owner && owner->isProtocol() &&
         llvm::none_of(sema.signatureOf(witness.parent).requirements,
                       [](const Requirement& each) { return each.kind == RequirementKind::SameType; });
}

}  // namespace

EffectsRepr effectsOf(const Decl& decl) {
  const auto* storage = dyn_cast<StorageDecl>(&decl);
  const FuncDecl* function = storage ? storage->getter : dyn_cast<FuncDecl>(&decl);
  return function ? function->effects : EffectsRepr();
}

Witness findWitness(Sema& sema, Conformance& conformance, Decl& requirement, DeclList* rivals) {
  WitnessMatcher matcher(sema, conformance, requirement);
  SmallVector<Witness, 4> viable;
  auto isAsync = [](const Decl* decl) {
    return isa<FuncDecl>(decl) && cast<FuncDecl>(decl)->effects.isAsync;
  };
  // Returns whether it has found one that nothing further afield could beat.
  auto consider = [&](ArrayRef<Decl*> candidates) {
    for (Decl* candidate : candidates) {
      Witness witness = matcher.match(*candidate);
      if (!witness.decl) continue;
      viable.push_back(witness);
      if (sema.nominalOf(candidate->parent) == conformance.nominal && ownParamCount(sema, *candidate) == 0 &&
          isAsync(candidate) == isAsync(&requirement) &&
          &sema.signatureOf(candidate) == &sema.signatureOf(conformance.context))
        return true;
    }
    return false;
  };
  if (consider(sema.lookupMember(*conformance.nominal, requirement.name))) return viable.back();
  if (auto* function = dyn_cast<FuncDecl>(&requirement); function && function->isOperator)
    consider(sema.lookupGlobal(*conformance.context->file, requirement.name));
  if (viable.empty()) return {};

  auto isBetter = [&](const Witness& a, const Witness& b) {
    bool isAsGood = isAsSpecialised(sema, *a.decl, *b.decl);
    if (isAsGood != isAsSpecialised(sema, *b.decl, *a.decl)) return isAsGood;
    if (!isAsGood && isInLibrary(*a.decl) == isInLibrary(*b.decl))
      if (auto order = ownBoundCount(sema, *a.decl) <=> ownBoundCount(sema, *b.decl); order != 0)
        return order > 0;
    // Where neither is more specialised, a user's default hides the library's.
    return (isAsGood && isAsync(a.decl) > isAsync(b.decl)) || (!isInLibrary(*a.decl) && isInLibrary(*b.decl));
  };
  Witness best = viable[0];
  for (const Witness& each : llvm::drop_begin(viable))
    if (isBetter(each, best)) best = each;
  if (rivals)
    for (const Witness& each : viable)
      if (each.decl != best.decl && !isBetter(best, each)) rivals->push_back(each.decl);
  return best;
}

Decl* findMislabelledWitness(Sema& sema, Conformance& conformance, Decl& requirement) {
  WitnessMatcher matcher(sema, conformance, requirement);
  DeclList viable;
  for (Decl* candidate : sema.lookupMember(*conformance.nominal, requirement.name)) {
    if (sema.nominalOf(candidate->parent)->isProtocol() ||
        (isa<EnumCaseDecl>(candidate) ? !isa<FuncDecl>(requirement) : candidate->kind != requirement.kind))
      continue;
    if (haveSameLabels(*candidate, requirement)) return nullptr;
    if (!candidate->isImplicit && paramsOf(*candidate).size() == paramsOf(requirement).size() &&
        matcher.matchButForLabels(*candidate).decl)
      viable.push_back(candidate);
  }
  return viable.size() == 1 ? viable[0] : nullptr;
}

Witness Sema::witnessFor(Decl& requirement, Substitutions substitutions) {
  Type self = withoutDynamicSelf(types, substitutions[0]);
  auto& protocol = *cast<NominalDecl>(requirement.parent);
  Conformance* conformance = self->nominal() ? conformanceOf(*self->nominal(), protocol) : nullptr;
  if (!conformance) return {};

  Witness witness = state->witnesses.lookup({conformance, &requirement});
  if (!witness.decl) {
    witness = findWitness(*this, *conformance, requirement);
    // Checking the conformance reports that, and may come after a body that asks.
    if (!witness.decl) return {};
    state->witnesses[{conformance, &requirement}] = witness;
  }

  SmallVector<Type, 8> arguments(types.asInstanceOf(self, *conformance->nominal)->children);
  llvm::append_range(arguments, substitutions.drop_front());
  SmallVector<Type, 8> result;
  for (Type each : witness.substitutions) result.push_back(types.substitute(each, arguments));
  if (self->nominal() != conformance->nominal && followsSubclass(*this, *witness.decl)) result[0] = self;
  return {witness.decl, types.intern(result)};
}

}  // namespace apus
