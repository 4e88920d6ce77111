// Finds what an associated type is for one conforming type.
//
// Each is inferred on its own and on demand, so that using one does not cost the whole conformance. The
// sources are tried in turn, from the most deliberate to the least. One that leads back to a type that is
// being inferred is passed over.
#include "sema/decls/type_resolver.h"

namespace apus {
namespace {

EffectsRepr effectsOf(const Decl& decl) {
  const auto* storage = dyn_cast<StorageDecl>(&decl);
  const FuncDecl* function = storage ? storage->getter : dyn_cast<FuncDecl>(&decl);
  return function ? function->effects : EffectsRepr();
}

class Inference {
 public:
  Inference(Sema& sema, NominalDecl& nominal, Name name)
      : sema(sema),
        types(sema.types),
        nominal(nominal),
        name(name),
        self(sema.typeOf(nominal)),
        protocols(allProtocols(sema, nominal)) {}

  Type run() {
    if (Type type = declared()) return type;
    // The library never gives a parameter the name of an associated type that it is not.
    if (Type type = isInLibrary(nominal) ? genericParam() : nullptr) return type;
    for (auto source :
         {&Inference::fromInheritanceClause, &Inference::fixed, &Inference::fromOwnMembers,
          &Inference::equated, &Inference::genericParam, &Inference::fromProtocolAliases,
          &Inference::fromDefaultMembers, &Inference::fromMemberwiseInitialiser, &Inference::defaulted})
      if (Type type = (this->*source)()) return type;
    return nullptr;
  }

 private:
  TypeResolver tentative(Decl& decl) {
    return {sema, siteOf(decl), {.isStructural = true, .isTentative = true}};
  }
  static Type unlessError(Type type) { return type && !type->hasError() ? type : nullptr; }
  /// From a protocol's terms to the conforming type's.
  Type concretised(Type type) { return unlessError(types.substitute(type, self)); }

  /// The name in `Self.Name`; otherwise none.
  static Name associatedName(Type type) {
    const auto* member = dyn_cast_or_null<MemberType>(type);
    const auto* root = member ? dyn_cast<GenericParamType>(member->inner()) : nullptr;
    return root && root->index == 0 ? member->name : Name();
  }

  Type otherSide(const Requirement& requirement) {
    if (requirement.kind != RequirementKind::SameType) return nullptr;
    if (associatedName(requirement.subject) == name) return requirement.other;
    return associatedName(requirement.other) == name ? requirement.subject : nullptr;
  }

  // MARK: Stated

  Type declared() {
    ArrayRef<Decl*> members = lookupTypeMembers(sema, nominal, name);
    for (Decl* member : members) {
      if (sema.nominalOf(member->parent)->isProtocol() || !cast<GenericDecl>(member)->genericParams.empty())
        continue;
      auto* alias = dyn_cast<TypeAliasDecl>(member);
      Type type = alias ? tentative(*alias).resolve(*alias->underlying) : sema.typeOf(*member);
      if (member->kind == DeclKind::Protocol) type = types.existential(cast<NominalDecl>(member));
      return types.substitute(withoutDynamicSelf(types, type), contextSubstitutions(sema, *member, self));
    }
    return nullptr;
  }

  /// As in `struct Numbers: Sequence<Int>`.
  Type fromInheritanceClause() {
    for (Conformance* conformance : sema.conformancesOf(nominal)) {
      ArrayRef<Name> primary = conformance->protocol->primaryAssociatedTypes;
      for (const auto& entry : inheritedDecls(sema, *conformance->context).entries)
        if (auto* named = dyn_cast<NamedRepr>(entry.repr); named && entry.decl == conformance->protocol)
          for (auto [each, argument] : llvm::zip(primary, named->arguments))
            if (each == name) return unlessError(tentative(*conformance->context).resolve(*argument));
    }
    return nullptr;
  }

  Type genericParam() {
    for (Type param : llvm::reverse(self->children))
      if (isa<GenericParamType>(param) && cast<GenericParamType>(param)->decl->name == name) return param;
    return nullptr;
  }

  Type fromSameTypeRequirements(bool mayUseMembers) {
    for (NominalDecl* protocol : protocols)
      for (const Requirement& requirement : sema.requirementsOf(*protocol))
        if (Type other = otherSide(requirement); other && other->contains(TypeKind::Member) == mayUseMembers)
          if (Type type = concretised(other)) return type;
    return nullptr;
  }
  Type fixed() { return fromSameTypeRequirements(false); }
  Type equated() { return fromSameTypeRequirements(true); }

  /// Of the types that protocols offer, keeps the one from the most refined and constrained context.
  struct Offers {
    Type best = nullptr;
    std::pair<size_t, size_t> bestRank;

