// The classes of characters in Swift's lexical grammar.
#pragma once

#include "base/llvm.h"

namespace apus {

enum CharacterClass : uint8_t {
  identifierHead = 1,
  identifierPart = 2,
  operatorHead = 4,
  operatorPart = 8,
  /// A byte that matters when skipping over bracketed text.
  structural = 16,
};

inline constexpr auto asciiClasses = [] {
  std::array<uint8_t, 256> table{};
  for (int c = 'a'; c <= 'z'; ++c) table[c] = table[c - 'a' + 'A'] = identifierHead | identifierPart;
  table['_'] = table['$'] = identifierHead | identifierPart;
  for (int c = '0'; c <= '9'; ++c) table[c] = identifierPart;
  for (char c : std::string_view("/=-+!*%<>&|^~?")) table[c] = operatorHead | operatorPart;
  for (char c : std::string_view("()[]{}\"#/\n\r")) table[c] |= structural;
  table[0] = structural;
  return table;
}();

inline bool isAscii(char c, CharacterClass wanted) {
  return (asciiClasses[static_cast<uint8_t>(c)] & wanted) != 0;
}
inline bool isNewline(char c) { return c == '\n' || c == '\r'; }

/// Returns the size of the character that starts at `text` if it is beyond ASCII and of the class; else 0.
unsigned unicodeSize(const char* text, CharacterClass wanted);

/// Returns the size of the character that starts at `text` if it is of the class; else 0.
inline unsigned characterSize(const char* text, CharacterClass wanted) {
  return llvm::isASCII(*text) ? isAscii(*text, wanted) : unicodeSize(text, wanted);
}

}  // namespace apus
