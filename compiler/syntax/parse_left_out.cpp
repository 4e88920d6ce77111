// Code that `#if` leaves out still has to parse. Nothing says what a clause is a part of, so it is tried both
// as statements and as members. Only a mistake that leaves the parser lost counts: the rules that it checks
// on the way may not hold on the platform that the code is for.
#include "syntax/parser.h"

namespace apus {

/// Whether it is built in, and has no effect when it is parsed.
static bool isPlainPound(StringRef word) {
  return llvm::is_contained(
      {"#available", "#unavailable", "#file", "#fileID", "#filePath", "#line", "#column", "#function"}, word);
}

void Parser::parseClause(DeclKind kind) {
  if (kind != DeclKind::Func) {
    parent = makeDecl<NominalDecl>(kind, loc());
    std::ignore = parseMembers();
  } else {
    Body clauseBody{FuncKind::Read};
    body = &clauseBody;
    parent = makeFunction(FuncKind::Func, loc());
    parseStatements(loc(), /*inSwitch=*/true);
    while (atCaseLabel()) parseCase();
    body = nullptr;
  }
  if (!token.is(TokenKind::End)) fail(loc(), "extraneous '}' at top level");
}

void Parser::checkLeftOutClauses() {
  for (auto [begin, end] : tokens.leftOut) {
    StringRef text(begin, end - begin);
    // It may be attributes or suffixes for what is around it, or use macros or `/…/`.
    bool isFragment = text.empty() || text.starts_with(".") || (text.starts_with("@") && !text.contains('{'));
    bool isBeyondUs = false;
    for (Token each = tokens.lex(begin); each.begin < end; each = tokens.lex(each.end()))
      isBeyondUs |= (each.is(TokenKind::Pound) && !isPlainPound(each.text())) || each.is(Word::Macro) ||
                    (each.startsWith('/') && !each.is(TokenKind::InfixOperator));
    if (isFragment || isBeyondUs) continue;

    std::optional<std::pair<SourceLoc, std::string>> furthest;
    for (DeclKind kind : {DeclKind::Func, DeclKind::Enum, DeclKind::Protocol}) {
      SourceFile scratch{.buffer = file.buffer, .module = file.module};
      Parser clause(context, scratch, tokens.buffer, begin, nullptr);
      clause.tokens.limit = end;
      clause.isSilent = true;
      clause.seek(begin);
      clause.parseClause(kind);
      if (!clause.firstFailure || !furthest || furthest->first < clause.firstFailure->first)
        furthest = clause.firstFailure;
      if (!furthest) break;
    }
    if (!furthest) continue;
    context.diagnostics.error(furthest->first, "{0}", furthest->second);
    ++droppedErrors;
  }
}

}  // namespace apus
