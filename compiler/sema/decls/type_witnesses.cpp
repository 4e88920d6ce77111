// Finds what an associated type is for one conforming type.
//
// Each is inferred on its own and on demand, so that using one does not cost the whole conformance. The
// sources are tried in turn, from the most deliberate to the least. One that leads back to a type that is
// being inferred is passed over.

#include "sema/decls/implied_types.h"
#include "sema/decls/type_resolver.h"
#include "sema/decls/witnesses.h"

namespace apus {
namespace {

class Inference : ImpliedTypes {
 public:
  using ImpliedTypes::ImpliedTypes;

  Type run() {
    if (Type type = declared()) return type;
    // The library never gives a parameter the name of an associated type that it is not.
    if (Type type = isInLibrary(nominal) ? genericParam() : nullptr) return type;
    for (auto source :
         {&Inference::fromInheritanceClause, &Inference::fixed, &Inference::fromProtocolAliases,
          &Inference::fromOwnMembers, &Inference::equated, &Inference::genericParam,
          &Inference::fromDefaultMembers, &Inference::fromMemberwiseInitialiser, &Inference::defaulted})
      if (Type type = (this->*source)()) return type;
    return nullptr;
  }

 private:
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
        if (Type other = otherSide(requirement);
            other && other->contains(TypeKind::Member) == mayUseMembers && !isNarrower(*protocol))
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
  ContainerDecl& home() {
    for (Conformance* conformance : sema.conformancesOf(nominal))
      if (llvm::any_of(directMembers(sema, *conformance->protocol, name), llvm::IsaPred<AssociatedTypeDecl>))
        return *conformance->context;
    return nominal;
  }
  const GenericSignature& conformanceSignature() { return sema.signatureOf(&home()); }

  /// Whether `context` is an extension with conditions of its own, which may hold for only some conforming
  /// types.
  bool hasOtherConditions(Decl& context) {
    return isa<ExtensionDecl>(context) && !cast<ExtensionDecl>(context).whereClause.empty() &&
           &context != &home();
  }

  /// Whether only some of the types that have this associated type conform to `protocol`.
  bool isNarrower(NominalDecl& protocol) {
    Conformance* conformance = sema.conformanceOf(nominal, protocol);
    return conformance && hasOtherConditions(*conformance->context) && home().whereClause.empty();
  }

  /// The members that may witness `requirement`. Those under other conditions count only if there is no
  /// other.
  DeclList votersFor(Decl& requirement, NominalDecl& owner) {
    DeclList voters(directMembers(sema, owner, requirement.name));
    auto isConditional = [&](Decl* each) { return hasOtherConditions(*each->parent); };
    if (llvm::any_of(voters, [&](Decl* each) {
          return each->parent == &home() && haveSameLabels(*each, requirement);
        }))
      llvm::erase_if(voters, isConditional);
    // What is private yields to a default, as a private `indices` does.
    llvm::erase_if(voters, [&](Decl* each) {
      return each->isImplicit || (each->access == Access::Private && defaulted());
    });
    return voters;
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

  /// Each requirement votes for every type that one of its possible witnesses implies.
  MapVector<Type, unsigned> vote(bool isStrict) {
    MapVector<Type, unsigned> votes;
    forEachRequirementThatMentionsIt([&](Decl& requirement) {
      llvm::SmallSetVector<Type, 4> implied;
      for (NominalDecl* owner = &nominal; owner; owner = superclassDecl(sema, *owner))
        for (Decl* candidate : votersFor(requirement, *owner))
          // In a tie, an iterator's `rethrows` says less about its `Failure` than a typed `throws` does.
          if (Type type = isStrict && effectsOf(*candidate).rethrows && name == "Failure"
                              ? nullptr
                              : impliedBy(*candidate, requirement, isStrict)) {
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

  /// Whether the protocols' requirements could hold if it were `type`, as far as the other associated types
  /// are settled.
  bool agreesWithOthers(Type type) {
    auto isIt = [&](Type each) { return associatedName(each) == name; };
    bool isSettled = true;
    auto assume = [&](Type side) {
      return types.transform(side, [&](Type each) -> Type {
        Name other = associatedName(each);
        if (!other) return isa<GenericParamType>(each) ? self : nullptr;
        Type witness = other == name ? type : sema.typeWitness(nominal, other);
        isSettled &=
            witness && (other == name || !sema.state->of(nominal).rivalTypeWitnesses.contains(other));
        return witness ? witness : types.error();
      });
    };
    for (NominalDecl* protocol : protocols) {
      for (Requirement each : sema.requirementsOf(*protocol)) {
        if (!anyWithin(each.subject, isIt) && !(each.other && anyWithin(each.other, isIt))) continue;
        isSettled = true;
        each.subject = assume(each.subject);
        if (each.other) each.other = assume(each.other);
        if (isSettled && !conformanceSignature().satisfies(each)) return false;
      }
    }
    return true;
  }

  /// Its default, if a requirement is left to members that exist only for that, as `OptionSet`'s `insert` is.
  Type forcedByDefaults() {
    Type fallback = isInLibrary(nominal) ? nullptr : defaulted();
    if (!fallback) return nullptr;
    auto needsFallback = [&](Decl* member) {
      return llvm::any_of(sema.signatureOf(member->parent).requirements, [&](const Requirement& each) {
        Type other = otherSide(each);
        return other && !other->contains(TypeKind::Member) && concretised(other) == fallback;
      });
    };
    bool isForced = false;
    forEachRequirementThatMentionsIt([&](Decl& requirement) {
      for (NominalDecl* owner = &nominal; owner; owner = superclassDecl(sema, *owner))
        if (!directMembers(sema, *owner, requirement.name).empty()) return;
      DeclList offered;
      for (NominalDecl* protocol : protocols)
        for (Decl* member : directMembers(sema, *protocol, requirement.name))
          if (!isRequirement(*member)) offered.push_back(member);
      isForced |= !offered.empty() && llvm::all_of(offered, needsFallback);
    });
    return isForced ? fallback : nullptr;
  }

  Type fromOwnMembers() {
    MapVector<Type, unsigned> votes = vote(/*isStrict=*/false);
    if (votes.size() > 1)
      if (MapVector<Type, unsigned> strict = vote(/*isStrict=*/true); !strict.empty())
        votes = std::move(strict);
    if (votes.empty()) return nullptr;
    if (Type forced = forcedByDefaults()) return forced;
    unsigned most = llvm::max_element(votes, llvm::less_second())->second;
    votes.remove_if([&](const auto& entry) { return entry.second != most; });
    Type first = votes.front().first;
    if (isInLibrary(nominal)) return first;
    // A namesake of a requirement is no witness if its type would not do, and a default would.
    if (votes.size() == 1)
      return first->nominal() && defaulted() && !agreesWithOthers(first) ? nullptr : first;
    votes.remove_if([&](const auto& entry) { return !agreesWithOthers(entry.first); });
    if (votes.empty()) return first;
    // Types that have yet to be reduced may turn out to be one.
    auto isUnreduced = [](const auto& entry) { return entry.first->contains(TypeKind::Member); };
    if (votes.size() > 1 && !hasDoubtfulVoter && !genericParam() && llvm::none_of(votes, isUnreduced))
      sema.state->of(nominal).rivalTypeWitnesses[name] = votes.back().first;
    return votes.front().first;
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
