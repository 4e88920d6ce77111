#include "codegen/link.h"

#include <dlfcn.h>
#include <link.h>

#include <vector>

#include "lld/Common/Driver.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/raw_ostream.h"

LLD_HAS_DRIVER(elf)

namespace apus {
namespace {

constexpr const char* dynamicLinker = "/lib64/ld-linux-x86-64.so.2";

/// The folder of the libc.so.6 that this process runs on, which is the one that its output will run on.
llvm::StringRef systemLibraryDirectory() {
  link_map* libc = nullptr;
  dlinfo(dlopen("libc.so.6", RTLD_LAZY | RTLD_NOLOAD), RTLD_DI_LINKMAP, static_cast<void*>(&libc));
  return llvm::sys::path::parent_path(libc->l_name);
}

/// Files that are removed when the link ends, or the process is interrupted.
class ScratchFiles {
 public:
  ScratchFiles() = default;
  ScratchFiles(const ScratchFiles&) = delete;
  ScratchFiles& operator=(const ScratchFiles&) = delete;
  ~ScratchFiles() {
    for (auto& file : files) llvm::consumeError(file.discard());
  }

  /// Creates a file whose name starts with `stem`, and returns its path.
  llvm::Expected<std::string> create(const llvm::Twine& stem, llvm::StringRef contents) {
    auto file = llvm::sys::fs::TempFile::create(stem + "-%%%%%%%%.tmp");
    if (!file) return file.takeError();
    files.push_back(std::move(*file));
    llvm::raw_fd_ostream stream(files.back().FD, /*shouldClose=*/false, /*unbuffered=*/true);
    stream << contents;
    std::error_code failure = stream.error();
    stream.clear_error();
    if (failure) return llvm::errorCodeToError(failure);
    return files.back().TmpName;
  }

 private:
  std::vector<llvm::sys::fs::TempFile> files;
};

llvm::Error cannotWrite(llvm::StringRef path, llvm::Error cause) {
  return llvm::createStringError("cannot write '" + path + "': " + llvm::toString(std::move(cause)));
}

}  // namespace

llvm::Error linkExecutable(llvm::ArrayRef<OutputBytes> objects, const LinkOptions& options) {
  llvm::BumpPtrAllocator arena;
  llvm::StringSaver strings(arena);
  // One thread, because starting more takes longer than a typical link.
  std::vector<const char*> arguments = {"ld.lld",         "--threads=1",      "-O0",   "--gc-sections",
                                        "--eh-frame-hdr", "--hash-style=gnu", "-znow", "-melf_x86_64"};
  auto add = [&](const llvm::Twine& argument) { arguments.push_back(strings.save(argument).data()); };
  add(options.isShared ? "-shared" : "-pie");
  if (!options.isShared) add(llvm::Twine("--dynamic-linker=") + dynamicLinker);
  if (!options.debugInfo) add("--strip-debug");

  ScratchFiles scratch;
  llvm::SmallString<128> scratchDirectory;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, scratchDirectory);
  for (const OutputBytes& object : objects) {
    auto path = scratch.create(scratchDirectory + "/apus", object);
    if (!path) return cannotWrite(scratchDirectory, path.takeError());
    add(*path);
  }

  llvm::StringRef system = systemLibraryDirectory();
  for (llvm::StringRef input : options.extraInputs)
    if (input != "-lm" && input != "-lc") add(input);  // Those names need libc6-dev, and both come below.
  add("-L" + system);
  add("-L/usr/local/lib");
  if (!options.isShared) add(options.libraryDirectory + "/libapus_runtime.a");
  add("--as-needed");
  add(system + "/libc.so.6");
  add(system + "/libm.so.6");

  // lld removes its output before it writes it, so it is given another name until it has succeeded.
  // A device, such as /dev/null, is written in place.
  llvm::sys::fs::file_status status;
  bool isDevice = !llvm::sys::fs::status(options.output, status) && llvm::sys::fs::is_other(status);
  llvm::SmallString<128> draft = options.output;
  if (!isDevice) {
    llvm::sys::fs::createUniquePath(options.output + "-%%%%%%%%.tmp", draft, /*MakeAbsolute=*/false);
    llvm::sys::RemoveFileOnSignal(draft);
  }
  add("-o");
  add(draft);

  std::string messages;
  llvm::raw_string_ostream stream(messages);
  if (!lld::lldMain(arguments, stream, stream, {{lld::Gnu, &lld::elf::link}}).retCode) {
    if (isDevice) return llvm::Error::success();
    std::error_code failure = llvm::sys::fs::rename(draft, options.output);
    if (!failure) return llvm::Error::success();
    std::ignore = llvm::sys::fs::remove(draft);
    return cannotWrite(options.output, llvm::errorCodeToError(failure));
  }
  llvm::StringRef text = llvm::StringRef(messages).trim();
  text.consume_front("ld.lld: error: ");
  return llvm::createStringError(text);
}

}  // namespace apus
