// Local variables, and the closures that capture them.
#include "silgen/emitter.h"

namespace apus::silgen {

void Emitter::emitBinding(PatternBindingDecl& binding) {
  if (!binding.variables.empty() && binding.variables[0]->isComputed()) return;
  if (binding.initialValue) {
    Managed initial = emitScoped(*binding.initialValue);
    if (!binding.isImplicit && !binding.variables.empty() && onlyBorrowed.contains(initial.value))
      initial = own(take(initial));
    if (binding.variables.empty() && isNoncopyable(initial.type())) initial = move(initial);
    return distribute(*binding.pattern, initial,
                      [&](VarDecl& variable, Managed value) { bind(variable, value); });
  }
  for (VarDecl* variable : binding.variables) {
    if (const LocalVariable* local = lowering.locals.find(*variable)) {
      bool isMovable = !local->isBoxed && isNoncopyable(lowering.storedType(*variable));
      allocate(*variable, isMovable ? Mark::Movable : local->isConsumed ? Mark::Consumable : Mark::Variable);
    } else {
      bindings[variable] = {markUninitialised(globalAddress(*variable), *variable, Mark::Variable)};
      globalsWithoutValues.push_back(variable);
    }
  }
}

void Emitter::bind(VarDecl& variable, Managed value) {
  Type type = lowering.storedType(variable);
  value = isa<ReferenceStorageType>(type) ? toStorage(value, type) : coerce(value, type);
  const LocalVariable* local = lowering.locals.find(variable);
  if ((local || isa<ParamDecl>(variable)) && isNoncopyable(type)) {
    bool isBoxed = local && local->isBoxed;
    if (!value.isOwned() && (isa<ParamDecl>(variable) || isMatchingBorrowed)) {
      bindBorrowed(variable, value.value);
      if (!isBoxed) return;
    }
    Value* initial = take(value);
    return builder.storeInit(initial,
                             allocate(variable, isBoxed ? std::nullopt : std::optional(Mark::Movable)));
  }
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
  } else if (!isConstant(variable) || local->isConsumed || (value.isOwned() && keepsInMemory(type))) {
    Value* initial = take(value);
    return builder.storeInit(
        initial, allocate(variable, local->isConsumed ? std::optional(Mark::Consumable) : std::nullopt));
  }
  bindings[&variable] = {value.value};
  // The name tells check/constants.cpp that this is a global.
  if (local && local->isPromotedGlobal)
    builder.emit(Opcode::DebugValue, nullptr, value.value, {.decl = &variable});
  else if (variable.name)
    nameValue(value.value, variable);
}

void Emitter::nameValue(Value* value, VarDecl& variable) {
  if (sema.context.options.debugInfo || showsAll(*function.ref.decl))
    builder.emit(Opcode::DebugValue, nullptr, value, {.decl = &variable});
}

void Emitter::bindParameter(VarDecl& variable, Managed argument) {
  if (!argument.value->isAddress) {
    bind(variable, argument);
    return noteBorrowing(cast<ParamDecl>(variable), argument.value);
  }
  bindings[&variable] = {argument.value};
  nameValue(argument.value, variable);
  const LocalVariable* local = lowering.locals.find(variable);
  if ((local && local->isConsumed) || isNoncopyable(argument.type())) bindLent(variable, argument.value);
}

Value* Emitter::allocate(VarDecl& variable, std::optional<Mark> mark) {
  Type type = lowering.storedType(variable);
  const LocalVariable* local = lowering.locals.find(variable);
  Value* box = local && local->isBoxed ? allocBox(variable) : nullptr;
  Value* memory = box ? projectBox(box) : builder.allocStack(type, &variable);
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
        builder.emit(isa<BoxType>(box->type) ? Opcode::DeallocBox : Opcode::DeallocRef, nullptr, box);
        builder.br(done);
      });
      builder.condBr(initState(address, InitEvent::IsComplete), ifFull, otherwise);
      enter(done);
    });
  }
  return address;
}

Value* Emitter::markUninitialised(Value* memory, VarDecl& variable, Mark mark) {
  if (mark >= Mark::Movable && mark <= Mark::DyingSelf) sharesUnwinding = false;
  return builder.emit(Opcode::MarkUninitialized, memory->type, memory,
                      {.index = static_cast<unsigned>(mark), .decl = &variable});
}

