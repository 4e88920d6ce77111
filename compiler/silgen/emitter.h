// Lowers one function. See docs/internals/silgen.md.
#pragma once

#include "llvm/ADT/SmallVectorExtras.h"
#include "silgen/cleanups.h"
#include "silgen/lowering.h"
#include "silgen/marks.h"
#include "silgen/paths.h"

namespace apus::silgen {

/// What a call names.
struct Target {
  Ref ref;
  Substitutions substitutions;
  Dispatch dispatch = Dispatch::Direct;
};

/// Where a local variable is in this function.
struct Binding {
  Value* value = nullptr;  ///< A constant's value, or an address.
  Value* box = nullptr;
};

class Emitter : FlowEmitter {
 public:
  Emitter(Lowering& lowering, sil::Function& function);

  /// Makes the body of the function's `ref`.
  void emitEntryPoint();
  /// Makes a body that passes its arguments on to `target`.
  void emitThunk(const Target& target);
  /// Makes the body of a function from `Messages::thunk` or `Messages::supply`.
  void emitMessageThunk();
  void emitSupplied(Substitutions substitutions);

 private:
  struct Jumps {
    Destination breakTo, continueTo;
  };
  struct CaseDispatch;

  // MARK: Expressions (expressions.cpp, literals.cpp, conversions.cpp)

  Managed emit(Expr& expr);
  /// Also ends the temporaries that the result does not need.
  Managed emitScoped(Expr& expr);
  Value* emitOwned(Expr& expr);
  void emitIgnored(Expr& expr);
  /// An expression that is a statement. If it could be assigned to, it is found but not read.
  void emitUnused(Expr& expr);
  bool isAssignable(Expr& expr);
  void emitBranch(Expr& condition, Block& ifTrue, Block& ifFalse);
  Managed emitShortCircuit(InvokeExpr& call);
  Managed emitTernary(TernaryExpr& ternary);
  Managed emitStatementValue(StatementExpr& expr);
  Managed emitBlock(BlockExpr& block);
  Managed emitChain(OptionalChainExpr& chain);
  Managed emitTry(TryExpr& expr);
  Managed copyIfOnlyBorrowed(Managed value);
  Managed emitMarked(MarkedExpr& marked);
  Managed emitDynamicType(DynamicTypeExpr& expr);
  void emitAssign(AssignExpr& assignment);
  /// Continues in `join`, and gives its argument.
  Managed merged(Block& join);
  Managed voidValue() { return {builder.voidValue()}; }
  Value* truthOf(Value* boolean);

  /// Whether `expr` is a constant that `emitLiteral` can make in any function.
  bool isLiteral(Expr& expr);
  Managed emitLiteral(Expr& literal, Type type);
  Value* emitNumber(Expr& literal, Type type);
  Managed emitArray(ArrayLiteralExpr& literal);
  /// Appends the file and line that a failure at the current location reports.
  void addSourcePosition(SmallVectorImpl<Managed>& arguments);

  Managed emitConversion(ConversionExpr& conversion);
  /// Whether a value of `type` is given memory only because a reader of swiftc's SIL expects that.
  bool keepsInMemory(Type type);
  Managed open(Managed existential, Type opened);
  Managed emitPointer(ConversionExpr& conversion);
  Managed emitCast(CastExpr& cast);
  Managed tryCast(Value* value, Type target);
  Managed convert(Managed value, Type type);
  /// Bridges the differences that overrides and witnesses may have.
  Managed coerce(Managed value, Type type);
  Managed toStorage(Managed value, Type stored);
  /// Goes on only if the enum `value` has that case.
  void requireCase(Value* value, EnumCaseDecl& enumCase, Block& otherwise);
  Managed payloadOf(Managed value, EnumCaseDecl& enumCase);
  Managed unwrap(Managed optional, Block& ifNone);
  Block& nilTrap(bool isImplicit);
  SmallVector<Managed, 4> destructure(Managed tuple);

  // MARK: Calls (calls.cpp, arguments.cpp, builtins.cpp)

