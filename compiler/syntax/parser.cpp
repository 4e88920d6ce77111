// The parser's entry points, and how it reads tokens and recovers from mistakes.

#include "syntax/parser.h"

namespace apus {

/// How many operators, suffixes or `else if` clauses may follow one another.
constexpr size_t maxChain = 10'000;

static FuncDecl& parseInto(Context& context, ModuleDecl& module, const SourceBuffer& buffer,
                           std::optional<FuncKind> kind) {
  SourceFile& file = *context.arena.make<SourceFile>(SourceFile{.buffer = &buffer, .module = &module});
  module.files.push_back(&file);
  unsigned errorsBefore = context.diagnostics.errorCount();
  Parser parser(context, file, buffer, buffer.text.begin(), nullptr);
  FuncDecl& code = parser.parseFile(kind);
  file.hasBrokenDecl = context.diagnostics.errorCount() - errorsBefore != parser.droppedErrors;
  return code;
}

SourceFile& parseFile(Context& context, ModuleDecl& module, const SourceBuffer& buffer, bool isMainFile) {
  return *parseInto(context, module, buffer, isMainFile ? std::optional(FuncKind::TopLevel) : std::nullopt)
              .file;
}

FuncDecl& parseSessionEntry(Context& context, ModuleDecl& module, const SourceBuffer& buffer) {
  FuncDecl& code = parseInto(context, module, buffer, FuncKind::Func);
  code.effects.throws = true;
  code.file->decls.push_back(&code);
  return code;
}

void parseSkippedBody(Context& context, FuncDecl& function) {
  SourceLoc start = function.bodyRange.begin;
  if (function.body || !start) return;
  const SourceBuffer& buffer = context.sources.bufferOf(start);
  Parser(context, *function.file, buffer, buffer.byteAt(start), &function).parseBodyOf(function);
}

void MemberList::parse() const {
  SourceFile& file = *owner->file;
  members =
      Parser(*context, file, *file.buffer, std::exchange(text, nullptr), owner).parseSkippedMembers(*owner);
}

ClosureExpr* reparseClosure(Context& context, const ClosureExpr& closure) {
  const FuncDecl& function = *closure.function;
  SourceLoc start = function.bodyRange.begin;
  const SourceBuffer& buffer = context.sources.bufferOf(start);
  return Parser(context, *function.file, buffer, buffer.byteAt(start), function.parent).parseClosureAgain();
}

Expr* reparseBranches(Context& context, const StatementExpr& branches, const Decl& variable) {
  const Stmt* last = branches.statement;
  while (const auto* branch = dyn_cast<IfStmt>(last))
    last = branch->elseBody ? branch->elseBody : branch->body;
  if (const auto* choice = dyn_cast<SwitchStmt>(last); choice && !choice->cases.empty())
    last = choice->cases.back().body;
  const SourceBuffer& buffer = context.sources.bufferOf(branches.loc);
  return Parser(context, *variable.file, buffer, buffer.byteAt(branches.loc), variable.parent)
      .parseBranchesAgain(isa<BlockStmt>(last) ? cast<BlockStmt>(last)->closingBrace : SourceLoc());
}

ArrayRef<Decl*> parseSynthesisedMembers(Context& context, ContainerDecl& parent, StringRef text) {
  const SourceBuffer& buffer =
      context.sources.add("<synthesised>", llvm::MemoryBuffer::getMemBufferCopy(text), true);
  ArrayRef<Decl*> members =
      Parser(context, *parent.file, buffer, buffer.text.begin(), &parent).parseMembers();
  for (Decl* member : members) member->isImplicit = true;
  return members;
}

SmallVector<StringRef, 2> implicitImportsOf(const SourceFile& file) {
  auto mentions = [&](std::initializer_list<StringRef> fragments) {
    return llvm::any_of(fragments, [&](StringRef each) { return file.buffer->text.contains(each); });
  };
  SmallVector<StringRef, 2> modules;
  // Every name that these modules declare at file scope has one of the fragments in it.
  if (mentions({"async", "await", "actor ", "actor\t", "actor/", "Actor", "Async", "Task", "Continuation",
                "Clock", "Executor", "Cancellation", "Job", "isolat", "Concurrency"}))
    modules.push_back("_Concurrency");
  if (file.hasRegexLiteral || mentions({"Regex", "StringProcessing"})) modules.push_back("_StringProcessing");
  return modules;
}

Parser::Parser(Context& context, SourceFile& file, const SourceBuffer& buffer, const char* start,
               Decl* parent)
    : context(context), file(file), tokens(buffer, context, file.module->name), parent(parent) {
  seek(start);
}

FuncDecl& Parser::parseFile(std::optional<FuncKind> kind) {
  skipsBodies = file.module->isLibrary;
  FuncDecl* code = makeFunction(kind.value_or(FuncKind::TopLevel), tokens.buffer.start);
  Body codeBody;
  body = &codeBody;
  if (kind == FuncKind::TopLevel) file.topLevelCode = code;

  SmallVector<Decl*, 64> decls;
  SmallVector<Stmt*, 32> statements;
  // If `run(_ x: Int) { … }` has an error, it may have been meant to declare `run`.
  auto mayLackKeyword = [&] {
    if (!token.is(TokenKind::Identifier)) return false;
    Token next = peek().is(TokenKind::LeftParen) ? afterBracketed(peek()) : peek();
    return next.isAny(TokenKind::LeftBrace, TokenKind::Arrow, TokenKind::Colon, Word::Throws);
  };
  auto errorsInTree = [&] { return context.diagnostics.errorCount() - droppedErrors; };
  while (!token.is(TokenKind::End)) {
    const char* start = token.begin;
    if (token.is(TokenKind::RightBrace)) {
      fail(consume(), "extraneous '}' at top level");
      finishItem(start, "statements");
      continue;
    }
    unsigned errorsBefore = errorsInTree();
    if (atDecl()) {
      size_t first = decls.size();
      parseDecl(decls);
      for (Decl* decl : ArrayRef(decls).drop_front(first)) {
        if (!kind || !isa<PatternBindingDecl>(decl)) continue;
        auto* statement = make<DeclStmt>(decl->start);
        statement->decl = decl;
        statements.push_back(statement);
      }
    } else {
      SaveAndRestore inCode(parent, static_cast<Decl*>(code));
      Stmt* statement = nullptr;
      // What follows a `guard` may need the names that it binds.
      if (token.is(Word::Guard)) {
        statements.push_back(statement = parseStatement());
        // They are globals, like those of a `let` here.
        for (const Condition& condition : cast<GuardStmt>(statement)->conditions)
          if (condition.pattern && kind == FuncKind::TopLevel)
            forEachVariable(*condition.pattern, [](VarDecl& variable) { variable.parent = nullptr; });
      } else if (mayLackKeyword()) {
        statements.push_back(statement = parseStatement());
      } else if (!meetsContainedErrors([&] { statement = parseStatement(); })) {
        statements.push_back(statement);
      }
      if (!kind)
        reject(locOf(start), isa<ExprStmt>(statement)
                                 ? "outside the main file, an expression has to be inside a declaration"
                                 : "outside the main file, a statement has to be inside a declaration");
    }
    finishItem(start, "statements");
    if (errorsInTree() == errorsBefore || isAbandoned) continue;
    file.brokenItems.push_back({locOf(start), loc()});
    droppedErrors += errorsInTree() - errorsBefore;
  }
  if (!isAbandoned) tokens.finish();
  if (!skipsBodies) checkLeftOutClauses();

  file.decls.assign(decls.begin(), decls.end());
  code->bodyRange = {code->loc, loc()};
  code->localTypes = copy(codeBody.localTypes);
  code->body = make<BlockStmt>(code->loc);
  code->body->statements = copy(statements);
  code->body->closingBrace = loc();
  body = nullptr;
  return *code;
}

ClosureExpr* Parser::parseClosureAgain() {
  isSilent = true;
  // What follows may be the rest of a string, or a directive whose `#if` this parser never saw.
  if (const char* end = tokens.skipBracketed(token.begin)) tokens.limit = end;
  return parseClosure();
}

Expr* Parser::parseBranchesAgain(SourceLoc closingBrace) {
  isSilent = true;
  if (closingBrace) tokens.limit = tokens.buffer.byteAt(closingBrace) + 1;
  return parseStatementExpr();
}

// MARK: Tokens

Token Parser::afterBracketed(const Token& open) {
  const char* end = tokens.skipBracketed(open.begin);
  return end ? tokens.next(end) : Token{tokens.limit};
}

SourceLoc Parser::consume() {
  SourceLoc where = loc();
  seek(token.end());
  return where;
}

SourceLoc Parser::consumeFirstCharacter() {
  token.length = 1;
  return consume();
}

Name Parser::consumeName() {
  StringRef text = token.is(Word::Underscore) ? ""
                   : *token.begin == '`'      ? token.text().drop_front().drop_back()
                                              : token.text();
  consume();
  return context.name(text);
}

// MARK: Mistakes

Diagnostic& Parser::reject(SourceLoc where, const llvm::Twine& text) {
  if (isLost || isSilent || isAbandoned) return unreported = {};
  return context.diagnostics.error(where, "{0}", text);
}

void Parser::warn(SourceLoc where, const llvm::Twine& text) {
  if (!isLost && !isSilent && !isAbandoned) context.diagnostics.warning(where, "{0}", text);
}

bool Parser::meetsContainedErrors(function_ref<void()> parse) {
  unsigned errorsBefore = context.diagnostics.errorCount(), droppedBefore = droppedErrors;
  parse();
  unsigned errors = context.diagnostics.errorCount() - errorsBefore;
  // A missing brace may have swallowed the declarations that follow.
  if (errors == 0 || (isLost && token.is(TokenKind::End)) || isAbandoned) return false;
  droppedErrors = droppedBefore + errors;
  return true;
}

Diagnostic& Parser::fail(SourceLoc where, const llvm::Twine& text) {
  isLost |= token.is(TokenKind::Invalid);
  if (!isLost && !firstFailure) firstFailure.emplace(where, text.str());
  Diagnostic& diagnostic = reject(where, text);
  isLost = true;
  return diagnostic;
}

Diagnostic& Parser::expected(const llvm::Twine& what) {
  return fail(token.startsLine ? locOf(previousEnd) : loc(), "expected " + what);
}

bool Parser::expect(TokenKind kind, const llvm::Twine& what) {
  if (consumeIf(kind)) return true;
  expected(what);
  return false;
}

Name Parser::expectName(const llvm::Twine& what) {
  // What the compiler writes, and the library, may declare such names.
  if (*token.begin == '$' && !tokens.buffer.isLibrary)
    reject(loc(), "cannot declare entity named '" + token.text() +
                      "': only the compiler makes names that start with '$'");
  if (token.is(TokenKind::Identifier)) return consumeName();
  if (!token.is(TokenKind::Keyword) || token.startsLine) return expected(what), Name();
  reject(loc(), "keyword '" + token.text() + "' is reserved, so it cannot be a name")
      .note(loc(), "put it in backticks to use it anyway");
  return consumeName();
}

void Parser::expectClosing(TokenKind kind, SourceLoc open, const llvm::Twine& where) {
  if (consumeIf(kind)) return;
  StringRef pair = kind == TokenKind::RightParen ? "()" : kind == TokenKind::RightBracket ? "[]" : "{}";
  fail(loc(), "expected '" + pair.take_back() + "' " + where).note(open, "this '{0}' is still open", pair[0]);
}

void Parser::parseList(StringRef what, function_ref<void()> parseElement) {
  const char* open = token.begin;
  TokenKind closer = token.is(TokenKind::LeftParen) ? TokenKind::RightParen : TokenKind::RightBracket;
  consume();
  while (!isLost) {
    if (Token first = token.startsLine ? tokens.lex(previousEnd) : token; first.text() == "#if")
      reject(locOf(first.begin),
             "'#if' cannot choose between the elements of a list; put it around the whole");
    if (token.isAny(closer, TokenKind::End)) break;
    if (token.is(TokenKind::Comma)) {
      reject(consume(), "nothing comes before this comma");
      continue;
    }
    parseElement();
    if (consumeIf(TokenKind::Comma)) continue;
    if (token.isAny(closer, TokenKind::End) || isLost) break;
    if (token.startsLine && (token.is(TokenKind::RightBrace) || atDecl() || atStatement())) break;
    expected("',' separator").fixIt({locOf(previousEnd), locOf(previousEnd)}, ",");
  }
  if (isLost && !isSilent && !isAbandoned)
    if (const char* end = tokens.skipBracketed(open); end && end > token.begin) return seek(end);
  if (token.startsLine && !token.is(closer) && closer == TokenKind::RightBracket)
    expected("']' in " + what).note(locOf(open), "this '{0}' is still open", *open);
  expectClosing(closer, locOf(open), "in " + what);
}

void Parser::skipToken() {
  const char* end = token.isAny(TokenKind::LeftBrace, TokenKind::LeftParen, TokenKind::LeftBracket)
                        ? tokens.skipBracketed(token.begin)
                        : token.end();
  // With a bracket that never closes, nothing that follows can be trusted.
  seek(end ? end : tokens.limit);
}

void Parser::finishItem(const char* start, StringRef items) {
  bool isSeparated = consumeIf(TokenKind::Semicolon);
  auto atBoundary = [&] { return token.startsLine || token.isAny(TokenKind::RightBrace, TokenKind::End); };
  if (!isLost) {
    if (isSeparated || atBoundary()) return;
    SourceLoc end = locOf(previousEnd);
    fail(end, "consecutive " + items + " need a ';' or a new line between them").fixIt({end, end}, ";");
  }
  if (token.begin == start) skipToken();
  // Lines that cannot start an item still belong to the broken one.
  while (
      !token.isAny(TokenKind::RightBrace, TokenKind::End) &&
      !(token.startsLine && (token.is(TokenKind::Identifier) || atDecl() || atStatement() || atCaseLabel())))
    skipToken();
  isLost = token.is(TokenKind::End);
}

bool Parser::speculate(function_ref<bool()> attempt) {
  Token first = token;
  const char* end = previousEnd;
  SaveAndRestore silence(isSilent, true);
  SaveAndRestore fresh(isLost, false);
  SaveAndRestore earlier(firstFailure);
  if (attempt() && !isLost) return true;
  if (isAbandoned) return false;
  token = first;
  previousEnd = end;
  return false;
}

SaveAndRestore<unsigned> Parser::nest() {
  if (depth >= maxNesting) abandon("nesting is deeper than the limit of " + llvm::Twine(maxNesting));
  return {depth, depth + 1};
}

void Parser::limitChain(size_t length) {
  if (length > maxChain) abandon("chain is longer than the limit of " + llvm::Twine(maxChain));
}

void Parser::abandon(const llvm::Twine& why) {
  if (!std::exchange(isAbandoned, true)) context.diagnostics.error(loc(), "{0}", why);
  seek(tokens.limit);
}

}  // namespace apus
