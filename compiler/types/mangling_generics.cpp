// The mangling of generic parameters, their members, and signatures.
#include "types/mangling.h"

namespace apus {
namespace {

Type rootOf(Type type) {
  while (isa<MemberType>(type)) type = type->children[0];
  return type;
}

bool isParameterPath(Type type) { return isa<GenericParamType>(rootOf(type)); }

/// Orders generic parameters, and then their members.
int comparePaths(Type a, Type b) {
  const auto* left = dyn_cast<MemberType>(a);
  const auto* right = dyn_cast<MemberType>(b);
  if (!left && !right)
    return static_cast<int>(cast<GenericParamType>(a)->index) -
           static_cast<int>(cast<GenericParamType>(b)->index);
  if (!left || !right) return left ? 1 : -1;
  int order = comparePaths(left->inner(), right->inner());
  return order != 0 ? order : left->name.text().compare(right->name.text());
}

bool comesBefore(const Requirement& a, const Requirement& b) {
  if (int order = comparePaths(a.subject, b.subject)) return order < 0;
  auto key = [](const Requirement& requirement) {
    constexpr RequirementKind kinds[] = {RequirementKind::Superclass, RequirementKind::AnyObject,
                                         RequirementKind::Conformance, RequirementKind::SameType,
                                         RequirementKind::SameShape};
    const NominalDecl* protocol = requirement.protocol;
    return std::tuple(llvm::find(kinds, requirement.kind) - kinds,
                      protocol ? protocol->file->module->name.text() : "",
                      protocol ? protocol->name.text() : "");
  };
  return key(a) < key(b);
}

bool implies(Queries& queries, const Requirement& a, const Requirement& b) {
  if (a.kind != b.kind || a.subject != b.subject || a.other != b.other) return false;
  return a.protocol == b.protocol || llvm::is_contained(queries.inheritedProtocols(*a.protocol), b.protocol);
}

bool declaresAssociatedType(const NominalDecl& protocol, Name name) {
  return llvm::any_of(protocol.members, [&](const Decl* member) {
    return isa<AssociatedTypeDecl>(member) && member->name == name;
  });
}

}  // namespace

/// An extension lies inside its type.
Decl* Mangler::outerContext(const Decl& decl) {
  return isa<ExtensionDecl>(decl) ? queries.nominalOf(&decl) : decl.parent;
}

unsigned Mangler::ownParamCount(const Decl& decl) {
  return queries.signatureOf(&decl).params.size() - queries.signatureOf(outerContext(decl)).params.size();
}

Mangler::ParamPosition Mangler::positionOf(Type param) {
  const auto& type = *cast<GenericParamType>(param);
  ParamPosition position{.index = type.index};
  Decl* owner = type.decl->parent;
  for (Decl* outer = owner ? outerContext(*owner) : nullptr; outer; outer = outerContext(*outer)) {
    unsigned count = ownParamCount(*outer);
    position.depth += count > 0 ? 1 : 0;
    position.index -= count;
  }
  return position;
}

void Mangler::addParamIndex(Type param) {
  auto [depth, index] = positionOf(param);
  if (depth == 0) return index == 0 ? add("z") : addIndex(index - 1);
  add("d");
  addIndex(depth - 1);
  addIndex(index);
}

/// `operators` are those for a parameter, for a member of one, and for a longer path.
void Mangler::addAbstract(Type type, ArrayRef<StringRef> operators) {
  if (!isParameterPath(type)) {
    addType(type->children[0]);
    addIdentifier(cast<MemberType>(type)->name.text());
    add("Qx");
    return remember(type);
  }
  SmallVector<const MemberType*, 4> path;
  for (Type step = type; isa<MemberType>(step); step = step->children[0])
    path.push_back(cast<MemberType>(step));
  for (auto [index, member] : llvm::enumerate(llvm::reverse(path))) {
    addAssociatedTypeName(*member);
    if (index == 0 && path.size() > 1) add("_");
  }
  StringRef code = operators[std::min<size_t>(path.size(), 2)];
  Type root = rootOf(type);
  if (code.starts_with("Q") && cast<GenericParamType>(root)->index == 0) {
    add(path.size() == 1 ? "Qz" : "QZ");
  } else {
    add(code);
    addParamIndex(root);
  }
  if (!path.empty()) remember(type);
}

// The protocol that first declares it is named too, unless the base conforms to only one.
void Mangler::addAssociatedTypeName(const MemberType& member) {
  addIdentifier(member.name.text());
  if (!current) return;
  const GenericSignature& signature = queries.signatureOf(current);
  if (!llvm::is_contained(signature.params, rootOf(&member))) return;
  Type base = signature.reduce(member.inner());
  if (!base->isAbstract()) return;
  ArrayRef<NominalDecl*> protocols = signature.boundsOf(base).protocols;
  auto coversAll = [&](NominalDecl* protocol) {
    return queries.inheritedProtocols(*protocol).size() + 1 == protocols.size();
  };
  if (llvm::any_of(protocols, coversAll)) return;
  NominalDecl* declarer = nullptr;
  for (NominalDecl* protocol : protocols)
    if (declaresAssociatedType(*protocol, member.name) &&
        (!declarer || llvm::is_contained(queries.inheritedProtocols(*declarer), protocol)))
      declarer = protocol;
  if (declarer) addNominal(*declarer);
}

SmallVector<Requirement> Mangler::requirementsAddedBy(Decl& decl) {
  ArrayRef<Requirement> outer = queries.signatureOf(outerContext(decl)).requirements;
  SmallVector<Requirement> added;
  for (Requirement requirement : queries.signatureOf(&decl).requirements) {
    auto impliesIt = [&](const Requirement& other) { return implies(queries, other, requirement); };
    if (llvm::any_of(outer, impliesIt)) continue;
    bool equates =
        requirement.kind == RequirementKind::SameType || requirement.kind == RequirementKind::SameShape;
    if (equates && isParameterPath(requirement.other) &&
        (!isParameterPath(requirement.subject) || comparePaths(requirement.other, requirement.subject) < 0))
      std::swap(requirement.subject, requirement.other);
    if (!isParameterPath(requirement.subject) || llvm::any_of(added, impliesIt)) continue;
    llvm::erase_if(added, [&](const Requirement& other) { return implies(queries, requirement, other); });
    added.push_back(requirement);
  }
  llvm::sort(added, comesBefore);
  return added;
}

bool Mangler::addGenericSignature(Decl& decl) {
  const GenericSignature& outer = queries.signatureOf(outerContext(decl));
  if (&outer == &queries.signatureOf(&decl)) return false;
  SmallVector<Requirement> requirements = requirementsAddedBy(decl);
  unsigned count = ownParamCount(decl);
  if (count == 0 && requirements.empty()) return false;
  SaveAndRestore<Decl*> inside(current, &decl);
  for (Type param : queries.signatureOf(&decl).params.take_back(count))
    if (isPackParam(param)) addAbstract(param, {"Rv"});
  for (const Requirement& requirement : requirements) addRequirement(requirement);
  // Restating one unconstrained parameter is shorter than saying that there is no new one.
  if (count == 0 && outer.params.size() == 1 && outer.requirements.empty()) count = 1;
  if (count != 1) add("r");
  if (count > 1) addIndex(count - 1);
  add("l");
  return true;
}

void Mangler::addRequirement(const Requirement& requirement) {
  auto addSubject = [&](ArrayRef<StringRef> operators, StringRef afterType) {
    if (addIfSeen(requirement.subject)) return add(afterType);
    addAbstract(requirement.subject, operators);
  };
  switch (requirement.kind) {
    case RequirementKind::Conformance:
      addProtocolName(*requirement.protocol);
      return addSubject({"R", "Rp", "RP"}, "RQ");
    case RequirementKind::Superclass: addType(requirement.other); return addSubject({"Rb", "Rc", "RC"}, "RB");
    case RequirementKind::SameType: addType(requirement.other); return addSubject({"Rs", "Rt", "RT"}, "RS");
    case RequirementKind::SameShape:
      addType(requirement.other);
      return addAbstract(requirement.subject, {"Rh"});
    case RequirementKind::AnyObject: addSubject({"Rl", "Rm", "RM"}, "RL"); return add("C");
  }
}

}  // namespace apus
