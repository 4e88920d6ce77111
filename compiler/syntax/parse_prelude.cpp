// Attributes and modifiers.

#include "syntax/parser.h"

namespace apus {
namespace {

/// Any other attribute names a type: a property wrapper, a result builder or a global actor.
bool isBuiltInAttribute(StringRef name) {
  static constexpr StringRef names[] = {"inline",
                                        "escaping",
                                        "discardableResult",
                                        "autoclosure",
                                        "inlinable",
                                        "usableFromInline",
                                        "frozen",
                                        "available",
                                        "Sendable",
                                        "unchecked",
                                        "convention",
                                        "main",
                                        "objc",
                                        "objcMembers",
                                        "nonobjc",
                                        "propertyWrapper",
                                        "resultBuilder",
                                        "dynamicMemberLookup",
                                        "dynamicCallable",
                                        "preconcurrency",
                                        "retroactive",
                                        "globalActor",
                                        "testable",
                                        "backDeployed",
                                        "warn_unqualified_access",
                                        "requires_stored_property_inits",
                                        "exclusivity",
                                        "isolated",
                                        "rethrows",
                                        "attached",
                                        "freestanding",
                                        "storageRestrictions",
                                        "specialize",
                                        "concurrent",
                                        "safe",
                                        "unsafe",
                                        "NSCopying",
                                        "NSManaged"};
  return (name.size() > 1 && name[0] == '_' && !llvm::isUpper(name[1])) || llvm::is_contained(names, name);
}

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
  while (token.is(TokenKind::At)) attributes.push_back(parseAttribute(onType));
  return copy(attributes);
}

Attribute Parser::parseAttribute(bool onType) {
  Attribute attribute{.loc = consume()};
  if (!token.isWord()) return expected("an attribute name"), attribute;
  StringRef name = token.text();
  attribute.name = context.name(name);
  file.usesMessages |= name == "objc" || name == "objcMembers";
  if (!isBuiltInAttribute(name)) {
    attribute.customType = parseSimpleType("an attribute name");
    if (!onType && token.is(TokenKind::LeftParen) && isAdjacent())
      attribute.arguments = copy(parseArguments());
    return attribute;
  }
  consume();
  // In `@escaping (Int) -> Int`, the parentheses belong to the type.
  bool takesArguments = name == "convention" || name == "isolated" || name == "available" ||
                        name == "inline" || (!onType && isAdjacent());
  if (takesArguments && continuesWith(TokenKind::LeftParen)) {
    const char *open = token.begin, *end = tokens.skipBracketed(open);
    if (!end) return fail(loc(), "expected ')' in '" + name + "' attribute"), attribute;
    attribute.argumentText = StringRef(open + 1, end - open - 2).trim();
    seek(end);
  }
  return attribute;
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
    if (access != Access::Unwritten ? detail != "set"
                                    : detail != "safe" && detail != "unsafe" && detail != "nonsending")
      fail(loc(), "unknown option '" + detail + "' for modifier '" + word.text() + "'");
    consume();
    expectClosing(TokenKind::RightParen, open, "after modifier");
  }

  if (access != Access::Unwritten) {
    if (std::exchange(detail.empty() ? prelude.access : prelude.setterAccess, access) != Access::Unwritten)
      reject(start, "multiple access-level modifiers are not allowed");
    return true;
  }
  Modifier modifier =
      word.is(Word::Unowned) && detail == "unsafe" ? Modifier::UnownedUnsafe : *modifierFor(word.word);
  uint32_t bit = 1U << static_cast<unsigned>(modifier);
  if (prelude.modifiers & bit) reject(start, "duplicate modifier");
  prelude.modifiers |= bit;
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
        llvm::is_contained({"set", "safe", "unsafe"}, after(word).text()))
      word = afterBracketed(word);
    // Inside a body, a name alone on its line is more likely a value.
    if (word.startsLine && parent && !isa<ContainerDecl>(parent)) return false;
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
