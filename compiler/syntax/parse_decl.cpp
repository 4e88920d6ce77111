// Declarations of types, operators and imports, and generic clauses.

#include "syntax/parser.h"

namespace apus {

void Parser::parseDecl(Decls& decls) {
  auto level = nest();
  Prelude prelude = parsePrelude();
  if (token.isAny(Word::Let, Word::Var)) return parseBindings(prelude, decls);
  if (token.is(Word::Case)) return parseEnumCases(prelude, decls);
  Decl* decl = parseSingleDecl();
  if (!decl) return;
  apply(prelude, *decl);
  decls.push_back(decl);
  if (isa<NominalDecl>(decl) && cast<NominalDecl>(decl)->isActor) decl->add(Modifier::Final);

  if (auto* op = dyn_cast<OperatorDecl>(decl)) {
    op->fixity = op->has(Modifier::Prefix)    ? Fixity::Prefix
                 : op->has(Modifier::Postfix) ? Fixity::Postfix
                                              : Fixity::Infix;
    if (op->fixity == Fixity::Infix && !op->has(Modifier::Infix))
      reject(prelude.start, "write 'prefix', 'postfix' or 'infix' before 'operator'");
    bool isReserved =
        op->fixity == Fixity::Postfix
            ? op->name.text().starts_with("?") || op->name.text().starts_with("!") || op->name == ">"
            : op->fixity == Fixity::Prefix && (op->name == "&" || op->name == "<");
    if (isReserved) reject(op->loc, "the language gives this operator a meaning of its own");
    if (op->fixity != Fixity::Infix && op->group)
      reject(op->loc, "a prefix or postfix operator has no precedence group");
  }
}

/// Returns null if no declaration starts here.
Decl* Parser::parseSingleDecl() {
  switch (token.word) {
    case Word::Func: return parseFunc();
    case Word::Init: return parseInit();
    case Word::Deinit: return parseDeinit();
    case Word::Subscript: return parseSubscript();
    case Word::Struct: return parseNominal(DeclKind::Struct);
    case Word::Enum: return parseNominal(DeclKind::Enum);
    case Word::Actor:
    case Word::Class: return parseNominal(DeclKind::Class);
    case Word::Protocol: return parseNominal(DeclKind::Protocol);
    case Word::Extension: return parseExtension();
    case Word::TypeAlias: return parseTypeAlias();
    case Word::AssociatedType: return parseAssociatedType();
    case Word::Import: return parseImport();
    case Word::Operator: return parseOperator();
    case Word::PrecedenceGroup: return parsePrecedenceGroup();
    case Word::Macro: fail(loc(), "Apus does not support user-defined macros"); break;
    case Word::Async: fail(loc(), "'async' goes after the function's parameters"); break;
    default:
      fail(loc(), token.is(TokenKind::Pound) ? "Apus does not support user-defined macros"
                                             : "expected a declaration, such as 'func' or 'var'");
  }
  return nullptr;
}

void Parser::requireFileScope() {
  if (parent) reject(loc(), "this cannot be declared inside anything else");
}

void Parser::checkMemberName() {
  if (isa_and_nonnull<ContainerDecl>(parent) && (token.text() == "Type" || token.text() == "Protocol"))
    reject(loc(), "a member called '" + token.text() + "' needs backticks, to tell it from the metatype");
}

void Parser::parseDeclName(Decl& decl, StringRef what) {
  decl.loc = loc();
  if (!isa<FuncDecl>(decl)) checkMemberName();
  decl.name = expectName("identifier in " + what + " declaration");
}

Decl* Parser::parseImport() {
  requireFileScope();
  auto* import = makeDecl<ImportDecl>(consume());
  bool isScoped = token.isAny(Word::Struct, Word::Class, Word::Enum, Word::Protocol, Word::TypeAlias,
                              Word::Func, Word::Let, Word::Var) &&
                  consume();
  parseDeclName(*import, "import");
  // Naming a submodule imports the whole module.
  Name last;
  while (*token.begin == '.' && isAdjacent() && !isLost) {
    consumeFirstCharacter();
    last = token.isOperator() ? consumeName() : expectName("a name after '.'");
  }
  if (isScoped && !last) expected("'.' and the name to import");
  if (isScoped) import->declName = last;
  file.imports.push_back(import);
  return import;
}

Decl* Parser::parseOperator() {
  requireFileScope();
  consume();
  auto* op = makeDecl<OperatorDecl>(loc());
  if (!token.isOperator()) return expected("operator name in operator declaration"), op;
  op->name = consumeName();
  if (consumeIf(TokenKind::Colon)) op->group = expectName("the name of a precedence group");
  return op;
}

Decl* Parser::parsePrecedenceGroup() {
  requireFileScope();
  auto* group = makeDecl<PrecedenceGroupDecl>(consume());
  parseDeclName(*group, "precedence group");
  SourceLoc open = loc();
  if (!expect(TokenKind::LeftBrace, "'{' after name of precedence group")) return group;
  SmallVector<StringRef, 4> keys;
  while (token.is(TokenKind::Identifier) && !isLost) {
    if (llvm::is_contained(keys, token.text())) reject(loc(), "'" + token.text() + "' is written twice");
    keys.push_back(token.text());
    parsePrecedenceAttribute(*group);
  }
  if (token.isAny(TokenKind::Comma, TokenKind::Semicolon))
    fail(loc(), "nothing but space goes between the parts of a precedence group");
  while (isLost && !token.isAny(TokenKind::RightBrace, TokenKind::End)) skipToken();
  expectClosing(TokenKind::RightBrace, open, "at end of precedence group");
  return group;
}

void Parser::parsePrecedenceAttribute(PrecedenceGroupDecl& group) {
  StringRef key = token.text();
  SourceLoc start = consume();
  expect(TokenKind::Colon, "':' after '" + key + "' in precedence group");
  if (key == "higherThan" || key == "lowerThan") {
    SmallVector<Name, 2> names;
    do names.push_back(expectName("name of related precedence group"));
    while (consumeIf(TokenKind::Comma));
    (key == "higherThan" ? group.higherThan : group.lowerThan) = copy(names);
  } else if (key == "associativity") {
    StringRef value = token.text();
    if (value != "left" && value != "right" && value != "none")
      expected("an associativity: 'left', 'right' or 'none'");
    group.associativity = value == "left"    ? Associativity::Left
                          : value == "right" ? Associativity::Right
                                             : Associativity::None;
    consume();
  } else if (key == "assignment") {
    if (!token.isAny(Word::True, Word::False)) expected("'true' or 'false' after 'assignment'");
    group.isAssignment = token.is(Word::True);
    consume();
  } else {
    fail(start, "'" + key + "' is not 'higherThan', 'lowerThan', 'associativity' or 'assignment'");
  }
}

Decl* Parser::parseTypeAlias() {
  auto* alias = makeDecl<TypeAliasDecl>(consume());
  parseDeclName(*alias, "typealias");
  SaveAndRestore inside(parent, static_cast<Decl*>(alias));
  alias->genericParams = parseGenericParams();
  expect(TokenKind::Equal, "'=' in type alias declaration");
  alias->underlying = parseType("type in type alias declaration");
  alias->whereClause = parseWhereClause();
  return alias;
}

Decl* Parser::parseAssociatedType() {
  if (!parent || parent->kind != DeclKind::Protocol)
    reject(loc(), "'associatedtype' belongs in a protocol; elsewhere, write 'typealias'");
  auto* type = makeDecl<AssociatedTypeDecl>(consume());
  parseDeclName(*type, "associatedtype");
  type->inherited = parseInheritance();
  if (consumeIf(TokenKind::Equal)) type->defaultType = parseType();
  type->whereClause = parseWhereClause();
  return type;
}

Decl* Parser::parseNominal(DeclKind kind) {
  Token keyword = token;
  auto* nominal = makeDecl<NominalDecl>(kind, consume());
  nominal->isActor = keyword.is(Word::Actor);
  parseDeclName(*nominal, keyword.text());
  SaveAndRestore inside(parent, static_cast<Decl*>(nominal));
  if (!nominal->isProtocol()) {
    nominal->genericParams = parseGenericParams();
  } else if (token.startsWith('<')) {
    SourceLoc open = consumeFirstCharacter();
    SmallVector<Name, 2> names;
    do {
      Name name = expectName("the name of an associated type");
      if (llvm::is_contained(names, name)) reject(open, "'" + name.text() + "' is written twice");
      names.push_back(name);
    } while (consumeIf(TokenKind::Comma));
    expectClosingAngle(open, "parameter");
    nominal->primaryAssociatedTypes = copy(names);
  }
  parseContainer(*nominal, keyword.text());
  return nominal;
}

Decl* Parser::parseExtension() {
  requireFileScope();
  auto* extension = makeDecl<ExtensionDecl>(consume());
  SaveAndRestore inside(parent, static_cast<Decl*>(extension));
  extension->extended = parseType("type name in extension declaration");
  parseContainer(*extension, "extension");
  return extension;
}

void Parser::parseContainer(ContainerDecl& container, StringRef what) {
  container.inherited = parseInheritance();
  container.whereClause = parseWhereClause();
  SourceLoc open = loc();
  if (const char* end =
          skipsBodies && token.is(TokenKind::LeftBrace) ? tokens.skipBracketed(token.begin) : nullptr) {
    container.members = {context, container, token.end()};
    container.closingBrace = locOf(end - 1);
    return seek(end);
  }
  if (!expect(TokenKind::LeftBrace, "'{' in " + what)) return;
  container.members = MemberList(parseMembers());
  container.closingBrace = loc();
  expectClosing(TokenKind::RightBrace, open, "in " + what);
}

ArrayRef<Decl*> Parser::parseSkippedMembers(const ContainerDecl& container) {
  skipsBodies = true;
  tokens.limit = tokens.buffer.byteAt(container.closingBrace) + 1;
  return parseMembers();
}

ArrayRef<Decl*> Parser::parseMembers() {
  SaveAndRestore outsideBody(body, static_cast<Body*>(nullptr));
  SaveAndRestore lasting(bodyArena, &context.arena);
  SmallVector<Decl*, 32> members;
  while (!token.isAny(TokenKind::RightBrace, TokenKind::End)) {
    const char* start = token.begin;
    if (token.is(TokenKind::Semicolon)) {
      mend(consume(), "nothing comes before this ';'");
      continue;
    }
    parseDecl(members);
    finishItem(start, "declarations");
  }
  unsigned cases = 0;
  for (Decl* member : members)
    if (auto* enumCase = dyn_cast<EnumCaseDecl>(member)) enumCase->index = cases++;
  return copy(members);
}

void Parser::parseEnumCases(const Prelude& prelude, Decls& decls) {
  if (!parent || parent->kind != DeclKind::Enum) reject(loc(), "'case' belongs in an enum or a 'switch'");
  consume();
  do {
    auto* enumCase = makeDecl<EnumCaseDecl>(loc());
    apply(prelude, *enumCase);
    parseDeclName(*enumCase, "enum 'case'");
    SaveAndRestore inside(parent, static_cast<Decl*>(enumCase));
    if (continuesWith(TokenKind::LeftParen)) {
      enumCase->params = parseParams(ParamStyle::EnumCase);
      if (enumCase->params.empty()) mend(enumCase->loc, "remove the empty parentheses from this case");
    }
    if (consumeIf(TokenKind::Equal)) {
      Expr* value = enumCase->rawValue = parseExpr("expression after '=' in 'case'");
      if (!isa<IntegerLiteralExpr, FloatLiteralExpr, StringLiteralExpr, BooleanLiteralExpr, NilLiteralExpr>(
              value))
        reject(value->start, "a raw value has to be a plain literal");
    }
    decls.push_back(enumCase);
  } while (consumeIf(TokenKind::Comma));
}

ArrayRef<GenericParamDecl*> Parser::parseGenericParams() {
  if (!token.startsWith('<')) return {};
  SourceLoc open = consumeFirstCharacter();
  SmallVector<GenericParamDecl*, 4> params;
  do {
    bool isPack = token.is(Word::Each) && peek().is(TokenKind::Identifier) && consume();
    GenericParamDecl* param = params.emplace_back(makeDecl<GenericParamDecl>(loc()));
    param->isPack = isPack;
    param->name = token.is(Word::SelfType) ? consumeName() : expectName("the name of a generic parameter");
    if (consumeIf(TokenKind::Colon)) param->constraint = parseType("a protocol or class after ':'");
  } while (consumeIf(TokenKind::Comma) && !token.startsWith('>'));
  expectClosingAngle(open, "parameter");
  return copy(params);
}

ArrayRef<TypeRepr*> Parser::parseInheritance() {
  if (!consumeIf(TokenKind::Colon)) return {};
  SmallVector<TypeRepr*, 4> types;
  do {
    if (token.is(Word::Class) && parent && parent->kind == DeclKind::Protocol) {
      if (!types.empty()) mend(loc(), "'class' has to come first; write 'AnyObject' instead");
      warn(loc(), "write 'AnyObject' for 'class'");
      auto* anyObject = make<NamedRepr>(consume());
      anyObject->name = context.name("AnyObject");
      types.push_back(anyObject);
    } else {
      types.push_back(parseType());
    }
  } while (consumeIf(TokenKind::Comma));
  return copy(types);
}

ArrayRef<RequirementRepr> Parser::parseWhereClause() {
  if (!consumeIf(Word::Where)) return {};
  SmallVector<RequirementRepr, 4> requirements;
  do {
    RequirementRepr requirement{parseType()};
    requirement.isSameType = token.isOperator("==") && consume();
    if (!requirement.isSameType) expect(TokenKind::Colon, "':' or '==' in this requirement");
    requirement.constraint = parseType();
    requirements.push_back(requirement);
  } while (consumeIf(TokenKind::Comma));
  return copy(requirements);
}

}  // namespace apus
