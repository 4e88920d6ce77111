#include "tools/package/workspace.h"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "pipeline/cache.h"
#include "pipeline/pipeline.h"

namespace apus::package {

namespace fs = llvm::sys::fs;

/// Waits until no process holds the other end of `pipe`, and says now and then that the work goes on.
static void showProgress(int pipe, StringRef title) {
  constexpr int step = 3;
  pollfd end{pipe, POLLIN, 0};
  for (int seconds = step; poll(&end, 1, step * 1000) == 0; seconds += step)
    llvm::errs() << "Compiling " << title << " (" << seconds << " s)\n";
}

/// A compilation never frees its memory, so each has a process of its own.
static bool compileInChild(const Request& request, std::vector<SourceText> sources, StringRef title) {
  if (!title.empty()) llvm::errs() << "Compiling " << title << '\n';
  llvm::outs().flush();
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return false;
  pid_t child = fork();
  if (child == 0) std::_Exit(compile(request, std::move(sources)) ? 0 : 1);
  close(ends[1]);
  if (!title.empty()) showProgress(ends[0], title);
  close(ends[0]);
  int status = 1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

llvm::Error Workspace::build(const Request& request, std::vector<SourceText> sources, StringRef title) const {
  std::string key = buildKey(request, compiler, {}, sources), stampPath = request.output + ".key";
  llvm::ErrorOr<SourceText> stamp = llvm::MemoryBuffer::getFile(stampPath);
  bool hasOutput = request.product != apus::Product::Executable || fs::exists(request.output);
  if (stamp && (*stamp)->getBuffer() == key && hasOutput) return llvm::Error::success();

  std::error_code error = fs::create_directories(llvm::sys::path::parent_path(request.output));
  if (error || (error = fs::remove(stampPath))) return llvm::createFileError(request.output, error);
  if (!compileInChild(request, std::move(sources), title)) return failure("the build failed");
  return writeProduct(stampPath, key);
}

llvm::Expected<std::string> Workspace::outputOf(ArrayRef<StringRef> command, StringRef folder) const {
  llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(command[0]);
  if (!program) return failure("cannot find '{0}', which this package needs", command[0]);
  std::string capture = buildFolder + "/output", why;
  std::error_code error = fs::remove(capture);
  if (error || (error = fs::set_current_path(folder))) return llvm::createFileError(folder, error);
  int status =
      llvm::sys::ExecuteAndWait(*program, command, std::nullopt, {"", capture, std::nullopt}, 0, 0, &why);
  if (status != 0) return failure("'{0}' failed{1}", llvm::join(command, " "), why.empty() ? "" : ": " + why);
  llvm::Expected<SourceText> text = readSource(capture);
  if (!text) return text.takeError();
  return (*text)->getBuffer().str();
}

}  // namespace apus::package
