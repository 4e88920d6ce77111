// The inlining that every build does: of transparent functions, of the autoclosures that they were given, and
// of coroutines.
#include "opt/inliner.h"

namespace apus::opt {
namespace {

bool isAutoclosure(const Function& function) {
  auto* closure = dyn_cast_or_null<FuncDecl>(function.ref.decl);
  return closure && closure->funcKind == FuncKind::Closure && closure->isImplicit;
}

/// Whether inlining it will come to an end, and soon.
bool isBounded(Function& coroutine) {
  constexpr unsigned largestCoroutine = 2000;
  auto callsItself = [&](const Inst& inst) {
    return inst.opcode == Opcode::BeginApply && directCallee(inst) == &coroutine;
  };
  return coroutine.valueCount <= largestCoroutine && collect(coroutine, callsItself).empty();
}

Function* requiredCallee(PassContext& context, Inst& call) {
  Function* callee = directCallee(call);
  if (!callee || !mustBeInlined(*callee) || !context.finished.contains(callee)) return nullptr;
  if (context.open && callee->inlining == Inlining::Never) return nullptr;
  // Other threads may be inlining it too.
  auto guard = context.types.lock();
  callee->blocks.unpack();
  return call.opcode != Opcode::BeginApply || isBounded(*callee) ? callee : nullptr;
}

}  // namespace

bool mustBeInlined(const Function& function) {
  return function.inlining == Inlining::Transparent || isAutoclosure(function) ||
         function.type->traits.coroutine != Coroutine::None;
}

bool inlineRequired(PassContext& context, Function& function) {
  bool changed = false;
  std::vector<Inst*> calls = collect(function, [](const Inst& inst) { return inst.isCall(); });
  // Going backwards, each split of a block moves only the instructions up to the next call.
  for (Inst* call : llvm::reverse(calls)) {
    Function* callee = requiredCallee(context, *call);
    if (!callee) continue;
    bool isCoroutine = call->opcode == Opcode::BeginApply;
    context.remark(Verdict::Inlined, *call, isCoroutine ? "it is a coroutine" : "it is transparent");
    if (!isCoroutine) {
      inlineCall(context, *call, *callee);
    } else if (!inlineCoroutine(context, *call, *callee)) {
      context.remark(Verdict::NotInlined, *call, "it yields in several places");
      continue;
    }
    changed = true;
  }
  if (changed) removeUnreachableBlocks(function);
  return changed;
}

}  // namespace apus::opt
