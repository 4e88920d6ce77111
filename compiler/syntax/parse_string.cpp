// The inside of string literals: escapes, indentation and interpolation.

#include "llvm/Support/ConvertUTF.h"
#include "syntax/characters.h"
#include "syntax/parser.h"

namespace apus {

/// Returns the byte after the LF, CRLF or CR at `newline`.
static const char* skipNewline(const char* newline) {
  return newline + (newline[0] == '\r' && newline[1] == '\n' ? 2 : 1);
}

Expr* Parser::parseString() {
  SourceLoc start = loc();
  StringExtent extent = tokens.scanString(token.begin);
  StringRef indentation;
  StringRef content = extent.isMultiline ? trimMultiline(extent.content, indentation) : extent.content;
  const char *at = content.begin(), *end = content.end();

  auto skipIndentation = [&] {
    StringRef line = StringRef(at, end - at).take_until(isNewline);
    if (!line.starts_with(indentation) && !line.ltrim(" \t").empty())
      reject(locOf(at), "this line is indented less than the string's closing quotes")
          .note(locOf(indentation.begin()), "the closing delimiter's indentation starts every line");
    at += std::min(line.size(), indentation.size());
  };
  if (extent.isMultiline) skipIndentation();

  SmallVector<InterpolationSegment, 4> segments;
  std::string text;
  while (at < end) {
    if (isNewline(*at)) {
      text += '\n';
      at = skipNewline(at);
      skipIndentation();
      continue;
    }
    if ((static_cast<uint8_t>(*at) < ' ' && !(*at == '\t' && extent.isMultiline) && *at != 0) ||
        *at == '\x7F')
      reject(locOf(at), "write this control character as an escape");
    if (*at != '\\' || strspn(at + 1, "#") < extent.hashes) {
      text += *at++;
      continue;
    }
    at += 1 + extent.hashes;
    if (const char* lineEnd = at + strspn(at, " \t"); extent.isMultiline && isNewline(*lineEnd)) {
      if (lineEnd >= end) {
        reject(locOf(at - 1), "the string's last line cannot end in a backslash");
        break;
      }
      at = skipNewline(lineEnd);
      skipIndentation();
    } else if (*at == '(') {
      segments.push_back({context.arena.copyText(std::exchange(text, ""))});
      at = parseInterpolation(at, segments.back());
    } else {
      at = parseEscape(at, text);
    }
  }
  seek(isAbandoned ? tokens.limit : extent.end);

  if (segments.empty()) {
    auto* literal = make<StringLiteralExpr>(start);
    literal->value = context.arena.copyText(text);
    return literal;
  }
  if (!text.empty()) segments.push_back({.text = context.arena.copyText(text), .loc = start});
  auto* string = make<InterpolatedStringExpr>(start);
  string->segments = copy(segments);
  return string;
}

/// Returns the lines between those of the delimiters, and the closing one's indentation.
StringRef Parser::trimMultiline(StringRef content, StringRef& indentation) {
  StringRef lines = content.rtrim(" \t");
  indentation = content.drop_front(lines.size());
  if (!isNewline(*content.begin())) {
    reject(locOf(content.begin()), "start a new line after the opening quotes");
    return content.take_front(0);
  }
  if (!isNewline(lines.back())) {
    reject(locOf(content.end()), "put the closing quotes on a line of their own");
    return content.take_front(0);
  }
  size_t first = skipNewline(lines.begin()) - lines.begin();
  return lines.slice(first, lines.size() - (lines.ends_with("\r\n") ? 2 : 1));
}

/// Appends what the escape stands for, and returns the byte after it. `escape` follows the backslash.
const char* Parser::parseEscape(const char* escape, std::string& text) {
  if (size_t index = StringRef("0tnr\\\"'").find(*escape); index != StringRef::npos) {
    text += "\0\t\n\r\\\"'"[index];
    return escape + 1;
  }
  if (*escape != 'u') return reject(locOf(escape), "invalid escape sequence in literal"), escape;

  StringRef digits =
      escape[1] == '{' ? StringRef(escape + 2, strspn(escape + 2, "0123456789abcdefABCDEF")) : "";
  if (digits.empty() || digits.size() > 8 || *digits.end() != '}')
    return reject(locOf(escape), "expected 1 to 8 hexadecimal digits in braces after \\u"), escape;
  uint32_t scalar = 0;
  digits.getAsInteger(16, scalar);
  char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *end = bytes;
  if (llvm::ConvertCodePointToUTF8(scalar, end))
    text.append(bytes, end);
  else
    reject(locOf(escape), "invalid unicode scalar");
  return digits.end() + 1;
}

const char* Parser::parseInterpolation(const char* open, InterpolationSegment& segment) {
  SaveAndRestore limit(tokens.limit, tokens.skipBracketed(open));
  SaveAndRestore plain(mode, Mode{});
  seek(open);
  segment.loc = loc();
  segment.hasArguments = true;
  segment.arguments = copy(parseArguments());
  return tokens.limit;
}

}  // namespace apus
