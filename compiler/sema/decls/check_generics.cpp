// Checks generic parameters, requirements and arguments.
#include "sema/decls/checks.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

/// Signatures are built on trust, so this resolves their requirements again with full knowledge.
void resolveRequirementsAgain(Sema& sema, GenericDecl& decl) {
  SmallVector<Requirement, 8> ignored;
  TypeResolver resolver(sema, siteOf(decl),
                        {.skipsMembers = isa<NominalDecl>(decl) && decl.kind != DeclKind::Protocol});
  for (GenericParamDecl* param : decl.genericParams)
    if (param->constraint) resolver.addConstraint(sema.typeOf(*param), *param->constraint, ignored);
  for (const RequirementRepr& written : decl.whereClause) {
    SmallVector<Requirement, 2> parts;
    resolver.addWhereClause(written, parts);
    // One that is about no type parameter is wrong by itself.
    for (const Requirement& each : parts)
      if (!each.subject->isAbstract() && !sema.signatureOf(&decl).satisfies(each))
        report(sema, written.subject->loc, "{0}", describeFailure(each));
  }
  if (decl.kind != DeclKind::Protocol) return;
  for (Decl* member : cast<NominalDecl>(decl).members) {
    auto* associated = dyn_cast<AssociatedTypeDecl>(member);
    if (!associated) continue;
    resolver.addWhereClause(associated->whereClause, ignored);
    for (const RequirementRepr& each : associated->whereClause)
      if (!each.isSameType && isPlainName(each.subject, "Self"))
        report(sema, each.subject->loc, "what 'Self' inherits belongs after the protocol's name");
    if (associated->defaultType && resolver.resolve(*associated->defaultType) == sema.typeOf(*associated))
      report(sema, associated->loc, "'{0}' cannot be its own default", associated->name);
  }
}

/// A parameter cannot be inferred from its members, nor from an opaque type that it is an argument of.
bool canInfer(Type param, Type from) {
  if (const auto* expansion = dyn_cast<PackExpansionType>(from)) return canInfer(param, expansion->pattern());
  return from == param || (!from->isAbstract() &&
                           llvm::any_of(from->children, [&](Type child) { return canInfer(param, child); }));
}

void checkParamsAreUsed(Sema& sema, GenericDecl& decl) {
  Type type = sema.typeOf(decl);
  if (type->hasError()) return;
  const GenericSignature& signature = sema.signatureOf(&decl);
  // What it throws is not known to a caller.
  const auto* function = cast<FunctionType>(type);
  Type declared = sema.types.function(function->params(), function->flags, function->result());
  for (GenericParamDecl* param : decl.genericParams) {
    Type wanted = sema.typeOf(*param);
    auto reveals = [&](Type each) { return canInfer(wanted, each); };
    bool isEquated = llvm::any_of(signature.requirements, [&](const Requirement& each) {
      return each.other && each.kind != RequirementKind::SameShape &&
             (reveals(each.other) || (each.kind == RequirementKind::SameType && reveals(each.subject)));
    });
    // As in `some Sequence<T>`.
    auto isPromised = [&](Type part) {
      const auto* opaque = dyn_cast<OpaqueType>(part);
      return opaque && opaque->decl == &decl &&
             llvm::any_of(sema.requirementsOf(*opaque),
                          [&](const Requirement& each) { return each.other && reveals(each.other); });
    };
    if (!reveals(declared) && !isEquated && !anyWithin(type, isPromised))
      report(sema, param->loc, "nothing in the signature mentions '{0}', so no call could infer it",
             param->name);
  }
}

