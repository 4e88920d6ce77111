#include "codegen/link.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <vector>

#include "base/write_file.h"
#include "lld/Common/Driver.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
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

/// Runs lld, and writes what it makes to `output`. Left to write a file itself, lld removes the old one
/// first, and crashes on a full disk. So it writes to the standard output, which meanwhile is a file in
/// memory.
llvm::Error runLinker(std::vector<const char*> arguments, llvm::StringRef output) {
  llvm::append_values(arguments, "-o", "-");
  llvm::raw_fd_ostream& out = llvm::outs();
  out.flush();
  int memory = memfd_create("apus", MFD_CLOEXEC), saved = dup(STDOUT_FILENO);
  if (dup2(memory, STDOUT_FILENO) < 0)
    return cannotWrite(output, llvm::errorCodeToError(llvm::errnoAsErrorCode()));
  std::string messages;
  llvm::raw_string_ostream stream(messages);
  bool succeeded = !lld::lldMain(arguments, stream, stream, {{lld::Gnu, &lld::elf::link}}).retCode;
  out.flush();
  auto image =
      llvm::MemoryBuffer::getOpenFile(memory, output, /*FileSize=*/-1, /*RequiresNullTerminator=*/false);
  dup2(saved, STDOUT_FILENO);
  close(saved);
  close(memory);

  if (!succeeded) {
    llvm::StringRef text = llvm::StringRef(messages).trim();
    text.consume_front("ld.lld: error: ");
    return llvm::createStringError(text);
  }
  std::error_code failure = image ? out.error() : image.getError();
  out.clear_error();
  if (failure) return cannotWrite(output, llvm::errorCodeToError(failure));
  return writeProduct(output, (*image)->getBuffer(), /*isExecutable=*/true);
}

}  // namespace

llvm::Error linkExecutable(std::vector<OutputBytes> objects, const LinkOptions& options) {
  llvm::BumpPtrAllocator arena;
  llvm::StringSaver strings(arena);
  // One thread, because starting more takes longer than a typical link.
  std::vector<const char*> arguments = {"ld.lld",         "--threads=1",      "-O0",   "--gc-sections",
                                        "--eh-frame-hdr", "--hash-style=gnu", "-znow", "-melf_x86_64"};
  auto add = [&](const llvm::Twine& argument) { arguments.push_back(strings.save(argument).data()); };
  add(options.isShared ? "-shared" : "-pie");
  if (!options.isShared) add(llvm::Twine("--dynamic-linker=") + dynamicLinker);
  // The runtime makes each thread ready to report an overflow of its stack.
  add("--wrap=pthread_create");
  if (!options.debugInfo) add("--strip-debug");

  ScratchFiles scratch;
  llvm::SmallString<128> scratchDirectory;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, scratchDirectory);
  for (const OutputBytes& object : objects) {
    auto path = scratch.create(scratchDirectory + "/apus", object);
    if (!path) return cannotWrite(scratchDirectory, path.takeError());
    add(*path);
  }

  objects.clear();

  llvm::StringRef system = systemLibraryDirectory();
  for (llvm::StringRef input : options.extraInputs)
    if (input != "-lm" && input != "-lc") add(input);  // Those names need libc6-dev, and both come below.
  add("-L" + system);
  add("-L/usr/local/lib");
  if (!options.isShared) add(options.libraryDirectory + "/libapus_runtime.a");
  add("--as-needed");
  add(system + "/libc.so.6");
  add(system + "/libm.so.6");
  return runLinker(std::move(arguments), options.output);
}

}  // namespace apus
