// What lowering tells definite initialisation.
#pragma once

#include <cstdint>

namespace apus::silgen {

/// The `index` of a `mark_uninitialized`. Its `decl` is the variable.
enum class Mark : uint8_t {
  Variable,
  Consumable,      ///< A copyable variable that `consume` is applied to.
  Movable,         ///< A variable that cannot be copied.
  Lent,            ///< The same, but `inout` or captured: it starts with a value, and must end with one.
  DyingSelf,       ///< In a struct's `deinit`, whose properties can be consumed.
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
  Use,  ///< What was read from here is still in use.
};

}  // namespace apus::silgen
