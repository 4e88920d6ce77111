#include "pipeline/files.h"

#include <sys/auxv.h>
#include <unistd.h>

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace apus {

namespace fs = llvm::sys::fs;

/// Keeps a compilation's 32-bit source offsets, and its memory, within bounds.
constexpr size_t maxSourceMegabytes = 32;

llvm::Expected<SourceText> readSource(StringRef path) {
  auto failure = [&](const llvm::Twine& cause) {
    return llvm::createStringError("cannot read '" + path + "': " + cause);
  };
  if (fs::is_directory(path)) return failure("it is a folder");
  // A file's size is known before it is read, and a pipe's only after.
  uint64_t size = 0;
  std::ignore = fs::file_size(path, size);
  if (size <= maxSourceMegabytes << 20) {
    llvm::ErrorOr<SourceText> text = llvm::MemoryBuffer::getFileOrSTDIN(path);
    if (!text) return failure(text.getError().message());
    if ((*text)->getBufferSize() <= maxSourceMegabytes << 20) return std::move(*text);
  }
  return failure("it is larger than the limit of " + llvm::Twine(maxSourceMegabytes) + " MB");
}

std::string compilerPath() {
  // The name that `execve` was given serves where there is no /proc, as in a bare chroot.
  return fs::getMainExecutable(reinterpret_cast<const char*>(getauxval(AT_EXECFN)), nullptr);
}

std::string installedLibrary() {
  namespace path = llvm::sys::path;
  return (path::parent_path(path::parent_path(compilerPath())) + "/lib/apus").str();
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
