// Initialisers and deinitialisers.
//
// A class's allocator owns the new object, and lends it to each designated initialiser up the hierarchy. One
// that can fail also takes a flag, which is set once the whole object is initialised. If it fails while the
// flag is clear, each initialiser destroys the properties that it set and the allocator frees the memory;
// afterwards, the allocator just releases the object, so `deinit` runs.
#include "silgen/emitter.h"

namespace apus::silgen {

namespace {

bool delegates(FuncDecl& initialiser) {
  return anyExprIn(*initialiser.body,
                   [](Expr& expr) { return isa<InvokeExpr>(expr) && cast<InvokeExpr>(expr).isDelegation; });
}

/// The `super.init()` that checking has put at the end of `body`, if any. Each `return` must reach it too.
Stmt* implicitSuperInit(BlockStmt& body) {
  auto* last = body.statements.empty() ? nullptr : dyn_cast<ExprStmt>(body.statements.back());
  return last && asDelegation(*last->expr) && last->loc == body.closingBrace ? last : nullptr;
}

}  // namespace

void Emitter::emitAllocator(FuncDecl& initialiser) {
  Target target{{&initialiser, Entry::Initializer}, ownSubstitutions()};
  Value* object = builder.emit(Opcode::AllocRef, parameters.back().type()->children[0]);
  SmallVector<Managed, 8> arguments(parameters);
  arguments.back() = {object};
  if (!initialiser.isFailable && !function.type->traits.throws) {
    call(target, arguments);
    return emitReturn(own(object));
  }

  Value* isComplete = temporary(builder.integer(types.builtinInteger(1), 0), [](Value*) {});
  arguments.push_back({isComplete});
  size_t abandon = pushCleanup([this, object, isComplete] {
    Block& done = newBlock();
    auto finishWith = [&](Opcode opcode) -> Block& {
      return outOfLine([&] {
        builder.emit(opcode, nullptr, object);
        builder.br(done);
      });
    };
    Block& release = finishWith(Opcode::DestroyValue);
    Block& free = finishWith(Opcode::DeallocRef);
    builder.condBr(builder.load(Opcode::LoadCopy, isComplete), release, free);
    enter(done);
  });
  Managed outcome = call(target, arguments);
  if (initialiser.isFailable)
    requireCase(outcome.value, builder.someCase(),
                outOfLine([&] { emitReturn(own(builder.none(function.type->result()))); }));
  cancelCleanup(abandon);
  emitReturn(own(object));
}

void Emitter::emitInitialValues(NominalDecl& nominal, function_ref<bool(VarDecl&)> isWanted,
                                function_ref<void(VarDecl&, Managed)> receive) {
  Substitutions substitutions = ownSubstitutions().take_front(sema.signatureOf(&nominal).params.size());
  PatternBindingDecl* previous = nullptr;
  for (VarDecl* property : sema.storedProperties(nominal)) {
    Ref entry{property->binding, Entry::InitialValue};
    if (!entry || property->binding == previous || !isWanted(*property)) continue;
    previous = property->binding;
    Expr* value = lowering.valueOf(entry);
    if (!value || !value->type) continue;
    distribute(*previous->pattern, emitValueOf(entry, substitutions, substitute(value->type, substitutions)),
               receive);
  }
}

void Emitter::emitMemberwise(FuncDecl& initialiser) {
  NominalDecl& nominal = *sema.nominalOf(initialiser.parent);
  Type type = function.type->result();
  DenseMap<VarDecl*, Managed> values;
  for (auto [param, argument] : llvm::zip(initialiser.params, parameters))
    values[sema.memberwiseProperty(*param)] = argument;
  emitInitialValues(
      nominal, [&](VarDecl& property) { return !values.contains(&property); },
      [&](VarDecl& property, Managed value) { values.try_emplace(&property, value); });

  SmallVector<Managed, 8> fields;
  for (VarDecl* property : sema.storedProperties(nominal)) {
    Type stored = substitute(lowering.storedType(*property), ownSubstitutions());
    Managed value = values.lookup(property);
    assert(value.value && "an implicit initialiser exists only if it gives each property a value");
    fields.push_back(isa<ReferenceStorageType>(stored) ? toStorage(value, stored) : coerce(value, stored));
  }
  auto owned = llvm::map_to_vector<8>(fields, [&](Managed each) { return take(each); });
  emitReturn(own(builder.aggregate(type, owned)));
}

void Emitter::initialiseProperties(NominalDecl& nominal) {
  Scope scope(*this);
  emitInitialValues(
      nominal, [](VarDecl&) { return true; },
      [&](VarDecl& property, Managed value) {
        Path path{{.kind = Step::Root, .type = init.mark->type, .root = {init.mark}}};
        addMemory(path, property, ownSubstitutions());
        assign(path, value);
      });
}

// Leaves the builder at the epilogue, which every successful path reaches.
void Emitter::emitInitialiserBody(FuncDecl& initialiser) {
  Destination done = destination(newBlock());
  epilogue = done;
  if (initialiser.isFailable) init.failure = destination(newBlock());
  BlockStmt written = *initialiser.body;
  Stmt* superInit = init.object ? implicitSuperInit(written) : nullptr;
  init.callsSuperImplicitly = superInit != nullptr;
  if (superInit) written.statements = written.statements.drop_back();
  emit(written);
  if (isReachable() && !superInit) initState(init.mark, InitEvent::Return);
  flowInto(*done.block);
  if (superInit) emit(*superInit);
  if (init.failure) {
    Block& succeeded = *builder.block();
    enter(*init.failure.block);
    emitReturn(own(builder.none(function.type->result())));
    builder.moveToEnd(succeeded);
  }
}

void Emitter::emitValueInitialiser(FuncDecl& initialiser) {
  NominalDecl& nominal = *sema.nominalOf(initialiser.parent);
  bindParameters(initialiser);
  // Another module may have properties that this one cannot see. C's structs have none.
  ModuleDecl *home = nominal.file->module, *here = initialiser.file->module;
  bool isForeign = home != here && !here->isLibrary && home->name != "Glibc";
  init.isDelegating = !nominal.isStruct() || isForeign || delegates(initialiser);
  init.mark = allocate(*self, init.isDelegating ? Mark::DelegatingSelf : Mark::StructSelf);
  if (!init.isDelegating) initialiseProperties(nominal);
  emitInitialiserBody(initialiser);
  emitReturn(own(builder.load(Opcode::LoadTake, init.mark)));
}

void Emitter::emitDesignatedInitialiser(FuncDecl& initialiser) {
  NominalDecl& classDecl = *sema.nominalOf(initialiser.parent);
  Type superclass = sema.superclassOf(classDecl);
  if (initialiser.isFailable || function.type->traits.throws)
    init.isComplete = parameters.pop_back_val().value;
  bindParameters(initialiser);
  init.object = parameters.back().value;
  init.mark = markUninitialised(init.object, *self, superclass ? Mark::DerivedSelf : Mark::RootSelf);

  bindings[self] = {init.mark};
  nameValue(init.object, *self);

  std::optional<size_t> abandon;
  if (init.isComplete) abandon = pushCleanup([this, &classDecl] { abandonObject(classDecl); });
  initialiseProperties(classDecl);
  emitInitialiserBody(initialiser);

  if (abandon) cancelCleanup(*abandon);
  emitReturn(voidValue());
}

void Emitter::abandonObject(NominalDecl& classDecl) {
  if (!sema.superclassOf(classDecl)) store(initState(init.mark, InitEvent::IsComplete), init.isComplete);
  Block& done = newBlock();
  Block& partial = outOfLine([&] {
    destroyProperties(classDecl, init.mark);
    builder.br(done);
  });
  builder.condBr(builder.load(Opcode::LoadCopy, init.isComplete), done, partial);
  enter(done);
}

Managed Emitter::requireSuccess(Managed result, bool isForced) {
  return unwrap(result, init.failure && !isForced ? exitTo(init.failure) : nilTrap(!isForced));
}

Managed Emitter::emitDelegation(InvokeExpr& delegation, bool isForced) {
  auto& callee = *cast<FuncDecl>(delegation.callee);
  if (!init.mark || currentDefer) {
    diagnostics.error(delegation.loc, "initializer delegation cannot be nested in a closure or 'defer'");
    return {builder.emit(Opcode::Undef, typeOf(delegation))};
  }
  {
    Scope scope(*this);
    Target target{{&callee, Entry::Allocator}, lower(delegation.substitutions)};
    auto arguments = emitArguments(nullptr, delegation.arguments, spreadType(target));
    if (init.object) {
      callSuperInit(callee, target.substitutions, arguments, isForced);
    } else {
      target.dispatch = lowering.dispatchOf(target.ref);
      arguments.push_back(parameters.back());
      Managed result = call(target, arguments, !callee.effects.rethrows || source->effects.throws);
      if (callee.isFailable) result = requireSuccess(result, isForced);
      builder.emit(Opcode::Assign, nullptr, {take(convert(result, init.mark->type)), init.mark});
    }
  }
  return coerce(voidValue(), typeOf(delegation));
}

void Emitter::callSuperInit(FuncDecl& callee, Substitutions substitutions,
                            SmallVectorImpl<Managed>& arguments, bool isForced) {
  Ref entry{&callee, Entry::Initializer};
  Type flag = types.builtinInteger(1);
  arguments.push_back({init.object});
  if (lowering.typeOf(entry)->params().size() > arguments.size())
    arguments.push_back(
        {init.isComplete ? init.isComplete : temporary(builder.integer(flag, 0), [](Value*) {})});
  initState(init.mark, InitEvent::WillCallSuper, init.callsSuperImplicitly);
  Managed outcome = call({entry, substitutions}, arguments);
  if (callee.isFailable) requireSuccess(outcome, isForced);
  initState(init.mark, InitEvent::DidCallSuper);
  if (init.isComplete) store(builder.integer(flag, APInt(1, 1)), init.isComplete);
}

void Emitter::emitDestroyer(NominalDecl& classDecl) {
  Managed object = parameters[0];
  if (source && source->body) {
    epilogue = destination(newBlock());
    bindParameters(*source);
    emit(*source->body);
    jump(epilogue);
    enter(*epilogue.block);
  }
  if (Type superclass = types.superclassOf(object.type()))
    call({{superclass->nominal(), Entry::Destroyer}, superclass->children}, object);
  destroyProperties(classDecl, object.value);
  emitReturn(voidValue());
}

void Emitter::emitDeallocator(NominalDecl& classDecl) {
  Value* object = parameters[0].value;
  call({{&classDecl, Entry::Destroyer}, ownSubstitutions()}, Managed{object});
  builder.emit(Opcode::DeallocRef, nullptr, take(parameters[0]));
  emitReturn(voidValue());
}

void Emitter::destroyProperties(NominalDecl& classDecl, Value* object) {
  for (VarDecl* property : sema.storedProperties(classDecl))
    if (!isTrivial(lowering.storedType(*property)))
      builder.emit(Opcode::DestroyAddr, nullptr, builder.refElementAddr(object, *property));
}

}  // namespace apus::silgen
