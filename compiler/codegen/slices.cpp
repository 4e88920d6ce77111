#include "codegen/slices.h"

#include "codegen/partition.h"
#include "sil/symbol.h"

namespace apus {

bool showsNames(const CodegenOptions& options) {
  return options.output != CodegenOptions::Output::ObjectsToLink || options.isIncremental;
}

std::string plainSymbolOf(Sema& sema, sil::Function& function, const CodegenOptions& options) {
  auto guard = sema.types.lock();
  Decl* decl = function.ref.decl;
  if (!decl || !isInLibrary(*decl) || function.isExported || showsNames(options))
    return sil::symbolName(sema, function).str();
  // Mangling is costly, and this is enough to read a profile by.
  NominalDecl* owner = decl->isMember() ? sema.nominalOf(decl->parent) : nullptr;
  return ((owner ? owner->name : decl->file->module->name).text() + "." + decl->name.text()).str();
}

Slices::Slices(Sema& sema, sil::Program& program, const CodegenOptions& options, bool mayCut) {
  if (mayCut) cut(sema, program, options);
  if (count() > 0) nameSharedFunctions(sema, program, options);
}

void Slices::cut(Sema& sema, sil::Program& program, const CodegenOptions& options) {
  // In SIL values, of which the quick back end takes some two thousand a millisecond. Verified builds are cut
  // early, to find faults.
  const size_t smallestCutProgram = options.verifyEachPass ? 2000 : 30'000;
  constexpr size_t largestSlice = 100'000;
  constexpr size_t slownessOfLLVM = 8;

  std::vector<std::pair<sil::Function*, size_t>> costs;
  size_t total = 0;
  for (auto& function : program.functions) {
    if (!function->isDefined() || function.get() == program.main) continue;
    bool goesToLLVM =
        !options.allowsQuickCode() || (options.debugInfo && !sema.context.sources.isInLibrary(function->loc));
    total +=
        costs.emplace_back(function.get(), function->valueCount * (goesToLLVM ? slownessOfLLVM : 1)).second;
  }
  if (total < smallestCutProgram) return;

  // A function is near those that it calls, so runs of them need few shared symbols.
  size_t slices = 2 * llvm::divideCeil(total, 2 * largestSlice), done = 0;
  members.resize(1 + slices);
  for (auto [function, cost] : costs) {
    unsigned slice = 1 + std::min(done * slices / total, slices - 1);
    members[slice].push_back(function);
    places[function].slice = slice;
    done += cost;
  }
}

void Slices::nameSharedFunctions(Sema& sema, sil::Program& program, const CodegenOptions& options) {
  llvm::StringMap<unsigned> uses;
  auto share = [&](sil::Function* function, unsigned user) {
    auto place = places.find(function);
    if (place == places.end() || place->second.slice == user || !place->second.symbol.empty() ||
        function->isExported)
      return;
    std::string symbol = plainSymbolOf(sema, *function, options);
    if (unsigned earlier = uses[symbol]++) symbol += message(".{0}", earlier);
    place->second.symbol = symbols.copyText(symbol.append(sharedSuffix));
  };
  for (auto& function : program.functions) {
    // Local declarations are numbered as they are first mangled, which must not be left to the threads.
    if (function->ref && !isInLibrary(*function->ref.decl) && !function->isExternal)
      sil::symbolName(sema, *function);
    if (options.isIncremental) share(function.get(), main);
    unsigned user = ownerOf(*function);
    function->blocks.forEachNamed([&](sil::Body::Named named) { share(named.function, user); });
  }
  program.forEachInTables([&](sil::Function* function) { share(function, main); });
}

}  // namespace apus
