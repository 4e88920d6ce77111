#include "codegen/codegen.h"

#include "codegen/fast_paths.h"
#include "codegen/generator.h"
#include "codegen/machine.h"
#include "codegen/partition.h"
#include "codegen/patch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Target/TargetMachine.h"

namespace apus {
namespace {

llvm::Expected<std::unique_ptr<llvm::Module>> createModule(llvm::LLVMContext& context,
                                                           llvm::TargetMachine& machine,
                                                           const CodegenOptions& options) {
  auto module = options.isOptimising() ? loadFastPaths(context, options.libraryDirectory)
                                       : std::make_unique<llvm::Module>("", context);
  if (!module) return module;
  (*module)->setModuleIdentifier("main");
  (*module)->setSourceFileName("main");
  (*module)->setTargetTriple(machine.getTargetTriple());
  (*module)->setDataLayout(machine.createDataLayout());
  (*module)->setPICLevel(llvm::PICLevel::BigPIC);
  (*module)->setPIELevel(llvm::PIELevel::Large);
  return module;
}

/// A program that takes the bits of a reference can reach any header, field or table as any type.
void forgetAliasFacts(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      instruction.setMetadata(llvm::LLVMContext::MD_tbaa, nullptr);
      instruction.setMetadata(llvm::LLVMContext::MD_invariant_load, nullptr);
    }
  }
}

void verify(llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream)) internalError("invalid LLVM IR: " + problems);
}

}  // namespace

llvm::Expected<std::vector<OutputBytes>> generateCode(Lowering& lowering, sil::Program& program,
                                                      const CodegenOptions& options, PhaseEnded phaseEnded,
                                                      const Patch* patch) {
  auto machine = createTargetMachine(options);
  if (!machine) return machine.takeError();
  llvm::LLVMContext context;
  context.setDiscardValueNames(options.output != CodegenOptions::Output::IR);
  auto module = createModule(context, **machine, options);
  if (!module) return module.takeError();

  auto compile = [&](llvm::Module& part) {
    std::unique_ptr<llvm::TargetMachine> ownMachine = copyOf(**machine);
    if (options.verifyEachPass) verify(part);
    splitAsyncFunctions(part, *ownMachine);
    if (options.isOptimising()) optimiseEachFunction(part, *ownMachine);
    return writeModule(part, *ownMachine, options.output);
  };
  Partition partition(**module, options, options.output == CodegenOptions::Output::ObjectsToLink && !patch,
                      compile);

  Generator generator(lowering, program, options, **module);
  if (patch)
    for (sil::Function* function : patch->replacements) generator.function(function);
  generator.run([&](llvm::Function& function) { partition.offer(function); });
  phaseEnded("generate IR");

  std::vector<OutputBytes> outputs;
  if (patch) {
    if (bindToEarlierBuild(**module, *patch)) outputs.push_back(compile(**module));
    return outputs;
  }
  if (options.isOptimising()) {
    if (options.verifyEachPass) verify(**module);
    if (!generator.facts.mayStartThreads) assumeSingleThreaded(**module);
    if (program.readsMetadata) forgetAliasFacts(**module);
    optimiseAcrossFunctions(**module, **machine);
    partition.divide();
    phaseEnded("inline IR");
  } else if (options.output == CodegenOptions::Output::ObjectsToLink) {
    splitAsyncFunctions(**module, **machine);
  }
  outputs = partition.finish();
  phaseEnded("machine code");
  return outputs;
}

}  // namespace apus
