// Builds the uses that open an existential, as their base or as an argument.

#include "sema/body/rewriter.h"
#include "sema/noncopyable/noncopyable.h"
#include "sema/objc/expressions.h"

namespace apus {

bool Rewriter::dependsOnOpened(const Choice& choice, Type type) {
  return eraseOpened(sema, checker.signature(), type, choice.opened) != type;
}

Expr* Rewriter::withOpened(const Choice& choice, Expr* base, MutableArrayRef<Expr*> arguments) {
  if (base && objc::isAnyObject(base->type) && objc::isObjC(sema, *choice.decl))
    base = at(*choice.anchor).convert(Conversion::Downcast, base, choice.base);
  if (choice.opened.empty()) return makeUse(choice, base, arguments);
  TreeBuilder builder = at(*choice.anchor);
  Type type = solver.resolve(choice.type);
  const auto* function = isa<VarDecl>(choice.decl) ? nullptr : cast<FunctionType>(type);
  auto opening = [&](Expr* value, Type opened) {
    Expr* place = isa<InOutExpr>(value) ? cast<InOutExpr>(value)->operand : value;
    Expr* open = builder.convert(Conversion::Open, place,
                                 place->type->isAnyMetatype() ? types.metatype(opened) : opened);
    return place == value ? open : builder.inOut(open);
  };
  bool opensBase = base && sema.nominalOf(choice.decl->parent)->isProtocol() &&
                   choice.substitutions[0] == choice.opened[0];
  if (opensBase) base = opening(base, choice.opened[0]);
  auto mentionsOpened = [&](Type part) { return dependsOnOpened(choice, part); };
  SmallVector<Expr**, 2> slots;
  if (opensBase) slots.push_back(&base);
  // Whether anything but the opened values themselves has a type that depends on them.
  bool isDependent = function ? llvm::any_of(function->children.drop_front(arguments.size()), mentionsOpened)
                              : mentionsOpened(type);
  for (Type substitution : substitutionsOf(choice))
    isDependent |= mentionsOpened(substitution) && !llvm::is_contained(choice.opened, substitution);
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    Type param = function->params()[index], instance = openedTypeIn(types, param);
    bool isOpened = llvm::is_contained(choice.opened, instance) && argument->type->isAnyExistential();
    isDependent |= isOpened ? types.optionalWrapped(param) != nullptr : mentionsOpened(param);
    if (!isOpened) continue;
    argument = opening(argument, instance);
    slots.push_back(&argument);
  }
  // A closure evaluates the opened arguments first, as swiftc does, but it cannot assign or delegate.
  auto* method = dyn_cast<FuncDecl>(choice.decl);
  bool isDelegation = method && method->funcKind == FuncKind::Init && base && !base->type->isAnyMetatype();
  if (!isDependent && (!method || isDelegation || slots.size() == (opensBase ? 1 : 0)))
    return makeUse(choice, base, arguments);

  if (opensBase && method && !base->type->isAnyMetatype() && sema.isMutating(*method)) {
    checker.requireMutable(*base, "a mutating method needs a value that can change", false, builder.loc);
    base = builder.inOut(base);
  }
  return useInClosure(choice, base, arguments, slots);
}

Expr* Rewriter::useInClosure(const Choice& choice, Expr*& base, MutableArrayRef<Expr*> arguments,
                             SmallVectorImpl<Expr**>& slots) {
  TreeBuilder builder = at(*choice.anchor);
  Type type = solver.resolve(choice.type);
  const auto* function = isa<VarDecl>(choice.decl) ? nullptr : cast<FunctionType>(type);
  auto flags =
      llvm::map_to_vector(slots, [](Expr** slot) { return ParamFlags{.isInOut = isa<InOutExpr>(*slot)}; });
  FunctionTraits effects = effectsOf(arguments);
  Type thrown = effects.throws && function && function->traits.throws ? function->thrown() : nullptr;
  if (thrown && dependsOnOpened(choice, thrown)) thrown = nullptr;

  // Plain values are passed in too, since they may read what the call changes, or be consumed by it.
  bool keepsOrder = true;
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    if (llvm::is_contained(slots, &argument)) continue;
    keepsOrder &= !isa<InOutExpr>(argument);
    if (keepsOrder && !isa<DefaultArgumentExpr>(argument) && !argument->type->contains(TypeKind::Function) &&
        !dependsOnOpened(choice, argument->type)) {
      slots.push_back(&argument);
      flags.push_back({.isConsuming = function->flags[index].isOwned &&
                                      isNoncopyable(sema, argument->type, checker.site.decl)});
    } else if (Type own = thrownTypeOf(sema, *builder.statement(argument)); own && own != thrown) {
      thrown = nullptr;
    }
  }

  auto values = llvm::map_to_vector(slots, [](Expr** slot) { return *slot; });
  Type result = withoutDynamicSelf(types, function ? function->result() : type);
  const FunctionType* helperType =
      types.function(llvm::map_to_vector(values, [](Expr* value) { return value->type; }), flags,
                     eraseOpened(sema, checker.signature(), result, choice.opened), effects, thrown);
  ClosureExpr* helper = builder.closure(*helperType, [&](ArrayRef<Expr*> params) {
    for (auto [slot, param] : llvm::zip(slots, params)) *slot = param;
    for (auto [index, argument] : llvm::enumerate(arguments))
      if (Type param = function->params()[index];
          llvm::is_contained(slots, &argument) && types.optionalWrapped(param))
        argument = builder.coerce(argument, param);
    return makeUse(choice, base && isa<InOutExpr>(base) ? cast<InOutExpr>(base)->operand : base, arguments);
  });
  helper->opens = builder.list(choice.opened);
  return builder.callValue(helper, values);
}

}  // namespace apus
