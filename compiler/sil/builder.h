#pragma once

#include "sil/ir.h"

namespace apus::sil {

/// Adds instructions at an insertion point. The named methods work out the result's type. Every result's
/// type is reduced in the function's signature.
class Builder {
 public:
  Builder(TypeContext& types, Function& function) : types(types), function(function) {}

  TypeContext& types;
  Function& function;
  SourceLoc loc;  ///< Given to each new instruction.

  void moveToEnd(Block& block);
  /// Also takes `inst`'s location.
  void moveBefore(Inst& inst);
  void moveAfter(Inst& inst);
  /// Null after a terminator has been added.
  Block* block() const { return current; }

  /// Adds any instruction. Whether the result is an address follows from the opcode and operands.
  Inst* emit(Opcode opcode, Type type, ArrayRef<Value*> operands = {}, const Payload& payload = {},
             ArrayRef<Block*> successors = {});

  /// `type` is a builtin integer, or a struct that wraps one.
  Value* integer(Type type, const APInt& value);
  Value* integer(Type type, int64_t value);
  Value* voidValue();
  Value* metatype(Type instance);

  Value* allocStack(Type type, VarDecl* variable = nullptr);
  Value* allocBox(Type contents, VarDecl* variable = nullptr);
  Value* projectBox(Value* box);
  /// `opcode` is one of the three loads.
  Value* load(Opcode opcode, Value* address);
  void storeInit(Value* value, Value* address);
  /// These two add nothing for a value that is known to be trivial.
  Value* copy(Value* value);
  void destroy(Value* value);

  /// A field of a struct or an element of a tuple: a borrowed value, or an address if `aggregate` is one.
  Value* project(Value* aggregate, unsigned index);
  /// A struct or a tuple, as `type` says.
  Value* aggregate(Type type, ArrayRef<Value*> elements);
  Value* refElementAddr(Value* object, VarDecl& field);
  Value* makeEnum(Type type, EnumCaseDecl& enumCase, Value* payload = nullptr);
  Value* some(Value* wrapped);
  Value* none(Type optional);
  /// `opcode` is `EnumData` or `TakeEnumData`.
  Value* enumData(Opcode opcode, Value* value, EnumCaseDecl& enumCase);
  EnumCaseDecl& someCase();

  /// `substitutions` ends with a type for each of `callee.opened`.
  Value* functionRef(Function& callee, Substitutions substitutions = {});
  Value* apply(Value* callee, ArrayRef<Value*> arguments);
  Value* builtin(BuiltinId id, Type result, ArrayRef<Value*> arguments, Substitutions substitutions = {});

  void br(Block& target, ArrayRef<Value*> arguments = {});
  void condBr(Value* condition, Block& ifTrue, Block& ifFalse);
  void switchOptional(Value* optional, Block& ifSome, Block& ifNone);
  /// Gives each successor its argument.
  void tryApply(Value* callee, ArrayRef<Value*> arguments, Block& normal, Block& error);
  void ret(Value* value);

  /// `substitutions`, reduced and interned, for a `Payload`.
  Substitutions lasting(Substitutions substitutions);
  const APInt* lasting(const APInt& bits);

 private:
  Block* current = nullptr;
  llvm::simple_ilist<Inst>::iterator position;
};

/// Substitutes a type that is written in `function`'s generic parameters and opened types.
Type substituteIn(TypeContext& types, const Function& function, Type type, Substitutions substitutions);

/// `type` as a value in `function` has it: reduced, and without `DynamicSelfType`.
Type reduceIn(TypeContext& types, const Function& function, Type type);

/// Whether copying and destroying a `type` is known to do nothing. False if that depends on an abstract type.
bool isTrivial(TypeContext& types, Type type);

enum class Ownership : uint8_t { None, Borrowed, Owned };

/// `None` for addresses and trivial values.
Ownership ownershipOf(TypeContext& types, Value& value);

}  // namespace apus::sil
