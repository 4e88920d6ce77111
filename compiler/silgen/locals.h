// Which variables each closure and local function captures, and so where each variable must live.
#pragma once

#include "sema/sema.h"

namespace apus {
class Lowering;
}

namespace apus::silgen {

struct LocalVariable {
  Decl* owner = nullptr;  ///< The key of the `LocalFunction` that declares it; null for the outermost.
  bool isCaptured = false;
  bool isBoxed = false;
  bool isLent = false;  ///< An `inout` parameter that a loan or a child task holds; both end before the call.
  bool isConsumed = false;
  /// A global that only top-level code uses. It is kept as a local, and stored when that code ends.
  bool isPromotedGlobal = false;
};

/// A closure, a local function, a default argument of one, or all the accessors of a local variable.
struct LocalFunction {
  Decl* key = nullptr;
  ClosureExpr* closure = nullptr;
  bool isCFunction = false;
  const GenericSignature* signature = nullptr;
  ArrayRef<Type> opened;
  SetVector<VarDecl*> captures;  ///< Includes what it needs only to pass on.
  SetVector<Decl*> callees;
};

/// `Pointer` is for an `inout` parameter, since a closure on the heap holds no addresses.
enum class Capture : uint8_t { Value, Address, Pointer, Box };

class Locals {
 public:
  explicit Locals(Lowering& lowering) : lowering(lowering) {}

  /// Each analyses an outermost body once, with all that is nested in it. False if the tree has errors.
  bool analyse(FuncDecl& function);
  bool analyseValueOf(Decl& owner);  ///< A parameter's default value, or a binding's initial one.

  /// Null unless `variable` is local to an analysed body.
  const LocalVariable* find(VarDecl& variable) const;
  /// Null unless `decl` is nested in an analysed body. An accessor shares its variable's.
  const LocalFunction* functionOf(Decl& decl) const;
  Capture captureOf(VarDecl& variable) const;
  /// The functions and types that are declared at any depth in an analysed body, in source order.
  ArrayRef<Decl*> nestedIn(const void* body) const;

 private:
  class Analysis;

  Lowering& lowering;
  std::deque<LocalFunction> storage;
  DenseMap<Decl*, LocalFunction*> functions;
  DenseMap<VarDecl*, LocalVariable> variables;
  DenseMap<const void*, ArrayRef<Decl*>> nested;
};

/// Whether `variable` can never change once it has a value.
bool isConstant(const VarDecl& variable);
/// Whether `param` is written `borrowing` or `consuming`, as `passing` asks, so that only `copy` copies it.
bool forbidsImplicitCopies(const ParamDecl& param, Passing passing);
/// The variable that `operand` passes `inout`, whole or in part.
VarDecl* variableLentBy(Expr* operand);
/// Visits the operands whose ownership `expr` takes.
void forEachKeptOperand(Sema& sema, Expr& expr, function_ref<void(Expr*&)> action);
/// Whether a global or static variable gets its value when it is first used.
inline bool isLazy(const VarDecl& global) { return global.isStatic() || !global.file->topLevelCode; }
/// For the library's `&&` and `||`, the right operand without its autoclosure; otherwise null. They are
/// lowered as branches, which saves making and inlining a function for each.
Expr* shortCircuitedOperand(InvokeExpr& call);
/// The expression that `argument` delays, if it is an autoclosure; otherwise null.
Expr* resultOfAutoclosure(Expr& argument);
/// `call`, which is of `withoutActuallyEscaping` in the body of `owner`, with the check that nothing escapes.
Expr* withLoanChecked(Sema& sema, Decl& owner, InvokeExpr& call);

/// The stored properties of `self` that `autoclosure` reads, if it uses `self` in no other way.
std::optional<SmallVector<VarDecl*, 2>> propertiesReadBy(Sema& sema, FuncDecl& autoclosure, VarDecl& self);

/// Looks through implicit conversions of any kind.
Expr& withoutConversions(Expr& expr);
bool mentions(Expr& expr, const Decl& variable);
bool mentions(Stmt& stmt, const Decl& variable);
/// The globals that `module`'s functions and types use, or its initial values outside the main file, or two
/// arguments of one call at once.
DenseSet<VarDecl*> globalsThatNeedAddresses(Lowering& lowering, ModuleDecl& module);

}  // namespace apus::silgen
