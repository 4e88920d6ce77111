#include "codegen/debug_types.h"

#include "../../runtime/abi.h"

namespace apus {
namespace {

namespace dwarf = llvm::dwarf;

/// A generic class can hold ever bigger instances of itself, so types nested deeper than this stay opaque.
constexpr unsigned deepestDescribedType = 8;

unsigned depthOf(Type type) {
  unsigned depth = 0;
  for (Type child : type->children) depth = std::max(depth, depthOf(child));
  return depth + 1;
}

bool isClass(Type type) { return type->nominal() && type->nominal()->isClass(); }

/// The bits that identify a case. Those of a payload case decide only once no empty case has matched.
APInt identifyingBits(const Layout& layout, unsigned caseIndex) {
  const EnumLayout& enumeration = layout.enumeration;
  BitField bits = enumeration.tag;
  if (!enumeration.storesPayload(caseIndex)) {
    bool isInPayload =
        enumeration.cases[caseIndex].rank - enumeration.payloadCount < enumeration.inPayload.count;
    bits.append(isInPayload ? enumeration.inPayload.bits : enumeration.index);
  }
  return maskOf(layout, bits);
}

}  // namespace

llvm::DIType* DebugTypes::of(Type type) {
  if (llvm::DIType* found = known.lookup(type)) return found;
  bool isOutermost = !std::exchange(isCompleting, true);
  llvm::DIType* described = describe(type);
  known[type] = described;
  if (!isOutermost) return described;
  for (; !incomplete.empty(); incomplete.pop_front())
    complete(incomplete.front().first, incomplete.front().second);
  isCompleting = false;
  return described;
}

llvm::DIType* DebugTypes::describe(Type type) {
  const Layout& layout = layouts.of(type);
  if (depthOf(type) > deepestDescribedType && layout.kind == LayoutKind::Strong) return pointerTo(nullptr);
  if (isClass(type)) return pointerTo(record(type, layouts.instanceOf(type)));
  if (isa<BoxType>(type)) return pointerTo(record(type, layouts.cellOf(type->children)));
  if (const auto* storage = dyn_cast<ReferenceStorageType>(type);
      storage && storage->strength != Strength::Weak)
    return of(storage->inner());

  const Layout& inner = types.wrappedBuiltin(type) ? *layout.fields[0].layout : layout;
  if (inner.kind == LayoutKind::Integer || inner.kind == LayoutKind::Float) return number(type, inner);
  if (inner.kind == LayoutKind::Enum && inner.enumeration.payloadCount == 0 && inner.size > 0)
    return plainEnum(type, inner);
  if (inner.kind < LayoutKind::Aggregate)
    return builder.createTypedef(pointerTo(nullptr), message("{0}", type), nullptr, 0, nullptr);
  return record(type, layout);
}

llvm::DIType* DebugTypes::number(Type type, const Layout& layout) {
  std::string name = message("{0}", type);
  unsigned encoding = layout.kind == LayoutKind::Float ? dwarf::DW_ATE_float
                      : layout.bitWidth == 1           ? dwarf::DW_ATE_boolean
                      : name.starts_with("Int")        ? dwarf::DW_ATE_signed
                                                       : dwarf::DW_ATE_unsigned;
  // lldb names a basic type for its size alone, but keeps an alias.
  return builder.createTypedef(builder.createBasicType("_" + name, layout.size * 8, encoding), name, nullptr,
                               0, nullptr);
}

llvm::DIType* DebugTypes::word() {
  return builder.createBasicType("unsigned long", wordSize * 8, dwarf::DW_ATE_unsigned);
}

llvm::DIType* DebugTypes::plainEnum(Type type, const Layout& layout) {
  Members cases;
  for (EnumCaseDecl* each : types.queries.casesOf(*type->nominal()))
    cases.push_back(builder.createEnumerator(each->name.text(), cases.size(), /*IsUnsigned=*/true));
  return builder.createEnumerationType(
      nullptr, message("{0}", type), nullptr, 0, layout.size * 8, 0, builder.getOrCreateArray(cases),
      builder.createBasicType("tag", layout.size * 8, dwarf::DW_ATE_unsigned));
}

llvm::DICompositeType* DebugTypes::record(Type type, const Layout& layout) {
  std::string name = isa<BoxType>(type) ? message("Box<{0}>", type->children[0]) : message("{0}", type);
  if (isa<ReferenceStorageType>(type)) name = message("weak {0}", type->children[0]);
  llvm::DICompositeType* described = llvm::MDNode::replaceWithDistinct(llvm::TempDICompositeType(
      builder.createReplaceableCompositeType(dwarf::DW_TAG_structure_type, name, nullptr, nullptr, 0, 0,
                                             layout.size * 8, layout.alignment * 8, llvm::DINode::FlagZero)));
  incomplete.emplace_back(type, described);
  return described;
}

void DebugTypes::complete(Type type, llvm::DICompositeType* record) {
  Members arguments;
  if (types.is(type, Known::Array) || types.is(type, Known::Dictionary) || types.is(type, Known::Set))
    for (Type argument : type->children)
      arguments.push_back(builder.createTemplateTypeParameter(nullptr, "", of(argument), false));
  builder.replaceArrays(record, builder.getOrCreateArray(membersOf(type, record)),
                        builder.getOrCreateArray(arguments));
}

llvm::DIDerivedType* DebugTypes::member(llvm::DIScope* record, const llvm::Twine& name, llvm::DIType* type,
                                        uint64_t offset) {
  return builder.createMemberType(record, name.str(), nullptr, 0, uint64_t{0}, 0, offset * 8,
                                  llvm::DINode::FlagZero, type);
}

DebugTypes::Members DebugTypes::membersOf(Type type, llvm::DICompositeType* record) {
  const Layout& layout = isClass(type) ? layouts.instanceOf(type) : layouts.of(type);
  if (layout.kind == LayoutKind::Enum) return casesOf(type, record);
  Members members;
  auto add = [&](const llvm::Twine& name, llvm::DIType* memberType, uint64_t offset) {
    members.push_back(member(record, name, memberType, offset));
  };

  if (Type superclass = types.superclassOf(type)) {
    llvm::DIType* base = cast<llvm::DIDerivedType>(of(superclass))->getBaseType();
    members.push_back(builder.createInheritance(record, base, 0, 0, llvm::DINode::FlagPublic));
  } else if (isClass(type)) {
    add("metadata", pointerTo(nullptr), 0);
    add("refCounts", pointerTo(nullptr), abi::unownedOffset);
  }

  if (NominalDecl* nominal = type->nominal()) {
    for (auto [property, field] : llvm::zip_equal(types.queries.storedProperties(*nominal), layout.fields))
      add(property->name.text(), of(types.fieldType(type, *property)), field.offset);
  } else if (const auto* tuple = dyn_cast<TupleType>(type)) {
    for (auto [index, label, element, field] : llvm::enumerate(tuple->labels, tuple->children, layout.fields))
      add(label ? label.text().str() : "_" + std::to_string(index), of(element), field.offset);
  } else if (isa<BoxType>(type)) {
    add("value", of(type->children[0]), abi::headerSize);
  } else if (isa<FunctionType>(type)) {
    add("code", pointerTo(nullptr), 0);
    add("context", pointerTo(nullptr), wordSize);
  } else {
    unsigned buffer = layout.kind == LayoutKind::Existential ? existentialBufferWords : 0;
    for (auto [index, field] : llvm::enumerate(layout.fields)) {
      if (index < buffer)
        add("buffer" + llvm::Twine(index), word(), field.offset);
      else if (index == buffer)
        add(buffer > 0 || type->isAnyMetatype() ? "metadata" : "reference", pointerTo(nullptr), field.offset);
      else
        add("witnesses" + llvm::Twine(index - buffer - 1), pointerTo(nullptr), field.offset);
    }
  }
  return members;
}

/// The payloads, overlapping, and `_cases`: an empty struct whose name tells a printer how to choose among
/// them. It has `name:mask:pattern` for each case, in the order to test them.
DebugTypes::Members DebugTypes::casesOf(Type type, llvm::DICompositeType* record) {
  const Layout& layout = layouts.of(type);
  Members payloads;
  std::string emptyCases;
  std::string payloadCases;
  for (EnumCaseDecl* each : types.queries.casesOf(*type->nominal())) {
    bool isStored = layout.enumeration.storesPayload(each->index);
    auto hex = [](const APInt& bits) {
      return bits.isZero() ? "0" : llvm::toString(bits, 16, /*Signed=*/false);
    };
    (isStored ? payloadCases : emptyCases) +=
        message("{0}:{1}:{2} ", each->name, hex(identifyingBits(layout, each->index)),
                hex(casePattern(layout, each->index)));
    if (isStored)
      payloads.push_back(member(record, each->name.text(), of(types.caseStorageType(type, *each)), 0));
  }
  llvm::DIType* encoding =
      builder.createStructType(nullptr, StringRef(emptyCases + payloadCases).rtrim(), nullptr, 0, uint64_t{0},
                               0, llvm::DINode::FlagZero, nullptr, builder.getOrCreateArray({}));
  payloads.push_back(member(record, "_cases", encoding, 0));
  return payloads;
}

}  // namespace apus
