// Checks the bodies of functions, and is how `Sema` gets to do so.

#include "base/activity.h"
#include "sema/body/body_checker.h"
#include "syntax/parse.h"

namespace apus {

Sema::BodyCaches& Sema::bodyCaches() {
  if (!bodyCacheStorage) bodyCacheStorage = std::make_shared<BodyCaches>();
  return *bodyCacheStorage;
}

BlockStmt* Sema::checkedBody(FuncDecl& function) {
  if (function.isBodyChecked || !function.hasBody()) return function.body;
  unsigned errorsBefore = context.diagnostics.errorCount();
  parseSkippedBody(context, function);
  BodyChecker(*this, {function.file, &function}).checkFunction(function);
  if (isInLibrary(function) || (function.funcKind != FuncKind::TopLevel && typeOf(function)->hasError()))
    return function.body;
  bool isInvalid =
      pruneInvalidStatements(*this, function) || context.diagnostics.errorCount() != errorsBefore;
  checkUsage(*this, function, /*isWhole=*/!isInvalid);
  return function.body;
}

void Sema::checkBinding(PatternBindingDecl& binding) {
  if (binding.isChecked) return;
  Activity activity(context.sources, "checking the initial value", binding.loc);
  BodyChecker checker(*this, {binding.file, binding.parent});
  if (auto* function = dyn_cast_or_null<FuncDecl>(binding.parent)) checker.declareSelf(*function);
  unsigned errorsBefore = context.diagnostics.errorCount();
  checker.checkBinding(binding);
  bool isCoveredByBody = binding.isLocal() || (!binding.parent && binding.file->topLevelCode);
  if (binding.initialValue && !isCoveredByBody && !isInLibrary(binding) &&
      context.diagnostics.errorCount() == errorsBefore &&
      !pruneInvalidStatements(*this, binding.initialValue, binding))
    checkUsage(*this, *binding.initialValue, binding);
}

Expr* Sema::checkedDefaultValue(ParamDecl& param) {
  Expr* written = param.defaultValue;
  if (written->type) return written;
  if (isa<ErrorExpr>(written) && written->isImplicit) {
    context.diagnostics.error(param.loc, "circular reference to '{0}'", param.name);
    written->type = types.error();
    return written;
  }
  typeOf(*param.parent);
  unsigned errorsBefore = context.diagnostics.errorCount();
  Expr* value = BodyChecker(*this, {param.file, param.parent}).checkDefaultValue(param);
  if (!isInLibrary(param) && context.diagnostics.errorCount() == errorsBefore &&
      !pruneInvalidStatements(*this, value, param))
    checkUsage(*this, *value, param);
  // Each caller gives `#line` and its like a value of its own.
  if (!isa<MagicLiteralExpr>(written)) param.defaultValue = value;
  return value;
}

Expr* BodyChecker::checkDefaultValue(ParamDecl& param) {
  const auto* type = dyn_cast<FunctionType>(sema.typeOf(*param.parent));
  if (!type) return invalid(param.loc);
  scope = sema.bodyCaches().declarationScopes.lookup(param.parent);
  size_t index = llvm::find(paramsOf(*param.parent), &param) - paramsOf(*param.parent).begin();
  Type paramType = type->params()[index];
  if (!type->flags[index].isAutoclosure) return checkDefaultAs(param, paramType);
  const auto& closure = *cast<FunctionType>(paramType);
  return at(param.loc).closure(closure,
                               [&](ArrayRef<Expr*>) { return checkDefaultAs(param, closure.result()); });
}

/// Whether `part` is in `type`, other than as the owner of an associated type.
static bool mentionsDirectly(Type type, Type part) {
  return type == part || (!isa<MemberType>(type) && llvm::any_of(type->children, [&](Type child) {
           return mentionsDirectly(child, part);
         }));
}

Expr* BodyChecker::checkDefaultAs(ParamDecl& param, Type type) {
  // A member's default may also say what its type's arguments are.
  bool isInConcreteType = param.parent->isMember() && !sema.nominalOf(param.parent->parent)->isProtocol();
  size_t outerParams = isInConcreteType ? 0 : sema.signatureOf(param.parent->parent).params.size();
  auto isOwnParam = [&](Type part) {
    return isa<GenericParamType>(part) && cast<GenericParamType>(part)->index >= outerParams;
  };
  Type open = types.transform(type, [&](Type part) {
    return isOwnParam(part) ? types.placeholder() : isa<MemberType>(part) ? part : nullptr;
  });
  // A call in the value that needs the value finds this stand-in.
  SaveAndRestore<Expr*> written(param.defaultValue, at(param.loc).expr<ErrorExpr>(nullptr));
  Expr* value = param.isImplicit ? prepareValue(written.get()) : prepare(written.get());
  auto fits = [&](Type wanted) {
    return Solver(sema, site, this).solve(*value, wanted, Purpose::DefaultValue);
  };
  if (open == type || fits(type)) return solve(value, type, Purpose::DefaultValue);

  // A `.name` is found through the parameter's protocols.
  ArrayRef<NominalDecl*> protocols = isa<PlaceholderType>(open) && !fits(open)
                                         ? signature().boundsOf(type).protocols
                                         : ArrayRef<NominalDecl*>();
  value = solve(value, protocols.empty() ? open : types.existential(protocols), Purpose::DefaultValue);
  if (auto* erased = dyn_cast<ConversionExpr>(value); erased && !protocols.empty()) value = erased->operand;
  sema.bodyCaches().inferringDefaults[&param] = value->type;
  const auto& function = *cast<FunctionType>(sema.typeOf(*param.parent));
  for (auto [other, otherType] : llvm::zip(paramsOf(*param.parent), function.params())) {
    auto isShared = [&](Type part) {
      return isOwnParam(part) && mentionsDirectly(type, part) && mentionsDirectly(otherType, part);
    };
    if (other == &param || value->type->hasError() || !anyWithin(type, isShared)) continue;
    diagnostics.error(value->start, "a default value cannot decide '{0}', since '{1}' does too", type,
                      other->name);
    break;
  }
  return at(param.loc).convert(Conversion::Reinterpret, value, type);
}

void BodyChecker::declareSelf(FuncDecl& decl) {
  if (ParamDecl* self = decl.funcKind == FuncKind::Closure ? nullptr : sema.selfParam(decl)) declare(*self);
}

void BodyChecker::declareParams(FuncDecl& decl) {
  if (decl.funcKind != FuncKind::Closure && decl.funcKind != FuncKind::TopLevel) sema.typeOf(decl);
  declareSelf(decl);
  if (decl.isAccessor())
    for (ParamDecl* index : paramsOf(*decl.parent)) declare(*index);
  for (ParamDecl* param : decl.params) declare(*param);
}

void BodyChecker::checkFunction(FuncDecl& decl) {
  decl.isBodyChecked = true;
  if (!decl.body) return;
  if (decl.funcKind == FuncKind::TopLevel) decl.effects.isAsync = factsOf(*decl.body).awaits;
  const auto* type = decl.funcKind == FuncKind::TopLevel ? types.function({}, {}, types.voidType())
                                                         : dyn_cast<FunctionType>(sema.typeOf(decl));
  if (!type) return;
  if (Type opened = sema.openedSelfOf(decl)) {
    auto open = [&](Type declared) {
      return types.transform(declared,
                             [&](Type part) { return isa<DynamicSelfType>(part) ? opened : nullptr; });
    };
    type = cast<FunctionType>(open(type));
    for (ParamDecl* param : decl.params) param->type = open(param->type);
  }
  Frame own{&decl, decl.funcKind == FuncKind::Init ? types.voidType() : type->result(),
            type->traits.throws ? type->thrown() : nullptr};
  if (decl.funcKind == FuncKind::Func || decl.funcKind == FuncKind::Getter)
    own.builder = sema.resultBuilderOf(decl.isAccessor() ? *decl.parent : decl);
  checkBody(own);
}

/// Requires an unchecked `stmt`.
static bool isAssignment(Stmt& stmt) {
  auto* sequence = isa<ExprStmt>(stmt) ? dyn_cast<SequenceExpr>(cast<ExprStmt>(stmt).expr) : nullptr;
  return sequence && isa<AssignExpr>(sequence->elements[1]);
}

void BodyChecker::checkBody(Frame& own) {
  FuncDecl& decl = *own.decl;
  SaveAndRestore outerFrame(frame, &own);
  SaveAndRestore outerScope(scope);
  SaveAndRestore outerSite(site.decl, static_cast<Decl*>(&decl));
  declareParams(decl);

  if (own.builder && !factsOf(*decl.body).returnsValue) return checkBuiltBody(*decl.body);
  Tail returns{Tail::Return};
  bool isCoroutine = decl.funcKind == FuncKind::Read || decl.funcKind == FuncKind::Modify;
  ArrayRef<Stmt*> statements = decl.body->statements;

  bool isFailure = statements.size() == 1 && decl.isFailable && isa<ExprStmt>(statements[0]) &&
                   isa<NilLiteralExpr>(cast<ExprStmt>(statements[0])->expr);
  bool givesValue = isOneValue(*decl.body) && !isCoroutine && !own.result->isVoid() &&
                    (decl.funcKind == FuncKind::Closure || types.optionalWrapped(own.result) ||
                     !isAssignment(*statements[0]));
  checkBlock(*decl.body, givesValue || isFailure ? &returns : nullptr);
  if (decl.funcKind == FuncKind::Init && !own.delegates) addImplicitSuperInit(decl);
}

Expr* BodyChecker::checkDelegation(InvokeExpr& invoke, bool handlesFailure) {
  auto& callee = *cast<FuncDecl>(invoke.callee);
  FuncDecl* caller = frame ? frame->decl : nullptr;
  Expr* base = invoke.self;
  while (auto* conversion = dyn_cast<ConversionExpr>(base)) base = conversion->operand;
  auto* self = dyn_cast<StorageExpr>(base);
  if (!caller || caller != site.decl || caller->funcKind != FuncKind::Init || !self ||
      self->decl != sema.selfParam(*caller)) {
    diagnostics.error(invoke.loc,
                      "'init' can only be called on a type, or on 'self' or 'super' in an initializer");
    return invalid(invoke.loc);
  }
  NominalDecl& owner = *sema.nominalOf(caller->parent);
  if (invoke.isSuper && !sema.isDesignated(*caller))
    diagnostics.error(invoke.loc, "a convenience initializer of '{0}' calls 'self.init', not 'super.init'",
                      owner.name);
  else if (invoke.isSuper && !sema.isDesignated(callee))
    diagnostics.error(
        invoke.loc,
        "'super.init' needs one of the designated initializers of '{0}', and this is a convenience one",
        invoke.self->type);
  else if (!invoke.isSuper && owner.isClass() && sema.isDesignated(*caller))
    diagnostics.error(
        caller->loc,
        "an initializer of the class '{0}' that calls 'self.init' has to be marked 'convenience'",
        owner.name);
  else if (NominalDecl* home = sema.nominalOf(callee.parent);
           owner.isProtocol() && home->isClass() && !callee.has(Modifier::Required) && !sema.isFinal(*home))
    diagnostics.error(invoke.loc, "this may be a subclass of '{0}', so the initializer has to be 'required'",
                      home->name);
  else if (callee.isFailable && !callee.isImplicitlyUnwrapped && !caller->isFailable && !handlesFailure)
    diagnostics.error(invoke.loc,
                      "'{0}' can fail, and this initializer cannot; make it 'init?', or add '!' to the call",
                      fullNameOf(callee));
  frame->delegates = true;
  invoke.isDelegation = true;
  invoke.self = nullptr;
  invoke.type = handlesFailure ? types.optional(types.voidType()) : types.voidType();
  return &invoke;
}

void BodyChecker::addImplicitSuperInit(FuncDecl& initialiser) {
  NominalDecl* owner = sema.nominalOf(initialiser.parent);
  Type superclass =
      owner && owner->isClass() && sema.isDesignated(initialiser) ? sema.superclassOf(*owner) : nullptr;
  if (!superclass || superclass->hasError()) return;
  auto designated =
      llvm::filter_to_vector(sema.lookupMember(*superclass->nominal(), initialiser.name), [&](Decl* each) {
        return each->parent == superclass->nominal() && isa<FuncDecl>(each) &&
               sema.isDesignated(*cast<FuncDecl>(each));
      });
  auto takesNothing = [](Decl* each) {
    return llvm::all_of(paramsOf(*each),
                        [](ParamDecl* param) { return param->defaultValue || param->isVariadic; });
  };
  // Otherwise definite initialisation reports the missing call.
  llvm::erase_if(designated, [&](Decl* each) { return !sema.isAccessible(*each, site); });
  if (initialiser.isImplicit ? llvm::none_of(designated, takesNothing)
                             : designated.size() != 1 || !takesNothing(designated[0]))
    return;
  BlockStmt& body = *initialiser.body;
  // The call has no 'try' or 'await', and an initialiser that cannot make it is blamed as a whole.
  const EffectsRepr& effects = cast<FuncDecl>(designated[0])->effects;
  TreeBuilder builder =
      at(body.closingBrace && !effects.throws && !effects.isAsync ? body.closingBrace : initialiser.loc);
  SmallVector<Stmt*, 8> statements(body.statements);
  statements.push_back(
      builder.statement(check(builder.uncheckedCall(builder.node<SuperExpr>(), "init", {}))));
  body.statements = builder.list(statements);
}

}  // namespace apus
