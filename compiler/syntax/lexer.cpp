#include "syntax/lexer.h"

#include "llvm/Support/ConvertUTF.h"
#include "syntax/characters.h"

namespace apus {
namespace {

struct WordEntry {
  std::string_view text;
  Word word = Word::None;
  TokenKind kind = TokenKind::Identifier;
};

constexpr size_t wordSlots = 512;
constexpr size_t hashWord(std::string_view text) {
  return (text.size() * 61 + static_cast<uint8_t>(text.front()) * 17U + static_cast<uint8_t>(text.back())) %
         wordSlots;
}

/// An open-addressed table, mostly empty so that an ordinary identifier misses at once.
constexpr auto wordTable = [] {
  std::array<WordEntry, wordSlots> table{};
  auto add = [&](WordEntry entry) {
    size_t slot = hashWord(entry.text);
    while (table[slot].word != Word::None) slot = (slot + 1) % wordSlots;
    table[slot] = entry;
  };
#define APUS_RESERVED(Name, text) add({text, Word::Name, TokenKind::Keyword});
#define APUS_CONTEXTUAL(Name, text) add({text, Word::Name});
#include "syntax/words.def"
  return table;
}();

Token makeToken(TokenKind kind, const char* begin, const char* end) {
  return {begin, static_cast<uint32_t>(end - begin), kind};
}

const char* skipIdentifierParts(const char* from) {
  while (true) {
    while (isAscii(*from, identifierPart)) ++from;
    unsigned size = llvm::isASCII(*from) ? 0 : unicodeSize(from, identifierPart);
    if (size == 0) return from;
    from += size;
  }
}

bool startsComment(const char* text) { return text[0] == '/' && (text[1] == '/' || text[1] == '*'); }
bool isNoBreakSpace(const char* text) { return text[0] == '\xC2' && text[1] == '\xA0'; }

const char* skipHashes(const char* text) {
  while (*text == '#') ++text;
  return text;
}

}  // namespace

Token Lexer::lex(const char* from) const {
  bool startsLine = from == buffer.text.begin();
  auto finish = [&](Token token) {
    token.startsLine = startsLine;
    return token;
  };
  auto single = [&](TokenKind kind) { return finish({from, 1, kind}); };
  while (from < limit) {
    switch (*from) {
      case '\n':
      case '\r': startsLine = true; [[fallthrough]];
      case '\t':
      case '\v':
      case '\f':
      case ' ':
        do ++from;
        while (*from == ' ');
        continue;
      case '/':
        if (from[1] == '/') {
          from = skipLine(from);
        } else if (from[1] == '*') {
          const char* end = skipBlockComment(from);
          if (!end) {
            diagnostics.error(buffer.locOf(limit - isNewline(limit[-1])), "unterminated '/*' comment")
                .note(buffer.locOf(from), "the comment starts here");
            return finish(makeToken(TokenKind::Invalid, from, limit));
          }
          startsLine |= std::any_of(from, end, isNewline);
          from = end;
        } else {
          return finish(lexOperator(from));
        }
        continue;
      case '#':
        if (from != buffer.text.begin() || from[1] != '!') return finish(lexPound(from));
        from = skipLine(from);
        continue;
      case '(': return single(TokenKind::LeftParen);
      case ')': return single(TokenKind::RightParen);
      case '[': return single(TokenKind::LeftBracket);
      case ']': return single(TokenKind::RightBracket);
      case '{': return single(TokenKind::LeftBrace);
      case '}': return single(TokenKind::RightBrace);
      case ',': return single(TokenKind::Comma);
      case ':': return single(TokenKind::Colon);
      case ';': return single(TokenKind::Semicolon);
      case '@': return single(TokenKind::At);
      case '\\': return single(TokenKind::Backslash);
      case '"': return finish(lexString(from));
      case '`': return finish(lexEscapedIdentifier(from));
      default:
        if (characterSize(from, identifierHead)) return finish(lexWord(from));
        if (llvm::isDigit(*from)) return finish(lexNumber(from));
        if (*from == '.' || characterSize(from, operatorHead)) return finish(lexOperator(from));
        if (!isNoBreakSpace(from)) return finish(lexUnusual(from));
        diagnostics.warning(buffer.locOf(from),
                            "this is a no-break space (U+00A0), which is read as a space");
        from += 2;
    }
  }
  return finish({limit, 0, TokenKind::End});
}

Token Lexer::invalid(const char* start, const char* end, const llvm::Twine& why) const {
  diagnostics.error(buffer.locOf(start), "{0}", why);
  return makeToken(TokenKind::Invalid, start, end);
}

const char* Lexer::skipLine(const char* from) const {
  while ((from += strcspn(from, "\n\r")) < limit && *from == 0) ++from;
  return std::min(from, limit);
}

/// Returns null if the comment never ends.
const char* Lexer::skipBlockComment(const char* open) const {
  size_t depth = 0;
  for (const char* at = open; at < limit;) {
    bool opens = at[0] == '/' && at[1] == '*', closes = at[0] == '*' && at[1] == '/';
    at += opens || closes ? 2 : 1;
    depth += opens;
    if (closes && --depth == 0) return at;
  }
  return nullptr;
}

Token Lexer::lexWord(const char* start) const {
  Token token = makeToken(TokenKind::Identifier, start, skipIdentifierParts(start));
  std::string_view text = token.text();
  if (text == "$") return invalid(start, token.end(), "'$' alone is a name only in backticks");
  for (size_t slot = hashWord(text); wordTable[slot].word != Word::None; slot = (slot + 1) % wordSlots) {
    if (wordTable[slot].text != text) continue;
    token.kind = wordTable[slot].kind;
    token.word = wordTable[slot].word;
    break;
  }
  return token;
}

Token Lexer::lexEscapedIdentifier(const char* start) const {
  const char* end = start + 1 + strcspn(start + 1, "`\\\n\r");
  if (*end != '`' || end == start + 1) return invalid(start, start + 1, "expected a name between backticks");
  return makeToken(TokenKind::Identifier, start, end + 1);
}

Token Lexer::lexNumber(const char* start) const {
  const char* at = start;
  auto skipDigits = [&](unsigned radix) {
    if (llvm::hexDigitValue(*at) >= radix) return false;
    while (llvm::hexDigitValue(*at) < radix || *at == '_') ++at;
    return true;
  };
  auto reject = [&](StringRef place) {
    const char* end = skipIdentifierParts(at);
    StringRef found(at, characterSize(at, identifierPart));
    if (found.empty()) return invalid(start, end, "expected a digit in " + place);
    return invalid(start, end, "'" + found + "' does not belong in this " + place);
  };

  // In `pair.0.1`, the digits are two members.
  bool isMember = start - buffer.text.begin() >= 2 && start[-1] == '.' && start[-2] != '.';
  unsigned radix = *start != '0' ? 10 : start[1] == 'x' ? 16 : start[1] == 'o' ? 8 : start[1] == 'b' ? 2 : 10;
  if (radix != 10) at += 2;
  if (!skipDigits(radix)) return reject("integer literal");

  const char* integerEnd = at;
  if (radix >= 10 && !isMember) {
    if (at[0] == '.' && llvm::hexDigitValue(at[1]) < radix) ++at, skipDigits(radix);
    // In `0xff.appending`, the `p` starts no exponent.
    bool isName = at != integerEnd && !llvm::isDigit(integerEnd[1]) && *at && !llvm::isDigit(at[1]) &&
                  at[1] != '+' && at[1] != '-';
    if (!isName && llvm::toLower(*at) == (radix == 10 ? 'e' : 'p')) {
      at += at[1] == '+' || at[1] == '-' ? 2 : 1;
      if (!skipDigits(10)) return reject("floating point exponent");
    } else if (radix == 16 && at != integerEnd) {
      if (llvm::isDigit(integerEnd[1]))
        return invalid(start, at, "a hexadecimal fraction needs an exponent, such as 'p0'");
      at = integerEnd;  // `0xff.description`
    }
  }
  if (characterSize(at, identifierPart))
    return reject(at == integerEnd ? "integer literal" : "floating point literal");
  return makeToken(at == integerEnd ? TokenKind::Integer : TokenKind::Float, start, at);
}

Token Lexer::lexOperator(const char* start) const {
  StringRef before(buffer.text.begin(), start - buffer.text.begin());
  bool isLeftBound = !before.empty() && !StringRef(" \t\n\r([{,;:").contains(before.back()) &&
                     !before.ends_with("*/") && !before.ends_with("\xC2\xA0");
  if (isLeftBound && *start == '?') return {start, 1, TokenKind::PostfixQuestion};
  if (isLeftBound && *start == '!') return {start, 1, TokenKind::PostfixExclaim};

  const char* end = start + std::max(1U, characterSize(start, operatorHead));
  while (!startsComment(end)) {
    unsigned size = *end == '.' ? *start == '.' : characterSize(end, operatorPart);
    if (size == 0) break;
    end += size;
  }
  bool isRightBound = *end == '.' ? !isLeftBound
                                  : *end && !StringRef(" \t\n\r)]},;:").contains(*end) &&
                                        !startsComment(end) && !isNoBreakSpace(end);

  StringRef text(start, end - start);
  if (text == ".") return {start, 1, TokenKind::Period};
  if (text == "?") return {start, 1, TokenKind::Question};
  if (text == "->") return {start, 2, TokenKind::Arrow};
  if (text == "=") {
    // After `>`, it was split from the end of a generic type.
    if (isLeftBound != isRightBound && !before.ends_with(">"))
      diagnostics.error(buffer.locOf(start), "put a space on both sides of '=', or on neither");
    return {start, 1, TokenKind::Equal};
  }
  if (text == "*/") return invalid(start, end, "unexpected end of block comment");
  return makeToken(isLeftBound == isRightBound ? TokenKind::InfixOperator
                   : isLeftBound               ? TokenKind::PostfixOperator
                                               : TokenKind::PrefixOperator,
                   start, end);
}

Token Lexer::lexPound(const char* start) const {
  const char* after = skipHashes(start);
  if (*after == '"') return lexString(start);
  if (*after == '/') {
    const char* end = scanRegex(start);
    return end ? makeToken(TokenKind::Regex, start, end)
               : invalid(start, skipLine(start), "unterminated regex literal");
  }
  if (!characterSize(start + 1, identifierHead)) return invalid(start, after, "expected a name after '#'");
  return makeToken(TokenKind::Pound, start, skipIdentifierParts(start + 1));
}

Token Lexer::lexUnusual(const char* start) const {
  StringRef line(start, skipLine(start) - start);
  if (*start == '\'')
    return invalid(start, start + std::min(line.find('\'', 1), line.size() - 1) + 1,
                   "single-quoted string literal found, use '\"'");
  if (line.starts_with("“") || line.starts_with("”"))
    return invalid(start, line.end(), "strings take straight quotes, not curly ones");
  return invalid(start, line.take_front(llvm::getNumBytesForUTF8(*start)).end(),
                 "invalid character in source file");
}

Token Lexer::lexString(const char* start) const {
  StringExtent extent = scanString(start);
  if (!extent.isTerminated) return invalid(start, extent.end, "unterminated string literal");
  return makeToken(TokenKind::String, start, extent.end);
}

StringExtent Lexer::scanString(const char* start, unsigned depth) const {
  const char* at = skipHashes(start);
  StringRef hashes(start, at - start);
  auto hasHashes = [&](const char* text) { return StringRef(text, limit - text).starts_with(hashes); };
  auto isTriple = [](const char* text) { return text[0] == '"' && text[1] == '"' && text[2] == '"'; };
  // `#"""#` is a string of one quote.
  bool isMultiline =
      isTriple(at) &&
      (hashes.empty() || !StringRef(at + 2, skipLine(at) - at - 2).contains("\"" + hashes.str()));
  unsigned quotes = isMultiline ? 3 : 1;
  const char* content = at += quotes;
  StringExtent extent{.hashes = static_cast<unsigned>(hashes.size()), .isMultiline = isMultiline};

  while (at < limit && (isMultiline || !isNewline(*at))) {
    if (*at == '"' && (!isMultiline || isTriple(at)) && hasHashes(at + quotes)) {
      extent.content = StringRef(content, at - content);
      extent.isTerminated = true;
      at += quotes + hashes.size();
      break;
    }
    if (*at++ != '\\' || !hasHashes(at)) continue;
    at += hashes.size();
    if (*at != '(') {
      at += !isNewline(*at);
    } else if (const char* end = skipBracketed(at, !isMultiline, depth + 1)) {
      at = end;
    } else {
      at = isMultiline ? limit : skipLine(at);
    }
  }
  extent.end = std::min(at, limit);
  return extent;
}

const char* Lexer::scanRegex(const char* start) const {
  const char* slash = skipHashes(start);
  StringRef hashes(start, slash - start);
  bool isMultiline = !hashes.empty() && isNewline(slash[1 + strspn(slash + 1, " \t")]);
  for (const char* at = slash + 1; at < limit && (isMultiline || !isNewline(*at)); ++at) {
    if (*at == '/' && StringRef(at + 1, limit - at - 1).starts_with(hashes)) return at + 1 + hashes.size();
    at += *at == '\\' && !isNewline(at[1]);
  }
  return nullptr;
}

const char* Lexer::skipBracketed(const char* open, bool withinLine, unsigned depth) const {
  if (depth > maxNesting) {
    diagnostics.error(buffer.locOf(open), "nesting is deeper than the limit of {0}", maxNesting);
    return nullptr;
  }
  char close = *open == '(' ? ')' : *open == '[' ? ']' : '}';
  size_t unclosed = 0;
  for (const char* at = open; at;) {
    while (!isAscii(*at, structural)) ++at;
    if (at >= limit || (withinLine && isNewline(*at))) break;
    if (*at == '"' || *at == '#') {
      if (*skipHashes(at) != '"') {
        at = *skipHashes(at) == '/' ? scanRegex(at) : skipHashes(at);
        continue;
      }
      StringExtent string = scanString(at, depth);
      at = string.isTerminated ? string.end : nullptr;
    } else if (startsComment(at)) {
      at = at[1] == '/' ? skipLine(at) : skipBlockComment(at);
    } else {
      unclosed += *at == *open;
      if (*at++ == close && --unclosed == 0) return at;
    }
  }
  return nullptr;
}

}  // namespace apus
