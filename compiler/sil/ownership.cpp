// Which types and values need copying and destroying.
#include <atomic>

#include "sema/noncopyable/noncopyable.h"
#include "sil/builder.h"

namespace apus::sil {
namespace {

bool hasTrivialParts(TypeContext& types, Type type) {
  NominalDecl& nominal = *type->nominal();
  if (suppressesCopying(nominal)) return false;
  if (nominal.isStruct())
    return llvm::all_of(types.queries.storedProperties(nominal),
                        [&](VarDecl* field) { return isTrivial(types, types.fieldType(type, *field)); });
  return nominal.isEnum() && llvm::all_of(types.queries.casesOf(nominal), [&](EnumCaseDecl* enumCase) {
           Type payload = types.caseStorageType(type, *enumCase);
           return !payload || isTrivial(types, payload);
         });
}

bool findTriviality(TypeContext& types, Type type) {
  switch (type->kind) {
    case TypeKind::Builtin: {
      BuiltinKind kind = cast<BuiltinType>(type)->builtin;
      return kind != BuiltinKind::NativeObject && kind != BuiltinKind::BridgeObject;
    }
    case TypeKind::Nominal: return hasTrivialParts(types, type);
    case TypeKind::Tuple:
      return llvm::all_of(type->children, [&](Type element) { return isTrivial(types, element); });
    case TypeKind::Function: return cast<FunctionType>(type)->traits.convention != Convention::Thick;
    case TypeKind::Metatype:
    case TypeKind::ExistentialMetatype: return true;
    case TypeKind::ReferenceStorage: return cast<ReferenceStorageType>(type)->strength == Strength::Unmanaged;
    default: return false;
  }
}

}  // namespace

bool isTrivial(TypeContext& types, Type type) {
  if (types.overrides && types.overrides->holdsBox(type)) return false;
  std::atomic_ref known(type->triviality);
  if (known < Triviality::No) {
    auto guard = types.lock();
    // A type that contains itself is an error that is reported elsewhere.
    if (known == Triviality::Unknown) {
      known = Triviality::BeingFound;
      known = findTriviality(types, type) ? Triviality::Yes : Triviality::No;
    }
  }
  return known == Triviality::Yes;
}

Ownership ownershipOf(TypeContext& types, Value& value) {
  if (!value.type || value.isAddress || isTrivial(types, value.type)) return Ownership::None;
  if (auto* argument = dyn_cast<BlockArgument>(&value)) {
    Function& function = *value.block->function;
    bool isBorrowed = value.block == &function.entry() && !function.type->flags[argument->index].isOwned;
    return isBorrowed ? Ownership::Borrowed : Ownership::Owned;
  }
  switch (cast<Inst>(value).info().result) {
    case ResultKind::Owned: return Ownership::Owned;
    case ResultKind::Borrowed: return Ownership::Borrowed;
    default: return Ownership::None;
  }
}

}  // namespace apus::sil
