// How control leaves a function. Lowering marks the places that it must not reach: the end of a body that
// owes a result, and of a `guard`'s. They are errors if they remain once what cannot run has been removed.
#include "check/passes.h"
#include "sil/cfg.h"

namespace apus {
namespace {

using sil::Block;
using sil::Inst;
using sil::Opcode;

/// The first instruction of `block` that follows a call which cannot return, or null.
Inst* firstAfterNever(TypeContext& types, Block& block) {
  for (sil::Value* argument : block.arguments)
    if (!argument->isAddress && &block != &block.function->entry() && types.isUninhabited(argument->type))
      return &block.insts.front();
  for (Inst& inst : block.insts)
    if (inst.opcode == Opcode::Apply && types.isUninhabited(inst.type))
      return &*std::next(inst.getIterator());
  return nullptr;
}

void foldLiteralBranch(TypeContext& types, Inst& branch) {
  if (branch.opcode != Opcode::CondBr) return;
  sil::Value* condition = branch.operand(0);
  if (Inst* unwrap = condition->as(Opcode::StructExtract))
    if (Inst* wrap = unwrap->operand(0)->as(Opcode::Struct)) condition = wrap->operand(unwrap->index);
  if (Inst* literal = condition->as(Opcode::IntegerLiteral))
    sil::replaceWithBranch(types, branch, *branch.successors[literal->integer->isZero() ? 1 : 0]);
}

StringRef kindOf(const sil::Function& function) {
  const auto* decl = dyn_cast<FuncDecl>(function.ref.decl);
  if (!decl) return "getter";
  if (decl->funcKind == FuncKind::Closure) return "closure";
  if (decl->isOperator) return "operator function";
  if (!decl->isMember()) return decl->isLocal() ? "local function" : "global function";
  return decl->has(Modifier::Class) ? "class method" : decl->isStatic() ? "static method" : "instance method";
}

void reportFallingOff(Sema& sema, const sil::Function& function, const Inst& end) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  Type result = function.type->result();
  if (end.index == 1)
    diagnostics.error(end.loc,
                      "control can reach the end of this 'guard' body; leave it with 'return', 'throw', "
                      "'break' or 'continue'");
  else if (sema.types.isUninhabited(result))
    diagnostics.error(end.loc, "this {0} returns '{1}', so control must not reach its end", kindOf(function),
                      result);
  else
    diagnostics.error(end.loc, "control can reach the end of this {0} without returning '{1}'",
                      kindOf(function), result);
}

bool callsItself(const Inst& inst) {
  sil::Function& function = *inst.block->function;
  const auto* callee = inst.isCall() ? dyn_cast<Inst>(inst.operand(0)) : nullptr;
  if (!callee) return false;
  if (callee->opcode == Opcode::FunctionRef) return callee->function == &function;
  return callee->opcode == Opcode::ClassMethod && callee->member == function.ref &&
         callee->operand(0) == function.entry().arguments.back();
}

void warnOfEndlessRecursion(Diagnostics& diagnostics, sil::Function& function) {
  llvm::BitVector isSeen(function.blockCount);
  SmallVector<Block*> pending{&function.entry()};
  SmallVector<SourceLoc, 2> calls;
  while (!pending.empty()) {
    Block* block = pending.pop_back_val();
    if (isSeen[block->number]) continue;
    isSeen.set(block->number);
    if (auto call = llvm::find_if(block->insts, callsItself); call != block->insts.end())
      calls.push_back(call->loc);
    else if (block->successors().empty() && block->terminator().opcode != Opcode::Trap)
      return;
    else
      llvm::append_range(pending, block->successors());
  }
  for (SourceLoc call : calls)
    diagnostics.warning(call, "every path through this function calls it again, so it never returns");
}

void checkYieldsOnce(Diagnostics& diagnostics, sil::Function& function) {
  DenseSet<std::pair<Block*, unsigned>> seen;
  SmallVector<std::pair<Block*, unsigned>> pending{{&function.entry(), 0}};
  while (!pending.empty()) {
    auto [block, yields] = pending.pop_back_val();
    if (!seen.insert({block, yields}).second) continue;
    Inst& exit = block->terminator();
    if (exit.opcode == Opcode::Yield && yields++ > 0) {
      diagnostics.error(exit.loc, "this accessor may already have yielded on the way here");
      return;
    }
    if (exit.opcode == Opcode::Return && yields == 0) {
      diagnostics.error(exit.loc, "this accessor can return without having yielded");
      return;
    }
    for (Block* successor : exit.successors) pending.emplace_back(successor, yields);
  }
}

}  // namespace

void cutDeadEnds(Lowering& lowering, sil::Function& function) {
  TypeContext& types = lowering.sema.types;
  for (Block& block : llvm::make_early_inc_range(function.blocks)) {
    foldLiteralBranch(types, block.terminator());
    Inst* dead = firstAfterNever(types, block);
    if (!dead || (dead->opcode == Opcode::Unreachable && !dead->flag)) continue;
    sil::splitBefore(*dead);
    sil::Builder builder(types, function);
    builder.moveToEnd(block);
    builder.loc = dead->loc;
    builder.emit(Opcode::Unreachable, nullptr);
  }
  sil::removeUnreachableBlocks(function);
}

void checkExits(Lowering& lowering, sil::Function& function) {
  // Nothing can call a function that takes a `Never`.
  bool canRun = llvm::none_of(function.type->params(),
                              [&](Type param) { return lowering.sema.types.isUninhabited(param); });
  for (Block& block : function.blocks) {
    Inst& end = block.terminator();
    if (end.opcode == Opcode::Unreachable && end.flag && canRun)
      reportFallingOff(lowering.sema, function, end);
  }
  if (!function.isThunk && !isInLibrary(*function.ref.decl) && !function.ref.decl->isImplicit)
    warnOfEndlessRecursion(lowering.sema.context.diagnostics, function);
  if (function.type->traits.coroutine != Coroutine::None)
    checkYieldsOnce(lowering.sema.context.diagnostics, function);
}

}  // namespace apus
