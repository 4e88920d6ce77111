#include "codegen/codegen.h"

#include "codegen/fast_paths.h"
#include "codegen/generator.h"
#include "codegen/machine.h"
#include "codegen/partition.h"
#include "codegen/patch.h"
#include "codegen/quick/object.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Target/TargetMachine.h"

namespace apus {
namespace {

llvm::Expected<std::unique_ptr<llvm::Module>> createModule(llvm::LLVMContext& context,
                                                           const llvm::TargetMachine& machine,
                                                           const CodegenOptions& options) {
  auto module = options.isOptimising() ? loadFastPaths(context, options.libraryDirectory)
                                       : std::make_unique<llvm::Module>("", context);
  if (!module) return module;
  (*module)->setModuleIdentifier(mainModuleName);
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

/// A definition that a later increment links beside these then takes their place.
void makeReplaceable(llvm::Module& module) {
  for (llvm::GlobalObject& global : module.global_objects()) {
    if (global.isDeclaration() || global.hasPrivateLinkage()) continue;
    shareWithOtherParts(global);
    if (isa<llvm::Function>(global)) global.setLinkage(llvm::GlobalValue::WeakAnyLinkage);
  }
}

/// Takes the modules of one program from IR to its outputs. Several threads may use it at once.
class Backend {
 public:
  Backend(const CodegenOptions& options, const llvm::TargetMachine& machine)
      : options(options), machine(machine) {}

  OutputBytes compile(llvm::Module& module) const {
    std::unique_ptr<llvm::TargetMachine> ownMachine = copyOf(machine);
    if (options.verifyEachPass) verify(module);
    splitAsyncFunctions(module, *ownMachine);
    if (options.isOptimising()) optimiseEachFunction(module, *ownMachine);
    return writeModule(module, *ownMachine, options.output);
  }

  /// Runs `generator`, and returns the objects of a debug build.
  std::vector<OutputBytes> compileForDebugging(Generator& generator) const {
    llvm::Module& module = generator.file.module;
    quick::Object quickObject;
    bool isQuick = options.allowsQuickCode() && module.getTargetTriple().isX86();
    auto compileQuickly = [&](llvm::Function& function) {
      if (!isQuick) return;
      if (options.verifyEachPass && !function.getSubprogram() &&
          llvm::verifyFunction(function, &llvm::errs()))
        internalError("invalid LLVM IR in " + function.getName());
      quickObject.take(function);
    };
    generator.run([&](llvm::Function& function) {
      // A coroutine waits to be split, which LLVM does only if it can see that the function may be called.
      if (function.isPresplitCoroutine())
        shareWithOtherParts(function);
      else
        compileQuickly(function);
    });
    splitAsyncFunctions(module, *copyOf(machine));
    // What remains is the parts of coroutines, and helpers such as forwarders.
    for (llvm::Function& function : module)
      if (!function.isDeclaration()) compileQuickly(function);

    std::vector<OutputBytes> objects;
    objects.push_back(quickObject.finish(options.isIncremental));
    removeUnused(module);
    if (options.isIncremental) makeReplaceable(module);
    if (!module.empty() || !module.global_empty()) objects.push_back(compile(module));
    return objects;
  }

 private:
  const CodegenOptions& options;
  const llvm::TargetMachine& machine;
};

struct CompiledSlice {
  std::vector<OutputBytes> objects;
  std::vector<Import> imports;
};

std::vector<CompiledSlice> compileSlices(const Plan& plan, const llvm::TargetMachine& machine) {
  std::vector<CompiledSlice> slices(plan.slices.count());
  plan.lowering.sema.types.inParallel(slices.size(), [&](size_t index) {
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    auto module = llvm::cantFail(createModule(context, machine, plan.options));
    module->setModuleIdentifier(message(".slice{0}", index + 1));
    Generator generator(plan, index + 1, *module);
    slices[index].objects = Backend(plan.options, machine).compileForDebugging(generator);
    slices[index].imports = std::move(generator.imports);
  });
  return slices;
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

  bool mayDivide = options.output == CodegenOptions::Output::ObjectsToLink && !patch;
  bool isForDebugging = mayDivide && !options.isOptimising();
  const Plan plan{lowering, program, options, Slices(lowering.sema, program, options, isForDebugging)};
  Generator generator(plan, Slices::main, **module);
  Backend backend(options, **machine);
  std::vector<OutputBytes> outputs;
  if (isForDebugging) {
    std::vector<CompiledSlice> slices = compileSlices(plan, **machine);
    if (!slices.empty()) phaseEnded("compile slices");
    for (CompiledSlice& slice : slices)
      for (const Import& import : std::exchange(slice.imports, {})) generator.provide(import);
    outputs = backend.compileForDebugging(generator);
    for (CompiledSlice& slice : slices) std::ranges::move(slice.objects, std::back_inserter(outputs));
    return outputs;
  }

  if (patch)
    for (sil::Function* function : patch->replacements) generator.function(function);
  generator.run([](llvm::Function&) {});
  phaseEnded("generate IR");
  if (patch && !bindToEarlierBuild(**module, *patch)) return outputs;
  if (options.isOptimising()) {
    if (options.verifyEachPass) verify(**module);
    if (!plan.facts.mayStartThreads) assumeSingleThreaded(**module);
    if (program.readsMetadata) forgetAliasFacts(**module);
    optimiseAcrossFunctions(**module, **machine);
    phaseEnded("inline IR");
  }
  // Debuggers expect a variable to be described once, so `-g` keeps together all that it describes.
  if (mayDivide && !options.debugInfo)
    return compileInParts(**module, [&](llvm::Module& part) { return backend.compile(part); });
  outputs.push_back(backend.compile(**module));
  return outputs;
}

}  // namespace apus
