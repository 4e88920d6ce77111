// Expands packs of values. `repeat pattern` becomes a closure that is generic in the packs' elements, and
// that specialisation calls once for each position. A loop over a pack calls it once in each turn.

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

/// Finds a `return` that hides the type of a loop's element behind `some`.
struct HiddenElementFinder : Walker {
  explicit HiddenElementFinder(Type position) : loop(cast<OpenedType>(position)->id) {}
  unsigned loop;
  Stmt* found = nullptr;

  using Walker::visit;
  void visit(Stmt& stmt) override {
    auto* result = dyn_cast<ReturnStmt>(&stmt);
    auto* hiding = result ? dyn_cast_or_null<ConversionExpr>(result->value) : nullptr;
    auto isElement = [&](Type part) { return isa<OpenedType>(part) && cast<OpenedType>(part)->id == loop; };
    if (hiding && hiding->conversion == Conversion::Reinterpret && hiding->type->contains(TypeKind::Opaque) &&
        anyWithin(hiding->operand->type, isElement))
      found = &stmt;
    walkChildren(stmt);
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

/// Rewrites `for pattern in repeat value { body }` as
///
///   let packs = ...
///   while _packNext<Elements>() {
///     if case pattern = closure(_packElement(packs)...) { body }
///   }
///
/// `Elements` are opened types, one for each pack of that length, so two loops never confuse their elements.
/// Specialisation unrolls the loop.
Stmt* BodyChecker::checkPackLoop(ForStmt& stmt, Tail* tail) {
  TreeBuilder builder = at(stmt.loc);
  if (stmt.filter)
    diagnostics.error(stmt.filter->start, "a loop over a pack has no 'where'; use 'if' inside it");
  Expr* sequence = solve(prepare(stmt.sequence), nullptr, Purpose::Statement);
  Expr* unmarked = sequence;
  while (isa<TryExpr, MarkedExpr>(unmarked)) unmarked = cast<UnaryExpr>(unmarked)->operand;
  auto* call = isa<PackExpansionType>(sequence->type) ? dyn_cast<CallExpr>(unmarked) : nullptr;
  auto* closure = call ? dyn_cast<ClosureExpr>(call->callee) : nullptr;
  if (!closure) sequence = invalid(stmt.loc);

  auto* loop = builder.node<WhileStmt>();
  loop->label = stmt.label;
  loop->conditions = builder.list({Condition{sequence}});
  SmallVector<Stmt*, 4> steps;
  Type position = types.freshOpened(types.voidType());
  if (closure) {
    auto elements = llvm::map_to_vector(closure->opens, [&](Type pack) {
      return types.withChildren(position, builder.reduce(types.packExpansion(pack, pack)));
    });
    auto elementOf = [&](Type expansion) {
      return builder.reduce(types.transform(expansion->children[0], [&](Type part) -> Type {
        const auto* pack = llvm::find(closure->opens, part);
        if (pack != closure->opens.end()) return elements[pack - closure->opens.begin()];
        return isa<PackExpansionType>(part) ? part : nullptr;
      }));
    };
    for (Argument& argument : call->arguments) {
      VarDecl* pack = builder.variable(argument.value->type);
      steps.push_back(builder.declare(pack, argument.value));
      argument.value =
          builder.invokeLibrary("_packElement", {pack->type, elementOf(pack->type)}, builder.use(*pack));
    }
    Type element = elementOf(call->type);
    for (Expr* part = sequence; part != call; part = cast<UnaryExpr>(part)->operand) part->type = element;
    call->type = element;
    loop->conditions[0].value = builder.invokeLibrary("_packNext", types.pack(elements), {});
  }

  Type annotation = stmt.isRefutable ? nullptr : annotationOf(*stmt.pattern);
  if (closure && annotation && !annotation->contains(TypeKind::Placeholder)) {
    VarDecl* found = builder.variable(sequence->type);
    sequence = builder.blockExpr(builder.declare(found, sequence),
                                 check(builder.use(*found), annotation, Purpose::Element));
  }

  SaveAndRestore outerScope(scope);
  VarDecl* element = builder.variable(sequence->type);
  Condition match{builder.use(*element), checkPattern(stmt.pattern, element->type)};
  loop->body = builder.block({builder.declare(element, sequence), checkLoopBody(stmt, *loop, match, tail)});
  HiddenElementFinder finder(position);
  if (closure) finder.visit(*loop->body);
  if (finder.found)
    diagnostics.error(finder.found->loc, "'some' must hide one type, but each turn of this loop has its own");
  steps.push_back(loop);
  return builder.block(steps);
}

}  // namespace apus
