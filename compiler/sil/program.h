// The whole program, once specialised: what the optimiser and code generation work on.
//
// Only calls through a vtable remain dynamic. Every other dynamic operation (a call on an existential, a
// cast, a generic or yielding class method) is a call of a dispatcher: an ordinary function that switches on
// `type_id` and makes direct calls.
#pragma once

#include "sil/ir.h"

namespace apus::sil {

/// A class method with several implementations, crossed with the classes that can reach it.
struct Slot {
  Ref member;
  Substitutions substitutions;
  Type receiver = nullptr;  ///< The class, or its metatype, as the caller has it.
  const FunctionType* type = nullptr;
  unsigned index = 0;  ///< In `RuntimeType::vtable`.
  /// For each class that `type_id` can find in the receiver. A target has the slot's `type`, but for the
  /// classes of `self` and of other references.
  MapVector<Type, Function*> targets;
};

/// A type that needs metadata.
struct RuntimeType {
  Type type = nullptr;
  /// Dense, with each class followed by its subclasses, up to and including `lastSubclassId`.
  unsigned id = 0, lastSubclassId = 0;
  Function* deallocator = nullptr;  ///< Set if it is a class with instances.
  std::vector<Function*> vtable;    ///< The root class's slots first. Null where nothing can call.
};

/// A word of a witness table. With neither member set, it stands for something that cannot be called.
struct WitnessEntry {
  Function* method = nullptr;        ///< Has a closure's context in place of `self`.
  NominalDecl* inherited = nullptr;  ///< The word is the same type's table for this protocol.
};

struct Program {
  /// Every function that can run, concrete and defined or external, in a fixed order.
  std::vector<std::unique_ptr<Function>> functions;
  Function* main = nullptr;  ///< Takes and returns nothing. Null for a library.
  std::vector<std::unique_ptr<Slot>> slots;
  /// Each class that is named, with its superclasses, and each type that an existential can hold.
  MapVector<Type, RuntimeType> runtimeTypes;
  /// For each existential or existential metatype, the types that `type_id` can find in it.
  MapVector<Type, SetVector<Type>> erasedTypes;
  /// Whether the user's code takes the bits of a type or a reference, and so may read any metadata. The
  /// vtables of its classes are then complete, but for generic methods and coroutines.
  bool readsMetadata = false;
  /// If so, the words after the descriptor for each conformance that the program can find.
  MapVector<std::pair<Type, NominalDecl*>, std::vector<WitnessEntry>> witnessTables;
  /// Whether `object_setClass` can run, so that an object may not keep the class that it was allocated with.
  bool changesClasses = false;

  /// Visits what metadata and witness tables can point to.
  void forEachInTables(function_ref<void(Function*)> visit) const {
    auto visitIfSet = [&](Function* function) {
      if (function) visit(function);
    };
    for (const RuntimeType& type : llvm::make_second_range(runtimeTypes)) {
      visitIfSet(type.deallocator);
      llvm::for_each(type.vtable, visitIfSet);
    }
    for (const auto& table : llvm::make_second_range(witnessTables))
      for (WitnessEntry entry : table) visitIfSet(entry.method);
  }
};

}  // namespace apus::sil
