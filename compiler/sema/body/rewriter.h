#pragma once

#include "sema/body/advice.h"
#include "sema/body/body_checker.h"

namespace apus {

/// Builds the checked tree of a prepared expression from its solution.
class Rewriter {
 public:
  Rewriter(BodyChecker& checker, Solver& solver)
      : checker(checker), solver(solver), sema(checker.sema), types(checker.types) {}

  Expr* rewrite(Expr& expr);

 private:
  /// A call or subscript as written.
  struct Application {
    Expr* expr = nullptr;
    ArrayRef<Argument> arguments;
  };

  TreeBuilder at(const Expr& expr) { return checker.at(expr.loc); }
  Expr* rewriteAs(Expr& expr, Type type) { return convertImplicitly(at(expr), rewrite(expr), type); }

  // MARK: Most expressions (rewriter.cpp)

  Expr* rewriteNode(Expr& expr, Type type);
  /// The effects that an implicit closure here needs, to hold the checked `values`.
  FunctionTraits effectsOf(ArrayRef<Expr*> values);
  /// Only before a member or subscript may a type stand without `.self`.
  Expr* rewriteBase(Expr& expr);
  Expr* rewriteAssignment(AssignExpr& assign);
  Expr* rewriteCast(CastExpr& expr, Type type);
  Expr* rewriteDictionary(DictionaryLiteralExpr& literal, Type type);
  Expr* rewriteInterpolation(InterpolatedStringExpr& literal, Type type);

  // MARK: Key paths (key_paths.cpp)

  Expr* rewriteKeyPath(KeyPathExpr& keyPath, Type type);
  /// The path from the component `root` to the later one `path`.
  Expr* makeKeyPath(TreeBuilder builder, Expr& root, Expr& path, Type type);

  // MARK: Names and calls (rewrite_references.cpp)

  /// `base` is checked. With no `application.expr`, the reference is used as a value.
  Expr* rewriteReference(Expr& reference, Expr* base, Application application);
  Expr* rewriteCallOfValue(Expr* callee, Application application);
  Expr* useDecl(const Choice& choice, Expr* base, Application application);
  Expr* useAsFunctionValue(const Choice& choice, Expr* base);
  /// Gives `use` the base and arguments with any existentials among them opened.
  Expr* withOpened(const Choice& choice, Expr* base, MutableArrayRef<Expr*> arguments);
  /// The use as a generic closure that is called at once, with `slots`, and erases what it gives out.
  Expr* useInClosure(const Choice& choice, Expr*& base, MutableArrayRef<Expr*> arguments,
                     SmallVectorImpl<Expr**>& slots);
  bool dependsOnOpened(const Choice& choice, Type type);
  Expr* makeUse(const Choice& choice, Expr* base, ArrayRef<Expr*> arguments);
  SmallVector<Expr*, 4> rewriteArguments(const FunctionType& type, const Choice* choice,
                                         Application application);
  /// `operation` is the operator that it is an operand of, or null.
  Expr* rewriteArgument(Expr& argument, Type param, ParamFlags flags, const Expr* operation);
  Expr* defaultArgument(ParamDecl& param, Type type, const Choice& choice, Expr& call);
  Substitutions substitutionsOf(const Choice& choice);
  /// The value of a class's `Self`.
  Expr* classOfSelf(Type dynamicSelf, SourceLoc loc);

  BodyChecker& checker;
  Solver& solver;
  Sema& sema;
  TypeContext& types;
  /// Parts of a key path that have been evaluated into variables.
  DenseMap<Expr*, VarDecl*> evaluated;
  /// Whether a `try` or an `await` covers what is being rewritten.
  FunctionTraits cover;
  /// The innermost expression that is being rewritten; null for the call inside a function value.
  Expr* written = nullptr;
  /// Whether a delegation to a failable initialiser here would be followed by `!`.
  bool handlesFailure = false;
};

}  // namespace apus
