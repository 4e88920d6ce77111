// Terms, for all of mono/:
//
// An *instance* is a concrete function: a clone of a lowered *origin*, or one that is generated here. It is
// *declared* when code names it, *built* when its body is wanted, and *reached* once a reached function still
// names it after folding. Only what is reached joins the program, or makes anything else reachable.
//
// A *dispatcher* is a generated function that does one operation on a receiver of any dynamic type. It gains
// a *case* for each type that `TypeFlow` finds for the receiver. A case can reach more code, which can bring
// more types, and so on to a fixed point.
#pragma once

#include "mono/mono.h"
#include "mono/readable_records.h"
#include "mono/type_flow.h"
#include "types/layout.h"

namespace apus::mono {

using sil::Block;
using sil::Function;
using sil::Inst;
using sil::Opcode;
using sil::Value;

class Emitter;
class Generaliser;
struct Instance;

/// Writes the rest of a function, given its arguments.
using Generator = std::function<void(Emitter&, ArrayRef<Value*>)>;

/// Why something is in the program.
struct Cause {
  const Instance* user = nullptr;
  SourceLoc loc;
};

/// What must be known of a function's type arguments to write it, besides what its type and its origin use.
enum class Needs : uint8_t {
  Signature,
  Self,          ///< The outermost constructor of the first.
  Constructors,  ///< That of each.
  Parts,         ///< That of each, and the fields or payloads of the first.
  Conditions,    ///< That of each, and the conditions on which the first conforms to the second.
};

/// How to make a function again for other type arguments, as deep ones call for.
struct Recipe {
  Substitutions arguments;
  std::function<Function&(Substitutions)> make;
  Needs needs = Needs::Signature;
  const GenericSignature* signature = nullptr;  ///< If set, the arguments satisfy it.
};

struct Instance {
  enum class State : uint8_t { Declared, Building, Built };

  std::unique_ptr<Function> function;
  Function* origin = nullptr;
  Generator generate;  ///< Empty if the body is the origin's.
  std::string stem;    ///< With `nameTypes`, the name of a function that has no declaration to name it.
  Substitutions nameTypes;
  Recipe recipe;  ///< Only in a program with deep types.
  State state = State::Declared;
  bool isReached = false;
  bool isDispatcher = false;
  bool isPrepared = false;            ///< By the `Generaliser`.
  bool assumesNoConformance = false;  ///< A cast in it was folded because some conformance is absent.
  Cause cause;
  /// How many times the type arguments of its origin have grown, along its chain of causes, and to what size.
  unsigned growth = 0;
  uint64_t peakSize = 0;
};

/// What a dispatcher does.
struct Operation {
  unsigned receiver = 0;  ///< Which parameter.
  /// Given the contents in place of the receiver.
  Generator emitCase;
  /// Which dynamic types get a case. If set, `emitFallback` serves the rest.
  std::function<bool(Type)> accepts;
  Generator emitFallback;
  /// If set, `accepts` refuses whatever cannot be cast to an instance of this.
  NominalDecl* onlyRelativesOf = nullptr;
  /// If set, the receiver is no parameter but the metatype of this deep variable, and follows the others.
  Type variable = nullptr;
};

/// Identifies a generated function.
struct Purpose {
  std::string stem;
  SmallVector<Type, 4> types;
  Recipe recipe;
};

/// The order in which to clone a function's blocks.
struct BlockOrder {
  std::vector<Block*> blocks;
  llvm::BitVector isLoopHeader;
};

class Specialiser {
 public:
  Specialiser(Lowering& lowering, const Prebuilt& prebuilt, Growth& growth);
  ~Specialiser();

  Lowering& lowering;
  Sema& sema;
  TypeContext& types;
  const Prebuilt& prebuilt;
  /// These two are null unless some types are known to grow without end.
  const std::shared_ptr<DeepTypes> deep;
  const std::unique_ptr<Generaliser> generaliser;
  Layouts layouts;

  /// Gives nothing if it has added to the `Growth`, and so must be tried again.
  std::optional<sil::Program> run(ModuleDecl& module);

  // MARK: Declaring instances. Each is made once.

  Function& instance(Function& origin, Substitutions substitutions);
  Function& instance(Lowering::Callee callee);
  /// What satisfies a protocol's requirement, for a use at `loc`.
  Function& witness(sil::Ref requirement, Substitutions substitutions, SourceLoc loc);
  Function& libraryInstance(StringRef name, Substitutions substitutions);
  Function& generated(const Purpose& purpose, const FunctionType* type, Generator generate);
  Function& dispatcher(const Purpose& purpose, const FunctionType* type, Operation operation);
  sil::Slot& slot(sil::Ref member, Substitutions substitutions, Type receiver);

  ReadableRecords records{*this};

  Instance& instanceOf(Function& function) { return *instanceFor.at(&function); }
  bool isInlinable(Function& function);
  /// Builds an instance for inlining. Returns false if that is under way, or it has no body.
  bool build(Function& function);
  const BlockOrder& orderOf(Function& function);
  bool mayHaveSubclasses(Type type) { return isClass(type) && !sema.isFinal(*type->nominal()); }
  /// The type of a function that borrows its parameters.
  const FunctionType* thinType(ArrayRef<Type> params, Type result);
  const FunctionType* concreteType(sil::Ref member, Substitutions substitutions);

