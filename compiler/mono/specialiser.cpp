// The fixed point: declares instances, and builds those that are reached.
#include "mono/specialiser.h"

#include "base/activity.h"
#include "check/check.h"
#include "mono/deep/generalise.h"
#include "mono/deep/represent.h"
#include "mono/reflection.h"
#include "sil/cfg.h"
#include "sil/print.h"
#include "sil/symbol.h"
#include "sil/verify.h"

namespace apus::mono {

Specialiser::Specialiser(Lowering& lowering, const Prebuilt& prebuilt, Growth& growth)
    : lowering(lowering),
      sema(lowering.sema),
      types(sema.types),
      prebuilt(prebuilt),
      deep(growth.constructors.empty() ? nullptr : std::make_shared<DeepTypes>(sema, growth)),
      generaliser(deep ? std::make_unique<Generaliser>(*this) : nullptr),
      layouts(types),
      flow(sema, deep.get()),
      growth(growth) {
  types.overrides = deep;
}

Specialiser::~Specialiser() = default;

// MARK: Declaring

Instance& Specialiser::declare(const FunctionType* type) {
  Instance& instance = instances.emplace_back();
  instance.function = std::make_unique<Function>(sema.context.arena);
  instance.function->type = type;
  instanceFor[instance.function.get()] = &instance;
  return instance;
}

Function& Specialiser::instance(Function& origin, Substitutions substitutions) {
  if (!substitutions.empty()) substitutions = types.intern(substitutions);
  auto [entry, isNew] = clones.try_emplace({&origin, substitutions.empty() ? nullptr : substitutions.data()});
  if (!isNew) return *entry->second;

  Instance& instance =
      declare(cast<FunctionType>(types.reveal(sil::substituteIn(types, origin, origin.type, substitutions))));
  Function& function = *instance.function;
  entry->second = &function;
  instance.origin = &origin;
  instance.stem = origin.name;
  instance.nameTypes = substitutions;
  function.ref = origin.ref;
  function.loc = origin.loc;
  function.specialisedFor = substitutions;
  function.inlining = origin.inlining;
  function.isExported = origin.isExported;
  function.isThunk = origin.isThunk;
  if (deep) {
    instance.recipe = {substitutions, [this, &origin](Substitutions other) -> Function& {
                         return this->instance(origin, other);
                       }};
    instance.recipe.signature = origin.signature;
  }
  if (origin.isExternal) defineIntrinsic(instance, origin.name);
  function.isExternal = origin.isExternal && !instance.generate;
  if (function.isExternal) instance.nameTypes = {};
  return function;
}

Function& Specialiser::instance(Lowering::Callee callee) {
  SmallVector<Type, 4> revealed;
  for (Type type : callee.substitutions) revealed.push_back(types.reveal(type));
  return instance(*callee.function, revealed);
}

const FunctionType* Specialiser::concreteType(sil::Ref member, Substitutions substitutions) {
  return cast<FunctionType>(types.reveal(types.substitute(lowering.typeOf(member), substitutions)));
}

Function& Specialiser::witness(sil::Ref requirement, Substitutions substitutions, SourceLoc loc) {
  if (requirement.decl->parent && isVariable(substitutions[0]))
    return generaliser->witness(requirement, substitutions, loc);
  Lowering::Callee callee = lowering.witness(requirement, substitutions);
  if (callee.function) return instance(callee);
  if (!sema.context.diagnostics.hasErrors()) internalError("a requirement has no witness");
  const FunctionType* type = concreteType(requirement, substitutions);
  return generated({"apus.missingWitness", {type}}, type,
                   [](Emitter& emitter, ArrayRef<Value*>) { emitter.emit(Opcode::Unreachable, nullptr); });
}

Function& Specialiser::libraryInstance(StringRef name, Substitutions substitutions) {
  return instance(lowering.declare({&sema.libraryDecl(name)}), substitutions);
}

Function& Specialiser::generated(const Purpose& purpose, const FunctionType* type, Generator generate) {
  Substitutions nameTypes = types.intern(purpose.types);
  Function*& function = generatedFunctions[{sema.context.name(purpose.stem), nameTypes.data()}];
  if (function) return *function;
  Instance& instance = declare(type);
  instance.generate = std::move(generate);
  instance.stem = purpose.stem;
  instance.nameTypes = nameTypes;
  if (deep) {
    instance.recipe = purpose.recipe;
    instance.recipe.arguments = types.intern(purpose.recipe.arguments);
  }
  instance.function->isThunk = true;
  function = instance.function.get();
  return *function;
}

const FunctionType* Specialiser::thinType(ArrayRef<Type> params, Type result) {
  return types.function(params, {}, result, {.convention = Convention::Thin});
}

/// Any other function is named from its declaration, when someone asks.
void Specialiser::nameFunction(Instance& instance) {
  if (instance.stem.empty()) return;
  instance.function->name = instance.nameTypes.empty()
                                ? instance.stem
                                : sil::specialisedSymbol(sema, instance.stem, instance.nameTypes);
}

// MARK: Building

const BlockOrder& Specialiser::orderOf(Function& function) {
  std::unique_ptr<BlockOrder>& order = orders[&function];
  if (order) return *order;
  readings.emplace_back(function.blocks);
  unpacked.push_back(&function);
  order = std::make_unique<BlockOrder>(sil::reversePostOrder(function), llvm::BitVector(function.blockCount));
  llvm::BitVector visited(function.blockCount);
  for (Block* block : order->blocks) {
    visited.set(block->number);
    for (Block* successor : block->successors())
      if (visited[successor->number]) order->isLoopHeader.set(successor->number);
  }
  return *order;
}

const Layout& Specialiser::layoutOf(Type type) {
  if (!deep) return layouts.of(type);
  SaveAndRestore representing(deep->isRepresenting, true);
  return layouts.of(deep->representation(type));
}

bool Specialiser::isInlinable(Function& function) {
  if (deep && mentionsDeep(instanceOf(function).recipe.arguments)) generaliser->prepare(instanceOf(function));
  return function.inlining == sil::Inlining::Transparent;
}

bool Specialiser::build(Function& function) {
  Instance& instance = instanceOf(function);
  if (function.isExternal) return false;
  if (instance.state != Instance::State::Declared) return instance.state == Instance::State::Built;
  if (!instance.isReached) {
    instance.cause = cause;
    if (!checkExpansion(instance)) return false;
  }
  Activity activity(sema.context.sources, "specialising the function", function.loc);
  instance.state = Instance::State::Building;
  SaveAndRestore building(cause, {&instance, function.loc});
  if (deep) generaliser->prepare(instance);
  if (hasDiverged) return false;

  Emitter emitter(*this, function);
  emitter.loc = function.loc;
  emitter.moveToEnd(*function.addEntry());
  SmallVector<Value*, 8> arguments(function.entry().arguments.begin(), function.entry().arguments.end());
  if (instance.generate)
    instance.generate(emitter, arguments);
  else if (canonicalise(lowering, *instance.origin) && instance.origin->isDefined())
    cloneOrigin(emitter, *instance.origin, arguments);
  else
    emitter.emit(Opcode::Unreachable, nullptr);
  if (function.inlining == sil::Inlining::Transparent) forwardSingleStores(emitter);
  removeLeftovers(types, function.entry());
  instance.state = Instance::State::Built;
  if (!instance.isDispatcher) unpacked.push_back(&function);
  valuesBuilt += function.valueCount;
  return true;
}

void Specialiser::stopReading() {
  orders.clear();
  readings.clear();
}

void Specialiser::packBodies() {
  // Small programs never start. Verified builds pack often, to find faults.
  size_t mostValues = sema.context.options.verifyEachPass ? 500 : isPacking ? 10'000 : 100'000;
  if (valuesBuilt < mostValues || deep) return;
  isPacking = true;
  valuesBuilt = 0;
  stopReading();
  for (Function* function : std::exchange(unpacked, {})) {
    function->blocks.isPackable = true;
    function->blocks.pack();
  }
}

// MARK: Running

/// Calls the `main()` of a `@main` type, or top-level code that can throw.
static void emitEntryPoint(Emitter& emitter, Function& body) {
  SmallVector<Value*, 1> arguments;
  for (Type self : body.type->params()) arguments.push_back(emitter.metatype(self->children[0]));
  Exits exits = emitter.tryCall(emitter.functionRef(body), arguments);
  if (emitter.join(exits.returns)) emitter.ret(emitter.voidValue());
  if (Value* error = emitter.join(exits.throws))
    if (emitter.call(emitter.specialiser.libraryInstance("_failUncaughtError", {}), error))
      emitter.emit(Opcode::Unreachable, nullptr);
}

void Specialiser::reachRoots(ModuleDecl& module) {
  if (FuncDecl* entryPoint = sema.entryPoint(module)) {
    // A `main()` that a protocol supplies is generic in the `@main` type.
    SmallVector<Type, 1> substitutions;
    if (!sema.signatureOf(entryPoint).params.empty())
      for (SourceFile* file : module.files)
        for (Decl* decl : file->decls)
          if (isa<NominalDecl>(decl) && decl->attribute("main")) substitutions = {sema.typeOf(*decl)};
    Function& body = instance(lowering.declare({entryPoint}), substitutions);
    const FunctionType* plain = thinType({}, types.voidType());
    program.main = body.type == plain
                       ? &body
                       : &generated({"apus.main"}, plain, [&body](Emitter& emitter, ArrayRef<Value*>) {
                           emitEntryPoint(emitter, body);
                         });
    reach(*program.main);
  }
  for (Function* function : lowering.lowerModule(module)) {
    bool isGeneric =
        !function->opened.empty() || (function->signature && !function->signature->params.empty());
    bool isPublic = function->ref && function->ref.decl->access >= Access::Public &&
                    function->type->traits.coroutine == Coroutine::None;
    if (!isGeneric && (function->isExported || (isPublic && !program.main))) reach(instance(*function, {}));
  }
}

void Specialiser::runTasks() {
  while (!tasks.empty() && !hasDiverged) {
    Task task = std::move(tasks.back());
    tasks.pop_back();
    cause = task.cause;
    task.work();
    packBodies();
    while (deep && derivationsReached < deep->derivations.size()) {
      auto [base, name, index] = (deep->derivations.begin() + derivationsReached++)->second;
      reach(generaliser->deriver({deep->variable(base, 1), name, index}));
    }
  }
}

std::optional<sil::Program> Specialiser::run(ModuleDecl& module) {
  types.revealsOpaqueTypes = true;
  mainModule = &module;
  reachRoots(module);
  if (Increment* increment = prebuilt.increment)
    for (Lowering::Callee root : increment->roots)
      reach(*increment->rootInstances.emplace_back(&instance(root)));
  runTasks();
  records.fill();
  if (sema.context.diagnostics.hasErrors()) return sil::Program();
  if (hasDiverged) {
    // Each would otherwise cost an attempt of its own.
    for (Function* origin : lowering.lowerModule(module))
      for (Type type : Survey(sema, lowering, *origin).used) spell(types, type, growth);
    return std::nullopt;
  }
  finishProgram();
  return std::move(program);
}

void Specialiser::finishProgram() {
  stopReading();
  if (needsPrebuiltBodies())
    for (Instance* instance : reached) usePrebuilt(*instance);
  if (prebuilt.isBeingBuilt) exportPrebuilt();
  numberRuntimeTypes();
  closeSlots();
  for (Dispatcher& dispatcher : dispatchers) closeDispatcher(dispatcher);
  if (prebuilt.increment)
    for (Dispatcher& dispatcher : dispatchers) prebuilt.increment->dispatchers.push_back(dispatcher.function);
  program.erasedTypes = flow.erasedTypes();
  HiddenParameters hidden;
  for (Instance* instance : reached) {
    if (deep) hidden[instance->function.get()] = generaliser->variablesOf(*instance);
    nameFunction(*instance);
    program.functions.push_back(std::move(instance->function));
  }
  if (deep) representDeepTypes(*this, program, hidden);
  if (sema.context.options.verifyEachPass && !sema.context.diagnostics.hasErrors())
    sil::verify(sema, program, "specialisation");
}

}  // namespace apus::mono

apus::sil::Program apus::specialise(Lowering& lowering, ModuleDecl& module, const Prebuilt& prebuilt) {
  mono::Growth growth;
  std::optional<sil::Program> program = mono::Specialiser(lowering, prebuilt, growth).run(module);
  // What was compiled elsewhere may hold its values in ways that no longer apply.
  const Prebuilt nothing;
  while (!program) {
    if (prebuilt.increment) prebuilt.increment->isEntangled = true;
    lowering.forgetThunks();
    program = mono::Specialiser(lowering, nothing, growth).run(module);
  }
  return std::move(*program);
}
