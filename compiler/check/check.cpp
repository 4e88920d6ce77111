#include "base/activity.h"
#include "check/passes.h"
#include "sil/verify.h"

namespace apus {
namespace {

struct Pass {
  StringRef name;
  void (*run)(Lowering&, sil::Function&);
  bool isForUsersOnly = false;
};

// As in swiftc, a literal condition excuses a missing initial value, and any constant one a missing `return`.
constexpr Pass passes[] = {
    {"dead-ends", cutDeadEnds},
    {"exclusivity", checkExclusivity, true},
    {"initialisation", checkInitialisation},
    {"constants", propagateConstants, true},
    {"exits", checkExits},
    {"private-methods", devirtualisePrivateMethods, true},
    {"messages", expandMessageSends},
};

bool runPasses(Lowering& lowering, sil::Function& function) {
  if (!lowering.define(function)) return false;
  if (!function.isDefined()) return true;
  Context& context = lowering.sema.context;
  Activity activity(context.sources, "checking the flow of the function", function.loc);
  unsigned errors = context.diagnostics.errorCount();
  bool isUsers = function.ref && !function.isThunk && !isInLibrary(*function.ref.decl);
  if (context.options.verifyEachPass) sil::verify(lowering.sema, function, "lowering");
  for (const Pass& pass : passes) {
    if (pass.isForUsersOnly && !isUsers) continue;
    pass.run(lowering, function);
    if (context.options.verifyEachPass && context.diagnostics.errorCount() == errors)
      sil::verify(lowering.sema, function, pass.name);
  }
  sil::Function* body = lowering.bodyWithOpenedSelf(function);
  return context.diagnostics.errorCount() == errors && (!body || canonicalise(lowering, *body));
}

}  // namespace

bool canonicalise(Lowering& lowering, sil::Function& function) {
  if (function.stage == sil::Stage::Raw) {
    function.stage = sil::Stage::Checking;
    function.stage = runPasses(lowering, function) ? sil::Stage::Canonical : sil::Stage::Invalid;
  }
  return function.stage != sil::Stage::Invalid;
}

}  // namespace apus
