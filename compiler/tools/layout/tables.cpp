#include "tools/layout/tables.h"

#include "codegen/metadata_rows.h"
#include "sil/builder.h"
#include "sil/print.h"

namespace apus {
namespace {

std::string valueOf(Lowering& lowering, const MetadataRow& row, Type type) {
  using Holds = MetadataRow::Holds;
  switch (row.holds) {
    case Holds::Number: return std::to_string(row.number);
    case Holds::Flags:
      return row.number < 10 ? std::to_string(row.number) : "0x" + llvm::utohexstr(row.number);
    case Holds::Metadata: return row.type ? message("{0}", row.type) : "none";
    case Holds::WitnessTable: return message("{0}: {1}", row.type, row.decl->name);
    case Holds::Destructor: return sil::describe(lowering.sema, {type->nominal(), sil::Entry::Deallocator});
    case Holds::Method:
      return sil::describe(lowering.sema, lowering.overrideIn(*type->nominal(), row.member));
    case Holds::Descriptor: return row.decl->name.text().str();
    default: return "";
  }
}

json::Array describeMetadata(Lowering& lowering, Layouts& layouts, Type type) {
  int64_t start = (type->nominal() && type->nominal()->isClass() ? -2 : -1) * static_cast<int64_t>(wordSize);
  int64_t end = typeIdOffset;
  json::Array described;
  for (const MetadataRow& row : MetadataRows(lowering, layouts).of(type, /*isRead=*/true)) {
    int64_t offset = std::exchange(end, end + row.size);
    if (offset < start) continue;
    std::string name = row.name.str();
    if (row.holds == MetadataRow::Holds::Method) name += " " + std::to_string(row.number);
    if (row.holds == MetadataRow::Holds::Number && row.decl) name += message(" {0}", row.decl->name);
    json::Object entry{{"offset", offset}, {"size", row.size}, {"name", name}};
    if (std::string value = valueOf(lowering, row, type); !value.empty()) entry["value"] = std::move(value);
    described.push_back(std::move(entry));
  }
  return described;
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
      if (conformance->context->file->module->isLibrary || conformance->protocol->attribute("objc")) continue;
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
  result["metadata"] = describeMetadata(lowering, layouts, type);
  if (!nominal) return result;
  if (nominal->isEnum()) result["cases"] = casesOf(layouts, types, type);
  if (nominal->isClass())
    result["instance"] = json::Object{{"size", layouts.instanceOf(type).size},
                                      {"alignment", layouts.instanceOf(type).alignment},
                                      {"bytes", bytesOfInstance(layouts, types, type)}};
  return result;
}

}  // namespace apus
