// What the checking of bodies remembers from one body to the next.
#pragma once

#include "sema/sema.h"

namespace apus {

struct Scope;

struct Sema::BodyCaches {
  /// Whether the first declaration is at least as specialised as the second.
  DenseMap<std::pair<Decl*, Decl*>, bool> specialisation;
  /// What the outermost `guard` statements of top-level code have bound.
  DenseMap<Name, Decl*> guardedGlobals;
  DenseMap<Type, Type> underlyingTypes;
  /// The calls that `_openExistential` asked for.
  DenseSet<Expr*> openingCalls;
  /// The types of the default values that say what their function's generic parameters are.
  DenseMap<ParamDecl*, Type> inferringDefaults;
  /// A `repeat` expression that has been prepared.
  struct Expansion {
    Type shape = nullptr;
    SmallVector<Expr*, 2> packs;        ///< The checked operands of its `each` expressions.
    SmallVector<VarDecl*, 2> elements;  ///< What each of those has become.
  };
  DenseMap<Expr*, Expansion> expansions;
  /// Closures of one expression that are checked apart from what is around them: to expand a pack, or to name
  /// their parameters in a capture list, they need the types of those first; and under a result builder their
  /// context is the builder's.
  DenseSet<const ClosureExpr*> separateClosures;
  /// The names that each local type, and the default arguments of each local function, can see.
  DenseMap<const Decl*, const Scope*> declarationScopes;
  /// The structs, enums and classes to which the program gives each operator.
  using OperatorOwners = DenseMap<Name, SetVector<NominalDecl*>>;
  std::optional<OperatorOwners> operatorOwners;
  /// How to read each variable of an `async let`.
  DenseMap<Decl*, std::function<Expr*(SourceLoc)>> asyncLets;

  /// Drops all that is kept by an expression's address, which freeing bodies lets another take.
  void forgetExpressions() {
    openingCalls.clear();
    expansions.clear();
    separateClosures.clear();
  }
};

}  // namespace apus