  Managed emitInvoke(InvokeExpr& call);
  Managed emitCall(CallExpr& call);
  /// `repeat`: calls `closure` on each position of `packs`.
  Managed emitPackMap(ClosureExpr& closure, ArrayRef<Expr*> packs, Type result);
  /// Calls `closure` for the current turn of a loop over a pack.
  Managed emitPackTurn(ClosureExpr& closure, ArrayRef<Expr*> elements);
  /// The type of `target`, with a parameter for each argument of a call.
  const FunctionType* spreadType(const Target& target);
  /// `own`, after those that a nested function inherits.
  Substitutions allSubstitutions(Ref ref, Substitutions own);
  /// Evaluates operands from left to right, then default arguments and `inout` accesses likewise. `self`
  /// comes last in the result.
  SmallVector<Managed, 8> emitArguments(Expr* self, ArrayRef<Expr*> arguments, const FunctionType* callee);
  /// The address, or the array, for an `&` `argument`. It is valid until the scope ends.
  Value* lend(ArrayRef<Step> path, Expr& argument);
  /// Like `emitArguments`, for those that are kept, as an enum's payload or a subscript's indices are.
  SmallVector<Managed, 2> emitValues(ArrayRef<Expr*> arguments);
  Managed emitDefaultArgument(ParamDecl& param, Substitutions substitutions, Type type);
  /// The value of a default argument or initial value.
  Managed emitValueOf(Ref ref, Substitutions substitutions, Type type);
  Managed makeCase(Type type, EnumCaseDecl& enumCase, ArrayRef<Managed> payload);
  Managed call(const Target& target, ArrayRef<Managed> arguments, bool canThrow = true);
  Managed callLibrary(StringRef name, Substitutions substitutions, ArrayRef<Managed> arguments);
  Managed apply(Value* callee, ArrayRef<Managed> arguments, bool canThrow);
  Value* functionRef(Ref ref, Substitutions substitutions);
  Value* dynamicFunctionRef(Ref ref, Substitutions substitutions);
  /// Whether this function is, or is part of, a dynamic replacement for `decl`.
  bool replaces(Decl& decl) const;
  Managed emitBuiltin(InvokeExpr& call);

  // MARK: Messages (message_sends.cpp)

  /// Also strips from `self` what a message has no use for.
  Dispatch dispatchFor(Ref member, Expr*& self, bool isSuper);
  Managed send(const Target& target, ArrayRef<Managed> arguments, bool canThrow);
  Managed callRuntime(StringRef name, Substitutions substitutions, ArrayRef<Managed> arguments);
  Managed selectorValue(Ref entry);
  Managed classValue(Type classType);
  Managed stringValue(StringRef text);
  Managed implementationValue(Value* code);
  Managed signatureOf(const FunctionType& implementation);
  Value* reinterpret(Value* value, Type type);
  void describeClass(Type classType, Managed record);
  void describeDetails(Type classType, Managed details);
  void noteDeclaredTypes();
  Managed protocolValue(NominalDecl& protocol);
  void adaptBlock(Type type);
  void emitBlockAdapter(Type block);

  // MARK: Places (paths.cpp, places.cpp)

  enum class Intent : uint8_t {
    Read,
    ReadAfterIndices,  ///< A read, but indices are evaluated before it happens.
    Write,
  };
  Path formPath(Expr& expr, Intent intent);
  void extendPath(Path& path, Expr& expr, Intent intent);
  void addStorage(Path& path, StorageExpr& expr, Intent intent);
  void addMemory(Path& path, VarDecl& variable, Substitutions substitutions);
  /// Adds the way to what `storage` wraps in observers: its memory, or the property that it overrides.
  void addUnderlying(Path& path, StorageDecl& storage, Substitutions substitutions);
  void addAccessor(Path& path, StorageDecl& storage, Substitutions substitutions, Dispatch dispatch);
  bool bypassesAccessors(StorageExpr& expr);
  bool isSelf(Expr* expr) const;

  Managed emitRead(Expr& expr);
  /// An operand that is only borrowed while `others` are evaluated and passed.
  Managed emitLent(Expr& expr, ArrayRef<Expr*> others);
  Source read(ArrayRef<Step> path);
  Source readThroughAccessor(ArrayRef<Step> path);
  /// A value that stays valid whatever code runs.
  Managed readStable(ArrayRef<Step> path);
  Managed borrow(Source source);
  Managed load(Source source);
  /// Begins an access that lasts until the scope ends. It is exclusive if the address is lent to other code.
  Value* modify(ArrayRef<Step> path, bool isLent = true);
  /// Lends a copy, and assigns it back when the scope ends.
  Value* modifyCopy(ArrayRef<Step> path);
  void assign(ArrayRef<Step> path, Managed value);
  void store(Value* value, Value* address);
  Managed callAccessor(ArrayRef<Step> path, Entry entry, Managed newValue = {}, Managed self = {});
  Value* unwrapAddress(Value* address, function_ref<void()> ifNone);
  Value* globalAddress(VarDecl& variable);

