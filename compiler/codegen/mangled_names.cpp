// The names by which descriptors refer to types. As in swiftc's, the byte 1 and a distance stand for a type's
// descriptor. The word before a name says what it resolves to: see runtime/mangled_names.cpp.
#include <variant>

#include "codegen/generator.h"
#include "sil/symbol.h"

namespace apus {
namespace {

/// Text, or a reference to the descriptor of a type.
using NamePart = std::variant<std::string, Type>;

class NameWriter {
 public:
  explicit NameWriter(Sema& sema) : sema(sema) {}

  /// Returns false for a type whose parts would have to refer to each other.
  bool add(Type type) {
    if (const auto* storage = dyn_cast<ReferenceStorageType>(type))
      return add(storage->inner()) && addText(StringRef(spelling(type)).take_back(2));
    if (Type wrapped = type->children.empty() ? nullptr : sema.types.optionalWrapped(type))
      return add(wrapped) && addText("Sg");
    if (isa<GenericParamType>(type)) return addText(spelling(type));
    NominalDecl* nominal = type->nominal();
    if (!nominal || (nominal->parent && !type->children.empty())) return false;
    // The commonest of the library's types have a letter of their own.
    std::string name = spelling(sema.types.nominal(*nominal, {}));
    name.size() == 2 ? parts.emplace_back(name) : parts.emplace_back(type);
    if (type->children.empty()) return true;
    return addText("y") && llvm::all_of(type->children, [&](Type each) { return add(each); }) && addText("G");
  }

  std::string spelling(Type type) { return sil::typeSymbol(sema, type, "").substr(2); }

  SmallVector<NamePart> parts;

 private:
  bool addText(StringRef text) { return parts.emplace_back(text.str()), true; }

  Sema& sema;
};

}  // namespace

llvm::Constant* Metadata::mangledName(Type type, Type user) {
  if (!type) return nullptr;
  NameWriter writer(generator.sema);
  auto isReference = [](const NamePart& part) { return std::holds_alternative<Type>(part); };
  if (!writer.add(type) || llvm::none_of(writer.parts, isReference)) writer.parts = {writer.spelling(type)};

  while (isa<ReferenceStorageType>(type)) type = type->children[0];
  llvm::Constant* meaning = word(0);
  if (const auto* param = dyn_cast<GenericParamType>(type))
    meaning = word(param->index + 1);
  else if (user && !isInLibrary(*user->nominal()) && !type->contains(TypeKind::GenericParam))
    meaning = of(generator.types.reveal(type));

  ObjectFile& file = generator.file;
  llvm::GlobalVariable* record = file.createGlobal(file.wordType, "mangled_name", wordSize);
  SmallVector<llvm::Constant*> fields{meaning};
  uint64_t size = wordSize;
  auto addBytes = [&](StringRef bytes) {
    fields.push_back(llvm::ConstantDataArray::getString(file.context, bytes, /*AddNull=*/false));
    size += bytes.size();
  };
  for (const NamePart& part : writer.parts) {
    addBytes(isReference(part) ? "\1" : std::get<std::string>(part));
    if (!isReference(part)) continue;
    Type named = std::get<Type>(part);
    if (user) named = generator.types.reveal(generator.types.substitute(named, user->children));
    fields.push_back(distance(descriptor(*named->nominal(), named), file.offset(record, size)));
    size += sizeof(int32_t);
  }
  addBytes({"", 1});
  record->replaceInitializer(llvm::ConstantStruct::getAnon(fields, /*Packed=*/true));
  return file.offset(record, wordSize);
}

}  // namespace apus
