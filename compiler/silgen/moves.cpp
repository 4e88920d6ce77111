// Values that cannot be copied. Lowering copies them as it would any other, and check/moves.cpp then turns
// each copy into a move or a borrow, or reports it. So a variable of such a type always has memory, and what
// is read from memory is always a copy.
#include "silgen/emitter.h"

namespace apus::silgen {

Managed Emitter::move(Managed value) {
  return own(builder.emit(Opcode::MoveValue, value.type(), take(value)));
}

// A function value borrows all its arguments, so that its type can be generic. To hand one over, the caller
// forgets it after the call, and the callee begins by making an alias.
Value* Emitter::handOver(Managed argument) {
  if (!isNoncopyable(argument.type())) return argument.value;
  Value* value = take(argument);
  pushCleanup(Opcode::ForgetValue, value);
  return value;
}

bool forbidsImplicitCopies(const ParamDecl& param, Passing passing) {
  if (isInLibrary(param)) return false;
  if (param.name == "self") return passing == Passing::Borrowing && param.parent->has(Modifier::Borrowing);
  return param.passing == passing && param.needsExplicitCopy && !param.isImplicit;
}

// The library's functions do not all take ownership where Swift's do, so only the plain cases count.
void forEachKeptOperand(Sema& sema, Expr& expr, function_ref<void(Expr*&)> action) {
  if (auto* array = dyn_cast<ArrayLiteralExpr>(&expr); array && !array->isImplicit)
    llvm::for_each(array->elements, action);
  auto* call = dyn_cast<InvokeExpr>(&expr);
  if (!call) return;
  Decl& callee = *call->callee;
  bool isOurs = isInLibrary(callee);
  if (isOurs ? callee.name == "makeIterator" : callee.has(Modifier::Consuming)) action(call->self);
  bool keepsAll =
      isa<EnumCaseDecl>(callee) ||
      (isOurs ? callee.name == "append" && sema.nominalOf(callee.parent) == sema.known(Known::Array)
              : callee.name == "init");
  for (auto [param, argument] : llvm::zip(paramsOf(callee), call->arguments))
    if (keepsAll ? param->passing != Passing::Borrowing : !isOurs && param->passing == Passing::Consuming)
      action(argument);
}

void Emitter::noteBorrowing(ParamDecl& param, Value* value) {
  if (forbidsImplicitCopies(param, Passing::Borrowing) && !isNoncopyable(value->type))
    onlyBorrowed[value] = &param;
}

void Emitter::checkReinterpretation(Type from, Type to) {
  if (!from->contains(TypeKind::Function)) return;
  for (auto [part, other] : llvm::zip(from->children, to->children)) checkReinterpretation(part, other);
  const auto* have = dyn_cast<FunctionType>(from);
  const auto* want = dyn_cast<FunctionType>(to);
  if (!have || !want) return;
  for (auto [param, given, wanted] : llvm::zip(have->params(), have->flags, want->flags))
    if (given.isConsuming != wanted.isConsuming && isNoncopyable(param))
      diagnostics.error(builder.loc, "this function {0} its '{1}', but one that {2} it is needed",
                        given.isConsuming ? "consumes" : "borrows", param,
                        wanted.isConsuming ? "consumes" : "borrows");
}

// As with swiftc, `_ = x` ends a variable's value, and leaves a constant's alone.
void Emitter::emitDiscarded(Expr& value) {
  auto* root = dyn_cast<StorageExpr>(&value);
  while (root && root->base && sema.hasStorage(*root->decl) && !root->base->type->isClass())
    root = dyn_cast<StorageExpr>(root->base);
  auto* variable = root && !root->base ? cast<VarDecl>(root->decl) : nullptr;
  auto* param = dyn_cast_or_null<ParamDecl>(variable);
  bool canChange = variable && (!isConstant(*variable) || (param && param->passing == Passing::Consuming));
  if (!canChange || !variable->parent || !isNoncopyable(typeOf(value))) return emitIgnored(value);
  Scope scope(*this);
  move(emit(value));
}

SmallVector<Managed, 4> Emitter::takeApart(Managed whole) {
  Type type = whole.type();
  size_t count = type->nominal() ? sema.storedProperties(*type->nominal()).size() : type->children.size();
  SmallVector<Managed, 4> parts;
  for (unsigned index = 0; index < count; ++index) {
    Value* part = builder.project(whole.value, index);
    parts.push_back(isTrivial(part->type) ? Managed{part}
                                          : own(builder.emit(Opcode::AliasValue, part->type, part)));
  }
  builder.emit(Opcode::ForgetValue, nullptr, take(whole));
  return parts;
}

void Emitter::bindLent(VarDecl& variable, Value* address) {
  Value* mark = markUninitialised(address, variable, Mark::Lent);
  bindings[&variable] = {mark};
  pushCleanup([this, mark] { initState(mark, InitEvent::Return); });
}

// The name is there for the move check to blame.
void Emitter::bindBorrowed(VarDecl& variable, Value* value) {
  bindings[&variable] = {value};
  builder.emit(Opcode::DebugValue, nullptr, value, {.decl = &variable});
}

static bool onlyReturns(const BlockStmt& body, const VarDecl& variable) {
  auto* only = body.statements.size() == 1 ? dyn_cast<ReturnStmt>(body.statements[0]) : nullptr;
  auto* value = only && only->value ? dyn_cast<StorageExpr>(&withoutConversions(*only->value)) : nullptr;
  return value && value->decl == &variable && only->loc != value->loc;
}

// A `var` should be the only holder of its value, so that it can be changed in place. As in swiftc, a case
// that only says `return` and what it has bound takes that too.
bool Emitter::consumesSubject(SwitchStmt& stmt) {
  bool isMoveOnly = isNoncopyable(typeOf(*stmt.subject));
  bool consumes = isMoveOnly && !isa<StorageExpr, ForceExpr>(stmt.subject);
  for (CaseClause& clause : stmt.cases)
    for (CaseItem& item : clause.items)
      forEachVariable(*item.pattern, [&](VarDecl& each) {
        if (each.isLet && !(isMoveOnly && onlyReturns(*clause.body, each))) return;
        Type type = lowering.storedType(each);
        consumes |= isMoveOnly ? isNoncopyable(type) : !isTrivial(type);
      });
  return consumes;
}

void Emitter::bindMatched(Pattern& pattern, Managed value) {
  if (auto* binding = dyn_cast<VariablePattern>(&pattern)) return bind(*binding->variable, own(take(value)));
  // What has no name is destroyed in its turn among the variables.
  if (isa<WildcardPattern>(pattern)) own(take(value));
  if (auto* typed = dyn_cast<TypedPattern>(&pattern)) return bindMatched(*typed->pattern, value);
  if (auto* enumCase = dyn_cast<EnumCasePattern>(&pattern); enumCase && enumCase->payload)
    return bindMatched(*enumCase->payload, payloadOf(value, *enumCase->enumCase));
  if (auto* tuple = dyn_cast<TuplePattern>(&pattern))
    for (auto [element, part] : llvm::zip(tuple->elements, destructure(value)))
      bindMatched(*element.pattern, part);
  if (auto* test = dyn_cast<CastPattern>(&pattern); test && test->pattern)
    bindMatched(*test->pattern,
                payloadOf(tryCast(value.value, lowering.lower(test->target)), builder.someCase()));
}

void Emitter::emitValueDestructor(NominalDecl& nominal) {
  if (nominal.isEnum()) {
    Value* value = take(parameters[0]);
    for (EnumCaseDecl* enumCase : sema.casesOf(nominal)) {
      if (enumCase->params.empty()) continue;
      Block& other = newBlock();
      requireCase(value, *enumCase, other);
      builder.destroy(builder.enumData(Opcode::TakeEnumData, value, *enumCase));
      emitReturn(voidValue());
      enter(other);
    }
    builder.emit(Opcode::ForgetValue, nullptr, value);
  } else if (!source) {
    for (Managed part : takeApart(parameters[0])) discard(part);
  } else {
    if (const LocalVariable* local = lowering.locals.find(*self); local && local->isBoxed)
      diagnostics.error(source->loc, "a closure that can outlive this 'deinit' captures 'self'");
    Value* memory = builder.allocStack(parameters[0].type(), self);
    Value* mark = markUninitialised(memory, *self, Mark::DyingSelf);
    builder.storeInit(take(parameters[0]), mark);
    bindings[self] = {mark};
    pushCleanup(Opcode::DeallocStack, memory);
    for (size_t index = sema.storedProperties(nominal).size(); index-- > 0;)
      pushCleanup(Opcode::DestroyAddr, builder.project(mark, index));
    emit(*source->body);
  }
  if (isReachable()) emitReturn(voidValue());
}

Value* Emitter::allocBox(VarDecl& variable) {
  Type type = lowering.boxType(variable);
  return isa<BoxType>(type) ? builder.allocBox(type->children[0], &variable)
                            : builder.emit(Opcode::AllocRef, type);
}

Value* Emitter::projectBox(Value* box) {
  if (isa<BoxType>(box->type)) return builder.projectBox(box);
  return builder.refElementAddr(box, *sema.storedProperties(*box->type->nominal()).front());
}

}  // namespace apus::silgen
