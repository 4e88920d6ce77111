// Decides which instances can be compiled once, for every program, and finds them again.
//
// Code is *portable* if neither it nor anything that it calls depends on the rest of the program: on type
// ids, dispatch, globals, selectors, or a conformance being absent. It can be exported if its values are also
// *plain*, so that it can never call back, not even through a `deinit`. To its callers it is then just like a
// C function.
#include "mono/specialiser.h"
#include "sil/symbol.h"

namespace apus::mono {
namespace {

/// The message runtime's numbering of selectors is each program's own.
bool isOfMessages(const Decl* decl) { return decl && decl->file->module->name == "ObjectiveC"; }

/// Whether `function` is of a kind that is worth looking for. This is quicker than mangling its name.
bool mayBePrebuilt(const Function& function) {
  Decl* decl = function.ref.decl;
  if (!decl || !isInLibrary(*decl) || decl->isLocal() || function.isThunk || function.isExternal)
    return false;
  if (function.inlining == sil::Inlining::Transparent || function.type->traits.coroutine != Coroutine::None)
    return false;
  auto isUsers = [](Type part) { return part->nominal() && !isInLibrary(*part->nominal()); };
  return llvm::none_of(function.specialisedFor, [&](Type type) { return anyWithin(type, isUsers); });
}

/// Whether it is a class such as a collection's buffer, which nothing dispatches on and users cannot name.
bool isStorageClass(Lowering& lowering, Type type) {
  for (; type; type = lowering.sema.types.superclassOf(type)) {
    NominalDecl& decl = *type->nominal();
    auto isInitialiser = [](sil::Ref slot) { return slot.entry == sil::Entry::Allocator; };
    if (decl.file->module->name != "Swift" || decl.access >= Access::Public ||
        !llvm::all_of(lowering.newSlots(decl), isInitialiser))
      return false;
  }
  return true;
}

/// Says whether the values of types are plain.
class PlainTypes {
 public:
  explicit PlainTypes(Lowering& lowering) : lowering(lowering) {}

  /// A storage class is allowed as a field, where the owner's type arguments say what it stores.
  bool contains(Type type, bool allowsStorage = false) {
    TypeContext& types = lowering.sema.types;
    if (const auto* builtin = dyn_cast<BuiltinType>(type))
      return builtin->builtin <= BuiltinKind::RawPointer ||
             (allowsStorage && builtin->builtin == BuiltinKind::BridgeObject);
    if (!isa<NominalType, TupleType, MetatypeType>(type) || !containsAll(type->children)) return false;
    NominalDecl* decl = type->nominal();
    if (!decl) return true;
    if (decl->isClass()) return allowsStorage && isStorageClass(lowering, type);
    // A type may hold itself, in an array.
    if (!examined.insert(type).second) return true;
    if (decl->isStruct())
      return llvm::all_of(lowering.sema.storedProperties(*decl),
                          [&](VarDecl* field) { return contains(types.fieldType(type, *field), true); });
    return llvm::all_of(lowering.sema.casesOf(*decl), [&](EnumCaseDecl* enumCase) {
      Type payload = types.caseStorageType(type, *enumCase);
      return !payload || contains(payload);
    });
  }

  bool containsAll(ArrayRef<Type> some) {
    return llvm::all_of(some, [&](Type type) { return contains(type); });
  }

 private:
  Lowering& lowering;
  /// Each is plain unless some answer has been false, after which nothing more may be asked.
  DenseSet<Type> examined;
};

bool hasPlainSignature(Lowering& lowering, const Function& function) {
  PlainTypes plain(lowering);
  // A borrowed buffer cannot die during the call, whatever it holds.
  for (auto [param, flags] : llvm::zip(function.type->params(), function.type->flags))
    if (!plain.contains(param, isClass(param) && !flags.isInOut && !flags.isOwned)) return false;
  return !function.type->traits.throws && plain.contains(function.type->result(), true) &&
         plain.containsAll(function.specialisedFor);
}

bool isPortable(Lowering& lowering, const Inst& inst) {
  if (inst.type && isOfMessages(inst.type->nominal())) return false;
  switch (inst.opcode) {
    case Opcode::GlobalAddr:
    case Opcode::Once:
    case Opcode::AllocRef:
    case Opcode::ClassMethod:
    case Opcode::InitExistential:
    case Opcode::IsSubclass:
    case Opcode::ValueMetatype: return false;
    case Opcode::Metatype:
      return !isClassMetatype(inst.type) || isStorageClass(lowering, inst.type->children[0]);
    case Opcode::Builtin:
      return inst.builtin != sil::BuiltinId::AllocWithTail || isStorageClass(lowering, inst.type);
    default: return true;
  }
}

}  // namespace

bool Specialiser::usePrebuilt(Instance& instance) {
  Function& function = *instance.function;
  if (prebuilt.symbols.empty() || !mayBePrebuilt(function)) return false;
  nameFunction(instance);
  function.isExternal = prebuilt.symbols.contains(sil::symbolName(sema, function));
  return function.isExternal;
}

void Specialiser::exportPrebuilt() {
  DenseMap<Function*, SmallVector<Function*, 2>> users;
  SetVector<Function*> specific;
  for (Dispatcher& dispatcher : dispatchers) specific.insert(dispatcher.function);
  for (Instance* instance : reached) {
    Function* function = instance->function.get();
    if (instance->assumesNoConformance || isOfMessages(function->ref.decl)) specific.insert(function);
    for (Block& block : function->blocks)
      for (Inst& inst : block.insts) {
        if (!isPortable(lowering, inst)) specific.insert(function);
        if (inst.function) users[inst.function].push_back(function);
        if (inst.opcode == Opcode::Builtin && inst.builtin == sil::BuiltinId::AllocWithTail)
          users[deallocators.lookup(inst.type)].push_back(function);
      }
  }
  for (size_t index = 0; index < specific.size(); ++index)
    specific.insert_range(users.lookup(specific[index]));

  for (Instance* instance : reached) {
    Function& function = *instance->function;
    function.isExported =
        mayBePrebuilt(function) && !specific.contains(&function) && hasPlainSignature(lowering, function);
  }
}

}  // namespace apus::mono
