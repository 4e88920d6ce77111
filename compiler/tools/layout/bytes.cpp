// Names the bytes of values and objects.
#include "tools/layout/tables.h"

namespace apus {
namespace {

class Parts {
 public:
  void add(uint64_t offset, uint64_t size, StringRef name, Type type = nullptr) {
    padTo(offset);
    json::Object part{{"offset", offset}, {"size", size}, {"name", name.str()}};
    if (const auto* storage = dyn_cast_or_null<ReferenceStorageType>(type))
      part["type"] =
          message("{0} {1}", storage->strength == Strength::Weak ? "weak" : "unowned", storage->inner());
    else if (type)
      part["type"] = message("{0}", type);
    list.push_back(std::move(part));
    end = std::max(end, offset + size);
  }

  void addWord(StringRef name) { add(end, wordSize, name); }

  void addFields(TypeContext& types, Type owner, const Layout& layout) {
    for (auto [variable, field] : llvm::zip(types.queries.storedProperties(*owner->nominal()), layout.fields))
      add(field.offset, field.layout->size, variable->name.text(), types.fieldType(owner, *variable));
  }

  json::Array take(uint64_t size) {
    padTo(size);
    return std::move(list);
  }

 private:
  void padTo(uint64_t offset) {
    if (offset > end)
      list.push_back(json::Object{{"offset", end}, {"size", offset - end}, {"padding", true}});
  }

  json::Array list;
  uint64_t end = 0;
};

void addExistential(Parts& parts, Layouts& layouts, Type type) {
  switch (layouts.formOf(type)) {
    case ExistentialForm::Error: return parts.addWord("reference to a box with the type and the value");
    case ExistentialForm::Object: parts.addWord("reference"); break;
    case ExistentialForm::Opaque:
      parts.add(0, existentialBufferWords * wordSize, "the value, or a reference to its box if it is larger");
      [[fallthrough]];
    case ExistentialForm::Metatype: parts.addWord("metadata");
  }
  for (NominalDecl* protocol : layouts.tablesOf(type))
    parts.addWord(message("witness table for {0}", protocol->name));
}

}  // namespace

json::Array bytesOfValue(Layouts& layouts, TypeContext& types, Type type) {
  const Layout& layout = layouts.of(type);
  NominalDecl* nominal = type->nominal();
  Parts parts;
  if (nominal && nominal->isStruct()) {
    parts.addFields(types, type, layout);
  } else if (nominal && nominal->isEnum()) {
    const EnumLayout& cases = layout.enumeration;
    bool holdsTag = !cases.tag.empty() && cases.tag.front().offset < cases.payloadSize * 8;
    uint64_t shared = cases.payloadCount > 0 ? cases.payloadSize : 0;
    if (shared > 0) parts.add(0, shared, holdsTag ? "payload, with the tag in its spare bits" : "payload");
    if (layout.size > shared) parts.add(shared, layout.size - shared, "tag");
  } else if (const auto* tuple = dyn_cast<TupleType>(type)) {
    for (auto [index, field] : llvm::enumerate(layout.fields))
      parts.add(field.offset, field.layout->size,
                tuple->labels[index] ? tuple->labels[index].text().str() : std::to_string(index),
                tuple->children[index]);
  } else if (type->isAnyExistential()) {
    addExistential(parts, layouts, type);
  } else if (isa<FunctionType>(type)) {
    parts.addWord("code");
    if (layout.size > wordSize) parts.addWord("context");
  } else if (layout.size > 0) {
    parts.add(0, layout.size, nominal ? "reference" : isa<MetatypeType>(type) ? "metadata" : "bits");
  }
  return parts.take(layout.size == 0 ? 0 : layout.stride());
}

json::Array bytesOfInstance(Layouts& layouts, TypeContext& types, Type classType) {
  SmallVector<Type, 4> ancestry;
  for (Type level = classType; level; level = types.superclassOf(level)) ancestry.push_back(level);
  Parts parts;
  parts.addWord("metadata");
  parts.addWord("reference counts");
  for (Type level : llvm::reverse(ancestry)) parts.addFields(types, level, layouts.instanceOf(level));
  return parts.take(0);
}

json::Array casesOf(Layouts& layouts, TypeContext& types, Type enumType) {
  const Layout& layout = layouts.of(enumType);
  json::Array cases;
  for (EnumCaseDecl* enumCase : types.queries.casesOf(*enumType->nominal())) {
    json::Object entry{{"name", enumCase->name.text()}};
    Type payload = types.caseStorageType(enumType, *enumCase);
    if (payload)
      entry["payload"] = message(isa<BoxType>(payload) ? "box of {1}" : "{0}", payload,
                                 isa<BoxType>(payload) ? payload->children[0] : payload);
    APInt pattern = casePattern(layout, enumCase->index);
    uint64_t payloadSize = payload ? layouts.of(payload).size : 0;
    SmallVector<std::string> bytes;
    for (uint64_t index = 0; index < layout.size; ++index) {
      auto byte = static_cast<uint8_t>(pattern.extractBitsAsZExtValue(8, index * 8));
      std::string digits = llvm::toHex(byte, /*LowerCase=*/true);
      bytes.push_back(index >= payloadSize ? digits : byte == 0 ? "xx" : "xx|" + digits);
    }
    entry["bytes"] = llvm::join(bytes, " ");
    cases.push_back(std::move(entry));
  }
  return cases;
}

}  // namespace apus
