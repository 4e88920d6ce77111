#include "codegen/metadata.h"

#include "../../runtime/abi.h"
#include "codegen/generator.h"
#include "codegen/value_builder.h"
#include "sil/symbol.h"

namespace apus {

Metadata::Metadata(Generator& generator) : generator(generator), rows(generator.lowering, generator.layouts) {
  generator.file.movesCounts = generator.facts.movesCounts;
}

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
  if (generator.isSlice())
    return records[type] =
               generator.import("metadata", [type](Generator& main) { return main.metadata.of(type); });
  // It is made before its contents, which may lead back to it.
  bool isNamed = showsNames(generator.options) || generator.options.debugInfo;
  llvm::GlobalVariable* record =
      createRecord({}, isNamed ? sil::typeSymbol(generator.sema, type, "Mf") : "metadata");
  llvm::Constant* addressPoint = records[type] = generator.file.offset(record, -typeIdOffset);

  if (generator.debugInfo && runtimeType(type)) generator.debugInfo->addRuntimeType(*runtimeType(type));

  Words words;
  std::optional<uint32_t> lowHalf;
  for (const MetadataRow& row : rows.of(type, generator.program.readsMetadata)) {
    if (row.size == wordSize) {
      words.push_back(contentsOf(row, type));
    } else if (lowHalf) {
      words.back() = halves(*std::exchange(lowHalf, std::nullopt), row.number);
    } else {
      words.push_back(word(*(lowHalf = row.number)));
    }
  }
  record->replaceInitializer(arrayOf(words));
  return addressPoint;
}

llvm::Constant* Metadata::contentsOf(const MetadataRow& row, Type type) {
  using Holds = MetadataRow::Holds;
  const sil::RuntimeType* runtime = runtimeType(type);
  bool isRead = generator.program.readsMetadata;
  switch (row.holds) {
    case Holds::Number:
    case Holds::Flags: return word(row.number);
    case Holds::TypeId: return word(runtime ? runtime->id : UINT32_MAX);
    case Holds::ValueWitnesses: return valueWitnesses(type);
    case Holds::Method: return vtableEntry(type, row.number, row.member);
    case Holds::WitnessTable: return witnessTable(row.type, *cast<NominalDecl>(row.decl));
    case Holds::Descriptor: return isRead ? descriptor(*row.decl, type) : word(0);
    case Holds::Metadata:
      return row.type && (isRead || row.type == generator.types.superclassOf(type)) ? of(row.type) : word(0);
    case Holds::Destructor:
      if (runtime && runtime->deallocator) return generator.function(runtime->deallocator);
      if (!isRead || !type->nominal() || !type->nominal()->isClass()) return word(0);
      return standIn(sil::symbolName(generator.sema, {type->nominal(), sil::Entry::Deallocator}));
    case Holds::FieldDestroyer: {
      const Layout& instance = generator.layouts.instanceOf(type);
      if (!isRead || instance.isTrivial || !generator.types.superclassOf(type)) return word(0);
      return destructor(instance, sil::typeSymbol(generator.sema, type, "fE"), /*frees=*/false);
    }
    case Holds::Labels: {
      std::string labels;
      for (Name label : cast<TupleType>(type)->labels) labels += message("{0} ", label);
      return labels.size() > type->children.size() ? generator.file.text(labels) : word(0);
    }
  }
}

const Cell& Metadata::cell(ArrayRef<Type> contents, MetadataKind kind) {
  // A tuple of one is its element, so the list is marked to keep it apart from that element's own fields.
  SmallVector<Type> key(contents);
  key.push_back(generator.types.voidType());
  std::unique_ptr<Cell>& known = cells[{generator.types.tuple(key), kind}];
  if (known) return *known;
  known = std::make_unique<Cell>(generator.layouts.cellOf(contents));
  if (generator.isSlice()) {
    known->metadata =
        generator.import("cell_metadata", [contents = llvm::to_vector(contents), kind](Generator& main) {
          return main.metadata.cell(contents, kind).metadata;
        });
    return *known;
  }
  const Layout& layout = known->layout;
  Words words = {destructor(layout, "cell.destroy", /*frees=*/true), word(0),
                 word(static_cast<uint64_t>(kind))};
  if (generator.program.readsMetadata && !layout.fields.empty())
    words.push_back(word(layout.fields[0].offset));
  known->metadata = generator.file.offset(createRecord(words, "cell_metadata"), -abi::destructorOffset);
  return *known;
}

const Cell& Metadata::errorBox(Type type) {
  return cell({generator.types.rawPointer(), generator.types.rawPointer(), type}, MetadataKind::ErrorBox);
}

/// Destroys the fields of a heap object.
llvm::Function* Metadata::destructor(const Layout& layout, const llvm::Twine& name, bool frees) {
  ObjectFile& file = generator.file;
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(file.context), {file.pointerType}, false);
  ValueBuilder builder(file, file.createFunction(type, name));
  llvm::Value* object = builder.function->getArg(0);
  for (auto [field, offset] : layout.fields)
    builder.destroy(file.shapes.of(*field), {builder.offset(object, offset)});
  if (frees) builder.deallocate(object, &layout);
  builder.CreateRetVoid();
  return builder.function;
}

}  // namespace apus
