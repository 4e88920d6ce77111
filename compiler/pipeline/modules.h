#pragma once

#include "pipeline/files.h"
#include "pipeline/request.h"
#include "syntax/ast.h"

namespace apus {

/// Parses the user's module, and the modules that it imports.
class ModuleLoader {
 public:
  /// Also tells `#if` about the target and the modules that exist.
  ModuleLoader(Context& context, const Request& request);

  ModuleDecl& parseUserModule(std::vector<SourceText> sources);
  ModuleDecl& addModule(StringRef name, bool isLibrary);
  void addImport(SourceFile& file, StringRef name);
  /// Gives each import in `module` its module, and makes each file import `Swift`.
  void resolveImports(ModuleDecl& module);
  void loadWholeLibrary();

  /// In the order of loading, so the user's come first.
  std::vector<ModuleDecl*> modules;

 private:
  /// Returns null if there is no such module.
  ModuleDecl* load(StringRef name);
  void parseSources(ModuleDecl& module, std::vector<SourceText> sources, bool isExecutable);
  void parseLibraryFolder(ModuleDecl& module);
  Name packageNamed(StringRef name);
  bool isWellEncoded(const SourceBuffer& buffer);

  Context& context;
  const Request& request;
  /// Every module that can be imported; null until it is loaded.
  std::map<std::string, ModuleDecl*, std::less<>> importable;
};

}  // namespace apus
