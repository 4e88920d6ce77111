#pragma once

#include "sema/sema.h"

namespace apus::sil {

/// Reads the words, names and types of printed SIL. After a mistake it is at the end of the text, and gives
/// empty words and error types, so callers need look only before they build something.
class TextReader {
 public:
  TextReader(Sema& sema, ArrayRef<ModuleDecl*> modules, const SourceBuffer& buffer)
      : sema(sema), types(sema.types), modules(modules), buffer(buffer), rest(buffer.text) {}

  virtual ~TextReader() = default;

  bool failed() const { return hasFailed; }
  void fail(const llvm::Twine& problem, SourceLoc where = {});
  SourceLoc loc();

  bool atEnd() { return next().empty(); }
  bool isAt(StringRef text);
  /// Takes `text` if it is next, and is not the start of a longer word.
  bool take(StringRef text);
  void expect(StringRef text);
  /// Calls `readItem` for each item before `closer`, with commas between them.
  void readList(StringRef closer, function_ref<void()> readItem);

  StringRef readWord();
  /// A word that may have dots in it.
  StringRef readSymbol();
  uint64_t readNumber();
  APInt readBits(unsigned width);
  StringRef readQuoted();

  Type readType();
  /// Nothing, or types in angle brackets.
  Substitutions readSubstitutions();
  /// What follows `#`: a global, or a path to a member, and any `!` suffix. Null after a mistake.
  Decl* readDecl(StringRef* suffix = nullptr);

  Sema& sema;
  TypeContext& types;
  StringRef lastComment;  ///< Without its slashes.

 protected:
  /// A type that only the function being read can name, such as a generic parameter. Null if none is next.
  virtual Type takeScopedType() { return nullptr; }
  /// `repeat pattern`, with the shape that the function being read gives to the pack parameter `shape`.
  virtual Type expansionOf(Type pattern, Type shape) { return types.packExpansion(pattern, shape); }
  /// What `name` means in the function being read, if that is known without a lookup.
  virtual Decl* findInScope(Name name, bool isType) { return nullptr; }
  /// A global if `owner` is null.
  Decl* readDeclIn(Decl* owner, bool isType);
  /// The text from the next token on.
  StringRef next();

  ArrayRef<ModuleDecl*> modules;

 private:
  struct Element;

  Element readElement();
  /// With `isLowered`, a parameter escapes unless it says otherwise.
  Type readParenthesised(FunctionTraits traits, bool isLowered);
  Type readPrimaryType();
  /// With an `owner`, it is a member of that.
  Type readNamedType(Type owner = nullptr);
  bool takeMemberDot();
  Type readExistential();
  void findInnerTypes(ArrayRef<Decl*> decls, Name name, SmallVectorImpl<Decl*>& found);

  const SourceBuffer& buffer;
  StringRef rest;
  unsigned nesting = 0;
  bool hasFailed = false;
};

}  // namespace apus::sil
