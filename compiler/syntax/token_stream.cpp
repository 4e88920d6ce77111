#include "syntax/token_stream.h"

#include "llvm/Support/VersionTuple.h"

namespace apus {
namespace {

constexpr llvm::VersionTuple languageVersion(5, 10), compilerVersion(6, 0, 3);

}  // namespace

Token TokenStream::obeyDirectives(Token token) {
  while (token.is(TokenKind::Pound)) {
    StringRef name = token.text();
    bool isNew = !lastDirective || token.begin > lastDirective;
    if (isNew) lastDirective = token.begin;
    if (name == "#if") {
      if (isNew) openConditionals.push_back(token.begin);
      token = findActiveClause(token);
    } else if (name == "#else" || name == "#elseif" || name == "#endif") {
      if (isNew && openConditionals.empty())
        diagnostics.error(buffer.locOf(token.begin), "unexpected conditional compilation block terminator");
      // Reaching the next clause means that the active one has ended.
      while (!token.is(TokenKind::End) && token.text() != "#endif") token = skipClause(lex(token.end()));
      if (isNew && !token.is(TokenKind::End) && !openConditionals.empty()) openConditionals.pop_back();
      token = lex(token.end());
    } else if (name == "#warning" || name == "#error" || name == "#sourceLocation") {
      token = report(token, isNew);
    } else {
      break;
    }
    token.startsLine = true;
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
    if (holds) return token;
    directive = skipClause(token);
  }
  return directive;
}

/// Returns the directive that ends the clause in which `token` lies.
Token TokenStream::skipClause(Token token) {
  for (size_t depth = 0; !token.is(TokenKind::End); token = lex(token.end())) {
    if (!token.is(TokenKind::Pound)) continue;
    StringRef name = token.text();
    if (depth == 0 && (name == "#else" || name == "#elseif" || name == "#endif")) break;
    depth += (name == "#if") - (name == "#endif");
  }
  return token;
}

Token TokenStream::report(Token directive, bool isNew) {
  SourceLoc loc = buffer.locOf(directive.begin);
  Token open = lex(directive.end()), text = lex(open.end());
  const char* end = open.is(TokenKind::LeftParen) ? skipBracketed(open.begin) : nullptr;
  if (directive.text() == "#sourceLocation")
    diagnostics.unsupported(loc, "'#sourceLocation'");
  else if (!end || !text.is(TokenKind::String))
    diagnostics.error(loc, "expected a string literal in parentheses after '{0}'", directive.text());
  else if (isNew && directive.text() == "#error")
    diagnostics.error(loc, "{0}", scanString(text.begin).content);
  else if (isNew)
    diagnostics.warning(loc, "{0}", scanString(text.begin).content);
  return end ? lex(end) : open;
}

bool TokenStream::evaluateOr(Token& token, unsigned depth) {
  bool value = evaluateAnd(token, depth);
  while (token.isOperator("||")) value |= evaluateAnd(token = lex(token.end()), depth);
  return value;
}

bool TokenStream::evaluateAnd(Token& token, unsigned depth) {
  bool value = evaluateOperand(token, depth);
  while (token.isOperator("&&")) value &= evaluateOperand(token = lex(token.end()), depth);
  return value;
}

bool TokenStream::evaluateOperand(Token& token, unsigned depth) {
  Token first = std::exchange(token, lex(token.end()));
  if (first.isAny(Word::True, Word::False)) return first.is(Word::True);
  if (first.isOperator("!") && depth < maxNesting) return !evaluateOperand(token, depth + 1);
  if (first.is(TokenKind::LeftParen) && depth < maxNesting) {
    bool value = evaluateOr(token, depth + 1);
    if (token.is(TokenKind::RightParen)) return token = lex(token.end()), value;
  } else if (first.is(TokenKind::Identifier)) {
    if (!token.is(TokenKind::LeftParen) || token.startsLine) return isDefined(first.text());
    if (const char* end = skipBracketed(token.begin)) {
      StringRef argument(token.end(), end - token.end() - 1);
      token = lex(end);
      return evaluateQuery(first, argument.trim());
    }
  }
  diagnostics.error(buffer.locOf(first.begin), "invalid conditional compilation expression");
  while (!token.startsLine && !token.is(TokenKind::End)) token = lex(token.end());
  return false;
}

bool TokenStream::evaluateQuery(Token name, StringRef argument) {
  SourceLoc loc = buffer.locOf(name.begin);
  if (name.text() == "swift" || name.text() == "compiler") {
    bool isAtLeast = argument.consume_front(">=");
    llvm::VersionTuple version;
    if ((!isAtLeast && !argument.consume_front("<")) || version.tryParse(argument.trim()))
      diagnostics.error(loc, "expected '>=' or '<' and a version number in '{0}(...)'", name.text());
    return ((name.text() == "swift" ? languageVersion : compilerVersion) >= version) == isAtLeast;
  }
  static constexpr StringRef queries[] = {"os",
                                          "arch",
                                          "canImport",
                                          "targetEnvironment",
                                          "hasFeature",
                                          "hasAttribute",
                                          "_endian",
                                          "_runtime",
                                          "_pointerBitWidth",
                                          "_ptrauth",
                                          "_hasAtomicBitWidth",
                                          "_compiler_version"};
  if (!llvm::is_contained(queries, name.text())) diagnostics.error(loc, "unknown query in '#if'");
  return isDefined(name.text() + "(" + argument.split(',').first + ")");
}

}  // namespace apus
