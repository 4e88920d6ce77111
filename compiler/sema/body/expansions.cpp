// Expands packs of values. `repeat pattern` becomes a closure that is generic in the packs' elements, and
// that specialisation calls once for each position. So does the body of `for x in repeat pattern`.

#include "sema/body/body_checker.h"

namespace apus {

namespace {

/// Finds the `each` expressions that belong to one `repeat`, and whether there are others.
struct EachFinder : Walker {
  SmallVector<EachExpr*, 2> found;
  bool sawRepeat = false;

  void visit(Expr*& expr) override {
    if (auto* each = dyn_cast<EachExpr>(expr)) return found.push_back(each);
    if (isa<RepeatExpr>(expr))
      sawRepeat = true;
    else
      walkChildren(*expr);
  }
};

/// Finds a variable from outside an expansion whose type is an element of a pack that it expands again.
struct OuterElementFinder : Walker {
  OuterElementFinder(SourceLoc start, ArrayRef<Type> packs) : start(start), packs(packs) {}
  SourceLoc start;
  ArrayRef<Type> packs;
  Expr* found = nullptr;

  void visit(Expr*& expr) override {
    if (auto* use = dyn_cast<StorageExpr>(expr); use && use->decl->isLocal() && use->decl->loc < start)
      forEachFreePack(use->type, [&](Type pack) { found = llvm::is_contained(packs, pack) ? expr : found; });
    walkChildren(*expr);
  }
};

/// Inside `expansion`, an element of one of its packs could not be told from the one at its own position.
void rejectOuterElements(Sema& sema, ClosureExpr& expansion, SourceLoc start) {
  OuterElementFinder finder(start, expansion.opens);
  finder.walkChildren(*expansion.function);
  if (finder.found)
    sema.context.diagnostics.unsupported(finder.found->loc,
                                         "using an element of a pack while that pack is expanded again");
}

/// Replaces each statement that leaves the body of a loop over a pack.
struct ExitReplacer : Walker {
  explicit ExitReplacer(function_ref<Stmt*(Stmt&)> replace) : replace(replace) {}
  function_ref<Stmt*(Stmt&)> replace;

