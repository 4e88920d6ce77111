#include "mono/readable_records.h"

#include "mono/specialiser.h"

namespace apus::mono {
namespace {

bool isPointer(const NominalDecl* nominal) {
  return nominal && nominal->file->module->isLibrary && nominal->name.text().ends_with("Pointer");
}

bool isClosure(Type type) {
  return isa<FunctionType>(type) && cast<FunctionType>(type)->traits.convention == Convention::Thick;
}

}  // namespace

bool ReadableRecords::stores(Type type, function_ref<bool(Type)> test) {
  if (test(type)) return true;
  auto within = [&](Type part) { return stores(part, test); };
  if (isa<TupleType, ReferenceStorageType>(type) || specialiser.types.optionalWrapped(type))
    return llvm::any_of(type->children, within);
  NominalDecl* nominal = type->nominal();
  if (!nominal || !nominal->isStruct() || nominal->file->module->isLibrary) return false;
  return llvm::any_of(specialiser.sema.storedProperties(*nominal),
                      [&](VarDecl* field) { return within(specialiser.types.fieldType(type, *field)); });
}

/// A header is reached by taking the bits of what points to one, or by making a pointer out of bits.
bool ReadableRecords::mayRead(const Function& callee) {
  Decl& decl = *callee.ref.decl;
  StringRef name = decl.name.text();
  auto isReference = [](Type type) {
    return type->isAnyMetatype() || type->isAnyExistential() || isClass(type);
  };
  auto anyArgument = [&](function_ref<bool(Type)> test) {
    return llvm::any_of(callee.specialisedFor, [&](Type type) { return stores(type, test); });
  };
  if (name == "toOpaque") return true;
  if (name == "unsafeBitCast") {
    bool makesPointer =
        isPointer(callee.type->result()->nominal()) && !isPointer(callee.specialisedFor[0]->nominal());
    return makesPointer || anyArgument(isReference) || stores(callee.type->result(), isClosure);
  }
  if (!decl.isMember())
    return name.starts_with("withUnsafe") && !callee.specialisedFor.empty() &&
           stores(callee.specialisedFor[0], isReference);
  if (!isPointer(specialiser.sema.nominalOf(decl.parent))) return false;
  if (ArrayRef<ParamDecl*> params = paramsOf(decl); params.size() == 1 && params[0]->label == "bitPattern")
    return true;
  bool retypes = name.starts_with("load") || name.contains("Memory");
  return retypes && llvm::any_of(callee.specialisedFor, [&](Type type) {
           if (Type wrapped = specialiser.types.optionalWrapped(type)) type = wrapped;
           return isPointer(type->nominal()) || type->isAnyMetatype();
         });
}

void ReadableRecords::noteUsersCallee(const Function& callee) {
  Decl* decl = callee.ref.decl;
  if (callee.isExternal && callee.name == "swift_getTypeByMangledNameInContext")
    rawTypes.insert(callee.type->result());
  if (!decl || !decl->file->module->isLibrary) return;
  bool isRaw =
      decl->isMember() ? isPointer(specialiser.sema.nominalOf(decl->parent)) : decl->name == "unsafeBitCast";
  if (isRaw) rawTypes.insert_range(callee.specialisedFor);
  if (!specialiser.program.readsMetadata) specialiser.program.readsMetadata = mayRead(callee);
}

void ReadableRecords::noteErasure(const Inst& erasure) {
  Type contents = erasure.operand(0)->type;
  if (isa<ExistentialMetatypeType>(erasure.type)) contents = contents->children[0];
  // A witness of a generic type may erase a bigger instance of it, whose witness would do the same.
  if (!contents->nominal() || (isFilling && !contents->children.empty())) return;
  bool isUsers = erasure.loc && !specialiser.sema.context.sources.isInLibrary(erasure.loc);
  for (NominalDecl* protocol : specialiser.layouts.tablesOf(erasure.type))
    if (isUsers || !protocol->file->module->isLibrary) conformances.insert({contents, protocol});
}

void ReadableRecords::fill() {
  if (!specialiser.program.readsMetadata) return;
  TypeContext& types = specialiser.types;
  TypeFlow& flow = specialiser.flow;
  isFilling = true;
  Type anyType = types.existentialMetatype(types.any());
  Type anyClass = types.existentialMetatype(types.existential({}, true));
  size_t typeCount = flow.dynamicTypes().size();
  size_t nextRaw = 0, nextType = 0, nextConformance = 0;
  while (!specialiser.hasDiverged) {
    specialiser.cause = {};
    if (nextRaw < rawTypes.size()) {
      // A type or an object that is read from memory may be any that exists.
      stores(rawTypes[nextRaw++], [&](Type type) {
        if (isa<MetatypeType>(type)) complete(type->children[0]);
        if (type == anyType || isAnyObject(type)) flow.noteForgery(type);
        if (type == anyClass)
          flow.watch(flow.everyType(), [&types, &flow, anyClass](Type each) {
            if (isClass(each)) flow.noteErasure(types.metatype(each), anyClass);
          });
        return false;
      });
    } else if (nextType < flow.dynamicTypes().size()) {
      // A generic class's method may make a bigger instance of the class, and so on without end.
      Type type = flow.dynamicTypes()[nextType++];
      if (nextType <= typeCount || type->children.empty()) complete(type);
    } else if (nextConformance < conformances.size()) {
      auto [type, protocol] = conformances[nextConformance++];
      fillWitnessTable(type, *protocol);
    } else {
      break;
    }
    specialiser.runTasks();
  }
}

void ReadableRecords::complete(Type type) {
  if (specialiser.mentionsDeep(type) || !completed.insert(type).second) return;
  TypeContext& types = specialiser.types;
  for (Type part : type->children) complete(part);
  if (isa<PackType>(type)) return;
  if (isClass(type)) specialiser.flow.noteClassValue(type);
  specialiser.flow.noteErasure(type, specialiser.flow.everyType());
  if (Type superclass = types.superclassOf(type)) complete(superclass);

  NominalDecl* nominal = type->nominal();
  if (!nominal || nominal->file->module->isLibrary) return;
  if (nominal->isClass()) fillVTable(type);
  // Its field descriptor leads to these.
  auto completeField = [&](Type declared) {
    if (declared && !declared->contains(TypeKind::GenericParam))
      complete(types.reveal(isa<ReferenceStorageType>(declared) ? declared->children[0] : declared));
  };
  if (nominal->isEnum())
    for (EnumCaseDecl* each : specialiser.sema.casesOf(*nominal))
      completeField(specialiser.sema.payloadType(*each));
  else
    for (VarDecl* each : specialiser.sema.storedProperties(*nominal))
      completeField(specialiser.sema.storageTypeOf(*each));
  for (const Requirement& each : keyConformances(specialiser.sema, specialiser.layouts,
                                                 specialiser.sema.signatureOf(nominal).requirements))
    if (Type subject = types.substitute(each.subject, type->children); subject->nominal())
      conformances.insert({subject, each.protocol});
}

void ReadableRecords::fillVTable(Type classType) {
  Lowering& lowering = specialiser.lowering;
  std::vector<Function*> vtable;
  SmallVector<Type, 4> ancestry;
  for (Type owner = classType; owner; owner = specialiser.types.superclassOf(owner))
    ancestry.push_back(owner);
  for (Type owner : llvm::reverse(ancestry)) {
    for (sil::Ref member : lowering.newSlots(*owner->nominal())) {
      bool isPlain = specialiser.sema.signatureOf(member.decl).params.size() == owner->children.size() &&
                     lowering.typeOf(member)->traits.coroutine == Coroutine::None;
      vtable.push_back(
          isPlain ? &specialiser.instance(lowering.implementation(member, owner->children, classType))
                  : nullptr);
      if (isPlain) specialiser.reach(*vtable.back());
    }
  }
  vtables[classType] = std::move(vtable);
}

}  // namespace apus::mono
