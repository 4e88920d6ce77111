#include "opt/lifetimes.h"

#include "sema/noncopyable/noncopyable.h"

namespace apus::opt {

namespace {

bool declaresDeinit(NominalDecl& nominal) {
  return llvm::any_of(nominal.members, [](Decl* member) {
    auto* function = dyn_cast<FuncDecl>(member);
    return function && function->funcKind == FuncKind::Deinit;
  });
}

}  // namespace

const void* shapeOf(TypeContext& types, const FunctionType& type) {
  SmallVector<Type, 8> shape;
  for (Type part : type.children.drop_back()) {
    bool isExact = part->nominal() && part->nominal()->isStruct() && part->children.empty();
    shape.push_back(isExact ? part : types.voidType());
  }
  return types.intern(shape).data();
}

bool Lifetimes::hasUserDeinit(Type type) {
  for (; type; type = sema.types.superclassOf(type)) {
    // A value that cannot be copied may have a `deinit` of its own.
    auto isUnique = [&](VarDecl* field) {
      return isNoncopyable(sema, sema.types.fieldType(type, *field), nullptr);
    };
    if (!isStorageClass(type) && declaresDeinit(*type->nominal())) return true;
    if (llvm::any_of(sema.storedProperties(*type->nominal()), isUnique)) return true;
  }
  return false;
}

bool Lifetimes::hasNothingToDestroy(Type type) {
  auto guard = sema.types.lock();
  for (; type; type = sema.types.superclassOf(type)) {
    auto holdsNothing = [&](VarDecl* field) { return isTrivial(sema.types.fieldType(type, *field)); };
    if (declaresDeinit(*type->nominal()) ||
        !llvm::all_of(sema.storedProperties(*type->nominal()), holdsNothing))
      return false;
  }
  return true;
}

void Lifetimes::notice(Type type) {
  if (isTrivial(type) || !noticed.insert(type).second) return;
  if (Type wrapped = sema.types.optionalWrapped(type)) notice(wrapped);
  if (const auto* held = program.erasedTypes.find(type); held != program.erasedTypes.end())
    for (Type each : held->second) notice(each);
  // An object may have come into the existential as one of its superclasses, which covers it too.
  if (const auto* existential = dyn_cast<ExistentialType>(type); existential && existential->superclass())
    notice(existential->superclass());
}

void Lifetimes::survey() {
  isSurveyed = true;
  for (auto& function : program.functions) {
    sil::Body::Reading reading(function->blocks);
    for (Block& block : function->blocks) {
      for (Inst& inst : block.insts) {
        if (inst.opcode == Opcode::RefToStorage || isBuiltin(inst, BuiltinId::IsUnique) ||
            isBuiltin(inst, BuiltinId::Reinterpret))
          notice(inst.operand(0)->type);
        if (inst.opcode != Opcode::PartialApply) continue;
        SetVector<Type>& captured = captures[shapeOf(sema.types, *cast<FunctionType>(inst.type))];
        for (Use& capture : inst.operands.drop_front()) captured.insert(capture.value->type);
      }
    }
  }
}

Lifetime Lifetimes::visitClass(Type type, SetVector<Type>& parts) {
  if (hasUserDeinit(type)) return Lifetime::Observable;
  Lifetime lifetime = Lifetime::Free;
  for (Type level = type; level; level = sema.types.superclassOf(level)) {
    if (isStorageClass(level)) {
      lifetime = Lifetime::Pinned;
      parts.insert_range(level->children);
    } else if (noticed.contains(level)) {
      return Lifetime::Observable;
    }
    for (VarDecl* field : sema.storedProperties(*level->nominal()))
      parts.insert(sema.types.fieldType(level, *field));
  }
  for (auto& [other, runtimeType] : program.runtimeTypes)
    if (runtimeType.deallocator && sema.types.asInstanceOf(other, *type->nominal()) == type)
      parts.insert(other);
  return lifetime;
}

/// Returns what `type` itself calls for, and adds the types that it can hold to `parts`.
Lifetime Lifetimes::visit(Type type, SetVector<Type>& parts) {
  switch (type->kind) {
    case TypeKind::Builtin:
      return cast<BuiltinType>(type)->builtin == BuiltinKind::BridgeObject ? Lifetime::Pinned
                                                                           : Lifetime::Observable;
    case TypeKind::Tuple:
    case TypeKind::Box: parts.insert_range(type->children); return Lifetime::Free;
    case TypeKind::ReferenceStorage: return Lifetime::Free;
    case TypeKind::Function:
      parts.insert_range(captures[shapeOf(sema.types, *cast<FunctionType>(type))]);
      return Lifetime::Free;
    case TypeKind::Existential:
      if (const auto* held = program.erasedTypes.find(type); held != program.erasedTypes.end())
        parts.insert_range(held->second);
      return Lifetime::Free;
    case TypeKind::Nominal: break;
    default: return Lifetime::Observable;
  }
  NominalDecl& nominal = *type->nominal();
  if (nominal.isClass()) return visitClass(type, parts);
  if (nominal.isEnum()) {
    for (EnumCaseDecl* enumCase : sema.casesOf(nominal))
      if (Type payload = sema.types.caseStorageType(type, *enumCase)) parts.insert(payload);
    return Lifetime::Free;
  }
  Lifetime lifetime = Lifetime::Free;
  for (VarDecl* field : sema.storedProperties(nominal)) {
    Type part = sema.types.fieldType(type, *field);
    // A collection's storage class does not say what it holds, but the collection's type does.
    bool isStorage = apus::isInLibrary(nominal) && !type->children.empty() && isStorageClass(part) &&
                     part->children.empty() && sema.typeOf(*field) == part;
    if (isStorage) lifetime = Lifetime::Pinned;
    parts.insert_range(isStorage ? type->children : ArrayRef(part));
  }
  return lifetime;
}

Lifetime Lifetimes::of(Type type) {
  if (auto known = answers.find(type); known != answers.end()) return known->second;
  if (!isSurveyed) survey();
  // A class can hold ever larger instances of itself, so the search has a limit.
  constexpr size_t mostParts = 2000;
  Lifetime lifetime = Lifetime::Free;
  SetVector<Type> parts;
  parts.insert(type);
  for (size_t next = 0; next < parts.size() && lifetime != Lifetime::Observable; ++next) {
    Type part = parts[next];
    if (next == mostParts)
      lifetime = Lifetime::Observable;
    else if (auto known = answers.find(part); known != answers.end())
      lifetime = std::max(lifetime, known->second);
    else if (!isTrivial(part))
      lifetime = std::max(lifetime, visit(part, parts));
  }
  return answers[type] = lifetime;
}

}  // namespace apus::opt
