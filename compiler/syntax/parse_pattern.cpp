#include "syntax/parser.h"

namespace apus {

Pattern* Parser::makeVariablePattern(Name name, SourceLoc where, bool isLet) {
  auto* pattern = make<VariablePattern>(where);
  pattern->variable = makeDecl<VarDecl>(where);
  pattern->variable->name = name;
  pattern->variable->isLet = isLet;
  return pattern;
}

/// A pattern that always matches: names, wildcards and tuples of them.
Pattern* Parser::parsePattern(bool isLet) {
  auto level = nest();
  SourceLoc start = loc();
  if (consumeIf(Word::Underscore)) return make<WildcardPattern>(start);
  if (token.isAny(Word::Let, Word::Var)) {
    if (token.is(Word::Let))
      mend(start, "this pattern already says whether its names can change; remove 'let'");
    isLet = token.is(Word::Let);
    consume();
    return parsePattern(isLet);
  }
  if (!token.is(TokenKind::LeftParen)) return makeVariablePattern(expectName("pattern"), start, isLet);

  SmallVector<TuplePatternElement, 4> elements;
  parseList("tuple pattern", [&] {
    Name label;
    if (atLabel()) label = consumeName(), consume();
    elements.push_back({label, parsePattern(isLet)});
  });
  if (elements.size() == 1) return elements[0].pattern;
  auto* tuple = make<TuplePattern>(start);
  tuple->elements = copy(elements);
  return tuple;
}

/// Returns `pattern`, with the `: Type` that follows it if there is one.
Pattern* Parser::parseTypeAnnotation(Pattern* pattern) {
  if (!consumeIf(TokenKind::Colon)) return pattern;
  auto* typed = make<TypedPattern>(pattern->loc);
  typed->pattern = pattern;
  typed->repr = parseType();
  if (auto* named = dyn_cast<VariablePattern>(pattern)) named->variable->typeRepr = typed->repr;
  return typed;
}

Pattern* Parser::parseRefutablePattern() {
  auto* pattern = make<ExprPattern>(loc());
  pattern->expr = parseExprIn({.inCondition = true, .inPattern = true}, "pattern");
  return pattern;
}

/// `is Type`, or `let` or `var` and a pattern whose names it binds.
Expr* Parser::parsePatternOperand() {
  auto level = nest();
  if (token.is(Word::Is)) {
    auto* test = make<CastPattern>(consume());
    test->repr = parseType("type after 'is'");
    auto* expr = make<PatternExpr>(test->loc);
    expr->pattern = test;
    return expr;
  }
  if (mode.bindsNames)
    reject(loc(), "'" + token.text() + "' is redundant inside a pattern that already binds names");
  Mode binding = mode;
  binding.bindsNames = true;
  binding.bindsLet = token.is(Word::Let);
  StringRef keyword = token.text();
  ExprPattern pattern(consume());
  pattern.expr = parseExprIn(binding, "pattern");
  bool bindsAny = false;
  forEachVariable(pattern, [&](VarDecl&) { bindsAny = true; });
  if (!bindsAny) warn(pattern.loc, "this pattern binds no names, so '" + keyword + "' does nothing");
  return pattern.expr;
}

}  // namespace apus
