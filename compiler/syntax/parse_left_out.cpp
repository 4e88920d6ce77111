// Code that `#if` leaves out still has to parse. Nothing says what a clause is a part of, so it is tried as
// statements and as members, and the mistake that comes latest counts.

#include "syntax/parser.h"

namespace apus {

/// Whether the clause can be parsed on its own. It may be attributes for what follows, or use macros or
/// `/…/`.
static bool standsAlone(const Lexer& lexer, StringRef text) {
  static constexpr StringRef builtIn[] = {
      "#available",      "#unavailable", "#file",   "#fileID", "#filePath", "#line",    "#column",
      "#function",       "#if",          "#elseif", "#else",   "#endif",    "#warning", "#error",
      "#sourceLocation", "#selector",    "#keyPath"};
  if (text.empty() || (text.starts_with("@") && !text.contains('{'))) return false;
  for (Token each = lexer.lex(text.begin()); each.begin < text.end(); each = lexer.lex(each.end()))
    if ((each.is(TokenKind::Pound) && !llvm::is_contained(builtIn, each.text())) ||
        each.isAny(Word::Macro, Word::Isolated) ||
        (each.startsWith('/') && !each.is(TokenKind::InfixOperator)))
      return false;
  return true;
}

void Parser::parseClause(DeclKind kind) {
  if (kind >= DeclKind::Struct) {
    parent = makeDecl<NominalDecl>(kind, loc());
    std::ignore = parseMembers();
  } else {
    // Between them, the two allow `$0`, `yield`, and what belongs at file scope.
    Body clauseBody{kind == DeclKind::Func ? FuncKind::Read : FuncKind::Closure, /*hasSignature=*/false};
    body = &clauseBody;
    if (kind == DeclKind::Func) parent = makeFunction(FuncKind::Func, loc());
    parseStatements(loc(), /*inSwitch=*/true);
    while (atCaseLabel()) parseCase();
    body = nullptr;
  }
  if (!token.is(TokenKind::End)) fail(loc(), "extraneous '}' at top level");
}

void Parser::checkLeftOutClauses() {
  // Each level reads the text once more.
  constexpr unsigned maxLevels = 8;
  unsigned errorsBefore = context.diagnostics.errorCount();
  for (unsigned level = 0; level < maxLevels; ++level) {
    for (auto [begin, end] : std::exchange(tokens.leftOut, {})) {
      if (!standsAlone(tokens, StringRef(begin, end - begin))) continue;
      std::optional<std::pair<SourceLoc, std::string>> furthest;
      for (DeclKind kind : {DeclKind::Module, DeclKind::Func, DeclKind::Enum, DeclKind::Protocol}) {
        SourceFile scratch{.buffer = file.buffer, .module = file.module};
        Parser clause(context, scratch, tokens.buffer, tokens.buffer.text.end(), nullptr);
        clause.tokens.limit = end;
        clause.isSilent = clause.tokens.isInLeftOut = true;
        clause.seek(begin);
        clause.parseClause(kind);
        if (!clause.firstFailure || !furthest || furthest->first < clause.firstFailure->first)
          furthest = clause.firstFailure;
        if (furthest) continue;
        llvm::append_range(tokens.leftOut, clause.tokens.leftOut);
        break;
      }
      if (furthest) context.diagnostics.error(furthest->first, "{0}", furthest->second);
    }
  }
  droppedErrors += context.diagnostics.errorCount() - errorsBefore;
}

}  // namespace apus
