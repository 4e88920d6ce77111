// Infers the types in one expression.
//
// Each expression becomes constraints over type variables. The solver simplifies them until it is stuck,
// splits what remains into parts that share no variable, and in each part makes the one decision that it
// knows most about: an overload, or a variable's type. A part's best solution is remembered by its
// constraints, so different earlier decisions that leave the same problem do not solve it again. Operators
// are looked up in the types of their operands. See docs/internals/solver.md.
#pragma once

#include "sema/solver/arguments.h"
#include "sema/solver/body_caches.h"
#include "sema/solver/body_facts.h"
#include "sema/solver/closure_oracle.h"
#include "sema/solver/rules.h"
#include "sema/solver/search_state.h"

namespace apus {

class VariableGraph;

class Solver : private SearchState {
 public:
  Solver(Sema& sema, Site site, ClosureOracle* oracle = nullptr);

  /// Finds the best typing of `expr`, whose names are resolved, as a value of `expected`, which may be null
  /// or have placeholders. Reports nothing.
  bool solve(Expr& expr, Type expected, Purpose purpose);
  /// After `solve` has succeeded, reports any tie that it had to break.
  bool reportAmbiguity();
  bool isAmbiguous() const { return hasTieSince({}); }

  /// Every member called `name` of a value of type `instance`, or of the type itself.
  SmallVector<Decl*, 8> lookupMembers(Type instance, Name name);

  bool isPointer(Type type);
  bool isCollection(Type type);

  // MARK: The solution

  Type resolve(Type type);
  Type typeOf(Expr& expr) { return resolve(exprTypes.lookup(&expr)); }
  Type typeOf(ParamDecl& closureParam) { return resolve(paramTypes.lookup(&closureParam)); }
  Type targetOf(CastExpr& cast) { return resolve(parts[&cast][0]); }
  Type expectedType() { return contextualType ? resolve(contextualType) : nullptr; }
  const Choice* choiceFor(Expr& expr, ChoiceKind kind = ChoiceKind::Decl) const;
  /// How `call` passes arguments to a function value of `type`. In `Type.method(instance)(x: 1)` it has the
  /// method's labels.
  SmallVector<ParamShape, 4> shapesFor(const FunctionType& type, Expr& call) const;
  /// The parameters of enclosing closures whose types had placeholders.
  SmallVector<ParamDecl*, 1> incompleteParams;
  /// The strongest key path class that the solved `path` supports, from its root or its component `start`.
  /// As in swiftc, the object that is made can use any setter of its module, though its static type cannot.
  Known keyPathClassOf(Expr& path, Expr* start, bool isStaticType = false);

 private:
  friend class FailureReporter;
  friend class OverloadSearch;
  friend class Planner;
  friend class StretchFinder;
  friend class VariableGraph;

  // MARK: Variables (variables.cpp)

  Type fresh(Origin origin = Origin::Plain, Expr* expr = nullptr);
  /// Follows bindings until it reaches an unbound variable or a type that is not a variable.
  Type head(Type type) const;
  /// The unbound variable that `type` is, or null. Valid until the next `fresh`.
  Variable* unbound(Type type);
  void forEachVariable(Type type, function_ref<void(unsigned)> action) const;
  void forEachVariable(const Constraint& constraint, function_ref<void(unsigned)> action) const;
  /// The parameters of other closures that the statements of a `ClosureResult` can see.
  SmallVector<Type, 4> outerParamsOf(const Constraint& constraint) const;
  bool bind(Type variable, Type type);

  /// Its types are resolved, since the variables that they were written in may not outlive this branch.
  Outcome outcomeSince(const Mark& start);

  /// Substitutes types that may hold variables, giving a variable to each associated type not yet known.
  Type open(Type type, Substitutions substitutions, Expr* anchor);
  Type openPlaceholders(Type type, Expr* anchor);
  Type memberType(Type base, Name name, Expr* anchor);
  void require(ArrayRef<Requirement> requirements, Substitutions substitutions, Expr* anchor, Decl* by);
  void requireOne(Requirement requirement, Substitutions substitutions, Expr* anchor, Decl* by);
  void requireHideable(Type type, const OpaqueType& opaque, Expr* anchor);
  void addRequirement(const Requirement& requirement, Expr* anchor, Decl* by);

