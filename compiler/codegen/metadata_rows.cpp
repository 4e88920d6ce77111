#include "codegen/metadata_rows.h"

#include "mono/readable_records.h"

namespace apus {
namespace {

using enum MetadataRow::Holds;

constexpr unsigned classHeaderWords = 7;
constexpr uint32_t classUsesSwiftCounting = 2;

constexpr uint32_t functionIsC = 3 << 16;
constexpr uint32_t functionThrows = 1 << 24;
constexpr uint32_t functionHasParamFlags = 1 << 25;
constexpr uint32_t functionEscapes = 1 << 26;
constexpr uint32_t functionIsAsync = 1 << 29;
constexpr uint32_t paramIsInOut = 1;
constexpr uint32_t paramIsVariadic = 0x80;
constexpr uint32_t paramIsAutoclosure = 0x100;

constexpr uint32_t existentialIsError = 1 << 24;
constexpr uint32_t existentialHasSuperclass = 1 << 30;
constexpr uint32_t existentialMayHoldValues = 1U << 31;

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

MetadataRow typeRow(StringRef name, Type type) {
  return {.holds = Metadata, .name = name, .type = isa_and_nonnull<PackType>(type) ? nullptr : type};
}

uint32_t flagsOf(ParamFlags flags) {
  return (flags.isInOut ? paramIsInOut : 0) | (flags.isVariadic ? paramIsVariadic : 0) |
         (flags.isAutoclosure ? paramIsAutoclosure : 0);
}

}  // namespace

std::vector<MetadataRow> MetadataRows::of(Type type, bool isRead) {
  MetadataKind kind = kindOf(sema.types, type);
  Rows rows = {{TypeId, "type id"},
               {Number, "layout string"},
               {Destructor, "destructor"},
               {ValueWitnesses, "value witnesses"},
               {Flags, "kind", wordSize, static_cast<uint64_t>(kind)}};
  if (kind == MetadataKind::Class) {
    addClass(rows, type);
  } else if (isRead && type->nominal()) {
    rows.push_back({.holds = Descriptor, .name = "descriptor", .decl = type->nominal()});
    addArguments(rows, type);
    if (kind == MetadataKind::Struct) addOffsets(rows, type, layouts.of(type), 4);
  } else if (isRead) {
    addStructural(rows, type);
  }
  return rows;
}

SmallVector<Requirement> MetadataRows::tablesOf(NominalDecl& nominal) {
  return mono::keyConformances(sema, layouts, sema.signatureOf(&nominal).requirements);
}

SmallVector<ClassMembers, 2> MetadataRows::membersOf(Type classType) {
  SmallVector<ClassMembers, 2> members;
  ClassMembers own{.type = classType, .start = classHeaderWords};
  if (Type superclass = sema.types.superclassOf(classType)) {
    members = membersOf(superclass);
    own.start = members.back().end;
    own.inheritedMethods = members.back().inheritedMethods + members.back().end - members.back().methods;
  }
  own.fieldOffsets = own.start + classType->children.size() + tablesOf(*classType->nominal()).size();
  own.methods = own.fieldOffsets + layouts.instanceOf(classType).fields.size();
  own.end = own.methods + lowering.newSlots(*classType->nominal()).size();
  members.push_back(own);
  return members;
}

void MetadataRows::addClass(Rows& rows, Type type) {
  SmallVector<ClassMembers, 2> members = membersOf(type);
  const Layout& instance = layouts.instanceOf(type);
  llvm::append_values(
      rows, typeRow("superclass", sema.types.superclassOf(type)),
      MetadataRow{Flags, "flags", 4, classUsesSwiftCounting},
      MetadataRow{Number, "instance address point", 4},
      MetadataRow{Number, "instance size", 4, instance.size},
      MetadataRow{Number, "alignment mask", 4, instance.alignment - 1},
      MetadataRow{Number, "class size", 4, (classWordsBeforeAddressPoint + members.back().end) * wordSize},
      MetadataRow{Number, "class address point", 4, classWordsBeforeAddressPoint * wordSize},
      MetadataRow{.holds = Descriptor, .name = "descriptor", .decl = type->nominal()},
      MetadataRow{FieldDestroyer, "field destroyer"});
  for (const ClassMembers& each : members) {
    addArguments(rows, each.type);
    addOffsets(rows, each.type, layouts.instanceOf(each.type), wordSize);
    for (auto [index, member] : llvm::enumerate(lowering.newSlots(*each.type->nominal())))
      rows.push_back({.holds = Method,
                      .name = "vtable slot",
                      .number = each.inheritedMethods + index,
                      .member = member});
  }
}

void MetadataRows::addArguments(Rows& rows, Type type) {
  for (Type argument : type->children) rows.push_back(typeRow("generic argument", argument));
  for (const Requirement& each : tablesOf(*type->nominal()))
    rows.push_back({.holds = WitnessTable,
                    .name = "witness table",
                    .type = sema.types.substitute(each.subject, type->children),
                    .decl = each.protocol});
}

void MetadataRows::addOffsets(Rows& rows, Type type, const Layout& layout, unsigned size) {
  for (auto [property, field] : llvm::zip(sema.storedProperties(*type->nominal()), layout.fields))
    rows.push_back(
        {.holds = Number, .name = "offset of", .size = size, .number = field.offset, .decl = property});
}

void MetadataRows::addFunction(Rows& rows, const FunctionType& type) {
  bool hasParamFlags = llvm::any_of(type.flags, flagsOf);
  uint32_t flags = type.params().size() |
                   (type.traits.convention == Convention::C ? functionIsC : functionEscapes) |
                   (type.traits.throws ? functionThrows : 0) | (type.traits.isAsync ? functionIsAsync : 0) |
                   (hasParamFlags ? functionHasParamFlags : 0);
  rows.push_back({Flags, "flags", wordSize, flags});
  rows.push_back(typeRow("result", type.result()));
  for (auto [param, each] : llvm::zip_equal(type.params(), type.flags))
    rows.push_back(typeRow("parameter", each.isVariadic ? param->children[0] : param));
  if (!hasParamFlags) return;
  for (ParamFlags each : type.flags) rows.push_back({Flags, "parameter flags", 4, flagsOf(each)});
}

uint32_t MetadataRows::existentialFlags(Type type) {
  while (!isa<ExistentialType>(type)) type = type->children[0];
  const auto& existential = *cast<ExistentialType>(type);
  return layouts.tablesOf(type).size() | (existential.isClassBound ? 0 : existentialMayHoldValues) |
         (existential.superclass() ? existentialHasSuperclass : 0) |
         (layouts.formOf(type) == ExistentialForm::Error ? existentialIsError : 0);
}

void MetadataRows::addStructural(Rows& rows, Type type) {
  if (const auto* tuple = dyn_cast<TupleType>(type)) {
    rows.push_back({Number, "element count", wordSize, type->children.size()});
    rows.push_back({Labels, "labels"});
    for (auto [element, field] : llvm::zip_equal(tuple->children, layouts.of(type).fields)) {
      rows.push_back(typeRow("element", element));
      rows.push_back({Number, "element offset", wordSize, field.offset});
    }
  } else if (const auto* function = dyn_cast<FunctionType>(type)) {
    addFunction(rows, *function);
  } else if (const auto* existential = dyn_cast<ExistentialType>(type)) {
    SmallVector<NominalDecl*, 2> protocols = layouts.tablesOf(type);
    rows.push_back({Flags, "flags", 4, existentialFlags(type)});
    rows.push_back({Number, "protocol count", 4, protocols.size()});
    if (existential->superclass()) rows.push_back(typeRow("superclass", existential->superclass()));
    for (NominalDecl* protocol : protocols)
      rows.push_back({.holds = Descriptor, .name = "protocol descriptor", .decl = protocol});
  } else if (type->isAnyMetatype()) {
    rows.push_back(typeRow("instance type", type->children[0]));
    if (isa<ExistentialMetatypeType>(type)) rows.push_back({Flags, "flags", 4, existentialFlags(type)});
  }
}

}  // namespace apus
