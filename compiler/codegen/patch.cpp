#include "codegen/patch.h"

#include "codegen/partition.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ELFObjectFile.h"

namespace apus {
namespace {

/// LLVM makes a name unique by adding a full stop and a number. Returns the name before that.
StringRef withoutNumber(StringRef name) {
  auto [stem, number] = name.rsplit('.');
  return !number.empty() && llvm::all_of(number, llvm::isDigit) ? stem : name;
}

bool isMangled(StringRef name) { return name.starts_with("$s"); }

}  // namespace

BuiltSymbols::BuiltSymbols(ArrayRef<StringRef> objects) {
  for (StringRef bytes : objects) {
    auto file = llvm::cantFail(llvm::object::ELF64LEObjectFile::create({bytes, "cached"}));
    for (llvm::object::ELFSymbolRef symbol : file.symbols()) {
      if (symbol.getELFType() == llvm::ELF::STT_NOTYPE) continue;
      StringRef whole = llvm::cantFail(symbol.getName()), name = withoutNumber(whole);
      bool isRepeated = name != whole;
      if (!name.consume_back(sharedSuffix)) continue;
      if (isRepeated || withoutNumber(name) != name) repeated.insert(withoutNumber(name));
      names.insert(name);
    }
  }
}

bool bindToEarlierBuild(llvm::Module& module, const Patch& patch) {
  for (llvm::GlobalObject& global : module.global_objects()) {
    StringRef name = global.getName();
    if (!isMangled(name)) continue;
    bool isRepeated = withoutNumber(name) != name && module.getNamedValue(withoutNumber(name));
    if (isRepeated || patch.built.isAmbiguous(name)) return false;
  }
  for (sil::Function* source : patch.replacements)
    if (llvm::Function* function = module.getFunction(source->name)) shareWithOtherParts(*function);
  for (sil::Function* source : patch.kept) {
    llvm::Function* function = module.getFunction(source->name);
    if (!function) continue;
    if (!patch.built.contains(source->name) || patch.built.isAmbiguous(source->name)) return false;
    shareWithOtherParts(*function);
    function->deleteBody();
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration()) continue;
    if (!isMangled(variable.getName())) {
      // A second copy of a table does no harm, but one of a variable would.
      if (!variable.isConstant()) return false;
    } else if (patch.built.contains(variable.getName())) {
      shareWithOtherParts(variable);
      variable.setInitializer(nullptr);
    } else if (variable.isConstant()) {
      return false;  // What new metadata holds depends on the whole program.
    }
  }
  return true;
}

}  // namespace apus
