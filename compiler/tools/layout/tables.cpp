#include "tools/layout/tables.h"

#include "sil/builder.h"
#include "sil/print.h"

namespace apus {
namespace {

/// A record of metadata, from its address point.
class Record {
 public:
  explicit Record(int64_t start) : offset(start) {}

  void add(StringRef name, std::string value = "", int64_t size = wordSize) {
    json::Object row{{"offset", offset}, {"size", size}, {"name", name.str()}};
    if (!value.empty()) row["value"] = std::move(value);
    rows.push_back(std::move(row));
    offset += size;
  }

  int64_t offset;
  json::Array rows;
};

json::Array classMetadata(Lowering& lowering, Layouts& layouts, Type type) {
  Sema& sema = lowering.sema;
  SmallVector<Type, 4> ancestry;
  for (Type level = type; level; level = sema.types.superclassOf(level)) ancestry.push_back(level);
  const Layout& instance = layouts.instanceOf(type);
  Record record(-2 * static_cast<int64_t>(wordSize));
  record.add("destructor", sil::describe(sema, {type->nominal(), sil::Entry::Deallocator}));
  record.add("value witnesses");
  record.add("kind", "0");
  record.add("superclass", ancestry.size() > 1 ? message("{0}", ancestry[1]) : "none");
  record.add("flags and instance address point");
  record.add("instance size", std::to_string(instance.size), 4);
  record.add("alignment mask", std::to_string(instance.alignment - 1), 4);
  record.add("class size and address point");
  record.add("descriptor");
  record.add("field destroyer");
  unsigned slot = 0;
  for (Type level : llvm::reverse(ancestry)) {
    NominalDecl& owner = *level->nominal();
    for (Type argument : level->children) record.add("generic argument", message("{0}", argument));
    for (auto [variable, field] : llvm::zip(sema.storedProperties(owner), layouts.instanceOf(level).fields))
      record.add(message("offset of {0}", variable->name), std::to_string(field.offset));
    for (sil::Ref member : lowering.newSlots(owner))
      record.add(message("vtable slot {0}", slot++),
                 sil::describe(sema, lowering.overrideIn(*type->nominal(), member)));
  }
  return std::move(record.rows);
}

json::Array valueMetadata(Sema& sema, Layouts& layouts, Type type) {
  NominalDecl& nominal = *type->nominal();
  Record record(-static_cast<int64_t>(wordSize));
  record.add("value witnesses");
  record.add("kind", nominal.isStruct() ? "0x200" : sema.types.optionalWrapped(type) ? "0x202" : "0x201");
  record.add("descriptor");
  for (Type argument : type->children) record.add("generic argument", message("{0}", argument));
  if (nominal.isStruct())
    for (auto [variable, field] : llvm::zip(sema.storedProperties(nominal), layouts.of(type).fields))
      record.add(message("offset of {0}", variable->name), std::to_string(field.offset), 4);
  return std::move(record.rows);
}

json::Array describeVTable(Lowering& lowering, NominalDecl& classDecl) {
  json::Array slots;
  for (sil::Ref member : vtableOf(lowering, classDecl)) {
    sil::Ref code = lowering.overrideIn(classDecl, member);
    StringRef origin = member.decl->parent == &classDecl ? "new"
                       : code.decl->parent == &classDecl ? "override"
                                                         : "inherited";
    slots.push_back(json::Object{{"slot", slots.size()},
                                 {"member", sil::describe(lowering.sema, member)},
                                 {"implementation", sil::describe(lowering.sema, code)},
                                 {"origin", origin}});
  }
  return slots;
}

json::Object describeWitnesses(Lowering& lowering, const Conformance& conformance) {
  Sema& sema = lowering.sema;
  Type conforming = sema.typeOf(*conformance.nominal);
  json::Array entries;
  for (Decl* member : sema.membersOf(*conformance.protocol)) {
    if (isa<AssociatedTypeDecl>(member))
      entries.push_back(
          json::Object{{"requirement", message("{0}.{1}", conformance.protocol->name, member->name)},
                       {"witness", message("{0}", sema.types.member(conforming, member->name))},
                       {"origin", "type"}});
    for (sil::Ref requirement : lowering.entriesOf(*member)) {
      Decl* witness = witnessOf(sema, *member, conforming);
      if (!witness) continue;
      sil::Ref code{witness, isa<EnumCaseDecl>(witness) ? sil::Entry::Func : requirement.entry};
      StringRef origin = sema.nominalOf(witness->parent)->isProtocol()   ? "default"
                         : lowering.dispatchOf(code) == Dispatch::VTable ? "through the vtable"
                                                                         : "own";
      entries.push_back(json::Object{{"requirement", sil::describe(sema, requirement)},
                                     {"witness", sil::describe(sema, code)},
                                     {"origin", origin}});
    }
  }
  return json::Object{{"protocol", conformance.protocol->name.text()},
                      {"declaredBy", conformance.nominal->name.text()},
                      {"entries", std::move(entries)}};
}

json::Array describeWitnessTables(Lowering& lowering, Type type) {
  json::Array tables;
  for (; type; type = lowering.sema.types.superclassOf(type)) {
    for (Conformance* conformance : lowering.sema.conformancesOf(*type->nominal())) {
      // The library's own types have dozens, which would bury the rest.
      if (conformance->context->file->module->isLibrary) continue;
      json::Object table = describeWitnesses(lowering, *conformance);
      if (!table.getArray("entries")->empty()) tables.push_back(std::move(table));
    }
  }
  return tables;
}

StringRef kindOf(Type type) {
  if (NominalDecl* nominal = type->nominal())
    return nominal->isStruct() ? "struct" : nominal->isEnum() ? "enum" : "class";
  if (isa<TupleType>(type)) return "tuple";
  if (isa<FunctionType>(type)) return "function";
  return type->isAnyMetatype() ? "metatype" : isa<ExistentialType>(type) ? "existential" : "builtin";
}

}  // namespace

std::vector<sil::Ref> vtableOf(Lowering& lowering, NominalDecl& classDecl) {
  Type superclass = lowering.sema.superclassOf(classDecl);
  std::vector<sil::Ref> slots =
      superclass ? vtableOf(lowering, *superclass->nominal()) : std::vector<sil::Ref>();
  llvm::append_range(slots, lowering.newSlots(classDecl));
  return slots;
}

Decl* witnessOf(Sema& sema, Decl& requirement, Type conforming) {
  SmallVector<Type, 4> substitutions(sema.signatureOf(&requirement).params);
  substitutions[0] = conforming;
  return sema.witnessFor(requirement, sema.types.intern(substitutions)).decl;
}

json::Object describeType(Lowering& lowering, Layouts& layouts, Type type) {
  TypeContext& types = lowering.sema.types;
  NominalDecl* nominal = type->nominal();
  json::Object result{{"name", message("{0}", type)}, {"kind", kindOf(type)}};
  if (nominal) result["witnessTables"] = describeWitnessTables(lowering, type);
  if (nominal && nominal->isClass()) result["vtable"] = describeVTable(lowering, *nominal);
  if (type->contains(TypeKind::GenericParam)) return result;

  const Layout& layout = layouts.of(type);
  result["size"] = layout.size;
  result["stride"] = layout.stride();
  result["alignment"] = layout.alignment;
  result["bytes"] = bytesOfValue(layouts, types, type);
  if (!nominal) return result;
  if (nominal->isEnum()) result["cases"] = casesOf(layouts, types, type);
  if (nominal->isClass())
    result["instance"] = json::Object{{"size", layouts.instanceOf(type).size},
                                      {"alignment", layouts.instanceOf(type).alignment},
                                      {"bytes", bytesOfInstance(layouts, types, type)}};
  result["metadata"] = nominal->isClass() ? classMetadata(lowering, layouts, type)
                                          : valueMetadata(lowering.sema, layouts, type);
  return result;
}

}  // namespace apus
