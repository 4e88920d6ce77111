#pragma once

#include "pipeline/files.h"
#include "pipeline/request.h"
#include "syntax/ast.h"

namespace apus {

/// Parses the user's module, and the library modules that it imports.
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
  bool isWellEncoded(const SourceBuffer& buffer);

  Context& context;
  const Request& request;
  /// Every module of the library; null until it is loaded.
  std::map<std::string, ModuleDecl*, std::less<>> library;
};

}  // namespace apus