  // MARK: The whole expression (solver.cpp)

  /// If the search fails because a literal's default type met another type that it could have had, searches
  /// again with that among the candidates, as for `(1...3).reversed()` where bytes are wanted.
  /// If it fails because a closure's statements are wrong, searches again without minding that, so that
  /// checking them will say why.
  bool searchThoroughly();
  /// Forgets any earlier search, but for what it learnt about literals and closures.
  bool searchAfresh();
  /// The types that a second search tries for literals; in the first, none.
  SmallVector<Type, 2> hintedTypes();
  /// Fails if the search has left a type unknown that has no default.
  bool finish();
  void bindLeftovers();
  bool hasTieSince(const Mark& start) const;

  // MARK: From expressions to constraints (generate.cpp)

  Type generate(Expr& expr);
  Type generateUncached(Expr& expr);
  Type generateLiteral(Expr& literal);
  /// The type that `known` declares, with a variable for each of its generic parameters.
  Type withFreshArguments(Known known, Origin origin, Expr& anchor);
  Type withFreshArguments(NominalDecl& nominal);
  Type generateCollection(Expr& literal, ArrayRef<Expr*> elements, unsigned columns);
  Type generateReference(Expr& reference, Expr* callExpr, ArrayRef<Argument> arguments);
  Type generateBase(Expr& base, Name member = {});
  static bool isArithmetic(StringRef name);
  /// Whether `type` is the undecided type of a literal, or of arithmetic on literals.
  bool isLiteral(Type type);
  Type generateCall(CallExpr& expr);
  Type generateCast(CastExpr& expr);
  Type generateImplicitMemberChain(Expr& chain, MemberExpr& root);
  const Call* makeCall(Expr& expr, ArrayRef<Argument> arguments);
  Type derive(ConstraintKind kind, Type from, Expr& anchor);
  void addConversion(Expr& value, Type to, Purpose purpose);

  // MARK: Simplifying (relations.cpp)

  enum class Result : uint8_t { Solved, Stuck, Failed };
  static Result solvedIf(bool holds) { return holds ? Result::Solved : Result::Failed; }

  /// Simplifies `constraint` now, and keeps it if it is stuck.
  void add(const Constraint& constraint);
  bool propagate();
  Result simplify(const Constraint& constraint);
  bool unify(Type a, Type b);
  void addEquality(Type a, Type b, const Constraint& cause);
  Result simplifyConforms(const Constraint& constraint);
  Result simplifyInherits(const Constraint& constraint);
  Result simplifyLiteral(const Constraint& constraint);
  bool takesLabels(Type interpolation, const InterpolatedStringExpr& literal);
  bool mayConform(Type type, NominalDecl& protocol);
  Type superclassOf(Type type);
  Type instanceOf(Type type, NominalDecl& classDecl);

  // MARK: Conversions (conversions.cpp)

  bool hasNoSubtypes(Type type);

  Result simplifyConversion(const Constraint& constraint);
  Result excuse(const Constraint& conversion);
  Result convertFromVariable(const Constraint& constraint, Type from, Type to);
  Result convertToExistential(const Constraint& constraint, Type from, const ExistentialType& to);
  Result convertFunction(const Constraint& constraint, const FunctionType& from, const FunctionType& to);
  Result convertMetatype(const Constraint& constraint, Type from, Type to);
  Result simplifyCast(const Constraint& constraint);
  Result convertToPointer(const Constraint& constraint, Type from, Type to, bool isInOut);
  Result upcastCollection(const Constraint& constraint, Type from, Type to);
  void convertPart(const Constraint& whole, Type from, Type to);

  // MARK: Closures (closures.cpp)

  Type generateClosure(ClosureExpr& closure);
  /// Gives a closure its function type, from `contextual` if there is one.
  bool shapeClosure(ClosureExpr& closure, const FunctionType* contextual, Type builder);
  BodyFacts factsAbout(ClosureExpr& closure);
  /// If `value` is a shaped closure, what its statements are checked against: its parameters, and its result
  /// if they give one. Otherwise null.
  const FunctionType* demandsOn(Expr& value);
  /// Before a guess: each closure of several statements among `constraints` whose type the guess may change
  /// will have to bear it out. Of those that have no shape yet, `mayChange` is asked, given their variables.
  void letClosuresDecide(ArrayRef<Constraint> constraints, function_ref<bool(Type)> mayChange = {});
  bool canAffordTrials() const;
  bool inferClosureResult(const Constraint& constraint);
  /// What to try for a result that some of the statements need a context for, best first. Null leaves it
  /// open.
  SmallVector<Type, 2> readingsOf(const InferredResult& inferred, Type result);

