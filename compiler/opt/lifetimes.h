#pragma once

#include "opt/values.h"
#include "sema/sema.h"

namespace apus::opt {

/// How much the moment at which a value is released can matter.
enum class Lifetime : uint8_t {
  Free,        ///< Not at all.
  Pinned,      ///< Raw pointers may lead into it, as they do into an array's storage.
  Observable,  ///< The program can tell: by a `deinit`, a weak reference, an identity or a uniqueness test.
};

/// Classifies types by everything that their values can keep alive in this program.
class Lifetimes {
 public:
  Lifetimes(Sema& sema, Program& program) : sema(sema), program(program) {}

  bool isTrivial(Type type) { return sil::isTrivial(sema.types, type); }
  Lifetime of(Type type);
  /// Whether releasing an instance of exactly the class `type` runs a `deinit` that is not the library's.
  bool hasUserDeinit(Type type);
  /// Whether destroying an instance of exactly the class `type` does nothing.
  bool hasNothingToDestroy(Type type);

 private:
  void survey();
  void notice(Type type);
  Lifetime visit(Type type, SetVector<Type>& parts);
  Lifetime visitClass(Type type, SetVector<Type>& parts);

  Sema& sema;
  Program& program;
  bool isSurveyed = false;
  DenseMap<Type, Lifetime> answers;
  DenseSet<Type> noticed;                           ///< Types whose references the program inspects.
  DenseMap<const void*, SetVector<Type>> captures;  ///< By the closure's `shapeOf`.
};

/// A key that is equal for any two function types of which one can be converted to the other.
const void* shapeOf(TypeContext& types, const FunctionType& type);

}  // namespace apus::opt
