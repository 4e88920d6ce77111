#pragma once

#include "syntax/lexer.h"

namespace apus {

/// The tokens that the parser sees: those of the lexer, less directives and what `#if` leaves out.
/// A condition such as `os(Linux)` holds if `Options::defines` has exactly that text. A flag that
/// holds in one module only is there as `Module.FLAG`.
class TokenStream : public Lexer {
 public:
  TokenStream(const SourceBuffer& buffer, Context& context, Name module)
      : Lexer(buffer, context.diagnostics),
        sources(context.sources),
        defines(context.options.defines),
        module(module) {}

  /// Returns the first token at or after `from`.
  Token next(const char* from) {
    Token token = lex(from);
    return token.is(TokenKind::Pound) ? obeyDirectives(token) : token;
  }

  /// Whether a condition such as `FLAG` or `os(Linux)` holds in this module.
  bool isDefined(const llvm::Twine& condition) const;
  /// Reports each `#if` that has no `#endif`.
  void finish();

  /// The clauses that have been left out, but for those that may be meant for a later compiler.
  SmallVector<std::pair<const char*, const char*>, 0> leftOut;
  /// Whether this reads such a clause, where `#warning`, `#error` and `#sourceLocation` do nothing.
  bool isInLeftOut = false;

 private:
  Token obeyDirectives(Token token);
  Token findActiveClause(Token directive);
  Token skipClause(Token token);
  /// Reports an active clause, which starts at `first`, that holds only a part of some construct.
  void checkIsWhole(Token first);
  /// Skips the clause that starts at `token`, and notes it in `leftOut`.
  Token leaveOut(Token directive, Token token);
  Token report(Token directive, bool isNew);
  /// Obeys the arguments of a `#sourceLocation`, from `token` to `end`. Returns false if they are malformed.
  bool relocate(Token token, const char* end);

  // Each reads a condition from `token` on, and leaves it at what follows.
  bool evaluateOr(Token& token, unsigned depth);
  bool evaluateAnd(Token& token, unsigned depth);
  bool evaluateOperand(Token& token, unsigned depth);
  bool evaluateQuery(Token name, StringRef argument);

  SourceManager& sources;
  const llvm::StringSet<>& defines;
  Name module;
  bool isDecided = false;  ///< Whether the operand at hand cannot change the condition's value.
  /// The parser may read a directive several times; these follow only the first.
  DenseSet<const char*> seenDirectives;
  SmallVector<const char*, 4> openConditionals;
  const char* lastVersionCheck = nullptr;
  const char* lastLeftOut = buffer.text.begin();
};

}  // namespace apus
