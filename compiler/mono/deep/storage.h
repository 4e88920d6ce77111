#pragma once

#include "mono/specialiser.h"
#include "sil/builder.h"

namespace apus::mono {

/// Writes the code that holds deep values, and that reads and makes metadata. Each `type` is an exact one,
/// and each value has its representation.
///
/// A box is laid out, shared and unshared as that of an `any Error` is, so it simply is one.
class DeepBuilder : public sil::Builder {
 public:
  /// The functions that the whole program shares.
  using Helpers = DenseMap<std::pair<StringRef, Type>, Function*>;

  DeepBuilder(Specialiser& specialiser, sil::Program& program, Helpers& helpers, Function& function);

  // MARK: Values

  /// Consumes a `payloadOf(type)`, and gives the deep value.
  Value* conceal(Value* payload, Type type);
  /// The reverse, which borrows.
  Value* expose(Value* value, Type type);
  /// The address of the payload, for changing it or for setting its fields one at a time.
  Value* exposeAddress(Value* address, Type type);
  /// Marks each box in the memory at `address` as not yet made.
  void clear(Value* address);
  /// Frees the box of a value that was given up half initialised, if it has one.
  void freeEmptyBox(Value* address, Type type);
  /// The same bits, or the same memory, as a `result`.
  Value* convert(Opcode opcode, Value* value, Type result);

  // MARK: Metadata, as a raw pointer

  void bind(Type variable, Value* metadata) { bindings[variable] = metadata; }
  /// Binds the variables in `opened`, the shape of the type that has `metadata`.
  void bindArguments(Type opened, Value* metadata);
  Value* metadataOf(Type type);
  bool isMadeAtRunTime(Type type);
  /// The metadata of what `type_id` finds in `receiver`.
  Value* metadataIn(Value* receiver, Type type);
  /// Consumes an existential, and gives it back with other metadata.
  Value* withMetadata(Value* existential, Value* metadata);
  void setClass(Value* object, Value* metadata);
  Value* reinterpret(Value* value, Type result);

 private:
  Value* pointerTo(Value* address) { return emit(Opcode::AddressToPointer, pointer, address); }
  Value* loadWord(Value* from, Type type) { return builtin(sil::BuiltinId::LoadRaw, type, from, type); }
  void storeWord(Value* value, Value* to);
  /// Where the existential at `address` keeps its metadata.
  Value* metadataField(Value* address);
  SmallVector<Type, 4> argumentsOf(Type type);
  Function& helper(StringRef name, Type key, const FunctionType* type);
  /// Calls a function that runs `emitBody` on the address of a box, if whether that is null is as wanted.
  void callOnBox(StringRef name, Value* address, Type type, bool wantsNull,
                 function_ref<void(DeepBuilder&, Value*, Type)> emitBody);
  Value* callRuntime(StringRef name, ArrayRef<Value*> arguments);
  Value* makeBox(Value* payload);

  Specialiser& specialiser;
  DeepTypes& deep;
  sil::Program& program;
  Helpers& helpers;
  const Type pointer, word;
  DenseMap<Type, Value*> bindings;
};

}  // namespace apus::mono
