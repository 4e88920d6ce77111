// Rewrites `for pattern in sequence where filter { body }` as
//
//   var iterator = sequence.makeIterator()
//   while let element = iterator.next() {
//     if case pattern = element, filter { body }
//   }
//
// and `for await` likewise, with `makeAsyncIterator()`.

#include "sema/body/body_checker.h"

namespace apus {

Stmt* BodyChecker::checkLoopBody(ForStmt& stmt, Stmt& loop, Condition match, Tail* tail) {
  SmallVector<Condition, 2> tests;
  if (match.value) tests.push_back(match);
  declareVariables(*match.pattern);
  if (stmt.filter) tests.push_back({check(stmt.filter, types.known(Known::Bool), Purpose::Condition)});
  enterJumpTarget(loop);
  checkBlock(*stmt.body, tail);
  frame->jumpTargets.pop_back();
  return tests.empty() ? stmt.body : at(stmt.loc).conditional(tests, stmt.body);
}

Stmt* BodyChecker::checkFor(ForStmt& stmt, Tail* tail) {
  if (isa<RepeatExpr>(stmt.sequence)) return checkPackLoop(stmt, tail);
  TreeBuilder builder = at(stmt.sequence->loc);
  NominalDecl& protocol = *sema.known(stmt.isAwait ? Known::AsyncSequence : Known::Sequence);
  StringRef maker = stmt.isAwait ? "makeAsyncIterator" : "makeIterator";
  Type annotation = stmt.isRefutable ? nullptr : annotationOf(*stmt.pattern);
  auto* cases = isa<ArrayLiteralExpr>(stmt.sequence) ? dyn_cast<ExprPattern>(stmt.pattern) : nullptr;
  Expr* sequence = checkSequence(stmt.sequence, cases ? typeSuggestedBy(cases->expr) : annotation);
  Decl* source = isa<StorageExpr>(sequence)  ? cast<StorageExpr>(sequence)->decl
                 : isa<InvokeExpr>(sequence) ? cast<InvokeExpr>(sequence)->callee
                                             : nullptr;
  if (source && types.optionalWrapped(sequence->type) && sema.isImplicitlyUnwrapped(*source))
    sequence = builder.expr<ForceExpr>(sequence->type->children[0], sequence);
  Type type = withoutDynamicSelf(types, sequence->type);

  // An existential is opened by the ordinary rules for its members, and those say whether `next()` throws.
  bool isExistential = isa<ExistentialType>(type);
  bool usesLookup = isExistential || stmt.isAwait;
  Expr* start = invalid(stmt.loc);
  if (!type->hasError() && signature().conforms(isExistential ? types.freshOpened(type) : type, protocol)) {
    start = usesLookup ? check(builder.uncheckedCall(sequence, maker, {}))
                       : builder.invokeRequirement(protocol, maker, "", type, sequence, {});
  } else if (!type->hasError()) {
    Diagnostic& error = diagnostics.error(
        sequence->loc, "a 'for' loop needs a type that conforms to '{1}', and '{0}' does not", type,
        protocol.name);
    if (types.optionalWrapped(type)) error.text += "; unwrap it first";
  }

  VarDecl* iterator = builder.variable(start->type, false);
  FunctionTraits effects{.isAsync = stmt.isAwait, .throws = stmt.isTry};
  // The call that opens an existential iterator has only the effects that are written around it.
  Expr* call = builder.marked(builder.uncheckedCall(builder.use(*iterator), "next", {}),
                              isExistential ? effects : FunctionTraits());
  for (Expr* keyword = call; isa<UnaryExpr>(keyword); keyword = cast<UnaryExpr>(keyword)->operand)
    keyword->isImplicit = false;
  Expr* next = start->type->hasError() ? start
               : usesLookup
                   ? check(call)
                   : builder.invokeRequirement(*sema.known(Known::IteratorProtocol), "next", "", start->type,
                                               builder.inOut(builder.use(*iterator)), {});
  // Any other `next()` has been reported as a faulty conformance.
  if (!types.optionalWrapped(next->type)) next = invalid(stmt.loc);
  if (Type known = isExistential && !next->type->hasError()
                       ? builder.member(types.freshOpened(type), "Element")
                       : nullptr;
      known && !known->contains(TypeKind::Opened))
    annotation = known;
  if (annotation && !annotation->contains(TypeKind::Placeholder))
    next = isExistential ? builder.convert(Conversion::Cast, next, types.optional(annotation))
                         : checkElement(next, annotation);
  if (!isExistential) next = builder.marked(next, effects);
  Type element = next->type->hasError() ? next->type : next->type->children[0];

  auto* loop = at(stmt.loc).node<WhileStmt>();
  loop->label = stmt.label;
  SaveAndRestore outerScope(scope);
  Condition match{nullptr, checkPattern(stmt.pattern, element)};
  Pattern* pattern = match.pattern;
  if (stmt.isRefutable) {
    VarDecl* candidate = builder.variable(element);
    match.value = builder.use(*candidate);
    pattern = builder.pattern(candidate);
  }
  Stmt* body = checkLoopBody(stmt, *loop, match, tail);
  loop->conditions = builder.list({Condition{next, builder.somePattern(next->type, pattern)}});
  loop->body = body == stmt.body ? stmt.body : builder.block(body);
  return at(stmt.loc).block({builder.declare(iterator, start), loop});
}

Expr* BodyChecker::checkElement(Expr* next, Type wanted) {
  Type found = types.optionalWrapped(next->type);
  if (!found || found == wanted) return next;
  // Converting the whole optional would wrap the `nil` that ends the loop, if the elements are optional.
  TreeBuilder builder = at(next->loc);
  Expr* element = check(builder.expr<BindOptionalExpr>(found, next), wanted, Purpose::Element);
  if (element->type->hasError()) return element;
  Type result = types.optional(wanted);
  return builder.expr<OptionalChainExpr>(result,
                                         builder.convert(Conversion::InjectOptional, element, result));
}

/// The type of the elements, where it is written, settles that of any literals.
Expr* BodyChecker::checkSequence(Expr* sequence, Type element) {
  sequence = prepare(sequence);
  if (!element && isa<CallExpr>(sequence) && !site.file->module->isLibrary) {
    // Of overloads that differ in their results, only one that gives a sequence will do.
    Solver alone(sema, site, this);
    if (alone.solve(*sequence, nullptr, Purpose::Statement) && alone.isAmbiguous()) element = types.any();
  }
  bool isGuided = element && !element->contains(TypeKind::Placeholder) &&
                  Solver(sema, site, this).solve(*sequence, element, Purpose::Sequence);
  return isGuided ? solve(sequence, element, Purpose::Sequence)
                  : solve(sequence, nullptr, Purpose::Statement);
}

}  // namespace apus
