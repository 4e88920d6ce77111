#include "types/requirement_graph.h"

namespace apus {
namespace {

/// Requirements such as `T.A == Box<T.A.B>` could otherwise go on for ever.
constexpr unsigned maxStepsPerQuestion = 100'000;
/// Likewise for `A == [Next.A]` in a protocol that `Next` conforms to.
constexpr unsigned maxReduceDepth = 64;

bool hasAbstractType(Type type) {
  return type->contains(TypeKind::GenericParam) || type->contains(TypeKind::Opaque) ||
         type->contains(TypeKind::Opened);
}

/// One of the packs that `requirement` holds for each element of, if any.
Type shapeIn(const Requirement& requirement) {
  Type shape = nullptr;
  for (Type side : {requirement.subject, requirement.other})
    if (side) forEachFreePack(side, [&](Type pack) { shape = pack; });
  return requirement.kind == RequirementKind::SameShape ? nullptr : shape;
}

/// Zero for a generic parameter. An opaque or opened type ranks above all those within it.
unsigned rankOf(Type type) {
  unsigned rank = 0;
  for (Type child : type->children) rank = std::max(rank, rankOf(child));
  return rank + (isa<OpaqueType, OpenedType>(type) ? 1 : 0);
}

unsigned lengthOf(Type path) { return isa<MemberType>(path) ? 1 + lengthOf(path->children[0]) : 0; }

std::pair<unsigned, unsigned> positionOf(Type root) {
  if (const auto* param = dyn_cast<GenericParamType>(root)) return {0, param->index};
  if (const auto* opaque = dyn_cast<OpaqueType>(root)) return {opaque->decl->loc.offset, opaque->ordinal};
  return {~0U, cast<OpenedType>(root)->id};
}

/// Requires paths of one length.
bool precedesInSpelling(Type a, Type b) {
  if (!isa<MemberType>(a)) return positionOf(a) < positionOf(b);
  if (a->children[0] != b->children[0]) return precedesInSpelling(a->children[0], b->children[0]);
  return cast<MemberType>(a)->name.text() < cast<MemberType>(b)->name.text();
}

bool precedes(Type a, Type b) {
  std::pair sizeA(rankOf(a), lengthOf(a));
  std::pair sizeB(rankOf(b), lengthOf(b));
  return sizeA != sizeB ? sizeA < sizeB : precedesInSpelling(a, b);
}

}  // namespace

RequirementGraph::RequirementGraph(TypeContext& types, ArrayRef<Requirement> requirements) : types(types) {
  pending.assign(requirements.begin(), requirements.end());
  for (const Requirement& requirement : requirements) {
    if (requirement.kind == RequirementKind::SameShape && isPackParam(requirement.subject) &&
        isPackParam(requirement.other)) {
      Type first = shapeOf(requirement.subject), second = shapeOf(requirement.other);
      if (precedes(second, first)) std::swap(first, second);
      if (first != second) earlierShapes[second] = first;
    }
    if (shapeIn(requirement)) packRequirements.push_back(requirement);
    for (Type side : {requirement.subject, requirement.other}) {
      for (; side && side->isAbstract() && !isa<OpaqueType>(side);
           side = side->children.empty() ? nullptr : side->children[0])
        if (Node* node = nodeOf(side)) expand(node);
    }
  }
}

// MARK: Questions

Type RequirementGraph::reduce(Type type) {
  if (!hasAbstractType(type)) return type;
  if (Type known = reduced.lookup(type)) return known;

  Type result = nullptr;
  if (Node* node = nodeOf(type, /*settles=*/true)) {
    if (!node->concrete) {
      result = node->anchor;
    } else if (node->isBeingReduced || hasRunAway) {
      return types.error();
    } else {
      SaveAndRestore guard(node->isBeingReduced, true);
      SaveAndRestore depth(reduceDepth, reduceDepth + 1);
      hasRunAway = reduceDepth == maxReduceDepth;
      result = reduce(node->concrete);
      hasRunAway &= reduceDepth > 1;
    }
  } else if (const auto* expansion = dyn_cast<PackExpansionType>(type)) {
    result = types.packExpansion(reduce(expansion->pattern()), shapeOf(expansion->shape()));
  } else {
    SmallVector<Type, 8> children;
    for (Type child : type->children) children.push_back(reduce(child));
    result = types.withChildren(type, children);
  }
  // An answer given in the middle of other work may lack some of it.
  if (drainDepth == 0 && !result->hasError()) reduced[type] = result;
  return result;
}

Bounds RequirementGraph::boundsOf(Type type) {
  Node* node = nodeOf(type, /*settles=*/true);
  if (!node) return {};
  if (node->lastingProtocols.size() != node->protocols.size())
    node->lastingProtocols = types.context.arena.copy(node->protocols);
  return {node->lastingProtocols, node->superclass ? reduce(node->superclass) : nullptr, node->isClass};
}

Type RequirementGraph::shapeOf(Type pack) const {
  while (Type earlier = earlierShapes.lookup(pack)) pack = earlier;
  return pack;
}

// MARK: Nodes

RequirementGraph::Node* RequirementGraph::find(Node* node) {
  while (node->mergedInto) node = node->mergedInto;
  return node;
}

RequirementGraph::Node* RequirementGraph::nodeOf(Type type, bool settles) {
  if (!type->isAbstract()) return nullptr;
  Node* node = nullptr;
  if (const auto* member = dyn_cast<MemberType>(type)) {
    Node* base = nodeOf(member->inner(), settles);
    if (!base) return nullptr;
    node = successorOf(base, member->name);
  } else {
    node = rootOf(type);
  }
  if (settles) settle(node);
  return find(node);
}

RequirementGraph::Node* RequirementGraph::rootOf(Type root) {
  if (Node* known = roots.lookup(root)) return find(known);
  SmallVector<Type, 4> children;
  for (Type child : root->children) children.push_back(reduce(child));
  if (Type canonical = types.withChildren(root, children); canonical != root) {
    Node* node = rootOf(canonical);
    return roots[root] = node;
  }

  Node* node = &nodes.emplace_back();
  node->anchor = root;
  roots[root] = node;
  SmallVector<Requirement, 4> own;
  if (const auto* opaque = dyn_cast<OpaqueType>(root)) {
    for (const Requirement& requirement : types.queries.requirementsOf(*opaque))
      own.push_back(types.substitute(requirement, root->children));
  } else if (isa<OpenedType>(root) && isa<ExistentialType>(root->children[0])) {
    types.expandConstraint(root, root->children[0], own);
  } else if (const auto* elements =
                 isa<OpenedType>(root) ? dyn_cast<PackExpansionType>(root->children[0]) : nullptr) {
    // An element in a loop over a pack. Those of other packs in the same turn have the same number.
    auto inThisTurn = [&](Type side) -> Type {
      return !side ? nullptr : types.transform(side, [&](Type part) -> Type {
        if (isPackParam(part)) return types.withChildren(root, types.packExpansion(part, elements->shape()));
        return isa<PackExpansionType>(part) ? part : nullptr;
      });
    };
    for (const Requirement& each : packRequirements)
      if (shapeOf(shapeIn(each)) == elements->shape())
        own.push_back({each.kind, inThisTurn(each.subject), each.protocol, inThisTurn(each.other)});
  }
  pending.insert(pending.end(), own.begin(), own.end());
  return node;
}

RequirementGraph::Node* RequirementGraph::successorOf(Node* node, Name name) {
  node = find(node);
  for (auto [edge, successor] : node->successors)
    if (edge == name) return find(successor);
  Node* successor = &nodes.emplace_back();
  successor->anchor = types.member(node->anchor, name);
  node->successors.emplace_back(name, successor);
  if (node->concrete || node->superclass) pendingWitnesses.emplace_back(node, name);
  return successor;
}

// MARK: Adding facts

void RequirementGraph::apply(const Requirement& requirement) {
  if (requirement.kind == RequirementKind::SameShape) return;
  if (isa<PackType>(requirement.subject)) {
    SmallVector<Requirement, 4> parts;
    types.splitPacks(requirement, parts);
    for (const Requirement& part : parts) apply(part);
    return;
  }
  if (requirement.kind == RequirementKind::SameType) return equate(requirement.subject, requirement.other);
  Node* node = nodeOf(requirement.subject);
  if (requirement.kind == RequirementKind::Conformance) {
    if (node) return addProtocol(node, *requirement.protocol);
    return addConditions(requirement.subject, *requirement.protocol);
  }
  if (!node) return;
  node->isClass = true;
  if (requirement.kind == RequirementKind::Superclass) addSuperclass(node, requirement.other);
}

void RequirementGraph::addProtocol(Node* node, NominalDecl& protocol) {
  if (llvm::is_contained(node->protocols, &protocol)) return;
  auto add = [&](NominalDecl* each) {
    if (llvm::is_contained(node->protocols, each)) return;
    node->protocols.push_back(each);
    if (node->isExpanded) pendingProtocols.emplace_back(node, each);
  };
  add(&protocol);
  llvm::for_each(types.queries.inheritedProtocols(protocol), add);
}

void RequirementGraph::addSuperclass(Node* node, Type superclass) {
  if (!superclass->nominal()) return;
  if (Type old = node->superclass) {
    if (Type common = types.asInstanceOf(old, *superclass->nominal())) {
      pending.push_back({RequirementKind::SameType, common, nullptr, superclass});
      return;
    }
    Type common = types.asInstanceOf(superclass, *old->nominal());
    if (!common) return;
    pending.push_back({RequirementKind::SameType, common, nullptr, old});
  }
  node->superclass = superclass;
  for (Name name : llvm::make_first_range(node->successors)) pendingWitnesses.emplace_back(node, name);
}

void RequirementGraph::addConcrete(Node* node, Type concrete) {
  if (node->concrete) {
    if (node->concrete != concrete)
      pending.push_back({RequirementKind::SameType, node->concrete, nullptr, concrete});
    return;
  }
  node->concrete = concrete;
  for (Name name : llvm::make_first_range(node->successors)) pendingWitnesses.emplace_back(node, name);
  if (hasAbstractType(concrete))
    for (NominalDecl* protocol : node->protocols)
      pending.push_back({RequirementKind::Conformance, concrete, protocol});
}

/// `[T]: Equatable` can hold only if `T: Equatable` does.
void RequirementGraph::addConditions(Type concrete, NominalDecl& protocol) {
  if (!concrete->nominal() || !hasAbstractType(concrete)) return;
  Conformance* conformance = types.queries.conformanceOf(*concrete->nominal(), protocol);
  if (!conformance) return;
  Type owner = types.asInstanceOf(concrete, *conformance->nominal);
  for (const Requirement& condition : types.queries.conditionsOf(*conformance))
    pending.push_back(types.substitute(condition, owner->children));
}

/// Types that cannot be equal are ignored here: whoever checks the requirements reports them.
void RequirementGraph::equate(Type a, Type b) {
  if (a->hasError() || b->hasError()) return;
  types.match(a, b, [&](Type left, Type right) {
    if (left == right) return true;
    if (isa<PackExpansionType>(left) && isa<PackExpansionType>(right))
      return equate(left->children[0], right->children[0]), true;
    Node* leftNode = nodeOf(left);
    Node* rightNode = nodeOf(right);
    if (leftNode && rightNode) {
      merge(find(leftNode), rightNode);
    } else if (leftNode || rightNode) {
      addConcrete(find(leftNode ? leftNode : rightNode), leftNode ? right : left);
    }
    return leftNode || rightNode;
  });
}

void RequirementGraph::merge(Node* a, Node* b) {
  SmallVector<std::pair<Node*, Node*>, 8> pairs{{a, b}};
  while (!pairs.empty()) {
    Node* kept = find(pairs.back().first);
    Node* lost = find(pairs.pop_back_val().second);
    if (kept == lost) continue;
    if (precedes(lost->anchor, kept->anchor)) std::swap(kept, lost);
    lost->mergedInto = kept;

    for (auto [name, successor] : lost->successors) {
      auto* same = llvm::find_if(kept->successors, [&](const auto& edge) { return edge.first == name; });
      improveAnchor(successor, types.member(kept->anchor, name));
      if (same != kept->successors.end()) {
        pairs.emplace_back(same->second, successor);
        continue;
      }
      kept->successors.emplace_back(name, successor);
      if (kept->concrete || kept->superclass) pendingWitnesses.emplace_back(kept, name);
    }
    for (NominalDecl* protocol : lost->protocols) addProtocol(kept, *protocol);
    kept->isClass |= lost->isClass;
    if (lost->isExpanded) expand(kept);
    if (lost->concrete) addConcrete(kept, lost->concrete);
    if (lost->superclass)
      pending.push_back({RequirementKind::Superclass, kept->anchor, nullptr, lost->superclass});
  }
}

void RequirementGraph::improveAnchor(Node* node, Type path) {
  node = find(node);
  if (!precedes(path, node->anchor)) return;
  node->anchor = path;
  for (auto [name, successor] : node->successors) improveAnchor(successor, types.member(path, name));
}

// MARK: Expansion

void RequirementGraph::instantiate(Node* node, NominalDecl& protocol) {
  Type self = node->anchor;
  for (const Requirement& requirement : types.queries.requirementsOf(protocol))
    apply(types.substitute(requirement, self));
}

void RequirementGraph::expand(Node* node) {
  if (std::exchange(node->isExpanded, true)) return;
  for (NominalDecl* protocol : node->protocols) pendingProtocols.emplace_back(node, protocol);
}

void RequirementGraph::settle(Node* node) {
  expand(find(node));
  drain();
  for (size_t index = 0; index < find(node)->successors.size(); ++index) {
    Node* successor = find(find(node)->successors[index].second);
    if (successor->isExpanded) continue;
    expand(successor);
    drain();
  }
}

void RequirementGraph::drain() {
  SaveAndRestore depth(drainDepth, drainDepth + 1);
  for (unsigned step = 0; step < maxStepsPerQuestion; ++step) {
    if (!pending.empty()) {
      Requirement requirement = pending.front();
      pending.pop_front();
      apply(requirement);
    } else if (!pendingProtocols.empty()) {
      auto [node, protocol] = pendingProtocols.pop_back_val();
      instantiate(find(node), *protocol);
    } else if (!pendingWitnesses.empty()) {
      auto [node, name] = pendingWitnesses.pop_back_val();
      node = find(node);
      Type witness = types.member(node->concrete ? node->concrete : node->superclass, name);
      equate(successorOf(node, name)->anchor, witness);
    } else {
      return;
    }
  }
  pending.clear();
  pendingProtocols.clear();
  pendingWitnesses.clear();
}

}  // namespace apus
