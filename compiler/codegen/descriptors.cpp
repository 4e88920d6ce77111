// Type descriptors. Nothing in Apus reads them, so they are made only for a program that can.
// Each field is four bytes, and an address is stored as its distance from the field.
#include "codegen/generator.h"
#include "codegen/metadata.h"
#include "codegen/value_builder.h"
#include "sil/symbol.h"

namespace apus {
namespace {

enum class ContextKind : uint8_t { Module = 0, Protocol = 3, Class = 16, Struct = 17, Enum = 18 };
enum class FieldsKind : uint8_t { Struct, Class, Enum, MultiPayloadEnum };
enum class MethodKind : uint8_t { Method, Init, Getter, Setter, Modify, Read };

constexpr uint32_t isUniqueFlag = 0x40;
constexpr uint32_t isGenericFlag = 0x80;
constexpr uint32_t hasOverridesFlag = 1U << 30;
constexpr uint32_t hasVTableFlag = 1U << 31;
constexpr uint32_t isInstanceFlag = 0x10;
constexpr uint32_t isIndirectFlag = 1;
constexpr uint32_t isVariableFlag = 2;
constexpr uint32_t fieldRecordSize = 12;
constexpr unsigned classWordsBeforeAddressPoint = 3;
constexpr unsigned methodDescriptorsOffset = 52;
constexpr unsigned methodDescriptorSize = 8;

uint32_t methodFlags(sil::Ref method) {
  MethodKind kind = MethodKind::Method;
  switch (method.entry) {
    case sil::Entry::Allocator: return static_cast<uint32_t>(MethodKind::Init);
    case sil::Entry::Getter: kind = MethodKind::Getter; break;
    case sil::Entry::Setter: kind = MethodKind::Setter; break;
    case sil::Entry::Modify: kind = MethodKind::Modify; break;
    case sil::Entry::Read: kind = MethodKind::Read; break;
    default: break;
  }
  return static_cast<uint32_t>(kind) | (method.decl->isStatic() ? 0 : isInstanceFlag);
}

}  // namespace

class DescriptorBuilder {
 public:
  /// The record is not marked constant, since LLVM would then assume that an offset from it stays within it.
  DescriptorBuilder(ObjectFile& file, const llvm::Twine& name)
      : record(file.createGlobal(file.wordType, name, sizeof(uint32_t))), file(file) {}

  llvm::GlobalVariable* const record;

  void number(uint32_t value) { fields.push_back({value, nullptr}); }
  void address(llvm::Constant* target) {
    fields.push_back({0, target && !target->isNullValue() ? target : nullptr});
  }
  void addFlags(uint32_t flags) { fields[0].number |= flags; }

  llvm::Constant* finish() {
    llvm::Type* fieldType = llvm::Type::getInt32Ty(file.context);
    auto* type = llvm::ArrayType::get(fieldType, fields.size());
    auto integer = [&](llvm::Constant* pointer) {
      return llvm::ConstantExpr::getPtrToInt(pointer, file.wordType);
    };
    SmallVector<llvm::Constant*> values;
    for (auto [number, target] : fields) {
      llvm::Constant* here = file.offset(record, values.size() * sizeof(uint32_t));
      values.push_back(target ? llvm::ConstantExpr::getTrunc(
                                    llvm::ConstantExpr::getSub(integer(target), integer(here)), fieldType)
                              : llvm::ConstantInt::get(fieldType, number));
    }
    record->replaceInitializer(llvm::ConstantArray::get(type, values));
    return record;
  }

