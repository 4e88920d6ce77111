// Builds the checked form of names, members, subscripts and calls.

#include "sema/body/advice.h"
#include "sema/body/rewriter.h"
#include "sema/objc/expressions.h"
#include "syntax/lexer.h"

namespace apus {

Substitutions Rewriter::substitutionsOf(const Choice& choice) {
  return types.intern(llvm::map_to_vector(
      choice.substitutions, [&](Type type) { return withoutDynamicSelf(types, solver.resolve(type)); }));
}

/// For a `base` that only gives `value` its type.
static Expr* afterEvaluating(TreeBuilder& builder, Expr* base, Expr* value) {
  return !base || isa<TypeExpr, StorageExpr>(base) ? value : builder.blockExpr(builder.discard(base), value);
}

Expr* Rewriter::rewriteReference(Expr& reference, Expr* base, Application application) {
  TreeBuilder builder = at(reference);
  auto applied = [&](Expr* value) {
    return application.expr ? rewriteCallOfValue(value, application) : value;
  };
  if (const Choice* dynamic = solver.choiceFor(reference, ChoiceKind::DynamicMember)) {
    dynamic->substitute->isImplicit = reference.isImplicit;
    return isa<SubscriptExpr>(reference) ? rewrite(*dynamic->substitute)
                                         : applied(rewrite(*dynamic->substitute));
  }

  const Choice* choice = solver.choiceFor(reference);
  if (auto* subscript = dyn_cast<SubscriptExpr>(&reference)) base = rewriteBase(*subscript->base);
  if (auto* member = dyn_cast<MemberExpr>(&reference); member && member->base)
    base = rewriteBase(*member->base);
  if (!base && choice && choice->base) base = builder.typeValue(solver.resolve(choice->base)->children[0]);
  if (base && base->type->hasError()) {
    // A generic argument is invalid because a closure among the arguments is, and checking that says why.
    if (isa<TypeExpr>(base))
      for (const Argument& argument : application.arguments) rewrite(*argument.value);
    return base;
  }
  if (solver.choiceFor(reference, ChoiceKind::Identity)) return applied(base);
  if (const Choice* element = solver.choiceFor(reference, ChoiceKind::TupleElement))
    return applied(builder.element(base, element->index));
  if (const Choice* nested = solver.choiceFor(reference, ChoiceKind::MemberType))
    return afterEvaluating(builder, base,
                           applied(builder.typeValue(solver.resolve(nested->type)->children[0])));
  if (!choice) return checker.invalid(reference.loc);

  Decl& decl = *choice->decl;
  checkAvailability(builder, decl);
  bool isValue = namesValue(decl);
  bool isCalled = application.expr && !isValue && !isCurried(decl, choice->base);
  auto use = [&](Expr* self) {
    return isCalled || isValue ? useDecl(*choice, self, isCalled ? application : Application())
                               : useAsFunctionValue(*choice, self);
  };
  bool isLookup = base && objc::isAnyObject(base->type) && objc::isObjC(sema, decl);
  bool isOptional = base && decl.has(Modifier::Optional);
  if (isOptional && isCalled && !isLookup)
    checker.diagnostics.error(reference.loc, "optional requirement '{0}' must be called with '?' or '!'",
                              fullNameOf(decl));
  Expr* result =
      (isLookup || isOptional) && !isCalled ? objc::ifResponds(builder, decl, base, use) : use(base);
  if (solver.choiceFor(reference, ChoiceKind::Forced))
    result = builder.expr<ForceExpr>(result->type->children[0], result);
  return isCalled ? result : applied(result);
}

Expr* Rewriter::rewriteCallOfValue(Expr* callee, Application application) {
  if (callee->type->hasError()) return callee;
  const auto* type = dyn_cast<FunctionType>(callee->type);
  if (const Choice* dynamic = type ? nullptr : solver.choiceFor(*application.expr, ChoiceKind::DynamicMember))
    return rewriteReference(*dynamic->substitute, callee,
                            {dynamic->substitute, cast<CallExpr>(dynamic->substitute)->arguments});
  if (callee->type->isAnyMetatype() && !isa<TypeExpr>(callee)) {
    checker.diagnostics.error(application.expr->loc,
                              "this type is not known until run time; call '.init(...)' on it");
    return checker.invalid(callee->loc);
  }
  if (!type) return rewriteReference(*application.expr, callee, application);
  return at(*application.expr).callValue(callee, rewriteArguments(*type, nullptr, application));
}

Expr* Rewriter::useDecl(const Choice& choice, Expr* base, Application application) {
  SmallVector<Expr*, 4> arguments;
  if (application.expr)
    arguments = rewriteArguments(*cast<FunctionType>(solver.resolve(choice.type)), &choice, application);
  return withOpened(choice, base, arguments);
}

Expr* Rewriter::useAsFunctionValue(const Choice& choice, Expr* base) {
  TreeBuilder builder = at(*choice.anchor);
  auto* function = dyn_cast<FuncDecl>(choice.decl);
  if (function && base &&
      (function->funcKind == FuncKind::Init ? !base->type->isAnyMetatype()
                                            : !function->isStatic() && sema.isMutating(*function))) {
    checker.diagnostics.error(choice.anchor->loc,
                              "cannot reference '{0}' as a function value, since it changes 'self'",
                              fullNameOf(*function));
    return checker.invalid(choice.anchor->loc);
  }
  SaveAndRestore<Expr*> unwritten(written, nullptr);
  const auto* type = cast<FunctionType>(solver.resolve(choice.valueType));
  auto bound = [&](const FunctionType& method, Expr* self) {
    return builder.closure(method, [&](ArrayRef<Expr*> params) {
      // A callback takes existentials, where the method gives it what they hold.
      MutableArrayRef<Expr*> arguments = builder.list(params);
      for (auto [argument, declared] : llvm::zip(arguments, solver.resolve(choice.type)->children))
        if (dependsOnOpened(choice, declared) && callbackIn(types, declared))
          argument = builder.coerce(argument, declared);
      return withOpened(choice, self, arguments);
    });
  };
  if (isCurried(*choice.decl, choice.base))
    return afterEvaluating(builder, base, builder.closure(*type, [&](ArrayRef<Expr*> self) {
      return bound(*cast<FunctionType>(type->result()), self[0]);
    }));
  if (!base || isa<TypeExpr>(base) || checker.superValues.contains(base)) return bound(*type, base);
  VarDecl* self = builder.variable(base->type);
  return builder.blockExpr(builder.declare(self, base), bound(*type, builder.use(*self)));
}

Expr* Rewriter::makeUse(const Choice& choice, Expr* base, ArrayRef<Expr*> arguments) {
  TreeBuilder builder = at(*choice.anchor);
  Decl& decl = *choice.decl;
  Substitutions substitutions = substitutionsOf(choice);
  bool isSuper = checker.superValues.contains(base);
  Type instance = !base ? nullptr : base->type->isAnyMetatype() ? base->type->children[0] : base->type;
  NominalDecl* owner = base ? sema.nominalOf(decl.parent) : nullptr;
  bool isNamedType = isa_and_nonnull<TypeExpr>(base);
  if (owner && owner->isClass()) {
    Type self = types.nominal(*owner, substitutions.take_front(sema.signatureOf(owner).params.size()));
    base = builder.coerce(base, base->type->isAnyMetatype() ? types.metatype(self) : self);
  }
  if (owner && owner->name == "_KeyPathRoot") base = builder.coerce(base, substitutions[0]);
  // What a class declares as `Self`, or makes with an inherited initialiser, has the type of the base.
  auto asBaseType = [&](Expr* use, Type declared) {
    if (!owner || !owner->isClass() || !declared->contains(TypeKind::DynamicSelf)) return use;
    Type own = types.transform(declared, [&](Type part) {
      return isa<DynamicSelfType>(part) ? selfBehind(*choice.anchor, instance) : nullptr;
    });
    if (withoutDynamicSelf(types, own) == use->type) return use;
    return builder.convert(instance->isAnyExistential()     ? Conversion::Cast
                           : isa<DynamicSelfType>(declared) ? Conversion::Downcast
                                                            : Conversion::Reinterpret,
                           use, own);
  };
  // The use may end up inside a conversion or a closure, and needs its `try` or `await` all the same.
  auto asWritten = [&](auto* use) {
    if (written) std::tie(use->isImplicit, use->start) = std::pair(written->isImplicit, written->start);
    return use;
  };
  Type type = solver.resolve(choice.type);
  Type result = isa<VarDecl>(decl) ? type : cast<FunctionType>(type)->result();

  if (auto read = sema.bodyCaches().asyncLets.lookup(&decl)) {
    Expr *value = read(builder.loc), *whole = value;
    while (auto* element = dyn_cast<TupleElementExpr>(whole)) whole = element->operand;
    asWritten(whole);
    return value;
  }
  if (auto* storage = dyn_cast<StorageDecl>(&decl)) {
    if (base && !decl.isStatic() && sema.isGetterMutating(*storage))
      checker.requireMutable(*base, "a mutating getter needs a value that can change");
    auto* use = asWritten(builder.expr<StorageExpr>(base ? withoutDynamicSelf(types, result) : result));
    use->decl = storage;
    use->substitutions = substitutions;
    use->base = base;
    use->indices = builder.list(arguments);
    use->isSuper = isSuper;
    return asBaseType(use, result);
  }

  InvokeExpr* invoke = asWritten(builder.invoke(decl, substitutions, base, arguments));
  invoke->isSuper = isSuper;
  adviseOnCall(builder, *invoke);
  auto* function = dyn_cast<FuncDecl>(&decl);
  if (!function) return invoke;
  if (!base) return invoke;
  if (function->funcKind != FuncKind::Init) {
    if (!decl.isStatic() && sema.isMutating(*function)) {
      checker.requireMutable(*base, "a mutating method needs a value that can change", false, builder.loc);
      invoke->self = builder.inOut(base);
    }
    return asBaseType(invoke, result);
  }
  if (!base->type->isAnyMetatype()) return checker.checkDelegation(*invoke, handlesFailure);
  if (owner->isClass() && (!isNamedType || instance->isAbstract()) && !decl.has(Modifier::Required) &&
      !sema.isFinal(*owner) && !objc::isInheritedByAll(sema, decl))
    checker.diagnostics.error(
        invoke->loc, "this may be a subclass of '{0}', so the initializer has to be 'required'", instance);
  Type made = types.dynamicSelf(withoutDynamicSelf(types, instance));
  return asBaseType(invoke, function->isFailable ? types.optional(made) : made);
}

Expr* Rewriter::rewriteArgument(Expr& argument, Type param, ParamFlags flags, const Expr* operation) {
  TreeBuilder builder = at(argument);
  if (flags.isAutoclosure) {
    const auto& type = *cast<FunctionType>(param);
    Expr* value = rewrite(argument);
    if (solver.isPointer(type.result()) && !solver.isPointer(value->type) && !value->type->hasError() &&
        !types.is(value->type, Known::Never))
      checker.diagnostics.error(
          value->loc, "a pointer to this '{0}' would not outlast the autoclosure that makes it", value->type);
    FunctionTraits traits{.isAsync = type.traits.isAsync,
                          .throws = type.traits.throws && effectsOf(value).throws};
    ClosureExpr* closure = builder.closure(
        *types.function({}, {}, type.result(), traits, traits.throws ? type.thrown() : nullptr),
        [&](ArrayRef<Expr*>) { return value; });
    closure->isEscaping = !flags.isNonEscaping;
    return builder.coerce(closure, param);
  }
  Expr* value = rewrite(argument);
  if (flags.isInOut && operation && !isa<InOutExpr>(value)) {
    checker.requireMutable(*value, "this operator changes its left operand", false, operation->loc);
    return builder.inOut(value);
  }
  bool isOpened = openedTypeIn(types, param) && value->type->isAnyExistential();
  if (!isOpened && !flags.isInOut) value = convertImplicitly(builder, value, param);
  if (flags.isNonEscaping) markNonEscaping(value);
  return value;
}

/// Where the parenthesis after the callee's name is, which is the place that `#column` gives.
static SourceLoc argumentListOf(Context& context, const Expr& call) {
  if (!call.loc) return call.loc;
  const SourceBuffer& buffer = context.sources.bufferOf(call.loc);
  const char* end = Lexer(buffer, context.diagnostics).lex(buffer.byteAt(call.loc)).end();
  return *end == '(' ? buffer.locOf(end) : call.loc;
}

Expr* Rewriter::defaultArgument(ParamDecl& param, Type type, const Choice& choice, Expr& call) {
  TreeBuilder builder = checker.at(argumentListOf(sema.context, call));
  if (auto* magic = dyn_cast<MagicLiteralExpr>(param.defaultValue))
    return checker.check(builder.magicLiteral(*magic), type, Purpose::DefaultValue);
  Expr* value = sema.checkedDefaultValue(param);
  if (isa<IntegerLiteralExpr, FloatLiteralExpr, BooleanLiteralExpr, StringLiteralExpr>(value) &&
      value->type == type)
    return value;
  auto* generated = builder.expr<DefaultArgumentExpr>(type);
  generated->param = &param;
  generated->substitutions = substitutionsOf(choice);
  return generated;
}

SmallVector<Expr*, 4> Rewriter::rewriteArguments(const FunctionType& type, const Choice* choice,
                                                 Application application) {
  auto* call = dyn_cast<CallExpr>(application.expr);
  auto* name = call ? dyn_cast<NameExpr>(call->callee) : nullptr;
  bool usesLabels = choice && !hasWrittenLabels(*choice->anchor);
  ArgumentMatch match =
      matchArguments(usesLabels ? shapesOf(sema, *choice->decl, application.arguments, choice->scan)
                                : solver.shapesFor(type, *application.expr),
                     application.arguments)
          .value_or(ArgumentMatch());
  SmallVector<Expr*, 4> checked;
  for (auto [index, span] : llvm::enumerate(match)) {
    Type param = withoutDynamicSelf(types, type.params()[index]);
    ParamFlags flags = type.flags[index];
    ArrayRef<Argument> given = application.arguments.slice(span.first, span.count);
    if (flags.isVariadic) {
      auto elements = llvm::map_to_vector(
          given, [&](const Argument& each) { return rewriteAs(*each.value, param->children[0]); });
      checked.push_back(at(*application.expr).array(param->children[0], elements));
    } else if (given.empty()) {
      checked.push_back(
          defaultArgument(*paramsOf(*choice->decl)[span.param], param, *choice, *application.expr));
    } else if (auto* text = dyn_cast<StringLiteralExpr>(given[0].value);
               text && choice && choice->decl->attribute("_builtin")) {
      checked.push_back(at(*text).string(text->value, nullptr));
      checked.back()->type = param;
    } else if (isa<SubscriptExpr>(application.expr) && typeNamedBy(given[0].value)) {
      checker.diagnostics.warning(given[0].value->loc,
                                  "write '.self' after a type that is a subscript's index");
      checked.push_back(at(*given[0].value).coerce(rewriteBase(*given[0].value), param));
    } else {
      checked.push_back(
          rewriteArgument(*given[0].value, param, flags, name && name->fixity ? name : nullptr));
    }
  }
  return checked;
}

}  // namespace apus
