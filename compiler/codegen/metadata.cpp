#include "codegen/metadata.h"

#include "../../runtime/abi.h"
#include "codegen/generator.h"
#include "codegen/value_builder.h"
#include "sil/symbol.h"

namespace apus {
namespace {

enum class MetadataKind : uint16_t {
  Class = 0,
  Struct = 0x200,
  Enum = 0x201,
  Optional = 0x202,
  Opaque = 0x300,
  Tuple = 0x301,
  Function = 0x302,
  Existential = 0x303,
  Metatype = 0x304,
  ExistentialMetatype = 0x306,
  Cell = 0x400,
};

/// The type id, the layout string, a heap object's destructor, and the value witnesses.
constexpr unsigned wordsBeforeAddressPoint = -typeIdOffset / static_cast<int>(wordSize);
constexpr uint32_t classUsesSwiftCounting = 2;
constexpr uint32_t classAddressPoint = 24;
constexpr uint32_t functionThrows = 1 << 24;
constexpr uint32_t functionEscapes = 1 << 26;
constexpr unsigned valueWitnessFunctions = 8;

MetadataKind kindOf(TypeContext& types, Type type) {
  switch (type->kind) {
    case TypeKind::Nominal:
      if (types.is(type, Known::Optional)) return MetadataKind::Optional;
      if (type->nominal()->isClass()) return MetadataKind::Class;
      return type->nominal()->isEnum() ? MetadataKind::Enum : MetadataKind::Struct;
    case TypeKind::Tuple: return MetadataKind::Tuple;
    case TypeKind::Function: return MetadataKind::Function;
    case TypeKind::Existential: return MetadataKind::Existential;
    case TypeKind::Metatype: return MetadataKind::Metatype;
    case TypeKind::ExistentialMetatype: return MetadataKind::ExistentialMetatype;
    default: return MetadataKind::Opaque;
  }
}

}  // namespace

llvm::Constant* Metadata::word(uint64_t value) {
  ObjectFile& file = generator.file;
  return llvm::ConstantExpr::getIntToPtr(llvm::ConstantInt::get(file.wordType, value), file.pointerType);
}

llvm::Constant* Metadata::arrayOf(ArrayRef<llvm::Constant*> words) {
  return llvm::ConstantArray::get(llvm::ArrayType::get(generator.file.pointerType, words.size()), words);
}

llvm::GlobalVariable* Metadata::createRecord(ArrayRef<llvm::Constant*> words, const llvm::Twine& name) {
  llvm::Constant* contents = arrayOf(words);
  llvm::GlobalVariable* record = generator.file.createGlobal(contents->getType(), name, wordSize);
  record->setInitializer(contents);
  // A program that can read a record can also write to it, as it could under swiftc.
  record->setConstant(!generator.program.readsMetadata);
  return record;
}

const sil::RuntimeType* Metadata::runtimeType(Type type) const {
  auto found = generator.program.runtimeTypes.find(type);
  return found == generator.program.runtimeTypes.end() ? nullptr : &found->second;
}

llvm::Constant* Metadata::of(Type type) {
  if (llvm::Constant* known = records.lookup(type)) return known;
  // It is made before its contents, which may lead back to it.
  bool isNamed = generator.showsNames() || generator.options.debugInfo;
  llvm::GlobalVariable* record =
      createRecord({}, isNamed ? sil::typeSymbol(generator.sema, type, "Mf") : "metadata");
  llvm::Constant* addressPoint = records[type] =
      generator.file.offset(record, wordsBeforeAddressPoint * wordSize);

  const sil::RuntimeType* runtime = runtimeType(type);
  MetadataKind kind = kindOf(generator.types, type);
  Words words = {word(runtime ? runtime->id : UINT32_MAX), word(0),
                 generator.function(runtime ? runtime->deallocator : nullptr), valueWitnesses(type),
                 word(static_cast<uint64_t>(kind))};
  if (kind == MetadataKind::Class)
    appendClass(words, type);
  else if (generator.program.readsMetadata)
    type->nominal() ? appendValueType(words, type) : appendStructuralType(words, type);
  record->replaceInitializer(arrayOf(words));
  return addressPoint;
}

void Metadata::appendClass(Words& words, Type type) {
  SmallVector<ClassMembers, 2> members = membersOf(type);
  const Layout& instance = generator.layouts.instanceOf(type);
  Type superclass = generator.types.superclassOf(type);
  words.append({superclass ? of(superclass) : word(0), halves(classUsesSwiftCounting, 0),
                halves(instance.size, instance.alignment - 1),
                halves(classAddressPoint + members.back().end * wordSize, classAddressPoint),
                descriptor(type), word(0)});

  for (const ClassMembers& each : members) {
    for (Type argument : each.type->children)
      words.push_back(generator.program.readsMetadata ? of(argument) : word(0));
    for (FieldLayout field : generator.layouts.instanceOf(each.type).fields)
      words.push_back(word(field.offset));
    for (unsigned index = each.inheritedMethods; words.size() < wordsBeforeAddressPoint + each.end; ++index)
      words.push_back(vtableEntry(type, index));
  }
}

void Metadata::appendValueType(Words& words, Type type) {
  words.push_back(descriptor(type));
  for (Type argument : type->children) words.push_back(of(argument));
  ArrayRef<FieldLayout> fields = generator.layouts.of(type).fields;
  for (size_t index = 0; index < fields.size(); index += 2)
    words.push_back(halves(fields[index].offset, index + 1 < fields.size() ? fields[index + 1].offset : 0));
}

void Metadata::appendStructuralType(Words& words, Type type) {
  if (const auto* tuple = dyn_cast<TupleType>(type)) {
    std::string labels;
    for (Name label : tuple->labels) labels += message("{0} ", label);
    bool hasLabels = labels.size() > tuple->labels.size();
    words.append({word(type->children.size()), hasLabels ? generator.file.text(labels) : word(0)});
    for (auto [element, field] : llvm::zip_equal(type->children, generator.layouts.of(type).fields))
      words.append({of(element), word(field.offset)});
  } else if (const auto* function = dyn_cast<FunctionType>(type)) {
    words.push_back(
        word(function->params().size() | functionEscapes | (function->traits.throws ? functionThrows : 0)));
    words.push_back(of(function->result()));
    for (Type param : function->params()) words.push_back(of(param));
  } else if (type->isAnyMetatype()) {
    words.push_back(of(type->children[0]));
  }
}

llvm::Constant* Metadata::valueWitnesses(Type type) {
  const Shape& shape = generator.shapeOf(type);
  const Layout& layout = shape.layout;
  uint32_t flags = (layout.alignment - 1) | (layout.isTrivial ? 0 : abi::witnessesNotTrivial) |
                   (layout.fitsExistentialBuffer() ? 0 : abi::witnessesNotInline);
  if (llvm::Constant* known = valueWitnessTables.lookup(&layout)) return known;

  Words words(valueWitnessFunctions, word(0));
  if (!layout.isTrivial && layout.fitsExistentialBuffer()) {
    words[1] = countingWitness(shape, Counting::Release);
    words[2] = countingWitness(shape, Counting::Retain);
  }
  words.append({word(layout.size), word(layout.stride()), halves(flags, layout.extraInhabitants.count)});
  return valueWitnessTables[&layout] = createRecord(words, "value_witnesses");
}

/// `destroy(value)`, or `initializeWithCopy(to, from)`.
llvm::Constant* Metadata::countingWitness(const Shape& shape, Counting counting) {
  ObjectFile& file = generator.file;
  bool copies = counting == Counting::Retain;
  SmallVector<llvm::Type*, 2> parameters(copies ? 2 : 1, file.pointerType);
  llvm::Function* function = file.createFunction(llvm::FunctionType::get(file.pointerType, parameters, false),
                                                 copies ? "witness.copy" : "witness.destroy");
  ValueBuilder builder(file, function);
  Parts value = builder.view(shape, {function->getArg(parameters.size() - 1)});
  if (copies) builder.store(shape, value, {function->getArg(0)});
  builder.count(counting, shape, value);
  builder.CreateRet(function->getArg(0));
  return function;
}

const Cell& Metadata::cell(ArrayRef<Type> contents) {
  // A tuple of one is its element, so the list is marked to keep it apart from that element's own fields.
  SmallVector<Type> key(contents);
  key.push_back(generator.types.voidType());
  std::unique_ptr<Cell>& known = cells[generator.types.tuple(key)];
  if (known) return *known;
  known = std::make_unique<Cell>(generator.layouts.cellOf(contents));
  llvm::GlobalVariable* record =
      createRecord({cellDestructor(known->layout), word(0), word(static_cast<uint64_t>(MetadataKind::Cell))},
                   "cell_metadata");
  known->metadata = generator.file.offset(record, -abi::destructorOffset);
  return *known;
}

const Cell& Metadata::errorBox(Type type) {
  return cell({generator.types.rawPointer(), generator.types.rawPointer(), type});
}

llvm::Function* Metadata::cellDestructor(const Layout& layout) {
  ObjectFile& file = generator.file;
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(file.context), {file.pointerType}, false);
  ValueBuilder builder(file, file.createFunction(type, "cell.destroy"));
  llvm::Value* cell = builder.function->getArg(0);
  for (auto [field, offset] : layout.fields)
    builder.destroy(file.shapes.of(*field), {builder.offset(cell, offset)});
  builder.deallocate(cell, &layout);
  builder.CreateRetVoid();
  return builder.function;
}

}  // namespace apus
