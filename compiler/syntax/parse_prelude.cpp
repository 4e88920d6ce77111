// Attributes and modifiers.

#include "syntax/attributes.h"
#include "syntax/availability.h"
#include "syntax/parser.h"

namespace apus {
namespace {

std::optional<Modifier> modifierFor(Word word) {
  switch (word) {
    case Word::Static: return Modifier::Static;
    case Word::Class: return Modifier::Class;
    case Word::Final: return Modifier::Final;
    case Word::Override: return Modifier::Override;
    case Word::Required: return Modifier::Required;
    case Word::Convenience: return Modifier::Convenience;
    case Word::Mutating: return Modifier::Mutating;
    case Word::NonMutating: return Modifier::NonMutating;
    case Word::Borrowing: return Modifier::Borrowing;
    case Word::Consuming:
    case Word::OldConsuming: return Modifier::Consuming;
    case Word::Lazy: return Modifier::Lazy;
    case Word::Weak: return Modifier::Weak;
    case Word::Unowned: return Modifier::Unowned;
    case Word::Indirect: return Modifier::Indirect;
    case Word::Dynamic: return Modifier::Dynamic;
    case Word::Optional: return Modifier::Optional;
    case Word::Prefix: return Modifier::Prefix;
    case Word::Postfix: return Modifier::Postfix;
    case Word::Infix: return Modifier::Infix;
    case Word::Nonisolated: return Modifier::Nonisolated;
    default: return std::nullopt;
  }
}

Access accessFor(Word word) {
  switch (word) {
    case Word::Private: return Access::Private;
    case Word::FilePrivate: return Access::FilePrivate;
    case Word::Internal: return Access::Internal;
    case Word::Package: return Access::Package;
    case Word::Public: return Access::Public;
    case Word::Open: return Access::Open;
    default: return Access::Unwritten;
  }
}

bool isModifier(Word word) { return modifierFor(word) || accessFor(word) != Access::Unwritten; }

}  // namespace

ArrayRef<Attribute> Parser::parseAttributes(bool onType) {
  if (!token.is(TokenKind::At)) return {};
  SmallVector<Attribute, 2> attributes;
  while (token.is(TokenKind::At)) {
    Attribute attribute = parseAttribute(onType);
    const AttributeInfo* info = attributeNamed(attribute.name.text());
    if (info && !info->isRepeatable &&
        llvm::any_of(attributes, [&](const Attribute& each) { return each.name == attribute.name; }))
      reject(attribute.loc, "'@" + attribute.name.text() + "' is written twice");
    attributes.push_back(attribute);
  }
  return copy(attributes);
}

Attribute Parser::parseAttribute(bool onType) {
  Attribute attribute{.loc = consume()};
  if (!token.isWord()) return expected("an attribute name"), attribute;
  if (!isAdjacent()) warn(attribute.loc, "remove the space after '@'");
  StringRef name = token.text() == "_functionBuilder" ? "resultBuilder" : token.text();
  attribute.name = context.name(name);
  file.usesMessages |= name == "objc" || name == "objcMembers";
  const AttributeInfo* info = attributeNamed(name);
  if (!info) {
    attribute.customType = parseSimpleType("an attribute name");
    // After a space, the parentheses may be a closure's parameters.
    auto precedesVariable = [](Token next) {
      return next.isAny(Word::Var, TokenKind::At) || isModifier(next.word);
    };
    attribute.hasArguments = !onType && continuesWith(TokenKind::LeftParen) &&
                             (isAdjacent() || precedesVariable(afterBracketed(token)));
    if (attribute.hasArguments) attribute.arguments = copy(parseArguments());
    return attribute;
  }
  consume();
  // In `@escaping (Int) -> Int`, the parentheses belong to the type.
  bool hasArguments = continuesWith(TokenKind::LeftParen) &&
                      (info->arguments == AttributeArguments::Required ||
                       (info->arguments == AttributeArguments::Optional && !onType && isAdjacent()));
  if (hasArguments)
    attribute.argumentText = parseParenthesisedText();
  else if (info->arguments == AttributeArguments::Required)
    reject(attribute.loc, "'@" + name + "' needs arguments in parentheses");
  if (hasArguments && name == "available" && !skipsBodies)
    if (StringRef complaint = readAvailable(attribute).complaint; !complaint.empty())
      reject(attribute.loc, complaint);
  return attribute;
}

StringRef Parser::parseParenthesisedText() {
  const char *open = token.begin, *end = tokens.skipBracketed(open);
  if (!end) return fail(loc(), "this '(' is never closed"), "";
  seek(end);
  return StringRef(open + 1, end - open - 2).trim();
}

Token Parser::afterAttributes(Token first) {
  while (first.is(TokenKind::At)) {
    Token name = after(first);
    first = after(name);
    if (first.is(TokenKind::LeftParen) && first.begin == name.end()) first = afterBracketed(first);
  }
  return first;
}

Parser::Prelude Parser::parsePrelude() {
  Prelude prelude{loc(), parseAttributes()};
  while (true) {
    if (token.is(Word::Class)) {
      Token next = peek();
      if (!next.is(TokenKind::Keyword) && !(isModifier(next.word) && after(next).isWord())) break;
    }
    if (token.is(Word::Async) && peek().isAny(Word::Let, Word::Var)) {
      prelude.modifiers |= 1U << static_cast<unsigned>(Modifier::Async);
      consume();
    }
    if (token.is(Word::Isolated) && peek().is(Word::Deinit))
      reject(consume(), "an 'isolated deinit' is not supported yet");
    if (!parseModifier(prelude)) break;
  }
  if (token.is(TokenKind::At)) fail(loc(), "attributes must come before modifiers");
  return prelude;
}

/// Returns false if the token is not a modifier.
bool Parser::parseModifier(Prelude& prelude) {
  if (!isModifier(token.word)) return false;
  Token word = token;
  SourceLoc start = consume();
  Access access = accessFor(word.word);
  StringRef detail;
  if (token.is(TokenKind::LeftParen) &&
      (access != Access::Unwritten || word.isAny(Word::Unowned, Word::Nonisolated))) {
    SourceLoc open = consume();
    detail = token.text();
    if (access != Access::Unwritten
            ? detail != "set"
            : detail != "unsafe" && detail != (word.is(Word::Unowned) ? "safe" : "nonsending"))
      fail(loc(), "'" + word.text() + "' has no option '" + detail + "'");
    consume();
    expectClosing(TokenKind::RightParen, open, "after modifier");
  }

  if (access != Access::Unwritten) {
    if (std::exchange(detail.empty() ? prelude.access : prelude.setterAccess, access) != Access::Unwritten)
      mend(start, "this declaration already has an access level");
    return true;
  }
  Modifier modifier =
      word.is(Word::Unowned) && detail == "unsafe" ? Modifier::UnownedUnsafe : *modifierFor(word.word);
  uint32_t bit = 1U << static_cast<unsigned>(modifier);
  if (prelude.modifiers & bit) mend(start, "'" + word.text() + "' is written twice");
  prelude.modifiers |= bit;
  if (detail == "nonsending") {
    SmallVector<Attribute, 2> attributes(prelude.attributes);
    attributes.push_back({context.name("_unsafeInheritExecutor"), start});
    prelude.attributes = copy(attributes);
  }
  if (modifier == Modifier::Nonisolated && detail == "unsafe")
    prelude.modifiers |= 1U << static_cast<unsigned>(Modifier::UnsafeIsolation);
  return true;
}

bool Parser::atDecl() {
  if (token.is(TokenKind::At)) return !atCaseLabel();
  // A contextual word is a modifier only if a declaration's keyword comes after it.
  Token word = token;
  for (unsigned count = 0; word.is(TokenKind::Identifier) && count < 32; ++count) {
    if (word.isAny(Word::Actor, Word::Macro, Word::Async)) {
      Token next = after(word);
      return !next.startsLine && (word.is(Word::Async) ? next.isAny(Word::Let, Word::Var, Word::Func)
                                                       : next.is(TokenKind::Identifier));
    }
    if (!isModifier(word.word)) return false;
    bool hasDetail = word.isAny(Word::Unowned, Word::Nonisolated, Word::Package, Word::Open);
    word = after(word);
    if (hasDetail && word.is(TokenKind::LeftParen) &&
        llvm::is_contained({"set", "safe", "unsafe", "nonsending"}, after(word).text()))
      word = afterBracketed(word);
    // Inside a body, a name alone on its line is more likely a value.
    else if (word.startsLine && parent && !isa<ContainerDecl>(parent))
      return false;
  }
  return word.isAny(Word::Let, Word::Var, Word::Func, Word::Struct, Word::Enum, Word::Protocol,
                    Word::Extension, Word::TypeAlias, Word::AssociatedType, Word::Import, Word::Init,
                    Word::Deinit, Word::Subscript, Word::Operator, Word::PrecedenceGroup) ||
         (word.is(TokenKind::Keyword) && isModifier(word.word));
}

void Parser::apply(const Prelude& prelude, Decl& decl) {
  decl.start = prelude.start;
  decl.attributes = prelude.attributes;
  decl.modifiers |= prelude.modifiers;
  decl.access = prelude.access;
  decl.setterAccess = prelude.setterAccess;
}

}  // namespace apus
