#include "sema/decls/fix_its.h"

#include "sema/decls/checks.h"
#include "syntax/lexer.h"

namespace apus {

/// The words of `decl` between its attributes and its name.
static SmallVector<SourceRange, 4> keywordsOf(Sema& sema, const Decl& decl) {
  const SourceBuffer& buffer = sema.context.sources.bufferOf(decl.start);
  Lexer lexer(buffer, sema.context.diagnostics);
  Token token = lexer.lex(buffer.byteAt(decl.start));
  while (token.is(TokenKind::At)) {
    const char* end = lexer.lex(token.end()).end();
    if (const char* close = *end == '(' ? lexer.skipBracketed(end) : nullptr) end = close;
    token = lexer.lex(end);
  }
  // No declaration has more, and the later names of a `let` or `case` are far from its start.
  constexpr size_t maxWords = 16;
  SmallVector<SourceRange, 4> words;
  do {
    words.push_back({buffer.locOf(token.begin), buffer.locOf(token.end())});
    token = lexer.lex(token.end());
  } while (buffer.locOf(token.begin) < decl.loc && words.size() < maxWords);
  return words;
}

SourceLoc modifiersOf(Sema& sema, const Decl& decl) {
  if (decl.modifiers == 0 && decl.access == Access::Unwritten && decl.setterAccess == Access::Unwritten)
    return decl.loc;
  return keywordsOf(sema, decl).front().begin;
}

void offerModifier(Sema& sema, Diagnostic& error, const Decl& decl, StringRef word) {
  if (decl.isImplicit) return;
  SourceLoc start = keywordsOf(sema, decl).front().begin;
  error.fixIt({start, start}, message("{0} ", word));
}

bool offerInstead(Sema& sema, Diagnostic& error, const Decl& decl, StringRef word, StringRef replacement) {
  if (decl.isImplicit) return false;
  for (SourceRange range : keywordsOf(sema, decl)) {
    StringRef text = sema.context.sources.textOf(range);
    if (text != word) continue;
    if (replacement.empty() && *text.end() == ' ') range.end = range.end.advanced(1);
    error.fixIt(range, replacement);
    return true;
  }
  return false;
}

}  // namespace apus
