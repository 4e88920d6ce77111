// Checks statements, patterns and expressions, in order, replacing each with its checked form.
//
// An expression goes through three stages: `prepare` folds its operators and resolves its names, `Solver`
// finds its types, and `Rewriter` builds the checked tree.
#pragma once

#include "sema/body/scopes.h"
#include "sema/body/tree_builder.h"
#include "sema/solver/solver.h"

namespace apus {

class BodyChecker final : public ClosureOracle {
 public:
  BodyChecker(Sema& sema, Site site)
      : sema(sema), types(sema.types), diagnostics(sema.context.diagnostics), site(site) {}

  // MARK: Functions and variables (functions.cpp, closures.cpp, bindings.cpp)

  void checkFunction(FuncDecl& decl);
  void checkBinding(PatternBindingDecl& binding);
  Expr* checkDefaultValue(ParamDecl& param);
  void declareSelf(FuncDecl& decl);
  /// Brings `self` and the parameters of `decl` into scope.
  void declareParams(FuncDecl& decl);
  InferredResult inferResult(ClosureExpr& closure, Type hint, Type builder,
                             ArrayRef<ParamFlags> flags) override;
  void reportMistakes(ClosureExpr& closure, const FunctionType& type, Type builder) override;
  Type inferValue(StatementExpr& value) override;
  void separate(ClosureExpr& closure) override;
  unsigned inferenceDepth() const override { return closuresBeingInferred; }

  // MARK: Expressions (expressions.cpp)

  /// Returns the checked form of `expr`, converted to `expected`, which may be null or have placeholders.
  /// After an error, its type is the error type.
  Expr* check(Expr* expr, Type expected = nullptr, Purpose purpose = Purpose::None);

 private:
  friend class Rewriter;

  /// What becomes of the value at the end of a branch.
  struct Tail {
    enum Kind : uint8_t { Return, Value, Built };
    Kind kind = Return;
    /// The statements that hold the branches' values, which are prepared but not yet solved.
    SmallVector<Stmt**, 4> ends;
  };

  /// The function or closure whose statements are being checked.
  struct Frame {
    FuncDecl* decl = nullptr;
    Type result = nullptr;  ///< Has placeholders while it is being inferred.
    Type thrown = nullptr;  ///< What `throw` expects here, if that is narrower than `any Error`.
    Type builder = nullptr;
    /// Whether `thrown` comes from a closure's context, which in swiftc binds its calls but not `throw`.
    bool isThrownImplied = false;
    bool isInferring = false;
    bool isFinished = false;  ///< The result has been inferred, so the rest can be skipped.
    /// While inferring, what the branches that return without saying so have given.
    SmallVector<Type, 2> branchTypes;
    bool hasNilBranch = false;
    InferredResult inferred;
    bool hasWrongResult = false;   ///< One that no context would mend.
    unsigned errorsInResults = 0;  ///< These may be only for want of a context.
    bool delegates = false;
    bool isInDefer = false;
    /// By `#available`. What is returned here may then have another type behind `some`.
    bool isRuledOut = false;

    SmallVector<Stmt*, 4> jumpTargets;
  };

  TreeBuilder at(SourceLoc loc) { return {sema, site, loc}; }
  Expr* invalid(SourceLoc loc) { return at(loc).expr<ErrorExpr>(types.error()); }
  const GenericSignature& signature() { return sema.signatureOf(site.decl); }

  void checkBody(Frame& own);
  /// `rewrite` gives the checked form of a body that was solved with the closure.
  Expr* checkClosure(ClosureExpr& closure, const FunctionType& type, Type builder,
                     function_ref<Expr*(Expr&)> rewrite);
  /// The type at which values of `branches` meet, short of hiding them all in `Any`; or null.
  Type commonTypeOf(ArrayRef<Type> branches, SourceLoc loc);
  /// The value may say what the generic parameters in `type` are, in each call that uses it.
  Expr* checkDefaultAs(ParamDecl& param, Type type);
  Expr* checkDelegation(InvokeExpr& invoke, bool handlesFailure);
  void addImplicitSuperInit(FuncDecl& initialiser);
  /// Checks a value of `type`, in which the opaque types of `owner` stand for whatever the value has there.
  Expr* checkHiding(Expr* value, Type type, Decl* owner, Purpose purpose);
  Type annotationOf(Pattern& pattern);

  /// `global` gets the value's type as soon as that is known, so that the closures in the value can name it.
  Expr* solve(Expr* prepared, Type expected, Purpose purpose, VarDecl* global = nullptr);
  /// Finds a common type for the elements of `literal`, which `mixed` has made `Any`, or else reports it.
  Expr* solveHeterogeneous(Expr& literal, Solver& mixed, Purpose purpose);
  Expr* checkStatementExpr(StatementExpr& expr, Type expected);
  /// Gives the branches one type, and returns it.
  Type solveBranches(const Tail& tail, Type expected, SourceLoc loc);
  /// Reports unless `place` can be changed. `action` begins the message, which is at `loc` if that is given.
  void requireMutable(Expr& place, StringRef action, bool isAssignment = false, SourceLoc loc = {});
  bool isInitialisable(StorageExpr& storage);

