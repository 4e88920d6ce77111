// Variables, subscripts and their accessors.

#include "syntax/parser.h"

namespace apus {
namespace {

struct AccessorSyntax {
  Word word;
  FuncKind kind;
  FuncDecl* StorageDecl::* slot;
  StringRef valueName;  ///< Of the parameter, for those that have one.
};

constexpr AccessorSyntax accessors[] = {
    {Word::Get, FuncKind::Getter, &StorageDecl::getter},
    {Word::Set, FuncKind::Setter, &StorageDecl::setter, "newValue"},
    {Word::Read, FuncKind::Read, &StorageDecl::read},
    {Word::Modify, FuncKind::Modify, &StorageDecl::modify},
    {Word::WillSet, FuncKind::WillSet, &StorageDecl::willSet, "newValue"},
    {Word::DidSet, FuncKind::DidSet, &StorageDecl::didSet, "oldValue"},
};

const AccessorSyntax* accessorFor(Word word) {
  const auto* found = std::ranges::find(accessors, word, &AccessorSyntax::word);
  return found == std::end(accessors) ? nullptr : found;
}

bool isRequirement(const Decl& decl) { return decl.parent && decl.parent->kind == DeclKind::Protocol; }

}  // namespace

void Parser::parseBindings(const Prelude& prelude, Decls& decls) {
  bool isLet = token.is(Word::Let);
  consume();
  // The bare names just before `b: Int` in `var a, b: Int`.
  SmallVector<PatternBindingDecl*, 2> untyped;
  do {
    auto* binding = makeDecl<PatternBindingDecl>(loc());
    if (token.isAny(Word::Let, Word::Var))
      fail(loc(), "'" + token.text() + "' is redundant inside a pattern that already binds names");
    Pattern* pattern = parsePattern(isLet);
    binding->pattern = parseTypeAnnotation(pattern);
    if (consumeIf(TokenKind::Equal)) {
      // The initial values in a main file run as part of its top-level code.
      SaveAndRestore inCode(parent, parent ? parent : file.topLevelCode);
      binding->initialValue = parseExprIn({}, "initial value after '='");
    }
    completeBinding(*binding, prelude);
    decls.push_back(binding);
    llvm::append_range(decls, binding->variables);

    auto* named = dyn_cast<VariablePattern>(pattern);
    auto* typed = dyn_cast<TypedPattern>(binding->pattern);
    if (token.is(TokenKind::LeftBrace) && !isLost) {
      if (!named) return void(fail(loc(), "accessors go on one plain name at a time"));
      parseAccessors(*named->variable);
    }
    if (named && !typed && !binding->initialValue) {
      untyped.push_back(binding);
      continue;
    }
    for (PatternBindingDecl* earlier : std::exchange(untyped, {})) {
      if (!typed || binding->initialValue) break;
      auto* shared = make<TypedPattern>(earlier->loc);
      shared->pattern = std::exchange(earlier->pattern, shared);
      shared->repr = earlier->variables[0]->typeRepr = typed->repr;
    }
  } while (consumeIf(TokenKind::Comma));
}

void Parser::completeBinding(PatternBindingDecl& binding, const Prelude& prelude) {
  apply(prelude, binding);
  SmallVector<VarDecl*, 2> variables;
  forEachVariable(*binding.pattern, [&](VarDecl& variable) {
    apply(prelude, variable);
    variable.binding = &binding;
    variables.push_back(&variable);
  });
  binding.variables = copy(variables);
}

Decl* Parser::parseSubscript() {
  if (!isa_and_nonnull<ContainerDecl>(parent)) reject(loc(), "'subscript' belongs in a type or an extension");
  auto* subscript = makeDecl<SubscriptDecl>(loc());
  subscript->name = consumeName();
  SaveAndRestore inside(parent, static_cast<Decl*>(subscript));
  subscript->genericParams = parseGenericParams();
  subscript->params = parseParams(ParamStyle::Subscript);
  expect(TokenKind::Arrow, "'->' for subscript element type");
  subscript->typeRepr = parseType("subscripting element type");
  subscript->whereClause = parseWhereClause();
  if (token.is(TokenKind::LeftBrace))
    parseAccessors(*subscript);
  else if (!subscript->file->module->isLibrary)
    expected("'{' to start the subscript's accessors");
  return subscript;
}

/// Whether the braces at the token hold accessors, rather than the body of a getter.
bool Parser::atAccessors() {
  Token word = afterAttributes(peek());
  if (word.isAny(Word::Mutating, Word::NonMutating, Word::Borrowing, Word::Consuming, Word::OldConsuming))
    word = after(word);
  if (!accessorFor(word.word) && !word.is(Word::Init)) return false;
  Token next = after(word);
  if (next.is(TokenKind::LeftParen) && !word.is(Word::Get))
    return afterBracketed(next).is(TokenKind::LeftBrace);
  return next.isAny(TokenKind::LeftBrace, Word::Async, Word::Throws) || accessorFor(next.word) ||
         (next.is(TokenKind::RightBrace) && word.is(Word::Get));
}

void Parser::parseAccessors(StorageDecl& storage) {
  SaveAndRestore inside(parent, static_cast<Decl*>(&storage));
  if (isRequirement(storage) || atAccessors()) {
    SourceLoc open = consume();
    while (!token.isAny(TokenKind::RightBrace, TokenKind::End) && !isLost) parseAccessor(storage);
    while (!token.isAny(TokenKind::RightBrace, TokenKind::End)) skipToken();
    expectClosing(TokenKind::RightBrace, open, "after the accessors");
  } else {
    storage.getter = makeFunction(FuncKind::Getter, loc());
    storage.getter->name = storage.name;
    parseOrSkipBody(*storage.getter);
  }
  checkAccessors(storage);
}

void Parser::parseAccessor(StorageDecl& storage) {
  Prelude prelude = parsePrelude();
  const AccessorSyntax* syntax = accessorFor(token.word);
  if (!syntax || (isRequirement(storage) && !token.isAny(Word::Get, Word::Set))) {
    fail(loc(), isRequirement(storage) ? "a requirement's accessors are 'get' and 'set'"
                : token.is(Word::Init) ? "an 'init' accessor is not supported yet"
                                       : "expected an accessor, such as 'get', 'set' or 'didSet'");
    return;
  }
  StringRef keyword = token.text();
  FuncDecl* accessor = makeFunction(syntax->kind, consume());
  accessor->name = storage.name;
  apply(prelude, *accessor);
  if (std::exchange(storage.*syntax->slot, accessor))
    reject(accessor->loc, "'" + keyword + "' is already defined");

  SaveAndRestore inside(parent, static_cast<Decl*>(accessor));
  if (!syntax->valueName.empty()) {
    auto* value = makeDecl<ParamDecl>(accessor->loc);
    value->name = context.name(syntax->valueName);
    value->isImplicit = !token.is(TokenKind::LeftParen);
    if (!value->isImplicit) {
      SourceLoc open = consume();
      parseDeclName(*value, "parameter");
      expectClosing(TokenKind::RightParen, open, "after the parameter's name");
    }
    accessor->params = context.arena.list({value});
  }
  accessor->effects = parseEffects();
  if (accessor->effects.throws || accessor->effects.isAsync)
    if (syntax->kind != FuncKind::Getter)
      reject(accessor->loc, "only a 'get' accessor can be 'async' or 'throws'");
  if (isRequirement(storage)) {
    if (token.is(TokenKind::LeftBrace)) fail(loc(), "protocol property accessors must not have bodies");
  } else if (token.is(TokenKind::LeftBrace)) {
    parseOrSkipBody(*accessor);
  } else if (!file.module->isLibrary) {
    expected("'{' to start the definition of '" + keyword + "'");
  }
  consumeIf(TokenKind::Semicolon);
}

void Parser::checkAccessors(StorageDecl& storage) {
  FuncDecl* observer = storage.willSet ? storage.willSet : storage.didSet;
  FuncDecl* writer = storage.setter ? storage.setter : storage.modify;
  auto* variable = dyn_cast<VarDecl>(&storage);
  if (variable && variable->isLet && !isRequirement(storage))
    reject(storage.loc, observer ? "a constant never changes, so it cannot have observers; write 'var'"
                                 : "a computed property needs 'var'");
  else if (observer && (storage.isComputed() || writer))
    reject(observer->loc, "an observer cannot be provided together with a getter or setter");
  else if (observer && !variable)
    reject(observer->loc, "observers are not allowed in subscripts");
  else if (writer && !storage.isComputed())
    reject(writer->loc, variable ? "variable with a setter must also have a getter"
                                 : "subscript with a setter must also have a getter");
  else if (writer && storage.getter && (storage.getter->effects.throws || storage.getter->effects.isAsync))
    reject(writer->loc, "with an 'async' or 'throws' getter there can be no setter");
  else if (variable && storage.isComputed() && !storage.typeRepr)
    reject(storage.loc, "a computed property needs its type written");
  else if (variable && storage.isComputed() && variable->binding->initialValue)
    reject(storage.loc, "a computed property has no storage for an initial value");
}

}  // namespace apus
