// Recognises types that were parsed as expressions, such as `[Int]` and `(Int) -> Int`.

#include "sema/body/body_checker.h"
#include "sema/decls/type_resolver.h"

namespace apus {

Type typeNamedBy(Expr* expr) {
  auto* type = dyn_cast_or_null<TypeExpr>(expr);
  return type && !type->type ? type->instance : nullptr;
}

static Type typeOrPlaceholder(TypeContext& types, Expr* expr) {
  return isa<DiscardExpr>(expr) ? types.placeholder() : typeNamedBy(expr);
}

Expr* BodyChecker::asTypeSugar(Expr* expr) {
  Type type = nullptr;
  // What has rules of its own to meet is resolved like any written type.
  auto written = [&](Type part) { return makeComputedRepr(sema, expr->start, [part] { return part; }); };
  auto operandType = [&](Expr* operand) {
    auto* tuple = dyn_cast<TupleExpr>(operand);
    return tuple && tuple->elements.empty() ? types.voidType() : typeOrPlaceholder(types, operand);
  };
  if (auto* paren = dyn_cast<ParenExpr>(expr)) {
    type = typeNamedBy(paren->operand);
  } else if (auto* bind = dyn_cast<BindOptionalExpr>(expr)) {
    // In a key path, `.?` is a component.
    Type wrapped = typeNamedBy(bind->operand);
    if (wrapped && sema.context.sources.bufferOf(bind->loc).byteAt(bind->loc)[-1] != '.')
      type = types.optional(wrapped);
  } else if (auto* array = dyn_cast<ArrayLiteralExpr>(expr); array && array->elements.size() == 1) {
    if (Type element = typeOrPlaceholder(types, array->elements[0])) type = types.array(element);
  } else if (auto* dictionary = dyn_cast<DictionaryLiteralExpr>(expr);
             dictionary && dictionary->keysAndValues.size() == 2) {
    Type key = typeOrPlaceholder(types, dictionary->keysAndValues[0]),
         value = operandType(dictionary->keysAndValues[1]);
    if (key && value) {
      auto* sugar = at(expr->start).node<SugarRepr>();
      sugar->sugar = Sugar::Dictionary;
      sugar->operand = written(key);
      sugar->value = written(value);
      type = sema.resolveType(*sugar, site, true);
    }
  } else if (auto* tuple = dyn_cast<TupleExpr>(expr); tuple && !tuple->elements.empty()) {
    if (!llvm::all_of(tuple->elements, [](Argument& each) { return typeNamedBy(each.value); })) return expr;
    type = types.tuple(
        llvm::map_to_vector(tuple->elements, [](Argument& each) { return typeNamedBy(each.value); }),
        llvm::map_to_vector(tuple->elements, [](Argument& each) { return each.label; }));
  } else if (auto* call = dyn_cast<CallExpr>(expr);
             call && call->arguments.size() == 2 && isa<NameExpr>(call->callee)) {
    Type left = typeNamedBy(call->arguments[0].value), right = typeNamedBy(call->arguments[1].value);
    if (left && right && cast<NameExpr>(call->callee)->use.name == "&") {
      auto* composition = at(expr->start).node<CompositionRepr>();
      composition->members = at(expr->start).list({written(left), written(right)});
      type = sema.resolveType(*composition, site, true);
    }
  }
  return type ? typeExpr(type, expr->start) : expr;
}

Expr* BodyChecker::prepareArrow(ArrowExpr& arrow) {
  SmallVector<Type, 4> parts;
  SmallVector<ParamFlags, 4> flags;
  auto addPart = [&](Expr* part) {
    auto* written = dyn_cast<TypeExpr>(part);
    auto* attributed = written ? dyn_cast<AttributedRepr>(written->repr) : nullptr;
    flags.push_back({.isInOut = attributed && attributed->passing == Passing::InOut});
    if (attributed) written->repr = attributed->type;
    part = prepare(part);
    auto* tuple = dyn_cast<TupleExpr>(part);
    parts.push_back(tuple && tuple->elements.empty() ? types.voidType() : typeOrPlaceholder(types, part));
    if (!parts.back() && !isa<ErrorExpr>(part)) diagnostics.error(part->start, "expected a type beside '->'");
  };
  if (!isa<TupleExpr, ParenExpr>(arrow.params))
    diagnostics.error(arrow.params->start, "put the parameters of a function type in parentheses");
  if (auto* tuple = dyn_cast<TupleExpr>(arrow.params))
    for (Argument& param : tuple->elements) addPart(param.value);
  else
    addPart(withoutParens(arrow.params));
  addPart(arrow.result);
  if (llvm::is_contained(parts, nullptr)) return invalid(arrow.loc);
  FunctionTraits traits{.isAsync = arrow.effects.isAsync, .throws = arrow.effects.throws};
  return typeExpr(
      types.function(ArrayRef(parts).drop_back(), ArrayRef(flags).drop_back(), parts.back(), traits),
      arrow.start);
}

}  // namespace apus
