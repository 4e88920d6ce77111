#include "silgen/emitter.h"

namespace apus::silgen {

void Emitter::emitStatements(ArrayRef<Stmt*> statements) {
  if (source && source->funcKind == FuncKind::TopLevel &&
      statements.data() == source->body->statements.data())
    return emitTopLevelCode(statements);
  for (Stmt* stmt : statements)
    if (isReachable()) emit(*stmt);
}

void Emitter::emit(Stmt& stmt) {
  if (stmt.loc) builder.loc = stmt.loc;
  switch (stmt.kind) {
    case StmtKind::Block: {
      auto& block = cast<BlockStmt>(stmt);
      Block* done = stmt.label ? &newBlock() : nullptr;
      if (done) jumps[&stmt] = {destination(*done)};
      {
        Scope scope(*this);
        emitStatements(block.statements);
        if (block.closingBrace) builder.loc = block.closingBrace;
      }
      if (done) flowInto(*done);
      return;
    }
    case StmtKind::Expr: return emitUnused(*cast<ExprStmt>(stmt).expr);
    case StmtKind::Decl:
      if (auto* binding = dyn_cast<PatternBindingDecl>(cast<DeclStmt>(stmt).decl)) emitBinding(*binding);
      return;
    case StmtKind::Return: return emitReturn(cast<ReturnStmt>(stmt));
    case StmtKind::Then: return jump(valueJoin, emitOwned(*cast<ThenStmt>(stmt).value));
    case StmtKind::Yield: {
      Scope scope(*this);
      Expr& value = *cast<YieldStmt>(stmt).value;
      if (isa<InOutExpr>(value)) return emitYield(emit(value).value);
      return emitYield(borrow(read(formPath(value, Intent::Read))).value);
    }
    case StmtKind::Throw: return emitThrow(emitOwned(*cast<ThrowStmt>(stmt).value));
    case StmtKind::Jump: {
      auto& transfer = cast<JumpStmt>(stmt);
      if (transfer.jump == Jump::Fallthrough) return emitFallthrough();
      Jumps targets = jumps.at(transfer.target);
      return jump(transfer.jump == Jump::Break ? targets.breakTo : targets.continueTo);
    }
    case StmtKind::Defer: return emitDefer(cast<DeferStmt>(stmt));
    case StmtKind::Guard: return emitGuard(cast<GuardStmt>(stmt));
    case StmtKind::If: return emitIf(cast<IfStmt>(stmt));
    case StmtKind::While: return emitWhile(cast<WhileStmt>(stmt));
    case StmtKind::Repeat: return emitRepeat(cast<RepeatStmt>(stmt));
    case StmtKind::Switch: return emitSwitch(cast<SwitchStmt>(stmt));
    case StmtKind::Do: return emitDo(cast<DoStmt>(stmt));
    case StmtKind::For: internalError("an unchecked loop reached lowering");
  }
}

void Emitter::emitReturn(ReturnStmt& stmt) {
  if (stmt.isFailure) return jump(init.failure);
  if (epilogue) {
    if (stmt.value) emitIgnored(*stmt.value);
    if (init.mark && !init.callsSuperImplicitly) initState(init.mark, InitEvent::Return);
    return jump(epilogue);
  }
  Scope scope(*this);
  emitReturn(stmt.value ? emitScoped(*stmt.value) : voidValue());
}

void Emitter::emitYield(Value* value) {
  Block& resumed = newBlock();
  Block& aborted = outOfLine([&] {
    runCleanups(0, true);
    builder.emit(Opcode::Unwind, nullptr);
  });
  builder.emit(Opcode::Yield, nullptr, value, {}, {&resumed, &aborted});
  enter(resumed);
}

void Emitter::emitDefer(DeferStmt& stmt) {
  pushCleanup([this, &stmt] {
    SaveAndRestore at(builder.loc);
    SaveAndRestore deferred(currentDefer, &stmt);
    SaveAndRestore cannotThrow(handler, Destination());
    emit(*stmt.body);
  });
}

void Emitter::emitGuard(GuardStmt& stmt) {
  // The body comes first, while the cleanups are as they will be when it runs.
  Block& otherwise = outOfLine([&] {
    emit(*stmt.elseBody);
    builder.loc = stmt.elseBody->closingBrace;
    if (isReachable()) builder.emit(Opcode::Unreachable, nullptr, {}, {.flag = true, .index = 1});
  });
  builder.loc = stmt.loc;
  emitConditions(stmt.conditions, destination(otherwise));
}

void Emitter::emitIf(IfStmt& stmt) {
  Block& done = newBlock();
  Block& otherwise = stmt.elseBody ? newBlock() : done;
  if (stmt.label) jumps[&stmt] = {destination(done)};
  {
    Scope scope(*this);
    emitConditions(stmt.conditions, destination(otherwise));
    emit(*stmt.body);
  }
  if (stmt.elseBody) {
    if (isReachable()) builder.br(done);
    enter(otherwise);
    emit(*stmt.elseBody);
  }
  flowInto(done);
}

void Emitter::emitWhile(WhileStmt& stmt) {
  Block& header = newBlock();
  Block& done = newBlock();
  jumps[&stmt] = {destination(done), destination(header)};
  flowInto(header);
  {
    Scope scope(*this);
    emitConditions(stmt.conditions, destination(done));
    emit(*stmt.body);
  }
  if (isReachable()) builder.br(header);
  enter(done);
}

void Emitter::emitRepeat(RepeatStmt& stmt) {
  Block& body = newBlock();
  Block& test = newBlock();
  Block& done = newBlock();
  jumps[&stmt] = {destination(done), destination(test)};
  flowInto(body);
  emit(*stmt.body);
  flowInto(test);
  emitBranch(*stmt.condition, body, done);
  enter(done);
}

void Emitter::emitSwitch(SwitchStmt& stmt) {
  Destination done = destination(newBlock());
  jumps[&stmt] = {done};
  {
    Scope scope(*this);
    bool isMoveOnly = isNoncopyable(typeOf(*stmt.subject));
    bool consumes = consumesSubject(stmt);
    Managed subject = isMoveOnly && !consumes ? emit(*stmt.subject) : emitScoped(*stmt.subject);
    if (consumes && isMoveOnly) subject = move(subject);
    emitCases(stmt.cases, consumes ? subject : Managed{subject.value}, done, true);
    builder.emit(Opcode::Unreachable, nullptr);
  }
  enter(*done.block);
}

void Emitter::emitDo(DoStmt& stmt) {
  Destination done = destination(newBlock());
  if (stmt.label) {
    Block& start = newBlock();
    jumps[&stmt] = {done, destination(start)};
    flowInto(start);
  }
  if (stmt.catches.empty()) {
    emit(*stmt.body);
    return flowInto(*done.block);
  }

  Block& caught = newBlock(types.known(Known::Error));
  {
    SaveAndRestore inside(handler, destination(caught));
    emit(*stmt.body);
  }
  jump(done);
  enter(caught);
  {
    Scope scope(*this);
    Managed error = own(caught.arguments[0]);
    Value* subject = error.value;
    if (Type known = stmt.caughtType; known && known != subject->type)
      subject = payloadOf(tryCast(subject, lowering.lower(known)), builder.someCase()).value;
    emitCases(stmt.catches, {subject}, done, false);
    // `as NSError` counts as taking every error, though it does not.
    if (handler)
      emitThrow(take(error));
    else
      trap("an error matched no 'catch'");
  }
  enter(*done.block);
}

}  // namespace apus::silgen