  // MARK: Names (names.cpp, prepare.cpp, type_expressions.cpp, fold.cpp)

  void declare(Decl& decl);
  void enterIntoScope(Decl& decl);
  void declareVariables(Pattern& pattern);
  /// Reports any name that two of `decls` have.
  void requireDistinct(ArrayRef<VarDecl*> decls);
  void reportUnknownName(NameExpr& name);
  Decl* lookupLocal(Name name, SmallVectorImpl<Decl*>* overloads = nullptr);
  /// Whether a function called `name`, with the labels of `call`, is in scope.
  bool seesFunction(Name name, CallExpr& call);
  /// Whether a local, a property of the innermost type or a global is called `name`.
  bool seesVariable(Name name);
  Expr* resolveName(NameExpr& name, CallExpr* call);
  Expr* resolveInContainer(NameExpr& name, CallExpr* call, Decl& container, bool isInnermost);
  Expr* resolveGlobal(NameExpr& name, ArrayRef<Decl*> found, CallExpr* call = nullptr,
                      TypeRepr* qualifier = nullptr);
  Expr* resolveTypeName(const NameUse& use, TypeRepr* base, SourceLoc loc);
  Expr* typeExpr(Type instance, SourceLoc loc);
  Expr* selfValue(SourceLoc loc);

  Expr* prepare(Expr* expr);
  Expr* prepareBase(Expr* base);
  Expr* prepareMember(MemberExpr& member, CallExpr* call = nullptr);
  Expr* prepareCall(CallExpr& call);
  Expr* prepareSuper(SuperExpr& expr);
  Expr* prepareArrow(ArrowExpr& arrow);
  Expr* prepareOpening(CallExpr& call);
  Expr* prepareTypeOf(CallExpr& call);
  Expr* prepareArgument(Expr* argument);
  /// Prepares what may be an `if` or `switch`: a whole value that is assigned, returned or thrown.
  Expr* prepareValue(Expr* value);
  Expr* prepareRegex(RegexLiteralExpr& literal);
  Expr* prepareMarked(MarkedExpr& marked);
  void checkLabels(TupleExpr& tuple);
  Expr* prepareKeyPath(KeyPathExpr& keyPath);
  void prepareClosure(ClosureExpr& closure);
  /// Recognises a type that was parsed as an expression, such as `[Int]`.
  Expr* asTypeSugar(Expr* expr);
  Expr* fold(SequenceExpr& sequence);

  // MARK: Statements (statements.cpp, loops.cpp, builders.cpp)

  void checkBlock(BlockStmt& block, Tail* tail = nullptr);
  void checkStatements(BlockStmt& block, function_ref<void(Stmt*, SmallVectorImpl<Stmt*>&)> checkOne,
                       function_ref<void(SmallVectorImpl<Stmt*>&)> finish = {});
  void checkInto(Stmt* stmt, SmallVectorImpl<Stmt*>& out);
  Stmt* checkStatement(Stmt& stmt, Tail* tail = nullptr);
  void checkLocalFunction(FuncDecl& function, const Scope* declaredIn);
  void checkLocalDecl(DeclStmt& stmt, SmallVectorImpl<Stmt*>& out);
  void checkAsyncLet(PatternBindingDecl& binding, SmallVectorImpl<Stmt*>& out);
  /// Notes what the checked `value`, which was `written`, says of a result that is being inferred.
  void inferFromResult(Expr& written, Expr& value, bool isImplicit, unsigned errors);
  void checkThrow(ThrowStmt& stmt);
  Stmt* checkReturn(ReturnStmt& stmt, bool isImplicit);
  void checkIf(IfStmt& stmt, Tail* tail);
  void checkGuard(GuardStmt& guard);
  void checkYield(YieldStmt& yield);
  void checkFallthrough(JumpStmt& stmt, SwitchStmt& switchStmt);
  void enterJumpTarget(Stmt& stmt);
  void checkJump(JumpStmt& stmt);
  void checkConditions(MutableArrayRef<Condition> conditions);
  void requireSameVariables(ArrayRef<VarDecl*> own, ArrayRef<VarDecl*> later);
  void checkClauses(MutableArrayRef<CaseClause> clauses, Type subject, Tail* tail);
  void checkDo(DoStmt& stmt, Tail* tail);
  Stmt* checkFor(ForStmt& stmt, Tail* tail);
  Expr* checkSequence(Expr* sequence, Type element);
  /// Converts the checked call of an iterator's `next()` to give elements of type `wanted`.
  Expr* checkElement(Expr* next, Type wanted);
  /// Checks the filter and body with `match`'s variables in scope. Tests `match` too, if it has a value.
  Stmt* checkLoopBody(ForStmt& stmt, Stmt& loop, Condition match, Tail* tail);

