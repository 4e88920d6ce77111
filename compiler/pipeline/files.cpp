#include "pipeline/files.h"

#include <unistd.h>

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace apus {

namespace fs = llvm::sys::fs;

/// Keeps a compilation's 32-bit source offsets, and its memory, within bounds.
constexpr size_t maxSourceMegabytes = 32;

static llvm::Error failure(StringRef action, StringRef path, const llvm::Twine& cause) {
  return llvm::createStringError("cannot " + action + " '" + path + "': " + cause);
}

llvm::Expected<SourceText> readSource(StringRef path) {
  if (fs::is_directory(path)) return failure("read", path, "it is a folder");
  llvm::ErrorOr<SourceText> text = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!text) return failure("read", path, text.getError().message());
  if ((*text)->getBufferSize() > maxSourceMegabytes << 20)
    return failure("read", path, "it is larger than the limit of " + llvm::Twine(maxSourceMegabytes) + " MB");
  return std::move(*text);
}

static std::error_code writeAll(llvm::raw_fd_ostream& out, StringRef bytes) {
  (out << bytes).flush();
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

static std::error_code writeTo(StringRef path, StringRef bytes) {
  // A device or a pipe must be written into, not replaced.
  if (path == "-" || (fs::exists(path) && !fs::is_regular_file(path)) || path.starts_with("/dev/")) {
    std::error_code error;
    llvm::raw_fd_ostream out(path, error);
    return error ? error : writeAll(out, bytes);
  }
  llvm::Expected<fs::TempFile> file = fs::TempFile::create(path + ".tmp%%%%%%");
  if (!file) return llvm::errorToErrorCode(file.takeError());
  llvm::raw_fd_ostream out(file->FD, false);
  if (std::error_code error = writeAll(out, bytes)) return llvm::consumeError(file->discard()), error;
  return llvm::errorToErrorCode(file->keep(path));
}

llvm::Error writeProduct(StringRef path, StringRef bytes) {
  std::error_code error = writeTo(path, bytes);
  return error ? failure("write", path, error.message()) : llvm::Error::success();
}

std::vector<std::string> linkedFiles(ArrayRef<std::string> linkInputs) {
  std::vector<std::string> files;
  for (StringRef input : linkInputs) {
    if (!input.starts_with("-")) files.push_back(input.str());
    if (!input.consume_front("-l")) continue;
    for (StringRef folder : linkInputs)
      if (folder.consume_front("-L"))
        for (const char* extension : {".a", ".so"})
          files.push_back((folder + "/lib" + input + extension).str());
  }
  llvm::erase_if(files, [](const std::string& file) { return !fs::exists(file); });
  return files;
}

std::vector<std::string> listFolder(const llvm::Twine& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    names.push_back(llvm::sys::path::filename(entry->path()).str());
  std::ranges::sort(names);
  return names;
}

llvm::Error execute(const std::string& program, const char* name, ArrayRef<const char*> arguments) {
  SmallVector<const char*, 8> argv{name};
  llvm::append_range(argv, arguments);
  argv.push_back(nullptr);
  execv(program.c_str(), const_cast<char* const*>(argv.data()));
  return llvm::createFileError(program, llvm::errnoAsErrorCode());
}

}  // namespace apus
