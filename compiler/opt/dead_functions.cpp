// Drops the functions that nothing can reach any more, chiefly those that were inlined everywhere.
#include "opt/pass.h"

namespace apus::opt {

void removeDeadFunctions(PassContext& context) {
  Program& program = context.program;
  SetVector<Function*> live;
  auto keep = [&](Function* function) {
    if (function) live.insert(function);
  };
  keep(program.main);
  if (context.open) llvm::for_each(context.open->roots, keep);
  for (auto& function : program.functions)
    if (function->isExported) keep(function.get());
  program.forEachInTables(keep);
  for (auto& slot : program.slots) llvm::for_each(targetsOf(*slot), keep);
  for (size_t next = 0; next < live.size(); ++next)
    forEachReference(*live[next], [&](Function& callee) { keep(&callee); });
  for (auto& function : program.functions)
    if (context.remarks && !live.contains(function.get()))
      context.remarks->removed.push_back(std::move(function));
  llvm::erase_if(program.functions, [&](const auto& function) { return !live.contains(function.get()); });
}

}  // namespace apus::opt
