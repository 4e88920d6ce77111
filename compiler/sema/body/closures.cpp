// Checks the bodies of closures: for good, or on a copy to find their types.
#include "sema/body/body_checker.h"
#include "syntax/parse.h"

namespace apus {

static void setParamTypes(FuncDecl& closure, ArrayRef<Type> params, ArrayRef<ParamFlags> flags) {
  for (auto [param, type, flag] : llvm::zip(closure.params, params, flags)) {
    param->type = type;
    if (!flag.isInOut) continue;
    param->passing = Passing::InOut;
    param->isLet = false;
  }
}

Expr* BodyChecker::checkClosure(ClosureExpr& closure, const FunctionType& type, Type builder,
                                function_ref<Expr*(Expr&)> rewrite) {
  closure.type = &type;
  if (wantsOnlyTypes) return &closure;
  SaveAndRestore outerScope(scope, scopes[&closure]);
  if (builder && singleExpressionOf(sema, closure)) separate(closure);
  Expr* single = singleExpressionOf(sema, closure);
  FuncDecl& function = *closure.function;
  function.isBodyChecked = true;
  setParamTypes(function, type.params(), type.flags);
  // After an error in the result, infer it again, this time reporting why that fails.
  Frame own{&function, type.result()->hasError() ? types.placeholder() : type.result(),
            type.traits.throws ? type.thrown() : nullptr, builder};
  own.isThrownImplied = !function.effects.thrownType && !site.file->module->isLibrary;
  if (!builder && givesEmptyTuple(types, function, type.result())) {
    TreeBuilder tree = at(closure.loc);
    auto* result = tree.node<ReturnStmt>();
    result->value = tree.coerce(tree.tuple(types.voidType(), {}), type.result());
    function.body->statements = tree.list<Stmt*>({result});
    return &closure;
  }
  if (!single) {
    checkBody(own);
    if (type.hasError() && !diagnostics.hasErrors() && !isSeekingMistakes)
      diagnostics.error(closure.loc, "cannot infer the type of this closure; add a type annotation");
    return &closure;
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
  return &closure;
}

void BodyChecker::reportMistakes(ClosureExpr& closure, const FunctionType& type, Type builder) {
  FuncDecl& copy = *reparseClosure(sema.context, closure)->function;
  setParamTypes(copy, type.params(), type.flags);
  SaveAndRestore outerScope(scope, scopes[&closure]);
  SaveAndRestore seeking(isSeekingMistakes, true);
  Frame own{.decl = &copy, .result = type.result(), .builder = builder};
  checkBody(own);
}

void BodyChecker::separate(ClosureExpr& closure) {
  closure.function = reparseClosure(sema.context, closure)->function;
  sema.bodyCaches().separateClosures.insert(&closure);
}

Type BodyChecker::inferValue(StatementExpr& value) {
  SaveAndRestore outerScope(scope, scopes[&value]);
  return value.type ? value.type : value.type = checkStatementExpr(value, nullptr)->type;
}

namespace {

/// Finds the types that a body declares, at any depth.
struct LocalTypeFinder : Walker {
  DenseMap<uint32_t, NominalDecl*> byOffset;

  using Walker::visit;
  void add(Decl* decl) {
    auto* nominal = dyn_cast<NominalDecl>(decl);
    if (!nominal) return;
    byOffset[nominal->loc.offset] = nominal;
    for (Decl* member : nominal->members) add(member);
  }
  void visit(Stmt& stmt) override {
    if (auto* local = dyn_cast<DeclStmt>(&stmt)) add(local->decl);
    walkChildren(stmt);
  }
};

/// `type`, with each type that a copy of `closure` declares replaced by the closure's own.
Type inOriginal(TypeContext& types, Type type, ClosureExpr& closure) {
  SourceRange range{closure.start, closure.function->body->closingBrace};
  return types.transform(type, [&](Type part) -> Type {
    if (!part->nominal() || !range.contains(part->nominal()->loc)) return nullptr;
    LocalTypeFinder finder;
    finder.visit(*closure.function->body);
    NominalDecl* own = finder.byOffset.lookup(part->nominal()->loc.offset);
    return own ? types.nominal(
                     *own, llvm::map_to_vector(part->children,
                                               [&](Type each) { return inOriginal(types, each, closure); }))
               : nullptr;
  });
}

}  // namespace

void BodyChecker::inferFromResult(Expr& written, Expr& value, bool isImplicit, unsigned errors) {
  InferredResult& inferred = frame->inferred;
  if (!value.type->hasError()) {
    frame->isFinished = !isImplicit;
    (isImplicit ? frame->branchTypes.emplace_back() : frame->result) = value.type;
    if (auto* call = dyn_cast<InvokeExpr>(&value); call && frame->builder) inferred.source = call->callee;
    return;
  }
  auto* member = dyn_cast<MemberExpr>(&written);
  auto* array = dyn_cast<ArrayLiteralExpr>(&written);
  auto* dictionary = dyn_cast<DictionaryLiteralExpr>(&written);
  bool isEmpty = array ? array->elements.empty() : dictionary && dictionary->keysAndValues.empty();
  if (isEmpty && isa<PlaceholderType>(frame->result))
    inferred.withoutContext =
        array ? types.array(types.any())
              : types.known(Known::Dictionary, {types.known(Known::AnyHashable), types.any()});
  inferred.isGuess |=
      (isa<NilLiteralExpr>(written) || (member && !member->base)) && frame->branchTypes.empty();
  frame->hasWrongResult |= !isEmpty && !isa<NilLiteralExpr>(written) && !implicitRootOf(&written);
  frame->errorsInResults += errors;
}

InferredResult BodyChecker::inferResult(ClosureExpr& closure, Type hint, Type builder,
                                        ArrayRef<ParamFlags> flags) {
  FuncDecl& written = *closure.function;
  auto params = llvm::map_to_vector(written.params, [](ParamDecl* param) { return param->type; });
  bool givesValue = builder || factsOf(*written.body).givesValue();
  bool hasParams = !types.tuple(params)->contains(TypeKind::Placeholder);
  bool isTrial = hasParams && !hint->contains(TypeKind::Placeholder);
  if (!givesValue && hasParams && !isTrial) return {types.voidType()};
  unsigned errorsBefore = diagnostics.errorCount();
  size_t reportedBefore = diagnostics.size();
  FuncDecl& copy = *reparseClosure(sema.context, closure)->function;
  setParamTypes(copy, params, flags);
  SaveAndRestore outerScope(scope, scopes[&closure]);
  SaveAndRestore deeper(closuresBeingInferred, closuresBeingInferred + 1);
  SaveAndRestore shallow(wantsOnlyTypes, hasParams && !isTrial);
  Frame own{.decl = &copy, .result = hint, .builder = builder, .isInferring = true};
  checkBody(own);
  unsigned errors = diagnostics.errorCount() - errorsBefore;
  diagnostics.retract(reportedBefore, {closure.start, copy.body->closingBrace.advanced(1)});
  for (auto [param, inferred] : llvm::zip(written.params, copy.params)) param->type = inferred->type;

  if (isTrial && errors != 0) return {types.error()};
  own.inferred.hasMistake = hasParams && errors > own.errorsInResults;
  own.inferred.type = inOriginal(types, own.result, closure);
  if (own.isFinished || (isTrial && !hint->isVoid())) return own.inferred;
  // Where a branch of an `if` or `switch` has no value, or none like the first's, it is just a statement.
  if (!givesValue || hint->isVoid() || llvm::is_contained(own.branchTypes, types.voidType()))
    return {.type = types.voidType(), .hasMistake = own.inferred.hasMistake};
  if (own.branchTypes.empty())
    return {.type = types.error(),
            .needsContext = own.errorsInResults != 0 && !own.hasWrongResult,
            .withoutContext = own.inferred.withoutContext,
            .hasMistake = own.inferred.hasMistake};
  Type common = commonTypeOf(own.branchTypes, closure.loc), result = common ? common : own.branchTypes[0];
  if (own.hasNilBranch && !types.optionalWrapped(result)) result = types.optional(result);
  auto suitsAll = [&](Type type) { return !inferResult(closure, type, builder, flags).type->hasError(); };
  bool isStatement = !common && hasParams && isa<PlaceholderType>(hint) && !suitsAll(result);
  // The first branch may be a literal that could have had the last one's type.
  if (isStatement && !own.hasNilBranch && suitsAll(own.branchTypes.back())) {
    result = own.branchTypes.back();
    isStatement = false;
  }
  own.inferred.type = isStatement ? types.voidType() : result;
  own.inferred.needsContext = isStatement;
  if (!common && !own.hasNilBranch && isa<PlaceholderType>(hint))
    own.inferred.withoutContext = types.voidType();
  return own.inferred;
}

Type BodyChecker::commonTypeOf(ArrayRef<Type> branches, SourceLoc loc) {
  if (llvm::all_equal(branches)) return branches[0];
  auto* together = at(loc).node<ArrayLiteralExpr>();
  together->elements = at(loc).list(
      llvm::map_to_vector(branches, [&](Type type) -> Expr* { return at(loc).expr<DiscardExpr>(type); }));
  Solver solver(sema, site, this);
  Type common =
      solver.solve(*together, nullptr, Purpose::None) ? solver.typeOf(*together)->children[0] : nullptr;
  return common == types.any() && !llvm::is_contained(branches, common) ? nullptr : common;
}

}  // namespace apus
