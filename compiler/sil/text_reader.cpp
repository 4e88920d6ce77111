#include "sil/text_reader.h"

#include "syntax/lexer.h"

namespace apus::sil {
namespace {

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '$' || !llvm::isASCII(c); }

}  // namespace

// MARK: Words

StringRef TextReader::next() {
  while ((rest = rest.ltrim()).consume_front("//")) {
    StringRef comment = rest.take_until([](char c) { return c == '\n'; });
    lastComment = comment.trim();
    rest = rest.drop_front(comment.size());
  }
  return rest;
}

SourceLoc TextReader::loc() { return buffer.locOf(next().data()); }

void TextReader::fail(const llvm::Twine& problem, SourceLoc where) {
  if (!std::exchange(hasFailed, true)) sema.context.diagnostics.error(where ? where : loc(), "{0}", problem);
  rest = rest.take_back(0);
}

bool TextReader::isAt(StringRef text) {
  StringRef after = next();
  if (!after.consume_front(text)) return false;
  return after.empty() || !llvm::isAlnum(text.back()) || !isWordCharacter(after.front());
}

bool TextReader::take(StringRef text) { return isAt(text) && rest.consume_front(text); }

void TextReader::expect(StringRef text) {
  if (!take(text)) fail("expected '" + text + "'");
}

void TextReader::readList(StringRef closer, function_ref<void()> readItem) {
  if (take(closer)) return;
  readItem();
  while (take(",")) readItem();
  expect(closer);
}

StringRef TextReader::readWord() {
  StringRef word = next().take_while(isWordCharacter);
  rest = rest.drop_front(word.size());
  if (word.empty()) fail("expected a name");
  return word;
}

StringRef TextReader::readSymbol() {
  StringRef symbol = next().take_while([](char c) { return isWordCharacter(c) || c == '.'; });
  rest = rest.drop_front(symbol.size());
  if (symbol.empty()) fail("expected a symbol");
  return symbol;
}

uint64_t TextReader::readNumber() { return readBits(64).getZExtValue(); }

APInt TextReader::readBits(unsigned width) {
  bool isNegative = take("-");
  APInt bits;
  if (readWord().getAsInteger(0, bits)) fail("expected a number");
  bits = bits.zextOrTrunc(width);
  return isNegative ? -bits : bits;
}

StringRef TextReader::readQuoted() {
  expect("\"");
  std::string text;
  while (!hasFailed && !rest.consume_front("\"")) {
    uint8_t byte = 0;
    if (rest.empty() || (rest[0] == '\\' && rest.size() < 4)) {
      fail("the text has no end");
    } else if (rest.starts_with("\\x") && llvm::tryGetHexFromNibbles(rest[2], rest[3], byte)) {
      text += static_cast<char>(byte);
      rest = rest.drop_front(4);
    } else {
      bool isEscape = rest.consume_front("\\");
      text += isEscape && rest[0] == 'n' ? '\n' : isEscape && rest[0] == 't' ? '\t' : rest[0];
      rest = rest.drop_front();
    }
  }
  return sema.context.arena.copyText(text);
}

// MARK: Declarations

/// Local types and nested protocols are printed without what they are in.
void TextReader::findInnerTypes(ArrayRef<Decl*> decls, Name name, SmallVectorImpl<Decl*>& found) {
  struct Finder : Walker {
    SmallVector<Decl*> localTypes;
    void visit(FuncDecl& function) override {
      for (LocalType local : function.localTypes) localTypes.push_back(local.decl);
      walkChildren(function);
    }
    using Walker::visit;
  } finder;
  for (Decl* decl : decls) {
    if (decl->isTypeDecl() && decl->name == name) found.push_back(decl);
    if (auto* container = dyn_cast<ContainerDecl>(decl)) findInnerTypes(container->members, name, found);
    if (auto* function = dyn_cast<FuncDecl>(decl)) finder.visit(*function);
  }
  if (!finder.localTypes.empty()) findInnerTypes(finder.localTypes, name, found);
}

