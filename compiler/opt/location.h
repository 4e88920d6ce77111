#pragma once

#include "opt/values.h"

namespace apus::opt {

/// The memory that an address names.
struct Location {
  enum class Kind : uint8_t {
    Local,     ///< A stack slot, or an `inout` parameter: nothing else names it unless it is exposed.
    Captured,  ///< A variable of an enclosing function, which other closures may name too.
    Field,
    Global,
    Box,
    Raw,  ///< Behind a pointer.
  };

  explicit Location(Value* address);

  Kind kind = Kind::Captured;
  Value* root = nullptr;  ///< The address of the whole variable.
  /// What is common to all roots that may be the same memory: the root, its declaration or its type.
  const void* family = nullptr;
  /// The stored properties and tuple elements that lead from the root towards the address.
  SmallVector<unsigned, 4> path;

  /// Whether its exclusivity can only be checked at run time.
  bool isShared() const { return kind == Kind::Field || kind == Kind::Global || kind == Kind::Box; }
  /// Whether it keeps its value for as long as it exists: a `let` property or global, or an element of a
  /// collection that is one of these or a borrowed parameter.
  bool isConstant() const;
  /// Whether the two may overlap, leaving aside pointers and captures that were made from either.
  bool overlaps(const Location& other) const;
  /// The reference that keeps the memory allocated, if there is one and it can be told.
  Value* owner() const;
};

/// Whether `inst` hands out its address operands, so that they can be written under other names.
inline bool exposesAddresses(const Inst& inst) {
  return inst.opcode == Opcode::AddressToPointer || inst.opcode == Opcode::PartialApplyOnStack;
}

/// Whether no other name can reach `function`'s `inout` parameters while it runs. Captures are passed in the
/// same way but have no such promise.
bool hasExclusiveParameters(const Function& function);

}  // namespace apus::opt
