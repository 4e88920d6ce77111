// Checks that a type has all that its protocols require.
#include "sema/concurrency/concurrency.h"
#include "sema/decls/checks.h"
#include "sema/decls/fix_its.h"
#include "sema/decls/self_uses.h"
#include "sema/decls/witnesses.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

class ConformanceCheck {
 public:
  ConformanceCheck(Sema& sema, Conformance& conformance)
      : sema(sema),
        conformance(conformance),
        nominal(*conformance.nominal),
        protocol(*conformance.protocol),
        where(sema.signatureOf(conformance.context)),
        self(where.reduce(sema.typeOf(nominal))) {}

  void run() {
    if (sema.requiresClass(protocol) && !nominal.isClass()) {
      report(sema, conformance.context->loc, "'{1}' is only for classes, and '{0}' is not one", self,
             protocol.name);
      return;
    }
    if (&protocol == sema.known(Known::Actor) && !nominal.isActor)
      return void(report(sema, conformance.context->loc, "only an actor can conform to 'Actor'"));
    if (hasUntypedProperty()) return;
    for (Decl* member : protocol.members)
      if (isa<AssociatedTypeDecl>(member)) checkTypeWitness(*member);
    if (!error) checkRequirements();
    if (error) return;
    for (Decl* member : protocol.members)
      if (isa<FuncDecl, StorageDecl>(member)) checkWitness(*member);
    if (error) return explainUnderived(sema, *error, conformance);
    if (isInLibrary(protocol) && protocol.name == "StringInterpolationProtocol" &&
        sema.lookupMember(nominal, sema.context.name("appendInterpolation")).empty())
      report(sema, nominal.loc, "'{0}' needs at least one method named 'appendInterpolation'", self);
  }

 private:
  Diagnostic& fail() {
    if (!error)
      error = &report(sema, conformance.context->loc, "'{0}' does not meet the requirements of '{1}'", self,
                      protocol.name);
    return *error;
  }

  Access neededAccess() {
    Access ofType = effectiveAccess(sema, nominal);
    // What is not public is imported as if it were internal.
    if (ofType == Access::Package && nominal.file->module != conformance.context->file->module)
      ofType = Access::Internal;
    return std::max(std::min(ofType, effectiveAccess(sema, protocol)), Access::FilePrivate);
  }

  void checkTypeWitness(Decl& associated) {
    Type witness = sema.typeWitness(nominal, associated.name);
    if (!witness) return void(fail().note(associated.loc, "nothing says what '{0}' is", associated.name));
    if (witness->nominal() && !witness->contains(TypeKind::GenericParam) &&
        isNoncopyable(sema, witness, nullptr))
      fail().note(associated.loc, "'{0}' has to be copyable, and '{1}' is not", associated.name, witness);
    if (Type rival = sema.state->of(nominal).rivalTypeWitnesses.lookup(associated.name))
      fail().note(associated.loc, "'{0}' could be '{1}' or '{2}'; choose with a 'typealias'", associated.name,
                  witness, rival);
    for (Decl* member : directMembers(sema, nominal, associated.name))
      if (member->isTypeDecl() && !member->isImplicit && !isInLibrary(*member) &&
          accessOf(*member) < neededAccess())
        report(sema, member->loc, "{0} '{1}' satisfies a requirement of '{3}', so it has to be {2}",
               kindName(*member), member->name, spelling(neededAccess()), protocol.name);
  }

  void checkRequirements() {
    for (const Requirement& written : sema.requirementsOf(protocol)) {
      Requirement requirement = sema.types.substitute(written, self);
      if (!where.satisfies(requirement))
        fail().note(conformance.context->loc, "{0}", describeFailure(requirement));
    }
  }

