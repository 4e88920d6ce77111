#pragma once

#include "llvm/Support/Error.h"
#include "pipeline/request.h"
#include "tools/report_format.h"

namespace apus {

/// The commands that take a compilation's flags.
enum class Command : uint8_t { Compile, Run, Repl, Explain, Layout };

/// What the flags of a compilation say.
struct Invocation {
  Command command = Command::Compile;
  Request request;
  std::vector<std::string> sourcePaths;
  /// Each `NAME=FOLDER` of `-module`.
  std::vector<std::string> moduleFolders;
  std::vector<std::string> typeNames;
  std::vector<std::string> responseFiles;
  std::string depfilePath;
  std::string diagnosticStyle = "swift", languageVersion = "5";
  ReportFormat format = ReportFormat::Text;
  bool writesDepfile = false;
  bool hasModuleName = false;
  bool wantsHelp = false;
  bool wantsVersion = false;
};

/// Reads flags and files from the front of `arguments`: all of them, or for `run` up to the source file.
llvm::Error readFlags(ArrayRef<const char*>& arguments, Invocation& invocation);

/// Chooses the module's name and the output where no flag did, and checks that the flags agree.
llvm::Error completeInvocation(Invocation& invocation);

void printFlags(Command command, raw_ostream& out);

}  // namespace apus
