#include "silgen/cleanups.h"

namespace apus::silgen {

// A block joins the function when it is entered, which keeps blocks in the order of the source.
Block& FlowEmitter::newBlock() {
  Block& block = *function.addBlock();
  function.blocks.remove(block);
  return block;
}

Block& FlowEmitter::newBlock(Type argument) {
  Block& block = newBlock();
  block.addArgument(argument);
  return block;
}

void FlowEmitter::enter(Block& block) {
  function.blocks.push_back(block);
  builder.moveToEnd(block);
}

Block& FlowEmitter::outOfLine(function_ref<void()> body) {
  Block& current = *builder.block();
  Block& block = newBlock();
  enter(block);
  body();
  if (isReachable()) builder.emit(Opcode::Unreachable, nullptr);
  builder.moveToEnd(current);
  return block;
}

void FlowEmitter::ensureBlock() {
  if (!isReachable()) enter(newBlock());
}

void FlowEmitter::jump(Destination to, ArrayRef<Value*> arguments) {
  if (!isReachable()) return;
  runCleanups(to.depth);
  builder.br(*to.block, arguments);
}

Block& FlowEmitter::exitTo(Destination to) {
  return hasCleanups(to.depth) ? outOfLine([&] { jump(to); }) : *to.block;
}

void FlowEmitter::flowInto(Block& next, ArrayRef<Value*> arguments) {
  if (isReachable()) builder.br(next, arguments);
  enter(next);
}

// Throwing paths share their cleanups, so that the code grows with calls plus cleanups, not their product.
void FlowEmitter::emitThrow(Value* error) {
  if (!handler) {
    builder.emit(Opcode::Unreachable, nullptr);
    return;
  }
  for (size_t index = cleanups.size(); index-- > handler.depth;) {
    if (!cleanups[index].isActive) continue;
    if (!sharesUnwinding) {
      runCleanup(index, true);
      continue;
    }
    if (Block* shared = cleanups[index].unwind) return builder.br(*shared, error);
    Block& block = newBlock(error->type);
    cleanups[index].unwind = &block;
    flowInto(block, error);
    error = block.arguments[0];
    runCleanup(index, true);
  }
  builder.br(*handler.block, error);
}

void FlowEmitter::trap(StringRef text) { builder.emit(Opcode::Trap, nullptr, {}, {.text = text}); }

Managed FlowEmitter::own(Value* value) {
  if (isTrivial(value->type)) return {value};
  return {value, pushCleanup(Opcode::DestroyValue, value)};
}

Value* FlowEmitter::take(Managed value) {
  if (auto found = onlyBorrowed.find(value.value); found != onlyBorrowed.end()) {
    VarDecl& param = *found->second;
    diagnostics
        .error(param.loc, "'{0}' is only borrowed, so write 'copy {0}' where it is to be kept", param.name)
        .note(builder.loc, "it is needed here");
    onlyBorrowed.erase(found);
  }
  if (!value.isOwned()) return builder.copy(value.value);
  cancelCleanup(value.cleanup);
  return value.value;
}

void FlowEmitter::discard(Managed value) {
  if (value.isOwned()) builder.destroy(take(value));
}

size_t FlowEmitter::pushCleanup(Opcode opcode, Value* value) {
  cleanups.push_back({.opcode = opcode, .value = value});
  return cleanups.size() - 1;
}

size_t FlowEmitter::pushCleanup(std::function<void()> action) {
  cleanups.push_back({.action = std::move(action)});
  return cleanups.size() - 1;
}

void FlowEmitter::cancelCleanup(size_t index) {
  assert(cleanups[index].isActive && "a value is taken twice");
  cleanups[index].isActive = false;
  for (Cleanup& above : llvm::drop_begin(cleanups, index)) above.unwind = nullptr;
}

void FlowEmitter::restoreCleanup(size_t index) {
  cleanups[index].isActive = true;
  for (Cleanup& above : llvm::drop_begin(cleanups, index)) above.unwind = nullptr;
}

void FlowEmitter::runCleanup(size_t index, bool isUnwinding) {
  const Cleanup& cleanup = cleanups[index];
  if (cleanup.value) {
    bool aborts = isUnwinding && cleanup.opcode == Opcode::EndApply;
    builder.emit(aborts ? Opcode::AbortApply : cleanup.opcode, nullptr, cleanup.value);
    return;
  }
  // The action may push cleanups, which would move it.
  std::function<void()> action = cleanup.action;
  {
    Scope scope(*this);
    action();
  }
  ensureBlock();
}

void FlowEmitter::runCleanups(size_t depth, bool isUnwinding) {
  for (size_t index = cleanups.size(); index-- > depth;)
    if (cleanups[index].isActive) runCleanup(index, isUnwinding);
}

void FlowEmitter::popCleanups(size_t depth) {
  if (isReachable()) runCleanups(depth);
  cleanups.resize(depth);
}

bool FlowEmitter::hasCleanups(size_t depth) const {
  return llvm::any_of(llvm::drop_begin(cleanups, depth), [](const Cleanup& each) { return each.isActive; });
}

Managed FlowEmitter::Scope::finish(Managed result) {
  isOpen = false;
  bool isIndependent = result.isOwned() ? result.cleanup < depth : !emitter.hasCleanups(depth);
  if (isIndependent) {
    emitter.popCleanups(depth);
    return result;
  }
  Value* value = emitter.take(result);
  emitter.popCleanups(depth);
  return emitter.own(value);
}

Value* FlowEmitter::temporary(Value* value, std::function<void(Value*)> finish) {
  Value* slot = builder.allocStack(value->type);
  builder.storeInit(value, slot);
  pushCleanup(Opcode::DeallocStack, slot);
  pushCleanup([this, slot, finish = std::move(finish)] { finish(builder.load(Opcode::LoadTake, slot)); });
  return slot;
}

}  // namespace apus::silgen
