#pragma once

#include "mono/specialiser.h"
#include "sil/builder.h"

namespace apus::mono {

/// A branch that is not written yet. If its target has no other, the target's code just continues `from`.
struct Edge {
  Block* from = nullptr;
  SmallVector<Value*, 2> arguments;
  SourceLoc loc;
};

/// The ways out of a call.
struct Exits {
  SmallVector<Edge, 1> returns, throws;
};

/// Writes concrete SIL. It folds constants and inlines transparent calls as it goes, so that code which
/// cannot run is never written. A method that returns a null value has found that control cannot continue.
class Emitter : public sil::Builder {
 public:
  Emitter(Specialiser& specialiser, Function& function)
      : Builder(specialiser.types, function), specialiser(specialiser) {}

  Specialiser& specialiser;
  bool inlinesCalls = true;

  /// Adds an instruction that is not a terminator or a call, or something simpler that does the same.
  /// Returns its result, if it has one.
  Value* fold(Opcode opcode, Type type, ArrayRef<Value*> operands, const sil::Payload& payload = {});
  /// Which successor a `cond_br` or a switch is bound to take, given its `operand`.
  std::optional<unsigned> knownSuccessor(const Inst& terminator, Value* operand);

  // MARK: Control

  Edge edge(ArrayRef<Value*> arguments = {}) { return {block(), {arguments.begin(), arguments.end()}, loc}; }
  /// Ends `edge` with a branch to `target`.
  void connect(const Edge& edge, Block& target);
  /// Moves to a new block that all of `edges`, of which there is at least one, lead to.
  Block* merge(ArrayRef<Edge> edges);
  /// Moves to where `edges` meet, and returns the one argument that each has.
  Value* join(ArrayRef<Edge> edges);

  // MARK: Calls

  Exits tryCall(Value* callee, ArrayRef<Value*> arguments);
  /// Requires that the callee does not throw here.
  Value* call(Value* callee, ArrayRef<Value*> arguments);
  Value* call(Function& callee, ArrayRef<Value*> arguments) { return call(functionRef(callee), arguments); }
  /// Ends the block by throwing `error`. What throws a generic error cannot, once that is `Never`.
  void raise(Value* error);
  /// Ends the function by calling `callee` and passing on whatever it returns, throws or yields.
  void forward(Value* callee, ArrayRef<Value*> arguments);
  void forward(Function& callee, ArrayRef<Value*> arguments) { forward(functionRef(callee), arguments); }

  // MARK: Dynamic types

  /// What `receiver` is or holds, given the type that `type_id` finds in it. Borrowed, unless `consumes`.
  Value* contentsOf(Value* receiver, Type dynamicType, bool consumes = false);
  /// The type in an existential value, if the code that made it is in sight; otherwise null.
  Type knownDynamicType(Value* existential);
  /// Consumes a value, an existential or a metatype, and wraps it in `existential`.
  Value* erase(Value* value, Type existential);
  /// `type(of:)`, as a `result`.
  Value* typeOf(Value* value, Type result);

 private:
  Value* foldBuiltin(Type type, ArrayRef<Value*> operands, const sil::Payload& payload);
  Value* convert(Opcode opcode, Value* value, Type type);
  std::optional<Exits> inlineCall(Value* callee, ArrayRef<Value*> arguments);
};

/// The value that `value` is a copy of, looking through aggregates that were made to be taken apart.
Value* sourceOf(Value* value);

/// Writes the body of the emitter's function: `origin`'s, with the function's substitutions.
void cloneOrigin(Emitter& emitter, Function& origin, ArrayRef<Value*> arguments);
/// Writes a built instance's body in place of a call.
Exits inlineInstance(Emitter& emitter, Function& callee, ArrayRef<Value*> arguments);
/// Replaces the loads of trivial variables that are set only once, such as an initialiser's `self`.
void forwardSingleStores(Emitter& emitter);
/// Deletes what folding has left unused, in `first` and the blocks after it.
void removeLeftovers(TypeContext& types, Block& first);

}  // namespace apus::mono
