// The LLVM passes that `-O` runs.
#include "codegen/fast_paths.h"
#include "codegen/llvm_inline_limits.h"
#include "codegen/llvm_long_functions.h"
#include "codegen/llvm_loop_checks.h"
#include "codegen/machine.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

namespace apus {
namespace {

constexpr llvm::StringRef firstPasses =
    "globaldce, inferattrs, function(lower-expect, sroa<modify-cfg>, early-cse)";

// SIL's optimiser has done most of the inlining, so unlike LLVM's default pipeline this one does not
// optimise a function fully both before and after each time that it is inlined.
constexpr llvm::StringRef wholeModulePasses = R"(
  always-inline, ipsccp, globalopt,
  cgscc(inline,
        function<eager-inv>(sroa<modify-cfg>, early-cse, instcombine<no-verify-fixpoint>,
                            simplifycfg<switch-range-to-icmp>),
        function-attrs),
  deadargelim, globalopt, mergefunc, globaldce, rpo-function-attrs
)";

constexpr llvm::StringRef functionPasses = R"(
  require<globals-aa>,
  function<eager-inv>(
    early-cse<memssa>, jump-threading, correlated-propagation, simplifycfg, tailcallelim, reassociate,
    constraint-elimination,
    loop-mssa(loop-instsimplify, loop-simplifycfg, licm<no-allowspeculation>, loop-rotate,
              licm<allowspeculation>, simple-loop-unswitch),
    simplifycfg, instcombine<no-verify-fixpoint>,
    loop(loop-idiom, indvars, loop-deletion, loop-unroll-full),
    sroa<modify-cfg>, gvn, sccp, instcombine<no-verify-fixpoint>, jump-threading, correlated-propagation,
    adce, memcpyopt, dse,
    loop-mssa(licm<allowspeculation>, loop-rotate),
    simplifycfg<switch-range-to-icmp;hoist-common-insts;sink-common-insts>,
    loop-simplify, lcssa, hoist-loop-checks,
    drop-unnecessary-assumes, loop-vectorize, infer-alignment,
    simplifycfg<forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;switch-to-lookup;no-keep-loops>,
    slp-vectorizer, vector-combine, loop-unroll<O2>, instcombine<no-verify-fixpoint>,
    loop-mssa(licm<allowspeculation>), div-rem-pairs)
)";

constexpr llvm::StringRef passesAfterHoisting = R"(
  simplifycfg, early-cse<memssa>, instcombine<no-verify-fixpoint>,
  loop-mssa(licm<allowspeculation>, loop-rotate), loop(loop-idiom, indvars, loop-deletion)
)";

constexpr llvm::StringRef latePasses = R"(
  always-inline, globaldce, function(early-cse, simplifycfg<speculate-unpredictables>)
)";

/// The settings that LLVM offers only as command-line options.
constexpr std::pair<llvm::StringRef, llvm::StringRef> switches[] = {
    // Vectorises loops that sum floating-point numbers, still adding them in order.
    {"force-ordered-reductions", "true"},
    // It turns selects on loaded values back into branches, which sorting and searching then mispredict.
    {"x86-cmov-converter", "false"},
    // A tree of comparisons is predicted better than an indirect jump.
    {"min-jump-table-entries", "14"},
    // A tight loop that straddles a cache line can run at half speed.
    {"x86-experimental-pref-innermost-loop-alignment", "5"},
};

std::string withoutSpaces(llvm::StringRef pipeline) {
  std::string text = pipeline.str();
  std::erase_if(text, llvm::isSpace);
  return text;
}

/// Runs `hoistLoopChecks`, and tidies up only if that finds work.
struct LoopCheckPass : llvm::PassInfoMixin<LoopCheckPass> {
  explicit LoopCheckPass(llvm::PassBuilder& builder) {
    llvm::cantFail(builder.parsePassPipeline(afterwards, withoutSpaces(passesAfterHoisting)));
  }

  llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    if (!hoistLoopChecks(function, analyses)) return llvm::PreservedAnalyses::all();
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    return afterwards.run(function, analyses);
  }

  llvm::FunctionPassManager afterwards;
};

void runPasses(llvm::Module& module, llvm::TargetMachine& machine, llvm::StringRef pipeline) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerPipelineParsingCallback([&](llvm::StringRef name, llvm::FunctionPassManager& passes,
                                              llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
    if (name == "hoist-loop-checks") passes.addPass(LoopCheckPass(builder));
    return name == "hoist-loop-checks";
  });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, withoutSpaces(pipeline)));
  passes.run(module, modules);
}

}  // namespace

void optimiseAcrossFunctions(llvm::Module& module, llvm::TargetMachine& machine) {
  for (auto [name, value] : switches)
    llvm::cl::getRegisteredOptions().lookup(name)->addOccurrence(0, name, value);
  runPasses(module, machine, firstPasses);
  limitInlining(module);
  cutLongFunctions(module);
  runPasses(module, machine, wholeModulePasses);
}

void splitAsyncFunctions(llvm::Module& module, llvm::TargetMachine& machine) {
  if (llvm::any_of(module, [](llvm::Function& each) { return each.getName().starts_with("llvm.coro."); }))
    runPasses(module, machine, "coro-early, cgscc(coro-split<reuse-storage>), coro-cleanup");
}

void optimiseEachFunction(llvm::Module& module, llvm::TargetMachine& machine) {
  runPasses(module, machine, functionPasses);
  revealLateFastPaths(module);
  runPasses(module, machine, latePasses);
}

}  // namespace apus
