#include "silgen/spelling.h"

#include "sil/builder.h"
#include "sil/spellings.h"

namespace apus::silgen {
namespace {

using sil::Inst;
using sil::Opcode;
using sil::Value;

std::vector<Inst*> instructionsOf(sil::Function& function) {
  std::vector<Inst*> all;
  for (sil::Block& block : function.blocks) llvm::append_range(all, llvm::make_pointer_range(block.insts));
  return all;
}

bool hasUser(const Value& value, Opcode opcode) {
  return llvm::any_of(value.uses(), [&](const sil::Use* use) { return use->user->opcode == opcode; });
}

void replace(Inst& inst, Value* replacement) {
  inst.replaceAllUsesWith(replacement);
  inst.erase();
}

/// Whether `function` is what gives `global` its value.
bool initialises(const sil::Function& function, const VarDecl& global) {
  return function.ref.decl ==
         (isLazy(global) ? static_cast<Decl*>(global.binding) : global.file->topLevelCode);
}

void spellOutGlobal(Lowering& lowering, sil::Builder& builder, Inst& address, DenseSet<Decl*>& allocated) {
  Inst* once = &address == &address.block->insts.front() ? nullptr
                                                         : std::prev(address.getIterator())->as(Opcode::Once);
  builder.moveBefore(address);
  if (once && once->decl == address.decl && lowering.sema.signatureOf(address.decl).params.empty()) {
    sil::Function& addressor = lowering.declare({address.decl, sil::Entry::Addressor});
    replace(address, builder.emit(Opcode::PointerToAddress, address.type,
                                  builder.apply(builder.functionRef(addressor), {})));
    once->erase();
  } else if (initialises(builder.function, *cast<VarDecl>(address.decl)) &&
             allocated.insert(address.decl).second) {
    builder.emit(Opcode::AllocGlobal, nullptr, {}, {.decl = address.decl});
  }
}

void spellOutStore(Sema& sema, sil::Builder& builder, Inst& store) {
  Inst* erasure = store.operand(0)->as(Opcode::InitExistential);
  if (!erasure || !erasure->hasOneUse() || erasure->block != store.block ||
      !sil::isOpaque(sema, builder.function, erasure->type) || erasure->operand(0)->type->isAnyExistential())
    return;
  Value* payload = erasure->operand(0);
  builder.moveBefore(store);
  store.setOperands({payload, builder.emit(Opcode::InitExistentialAddr, payload->type, store.operand(1),
                                           {.typeOperand = payload->type})});
  erasure->erase();
}

void spellOutBorrows(sil::Builder& builder, Inst& call) {
  for (sil::Use& use : call.operands) {
    Value* variable = use.value;
    if (call.consumes(use.index()) || sil::ownershipOf(builder.types, *variable) != sil::Ownership::Owned ||
        !hasUser(*variable, Opcode::DebugValue))
      continue;
    Inst* method = call.operand(0)->as(Opcode::ClassMethod);
    if (method && (method->operand(0) != variable || method->block != call.block || !method->hasOneUse()))
      method = nullptr;
    builder.moveBefore(method ? *method : call);
    use.set(builder.emit(Opcode::BeginBorrow, variable->type, variable));
    if (method) method->operands[0].set(use.value);
    auto end = [&](Inst& before) {
      builder.moveBefore(before);
      builder.loc = call.loc;
      builder.emit(Opcode::EndBorrow, nullptr, use.value);
    };
    if (call.successors.empty()) end(*std::next(call.getIterator()));
    for (sil::Block* successor : call.successors) end(successor->insts.front());
  }
}

void abbreviateAddressor(Lowering& lowering, sil::Builder& builder, Inst& call) {
  Inst* callee = call.operand(0)->as(Opcode::FunctionRef);
  if (!callee || callee->function->ref.entry != sil::Entry::Addressor) return;
  auto& variable = *cast<VarDecl>(callee->function->ref.decl);
  builder.moveBefore(call);
  builder.emit(
      Opcode::Once, nullptr, {},
      {.decl = &variable, .function = &lowering.declare({variable.binding, sil::Entry::GlobalInit})});
  Value* address = builder.emit(Opcode::GlobalAddr, lowering.storedType(variable), {}, {.decl = &variable});
  for (sil::Use* use : call.uses())
    if (use->user->opcode == Opcode::PointerToAddress && use->user->type == address->type)
      replace(*use->user, address);
  builder.moveBefore(call);
  replace(call, call.isUnused() ? nullptr : builder.emit(Opcode::AddressToPointer, call.type, address));
  if (callee->isUnused()) callee->erase();
}

}  // namespace

void spellOut(Lowering& lowering, sil::Function& function) {
  sil::Builder builder(lowering.sema.types, function);
  DenseSet<Decl*> allocated;
  for (Inst* inst : instructionsOf(function)) {
    if (!inst->block) continue;
    if (inst->opcode == Opcode::GlobalAddr) spellOutGlobal(lowering, builder, *inst, allocated);
    if (inst->opcode == Opcode::StoreInit) spellOutStore(lowering.sema, builder, *inst);
    if (inst->opcode == Opcode::Apply || inst->opcode == Opcode::TryApply) spellOutBorrows(builder, *inst);
  }
}

void abbreviate(Lowering& lowering, sil::Function& function) {
  sil::Builder builder(lowering.sema.types, function);
  for (Inst* inst : instructionsOf(function)) {
    if (!inst->block) continue;
    if (inst->opcode == Opcode::AllocGlobal) {
      inst->erase();
    } else if (inst->opcode == Opcode::Apply) {
      abbreviateAddressor(lowering, builder, *inst);
    } else if (inst->opcode == Opcode::BeginBorrow) {
      for (sil::Use* use : inst->uses())
        if (use->user->opcode == Opcode::EndBorrow) use->user->erase();
      replace(*inst, inst->operand(0));
    } else if (inst->opcode == Opcode::InitExistentialAddr) {
      Inst& store = *inst->firstUse->user;
      builder.moveBefore(store);
      Value* existential = inst->operand(0);
      store.setOperands(
          {builder.emit(Opcode::InitExistential, existential->type, store.operand(0)), existential});
      inst->erase();
    }
  }
}

}  // namespace apus::silgen
