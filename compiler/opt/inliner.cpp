#include "opt/inliner.h"

#include "opt/cost.h"
#include "opt/duplicate.h"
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

  /// Copies the body in place of an `apply` or `try_apply`.
  void inlineFunction() {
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
    if (!isInPlace) {
      next = splitBefore(call);
      result = next->addArgument(call.type);
    }
    cloneBody(start, arguments);
    replace(call, result);
  }

  /// Copies the body, as far as its yields, to the end of `start`. Each goes on to its own `begin_apply`,
  /// which starts a block, and is replaced together with its ends.
  void inlineCoroutine(PassContext& context, Block& start, const MapVector<Inst*, Inst*>& beginsByYield) {
    begins = &beginsByYield;
    cloneBody(start, arguments);
    for (auto [yield, begin] : beginsByYield) {
      for (Use* use : begin->uses())
        if (endsCoroutine(*use->user)) Inliner(context, *begin, source).inlineEnd(*this, *yield, *use->user);
      replace(*begin, mapValue(yield->operand(0)));
    }
  }

 private:
  /// Replaces an `end_apply` or `abort_apply` with what follows `yield`.
  void inlineEnd(const Inliner& start, Inst& yield, Inst& end) {
    for (Block& block : source.blocks) {
      for (BlockArgument* argument : block.arguments) setMapping(argument, start.mapValue(argument));
      for (Inst& inst : block.insts) setMapping(&inst, start.mapValue(&inst));
    }
    resumption = yield.successors[end.opcode == Opcode::EndApply ? 0 : 1];
    Block& head = *end.block;
    next = splitBefore(end);
    end.erase();
    cloneBody(head, arguments);
  }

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
      case Opcode::Yield: builder.br(*begins->lookup(&inst)->block); return nullptr;
      case Opcode::Unwind: builder.br(*next); return nullptr;
      case Opcode::Throw:
        if (onError)
          builder.br(*onError, mapOperands(inst));
        else
          builder.emit(Opcode::Unreachable, nullptr);
        return nullptr;
      case Opcode::DebugValue: return nullptr;
      case Opcode::AllocRef:
        // The object belongs to the line that names its class, rather than to the initialiser.
        if (source.ref.entry == Entry::Allocator && inst.loc == source.loc) builder.loc = call.loc;
        return clone(inst);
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
  const MapVector<Inst*, Inst*>* begins = nullptr;
  Value* result = nullptr;
};

/// The blocks from `begin`, which starts one, to its ends, which this makes the last things in theirs.
SmallVector<Block*, 8> isolateScope(PassContext& context, Inst& begin) {
  SmallPtrSet<Block*, 4> lastBlocks;
  for (Use* use : begin.uses()) {
    if (!endsCoroutine(*use->user)) continue;
    Builder builder = context.after(*use->user);
    Block& block = *use->user->block;
    Block* rest = splitBefore(*std::next(use->user->getIterator()));
    builder.moveToEnd(block);
    builder.br(*rest);
    lastBlocks.insert(&block);
  }
  llvm::SmallSetVector<Block*, 8> scope;
  scope.insert(begin.block);
  for (size_t next = 0; next < scope.size(); ++next)
    if (!lastBlocks.contains(scope[next])) scope.insert_range(scope[next]->successors());
  return scope.takeVector();
}

/// Whether the first block is the only way in. A block that stops the program may be shared with other code.
bool hasOneEntrance(ArrayRef<Block*> scope) {
  return llvm::none_of(scope[0]->function->blocks, [&](Block& block) {
    return !llvm::is_contained(scope, &block) && llvm::any_of(block.successors(), [&](Block* next) {
      return llvm::is_contained(scope.drop_front(), next);
    });
  });
}

}  // namespace

void inlineCall(PassContext& context, Inst& call, Function& callee) {
  Inliner(context, call, callee).inlineFunction();
}

bool inlineCoroutine(PassContext& context, Inst& begin, Function& callee) {
  constexpr unsigned mostCopied = 300;
  std::vector<Inst*> yields = collect(callee, Opcode::Yield);
  if (yields.empty() ||
      (yields.size() > 1 && (!context.options.isOptimising() || sizeOf(callee) > mostCopied)))
    return false;
  Block& start = *begin.block;
  Builder builder = context.before(begin);
  splitBefore(begin);
  MapVector<Inst*, Inst*> begins;
  begins[yields[0]] = &begin;
  if (yields.size() > 1) {
    builder.moveToEnd(start);
    builder.br(*begin.block);
    SmallVector<Block*, 8> scope = isolateScope(context, begin);
    unsigned size = 0;
    for (Block* block : scope)
      for (Inst& inst : block->insts) size += sizeOf(inst);
    if (size * yields.size() > mostCopied || !hasOneEntrance(scope) || !canDuplicate(scope)) return false;
    routeThroughSlots(context, scope);
    for (Inst* yield : llvm::drop_begin(yields))
      begins[yield] = &duplicate(context, scope).front()->insts.front();
    start.terminator().erase();
  }
  Inliner(context, begin, callee).inlineCoroutine(context, start, begins);
  return true;
}

}  // namespace apus::opt