void warnOfPointlessParams(Sema& sema, GenericDecl& decl) {
  for (GenericParamDecl* param : decl.genericParams) {
    if (param->isImplicit || isInLibrary(decl)) continue;
    auto isNamesake = [&](Type outer) { return cast<GenericParamType>(outer)->decl->name == param->name; };
    Type reduced = sema.signatureOf(&decl).reduce(sema.typeOf(*param));
    if (decl.isMember() && llvm::any_of(genericParamsInScope(sema, decl.parent), isNamesake))
      sema.context.diagnostics.warning(param->loc, "'{0}' hides an outer generic parameter", param->name);
    else if (reduced != sema.typeOf(*param) && !reduced->hasError() && !isa<MemberType>(reduced))
      sema.context.diagnostics.warning(
          decl.loc, "'{0}' can only be '{1}', so it need not be a generic parameter", param->name, reduced);
  }
}

/// Reports a parameter that says `~Copyable`, but has a requirement that only a copyable type can meet.
void checkSuppressions(Sema& sema, GenericDecl& decl) {
  auto suppresses = [](TypeRepr* repr) {
    return hasSugar(repr, Sugar::Suppressed) && mentionsName(repr, "Copyable");
  };
  for (const RequirementRepr& written : decl.whereClause) {
    if (!suppresses(written.constraint) || isPlainName(written.subject, "Self")) continue;
    const auto* param = dyn_cast<GenericParamType>(sema.resolveType(*written.subject, siteOf(decl)));
    // The library does not say which of its parameters need not be copyable.
    if (param && !isInLibrary(*param->decl) && param->decl->parent != &decl &&
        (!isa<ExtensionDecl>(decl) || !acceptsNoncopyable(sema, *param, param->decl->parent)))
      report(sema, written.subject->loc, "'{0}' is declared further out, where it has to be copyable",
             param->decl->name);
  }
  for (GenericParamDecl* param : decl.genericParams)
    if (param->isPack && suppresses(param->constraint))
      report(sema, param->loc, "a pack or an associated type cannot be '~Copyable'");
  for (Decl* member :
       decl.kind == DeclKind::Protocol ? cast<NominalDecl>(decl).members.all() : ArrayRef<Decl*>())
    if (auto* associated = dyn_cast<AssociatedTypeDecl>(member);
        associated && llvm::any_of(associated->inherited, suppresses))
      report(sema, member->loc, "a pack or an associated type cannot be '~Copyable'");
  const GenericSignature& signature = sema.signatureOf(&decl);
  for (Type type : signature.params) {
    const auto& param = *cast<GenericParamType>(type);
    if (param.decl->parent != &decl || !acceptsNoncopyable(sema, param, &decl) ||
        signature.reduce(type) != type)
      continue;
    Bounds bounds = signature.boundsOf(type);
    if (bounds.isClass ||
        llvm::any_of(bounds.protocols, [](NominalDecl* each) { return requiresCopying(*each); }))
      report(sema, param.decl->loc,
             "'{0}' is '~Copyable', but only a copyable type can meet its other requirements", type);
  }
}

/// Every conforming type must be able to satisfy a protocol's requirement.
void checkLeavesSelfAlone(Sema& sema, GenericDecl& decl) {
  auto isOwnParam = [](Type each) {
    return isa<GenericParamType>(each) && cast<GenericParamType>(each)->index > 0;
  };
  for (const Requirement& each : sema.signatureOf(&decl).requirements)
    if (!anyWithin(each.subject, isOwnParam) && !(each.other && anyWithin(each.other, isOwnParam)) &&
        !sema.signatureOf(decl.parent).satisfies(each))
      report(sema, decl.loc, "{0} requirement '{1}' cannot add constraint '{2}' on 'Self'", kindName(decl),
             fullNameOf(decl), each);
}

/// What a protocol of `base` asks of an associated type that `signature` fixes to a type which fails it.
std::optional<Requirement> findImpliedContradiction(Sema& sema, const GenericSignature& signature,
                                                    Type base) {
  auto isFixed = [&](Type side) {
    return !anyWithin(signature.reduce(side),
                      [](Type part) { return part->isAbstract() || part->hasError(); });
  };
  llvm::SmallSetVector<NominalDecl*, 8> protocols;
  for (NominalDecl* protocol : signature.boundsOf(base).protocols) {
    protocols.insert(protocol);
    protocols.insert_range(sema.inheritedProtocols(*protocol));
  }
  for (NominalDecl* protocol : protocols) {
    for (const Requirement& written : sema.requirementsOf(*protocol)) {
      if (!isa<MemberType>(written.subject) || !isa<GenericParamType>(written.subject->children[0])) continue;
      Requirement implied = sema.types.substitute(written, base);
      if (isFixed(implied.subject) && (!implied.other || isFixed(implied.other)) &&
          !signature.satisfies(implied))
        return implied;
    }
  }
  return std::nullopt;
}

