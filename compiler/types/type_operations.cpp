// Takes types apart and substitutes in them.
#include "types/type_context.h"

namespace apus {

bool anyWithin(Type type, function_ref<bool(Type)> test) {
  return test(type) || llvm::any_of(type->children, [&](Type child) { return anyWithin(child, test); });
}

Type TypeContext::superclassOf(Type type) {
  if (const auto* self = dyn_cast<DynamicSelfType>(type)) type = self->inner();
  Type superclass = type->nominal() ? queries.superclassOf(*type->nominal()) : nullptr;
  return superclass ? instantiate(superclass, type->children) : nullptr;
}

Type TypeContext::asInstanceOf(Type type, NominalDecl& decl) {
  if (const auto* self = dyn_cast<DynamicSelfType>(type)) type = self->inner();
  while (type && type->nominal() != &decl) type = superclassOf(type);
  return type;
}

const BuiltinType* TypeContext::wrappedBuiltin(Type type) {
  NominalDecl* decl = type->nominal();
  if (!decl || !decl->isStruct() || !decl->file->module->isLibrary) return nullptr;
  ArrayRef<VarDecl*> fields = queries.storedProperties(*decl);
  const auto* wrapped = fields.size() == 1 ? dyn_cast<BuiltinType>(queries.typeOf(*fields[0])) : nullptr;
  return wrapped && wrapped->builtin <= BuiltinKind::RawPointer ? wrapped : nullptr;
}

Type TypeContext::fieldType(Type base, VarDecl& field) {
  Type owner = asInstanceOf(base, *queries.nominalOf(field.parent));
  if (!owner) internalError("'" + field.name.text() + "' is not a field of this type");
  return instantiate(queries.storageTypeOf(field), owner->children);
}

Type TypeContext::caseStorageType(Type base, EnumCaseDecl& enumCase) {
  Type payload = queries.payloadType(enumCase);
  if (!payload) return nullptr;
  payload = instantiate(payload, base->children);
  return enumCase.has(Modifier::Indirect) || enumCase.parent->has(Modifier::Indirect) ? box(payload)
                                                                                      : payload;
}

bool TypeContext::isUninhabited(Type type) {
  if (isa<TupleType>(type))
    return llvm::any_of(type->children, [&](Type each) { return isUninhabited(each); });
  NominalDecl* decl = type->nominal();
  return decl && decl->isEnum() && queries.casesOf(*decl).empty();
}

Type TypeContext::transform(Type type, function_ref<Type(Type)> replace) {
  if (Type replacement = replace(type)) return replacement;
  if (type->children.empty()) return type;
  SmallVector<Type, 8> children;
  for (Type child : type->children) children.push_back(transform(child, replace));
  return withChildren(type, children);
}

Type TypeContext::substitute(Type type, Substitutions substitutions) {
  if (!type->contains(TypeKind::GenericParam)) return type;
  if (const auto* param = dyn_cast<GenericParamType>(type))
    return param->index < substitutions.size() ? substitutions[param->index] : type;
  SmallVector<Type, 8> children;
  for (Type child : type->children) children.push_back(substitute(child, substitutions));
  return withChildren(type, children);
}

Requirement TypeContext::substitute(const Requirement& requirement, Substitutions substitutions) {
  return {requirement.kind, substitute(requirement.subject, substitutions), requirement.protocol,
          requirement.other ? substitute(requirement.other, substitutions) : nullptr};
}

Type TypeContext::reveal(Type type) {
  constexpr unsigned maxDepth = 256;
  if (!type->contains(TypeKind::Opaque)) return type;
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
