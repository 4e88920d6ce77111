#include "syntax/token_stream.h"

#include "syntax/attributes.h"
#include "syntax/availability.h"

namespace apus {
namespace {

/// The features of Swift 6.0 that code may ask for by name, and that need no flag.
bool isLanguageFeature(StringRef name) {
  static constexpr StringRef names[] = {"AsyncAwait",
                                        "Actors",
                                        "GlobalActors",
                                        "Sendable",
                                        "MarkerProtocol",
                                        "RethrowsProtocol",
                                        "EffectfulProp",
                                        "PrimaryAssociatedTypes2",
                                        "UnavailableFromAsync",
                                        "NoAsyncAvailability",
                                        "MoveOnly",
                                        "MoveOnlyPartialConsumption",
                                        "NoncopyableGenerics",
                                        "BorrowingSwitch",
                                        "ParameterPacks",
                                        "TypedThrows",
                                        "RetroactiveAttribute",
                                        "OptionalIsolatedParameters",
                                        "IsolatedAny",
                                        "SendingArgsAndResults",
                                        "BitwiseCopyable"};
  return llvm::is_contained(names, name);
}

}  // namespace

Token TokenStream::obeyDirectives(Token token) {
  while (token.is(TokenKind::Pound)) {
    StringRef name = token.text();
    bool isNew = seenDirectives.insert(token.begin).second;
    if (name == "#if") {
      if (isNew) openConditionals.push_back(token.begin);
      token = findActiveClause(token);
      // Each level reads the text once more.
      constexpr size_t maxCheckedLevels = 8;
      if (isNew && !buffer.isLibrary && openConditionals.size() <= maxCheckedLevels) checkIsWhole(token);
    } else if (name == "#else" || name == "#elseif" || name == "#endif") {
      if (isNew && openConditionals.empty())
        diagnostics.error(buffer.locOf(token.begin), "this '{0}' has no '#if'", name);
      // Reaching the next clause means that the active one has ended.
      while (!token.is(TokenKind::End) && token.text() != "#endif") {
        bool isLast = token.text() == "#else";
        Token first = lex(token.end());
        if (isNew && token.text() == "#elseif") std::ignore = evaluateOr(first, 0);
        while (!first.startsLine && !first.is(TokenKind::End)) first = lex(first.end());
        token = leaveOut(token, first);
        if (isLast && !token.is(TokenKind::End) && token.text() != "#endif")
          diagnostics.error(buffer.locOf(token.begin), "no clause can follow '#else'");
      }
      if (isNew && !token.is(TokenKind::End) && !openConditionals.empty()) openConditionals.pop_back();
      token = lex(token.end());
    } else if (name == "#warning" || name == "#error" || name == "#sourceLocation") {
      token = report(token, isNew);
    } else {
      break;
    }
    token.startsLine = token.followsDirective = true;
  }
  return token;
}

bool TokenStream::isDefined(const llvm::Twine& condition) const {
  return defines.contains(condition.str()) || defines.contains((module.text() + "." + condition).str());
}

void TokenStream::finish() {
  if (openConditionals.empty()) return;
  diagnostics.error(buffer.locOf(limit), "this file ends inside an '#if'")
      .note(buffer.locOf(openConditionals.back()), "the block starts here");
}

/// Returns the first token of the first clause whose condition holds, or else the `#endif`.
Token TokenStream::findActiveClause(Token directive) {
  while (!directive.is(TokenKind::End) && directive.text() != "#endif") {
    Token token = lex(directive.end());
    bool holds = directive.text() == "#else" || evaluateOr(token, 0);
    if (!token.startsLine && !token.is(TokenKind::End))
      diagnostics.error(buffer.locOf(token.begin), "expected a new line after the condition");
    while (!token.startsLine && !token.is(TokenKind::End)) token = lex(token.end());
    if (holds) return token;
    directive = leaveOut(directive, token);
  }
  return directive;
}

void TokenStream::checkIsWhole(Token first) {
  auto complain = [&](const Token& at) {
    diagnostics.error(buffer.locOf(at.begin),
                      "a clause of '#if' has to hold whole declarations, statements or cases");
  };
  if (first.isAny(TokenKind::InfixOperator, TokenKind::Colon, TokenKind::Comma, TokenKind::Equal,
                  TokenKind::Arrow, Word::Else, Word::Where))
    return complain(first);
  Token last, end = skipClause(first);
  size_t depth = 0;
  for (Token each = first; each.begin < end.begin; each = lex(each.end())) {
    depth += each.is(TokenKind::LeftBrace);
    if (each.is(TokenKind::RightBrace) && depth-- == 0) return complain(each);
    // `.public` is a member.
    last = last.is(TokenKind::Period) ? Token() : each;
  }
  if (depth != 0 && !end.is(TokenKind::End)) complain(end);
  if (last.isAny(Word::Public, Word::Internal, Word::FilePrivate, Word::Private, Word::Static))
    complain(last);
}

Token TokenStream::leaveOut(Token directive, Token token) {
  Token end = skipClause(token);
  auto asksAboutCompiler = [](StringRef text) {
    return text.contains("swift(") || text.contains("compiler") || text.contains("has") || text.contains('$');
  };
  bool isForLater =
      asksAboutCompiler({directive.begin, static_cast<size_t>(token.begin - directive.begin)}) ||
      (lastVersionCheck && !openConditionals.empty() && lastVersionCheck > openConditionals.front());
  if (token.begin <= lastLeftOut) return end;
  lastLeftOut = token.begin;
  if (!isForLater && !end.is(TokenKind::End)) leftOut.emplace_back(token.begin, end.begin);
  return end;
}

/// Returns the directive that ends the clause in which `token` lies.
Token TokenStream::skipClause(Token token) {
  for (size_t depth = 0; !token.is(TokenKind::End); token = lex(token.end())) {
    if (!token.is(TokenKind::Pound)) continue;
    StringRef name = token.text();
    if (name == "#elif") diagnostics.error(buffer.locOf(token.begin), "write '#elseif' for '#elif'");
    if (depth == 0 && (name == "#else" || name == "#elseif" || name == "#endif")) break;
    depth += (name == "#if") - (name == "#endif");
  }
  return token;
}

Token TokenStream::report(Token directive, bool isNew) {
  SourceLoc loc = buffer.locOf(directive.begin);
  Token open = lex(directive.end()), text = lex(open.end());
  const char* end = open.is(TokenKind::LeftParen) ? skipBracketed(open.begin) : nullptr;

  if (isInLeftOut && end) return lex(end);
  if (directive.text() == "#sourceLocation") {
    if (!end || !relocate(text, end))
      diagnostics.error(loc, "expected '(file: \"name\", line: number)' or '()' after '#sourceLocation'");
  } else if (!end || !text.is(TokenKind::String) ||
             (*text.begin == '"' && text.text().contains("\\(") && !text.text().contains("\\\\(")))
    diagnostics.error(loc, "expected a string literal in parentheses after '{0}'", directive.text());
  else if (isNew && directive.text() == "#error")
    diagnostics.error(loc, "{0}", scanString(text.begin).content);
  else if (isNew)
    diagnostics.warning(loc, "{0}", scanString(text.begin).content);
  if (end) return lex(end);
  while (!open.startsLine && !open.is(TokenKind::End)) open = lex(open.end());
  return open;
}

bool TokenStream::relocate(Token token, const char* end) {
  SmallVector<Token, 8> parts;
  for (; token.end() < end; token = lex(token.end())) parts.push_back(token);
  auto& directives = buffer.lineDirectives;
  SourceLoc start = buffer.locOf(end + strcspn(end, "\n"));
  if (start < buffer.locOf(buffer.text.end())) start = start.advanced(1);
  // The parser may read a directive several times.
  if (!directives.empty() && start <= directives.back().start) return true;
  if (parts.empty()) {
    if (directives.empty() || !directives.back().file) return false;
    return directives.push_back({start, nullptr, 0}), true;
  }
  auto has = [&](size_t index, StringRef text) { return parts[index].text() == text; };
  unsigned line = 0;
  if (parts.size() != 7 || !has(0, "file") || !has(1, ":") || !parts[2].is(TokenKind::String) ||
      !has(3, ",") || !has(4, "line") || !has(5, ":") || parts[6].text().getAsInteger(10, line) || line == 0)
    return false;
  StringRef path = scanString(parts[2].begin).content;
  directives.push_back({start, &sources.add(path, llvm::MemoryBuffer::getMemBuffer(""), false), line});
  return true;
}

bool TokenStream::evaluateOr(Token& token, unsigned depth) {
  SaveAndRestore outer(isDecided);
  bool value = evaluateAnd(token, depth);
  while (token.isOperator("||")) {
    isDecided |= value;
    value |= evaluateAnd(token = lex(token.end()), depth);
  }
  return value;
}

bool TokenStream::evaluateAnd(Token& token, unsigned depth) {
  SaveAndRestore outer(isDecided);
  bool value = evaluateOperand(token, depth);
  while (token.isOperator("&&")) {
    isDecided |= !value;
    value &= evaluateOperand(token = lex(token.end()), depth);
  }
  return value;
}

bool TokenStream::evaluateOperand(Token& token, unsigned depth) {
  if (token.isAny(TokenKind::Pound, TokenKind::End)) {
    const char* end = StringRef(buffer.text.begin(), token.begin - buffer.text.begin()).rtrim().end();
    diagnostics.error(buffer.locOf(end), "expected a flag or a query such as 'os(Linux)'");
    return false;
  }
  Token first = std::exchange(token, lex(token.end()));
  if (first.isAny(Word::True, Word::False)) return first.is(Word::True);
  if (first.isOperator("!") && depth < maxNesting) return !evaluateOperand(token, depth + 1);
  if (first.is(TokenKind::LeftParen) && depth < maxNesting) {
    unsigned errorsBefore = diagnostics.errorCount();
    bool value = evaluateOr(token, depth + 1);
    if (token.is(TokenKind::RightParen)) return token = lex(token.end()), value;
    // An inner operand has been reported, and the rest of the line skipped.
    if (diagnostics.errorCount() != errorsBefore) return false;
  } else if (first.is(TokenKind::Identifier)) {
    if (!token.is(TokenKind::LeftParen) || token.startsLine)
      return *first.begin == '$' ? isLanguageFeature(first.text().drop_front()) : isDefined(first.text());
    if (const char* end = skipBracketed(token.begin)) {
      StringRef argument(token.end(), end - token.end() - 1);
      token = lex(end);
      return evaluateQuery(first, argument.trim());
    }
  }
  diagnostics.error(buffer.locOf(first.begin), "expected a flag or a query such as 'os(Linux)'");
  while (!token.startsLine && !token.is(TokenKind::End)) token = lex(token.end());
  return false;
}

bool TokenStream::evaluateQuery(Token name, StringRef argument) {
  SourceLoc loc = buffer.locOf(name.begin);
  StringRef query = name.text();
  if (query == "swift" || query == "compiler" || query.starts_with("has")) lastVersionCheck = name.begin;
  if (query == "swift" || query == "compiler") {
    bool isAtLeast = argument.consume_front(">=");
    llvm::VersionTuple version;
    if ((!isAtLeast && !argument.consume_front("<")) || version.tryParse(argument.trim()))
      diagnostics.error(loc, "expected '>=' or '<' and a version number in '{0}(...)'", query);
    return ((query == "swift" ? languageVersion : compilerVersion) >= version) == isAtLeast;
  }
  if (query == "_compiler_version") return true;
  static constexpr StringRef queries[] = {
      "os",           "arch",    "canImport", "targetEnvironment", "hasFeature", "hasAttribute",
      "objectFormat", "_endian", "_runtime",  "_pointerBitWidth",  "_ptrauth",   "_hasAtomicBitWidth"};
  if (query == "canImport") argument = argument.split(',').first.split('.').first;
  // A check of the version may guard a query that only a later compiler knows.
  if (!isDecided && !llvm::is_contained(queries, query))
    diagnostics.error(loc, "'#if' has no query '{0}'", query);
  else if (!isDecided && (argument.empty() || argument.find_first_of(",\" .[(") != StringRef::npos))
    diagnostics.error(loc, "expected one name in '{0}(...)'", query);

  if (query == "hasAttribute") return attributeNamed(argument) && !argument.starts_with("_");
  if (query == "objectFormat") return argument == "ELF";
  if (query == "_hasAtomicBitWidth") return argument != "_128";
  return (query == "hasFeature" && isLanguageFeature(argument)) || isDefined(query + "(" + argument + ")");
}

}  // namespace apus
