// Result builders. Each statement is checked in turn and leaves its value in a variable; the block's value is
// a call of `buildBlock` on those. The branches of an `if` or `switch` are solved together, so that
// `buildEither` may be generic.

#include "sema/body/body_checker.h"
#include "sema/solver/availability.h"
#include "syntax/parse.h"

namespace apus {

bool BodyChecker::builderHas(StringRef name) {
  return frame->builder->nominal() &&
         !sema.lookupMember(*frame->builder->nominal(), sema.context.name(name)).empty();
}

Expr* BodyChecker::callBuilder(StringRef name, ArrayRef<Argument> arguments, SourceLoc loc) {
  if (builderHas(name)) return at(loc).uncheckedCall(typeExpr(frame->builder, loc), name, arguments);
  diagnostics.error(loc, "this needs the result builder '{0}' to have a '{1}' method", frame->builder, name);
  return invalid(loc);
}

void BodyChecker::checkBuiltBody(BlockStmt& body) {
  Tail tail{Tail::Built};
  checkBuiltBlock(body, tail);
  auto* result = at(body.closingBrace).node<ReturnStmt>();
  result->value = cast<ThenStmt>(*tail.ends[0])->value;
  if (builderHas("buildFinalResult"))
    result->value = callBuilder("buildFinalResult", Argument{{}, result->value}, body.closingBrace);
  *tail.ends[0] = checkReturn(*result, false);
}

static bool buildsPartially(Sema& sema, Type builder) {
  return builder->nominal() &&
         llvm::any_of(sema.lookupMember(*builder->nominal(), sema.context.name("buildPartialBlock")),
                      [](Decl* each) { return !availabilityOf(*each).isUnavailable; });
}

void BodyChecker::checkBuiltBlock(BlockStmt& block, Tail& tail) {
  SmallVector<Argument, 8> components;
  auto keep = [&](Expr* value, SmallVectorImpl<Stmt*>& out) {
    TreeBuilder builder = at(value->loc);
    value = check(value);
    VarDecl* variable = builder.variable(value->type);
    out.push_back(builder.declare(variable, value));
    return builder.use(*variable);
  };
  auto checkOne = [&](Stmt* stmt, SmallVectorImpl<Stmt*>& out) {
    if (Expr* value = buildComponent(stmt, out)) components.push_back({{}, keep(value, out)});
  };
  checkStatements(block, checkOne, [&](SmallVectorImpl<Stmt*>& out) {
    SourceLoc loc = block.loc;
    auto* then = at(loc).node<ThenStmt>();
    if (components.empty() || !buildsPartially(sema, frame->builder)) {
      then->value = callBuilder("buildBlock", components, loc);
    } else {
      then->value =
          callBuilder("buildPartialBlock", Argument{sema.context.name("first"), components[0].value}, loc);
      for (Argument& next : llvm::drop_begin(components))
        then->value = callBuilder("buildPartialBlock",
                                  {{sema.context.name("accumulated"), keep(then->value, out)},
                                   {sema.context.name("next"), next.value}},
                                  loc);
    }
    out.push_back(then);
  });
  tail.ends.push_back(&block.statements.back());
}

Expr* BodyChecker::buildComponent(Stmt* stmt, SmallVectorImpl<Stmt*>& out) {
  if (isa<IfStmt, SwitchStmt>(stmt) || (isa<DoStmt>(stmt) && cast<DoStmt>(stmt)->catches.empty()))
    return buildBranches(*stmt);
  if (auto* loop = dyn_cast<ForStmt>(stmt)) return buildLoop(*loop, out);
  if (auto* value = dyn_cast<ExprStmt>(stmt))
    return builderHas("buildExpression")
               ? callBuilder("buildExpression", Argument{{}, value->expr}, value->expr->loc)
               : value->expr;
  if (!isa<DeclStmt, ThrowStmt>(stmt))
    diagnostics.error(stmt->loc, "this statement cannot be used with the result builder '{0}'",
                      frame->builder);
  checkInto(stmt, out);
  return nullptr;
}

Expr* BodyChecker::buildBranches(Stmt& stmt) {
  TreeBuilder builder = at(stmt.loc);
  Tail tail{Tail::Built};
  auto isAvailability = [](const Condition& each) {
    return availabilityQuery(each) && availabilityQuery(each)->value;
  };
  bool isLimited = isa<IfStmt>(stmt) && builderHas("buildLimitedAvailability") &&
                   llvm::any_of(cast<IfStmt>(stmt).conditions, isAvailability);
  auto* whole = builder.node<StatementExpr>();
  whole->statement = checkStatement(stmt, &tail);

  // Each branch is a leaf of a balanced tree of `buildEither`.
  auto inject = [&](auto& self, Expr* value, size_t index, size_t count) -> Expr* {
    if (count == 1) return value;
    size_t half = (count + 1) / 2;
    bool isFirst = index < half;
    Expr* inner = isFirst ? self(self, value, index, half) : self(self, value, index - half, count - half);
    return callBuilder("buildEither", Argument{sema.context.name(isFirst ? "first" : "second"), inner},
                       stmt.loc);
  };
  auto* lastIf = dyn_cast<IfStmt>(&stmt);
  while (lastIf && isa_and_nonnull<IfStmt>(lastIf->elseBody)) lastIf = cast<IfStmt>(lastIf->elseBody);
  bool isOptional = lastIf && !lastIf->elseBody;
  for (auto [index, end] : llvm::enumerate(tail.ends)) {
    Expr*& value = cast<ThenStmt>(*end)->value;
    if (isLimited && index == 0)
      value = callBuilder("buildLimitedAvailability", Argument{{}, value}, stmt.loc);
    value = inject(inject, value, index, tail.ends.size());
    // A value that is optional itself gets another layer.
    if (isOptional)
      value = builder.uncheckedCall(typeExpr(types.optional(types.placeholder()), stmt.loc), "some",
                                    Argument{{}, value});
  }
  if (isOptional) {
    auto* nothing = builder.node<ThenStmt>();
    nothing->value = builder.node<NilLiteralExpr>();
    lastIf->elseBody = builder.block(nothing);
    tail.ends.push_back(cast<BlockStmt>(lastIf->elseBody)->statements.data());
  }
  whole->type = solveBranches(tail, isOptional ? types.optional(types.placeholder()) : nullptr, stmt.loc);
  return isOptional
             ? callBuilder(builderHas("buildIf") ? "buildIf" : "buildOptional", Argument{{}, whole}, stmt.loc)
             : whole;
}

Expr* BodyChecker::buildLoop(ForStmt& stmt, SmallVectorImpl<Stmt*>& out) {
  TreeBuilder builder = at(stmt.loc);
  Tail tail{Tail::Built};
  bool isOverPack = isa<RepeatExpr>(stmt.sequence);
  Stmt* loop = checkFor(stmt, &tail);
  Expr* element = check(cast<ThenStmt>(*tail.ends[0])->value);
  if (isOverPack && element->type->contains(TypeKind::Opened)) {
    diagnostics.error(stmt.loc, "'buildArray' takes one type, but each turn of this loop builds its own");
    return invalid(stmt.loc);
  }
  VarDecl* all = builder.variable(types.array(element->type), false);
  *tail.ends[0] =
      builder.statement(check(builder.uncheckedCall(builder.use(*all), "append", Argument{{}, element})));
  out.append({builder.declare(all, builder.array(element->type, {})), loop});
  return callBuilder("buildArray", Argument{{}, builder.use(*all)}, stmt.loc);
}

}  // namespace apus
