#include "front_end.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "llvm/Support/Errno.h"

/// The linker's bounds of the section that has a counter for each edge.
extern "C" char __start___sancov_cntrs[], __stop___sancov_cntrs[];  // NOLINT

namespace apus::fuzz {

/// Processor time, since a busy machine is no hang.
constexpr rlimit patienceInSeconds{10, 20};

static MutableArrayRef<char> counters() { return {__start___sancov_cntrs, __stop___sancov_cntrs}; }

FrontEnd::FrontEnd()
    : request([] {
        Request request;
        request.options.libraryDirectory = installedLibrary();
        return request;
      }()),
      sharedCounters(static_cast<char*>(
          mmap(nullptr, counters().size(), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))) {
  std::vector<SourceText> empty;
  empty.push_back(llvm::MemoryBuffer::getMemBuffer(""));
  loader.resolveImports(loader.parseUserModule(std::move(empty)));
  loader.modules.erase(loader.modules.begin());
}

int FrontEnd::runInCopy(function_ref<void()> test) {
  // ASan's handlers for `fork` cost more than a small input does, and no other thread here takes a lock.
  pid_t copy = _Fork();
  if (copy == 0) {
    setrlimit(RLIMIT_CPU, &patienceInSeconds);
    std::signal(SIGXCPU, [](int) { internalError("this input takes too long"); });
    test();
    printDiagnostics(context);
    std::ranges::copy(counters(), sharedCounters);
    _exit(0);
  }
  int status = 0;
  if (llvm::sys::RetryAfterSignal(-1, waitpid, copy, &status, 0) != copy) internalError("cannot fork");
  if (status != 0) return rejected;
  std::copy_n(sharedCounters, counters().size(), counters().begin());
  return 0;
}

bool FrontEnd::check(std::vector<SourceText> sources, Name name) {
  ModuleDecl& module = loader.parseUserModule(std::move(sources));
  if (name) module.name = name;
  std::ranges::rotate(loader.modules, std::prev(loader.modules.end()));
  if (!context.diagnostics.hasErrors()) loader.resolveImports(module);
  if (!context.diagnostics.hasErrors()) sema.emplace(context, loader.modules).checkModule(module);
  return !context.diagnostics.hasErrors();
}

std::vector<sil::Function*> FrontEnd::lower(bool isForReader) {
  lowering.emplace(*sema).isForReader = isForReader;
  return lowering->lowerModule(*loader.modules.front());
}

}  // namespace apus::fuzz
