#include "tools/repl/input.h"

#include <unistd.h>

#include <clocale>

#include "syntax/lexer.h"

namespace apus {

/// Whether more lines must follow: a bracket, string or comment is open, or the last token needs another.
static bool isUnfinished(StringRef text) {
  Context scratch;
  Lexer lexer(scratch.sources.add("", llvm::MemoryBuffer::getMemBufferCopy(text), false),
              scratch.diagnostics);
  int depth = 0;
  Token first = lexer.lex(lexer.buffer.text.begin()), last;
  bool hasKeyword = false;
  for (Token token = first; !token.is(TokenKind::End); token = lexer.lex(token.end())) {
    depth += token.isAny(TokenKind::LeftParen, TokenKind::LeftBracket, TokenKind::LeftBrace) ||
             token.text() == "#if";
    depth -= token.isAny(TokenKind::RightParen, TokenKind::RightBracket, TokenKind::RightBrace) ||
             token.text() == "#endif";
    hasKeyword |= token.is(TokenKind::Keyword);
    // An operator that is being declared needs no operand.
    if (!last.is(Word::Operator)) last = token;
  }
  if (last.is(TokenKind::Invalid)) return last.end() == lexer.limit;
  return depth > 0 || (first.is(TokenKind::At) && !hasKeyword) ||
         last.isAny(TokenKind::InfixOperator, TokenKind::Equal, TokenKind::Comma, TokenKind::Arrow);
}

EntryReader::EntryReader() {
  if (!isatty(STDIN_FILENO)) return;
  setlocale(LC_CTYPE, "");
  editor.emplace("apus");
}

std::optional<std::string> EntryReader::readLine(StringRef prompt) {
  if (editor) {
    editor->setPrompt(prompt.str());
    return editor->readLine();
  }
  // A byte at a time, which leaves the rest for the program's own `readLine`.
  std::string line;
  for (char byte = 0; ::read(STDIN_FILENO, &byte, 1) == 1; line += byte)
    if (byte == '\n') return line;
  return line.empty() ? std::nullopt : std::optional(line);
}

std::optional<std::string> EntryReader::read() {
  std::string entry;
  while (std::optional<std::string> line = readLine(entry.empty() ? "> " : ". ")) {
    entry += *line + '\n';
    if (!isUnfinished(entry)) break;
  }
  return entry.empty() ? std::nullopt : std::optional(entry);
}

}  // namespace apus
