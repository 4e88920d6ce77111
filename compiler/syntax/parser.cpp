// The parser's entry points, and how it reads tokens.

#include "syntax/parser.h"

namespace apus {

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
  // What is indented after this may have spilt out of an item that was closed too soon.
  const char* lastUnindented = token.begin;
  // Each resumption may parse the rest of the file once more.
  unsigned resumptionsLeft = 8;
  while (!token.is(TokenKind::End)) {
    const char* start = token.begin;
    unsigned errorsBefore = errorsInTree();
    size_t localTypesBefore = codeBody.localTypes.size();
    bool isStrayBrace = token.is(TokenKind::RightBrace);
    if (!isStrayBrace && isUnindented(token)) lastUnindented = start;
    if (isStrayBrace) {
      fail(consume(), "extraneous '}' at top level");
    } else if (atDecl()) {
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
    if (isLost && resumptionsLeft > 0 && resumeAfterUnclosed(start, kind.has_value())) {
      --resumptionsLeft;
      codeBody.localTypes.truncate(localTypesBefore);
    }
    file.brokenItems.push_back(
        {locOf(isStrayBrace ? std::exchange(lastUnindented, token.begin) : start), loc()});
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

}  // namespace apus
