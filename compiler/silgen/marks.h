// What lowering tells definite initialisation.
#pragma once

#include <cstdint>

namespace apus::silgen {

/// The `index` of a `mark_uninitialized`. Its `decl` is the variable.
enum class Mark : uint8_t {
  Variable,
  Consumable,      ///< A variable that `consume` is applied to.
  StructSelf,      ///< Initialised a property at a time.
  DelegatingSelf,  ///< Initialised whole, by `self.init` or by assignment.
  RootSelf,        ///< The object, in a designated initialiser of a class with no superclass.
  DerivedSelf,
};

/// The `index` of an `init_state`. Only the first has a meaningful result.
enum class InitEvent : uint8_t {
  IsComplete,
  Capture,
  WillCallSuper,  ///< `flag`: the call is implicit.
  DidCallSuper,
  Return,
};

}  // namespace apus::silgen
