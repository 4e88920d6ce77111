#include "pipeline/diagnostic_order.h"

#include <map>

namespace apus {
namespace {

enum class Stage : uint8_t { Syntax, Declarations, Bodies };

class Outline {
 public:
  void add(ArrayRef<Decl*> decls) {
    for (Decl* decl : decls) {
      if (auto* function = dyn_cast<FuncDecl>(decl)) addBody(*function);
      if (auto* storage = dyn_cast<StorageDecl>(decl))
        for (FuncDecl* accessor : accessorsOf(*storage))
          if (accessor != storage->didSet)
            addBody(*accessor);  // Whether that reads `oldValue` is part of its head.
      if (auto* container = dyn_cast<ContainerDecl>(decl)) {
        closingBraces[container->loc] = container->closingBrace;
        add(container->members);
      }
    }
  }

  Stage stageOf(SourceLoc loc) const {
    auto body = bodyStarts.upper_bound(loc);
    return body != bodyStarts.end() && body->second < loc ? Stage::Bodies : Stage::Declarations;
  }

  SourceLoc placeOf(SourceLoc loc) const {
    auto type = closingBraces.find(loc);
    return type == closingBraces.end() ? loc : type->second;
  }

 private:
  void addBody(const FuncDecl& function) {
    if (function.bodyRange.end) bodyStarts[function.bodyRange.end] = function.bodyRange.begin;
  }

  std::map<SourceLoc, SourceLoc> bodyStarts;     ///< By where the body ends.
  std::map<SourceLoc, SourceLoc> closingBraces;  ///< By where the type is named.
};

}  // namespace

std::vector<Diagnostic> inOrderOfCause(const SourceManager& sources, ArrayRef<ModuleDecl*> modules,
                                       std::vector<Diagnostic> ofSyntax, std::vector<Diagnostic> later) {
  // Text that is read again has its mistakes reported again.
  std::map<SourceLoc, SmallVector<std::string, 1>> syntactic;
  for (const Diagnostic& each : ofSyntax) syntactic[each.loc].push_back(each.text);
  auto isSyntactic = [&](const Diagnostic& each) {
    auto found = syntactic.find(each.loc);
    return found != syntactic.end() && llvm::is_contained(found->second, each.text);
  };
  std::vector<Diagnostic> all = std::move(ofSyntax);
  for (Diagnostic& each : later)
    if (!isSyntactic(each)) all.push_back(std::move(each));

  bool hasError = llvm::any_of(all, [](const Diagnostic& each) { return each.severity == Severity::Error; });
  Outline outline;
  for (ModuleDecl* module : modules)
    if (hasError && !module->isLibrary)
      for (SourceFile* file : module->files) outline.add(file->decls);
  std::ranges::sort(all, {}, [&](const Diagnostic& each) {
    SourceLoc file = each.loc ? sources.bufferOf(each.loc).start : SourceLoc();
    Stage stage = hasError && isSyntactic(each) ? Stage::Syntax : outline.stageOf(each.loc);
    return std::tuple(file, stage, outline.placeOf(each.loc), each.severity, StringRef(each.text));
  });
  return all;
}

}  // namespace apus
