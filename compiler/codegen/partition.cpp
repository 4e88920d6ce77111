#include "codegen/partition.h"

#include "codegen/fast_paths.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace apus {
namespace {

/// In instructions. A part has a fixed cost of a few milliseconds.
constexpr size_t smallestSplitModule = 1500;
constexpr size_t largestUsualPart = 40'000;

/// A module that takes bodies from another, and gains a declaration of whatever they name.
class Part final : llvm::ValueMaterializer {
 public:
  explicit Part(llvm::Module& whole) : module(whole.getName(), whole.getContext()) {
    module.setTargetTriple(whole.getTargetTriple());
    module.setDataLayout(whole.getDataLayout());
    module.setPICLevel(whole.getPICLevel());
    module.setPIELevel(whole.getPIELevel());
  }

  void take(llvm::Function& function) {
    auto& own = *cast<llvm::Function>(mapper.mapConstant(function));
    own.stealArgumentListFrom(function);
    own.splice(own.end(), &function);
    for (llvm::Instruction& instruction : llvm::instructions(own))
      for (llvm::Use& use : instruction.operands())
        if (isa<llvm::Constant>(use) && !isa<llvm::ConstantData>(use)) use = mapper.mapValue(*use);
  }

  void copy(llvm::Function& function) {
    auto& own = *cast<llvm::Function>(mapper.mapConstant(function));
    for (auto [argument, ownArgument] : llvm::zip_equal(function.args(), own.args()))
      copies[&argument] = &ownArgument;
    SmallVector<llvm::ReturnInst*> returns;
    llvm::CloneFunctionBodyInto(own, function, copies, llvm::RF_NoModuleLevelChanges, returns, "", nullptr,
                                nullptr, this);
  }

  llvm::Module& complete() {
    while (!uninitialised.empty()) {
      auto [own, variable] = uninitialised.pop_back_val();
      own->setInitializer(mapper.mapConstant(*variable->getInitializer()));
    }
    return module;
  }

 private:
  llvm::Value* materialize(llvm::Value* value) override {
    if (auto* variable = dyn_cast<llvm::GlobalVariable>(value)) return declare(*variable);
    auto* function = dyn_cast<llvm::Function>(value);
    if (!function) return nullptr;
    shareWithOtherParts(*function);
    auto* own = llvm::Function::Create(function->getFunctionType(), function->getLinkage(),
                                       function->getName(), module);
    own->copyAttributesFrom(function);
    return own;
  }

  llvm::GlobalVariable* declare(llvm::GlobalVariable& variable) {
    // The address of a text or a table means nothing, so each part that uses one has its own.
    bool isCopied = variable.hasPrivateLinkage() && variable.isConstant();
    bool isSeen = variable.isConstant() && variable.hasInitializer();
    if (!isCopied) shareWithOtherParts(variable);
    auto linkage = isCopied ? llvm::GlobalValue::PrivateLinkage
                   : isSeen ? llvm::GlobalValue::AvailableExternallyLinkage
                            : llvm::GlobalValue::ExternalLinkage;
    auto* own = new llvm::GlobalVariable(module, variable.getValueType(), variable.isConstant(), linkage,
                                         nullptr, variable.getName());
    own->copyAttributesFrom(&variable);
    if (isCopied || isSeen) uninitialised.emplace_back(own, &variable);
    return own;
  }

  llvm::Module module;
  llvm::ValueToValueMapTy copies;
  llvm::ValueMapper mapper{copies, llvm::RF_NoModuleLevelChanges, nullptr, this};
  SmallVector<std::pair<llvm::GlobalVariable*, llvm::GlobalVariable*>> uninitialised;
};

/// Moves the bodies of `functions` to a new part. Only as bitcode can a module pass to another context.
OutputBytes splitOff(llvm::Module& module, ArrayRef<llvm::Function*> functions) {
  Part part(module);
  for (llvm::Function* function : functions) part.take(*function);
  for (llvm::Function* function : lateFastPaths(module)) part.copy(*function);
  OutputBytes bytes;
  llvm::BitcodeWriter writer(bytes);
  writer.writeModule(part.complete());
  writer.writeStrtab();
  return bytes;
}

/// Gives the biggest remaining function to the emptiest part.
std::vector<std::vector<llvm::Function*>> divide(llvm::Module& module) {
  std::multimap<size_t, llvm::Function*, std::greater<>> functions;
  for (llvm::Function& function : module)
    if (!function.isDeclaration() && !isLateFastPath(function))
      functions.emplace(function.getInstructionCount(), &function);
  size_t total = llvm::sum_of(llvm::make_first_range(functions), size_t{0});
  std::vector<size_t> loads(total < smallestSplitModule ? 1
                                                        : 2 * llvm::divideCeil(total, 2 * largestUsualPart));
  std::vector<std::vector<llvm::Function*>> parts(loads.size());
  for (auto [size, function] : functions) {
    size_t emptiest = llvm::min_element(loads) - loads.begin();
    loads[emptiest] += size;
    parts[emptiest].push_back(function);
  }
  return parts;
}

}  // namespace

void shareWithOtherParts(llvm::GlobalValue& global) {
  if (!global.hasLocalLinkage()) return;
  global.setLinkage(llvm::GlobalValue::ExternalLinkage);
  global.setVisibility(llvm::GlobalValue::HiddenVisibility);
  StringRef module = global.getParent()->getName();
  global.setName(global.getName() + (module == mainModuleName ? "" : module) + sharedSuffix);
}

void removeUnused(llvm::Module& module) {
  for (llvm::GlobalObject& global : llvm::make_early_inc_range(module.global_objects())) {
    if (!global.isDeclaration() && !global.hasPrivateLinkage()) continue;
    global.removeDeadConstantUsers();
    if (global.use_empty()) global.eraseFromParent();
  }
}

std::vector<OutputBytes> compileInParts(llvm::Module& module, CompilePart compile) {
  std::vector<std::vector<llvm::Function*>> parts = divide(module);
  llvm::erase_if(parts, [](const auto& part) { return part.empty(); });
  if (parts.size() < 2) return {compile(module)};
  std::vector<OutputBytes> outputs(parts.size());
  llvm::DefaultThreadPool threads;
  for (size_t index = 1; index < parts.size(); ++index) {
    outputs[index] = splitOff(module, parts[index]);
    threads.async([compile, &bytes = outputs[index]] {
      llvm::LLVMContext context;
      context.setDiscardValueNames(true);
      auto copy = llvm::parseBitcodeFile({bytes, mainModuleName}, context);
      if (!copy) internalError("invalid LLVM IR: " + llvm::toString(copy.takeError()));
      bytes = compile(**copy);
    });
  }
  removeUnused(module);
  outputs[0] = compile(module);
  threads.wait();
  return outputs;
}

}  // namespace apus
