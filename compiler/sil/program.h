// The whole program, once specialised: what the optimiser and code generation work on.
#pragma once

#include "sil/ir.h"

namespace apus::sil {

enum class SlotKind : uint8_t {
  VTable,   ///< At `index` among the methods in class metadata.
  Witness,  ///< At `index` in the witness table for `protocol` that the existential carries.
  Side,     ///< Chosen by `type_id`: generic methods, extension methods on opened types, casts.
};

/// One dynamic operation, crossed with the types that can reach it. Every target has the slot's `type`, so it
/// takes the receiver as the caller has it: the base class, or the existential itself.
struct Slot {
  SlotKind kind = SlotKind::Side;
  Ref member;
  Substitutions substitutions;
  Type receiver = nullptr;
  const FunctionType* type = nullptr;
  NominalDecl* protocol = nullptr;
  unsigned index = 0;
  /// For each type that `type_id` can find in the receiver.
  MapVector<Type, Function*> targets;
  Function* fallback = nullptr;  ///< For the types without a target, if there can be any.
};

/// A type that needs metadata.
struct RuntimeType {
  Type type = nullptr;
  /// Dense, with each class followed by its subclasses, up to and including `lastSubclassId`.
  unsigned id = 0, lastSubclassId = 0;
  Function* deallocator = nullptr;  ///< Set if it is a class with instances.
  std::vector<Function*> vtable;    ///< The root class's slots first. Null where nothing can call.
};

struct Program {
  /// Every function that can run, concrete and defined or external, in a fixed order.
  std::vector<std::unique_ptr<Function>> functions;
  Function* main = nullptr;  ///< Takes and returns nothing. Null for a library.
  std::vector<std::unique_ptr<Slot>> slots;
  MapVector<Type, RuntimeType> runtimeTypes;
  /// For each existential type, the types that it can hold.
  MapVector<Type, SetVector<Type>> erasedTypes;
};

}  // namespace apus::sil
