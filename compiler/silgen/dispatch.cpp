// Which members have vtable slots, and what fills a slot or satisfies a requirement for a given type.
#include "sil/symbol.h"
#include "silgen/emitter.h"

namespace apus {

using sil::Entry;
using sil::Ref;

namespace {

/// Whether the types are equal, or differ only in the class that a reference or metatype names.
bool isSameButForClass(TypeContext& types, Type a, Type b) {
  if (a == b) return true;
  if ((isa<MetatypeType>(a) && isa<MetatypeType>(b)) ||
      (types.optionalWrapped(a) && types.optionalWrapped(b)))
    return isSameButForClass(types, a->children[0], b->children[0]);
  return a->nominal() && b->nominal() && a->nominal()->isClass() && b->nominal()->isClass();
}

/// Whether a call through the slot of `base` can do all that a call of `override` can.
bool canShareSlot(TypeContext& types, const FunctionType& override, const FunctionType& base) {
  return override.params().drop_back() == base.params().drop_back() &&
         isSameButForClass(types, override.result(), base.result());
}

bool canStandIn(TypeContext& types, const FunctionType& override, const FunctionType& base) {
  auto isSame = [&](Type a, Type b) { return isSameButForClass(types, a, b); };
  return override.traits == base.traits && override.flags == base.flags &&
         llvm::equal(override.children, base.children, isSame);
}

}  // namespace

Ref Lowering::readerOf(StorageDecl& storage) {
  if (!storage.isMember() || isInLibrary(storage)) return {&storage, Entry::Getter};
  const FunctionType& getter = *typeOf({&storage, Entry::Getter});
  bool yields = !getter.traits.throws && !getter.traits.isAsync && !getter.flags.back().isOwned &&
                isNoncopyable(getter.result(), &storage);
  return {&storage, yields ? Entry::Read : Entry::Getter};
}

SmallVector<Ref, 3> Lowering::entriesOf(Decl& member) {
  if (auto* storage = dyn_cast<StorageDecl>(&member)) {
    if (!sema.isSettable(*storage)) return {readerOf(*storage)};
    return {readerOf(*storage), {storage, Entry::Setter}, {storage, Entry::Modify}};
  }
  auto* function = dyn_cast<FuncDecl>(&member);
  if (!function || function->funcKind == FuncKind::Deinit) return {};
  return {silgen::calledEntry(member)};
}

bool Lowering::hasSlot(Ref member) {
  Decl& decl = *member.decl;
  if (!decl.parent || decl.parent->kind != DeclKind::Class || objc::isMessage(sema, decl)) return false;
  if (member.entry == Entry::Allocator) {
    return decl.has(Modifier::Required) || sema.isDesignated(cast<FuncDecl>(decl)) ||
           sema.overriddenDecl(decl);
  }
  auto* variable = dyn_cast<VarDecl>(&decl);
  return !(variable && variable->isLet) && !sema.isFinal(decl) && llvm::is_contained(entriesOf(decl), member);
}

Dispatch Lowering::dispatchOf(Ref member) {
  Decl* parent = member.decl->parent;
  if (objc::isMessage(sema, *member.decl))
    return member.entry == Entry::Modify ? Dispatch::Direct : Dispatch::Message;
  if (parent && parent->kind == DeclKind::Protocol) return Dispatch::Witness;
  return hasSlot(member) && !sema.isFinal(*parent) ? Dispatch::VTable : Dispatch::Direct;
}

Substitutions Lowering::substitutionsFor(Decl& relative, Decl& member, Substitutions substitutions,
                                         Type classType) {
  NominalDecl& owner = *sema.nominalOf(member.parent);
  size_t classParams = sema.signatureOf(&owner).params.size();
  if (!classType) classType = sema.types.nominal(owner, substitutions.take_front(classParams));
  SmallVector<Type, 8> result(sema.types.asInstanceOf(classType, *sema.nominalOf(relative.parent))->children);
  llvm::append_range(result, substitutions.drop_front(classParams));
  return sema.types.intern(result);
}

Ref Lowering::slotOf(Ref member) {
  if (Ref known = slots.lookup(member.key())) return known;
  Ref slot = member;
  if (Ref base{sema.overriddenDecl(*member.decl), member.entry}; base && hasSlot(base)) {
    const GenericSignature& generics = genericsOf(member);
    Substitutions inherited = substitutionsFor(*base.decl, *member.decl, generics.identity);
    const auto* baseType = cast<FunctionType>(generics.reduce(substitutedType(base, inherited)));
    if (canShareSlot(sema.types, *typeOf(member), *baseType)) slot = slotOf(base);
  }
  return slots[member.key()] = slot;
}

ArrayRef<Ref> Lowering::newSlots(NominalDecl& classDecl) {
  if (auto known = addedSlots.find(&classDecl); known != addedSlots.end()) return known->second;
  SmallVector<Ref, 16> added;
  for (Decl* member : sema.membersOf(classDecl))
    for (Ref entry : entriesOf(*member))
      if (hasSlot(entry) && slotOf(entry) == entry) added.push_back(entry);
  return addedSlots[&classDecl] = sema.context.arena.copy(added);
}

Ref Lowering::overrideIn(NominalDecl& classDecl, Ref member) {
  if (member.decl->parent == &classDecl) return member;
  for (Decl* candidate : sema.membersOf(classDecl)) {
    if (candidate->name != member.decl->name || candidate->kind != member.decl->kind) continue;
    for (Decl* base = candidate; base; base = sema.overriddenDecl(*base))
      if (base == member.decl) return {candidate, member.entry};
  }
  return overrideIn(*sema.superclassOf(classDecl)->nominal(), member);
}

sil::Function& Lowering::makeThunk(Ref requirement, const FunctionType* type,
                                   const GenericSignature& generics, Ref target,
                                   Substitutions targetSubstitutions, Dispatch dispatch) {
  sil::Function& thunk = makeFunction(requirement, type, generics);
  thunk.isThunk = true;
  if (requirement.decl->isMember() && requirement.decl->parent->kind == DeclKind::Protocol)
    thunk.inlining = sil::Inlining::Transparent;
  thunk.loc = target.decl->loc;
  silgen::Emitter(*this, thunk).emitThunk({target, targetSubstitutions, dispatch});
  return thunk;
}

sil::Function& Lowering::cEntryOf(FuncDecl& function, const Attribute& cdecl) {
  if (sil::Function* known = cEntries.lookup(&function)) return *known;
  Ref ref{&function};
  sil::Function& entry = makeThunk(ref, typeOf(ref), genericsOf(ref), ref, {}, Dispatch::Direct);
  entry.name = cdecl.argumentText.trim().trim('"');
  entry.isExported = true;
  return *(cEntries[&function] = &entry);
}

Lowering::Callee Lowering::implementation(Ref member, Substitutions substitutions, Type dynamicClass) {
  std::tuple key(member.key(), sema.types.intern(substitutions).data(), dynamicClass);
  if (auto known = implementations.find(key); known != implementations.end()) return known->second;

  Ref found = overrideIn(*dynamicClass->nominal(), member);
  Substitutions own = substitutionsFor(*found.decl, *member.decl, substitutions, dynamicClass);
  const FunctionType* wanted = substitutedType(member, substitutions);
  if (replacementOf(found) == found && canStandIn(sema.types, *substitutedType(found, own), *wanted))
    return implementations[key] = {&declare(found), own};

  sil::Function& thunk = makeThunk(member, wanted, sema.signatureOf(nullptr), found, own, Dispatch::Direct);
  SmallVector<Type, 4> instance(substitutions);
  instance.push_back(dynamicClass);
  thunk.name = sil::specialisedSymbol(sema, sil::vtableThunkSymbol(sema, found, member), instance);
  return implementations[key] = {&thunk, {}};
}

Lowering::Callee Lowering::witness(Ref requirement, Substitutions substitutions) {
  std::pair key(requirement.key(), sema.types.intern(substitutions).data());
  if (auto known = witnesses.find(key); known != witnesses.end()) return known->second;

  if (!requirement.decl->parent)
    return witnesses[key] = {&messages.supply(*cast<FuncDecl>(requirement.decl), substitutions), {}};

  Witness found = sema.witnessFor(*requirement.decl, substitutions);
  if (!found.decl) return {};
  Ref target{found.decl, isa<EnumCaseDecl>(found.decl) ? Entry::Func : requirement.entry};
  const FunctionType* wanted = substitutedType(requirement, substitutions);
  Dispatch dispatch = dispatchOf(target);
  if (dispatch == Dispatch::Direct && replacementOf(target) == target &&
      substitutedType(target, found.substitutions) == wanted)
    return witnesses[key] = {&declare(target), found.substitutions};

  sil::Function& thunk =
      makeThunk(requirement, wanted, sema.signatureOf(nullptr), target, found.substitutions, dispatch);
  Type conforming = sema.typeOf(*substitutions[0]->nominal());
  thunk.name = sil::witnessThunkSymbol(sema, conforming, requirement);
  if (substitutions != ArrayRef(conforming))
    thunk.name = sil::specialisedSymbol(sema, thunk.name, substitutions);
  return witnesses[key] = {&thunk, {}};
}

}  // namespace apus
