// Decides what a set of requirements implies.
//
// A *path* is a root (a generic parameter, or an opaque or opened type) followed by associated type names,
// as in `T.SubSequence.Element`. A *node* is a set of paths that are known to be one type, and has an edge
// for each name. Same-type requirements merge nodes, and so their successors: this is congruence closure,
// which is completion for ground rewrite rules. Each node rewrites to its least path, its *anchor*.
//
// Protocols are recursive, so the whole graph is infinite. *Expanding* a node applies its protocols'
// requirements to it, which makes successors that are not expanded. A question about a path expands the
// nodes along it and their successors, as does each stated requirement. So an equality is missed only if it
// follows from nodes that are two or more steps from every path that has been mentioned.
#pragma once

#include "types/type_context.h"

namespace apus {

class RequirementGraph {
 public:
  RequirementGraph(TypeContext& types, ArrayRef<Requirement> requirements);

  Type reduce(Type type);
  /// Requires an abstract `type`.
  Bounds boundsOf(Type type);
  /// The first pack parameter that is known to be as long as `pack`.
  Type shapeOf(Type pack) const;

 private:
  struct Node {
    Node* mergedInto = nullptr;
    Type anchor = nullptr;
    SmallVector<std::pair<Name, Node*>, 4> successors;
    SmallVector<NominalDecl*, 4> protocols;
    ArrayRef<NominalDecl*> lastingProtocols;  ///< The copy that was last handed out.
    Type concrete = nullptr;
    Type superclass = nullptr;
    bool isClass = false;
    bool isExpanded = false;
    bool isBeingReduced = false;
  };

  static Node* find(Node* node);
  /// The node of `type`, or null if it is not a path. `settles` is for questions.
  Node* nodeOf(Type type, bool settles = false);
  Node* rootOf(Type root);
  Node* successorOf(Node* node, Name name);

  void apply(const Requirement& requirement);
  void addProtocol(Node* node, NominalDecl& protocol);
  void addSuperclass(Node* node, Type superclass);
  void addConcrete(Node* node, Type concrete);
  void addConditions(Type concrete, NominalDecl& protocol);
  void equate(Type a, Type b);
  void merge(Node* a, Node* b);
  void improveAnchor(Node* node, Type path);
  void instantiate(Node* node, NominalDecl& protocol);
  void expand(Node* node);
  void settle(Node* node);
  void drain();

  TypeContext& types;
  std::deque<Node> nodes;
  DenseMap<Type, Node*> roots;
  DenseMap<Type, Type> reduced;
  DenseMap<Type, Type> earlierShapes;
  SmallVector<Requirement, 0> packRequirements;  ///< Those that hold for each element of some packs.
  /// Work that waits, so that no node changes while it is being changed.
  std::deque<Requirement> pending;
  SmallVector<std::pair<Node*, NominalDecl*>, 8> pendingProtocols;
  /// Successors of concrete or class-bound nodes, to be equated with type witnesses.
  SmallVector<std::pair<Node*, Name>, 4> pendingWitnesses;
  unsigned drainDepth = 0, reduceDepth = 0;
  bool hasRunAway = false;  ///< Whether the type that is being reduced has turned out to be endless.
};

}  // namespace apus
