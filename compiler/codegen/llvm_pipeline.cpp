// The LLVM passes that `-O` runs.
#include "codegen/fast_paths.h"
#include "codegen/machine.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

namespace apus {
namespace {

constexpr llvm::StringRef mainPasses = "always-inline,globaldce,default<O2>";
constexpr llvm::StringRef latePasses = "always-inline,globaldce,function(instsimplify,early-cse,simplifycfg)";

void runPasses(llvm::Module& module, llvm::TargetMachine& machine, llvm::StringRef pipeline) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  llvm::PassBuilder builder(&machine, tuning);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, pipeline));
  passes.run(module, modules);
}

}  // namespace

void optimiseModule(llvm::Module& module, llvm::TargetMachine& machine) {
  runPasses(module, machine, mainPasses);
  revealLateFastPaths(module);
  runPasses(module, machine, latePasses);
}

}  // namespace apus
