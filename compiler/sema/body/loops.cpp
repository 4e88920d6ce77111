// Rewrites `for pattern in sequence where filter { body }` as
//
//   var iterator = sequence.makeIterator()
//   while let element = iterator.next() {
//     if case pattern = element, filter { body }
//   }

#include "sema/body/body_checker.h"

namespace apus {

Stmt* BodyChecker::checkFor(ForStmt& stmt, Tail* tail) {
  TreeBuilder builder = at(stmt.sequence->loc);
  if (stmt.isAwait) diagnostics.unsupported(stmt.loc, "'for await'");
  NominalDecl& protocol = *sema.known(Known::Sequence);
  Type annotation = stmt.isRefutable ? nullptr : annotationOf(*stmt.pattern);
  Expr* sequence = check(
      stmt.sequence, annotation && isa<ArrayLiteralExpr>(stmt.sequence) ? types.array(annotation) : nullptr);
  Type type = withoutDynamicSelf(types, sequence->type);

  // An existential is opened by the ordinary rules for its members.
  bool isExistential = isa<ExistentialType>(type) && signature().conforms(types.freshOpened(type), protocol);
  Expr* start = invalid(stmt.loc);
  if (isExistential)
    start = check(builder.uncheckedCall(sequence, "makeIterator", {}));
  else if (!type->hasError() && signature().conforms(type, protocol))
    start = builder.invokeRequirement(protocol, "makeIterator", "", type, sequence, {});
  else if (!type->hasError())
    diagnostics.error(sequence->loc, "for-in loop requires '{0}' to conform to 'Sequence'", type);

  VarDecl* iterator = builder.variable(start->type, false);
  Expr* next = start->type->hasError() ? start
               : isExistential
                   ? check(builder.uncheckedCall(builder.use(*iterator), "next", {}))
                   : builder.invokeRequirement(*sema.known(Known::IteratorProtocol), "next", "", start->type,
                                               builder.inOut(builder.use(*iterator)), {});
  if (Type known = isExistential ? builder.member(types.freshOpened(type), "Element") : nullptr;
      known && !known->contains(TypeKind::Opened))
    annotation = known;
  if (annotation && !annotation->contains(TypeKind::Placeholder))
    next = isExistential ? builder.convert(Conversion::Cast, next, types.optional(annotation))
                         : check(next, types.optional(annotation), Purpose::Element);
  Type element = next->type->hasError() ? next->type : next->type->children[0];

  auto* loop = at(stmt.loc).node<WhileStmt>();
  loop->label = stmt.label;
  SaveAndRestore outerScope(scope);
  Pattern* pattern = checkPattern(stmt.pattern, element);
  declareVariables(*pattern);
  SmallVector<Condition, 2> tests;
  if (stmt.isRefutable) {
    VarDecl* candidate = builder.variable(element);
    tests.push_back({builder.use(*candidate), pattern});
    pattern = builder.pattern(candidate);
  }
  if (stmt.filter) tests.push_back({check(stmt.filter, types.known(Known::Bool), Purpose::Condition)});

  frame->jumpTargets.push_back(loop);
  checkBlock(*stmt.body, tail);
  frame->jumpTargets.pop_back();

  loop->conditions = builder.list({Condition{next, builder.somePattern(next->type, pattern)}});
  loop->body = stmt.body;
  if (!tests.empty()) {
    auto* filter = builder.node<IfStmt>();
    filter->conditions = builder.list(tests);
    filter->body = stmt.body;
    loop->body = builder.block(filter);
  }
  return at(stmt.loc).block({builder.declare(iterator, start), loop});
}

}  // namespace apus
