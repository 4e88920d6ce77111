// The pipeline, and the one loop that runs it.
//
// `APUS_OPT` holds settings for working on the optimiser, separated by commas:
//   time        prints the time that each pass took
//   print=TEXT  prints each function whose name contains TEXT, after every pass
//   skip=PASS   leaves a pass out
//   only=NAMES  runs just those passes or stages, separated by spaces, as tests/opt/passes does
//   limit=N     stops optional passes after N runs, and names the last, to bisect a miscompile
#include "opt/optimise.h"

#include <chrono>

#include "base/activity.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include "opt/inliner.h"
#include "sil/print.h"
#include "sil/verify.h"

namespace apus::opt {
namespace {

enum class When : uint8_t {
  Required,  ///< Code generation depends on it.
  Always,
  Optimising,
  Once,  ///< Only in the first round.
};

struct Pass {
  StringRef name;
  bool (*run)(PassContext&, Function&);
  When when = When::Always;
};

/// A pass over the program; or passes over each function, callees first, repeated while they make progress.
struct Stage {
  StringRef name;
  void (*run)(PassContext&) = nullptr;
  ArrayRef<Pass> passes;
  When when = When::Required;
};

constexpr Pass earlyPasses[] = {
    {"erase-ownership", eraseOwnership, When::Required},
    {"inline-required", inlineRequired, When::Required},
    {"simplify-branches", simplifyBranches},
    {"split-slots", splitSlots},
    {"promote-slots", promoteSlots, When::Required},
    {"fold", fold, When::Required},
    {"dead-code", removeDeadCode, When::Required},
    {"thread-jumps", threadJumps},
};

constexpr Pass mainPasses[] = {
    {"fold-globals", foldGlobals},
    {"devirtualise", devirtualise},
    {"inline", inlineProfitable},
    {"simplify-branches", simplifyBranches},
    {"split-slots", splitSlots},
    {"promote-slots", promoteSlots},
    {"fold", fold},
    {"dead-code", removeDeadCode},
    {"thread-jumps", threadJumps},
    {"expose-counters", exposeCounters},
    {"common-values", shareCommonValues},
    {"simplify-loads", simplifyLoads},
    {"promote-allocations", promoteAllocations},
    {"specialise-closures", specialiseClosures},
};

constexpr Pass latePasses[] = {
    {"select-branches", selectBranches, When::Once},
    {"hoist-uniqueness", hoistUniqueness, When::Once},
    {"stack-objects", placeObjectsOnStack, When::Once},
    {"join-dispatches", joinDispatches},
    {"fold", fold},
    {"simplify-branches", simplifyBranches},
    {"dead-code", removeDeadCode},
};

constexpr Pass counting[] = {{"insert-counts", insertCounts, When::Required}};

constexpr Stage pipeline[] = {
    {.name = "early", .passes = earlyPasses},
    {"dead-functions", removeDeadFunctions},
    {"exclusivity", enforceExclusivity},
    {"split-coroutines", splitCoroutines},
    {"globals", surveyGlobals, {}, When::Optimising},
    {"count-references", countReferences, {}, When::Optimising},
    {"rare-functions", findRareFunctions, {}, When::Optimising},
    {.name = "main", .passes = mainPasses, .when = When::Optimising},
    {"unroll-recursion", unrollRecursion, {}, When::Optimising},
    {"dead-functions", removeDeadFunctions, {}, When::Optimising},
    {.name = "late", .passes = latePasses, .when = When::Optimising},
    {"defer-hops", deferHops, {}, When::Optimising},
    {"keep-out-of-line", keepOutOfLine, {}, When::Optimising},
    {"side-effects", summariseEffects},
    {.passes = counting},
};

class Runner {
 public:
  Runner(Sema& sema, Program& program, Remarks* remarks, const OpenWorld* open)
      : context(sema, program, remarks, open) {
    std::string settings = llvm::sys::Process::GetEnv("APUS_OPT").value_or("");
    // On a busy machine, waiting for a second thread would cost a small program more than it saves.
    constexpr size_t fewestFunctions = 1000;
    usesThreads = settings.empty() && !remarks &&
                  (program.functions.size() >= fewestFunctions || context.options.verifyEachPass);
    for (StringRef setting : llvm::split(settings, ',')) {
      auto [key, value] = setting.split('=');
      if (key == "time") isTiming = true;
      if (key == "print") printed = value;
      if (key == "skip") skipped.insert(value);
      if (key == "only")
        for (StringRef name : llvm::split(value, ' ')) chosen.push_back(name.str());
      if (key == "limit") value.getAsInteger(10, fuel.emplace());
    }
  }

