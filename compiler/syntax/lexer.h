#pragma once

#include "base/context.h"
#include "syntax/token.h"

namespace apus {

/// How deep brackets, statements, types and interpolations may nest.
constexpr unsigned maxNesting = 1000;

/// Where the parts of a string literal lie.
struct StringExtent {
  StringRef content;  ///< Between the quotes.
  const char* end = nullptr;
  unsigned hashes = 0;  ///< The count of `#` on each side.
  bool isMultiline = false;
  bool isTerminated = false;
};

/// Finds tokens in one file. It keeps no position, so looking ahead and going back cost nothing more.
class Lexer {
 public:
  Lexer(const SourceBuffer& buffer, Diagnostics& diagnostics)
      : buffer(buffer), diagnostics(diagnostics), limit(buffer.text.end()) {}

  /// Returns the first token at or after `from`.
  Token lex(const char* from) const;

  /// Returns the byte after the bracket that matches the one at `open`, or null. Makes no tokens, which is
  /// what makes skipping a body cheap.
  const char* skipBracketed(const char* open, bool withinLine = false, unsigned depth = 0) const;
  /// Requires that `start` is a string literal's first `#` or quote.
  StringExtent scanString(const char* start, unsigned depth = 0) const;
  /// Returns the byte after the regular expression whose first `#` or slash is at `start`, or null.
  const char* scanRegex(const char* start) const;

  const SourceBuffer& buffer;
  Diagnostics& diagnostics;
  /// Where the text seems to end. An interpolation is parsed with this at its end.
  const char* limit;

 private:
  const char* skipLine(const char* from) const;
  const char* skipBlockComment(const char* open) const;
  Token lexWord(const char* start) const;
  Token lexEscapedIdentifier(const char* start) const;
  Token lexNumber(const char* start) const;
  Token lexOperator(const char* start) const;
  Token lexString(const char* start) const;
  Token lexPound(const char* start) const;
  Token lexUnusual(const char* start) const;
  Token invalid(const char* start, const char* end, const llvm::Twine& why) const;
};

}  // namespace apus
