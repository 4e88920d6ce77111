// Gets a closure ready for the solver: its head is checked, and so are the values in its capture list.

#include "sema/body/body_checker.h"
#include "sema/decls/type_resolver.h"

namespace apus {

/// Whether a capture list inside `closure` names one of its parameters.
static bool capturesOwnParams(const FuncDecl& closure) {
  auto isParam = [&](Expr& expr) {
    auto* name = dyn_cast<NameExpr>(&expr);
    return name &&
           llvm::any_of(closure.params, [&](ParamDecl* param) { return param->name == name->use.name; });
  };
  return !closure.params.empty() && anyExprIn(*closure.body, [&](Expr& expr) {
    auto* inner = dyn_cast<ClosureExpr>(&expr);
    return inner && llvm::any_of(inner->captureList, [&](PatternBindingDecl* capture) {
             return anyExprIn(*capture->initialValue, isParam);
           });
  });
}

static void checkClosureHead(Diagnostics& diagnostics, const FuncDecl& closure) {
  for (auto [param, next] :
       llvm::zip(closure.params, llvm::drop_begin(closure.params, !closure.params.empty())))
    if (param->isVariadic)
      diagnostics.error(next->loc,
                        "a closure's parameters have no labels, so none can follow a variadic one");
  if (mentionsSome(closure.resultRepr))
    diagnostics.error(closure.resultRepr->loc, "a closure cannot hide its result behind 'some'");
  for (const Attribute& attribute : closure.attributes)
    if (!attribute.customType && attribute.name != "Sendable" && !attribute.name.text().starts_with("_"))
      diagnostics.error(attribute.loc, "'@{0}' does not go on a closure", attribute.name);
}

void BodyChecker::prepareClosure(ClosureExpr& closure) {
  SaveAndRestore outerScope(scope);
  SaveAndRestore outerBlock(blockStart, scope);
  requireDistinct(SmallVector<VarDecl*, 4>(closure.function->params));
  checkClosureHead(diagnostics, *closure.function);
  for (PatternBindingDecl* capture : closure.captureList) {
    checkBinding(*capture);
    VarDecl& variable = *capture->variables[0];
    Type referent = types.optionalWrapped(variable.type) ? variable.type->children[0] : variable.type;
    bool isStrong = !variable.has(Modifier::Weak) && !variable.has(Modifier::Unowned) &&
                    !variable.has(Modifier::UnownedUnsafe);
    const auto* existential = dyn_cast<ExistentialType>(referent);
    if (!isStrong && !referent->hasError() &&
        !(existential ? existential->isClassBound : signature().isClass(withoutDynamicSelf(types, referent))))
      diagnostics.error(variable.loc, "only a reference to an object can be '{0}', and '{1}' is not one",
                        variable.has(Modifier::Weak) ? "weak" : "unowned", referent);
  }
  for (PatternBindingDecl* capture : closure.captureList) declareVariables(*capture->pattern);
  scopes[&closure] = scope;
  if (!singleExpressionOf(sema, closure)) return;
  if ((hasPackParams(signature()) && expandsPacks(*closure.function)) || capturesOwnParams(*closure.function))
    return void(sema.bodyCaches().separateClosures.insert(&closure));

  SaveAndRestore outerSite(site.decl, static_cast<Decl*>(closure.function));
  for (ParamDecl* param : closure.function->params) declare(*param);
  Stmt* only = closure.function->body->statements[0];
  Expr*& body = isa<ExprStmt>(only) ? cast<ExprStmt>(only)->expr : cast<ReturnStmt>(only)->value;
  body = prepareValue(body);
}

}  // namespace apus