std::optional<Requirement> findContradiction(Sema& sema, GenericDecl& decl) {
  const GenericSignature& signature = sema.signatureOf(&decl);
  bool isProtocol = decl.kind == DeclKind::Protocol;
  for (const Requirement& each :
       isProtocol ? sema.requirementsOf(cast<NominalDecl>(decl)) : signature.requirements) {
    if (((!isProtocol || (each.kind == RequirementKind::Superclass && isa<MemberType>(each.subject))) &&
         !signature.satisfies(each)) ||
        signature.reduce(each.subject)->hasError())
      return each;
    if (each.kind != RequirementKind::SameType || !isa<MemberType>(each.subject) || each.other->isAbstract())
      continue;
    if (Type base = signature.reduce(each.subject->children[0]); base->isAbstract() && !isPackParam(base))
      if (std::optional<Requirement> implied = findImpliedContradiction(sema, signature, base))
        return implied;
  }
  return std::nullopt;
}

/// Whether `protocol` has associated types, or a requirement that takes a `Self`.
bool needsAny(Sema& sema, NominalDecl& protocol) {
  auto isLimited = [](NominalDecl* each) {
    return llvm::any_of(each->members, [](Decl* member) {
      return isa<AssociatedTypeDecl>(member) || llvm::any_of(paramsOf(*member), [](ParamDecl* param) {
               return !isa_and_nonnull<FunctionRepr>(strippedRepr(param->typeRepr)) &&
                      mentionsName(param->typeRepr, "Self");
             });
    });
  };
  return isLimited(&protocol) || llvm::any_of(sema.inheritedProtocols(protocol), isLimited);
}

}  // namespace

std::string describeFailure(const Requirement& requirement) {
  Type subject = requirement.subject;
  switch (requirement.kind) {
    case RequirementKind::Conformance:
      return message(
          "type '{0}' {1} protocol '{2}'", subject,
          subject->nominal() || subject->isAbstract() ? "does not conform to" : "cannot conform to",
          requirement.protocol->name);
    case RequirementKind::Superclass:
      return message("'{0}' must inherit from '{1}'", subject, requirement.other);
    case RequirementKind::SameType:
      return message("the types '{0}' and '{1}' must be equivalent", subject, requirement.other);
    case RequirementKind::SameShape:
      return message("the packs '{0}' and '{1}' must have the same shape", subject, requirement.other);
    case RequirementKind::AnyObject: return message("'{0}' must be a class type", subject);
  }
  return {};
}

