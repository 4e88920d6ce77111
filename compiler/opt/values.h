// Small questions about erased SIL, and small edits to it.
#pragma once

#include "sil/builder.h"
#include "sil/program.h"

namespace apus::opt {

using namespace sil;

/// A marker is where a reference ended before ownership was erased. The value lives at least until a fixed
/// one, `fix_lifetime`; the other kind, `destroy_value`, may move up past what uses no pointer into it.
inline bool isMarker(const Inst& inst) {
  return inst.opcode == Opcode::DestroyValue || inst.opcode == Opcode::FixLifetime;
}
void addMarker(Builder& builder, Value* value, bool isFixed);
bool hasOnlyMarkers(const Value& value);

inline bool isAggregate(const Inst& inst) {
  return inst.opcode == Opcode::Struct || inst.opcode == Opcode::Tuple || inst.opcode == Opcode::Enum;
}
inline bool isExtract(const Inst& inst) {
  return inst.opcode == Opcode::StructExtract || inst.opcode == Opcode::TupleExtract;
}
inline bool isElementAddress(const Inst& inst) {
  return inst.opcode == Opcode::StructElementAddr || inst.opcode == Opcode::TupleElementAddr;
}
inline bool isLoad(const Inst& inst) {
  return inst.opcode == Opcode::LoadCopy || inst.opcode == Opcode::LoadTake;
}
inline bool isStore(const Inst& inst) {
  return inst.opcode == Opcode::StoreInit || inst.opcode == Opcode::StoreAssign;
}
inline bool isPartialApply(const Inst& inst) {
  return inst.opcode == Opcode::PartialApply || inst.opcode == Opcode::PartialApplyOnStack;
}
inline bool endsCoroutine(const Inst& inst) {
  return inst.opcode == Opcode::EndApply || inst.opcode == Opcode::AbortApply;
}
inline bool isDecision(const Inst& inst) {
  return inst.opcode == Opcode::CondBr || inst.opcode == Opcode::SwitchEnum ||
         inst.opcode == Opcode::SwitchValue;
}
inline bool isBuiltin(const Inst& inst, BuiltinId id) {
  return inst.opcode == Opcode::Builtin && inst.builtin == id;
}
/// Whether its result is all or part of the value of operand 0.
bool isProjection(const Inst& inst);
/// Whether its result is an address within the address that is operand 0.
bool isAddressProjection(const Inst& inst);

/// `value` as an instruction that passes `test`, or null.
inline Inst* instIf(Value* value, bool (*test)(const Inst&)) {
  auto* inst = dyn_cast<Inst>(value);
  return inst && test(*inst) ? inst : nullptr;
}
Inst* asBuiltin(Value* value, BuiltinId id);
/// The value of an integer literal; otherwise null.
const APInt* constantOf(Value* value);
Value* stripConversions(Value* value);
/// The function that a call or `partial_apply` names; otherwise null.
Function* directCallee(const Inst& call);
/// The parameter of `callee` that gets an argument of a call or a `partial_apply`.
BlockArgument& parameterFor(const Use& argument, Function& callee);

/// Whether `type` is one of the buffers behind the library's collections, which no program can name. The
/// library keeps no pointer into one after its reference has gone, and never makes a reference from a
/// pointer.
inline bool isStorageClass(Type type) {
  NominalDecl* decl = type->nominal();
  return decl && decl->isClass() && isInLibrary(*decl) && decl->name.text().starts_with("_") &&
         decl->name.text().ends_with("Buffer");
}
/// Whether it is one of the C functions of the module `Swift`, which never call back or keep a pointer.
bool isSealed(const Function& function);
/// Whether it is a C function that is given only numbers in floating point, as `sqrt` is.
bool isArithmetic(TypeContext& types, const Function& function);
/// Visits what uses `address`, a part of it, or a closure on the stack that has captured it.
void forEachUserOfAddress(Value& address, function_ref<void(Inst&)> visit);
bool isParameter(const Value& value);
bool isBorrowedParameter(const Value& value);
/// Whether it is a block argument that branches supply.
bool isPhi(const Value& value, ArrayRef<Block*> predecessors);
/// Whether it holds no reference that can ever be freed.
bool isImmortal(Value* value);
/// The number of stored properties or elements of a struct or tuple; otherwise zero.
unsigned fieldCount(TypeContext& types, Type type);
/// The successor that a `cond_br` or switch takes when its operand is `condition`, if that is a constant.
Block* knownSuccessor(Inst& terminator, Value* condition);
/// The same, given the number, truth or case. Null if a switch has no such successor.
Block* successorFor(Inst& terminator, uint64_t chosen);

/// Gives `inst`'s uses to `replacement`, and erases it.
void replace(Inst& inst, Value* replacement);
/// `value`, converted if it is not of `type`.
Value* convertTo(Builder& builder, Value* value, Type type);
/// The instructions of `function` that pass `test`: a snapshot, so the caller may edit.
std::vector<Inst*> collect(Function& function, function_ref<bool(const Inst&)> test);
std::vector<Inst*> collect(Function& function, Opcode opcode);
/// Closes the gaps in the numbers of values and blocks, since tables are sized by them.
void renumber(Function& function);

}  // namespace apus::opt
