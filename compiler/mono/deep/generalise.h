#pragma once

#include "mono/deep/survey.h"
#include "mono/emitter.h"

namespace apus::mono {

/// Keeps the instances of a program with deep types finite. It exists only for such a program.
///
/// An instance with deep arguments becomes a call of a *general* one, which has a variable for each of them,
/// and shows of their structure only what its body needs. If even its caller does not know that much, it is
/// *refined*: it dispatches on the shape of a variable, to instances that know one constructor more.
class Generaliser {
 public:
  explicit Generaliser(Specialiser& specialiser);

  /// Decides how to build `instance`, and so whether it can be inlined.
  void prepare(Instance& instance);
  /// The variables whose metadata `instance` takes, after its other parameters.
  SmallVector<Type, 2> variablesOf(const Instance& instance);
  /// Gives a variable to each deep argument of `shape`, which is that of the dynamic type of `receiver`.
  Type open(Emitter& emitter, Value* receiver, Type shape);
  /// Notes the shapes that a variable can have thanks to `inst`.
  void scan(const Inst& inst);

  /// Gives the metadata of a variable with such a `derivation`, given that of its base.
  Function& deriver(const DeepTypes::Derivation& derivation);
  /// Dispatches on the variable that is `Self`.
  Function& witness(sil::Ref requirement, Substitutions substitutions, SourceLoc loc);
  /// Takes the place of a vtable slot whose substitutions mention deep types.
  Function& virtualCall(sil::Ref member, Substitutions substitutions);
  /// A function that needs no metadata: it finds the arguments of `shape` in the class of its last parameter,
  /// and calls what `target` gives for that class.
  Function& fromSelf(const Purpose& purpose, const FunctionType* type, Type shape,
                     std::function<Function&(Type)> target);

 private:
  struct General {
    SmallVector<Type, 4> arguments;
    /// For each of their variables, the caller's type.
    SmallVector<Type, 4> bindings;
    Type toRefine = nullptr;
  };

  General generalise(const Instance& instance);
  /// A variable that must show its constructor before `instance` can be built for `arguments`, or null.
  Type blockerOf(const Instance& instance, Substitutions arguments);
  Type blockerInBody(Function& origin, Substitutions arguments);
  Type blockerInConditions(Type type, Type existential);
  Type blockerInParts(Type type);
  /// The variable that `type` is, or is the metatype of; otherwise null.
  Type bareVariable(Type type);
  void refine(Instance& instance, Type variable);
  /// `arguments` with `replacement` for `variable`.
  SmallVector<Type, 4> replaced(Substitutions arguments, Type variable, Type replacement);
  Type withVariables(const Instance& instance, Type shape);
  /// Checks what was assumed when the origin was lowered, before anything was known to be deep.
  void checkBody(Instance& instance);
  void noteShapes(Type type);
  const Survey& surveyOf(Function& origin);

  Specialiser& specialiser;
  TypeContext& types;
  DeepTypes& deep;
  DenseMap<Function*, std::unique_ptr<Survey>> surveys;
  DenseMap<std::pair<Function*, const Type*>, Type> blockers;
};

/// Whether `requirement` holds, as a `Builtin.Int1`.
Value* emitHolds(Emitter& emitter, const Requirement& requirement);
/// The intrinsics of library/Swift/DeepTypes.swift.
void emitConforms(Emitter& emitter, ArrayRef<Value*> arguments);
void emitOptionalDepth(Emitter& emitter, ArrayRef<Value*> arguments);

}  // namespace apus::mono
