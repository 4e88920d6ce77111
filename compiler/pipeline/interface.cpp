#include "pipeline/interface.h"

#include "llvm/Support/BLAKE3.h"

namespace apus {
namespace {

bool hasWord(StringRef text, StringRef word) {
  auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  for (size_t at = text.find(word); at != StringRef::npos; at = text.find(word, at + 1)) {
    StringRef after = text.drop_front(at + word.size());
    if ((at == 0 || !isInName(text[at - 1])) && (after.empty() || !isInName(after[0]))) return true;
  }
  return false;
}

/// The library's generic code is compiled for a local type, and depends on its layout.
bool mayDeclareType(StringRef text) {
  return llvm::any_of(ArrayRef<StringRef>{"struct", "class", "enum", "actor", "protocol"},
                      [&](StringRef word) { return hasWord(text, word); });
}

/// Finds the ranges of a file that are not interface.
class BodyFinder {
 public:
  BodyFinder(const SourceManager& sources, SourceFile& file) : sources(sources), file(file) {
    for (Decl* decl : file.decls) visit(*decl);
    if (file.topLevelCode) visitTopLevelCode();
    llvm::sort(bodies, [](SourceRange a, SourceRange b) { return a.begin < b.begin; });
  }

  std::vector<SourceRange> bodies;
  /// Where each body starts that is copied into its callers, line numbers included.
  std::vector<unsigned> inlinedLines;

 private:
  void visit(Decl& decl) {
    if (auto* container = dyn_cast<ContainerDecl>(&decl))
      for (Decl* member : container->members) visit(*member);
    if (auto* function = dyn_cast<FuncDecl>(&decl)) visitBody(*function, decl);
    if (auto* storage = dyn_cast<StorageDecl>(&decl))
      for (FuncDecl* accessor : {storage->getter, storage->setter, storage->read, storage->modify,
                                 storage->willSet, storage->didSet})
        if (accessor) visitBody(*accessor, decl);
  }

  void visitBody(FuncDecl& function, Decl& owner) {
    SourceRange body = function.bodyRange;
    if (!body.begin) return;
    if (function.attribute("_transparent") || owner.attribute("_transparent") ||
        function.funcKind == FuncKind::Read || function.funcKind == FuncKind::Modify)
      return inlinedLines.push_back(sources.positionOf(body.begin).line);
    StringRef text = sources.textOf(body);
    // The body decides what `some P` is, and whether a setter passes its observer the old value.
    StringRef header = sources.textOf({owner.loc, body.begin});
    bool hasOpaqueType = hasWord(isa<VarDecl>(owner) ? header : header.split("->").second, "some");
    if (!hasOpaqueType && function.funcKind != FuncKind::DidSet && !mayDeclareType(text))
      bodies.push_back(body);
  }

  /// A statement lasts until whatever comes next. What `guard` binds, other files can see.
  void visitTopLevelCode() {
    std::vector<SourceLoc> starts{file.buffer->start.advanced(file.buffer->text.size())};
    auto addStart = [&](Decl* decl) { starts.push_back(decl->start ? decl->start : decl->loc); };
    llvm::for_each(file.decls, addStart);
    llvm::for_each(file.imports, addStart);
    ArrayRef<Stmt*> statements = file.topLevelCode->body->statements;
    for (Stmt* statement : statements) starts.push_back(statement->loc);
    llvm::sort(starts);
    for (Stmt* statement : statements) {
      auto next = llvm::upper_bound(starts, statement->loc);
      if (isa<DeclStmt, GuardStmt>(statement) || next == starts.end()) continue;
      StringRef text = sources.textOf({statement->loc, *next});
      if (!mayDeclareType(text) && !text.contains("#if") && !text.contains("#e"))
        bodies.push_back({statement->loc, *next});
    }
  }

  const SourceManager& sources;
  SourceFile& file;
};

bool isOnlyComment(StringRef line) {
  line = line.trim();
  return line.empty() || (line.starts_with("//") && !line.contains("*/") && !line.contains("/*"));
}

}  // namespace

std::string digestInterface(const SourceManager& sources, ArrayRef<ModuleDecl*> modules) {
  llvm::BLAKE3 hash;
  for (ModuleDecl* module : modules) {
    hash.update((module->name.text() + "\n").str());
    if (module->isLibrary) continue;
    for (SourceFile* file : module->files) {
      BodyFinder finder(sources, *file);
      std::string text;
      SourceLoc from = file->buffer->start;
      for (SourceRange body : finder.bodies)
        text += sources.textOf({std::exchange(from, body.end), body.begin});
      text += sources.textOf({from, file->buffer->start.advanced(file->buffer->text.size())});
      bool hasLongString = StringRef(text).contains("\"\"\"");
      for (StringRef line : llvm::split(text, '\n'))
        if (hasLongString || !isOnlyComment(line)) hash.update(line), hash.update("\n");
      for (unsigned line : finder.inlinedLines) hash.update(llvm::utostr(line) + " ");
      hash.update(StringRef("", 1));
    }
  }
  return llvm::toHex(hash.final<16>());
}

}  // namespace apus
