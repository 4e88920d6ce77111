#include "mono/body_copier.h"

namespace apus::mono {

void BodyCopier::copyBlocks(ArrayRef<Block*> blocks) {
  for (Block* block : blocks) {
    if (isBuiltin(block->insts.front(), sil::BuiltinId::PackNext))
      unroll(*block);
    else if (enter(*block, order.isLoopHeader[block->number]))
      copyInstructions(*block);
  }
}

/// Each turn has its own copy of all that can use its elements, which includes the ways out of the loop.
void BodyCopier::unroll(Block& header) {
  if (arrivals[header.number].edges.empty()) return;
  if (!dominators) dominators.emplace(source);
  auto body = llvm::filter_to_vector(
      order.blocks, [&](Block* block) { return dominators->dominates(*header.successors()[0], *block); });
  for (turns.push_back({&header.insts.front()}); enter(header, false); ++turns.back().position) {
    arrivals[header.number] = {};
    copyInstructions(header);
    copyBlocks(body);
    for (Block* block : body) arrivals[block->number] = {};
  }
  turns.pop_back();
}

void BodyCopier::arrive(Block& block, Edge edge) {
  Arrivals& at = arrivals[block.number];
  if (at.header)
    emitter.connect(edge, *at.header);
  else
    at.edges.push_back(std::move(edge));
}

bool BodyCopier::enter(Block& block, bool isLoopHeader) {
  Arrivals& at = arrivals[block.number];
  if (at.edges.empty()) return false;
  SmallVector<Value*, 4> arguments;
  if (at.edges.size() == 1 && !isLoopHeader) {
    emitter.moveToEnd(*at.edges[0].from);
    llvm::append_range(arguments, at.edges[0].arguments);
  } else {
    at.header = emitter.merge(at.edges);
    llvm::append_range(arguments, at.header->arguments);
  }
  for (auto [parameter, argument] : llvm::zip_equal(block.arguments, arguments))
    values[parameter->number] = argument;
  return true;
}

void BodyCopier::copyInstructions(Block& block) {
  SmallVector<Value*, 8> operands;
  for (Inst& inst : block.insts) {
    emitter.loc = mapLoc(inst.loc);
    operands.clear();
    for (const sil::Use& use : inst.operands) operands.push_back(values[use.value->number]);
    spread(inst, operands);
    if (inst.isCall()) resolveCall(inst, operands);
    if (inst.isTerminator()) return copyTerminator(inst, operands);

    Value*& result = values[inst.number];
    if (inst.opcode == Opcode::Apply) {
      result = emitter.call(operands[0], ArrayRef(operands).drop_front());
      if (!result) return;
    } else {
      result = copyPlain(inst, operands);
    }
  }
}

void BodyCopier::copyTerminator(Inst& inst, ArrayRef<Value*> operands) {
  switch (inst.opcode) {
    case Opcode::Br: return arrive(*inst.successors[0], emitter.edge(operands));
    case Opcode::Return:
    case Opcode::Unwind:
    case Opcode::Throw: return leave(inst.opcode, operands);
    case Opcode::TryApply: {
      Exits exits = emitter.tryCall(operands[0], operands.drop_front());
      for (Edge& edge : exits.returns) arrive(*inst.successors[0], std::move(edge));
      for (Edge& edge : exits.throws) arrive(*inst.successors[1], std::move(edge));
      return;
    }
    case Opcode::CondBr:
    case Opcode::SwitchEnum:
    case Opcode::SwitchValue:
      if (std::optional<unsigned> taken = emitter.knownSuccessor(inst, operands[0]))
        return arrive(*inst.successors[*taken], emitter.edge());
      break;
    default: break;
  }

  llvm::SmallMapVector<Block*, Block*, 4> starts;
  SmallVector<Block*, 4> successors;
  for (Block* successor : inst.successors) {
    Block*& start = starts[successor];
    if (!start) start = emitter.function.addBlock();
    successors.push_back(start);
  }
  emitter.emit(inst.opcode, nullptr, operands, inst, successors);
  for (auto [successor, start] : starts) arrive(*successor, {start, {}, emitter.loc});
}

namespace {

class Inliner final : public BodyCopier {
 public:
  Inliner(Emitter& emitter, Function& callee) : BodyCopier(emitter, callee), callLoc(emitter.loc) {
    const auto* decl = dyn_cast_or_null<FuncDecl>(callee.ref.decl);
    keepsLocations = decl && decl->funcKind == FuncKind::Closure;
  }

  Exits exits;
  const SourceLoc callLoc;

 private:
  SourceLoc mapLoc(SourceLoc loc) override { return keepsLocations ? loc : callLoc; }

  Value* copyPlain(Inst& inst, ArrayRef<Value*> operands) override {
    if (inst.opcode == Opcode::DebugValue) return nullptr;
    if (inst.opcode == Opcode::AllocStack) return emitter.allocStack(inst.type);
    return emitter.fold(inst.opcode, inst.type, operands, inst);
  }

  void leave(Opcode opcode, ArrayRef<Value*> operands) override {
    (opcode == Opcode::Return ? exits.returns : exits.throws).push_back(emitter.edge(operands));
  }

  bool keepsLocations = false;
};

}  // namespace

Exits inlineInstance(Emitter& emitter, Function& callee, ArrayRef<Value*> arguments) {
  Inliner inliner(emitter, callee);
  inliner.copy(arguments);
  emitter.loc = inliner.callLoc;
  return std::move(inliner.exits);
}

}  // namespace apus::mono
