#include <cstdlib>

#include "driver/commands.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"

int main(int argc, const char** argv) {
  llvm::setBugReportMsg(
      "apus: internal error: this is a bug in Apus, not in your program. Please report it with what "
      "follows.\n");
  llvm::EnablePrettyStackTrace();
  llvm::sys::PrintStackTraceOnErrorSignal(argv[0]);
  llvm::install_fatal_error_handler([](void*, const char* reason, bool) {
    llvm::errs() << "apus: internal error: " << reason << '\n';
    std::abort();
  });
  llvm::errs().enable_colors(llvm::errs().has_colors());

  int status = apus::runCommand({argv + 1, argv + argc}, APUS_VERSION);
  llvm::outs().flush();
  // Destroying LLVM's globals would only take time.
  std::_Exit(llvm::outs().has_error() ? 1 : status);
}
