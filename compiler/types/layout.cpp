#include "types/layout.h"

#include "../../runtime/abi.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace apus {
namespace {

constexpr uint64_t mostAlignment = 16;

const ExistentialType* constraintOf(Type type) {
  while (isa<ExistentialMetatypeType>(type)) type = type->children[0];
  return cast<ExistentialType>(type);
}

}  // namespace

Layouts::Layouts(TypeContext& types)
    : types(types),
      thinMetatype(keep(layOutAggregate({}, wordSize, wordSize))),
      word(keep(layOutInteger(64))),
      staticPointer(keep(layOutStaticPointer())),
      reference(keep(layOutReference(LayoutKind::Strong))),
      closure(keep(
          layOutAggregate({&keep(layOutCodePointer()), &keep(layOutReference(LayoutKind::MaybeStrong))}))) {}

const Layout& Layouts::of(Type type) {
  if (const Layout* known = values.lookup(type)) return *known;
  const Layout& layout = compute(type);
  values[type] = &layout;
  return layout;
}

const Layout& Layouts::compute(Type type) {
  switch (type->kind) {
    case TypeKind::Builtin: return ofBuiltin(*cast<BuiltinType>(type));
    case TypeKind::Nominal:
      if (type->isClass()) return reference;
      return type->nominal()->isEnum() ? ofEnum(type) : ofStruct(type);
    case TypeKind::Tuple:
      return keep(layOutAggregate(llvm::map_to_vector(type->children, [&](Type each) { return &of(each); })));
    case TypeKind::Function:
      return cast<FunctionType>(type)->traits.convention == Convention::Thick ? closure
                                                                              : *closure.fields[0].layout;
    case TypeKind::Metatype: return type->children[0]->isClass() ? staticPointer : thinMetatype;
    case TypeKind::Existential:
    case TypeKind::ExistentialMetatype: return ofExistential(type);
    case TypeKind::Box: return reference;
    case TypeKind::ReferenceStorage: return ofReferenceStorage(*cast<ReferenceStorageType>(type));
    case TypeKind::DynamicSelf: return of(type->children[0]);
    case TypeKind::Opaque: return of(types.queries.underlyingType(*cast<OpaqueType>(type)));
    default: internalError(message("'{0}' has no layout", type));
  }
}

const Layout& Layouts::ofBuiltin(const BuiltinType& type) {
  switch (type.builtin) {
    case BuiltinKind::Integer: return keep(layOutInteger(type.bits));
    case BuiltinKind::Float: return keep(layOutFloat(type.bits));
    case BuiltinKind::RawPointer: return keep(layOutRawPointer());
    case BuiltinKind::NativeObject: return reference;
    case BuiltinKind::BridgeObject: return *closure.fields[1].layout;
  }
}

/// A metatype with one value takes no room where it is declared as such.
const Layout& Layouts::ofStored(Type type, Type declared) {
  const Layout& layout = of(type);
  return &layout != &thinMetatype || declared->contains(TypeKind::GenericParam) ? layout
                                                                                : of(types.voidType());
}

Layout Layouts::ofFields(Type nominal, uint64_t start, uint64_t alignment) {
  SmallVector<const Layout*> fields;
  for (VarDecl* field : types.queries.storedProperties(*nominal->nominal()))
    fields.push_back(&ofStored(types.fieldType(nominal, *field), types.queries.storageTypeOf(*field)));
  Layout layout = layOutAggregate(fields, start, alignment);
  for (FieldLayout& field : layout.fields)
    if (field.layout->size == 0 && nominal->children.empty()) field.offset = 0;
  return layout;
}

const Layout& Layouts::ofStruct(Type type) {
  Layout layout = ofFields(type, 0, 1);
  uint64_t wanted =
      type->nominal()->attribute("_vector") ? std::min(llvm::bit_floor(layout.size), mostAlignment) : 1;
  if (const Attribute* written = type->nominal()->attribute("_alignment"))
    written->argumentText.trim().getAsInteger(10, wanted);
  layout.alignment = std::max(layout.alignment, std::min(llvm::bit_floor(wanted), mostAlignment));
  return keep(std::move(layout));
}

/// Whether the layout of `type`, which is written in `signature`, varies with the generic arguments.
bool Layouts::dependsOnGenericParams(Type type, const GenericSignature& signature) {
  if (!type || !type->contains(TypeKind::GenericParam)) return false;
  auto depends = [&](Type part) { return dependsOnGenericParams(part, signature); };
  if (type->isAbstract()) {
    Type reduced = signature.reduce(type);
    return reduced->isAbstract() ? !signature.boundsOf(reduced).isClass : depends(reduced);
  }
  if (isa<TupleType>(type)) return llvm::any_of(type->children, depends);
  NominalDecl* nominal = type->nominal();
  if (!nominal || nominal->isClass()) return false;
  if (nominal->isEnum()) {
    return llvm::any_of(types.queries.casesOf(*nominal),
                        [&](EnumCaseDecl* each) { return depends(types.caseStorageType(type, *each)); });
  }
  return llvm::any_of(types.queries.storedProperties(*nominal),
                      [&](VarDecl* field) { return depends(types.fieldType(type, *field)); });
}

