#pragma once

#include "base/llvm.h"

namespace apus {

enum class TokenKind : uint8_t {
  End,
  Invalid,  ///< Has been reported.
  Identifier,
  Keyword,
  Pound,  ///< `#name`
  Integer,
  Float,
  String,
  Regex,

  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Comma,
  Colon,
  Semicolon,
  At,
  Backslash,
  Period,
  Equal,
  Arrow,
  Question,  ///< Of `a ? b : c`.
  PostfixQuestion,
  PostfixExclaim,

  // The space around an operator decides which it is.
  InfixOperator,
  PrefixOperator,
  PostfixOperator,
};

enum class Word : uint8_t {
  None,
#define APUS_RESERVED(Name, text) Name,
#define APUS_CONTEXTUAL(Name, text) Name,
#include "syntax/words.def"
};

struct Token {
  const char* begin = nullptr;
  uint32_t length = 0;
  TokenKind kind = TokenKind::End;
  Word word = Word::None;  ///< For a keyword, or an identifier that is one in some places.
  bool startsLine : 1 = false;
  bool followsDirective : 1 = false;

  const char* end() const { return begin + length; }
  StringRef text() const { return {begin, length}; }
  bool is(TokenKind other) const { return kind == other; }
  bool is(Word other) const { return word == other; }
  template <class... Options>
  bool isAny(Options... options) const {
    return (is(options) || ...);
  }
  bool isOperator() const { return kind >= TokenKind::InfixOperator; }
  bool isOperator(StringRef spelling) const { return isOperator() && text() == spelling; }
  /// Whether it can be a label, or the name after a period.
  bool isWord() const { return isAny(TokenKind::Identifier, TokenKind::Keyword); }
  /// Whether it is an operator whose first character is `first`, as `>>` is when it closes generic arguments.
  bool startsWith(char first) const { return isOperator() && *begin == first; }
};
static_assert(sizeof(Token) == 16);

}  // namespace apus
