// Takes types apart and substitutes in them.
#include "llvm/ADT/SmallVectorExtras.h"
#include "types/type_context.h"

namespace apus {

bool anyWithin(Type type, function_ref<bool(Type)> test) {
  return test(type) || llvm::any_of(type->children, [&](Type child) { return anyWithin(child, test); });
}

void forEachFreePack(Type type, function_ref<void(Type)> action) {
  if (isPackParam(type)) return action(type);
  if (isa<PackExpansionType>(type) || !type->contains(TypeKind::GenericParam)) return;
  for (Type child : type->children) forEachFreePack(child, action);
}

Type withoutDynamicSelf(TypeContext& types, Type type) {
  return types.transform(type, [](Type each) -> Type {
    if (!each->contains(TypeKind::DynamicSelf)) return each;
    return isa<DynamicSelfType>(each) ? each->children[0] : nullptr;
  });
}

/// The class that `type` is the `Self` of; otherwise `type`.
static Type classOfSelf(Type type) {
  if (Type opened = classOfOpenedSelf(type)) return opened;
  return isa<DynamicSelfType>(type) ? type->children[0] : type;
}

Type TypeContext::superclassOf(Type type) {
  type = classOfSelf(type);
  Type superclass = type->nominal() ? queries.superclassOf(*type->nominal()) : nullptr;
  if (!superclass) return nullptr;
  superclass = instantiate(superclass, type->children);
  return overrides ? overrides->inherited(superclass) : superclass;
}

Type TypeContext::asInstanceOf(Type type, NominalDecl& decl) {
  type = classOfSelf(type);
  while (type && type->nominal() != &decl) type = superclassOf(type);
  return type;
}

const BuiltinType* TypeContext::wrappedBuiltin(Type type) {
  NominalDecl* decl = type->nominal();
  if (!decl || !decl->isStruct() || !isInLibrary(*decl)) return nullptr;
  ArrayRef<VarDecl*> fields = queries.storedProperties(*decl);
  const auto* wrapped = fields.size() == 1 ? dyn_cast<BuiltinType>(queries.typeOf(*fields[0])) : nullptr;
  return wrapped && wrapped->builtin <= BuiltinKind::RawPointer ? wrapped : nullptr;
}

Type TypeContext::fieldType(Type base, VarDecl& field) {
  auto guard = lock();  // Once, rather than at each step.
  Type owner = asInstanceOf(base, *queries.nominalOf(field.parent));
  if (!owner) internalError("'" + field.name.text() + "' is not a field of this type");
  Type type = instantiate(queries.storageTypeOf(field), owner->children);
  return overrides ? overrides->stored(base, type) : type;
}

Type TypeContext::caseStorageType(Type base, EnumCaseDecl& enumCase) {
  Type payload = queries.payloadType(enumCase);
  if (!payload) return nullptr;
  payload = instantiate(payload, base->children);
  if (overrides) payload = overrides->stored(base, payload);
  return enumCase.has(Modifier::Indirect) || enumCase.parent->has(Modifier::Indirect) ? box(payload)
                                                                                      : payload;
}

bool TypeContext::isUninhabited(Type type) {
  if (isa<TupleType>(type))
    return llvm::any_of(type->children, [&](Type each) { return isUninhabited(each); });
  NominalDecl* decl = type->nominal();
  return decl && decl->isEnum() && queries.casesOf(*decl).empty();
}

namespace {

struct Transformer {
  TypeContext& types;
  function_ref<Type(Type)> replace;

  /// `position` is that of the innermost expansion that is being unrolled.
  Type run(Type type, std::optional<size_t> position) {
    if (Type replacement = replace(type)) {
      if (!position || !isa<PackType>(replacement) || isa<PackType, PackExpansionType>(type))
        return replacement;
      if (*position >= replacement->children.size()) return types.error();
      Type element = replacement->children[*position];
      return isa<PackExpansionType>(element) ? element->children[0] : element;
    }
    if (type->children.empty()) return type;
    if (const auto* expansion = dyn_cast<PackExpansionType>(type)) return expand(*expansion);
    SmallVector<Type, 8> children;
    for (Type child : type->children) children.push_back(run(child, position));
    return types.withChildren(type, children);
  }