Decl* TextReader::readDeclIn(Decl* owner, bool isType) {
  SourceLoc where = loc();
  Name name = sema.context.name(readWord());
  if (Decl* known = owner ? nullptr : findInScope(name, isType)) return known;
  SmallVector<Decl*, 4> found;
  if (auto* nominal = dyn_cast_or_null<NominalDecl>(owner))
    llvm::append_range(found, sema.lookupMember(*nominal, name));
  else if (auto* module = dyn_cast_or_null<ModuleDecl>(owner))
    llvm::append_range(found, sema.lookupInModule(*module, name));
  for (ModuleDecl* module : owner ? ArrayRef<ModuleDecl*>() : modules) {
    llvm::append_range(found, sema.lookupInModule(*module, name));
    if (module->name == name) found.push_back(module);
  }
  if (!owner && found.empty())
    for (SourceFile* file : modules.front()->files) {
      findInnerTypes(file->decls, name, found);
      if (file->topLevelCode) findInnerTypes(static_cast<Decl*>(file->topLevelCode), name, found);
    }
  for (Decl* decl : found)
    if (!isType || isa<NominalDecl, TypeAliasDecl, ModuleDecl>(decl)) return decl;
  fail("cannot find '" + name.text() + "'", where);
  return nullptr;
}

Decl* TextReader::readDecl(StringRef* suffix) {
  Decl* decl = readDeclIn(nullptr, false);
  while (take(".")) decl = readDeclIn(decl, false);
  StringRef entry = take("!") ? readWord() : "";
  if (suffix) *suffix = entry;
  return hasFailed ? nullptr : decl;
}

// MARK: Types

/// Of a tuple, or of a function's parameters.
struct TextReader::Element {
  Name label;
  Type type = nullptr;
  ParamFlags flags;
  bool isMarkedEscaping = false;
};

TextReader::Element TextReader::readElement() {
  Element element;
  if (StringRef word = next().take_while(isWordCharacter); rest.substr(word.size()).starts_with(":")) {
    element.label = sema.context.name(readWord());
    expect(":");
  }

  element.flags.isInOut = take("@inout") || take("inout");
  element.flags.isOwned = take("@owned") || take("@in");
  if (!take("@guaranteed")) take("@in_guaranteed");
  element.flags.isConsuming = take("__owned");
  bool isMarkedVariadic = take("@variadic");
  element.flags.isAutoclosure = take("@autoclosure");
  element.flags.isNonEscaping = take("@noescape");
  element.isMarkedEscaping = take("@escaping");
  element.type = readType();
  element.flags.isVariadic = take("...");
  if (element.flags.isVariadic) element.type = types.array(element.type);
  element.flags.isVariadic |= isMarkedVariadic;
  return element;
}

Type TextReader::readParenthesised(FunctionTraits traits, bool isLowered) {
  SmallVector<Type, 4> parts;
  SmallVector<Name, 4> labels;
  SmallVector<ParamFlags, 4> flags;
  readList(")", [&] {
    Element element = readElement();
    if (!isLowered && isa<FunctionType>(element.type))
      element.flags.isNonEscaping = !element.isMarkedEscaping && !element.flags.isInOut;
    parts.push_back(element.type);
    labels.push_back(element.label);
    flags.push_back(element.flags);
  });
  traits.isAsync = take("async");
  traits.throws = take("throws");
  Type thrown = nullptr;
  if (traits.throws && take("(")) {
    thrown = readType();
    expect(")");
  }
  if (!take("->")) return types.tuple(parts, labels);
  if (take("@yields")) traits.coroutine = take("@inout") ? Coroutine::Modify : Coroutine::Read;
  if (!take("@owned")) take("@out");
  return types.function(parts, flags, readType(), traits, thrown);
}

Substitutions TextReader::readSubstitutions() {
  SmallVector<Type, 4> arguments;
  if (take("<")) readList(">", [&] { arguments.push_back(readType()); });
  return types.intern(arguments);
}

bool TextReader::takeMemberDot() { return !isAt(".Type") && !isAt("...") && take("."); }

Type TextReader::readNamedType(Type owner) {
  SmallVector<Type, 4> arguments(owner ? owner->children : Substitutions());
  Decl* decl = owner ? owner->nominal() : nullptr;
  do {
    decl = readDeclIn(decl, true);
    SmallVector<Type, 4> own(readSubstitutions());
    // The elements of a pack are written among the other arguments.
    ArrayRef<GenericParamDecl*> params = isa_and_nonnull<NominalDecl>(decl)
                                             ? cast<NominalDecl>(decl)->genericParams
                                             : ArrayRef<GenericParamDecl*>();
    size_t position = llvm::find_if(params, std::mem_fn(&GenericParamDecl::isPack)) - params.begin();
    if (position < params.size() && own.size() + 1 >= params.size()) {
      size_t count = own.size() + 1 - params.size();
      Type pack = types.pack(ArrayRef(own).slice(position, count));
      own.insert(own.erase(own.begin() + position, own.begin() + position + count), pack);
    }
    llvm::append_range(arguments, own);
  } while (takeMemberDot());
  // A local type has the generic arguments of what it is in, which are not written.
  if (!hasFailed && isa<NominalDecl>(decl)) {
    Decl* outermost = decl;
    while (outermost->isMember()) outermost = outermost->parent;
    if (outermost->isLocal()) {
      Substitutions outer = sema.signatureOf(outermost).identity;
      outer = outer.drop_back(cast<NominalDecl>(outermost)->genericParams.size());
      arguments.insert(arguments.begin(), outer.begin(), outer.end());
    }
  }
  if (!hasFailed && (isa<ModuleDecl>(decl) || arguments.size() != sema.signatureOf(decl).params.size()))
    fail("this is not a whole type");
  return hasFailed ? types.error() : types.substitute(sema.typeOf(*decl), arguments);
}

