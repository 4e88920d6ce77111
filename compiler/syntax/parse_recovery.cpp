// How the parser reports mistakes and gets past them.

#include "syntax/characters.h"
#include "syntax/parser.h"

namespace apus {

/// How many operators, suffixes or `else if` clauses may follow one another.
constexpr size_t maxChain = 10'000;

Diagnostic& Parser::reject(SourceLoc where, const llvm::Twine& text) {
  if (!isLost && !firstFailure) firstFailure.emplace(where, text.str());
  if (isLost || isSilent || isAbandoned) return unreported = {};
  return context.diagnostics.error(where, "{0}", text);
}

Diagnostic& Parser::mend(SourceLoc where, const llvm::Twine& text) {
  Diagnostic& diagnostic = reject(where, text);
  if (&diagnostic != &unreported) ++mendedErrors, ++droppedErrors;
  return diagnostic;
}

void Parser::warn(SourceLoc where, const llvm::Twine& text) {
  if (!isLost && !isSilent && !isAbandoned) context.diagnostics.warning(where, "{0}", text);
}

bool Parser::meetsContainedErrors(function_ref<void()> parse) {
  unsigned errorsBefore = context.diagnostics.errorCount(), droppedBefore = droppedErrors,
           mendedBefore = mendedErrors;
  parse();
  unsigned errors = context.diagnostics.errorCount() - errorsBefore;
  // A missing brace may have swallowed the declarations that follow.
  if (errors == mendedErrors - mendedBefore || (isLost && token.is(TokenKind::End)) || isAbandoned)
    return false;
  droppedErrors = droppedBefore + errors;
  return true;
}

Diagnostic& Parser::fail(SourceLoc where, const llvm::Twine& text) {
  isLost |= token.is(TokenKind::Invalid);
  Diagnostic& diagnostic = reject(where, text);
  isLost = true;
  return diagnostic;
}

Diagnostic& Parser::expected(const llvm::Twine& what) {
  return fail(token.startsLine ? locOf(previousEnd) : loc(), "expected " + what);
}

bool Parser::expect(TokenKind kind, const llvm::Twine& what) {
  if (consumeIf(kind)) return true;
  expected(what);
  return false;
}

Name Parser::expectName(const llvm::Twine& what) {
  // What the compiler writes, and the library, may declare such names.
  if (*token.begin == '$' && !tokens.buffer.isLibrary)
    reject(loc(), "cannot declare entity named '" + token.text() +
                      "': only the compiler makes names that start with '$'");
  if (token.is(TokenKind::Identifier)) return consumeName();
  if (!token.is(TokenKind::Keyword) || token.startsLine) return expected(what), Name();
  reject(loc(), "keyword '" + token.text() + "' is reserved, so it cannot be a name")
      .note(loc(), "put it in backticks to use it anyway");
  return consumeName();
}

void Parser::expectClosing(TokenKind kind, SourceLoc open, const llvm::Twine& where) {
  if (consumeIf(kind)) return;
  StringRef pair = kind == TokenKind::RightParen ? "()" : kind == TokenKind::RightBracket ? "[]" : "{}";
  fail(loc(), "expected '" + pair.take_back() + "' " + where).note(open, "this '{0}' is still open", pair[0]);
}

void Parser::parseList(StringRef what, function_ref<void()> parseElement) {
  const char* open = token.begin;
  TokenKind closer = token.is(TokenKind::LeftParen) ? TokenKind::RightParen : TokenKind::RightBracket;
  consume();
  while (!isLost) {
    if (Token first = token.startsLine ? tokens.lex(previousEnd) : token; first.text() == "#if")
      reject(locOf(first.begin),
             "'#if' cannot choose between the elements of a list; put it around the whole");
    if (token.isAny(closer, TokenKind::End)) break;
    if (token.is(TokenKind::Comma)) {
      reject(consume(), "nothing comes before this comma");
      continue;
    }
    parseElement();
    if (consumeIf(TokenKind::Comma)) continue;
    if (token.isAny(closer, TokenKind::End) || isLost) break;
    if (token.startsLine && (token.is(TokenKind::RightBrace) || atDecl() || atStatement())) break;
    expected("',' separator").fixIt({locOf(previousEnd), locOf(previousEnd)}, ",");
  }
  if (isLost && !isSilent && !isAbandoned)
    if (const char* end = tokens.skipBracketed(open); end && end > token.begin) return seek(end);
  // The rest are blamed at the next token, as swiftc blames them.
  if (token.startsLine && !token.is(closer) &&
      (closer == TokenKind::RightBracket || what == "parameter list"))
    expected((closer == TokenKind::RightBracket ? "']' in " : "')' in ") + what)
        .note(locOf(open), "this '{0}' is still open", *open);
  expectClosing(closer, locOf(open), "in " + what);
}

void Parser::skipToken() {
  const char* end = token.isAny(TokenKind::LeftBrace, TokenKind::LeftParen, TokenKind::LeftBracket)
                        ? tokens.skipBracketed(token.begin)
                        : token.end();
  // With a bracket that never closes, nothing that follows can be trusted.
  seek(end ? end : tokens.limit);
}

void Parser::finishItem(const char* start, StringRef items) {
  bool isSeparated = consumeIf(TokenKind::Semicolon);
  auto atBoundary = [&] { return token.startsLine || token.isAny(TokenKind::RightBrace, TokenKind::End); };
  if (!isLost) {
    if (isSeparated || atBoundary()) return;
    SourceLoc end = locOf(previousEnd);
    fail(end, "consecutive " + items + " need a ';' or a new line between them").fixIt({end, end}, ";");
  }
  if (token.begin == start) skipToken();
  // Lines that cannot start an item still belong to the broken one.
  while (
      !token.isAny(TokenKind::RightBrace, TokenKind::End) &&
      !(token.startsLine && (token.is(TokenKind::Identifier) || atDecl() || atStatement() || atCaseLabel())))
    skipToken();
  isLost = token.is(TokenKind::End);
}

bool Parser::isInUnclosedDecl() {
  const Decl* outermost = parent;
  while (outermost && outermost->parent) outermost = outermost->parent;
  if (!outermost || isSilent || outermost == file.topLevelCode || &tokens.buffer != file.buffer) return false;
  if (lastUnclosedAnswer.first != outermost) {
    Token open = tokens.lex(tokens.buffer.byteAt(outermost->loc));
    while (!open.isAny(TokenKind::LeftBrace, TokenKind::End)) open = tokens.lex(open.end());
    lastUnclosedAnswer = {outermost, open.is(TokenKind::LeftBrace) && !tokens.skipBracketed(open.begin)};
  }
  return lastUnclosedAnswer.second;
}

bool Parser::isUnindented(const Token& first) const {
  return first.begin == tokens.buffer.text.begin() || isNewline(first.begin[-1]);
}

bool Parser::resumeAfterUnclosed(const char* start, bool allowsStatements) {
  // Finds the bracket that never closes.
  const char* end = nullptr;
  for (seek(start); !token.is(TokenKind::End); seek(end)) {
    end = token.isAny(TokenKind::LeftBrace, TokenKind::LeftParen, TokenKind::LeftBracket)
              ? tokens.skipBracketed(token.begin)
              : token.end();
    if (!end) break;
  }
  // Where braces hold lines that are not indented, the layout says nothing.
  if (token.is(TokenKind::LeftBrace) && isUnindented(peek())) seek(tokens.limit);
  for (; !token.is(TokenKind::End); consume()) {
    if (isUnindented(token) &&
        (atDecl() || (allowsStatements && (token.is(TokenKind::Identifier) || atStatement())))) {
      isLost = false;
      return true;
    }
  }
  return false;
}

bool Parser::speculate(function_ref<bool()> attempt) {
  Token first = token;
  const char* end = previousEnd;
  SaveAndRestore silence(isSilent, true);
  SaveAndRestore fresh(isLost, false);
  SaveAndRestore earlier(firstFailure);
  if (attempt() && !isLost) return true;
  if (isAbandoned) return false;
  token = first;
  previousEnd = end;
  return false;
}

SaveAndRestore<unsigned> Parser::nest() {
  if (depth >= maxNesting) abandon("nesting is deeper than the limit of " + llvm::Twine(maxNesting));
  return {depth, depth + 1};
}

void Parser::limitChain(size_t length) {
  if (length > maxChain) abandon("chain is longer than the limit of " + llvm::Twine(maxChain));
}

void Parser::abandon(const llvm::Twine& why) {
  if (!std::exchange(isAbandoned, true)) context.diagnostics.error(loc(), "{0}", why);
  seek(tokens.limit);
}

}  // namespace apus
