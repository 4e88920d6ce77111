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

constexpr uint32_t selfModifiers = [] {
  uint32_t bits = 0;
  for (Modifier each : {Modifier::Mutating, Modifier::NonMutating, Modifier::Borrowing, Modifier::Consuming})
    bits |= 1U << static_cast<unsigned>(each);
  return bits;
}();

const AccessorSyntax* accessorFor(Word word) {
  const auto* found = std::ranges::find(accessors, word, &AccessorSyntax::word);
  return found == std::end(accessors) ? nullptr : found;
}

bool isAddressor(const Token& token) {
  return token.text() == "unsafeAddress" || token.text() == "unsafeMutableAddress";
}

}  // namespace

void Parser::parseBindings(const Prelude& prelude, Decls& decls) {
  bool isLet = token.is(Word::Let);
  consume();
  // The bare names just before `b: Int` in `var a, b: Int`.
  SmallVector<PatternBindingDecl*, 2> untyped;
  size_t firstIndex = decls.size();
  do {
    bool isFirst = decls.size() == firstIndex;
    auto* binding = makeDecl<PatternBindingDecl>(loc());
    if (token.isAny(Word::Let, Word::Var))
      fail(loc(), "'" + token.text() + "' is redundant inside a pattern that already binds names");
    checkMemberName();
    Pattern* pattern = parsePattern(isLet);
    binding->pattern = parseTypeAnnotation(pattern);
    if (consumeIf(TokenKind::Equal)) {
      // The initial values in a main file run as part of its top-level code.
      SaveAndRestore inCode(parent, parent ? parent : file.topLevelCode);
      binding->initialValue = parseExprIn({}, "initial value after '='");
    }
    completeBinding(*binding, prelude);
    if (binding->has(Modifier::Async) && (!isLet || !binding->initialValue))
      reject(binding->loc, isLet ? "'async let' needs an initial value" : "'async' needs 'let'");
    decls.push_back(binding);
    llvm::append_range(decls, binding->variables);

    auto* named = dyn_cast<VariablePattern>(pattern);
    auto* typed = dyn_cast<TypedPattern>(binding->pattern);
    if (token.is(TokenKind::LeftBrace) && !isLost) {
      if (!named) return void(fail(loc(), "accessors go on one plain name at a time"));
      parseAccessors(*named->variable);
      if (!isFirst || token.is(TokenKind::Comma))
        reject(binding->loc, "a variable with accessors needs a 'var' of its own");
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
  else if (!isInLibrary(*subscript))
    expected("'{' to start the subscript's accessors");
  return subscript;
}

/// Whether the braces at the token hold accessors, rather than the body of a getter.
bool Parser::atAccessors() {
  Token word = afterAttributes(peek());
  if (word.isAny(Word::Mutating, Word::NonMutating, Word::Borrowing, Word::Consuming, Word::OldConsuming))
    word = after(word);
  if (!accessorFor(word.word) && !word.is(Word::Init) && !isAddressor(word)) return false;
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
  if (token.is(Word::Init) && isa<VarDecl>(storage) && !isRequirement(storage))
    return parseInitAccessor(cast<VarDecl>(storage), prelude);
  if (isAddressor(token) && !isRequirement(storage)) return parseAddressor(storage, prelude);
  const AccessorSyntax* syntax = accessorFor(token.word);
  if (!syntax || (isRequirement(storage) && !token.isAny(Word::Get, Word::Set))) {
    fail(loc(), isRequirement(storage) ? "a requirement's accessors are 'get' and 'set'"

                                       : "expected an accessor, such as 'get', 'set' or 'didSet'");
    return;
  }
  if (prelude.access != Access::Unwritten)
    mend(prelude.start, "an accessor has no access level; write 'private(set)' or its like before 'var'");
  if ((prelude.modifiers & ~selfModifiers) != 0)
    reject(prelude.start, "an accessor's modifiers can say only how it takes 'self'");
  StringRef keyword = token.text();
  FuncDecl* accessor = makeFunction(syntax->kind, consume());
  accessor->name = storage.name;
  apply(prelude, *accessor);
  if (std::exchange(storage.*syntax->slot, accessor))
    reject(accessor->loc, "'" + keyword + "' is already defined");

  SaveAndRestore inside(parent, static_cast<Decl*>(accessor));
  if (!syntax->valueName.empty())
    accessor->params = context.arena.list({parseAccessorParam(syntax->valueName)});
  if (isRequirement(storage) && !accessor->params.empty() && !accessor->params[0]->isImplicit)
    reject(accessor->loc, "a required setter has no parameter to name");
  accessor->effects = parseEffects();
  if (accessor->effects.throws || accessor->effects.isAsync)
    if (syntax->kind != FuncKind::Getter)
      reject(accessor->loc, "only a 'get' accessor can be 'async' or 'throws'");
  if (isRequirement(storage)) {
    if (token.is(TokenKind::LeftBrace)) fail(loc(), "protocol property accessors must not have bodies");
    if (token.is(TokenKind::Semicolon))
      mend(loc(), "write '{ get set }', with no ';'").fixIt({loc(), loc().advanced(1)}, "");
  } else if (token.is(TokenKind::LeftBrace)) {
    parseOrSkipBody(*accessor);
  } else if (!file.module->isLibrary) {
    expected("'{' to start the definition of '" + keyword + "'");
  }
  consumeIf(TokenKind::Semicolon);
}

ParamDecl* Parser::parseAccessorParam(StringRef defaultName) {
  auto* value = makeDecl<ParamDecl>(parent->loc);
  value->name = context.name(defaultName);
  value->isImplicit = !token.is(TokenKind::LeftParen);
  if (value->isImplicit) return value;
  SourceLoc open = consume();
  parseDeclName(*value, "parameter");
  expectClosing(TokenKind::RightParen, open, "after the parameter's name");
  return value;
}

void Parser::parseInitAccessor(VarDecl& variable, const Prelude& prelude) {
  SaveAndRestore beside(parent, variable.parent);
  FuncDecl* accessor = makeFunction(FuncKind::Func, consume());
  apply(prelude, *accessor);
  if (std::exchange(variable.initAccessor, accessor)) reject(accessor->loc, "'init' is already defined");
  if (!isa_and_nonnull<NominalDecl>(parent) || variable.isStatic())
    reject(accessor->loc, "an 'init' accessor belongs on an instance property, in the type itself");
  parent = accessor;
  accessor->params = context.arena.list({parseAccessorParam("newValue")});
  parseBodyOf(*accessor);
}

/// `unsafeAddress { … }` becomes `_read { yield { () -> UnsafePointer<T> in … }().pointee }`.
void Parser::parseAddressor(StorageDecl& storage, const Prelude& prelude) {
  bool isMutable = token.text() == "unsafeMutableAddress";
  FuncDecl* accessor = makeFunction(isMutable ? FuncKind::Modify : FuncKind::Read, consume());
  accessor->name = storage.name;
  apply(prelude, *accessor);
  (isMutable ? storage.modify : storage.read) = accessor;
  if (!token.is(TokenKind::LeftBrace)) return void(expected("'{' to start the addressor's body"));

  SaveAndRestore inside(parent, static_cast<Decl*>(accessor));
  ClosureExpr* closure = parseClosure();
  auto* pointer = make<NamedRepr>(accessor->loc);
  pointer->name = context.name(isMutable ? "UnsafeMutablePointer" : "UnsafePointer");
  pointer->arguments = context.arena.list({storage.typeRepr});
  closure->function->resultRepr = pointer;

  auto* pointee = make<MemberExpr>(accessor->loc);
  pointee->base = makeCall(closure, {});
  pointee->use.name = context.name("pointee");
  auto* yield = make<YieldStmt>(accessor->loc);
  yield->value = isMutable ? static_cast<Expr*>(makeUnary<InOutExpr>(accessor->loc, pointee)) : pointee;
  accessor->body = make<BlockStmt>(closure->loc);
  accessor->body->statements = context.arena.list<Stmt*>({yield});
  accessor->body->closingBrace = closure->function->body->closingBrace;
}

void Parser::checkAccessors(StorageDecl& storage) {
  FuncDecl* observer = storage.willSet ? storage.willSet : storage.didSet;
  FuncDecl* writer = storage.setter ? storage.setter : storage.modify;
  auto* variable = dyn_cast<VarDecl>(&storage);
  if (variable && !isRequirement(storage) && std::exchange(variable->isLet, false))
    mend(storage.loc, observer ? "a constant never changes, so it cannot have observers; write 'var'"
                               : "a computed property needs 'var'");
  if (observer && (storage.isComputed() || writer))
    reject(observer->loc, "an observer cannot be provided together with a getter or setter");
  else if (observer && !variable)
    reject(observer->loc, "observers are not allowed in subscripts");
  else if (storage.getter && storage.read)
    reject(storage.read->loc, "'get' and '_read' cannot both be defined");
  else if (variable && variable->initAccessor && !storage.isComputed())
    reject(storage.loc, "a property with an 'init' accessor also needs a getter");
  else if (writer && !storage.isComputed())
    reject(writer->loc, "a setter needs a getter beside it");
  else if (!variable && !storage.isComputed())
    reject(storage.loc, "a subscript needs a getter");
  else if (writer && storage.getter && (storage.getter->effects.throws || storage.getter->effects.isAsync))
    reject(writer->loc, "with an 'async' or 'throws' getter there can be no setter");
  else if (variable && storage.isComputed() && !storage.typeRepr)
    reject(storage.loc, "a computed property needs its type written");
  else if (variable && storage.isComputed() && variable->binding->initialValue && !variable->initAccessor)
    reject(storage.loc, "a computed property has no storage for an initial value");
}

}  // namespace apus