  bool wouldCallItself(Decl& witness, Decl& requirement) {
    auto isCircular = [](Decl* decl) { return decl && decl->attribute("_circular"); };
    if (!isCircular(&witness) || !isInLibrary(protocol)) return false;
    return cast<GenericDecl>(witness).genericParams.size() >
               cast<GenericDecl>(requirement).genericParams.size() ||
           llvm::any_of(protocol.members, [&](Decl* other) {
             return other != &requirement && other->name == requirement.name &&
                    isCircular(findWitness(sema, conformance, *other).decl);
           });
  }

  /// Such a property has had its error, and might have said what an associated type is.
  bool hasUntypedProperty() {
    return llvm::any_of(protocol.members, [&](Decl* requirement) {
      return isa<VarDecl>(requirement) &&
             llvm::any_of(directMembers(sema, nominal, requirement->name), [&](Decl* own) {
               return isa<VarDecl>(own) && !own->isImplicit && sema.typeOf(*own)->hasError();
             });
    });
  }

  void checkWitness(Decl& requirement) {
    DeclList rivals;
    Decl* witness = findWitness(sema, conformance, requirement, &rivals).decl;
    if (witness && wouldCallItself(*witness, requirement)) witness = nullptr;
    if (!witness && (requirement.has(Modifier::Optional) || sema.typeOf(requirement)->hasError())) return;
    if (witness && rivals.empty()) {
      warnOfNearMiss(*witness, requirement);
      return checkFitness(*witness, requirement);
    }
    for (Decl* own : conformance.context->members)
      if (!witness && isInitialiser(*own) && isInitialiser(requirement) && cast<FuncDecl>(own)->isFailable &&
          !cast<FuncDecl>(requirement).isFailable && haveSameLabels(*own, requirement))
        return void(
            report(sema, own->loc, "'{0}' requires this initializer, so it cannot fail", protocol.name));

    bool isDerivable = &protocol == sema.known(Known::Decodable) || &protocol == sema.known(Known::Encodable);
    if (Decl* near =
            witness || isDerivable ? nullptr : findMislabelledWitness(sema, conformance, requirement))
      return void(report(sema, near->parent == conformance.context ? near->loc : conformance.context->loc,
                         "'{0}' requires '{1}', and '{2}' has other labels", protocol.name,
                         fullNameOf(requirement), fullNameOf(*near))
                      .note(requirement.loc, "this is the requirement"));
    StringRef kind = hasKind(requirement, FuncKind::Func) ? "function"
                     : isa<VarDecl>(requirement)          ? "property"
                                                          : kindName(requirement);
    Type type = where.reduce(sema.types.substitute(sema.typeOf(requirement), self));
    fail().note(requirement.loc,
                witness ? "multiple matching {0}s named '{1}' with type '{2}'"
                        : "it lacks the {0} '{1}', of type '{2}'",
                kind, fullNameOf(requirement), type);
    if (witness) {
      rivals.insert(rivals.begin(), witness);
      for (Decl* each : rivals) error->note(each->loc, "candidate exactly matches");
      return;
    }
    explainMissingWitness(sema, *error, conformance, requirement);
  }

  /// An extension that states a conformance most likely means its members to meet the requirements.
  void warnOfNearMiss(Decl& witness, Decl& requirement) {
    if (!isa<ExtensionDecl>(conformance.context) || sema.nominalOf(witness.parent) == &nominal ||
        isInLibrary(requirement) || isInitialiser(requirement))
      return;
    auto isRequired = [&](Decl* own) {
      return llvm::any_of(sema.conformancesOf(nominal), [&](Conformance* each) {
        return llvm::any_of(directMembers(sema, *each->protocol, own->name), [&](Decl* other) {
          return isRequirement(*other) && isa<FuncDecl, StorageDecl>(other) &&
                 findWitness(sema, *each, *other).decl == own;
        });
      });
    };
    for (Decl* own : conformance.context->members)
      if (own->name == requirement.name && own->kind == requirement.kind &&
          accessOf(*own) >= neededAccess() && own->isStatic() == requirement.isStatic() &&
          paramsOf(*own).size() == paramsOf(requirement).size() && !isRequired(own))
        sema.context.diagnostics
            .warning(own->loc, "this is not quite what '{0}' requires, so its default '{1}' is used instead",
                     protocol.name, fullNameOf(requirement))
            .note(requirement.loc, "the requirement has the type '{0}'", sema.typeOf(requirement));
  }

