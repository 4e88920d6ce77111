#pragma once

#include "input.h"
#include "pipeline/memory.h"
#include "pipeline/modules.h"
#include "silgen/lowering.h"

namespace apus::fuzz {

/// A compilation that has parsed the standard library, and waits for the user's files.
class FrontEnd {
 public:
  FrontEnd();

  /// Runs `test` in a copy of this process, so the library is parsed only once, and brings its coverage back.
  /// A fault ends only the copy, where libFuzzer reports it and saves the input. Returns the fuzzer's result.
  int runInCopy(function_ref<void()> test);

  /// Parses and checks the user's module, named `name` if that is not empty. Returns whether it has no
  /// errors.
  bool check(std::vector<SourceText> sources, Name name = {});
  /// Requires that `check` succeeded.
  std::vector<sil::Function*> lower(bool isForReader = false);

  Request request;
  Context context;
  ModuleLoader loader{context, request};
  std::optional<Sema> sema;
  std::optional<Lowering> lowering;

 private:
  LargeStack stack;
  char* sharedCounters;
};

}  // namespace apus::fuzz