  Type expand(const PackExpansionType& expansion) {
    Type shape = run(expansion.shape(), std::nullopt);
    if (!isa<PackType>(shape)) return types.packExpansion(run(expansion.pattern(), std::nullopt), shape);
    SmallVector<Type, 8> elements;
    for (auto [position, each] : llvm::enumerate(shape->children)) {
      Type element = run(expansion.pattern(), position);
      elements.push_back(isa<PackExpansionType>(each) ? types.packExpansion(element, each->children[1])
                                                      : element);
    }
    return elements.size() == 1 && isa<PackExpansionType>(elements[0]) ? elements[0] : types.pack(elements);
  }
};

}  // namespace

Type TypeContext::transform(Type type, function_ref<Type(Type)> replace) {
  return Transformer{*this, replace}.run(type, std::nullopt);
}

Type TypeContext::substitute(Type type, Substitutions substitutions) {
  if (!type->contains(TypeKind::GenericParam)) return type;
  if (const auto* param = dyn_cast<GenericParamType>(type))
    return param->index < substitutions.size() ? substitutions[param->index] : type;
  if (isa<PackExpansionType>(type))
    return transform(type, [&](Type each) {
      return isa<GenericParamType>(each) || !each->contains(TypeKind::GenericParam)
                 ? substitute(each, substitutions)
                 : nullptr;
    });
  SmallVector<Type, 8> children;
  for (Type child : type->children) children.push_back(substitute(child, substitutions));
  return withChildren(type, children);
}

Requirement TypeContext::substitute(const Requirement& requirement, Substitutions substitutions) {
  Type shape = nullptr;
  for (Type side : {requirement.subject, requirement.other})
    if (side && side->contains(TypeKind::GenericParam) && requirement.kind != RequirementKind::SameShape)
      forEachFreePack(side, [&](Type param) {
        if (isa<PackType>(substitute(param, substitutions))) shape = param;
      });
  auto substituted = [&](Type side) {
    return side ? substitute(shape ? pack(packExpansion(side, shape)) : side, substitutions) : nullptr;
  };
  return {requirement.kind, substituted(requirement.subject), requirement.protocol,
          substituted(requirement.other)};
}

bool TypeContext::splitPacks(const Requirement& requirement, SmallVectorImpl<Requirement>& parts) {
  if (!isa<PackType>(requirement.subject)) return parts.push_back(requirement), true;
  ArrayRef<Type> subjects = requirement.subject->children;
  bool isPaired = isa_and_nonnull<PackType>(requirement.other);
  if (isPaired && requirement.other->children.size() != subjects.size()) return false;
  for (auto [index, subject] : llvm::enumerate(subjects)) {
    Requirement part{requirement.kind, subject, requirement.protocol,
                     isPaired ? requirement.other->children[index] : requirement.other};
    if (isPaired && isa<PackExpansionType>(part.subject) != isa<PackExpansionType>(part.other)) return false;
    if (const auto* expansion = dyn_cast<PackExpansionType>(subject)) {
      part.subject = expansion->pattern();
      if (const auto* other = isPaired ? cast<PackExpansionType>(part.other) : nullptr) {
        parts.push_back({RequirementKind::SameShape, expansion->shape(), nullptr, other->shape()});
        part.other = other->pattern();
      }
    }
    if (part.kind != RequirementKind::SameShape) parts.push_back(part);
  }
  return true;
}

Type TypeContext::withoutSendable(Type type) {
  if (!type->contains(TypeKind::Function)) return type;
  type = withChildren(type,
                      llvm::map_to_vector(type->children, [&](Type each) { return withoutSendable(each); }));
  const auto* function = dyn_cast<FunctionType>(type);
  if (!function || !function->traits.isSendable) return type;
  FunctionTraits traits = function->traits;
  traits.isSendable = false;
  return withTraits(*function, traits);
}

Type TypeContext::reveal(Type type) {
  constexpr unsigned maxDepth = 256;
  if (!type->contains(TypeKind::Opaque)) return type;
  auto guard = lock();
  SmallVector<Type, 8> children;
  for (Type child : type->children) children.push_back(reveal(child));
  type = withChildren(type, children);
  const auto* opaque = dyn_cast<OpaqueType>(type);
  if (!opaque)
    return type->contains(TypeKind::Opaque) ? reveal(type) : type;  // A type witness may be opaque.
  if (revealDepth == maxDepth) {
    context.diagnostics.error(opaque->decl->loc, "the opaque result of '{0}' is defined in terms of itself",
                              opaque->decl->name);
    return error();
  }
  SaveAndRestore depth(revealDepth, revealDepth + 1);
  return reveal(queries.underlyingType(*opaque));
}

Type TypeContext::instantiate(Type type, Substitutions substitutions) {
  type = substitute(type, substitutions);
  return revealsOpaqueTypes ? reveal(type) : type;
}

bool TypeContext::match(Type pattern, Type actual, function_ref<bool(Type, Type)> bind) {
  if (bind(pattern, actual)) return true;
  if (pattern->kind != actual->kind || pattern->children.size() != actual->children.size()) return false;
  if (pattern->children.empty()) return pattern == actual;
  bool isFunction = isa<FunctionType>(pattern);
  if (pattern->nominal() != actual->nominal()) return false;
  if (!isFunction && !isa<TupleType, NominalType, MemberType>(pattern) &&
      withChildren(pattern, actual->children) != actual)
    return false;
  if (isa<MemberType>(pattern) && cast<MemberType>(pattern)->name != cast<MemberType>(actual)->name)
    return false;
  for (auto [index, child] : llvm::enumerate(pattern->children)) {
    bool isThrownType = isFunction && index + 1 == pattern->children.size();
    if (!match(child, actual->children[index], bind) && !isThrownType) return false;
  }
  return true;
}

void TypeContext::expandConstraint(Type subject, Type constraint,
                                   SmallVectorImpl<Requirement>& requirements) {
  const auto* composition = dyn_cast<ExistentialType>(constraint);
  Type superclass = composition ? composition->superclass() : constraint;
  if (superclass) requirements.push_back({RequirementKind::Superclass, subject, nullptr, superclass});
  if (!composition) return;

  if (composition->spellsAnyObject) requirements.push_back({RequirementKind::AnyObject, subject});
  for (NominalDecl* protocol : composition->protocols)
    requirements.push_back({RequirementKind::Conformance, subject, protocol});
  for (auto [name, type] : llvm::zip(composition->constrained, composition->children))
    requirements.push_back({RequirementKind::SameType, member(subject, name), nullptr, type});
}

}  // namespace apus