    void add(Sema& sema, Type type, Decl& context) {
      std::pair rank(sema.inheritedProtocols(*sema.nominalOf(&context)).size(),
                     sema.signatureOf(&context).requirements.size());
      if (best && rank <= bestRank) return;
      best = type;
      bestRank = rank;
    }
  };

  Type fromProtocolAliases() {
    Offers offers;
    for (Decl* member : lookupTypeMembers(sema, nominal, name))
      if (auto* alias = dyn_cast<TypeAliasDecl>(member); alias && alias->genericParams.empty())
        offer(tentative(*alias).resolve(*alias->underlying), *alias->parent, offers);
    return offers.best;
  }

  Type defaulted() {
    Offers offers;
    for (Decl* member : lookupTypeMembers(sema, nominal, name))
      if (auto* associated = dyn_cast<AssociatedTypeDecl>(member); associated && associated->defaultType)
        if (Type type = concretised(tentative(*member).resolve(*associated->defaultType)))
          offers.add(sema, type, *member->parent);
    return offers.best;
  }

  /// Offers `type`, in a protocol's terms, if choosing it would make `context` apply.
  void offer(Type type, Decl& context, Offers& offers) {
    Type witness = concretised(type);
    if (!witness || !meetsBounds(witness)) return;
    auto assume = [&](Type side) {
      return types.substitute(
          types.transform(side, [&](Type each) { return associatedName(each) == name ? type : nullptr; }),
          self);
    };
    const GenericSignature& where = conformanceSignature();
    for (Requirement requirement : sema.signatureOf(&context).requirements.drop_front()) {
      requirement.subject = assume(requirement.subject);
      if (requirement.other) requirement.other = assume(requirement.other);
      if (requirement.subject->hasError() || (requirement.other && requirement.other->hasError()) ||
          !where.satisfies(requirement))
        return;
    }
    offers.add(sema, witness, context);
  }

  /// Where the first protocol with this associated type is conformed to.
  const GenericSignature& conformanceSignature() {
    for (Conformance* conformance : sema.conformancesOf(nominal))
      if (llvm::any_of(directMembers(sema, *conformance->protocol, name), llvm::IsaPred<AssociatedTypeDecl>))
        return sema.signatureOf(conformance->context);
    return sema.signatureOf(&nominal);
  }

  /// Whether `type` could conform to all that the protocols ask of it.
  bool meetsBounds(Type type) {
    if (type->isAbstract() || isa<ExistentialType>(type)) return true;
    for (NominalDecl* protocol : protocols)
      for (const Requirement& bound : sema.requirementsOf(*protocol))
        if (bound.protocol && associatedName(bound.subject) == name && !isMarkerProtocol(*bound.protocol) &&
            !(type->nominal() && sema.conformanceOf(*type->nominal(), *bound.protocol)))
          return false;
    return true;
  }

  // MARK: From witnesses

