// Which actor, if any, a declaration belongs to.
#pragma once

#include "sema/sema.h"

namespace apus::concurrency {

struct Isolation {
  enum class Kind : uint8_t {
    None,
    /// Whatever its caller's is.
    Inherited,
    /// The `self` of a member, which each use supplies.
    Receiver,
    /// An `isolated` parameter; or, inside a function, its `self`.
    Variable,
    GlobalActor,
  };

  Kind kind = Kind::None;
  VarDecl* variable = nullptr;
  Type globalActor = nullptr;
  /// Swift 5 lets code ignore it. A use that is awaited still hops.
  bool isAdvisory = false;

  static Isolation of(VarDecl& actor) { return {Kind::Variable, &actor}; }
  static Isolation of(Type globalActor) {
    return globalActor ? Isolation{Kind::GlobalActor, nullptr, globalActor} : Isolation{};
  }
  bool isActor() const { return kind >= Kind::Receiver; }
};

class Isolations {
 public:
  explicit Isolations(Sema& sema) : sema(sema) {}

  /// As its users see it. A closure's must have been `set`.
  Isolation of(Decl& decl);
  /// As its body sees it.
  Isolation within(FuncDecl& function);
  void set(FuncDecl& closure, Isolation isolation) { known[&closure] = isolation; }
  /// What the declaration itself says, if anything.
  std::optional<Isolation> writtenOn(Decl& decl);
  Isolation mainActor();
  /// Whether `container` is an actor, a protocol for actors, or an extension of either.
  bool isActor(const Decl& container);

 private:
  /// Whether Swift 5 lets code ignore the isolation of what the compiler has declared.
  bool isExcused(Decl& decl);
  Isolation infer(Decl& decl);
  Isolation inferMember(Decl& member);
  Isolation inferContainer(ContainerDecl& container);
  /// The isolation of the first of the types that `container` inherits to give one.
  Isolation fromInherited(ContainerDecl& container, function_ref<Isolation(NominalDecl&)> ask);

  Sema& sema;
  DenseMap<const Decl*, Isolation> known;
};

/// The variable that `expr` merely names, looking through conversions, captures and the compiler's
/// temporaries.
VarDecl* variableBehind(Expr& expr);
/// Whether the body of `function` uses `variable`.
bool mentions(FuncDecl& function, const VarDecl& variable);

}  // namespace apus::concurrency
