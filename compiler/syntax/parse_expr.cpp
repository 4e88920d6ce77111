// Operators, and the prefixes and suffixes of their operands.

#include "syntax/parser.h"

namespace apus {

Expr* Parser::parseExprIn(Mode newMode, StringRef what) {
  SaveAndRestore inMode(mode, newMode);
  return parseExpr(what);
}

Expr* Parser::parseExpr(StringRef what) {
  if (mode.inPattern && token.isAny(Word::Let, Word::Var, Word::Is)) return parsePatternOperand();
  Expr* first = parseOperand(what);
  SmallVector<Expr*, 8> elements{first};
  while (Expr* infix = isLost ? nullptr : parseInfixOperator()) {
    // In `case let x where …`, `let a + b` and the like, only the first operand can bind a name.
    SaveAndRestore noBinding(mode.bindsNames, false);
    elements.push_back(infix);
    elements.push_back(isa<CastExpr>(infix) ? nullptr
                       : isa<TernaryExpr>(infix)
                           ? parseOperand("expression after '? ... :' in ternary expression")
                       : isa<AssignExpr>(infix) ? parseOperand("expression in assignment")
                                                : parseOperand("expression after operator"));
    limitChain(elements.size() / 2);
  }
  if (elements.size() == 1) return first;
  auto* sequence = make<SequenceExpr>(first->start);
  sequence->elements = copy(elements);
  return sequence;
}

/// Returns null if the expression has ended.
Expr* Parser::parseInfixOperator() {
  if (token.is(TokenKind::InfixOperator)) return parseOperatorName(Fixity::Infix);
  if (token.is(TokenKind::Equal) && !mode.inPattern) return make<AssignExpr>(consume());
  if (token.is(TokenKind::Question)) {
    auto level = nest();
    auto* ternary = make<TernaryExpr>(consume());
    ternary->thenValue = parseExprIn({}, "expression after '?' in ternary expression");
    if (!consumeIf(TokenKind::Colon)) fail(ternary->loc, "expected ':' after '? ...' in ternary expression");
    return ternary;
  }
  if (token.isAny(Word::As, Word::Is)) {
    bool isTest = token.is(Word::Is);
    auto* cast = make<CastExpr>(consume());
    cast->castKind = isTest                                  ? CastKind::Is
                     : consumeIf(TokenKind::PostfixQuestion) ? CastKind::Conditional
                     : consumeIf(TokenKind::PostfixExclaim)  ? CastKind::Forced
                                                             : CastKind::Coerce;
    cast->repr = parseType(isTest ? "type after 'is'" : "type after 'as'");
    return cast;
  }
  if (token.isAny(TokenKind::Arrow, Word::Throws) ||
      (token.is(Word::Async) && peek().isAny(TokenKind::Arrow, Word::Throws))) {
    EffectsRepr effects = parseEffects();
    auto* arrow = make<ArrowExpr>(loc());
    arrow->effects = effects;
    expect(TokenKind::Arrow, "'->' in function type");
    return arrow;
  }
  return nullptr;
}

std::optional<Marker> Parser::markerAtToken() {
  if (token.is(Word::Await)) return Marker::Await;
  if (token.is(Word::Discard) && peek().is(Word::Self) && !peek().startsLine) return Marker::Discard;
  if (!token.isAny(Word::Consume, Word::Copy)) return std::nullopt;
  Token next = peek();
  if (next.startsLine || !next.isAny(TokenKind::Identifier, Word::Self)) return std::nullopt;
  return token.is(Word::Consume) ? Marker::Consume : Marker::Copy;
}

Expr* Parser::parseOperand(StringRef what) {
  auto level = nest();
  SourceLoc start = loc();
  if (consumeIf(Word::Try)) {
    TryKind kind = consumeIf(TokenKind::PostfixQuestion)  ? TryKind::Optional
                   : consumeIf(TokenKind::PostfixExclaim) ? TryKind::Forced
                                                          : TryKind::Plain;
    auto* expr = makeUnary<TryExpr>(start, parseOperand(what));
    expr->tryKind = kind;
    return expr;
  }
  if (consumeIf(Word::Repeat)) return makeUnary<RepeatExpr>(start, parseExpr(what));
  if (token.is(Word::Each) && !peek().startsLine && peek().isAny(TokenKind::Identifier, Word::Self))
    return consume(), makeUnary<EachExpr>(start, parseOperand(what));
  if (std::optional<Marker> marker = markerAtToken()) {
    consume();
    auto* expr = makeUnary<MarkedExpr>(start, parseOperand(what));
    expr->marker = *marker;
    return expr;
  }
  return parsePrefixed(what);
}

Expr* Parser::parsePrefixed(StringRef what) {
  SourceLoc start = loc();
  if (token.is(TokenKind::Backslash)) return parseKeyPath();
  if (atBareRegex()) return parseSuffixes(parseRegex(), false);
  if (!token.isOperator()) return parseSuffixes(parsePrimary(what), false);
  if (!token.is(TokenKind::PrefixOperator)) {
    fail(start, peek().isAny(TokenKind::Comma, TokenKind::RightBracket)
                    ? "an operator is a value here only in parentheses"
                    : "this operator has no left operand; if it is a prefix, remove the space after it");
    return make<ErrorExpr>(consume());
  }
  if (token.text() == "&") return consume(), makeUnary<InOutExpr>(start, parseOperand(what));

  NameExpr* callee = parseOperatorName(Fixity::Prefix);
  Expr* operand = parseOperand(what);
  if (callee->use.name == "-" && isa<IntegerLiteralExpr, FloatLiteralExpr>(operand)) {
    auto* integer = dyn_cast<IntegerLiteralExpr>(operand);
    (integer ? integer->isNegative : cast<FloatLiteralExpr>(operand)->isNegative) = true;
    operand->loc = operand->start = start;
    return operand;
  }
  return makeCall(callee, Argument{.value = operand});
}

Expr* Parser::parseSuffixes(Expr* expr, bool inKeyPath) {
  bool isChain = false;
  for (size_t suffixes = 0; !isLost; limitChain(++suffixes)) {
    // `\.?` and `\.[0]` have a period that names no member.
    if (inKeyPath && *token.begin == '.' && StringRef("?![").contains(token.begin[1]))
      consumeFirstCharacter();

    if (token.is(TokenKind::Period)) {
      expr = parseMember(expr);
    } else if (continuesWith(TokenKind::LeftBracket)) {
      auto* subscript = make<SubscriptExpr>(loc());
      Arguments arguments = parseArguments();
      if (!inKeyPath && atTrailingClosure(*subscript)) parseTrailingClosures(arguments);
      subscript->start = expr->start;
      subscript->base = expr;
      subscript->arguments = copy(arguments);
      expr = subscript;
    } else if (token.is(TokenKind::PostfixQuestion)) {
      isChain = true;
      expr = makeUnary<BindOptionalExpr>(consume(), expr);
    } else if (token.is(TokenKind::PostfixExclaim)) {
      expr = makeUnary<ForceExpr>(consume(), expr);
    } else if (inKeyPath) {
      break;
    } else if (continuesWith(TokenKind::LeftParen) ||
               (!isa<ArrayLiteralExpr, DictionaryLiteralExpr>(expr) && atTrailingClosure(*expr))) {
      Arguments arguments;
      if (token.is(TokenKind::LeftParen)) arguments = parseArguments();
      if (atTrailingClosure(*expr)) parseTrailingClosures(arguments);
      expr = makeCall(expr, arguments);
    } else if (token.is(TokenKind::PostfixOperator)) {
      expr = makeCall(parseOperatorName(Fixity::Postfix), Argument{.value = expr});
    } else {
      break;
    }
  }
  return isChain && !inKeyPath ? makeUnary<OptionalChainExpr>(expr->loc, expr) : expr;
}

Expr* Parser::parseMember(Expr* base) {
  SourceLoc period = consume();
  if (!token.isWord() && !(base && token.is(TokenKind::Integer))) {
    fail(period, base ? "expected member name following '.'" : "expected identifier after '.' expression");
    return make<ErrorExpr>(period);
  }
  if (!isAdjacent()) {
    if (token.startsLine) return fail(period, "expected member name following '.'"), make<ErrorExpr>(period);
    if (base && !llvm::isSpace(tokens.buffer.byteAt(period)[-1])) mend(period, "remove the space after '.'");
  }
  if (token.is(Word::Deinit) && isa_and_nonnull<SuperExpr>(base))
    reject(loc(), "the superclass's 'deinit' runs by itself, and cannot be called");
  auto* member = make<MemberExpr>(loc());
  member->start = base ? base->start : period;
  member->base = base;
  member->use = parseNameUse();
  if (member->use.name == "init") noteDelegation(base);
  return member;
}

Expr* Parser::parseKeyPath() {
  auto* keyPath = make<KeyPathExpr>(consume());
  SaveAndRestore plain(mode, Mode{});
  Expr* root = *token.begin == '.' ? make<KeyPathRootExpr>(loc())
                                   : parsePrimary("a type or '.' to start the key path");
  keyPath->path = parseSuffixes(root, true);
  keyPath->range = {keyPath->loc, locOf(previousEnd)};
  return keyPath;
}

NameUse Parser::parseNameUse() {
  NameUse use{.isEscaped = *token.begin == '`'};
  use.name = consumeName();
  if (continuesWith(TokenKind::LeftParen)) {
    SmallVector<Name, 4> labels;
    bool hasLabels = speculate([&] {
      for (consume(); atLabel(); consume()) labels.push_back(consumeName());
      return !labels.empty() && consumeIf(TokenKind::RightParen);
    });
    if (hasLabels) use.labels = copy(labels);
  }
  if (token.isOperator("<") && (isAdjacent() || token.is(TokenKind::PrefixOperator))) {
    // It is a comparison unless types follow, then `>`, then nothing that could start an operand.
    bool isGeneric = speculate([&] {
      use.genericArguments = parseGenericArguments();
      return token.startsLine ||
             token.isAny(TokenKind::RightParen, TokenKind::RightBracket, TokenKind::LeftBrace,
                         TokenKind::RightBrace, TokenKind::Period, TokenKind::Comma, TokenKind::Semicolon,
                         TokenKind::Colon, TokenKind::End, TokenKind::PostfixQuestion,
                         TokenKind::PostfixExclaim, TokenKind::LeftParen, TokenKind::LeftBracket,
                         TokenKind::Arrow, TokenKind::InfixOperator);
    });
    if (!isGeneric) use.genericArguments = {};
  }
  return use;
}

NameExpr* Parser::parseOperatorName(std::optional<Fixity> fixity) {
  auto* name = make<NameExpr>(loc());
  name->use.name = consumeName();
  name->fixity = fixity;
  name->isOperator = true;
  return name;
}

Expr* Parser::makeCall(Expr* callee, ArrayRef<Argument> arguments) {
  auto* call = make<CallExpr>(callee->loc);
  call->start = arguments.empty() ? callee->start : std::min(callee->start, arguments[0].value->start);
  call->callee = callee;
  call->arguments = copy(arguments);
  return call;
}

/// An expression between brackets, where an operator can stand alone.
Expr* Parser::parseElement(StringRef what) {
  if (token.isOperator() && !atBareRegex() &&
      peek().isAny(TokenKind::Comma, TokenKind::RightParen, TokenKind::RightBracket))
    return parseOperatorName(std::nullopt);
  SaveAndRestore bracketed(mode.inCondition, false);
  return parseExpr(what);
}

Parser::Arguments Parser::parseArguments() {
  Arguments arguments;
  parseList("expression list", [&] {
    Argument argument;
    if (atLabel()) {
      argument.labelLoc = loc();
      argument.label = consumeName();
      consume();
    }
    argument.value = parseElement("expression in list of expressions");
    arguments.push_back(argument);
  });
  return arguments;
}

}  // namespace apus