  void forEachRequirementThatMentionsIt(function_ref<void(Decl&)> action) {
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

  /// The types of the parameters, the result and what is thrown, with the error type for any that is not yet
  /// known.
  SmallVector<Type, 4> positionsOf(Decl& decl) {
    SmallVector<Type, 4> positions;
    TypeResolver resolver = tentative(decl);
    for (ParamDecl* param : paramsOf(decl))
      positions.push_back(
          param->typeRepr ? resolver.resolveParam(*param->typeRepr, param->passing, param->isVariadic).type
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

  /// What the associated type must be for `candidate` to satisfy `requirement`, in the candidate's terms.
  /// If `isStrict`, the other associated types have to agree too.
  Type impliedBy(Decl& candidate, Decl& requirement, bool isStrict) {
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
        agrees &= !other || other == actual || isa<MemberType, OpaqueType>(other) ||
                  isa<MemberType>(actual) || (other->isAbstract() && actual->isAbstract());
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

  /// Each requirement votes for every type that one of its possible witnesses implies.
  MapVector<Type, unsigned> vote(bool isStrict) {
    MapVector<Type, unsigned> votes;
    forEachRequirementThatMentionsIt([&](Decl& requirement) {
      llvm::SmallSetVector<Type, 4> implied;
      for (NominalDecl* owner = &nominal; owner; owner = superclassDecl(sema, *owner))
        for (Decl* candidate : directMembers(sema, *owner, requirement.name))
          if (Type type = candidate->isImplicit ? nullptr : impliedBy(*candidate, requirement, isStrict)) {
            implied.insert(types.substitute(type, contextSubstitutions(sema, *candidate, self)));
            hasDoubtfulVoter |=
                candidate->has(Modifier::Override) ||
                (candidate->parent != owner && !cast<GenericDecl>(candidate->parent)->whereClause.empty()) ||
                (isa<FuncDecl>(candidate) && cast<FuncDecl>(candidate)->isFailable);
          }
      for (Type type : implied) ++votes[type];
    });
    votes.remove_if([&](const auto& entry) { return !meetsBounds(entry.first); });
    return votes;
  }

  /// Whether nothing but the type's own members could decide between two answers.
  bool isLeftToMembers() {
    auto isIt = [&](Type each) { return associatedName(each) == name; };
    for (NominalDecl* protocol : protocols)
      for (const Requirement& each : sema.requirementsOf(*protocol))
        if (each.other ? anyWithin(each.subject, isIt) || anyWithin(each.other, isIt)
                       : !isIt(each.subject) && anyWithin(each.subject, isIt))
          return false;
    return !hasDoubtfulVoter;
  }

  Type fromOwnMembers() {
    MapVector<Type, unsigned> votes = vote(/*isStrict=*/false);
    if (votes.size() > 1)
      if (MapVector<Type, unsigned> strict = vote(/*isStrict=*/true); !strict.empty())
        votes = std::move(strict);
    if (votes.empty()) return nullptr;
    auto [best, count] = *llvm::max_element(votes, llvm::less_second());
    for (auto [other, otherCount] : votes)
      if (other != best && otherCount == count && isLeftToMembers())
        sema.state->of(nominal).rivalTypeWitnesses[name] = other;
    return best;
  }

  Type fromMemberwiseInitialiser() {
    Type implied = nullptr;
    forEachRequirementThatMentionsIt([&](Decl& requirement) {
      if (implied || !nominal.isStruct() || !isInitialiser(requirement) || isInLibrary(requirement)) return;
      for (Decl* candidate : sema.lookupMember(nominal, requirement.name))
        if (!implied && candidate->isImplicit && candidate->parent == &nominal)
          implied = impliedBy(*candidate, requirement, /*isStrict=*/false);
    });
    return implied;
  }

  Type fromDefaultMembers() {
    Offers offers;
    forEachRequirementThatMentionsIt([&](Decl& requirement) {
      for (NominalDecl* protocol : protocols) {
        for (Decl* candidate : directMembers(sema, *protocol, requirement.name)) {
          Type type =
              isRequirement(*candidate) ? nullptr : impliedBy(*candidate, requirement, /*isStrict=*/false);
          if (!type) continue;
          if (associatedName(type) != name) {
            offer(type, *candidate->parent, offers);
            continue;
          }
          for (const Requirement& condition : sema.signatureOf(candidate->parent).requirements)
            if (Type other = otherSide(condition)) offer(other, *candidate->parent, offers);
        }
      }
    });
    return offers.best;
  }

  Sema& sema;
  TypeContext& types;
  NominalDecl& nominal;
  Name name;
  Type self;
  ArrayRef<NominalDecl*> protocols;
  /// Whether a vote came from a member that may be overridden, constrained or otherwise no witness after all.
  bool hasDoubtfulVoter = false;
};

bool hasAssociatedType(Sema& sema, NominalDecl& nominal, Name name) {
  return llvm::any_of(sema.conformancesOf(nominal), [&](Conformance* conformance) {
    return llvm::any_of(directMembers(sema, *conformance->protocol, name), llvm::IsaPred<AssociatedTypeDecl>);
  });
}

}  // namespace

Type Sema::typeWitness(NominalDecl& nominal, Name name) {
  if (auto& cache = state->of(nominal).typeWitnesses; cache.contains(name)) return cache[name];
  if (Type superclass = superclassOf(nominal))
    if (Type inherited = typeWitness(*superclass->nominal(), name))
      return state->of(nominal).typeWitnesses[name] = types.substitute(inherited, superclass->children);
  if (!hasAssociatedType(*this, nominal, name)) return nullptr;

  auto& stack = state->inferences;
  size_t depth = llvm::find(stack, std::pair(&nominal, name)) - stack.begin();
  if (depth < stack.size()) {
    state->outermostInferenceNeeded = std::min(state->outermostInferenceNeeded, depth);
    return nullptr;
  }
  size_t neededBefore = std::exchange(state->outermostInferenceNeeded, SIZE_MAX);
  state->of(nominal).rivalTypeWitnesses.erase(name);
  stack.emplace_back(&nominal, name);
  Type witness = Inference(*this, nominal, name).run();
  stack.pop_back();
  if (witness && witness->contains(TypeKind::Opaque)) witness = signatureOf(&nominal).reduce(witness);

  // An answer that had to do without an outer one may be bettered once that is known.
  bool isFinal = state->outermostInferenceNeeded >= depth;
  if (isFinal) state->of(nominal).typeWitnesses[name] = witness;
  state->outermostInferenceNeeded =
      std::min(neededBefore, isFinal ? SIZE_MAX : state->outermostInferenceNeeded);
  return witness;
}

}  // namespace apus