Type TextReader::readExistential() {
  SmallVector<NominalDecl*, 2> protocols;
  SmallVector<std::pair<Name, Type>, 2> constraints;
  Type superclass = nullptr;
  bool isParenthesised = take("(");
  bool isClassBound = false;
  do {
    if (take("Any")) continue;
    if (take("AnyObject")) {
      isClassBound = true;
      continue;
    }
    StringRef start = rest;
    auto* protocol = dyn_cast_or_null<NominalDecl>(readDeclIn(nullptr, true));
    if (protocol && protocol->isProtocol()) {
      protocols.push_back(protocol);
      for (auto [name, type] : llvm::zip(protocol->primaryAssociatedTypes, readSubstitutions()))
        constraints.emplace_back(name, type);
    } else if (!hasFailed) {
      rest = start;
      superclass = readNamedType();
    }
  } while (take("&"));
  if (isParenthesised) expect(")");
  return types.existential(protocols, isClassBound, superclass, constraints);
}

Type TextReader::readPrimaryType() {
  if (take("(")) return readParenthesised({}, false);
  if (take("@Sendable (")) return readParenthesised({.isSendable = true}, false);
  if (take("@yield_once") || isAt("@convention")) {
    // All the conventions of code with no context are one to a caller.
    expect("@convention(");
    StringRef name = readWord();
    if (name == "witness_method") expect(":"), readWord();
    if (!llvm::is_contained<StringRef>({"c", "thin", "method", "witness_method", "objc_method"}, name))
      fail("there is no such convention");
    expect(")");
    expect("(");
    return readParenthesised(
        {.convention = name == "c" || name == "objc_method" ? Convention::C : Convention::Thin}, name != "c");
  }
  if (take("@sil_weak")) return types.referenceStorage(Strength::Weak, readType());
  if (take("@sil_unowned")) return types.referenceStorage(Strength::Unowned, readType());
  if (take("@sil_unmanaged")) return types.referenceStorage(Strength::Unmanaged, readType());
  if (take("{ var")) {
    Type contents = readType();
    expect("}");
    return types.box(contents);
  }
  if (take("Pack{")) {
    SmallVector<Type, 4> elements;
    readList("}", [&] { elements.push_back(readType()); });
    return types.pack(elements);
  }
  if (take("repeat")) {
    Type pattern = readType();
    Type shape = nullptr;
    forEachFreePack(pattern, [&](Type pack) { shape = pack; });
    if (take("for")) shape = readType();
    if (shape) return expansionOf(pattern, shape);
    fail("this pattern has no pack");
    return types.error();
  }
  if (Type scoped = takeScopedType()) return scoped;
  if (!take("[")) return readNamedType();
  Type element = readType();
  Type type = take(":") ? types.known(Known::Dictionary, {element, readType()}) : types.array(element);
  expect("]");
  return takeMemberDot() ? readNamedType(type) : type;
}

Type TextReader::readType() {
  SaveAndRestore deeper(nesting, nesting + 1);
  if (nesting > maxNesting) fail("this type is nested too deeply");
  if (hasFailed) return types.error();
  if (!take("@thin")) take("@thick");
  bool saysAny = take("any");
  Type type = take("Any")         ? types.any()
              : take("AnyObject") ? types.existential({}, true)
              : saysAny           ? readExistential()
                                  : nullptr;
  while (type && take(".Type")) type = types.existentialMetatype(type);
  if (!type) type = readPrimaryType();
  while (true) {
    if (++nesting > maxNesting) fail("this type is nested too deeply");
    if (take("?"))
      type = types.optional(type);
    else if (take(".Type"))
      type = types.metatype(type);
    else if (type->isAbstract() && takeMemberDot())
      type = types.member(type, sema.context.name(readWord()));
    else
      return type;
  }
}

}  // namespace apus::sil
