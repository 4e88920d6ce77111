#include "types/requirement_graph.h"

namespace apus {

/// Bounds the conditions of conditions, which a program can make endless.
constexpr unsigned maxConformanceDepth = 256;

GenericSignature::GenericSignature(TypeContext& types, ArrayRef<Type> params,
                                   ArrayRef<Requirement> requirements)
    : params(params),
      identity(types.identity(params)),
      requirements(requirements),
      types(types),
      equatesParams(llvm::any_of(requirements,
                                 [](const Requirement& each) {
                                   return each.kind == RequirementKind::SameType ||
                                          each.kind == RequirementKind::SameShape;
                                 }) ||
                    llvm::count_if(requirements, [](const Requirement& each) {
                      return each.kind == RequirementKind::Superclass;
                    }) > 1) {}

GenericSignature::~GenericSignature() = default;

RequirementGraph& GenericSignature::graph() const {
  if (!lazyGraph) lazyGraph = std::make_unique<RequirementGraph>(types, requirements);
  return *lazyGraph;
}

Type GenericSignature::reduce(Type type) const {
  // Nothing but a stated requirement can rewrite a bare parameter, so most signatures need no graph.
  if (!type->contains(TypeKind::Member) && !(equatesParams && type->contains(TypeKind::GenericParam)))
    return type;
  return graph().reduce(type);
}

Bounds GenericSignature::boundsOf(Type type) const { return graph().boundsOf(type); }

bool GenericSignature::conforms(Type type, NominalDecl& protocol) const {
  if (knownConformances.contains({type, &protocol})) return true;
  if (conformanceDepth == maxConformanceDepth) return false;
  SaveAndRestore depth(conformanceDepth, conformanceDepth + 1);
  if (!computeConforms(type, protocol)) return false;
  knownConformances.insert({type, &protocol});
  return true;
}

bool GenericSignature::computeConforms(Type type, NominalDecl& protocol) const {
  if (isMarkerProtocol(protocol) || isa<ErrorType, VariableType, PlaceholderType>(type)) return true;
  if (const auto* self = dyn_cast<DynamicSelfType>(type)) return conforms(self->inner(), protocol);
  if (const auto* expansion = dyn_cast<PackExpansionType>(type))
    return conforms(expansion->pattern(), protocol);
  if (isa<PackType>(type))
    return llvm::all_of(type->children, [&](Type each) { return conforms(each, protocol); });
  if (type->isAbstract()) {
    if (isa<MemberType>(type) && type->contains(TypeKind::Variable)) return true;
    Bounds bounds = boundsOf(type);
    return llvm::is_contained(bounds.protocols, &protocol) ||
           (bounds.superclass && conforms(bounds.superclass, protocol));
  }
  if (const auto* existential = dyn_cast<ExistentialType>(type)) {
    // Of the protocols with requirements, only `Error` conforms to itself.
    return &protocol == types.queries.known(Known::Error) && existential->protocols == ArrayRef(&protocol) &&
           !existential->isClassBound;
  }
  Conformance* conformance =
      type->nominal() ? types.queries.conformanceOf(*type->nominal(), protocol) : nullptr;
  if (!conformance) return false;
  if (conformance->context == conformance->nominal) return true;
  Substitutions arguments = types.asInstanceOf(type, *conformance->nominal)->children;
  return types.queries.allowsCopyability(*conformance, arguments) &&
         llvm::all_of(types.queries.conditionsOf(*conformance), [&](const Requirement& condition) {
           return satisfies(types.substitute(condition, arguments));
         });
}

Type GenericSignature::shapeOf(Type pack) const {
  return reduce(types.packExpansion(pack, pack))->children[1];
}

bool GenericSignature::isClass(Type type) const {
  if (type->isAbstract()) return boundsOf(type).isClass;
  if (const auto* existential = dyn_cast<ExistentialType>(type))
    return existential->isClassBound && existential->protocols.empty();
  return isa<DynamicSelfType>(type) || type->isClass();
}

bool GenericSignature::satisfies(const Requirement& requirement) const {
  // A shape is a parameter, whatever its elements are equal to.
  auto reduced = [&](Type type) {
    return !type || requirement.kind == RequirementKind::SameShape ? type : reduce(type);
  };
  Type subject = reduced(requirement.subject);
  Type other = reduced(requirement.other);
  if (subject->hasError() || (other && other->hasError())) return true;
  if (isa<PackType>(subject)) {
    SmallVector<Requirement, 4> parts;
    return types.splitPacks({requirement.kind, subject, requirement.protocol, other}, parts) &&
           llvm::all_of(parts, [&](const Requirement& part) { return satisfies(part); });
  }
  switch (requirement.kind) {
    case RequirementKind::SameShape:
      return !isPackParam(subject) || !isPackParam(other) ||
             graph().shapeOf(subject) == graph().shapeOf(other);
    case RequirementKind::Conformance: return conforms(subject, *requirement.protocol);
    case RequirementKind::SameType: return subject == other;
    case RequirementKind::AnyObject: return isClass(subject);
    case RequirementKind::Superclass: {
      if (subject->isAbstract()) subject = boundsOf(subject).superclass;
      Type instance = subject && other->nominal() ? types.asInstanceOf(subject, *other->nominal()) : nullptr;
      return instance && reduce(instance) == other;
    }
  }
  return false;
}

}  // namespace apus
