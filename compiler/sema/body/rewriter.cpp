#include "sema/body/rewriter.h"

#include "sema/body/advice.h"
#include "sema/concurrency/concurrency.h"

namespace apus {

Expr* Rewriter::rewrite(Expr& expr) {
  if (expr.type) return &expr;
  if (VarDecl* variable = evaluated.lookup(&expr)) return at(expr).use(*variable);
  Type type = solver.typeOf(expr);
  if (type->contains(TypeKind::PackExpansion)) type = at(expr).reduce(type);
  SaveAndRestore outer(written, &expr);
  Expr* checked = rewriteNode(expr, type);
  if (type->contains(TypeKind::DynamicSelf) && withoutDynamicSelf(types, type) == checked->type)
    checked->type = type;
  if (!isa<ParenExpr, CastExpr, RepeatExpr>(expr)) {
    checked->isImplicit = expr.isImplicit;
    checked->start = expr.start;
  }
  return checked;
}

Expr* Rewriter::rewriteNode(Expr& expr, Type type) {
  TreeBuilder builder = at(expr);
  Expr* operand = isa<UnaryExpr>(expr) ? cast<UnaryExpr>(expr).operand : nullptr;
  switch (expr.kind) {
    case ExprKind::InterpolatedString: return rewriteInterpolation(cast<InterpolatedStringExpr>(expr), type);
    case ExprKind::DictionaryLiteral: return rewriteDictionary(cast<DictionaryLiteralExpr>(expr), type);
    case ExprKind::KeyPath: return rewriteKeyPath(cast<KeyPathExpr>(expr), type);
    case ExprKind::Assign: return rewriteAssignment(cast<AssignExpr>(expr));
    case ExprKind::Cast: return rewriteCast(cast<CastExpr>(expr), type);
    case ExprKind::Type:
      checker.diagnostics
          .error(expr.loc, "a type is not a value by itself; call it, or name one of its members")
          .note(expr.loc, "use '.self' to refer to the type itself");
      return checker.invalid(expr.loc);
    case ExprKind::Paren: return rewrite(*operand);
    case ExprKind::Name:
    case ExprKind::Member: return rewriteReference(expr, nullptr, {});
    case ExprKind::Subscript:
      return rewriteReference(expr, nullptr, {&expr, cast<SubscriptExpr>(expr).arguments});
    case ExprKind::Call: {
      auto& call = cast<CallExpr>(expr);
      Expr& callee = *calleeOf(call);
      adviseOnNilComparison(builder, solver, call);
      if (!callee.type && isa<NameExpr, MemberExpr>(callee))
        return rewriteReference(callee, nullptr, {&call, call.arguments});
      return rewriteCallOfValue(rewrite(callee), {&call, call.arguments});
    }
    case ExprKind::ArrayLiteral: {
      Type element =
          types.is(type, Known::Array) ? type->children[0] : builder.member(type, "ArrayLiteralElement");
      auto elements = llvm::map_to_vector(cast<ArrayLiteralExpr>(expr).elements,
                                          [&](Expr* each) { return rewriteAs(*each, element); });
      return builder.collection(Known::ExpressibleByArrayLiteral, type, builder.array(element, elements));
    }
    case ExprKind::Tuple: {
      auto elements = llvm::map_to_vector(cast<TupleExpr>(expr).elements,
                                          [&](Argument& each) { return rewrite(*each.value); });
      if (!isa<TupleType>(type) || type->children.size() != elements.size()) return elements[0];
      auto actual = llvm::map_to_vector(elements, [](Expr* each) { return each->type; });
      return builder.tuple(types.withChildren(type, actual), elements);
    }
    case ExprKind::Closure: {
      const Choice* built = solver.choiceFor(expr, ChoiceKind::Builder);
      SaveAndRestore outerCover(cover, {});
      return checker.checkClosure(cast<ClosureExpr>(expr), *cast<FunctionType>(type),
                                  built ? solver.resolve(built->type) : nullptr,
                                  [&](Expr& body) { return rewrite(body); });
    }
    case ExprKind::Statement: {
      SaveAndRestore scope(checker.scope, checker.scopes[&expr]);
      return checker.checkStatementExpr(cast<StatementExpr>(expr), type);
    }
    case ExprKind::Ternary: {
      auto& written = cast<TernaryExpr>(expr);
      auto* ternary = builder.expr<TernaryExpr>(type);
      ternary->condition = rewriteAs(*written.condition, types.known(Known::Bool));
      ternary->thenValue = rewriteAs(*written.thenValue, type);
      ternary->elseValue = rewriteAs(*written.elseValue, type);
      return ternary;
    }
    case ExprKind::Repeat: {
      SaveAndRestore inside(checker.site.isInExpansion, true);
      Expr* pattern = rewrite(*operand);
      return checker.checkExpansion(cast<RepeatExpr>(expr), pattern, effectsOf(pattern));
    }
    case ExprKind::Discard:
      checker.diagnostics.error(expr.loc,
                                "'_' has no value; it only discards one, in a pattern or an assignment");
      return checker.invalid(expr.loc);
    case ExprKind::InOut: {
      Expr* place = rewrite(*operand);
      checker.requireMutable(*place, "an 'inout' argument has to be able to change");
      return builder.inOut(place);
    }
    case ExprKind::Force: {
      SaveAndRestore forced(handlesFailure, isa<CallExpr>(operand));
      return builder.expr<ForceExpr>(type, rewrite(*operand));
    }
    case ExprKind::BindOptional: return builder.expr<BindOptionalExpr>(type, rewrite(*operand));
    case ExprKind::OptionalChain: return builder.expr<OptionalChainExpr>(type, rewriteAs(*operand, type));
    case ExprKind::DynamicType: return builder.expr<DynamicTypeExpr>(type, rewrite(*operand));
    case ExprKind::Marked: {
      SaveAndRestore covered(cover.isAsync, cover.isAsync || cast<MarkedExpr>(expr).marker == Marker::Await);
      auto* marked = builder.expr<MarkedExpr>(type, rewrite(*operand));
      marked->marker = cast<MarkedExpr>(expr).marker;
      if (auto* named = dyn_cast<StorageExpr>(marked->operand);
          marked->marker == Marker::Copy && (!named || named->base) && !marked->operand->type->hasError())
        checker.diagnostics.error(expr.loc, "'copy' takes the name of a variable or a parameter");
      return marked;
    }
    case ExprKind::Try: {
      SaveAndRestore covered(cover.throws, true);
      auto* tried = builder.expr<TryExpr>(type, rewriteAs(*operand, type));
      tried->tryKind = cast<TryExpr>(expr).tryKind;

      return tried;
    }
    default: return builder.literal(expr, type);
  }
}

FunctionTraits Rewriter::effectsOf(ArrayRef<Expr*> values) {
  FunctionTraits traits = cover;
  for (Expr* value : values) {
    BodyFacts facts = factsOf(*value);
    traits.isAsync |= facts.awaits;
    traits.throws |= facts.throws;
  }
  return traits;
}

Expr* Rewriter::classOfSelf(Type dynamicSelf, SourceLoc loc) {
  TreeBuilder builder = checker.at(loc);
  // The method's own `self`, whatever a capture list has made of that name.
  VarDecl* self = nullptr;
  Decl* start = checker.lookupLocal(sema.context.name("self")) ? checker.site.decl : nullptr;
  for (Decl* scope = start; scope && !self && !isa<ContainerDecl>(scope); scope = scope->parent)
    if (auto* function = dyn_cast<FuncDecl>(scope)) self = sema.selfParam(*function);
  if (!self || sema.isFinal(*dynamicSelf->children[0]->nominal()))
    return builder.typeValue(withoutDynamicSelf(types, dynamicSelf));
  return self->type->isAnyMetatype()
             ? builder.use(*self)
             : builder.expr<DynamicTypeExpr>(types.metatype(dynamicSelf), builder.use(*self));
}

Expr* Rewriter::rewriteBase(Expr& expr) {
  if (expr.type || !isa<TypeExpr>(expr)) return rewrite(expr);
  Type instance = solver.typeOf(expr)->children[0];
  return isa<DynamicSelfType>(instance) ? classOfSelf(instance, expr.loc)
                                        : at(expr).typeValue(withoutDynamicSelf(types, instance));
}

Expr* Rewriter::rewriteAssignment(AssignExpr& assign) {
  TreeBuilder builder = at(assign);
  auto rewriteTarget = [&](auto& self, Expr* target) -> Expr* {
    target = withoutParens(target);
    if (target->type) return target;
    if (isa<DiscardExpr>(target)) return at(*target).expr<DiscardExpr>(solver.typeOf(*target));
    auto* tuple = dyn_cast<TupleExpr>(target);
    if (!tuple) return rewrite(*target);
    return builder.tuple(solver.typeOf(*target), llvm::map_to_vector(tuple->elements, [&](Argument& each) {
                           return self(self, each.value);
                         }));
  };
  auto* checked = builder.expr<AssignExpr>(types.voidType());
  checked->target = rewriteTarget(rewriteTarget, assign.target);
  checked->value = rewriteAs(*assign.value, checked->target->type);
  auto* storage = dyn_cast<StorageExpr>(checked->target);
  StringRef action = !storage || !storage->base    ? "cannot assign to value"
                     : isa<VarDecl>(storage->decl) ? "cannot assign to property"
                                                   : "cannot assign through subscript";
  checker.requireMutable(*checked->target, action, true, checked->target->loc);
  return checked;
}

Expr* Rewriter::rewriteCast(CastExpr& expr, Type type) {
  Type target = solver.targetOf(expr);
  if (expr.castKind == CastKind::Coerce) {
    Expr* value = rewrite(*expr.operand);
    if (expr.repr) adoptGlobalActor(sema, *value, *expr.repr, checker.site);
    auto bridge = [&](Expr* part, Type to) -> Expr* {
      if (!isBridgeable(sema, checker.signature(), part->type, to)) return nullptr;
      return checker.check(
          at(expr).uncheckedCall(checker.typeExpr(to, expr.loc), "_bridge", Argument{{}, part}), to);
    };
    TreeBuilder builder = at(expr);
    builder.bridge = bridge;
    value = builder.coerce(value, target);
    if (auto* conversion = dyn_cast<ConversionExpr>(value))
      conversion->isImplicit &=
          conversion->conversion != Conversion::Erase && conversion->conversion != Conversion::InjectOptional;
    return value;
  }
  auto* checked = at(expr).expr<CastExpr>(type, rewrite(*expr.operand));
  checked->isImplicit = false;
  checked->castKind = expr.castKind;
  checked->target = withoutDynamicSelf(types, target);
  if (!expr.isImplicit) adviseOnCast(at(expr), *checked);
  // A `nil` in a layer that the target lacks makes the cast fail.
  unsigned depth = optionalDepth(types, target);
  if (expr.castKind != CastKind::Conditional || depth == 0 ||
      optionalDepth(types, checked->operand->type) <= depth)
    return checked;
  while (optionalDepth(types, checked->operand->type) > depth)
    checked->operand = at(expr).expr<BindOptionalExpr>(checked->operand->type->children[0], checked->operand);
  return at(expr).expr<OptionalChainExpr>(type, checked);
}

Expr* Rewriter::rewriteDictionary(DictionaryLiteralExpr& literal, Type type) {
  TreeBuilder builder = at(literal);
  Type pair = types.tuple({builder.member(type, "Key"), builder.member(type, "Value")});
  SmallVector<Expr*, 8> pairs;
  for (ArrayRef<Expr*> rest = literal.keysAndValues; !rest.empty(); rest = rest.drop_front(2))
    pairs.push_back(builder.tuple(
        pair, {rewriteAs(*rest[0], pair->children[0]), rewriteAs(*rest[1], pair->children[1])}));
  if (types.is(type, Known::Dictionary)) adviseOnKeys(builder, literal);
  return builder.collection(Known::ExpressibleByDictionaryLiteral, type, builder.array(pair, pairs));
}

Expr* Rewriter::rewriteInterpolation(InterpolatedStringExpr& literal, Type type) {
  TreeBuilder builder = at(literal);
  SaveAndRestore scope(checker.scope, checker.scopes[&literal]);
  auto& protocol = cast<NominalDecl>(sema.libraryDecl("StringInterpolationProtocol"));
  Type storageType = builder.member(type, "StringInterpolation"), intType = types.known(Known::Int);
  VarDecl* storage = builder.variable(storageType, false);

  size_t capacity = 0, count = 0;
  SmallVector<Stmt*, 8> statements{nullptr};
  // Only a type of the user's can tell whether it was given the empty pieces.
  bool skipsEmpty = storageType->nominal() && isInLibrary(*storageType->nominal());
  auto appendLiteral = [&](StringRef piece) {
    if (piece.empty() && skipsEmpty) return;
    Expr* text = builder.string(piece, builder.member(storageType, "StringLiteralType"));
    statements.push_back(builder.statement(builder.invokeRequirement(
        protocol, "appendLiteral", "", storageType, builder.inOut(builder.use(*storage)), text)));
  };
  for (InterpolationSegment& segment : literal.segments) {
    capacity += segment.text.size();
    count += segment.hasArguments;
    appendLiteral(segment.text);
    if (!segment.hasArguments) continue;
    Expr* append = checker.at(segment.loc)
                       .uncheckedCall(builder.use(*storage), "appendInterpolation", segment.arguments);
    append->isImplicit = literal.isImplicit;
    statements.push_back(builder.statement(checker.check(append)));
  }
  if (literal.segments.back().hasArguments) appendLiteral("");
  Expr* empty =
      builder.invokeRequirement(protocol, "init", "literalCapacity", storageType, nullptr,
                                {builder.integer(capacity, intType), builder.integer(count, intType)});
  statements[0] = builder.declare(storage, empty);
  return builder.blockExpr(
      statements, builder.invokeRequirement(*sema.known(Known::ExpressibleByStringInterpolation), "init",
                                            "stringInterpolation", type, nullptr, builder.use(*storage)));
}

}  // namespace apus
