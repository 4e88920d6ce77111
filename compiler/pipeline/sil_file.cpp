#include "pipeline/sil_file.h"

#include "llvm/ADT/StringSwitch.h"
#include "sil/print.h"
#include "sil/symbol.h"
#include "silgen/spelling.h"

namespace apus {
namespace {

/// Reads the lines after `sil_module`. Each file is a `sil_source` line, then its own lines behind bars.
std::vector<SourceText> readSources(Context& context, const SourceBuffer& whole, StringRef section) {
  std::vector<std::pair<StringRef, SmallVector<StringRef, 0>>> files;
  for (StringRef line : llvm::split(section, '\n')) {
    if (line.consume_front("sil_source ")) {
      files.emplace_back().first = line.rtrim('\r');
    } else if (!files.empty() && line.consume_front("|")) {
      line.consume_front(" ");
      files.back().second.push_back(line);
    } else if (!line.trim().empty() && !line.ltrim().starts_with("//")) {
      context.diagnostics.error(whole.locOf(line.data()),
                                "expected 'sil_source', or a line of one after '|'");
      break;
    }
  }
  std::vector<SourceText> sources;
  for (auto& [path, lines] : files)
    sources.push_back(llvm::MemoryBuffer::getMemBufferCopy(llvm::join(lines, "\n"), path));
  return sources;
}

}  // namespace

SilFile splitOffSil(Context& context, std::vector<SourceText>& sources) {
  auto source =
      llvm::find_if(sources, [](auto& each) { return each->getBufferIdentifier().ends_with(".sil"); });
  if (source == sources.end()) return {};
  std::string path = (*source)->getBufferIdentifier().str();
  const SourceBuffer& whole = context.sources.add(path, std::move(*source), false);
  source = sources.erase(source);

  StringRef text = whole.text;
  StringRef swift = text.take_front(text.starts_with("sil_stage") ? 0 : text.find("\nsil_stage"));
  auto [sil, section] = text.drop_front(swift.size()).split("\nsil_module ");
  auto [name, files] = section.split('\n');
  StringRef stage = sil.ltrim().substr(strlen("sil_stage")).ltrim().take_while(llvm::isAlpha);

  SilFile file;
  file.stage = llvm::StringSwitch<SilFile::Stage>(stage)
                   .Case("raw", SilFile::Stage::Raw)
                   .Case("canonical", SilFile::Stage::Canonical)
                   .Case("optimised", SilFile::Stage::Optimised)
                   .Case("specialised", SilFile::Stage::Specialised)
                   .Default(SilFile::Stage::None);
  if (file.stage == SilFile::Stage::None) {
    context.diagnostics.error(whole.locOf(stage.data()),
                              "expected 'sil_stage', and 'raw', 'canonical', 'optimised' or 'specialised'");
    swift = sil = "";
  }
  std::string padded = std::string(swift.count('\n'), '\n') + sil.str();
  file.text = &context.sources.add(path, llvm::MemoryBuffer::getMemBufferCopy(padded), false);
  if (!name.trim().empty()) file.moduleName = context.name(name.trim());

  std::vector<SourceText> carried = readSources(context, whole, files);
  if (carried.empty()) carried.push_back(llvm::MemoryBuffer::getMemBufferCopy(swift, path));
  sources.insert(source, std::make_move_iterator(carried.begin()), std::make_move_iterator(carried.end()));
  return file;
}

Request withLevelOfSil(Request request, ArrayRef<SourceText> sources) {
  for (const SourceText& source : sources) {
    StringRef text = source->getBuffer();
    text.consume_front("\xEF\xBB\xBF");
    if (source->getBufferIdentifier().ends_with(".sil") && text.consume_front("sil_stage optimised"))
      request.options.optLevel = text.starts_with(" [size]") ? OptLevel::Size : OptLevel::Speed;
  }
  return request;
}

std::vector<sil::Function*> functionsFrom(Sema& sema, ModuleDecl& module, const sil::Program& program) {
  std::vector<sil::Function*> functions;
  for (const auto& function : program.functions) {
    // Closures are numbered as they are named, which must go alike when the text is read.
    sil::symbolName(sema, *function);
    if (function->ref && function->ref.decl->file->module == &module && function->isDefined())
      functions.push_back(function.get());
  }
  return functions;
}

void printModuleSil(Lowering& lowering, ModuleDecl& module, ArrayRef<sil::Function*> functions, bool isRaw,
                    const sil::Program* program, raw_ostream& out) {
  Sema& sema = lowering.sema;
  out << "sil_stage "
      << (program ? "optimised"
          : isRaw ? "raw"
                  : "canonical")
      << (program && sema.context.options.optLevel == OptLevel::Size ? " [size]\n\n" : "\n\n");
  lowering.printDeclarations(module, out);
  for (sil::Function* function : functions) {
    if (!program) silgen::spellOut(lowering, *function);
    sil::printInFull(sema, *function, out, program);
  }
  out << "sil_tables\n\n";
  lowering.printTables(module, out);
  out << "// The declarations that the SIL above refers to. Its bodies run in place of these.\nsil_module "
      << module.name << '\n';
  for (const SourceFile* file : module.files) {
    out << "\nsil_source " << file->buffer->path << '\n';
    for (StringRef line : llvm::split(file->buffer->text, '\n'))
      out << (line.empty() ? "|" : "| ") << line << '\n';
  }
}

}  // namespace apus
