#include "syntax/characters.h"
#include "syntax/parser.h"

namespace apus {

FuncDecl* Parser::makeFunction(FuncKind kind, SourceLoc where) {
  auto* function = makeDecl<FuncDecl>(where);
  function->funcKind = kind;
  return function;
}

Decl* Parser::parseFunc() {
  FuncDecl* function = makeFunction(FuncKind::Func, consume());
  function->isOperator = token.isOperator();
  if (function->isOperator) {
    // In `func ==<T>`, the `<` opens the generic parameters.
    if (token.length > 1 && token.text().ends_with("<") && characterSize(token.end(), identifierHead))
      --token.length;
    function->loc = loc();
    function->name = consumeName();
  } else {
    parseDeclName(*function, "function");
  }
  parseSignatureAndBody(*function);
  return function;
}

Decl* Parser::parseInit() {
  if (!isa_and_nonnull<ContainerDecl>(parent)) reject(loc(), "'init' belongs in a type or an extension");
  FuncDecl* function = makeFunction(FuncKind::Init, loc());
  function->name = consumeName();
  function->isImplicitlyUnwrapped = consumeIf(TokenKind::PostfixExclaim);
  function->isFailable = function->isImplicitlyUnwrapped || consumeIf(TokenKind::PostfixQuestion) ||
                         consumeIf(TokenKind::Question);
  parseSignatureAndBody(*function);
  if (function->resultRepr) reject(function->resultRepr->loc, "an initializer has no result type to write");
  return function;
}

/// An initialiser of an actor is a convenience one if it calls `self.init`.
void Parser::noteDelegation(const Expr* base) {
  const auto* name = dyn_cast_or_null<NameExpr>(base);
  if (!name || name->use.name != "self" || !body || body->kind != FuncKind::Init) return;
  const auto* owner = dyn_cast_or_null<NominalDecl>(parent->parent);
  if (owner && owner->isActor) parent->add(Modifier::Convenience);
}

Decl* Parser::parseDeinit() {
  if (!isa_and_nonnull<NominalDecl>(parent) || parent->kind == DeclKind::Protocol)
    fail(loc(), "only a class, an actor or a noncopyable struct can have a 'deinit'");
  FuncDecl* function = makeFunction(FuncKind::Deinit, loc());
  function->name = consumeName();
  if (token.is(TokenKind::LeftBrace))
    parseOrSkipBody(*function);
  else
    expected("'{' for deinitializer");
  return function;
}

void Parser::parseSignatureAndBody(FuncDecl& function) {
  SaveAndRestore inside(parent, static_cast<Decl*>(&function));
  function.genericParams = parseGenericParams();
  function.params = parseParams(function.isOperator ? ParamStyle::Operator : ParamStyle::Function);
  function.effects = parseEffects();
  bool isColon = continuesWith(TokenKind::Colon);
  if (isColon)
    mend(loc(), "expected '->' after function parameter tuple").fixIt({loc(), loc().advanced(1)}, " ->");
  if (consumeIf(isColon ? TokenKind::Colon : TokenKind::Arrow)) {
    auto takeLateEffects = [&] {
      if (!token.isAny(Word::Throws, Word::Rethrows)) return;
      mend(loc(), "'throws' may only occur before '->'");
      bool isAsync = function.effects.isAsync;
      function.effects = parseEffects();
      function.effects.isAsync |= isAsync;
    };
    takeLateEffects();
    function.resultRepr = parseType("type for function result");
    takeLateEffects();
  }
  function.whereClause = parseWhereClause();
  if (!token.is(TokenKind::LeftBrace)) return;
  if (!isRequirement(function)) return parseOrSkipBody(function);
  mend(loc(), function.funcKind == FuncKind::Init
                  ? "a required initializer has no body; put a default in an extension"
                  : "a required method has no body; put a default in an extension");
  skipToken();
}

ArrayRef<ParamDecl*> Parser::parseParams(ParamStyle style) {
  if (!token.is(TokenKind::LeftParen)) return expected("'(' to start the parameters"), ArrayRef<ParamDecl*>();
  SmallVector<ParamDecl*, 4> params;
  parseList("parameter list", [&] { params.push_back(parseParam(style)); });
  return copy(params);
}

ParamDecl* Parser::parseParam(ParamStyle style) {
  auto* param = makeDecl<ParamDecl>(loc());
  if (style != ParamStyle::EnumCase) param->attributes = parseAttributes();
  param->loc = loc();
  if (style == ParamStyle::EnumCase && !atLabel() &&
      !(token.isWord() && after(peek()).is(TokenKind::Colon) && peek().isWord())) {
    parseParamType(*param);
    return param;
  }
  if (!token.isWord()) return expected("parameter name followed by ':'"), param;
  if (*token.begin == '$' && style != ParamStyle::Closure && !tokens.buffer.isLibrary)
    reject(loc(), "only a closure's parameter can have a name that starts with '$'");
  if (token.is(Word::InOut)) return fail(loc(), "'inout' goes after the colon, before the type"), param;

  if (token.isAny(Word::Let, Word::Var) && peek().isWord())
    warn(loc(),
         "'" + token.text() + "' is taken as the parameter's label; remove it, or put it in backticks");
  else if (style == ParamStyle::Function && token.is(TokenKind::Identifier) && token.text() == peek().text())
    warn(loc(), "the label '" + token.text() + "' need not be repeated as the name");
  param->name = consumeName();
  if (token.isWord()) {
    if (style == ParamStyle::Closure && param->name)
      reject(param->loc, "a closure's parameters have no labels");
    if (style == ParamStyle::EnumCase && param->name)
      reject(param->loc, "a payload has a label, but no second name");
    if (style == ParamStyle::Operator && param->name)
      reject(param->loc, "an operator's parameters have no labels");
    if (style != ParamStyle::Closure) param->label = param->name;
    param->loc = loc();
    param->name = consumeName();
  } else if (style == ParamStyle::Function || style == ParamStyle::EnumCase) {
    param->label = param->name;
  }
  if (style == ParamStyle::Closure && !token.is(TokenKind::Colon)) return param;
  if (expect(TokenKind::Colon, "':' and a type after the parameter's name")) parseParamType(*param);
  if (style == ParamStyle::Closure && param->defaultValue)
    reject(param->loc, "a closure's parameters have no defaults");
  return param;
}

void Parser::parseParamType(ParamDecl& param) {
  param.typeRepr = parseType("parameter type following ':'");
  if (auto* attributed = dyn_cast<AttributedRepr>(param.typeRepr)) {
    param.passing = std::exchange(attributed->passing, Passing::Default);
    param.needsExplicitCopy = attributed->needsExplicitCopy;
    param.isIsolated = std::exchange(attributed->isIsolated, false);
    param.isSending = std::exchange(attributed->isSending, false);
    if (attributed->attributes.empty()) param.typeRepr = attributed->type;
  }
  param.isLet = param.passing != Passing::InOut && param.passing != Passing::Consuming;
  param.isVariadic = token.isOperator("...") && consume();
  if (!token.is(TokenKind::Equal)) return;
  SourceLoc equal = consume();
  if (param.isVariadic) reject(equal, "a variadic parameter already defaults to no arguments");
  SaveAndRestore outsideBody(body, static_cast<Body*>(nullptr));
  SaveAndRestore lasting(bodyArena, &context.arena);
  param.defaultValue = parseExprIn({}, "initial value after '='");
}

void Parser::parseOrSkipBody(FuncDecl& function) {
  const char* end = skipsBodies ? tokens.skipBracketed(token.begin) : nullptr;
  if (!end) return parseBodyOf(function);
  function.bodyRange = {loc(), locOf(end)};
  seek(end);
}

void Parser::parseBodyOf(FuncDecl& function) {
  Body functionBody{function.funcKind};
  SaveAndRestore inBody(body, &functionBody);
  SaveAndRestore nodes(bodyArena, hasShortLivedBody(function) ? &context.bodyArena : &context.arena);
  SaveAndRestore inside(parent, static_cast<Decl*>(&function));
  // A skipped body may be followed by a directive whose `#if` this parser never saw.
  if (function.bodyRange.end) tokens.limit = tokens.buffer.byteAt(function.bodyRange.end);
  function.hasSyntaxError =
      meetsContainedErrors([&] { function.body = parseBlock("to start the function's body"); });
  function.bodyRange = {function.body->loc, locOf(previousEnd)};
  if (function.hasSyntaxError) {
    function.body->statements = {};
    function.isBodyChecked = true;
    return;
  }
  function.localTypes = copy(functionBody.localTypes);
}

}  // namespace apus
