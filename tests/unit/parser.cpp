#include "support/unit.h"
#include "syntax/lexer.h"
#include "syntax/parse.h"

using namespace apus;

static constexpr StringRef pieces[] = {"{",         "}",         "(",
                                       ")",         "[",         "]",
                                       "<",         ">",         ",",
                                       ":",         ";",         ".",
                                       "=",         "->",        "?",
                                       "!",         "+",         "...",
                                       "@",         "\\",        "\n",
                                       "\r\n",      " ",         "a",
                                       "T",         "_",         "$0",
                                       "1",         "2.5",       "\"}\"",
                                       "\"\\(a)\"", "#\"\\(\"#", "\"\"\"\n}\n\"\"\"",
                                       "/* { */",   "// }\n",    "let ",
                                       "var ",      "func ",     "if ",
                                       "else ",     "for ",      " in ",
                                       "switch ",   "case ",     "struct ",
                                       "enum ",     "init",      "get ",
                                       "set ",      "try ",      " as ",
                                       "where ",    "throws ",   "some ",
                                       "private ",  "guard ",    "return "};

static const SourceBuffer& addSoup(unit::Test& test, Context& context, std::string text,
                                   ArrayRef<StringRef> extras) {
  for (unsigned count = test.below(60); count > 0; --count)
    text += !extras.empty() && test.below(10) == 0 ? test.pick(extras) : test.pick(pieces);
  return context.sources.add("soup.swift", llvm::MemoryBuffer::getMemBufferCopy(text), false);
}

PROPERTY(anyTextParsesWithErrorsInsideIt) {
  Context context;
  const SourceBuffer& buffer = addSoup(
      test, context, "", {"\"", "/*", "`", "#", "\n#if a\n", "\n#else\n", "\n#endif\n", "\"\\(", "é"});
  parseFile(context, *context.arena.make<ModuleDecl>(SourceLoc()), buffer, true);
  for (const Diagnostic& diagnostic : context.diagnostics.take())
    EXPECT(buffer.start <= diagnostic.loc && diagnostic.loc <= buffer.locOf(buffer.text.end()));
}

PROPERTY(skippingBracesAgreesWithCountingTokens) {
  Context context;
  const SourceBuffer& buffer = addSoup(test, context, "{", {"}"});
  Lexer lexer(buffer, context.diagnostics);
  Token token = lexer.lex(buffer.text.begin());
  for (int depth = 1; depth > 0 && !token.is(TokenKind::End);) {
    token = lexer.lex(token.end());
    depth += token.is(TokenKind::LeftBrace) - token.is(TokenKind::RightBrace);
  }
  if (!context.diagnostics.hasErrors())
    EXPECT(lexer.skipBracketed(buffer.text.begin()) == (token.is(TokenKind::End) ? nullptr : token.end()));
}
