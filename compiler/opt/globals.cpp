// Replaces loads of a global that is only ever given one constant, and turns a global that only top-level
// code uses into a local variable of that code.
#include "opt/pass.h"

namespace apus::opt {
namespace {

bool isConstant(Value* value) {
  auto* inst = dyn_cast<Inst>(value);
  if (!inst) return false;
  if (isAggregate(*inst)) return llvm::all_of(inst->operands, [](Use& use) { return isConstant(use.value); });
  return inst->opcode == Opcode::IntegerLiteral || inst->opcode == Opcode::FloatLiteral ||
         inst->opcode == Opcode::StringLiteral || inst->opcode == Opcode::Metatype;
}

Value* remake(Builder& builder, Value* constant) {
  Inst& inst = *cast<Inst>(constant);
  auto operands = inst.operandValues();
  for (Value*& operand : operands) operand = remake(builder, operand);
  return builder.emit(inst.opcode, inst.type, operands, inst);
}

bool isOnlyRead(Inst& user) {
  return user.opcode == Opcode::LoadCopy ||
         (isElementAddress(user) &&
          llvm::all_of(user.uses(), [](Use* use) { return isOnlyRead(*use->user); }));
}

/// The one store to a global, if every other use reads it.
Inst* onlyStore(ArrayRef<Inst*> addresses) {
  Inst* store = nullptr;
  for (Inst* address : addresses) {
    for (Use* use : address->uses()) {
      if (isOnlyRead(*use->user)) continue;
      if (store || use->user->opcode != Opcode::StoreInit) return nullptr;
      store = use->user;
    }
  }
  return store;
}

bool isTopLevelVariable(const Decl& variable) { return !variable.parent && variable.file->topLevelCode; }

void makeLocal(PassContext& context, Function& main, ArrayRef<Inst*> addresses, ArrayRef<Inst*> exits,
               const Dominators& dominators) {
  Type type = addresses[0]->type;
  bool isTrivial = context.isTrivial(type);
  // A global is never destroyed, which the program must not be able to tell.
  if (!isTrivial && context.lifetimes.of(type) == Lifetime::Observable) return;
  SmallVector<Block*, 4> initialisers;
  for (Inst* address : addresses) {
    if (address->block->function != &main) return;
    for (Use* use : address->uses()) {
      Opcode opcode = use->user->opcode;
      if (opcode == Opcode::BeginAccess || opcode == Opcode::CheckAccess) return;
      if (opcode == Opcode::StoreInit) initialisers.push_back(use->user->block);
    }
  }
  auto isInitialisedAt = [&](Inst* exit) {
    return llvm::any_of(initialisers,
                        [&](Block* block) { return dominators.dominates(*block, *exit->block); });
  };
  if (!llvm::all_of(exits, isInitialisedAt)) return;
  Value* slot = context.before(main.entry().insts.front()).allocStack(type);
  for (Inst* address : addresses) replace(*address, slot);
  if (isTrivial) return;
  for (Inst* exit : exits) context.before(*exit).emit(Opcode::DestroyAddr, nullptr, slot);
}

/// The constant at `address`, which is all or part of a global; otherwise null.
Value* constantAt(PassContext& context, Value* address) {
  if (Inst* element = instIf(address, isElementAddress)) {
    Value* whole = constantAt(context, element->operand(0));
    return whole && isAggregate(*cast<Inst>(whole)) ? cast<Inst>(whole)->operand(element->index) : nullptr;
  }
  Inst* global = address->as(Opcode::GlobalAddr);
  Inst* store = global ? context.onlyStores.lookup(global->decl) : nullptr;
  return store && store->block && isConstant(store->operand(0)) ? store->operand(0) : nullptr;
}

bool storesOnlyConstants(PassContext& context, Function& initialiser) {
  return llvm::all_of(initialiser.entry().insts, [&](Inst& inst) {
    if (inst.opcode == Opcode::StoreInit)
      return constantAt(context, inst.operand(1)) && context.isTrivial(inst.operand(1)->type);
    return inst.effects() == Effects::None || inst.opcode == Opcode::Return;
  });
}

}  // namespace

void surveyGlobals(PassContext& context) {
  Function* main = context.program.main;
  MapVector<Decl*, SmallVector<Inst*, 4>> globals;
  for (auto& function : context.program.functions)
    for (Inst* address : collect(*function, Opcode::GlobalAddr)) globals[address->decl].push_back(address);
  std::optional<Dominators> dominators;
  if (main) dominators.emplace(*main);
  std::vector<Inst*> exits = main ? collect(*main, Opcode::Return) : std::vector<Inst*>();
  for (auto& [variable, addresses] : globals) {
    if (main && isTopLevelVariable(*variable) && !context.options.debugInfo)
      makeLocal(context, *main, addresses, exits, *dominators);
    if (!addresses[0]->block) continue;
    Inst* store = onlyStore(addresses);
    // These two are never inlined, so the store stays the only one.
    Function* writer = store ? store->block->function : nullptr;
    if (!writer || (writer != main && writer->ref.entry != Entry::GlobalInit)) continue;
    context.onlyStores[variable] = store;
    writer->blocks.isPackable = false;
  }
}

bool foldGlobals(PassContext& context, Function& function) {
  if (context.onlyStores.empty()) return false;
  bool changed = false;
  for (Inst* load : collect(function, Opcode::LoadCopy)) {
    Value* constant = constantAt(context, load->operand(0));
    if (!constant) continue;
    Builder builder = context.before(*load);
    replace(*load, remake(builder, constant));
    changed = true;
  }
  for (Inst* once : collect(function, Opcode::Once))
    if (storesOnlyConstants(context, *once->function)) once->erase();
  return changed;
}

}  // namespace apus::opt
