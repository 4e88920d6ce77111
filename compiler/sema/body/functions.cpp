// Checks the bodies of functions and closures, and is how `Sema` gets to do so.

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
  if (!function.file->module->isLibrary && context.diagnostics.errorCount() == errorsBefore &&
      !hasInvalidParts(function))
    checkUsage(*this, function);
  return function.body;
}

void Sema::checkBinding(PatternBindingDecl& binding) {
  if (binding.isChecked) return;
  BodyChecker checker(*this, {binding.file, binding.parent});
  if (auto* function = dyn_cast_or_null<FuncDecl>(binding.parent)) checker.declareSelf(*function);
  unsigned errorsBefore = context.diagnostics.errorCount();
  checker.checkBinding(binding);
  bool isCoveredByBody = binding.isLocal() || (!binding.parent && binding.file->topLevelCode);
  if (binding.initialValue && !isCoveredByBody && !binding.file->module->isLibrary &&
      context.diagnostics.errorCount() == errorsBefore)
    checkUsage(*this, *binding.initialValue, binding);
}

Expr* Sema::checkedDefaultValue(ParamDecl& param) {
  Expr* written = param.defaultValue;
  if (written->type) return written;
  typeOf(*param.parent);
  unsigned errorsBefore = context.diagnostics.errorCount();
  Expr* value = BodyChecker(*this, {param.file, param.parent}).checkDefaultValue(param);
  if (!param.file->module->isLibrary && context.diagnostics.errorCount() == errorsBefore)
    checkUsage(*this, *value, param);
  // Each caller gives `#line` and its like a value of its own.
  if (!isa<MagicLiteralExpr>(written)) param.defaultValue = value;
  return value;
}

bool hasInvalidParts(FuncDecl& function) {
  struct Finder : Walker {
    bool found = false;
    void visit(Expr*& expr) override {
      found |= !expr->type || expr->type->hasError();
      if (!found) walkChildren(*expr);
    }
  } finder;
  finder.walkChildren(function);
  return finder.found;
}

Expr* BodyChecker::checkDefaultValue(ParamDecl& param) {
  const auto* type = dyn_cast<FunctionType>(sema.typeOf(*param.parent));
  if (!type) return invalid(param.loc);
  size_t index = llvm::find(paramsOf(*param.parent), &param) - paramsOf(*param.parent).begin();
  Type paramType = type->params()[index];
  if (!type->flags[index].isAutoclosure) return check(param.defaultValue, paramType, Purpose::DefaultValue);
  const auto& closure = *cast<FunctionType>(paramType);
  return at(param.loc).closure(closure, [&](ArrayRef<Expr*>) {
    return check(param.defaultValue, closure.result(), Purpose::DefaultValue);
  });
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
  const auto* type = decl.funcKind == FuncKind::TopLevel ? types.function({}, {}, types.voidType())
                                                         : dyn_cast<FunctionType>(sema.typeOf(decl));
  if (!type) return;
  Frame own{&decl, decl.funcKind == FuncKind::Init ? types.voidType() : type->result(),
            type->traits.throws ? type->thrown() : nullptr};
  if (decl.funcKind == FuncKind::Func || decl.funcKind == FuncKind::Getter)
    own.builder = sema.resultBuilderOf(decl.isAccessor() ? *decl.parent : decl);
  checkBody(own);
}

