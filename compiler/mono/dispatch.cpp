// Crosses each dynamic operation with the types that can reach it: dispatchers, vtable slots, and type ids.
#include "mono/deep/generalise.h"
#include "sil/symbol.h"

namespace apus::mono {
namespace {

SmallVector<Value*, 8> argumentsOf(Function& function) {
  return {function.entry().arguments.begin(), function.entry().arguments.end()};
}

void setEntry(std::vector<Function*>& vtable, unsigned index, Function& target) {
  if (vtable.size() <= index) vtable.resize(index + 1);
  vtable[index] = &target;
}

}  // namespace

// MARK: Dispatchers

Function& Specialiser::dispatcher(const Purpose& purpose, const FunctionType* type, Operation operation) {
  return generated(purpose, type,
                   [this, operation = std::move(operation)](Emitter& emitter, ArrayRef<Value*>) {
                     openDispatcher(emitter.function, operation);
                   });
}

void Specialiser::openDispatcher(Function& function, const Operation& operation) {
  Dispatcher& dispatcher = dispatchers.emplace_back(&function, operation);
  instanceOf(function).isDispatcher = true;
  Type receiver = operation.variable ? operation.variable : function.type->params()[operation.receiver];
  bool isOfTypes = operation.variable || receiver->isAnyMetatype();
  auto offer = [this, &dispatcher, isOfTypes](Type type) {
    if (dispatcher.operation.accepts && !dispatcher.operation.accepts(type)) return;
    if (isOfTypes || !types.isUninhabited(type))
      schedule([this, &dispatcher, type] { addCase(dispatcher, type); });
  };
  if (operation.onlyRelativesOf)
    flow.watchRelatives(receiver, *operation.onlyRelativesOf, offer);
  else
    flow.watch(receiver, offer);
}

void Specialiser::addCase(Dispatcher& dispatcher, Type type) {
  Function& function = *dispatcher.function;
  const Operation& operation = dispatcher.operation;
  SmallVector<Value*, 8> arguments = argumentsOf(function);
  Block* block = function.addBlock();
  dispatcher.cases[type] = block;
  Emitter emitter(*this, function);
  // What is inlined here is no instance's cause, so growth through it would go unseen.
  emitter.inlinesCalls = !isWatchedForGrowth(type);
  emitter.moveToEnd(*block);
  Value*& receiver = operation.variable ? arguments.emplace_back(emitter.metatype(operation.variable))
                                        : arguments[operation.receiver];
  if (mentionsDeep(type) && !isa<BoxType>(receiver->type)) type = generaliser->open(emitter, receiver, type);
  receiver = emitter.contentsOf(receiver, type,
                                !operation.variable && function.type->flags[operation.receiver].isOwned);
  operation.emitCase(emitter, arguments);
  removeLeftovers(types, *block);
  scan(*block);
}

void Specialiser::closeDispatcher(Dispatcher& dispatcher) {
  Function& function = *dispatcher.function;
  Emitter emitter(*this, function);
  emitter.inlinesCalls = false;
  SmallVector<Value*, 8> arguments = argumentsOf(function);

  Block* otherwise = nullptr;
  if (dispatcher.operation.emitFallback) {
    otherwise = function.addBlock();
    emitter.moveToEnd(*otherwise);
    dispatcher.operation.emitFallback(emitter, arguments);
  } else if (!dispatcher.cases.empty()) {
    otherwise = dispatcher.cases.back().second;
  }
  SmallVector<uint64_t> ids;
  SmallVector<Block*> successors;
  for (auto [type, block] : dispatcher.cases) {
    if (block == otherwise) continue;
    ids.push_back(program.runtimeTypes.find(type)->second.id);
    successors.push_back(block);
  }
  successors.push_back(otherwise);

  emitter.moveToEnd(function.entry());
  if (ids.empty()) {
    function.inlining = sil::Inlining::Transparent;
    if (otherwise)
      emitter.br(*otherwise);
    else
      emitter.emit(Opcode::Unreachable, nullptr);
    return;
  }
  Type variable = dispatcher.operation.variable;
  Value* id = emitter.emit(Opcode::TypeId, types.builtinInteger(32),
                           variable ? emitter.metatype(variable) : arguments[dispatcher.operation.receiver]);
  emitter.emit(Opcode::SwitchValue, nullptr, id, {.cases = function.arena.copy(ids)}, successors);
}

// MARK: Class methods

sil::Slot& Specialiser::slot(sil::Ref member, Substitutions substitutions, Type receiver) {
  substitutions = types.intern(substitutions);
  sil::Slot*& slot = slotFor[{member.decl, member.key().second, substitutions.data(), receiver}];
  if (!slot)
    slot = slots
               .emplace_back(std::make_unique<sil::Slot>(member, substitutions, receiver,
                                                         concreteType(member, substitutions)))
               .get();
  return *slot;
}

void Specialiser::noteClassMethod(Inst& inst) {
  sil::Slot* slot = inst.slot;
  slotUsers.insert(inst.block->function);
  if (!usedSlots.insert(slot).second) return;
  flow.watch(slot->receiver, [this, slot](Type classType) {
    schedule([this, slot, classType] {
      Function& target = targetOf(*slot, classType);
      slot->targets[classType] = &target;
      reach(target);
    });
  });
}

Function& Specialiser::targetOf(const sil::Slot& slot, Type classType) {
  auto implementation = [this, &slot](Type exact) -> Function& {
    return instance(lowering.implementation(slot.member, slot.substitutions, exact));
  };
  if (!mentionsDeep(classType)) return implementation(classType);
  Purpose purpose{sil::symbolName(sema, slot.member) + ".fromSelf", SmallVector<Type, 4>(slot.substitutions)};
  purpose.types.push_back(classType);
  return generaliser->fromSelf(purpose, slot.type, classType, implementation);
}

unsigned Specialiser::vtableIndex(sil::Ref member) {
  NominalDecl& owner = *sema.nominalOf(member.decl->parent);
  ArrayRef<sil::Ref> own = lowering.newSlots(owner);
  size_t index = llvm::find(own, member) - own.begin();
  for (Type base = sema.superclassOf(owner); base; base = sema.superclassOf(*base->nominal()))
    index += lowering.newSlots(*base->nominal()).size();
  return index;
}

Function& Specialiser::dispatchOverTargets(const sil::Slot& slot) {
  Instance& instance = declare(slot.type);
  instance.stem = sil::symbolName(sema, slot.member) + ".dispatch";
  SmallVector<Type, 4> nameTypes(slot.substitutions);
  nameTypes.push_back(slot.receiver);
  instance.nameTypes = types.intern(nameTypes);
  reached.push_back(&instance);

  Function& function = *instance.function;
  function.isThunk = true;
  function.addEntry();
  auto self = static_cast<unsigned>(slot.type->params().size() - 1);
  Dispatcher& dispatcher = dispatchers.emplace_back(&function, Operation{self});
  Emitter emitter(*this, function);
  emitter.inlinesCalls = false;
  DenseMap<Function*, Block*> blocks;
  for (auto [classType, target] : slot.targets) {
    Block*& block = blocks[target];
    if (!block) {
      block = function.addBlock();
      emitter.moveToEnd(*block);
      emitter.forward(*target, argumentsOf(function));
    }
    dispatcher.cases[classType] = block;
  }
  return function;
}

Function* Specialiser::closeSlot(sil::Slot& slot) {
  // A later increment cannot know the targets, but it can call their dispatcher by name.
  bool hasChoice = prebuilt.increment || !llvm::all_equal(llvm::make_second_range(slot.targets));
  bool isGeneric = slot.substitutions.size() > sema.signatureOf(slot.member.decl->parent).params.size();
  if (hasChoice && !prebuilt.increment && !isGeneric && slot.type->traits.coroutine == Coroutine::None) {
    slot.index = vtableIndex(slot.member);
    for (auto [classType, target] : slot.targets)
      setEntry(program.runtimeTypes[classType].vtable, slot.index, *target);
    return nullptr;
  }
  Function* callee = hasChoice || slot.targets.empty() ? nullptr : slot.targets.front().second;
  return callee && callee->type == slot.type ? callee : &dispatchOverTargets(slot);
}

void Specialiser::closeSlots() {
  DenseMap<sil::Slot*, Function*> callees;
  for (std::unique_ptr<sil::Slot>& slot : slots) {
    if (!usedSlots.contains(slot.get())) continue;
    if (Function* callee = closeSlot(*slot))
      callees[slot.get()] = callee;
    else
      program.slots.push_back(std::move(slot));
  }
  for (Function* user : slotUsers) {
    for (Block& block : user->blocks) {
      for (Inst& inst : block.insts) {
        Function* callee = inst.opcode == Opcode::ClassMethod ? callees.lookup(inst.slot) : nullptr;
        if (!callee) continue;
        inst.opcode = Opcode::FunctionRef;
        inst.setOperands({});
        static_cast<sil::Payload&>(inst) = {.function = callee};
      }
    }
    user->blocks.pack();
  }
}

// MARK: Type ids

void Specialiser::numberRuntimeTypes() {
  if (deep) deep->isRepresenting = true;  // So that superclasses are shapes.
  SetVector<Type> all;
  all.insert_range(flow.dynamicTypes());
  all.insert_range(testedClasses);
  SmallVector<Type> roots;
  DenseMap<Type, SmallVector<Type, 2>> subclasses;
  for (size_t index = 0; index < all.size(); ++index) {
    Type type = all[index];
    Type superclass = types.superclassOf(type);
    (superclass ? subclasses[superclass] : static_cast<SmallVectorImpl<Type>&>(roots)).push_back(type);
    if (superclass) all.insert(superclass);
  }

  auto number = [&](auto& recurse, Type type) -> void {
    auto id = static_cast<unsigned>(program.runtimeTypes.size());
    program.runtimeTypes[type] = {.type = type,
                                  .id = id,
                                  .deallocator = deallocators.lookup(type),
                                  .vtable = records.vtables.lookup(type)};
    for (Type subclass : subclasses.lookup(type)) recurse(recurse, subclass);
    program.runtimeTypes[type].lastSubclassId = program.runtimeTypes.size() - 1;
  };
  for (Type root : roots) number(number, root);
}

}  // namespace apus::mono
