#include <csignal>
#include <cstdlib>

#include "driver/commands.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"

/// Tells a bug of ours from a limit of the machine's.
static void installFailureHandlers(const char* program) {
  llvm::setBugReportMsg(
      "apus: internal error: this is a bug in Apus, not in your program. Please report it with what "
      "follows.\n");
  llvm::EnablePrettyStackTrace();
  llvm::sys::PrintStackTraceOnErrorSignal(program);
  llvm::install_fatal_error_handler([](void*, const char* reason, bool) {
    llvm::errs() << "apus: internal error: " << reason << '\n';
    std::abort();
  });
  llvm::install_out_of_memory_new_handler();
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) {
    llvm::errs() << "apus: error: out of memory\n";
    llvm::sys::RunInterruptHandlers();
    std::_Exit(1);
  });
  // The write then fails, and is reported. Unlike `SIG_IGN`, this does not pass to a program that we run.
  std::signal(SIGXFSZ, [](int) {});
}

int main(int argc, const char** argv) {
  installFailureHandlers(argv[0]);
  llvm::errs().enable_colors(llvm::errs().has_colors());

  int status = apus::runCommand({argv + 1, argv + argc}, APUS_VERSION);
  llvm::outs().flush();
  if (llvm::outs().has_error()) {
    llvm::errs() << "apus: error: cannot write '-': " << llvm::outs().error().message() << '\n';
    status = 1;
  }
  // Destroying LLVM's globals would only take time.
  std::_Exit(status);
}