  // MARK: Variables and closures (variables.cpp)

  void emitBinding(PatternBindingDecl& binding);
  /// Requires that each variable of the top-level code that `function` mentions has a value by now.
  void captureGlobals(FuncDecl& function);
  void emitTopLevelCode(ArrayRef<Stmt*> statements);
  void bind(VarDecl& variable, Managed value);
  void bindParameter(VarDecl& variable, Managed argument);
  /// Tells a debugger, or a reader, which variable `value` is.
  void nameValue(Value* value, VarDecl& variable);
  /// Makes memory for `variable`, whose contents are destroyed when the scope ends.
  Value* allocate(VarDecl& variable, std::optional<Mark> mark);
  Value* markUninitialised(Value* memory, VarDecl& variable, Mark mark);
  Value* initState(Value* mark, InitEvent event, bool flag = false);
  Binding bindingOf(VarDecl& variable);
  void bindCaptures(const LocalFunction& local, ArrayRef<Managed> arguments);
  /// If `local` is an autoclosure in an initialiser that needs only some properties of `self`, requires those
  /// to have values and returns `self` unchecked. Otherwise null.
  Value* lendProperties(const LocalFunction& local);
  void addCaptures(const LocalFunction& local, SmallVectorImpl<Managed>& arguments);
  Managed emitClosure(ClosureExpr& closure);
  Target closureTarget(ClosureExpr& closure);

  // MARK: Values that cannot be copied (moves.cpp)

  bool isNoncopyable(Type type) { return lowering.isNoncopyable(type, function.ref.decl); }
  /// Consumes `value` here, whatever becomes of the result.
  Managed move(Managed value);
  void emitDiscarded(Expr& value);
  /// The argument for a `consuming` parameter of a function value.
  Value* handOver(Managed argument);
  /// Consumes a struct or tuple without running its `deinit`.
  SmallVector<Managed, 4> takeApart(Managed whole);
  /// Binds an address that belongs to other code.
  void bindLent(VarDecl& variable, Value* address);
  void bindBorrowed(VarDecl& variable, Value* value);
  /// Binds the variables of a `pattern` that is known to match.
  void bindMatched(Pattern& pattern, Managed value);
  bool consumesSubject(SwitchStmt& stmt);
  void emitValueDestructor(NominalDecl& nominal);
  Value* allocBox(VarDecl& variable);
  Value* projectBox(Value* box);
  void noteBorrowing(ParamDecl& param, Value* value);
  void checkReinterpretation(Type from, Type to);

  // MARK: Patterns (patterns.cpp)

  /// Takes `value` apart by a pattern that cannot fail.
  void distribute(Pattern& pattern, Managed value, function_ref<void(VarDecl&, Managed)> receive);
  void match(Pattern& pattern, Managed value, Destination mismatch);
  void matchPayload(EnumCasePattern& pattern, Managed value, Destination mismatch);
  void require(Expr& condition, Destination otherwise);
  void emitConditions(ArrayRef<Condition> conditions, Destination otherwise);
  /// Runs the first clause that matches, and goes to `done`. Emission continues where none has matched.
  /// A `subject` that is owned is consumed by the clause that matches.
  void emitCases(ArrayRef<CaseClause> clauses, Managed subject, Destination done, bool isSwitch);
  void emitCaseItem(CaseDispatch& dispatch, size_t row, bool isKeyMatched, Block& next);
  void enterSharedBody(const CaseItem& from, size_t clause, CaseDispatch& dispatch);
  void emitFallthrough();

  // MARK: Statements (statements.cpp)

  void emit(Stmt& stmt);
  void emitStatements(ArrayRef<Stmt*> statements);
  void emitReturn(ReturnStmt& stmt);
  void emitYield(Value* value);
  void emitDefer(DeferStmt& stmt);
  void emitGuard(GuardStmt& stmt);
  void emitIf(IfStmt& stmt);
  void emitWhile(WhileStmt& stmt);
  void emitRepeat(RepeatStmt& stmt);
  void emitSwitch(SwitchStmt& stmt);
  void emitDo(DoStmt& stmt);

