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
      if (decl->kind == DeclKind::Protocol && decl->name) protocolNames.insert(decl->name);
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
          drop(item->second);
      }
    }
    while (!lost.empty())
      for (Item* item : std::exchange(mentions[lost.pop_back_val()], {})) drop(*item);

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
      if (token.is(TokenKind::LeftBracket) && token.begin != buffer.text.begin() &&
          !llvm::isSpace(token.begin[-1]))
        mention("subscript");
      if (token.is(Word::Case)) mention("~=");
      if (token.is(TokenKind::String) && token.text().contains('\\')) mention("appendInterpolation");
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
    bool mayDeclare = true, opensMembers = false;
    for (Token token = lexer.lex(buffer.byteAt(range.begin)); token.begin < buffer.byteAt(range.end);) {
      // The head of an extension declares nothing, but may give one of the program's types a conformance.
      if (token.is(TokenKind::Identifier) && (opensMembers ? typeNames.contains(wordOf(token)) : mayDeclare))
        lost.push_back(wordOf(token));
      mayDeclare = (token.isWord() && !token.isAny(Word::If, Word::Guard, Word::While, Word::Switch,
                                                   Word::Return, Word::In, Word::Try)) ||
                   token.isAny(TokenKind::Comma, TokenKind::Invalid);
      // A type's members go with its name, and an extension's do not.
      opensMembers |= token.is(Word::Extension);
      bool isSkipped = token.isAny(TokenKind::LeftParen, TokenKind::LeftBracket) ||
                       (token.is(TokenKind::LeftBrace) && !std::exchange(opensMembers, false));
      const char* end = isSkipped ? lexer.skipBracketed(token.begin) : token.end();
      // What a bracket has swallowed may declare anything.
      if (!end || end > buffer.byteAt(range.end)) {
        end = token.end();
        isAllLost |= ++unclosedBrackets > maxUnclosedBrackets;
      }
      Token next = lexer.lex(end);
      if (token.isAny(Word::Func, Word::Operator) && next.isOperator()) lost.push_back(next.text());
      if (token.is(Word::Subscript)) lost.push_back(token.text());
      isAllLost |= token.is(Word::Import) && !next.isWord();
      if (isAllLost) return;
      token = next;
    }
  }

  void lose(Name name) {
    if (name) lost.push_back(name.text());
    isAllLost |= !name;
  }

  void drop(Item& item) {
    if (std::exchange(item.isDropped, true)) return;
    for (Decl* decl : item.decls) {
      if (auto* extension = dyn_cast<ExtensionDecl>(decl))
        loseMembers(*extension);
      else if (!isa<ImportDecl, PatternBindingDecl>(decl) && (decl->name || !isa<OperatorDecl>(decl)))
        lose(decl->name);
      // An operator may be what makes its operands conform.
      if (auto* function = dyn_cast<FuncDecl>(decl); function && function->isOperator)
        for (ParamDecl* param : function->params) loseOwnType(param->typeRepr);
    }
  }

  /// Returns false unless `repr` names one of the program's own types, or something in one.
  bool loseOwnType(TypeRepr* repr) {
    auto* named = dyn_cast_or_null<NamedRepr>(repr);
    while (named && named->base) named = dyn_cast<NamedRepr>(named->base);
    if (!named || !typeNames.contains(named->name.text())) return false;
    lose(named->name);
    return true;
  }

  /// One of the program's own types goes with its extension. A protocol's members are used without its name.
  void loseMembers(ExtensionDecl& extension) {
    bool isOwn = loseOwnType(extension.extended);
    if (isOwn && !protocolNames.contains(cast<NamedRepr>(extension.extended)->name)) return;
    for (TypeRepr* protocol : extension.inherited) isAllLost |= !loseOwnType(protocol);
    for (Decl* member : extension.members) {
      if (member->name) lost.push_back(member->name.text());
      if (member->name == "init" && !isOwn) {
        lose(paramsOf(*member).empty() ? Name() : paramsOf(*member)[0]->label);
        // A trailing closure has no label.
        if (auto* named = dyn_cast<NamedRepr>(extension.extended)) lose(named->name);
      }
      isAllLost |= member->name == "callAsFunction";
    }
  }

  /// Each costs a search to the end of its file.
  static constexpr unsigned maxUnclosedBrackets = 32;
  unsigned unclosedBrackets = 0;
  Context& context;
  SmallVector<SourceFile*, 8> files;
  std::map<SourceLoc, Item> items;  ///< By where they start.
  DenseSet<StringRef> typeNames;
  DenseSet<Name> protocolNames;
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
