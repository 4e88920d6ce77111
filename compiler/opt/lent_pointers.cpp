#include "opt/lent_pointers.h"

namespace apus::opt {
namespace {

using enum BuiltinId;

/// Whether a counted result of `inst` is made of the references in its operands.
bool passesReferences(const Inst& inst) {
  return isProjection(inst) || isAggregate(inst) || isBuiltin(inst, Reinterpret);
}

Value* receiverOf(const Use& passed) { return passed.user->successors[0]->arguments[passed.index()]; }

/// Whether too little of an address is left in the result to find it again.
bool dropsAddress(Inst& inst) {
  constexpr unsigned addressBits = 48;
  const APInt* shift = isBuiltin(inst, Lshr) ? constantOf(inst.operand(1)) : nullptr;
  const auto* scalar = dyn_cast<BuiltinType>(inst.type);
  bool isNarrow =
      !inst.isAddress && scalar && scalar->builtin == BuiltinKind::Integer && scalar->bits < addressBits;
  return isNarrow || (shift && shift->uge(addressBits) && shift->ult(64));
}

/// Whether the user is done with the pointer or address once it has run.
bool onlyAccesses(const Use& use) {
  Inst& user = *use.user;
  if (use.value->isAddress) return !exposesAddresses(user);
  if (user.isCall()) return directCallee(user) && isSealed(*directCallee(user));
  return isBuiltin(user, LoadRaw) || (isBuiltin(user, StoreRaw) && use.index() == 1) ||
         isBuiltin(user, Memcpy) || isBuiltin(user, Memmove) || isBuiltin(user, Memset);
}

}  // namespace

LentPointers::LentPointers(PassContext& context, Function& function, const Dominators& dominators,
                           const llvm::BitVector& canExit)
    : context(context), dominators(dominators), canExit(canExit), outermostHeads(function.blockCount) {
  Loops loops(function, dominators);
  for (const Loop& loop : loops.all())
    for (Block* block : loop.blocks) outermostHeads[block->number] = &loop.head();
}

bool LentPointers::mayUse(Inst& inst, Value& value) {
  const Group& group = groupOf(value);
  bool hasEscaped = Position(dominators.rank(*inst.block), inst.number) >= group.firstEscape;
  if (group.users.contains(&inst) || (hasEscaped && context.sideEffects->usesRawMemory(inst))) return true;
  // The markers on a path that never returns are missing.
  auto neverReturns = [&](Block* next) {
    return !canExit[next->number] && next->terminator().opcode != Opcode::Trap;
  };
  return (hasEscaped || group.isUsedAtDeadEnd) && llvm::any_of(inst.successors, neverReturns);
}

const LentPointers::Group& LentPointers::groupOf(Value& value) {
  if (Group* known = groupsByValue.lookup(&value)) return *known;
  Group& group = groups.emplace_back();
  SetVector<Value*> members, pointers;
  members.insert(&value);
  for (size_t next = 0; next < members.size(); ++next) {
    groupsByValue[members[next]] = &group;
    visitMember(*members[next], group, members, pointers);
  }
  constexpr size_t mostPointers = 500;
  for (size_t next = 0; next < pointers.size() && next < mostPointers; ++next)
    visitPointer(*pointers[next], group, pointers);
  if (pointers.size() > mostPointers) group.firstEscape = {};
  return group;
}

void LentPointers::visitMember(Value& member, Group& group, SetVector<Value*>& members,
                               SetVector<Value*>& pointers) {
  auto join = [&](Value* source) {
    if (context.isCounted(*source) && !isImmortal(source)) members.insert(source);
  };
  if (ArrayRef<Block*> sources = dominators.predecessors.of(*member.block); isPhi(member, sources))
    for (Block* source : sources) join(source->terminator().operand(cast<BlockArgument>(member).index));
  if (Inst* made = instIf(&member, passesReferences))
    for (Use& part : made->operands) join(part.value);
  // A coroutine's frame, for one, may hold a value together with pointers into it.
  if (Inst* take = member.as(Opcode::LoadTake);
      take && Location(take->operand(0)).kind != Location::Kind::Local)
    group.firstEscape = {};

  for (Use* use = member.firstUse; use; use = use->next) {
    Inst& user = *use->user;
    bool onlyHolds = isMarker(user) || isStore(user) || isDecision(user) ||
                     user.opcode == Opcode::InitExistential || user.opcode == Opcode::Return;
    if (user.opcode == Opcode::Br) {
      members.insert(receiverOf(*use));
    } else if (passesReferences(user) && context.isCounted(user)) {
      members.insert(&user);
    } else if (isProjection(user)) {
      if (mayHoldPointer(user.type)) pointers.insert(&user);
    } else if (isBuiltin(user, Reinterpret) ||
               (user.opcode == Opcode::RefElementAddr && isStorageClass(member.type))) {
      pointers.insert(&user);
    } else if (user.isCall() ? mayReturnPointer(user) : !onlyHolds) {
      noteEscape(user, group);
    }
  }
}

void LentPointers::visitPointer(Value& pointer, Group& group, SetVector<Value*>& pointers) {
  for (Use* use = pointer.firstUse; use; use = use->next) {
    Inst& user = *use->user;
    if (user.opcode == Opcode::Br) {
      pointers.insert(receiverOf(*use));
    } else if (isBuiltin(user, Reinterpret) && context.isCounted(user)) {
      noteUser(user, group);
    } else if (user.type && user.effects() == Effects::None) {
      if (!dropsAddress(user)) pointers.insert(&user);
    } else if (isAddressProjection(user)) {
      noteUser(user, group);
      pointers.insert(&user);
    } else if (onlyAccesses(*use)) {
      noteUser(user, group);
      // It may lead on to a buffer that this one owns.
      if (user.isCall() && mayReturnPointer(user)) noteEscape(user, group);
    } else if (!isDecision(user) && !isMarker(user)) {
      noteEscape(user, group);
    }
  }
}

void LentPointers::noteUser(Inst& user, Group& group) {
  group.users.insert(&user);
  group.isUsedAtDeadEnd |= !canExit[user.block->number];
}

void LentPointers::noteEscape(Inst& user, Group& group) {
  noteUser(user, group);
  Block* head = outermostHeads[user.block->number];
  group.firstEscape = std::min(group.firstEscape,
                               Position(dominators.rank(head ? *head : *user.block), head ? 0 : user.number));
}

bool LentPointers::mayReturnPointer(Inst& call) {
  return mayHoldPointer(call.calleeType()->result()) || llvm::any_of(call.operands, [&](Use& use) {
           return use.value->isAddress && mayHoldPointer(use.value->type);
         });
}

bool LentPointers::mayHoldPointer(Type type) {
  TypeContext& types = context.types;
  if (auto [known, isNew] = pointerHolders.try_emplace(type, type == types.rawPointer()); !isNew)
    return known->second;
  SmallVector<Type, 8> parts;
  NominalDecl* decl = type->nominal();
  if (isa<TupleType>(type)) llvm::append_range(parts, type->children);
  if (decl && decl->isStruct())
    for (VarDecl* field : types.queries.storedProperties(*decl))
      parts.push_back(types.fieldType(type, *field));
  if (decl && decl->isEnum())
    for (EnumCaseDecl* each : types.queries.casesOf(*decl))
      parts.push_back(types.caseStorageType(type, *each));
  bool holds = llvm::any_of(parts, [&](Type part) { return part && mayHoldPointer(part); });
  return pointerHolders[type] |= holds;
}

}  // namespace apus::opt
