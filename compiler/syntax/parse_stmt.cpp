#include "syntax/availability.h"
#include "syntax/parse.h"
#include "syntax/parser.h"

namespace apus {

BlockStmt* Parser::parseBlock(const llvm::Twine& where) {
  SourceLoc open = loc();
  if (!expect(TokenKind::LeftBrace, "'{' " + where)) return make<BlockStmt>(open);
  BlockStmt* block = parseStatements(open, false);
  expectClosing(TokenKind::RightBrace, open, "at end of brace statement");
  return block;
}

BlockStmt* Parser::parseStatements(SourceLoc start, bool inSwitch) {
  auto level = nest();
  SaveAndRestore plain(mode, Mode{});
  size_t firstLocalType = body->localTypes.size();
  SmallVector<Stmt*, 8> statements;
  while (!token.isAny(TokenKind::RightBrace, TokenKind::End) && !(inSwitch && atCaseLabel())) {
    const char* itemStart = token.begin;
    parseItem(statements);
    if (!inSwitch || isLost || !atCaseLabel()) finishItem(itemStart, "statements");
  }
  auto* block = make<BlockStmt>(start);
  block->statements = copy(statements);
  block->closingBrace = loc();
  for (LocalType& type : llvm::drop_begin(body->localTypes, firstLocalType))
    if (!type.scope.begin) type.scope = {start, loc()};
  return block;
}

void Parser::parseItem(SmallVectorImpl<Stmt*>& statements) {
  if (atCaseLabel()) {
    fail(loc(), "'" + token.text() + "' is outside any 'switch'");
    return;
  }
  // Members end up in a body that lacks its `}`, which is the one mistake.
  if (token.is(Word::Init) && isInUnclosedDecl()) {
    SaveAndRestore silence(isSilent, true);
    return void(parseInit());
  }
  if (token.isAny(Word::Public, Word::Internal, Word::FilePrivate, Word::Private, Word::Static) &&
      isInUnclosedDecl())
    reject(loc(), "'" + token.text() + "' does not belong in a body; a '}' may be missing above");
  if (token.is(Word::Init) || !atDecl()) return statements.push_back(parseStatement());
  SmallVector<Decl*, 4> decls;
  parseDecl(decls);
  for (Decl* decl : decls) {
    if (isa<VarDecl>(decl)) continue;
    if (decl->isTypeDecl()) body->localTypes.push_back({decl});
    auto* statement = make<DeclStmt>(decl->start);
    statement->decl = decl;
    statements.push_back(statement);
  }
}

bool Parser::atStatement() {
  return token.isAny(Word::Return, Word::Throw, Word::Break, Word::Continue, Word::Fallthrough, Word::Defer,
                     Word::Guard, Word::If, Word::While, Word::For, Word::Switch, Word::Do) ||
         (token.is(Word::Repeat) && peek().is(TokenKind::LeftBrace));
}

bool Parser::atCaseLabel() {
  return token.isAny(Word::Case, Word::Default) || (token.is(TokenKind::At) && peek().text() == "unknown");
}

Stmt* Parser::parseStatement() {
  Name label;
  if (token.is(TokenKind::Identifier) && peek().is(TokenKind::Colon) &&
      after(peek()).is(TokenKind::Keyword)) {
    SourceLoc start = loc();
    label = consumeName();
    consume();
    if (!token.isAny(Word::For, Word::While, Word::Repeat, Word::Switch, Word::If, Word::Do))
      reject(start, "labels are only valid on loop, if, do and switch statements");
  }
  Stmt* statement = parseUnlabelledStatement();
  statement->label = label;
  return statement;
}

Stmt* Parser::parseUnlabelledStatement() {
  switch (token.word) {
    case Word::Return: return parseReturn();
    case Word::Break: return parseJump(Jump::Break);
    case Word::Continue: return parseJump(Jump::Continue);
    case Word::Fallthrough: return parseJump(Jump::Fallthrough);
    case Word::If: return parseIf();
    case Word::Guard: return parseGuard();
    case Word::For: return parseFor();
    case Word::Switch: return parseSwitch();
    case Word::Do: return parseDo();
    case Word::Throw: {
      auto* statement = make<ThrowStmt>(consume());
      statement->value = parseExpr("expression in 'throw' statement");
      return statement;
    }
    case Word::Defer: {
      auto* statement = make<DeferStmt>(consume());
      statement->body = parseBlock("after 'defer'");
      return statement;
    }
    case Word::While: {
      auto* statement = make<WhileStmt>(consume());
      statement->conditions = parseConditions("a 'while'");
      statement->body = parseBlock("after 'while' condition");
      return statement;
    }
    case Word::Repeat:
      if (atStatement()) return parseRepeat();
      break;
    case Word::Yield:
      if (body->kind == FuncKind::Read || body->kind == FuncKind::Modify) {
        auto* statement = make<YieldStmt>(consume());
        statement->value = parseExpr("expression in 'yield' statement");
        return statement;
      }
      break;

    case Word::Try:
      if (peek().is(TokenKind::LeftBrace) && afterBracketed(peek()).is(Word::Catch)) {
        mend(loc(), "write 'do' before a block whose errors are caught, and 'try' before each call");
        return parseDo();
      }
      break;
    default:
      if (token.is(TokenKind::Semicolon)) fail(loc(), "nothing comes before this ';'");
  }
  auto* statement = make<ExprStmt>(loc());
  statement->expr = parseExpr();
  return statement;
}

Stmt* Parser::parseReturn() {
  auto* statement = make<ReturnStmt>(consume());
  if (token.followsDirective) return statement;
  bool isValue = token.isAny(Word::If, Word::Switch) ||
                 (!token.isAny(TokenKind::RightBrace, TokenKind::Semicolon, TokenKind::End) &&
                  !atStatement() && !atCaseLabel() && !atDecl());
  auto indentation = [&](const char* byte) {
    return StringRef(tokens.buffer.text.begin(), byte - tokens.buffer.text.begin())
        .rsplit('\n')
        .second.size();
  };
  if (isValue && token.startsLine &&
      indentation(token.begin) == indentation(tokens.buffer.byteAt(statement->loc)))
    warn(loc(), "this is the value of the 'return' above it; indent it, or put ';' after 'return'");
  if (isValue) statement->value = parseExpr("expression in 'return' statement");
  return statement;
}

Stmt* Parser::parseJump(Jump jump) {
  auto* statement = make<JumpStmt>(consume());
  statement->jump = jump;
  if (jump != Jump::Fallthrough && continuesWith(TokenKind::Identifier))
    statement->targetLabel = consumeName();
  return statement;
}

Stmt* Parser::parseIf() {
  Stmt *first = nullptr, **slot = &first;
  for (size_t clauses = 0; token.is(Word::If); limitChain(++clauses)) {
    auto* statement = make<IfStmt>(consume());
    statement->conditions = parseConditions("an 'if'");
    statement->body = parseBlock("after 'if' condition");
    *std::exchange(slot, &statement->elseBody) = statement;
    if (!consumeIf(Word::Else)) return first;
  }
  *slot = parseBlock("or 'if' after 'else'");
  return first;
}

Stmt* Parser::parseGuard() {
  auto* statement = make<GuardStmt>(consume());
  statement->conditions = parseConditions("a 'guard'");
  if (!consumeIf(Word::Else)) expected("'else' after 'guard' condition");
  statement->elseBody = parseBlock("after 'guard' else");
  return statement;
}

Stmt* Parser::parseRepeat() {
  auto* statement = make<RepeatStmt>(consume());
  statement->body = parseBlock("after 'repeat'");
  if (!consumeIf(Word::While)) expected("'while' and a condition to end the 'repeat'");
  statement->condition = parseExpr("expression in 'repeat-while' condition");
  return statement;
}

Stmt* Parser::parseFor() {
  auto* statement = make<ForStmt>(consume());
  statement->isTry = consumeIf(Word::Try);
  statement->isAwait = consumeIf(Word::Await);
  statement->isRefutable = consumeIf(Word::Case);
  if (token.is(Word::Let) && !statement->isRefutable)
    mend(consume(), "a loop's variable is constant already; remove 'let'");
  if (token.is(Word::In)) fail(loc(), "expected the loop's variable before 'in'");
  statement->pattern =
      parseTypeAnnotation(statement->isRefutable ? parseRefutablePattern() : parsePattern(true));
  if (token.isAny(TokenKind::Equal, TokenKind::Semicolon))
    fail(statement->loc, "Swift has no C-style 'for'; write 'for name in sequence'");
  if (!consumeIf(Word::In)) expected("'in' after for-each pattern");
  statement->sequence = parseExprIn({.inCondition = true}, "Sequence expression for for-each loop");
  if (consumeIf(Word::Where))
    statement->filter = parseExprIn({.inCondition = true}, "a condition after 'where'");
  statement->body = parseBlock("to start the loop's body");
  return statement;
}

Stmt* Parser::parseSwitch() {
  auto* statement = make<SwitchStmt>(consume());
  if (token.is(TokenKind::LeftBrace)) expected("expression in 'switch' statement");
  statement->subject = parseExprIn({.inCondition = true}, "expression in 'switch' statement");
  SourceLoc open = loc();
  if (!expect(TokenKind::LeftBrace, "'{' after 'switch' subject expression")) return statement;
  if (!atCaseLabel() && !token.is(TokenKind::RightBrace)) {
    fail(loc(), "expected 'case' or 'default' before this statement");
    parseStatements(open, true);
  }
  SmallVector<CaseClause, 8> cases;
  while (atCaseLabel()) {
    if (!cases.empty() && cases.back().isDefault)
      reject(loc(), "'default' has to be the last case");
    else if (!cases.empty() && cases.back().isUnknown)
      reject(cases.back().loc, "an '@unknown' case has to be the last");
    cases.push_back(parseCase());
  }
  statement->cases = copy(cases);
  expectClosing(TokenKind::RightBrace, open, "at end of 'switch' statement");
  return statement;
}

CaseClause Parser::parseCase() {
  CaseClause clause;
  if (consumeIf(TokenKind::At)) clause.isUnknown = static_cast<bool>(consume());
  StringRef keyword = token.text();
  clause.isDefault = token.is(Word::Default);
  clause.loc = consume();
  clause.items = clause.isDefault ? context.arena.list({CaseItem{make<WildcardPattern>(clause.loc)}})
                                  : parseCaseItems(/*precedesBrace=*/false);
  const auto* test = dyn_cast<ExprPattern>(clause.items[0].pattern);
  if (clause.isUnknown && (clause.items.size() > 1 || clause.items[0].guard ||
                           (test && !isa<DiscardExpr, PatternExpr>(test->expr))))
    reject(clause.loc, "'@unknown' goes on a plain 'default' or 'case _'");
  SourceLoc colon = loc();
  expect(TokenKind::Colon, "':' after '" + keyword + "'");
  if (atCaseLabel() || token.is(TokenKind::RightBrace))
    mend(clause.loc, "'" + keyword + "' needs a statement, if only 'break'")
        .fixIt({colon.advanced(1), colon.advanced(1)}, " break");
  clause.body = parseStatements(colon, true);
  return clause;
}

MutableArrayRef<CaseItem> Parser::parseCaseItems(bool precedesBrace) {
  SmallVector<CaseItem, 2> items;
  do {
    CaseItem item{token.is(Word::Where) ? make<WildcardPattern>(loc()) : parseRefutablePattern()};
    if (consumeIf(Word::Where))
      item.guard = parseExprIn({.inCondition = precedesBrace}, "expression for 'where' guard");
    items.push_back(item);
  } while (consumeIf(TokenKind::Comma));
  return copy(items);
}

Stmt* Parser::parseDo() {
  auto* statement = make<DoStmt>(consume());
  statement->effects = parseEffects();
  statement->body = parseBlock("after 'do'");
  SmallVector<CaseClause, 2> catches;
  while (token.is(Word::Catch)) catches.push_back(parseCatch());
  statement->catches = copy(catches);
  if (catches.empty() && statement->effects.throws)
    fail(statement->loc, "a 'do' that says what it throws needs a 'catch'");

  if (catches.empty() && token.is(Word::While) && !token.startsLine)
    fail(statement->loc, "'do-while' statement is not allowed; use 'repeat-while' instead");
  return statement;
}

CaseClause Parser::parseCatch() {
  CaseClause clause{consume()};
  bool isBare = token.isAny(TokenKind::LeftBrace, Word::Where);
  clause.items = token.is(TokenKind::LeftBrace) ? context.arena.list({CaseItem{}})
                                                : parseCaseItems(/*precedesBrace=*/true);
  if (isBare) {
    clause.items[0].pattern = makeVariablePattern(context.name("error"), clause.loc, true);
    cast<VariablePattern>(clause.items[0].pattern)->variable->isImplicit = true;
  }
  clause.body = parseBlock("after 'catch' pattern");
  return clause;
}

MutableArrayRef<Condition> Parser::parseConditions(StringRef statement) {
  if (token.isAny(TokenKind::LeftBrace, Word::Else) &&
      !afterBracketed(token).isAny(TokenKind::LeftParen, TokenKind::LeftBrace)) {
    fail(locOf(previousEnd), "missing condition in " + statement + " statement");
    return {};
  }
  SmallVector<Condition, 2> conditions;
  do conditions.push_back(parseCondition());
  while (consumeIf(TokenKind::Comma));
  auto queries = [&](bool isAvailable) {
    return llvm::any_of(conditions, [&](const Condition& each) {
      const BooleanLiteralExpr* query = availabilityQuery(each);
      return query && query->value == isAvailable;
    });
  };
  if (queries(true) && queries(false))
    reject(conditions[0].value->loc, "one statement cannot have both '#available' and '#unavailable'");
  return copy(conditions);
}

Condition Parser::parseCondition() {
  Condition condition;
  if (token.text() == "#available" || token.text() == "#unavailable") {
    // Every version of the platform that Apus knows is the one that it builds for.
    auto* literal = make<BooleanLiteralExpr>(loc());
    literal->value = token.text() == "#available";
    literal->isImplicit = true;
    consume();
    if (!token.is(TokenKind::LeftParen)) return expected("'(' and a list of platforms"), Condition{literal};
    StringRef complaint = faultInPlatformList(parseParenthesisedText(), /*needsWildcard=*/literal->value);
    if (!complaint.empty()) reject(literal->loc, complaint);
    return {literal};
  }
  if (consumeIf(Word::Case)) {
    condition.pattern = parseTypeAnnotation(parseRefutablePattern());
  } else if (token.isAny(Word::Let, Word::Var)) {
    bool isLet = token.is(Word::Let);
    consume();
    SourceLoc start = loc();
    Pattern* pattern =
        token.is(Word::Self) ? makeVariablePattern(consumeName(), start, isLet) : parsePattern(isLet);
    condition.pattern = parseTypeAnnotation(pattern);
    condition.unwrapsOptional = true;
    if (auto* named = dyn_cast<VariablePattern>(pattern); named && !token.is(TokenKind::Equal)) {
      if (token.is(TokenKind::Period)) fail(start, "only a plain name can be unwrapped without '='");
      condition.value = makeName(named->variable->name, start);
      return condition;
    }
  }
  if (condition.pattern && !consumeIf(TokenKind::Equal)) fail(loc(), "expected '=' and a value to match");
  condition.value = parseExprIn({.inCondition = true}, "expression in conditional");
  return condition;
}

const BooleanLiteralExpr* availabilityQuery(const Condition& condition) {
  auto* literal = dyn_cast<BooleanLiteralExpr>(condition.value);
  return literal && literal->isImplicit ? literal : nullptr;
}

}  // namespace apus