 private:
  struct Field {
    uint32_t number;
    llvm::Constant* target;
  };
  ObjectFile& file;
  SmallVector<Field> fields;
};

llvm::Constant* Metadata::descriptor(Type type) {
  return generator.program.readsMetadata ? contextDescriptor(*type->nominal(), type) : word(0);
}

/// `type` is the instance of a nominal `context` that asks first. It is null for a module.
llvm::Constant* Metadata::contextDescriptor(Decl& context, Type type) {
  if (llvm::Constant* known = descriptors.lookup(&context)) return known;
  auto* nominal = dyn_cast<NominalDecl>(&context);
  DescriptorBuilder record(generator.file,
                           nominal ? sil::descriptorSymbol(generator.sema, *nominal) : "module_descriptor");
  descriptors[&context] = record.record;
  llvm::Constant* name = generator.file.text(context.name.text());
  if (!nominal) {
    record.number(static_cast<uint32_t>(ContextKind::Module));
    record.address(nullptr);
    record.address(name);
    return record.finish();
  }

  ContextKind kind = nominal->isClass()  ? ContextKind::Class
                     : nominal->isEnum() ? ContextKind::Enum
                                         : ContextKind::Struct;
  record.number(static_cast<uint32_t>(kind) | isUniqueFlag | (type->children.empty() ? 0 : isGenericFlag));
  if (NominalDecl* outer = nominal->isMember() ? generator.sema.nominalOf(nominal->parent) : nullptr) {
    size_t arguments = generator.sema.signatureOf(outer).params.size();
    record.address(
        contextDescriptor(*outer, generator.types.nominal(*outer, type->children.take_front(arguments))));
  } else {
    record.address(contextDescriptor(*nominal->file->module, nullptr));
  }
  record.address(name);
  record.address(accessor(type));
  record.address(fieldDescriptor(type));

  if (nominal->isClass()) {
    appendMethodDescriptors(record, type);
  } else if (nominal->isEnum()) {
    const EnumLayout& enumeration = generator.layouts.of(type).enumeration;
    record.number(enumeration.payloadCount);
    record.number(enumeration.cases.size() - enumeration.payloadCount);
  } else {
    record.number(generator.layouts.of(type).fields.size());
    record.number(2 +
                  type->children.size());  // The offsets follow the kind, the descriptor and the arguments.
  }
  return record.finish();
}

/// The protocol's descriptor, which goes only as far as its name; the type's; the table; and flags.
llvm::Constant* Metadata::conformanceDescriptor(Type type, NominalDecl& protocol, llvm::Constant* table) {
  if (!descriptors.contains(&protocol)) {
    DescriptorBuilder record(generator.file, "protocol_descriptor");
    record.number(static_cast<uint32_t>(ContextKind::Protocol) | isUniqueFlag);
    record.address(contextDescriptor(*protocol.file->module, nullptr));
    record.address(generator.file.text(protocol.name.text()));
    descriptors[&protocol] = record.finish();
  }
  DescriptorBuilder record(generator.file, "conformance_descriptor");
  record.address(descriptors.lookup(&protocol));
  record.address(descriptor(type));
  record.address(table);
  record.number(0);
  return record.finish();
}

/// Returns the metadata, and zero to say that it is complete. A generic type has none.
llvm::Constant* Metadata::accessor(Type type) {
  if (!type->children.empty()) return nullptr;
  ObjectFile& file = generator.file;
  auto* result = llvm::StructType::get(file.pointerType, file.wordType);
  ValueBuilder builder(file, file.createFunction(llvm::FunctionType::get(result, false),
                                                 sil::typeSymbol(generator.sema, type, "Ma")));
  builder.CreateRet(llvm::ConstantStruct::get(result, of(type), builder.getInt64(0)));
  return builder.function;
}

llvm::Constant* Metadata::mangledName(Type type) {
  return type ? generator.file.text(StringRef(sil::typeSymbol(generator.sema, type, "")).drop_front(2))
              : nullptr;
}

/// The names and types of a type's stored properties, or of its cases by rank.
llvm::Constant* Metadata::fieldDescriptor(Type type) {
  NominalDecl& nominal = *type->nominal();
  SmallVector<std::tuple<uint32_t, Type, Name>> fields;
  FieldsKind kind = nominal.isClass() ? FieldsKind::Class : FieldsKind::Struct;
  if (nominal.isEnum()) {
    const EnumLayout& enumeration = generator.layouts.of(type).enumeration;
    kind = enumeration.payloadCount > 1 ? FieldsKind::MultiPayloadEnum : FieldsKind::Enum;
    fields.resize(enumeration.cases.size());
    for (EnumCaseDecl* each : generator.sema.casesOf(nominal)) {
      Type payload = generator.types.caseStorageType(type, *each);
      bool isIndirect = isa_and_nonnull<BoxType>(payload);
      fields[enumeration.cases[each->index].rank] = {isIndirect ? isIndirectFlag : 0,
                                                     isIndirect ? payload->children[0] : payload, each->name};
    }
  } else {
    for (VarDecl* each : generator.sema.storedProperties(nominal)) {
      Type stored = generator.types.fieldType(type, *each);
      fields.emplace_back(each->isLet ? 0 : isVariableFlag,
                          isa<ReferenceStorageType>(stored) ? stored->children[0] : stored, each->name);
    }
  }

  DescriptorBuilder record(generator.file, "field_descriptor");
  record.address(mangledName(type));
  record.address(mangledName(generator.types.superclassOf(type)));
  record.number(fieldRecordSize << 16 | static_cast<uint32_t>(kind));
  record.number(fields.size());
  for (auto [flags, fieldType, name] : fields) {
    record.number(flags);
    record.address(mangledName(fieldType));
    record.address(generator.file.text(name.text()));
  }
  return record.finish();
}

void Metadata::appendMethodDescriptors(DescriptorBuilder& record, Type type) {
  SmallVector<ClassMembers, 2> members = membersOf(type);
  const ClassMembers& own = members.back();
  record.address(mangledName(generator.types.superclassOf(type)));
  for (unsigned number : {classWordsBeforeAddressPoint, own.end, own.end - own.start,
                          own.methods - own.fieldOffsets, own.fieldOffsets})
    record.number(number);

  if (own.end > own.methods) {
    record.addFlags(hasVTableFlag);
    record.number(own.methods);
    record.number(own.end - own.methods);
    for (auto [index, method] : llvm::enumerate(generator.lowering.newSlots(*type->nominal()))) {
      record.number(methodFlags(method));
      record.address(vtableEntry(type, own.inheritedMethods + index));
    }
  }

  DenseSet<Decl*> overridden;
  for (Decl* member : generator.sema.membersOf(*type->nominal()))
    for (Decl* base = member; (base = generator.sema.overriddenDecl(*base));) overridden.insert(base);
  SmallVector<std::array<llvm::Constant*, 3>> overrides;
  for (const ClassMembers& base : llvm::drop_end(members)) {
    for (auto [index, method] : llvm::enumerate(generator.lowering.newSlots(*base.type->nominal()))) {
      if (!overridden.contains(method.decl)) continue;
      llvm::Constant* baseRecord = descriptor(base.type);
      overrides.push_back(
          {baseRecord,
           generator.file.offset(baseRecord, methodDescriptorsOffset + index * methodDescriptorSize),
           vtableEntry(type, base.inheritedMethods + index)});
    }
  }
  if (overrides.empty()) return;
  record.addFlags(hasOverridesFlag);
  record.number(overrides.size());
  for (const auto& entry : overrides)
    for (llvm::Constant* target : entry) record.address(target);
}

}  // namespace apus