  void offerAccess(Diagnostic& complaint, Decl& witness, Access needed) {
    if (witness.access == Access::Unwritten)
      offerModifier(sema, complaint, witness, spelling(needed));
    else
      offerInstead(sema, complaint, witness, spelling(witness.access), spelling(needed));
  }

  /// The rules that do not decide which member is the witness.
  void checkFitness(Decl& witness, Decl& requirement) {
    bool isOwn = witness.parent == conformance.context && !witness.isImplicit;
    SourceLoc loc = isOwn ? witness.loc : conformance.context->loc;
    Access needed = neededAccess();
    if ((witness.parent ? accessOf(witness) : effectiveAccess(sema, witness)) < needed &&
        (!witness.isImplicit || isInitialiser(witness)) && !isInLibrary(witness))
      offerAccess(report(sema, loc, "{0} '{1}' satisfies a requirement of '{3}', so it has to be {2}",
                         kindName(witness), fullNameOf(witness), spelling(needed), protocol.name),
                  witness, needed);
    else if (isa<StorageDecl>(requirement) && witness.setterAccess != Access::Unwritten &&
             witness.setterAccess < needed && sema.isSettable(cast<StorageDecl>(requirement)))
      report(sema, loc, "{0} '{1}' satisfies a settable requirement of '{3}', so its setter has to be {2}",
             kindName(witness), witness.name, spelling(needed), protocol.name);

    if (crossesActor(witness, requirement))
      report(sema, conformance.context->loc,
             "'{0}' belongs to its actor, so it cannot meet a synchronous requirement of '{1}'; mark it "
             "'nonisolated', or make the requirement 'async'",
             fullNameOf(witness), protocol.name);
    if (isOwn && witness.name == "hashValue" && &protocol == sema.known(Known::Hashable) &&
        !isInLibrary(witness) &&
        llvm::all_of(directMembers(sema, nominal, sema.context.name("hash")),
                     [](Decl* each) { return each->isImplicit; }))
      sema.context.diagnostics.warning(loc, "define 'hash(into:)' rather than 'hashValue'");

    if (nominal.isClass() && !nominal.has(Modifier::Final)) checkForSubclasses(witness, requirement, loc);
  }

  void checkForSubclasses(Decl& witness, Decl& requirement, SourceLoc loc) {
    NominalDecl* owner = sema.nominalOf(witness.parent);
    bool isOfClass = owner && owner->isClass();
    SelfUse use = useOfSelf(sema, requirement);
    if (isOfClass && isInitialiser(witness) && !witness.has(Modifier::Required))
      offerModifier(
          sema,
          report(sema, loc,
                 "subclasses of '{1}' also need '{0}'; mark it 'required', or make the class 'final'",
                 fullNameOf(requirement), self),
          witness, "required");
    else if (isOfClass && use == SelfUse::AsResult && !mentionsName(resultReprOf(witness), "Self"))
      report(sema, loc, "'{3}' needs {0} '{1}' to give 'Self', since '{2}' can have subclasses",
             kindName(witness), fullNameOf(witness), self, protocol.name);
    else if (isOfClass ? use >= SelfUse::GivenOut : use == SelfUse::Exactly && !isInLibrary(requirement))
      report(sema, loc, "'{0}' gives out a type that holds 'Self', so only a final class can satisfy it",
             fullNameOf(requirement));
  }

