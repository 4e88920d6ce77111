// Calls: their dispatch, and what happens when they throw.
#include "sema/decls/state.h"
#include "silgen/emitter.h"

namespace apus::silgen {

namespace {

/// Whether `self` names the class of `member` outright, so that no override can be meant.
bool isExactClass(Sema& sema, Expr* self, Decl& member) {
  auto* named = self ? dyn_cast<TypeExpr>(&withoutConversions(*self)) : nullptr;
  NominalDecl* nominal =
      named && isa<NominalType>(named->type->children[0]) ? named->type->children[0]->nominal() : nullptr;
  return nominal && nominal == sema.nominalOf(member.parent);
}

bool passesThrowingFunction(InvokeExpr& call) {
  return llvm::any_of(call.arguments, [](Expr* argument) {
    Type type = withoutConversions(*argument).type;
    const auto* function = dyn_cast<FunctionType>(type);
    return function ? function->traits.throws : type->contains(TypeKind::Function);
  });
}

/// Whether `call` is `precondition(false)`, or `assert(false)` in a build that checks it.
bool alwaysFails(InvokeExpr& call, const Options& options) {
  Name name = call.callee->name;
  if (name != "precondition" && (name != "assert" || options.isOptimising())) return false;
  Expr* condition = isInLibrary(*call.callee) && !call.arguments.empty()
                        ? resultOfAutoclosure(*call.arguments[0])
                        : nullptr;
  auto* literal = dyn_cast_or_null<BooleanLiteralExpr>(condition);
  return literal && !literal->value;
}

}  // namespace

Type Emitter::substitute(Type type, Substitutions substitutions) {
  return function.signature->reduce(types.substitute(lowering.lower(type), substitutions));
}

Substitutions Emitter::lower(Substitutions substitutions) {
  if (llvm::none_of(substitutions, [](Type type) { return type->contains(TypeKind::DynamicSelf); }))
    return substitutions;
  return types.intern(llvm::map_to_vector<4>(substitutions, [&](Type type) { return lowering.lower(type); }));
}

const FunctionType* Emitter::spreadType(const Target& target) {
  const FunctionType* type = lowering.typeOf(target.ref);
  if (llvm::none_of(type->params(), llvm::IsaPred<PackExpansionType>)) return type;
  return cast<FunctionType>(types.substitute(type, allSubstitutions(target.ref, target.substitutions)));
}

Managed Emitter::emitInvoke(InvokeExpr& invocation) {
  Decl& callee = *invocation.callee;
  if (invocation.isDelegation) return emitDelegation(invocation, false);
  if (shortCircuitedOperand(invocation)) return emitShortCircuit(invocation);
  if (callee.attribute("_builtin")) return emitBuiltin(invocation);

  Scope scope(*this);
  Type type = typeOf(invocation);
  if (auto* enumCase = dyn_cast<EnumCaseDecl>(&callee)) {
    if (invocation.self) emitIgnored(*invocation.self);
    return scope.finish(makeCase(type, *enumCase, emitValues(invocation.arguments)));
  }

  Target target{calledEntry(callee), lower(invocation.substitutions)};
  Expr* receiver = invocation.self;
  target.dispatch = dispatchFor(target.ref, receiver, invocation.isSuper);
  if (target.dispatch == Dispatch::VTable && isExactClass(sema, receiver, callee))
    target.dispatch = Dispatch::Direct;
  const FunctionType* calleeType = lowering.typeOf(target.ref);
  auto arguments = emitArguments(receiver, invocation.arguments, spreadType(target));
  if (!invocation.self && callee.isMember()) {
    Type self = substitute(calleeType->params().back(), target.substitutions);
    arguments.push_back({builder.emit(Opcode::Metatype, self)});
  }
  // Our library's operators may consume an operand that Swift's only borrow.
  if (!onlyBorrowed.empty() && cast<FuncDecl>(callee).isOperator && isInLibrary(callee))
    for (Managed& argument : arguments) argument = copyIfOnlyBorrowed(argument);
  // It may also rethrow what an async sequence throws, or a requirement of an `@rethrows` protocol.
  auto isSource = [&](const Requirement& each) {
    return each.protocol && isRethrowing(sema, *each.protocol);
  };
  bool canThrow = !cast<FuncDecl>(callee).effects.rethrows || calleeType->traits.isAsync ||
                  passesThrowingFunction(invocation) ||
                  llvm::any_of(sema.signatureOf(&callee).requirements, isSource);
  Managed result = call(target, arguments, canThrow);
  if (alwaysFails(invocation, sema.context.options)) {
    builder.emit(Opcode::Unreachable, nullptr);
    ensureBlock();
  }
  return scope.finish(coerce(result, type));
}

Managed Emitter::emitCall(CallExpr& expr) {
  Scope scope(*this);
  auto operands = llvm::map_to_vector<8>(expr.arguments, [](Argument& each) { return each.value; });
  if (auto* closure = dyn_cast<ClosureExpr>(expr.callee)) {
    if (isa<PackExpansionType>(expr.type)) return scope.finish(emitPackMap(*closure, operands, typeOf(expr)));
    if (!closure->opens.empty() && isPackParam(closure->opens[0]))
      return scope.finish(coerce(emitPackTurn(*closure, operands), typeOf(expr)));
    Target target = closureTarget(*closure);
    return scope.finish(coerce(call(target, emitArguments(nullptr, operands, nullptr)), typeOf(expr)));
  }
  Value* callee = emitLent(*expr.callee, operands).value;
  return scope.finish(coerce(apply(callee, emitArguments(nullptr, operands, nullptr), true), typeOf(expr)));
}

Managed Emitter::emitPackMap(ClosureExpr& closure, ArrayRef<Expr*> packs, Type result) {
  Ref ref = closureTarget(closure).ref;
  sil::Function& element = lowering.declare(ref);
  auto arguments = emitArguments(nullptr, packs, nullptr);
  SmallVector<Type, 8> params(element.type->params());
  for (auto [param, pack] : llvm::zip(params, arguments)) param = pack.type();
  addCaptures(*lowering.locals.functionOf(*closure.function), arguments);

  SmallVector<Type, 8> substitutions(allSubstitutions(ref, {}));
  llvm::append_range(substitutions, element.opened.drop_back(closure.opens.size()));
  Type type =
      types.function(params, element.type->flags, result, element.type->traits, element.type->thrown());
  sil::Payload payload{.index = static_cast<unsigned>(packs.size()),
                       .function = &element,
                       .substitutions = types.intern(substitutions)};
  return apply(builder.emit(Opcode::PackMap, type, {}, payload), arguments, true);
}

Managed Emitter::emitPackTurn(ClosureExpr& closure, ArrayRef<Expr*> elements) {
  Ref ref = closureTarget(closure).ref;
  sil::Function& pattern = lowering.declare(ref);
  auto arguments = emitArguments(nullptr, elements, nullptr);
  addCaptures(*lowering.locals.functionOf(*closure.function), arguments);

  // Just before the closure's packs, the loop has opened a type for the element of each.
  ArrayRef<Type> outer = pattern.opened.drop_back(closure.opens.size());
  SmallVector<Type, 8> substitutions(allSubstitutions(ref, {}));
  llvm::append_range(substitutions, outer);
  llvm::append_range(substitutions, outer.take_back(closure.opens.size()));
  return apply(builder.functionRef(pattern, substitutions), arguments, true);
}

Managed Emitter::makeCase(Type type, EnumCaseDecl& enumCase, ArrayRef<Managed> payload) {
  if (payload.empty()) return own(builder.makeEnum(type, enumCase));
  Type stored = function.signature->reduce(types.caseStorageType(type, enumCase));
  const auto* boxType = dyn_cast<BoxType>(stored);
  Type contents = boxType ? boxType->inner() : stored;
  auto values = llvm::map_to_vector<4>(payload, [&](Managed each) { return take(each); });
  Value* value = values.size() == 1 ? values[0] : builder.aggregate(contents, values);
  if (boxType) {
    Value* box = builder.allocBox(contents);
    builder.storeInit(value, builder.projectBox(box));
    value = box;
  }
  return own(builder.makeEnum(type, enumCase, value));
}

bool Emitter::replaces(Decl& decl) const {
  return !function.isThunk && lowering.originalOf(*function.ref.decl) == &decl;
}

Value* Emitter::dynamicFunctionRef(Ref ref, Substitutions substitutions) {
  // A declaration's own synthesised accessors, and its replacement, mean the original.
  bool isPrevious = replaces(*ref.decl);
  bool isOwn = !source && !function.isThunk && function.ref.decl == ref.decl;
  sil::Function& callee = lowering.declare(isPrevious || isOwn ? ref : lowering.replacementOf(ref));
  auto* reference = cast<sil::Inst>(builder.functionRef(callee, substitutions));
  if (objc::isObjC(sema, *ref.decl)) return reference;
  reference->member = isPrevious ? function.ref : ref;
  reference->flag = isPrevious;
  return reference;
}

// A nested function has the generic parameters of the one that calls it, and perhaps more of its own.
Substitutions Emitter::allSubstitutions(Ref ref, Substitutions own) {
  const LocalFunction* local = lowering.locals.functionOf(*ref.decl);
  if (!local) return own;
  SmallVector<Type, 8> all(local->signature->identity.drop_back(own.size()));
  for (Type& param : all) param = function.signature->reduce(param);
  llvm::append_range(all, own);
  return types.intern(all);
}

Value* Emitter::functionRef(Ref ref, Substitutions substitutions) {
  if (ref.decl->has(Modifier::Dynamic)) return dynamicFunctionRef(ref, substitutions);
  sil::Function& callee = lowering.declare(ref);
  SmallVector<Type, 8> all(allSubstitutions(ref, substitutions));
  llvm::append_range(all, callee.opened);
  return builder.functionRef(callee, all);
}

Managed Emitter::call(const Target& target, ArrayRef<Managed> given, bool canThrow) {
  SmallVector<Managed, 8> arguments(given);
  if (target.dispatch == Dispatch::Direct || replaces(*target.ref.decl)) {
    if (const LocalFunction* local = lowering.locals.functionOf(*target.ref.decl))
      addCaptures(*local, arguments);
    return apply(functionRef(target.ref, target.substitutions), arguments, canThrow);
  }

  if (target.dispatch >= Dispatch::Message) return send(target, arguments, canThrow);

  sil::Payload method{.member = target.ref, .substitutions = types.intern(target.substitutions)};
  const FunctionType* declared = lowering.typeOf(target.ref);
  if (target.dispatch == Dispatch::Witness) {
    Type type = substitute(declared, method.substitutions);
    return apply(builder.emit(Opcode::WitnessMethod, type, {}, method), arguments, canThrow);
  }

  method.decl = target.ref.decl;
  method.member = lowering.slotOf(target.ref);
  if (method.member != target.ref) {
    Substitutions inherited =
        lowering.substitutionsFor(*method.member.decl, *target.ref.decl, target.substitutions);
    method.substitutions = types.intern(
        llvm::map_to_vector<4>(inherited, [&](Type each) { return function.signature->reduce(each); }));
  }
  const auto* type = cast<FunctionType>(substitute(lowering.typeOf(method.member), method.substitutions));
  arguments.back() = convert(arguments.back(), type->params().back());
  Value* callee = builder.emit(Opcode::ClassMethod, type, arguments.back().value, method);
  Managed result = apply(callee, arguments, canThrow && declared->traits.throws);
  if (method.member == target.ref) return result;
  return convert(result, substitute(declared->result(), target.substitutions));
}

Managed Emitter::callLibrary(StringRef name, Substitutions substitutions, ArrayRef<Managed> arguments) {
  return call({{&sema.libraryDecl(name)}, substitutions}, arguments);
}

Managed Emitter::apply(Value* callee, ArrayRef<Managed> arguments, bool canThrow) {
  const auto* type = cast<FunctionType>(callee->type);
  if (arguments.size() != type->params().size())
    internalError(message("a call of {0} has {1} arguments", callee->type, arguments.size()));
  SmallVector<Managed, 8> coerced;
  for (auto [argument, param] : llvm::zip(arguments, type->params()))
    coerced.push_back(coerce(argument, param));
  SmallVector<Value*, 8> operands{callee};
  for (auto [argument, flags] : llvm::zip(coerced, type->flags))
    operands.push_back(flags.isOwned       ? take(argument)
                       : flags.isConsuming ? handOver(argument)
                                           : argument.value);

  if (type->traits.coroutine != Coroutine::None) {
    Value* yielded = builder.emit(Opcode::BeginApply, type->result(), operands);
    pushCleanup(Opcode::EndApply, yielded);
    return {yielded};
  }

  Value* result = nullptr;
  if (type->traits.throws && canThrow && handler) {
    Block& returned = newBlock();
    Block& threw = newBlock();
    builder.tryApply(callee, ArrayRef(operands).drop_front(), returned, threw);
    enter(threw);
    emitThrow(threw.arguments[0]);
    enter(returned);
    result = returned.arguments[0];
  } else {
    result = builder.apply(callee, ArrayRef(operands).drop_front());
  }
  if (!types.isUninhabited(result->type)) return own(result);
  builder.emit(Opcode::Unreachable, nullptr);
  ensureBlock();
  return {result};
}

}  // namespace apus::silgen
