// Function types do not keep `@MainActor`, nor the library's `@Sendable`. This finds them in the declarations
// that a value comes from.
#pragma once

#include "sema/concurrency/isolation.h"

namespace apus::concurrency {

/// What is written on a function type, which the type itself does not keep.
struct FunctionSpelling {
  /// Null if it was inferred from a closure.
  const FunctionRepr* function = nullptr;
  Type globalActor = nullptr;
  bool isSendable = false;
};

/// Each question is about the functions of one `type` that something is, holds, takes or returns. There is no
/// answer if nothing spells that type, or if its spellings disagree.
class FunctionValues {
 public:
  FunctionValues(Sema& sema, Isolations& isolations) : sema(sema), isolations(isolations) {}

  using Answer = std::optional<FunctionSpelling>;

  Answer inValue(Expr& value, const FunctionType& type);
  /// In the written type of a variable or parameter, or the written result of a function or subscript.
  Answer inDecl(Decl& decl, const FunctionType& type);

  /// Notes that what `pattern` binds are parts of `value`.
  void noteMatch(Pattern& pattern, Expr& value);
  /// Notes that the parameters of `closure`, which is passed as `param`, come from `call`.
  void noteCallback(ClosureExpr& closure, ParamDecl& param, InvokeExpr& call);

 private:
  /// Where a variable that has no initial value gets one.
  struct Source {
    SmallVector<VarDecl*, 1> declarations;
    Expr* value = nullptr;
  };

  Answer trace(Expr& value, const FunctionType& type);
  Answer traceVariable(VarDecl& variable, const FunctionType& type);
  Answer traceClosure(ClosureExpr& closure, const FunctionType& type);
  Answer traceOperands(Expr& value, const FunctionType& type);
  Answer inRepr(TypeRepr* repr, Site site, const FunctionType& type);

  Sema& sema;
  Isolations& isolations;
  DenseMap<const VarDecl*, Source> sources;
  /// How many more expressions the current question may look at.
  unsigned fuel = 0;
};

}  // namespace apus::concurrency
