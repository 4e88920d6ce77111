// Each entry is compiled together with all those before it, and then only it is run, in a host process
// that keeps their values. See pipeline/session.h, codegen/reload.cpp and runtime/repl/host.cpp.

#include "tools/repl/repl.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "pipeline/pipeline.h"
#include "tools/repl/input.h"

namespace apus {
namespace {

namespace fs = llvm::sys::fs;

constexpr StringRef help =
    R"(Type declarations, statements or expressions. An open bracket continues on the next line.
An entry with an error or a trap is forgotten. Ctrl-C stops a running one.
  :help  Print this help
  :quit  End the session, as Ctrl-D does
)";

llvm::Error systemError(StringRef action) {
  return llvm::createStringError("cannot " + action + ": " + llvm::errnoAsErrorCode().message());
}

/// Returns a socket to the new host, which ends when the socket is closed.
llvm::Expected<int> startHost(const std::string& path) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) != 0) return systemError("make a socket");
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  std::string failure;
  llvm::sys::ExecuteNoWait(path, {path, llvm::itostr(ends[1])}, std::nullopt, {}, 0, &failure);
  close(ends[1]);
  if (!failure.empty()) return llvm::createStringError("cannot start '" + path + "': " + failure);
  return ends[0];
}

/// Compiles in a child process, which takes the compilation's memory, and any crash, with it.
bool compileApart(const Request& request, ArrayRef<std::string> entries) {
  pid_t child = fork();
  if (child == 0) {
    signal(SIGINT, SIG_DFL);
    std::vector<SourceText> sources;
    for (const std::string& entry : entries)
      sources.push_back(llvm::MemoryBuffer::getMemBuffer(entry, "<repl>"));
    _exit(compile(request, std::move(sources)) ? 0 : 1);
  }
  int status = 1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

void converse(Request& request, int host, StringRef folder) {
  EntryReader reader;
  if (reader.isInteractive()) llvm::errs() << "Apus. Type :help for help.\n";
  std::vector<std::string> entries;
  while (std::optional<std::string> entry = reader.read()) {
    StringRef text = StringRef(*entry).trim();
    if (text == ":quit" || text == ":q") return;
    if (text.starts_with(":")) llvm::errs() << help;
    if (text.starts_with(":") || text.empty()) continue;

    entries.push_back(*entry);
    request.output = (folder + "/" + llvm::Twine(entries.size()) + ".so").str();
    bool finished = false;
    if (compileApart(request, entries)) {
      send(host, request.output.data(), request.output.size(), MSG_NOSIGNAL);
      if (recv(host, &finished, 1, 0) != 1) return;
      if (!finished) llvm::errs() << "The entry was stopped, and its changes to variables are undone.\n";
    }
    if (!finished) entries.pop_back();
  }
}

}  // namespace

llvm::Error runRepl(Request request) {
  request.product = Product::Session;
  request.options.optLevel = OptLevel::None;
  // Those of earlier entries would be repeated.
  request.suppressWarnings = true;

  signal(SIGINT, SIG_IGN);
  llvm::Expected<int> host = startHost(request.options.libraryDirectory + "/repl-host");
  if (!host) return host.takeError();
  llvm::SmallString<128> folder;
  if (std::error_code error = fs::createUniqueDirectory("apus-repl", folder))
    return llvm::createStringError("cannot make a temporary folder: " + error.message());
  converse(request, *host, folder);
  close(*host);
  return llvm::errorCodeToError(fs::remove_directories(folder));
}

}  // namespace apus
