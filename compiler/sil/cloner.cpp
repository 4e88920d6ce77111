#include "sil/cloner.h"

namespace apus::sil {

Cloner::Cloner(TypeContext& types, Function& source, Function& target)
    : types(types),
      source(source),
      builder(types, target),
      values(source.valueCount),
      blocks(source.blockCount) {}

void Cloner::cloneFunction() {
  Block* entry = builder.function.addBlock();
  SmallVector<Value*, 8> arguments;
  for (BlockArgument* argument : source.entry().arguments)
    arguments.push_back(entry->addArgument(mapType(argument->type), argument->isAddress));
  cloneBody(*entry, arguments);
}

void Cloner::cloneBody(Block& start, ArrayRef<Value*> arguments) {
  for (auto [parameter, argument] : llvm::zip_equal(source.entry().arguments, arguments))
    setMapping(parameter, argument);
  blocks[source.entry().number] = &start;
  // A block is copied after one of its predecessors, and so after every block that dominates it.
  pending.push_back(&source.entry());
  while (!pending.empty()) {
    Block* block = pending.back();
    pending.pop_back();
    builder.moveToEnd(*blocks[block->number]);
    for (Inst& inst : block->insts) {
      builder.loc = mapLoc(inst.loc);
      Value* copy = visit(inst);
      if (copy) setMapping(&inst, copy);
      if (!builder.block()) break;
    }
  }

  auto& list = builder.function.blocks;
  Block* previous = &start;
  for (Block& block : llvm::drop_begin(source.blocks)) {
    Block* copy = block.number < blocks.size() ? blocks[block.number] : nullptr;
    if (!copy) continue;
    list.remove(*copy);
    list.insert(std::next(previous->getIterator()), *copy);
    previous = copy;
  }
}

Inst* Cloner::clone(Inst& inst) {
  SmallVector<Block*, 4> successors;
  for (Block* successor : inst.successors) successors.push_back(mapBlock(successor));
  Inst* copy = builder.emit(inst.opcode, inst.type ? mapType(inst.type) : nullptr, mapOperands(inst),
                            mapPayload(inst), successors);
  copy->isAddress = inst.isAddress;
  return copy;
}

Payload Cloner::mapPayload(const Inst& inst) {
  Payload payload = inst;
  if (payload.typeOperand) payload.typeOperand = mapType(payload.typeOperand);
  payload.substitutions = mapSubstitutions(payload.substitutions);
  return payload;
}

Substitutions Cloner::mapSubstitutions(Substitutions substitutions) {
  SmallVector<Type, 4> mapped;
  for (Type type : substitutions) mapped.push_back(mapType(type));
  return builder.lasting(mapped);
}

SmallVector<Value*, 8> Cloner::mapOperands(const Inst& inst) const {
  SmallVector<Value*, 8> mapped;
  for (const Use& use : inst.operands) mapped.push_back(mapValue(use.value));
  return mapped;
}

Block* Cloner::mapBlock(Block* block) {
  Block*& copy = blocks[block->number];
  if (copy) return copy;
  copy = builder.function.addBlock();
  for (BlockArgument* argument : block->arguments) {
    Type type = reduceIn(types, builder.function, mapType(argument->type));
    setMapping(argument, copy->addArgument(type, argument->isAddress));
  }
  pending.push_back(block);
  return copy;
}

}  // namespace apus::sil