  // MARK: Key paths (key_paths.cpp)

  Type generateKeyPath(KeyPathExpr& keyPath);
  Result convertKeyPath(KeyPathExpr& keyPath, Type to);
  bool isPathSolved(Expr& path);
  bool shapeKeyPath(KeyPathExpr& keyPath);

  // MARK: Parameter packs (packs.cpp)

  /// `type`, with each pack that is now known in place of its spread.
  Type spliced(Type type) const;
  /// A pack of new variables, with an expansion wherever `elements` has one.
  Type mirrored(ArrayRef<Type> elements);
  static bool hasSpread(Type type);
  /// Gives the spread in one of two tuples, functions or packs as many elements as make them equally long.
  Result alignLengths(Type a, Type b);
  bool unifyLists(Type a, Type b);
  Type openExpansion(const PackExpansionType& expansion, Substitutions substitutions, Expr* anchor);
  void addForEach(Repetition repetition, Substitutions substitutions, Type result, Expr* anchor, Decl* by);
  Result simplifyForEach(const Constraint& constraint);
  void matchPackArguments(const FunctionType& declared, const Call& call, const ArgumentMatch& match,
                          Substitutions substitutions);

  // MARK: Finding candidates (candidates.cpp)

  using Candidates = SmallVector<Candidate, 4>;

  /// Why a member that was found is not a candidate.
  enum class Rejection : uint8_t { None, Inaccessible, NeedsInstance, NeedsType };

  Rejection rejectionOf(Decl& member, Type base, const Constraint& reference);
  /// What `reference` may mean, whatever its arguments.
  Candidates namedCandidates(const Constraint& reference);
  bool fitsLabels(const Candidate& candidate, const Constraint& reference);
  Candidates candidatesFor(const Constraint& reference);
  std::pair<Expr*, Type> overloadKey(const Constraint& reference) {
    return {reference.anchor, reference.first ? resolve(reference.first) : nullptr};
  }
  Candidates operatorCandidates(const Constraint& reference, ArrayRef<Type> operandTypes);
  /// The types to which the program gives the operator `reference`, with variables for their arguments.
  SmallVector<Type, 4> typesDeclaring(const Constraint& reference);
  static bool isOperatorReference(const Constraint& reference);

  // MARK: References and calls (members.cpp)

  Result simplifyReference(const Constraint& reference);
  std::optional<Result> simplifyStructuralMember(const Constraint& reference, Type base);
  /// Whether a dynamic member is to be tried if none of `candidates` leads to a solution.
  bool mayBeDynamic(const Constraint& reference, const Candidates& candidates);
  /// Whether `instance`, or any class or protocol that it inherits from, has the attribute `name`.
  bool inheritsAttribute(Type instance, StringRef name);
  Result simplifyDynamicMember(const Constraint& reference, Type base);
  Result simplifyDynamicCall(const Constraint& constraint, Type callee);
  Result simplifyApply(const Constraint& constraint);

  // MARK: Using a candidate (references.cpp)

  /// With variables, if it is a closure's parameter or the global that is being given its value.
  Type declaredTypeOf(Decl& decl, Expr& use);
  void attempt(const Constraint& reference, const Candidate& candidate);
  /// Gives `choice` its substitutions and its substituted type, and adds its requirements. `match` is null
  /// unless it is called.
  void instantiate(Choice& choice, const Constraint& reference, Type instance, const ArgumentMatch* match);
  /// Fails unless the types that `choice` has opened can be hidden again.
  void requireErasable(const Choice& choice, const Constraint& reference, Type instance);
  void addCostsOf(const Choice& choice, const Constraint& reference);
  /// Gives `reference` the value of the last choice, whose type is `type`, or the result of calling that
  /// value.
  void useAsValue(const Constraint& reference, Type type, Type instance);
  SmallVector<Type, 4> contextSubstitutions(Decl& decl, Type instance);
  Type openExistentialArgument(Decl& decl, Type param, const Call& call, const ArgumentMatch& match);
  bool canErase(Type type, ArrayRef<Type> opened);
  bool isImmutable(Expr& operand);
  void applyArguments(const FunctionType& type, const Call& call, const ArgumentMatch& match, Decl* callee,
                      Substitutions substitutions);
  Type asCharacterPointer(Type argument, Type param);
  void matchSubclass(Type operand, Type param, Type other);
  void applyDefault(ParamDecl& param, Type type, Expr& call);
  void giveResult(const Constraint& reference, Type type, bool isImplicitlyUnwrapped);