  /// Whether to give the type of `metatype`, which an existential metatype holds. Without a limit,
  /// `type(of:)` and erasure would feed each other deeper metatypes for ever.
  bool allowsTypeOf(Type metatype);

  // MARK: Deep types

  bool mentionsDeep(ArrayRef<Type> some) {
    return deep && llvm::any_of(some, [&](Type type) { return deep->mentionsDeep(type); });
  }
  bool isVariable(Type type) const { return deep && deep->isVariable(type); }
  /// The layout of what represents `type`.
  const Layout& layoutOf(Type type);
  /// Ends this attempt, for another in which the concrete types within `type` are not deep.
  void keepShallow(Type type);
  /// Ends this attempt with an error, at `loc` if that is the user's, or else at the user's last line to
  /// blame.
  void reportDeep(StringRef what, SourceLoc loc = {});

 private:
  friend class ReadableRecords;
  friend class Generaliser;

  struct Dispatcher {
    Function* function;
    Operation operation;
    MapVector<Type, Block*> cases;
  };
  struct Task {
    Cause cause;
    std::function<void()> work;
  };

  // specialiser.cpp
  Instance& declare(const FunctionType* type);
  void reachRoots(ModuleDecl& module);
  void runTasks();
  /// Packs the bodies that have been built or copied, if they are many. Requires that no task is running.
  void packBodies();
  /// Comes before any change to a body that has been copied.
  void stopReading();
  void schedule(std::function<void()> work) { tasks.push_back({cause, std::move(work)}); }
  void nameFunction(Instance& instance);
  void finishProgram();

  // reach.cpp
  void reach(Function& function);
  /// Reaches all that `first` and the blocks after it need.
  void scan(Block& first);
  void scan(Inst& inst);
  void noteInstance(Type classType);
  Function& deallocatorOf(Type classType);
  /// Any class that is a value of `metatype` may have instances.
  void noteInstancesOf(Type metatype);
  void noteTailAllocation(Inst& inst);

  // prebuilt.cpp
  /// The optimiser does, to know what they touch and to inline them. They become external once they are
  /// built.
  bool needsPrebuiltBodies() const { return sema.context.options.isOptimising() && !prebuilt.isBeingBuilt; }
  /// Makes `instance` external, if it is prebuilt.
  bool usePrebuilt(Instance& instance);
  void exportPrebuilt();

  // dispatch.cpp
  void openDispatcher(Function& function, const Operation& operation);
  void addCase(Dispatcher& dispatcher, Type type);
  void closeDispatcher(Dispatcher& dispatcher);
  void noteClassMethod(Inst& inst);
  Function& targetOf(const sil::Slot& slot, Type classType);
  void closeSlots();
  /// Returns what to call directly, or null if `slot` has been given its place in the vtables.
  Function* closeSlot(sil::Slot& slot);
  Function& dispatchOverTargets(const sil::Slot& slot);
  unsigned vtableIndex(sil::Ref member);
  void numberRuntimeTypes();

  // expansion.cpp
  /// Returns false, having ended this attempt, if `instance` is part of an expansion with no end.
  bool checkExpansion(Instance& instance);
  bool isWatchedForGrowth(Substitutions arguments);
  /// Notes the constructors that nest in the biggest of `arguments`, and returns where they start to.
  Type learnGrowth(Substitutions arguments);
  void reportExpansion(const Instance& instance);
  uint64_t sizeOf(Substitutions substitutions);

  sil::Program program;
  TypeFlow flow;
  std::deque<Instance> instances;
  DenseMap<Function*, Instance*> instanceFor;
  DenseMap<std::pair<Function*, const Type*>, Function*> clones;
  DenseMap<std::pair<Name, const Type*>, Function*> generatedFunctions;
  std::vector<Instance*> reached;
  /// A stack, so that an endless expansion is followed to its limit before it can branch.
  std::vector<Task> tasks;
  Cause cause;

  std::deque<Dispatcher> dispatchers;
  std::vector<std::unique_ptr<sil::Slot>> slots;
  DenseMap<std::tuple<Decl*, unsigned, const Type*, Type>, sil::Slot*> slotFor;
  DenseSet<sil::Slot*> usedSlots;
  SetVector<Function*> slotUsers;
  SetVector<Type> testedClasses;
  DenseMap<Type, Function*> deallocators;

  DenseMap<Function*, std::unique_ptr<BlockOrder>> orders;
  /// Since `packBodies` last acted: the bodies that have been built or copied, and the values of the former.
  std::vector<Function*> unpacked;
  std::deque<sil::Body::Reading> readings;  ///< Of the bodies in `orders`, which need no packing again.
  size_t valuesBuilt = 0;
  bool isPacking = false;
  DenseMap<Type, uint64_t> typeSizes;
  ModuleDecl* mainModule = nullptr;
  std::optional<unsigned> metatypeDepthLimit;
  Growth& growth;
  size_t derivationsReached = 0;
  bool hasDiverged = false;
};

}  // namespace apus::mono