Value* Emitter::initState(Value* mark, InitEvent event, bool flag) {
  return builder.emit(Opcode::InitState, types.builtinInteger(1), mark,
                      {.flag = flag, .index = static_cast<unsigned>(event)});
}

Binding Emitter::bindingOf(VarDecl& variable) {
  if (auto found = bindings.find(&variable); found != bindings.end()) return found->second;
  diagnostics.error(builder.loc, "'{0}' is not yet declared where this closure captures it", variable.name)
      .note(variable.loc, "'{0}' is declared here", variable.name);
  Value* box = allocBox(variable);
  return {projectBox(box), box};
}

void Emitter::bindCaptures(const LocalFunction& local, ArrayRef<Managed> arguments) {
  for (auto [variable, argument] : llvm::zip(local.captures, arguments)) {
    bool isBox = lowering.locals.captureOf(*variable) == Capture::Box;
    Value* value = isBox ? projectBox(argument.value) : argument.value;
    if (lowering.locals.captureOf(*variable) == Capture::Pointer)
      value = builder.emit(Opcode::PointerToAddress, lowering.storedType(*variable), value);
    bindings[variable] = {value, isBox ? argument.value : nullptr};
    bool isMovable = !isBox && isNoncopyable(value->type);
    if (isMovable && !value->isAddress) {
      bindBorrowed(*variable, value);
      continue;
    }
    nameValue(value, *variable);
    if (isMovable) bindLent(*variable, value);
  }
}

Value* Emitter::lendProperties(const LocalFunction& local) {
  if (!init.mark || init.isDelegating || !local.closure || local.closure->isEscaping ||
      !local.key->isImplicit)
    return nullptr;
  auto properties = propertiesReadBy(sema, *local.closure->function, *self);
  if (!properties) return nullptr;
  ArrayRef<VarDecl*> fields = sema.storedProperties(*init.mark->type->nominal());
  for (VarDecl* property : *properties)
    initState(init.object ? builder.refElementAddr(init.mark, *property)
                          : builder.project(init.mark, llvm::find(fields, property) - fields.begin()),
              InitEvent::Capture);
  return cast<sil::Inst>(init.mark)->operand(0);
}

void Emitter::addCaptures(const LocalFunction& local, SmallVectorImpl<Managed>& arguments) {
  for (VarDecl* variable : local.captures) {
    // A named function is blamed where it is declared, and a closure where it is made.
    SaveAndRestore at(builder.loc,
                      local.closure || bindings.contains(variable) ? builder.loc : local.key->loc);
    Binding binding = bindingOf(*variable);
    if (Value* unchecked = variable == self ? lendProperties(local) : nullptr) binding.value = unchecked;
    if (binding.value->as(Opcode::MarkUninitialized)) initState(binding.value, InitEvent::Capture);
    switch (lowering.locals.captureOf(*variable)) {
      case Capture::Value: arguments.push_back(load({{binding.value}})); break;
      case Capture::Address: arguments.push_back({binding.value}); break;
      case Capture::Pointer:
        arguments.push_back({builder.emit(Opcode::AddressToPointer, types.rawPointer(), binding.value)});
        break;
      case Capture::Box: arguments.push_back({binding.box ? binding.box : binding.value}); break;
    }
  }
}

void Emitter::captureGlobals(FuncDecl& function) {
  for (VarDecl* global : globalsWithoutValues)
    if (function.body && mentions(*function.body, *global))
      initState(bindings[global].value, InitEvent::Capture);
}

/// A function could be called from anywhere after its declaration, so that is where it captures.
void Emitter::emitTopLevelCode(ArrayRef<Stmt*> statements) {
  ArrayRef<Decl*> decls = source->file->decls;
  auto declareUpTo = [&](Stmt* next) {
    for (; !decls.empty() && (!next || decls.front()->loc < next->loc); decls = decls.drop_front()) {
      SaveAndRestore at(builder.loc, decls.front()->loc);
      if (auto* function = dyn_cast<FuncDecl>(decls.front()); function && isReachable())
        captureGlobals(*function);
    }
  };
  for (Stmt* stmt : statements) {
    declareUpTo(stmt);
    if (isReachable()) emit(*stmt);
  }
  declareUpTo(nullptr);
}

Target Emitter::closureTarget(ClosureExpr& closure) {
  captureGlobals(*closure.function);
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