  // MARK: Ranking (ranking.cpp)

  bool isBetter(Decl& decl, Decl& than, const Call* call);
  bool isAsSpecialised(Decl& decl, Decl& other, const Call* call);
  /// How much of two declarations is compared. Each includes those before it.
  enum class Compared : uint8_t { Context, Arguments, Result };
  bool canForward(Decl& decl, Decl& to, const Call* call, Compared compared);

  // MARK: Searching (search.cpp, steps.cpp, overloads.cpp)

  /// Whether so many lines of search have failed, and none has succeeded, that the expression is taken to
  /// be wrong. Proving that can take exponential time.
  bool isExhausted() const { return deadEndsLeft == 0 && solutionsInHand == 0; }
  /// Whether so much has been spent on bettering a solution of the current part that it will have to do.
  bool isContent() const { return effortToImprove > mostEffortToImprove; }
  bool search();
  bool searchPart();
  std::vector<Constraints> split();
  /// Makes the best-informed decision in the current part, and solves the rest.
  bool decide();
  bool decideName(size_t position);
  bool decideOperator(size_t position, VariableGraph& graph);
  bool decideVariable(unsigned variable, VariableGraph& graph);
  bool decideUpcast(size_t position);
  bool decideForce(size_t position);
  bool decideShape(size_t position);
  bool decideStatements(size_t position);
  bool decideWithoutEvidence(VariableGraph& graph);
  bool bindToProtocolMemberBase(unsigned variable, VariableGraph& graph);
  /// Lets the chain of members that is looked up in `base` give a `wanted` instead.
  void redirectChain(Type base, Type wanted);
  Type baseOfProtocolMember(NominalDecl& protocol, Expr& use);
  /// Keeps the first of `count` alternatives after which the rest can be solved.
  bool firstThatSolves(size_t count, function_ref<void(size_t)> attemptAlternative);
  Constraint takePending(size_t position);

  // MARK: Narrowing (narrowing.cpp)

  /// Returns the position of a call that no overload fits, if it finds one.
  std::optional<size_t> narrow(VariableGraph& graph);
  /// Returns false if no overload fits.
  bool narrowCall(const Constraint& reference, VariableGraph& graph);
  /// Fails if a value converts to a variable that must conform to a protocol, and no type of that value does.
  bool boundsCanConform();
  /// The same for the default types of literals, which is only a hint.
  bool literalsCanConform();
  /// A pending conformance of a variable that `cannotConform` denies of something that converts to it.
  std::optional<Constraint> findUnmetRequirement(function_ref<bool(Type, NominalDecl&)> cannotConform);
  /// Whether an operand or the result says which types an operator should be looked up in.
  bool hasEvidence(const Constraint& operation, function_ref<bool(Type)> isInformative);

  // MARK: Solving a huge part in pieces (pieces.cpp). If that fails, nothing has changed.

  /// Solves the calls in each element of a big literal without regard to the other elements, then the rest.
  bool tryElementsAlone();
  /// Solves a long chain of calls a stretch at a time.
  bool tryStretchesAlone();
  /// Gives each long chain of arithmetic on literals one type throughout, and then finds its operators.
  bool tryChainsAsOneType();

  // MARK: Failure (failures.cpp)

  /// Marks the current line of search as failed.
  void fail(const Constraint& constraint, Problem problem = Problem::Unsatisfied);
  void noteLiteralHint(Type found, Type wanted);
  Type displayed(Type type);
  /// After a part of `conversion` has failed, names its whole types instead.
  void blameWhole(const Constraint& conversion);

  Sema& sema;
  TypeContext& types;
  Site site;
  const GenericSignature& signature;
  ClosureOracle* oracle;
  Arena scratch;

