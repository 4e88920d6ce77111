// A generic argument that is a class's `Self` is known only at run time. The call is then made generic in
// the object's class, as if an existential had been opened.

#include "sema/body/rewriter.h"

namespace apus {

Expr* Rewriter::classOfSelf(Type dynamicSelf, SourceLoc loc) {
  TreeBuilder builder = checker.at(loc);
  auto* self = cast_or_null<VarDecl>(checker.lookupLocal(sema.context.name("self")));
  if (!self || types.optionalWrapped(self->type))
    return builder.typeValue(withoutDynamicSelf(types, dynamicSelf));
  return self->type->isAnyMetatype()
             ? builder.use(*self)
             : builder.expr<DynamicTypeExpr>(types.metatype(dynamicSelf), builder.use(*self));
}

Expr* Rewriter::withDynamicSelf(InvokeExpr& call, const Choice& choice) {
  // A protocol extension is generic in its `Self`. A type's own parameters are settled with the type.
  bool extendsProtocol = isa_and_nonnull<ExtensionDecl>(call.callee->parent) &&
                         sema.nominalOf(call.callee->parent)->isProtocol();
  size_t outerParams = extendsProtocol ? 0 : sema.signatureOf(call.callee->parent).params.size();
  SmallVector<Type, 4> substitutions(call.substitutions);
  Type opened = nullptr, dynamicSelf = nullptr;
  for (size_t index = outerParams; index < substitutions.size(); ++index) {
    Type argument = solver.resolve(choice.substitutions[index]);
    if (!isa<DynamicSelfType>(argument) || sema.isFinal(*substitutions[index]->nominal())) continue;
    if (!opened) opened = types.freshOpened(types.existential({}, true, substitutions[index]));
    dynamicSelf = argument;
    substitutions[index] = opened;
  }
  if (!opened) return &call;
  // An initialiser's `self` may not exist yet.
  Decl* self = checker.lookupLocal(sema.context.name("self"));
  auto* function = self ? dyn_cast_or_null<FuncDecl>(self->parent) : nullptr;
  if (!function || function->funcKind == FuncKind::Init) return &call;

  TreeBuilder builder = at(call);
  const auto* type = cast<FunctionType>(
      builder.reduce(types.substitute(withoutDynamicSelf(types, sema.typeOf(*call.callee)), substitutions)));
  // The library makes or names a type only if it is handed that type.
  if (call.callee->file->module->isLibrary && !llvm::is_contained(type->params(), types.metatype(opened)))
    return &call;
  auto convert = [&](auto& recurse, Expr* value, Type to) -> Expr* {
    if (withoutDynamicSelf(types, value->type) == to) return value;
    if (isa<InOutExpr>(value))
      checker.diagnostics.unsupported(value->loc, "passing 'Self' to a generic 'inout' parameter");
    const auto* wanted = dyn_cast<FunctionType>(to);
    if (!wanted) return builder.convert(Conversion::Cast, value, to);
    if (auto* widened = dyn_cast<ConversionExpr>(value);
        widened && widened->conversion == Conversion::Reinterpret)
      value = widened->operand;
    VarDecl* source = builder.variable(withoutDynamicSelf(types, value->type));
    const auto* given = cast<FunctionType>(source->type);
    const FunctionType* adapted =
        types.function(wanted->params(), wanted->flags, wanted->result(), given->traits, given->thrown());
    Expr* adaptor = builder.closure(*adapted, [&](ArrayRef<Expr*> params) {
      SmallVector<Expr*, 4> arguments;
      for (auto [param, expected] : llvm::zip(params, given->params()))
        arguments.push_back(recurse(recurse, param, expected));
      return recurse(recurse, builder.callValue(builder.use(*source), arguments), wanted->result());
    });
    return builder.coerce(builder.blockExpr(builder.declare(source, value), adaptor), to);
  };
  Expr* classValue =
      builder.coerce(classOfSelf(dynamicSelf, call.loc), types.existentialMetatype(opened->children[0]));
  FunctionTraits effects = effectsOf(call.arguments);
  ClosureExpr* helper =
      builder.closure(*types.function(types.metatype(opened), {}, call.type, effects), [&](ArrayRef<Expr*>) {
        SmallVector<Expr*, 4> arguments;
        for (auto [argument, param] : llvm::zip(call.arguments, type->params()))
          arguments.push_back(convert(convert, argument, param));
        for (auto [argument, flags] : llvm::zip(arguments, type->flags))
          if (flags.isNonEscaping) markNonEscaping(argument);
        Expr* base = call.self;
        if (extendsProtocol && substitutions[0] == opened)
          base = convert(convert, base, base->type->isAnyMetatype() ? types.metatype(opened) : opened);
        return convert(convert, builder.invoke(*call.callee, substitutions, base, arguments), call.type);
      });
  helper->opens = builder.list({opened});
  return builder.callValue(helper, builder.convert(Conversion::Open, classValue, types.metatype(opened)));
}

}  // namespace apus
