// Questions about types as written that need no lookup.
#include "sema/decls/type_resolver.h"

namespace apus {

void forEachRepr(TypeRepr* repr, function_ref<void(TypeRepr&)> action) {
  if (!repr) return;
  action(*repr);
  if (auto* named = dyn_cast<NamedRepr>(repr)) {
    forEachRepr(named->base, action);
    for (TypeRepr* argument : named->arguments) forEachRepr(argument, action);
  } else if (auto* tuple = dyn_cast<TupleRepr>(repr)) {
    for (const auto& element : tuple->elements) forEachRepr(element.type, action);
  } else if (auto* function = dyn_cast<FunctionRepr>(repr)) {
    for (const auto& param : function->params) forEachRepr(param.type, action);
    forEachRepr(function->effects.thrownType, action);
    forEachRepr(function->result, action);
  } else if (auto* sugar = dyn_cast<SugarRepr>(repr)) {
    forEachRepr(sugar->operand, action);
    forEachRepr(sugar->value, action);
  } else if (auto* composition = dyn_cast<CompositionRepr>(repr)) {
    for (TypeRepr* member : composition->members) forEachRepr(member, action);
  } else if (auto* attributed = dyn_cast<AttributedRepr>(repr)) {
    forEachRepr(attributed->type, action);
  }
}

bool mentionsName(TypeRepr* repr, StringRef name) {
  bool found = false;
  forEachRepr(repr,
              [&](TypeRepr& each) { found |= isa<NamedRepr>(each) && cast<NamedRepr>(each).name == name; });
  return found;
}

bool mentionsSome(TypeRepr* repr) {
  bool found = false;
  forEachRepr(repr, [&](TypeRepr& each) { found |= hasSugar(&each, Sugar::Some); });
  return found;
}

bool isPlainName(const TypeRepr* repr, StringRef name) {
  const auto* named = dyn_cast_or_null<NamedRepr>(repr);
  return named && !named->base && named->arguments.empty() && named->name == name;
}

TypeRepr* strippedRepr(TypeRepr* repr) {
  if (auto* attributed = dyn_cast_or_null<AttributedRepr>(repr)) return strippedRepr(attributed->type);
  auto* tuple = dyn_cast_or_null<TupleRepr>(repr);
  if (!tuple || tuple->elements.size() != 1 || tuple->elements[0].label || tuple->elements[0].isVariadic)
    return repr;
  // `(repeat each T)` is a tuple.
  auto* sugar = dyn_cast<SugarRepr>(tuple->elements[0].type);
  return sugar && sugar->sugar == Sugar::Repeat ? repr : strippedRepr(tuple->elements[0].type);
}

bool hasSugar(TypeRepr* repr, Sugar sugar) {
  auto* written = dyn_cast_or_null<SugarRepr>(strippedRepr(repr));
  return written && written->sugar == sugar;
}

bool hasAttribute(const TypeRepr* repr, StringRef name) {
  const auto* attributed = dyn_cast_or_null<AttributedRepr>(repr);
  return attributed &&
         llvm::any_of(attributed->attributes, [&](const Attribute& each) { return each.name == name; });
}

TypeRepr* resultReprOf(const Decl& decl) {
  if (const auto* function = dyn_cast<FuncDecl>(&decl)) return function->resultRepr;
  const auto* storage = dyn_cast<StorageDecl>(&decl);
  return storage ? storage->typeRepr : nullptr;
}

TypeRepr* makeComputedRepr(Sema& sema, SourceLoc loc, std::function<Type()> compute) {
  auto* repr = sema.context.arena.make<NamedRepr>(loc);
  sema.state->computedReprs[repr] = std::move(compute);
  return repr;
}

}  // namespace apus