void checkGenerics(Sema& sema, GenericDecl& decl) {
  if (isa<VarDecl>(decl) || (isa<ExtensionDecl>(decl) && !sema.nominalOf(&decl))) return;
  const GenericSignature& signature = sema.signatureOf(&decl);
  if (decl.kind == DeclKind::Enum && llvm::any_of(signature.params, isPackParam))
    report(sema, decl.loc, "an enum cannot be generic over a pack");
  for (auto [index, param] : llvm::enumerate(decl.genericParams)) {
    if (param->isPack && decl.isTypeDecl() &&
        llvm::any_of(decl.genericParams.take_front(index),
                     [](GenericParamDecl* each) { return each->isPack; }))
      report(sema, param->loc, "a type can have only one pack among its generic parameters");
    auto isNamesake = [&](GenericParamDecl* other) {
      return other->name == param->name && !param->isImplicit;
    };
    if (llvm::any_of(decl.genericParams.take_front(index), isNamesake))
      report(sema, param->loc, "invalid redeclaration of '{0}'", param->name);
  }
  if (signature.params.empty() && !decl.whereClause.empty()) {
    report(sema, decl.whereClause[0].subject->loc,
           "this {0} is not generic, so 'where' has nothing to constrain", kindName(decl));
    return;
  }
  if (decl.genericParams.empty() && decl.whereClause.empty() && decl.kind != DeclKind::Protocol) return;

  unsigned errorsBefore = sema.context.diagnostics.errorCount();
  resolveRequirementsAgain(sema, decl);
  if (isa<FuncDecl, SubscriptDecl>(decl)) checkParamsAreUsed(sema, decl);
  warnOfPointlessParams(sema, decl);
  if (!isInLibrary(decl)) checkSuppressions(sema, decl);
  for (GenericParamDecl* param : decl.genericParams)
    if (auto* bound = dyn_cast_or_null<NamedRepr>(param->constraint);
        bound && decl.kind == DeclKind::Class && findTypeDecl(sema, *bound, siteOf(decl)) == &decl)
      report(sema, decl.loc, "'{0}' cannot be the bound of its own generic parameter", decl.name);
  if (isRequirement(decl) && !isa<TypeAliasDecl>(decl)) checkLeavesSelfAlone(sema, decl);
  if (sema.context.diagnostics.errorCount() != errorsBefore) return;
  if (std::optional<Requirement> wrong = findContradiction(sema, decl))
    report(sema, decl.loc, "'{1}' contradicts the other requirements on '{0}'", wrong->subject, *wrong);
}

void checkExistentialSpelling(Sema& sema, Decl& decl) {
  SmallPtrSet<TypeRepr*, 4> excused;
  // An alias for a protocol, or for several, may be meant as a constraint.
  auto* alias = dyn_cast<TypeAliasDecl>(&decl);
  if (alias && isa<NamedRepr, CompositionRepr>(strippedRepr(alias->underlying))) return;
  auto visit = [&](TypeRepr& repr) {
    auto* sugar = dyn_cast<SugarRepr>(&repr);
    auto* named = dyn_cast<NamedRepr>(&repr);
    if (sugar && (sugar->sugar == Sugar::Any || sugar->sugar == Sugar::Some))
      forEachRepr(sugar->operand, [&](TypeRepr& inner) { excused.insert(&inner); });
    if (!named) return;
    excused.insert(named->base);
    auto* protocol = excused.contains(named)
                         ? nullptr
                         : dyn_cast_or_null<NominalDecl>(findTypeDecl(sema, *named, siteOf(decl)));
    if (!protocol || !protocol->isProtocol() || !needsAny(sema, *protocol)) return;
    // An associated type of the same name would have been found first.
    if (sema.resolveType(*named, siteOf(decl), /*allowsPlaceholders=*/true)->isAnyExistential())
      sema.context.diagnostics
          .warning(named->loc, "write 'any {0}' to use this protocol as a type", protocol->name)
          .fixIt({named->loc, named->loc}, "any ");
  };
  for (TypeRepr* repr : signatureReprs(decl)) forEachRepr(repr, visit);
}

void checkWrittenArguments(Sema& sema) {
  auto& pending = sema.state->uncheckedArguments;
  for (size_t index = 0; index < pending.size(); ++index) {
    WrittenArguments use = pending[index];
    const GenericSignature& where = sema.signatureOf(use.site.decl);
    const Requirement* failed =
        firstUnsatisfied(sema, sema.signatureOf(use.generic).requirements, use.arguments, where);
    if (!failed) continue;
    Requirement substituted = sema.types.substitute(*failed, use.arguments);
    if (SmallVector<Requirement, 4> parts; sema.types.splitPacks(substituted, parts))
      if (const Requirement* part = firstUnsatisfied(sema, parts, {}, where)) substituted = *part;
    substituted.subject = where.reduce(substituted.subject);
    report(sema, use.loc, "{0}", describeFailure(substituted));
  }
  pending.clear();
}

}  // namespace apus
