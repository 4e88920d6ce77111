#include "syntax/parser.h"

namespace apus {

/// Whether the token is a word such as `inout` or `borrowing`, with a type after it.
bool Parser::atTypeSpecifier() {
  if (token.is(Word::InOut)) return true;
  if (!token.isAny(Word::Borrowing, Word::Consuming, Word::Owned, Word::Shared, Word::Isolated, Word::Sending,
                   Word::Const))
    return false;
  Token next = peek();
  return !next.startsLine &&
         (next.isWord() || next.isAny(TokenKind::LeftParen, TokenKind::LeftBracket, TokenKind::At));
}

TypeRepr* Parser::parseType(StringRef what) {
  auto level = nest();
  SourceLoc start = loc();
  AttributedRepr prefix(start);
  if (token.is(Word::Nonisolated) && after(peek()).text() == "nonsending") consume(), skipToken();
  prefix.attributes = parseAttributes(true);
  for (; atTypeSpecifier(); consume()) {
    if (prefix.passing != Passing::Default && !token.isAny(Word::Isolated, Word::Sending, Word::Const))
      reject(loc(), "a parameter is passed in just one way; remove '" + token.text() + "'");
    if (token.is(Word::InOut)) prefix.passing = Passing::InOut;
    if (token.isAny(Word::Borrowing, Word::Shared)) prefix.passing = Passing::Borrowing;
    if (token.isAny(Word::Consuming, Word::Owned)) prefix.passing = Passing::Consuming;
    prefix.needsExplicitCopy |= token.isAny(Word::Borrowing, Word::Consuming);
    prefix.isIsolated |= token.is(Word::Isolated);
    prefix.isSending |= token.is(Word::Sending);
  }
  if (prefix.attributes.empty()) prefix.attributes = parseAttributes(true);

  prefix.type =
      consumeIf(Word::Repeat) ? makeSugar(Sugar::Repeat, start, parseType(what)) : parseFunctionType(what);
  bool isPlain = prefix.attributes.empty() && prefix.passing == Passing::Default && !prefix.isIsolated &&
                 !prefix.isSending;
  return isPlain ? prefix.type : make<AttributedRepr>(prefix);
}

TypeRepr* Parser::parseFunctionType(StringRef what) {
  TypeRepr* type = parseComposition(what);
  bool hasEffects = token.isAny(Word::Throws, Word::Rethrows) ||
                    (token.is(Word::Async) && peek().isAny(TokenKind::Arrow, Word::Throws));
  auto* params = dyn_cast<TupleRepr>(type);
  if (!token.is(TokenKind::Arrow) && !(hasEffects && params)) return type;
  if (!params) return fail(type->loc, "put parentheses around a function type's parameter"), type;

  auto* function = make<FunctionRepr>(type->loc);
  function->params = params->elements;
  for (const TupleElementRepr& param : params->elements)
    if (param.label)
      mend(type->loc, "a function type has no labels; write '_' before '" + param.label.text() + "'");
  function->effects = parseEffects();
  if (function->effects.rethrows) reject(type->loc, "a function type cannot be 'rethrows'; write 'throws'");
  expect(TokenKind::Arrow, "'->' in function type");
  function->result = parseType("type for function result");
  return function;
}

TypeRepr* Parser::parseComposition(StringRef what) {
  SourceLoc start = loc();
  if (token.isAny(Word::Some, Word::Any, Word::Each)) {
    Token next = peek();
    if (!next.startsLine &&
        (next.isAny(TokenKind::Identifier, Word::AnyType, Word::SelfType, TokenKind::LeftParen) ||
         next.isOperator("~"))) {
      auto level = nest();
      Sugar sugar = token.is(Word::Some) ? Sugar::Some : token.is(Word::Any) ? Sugar::Any : Sugar::Each;
      consume();
      if (sugar != Sugar::Each && token.isAny(Word::Some, Word::Any) && peek().isWord() && !peek().startsLine)
        reject(loc(), "a type can have only one of 'some' and 'any'");
      TypeRepr* operand = parseComposition(what);
      if (auto* suffixed = dyn_cast<SugarRepr>(operand);
          suffixed && sugar == Sugar::Some && suffixed->sugar == Sugar::Optional)
        reject(start, "'some' needs parentheses under '?'")
            .fixIt({start, start}, "(")
            .fixIt({locOf(previousEnd - 1), locOf(previousEnd - 1)}, ")");
      return makeSugar(sugar, start, operand);
    }
  }
  TypeRepr* first = parseSimpleType(what);
  if (!token.isOperator("&")) return first;
  SmallVector<TypeRepr*, 4> members{first};
  while (token.isOperator("&")) {
    consume();
    members.push_back(parseSimpleType("type"));
  }
  auto* composition = make<CompositionRepr>(start);
  composition->members = copy(members);
  return composition;
}

TypeRepr* Parser::parseSimpleType(StringRef what) {
  SourceLoc start = loc();
  bool isSuppressed = token.isOperator("~") && consume();
  TypeRepr* type = nullptr;
  if (token.isAny(TokenKind::Identifier, Word::AnyType, Word::SelfType, Word::Underscore))
    type = parseNamedType(nullptr);
  else if (token.is(TokenKind::LeftParen))
    type = parseTupleType();
  else if (token.is(TokenKind::LeftBracket))
    type = parseCollectionType();
  else
    return expected(what), make<ErrorRepr>(start);

  for (size_t suffixes = 0;; limitChain(++suffixes)) {
    if (consumeIf(TokenKind::PostfixQuestion)) {
      type = makeSugar(Sugar::Optional, start, type);
    } else if (consumeIf(TokenKind::PostfixExclaim)) {
      type = makeSugar(Sugar::ImplicitlyUnwrapped, start, type);
    } else if (token.is(TokenKind::Period) && peek().is(TokenKind::Identifier)) {
      consume();
      if (token.text() == "Type" || token.text() == "Protocol") {
        if (std::exchange(isSuppressed, false)) type = makeSugar(Sugar::Suppressed, start, type);
        type = makeSugar(token.text() == "Type" ? Sugar::Metatype : Sugar::ProtocolMetatype, start, type);
        consume();
      } else {
        type = parseNamedType(type);
      }
    } else {
      return isSuppressed ? makeSugar(Sugar::Suppressed, start, type) : type;
    }
  }
}

TypeRepr* Parser::parseNamedType(TypeRepr* base) {
  auto* named = make<NamedRepr>(loc());
  named->base = base;
  Name name = consumeName();
  named->name = name ? name : context.name("_");
  // `x as Int < y` compares.
  if (token.startsWith('<') && (isAdjacent() || token.is(TokenKind::PrefixOperator)))
    named->arguments = parseGenericArguments();
  return named;
}

TypeRepr* Parser::parseTupleType() {
  auto* tuple = make<TupleRepr>(loc());
  SmallVector<TupleElementRepr, 4> elements;
  SourceLoc secondName;
  parseList("tuple type", [&] {
    TupleElementRepr& element = elements.emplace_back();
    if (token.isWord()) {
      Token next = peek();
      bool hasTwoNames = next.isWord() && after(next).is(TokenKind::Colon);
      if (hasTwoNames || next.is(TokenKind::Colon)) {
        element.label = consumeName();
        if (hasTwoNames) secondName = consume();
        consume();
      }
    }
    element.type = parseType();
    element.isVariadic = token.isOperator("...") && consume();
  });
  if (secondName && !token.isAny(TokenKind::Arrow, Word::Async, Word::Throws, Word::Rethrows))
    mend(secondName, "a tuple's element has a label, but no second name");
  tuple->elements = copy(elements);
  return tuple;
}

TypeRepr* Parser::parseCollectionType() {
  auto* collection = make<SugarRepr>(consume());
  collection->operand = parseType("element type");
  if (consumeIf(TokenKind::Colon)) {
    collection->sugar = Sugar::Dictionary;
    collection->value = parseType("dictionary value type");
  }
  if (!consumeIf(TokenKind::RightBracket))
    expected(collection->value ? "']' in dictionary type" : "']' in array type")
        .note(collection->loc, "this '[' is still open");
  return collection;
}

TypeRepr* Parser::makeSugar(Sugar sugar, SourceLoc where, TypeRepr* operand) {
  auto* type = make<SugarRepr>(where);
  type->sugar = sugar;
  type->operand = operand;
  return type;
}

ArrayRef<TypeRepr*> Parser::parseGenericArguments() {
  SourceLoc open = consumeFirstCharacter();
  SmallVector<TypeRepr*, 4> arguments;
  if (token.startsWith('>')) arguments.push_back(makeSugar(Sugar::EmptyPack, open, make<TupleRepr>(open)));
  while (arguments.empty() || (!isLost && consumeIf(TokenKind::Comma) && !token.startsWith('>')))
    arguments.push_back(parseType());
  expectClosingAngle(open, "argument");
  return copy(arguments);
}

void Parser::expectClosingAngle(SourceLoc open, StringRef list) {
  if (!token.startsWith('>'))
    return void(expected("'>' to complete generic " + list + " list").note(open, "this '<' is still open"));
  consumeFirstCharacter();
  if (token.is(TokenKind::Equal) && isAdjacent() && llvm::isSpace(*token.end()))
    mend(loc(), "put a space on both sides of '=', or on neither");
}

EffectsRepr Parser::parseEffects() {
  EffectsRepr effects;
  effects.isAsync = token.is(Word::Async) && !peek().is(Word::Let) && consume();
  if (!token.isAny(Word::Throws, Word::Rethrows)) return effects;
  effects.throws = true;
  effects.rethrows = token.is(Word::Rethrows);
  consume();
  if (continuesWith(TokenKind::LeftParen)) {
    SourceLoc open = consume();
    if (effects.rethrows) reject(open, "'rethrows' cannot name the error's type");
    effects.thrownType = parseType("thrown error type");
    expectClosing(TokenKind::RightParen, open, "after thrown error type");
  }
  if (token.is(Word::Async) && !token.startsLine) {
    mend(consume(), "'async' must precede 'throws'");
    effects.isAsync = true;
  }
  return effects;
}

}  // namespace apus