  void checkBuiltBody(BlockStmt& body);
  void checkBuiltBlock(BlockStmt& block, Tail& tail);
  /// Checks one statement under a result builder, and returns the unchecked value that it contributes, or
  /// null.
  Expr* buildComponent(Stmt* stmt, SmallVectorImpl<Stmt*>& out);
  Expr* buildBranches(Stmt& stmt);
  Expr* buildLoop(ForStmt& stmt, SmallVectorImpl<Stmt*>& out);
  bool builderHas(StringRef name);
  Expr* callBuilder(StringRef name, ArrayRef<Argument> arguments, SourceLoc loc);

  // MARK: Packs (expansions.cpp)

  Expr* prepareRepeat(RepeatExpr& repeat);
  Expr* prepareEach(EachExpr& each);
  Expr* checkPackOperand(EachExpr& each);
  Expr* checkExpansion(RepeatExpr& repeat, Expr* pattern, FunctionTraits effects);
  Stmt* checkPackLoop(ForStmt& stmt, Tail* tail);

  // MARK: Patterns (patterns.cpp)

  /// Checks the value of an `if case`. One that has no type of its own takes that of the pattern's enum
  /// cases.
  Expr* checkSubject(Expr* value, Pattern& pattern);
  /// The type that the `Double`s in `pattern`, and the cases named with their enums, ask for, with
  /// placeholders; or null.
  Type typeSuggestedBy(Expr* pattern);
  /// Whether `pattern` is a `Double` that is written out or named, or a range of them.
  bool mentionsDouble(Expr* pattern);
  /// Whether `prepared` can be of the type that its pattern suggests, and alone has no type, several or
  /// another shape.
  bool takesSuggestion(Expr& prepared, Type suggested, bool isOpen = false);
  /// A tuple with a placeholder for each of `elements` that is null.
  Type partlyKnownTuple(SmallVector<Type, 4> elements);
  Pattern* checkPattern(Pattern* pattern, Type type);
  Pattern* checkTuplePattern(TuplePattern& pattern, Type type);
  Pattern* checkExprPattern(Expr* expr, Type type);
  Pattern* checkEnumPattern(Expr* expr, Type type);
  Pattern* checkPayload(EnumCaseDecl& enumCase, Type enumType, CallExpr& call);
  Pattern* checkMatchOperator(Expr* expr, Type type);
  Pattern* invalidPattern(Pattern* pattern);

  Sema& sema;
  TypeContext& types;
  Diagnostics& diagnostics;
  Site site;
  const Scope* scope = nullptr;
  const Scope* blockStart = nullptr;
  ScopeIndex scopeIndex;
  Frame* frame = nullptr;
  unsigned closuresBeingInferred = 0;
  /// Whether only the types of a closure's statements are wanted, and so not the bodies of the closures in
  /// them.
  bool wantsOnlyTypes = false;
  /// Whether a closure is being checked only for its own mistakes, with error types for what is not known.
  bool isSeekingMistakes = false;
  /// Whether what is prepared next may be an `if` or `switch`.
  bool allowsStatement = false;
  /// Whether the labels of a tuple pattern have to be the type's own, in order, as in a `case` or a payload.
  bool areLabelsFixed = false;
  /// The blocks whose statements are being checked.
  SmallVector<BlockStmt*, 8> openBlocks;
  /// Those of the innermost block, with the names that they could see where they were declared.
  std::vector<std::pair<FuncDecl*, const Scope*>> localFunctions;
  /// For closures and whatever else is checked after its expression has been solved, the names that it can
  /// see.
  DenseMap<Expr*, const Scope*> scopes;
  /// The `fallthrough` statements that enter each clause.
  DenseMap<CaseClause*, SmallVector<SourceLoc, 1>> fallthroughs;
  /// The upcasts of `self` that were written `super`.
  SmallPtrSet<Expr*, 4> superValues;
  /// What each `each` stands for, by its place in the source, since a closure may be parsed twice.
  DenseMap<uint32_t, Expr*> packElements;
  /// The pack parameters that the innermost `repeat` has mentioned.
  SmallVector<Type, 2> mentionedPacks;
  /// How many `?` the innermost optional chain has kept.
  unsigned optionalBinds = 0;
};

/// The one type of error that the checked `body` throws, `any Error` if there are several, or null.
Type thrownTypeOf(Sema& sema, Stmt& body);
/// The type that the prepared `expr` names, or null.
Type typeNamedBy(Expr* expr);
/// Whether `closure` has a `repeat` expression.
bool expandsPacks(FuncDecl& closure);
/// Removes the statements of a checked body that an error, perhaps one elsewhere, left without a type.
/// Returns whether there were any.
bool pruneInvalidStatements(Sema& sema, FuncDecl& function);
/// Likewise for an initial or default value, and also returns true if the rest of it is invalid.
bool pruneInvalidStatements(Sema& sema, Expr*& value, Decl& owner);

}  // namespace apus
