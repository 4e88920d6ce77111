// An *item* is a declaration or statement at file scope. When one is dropped, the names that it declares are
// *lost*, and each item that spells a lost name is dropped in turn. Spelling is all that counts, which errs
// towards dropping too much. Where the loss cannot be put into names, everything is dropped.

#include "syntax/salvage.h"

#include <map>

#include "llvm/ADT/StringExtras.h"
#include "syntax/ast.h"
#include "syntax/characters.h"
#include "syntax/lexer.h"

namespace apus {
namespace {

struct Item {
  SourceFile* file = nullptr;
  SourceLoc end;
  SmallVector<Decl*, 2> decls;
  bool isDropped = false;
};

StringRef wordOf(const Token& token) { return token.text().trim('`'); }

class Salvage {
 public:
  explicit Salvage(Context& context) : context(context) {}

  void add(SourceFile& file) {
    files.push_back(&file);
    for (Decl* decl : file.decls) {
      if (!decl->start) continue;
      items[decl->start].decls.push_back(decl);
      if (isa<NominalDecl>(decl)) typeNames.insert(decl->name.text());
    }
    for (Stmt* stmt : statementsOf(file)) {
      Item& item = items[stmt->loc];
      if (auto* guard = dyn_cast<GuardStmt>(stmt))
        for (const Condition& condition : guard->conditions)
          if (condition.pattern)
            forEachVariable(*condition.pattern, [&](VarDecl& variable) { item.decls.push_back(&variable); });
    }
    for (SourceRange broken : file.brokenItems) items[broken.begin];
    SourceLoc end = file.buffer->locOf(file.buffer->text.end());
    for (auto& [start, item] :
         llvm::reverse(llvm::make_range(items.lower_bound(file.buffer->start), items.upper_bound(end)))) {
      item.file = &file;
      item.end = std::exchange(end, start);
      noteMentions(start, item);
    }
  }

  void run() {
    for (SourceFile* file : files) {
      for (SourceRange broken : std::exchange(file->brokenItems, {})) {
        loseUnparsedNames(*file->buffer, broken);
        for (auto item = items.find(broken.begin); item != items.end() && item->first < broken.end; ++item)
          drop(item->second, /*isBroken=*/true);
      }
    }
    while (!lost.empty())
      for (Item* item : std::exchange(mentions[lost.pop_back_val()], {})) drop(*item, /*isBroken=*/false);

    auto isDropped = [&](SourceLoc start) { return start && (isAllLost || items[start].isDropped); };
    for (SourceFile* file : files) {
      llvm::erase_if(file->decls, [&](Decl* decl) { return isDropped(decl->start); });
      if (!file->topLevelCode) continue;
      SmallVector<Stmt*, 32> kept(statementsOf(*file));
      llvm::erase_if(kept, [&](Stmt* stmt) { return isDropped(stmt->loc); });
      file->topLevelCode->body->statements = context.arena.copy(kept);
    }
  }

 private:
  static ArrayRef<Stmt*> statementsOf(SourceFile& file) {
    return file.topLevelCode ? file.topLevelCode->body->statements : ArrayRef<Stmt*>();
  }

  void noteMentions(SourceLoc start, Item& item) {
    const SourceBuffer& buffer = *item.file->buffer;
    Lexer lexer(buffer, context.diagnostics);
    auto mention = [&](StringRef word) {
      SmallVector<Item*, 1>& users = mentions[word];
      if (users.empty() || users.back() != &item) users.push_back(&item);
    };
    for (Token token = lexer.lex(buffer.byteAt(start)); token.begin < buffer.byteAt(item.end);
         token = lexer.lex(token.end())) {
      if (token.isWord() || token.isOperator()) mention(wordOf(token));
      if (token.is(TokenKind::Identifier)) mention(token.text().ltrim("_$"));
      // Any word of a string may be in an interpolation.
      StringRef text = token.is(TokenKind::String) && token.text().contains('\\') ? token.text() : "";
      for (CharacterClass wanted : {identifierPart, operatorPart}) {
        auto belongs = [&](char each) {
          return isAscii(each, wanted) || (wanted == identifierPart && !llvm::isASCII(each));
        };
        for (StringRef rest = text.drop_until(belongs); !rest.empty();
             rest = rest.drop_while(belongs).drop_until(belongs))
          mention(rest.take_while(belongs));
      }
    }
  }

  /// The parser may not have got as far as a name, or have seen it as one: `fun run()`, `var a = 1 var b =
  /// 2`.
  void loseUnparsedNames(const SourceBuffer& buffer, SourceRange range) {
    Lexer lexer(buffer, context.diagnostics);
    bool mayDeclare = true;
    for (Token token = lexer.lex(buffer.byteAt(range.begin)); token.begin < buffer.byteAt(range.end);) {
      if (mayDeclare && token.is(TokenKind::Identifier)) lost.push_back(wordOf(token));
      mayDeclare = token.isWord() || token.isAny(TokenKind::Comma, TokenKind::Invalid);
      const char* end = token.isAny(TokenKind::LeftBrace, TokenKind::LeftParen, TokenKind::LeftBracket)
                            ? lexer.skipBracketed(token.begin)
                            : token.end();
      isAllLost |= !end || end > buffer.byteAt(range.end) || token.isAny(Word::Import, TokenKind::RightBrace);
      if (isAllLost) return;
      token = lexer.lex(end);
    }
  }

  void lose(Name name) {
    if (name) lost.push_back(name.text());
    isAllLost |= !name;
  }

  void drop(Item& item, bool isBroken) {
    if (std::exchange(item.isDropped, true)) return;
    for (Decl* decl : item.decls) {
      if (auto* extension = dyn_cast<ExtensionDecl>(decl)) loseMembers(*extension, isBroken);
      // An operator may be used without being spelt, by a pattern or a conformance.
      else if (isa<FuncDecl>(decl) && cast<FuncDecl>(decl)->isOperator)
        isAllLost = true;
      else if (!isa<ImportDecl, PatternBindingDecl>(decl))
        lose(decl->name);
    }
  }

  /// One of the program's own types goes with its extension. Any other only loses the members.
  void loseMembers(ExtensionDecl& extension, bool isBroken) {
    auto* extended = dyn_cast<NamedRepr>(extension.extended);
    while (extended && extended->base) extended = dyn_cast<NamedRepr>(extended->base);
    if (extended && typeNames.contains(extended->name.text())) return lose(extended->name);
    isAllLost |= isBroken || !extension.inherited.empty();
    for (Decl* member : extension.members) {
      isAllLost |=
          member->name == "init" || isa<SubscriptDecl>(member) || member->name == "appendInterpolation";
      if (member->name) lost.push_back(member->name.text());
    }
  }

  Context& context;
  SmallVector<SourceFile*, 8> files;
  std::map<SourceLoc, Item> items;  ///< By where they start.
  DenseSet<StringRef> typeNames;
  DenseMap<StringRef, SmallVector<Item*, 1>> mentions;
  SmallVector<StringRef, 16> lost;  ///< Those whose mentions have yet to be dropped.
  bool isAllLost = false;
};

}  // namespace

void dropBrokenItems(Context& context, ArrayRef<ModuleDecl*> modules) {
  for (ModuleDecl* module : modules) {
    if (llvm::all_of(module->files, [](SourceFile* file) { return file->brokenItems.empty(); })) continue;
    Salvage salvage(context);
    for (SourceFile* file : module->files) salvage.add(*file);
    salvage.run();
  }
}

}  // namespace apus
