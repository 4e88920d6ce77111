// What stands for a `function_ref`, `witness_method` or `class_method` of an origin, given its substitutions.
#pragma once

#include "mono/emitter.h"

namespace apus::mono {

inline bool mentionsOpened(Type type) { return type->contains(TypeKind::Opened); }

/// `type` with each opened type closed again. An opened value stays in its existential until it is passed on.
Type closeOpened(TypeContext& types, Type type);

/// What an instruction that names a function says. It outlasts the instruction.
struct Reference {
  Reference(const Inst& inst)
      : opcode(inst.opcode), loc(inst.loc), function(inst.function), member(inst.member) {}

  Opcode opcode;
  SourceLoc loc;
  Function* function;
  sil::Ref member;
};

/// Requires concrete `substitutions`. `self` is used only by a `class_method`.
Value* emitCallee(Emitter& emitter, const Reference& reference, Substitutions substitutions, Value* self);

/// A callee whose substitutions, and so whose type, may still have opened types.
struct OpenCallee {
  Reference reference;
  SmallVector<Type, 4> substitutions;
  const FunctionType* type;
  /// How many of the last parameters are not the callee's. They give opened types that no argument has, as
  /// when it makes a default argument.
  unsigned witnessCount = 0;

  void addWitness(TypeContext& types, Type opened, bool isAddress);
};

/// Returns what to call with `arguments`, in which it may replace an existential by its contents, and drop
/// the witnesses.
Value* emitOpenCallee(Emitter& emitter, const OpenCallee& callee, SmallVectorImpl<Value*>& arguments);

}  // namespace apus::mono