  // MARK: Whole functions (functions.cpp, initialisers.cpp, accessors.cpp, opened_self.cpp)

  void emitProlog();
  void finishFunction();
  void emitReturn(Managed result);
  /// Ends a function that only passes on the `result` of another, or what that yields.
  void finishForwarding(Managed result);
  void emitOpeningOfSelf(Type opened);
  void bindParameters(FuncDecl& source);
  void emitBody(FuncDecl& source);
  /// In an async thunk: goes to the actor that `witness` belongs to, until the scope ends.
  void visitActorOf(Decl& witness, Managed receiver);
  void emitGlobalInit(PatternBindingDecl& binding);
  Substitutions ownSubstitutions();

  void emitAllocator(FuncDecl& initialiser);
  void emitMemberwise(FuncDecl& initialiser);
  void emitValueInitialiser(FuncDecl& initialiser);
  void emitDesignatedInitialiser(FuncDecl& initialiser);
  void emitInitialiserBody(FuncDecl& initialiser);
  void emitInitialValues(NominalDecl& nominal, function_ref<bool(VarDecl&)> isWanted,
                         function_ref<void(VarDecl&, Managed)> receive);
  void initialiseProperties(NominalDecl& nominal);
  void abandonObject(NominalDecl& classDecl);
  Managed emitDelegation(InvokeExpr& call, bool isForced);
  void callSuperInit(FuncDecl& callee, Substitutions substitutions, SmallVectorImpl<Managed>& arguments,
                     bool isForced);
  Managed requireSuccess(Managed result, bool isForced);
  void emitDestroyer(NominalDecl& classDecl);
  void emitDeallocator(NominalDecl& classDecl);
  void destroyProperties(NominalDecl& classDecl, Value* object);

  void emitAccessor(StorageDecl& storage, Entry entry);
  void emitObservedSetter(StorageDecl& storage, ArrayRef<Step> underlying);
  void emitModify(StorageDecl& storage);
  void callObserver(FuncDecl& observer, Managed value);
  /// The way from an accessor's `self` to its own storage, through another accessor or underneath them.
  Path ownPath(StorageDecl& storage, bool isUnderlying);

  bool showsAll(const Decl& decl) const { return lowering.isForReader && !isInLibrary(decl); }
  Type typeOf(Expr& expr) { return lowering.lower(expr.type); }
  Type substitute(Type type, Substitutions substitutions);
  Substitutions lower(Substitutions substitutions);

  Lowering& lowering;
  Sema& sema;

  SmallVector<Managed, 8> parameters;  ///< Without the captures.
  DenseMap<VarDecl*, Binding> bindings;
  SmallVector<VarDecl*, 0> globalsWithoutValues;  ///< Those that top-level code has so far declared.

  DenseMap<Stmt*, Jumps> jumps;
  Destination chainEnd;          ///< Where `?` goes when it finds `nil`.
  Destination valueJoin;         ///< Takes the value of an `if` or `switch`.
  Destination epilogue;          ///< Where `return` goes in an initialiser or deinitialiser.
  Value* lentAddress = nullptr;  ///< The value of the `&` argument whose access has just begun.
  CaseDispatch* currentCases = nullptr;
  FuncDecl* source = nullptr;
  ParamDecl* self = nullptr;
  DeferStmt* currentDefer = nullptr;
  bool isMatchingBorrowed = false;  ///< A pattern's variables are views of a `switch`'s subject.

  /// Set in an initialiser.
  struct Initialiser {
    Value* mark = nullptr;
    bool isDelegating = false;
    bool callsSuperImplicitly = false;
    Destination failure;
    Value* object = nullptr;      ///< In a designated initialiser: `self`, unchecked.
    Value* isComplete = nullptr;  ///< Its `inout` flag, if it can fail.
  } init;
};

/// Whether the default value of `param` is lowered as a function.
bool hasDefaultFunction(const ParamDecl& param);
/// The `self.init` or `super.init` that `expr` consists of, but for `try` and conversions; or null.
InvokeExpr* asDelegation(Expr& expr);
/// Whether `call` is of the builtin function `name`.
bool isBuiltin(InvokeExpr& call, StringRef name);

}  // namespace apus::silgen