void BodyChecker::checkBody(Frame& own) {
  FuncDecl& decl = *own.decl;
  SaveAndRestore outerFrame(frame, &own);
  SaveAndRestore outerScope(scope);
  SaveAndRestore outerSite(site.decl, static_cast<Decl*>(&decl));
  declareParams(decl);

  if (own.builder && !returnsValue(*decl.body)) return checkBuiltBody(*decl.body);
  Tail returns{Tail::Return};
  bool isCoroutine = decl.funcKind == FuncKind::Read || decl.funcKind == FuncKind::Modify;
  ArrayRef<Stmt*> statements = decl.body->statements;
  bool isOneValue = statements.size() == 1 && (isa<ExprStmt>(statements[0]) || givesValue(*statements[0]));
  bool isFailure = isOneValue && decl.isFailable && isa<ExprStmt>(statements[0]) &&
                   isa<NilLiteralExpr>(cast<ExprStmt>(statements[0])->expr);
  checkBlock(*decl.body,
             (isOneValue && !isCoroutine && !own.result->isVoid()) || isFailure ? &returns : nullptr);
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
    diagnostics.error(invoke.loc,
                      "convenience initializer for '{0}' must delegate (with 'self.init') rather than "
                      "chaining to a superclass initializer",
                      owner.name);
  else if (invoke.isSuper && !sema.isDesignated(callee))
    diagnostics.error(invoke.loc, "must call a designated initializer of the superclass '{0}'",
                      invoke.self->type);
  else if (!invoke.isSuper && owner.isClass() && sema.isDesignated(*caller))
    diagnostics.error(caller->loc,
                      "designated initializer for '{0}' cannot delegate (with 'self.init'); did you mean "
                      "this to be a convenience initializer?",
                      owner.name);
  else if (callee.isFailable && !callee.isImplicitlyUnwrapped && !caller->isFailable && !handlesFailure)
    diagnostics.error(invoke.loc,
                      "a non-failable initializer cannot delegate to the failable initializer '{0}'",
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
        return each->parent == superclass->nominal() && sema.isDesignated(*cast<FuncDecl>(each));
      });
  auto takesNothing = [](Decl* each) {
    return llvm::all_of(paramsOf(*each), [](ParamDecl* param) { return param->defaultValue; });
  };
  // Otherwise definite initialisation reports the missing call.
  if (initialiser.isImplicit ? llvm::none_of(designated, takesNothing)
                             : designated.size() != 1 || !takesNothing(designated[0]))
    return;
  BlockStmt& body = *initialiser.body;
  TreeBuilder builder = at(body.closingBrace ? body.closingBrace : initialiser.loc);
  SmallVector<Stmt*, 8> statements(body.statements);
  statements.push_back(
      builder.statement(check(builder.uncheckedCall(builder.node<SuperExpr>(), "init", {}))));
  body.statements = builder.list(statements);
}

static void setParamTypes(FuncDecl& closure, ArrayRef<Type> params, ArrayRef<ParamFlags> flags) {
  for (auto [param, type, flag] : llvm::zip(closure.params, params, flags)) {
    param->type = type;
    if (!flag.isInOut) continue;
    param->passing = Passing::InOut;
    param->isLet = false;
  }
}

Expr* BodyChecker::checkClosure(ClosureExpr& written, const FunctionType& type, Type builder,
                                function_ref<Expr*(Expr&)> rewrite) {
  SaveAndRestore outerScope(scope, scopes[&written]);
  ClosureExpr* closure = &written;
  Expr* single = singleExpressionOf(written);
  if (builder && single) {
    closure = reparseClosure(sema.context, written);
    closure->captureList = written.captureList;
    single = nullptr;
  }
  FuncDecl& function = *closure->function;
  closure->type = &type;
  function.isBodyChecked = true;
  setParamTypes(function, type.params(), type.flags);
  // After an error in the result, infer it again, this time reporting why that fails.
  Frame own{&function, type.result()->hasError() ? types.placeholder() : type.result(),
            type.traits.throws ? type.thrown() : nullptr, builder};
  if (!single) {
    unsigned errorsBefore = diagnostics.errorCount();
    checkBody(own);
    if (type.hasError() && !diagnostics.hasErrors() && errorsBefore == 0)
      diagnostics.error(written.loc, "cannot infer the type of this closure; add a type annotation");
    return closure;
  }

  SaveAndRestore outerFrame(frame, &own);
  SaveAndRestore outerSite(site.decl, static_cast<Decl*>(&function));
  declareParams(function);
  TreeBuilder tree = at(single->loc);
  Expr* value = rewrite(*single);
  if (type.result()->isVoid()) {
    function.body->statements[0] = tree.statement(value);
  } else {
    auto* result = tree.node<ReturnStmt>();
    result->value = tree.coerce(value, type.result());
    function.body->statements[0] = result;
  }
  return closure;
}

Type BodyChecker::inferResult(ClosureExpr& closure, Type hint, Type builder, ArrayRef<ParamFlags> flags) {
  ArrayRef<Stmt*> statements = closure.function->body->statements;
  if (!builder && !returnsValue(*closure.function->body) &&
      !(statements.size() == 1 && givesValue(*statements[0])))
    return types.voidType();
  size_t reportedBefore = diagnostics.size();
  FuncDecl& copy = *reparseClosure(sema.context, closure)->function;
  setParamTypes(copy,
                llvm::map_to_vector(closure.function->params, [](ParamDecl* param) { return param->type; }),
                flags);
  SaveAndRestore outerScope(scope, scopes[&closure]);
  Frame own{.decl = &copy, .result = hint, .builder = builder, .isInferring = true};
  checkBody(own);
  diagnostics.retract(reportedBefore, {closure.start, copy.body->closingBrace.advanced(1)});
  return own.isFinished ? own.result : types.error();
}

}  // namespace apus
