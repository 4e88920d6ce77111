#include "codegen/suspensions.h"

namespace apus {
namespace {

bool hasAsyncType(const std::unique_ptr<sil::Function>& function) { return function->type->traits.isAsync; }

}  // namespace

Suspensions::Suspensions(sil::Program& program) {
  if (llvm::none_of(program.functions, hasAsyncType)) return;
  for (auto& function : program.functions) {
    if (function->isExternal && hasAsyncType(function)) suspending.insert(function.get());
    sil::Body::Reading reading(function->blocks);
    for (sil::Block& block : function->blocks) {
      for (sil::Inst& inst : block.insts) {
        if (!inst.isCall()) continue;
        if (sil::Inst* known = inst.operand(0)->as(sil::Opcode::FunctionRef))
          callers[known->function].push_back(function.get());
        else if (inst.calleeType()->traits.isAsync)
          recursing.insert(function.get());
      }
    }
  }
  DenseMap<const sil::Function*, bool> isOnPath;
  for (auto& function : llvm::make_filter_range(program.functions, hasAsyncType))
    findCycles(function.get(), isOnPath);

  suspending.insert_range(recursing);
  for (size_t next = 0; next < suspending.size(); ++next) suspending.insert_range(callers[suspending[next]]);
}

void Suspensions::findCycles(const sil::Function* function, DenseMap<const sil::Function*, bool>& isOnPath) {
  if (auto [known, isNew] = isOnPath.try_emplace(function, true); !isNew) {
    if (known->second) recursing.insert(function);
    return;
  }
  for (const sil::Function* caller : callers.lookup(function))
    if (caller->type->traits.isAsync) findCycles(caller, isOnPath);
  isOnPath[function] = false;
}

}  // namespace apus
