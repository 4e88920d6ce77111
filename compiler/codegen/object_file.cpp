#include "codegen/object_file.h"

#include "llvm/IR/Constants.h"
#include "llvm/Support/ModRef.h"

namespace apus {
namespace {

using llvm::Attribute;

enum class Effects : uint8_t { Any, Allocates, Frees, Traps };

struct RuntimeFunction {
  llvm::StringRef symbol;
  llvm::StringRef signature;
  Effects effects;
};

constexpr RuntimeFunction runtimeTable[] = {
#define APUS_RUNTIME(Name, symbol, signature, effects) {symbol, signature, Effects::effects},
#include "codegen/runtime_functions.def"
};

llvm::Type* typeForLetter(llvm::LLVMContext& context, char letter) {
  switch (letter) {
    case 'v': return llvm::Type::getVoidTy(context);
    case 'b': return llvm::Type::getInt1Ty(context);
    case 'i': return llvm::Type::getInt32Ty(context);
    case 'w': return llvm::Type::getInt64Ty(context);
    default: return llvm::PointerType::get(context, 0);
  }
}

void describeEffects(llvm::Function& function, Effects effects) {
  switch (effects) {
    case Effects::Any: break;
    case Effects::Allocates:
      function.addRetAttr(Attribute::NoAlias);
      function.addRetAttr(Attribute::NonNull);
      function.setMemoryEffects(llvm::MemoryEffects::inaccessibleMemOnly());
      function.setWillReturn();
      break;
    case Effects::Frees:
      function.setMemoryEffects(llvm::MemoryEffects::inaccessibleOrArgMemOnly());
      function.setWillReturn();
      break;
    case Effects::Traps:
      // It reads nothing that the program writes, so a check does not force stores out of a loop.
      function.setMemoryEffects(llvm::MemoryEffects::inaccessibleMemOnly());
      function.setDoesNotReturn();
      function.addFnAttr(Attribute::Cold);
      break;
  }
}

}  // namespace

ObjectFile::ObjectFile(llvm::Module& module, const CodegenOptions& options)
    : module(module),
      context(module.getContext()),
      options(options),
      tags(context),
      shapes(context, tags),
      pointerType(llvm::PointerType::get(context, 0)),
      wordType(llvm::Type::getInt64Ty(context)),
      anyValueTag(tags.anyValue()) {
  llvm::AttrBuilder attributes(context);
  attributes.addAttribute(Attribute::NoUnwind);
  attributes.addUWTableAttr(llvm::UWTableKind::Sync);
  attributes.addAttribute("probe-stack", "inline-asm");
  if (options.optLevel == OptLevel::Size) attributes.addAttribute(Attribute::OptimizeForSize);
  if (options.isOptimising() && options.cpu.empty()) attributes.addAttribute("tune-cpu", "generic");
  functionAttributes = llvm::AttributeList::get(context, llvm::AttributeList::FunctionIndex, attributes);
}

llvm::Function* ObjectFile::createFunction(llvm::FunctionType* type, const llvm::Twine& name) {
  llvm::Function* function = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, name, module);
  function->setAttributes(functionAttributes);
  return function;
}

llvm::Function* ObjectFile::declareExternal(llvm::FunctionType* type, llvm::StringRef name) {
  if (llvm::Function* function = module.getFunction(name)) return function;
  llvm::Function* function = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, name, module);
  function->setDoesNotThrow();
  for (const RuntimeFunction& entry : runtimeTable)
    if (entry.symbol == name) describeEffects(*function, entry.effects);
  return function;
}

llvm::Function* ObjectFile::runtime(Runtime function) {
  llvm::Function*& declaration = runtimeFunctions[static_cast<size_t>(function)];
  if (declaration) return declaration;
  const RuntimeFunction& entry = runtimeTable[static_cast<size_t>(function)];
  llvm::SmallVector<llvm::Type*> parameters;
  for (char letter : entry.signature.drop_front()) parameters.push_back(typeForLetter(context, letter));
  auto* type = llvm::FunctionType::get(typeForLetter(context, entry.signature[0]), parameters, false);
  declaration = declareExternal(type, entry.symbol);
  declaration->setDSOLocal(true);
  return declaration;
}

llvm::GlobalVariable* ObjectFile::createGlobal(llvm::Type* type, const llvm::Twine& name,
                                               uint64_t alignment) {
  auto* global =
      new llvm::GlobalVariable(module, type, /*isConstant=*/false, llvm::GlobalValue::InternalLinkage,
                               llvm::Constant::getNullValue(type), name);
  global->setAlignment(llvm::Align(alignment));
  return global;
}

llvm::Constant* ObjectFile::text(llvm::StringRef bytes) {
  llvm::Constant*& known = texts[bytes];
  if (known) return known;
  llvm::Constant* contents = llvm::ConstantDataArray::getString(context, bytes);
  auto* global = new llvm::GlobalVariable(module, contents->getType(), /*isConstant=*/true,
                                          llvm::GlobalValue::PrivateLinkage, contents, "text");
  global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  global->setAlignment(llvm::Align(1));
  return known = global;
}

llvm::Constant* ObjectFile::emptyStorage() {
  llvm::GlobalVariable* storage =
      module.getOrInsertGlobal("apus_emptyStorage", llvm::ArrayType::get(wordType, 8));
  storage->setDSOLocal(true);
  return storage;
}

llvm::Constant* ObjectFile::offset(llvm::Constant* base, int64_t bytes) const {
  return llvm::ConstantExpr::getGetElementPtr(llvm::Type::getInt8Ty(context), base,
                                              llvm::ConstantInt::getSigned(wordType, bytes));
}

}  // namespace apus
