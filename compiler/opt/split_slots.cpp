// Gives each field of a struct or tuple on the stack a slot of its own, so that each can be promoted.
#include "opt/pass.h"

namespace apus::opt {
namespace {

/// Whether a pointer is made from `address` or a part of it. Arithmetic on it may reach the neighbours.
bool isPointedTo(Value& address) {
  return llvm::any_of(address.uses(), [](Use* use) {
    Inst& user = *use->user;
    return user.opcode == Opcode::AddressToPointer || (isAddressProjection(user) && isPointedTo(user));
  });
}

bool isSplittable(PassContext& context, Inst& slot) {
  constexpr unsigned mostFields = 32;
  if (slot.decl && context.options.debugInfo) return false;
  bool isProjected = false;
  for (Use* use = slot.firstUse; use; use = use->next) {
    Inst& user = *use->user;
    if (isElementAddress(user))
      isProjected = true;
    else if (!isLoad(user) && !isStore(user) && user.opcode != Opcode::DestroyAddr &&
             user.opcode != Opcode::DeallocStack)
      return false;
  }
  return isProjected && fieldCount(context.types, slot.type) <= mostFields && !isPointedTo(slot);
}

void splitUse(PassContext& context, Inst& user, ArrayRef<Inst*> parts) {
  if (isElementAddress(user)) return replace(user, parts[user.index]);
  Builder builder = context.before(user);
  SmallVector<Value*, 8> loaded;
  for (auto [index, part] : llvm::enumerate(parts)) {
    bool isTrivial = context.isTrivial(part->type);
    if (isLoad(user))
      loaded.push_back(builder.load(isTrivial ? Opcode::LoadCopy : user.opcode, part));
    else if (isStore(user))
      builder.emit(isTrivial ? Opcode::StoreInit : user.opcode, nullptr,
                   {builder.project(user.operand(0), index), part});
    else if (!isTrivial || user.opcode == Opcode::DeallocStack)
      builder.emit(user.opcode, nullptr, part);
  }
  if (isLoad(user)) user.replaceAllUsesWith(builder.aggregate(user.type, loaded));
  user.erase();
}

Type typeOfField(TypeContext& types, Type type, unsigned index) {
  if (isa<TupleType>(type)) return type->children[index];
  return types.fieldType(type, *types.queries.storedProperties(*type->nominal())[index]);
}

}  // namespace

bool splitSlots(PassContext& context, Function& function) {
  bool changed = false;
  std::vector<Inst*> pending = collect(function, Opcode::AllocStack);
  while (!pending.empty()) {
    Inst& slot = *pending.back();
    pending.pop_back();
    if (!isSplittable(context, slot)) continue;
    Builder builder = context.before(slot);
    SmallVector<Inst*, 8> parts;
    for (unsigned index = 0; index < fieldCount(context.types, slot.type); ++index)
      parts.push_back(builder.emit(Opcode::AllocStack, typeOfField(context.types, slot.type, index)));
    for (Use* use : slot.uses()) splitUse(context, *use->user, parts);
    slot.erase();
    llvm::append_range(pending, parts);
    changed = true;
  }
  return changed;
}

}  // namespace apus::opt
