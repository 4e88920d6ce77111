#include "syntax/parser.h"

namespace apus {

/// Gives a closure the local variables that its wrapped parameters stand for:
///
///   { (@W x: Int) in … }    =>   { (`x argument`: Int) in @W var x = `x argument`; … }
///   { (@W $x: P) in … }     =>   { (`x argument`: P) in @W(projectedValue: `x argument`) var x; … }
///
/// A bare `$x` takes the wrapper itself, so it is only marked.
static void unwrapParams(Context& context, FuncDecl& closure) {
  Arena& arena = context.arena;
  SmallVector<Stmt*, 8> statements;
  for (ParamDecl* param : closure.params) {
    StringRef name = param->name.text();
    bool isProjected = name.consume_front("$");
    if (name.empty() || llvm::isDigit(name[0])) continue;
    if (llvm::none_of(param->attributes, std::mem_fn(&Attribute::customType))) {
      if ((param->isProjection = isProjected)) param->name = context.name(("_" + name).str());
      continue;
    }
    auto* argument = arena.make<NameExpr>(param->loc);
    argument->use.name = param->name = context.name((name + " argument").str());
    MutableArrayRef<Attribute> wrappers = arena.copy(std::exchange(param->attributes, {}));
    if (isProjected) wrappers[0].arguments = arena.list({Argument{context.name("projectedValue"), argument}});

    auto* pattern = arena.make<VariablePattern>(param->loc);
    VarDecl* variable = pattern->variable = arena.make<VarDecl>(param->loc);
    variable->name = context.name(name);
    PatternBindingDecl* binding = variable->binding = arena.make<PatternBindingDecl>(param->loc);
    binding->pattern = pattern;
    binding->variables = arena.list({variable});
    binding->initialValue = isProjected ? nullptr : argument;
    for (Decl* each : std::initializer_list<Decl*>{variable, binding}) {
      each->start = param->start;
      each->parent = &closure;
      each->file = closure.file;
      each->attributes = wrappers;
      each->isImplicit = true;
    }
    statements.push_back(arena.make<DeclStmt>(param->loc));
    cast<DeclStmt>(statements.back())->decl = binding;
  }
  if (statements.empty()) return;
  // The declarations would cost a lone expression its implicit `return`.
  MutableArrayRef<Stmt*> written = closure.body->statements;
  if (auto* lone = written.size() == 1 ? dyn_cast<ExprStmt>(written[0]) : nullptr)
    cast<ReturnStmt>(written[0] = arena.make<ReturnStmt>(lone->loc))->value = lone->expr;
  llvm::append_range(statements, written);
  closure.body->statements = arena.copy(statements);
}

ClosureExpr* Parser::parseClosure() {
  auto* closure = make<ClosureExpr>(consume());
  FuncDecl& function = *(closure->function = makeFunction(FuncKind::Closure, closure->loc));
  SaveAndRestore plain(mode, Mode{});
  if (atClosureSignature()) parseClosureSignature(*closure);

  Body closureBody{FuncKind::Closure, closure->hasSignature};
  SaveAndRestore inBody(body, &closureBody);
  SaveAndRestore inFunction(parent, static_cast<Decl*>(&function));
  SaveAndRestore eager(skipsBodies, false);
  function.body = parseStatements(closure->loc, false);
  expectClosing(TokenKind::RightBrace, closure->loc, "at end of closure");
  function.bodyRange = {closure->loc, locOf(previousEnd)};
  function.localTypes = copy(closureBody.localTypes);
  unwrapParams(context, function);

  SmallVector<ParamDecl*, 4> params;
  for (unsigned index = 0; index < closureBody.anonymousParams; ++index) {
    ParamDecl* param = params.emplace_back(makeDecl<ParamDecl>(closure->loc));
    param->name = context.name("$" + llvm::utostr(index));
    param->isImplicit = true;
  }
  if (!closure->hasSignature) function.params = copy(params);
  return closure;
}

void Parser::noteAnonymousParam(StringRef digits, SourceLoc where) {
  uint8_t index = 0;
  if (!body || body->kind != FuncKind::Closure)
    reject(where, "'$0' and its like mean nothing outside a closure");
  else if (body->hasSignature)
    reject(where, "this closure names its parameters, so it cannot use '$0' and its like");
  else if (digits.getAsInteger(10, index))
    reject(where, "no closure has this many parameters");
  else
    body->anonymousParams = std::max(body->anonymousParams, index + 1U);
}

/// Only the `in` at its end tells a signature from a statement.
bool Parser::atClosureSignature() {
  Token next = afterAttributes(token);
  if (next.is(TokenKind::LeftBracket)) next = afterBracketed(next);
  if (next.is(TokenKind::LeftParen)) {
    next = afterBracketed(next);
  } else {
    while (next.isAny(TokenKind::Identifier, Word::Underscore) && (next = after(next)).is(TokenKind::Comma))
      next = after(next);
  }
  if (!next.isAny(TokenKind::Arrow, Word::Async, Word::Throws))
    return next.is(Word::In) && next.begin != token.begin;

  bool endsWithIn = false;
  speculate([&] {
    token = next;
    parseEffects();
    if (consumeIf(TokenKind::Arrow)) parseType();
    endsWithIn = token.is(Word::In);
    return false;
  });
  return endsWithIn;
}

void Parser::parseClosureSignature(ClosureExpr& closure) {
  FuncDecl& function = *closure.function;
  function.attributes = parseAttributes();
  if (token.is(TokenKind::LeftBracket)) {
    SmallVector<PatternBindingDecl*, 2> captures;
    parseList("capture list", [&] { captures.push_back(parseCapture()); });
    closure.captureList = copy(captures);
  }

  SaveAndRestore inFunction(parent, static_cast<Decl*>(&function));
  closure.hasSignature = token.isAny(TokenKind::LeftParen, TokenKind::Identifier, Word::Underscore);
  if (token.is(TokenKind::LeftParen)) {
    function.params = parseParams(ParamStyle::Closure);
  } else {
    SmallVector<ParamDecl*, 4> params;
    while (token.isAny(TokenKind::Identifier, Word::Underscore)) {
      params.emplace_back(makeDecl<ParamDecl>(loc()))->name = consumeName();
      if (!consumeIf(TokenKind::Comma)) break;
    }
    function.params = copy(params);
  }
  function.effects = parseEffects();
  if (consumeIf(TokenKind::Arrow)) function.resultRepr = parseType("closure result type after '->'");
  if (!consumeIf(Word::In)) expected("'in' after the closure signature");
}

PatternBindingDecl* Parser::parseCapture() {
  SaveAndRestore inScope(parent, localParent());
  Prelude prelude{loc()};
  if (token.isAny(Word::Weak, Word::Unowned) &&
      peek().isAny(TokenKind::Identifier, Word::Self, TokenKind::LeftParen))
    parseModifier(prelude);
  auto* binding = makeDecl<PatternBindingDecl>(loc());
  bool isWeak = prelude.modifiers == 1U << static_cast<unsigned>(Modifier::Weak);
  if (token.isAny(TokenKind::Identifier, Word::Self) && peek().is(TokenKind::Equal)) {
    binding->pattern = makeVariablePattern(consumeName(), binding->loc, !isWeak);
    consume();
    binding->initialValue = parseExpr("expression after '=' in capture list");
  } else {
    Name name = token.isAny(TokenKind::Identifier, Word::Self) ? consumeName()
                                                               : expectName("name in closure capture list");
    binding->pattern = makeVariablePattern(name, binding->loc, !isWeak);
    binding->initialValue = makeName(name, binding->loc);
  }
  completeBinding(*binding, prelude);
  return binding;
}

bool Parser::atTrailingClosure(const Expr& callee) {
  if (!token.is(TokenKind::LeftBrace) || isLost) return false;
  if (isa<IntegerLiteralExpr, FloatLiteralExpr, StringLiteralExpr, BooleanLiteralExpr, NilLiteralExpr>(
          callee))
    return false;
  // On a new line after a trailing closure, it starts a statement.
  const auto* call = dyn_cast<CallExpr>(&callee);
  if (token.startsLine && call && !call->arguments.empty() && call->arguments.back().isTrailingClosure)
    return false;
  Token first = afterAttributes(peek());
  if (first.isAny(Word::WillSet, Word::DidSet, Word::Case, Word::Default)) return false;
  if (first.is(Word::Init) && after(first).isAny(TokenKind::LeftBrace, TokenKind::LeftParen)) return false;
  if (!mode.inCondition) return true;

  // In a condition, the braces are the statement's body unless the expression plainly goes on after them.
  if (token.startsLine) return false;
  Token next = afterBracketed(token);
  return !next.startsLine &&
         (next.isOperator() ||
          next.isAny(TokenKind::LeftBrace, Word::Where, TokenKind::Comma, TokenKind::Period,
                     TokenKind::LeftParen, TokenKind::LeftBracket, Word::Is, Word::As, TokenKind::Question,
                     TokenKind::PostfixQuestion, TokenKind::PostfixExclaim));
}

void Parser::parseTrailingClosures(Arguments& arguments) {
  arguments.push_back({.value = parseClosure(), .isTrailingClosure = true});
  while (!token.is(Word::Default) && atLabel() && after(peek()).is(TokenKind::LeftBrace)) {
    Argument argument{.labelLoc = loc(), .isTrailingClosure = true};
    argument.label = consumeName();
    consume();
    argument.value = parseClosure();
    arguments.push_back(argument);
  }
}

}  // namespace apus
