// Local variables, and the closures that capture them.
#include "silgen/emitter.h"

namespace apus::silgen {

void Emitter::emitBinding(PatternBindingDecl& binding) {
  if (!binding.variables.empty() && binding.variables[0]->isComputed()) return;
  if (binding.initialValue) {
    return distribute(*binding.pattern, emitScoped(*binding.initialValue),
                      [&](VarDecl& variable, Managed value) { bind(variable, value); });
  }
  for (VarDecl* variable : binding.variables) {
    if (const LocalVariable* local = lowering.locals.find(*variable)) {
      allocate(*variable, local->isConsumed ? Mark::Consumable : Mark::Variable);
    } else {
      bindings[variable] = {markUninitialised(globalAddress(*variable), *variable, Mark::Variable)};
    }
  }
}

void Emitter::bind(VarDecl& variable, Managed value) {
  Type type = lowering.storedType(variable);
  value = isa<ReferenceStorageType>(type) ? toStorage(value, type) : coerce(value, type);
  const LocalVariable* local = lowering.locals.find(variable);
  if (!local) {
    // Only a parameter that nothing mentions is neither local nor global.
    if (!isa<ParamDecl>(variable)) return builder.storeInit(take(value), globalAddress(variable));
  } else if (local->isPromotedGlobal && !isTrivial(type)) {
    Value* held = take(value);
    auto retire = [this, &variable](Value* last) { builder.storeInit(last, globalAddress(variable)); };
    if (isConstant(variable)) {
      pushCleanup([retire, held] { retire(held); });
    } else {
      held = temporary(held, retire);
      cast<sil::Inst>(held)->decl = &variable;
    }
    bindings[&variable] = {held};
    return;
  } else if (!isConstant(variable) || local->isConsumed) {
    Value* initial = take(value);
    return builder.storeInit(
        initial, allocate(variable, local->isConsumed ? std::optional(Mark::Consumable) : std::nullopt));
  }
  bindings[&variable] = {value.value};
  if (sema.context.options.debugInfo && variable.name)
    builder.emit(Opcode::DebugValue, nullptr, value.value, {.decl = &variable});
}

void Emitter::bindParameter(VarDecl& variable, Managed argument) {
  if (!argument.value->isAddress) return bind(variable, argument);
  bindings[&variable] = {argument.value};
  if (sema.context.options.debugInfo)
    builder.emit(Opcode::DebugValue, nullptr, argument.value, {.decl = &variable});
}

Value* Emitter::allocate(VarDecl& variable, std::optional<Mark> mark) {
  Type type = lowering.storedType(variable);
  const LocalVariable* local = lowering.locals.find(variable);
  Value* box = local && local->isBoxed ? builder.allocBox(type, &variable) : nullptr;
  Value* memory = box ? builder.projectBox(box) : builder.allocStack(type, &variable);
  Value* address = mark ? markUninitialised(memory, variable, *mark) : memory;
  bindings[&variable] = {address, box};

  if (!box) {
    pushCleanup(Opcode::DeallocStack, memory);
    if (!isTrivial(type)) pushCleanup(Opcode::DestroyAddr, address);
  } else if (!mark) {
    pushCleanup(Opcode::DestroyValue, box);
  } else {
    // Nothing else can hold a box that is not full.
    pushCleanup([this, box, address] {
      Block& done = newBlock();
      Block& ifFull = outOfLine([&] {
        builder.destroy(box);
        builder.br(done);
      });
      Block& otherwise = outOfLine([&] {
        builder.emit(Opcode::DestroyAddr, nullptr, address);
        builder.emit(Opcode::DeallocBox, nullptr, box);
        builder.br(done);
      });
      builder.condBr(initState(address, InitEvent::IsComplete), ifFull, otherwise);
      enter(done);
    });
  }
  return address;
}

Value* Emitter::markUninitialised(Value* memory, VarDecl& variable, Mark mark) {
  return builder.emit(Opcode::MarkUninitialized, memory->type, memory,
                      {.index = static_cast<unsigned>(mark), .decl = &variable});
}

Value* Emitter::initState(Value* mark, InitEvent event, bool flag) {
  return builder.emit(Opcode::InitState, types.builtinInteger(1), mark,
                      {.flag = flag, .index = static_cast<unsigned>(event)});
}

Binding Emitter::bindingOf(VarDecl& variable) {
  if (auto found = bindings.find(&variable); found != bindings.end()) return found->second;
  diagnostics.error(builder.loc, "closure captures '{0}' before it is declared", variable.name)
      .note(variable.loc, "'{0}' is declared here", variable.name);
  Value* box = builder.allocBox(lowering.storedType(variable));
  return {builder.projectBox(box), box};
}

void Emitter::bindCaptures(const LocalFunction& local, ArrayRef<Managed> arguments) {
  for (auto [variable, argument] : llvm::zip(local.captures, arguments)) {
    bool isBox = lowering.locals.captureOf(*variable) == Capture::Box;
    Value* value = isBox ? builder.projectBox(argument.value) : argument.value;
    bindings[variable] = {value, isBox ? argument.value : nullptr};
    if (sema.context.options.debugInfo) builder.emit(Opcode::DebugValue, nullptr, value, {.decl = variable});
  }
}

void Emitter::addCaptures(const LocalFunction& local, SmallVectorImpl<Managed>& arguments) {
  for (VarDecl* variable : local.captures) {
    Binding binding = bindingOf(*variable);
    if (binding.value->as(Opcode::MarkUninitialized)) initState(binding.value, InitEvent::Capture);
    switch (lowering.locals.captureOf(*variable)) {
      case Capture::Value: arguments.push_back(load({{binding.value}})); break;
      case Capture::Address: arguments.push_back({binding.value}); break;
      case Capture::Box: arguments.push_back({binding.box ? binding.box : binding.value}); break;
    }
  }
}

Target Emitter::closureTarget(ClosureExpr& closure) {
  for (PatternBindingDecl* binding : closure.captureList) emitBinding(*binding);
  return {{closure.function}};
}

Managed Emitter::emitClosure(ClosureExpr& closure) {
  Target target = closureTarget(closure);
  SmallVector<Managed, 8> captures;
  addCaptures(*lowering.locals.functionOf(*closure.function), captures);

  bool isOnStack = !closure.isEscaping && !captures.empty();
  SmallVector<Value*, 8> operands{functionRef(target.ref, {})};
  for (Managed capture : captures)
    operands.push_back(isOnStack || capture.value->isAddress ? capture.value : take(capture));
  return own(builder.emit(isOnStack ? Opcode::PartialApplyOnStack : Opcode::PartialApply, typeOf(closure),
                          operands));
}

}  // namespace apus::silgen
