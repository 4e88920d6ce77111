#include "sil/spellings.h"

#include "sil/builder.h"

namespace apus::sil {
namespace {

const GenericSignature& genericsOf(Sema& sema, const Function& function) {
  return function.signature ? *function.signature : sema.signatureOf(nullptr);
}

bool isReference(Sema& sema, const Function& function, Type type) {
  const auto* existential = dyn_cast<ExistentialType>(type);
  return existential ? existential->isClassBound : genericsOf(sema, function).isClass(type);
}

Type sourceType(const Inst& inst) { return inst.operand(0)->type; }

bool isUpcast(Sema& sema, const Inst& inst) {
  Type from = sourceType(inst), to = inst.type;
  while (isa<MetatypeType>(from) && isa<MetatypeType>(to)) from = from->children[0], to = to->children[0];
  if (isa<GenericParamType, MemberType, OpenedType>(from))
    from = genericsOf(sema, *inst.block->function).boundsOf(from).superclass;
  return from && to->nominal() && to->nominal()->isClass() && sema.types.asInstanceOf(from, *to->nominal());
}

bool givesReference(Sema& sema, const Inst& inst) {
  return isReference(sema, *inst.block->function, inst.type);
}
bool takesReference(Sema& sema, const Inst& inst) {
  return isReference(sema, *inst.block->function, sourceType(inst));
}
bool givesFunction(Sema&, const Inst& inst) { return isa<FunctionType>(inst.type); }
bool givesMetatype(Sema&, const Inst& inst) { return inst.type->isAnyMetatype(); }
bool givesTrivial(Sema& sema, const Inst& inst) { return isTrivial(sema.types, inst.type); }
bool givesAddress(Sema&, const Inst& inst) { return inst.isAddress; }
bool onlyReads(Sema&, const Inst& inst) { return inst.isAddress && inst.flag; }
bool bindsNothing(Sema&, const Inst& inst) { return inst.operands.size() == 1; }
bool isUntracked(Sema&, const Inst& inst) { return !inst.flag; }
bool always(Sema&, const Inst&) { return true; }

constexpr Spelling spellings[] = {
    {Opcode::Convert, "upcast", isUpcast},
    {Opcode::Convert, "unchecked_ref_cast", givesReference},
    {Opcode::Convert, "convert_function", givesFunction},
    {Opcode::OpenExistential, "open_existential_addr immutable_access", onlyReads, true},
    {Opcode::OpenExistential, "open_existential_addr mutable_access", givesAddress},
    {Opcode::OpenExistential, "open_existential_metatype", givesMetatype},
    {Opcode::OpenExistential, "open_existential_ref", takesReference},
    {Opcode::OpenExistential, "open_existential_value", always},
    {Opcode::InitExistential, "init_existential_metatype", givesMetatype},
    {Opcode::InitExistential, "init_existential_ref", givesReference},
    {Opcode::InitExistential, "init_existential_value", always},
    {Opcode::LoadCopy, "load [trivial]", givesTrivial},
    {Opcode::PartialApply, "thin_to_thick_function", bindsNothing},
    {Opcode::BeginAccess, "begin_access [modify]", isUntracked},
    {Opcode::Once, "builtin \"once\"", always},
    // The kind of store is written before its address.
    {Opcode::StoreInit, "store", always},
    {Opcode::StoreAssign, "store", always},
};

}  // namespace

ArrayRef<Spelling> allSpellings() { return spellings; }

const Spelling* spellingOf(Sema& sema, const Inst& inst) {
  Opcode opcode = inst.opcode == Opcode::ConvertBorrowed ? Opcode::Convert : inst.opcode;
  // The verifier prints functions that are broken.
  if (llvm::any_of(inst.operands, [](const Use& use) { return !use.value || !use.value->type; }))
    return nullptr;
  for (const Spelling& spelling : spellings)
    if (spelling.opcode == opcode && spelling.fits(sema, inst)) return &spelling;
  return nullptr;
}

bool isOpaque(Sema& sema, const Function& function, Type type) {
  if (!function.signature) return false;
  if (Type wrapped = sema.types.optionalWrapped(type)) return isOpaque(sema, function, wrapped);
  if (!type->isAbstract() && !isa<ExistentialType>(type)) return false;
  return type != sema.types.known(Known::Error) && !isReference(sema, function, type);
}

StringRef linkageOf(const Decl& decl) {
  if (decl.isLocal() && isa<StorageDecl>(decl.parent)) return linkageOf(*decl.parent);
  StringRef outer = decl.parent && !isa<ExtensionDecl>(decl.parent) ? linkageOf(*decl.parent) : "";
  Access access = decl.access;
  if (access == Access::Unwritten && isa_and_nonnull<ExtensionDecl>(decl.parent))
    access = decl.parent->access;
  if (decl.isLocal() || outer == "private" || access == Access::Private || access == Access::FilePrivate)
    return "private";
  return access >= Access::Public ? outer : "hidden";
}

StringRef linkageOf(const Function& function) {
  const auto* source = dyn_cast_or_null<FuncDecl>(function.ref.decl);
  if (function.isExported || function.isExternal || (source && source->funcKind == FuncKind::TopLevel))
    return "";
  if (!function.ref || function.isThunk || function.ref.entry == Entry::GlobalInit) return "private";
  return linkageOf(function.ref.entry == Entry::DefaultArgument ? *function.ref.decl->parent
                                                                : *function.ref.decl);
}

StringRef roleOf(Sema& sema, const Function& function) {
  if (function.isThunk) return "thunk";
  if (!function.ref) return "";
  Decl& decl = *function.ref.decl;
  switch (function.ref.entry) {
    case Entry::Addressor: return "global_init";
    case Entry::GlobalInit: return "global_init_once_fn";
    case Entry::Allocator:
      return sema.nominalOf(decl.parent)->isClass() && sema.isDesignated(cast<FuncDecl>(decl))
                 ? "exact_self_class"
                 : "";
    default: return decl.has(Modifier::Dynamic) && !decl.attribute("objc") ? "dynamically_replacable" : "";
  }
}

}  // namespace apus::sil