  bool crossesActor(Decl& witness, Decl& requirement) {
    auto isLenient = [](TypeRepr* repr) { return hasAttribute(repr, "preconcurrency"); };
    if (!nominal.isActor || witness.isImplicit || effectsOf(requirement).isAsync ||
        (isa<VarDecl>(witness) && cast<VarDecl>(witness).isLet) ||
        llvm::any_of(conformance.context->inherited, isLenient))
      return false;
    return actorOfWitness(sema, witness).isReceiver && !actorOfWitness(sema, requirement).isReceiver;
  }

  Sema& sema;
  Conformance& conformance;
  NominalDecl& nominal;
  NominalDecl& protocol;
  const GenericSignature& where;
  Type self;
  Diagnostic* error = nullptr;
};

bool states(Sema& sema, ContainerDecl& container, NominalDecl& protocol) {
  return llvm::any_of(inheritedDecls(sema, container).entries,
                      [&](const auto& entry) { return entry.decl == &protocol; });
}

/// Whether nothing else that `conformance` can count on implies `condition`.
bool isOnlySource(Sema& sema, Conformance& conformance, const Requirement& condition) {
  return llvm::none_of(sema.signatureOf(conformance.context).requirements, [&](const Requirement& other) {
    return &other != &condition && other.subject == condition.subject &&
           (!other.protocol || other.protocol == condition.protocol ||
            llvm::is_contained(sema.inheritedProtocols(*other.protocol), condition.protocol));
  });
}

void checkRedundancy(Sema& sema, ContainerDecl& container, NominalDecl& nominal) {
  SmallPtrSet<NominalDecl*, 4> written;
  for (const auto& entry : inheritedDecls(sema, container).entries) {
    bool isRepeated = isPlainName(entry.repr, entry.decl->name.text()) && !written.insert(entry.decl).second;
    Conformance* used = entry.decl->isProtocol() && !isMarkerProtocol(*entry.decl)
                            ? sema.conformanceOf(nominal, *entry.decl)
                            : nullptr;
    if (!used || (used->context == &container && !isRepeated)) continue;
    if (used->context->file->module != container.file->module)
      sema.context.diagnostics.warning(
          entry.repr->loc, "module '{2}' already makes '{0}' conform to '{1}', so this is ignored",
          nominal.name, entry.decl->name, used->context->file->module->name);
    else
      report(sema, entry.repr->loc, "redundant conformance of '{0}' to protocol '{1}'", nominal.name,
             entry.decl->name)
          .note(used->context->loc, "'{0}' declares conformance to protocol '{1}' here", used->nominal->name,
                entry.decl->name);
  }
}

}  // namespace

void checkConformances(Sema& sema, ContainerDecl& container) {
  NominalDecl& nominal = *sema.nominalOf(&container);
  if (!nominal.isProtocol()) checkRedundancy(sema, container, nominal);
  for (Conformance* conformance : sema.conformancesOf(nominal)) {
    NominalDecl& protocol = *conformance->protocol;
    if (conformance->context != &container || isMarkerProtocol(protocol)) continue;
    // What is wrong with raw values is reported at the cases.
    bool isImplicitRaw = &protocol == sema.known(Known::RawRepresentable) && rawTypeRepr(sema, nominal);
    if (isImplicitRaw && !states(sema, container, protocol)) continue;
    for (const Requirement& condition :
         isInLibrary(container) ? ArrayRef<Requirement>() : sema.conditionsOf(*conformance))
      if (condition.protocol && isMarkerProtocol(*condition.protocol) && states(sema, container, protocol) &&
          isOnlySource(sema, *conformance, condition))
        report(sema, container.loc,
               "a conformance to '{0}' cannot depend on '{1}', which no running program can test",
               protocol.name, condition);
    if (!sema.conditionsOf(*conformance).empty() && !states(sema, container, protocol))
      report(sema, container.loc,
             "'{0}' conforms conditionally, so its conformance to '{1}', which is inherited, has to be "
             "written out",
             sema.typeOf(nominal), protocol.name);
    else
      ConformanceCheck(sema, *conformance).run();
  }
}

}  // namespace apus
