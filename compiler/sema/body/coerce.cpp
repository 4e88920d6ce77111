// Spells out an implicit conversion. It follows from the two types alone.

#include "sema/body/tree_builder.h"
#include "sema/solver/solver.h"

namespace apus {

unsigned optionalDepth(TypeContext& types, Type type) {
  unsigned depth = 0;
  while ((type = types.optionalWrapped(type))) ++depth;
  return depth;
}

Expr* TreeBuilder::coerce(Expr* value, Type type) {
  Type from = withoutDynamicSelf(types, value->type), to = withoutDynamicSelf(types, type);
  if (from->hasError() || to->hasError()) return value;
  if (isa<InOutExpr>(value) && from != to && !types.optionalWrapped(to)) return coercePointer(value, to);
  if (from == to) return value;
  if (const auto* pack = dyn_cast<PackExpansionType>(to))
    return expand(pack->shape(), value, pack->pattern(), {},
                  [](ArrayRef<Expr*> elements) { return elements[0]; });
  if (types.is(from, Known::Never) && !types.optionalWrapped(to))
    return convert(Conversion::Unreachable, value, to);
  if (types.optionalWrapped(to)) return coerceOptional(value, to);
  if (Expr* bridged = bridge ? bridge(value, to) : nullptr) return bridged;
  if (to->isAnyExistential()) {
    bool keepsWrapping =
        from->isAnyExistential() && !(isa<ExistentialMetatypeType>(from) && isa<ExistentialType>(to));
    return convert(keepsWrapping ? Conversion::Cast : Conversion::Erase, value, to);
  }
  if (types.is(to, Known::AnyHashable) && !from->isAnyExistential()) return initialiseFrom(value, to);
  if (areInterchangeable(types, from, to)) return initialiseFrom(value, to);
  if (from->isAnyExistential()) return convert(Conversion::Cast, value, to);
  if (isa<TupleType>(to)) return coerceTuple(value, to);
  if (const auto* function = dyn_cast<FunctionType>(to)) return coerceFunction(value, *function);
  if (isa<MetatypeType>(to) ||
      (to->nominal() && to->nominal()->isClass() && from->nominal() != to->nominal()))
    return convert(Conversion::Upcast, value, to);
  if (from->nominal() != to->nominal()) return coercePointer(value, to);
  if (types.is(to, Known::Array) || types.is(to, Known::Set) || types.is(to, Known::Dictionary))
    return coerceCollection(value, to);
  return convert(Conversion::Reinterpret, value, to);
}

/// An optional of `type` that holds what `change` makes of `value`'s payload, or `nil` if it has none.
static Expr* mapOptional(TreeBuilder& builder, Expr* value, Type type, function_ref<Expr*(Expr*)> change) {
  Expr* payload = change(builder.expr<BindOptionalExpr>(builder.types.optionalWrapped(value->type), value));
  return builder.expr<OptionalChainExpr>(type, builder.convert(Conversion::InjectOptional, payload, type));
}

/// Converts between optionals from the outside in, so that `nil` stays `nil`.
static Expr* coerceByLayers(TreeBuilder& builder, Expr* value, Type type) {
  Type from = builder.types.optionalWrapped(value->type), to = builder.types.optionalWrapped(type);
  if (!from || !to || from == to) return builder.coerce(value, type);
  return mapOptional(builder, value, type,
                     [&](Expr* payload) { return coerceByLayers(builder, payload, to); });
}

Expr* TreeBuilder::coerceOptional(Expr* value, Type type) {
  // An optional is wrapped whole, `nil` and all, only if the result has just its type within.
  bool isWrappedWhole = isa<InOutExpr>(value) || !types.optionalWrapped(value->type);
  Type wrapped = types.optionalWrapped(type);
  for (Type layer = wrapped; layer; layer = types.optionalWrapped(layer))
    isWrappedWhole |= layer == value->type;
  if (isWrappedWhole) return convert(Conversion::InjectOptional, coerce(value, wrapped), type);
  return mapOptional(*this, value, type, [&](Expr* payload) { return coerce(payload, wrapped); });
}

Expr* TreeBuilder::coerceTuple(Expr* value, Type type) {
  SmallVector<Expr*, 4> elements;
  auto sources = matchElements(*cast<TupleType>(value->type), *cast<TupleType>(type))
                     .value_or(SmallVector<unsigned, 4>());
  bool isInOrder = llvm::is_sorted(sources);
  if (auto* written = dyn_cast<TupleExpr>(value); written && isInOrder) {
    for (auto [each, wanted] : llvm::zip(written->elements, type->children))
      elements.push_back(coerce(each.value, wanted));
    return tuple(type, elements);
  }
  if (isInOrder && value->type->children == type->children)
    return convert(Conversion::Reinterpret, value, type);
  if (type->children.size() == 1)
    return tuple(
        type, coerce(convert(Conversion::Reinterpret, value, value->type->children[0]), type->children[0]));
  if (llvm::any_of(type->children, llvm::IsaPred<PackExpansionType>))
    sema.context.diagnostics.unsupported(loc,
                                         "converting the elements of a tuple that holds a pack among others");
  VarDecl* source = variable(value->type);
  for (auto [index, wanted] : llvm::zip(sources, type->children))
    elements.push_back(coerce(element(use(*source), index), wanted));
  return blockExpr(declare(source, value), tuple(type, elements));
}

Expr* TreeBuilder::coerceFunction(Expr* value, const FunctionType& type) {
  const auto& from = *cast<FunctionType>(withoutDynamicSelf(types, value->type));
  bool isSameShape =
      from.children.drop_back() == type.children.drop_back() && from.traits.isAsync == type.traits.isAsync;
  if (isSameShape && from.traits.convention == type.traits.convention)
    return convert(Conversion::Reinterpret, value, &type);
  if (isSameShape && type.traits.convention == Convention::C)
    return convert(Conversion::ToCFunction, value, &type);

  // A parameter, or a closure that is written here, has nothing to evaluate, so it can move inside the
  // adaptor.
  auto* written = dyn_cast<ClosureExpr>(value);
  auto* named = dyn_cast<StorageExpr>(value);
  bool isInert = written ? written->captureList.empty()
                         : named && isa<ParamDecl>(named->decl) && cast<ParamDecl>(named->decl)->isLet;
  VarDecl* source = isInert ? nullptr : variable(&from);
  FunctionTraits traits{.isAsync = type.traits.isAsync, .throws = from.traits.throws};
  Expr* adaptor = closure(
      *types.function(type.params(), type.flags, type.result(), traits, from.thrown()),
      [&](ArrayRef<Expr*> params) {
        SmallVector<Expr*, 4> arguments;
        for (auto [index, wanted] : llvm::enumerate(from.params())) {
          bool isSpread = params.size() != from.params().size();
          arguments.push_back(coerceByLayers(
              *this,
              isSpread ? element(use(*cast<VarDecl>(cast<StorageExpr>(params[0])->decl)), index)
                       : params[index],
              wanted));
        }
        Expr* call = callValue(source ? use(*source) : value, arguments);
        return written && !written->function->isImplicit ? call : coerceByLayers(*this, call, type.result());
      });
  return coerce(source ? blockExpr(declare(source, value), adaptor) : adaptor, &type);
}

Expr* TreeBuilder::coerceCollection(Expr* value, Type type) {
  SmallVector<Type, 4> substitutions(value->type->children);
  llvm::append_range(substitutions, type->children);
  SmallVector<Expr*, 3> arguments{value};
  for (auto [from, to] : llvm::zip(value->type->children, type->children)) {
    arguments.push_back(
        closure(*types.function(from, {}, to), [](ArrayRef<Expr*> params) { return params[0]; }));
    markNonEscaping(arguments.back());
  }
  return invokeLibrary(("_convert" + type->nominal()->name.text()).str(), substitutions, arguments);
}

Expr* TreeBuilder::coercePointer(Expr* value, Type type) {
  if (types.is(value->type, Known::String) && !isa<InOutExpr>(value))
    value = invokeLibrary("_nullTerminatedUTF8", {}, value);
  bool pointsToArray = !type->children.empty() && type->children[0] == value->type;
  if (types.is(value->type, Known::Array) && !pointsToArray)
    return convert(Conversion::ArrayToPointer, value, type);
  return convert(isa<InOutExpr>(value) ? Conversion::AddressToPointer : Conversion::Reinterpret, value, type);
}

Expr* TreeBuilder::initialiseFrom(Expr* value, Type type, StringRef label) {
  for (Decl* initialiser : sema.lookupMember(*type->nominal(), sema.context.name("init"))) {
    if (paramsOf(*initialiser).size() != 1 || paramsOf(*initialiser)[0]->label.text() != label) continue;
    if (types.is(type, Known::AnyHashable)) return invoke(*initialiser, value->type, typeValue(type), value);
    if (cast<FunctionType>(sema.typeOf(*initialiser))->params()[0] == value->type)
      return invoke(*initialiser, type->children, typeValue(type), value);
  }
  internalError(message("the library cannot make a '{0}' from a '{1}'", type, value->type));
}

}  // namespace apus
