// A whole program assumes that it knows every type and override, so when `apus repl` adds one, the whole
// program is compiled again and takes over from the last version. Three things survive in memory:
//
// - Variables. They are exported, so the dynamic linker binds every version to the first definition.
// - Metadata, which objects point to. It is bound likewise, and each version writes its own contents there,
//   since type ids and vtables change.
// - Code addresses, which closures hold. They are of stubs, which jump through a word kept as metadata is.

#include "codegen/reload.h"

#include "codegen/machine.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace apus {
namespace {

bool hasStableName(const llvm::GlobalValue& value) { return value.getName().starts_with("$s"); }

void bindToFirstDefinition(llvm::GlobalVariable& global) {
  global.setLinkage(llvm::GlobalValue::ExternalLinkage);
  global.setDSOLocal(false);
  global.setConstant(false);
}

/// A record that others point into by distance must stay in its own version.
bool isVariable(const llvm::GlobalVariable& global) {
  return !global.isConstant() && global.getInitializer()->isNullValue();
}

/// Metadata, or the word behind a stub.
bool isRewritten(const llvm::GlobalVariable& global) {
  return global.getName().ends_with("Mf") || global.getName().ends_with(".current");
}

void importFromHost(llvm::GlobalValue& value) {
  value.setDSOLocal(false);
  // A descriptor holds its distance from a function, which must then be near.
  auto isDistance = [](llvm::Use& use) { return isa<llvm::ConstantExpr>(use.getUser()); };
  if (isa<llvm::Function>(value) && llvm::any_of(value.uses(), isDistance))
    value.replaceUsesWithIf(llvm::DSOLocalEquivalent::get(&value), isDistance);
}

void takeAddressOfStub(llvm::Function& function) {
  auto storesAddress = [](llvm::Use& use) {
    auto* call = dyn_cast<llvm::CallBase>(use.getUser());
    return !isa<llvm::ConstantAggregate, llvm::ConstantExpr>(use.getUser()) &&
           !(call && call->isCallee(&use));
  };
  if (llvm::none_of(function.uses(), storesAddress)) return;
  llvm::Module& module = *function.getParent();
  auto* stub =
      llvm::Function::Create(function.getFunctionType(), llvm::GlobalValue::InternalLinkage, "stub", module);
  stub->copyAttributesFrom(&function);
  function.replaceUsesWithIf(stub, storesAddress);

  auto* current = new llvm::GlobalVariable(module, function.getType(), /*isConstant=*/true,
                                           llvm::GlobalValue::InternalLinkage, &function,
                                           function.getName() + ".current");
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", stub));
  SmallVector<llvm::Value*> arguments(llvm::make_pointer_range(stub->args()));
  llvm::CallInst* call = builder.CreateCall(function.getFunctionType(),
                                            builder.CreateLoad(function.getType(), current), arguments);
  call->setAttributes(function.getAttributes());
  call->setCallingConv(function.getCallingConv());
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
}

void makeResumable(llvm::Module& module) {
  llvm::Function* main = module.getFunction("main");
  main->setName("apus_resume");
  for (llvm::GlobalValue& value : module.global_values())
    if (value.isDeclaration()) importFromHost(value);
  for (llvm::Function& function : module)
    if (!function.isDeclaration() && hasStableName(function)) takeAddressOfStub(function);

  llvm::IRBuilder<> builder(&main->getEntryBlock(), main->getEntryBlock().begin());
  for (llvm::GlobalVariable& global : module.globals()) {
    if (global.isDeclaration() || !hasStableName(global) || !(isRewritten(global) || isVariable(global)))
      continue;
    if (isRewritten(global)) {
      auto* contents = new llvm::GlobalVariable(module, global.getValueType(), /*isConstant=*/true,
                                                llvm::GlobalValue::PrivateLinkage, global.getInitializer());
      builder.CreateMemCpy(&global, {}, contents, {},
                           module.getDataLayout().getTypeAllocSize(global.getValueType()));
    }
    bindToFirstDefinition(global);
  }
}

}  // namespace

llvm::Expected<OutputBytes> makeResumable(StringRef bitcode, const CodegenOptions& options) {
  auto machine = createTargetMachine(options);
  if (!machine) return machine.takeError();
  llvm::LLVMContext context;
  auto module = llvm::parseBitcodeFile(llvm::MemoryBufferRef(bitcode, "main"), context);
  if (!module) return module.takeError();
  makeResumable(**module);
  return writeModule(**module, **machine, CodegenOptions::Output::Object);
}

}  // namespace apus