  void run() {
    // Parsed SIL that has lost its ownership has been through the optimiser already.
    bool isFresh = llvm::all_of(context.program.functions,
                                [](auto& each) { return each->hasOwnership || !each->isDefined(); });
    // A remark knows its instruction by address.
    for (auto& function : context.program.functions) function->blocks.isPackable &= !context.remarks;
    for (StringRef name : chosen) runOnly(name);
    for (const Stage& stage : pipeline)
      if (isFresh && chosen.empty() && isWanted(stage.name, stage.when, nullptr)) run(stage);
    for (auto [name, seconds] : times)
      llvm::errs() << llvm::format("%9.2f ms  ", seconds * 1000) << name << '\n';
  }

 private:
  void run(const Stage& stage) {
    if (stage.run) {
      timed(stage.name, [&] { stage.run(context); });
      for (auto& function : context.program.functions) inspect(*function, stage.name);
      return packAll();
    }
    context.finished.clear();
    context.finish = [&](Function& function) {
      finish(function, stage.passes);
      context.finished.insert(&function);
    };
    // Passes unpack the callees that they look at.
    size_t period = std::max<size_t>(context.program.functions.size() / 32, 500);
    std::vector<Function*> callees, independent;
    auto packCallees = [&] {
      for (Function* callee : callees) callee->blocks.pack();
    };
    forEachBottomUp(context.program, [&](Function& function) {
      if (!context.options.isOptimising() && !mustBeInlined(function))
        return independent.push_back(&function);
      context.finish(function);
      function.blocks.pack();
      callees.push_back(&function);
      if (callees.size() % period == 0) packCallees();
    });
    for (ArrayRef<Function*> rest = independent; !rest.empty();) {
      ArrayRef<Function*> round = rest.take_front(period);
      rest = rest.drop_front(round.size());
      finishInAnyOrder(round, stage.passes);
      packCallees();
    }
    packAll();
  }

  /// Requires that no pass looks into one of `functions` while it works on another.
  void finishInAnyOrder(ArrayRef<Function*> functions, ArrayRef<Pass> passes) {
    // Fewer are done sooner than a thread starts.
    constexpr size_t batchSize = 32;
    size_t batches = usesThreads ? llvm::divideCeil(functions.size(), batchSize) : 1;
    context.types.inParallel(batches, [&](size_t batch) {
      for (size_t index = batch * functions.size() / batches;
           index < (batch + 1) * functions.size() / batches; ++index) {
        finish(*functions[index], passes);
        functions[index]->blocks.pack();
      }
    });
  }

  void packAll() {
    for (auto& function : context.program.functions) function->blocks.pack();
  }

  void runOnly(StringRef name) {
    for (const Stage& stage : pipeline) {
      if (stage.name == name) return run(stage);
      for (const Pass& pass : stage.passes)
        if (pass.name == name) return run({.passes = Pass{pass.name, pass.run, When::Once}});
    }
    context.sema.context.diagnostics.error({}, "APUS_OPT names no pass '{0}'", name);
  }

  void finish(Function& function, ArrayRef<Pass> passes) {
    Activity activity(context.sema.context.sources, "optimising the function", function.loc);
    constexpr unsigned mostRounds = 12;
    // Goes round the list until every pass has had its turn since the last change.
    size_t idle = 0;
    for (size_t turn = 0; idle < passes.size() && turn < mostRounds * passes.size(); ++turn) {
      const Pass& pass = passes[turn % passes.size()];
      bool changed = false;
      if ((pass.when != When::Once || turn < passes.size()) && isWanted(pass.name, pass.when, &function)) {
        timed(pass.name, [&] { changed = pass.run(context, function); });
        inspect(function, pass.name);
      }
      idle = changed ? 0 : idle + 1;
    }
    renumber(function);
  }

  bool isWanted(StringRef name, When when, Function* function) {
    if (when == When::Required) return true;
    if (when == When::Optimising && !context.options.isOptimising()) return false;
    if (name.empty()) return true;
    if (fuel == 0 || skipped.contains(name)) return false;
    if (fuel && --*fuel == 0)
      llvm::errs() << "last pass: " << name << (function ? " on " + describe(context.sema, *function) : "")
                   << '\n';
    return true;
  }

  void timed(StringRef name, function_ref<void()> work) {
    if (!isTiming) return work();
    auto start = std::chrono::steady_clock::now();
    work();
    times[name] += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  void inspect(Function& function, StringRef after) {
    if (!function.isDefined()) return;
    if (!printed.empty() && StringRef(describe(context.sema, function)).contains(printed)) {
      llvm::errs() << "// after " << after << '\n';
      print(context.sema, function, llvm::errs());
    }
    if (!context.options.verifyEachPass) return;
    auto guard = context.types.lock();
    verify(context.sema, function, after);
  }

  PassContext context;
  bool usesThreads = false;
  bool isTiming = false;
  std::string printed;
  llvm::StringSet<> skipped;
  std::vector<std::string> chosen;
  std::optional<uint64_t> fuel;
  MapVector<StringRef, double> times;
};

}  // namespace
}  // namespace apus::opt

void apus::optimise(Sema& sema, sil::Program& program, sil::Remarks* remarks, const OpenWorld* open) {
  opt::Runner(sema, program, remarks, open).run();
}
