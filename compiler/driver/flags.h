#pragma once

#include "llvm/Support/Error.h"
#include "pipeline/request.h"

namespace apus {

/// What the flags of a compilation say.
struct Invocation {
  Request request;
  std::vector<std::string> sourcePaths;
  /// Each `NAME=FOLDER` of `-module`.
  std::vector<std::string> moduleFolders;
  bool hasModuleName = false;
  bool wantsHelp = false;
  bool wantsVersion = false;
};

/// Reads flags and files from the front of `arguments`: all of them, or only up to the first source file.
llvm::Error readFlags(ArrayRef<const char*>& arguments, bool stopAtSource, Invocation& invocation);

/// Chooses the module's name and the output where no flag did, and checks that the flags agree.
llvm::Error completeInvocation(Invocation& invocation);

void printFlags(raw_ostream& out);

}  // namespace apus
