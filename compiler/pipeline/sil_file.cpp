#include "pipeline/sil_file.h"

#include "llvm/ADT/StringSwitch.h"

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
                   .Case("specialised", SilFile::Stage::Specialised)
                   .Default(SilFile::Stage::None);
  if (file.stage == SilFile::Stage::None) {
    context.diagnostics.error(
        whole.locOf(stage.data()),
        stage == "optimised"
            ? "a module's optimised SIL cannot be read back; print it without -O, or with -emit-mono-sil"
            : "expected 'sil_stage', and 'raw', 'canonical' or 'specialised'");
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

void printSources(ModuleDecl& module, raw_ostream& out) {
  out << "// The declarations that the SIL above refers to. Its bodies run in place of these.\nsil_module "
      << module.name << '\n';
  for (const SourceFile* file : module.files) {
    out << "\nsil_source " << file->buffer->path << '\n';
    for (StringRef line : llvm::split(file->buffer->text, '\n'))
      out << (line.empty() ? "|" : "| ") << line << '\n';
  }
}

}  // namespace apus