  using Walker::visit;
  void visit(FuncDecl&) override {}
  void visit(Stmt& stmt) override {
    walkChildren(stmt);
    if (auto* block = dyn_cast<BlockStmt>(&stmt))
      for (Stmt*& inner : block->statements) inner = replace(*inner);
  }
};

}  // namespace

bool expandsPacks(FuncDecl& closure) {
  EachFinder finder;
  finder.walkChildren(closure);
  return finder.sawRepeat;
}

Expr* TreeBuilder::expand(Type shape, ArrayRef<Expr*> packs, Type result, FunctionTraits effects,
                          function_ref<Expr*(ArrayRef<Expr*>)> body) {
  auto elements =
      llvm::map_to_vector(packs, [](Expr* pack) { return cast<PackExpansionType>(pack->type)->pattern(); });
  ClosureExpr* pattern = closure(*types.function(elements, {}, result, effects), body);
  const GenericSignature& signature = sema.signatureOf(site.decl);
  pattern->opens = list(llvm::filter_to_vector(signature.params, [&](Type param) {
    return isPackParam(param) && signature.shapeOf(param) == signature.shapeOf(shape);
  }));
  rejectOuterElements(sema, *pattern, loc);
  Expr* call = callValue(pattern, packs);
  call->type = reduce(types.packExpansion(result, shape));
  return marked(call, effects);
}

/// Returns a type, a checked pack of values, or an error.
Expr* BodyChecker::checkPackOperand(EachExpr& each) {
  Expr* operand = withoutParens(each.operand);
  auto* name = dyn_cast<NameExpr>(operand);
  auto* param = name ? dyn_cast_or_null<ParamDecl>(lookupLocal(name->use.name)) : nullptr;
  if (param && isa_and_nonnull<PackExpansionType>(param->type)) return at(operand->loc).use(*param);
  operand = prepare(operand);
  if (auto* type = dyn_cast<TypeExpr>(operand); type && isPackParam(type->instance)) return operand;
  operand = solve(operand, nullptr, Purpose::None);
  Type tuple = operand->type;
  if (isa<TupleType>(tuple) && tuple->children.size() == 1)
    return at(each.loc).convert(Conversion::Reinterpret, operand, tuple->children[0]);
  if (!tuple->hasError()) diagnostics.error(each.loc, "'each' needs a pack, but found '{0}'", tuple);
  return invalid(each.loc);
}

Expr* BodyChecker::prepareEach(EachExpr& each) {
  Expr* element = packElements.lookup(each.loc.offset);
  if (auto* type = dyn_cast_or_null<TypeExpr>(element)) return typeExpr(type->instance, each.loc);
  if (auto* use = dyn_cast_or_null<StorageExpr>(element)) return at(each.loc).use(*cast<VarDecl>(use->decl));
  if (!element) diagnostics.error(each.loc, "this 'each' is not inside a 'repeat'");
  return invalid(each.loc);
}

Expr* BodyChecker::prepareRepeat(RepeatExpr& repeat) {
  SaveAndRestore inside(site.isInExpansion, true);
  SaveAndRestore outerPacks(mentionedPacks, {});
  Sema::BodyCaches::Expansion expansion;
  EachFinder finder;
  finder.visit(repeat.operand);
  for (EachExpr* each : finder.found) {
    Expr* operand = checkPackOperand(*each);
    if (isa<ErrorExpr>(operand)) return operand;
    if (const auto* pack = dyn_cast_or_null<PackExpansionType>(operand->type)) {
      mentionedPacks.push_back(pack->shape());
      expansion.packs.push_back(operand);
      operand = at(each->loc).use(*expansion.elements.emplace_back(at(each->loc).variable(pack->pattern())));
    }
    packElements[each->loc.offset] = operand;
  }
  repeat.operand = prepare(repeat.operand);
  if (mentionedPacks.empty()) {
    diagnostics.error(repeat.loc, "this 'repeat' has no 'each', so nothing says how often it repeats");
    return invalid(repeat.loc);
  }
  expansion.shape = signature().shapeOf(mentionedPacks[0]);
  for (Type pack : mentionedPacks) {
    if (signature().shapeOf(pack) == expansion.shape) continue;
    diagnostics.error(repeat.loc,
                      "'{0}' and '{1}' are expanded together, but are not known to be equally long",
                      mentionedPacks[0], pack);
    return invalid(repeat.loc);
  }
  if (auto* type = dyn_cast<TypeExpr>(repeat.operand))
    return typeExpr(types.packExpansion(type->instance, expansion.shape), repeat.loc);
  sema.bodyCaches().expansions[&repeat] = expansion;
  return &repeat;
}

Expr* BodyChecker::checkExpansion(RepeatExpr& repeat, Expr* pattern, FunctionTraits effects) {
  Sema::BodyCaches::Expansion expansion = sema.bodyCaches().expansions[&repeat];
  TreeBuilder builder = at(repeat.loc);
  return builder.expand(expansion.shape, expansion.packs, pattern->type, effects,
                        [&](ArrayRef<Expr*> params) {
                          SmallVector<Stmt*, 2> bindings;
                          for (auto [element, param] : llvm::zip(expansion.elements, params))
                            bindings.push_back(builder.declare(element, param));
                          return builder.blockExpr(bindings, pattern);
                        });
}

Stmt* TreeBuilder::discard(Expr* value) {
  if (isa<PackExpansionType>(value->type)) value = tuple(types.tuple(value->type), value);
  return assign(expr<DiscardExpr>(value->type), value);
}

/// The body cannot jump out of its closure. It sets a flag and skips the other elements, and the jump
/// follows the expansion.
Stmt* BodyChecker::checkPackLoop(ForStmt& stmt) {
  TreeBuilder builder = at(stmt.loc);
  Expr* sequence = solve(prepare(stmt.sequence), nullptr, Purpose::Statement);
  const auto* pack = dyn_cast<PackExpansionType>(sequence->type);
  VarDecl* element = builder.variable(pack ? pack->pattern() : types.error());
  auto* once = builder.node<RepeatStmt>();
  once->label = stmt.label;
  once->condition = builder.boolean(false);
  SaveAndRestore outerScope(scope);
  Pattern* pattern = checkPattern(stmt.pattern, element->type);
  once->body = builder.block(checkLoopBody(stmt, *once, Condition{builder.use(*element), pattern}, nullptr));
  if (!pack || frame->isInferring) return builder.block({builder.statement(sequence), once});

  SmallVector<Stmt*, 4> before, after;
  auto declared = [&](Expr* value) {
    VarDecl* variable = builder.variable(value->type, false);
    before.push_back(builder.declare(variable, value));
    return variable;
  };
  VarDecl* isRunning = declared(builder.boolean(true));
  auto replace = [&](Stmt& exit) -> Stmt* {
    if (isa<YieldStmt>(exit)) diagnostics.unsupported(exit.loc, "'yield' in a loop over a pack");
    auto* jump = dyn_cast<JumpStmt>(&exit);
    auto* result = dyn_cast<ReturnStmt>(&exit);
    bool isBreak = jump && jump->target == once && jump->jump == Jump::Break;
    if (!result && !isBreak && !(jump && llvm::is_contained(frame->jumpTargets, jump->target))) return &exit;
    SmallVector<Stmt*, 4> steps;
    if (result && result->value) {
      Type optional = types.optional(result->value->type);
      VarDecl* value = declared(builder.literal(*builder.node<NilLiteralExpr>(), optional));
      steps.push_back(builder.assign(builder.use(*value),
                                     builder.convert(Conversion::InjectOptional, result->value, optional)));
      result->value = builder.expr<ForceExpr>(result->value->type, builder.use(*value));
    }
    if (!isBreak) {
      VarDecl* isTaken = declared(builder.boolean(false));
      steps.push_back(builder.assign(builder.use(*isTaken), builder.boolean(true)));
      after.push_back(builder.conditional(Condition{builder.use(*isTaken)}, builder.block(&exit)));
    }
    auto* leave = builder.node<JumpStmt>();
    leave->target = once;
    steps.append({builder.assign(builder.use(*isRunning), builder.boolean(false)), leave});
    return builder.block(steps);
  };
  ExitReplacer(replace).visit(*once);

  BodyFacts facts = factsOf(*once);
  // The pattern is evaluated just before each turn, so the body joins it in its closure.
  while (isa<TryExpr, MarkedExpr>(sequence)) sequence = cast<UnaryExpr>(sequence)->operand;
  auto& expansion = *cast<CallExpr>(sequence);
  auto& closure = *cast<ClosureExpr>(expansion.callee);
  const auto& type = *cast<FunctionType>(closure.type);
  Stmt*& only = closure.function->body->statements[0];
  only = builder.conditional(Condition{builder.use(*isRunning)},
                             builder.block({builder.declare(element, cast<ReturnStmt>(only)->value), once}));
  rejectOuterElements(sema, closure, stmt.loc);
  FunctionTraits effects{.isAsync = facts.awaits || type.traits.isAsync,
                         .throws = facts.throws || type.traits.throws};
  closure.type = types.function(type.params(), {}, types.voidType(), effects);
  expansion.type = types.packExpansion(types.voidType(), pack->shape());
  before.push_back(builder.discard(builder.marked(sequence, effects)));
  llvm::append_range(before, after);
  return builder.block(before);
}

}  // namespace apus
