// Expressions in general, and those that branch.
#include "silgen/emitter.h"

namespace apus::silgen {

Expr& withoutConversions(Expr& expr) {
  auto* conversion = dyn_cast<ConversionExpr>(&expr);
  return conversion ? withoutConversions(*conversion->operand) : expr;
}

InvokeExpr* asDelegation(Expr& expr) {
  Expr& inner = withoutConversions(expr);
  if (auto* attempt = dyn_cast<TryExpr>(&inner)) return asDelegation(*attempt->operand);
  auto* call = dyn_cast<InvokeExpr>(&inner);
  return call && call->isDelegation ? call : nullptr;
}

Managed Emitter::emit(Expr& expr) {
  SaveAndRestore at(builder.loc, expr.loc ? expr.loc : builder.loc);
  switch (expr.kind) {
    case ExprKind::IntegerLiteral:
    case ExprKind::FloatLiteral:
    case ExprKind::BooleanLiteral:
    case ExprKind::StringLiteral: return emitLiteral(expr, typeOf(expr));
    case ExprKind::ArrayLiteral: return emitArray(cast<ArrayLiteralExpr>(expr));
    case ExprKind::Tuple: {
      SmallVector<Managed, 4> elements;
      for (Argument& element : cast<TupleExpr>(expr).elements) elements.push_back(emit(*element.value));
      auto values = llvm::map_to_vector<4>(elements, [&](Managed element) { return take(element); });
      return own(builder.aggregate(typeOf(expr), values));
    }
    case ExprKind::Type: return {builder.emit(Opcode::Metatype, typeOf(expr))};
    case ExprKind::Call: return emitCall(cast<CallExpr>(expr));
    case ExprKind::Invoke: return emitInvoke(cast<InvokeExpr>(expr));
    case ExprKind::Closure: return emitClosure(cast<ClosureExpr>(expr));
    case ExprKind::Assign: emitAssign(cast<AssignExpr>(expr)); return voidValue();
    case ExprKind::Ternary: return emitTernary(cast<TernaryExpr>(expr));
    case ExprKind::Statement: return emitStatementValue(cast<StatementExpr>(expr));
    case ExprKind::Storage:
    case ExprKind::TupleElement: return emitRead(expr);
    case ExprKind::DefaultArgument: {
      auto& argument = cast<DefaultArgumentExpr>(expr);
      return emitDefaultArgument(*argument.param, lower(argument.substitutions), typeOf(expr));
    }
    case ExprKind::Block: return emitBlock(cast<BlockExpr>(expr));
    case ExprKind::Paren: return emit(*cast<ParenExpr>(expr).operand);
    case ExprKind::InOut:
      if (lentAddress) return {lentAddress};
      return {modify(formPath(*cast<InOutExpr>(expr).operand, Intent::Write))};
    case ExprKind::Force: {
      Expr& operand = *cast<ForceExpr>(expr).operand;
      if (auto* delegation = dyn_cast<InvokeExpr>(&operand); delegation && delegation->isDelegation) {
        emitDelegation(*delegation, true);
        return voidValue();
      }
      Managed optional = emit(operand);
      return unwrap(optional, nilTrap(expr.isImplicit));
    }
    case ExprKind::BindOptional: {
      Managed optional = emit(*cast<BindOptionalExpr>(expr).operand);
      return unwrap(optional, exitTo(chainEnd));
    }
    case ExprKind::OptionalChain: return emitChain(cast<OptionalChainExpr>(expr));
    case ExprKind::Try: return emitTry(cast<TryExpr>(expr));
    case ExprKind::Marked: return emitMarked(cast<MarkedExpr>(expr));
    case ExprKind::Cast: return emitCast(cast<CastExpr>(expr));
    case ExprKind::DynamicType: return emitDynamicType(cast<DynamicTypeExpr>(expr));
    case ExprKind::Conversion: return emitConversion(cast<ConversionExpr>(expr));
    default: internalError("an unchecked expression reached lowering");
  }
}

Managed Emitter::emitScoped(Expr& expr) {
  Scope scope(*this);
  return scope.finish(emit(expr));
}

Value* Emitter::emitOwned(Expr& expr) {
  Scope scope(*this);
  return take(emit(expr));
}

void Emitter::emitIgnored(Expr& expr) {
  Scope scope(*this);
  if (auto* assignment = dyn_cast<AssignExpr>(&expr)) return emitAssign(*assignment);
  if (auto* tuple = dyn_cast<TupleExpr>(&expr)) {
    for (Argument& element : tuple->elements) emitIgnored(*element.value);
  } else if (auto* attempt = dyn_cast<TryExpr>(&expr); attempt && attempt->tryKind == TryKind::Plain) {
    emitIgnored(*attempt->operand);
  } else if (!isa<TypeExpr>(expr)) {
    emit(expr);
  }
}

bool Emitter::isAssignable(Expr& expr) {
  if (isa<ParenExpr, ForceExpr, TupleElementExpr>(expr)) return isAssignable(*cast<UnaryExpr>(expr).operand);
  auto* storage = dyn_cast<StorageExpr>(&expr);
  if (!storage || !sema.isSettable(*storage->decl) ||
      !sema.isSetterAccessible(*storage->decl, {function.ref.decl->file, function.ref.decl}))
    return false;
  return !storage->base || !sema.isSetterMutating(*storage->decl) || isAssignable(*storage->base);
}

void Emitter::emitUnused(Expr& expr) {
  if (auto* tuple = dyn_cast<TupleExpr>(&expr)) {
    for (Argument& element : tuple->elements) emitUnused(*element.value);
  } else if (auto* attempt = dyn_cast<TryExpr>(&expr); attempt && attempt->tryKind == TryKind::Plain) {
    emitUnused(*attempt->operand);
  } else if (!expr.isImplicit && isAssignable(expr)) {
    Scope scope(*this);
    formPath(expr, Intent::Write);
  } else {
    emitIgnored(expr);
  }
}

Managed Emitter::merged(Block& join) {
  enter(join);
  return own(join.arguments[0]);
}

Value* Emitter::truthOf(Value* boolean) {
  return isa<BuiltinType>(boolean->type) ? boolean : builder.project(boolean, 0);
}

void Emitter::emitBranch(Expr& condition, Block& ifTrue, Block& ifFalse) {
  SaveAndRestore at(builder.loc, condition.loc ? condition.loc : builder.loc);
  if (auto* literal = dyn_cast<BooleanLiteralExpr>(&condition); literal && literal->value)
    return builder.br(ifTrue);
  auto* call = dyn_cast<InvokeExpr>(&condition);
  Expr* right = call ? shortCircuitedOperand(*call) : nullptr;
  if (!right) return builder.condBr(truthOf(emitOwned(condition)), ifTrue, ifFalse);

  Block& undecided = newBlock();
  bool isAnd = call->callee->name == "&&";
  emitBranch(*call->arguments[0], isAnd ? undecided : ifTrue, isAnd ? ifFalse : undecided);
  enter(undecided);
  emitBranch(*right, ifTrue, ifFalse);
}

Managed Emitter::emitShortCircuit(InvokeExpr& call) {
  bool isAnd = call.callee->name == "&&";
  Block& join = newBlock(call.type);
  Block& decided = newBlock();
  Block& undecided = newBlock();
  emitBranch(*call.arguments[0], isAnd ? undecided : decided, isAnd ? decided : undecided);
  enter(undecided);
  builder.br(join, emitOwned(*shortCircuitedOperand(call)));
  enter(decided);
  builder.br(join, builder.integer(call.type, APInt(1, isAnd ? 0 : 1)));
  return merged(join);
}

Managed Emitter::emitTernary(TernaryExpr& ternary) {
  Block& join = newBlock(typeOf(ternary));
  Block& ifTrue = newBlock();
  Block& ifFalse = newBlock();
  emitBranch(*ternary.condition, ifTrue, ifFalse);
  enter(ifTrue);
  builder.br(join, emitOwned(*ternary.thenValue));
  enter(ifFalse);
  builder.br(join, emitOwned(*ternary.elseValue));
  return merged(join);
}

Managed Emitter::emitStatementValue(StatementExpr& expr) {
  Block& join = newBlock(typeOf(expr));
  SaveAndRestore inside(valueJoin, destination(join));
  emit(*expr.statement);
  if (isReachable() && expr.type->isVoid()) builder.br(join, builder.voidValue());
  if (isReachable()) builder.emit(Opcode::Unreachable, nullptr);
  return merged(join);
}

Managed Emitter::emitBlock(BlockExpr& block) {
  Scope scope(*this);
  for (Stmt* stmt : block.statements) {
    emit(*stmt);
    ensureBlock();
  }
  Managed result = block.result ? emit(*block.result) : voidValue();
  if (isNoncopyable(result.type())) result = move(result);
  if (!isa<FunctionType>(result.type())) return scope.finish(result);
  // A closure that does not escape borrows the block's variables.
  scope.merge();
  return result;
}

Managed Emitter::emitChain(OptionalChainExpr& chain) {
  Block& join = newBlock(typeOf(chain));
  Block& ifNil = newBlock();
  SaveAndRestore inside(chainEnd, destination(ifNil));
  builder.br(join, emitOwned(*chain.operand));
  enter(ifNil);
  builder.br(join, builder.none(typeOf(chain)));
  return merged(join);
}

Managed Emitter::emitTry(TryExpr& expr) {
  if (expr.tryKind == TryKind::Plain) return emit(*expr.operand);
  Block& caught = newBlock(types.known(Known::Error));
  Block& join = newBlock(typeOf(expr));
  {
    SaveAndRestore inside(handler, destination(caught));
    builder.br(join, emitOwned(*expr.operand));
  }
  enter(caught);
  Value* error = caught.arguments[0];
  if (expr.tryKind == TryKind::Forced) {
    Scope scope(*this);
    SmallVector<Managed, 3> arguments{{error}};
    addSourcePosition(arguments);
    callLibrary("_failForcedTry", {}, arguments);
    builder.emit(Opcode::Unreachable, nullptr);
  } else {
    builder.destroy(error);
    if (init.failure && asDelegation(expr)) {
      jump(init.failure);
    } else {
      builder.br(join, builder.none(typeOf(expr)));
    }
  }
  return merged(join);
}

Managed Emitter::copyIfOnlyBorrowed(Managed value) {
  if (value.isOwned() || !onlyBorrowed.contains(value.value)) return value;
  return own(builder.emit(Opcode::CopyValue, value.type(), value.value));
}

Managed Emitter::emitMarked(MarkedExpr& marked) {
  if (marked.marker == Marker::Consume && isNoncopyable(typeOf(marked))) return move(emit(*marked.operand));
  if (marked.marker == Marker::Copy) return copyIfOnlyBorrowed(emit(*marked.operand));
  auto* storage = dyn_cast<StorageExpr>(marked.operand);
  if (marked.marker == Marker::Consume && storage && !storage->base) {
    auto& variable = *cast<VarDecl>(storage->decl);
    const LocalVariable* local = lowering.locals.find(variable);
    if (local && local->isConsumed && !variable.isComputed()) {
      Value* memory = bindingOf(variable).value;
      if (memory->as(Opcode::MarkUninitialized) && memory->type == typeOf(marked))
        return own(builder.load(Opcode::LoadTake, memory));
    }
  }
  Managed value = emit(*marked.operand);
  return marked.marker == Marker::Consume && onlyBorrowed.contains(value.value) ? own(take(value)) : value;
}

Managed Emitter::emitDynamicType(DynamicTypeExpr& expr) {
  Type type = typeOf(expr);
  Scope scope(*this);
  // An initialiser knows the type of `self` before there is a value.
  if (init.mark && isSelf(expr.operand)) {
    if (!init.object) return coerce(parameters.back(), type);
    return {builder.emit(Opcode::ValueMetatype, type, init.object)};
  }
  // Nor does a variable of a struct, enum or tuple need one.
  auto* variable = dyn_cast<StorageExpr>(expr.operand);
  NominalDecl* nominal = expr.operand->type->nominal();
  if (variable && !variable->base && variable->decl->isLocal() && !variable->decl->isComputed() &&
      (nominal ? !nominal->isClass() && !nominal->isProtocol() : isa<TupleType>(expr.operand->type)))
    return {builder.emit(Opcode::Metatype, type)};
  return {builder.emit(Opcode::ValueMetatype, type, emitLent(*expr.operand, {}).value)};
}

void Emitter::emitAssign(AssignExpr& assignment) {
  SaveAndRestore at(builder.loc, assignment.loc ? assignment.loc : builder.loc);
  Scope scope(*this);
  std::vector<Path> paths;
  auto formPaths = [&](auto& recur, Expr& target) -> void {
    if (auto* tuple = dyn_cast<TupleExpr>(&target)) {
      for (Argument& element : tuple->elements) recur(recur, *element.value);
    } else if (!isa<DiscardExpr>(target)) {
      paths.push_back(formPath(target, Intent::Write));
    }
  };
  formPaths(formPaths, *assignment.target);

  size_t next = 0;
  auto assignAll = [&](auto& recur, Expr& target, Managed value) -> void {
    if (auto* tuple = dyn_cast<TupleExpr>(&target)) {
      for (auto [element, part] : llvm::zip(tuple->elements, destructure(value)))
        recur(recur, *element.value, part);
    } else if (!isa<DiscardExpr>(target)) {
      assign(paths[next++], value);
    }
  };
  if (isa<DiscardExpr>(assignment.target)) return emitDiscarded(*assignment.value);
  assignAll(assignAll, *assignment.target, emitScoped(*assignment.value));
}

}  // namespace apus::silgen
