// Resolves every form of type but names, which `type_lookup.cpp` and `named_types.cpp` have.
#include "sema/decls/type_resolver.h"

#include "sema/noncopyable/noncopyable.h"
#include "syntax/attributes.h"

namespace apus {

Type Sema::resolveType(TypeRepr& repr, Site site, bool allowsPlaceholders) {
  return TypeResolver(*this, site, {.allowsPlaceholders = allowsPlaceholders}).resolveReduced(repr);
}

Type TypeResolver::reduce(Type type) {
  if (type->hasError()) return types.error();
  if (options.isStructural || (!type->contains(TypeKind::GenericParam) && !type->contains(TypeKind::Member)))
    return type;
  return sema.signatureOf(site.decl).reduce(type);
}

Type TypeResolver::resolve(TypeRepr& repr) {
  switch (repr.kind) {
    case TypeReprKind::Error: return types.error();
    case TypeReprKind::Named: return resolveNamed(cast<NamedRepr>(repr));
    case TypeReprKind::Tuple: return resolveTuple(cast<TupleRepr>(repr));
    case TypeReprKind::Function: return resolveFunction(cast<FunctionRepr>(repr));
    case TypeReprKind::Sugar: return resolveSugar(cast<SugarRepr>(repr));
    case TypeReprKind::Composition: return resolveComposition(cast<CompositionRepr>(repr));
    case TypeReprKind::Attributed: return resolveAttributed(cast<AttributedRepr>(repr));
  }
  return types.error();
}

Type TypeResolver::resolveNested(TypeRepr& repr) {
  if (hasSugar(&repr, Sugar::ImplicitlyUnwrapped))
    return fail(repr.loc, "using '!' is not allowed here; perhaps '?' was intended?");
  return resolve(repr);
}

Type TypeResolver::resolveTuple(TupleRepr& repr) {
  SmallVector<Type, 4> elements;
  SmallVector<Name, 4> labels;
  for (const TupleElementRepr& element : repr.elements) {
    if (element.isVariadic) return fail(element.type->loc, "only a parameter can be variadic");
    if (element.label && repr.elements.size() == 1)
      return fail(repr.loc, "a tuple of one element cannot have a label");
    if (element.label && llvm::is_contained(labels, element.label))
      return fail(repr.loc, "this tuple has the same label twice");
    elements.push_back(resolveElement(*element.type));
    if (element.label && isa<PackExpansionType>(elements.back()))
      return fail(element.type->loc, "an expansion in a tuple cannot have a label");
    labels.push_back(element.label);
  }
  return types.tuple(elements, labels);
}

ResolvedParam TypeResolver::resolveParam(TypeRepr& repr, Passing passing, bool isVariadic) {
  ParamFlags flags;
  bool isEscaping = false;
  TypeRepr* inner = &repr;
  SmallVector<Attribute, 2> others;
  while (inner != strippedRepr(inner)) {
    auto* attributed = dyn_cast<AttributedRepr>(inner);
    inner = attributed ? attributed->type : cast<TupleRepr>(inner)->elements[0].type;
    if (!attributed) continue;
    if (attributed->passing != Passing::Default) passing = attributed->passing;
    for (const Attribute& attribute : attributed->attributes) {
      if (attribute.name == "escaping")
        isEscaping = true;
      else if (attribute.name == "autoclosure")
        flags.isAutoclosure = true;
      else
        others.push_back(attribute);
    }
  }
  if (hasSugar(inner, Sugar::Repeat)) {
    if (isVariadic) return {fail(repr.loc, "value pack expansions cannot be variadic")};
    Type expansion = resolveExpansion(inner->loc, [&] {
      ResolvedParam pattern = resolveParam(*cast<SugarRepr>(inner)->operand, passing, false);
      flags = pattern.flags;
      return pattern.type;
    });
    if (flags.isInOut) return {fail(repr.loc, "'inout' must not be used on a parameter pack")};
    flags.isNonEscaping = flags.isAutoclosure = false;
    return {expansion, flags};
  }
  AttributedRepr rest(repr.loc);
  rest.attributes = others;
  rest.type = inner;
  Type type = resolveAttributed(rest);

  const auto* function = dyn_cast<FunctionType>(type);
  if (!function && !type->hasError() && (isEscaping || flags.isAutoclosure)) {
    if (isEscaping && types.optionalWrapped(type) && isa<FunctionType>(type->children[0]))
      return {fail(repr.loc, "an optional function escapes anyway; remove '@escaping'")};
    return {fail(repr.loc, "@{0} attribute only applies to function types",
                 isEscaping ? "escaping" : "autoclosure")};
  }
  if (function && flags.isAutoclosure && !function->params().empty())
    return {fail(repr.loc, "an '@autoclosure' takes no parameters")};
  if (isVariadic && hasSugar(inner, Sugar::ImplicitlyUnwrapped)) return {resolveNested(*inner)};
  if (isVariadic && isEscaping)
    return {fail(repr.loc, "variadic functions escape anyway; remove '@escaping'")};
  if (isVariadic && (passing != Passing::Default || flags.isAutoclosure))
    return {
        fail(repr.loc, "a variadic parameter cannot be 'inout', 'borrowing', 'consuming' or '@autoclosure'")};
  if (passing == Passing::InOut && (isEscaping || flags.isAutoclosure))
    return {fail(repr.loc, "an 'inout' parameter cannot be '@escaping' or '@autoclosure'")};

  flags.isAutoclosure &= function != nullptr;  // Its users take the type for a function.
  flags.isInOut = passing == Passing::InOut;
  flags.isOwned = passing == Passing::Consuming;
  flags.isVariadic = isVariadic;
  flags.isNonEscaping = function && function->traits.convention == Convention::Thick && !isEscaping &&
                        !isVariadic && !flags.isInOut;
  return {isVariadic ? types.array(type) : type, flags};
}

Type TypeResolver::resolveThrown(const EffectsRepr& effects) {
  return effects.thrownType ? resolveNested(*effects.thrownType) : nullptr;
}

Type TypeResolver::resolveFunction(FunctionRepr& repr) {
  SmallVector<Type, 4> params;
  SmallVector<ParamFlags, 4> flags;
  for (const TupleElementRepr& element : repr.params) {
    if (hasSugar(element.type, Sugar::ImplicitlyUnwrapped)) return resolveNested(*element.type);
    ResolvedParam param = resolveParam(*element.type, Passing::Default, element.isVariadic);
    auto* attributed = dyn_cast<AttributedRepr>(element.type);
    if (!options.isStructural && !site.file->module->isLibrary &&
        !(attributed && attributed->passing != Passing::Default) &&
        isNoncopyable(sema, param.type, site.decl))
      return fail(element.type->loc,
                  "'{0}' cannot be copied, so mark this parameter 'borrowing', 'consuming' or 'inout'",
                  param.type);
    params.push_back(param.type);
    flags.push_back(asValueFlags(param.flags));
  }
  FunctionTraits traits{.isAsync = repr.effects.isAsync, .throws = repr.effects.throws};
  return types.function(params, flags, resolveNested(*repr.result), traits, resolveThrown(repr.effects));
}

Type TypeResolver::resolveAttributed(AttributedRepr& repr) {
  if (repr.passing != Passing::Default)
    return fail(repr.loc, "'{0}' is only for a parameter's type",
                repr.passing == Passing::InOut       ? "inout"
                : repr.passing == Passing::Borrowing ? "borrowing"
                                                     : "consuming");
  Convention convention = Convention::Thick;
  bool hasConvention = false;
  for (const Attribute& attribute : repr.attributes) {
    StringRef name = attribute.name.text();
    if (name == "escaping") return fail(attribute.loc, "'@escaping' is only for a parameter's type");
    if (name == "autoclosure") return fail(attribute.loc, "'@autoclosure' is only for a parameter's type");
    if (name == "convention") {
      StringRef kind = attribute.argumentText.split(',').first;
      if (!llvm::is_contained({"c", "swift", "block", "thin"}, kind))
        return fail(attribute.loc, "there is no convention '{0}'", kind);
      if (kind == "c") convention = Convention::C;
      hasConvention = true;
    }
    const AttributeInfo* info = attributeNamed(name);
    if (info ? !(info->targets & onTypeRepr) : !isGlobalActorAttribute(sema, attribute, site))
      return fail(attribute.loc, "'@{0}' does not go on a type", name);
  }
  Type type = resolve(*repr.type);
  const auto* function = dyn_cast<FunctionType>(type);
  // The library does without it, and so without conversions as it passes a function on.
  bool isSendable = function && hasAttribute(&repr, "Sendable") && !site.file->module->isLibrary;
  if ((!hasConvention && !isSendable) || type->hasError()) return type;
  if (!function) return fail(repr.loc, "@convention attribute only applies to function types");
  FunctionTraits traits = function->traits;
  if (convention != Convention::Thick) traits.convention = convention;
  traits.isSendable |= isSendable;
  return types.withTraits(*function, traits);
}

Type TypeResolver::resolveSugar(SugarRepr& repr) {
  switch (repr.sugar) {
    case Sugar::Array: return types.array(resolveNested(*repr.operand));
    case Sugar::Dictionary: {
      Type arguments[] = {resolveNested(*repr.operand), resolveNested(*repr.value)};
      if (NominalDecl* dictionary = sema.known(Known::Dictionary))
        noteArguments(*dictionary, arguments, repr.loc);
      return types.known(Known::Dictionary, arguments);
    }
    case Sugar::Optional:
    case Sugar::ImplicitlyUnwrapped: return types.optional(resolveNested(*repr.operand));
    case Sugar::Metatype: {
      Type instance = resolveNested(*repr.operand);
      bool isOfExistentialItself = hasSugar(repr.operand, Sugar::Any) && isa<TupleRepr>(repr.operand);
      return instance->isAnyExistential() && !isOfExistentialItself ? types.existentialMetatype(instance)
                                                                    : types.metatype(instance);
    }
    case Sugar::ProtocolMetatype: {
      Type instance = resolveNested(*repr.operand);
      if (instance->isAnyExistential() || instance->hasError()) return types.metatype(instance);
      return fail(repr.loc, "'.Protocol' needs a protocol, but found '{0}'", instance);
    }
    case Sugar::Any: {
      if (hasSugar(repr.operand, Sugar::Any)) return fail(repr.loc, "this type says 'any' twice");
      if (mentionsSome(repr.operand)) return fail(repr.loc, "'some' cannot lie inside an 'any' type");
      Type type = resolveNested(*repr.operand);
      if (type->isAnyExistential() || type->hasError()) return withSuppression(sema, repr.operand, type);
      if (Type wrapped = types.optionalWrapped(type); wrapped && wrapped->isAnyExistential())
        return fail(repr.loc, "'any' needs parentheses under '?': write '{0}'", type);
      return fail(repr.loc, "'any' has no effect on {0} '{1}'",
                  type->isAbstract() ? "type parameter" : "concrete type", type);
    }
    case Sugar::Some:
      std::ignore = genericParamsInScope(sema, site.decl);  // Which declares these.
      if (Type type = sema.state->someTypes.lookup(&repr)) return type;
      if (options.allowsPlaceholders) return types.placeholder();
      return fail(repr.loc, "'some' is only for the type of a variable, parameter or result");
    case Sugar::Suppressed:
      if (!mentionsName(&repr, "Copyable") && !mentionsName(&repr, "Escapable") &&
          !mentionsName(&repr, "BitwiseCopyable"))
        return fail(repr.loc, "'~' takes away only a conformance that is implied, such as 'Copyable'");
      sema.state->hasSuppression = true;
      return types.any();
    case Sugar::Each: return resolveEach(repr);
    case Sugar::Repeat:
      return fail(repr.loc, "'repeat' is only for a parameter, a tuple's element or an argument for a pack");
    case Sugar::EmptyPack: return fail(repr.loc, "expected type");
  }
  return types.error();
}

Type TypeResolver::resolveComposition(CompositionRepr& repr) {
  SmallVector<NominalDecl*, 4> protocols;
  SmallVector<std::pair<Name, Type>, 2> constraints;
  Type superclass = nullptr;
  bool isClassBound = false;
  for (TypeRepr* member : repr.members) {
    Type type = resolveNested(*member);
    if (type->hasError()) return type;
    Type memberClass = type;
    if (const auto* existential = dyn_cast<ExistentialType>(type)) {
      llvm::append_range(protocols, existential->protocols);
      for (auto [name, argument] : llvm::zip(existential->constrained, existential->children))
        constraints.emplace_back(name, argument);
      isClassBound |= existential->isClassBound;
      memberClass = existential->superclass();
    } else if (!type->nominal() || !type->nominal()->isClass()) {
      return fail(member->loc, "'&' joins protocols and classes, but found '{0}'", type);
    }
    if (memberClass && superclass && memberClass != superclass)
      return fail(member->loc, "'&' can join only one class, but found '{1}' and '{0}'", memberClass,
                  superclass);
    if (memberClass) superclass = memberClass;
  }
  auto isSuppression = [](TypeRepr* each) {
    return hasSugar(each, Sugar::Suppressed) && mentionsName(each, "Copyable");
  };
  if (llvm::any_of(repr.members, isSuppression) &&
      (isClassBound || superclass ||
       llvm::any_of(protocols, [](NominalDecl* each) { return requiresCopying(*each); })))
    return fail(repr.loc, "'~Copyable' is joined to something that only a copyable type can be");
  return types.existential(protocols, isClassBound, superclass, constraints);
}

bool spellsAny(Sema& sema, TypeRepr& repr, Site site) {
  auto* named = dyn_cast<NamedRepr>(&repr);
  auto* alias = dyn_cast_or_null<TypeAliasDecl>(named ? findTypeDecl(sema, *named, site) : nullptr);
  return hasSugar(alias && !isInLibrary(*alias) ? alias->underlying : &repr, Sugar::Any);
}

void TypeResolver::addConstraint(Type subject, TypeRepr& constraint,
                                 SmallVectorImpl<Requirement>& requirements) {
  // Each part of a composition is kept, even one that another implies: that is cheaper to find.
  if (auto* composition = dyn_cast<CompositionRepr>(&constraint)) {
    for (TypeRepr* member : composition->members) addConstraint(subject, *member, requirements);
    return;
  }
  if (options.isStructural ? hasSugar(&constraint, Sugar::Any) : spellsAny(sema, constraint, site))
    return void(fail(constraint.loc, "a constraint names a protocol itself; remove 'any'"));
  if (hasAttribute(&constraint, "unchecked") && !options.isTentative)
    fail(constraint.loc, "'@{0}' is only for a conformance", "unchecked");
  Type type = resolve(constraint);
  if (type->hasError() || subject->hasError()) return;
  if (isa<ExistentialType>(type) || type->isClass())
    types.expandConstraint(subject, type, requirements);
  else
    fail(constraint.loc, "expected a protocol or a class to constrain '{0}', but found '{1}'", subject, type);
}

void TypeResolver::addWhereClause(ArrayRef<RequirementRepr> clause,
                                  SmallVectorImpl<Requirement>& requirements) {
  for (const RequirementRepr& written : clause) {
    bool isExpansion = hasSugar(written.subject, Sugar::Repeat);
    SaveAndRestore inside(site.isInExpansion, isExpansion);
    Type subject =
        resolve(isExpansion ? *cast<SugarRepr>(strippedRepr(written.subject))->operand : *written.subject);
    if (!written.isSameType) {
      if (isExpansion) unifyShapes(subject, written.subject->loc);
      addConstraint(subject, *written.constraint, requirements);
    } else if (Type other = resolve(*written.constraint); !subject->hasError() && !other->hasError()) {
      if (isExpansion &&
          (!unifyShapes(subject, written.subject->loc) || !unifyShapes(other, written.subject->loc))) {
        fail(written.subject->loc, "both sides of this requirement have to mention a pack");
        continue;
      }
      if (isExpansion) unifyShapes({subject, other}, written.subject->loc);
      if (!subject->isAbstract()) std::swap(subject, other);
      requirements.push_back({RequirementKind::SameType, subject, nullptr, other});
    }
  }
}

}  // namespace apus
