#include "codegen/machine.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

namespace apus {
namespace {

/// Returns whether the architecture is supported. Only the one in use is registered, which is quicker.
bool registerTarget(const llvm::Triple& triple) {
  switch (triple.getArch()) {
    case llvm::Triple::x86_64:
      LLVMInitializeX86TargetInfo();
      LLVMInitializeX86Target();
      LLVMInitializeX86TargetMC();
      LLVMInitializeX86AsmPrinter();
      LLVMInitializeX86AsmParser();
      return true;
    case llvm::Triple::aarch64:
      LLVMInitializeAArch64TargetInfo();
      LLVMInitializeAArch64Target();
      LLVMInitializeAArch64TargetMC();
      LLVMInitializeAArch64AsmPrinter();
      LLVMInitializeAArch64AsmParser();
      return true;
    default: return false;
  }
}

std::string processorFor(const CodegenOptions& options, const llvm::Triple& triple) {
  if (options.cpu == "native") return llvm::sys::getHostCPUName().str();
  if (!options.cpu.empty()) return options.cpu;
  return triple.isX86() ? "x86-64-v2" : "generic";
}

}  // namespace

llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createTargetMachine(const CodegenOptions& options) {
  llvm::Triple triple(llvm::Triple::normalize(options.target));
  if (!triple.isOSLinux() || !registerTarget(triple))
    return llvm::createStringError("target '" + options.target + "' is not x86-64 or AArch64 Linux");
  std::string unused;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, unused);

  std::string cpu = processorFor(options, triple);
  if (!options.cpu.empty()) {
    std::unique_ptr<llvm::MCSubtargetInfo> processors(target->createMCSubtargetInfo(triple, "", ""));
    if (!processors->isCPUStringValid(cpu))
      return llvm::createStringError("unknown target CPU '" + cpu + "'");
  }

  llvm::TargetOptions settings;
  settings.UseInitArray = true;
  // Another link may need only part of an object file.
  settings.FunctionSections = settings.DataSections = options.output == CodegenOptions::Output::Object;
  settings.TrapUnreachable = true;
  settings.NoTrapAfterNoreturn = true;
  settings.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  settings.MCOptions.AsmVerbose = options.output == CodegenOptions::Output::Assembly;
  auto level = options.isOptimising() ? llvm::CodeGenOptLevel::Default : llvm::CodeGenOptLevel::None;
  return std::unique_ptr<llvm::TargetMachine>(
      target->createTargetMachine(triple, cpu, "", settings, llvm::Reloc::PIC_, std::nullopt, level));
}

std::unique_ptr<llvm::TargetMachine> copyOf(const llvm::TargetMachine& machine) {
  return std::unique_ptr<llvm::TargetMachine>(machine.getTarget().createTargetMachine(
      machine.getTargetTriple(), machine.getTargetCPU(), machine.getTargetFeatureString(), machine.Options,
      machine.getRelocationModel(), machine.getCodeModel(), machine.getOptLevel()));
}

OutputBytes writeModule(llvm::Module& module, llvm::TargetMachine& machine, CodegenOptions::Output output) {
  using enum CodegenOptions::Output;
  OutputBytes bytes;
  llvm::raw_svector_ostream stream(bytes);
  if (output == IR) {
    module.print(stream, nullptr);
  } else if (output == Bitcode) {
    llvm::WriteBitcodeToFile(module, stream);
  } else {
    llvm::legacy::PassManager passes;
    passes.add(new llvm::TargetLibraryInfoWrapperPass(module.getTargetTriple()));
    auto kind = output == Assembly ? llvm::CodeGenFileType::AssemblyFile : llvm::CodeGenFileType::ObjectFile;
    machine.addPassesToEmitFile(passes, stream, nullptr, kind);
    passes.run(module);
  }
  return bytes;
}

}  // namespace apus
