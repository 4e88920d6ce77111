// Checks a pattern against the type of the value that it matches. A refutable pattern is parsed as an
// expression, and only that type can say whether `.name` is an enum's case or a value to compare with.

#include "sema/body/body_checker.h"

namespace apus {

Pattern* BodyChecker::invalidPattern(Pattern* pattern) {
  pattern->type = types.error();
  forEachVariable(*pattern, [&](VarDecl& variable) { variable.type = types.error(); });
  return pattern;
}

bool BodyChecker::mentionsDouble(Expr* pattern) {
  if (auto* name = dyn_cast<NameExpr>(pattern); name && !name->isOperator) {
    Decl* local = lookupLocal(name->use.name);
    ArrayRef<Decl*> found = local ? ArrayRef(local) : sema.lookupGlobal(*site.file, name->use.name);
    return found.size() == 1 && isa<VarDecl>(found[0]) &&
           cast<VarDecl>(found[0])->type == types.known(Known::Double);
  }
  if (auto* sequence = dyn_cast<SequenceExpr>(pattern))
    return llvm::any_of(sequence->elements, [&](Expr* each) { return each && mentionsDouble(each); });
  auto* call = dyn_cast<CallExpr>(pattern);
  auto* callee = call ? dyn_cast<NameExpr>(call->callee) : nullptr;
  return callee && callee->fixity ? mentionsDouble(call->arguments[0].value) : isa<FloatLiteralExpr>(pattern);
}

Type BodyChecker::typeSuggestedBy(Expr* pattern) {
  pattern = withoutParens(pattern);
  if (mentionsDouble(pattern)) return types.known(Known::Double);
  if (auto* inner = dyn_cast<PatternExpr>(pattern))
    return isa<ExprPattern>(inner->pattern) ? typeSuggestedBy(cast<ExprPattern>(inner->pattern)->expr)
                                            : nullptr;
  if (isa<OptionalChainExpr, BindOptionalExpr>(pattern)) {
    Type inner = typeSuggestedBy(cast<UnaryExpr>(pattern)->operand);
    return inner && isa<BindOptionalExpr>(pattern) ? types.optional(inner) : inner;
  }
  if (auto* tuple = dyn_cast<TupleExpr>(pattern))
    return partlyKnownTuple(
        llvm::map_to_vector<4>(tuple->elements, [&](Argument& each) { return typeSuggestedBy(each.value); }));
  auto* member = dyn_cast<MemberExpr>(isa<CallExpr>(pattern) ? cast<CallExpr>(pattern)->callee : pattern);
  if (!member || !member->base) return nullptr;
  member->base = prepare(member->base);
  Type written = typeNamedBy(member->base);
  bool namesCase =
      written && written->nominal() &&
      llvm::any_of(sema.lookupMember(*written->nominal(), member->use.name), llvm::IsaPred<EnumCaseDecl>);
  return namesCase ? written : nullptr;
}

Type BodyChecker::partlyKnownTuple(SmallVector<Type, 4> elements) {
  std::ranges::replace(elements, nullptr, types.placeholder());
  return types.tuple(elements);
}

static bool hasLiteral(Expr* value) {
  value = withoutParens(value);
  if (auto* tuple = dyn_cast<TupleExpr>(value))
    return llvm::any_of(tuple->elements, [](Argument& each) { return hasLiteral(each.value); });
  return isa<BooleanLiteralExpr, IntegerLiteralExpr, FloatLiteralExpr, StringLiteralExpr,
             InterpolatedStringExpr, ArrayLiteralExpr, DictionaryLiteralExpr>(value);
}

Expr* BodyChecker::checkSubject(Expr* value, Pattern& pattern) {
  if (isa<TypedPattern>(pattern)) return check(value, annotationOf(pattern));
  Type suggested = isa<ExprPattern>(pattern) ? typeSuggestedBy(cast<ExprPattern>(pattern).expr) : nullptr;
  if (!suggested) return check(value);
  value = prepare(value);
  return solve(value, takesSuggestion(*value, suggested, hasLiteral(value)) ? suggested : nullptr,
               Purpose::None);
}

bool BodyChecker::takesSuggestion(Expr& prepared, Type suggested, bool isOpen) {
  if (Solver alone(sema, site, this);
      !isOpen && alone.solve(prepared, nullptr, Purpose::None) && !alone.isAmbiguous()) {
    Type own = alone.typeOf(prepared);
    if (!isa<TupleType>(suggested) ||
        (isa<TupleType>(own) && own->children.size() == suggested->children.size()))
      return false;
  }
  return Solver(sema, site, this).solve(prepared, suggested, Purpose::None);
}

Pattern* BodyChecker::checkPattern(Pattern* pattern, Type type) {
  if (type->hasError()) return invalidPattern(pattern);
  pattern->type = type;
  switch (pattern->kind) {
    case PatternKind::Variable: cast<VariablePattern>(pattern)->variable->type = type; return pattern;
    case PatternKind::Tuple: return checkTuplePattern(*cast<TuplePattern>(pattern), type);
    case PatternKind::Expr: return checkExprPattern(cast<ExprPattern>(pattern)->expr, type);
    case PatternKind::Typed: {
      auto* typed = cast<TypedPattern>(pattern);
      typed->pattern = checkPattern(typed->pattern, type);
      return pattern;
    }
    case PatternKind::Cast: {
      auto* castPattern = cast<CastPattern>(pattern);
      castPattern->target = withoutDynamicSelf(types, sema.resolveType(*castPattern->repr, site));
      if (castPattern->pattern)
        castPattern->pattern = checkPattern(castPattern->pattern, castPattern->target);
      return pattern;
    }
    default: return pattern;
  }
}

/// A pattern may leave a label out.
static void requireLabel(Diagnostics& diagnostics, SourceLoc loc, Name written, Name label) {
  if (!written || written == label) return;
  diagnostics.error(loc,
                    label ? "expected the label '{1}' in this pattern, but found '{0}'"
                          : "expected no label in this pattern, but found '{0}'",
                    written, label);
}

Pattern* BodyChecker::checkTuplePattern(TuplePattern& pattern, Type type) {
  const auto* tuple = dyn_cast<TupleType>(type);
  if (!tuple || tuple->children.size() != pattern.elements.size()) {
    Diagnostic& error =
        diagnostics.error(pattern.loc, "a tuple pattern of {0} elements cannot match values of type '{1}'",
                          pattern.elements.size(), type);
    if (isa_and_nonnull<TupleType>(types.optionalWrapped(type))) error.text += "; add '?' after it";
    return invalidPattern(&pattern);
  }
  // Labels may take the elements in another order.
  auto positionOf = [&](const TuplePatternElement& each) { return llvm::find(tuple->labels, each.label); };
  if (!areLabelsFixed && llvm::all_of(pattern.elements, [&](auto& each) {
        return each.label && positionOf(each) != tuple->labels.end();
      }))
    std::ranges::sort(pattern.elements, {}, positionOf);
  for (auto [element, label, elementType] : llvm::zip(pattern.elements, tuple->labels, tuple->children)) {
    if (label || areLabelsFixed) requireLabel(diagnostics, element.pattern->loc, element.label, label);
    element.pattern = checkPattern(element.pattern, elementType);
  }
  pattern.type = type;
  return &pattern;
}

static Pattern* unresolved(TreeBuilder builder, Expr* expr) {
  auto* pattern = builder.node<ExprPattern>();
  pattern->expr = expr;
  return pattern;
}

static TuplePattern* unresolvedTuple(TreeBuilder builder, ArrayRef<Argument> elements) {
  auto* tuple = builder.node<TuplePattern>();
  tuple->elements = builder.list(llvm::map_to_vector(elements, [&](const Argument& each) {
    return TuplePatternElement{each.label, unresolved(builder, each.value)};
  }));
  return tuple;
}

Pattern* BodyChecker::checkExprPattern(Expr* expr, Type type) {
  expr = withoutParens(expr);
  if (auto* sequence = dyn_cast<SequenceExpr>(expr)) expr = fold(*sequence);
  TreeBuilder builder = at(expr->loc);
  Type wrapped = types.optionalWrapped(type);

  if (auto* inner = dyn_cast<PatternExpr>(expr)) return checkPattern(inner->pattern, type);
  if (isa<DiscardExpr>(expr)) return checkPattern(builder.node<WildcardPattern>(), type);
  if (isa<NilLiteralExpr>(expr) && wrapped) return builder.somePattern(type, nullptr);
  if (auto* tuple = dyn_cast<TupleExpr>(expr))
    return checkTuplePattern(*unresolvedTuple(builder, tuple->elements), type);
  if (auto* castExpr = dyn_cast<CastExpr>(expr); castExpr && castExpr->castKind == CastKind::Coerce) {
    auto* pattern = builder.node<CastPattern>();
    pattern->pattern = unresolved(builder, castExpr->operand);
    pattern->repr = castExpr->repr;
    return checkPattern(pattern, type);
  }
  auto* chain = dyn_cast<OptionalChainExpr>(expr);
  if (auto* bind = dyn_cast<BindOptionalExpr>(chain ? chain->operand : expr)) {
    if (wrapped) return builder.somePattern(type, checkExprPattern(bind->operand, wrapped));
    diagnostics.error(expr->loc, "a pattern with '?' matches an optional, and '{0}' is not one", type);
    return invalidPattern(unresolved(builder, expr));
  }
  if (Pattern* enumCase = checkEnumPattern(expr, type)) return enumCase;
  return checkMatchOperator(expr, type);
}

/// Returns null unless `expr` names a case of an enum.
Pattern* BodyChecker::checkEnumPattern(Expr* expr, Type type) {
  auto* call = dyn_cast<CallExpr>(expr);
  Expr* callee = call ? call->callee : expr;
  auto* member = dyn_cast<MemberExpr>(callee);
  auto* bare = call ? dyn_cast<NameExpr>(callee) : nullptr;
  if (!member && !bare) return nullptr;
  Type written = nullptr;
  if (member && member->base) {
    member->base = prepare(member->base);
    if (!isa<TypeExpr>(member->base)) return nullptr;
    written = cast<TypeExpr>(member->base)->instance;
  }
  auto caseIn = [&](Type enumType) -> EnumCaseDecl* {
    NominalDecl* nominal = enumType->nominal();
    if (!nominal || !nominal->isEnum() || (written && written->nominal() != nominal)) return nullptr;
    EnumCaseDecl* found = nullptr;
    for (EnumCaseDecl* each : sema.casesOf(*nominal))
      if (each->name == (member ? member->use.name : bare->use.name) &&
          (!found || (call && call->arguments.size() == each->params.size())))
        found = each;
    return found;
  };

  TreeBuilder builder = at(expr->loc);
  if (EnumCaseDecl* enumCase = caseIn(type)) {
    auto* pattern = builder.node<EnumCasePattern>();
    pattern->type = type;
    pattern->enumCase = enumCase;
    if (call) pattern->payload = checkPayload(*enumCase, type, *call);
    return pattern;
  }
  if (Type wrapped = types.optionalWrapped(type)) {
    Pattern* inner = checkEnumPattern(expr, wrapped);
    if (inner && written && isa<EnumCasePattern>(inner))
      diagnostics.error(expr->loc, "a case that is named with its type matches no '{0}'; add '?' after it",
                        type);
    return inner ? builder.somePattern(type, inner) : nullptr;
  }
  if (!written || !caseIn(written) || !(isa<ExistentialType>(type) || type->isAbstract())) return nullptr;
  auto isAdopted = [&](NominalDecl* protocol) { return signature().conforms(written, *protocol); };
  if (written->contains(TypeKind::Placeholder)) {
    diagnostics.error(expr->loc,
                      "nothing says what the generic arguments of '{0}' are; write them after its name",
                      written->nominal()->name);
    return invalidPattern(unresolved(builder, expr));
  }
  if (isa<ExistentialType>(type) && !llvm::all_of(cast<ExistentialType>(type)->protocols, isAdopted))
    diagnostics.error(expr->loc, "a pattern of type '{0}' cannot be matched against '{1}'", written, type);
  auto* castPattern = builder.node<CastPattern>();
  castPattern->type = type;
  castPattern->target = written;
  castPattern->pattern = checkEnumPattern(expr, written);
  return castPattern;
}

Pattern* BodyChecker::checkPayload(EnumCaseDecl& enumCase, Type enumType, CallExpr& call) {
  Type payload = sema.payloadType(enumCase);
  if (!payload) {
    diagnostics.error(call.loc, "the case '{0}' holds no values for this pattern to match", enumCase.name);
    return invalidPattern(unresolvedTuple(at(call.loc), call.arguments));
  }
  payload = signature().reduce(types.substitute(payload, enumType->children));
  SaveAndRestore fixed(areLabelsFixed, true);
  if (call.arguments.size() == 1 && enumCase.params.size() == 1 && enumCase.params[0]->label)
    requireLabel(diagnostics, call.arguments[0].value->loc, call.arguments[0].label,
                 enumCase.params[0]->label);
  if (call.arguments.size() == 1)
    return checkPattern(unresolved(at(call.loc), call.arguments[0].value), payload);
  return checkPattern(unresolvedTuple(at(call.loc), call.arguments), payload);
}

Pattern* BodyChecker::checkMatchOperator(Expr* expr, Type type) {
  TreeBuilder builder = at(expr->loc);
  bool bindsVariables = false;
  forEachVariable(*unresolved(builder, expr), [&](VarDecl&) { bindsVariables = true; });
  if (bindsVariables) {
    auto* call = dyn_cast<CallExpr>(expr);
    if (auto* member = call ? dyn_cast<MemberExpr>(call->callee) : nullptr)
      diagnostics.error(expr->loc, "type '{0}' has no case '{1}'", type, member->use.name);
    else
      diagnostics.error(expr->loc, "a pattern cannot bind a variable inside an expression");
    return invalidPattern(unresolved(builder, expr));
  }
  if (Type wrapped = types.optionalWrapped(type); wrapped && isa<BooleanLiteralExpr>(expr))
    return builder.somePattern(type, checkMatchOperator(expr, wrapped));

  auto* pattern = builder.node<ExprPattern>();
  pattern->type = type;
  pattern->subject = builder.variable(type);
  auto* name = builder.expr<NameExpr>(nullptr);
  name->use.name = sema.context.name("~=");
  name->isOperator = true;
  name->fixity = Fixity::Infix;
  auto* match = builder.expr<CallExpr>(nullptr);
  match->callee = name;
  match->arguments = builder.list({Argument{{}, expr}, Argument{{}, builder.use(*pattern->subject)}});
  pattern->test = check(match, types.known(Known::Bool), Purpose::Condition);
  pattern->test->isImplicit = false;  // An operator that throws needs its `try`.

  auto* invoke = dyn_cast<InvokeExpr>(pattern->test);
  if (!invoke || !isInLibrary(*invoke->callee)) return pattern;
  if (types.is(type, Known::AnyHashable) && invoke->arguments[0]->isImplicit)
    diagnostics.error(
        expr->loc,
        "only an 'AnyHashable' matches one; write 'as' and the value's own type after this pattern");
  if (isa<IntegerLiteralExpr, BooleanLiteralExpr>(invoke->arguments[0]) &&
      invoke->arguments[0]->type == type && types.wrappedBuiltin(type)->builtin == BuiltinKind::Integer)
    pattern->expr = invoke->arguments[0];
  return pattern;
}

}  // namespace apus
