#include "codegen/fast_paths.h"

#include "codegen/alias_tags.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"

namespace apus {
namespace {

constexpr llvm::StringRef latePrefix = "late.";
constexpr llvm::StringRef lateFunctions[] = {"swift_slowAlloc",         "swift_slowDealloc",
                                             "swift_allocObject",       "swift_deallocObject",
                                             "apus_deallocSizedObject", "apus_rebindMemory"};

void makeInlinable(llvm::Function& function) {
  function.setLinkage(llvm::GlobalValue::InternalLinkage);
  function.addFnAttr(llvm::Attribute::AlwaysInline);
}

void tagAccesses(llvm::Function& function, llvm::MDNode* tag) {
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst>(instruction))
      instruction.setMetadata(llvm::LLVMContext::MD_tbaa, tag);
}

}  // namespace

llvm::Expected<std::unique_ptr<llvm::Module>> loadFastPaths(llvm::LLVMContext& context,
                                                            llvm::StringRef libraryDirectory) {
  std::string path = (libraryDirectory + "/fast_paths.bc").str();
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file) return llvm::createFileError(path, file.getError());
  auto module = llvm::parseBitcodeFile(**file, context);
  if (!module) return llvm::createFileError(path, module.takeError());

  AliasTags tags(context);
  for (llvm::Function& function : **module) {
    // The program's processor applies, not the one that the runtime was built for.
    for (const char* attribute : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(attribute);
    function.removeFnAttr(llvm::Attribute::NoInline);
    if (function.isDeclaration()) continue;
    if (llvm::is_contained(lateFunctions, function.getName())) {
      function.setName(latePrefix + function.getName());
    } else if (function.getName().ends_with("Existential")) {
      function.setLinkage(llvm::GlobalValue::InternalLinkage);  // It reads values too, so it has no one tag.
    } else {
      makeInlinable(function);
      tagAccesses(function, function.getName().ends_with("Access") ? tags.accessTracking() : tags.counts());
    }
  }
  for (llvm::GlobalVariable& global : (*module)->globals())
    global.setDSOLocal(global.getName().starts_with("apus_"));
  (*module)->getModuleFlagsMetadata()->eraseFromParent();
  return module;
}

void assumeSingleThreaded(llvm::Module& module) {
  llvm::GlobalVariable* flag = module.getNamedGlobal("__libc_single_threaded");
  flag->setInitializer(llvm::ConstantInt::get(flag->getValueType(), 1));
  flag->setConstant(true);
  flag->setLinkage(llvm::GlobalValue::PrivateLinkage);
}

bool countsOrAllocates(const llvm::Function& function) {
  llvm::StringRef name = function.getName();
  return llvm::is_contained(lateFunctions, name) || name.starts_with("outlined.") ||
         (function.hasFnAttribute(llvm::Attribute::AlwaysInline) &&
          (name.contains("_retain") || name.contains("_release")));
}

bool isLateFastPath(const llvm::Function& function) { return function.getName().starts_with(latePrefix); }

llvm::SmallVector<llvm::Function*> lateFastPaths(llvm::Module& module) {
  llvm::SmallVector<llvm::Function*> bodies;
  for (llvm::StringRef name : lateFunctions) bodies.push_back(module.getFunction((latePrefix + name).str()));
  return bodies;
}

void revealLateFastPaths(llvm::Module& module) {
  for (auto [name, body] : llvm::zip_equal(lateFunctions, lateFastPaths(module))) {
    makeInlinable(*body);
    if (llvm::Function* declaration = module.getFunction(name)) declaration->replaceAllUsesWith(body);
  }
}

}  // namespace apus
