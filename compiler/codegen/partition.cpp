#include "codegen/partition.h"

#include "codegen/fast_paths.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace apus {
namespace {

/// In instructions. A part has a fixed cost of a few milliseconds.
constexpr size_t smallestSplitModule = 1500;
constexpr size_t largestUsualPart = 40'000;

/// A module that takes bodies from another, and gains a declaration of whatever they name.
class Part final : llvm::ValueMaterializer {
 public:
  Part(llvm::Module& whole, bool isOptimising)
      : module(whole.getName(), whole.getContext()), isOptimising(isOptimising) {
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
    bool isSeen = isOptimising && variable.isConstant() && variable.hasInitializer();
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
  bool isOptimising;
  llvm::ValueToValueMapTy copies;
  llvm::ValueMapper mapper{copies, llvm::RF_NoModuleLevelChanges, nullptr, this};
  SmallVector<std::pair<llvm::GlobalVariable*, llvm::GlobalVariable*>> uninitialised;
};

void removeUnused(llvm::Module& module) {
  for (llvm::GlobalObject& global : llvm::make_early_inc_range(module.global_objects())) {
    if (!global.isDeclaration() && !global.hasPrivateLinkage()) continue;
    global.removeDeadConstantUsers();
    if (global.use_empty()) global.eraseFromParent();
  }
}

/// A definition that a later increment links beside these then takes their place.
void makeReplaceable(llvm::Module& module) {
  for (llvm::GlobalObject& global : module.global_objects()) {
    if (global.isDeclaration() || global.hasPrivateLinkage()) continue;
    shareWithOtherParts(global);
    if (isa<llvm::Function>(global)) global.setLinkage(llvm::GlobalValue::WeakAnyLinkage);
  }
}

}  // namespace

void shareWithOtherParts(llvm::GlobalValue& global) {
  if (!global.hasLocalLinkage()) return;
  global.setLinkage(llvm::GlobalValue::ExternalLinkage);
  global.setVisibility(llvm::GlobalValue::HiddenVisibility);
  global.setName(global.getName() + sharedSuffix);
}

Partition::Partition(llvm::Module& module, const CodegenOptions& options, bool maySplit, Compile compile)
    // Debuggers expect a variable to be described once, so `-g` keeps together all that it describes.
    : module(module),
      options(options),
      compile(std::move(compile)),
      mayDivide(maySplit && !options.debugInfo) {
  if (maySplit && !options.isOptimising() && options.cpu.empty() && module.getTargetTriple().isX86())
    quickObject.emplace();
}

bool Partition::compileQuickly(llvm::Function& function) {
  if (!quickObject) return false;
  if (options.verifyEachPass && !function.getSubprogram() && llvm::verifyFunction(function, &llvm::errs()))
    internalError("invalid LLVM IR in " + function.getName());
  return quickObject->take(function);
}

void Partition::splitOff(ArrayRef<llvm::Function*> functions) {
  Part part(module, options.isOptimising());
  for (llvm::Function* function : functions) part.take(*function);
  if (options.isOptimising())
    for (llvm::Function* function : lateFastPaths(module)) part.copy(*function);
  if (options.isIncremental) makeReplaceable(part.complete());

  // Only as bitcode can a module pass to another context. It becomes the object in place.
  OutputBytes& bytes = outputs.emplace_back();
  llvm::BitcodeWriter writer(bytes);
  writer.writeModule(part.complete());
  writer.writeStrtab();
  threads.async([this, &bytes] {
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    auto copy = llvm::parseBitcodeFile({bytes, "main"}, context);
    if (!copy) internalError("invalid LLVM IR: " + llvm::toString(copy.takeError()));
    bytes = compile(**copy);
  });
}

void Partition::offer(llvm::Function& function) {
  // A coroutine waits to be split, which LLVM does only if it can see that the function may be called.
  if (quickObject && function.isPresplitCoroutine()) return shareWithOtherParts(function);
  if (options.isOptimising() || compileQuickly(function) || !mayDivide) return;
  offered.push_back(&function);
  offeredSize += function.getInstructionCount();
  // The first parts are small, so that another core soon has work.
  if (offeredSize < std::min(largestUsualPart, smallestSplitModule * (outputs.size() + 1))) return;
  splitOff(std::exchange(offered, {}));
  offeredSize = 0;
}

void Partition::divide() {
  std::multimap<size_t, llvm::Function*, std::greater<>> functions;
  for (llvm::Function& function : module)
    if (!function.isDeclaration() && !isLateFastPath(function))
      functions.emplace(function.getInstructionCount(), &function);
  size_t total = llvm::sum_of(llvm::make_first_range(functions), size_t{0});
  if (!mayDivide || total < smallestSplitModule) return;

  // Gives the biggest remaining function to the emptiest part.
  std::vector<size_t> loads(2 * llvm::divideCeil(total, 2 * largestUsualPart));
  std::vector<std::vector<llvm::Function*>> parts(loads.size());
  for (auto [size, function] : functions) {
    size_t emptiest = llvm::min_element(loads) - loads.begin();
    loads[emptiest] += size;
    parts[emptiest].push_back(function);
  }
  for (ArrayRef<llvm::Function*> part : llvm::drop_begin(parts))
    if (!part.empty()) splitOff(part);
}

std::vector<OutputBytes> Partition::finish() {
  std::vector<OutputBytes> objects;
  if (quickObject) {
    // What remains is the parts of coroutines, and helpers such as forwarders.
    for (llvm::Function& function : module)
      if (!function.isDeclaration()) compileQuickly(function);
    objects.push_back(quickObject->finish(options.isIncremental));
  }
  if (!outputs.empty() || quickObject) removeUnused(module);
  if (options.isIncremental) makeReplaceable(module);
  objects.push_back(compile(module));
  threads.wait();
  std::ranges::move(outputs, std::back_inserter(objects));
  return objects;
}

}  // namespace apus
