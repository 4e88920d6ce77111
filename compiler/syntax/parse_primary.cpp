// Names, literals, and what brackets enclose.

#include "syntax/parser.h"

namespace apus {

Expr* Parser::parsePrimary(StringRef what) {
  switch (token.kind) {
    case TokenKind::Identifier: return parseName();
    case TokenKind::Integer:
    case TokenKind::Float: return parseNumber();
    case TokenKind::String: return parseString();
    case TokenKind::Regex: return parseRegex();
    case TokenKind::LeftParen: return parseParenthesised();
    case TokenKind::LeftBracket: return parseCollection();
    case TokenKind::LeftBrace: return parseClosure();
    case TokenKind::Pound: return parsePoundExpr();
    case TokenKind::At: return parseTypeExpr();
    case TokenKind::Period:
      if (!llvm::isDigit(token.begin[1])) return parseMember(nullptr);
      fail(loc(), "a floating point literal must start with a digit").fixIt({loc(), loc()}, "0");
      return make<ErrorExpr>(loc());
    default: break;
  }
  switch (token.word) {
    case Word::Self:
    case Word::SelfType: return parseName();
    case Word::AnyType:
    case Word::InOut: return parseTypeExpr();
    case Word::Nil: return make<NilLiteralExpr>(consume());
    case Word::Underscore: return make<DiscardExpr>(consume());
    case Word::Super: {
      Expr* super = make<SuperExpr>(consume());
      if (!token.isAny(TokenKind::Period, TokenKind::LeftBracket)) expected("'.' or '[' after 'super'");
      return super;
    }
    case Word::True:
    case Word::False: {
      bool value = token.is(Word::True);
      auto* literal = make<BooleanLiteralExpr>(consume());
      literal->value = value;
      return literal;
    }
    case Word::If:
    case Word::Switch: return parseStatementExpr();
    case Word::Init: fail(loc(), "write 'self.init' or 'super.init'"); break;
    default:
      if (what.starts_with("initial value"))
        expected(what);
      else
        fail(loc(), "expected " + what);
  }
  return make<ErrorExpr>(loc());
}

/// In the initial value of a member or a global there is no function, yet what an expression binds is local.
Decl* Parser::localParent() {
  return !parent || isa<ContainerDecl>(parent) ? makeDecl<PatternBindingDecl>(loc()) : parent;
}

Expr* Parser::parseStatementExpr() {
  auto* expr = make<StatementExpr>(loc());
  SaveAndRestore plain(mode, Mode{});
  Body noFunction;
  SaveAndRestore inBody(body, body ? body : &noFunction);
  SaveAndRestore inScope(parent, localParent());
  expr->statement = parseUnlabelledStatement();
  return expr;
}

Expr* Parser::parseName() {
  if (token.isAny(Word::Any, Word::Some, Word::Borrowing, Word::Consuming, Word::Sending, Word::Owned)) {
    Token next = peek();
    if (!next.startsLine &&
        (next.isAny(TokenKind::Identifier, Word::AnyType) || next.is(TokenKind::PrefixOperator)))
      return parseTypeExpr();
  }
  SourceLoc start = loc();
  if (mode.bindsNames && !token.is(Word::SelfType)) {
    Token next = peek();
    if (!next.isAny(TokenKind::Period, TokenKind::LeftParen, TokenKind::LeftBracket) && *token.end() != '<') {
      auto* expr = make<PatternExpr>(start);
      expr->pattern = makeVariablePattern(consumeName(), start, mode.bindsLet);
      return expr;
    }
  }
  if (StringRef text = token.text();
      text.consume_front("$") && !text.empty() && llvm::all_of(text, llvm::isDigit))
    noteAnonymousParam(text, start);
  auto* name = make<NameExpr>(start);
  name->use = parseNameUse();
  return name;
}

Expr* Parser::makeName(Name name, SourceLoc where) {
  auto* expr = make<NameExpr>(where);
  expr->use.name = name;
  return expr;
}

Expr* Parser::parseNumber() {
  StringRef digits = token.text();
  if (digits.contains('_')) {
    llvm::SmallString<32> plain(digits);
    llvm::erase(plain, '_');
    digits = context.arena.copyText(plain);
  }
  if (token.is(TokenKind::Float)) {
    auto* literal = make<FloatLiteralExpr>(consume());
    literal->digits = digits;
    return literal;
  }
  auto* literal = make<IntegerLiteralExpr>(consume());
  literal->digits = digits;
  return literal;
}

Expr* Parser::parseParenthesised() {
  SourceLoc open = loc();
  Arguments elements = parseArguments();
  if (elements.size() == 1 && !elements[0].label) return makeUnary<ParenExpr>(open, elements[0].value);
  auto* tuple = make<TupleExpr>(open);
  tuple->elements = copy(elements);
  return tuple;
}

Expr* Parser::parseCollection() {
  SourceLoc open = loc();
  SaveAndRestore literal(mode.bindsNames, false);
  SaveAndRestore bracketed(mode.inCondition, false);
  SmallVector<Expr*, 8> elements;
  bool isDictionary = false;
  parseList("container literal expression", [&] {
    bool isFirst = elements.empty();
    if (isFirst && token.is(TokenKind::Colon) && peek().is(TokenKind::RightBracket)) {
      isDictionary = true;
      consume();
      return;
    }
    elements.push_back(parseExpr("expression in container literal"));
    if (isFirst) isDictionary = token.is(TokenKind::Colon);
    if (!isDictionary) return;
    expect(TokenKind::Colon, "':' in dictionary literal");
    elements.push_back(parseExpr("value in dictionary literal"));
  });
  if (isDictionary) {
    auto* dictionary = make<DictionaryLiteralExpr>(open);
    dictionary->keysAndValues = copy(elements);
    return dictionary;
  }
  auto* array = make<ArrayLiteralExpr>(open);
  array->elements = copy(elements);
  return array;
}

Expr* Parser::parsePoundExpr() {
  static constexpr StringRef magic[] = {"file",     "fileID",    "filePath",  "line",           "column",
                                        "function", "dsohandle", "isolation", "_sourceLocation"};
  StringRef name = token.text().drop_front();
  SourceLoc start = consume();
  if (llvm::is_contained(magic, name)) {
    auto* literal = make<MagicLiteralExpr>(start);
    literal->name = context.name(name);
    return literal;
  }
  if (name == "selector" || name == "keyPath") return parseMemberReference(start, name);
  if (name == "available" || name == "unavailable")
    fail(start, "#" + name + " is only for a condition of 'if', 'guard' or 'while'");
  else
    fail(start, "'#" + name + "' is not built in, and Apus does not support user-defined macros");
  return make<ErrorExpr>(start);
}

/// The parentheses after `#selector` or `#keyPath`.
Expr* Parser::parseMemberReference(SourceLoc start, StringRef keyword) {
  Arguments arguments;
  if (continuesWith(TokenKind::LeftParen)) arguments = parseArguments();
  Name label = arguments.empty() ? Name() : arguments[0].label;
  bool isSelector = keyword == "selector";
  if (arguments.size() != 1 || (label && (!isSelector || (label != "getter" && label != "setter")))) {
    fail(start, "expected a member in parentheses after '#" + keyword + "'");
    return make<ErrorExpr>(start);
  }
  auto* expr = makeUnary<MarkedExpr>(start, arguments[0].value);
  expr->marker = !isSelector         ? Marker::KeyPathString
                 : label == "getter" ? Marker::GetterSelector
                 : label == "setter" ? Marker::SetterSelector
                                     : Marker::Selector;
  return expr;
}

Expr* Parser::parseTypeExpr() {
  auto* expr = make<TypeExpr>(loc());
  expr->repr = token.is(Word::AnyType) ? parseNamedType(nullptr) : parseType();
  return expr;
}

}  // namespace apus