  DenseMap<Expr*, Type> exprTypes;
  DenseMap<ParamDecl*, Type> paramTypes;
  DenseMap<ParamDecl*, ParamFlags>
      writtenFlags;  ///< Of the closures' parameters that have their types written.

  /// For a closure, its parameters, its result and any single expression's type; for a key path, its root
  /// then its value.
  DenseMap<Expr*, ArrayRef<Type>> parts;
  DenseMap<Expr*, Type> implicitBases;
  /// For a `.name` in an array literal, all the elements.
  DenseMap<Expr*, ArrayRef<Expr*>> neighbours;
  DenseMap<Expr*, BodyFacts> closureFacts;
  /// For a closure and what was known of its types, its parameters and result.
  DenseMap<std::pair<Expr*, Type>, std::pair<Type, InferredResult>> closureResults;
  DenseMap<std::pair<Expr*, Type>, Candidates> overloaded;
  /// The closures of several statements that decide between overloads.
  SmallPtrSet<Expr*, 2> decidingClosures;
  /// The closures of one expression to check apart if the search fails or ties. Only then has the expression
  /// a result builder for its context, or does it matter which parameters are `inout`.
  llvm::SmallSetVector<ClosureExpr*, 2> closuresToSeparate;
  /// The bodies of closures whose result is generic, and so may be a tuple with other labels, as in
  /// `pairs.map { $0 }`.
  SmallPtrSet<Expr*, 2> mayRelabel;
  /// The protocol through which each `.name` found its base.
  DenseMap<std::pair<const Expr*, NominalDecl*>, NominalDecl*> protocolsOfMembers;
  /// The references that are assigned to, or passed `inout`.
  SmallPtrSet<Expr*, 4> written;
  /// The references where an `async` overload is preferred, and whether the next will be one.
  SmallPtrSet<Expr*, 4> awaited;
  bool isAwaiting = false;
  /// While a pattern is opened, what each of its pack parameters stands for, by index.
  SmallVector<std::pair<unsigned, Type>, 2> currentElements;
  Expr* expressionBeingSolved = nullptr;
  Type wantedType = nullptr;
  Purpose wantedFor = Purpose::None;
  /// The values that have been reported or are suspected, and so convert to anything.
  SmallPtrSet<Expr*, 4> excused;
  bool onlyUnwrapsExcused = false;  ///< Whether all that they are excused is being optional.
  /// Whether what has been reported is `pinned` to the error type, to find the mistakes around it.
  bool hasHoles = false;
  /// The links of a chain that are sound by themselves, and so are given the types that they have alone.
  llvm::SmallDenseMap<Expr*, Type, 2> pinned;
  /// The variables that were made before the search began, and so belong to every line of it.
  size_t generatedVariables = 0;
  /// The type of the global whose value is being solved, if a closure in that value names it.
  Type recursiveType = nullptr;
  bool isInClosure = false;  ///< While constraints are generated.
  Expr* beingShaped = nullptr;
  Type valueType = nullptr, contextualType = nullptr;
  bool sawReportedError = false;
  bool hasTriedElementsAlone = false, hasFailedInStretches = false, hasFailedAsOneType = false;
  /// Whether a closure's body has suggested its result; and whether, on a second try, its context speaks
  /// first.
  bool sawSuggestedResult = false, resultsWaitForContext = false;
  bool allowsUnknowns = false;  ///< Whether a solution may leave variables undecided.

  Constraints pending;

  /// How many enclosing decisions have alternatives left. Without one, nothing is solved twice.
  unsigned openBranches = 0;
  std::map<std::vector<const void*>, std::optional<Outcome>> solvedParts;
  /// How many enclosing decisions have a solution, and are looking for a better one.
  unsigned solutionsInHand = 0;
  static constexpr size_t mostEffortToImprove = 40'000;
  size_t effortToImprove = 0;  ///< In constraints looked at.
  size_t deadEndsLeft = SIZE_MAX;
  size_t heldConstraints = 0;
  bool isTooLarge = false;
  llvm::SmallSetVector<NominalDecl*, 2> literalHints;
  bool usesLiteralHints = false;
  bool hasRefusedClosure = false, toleratesInvalidClosures = false;
  std::optional<Failure> failure;
  DenseMap<std::pair<Expr*, unsigned>, const Choice*> finalChoices;
};

}  // namespace apus