const Layout& Layouts::ofEnum(Type type) {
  NominalDecl& decl = *type->nominal();
  SmallVector<const Layout*> payloads;
  for (EnumCaseDecl* enumCase : types.queries.casesOf(decl)) {
    Type payload = types.caseStorageType(type, *enumCase);
    payloads.push_back(payload ? &ofStored(payload, types.queries.payloadType(*enumCase)) : nullptr);
  }
  bool isGeneric = types.is(type, Known::Optional) ||
                   (!type->children.empty() &&
                    dependsOnGenericParams(types.queries.typeOf(decl), types.queries.signatureOf(&decl)));
  if (!types.is(type, Known::Optional) || &of(type->children[0]) != &thinMetatype)
    return keep(layOutEnum(payloads, isGeneric));
  // swiftc would have an address or null in the word. Here the whole of it is the tag.
  for (const Layout*& payload : payloads) payload = payload ? &of(types.voidType()) : nullptr;
  Layout layout = layOutEnum(payloads, isGeneric);
  layout.size = layout.alignment = wordSize;
  layout.spareBits = APInt(64, 0);
  layout.extraInhabitants = {.count = abi::leastValidPointer - 1, .bits = {{0, 64}}, .first = 2};
  return keep(std::move(layout));
}

const Layout& Layouts::withTables(const Layout& first, size_t tableCount) {
  if (tableCount == 0) return first;
  SmallVector<const Layout*> words(1 + tableCount, &staticPointer);
  words[0] = &first;
  return keep(layOutAggregate(words));
}

const Layout& Layouts::ofExistential(Type type) {
  size_t tableCount = tablesOf(type).size();
  switch (formOf(type)) {
    case ExistentialForm::Object: return withTables(reference, tableCount);
    case ExistentialForm::Metatype: return withTables(staticPointer, tableCount);
    case ExistentialForm::Error: return reference;
    case ExistentialForm::Opaque: break;
  }
  SmallVector<const Layout*> words(existentialBufferWords, &word);
  words.append(1 + tableCount, &staticPointer);
  Layout layout = layOutAggregate(words);
  layout.kind = LayoutKind::Existential;
  layout.isTrivial = false;
  layout.isAddressOnly = true;
  return keep(std::move(layout));
}

const Layout& Layouts::ofReferenceStorage(const ReferenceStorageType& type) {
  Layout first =
      type.strength == Strength::Unmanaged
          ? layOutStaticPointer()
          : layOutReference(type.strength == Strength::Weak ? LayoutKind::Weak : LayoutKind::Unowned);
  const Layout& strong = of(type.inner());
  if (strong.kind != LayoutKind::Enum) return withTables(keep(std::move(first)), strong.size / wordSize - 1);
  // When the reference is nil, its tables may be null too.
  if (type.strength != Strength::Weak) first.extraInhabitants = strong.extraInhabitants;
  SmallVector<const Layout*> words(strong.size / wordSize, &word);
  words[0] = &keep(std::move(first));
  return keep(layOutAggregate(words));
}

const Layout& Layouts::instanceOf(Type classType) {
  if (const Layout* known = instances.lookup(classType)) return *known;
  Type superclass = types.superclassOf(classType);
  const Layout* base = superclass ? &instanceOf(superclass) : nullptr;
  const Layout& layout =
      keep(ofFields(classType, base ? base->size : abi::headerSize, base ? base->alignment : wordSize));
  instances[classType] = &layout;
  return layout;
}

Layout Layouts::cellOf(ArrayRef<Type> contents) {
  return layOutAggregate(llvm::map_to_vector(contents, [&](Type each) { return &of(each); }), abi::headerSize,
                         wordSize);
}

ExistentialForm Layouts::formOf(Type existential) {
  if (isa<ExistentialMetatypeType>(existential)) return ExistentialForm::Metatype;
  if (constraintOf(existential)->isClassBound) return ExistentialForm::Object;
  SmallVector<NominalDecl*, 2> tables = tablesOf(existential);
  bool isError = tables.size() == 1 && tables[0] == types.queries.known(Known::Error);
  return isError ? ExistentialForm::Error : ExistentialForm::Opaque;
}

bool Layouts::hasTable(NominalDecl& protocol) {
  return !isMarkerProtocol(protocol) && !protocol.attribute("objc");
}

SmallVector<NominalDecl*, 2> Layouts::tablesOf(Type existential) {
  return llvm::filter_to_vector<2>(constraintOf(existential)->protocols,
                                   [&](NominalDecl* protocol) { return hasTable(*protocol); });
}

}  // namespace apus
