// What the parts of the verifier share. Others use verify.h.
#pragma once

#include "sil/cfg.h"
#include "sil/print.h"

namespace apus::sil {

class Verifier {
 public:
  Verifier(Sema& sema, Function& function, StringRef after)
      : sema(sema), types(sema.types), function(function), after(after), positions(function.valueCount) {}

  void run();

 private:
  /// Values and blocks among `args` are named as in the printed function.
  template <class... Args>
  void require(bool holds, const Value* at, StringRef pattern, const Args&... args) {
    if (!holds) fail(at, message(pattern, show(args)...));
  }

  template <class T>
  auto show(const T& argument) {
    if constexpr (std::is_convertible_v<T, const Value*> || std::is_convertible_v<T, const Block*>)
      return PrintedNames(function).of(argument);
    else
      return argument;
  }

  [[noreturn]] void fail(const Value* at, StringRef problem);
  [[noreturn]] void refuse(const Value* at, StringRef problem);

  // verify.cpp
  void checkLayout();
  void checkShape(Inst& inst);
  void checkEdges(Inst& terminator, const Predecessors& predecessors);
  void checkDominance(Inst& inst, const Dominators& dominators);

  // verify_types.cpp
  void checkTypes(Inst& inst);
  void checkAggregate(Inst& inst);
  void checkProjection(Inst& inst);
  void checkCall(Inst& inst);
  void checkPartialApply(Inst& inst);
  void checkTerminator(Inst& inst);
  void checkArgument(Inst& inst, unsigned position, Type type, bool isAddress);
  void requireType(const Inst& inst, const Value* value, Type expected);

  // verify_lifetimes.cpp
  struct Lifetime;
  void checkOwnership(const Dominators& dominators);
  void checkLifetime(Value& value, const Dominators& dominators, const llvm::BitVector& canExit);
  void addUses(Value& value, bool isRoot, Lifetime& lifetime);

  Sema& sema;
  TypeContext& types;
  Function& function;
  StringRef after;
  /// For each value in the function, its place in its block: 1 for an argument, and then upwards.
  std::vector<unsigned> positions;
  DenseSet<const Block*> blocks;
};

}  // namespace apus::sil
