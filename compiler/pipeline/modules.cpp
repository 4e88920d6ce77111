#include "pipeline/modules.h"

#include "base/activity.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"
#include "syntax/parse.h"

namespace apus {

ModuleLoader::ModuleLoader(Context& context, const Request& request) : context(context), request(request) {
  llvm::StringSet<>& conditions = context.options.defines;
  conditions.insert_range(
      ArrayRef<StringRef>{"os(Linux)", "_endian(little)", "_pointerBitWidth(_64)", "_runtime(_Native)"});
  conditions.insert(StringRef(context.options.target).starts_with("x86_64") ? "arch(x86_64)" : "arch(arm64)");
  for (const std::string& name : listFolder(request.options.libraryDirectory)) {
    // The runtime's files lie beside the modules' folders.
    if (!llvm::isUpper(name[0]) && name[0] != '_') continue;
    importable[name] = nullptr;
    // Packages take this one as a sign of Darwin.
    if (name != "ObjectiveC") conditions.insert("canImport(" + name + ")");
  }
  for (const SourceModule& module : request.modules) {
    importable[module.name] = nullptr;
    conditions.insert("canImport(" + module.name + ")");
    for (const std::string& flag : module.defines) conditions.insert(module.name + "." + flag);
  }
}

ModuleDecl& ModuleLoader::addModule(StringRef name, bool isLibrary) {
  ModuleDecl& module = *modules.emplace_back(context.arena.make<ModuleDecl>(SourceLoc()));
  module.name = context.name(name);
  module.isLibrary = isLibrary;
  return module;
}

Name ModuleLoader::packageNamed(StringRef name) { return name.empty() ? Name() : context.name(name); }

bool ModuleLoader::isWellEncoded(const SourceBuffer& buffer) {
  const llvm::UTF8* fault = buffer.text.bytes_begin();
  // Without a byte-order mark, UTF-16 shows by the zero half of its first character.
  bool isUtf16 = buffer.text.starts_with("\xFF\xFE") || buffer.text.starts_with("\xFE\xFF") ||
                 (buffer.text.size() > 2 && buffer.text.take_front(2).count('\0') == 1);
  if (!isUtf16 && llvm::isLegalUTF8String(&fault, buffer.text.bytes_end())) return true;
  context.diagnostics.error(
      buffer.locOf(reinterpret_cast<const char*>(fault)),
      isUtf16 ? "this file is UTF-16; save it as UTF-8" : "this byte is not part of any UTF-8 character");
  return false;
}

/// Whether the file has a `@main` type, in which case it is not a script.
static bool declaresMainType(const SourceFile& file) {
  return llvm::any_of(file.decls, [](const Decl* decl) { return decl->attribute("main"); });
}

ModuleDecl& ModuleLoader::parseUserModule(std::vector<SourceText> sources) {
  ModuleDecl& module = addModule(request.moduleName, false);
  module.packageName = packageNamed(request.packageName);
  parseSources(module, std::move(sources), !request.parseAsLibrary);
  return module;
}

void ModuleLoader::parseSources(ModuleDecl& module, std::vector<SourceText> sources, bool isExecutable) {
  for (SourceText& text : sources) {
    StringRef path = text->getBufferIdentifier();
    bool isMain = isExecutable && (sources.size() == 1 || llvm::sys::path::filename(path) == "main.swift");
    const SourceBuffer& buffer = context.sources.add(path, std::move(text), false);
    Activity activity(context.sources, "parsing the file", buffer.start);
    if (!isWellEncoded(buffer)) continue;
    SourceFile& file = parseFile(context, module, buffer, isMain);
    if (isMain && declaresMainType(file) && llvm::sys::path::filename(path) != "main.swift") {
      module.files.pop_back();
      parseFile(context, module, buffer, false);
    }
  }
}

void ModuleLoader::addImport(SourceFile& file, StringRef name) {
  auto* import = context.arena.make<ImportDecl>(SourceLoc());
  import->name = context.name(name);
  import->isImplicit = true;
  import->file = &file;
  file.imports.insert(file.imports.begin(), import);
}

void ModuleLoader::resolveImports(ModuleDecl& module) {
  // `@objc` needs the message runtime, but no import.
  if (!module.isLibrary && llvm::any_of(module.files, std::mem_fn(&SourceFile::usesMessages)))
    load("ObjectiveC");
  for (SourceFile* file : module.files) {
    if (!module.isLibrary)
      for (StringRef name : implicitImportsOf(*file))
        if (importable.contains(name)) addImport(*file, name);
    if (!module.isLibrary || (module.name != "Swift" && module.name != "Builtin")) addImport(*file, "Swift");
    for (ImportDecl* import : file->imports) {
      if (!import->module && (module.isLibrary || import->name != "Builtin"))
        import->module = load(import->name.text());
      if (import->module) continue;
      if (import->isImplicit)
        context.diagnostics.error({}, "cannot find the standard library in '{0}'",
                                  request.options.libraryDirectory);
      else
        context.diagnostics.error(import->loc, "no such module '{0}'", import->name);
    }
  }
}

ModuleDecl* ModuleLoader::load(StringRef name) {
  auto entry = importable.find(name);
  if (entry == importable.end()) return nullptr;
  if (entry->second) return entry->second;

  auto own = std::ranges::find(request.modules, entry->first, &SourceModule::name);
  ModuleDecl& module = *(entry->second = &addModule(name, own == request.modules.end()));
  if (module.isLibrary) {
    parseLibraryFolder(module);
  } else {
    module.packageName = packageNamed(own->packageName);
    std::vector<SourceText> sources;
    for (llvm::MemoryBufferRef text : own->sources) sources.push_back(llvm::MemoryBuffer::getMemBuffer(text));
    parseSources(module, std::move(sources), own->isExecutable);
  }
  resolveImports(module);
  return &module;
}

void ModuleLoader::parseLibraryFolder(ModuleDecl& module) {
  std::string folder = message("{0}/{1}/", request.options.libraryDirectory, module.name);
  for (const std::string& file : listFolder(folder)) {
    if (!file.ends_with(".swift")) continue;
    llvm::ErrorOr<SourceText> text = llvm::MemoryBuffer::getFile(folder + file);
    if (text)
      parseFile(context, module, context.sources.add(folder + file, std::move(*text), true), false);
    else
      context.diagnostics.error({}, "cannot read '{0}{1}': {2}", folder, file, text.getError().message());
  }
}

void ModuleLoader::loadWholeLibrary() {
  for (const std::string& name : llvm::make_first_range(importable)) load(name);
}

}  // namespace apus
