// Type descriptors. Nothing in Apus reads them, so they are made only for a program that can.
// Each field is four bytes, and an address is stored as its distance from the field.
#include "codegen/generator.h"
#include "codegen/metadata.h"
#include "codegen/value_builder.h"
#include "mono/readable_records.h"
#include "sil/symbol.h"

namespace apus {
namespace {

enum class ContextKind : uint8_t {
  Module = 0,
  Anonymous = 2,
  Protocol = 3,
  Class = 16,
  Struct = 17,
  Enum = 18
};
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
constexpr uint32_t isCompletedLaterFlag = 1 << 16;
constexpr uint32_t mayHoldValuesFlag = 1 << 16;
constexpr uint32_t isErrorFlag = 1 << 18;
constexpr uint32_t isKeyFlag = 0x80;
constexpr uint32_t classLayoutRequirement = 0x1F;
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

/// A protocol numbers the kinds of its members from one, and has three more kinds of its own.
uint32_t wordFlags(const mono::TableWord& word) {
  switch (word.kind) {
    case mono::TableWord::Kind::Inherited: return 0;
    case mono::TableWord::Kind::AssociatedType: return 7;
    case mono::TableWord::Kind::AssociatedConformance: return 8;
    case mono::TableWord::Kind::Member:
      return methodFlags(word.member) + (word.member.entry == sil::Entry::Modify ? 2 : 1);
  }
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
  /// Adds null fields, and returns the index of the first.
  size_t reserve(size_t count) {
    fields.resize(fields.size() + count);
    return fields.size() - count;
  }
  void fill(size_t index, llvm::Constant* target) { fields[index].target = target; }
  size_t size() const { return fields.size() * sizeof(uint32_t); }
  void addFlags(uint32_t flags) { fields[0].number |= flags; }

  llvm::Constant* finish() {
    llvm::Type* fieldType = llvm::Type::getInt32Ty(file.context);
    auto* type = llvm::ArrayType::get(fieldType, fields.size());
    SmallVector<llvm::Constant*> values;
    for (auto [number, target] : fields) {
      llvm::Constant* here = file.offset(record, values.size() * sizeof(uint32_t));
      values.push_back(target ? Metadata::distance(target, here) : llvm::ConstantInt::get(fieldType, number));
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

llvm::Constant* Metadata::distance(llvm::Constant* to, llvm::Constant* from) {
  using llvm::ConstantExpr;
  llvm::Type* word = llvm::Type::getInt64Ty(to->getContext());
  return ConstantExpr::getTrunc(
      ConstantExpr::getSub(ConstantExpr::getPtrToInt(to, word), ConstantExpr::getPtrToInt(from, word)),
      llvm::Type::getInt32Ty(to->getContext()));
}

llvm::Constant* Metadata::descriptor(Decl& context, Type type) {
  if (llvm::Constant* known = descriptors.lookup(&context)) return known;
  auto* nominal = dyn_cast<NominalDecl>(&context);
  DescriptorBuilder record(generator.file,
                           nominal ? sil::descriptorSymbol(generator.sema, *nominal) : "module_descriptor");
  descriptors[&context] = record.record;
  ContextKind kind = !nominal                ? ContextKind::Module
                     : nominal->isProtocol() ? ContextKind::Protocol
                     : nominal->isClass()    ? ContextKind::Class
                     : nominal->isEnum()     ? ContextKind::Enum
                                             : ContextKind::Struct;
  record.number(static_cast<uint32_t>(kind) | (nominal ? isUniqueFlag : 0));
  record.address(nominal ? parentDescriptor(*nominal, type) : nullptr);
  record.address(generator.file.text(context.name.text()));
  if (nominal) nominal->isProtocol() ? describeProtocol(record, *nominal) : describeType(record, type);
  return record.finish();
}

/// A private type lies in a context with no name. A local one lies in two.
llvm::Constant* Metadata::parentDescriptor(NominalDecl& nominal, Type type) {
  llvm::Constant* parent = descriptor(*nominal.file->module);
  if (NominalDecl* outer = nominal.isMember() ? generator.sema.nominalOf(nominal.parent) : nullptr) {
    size_t arguments = generator.sema.signatureOf(outer).params.size();
    Substitutions given = arguments > 0 ? type->children.take_front(arguments) : Substitutions();
    parent = descriptor(*outer, generator.types.nominal(*outer, given));
  }
  bool isPrivate = nominal.access == Access::Private || nominal.access == Access::FilePrivate;
  for (int count = nominal.isLocal() ? 2 : isPrivate ? 1 : 0; count > 0; --count) {
    DescriptorBuilder record(generator.file, "anonymous_descriptor");
    record.number(static_cast<uint32_t>(ContextKind::Anonymous) | isUniqueFlag);
    record.address(parent);
    parent = record.finish();
  }
  return parent;
}

void Metadata::describeProtocol(DescriptorBuilder& record, NominalDecl& protocol) {
  Sema& sema = generator.sema;
  bool isClassBound = sema.requiresClass(protocol);
  record.addFlags((isClassBound ? 0 : mayHoldValuesFlag) |
                  (&protocol == sema.known(Known::Error) ? isErrorFlag : 0));
  SmallVector<Requirement> requirements =
      mono::keyConformances(sema, generator.layouts, sema.requirementsOf(protocol));
  for (const Requirement& each : sema.requirementsOf(protocol))
    if (each.kind == RequirementKind::AnyObject) requirements.insert(requirements.begin(), each);
  SmallVector<mono::TableWord> words = mono::tableWordsOf(generator.lowering, generator.layouts, protocol);
  SmallVector<StringRef> names;
  for (const mono::TableWord& each : words)
    if (each.kind == mono::TableWord::Kind::AssociatedType) names.push_back(each.member.decl->name.text());
  record.number(requirements.size());
  record.number(words.size());
  record.address(names.empty() ? nullptr : generator.file.text(llvm::join(names, " ")));
  describeRequirements(record, requirements);
  for (const mono::TableWord& each : words) {
    record.number(wordFlags(each));
    record.address(nullptr);
  }
}

void Metadata::describeRequirements(DescriptorBuilder& record, ArrayRef<Requirement> requirements) {
  for (const Requirement& each : requirements) {
    record.number(each.protocol ? isKeyFlag : classLayoutRequirement);
    record.address(mangledName(each.subject, nullptr));
    record.address(each.protocol ? descriptor(*each.protocol) : nullptr);
  }
}

void Metadata::describeType(DescriptorBuilder& record, Type type) {
  NominalDecl& nominal = *type->nominal();
  // These may lead to a subclass, which refers into this record, so they are filled in last.
  size_t references = record.reserve(nominal.isClass() ? 3 : 2);
  const Layout& layout = generator.layouts.of(type);
  if (nominal.isClass()) {
    ClassMembers own = rows.membersOf(type).back();
    for (unsigned number : {classWordsBeforeAddressPoint, own.end, own.end - own.start,
                            own.methods - own.fieldOffsets, own.fieldOffsets})
      record.number(number);
  } else if (nominal.isEnum()) {
    record.number(layout.enumeration.payloadCount);
    record.number(layout.enumeration.cases.size() - layout.enumeration.payloadCount);
  } else {
    record.number(layout.fields.size());
    // The offsets follow the kind, the descriptor, the arguments and their tables.
    record.number(2 + type->children.size() + rows.tablesOf(nominal).size());
  }
  if (!type->children.empty()) describeGenerics(record, nominal);
  if (nominal.isClass()) describeMethods(record, type);
  record.fill(references, accessor(type));
  record.fill(references + 1, fieldDescriptor(type));
  if (nominal.isClass()) record.fill(references + 2, mangledName(generator.sema.superclassOf(nominal), type));
}

/// The first two fields, from which swiftc makes metadata at run time, are null.
void Metadata::describeGenerics(DescriptorBuilder& record, NominalDecl& nominal) {
  SmallVector<Requirement> tables = rows.tablesOf(nominal);
  size_t count = generator.sema.signatureOf(&nominal).params.size();
  record.addFlags(isGenericFlag);
  record.reserve(2);
  record.number(tables.size() << 16 | count);
  record.number(tables.size() + count);
  // One byte for each parameter.
  for (size_t done = 0; done < count; done += 4)
    record.number(0x01010101 * isKeyFlag >> 8 * (4 - std::min<size_t>(count - done, 4)));
  describeRequirements(record, tables);
}

/// The protocol's descriptor, the type's, the table, and flags.
llvm::Constant* Metadata::conformanceDescriptor(Type type, NominalDecl& protocol, llvm::Constant* table) {
  DescriptorBuilder record(generator.file, "conformance_descriptor");
  record.address(descriptor(protocol));
  record.address(descriptor(*type->nominal(), type));
  record.address(table);
  record.number(0);
  return record.finish();
}

/// Returns the metadata, and zero to say that it is complete. A generic type's only traps.
llvm::Constant* Metadata::accessor(Type type) {
  if (!type->children.empty()) return standIn("generic_accessor");
  ObjectFile& file = generator.file;
  auto* result = llvm::StructType::get(file.pointerType, file.wordType);
  ValueBuilder builder(file, file.createFunction(llvm::FunctionType::get(result, false),
                                                 sil::typeSymbol(generator.sema, type, "Ma")));
  builder.CreateRet(llvm::ConstantStruct::get(result, of(type), builder.getInt64(0)));
  return builder.function;
}

/// The names and types of a type's stored properties, or of its cases by rank.
llvm::Constant* Metadata::fieldDescriptor(Type type) {
  NominalDecl& nominal = *type->nominal();
  Type declared = generator.sema.typeOf(nominal);
  SmallVector<std::tuple<uint32_t, Type, Name>> fields;
  FieldsKind kind = nominal.isClass() ? FieldsKind::Class : FieldsKind::Struct;
  if (nominal.isEnum()) {
    const EnumLayout& enumeration = generator.layouts.of(type).enumeration;
    kind = enumeration.payloadCount > 1 ? FieldsKind::MultiPayloadEnum : FieldsKind::Enum;
    fields.resize(enumeration.cases.size());
    for (EnumCaseDecl* each : generator.sema.casesOf(nominal)) {
      Type payload = generator.types.caseStorageType(declared, *each);
      bool isIndirect = isa_and_nonnull<BoxType>(payload);
      fields[enumeration.cases[each->index].rank] = {isIndirect ? isIndirectFlag : 0,
                                                     isIndirect ? payload->children[0] : payload, each->name};
    }
  } else {
    for (VarDecl* each : generator.sema.storedProperties(nominal)) {
      fields.emplace_back(each->isLet ? 0 : isVariableFlag, generator.types.fieldType(declared, *each),
                          each->name);
    }
  }

  DescriptorBuilder record(generator.file, "field_descriptor");
  record.address(mangledName(generator.types.nominal(nominal, {}), nullptr));
  record.address(mangledName(nominal.isClass() ? generator.sema.superclassOf(nominal) : nullptr, type));
  record.number(fieldRecordSize << 16 | static_cast<uint32_t>(kind));
  record.number(fields.size());
  for (auto [flags, fieldType, name] : fields) {
    record.number(flags);
    record.address(mangledName(fieldType, type));
    record.address(generator.file.text(name.text()));
  }
  return record.finish();
}

void Metadata::describeMethods(DescriptorBuilder& record, Type type) {
  SmallVector<ClassMembers, 2> members = rows.membersOf(type);
  const ClassMembers& own = members.back();
  // swiftc completes such a class at run time, from three more fields.
  if (type->children.empty() &&
      llvm::any_of(members, [](const ClassMembers& each) { return !each.type->children.empty(); })) {
    record.addFlags(isCompletedLaterFlag);
    record.reserve(3);
  }

  if (own.end > own.methods) {
    record.addFlags(hasVTableFlag);
    record.number(own.methods);
    record.number(own.end - own.methods);
    methodOffsets[type->nominal()] = record.size();
    for (auto [index, method] : llvm::enumerate(generator.lowering.newSlots(*type->nominal()))) {
      record.number(methodFlags(method));
      record.address(vtableEntry(type, own.inheritedMethods + index, method));
    }
  }

  DenseSet<Decl*> overridden;
  for (Decl* member : generator.sema.membersOf(*type->nominal()))
    for (Decl* base = member; (base = generator.sema.overriddenDecl(*base));) overridden.insert(base);
  SmallVector<std::array<llvm::Constant*, 3>> overrides;
  for (const ClassMembers& base : llvm::drop_end(members)) {
    for (auto [index, method] : llvm::enumerate(generator.lowering.newSlots(*base.type->nominal()))) {
      if (!overridden.contains(method.decl)) continue;
      llvm::Constant* baseRecord = descriptor(*base.type->nominal(), base.type);
      overrides.push_back({baseRecord,
                           generator.file.offset(baseRecord, methodOffsets.lookup(base.type->nominal()) +
                                                                 index * methodDescriptorSize),
                           vtableEntry(type, base.inheritedMethods + index, method)});
    }
  }
  if (overrides.empty()) return;
  record.addFlags(hasOverridesFlag);
  record.number(overrides.size());
  for (const auto& entry : overrides)
    for (llvm::Constant* target : entry) record.address(target);
}

}  // namespace apus
