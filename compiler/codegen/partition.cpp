#include "codegen/partition.h"

#include "codegen/fast_paths.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ThreadPool.h"

namespace apus {
namespace {

/// In instructions. A part has a fixed cost of a few milliseconds.
constexpr size_t smallestSplitModule = 1500;
constexpr size_t largestUsualPart = 40'000;
constexpr size_t mostParts = 16;

/// The part that defines each function, by its position in the module.
using Owners = std::vector<unsigned>;

/// Gives the biggest remaining function to the emptiest part.
Owners balance(ArrayRef<size_t> sizes, size_t partCount) {
  auto order = llvm::to_vector(llvm::seq(sizes.size()));
  llvm::sort(order, [&](size_t a, size_t b) { return std::pair(sizes[a], a) > std::pair(sizes[b], b); });
  Owners owners(sizes.size());
  std::vector<size_t> loads(partCount);
  for (size_t position : order) {
    owners[position] = llvm::min_element(loads) - loads.begin();
    loads[owners[position]] += sizes[position];
  }
  return owners;
}

/// Text and tables whose address means nothing stay private, and each part that uses one has its own.
void makeVisibleToOtherParts(llvm::Module& module) {
  for (llvm::GlobalObject& global : module.global_objects()) {
    if (!global.hasInternalLinkage()) continue;
    global.setLinkage(llvm::GlobalValue::ExternalLinkage);
    global.setVisibility(llvm::GlobalValue::HiddenVisibility);
    global.setName(global.getName() + ".local");  // No other object can have such a name.
  }
}

void keepOnly(llvm::Module& module, const Owners& owners, unsigned part) {
  for (auto [function, owner] : llvm::zip(module, owners))
    if (owner != part && !isLateFastPath(function)) function.deleteBody();
  llvm::cantFail(module.materializeAll());
  for (llvm::GlobalVariable& global : llvm::make_early_inc_range(module.globals())) {
    if (part != 0 && global.hasExternalLinkage() && global.hasInitializer()) {
      if (global.isConstant())
        global.setLinkage(llvm::GlobalValue::AvailableExternallyLinkage);
      else
        global.setInitializer(nullptr);
    }
    global.removeDeadConstantUsers();
    if (global.hasPrivateLinkage() && global.use_empty()) global.eraseFromParent();
  }
}

}  // namespace

std::vector<OutputBytes> compileInParts(llvm::Module& module, bool canSplit,
                                        function_ref<OutputBytes(llvm::Module&)> compile) {
  std::vector<size_t> sizes;
  for (llvm::Function& function : module) sizes.push_back(function.getInstructionCount());
  size_t total = llvm::sum_of(sizes);
  if (!canSplit || total < smallestSplitModule) return {compile(module)};

  std::vector<OutputBytes> outputs(
      std::clamp<size_t>(llvm::PowerOf2Ceil(total / largestUsualPart), 2, mostParts));
  Owners owners = balance(sizes, outputs.size());
  makeVisibleToOtherParts(module);
  OutputBytes bitcode;
  llvm::BitcodeWriter writer(bitcode);
  writer.writeModule(module);
  writer.writeStrtab();

  llvm::DefaultThreadPool threads;
  for (unsigned part = 1; part < outputs.size(); ++part) {
    threads.async([&, part] {
      llvm::LLVMContext context;
      context.setDiscardValueNames(true);
      auto copy = llvm::cantFail(llvm::getLazyBitcodeModule({bitcode, "main"}, context));
      keepOnly(*copy, owners, part);
      outputs[part] = compile(*copy);
    });
  }
  keepOnly(module, owners, 0);
  outputs[0] = compile(module);
  threads.wait();
  return outputs;
}

}  // namespace apus
