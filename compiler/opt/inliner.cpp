#include "opt/inliner.h"

#include "sil/cloner.h"

namespace apus::opt {
namespace {

class Inliner final : public Cloner {
 public:
  Inliner(PassContext& context, Inst& call, Function& callee)
      : Cloner(context.types, callee, *call.block->function),
        sources(context.sema.context.sources),
        call(call),
        arguments(call.operandValues()) {
    arguments.erase(arguments.begin());
  }

  /// Copies the body up to where it returns or yields, and gives the call's uses what it gave.
  void inlineStart() {
    Block& start = *call.block;
    if (call.opcode == Opcode::TryApply) {
      next = call.successors[0];
      onError = call.successors[1];
      call.erase();
      cloneBody(start, arguments);
      return;
    }
    isInPlace =
        &source.entry() == &source.blocks.back() && source.entry().terminator().opcode == Opcode::Return;
    if (!isInPlace) next = splitBefore(call);
    if (!isInPlace && call.opcode == Opcode::Apply) result = next->addArgument(call.type);
    cloneBody(start, arguments);
  }

  /// Replaces an `end_apply` or `abort_apply` with what follows the `yield` that `start` stopped at.
  void inlineEnd(const Inliner& start, Inst& end) {
    for (Block& block : source.blocks) {
      for (BlockArgument* argument : block.arguments) setMapping(argument, start.mapValue(argument));
      for (Inst& inst : block.insts) setMapping(&inst, start.mapValue(&inst));
    }
    resumption = start.yield->successors[end.opcode == Opcode::EndApply ? 0 : 1];
    Block& head = *end.block;
    next = splitBefore(end);
    end.erase();
    cloneBody(head, arguments);
  }

  Value* result = nullptr;

 private:
  SourceLoc mapLoc(SourceLoc loc) override {
    if (!loc) return call.loc;
    if (!buffer || loc < buffer->start || loc > buffer->start.advanced(buffer->text.size()))
      buffer = &sources.bufferOf(loc);
    return buffer->isLibrary ? call.loc : loc;
  }

  Value* visit(Inst& inst) override {
    if (resumption) {
      builder.br(*mapBlock(std::exchange(resumption, nullptr)));
      return nullptr;
    }
    if (isInPlace) {
      SaveAndRestore keepLoc(builder.loc);
      builder.moveBefore(call);
    }
    switch (inst.opcode) {
      case Opcode::Return:
        if (isInPlace)
          result = mapValue(inst.operand(0));
        else
          builder.br(*next, ArrayRef(mapOperands(inst)).take_front(next->arguments.size()));
        return nullptr;
      case Opcode::Yield:
        yield = &inst;
        result = mapValue(inst.operand(0));
        builder.br(*next);
        return nullptr;
      case Opcode::Unwind: builder.br(*next); return nullptr;
      case Opcode::Throw:
        if (onError)
          builder.br(*onError, mapOperands(inst));
        else
          builder.emit(Opcode::Unreachable, nullptr);
        return nullptr;
      case Opcode::DebugValue: return nullptr;
      case Opcode::AllocStack:
      case Opcode::AllocBox: {
        Inst* variable = clone(inst);
        variable->decl = nullptr;
        return variable;
      }
      default: return clone(inst);
    }
  }

  const SourceManager& sources;
  const SourceBuffer* buffer = nullptr;  ///< Of the last location seen.
  Inst& call;
  SmallVector<Value*, 8> arguments;
  bool isInPlace = false;  ///< The body is one block, which goes straight before the call.
  Block* next = nullptr;
  Block* onError = nullptr;
  Block* resumption = nullptr;
  Inst* yield = nullptr;
};

}  // namespace

void inlineCall(PassContext& context, Inst& call, Function& callee) {
  Inliner start(context, call, callee);
  start.inlineStart();
  if (call.opcode == Opcode::TryApply) return;
  for (Use* use : call.uses()) {
    Inst& end = *use->user;
    if (end.opcode == Opcode::EndApply || end.opcode == Opcode::AbortApply)
      Inliner(context, call, callee).inlineEnd(start, end);
  }
  replace(call, start.result);
}

}  // namespace apus::opt
