// Blocks, branches, traps and calls.
#include "codegen/function_emitter.h"
#include "llvm/Support/Path.h"

namespace apus {
namespace {

using sil::Opcode;

/// A library file is named by its module, so that no output depends on where Apus is installed.
std::string nameInTraps(const SourceBuffer& buffer) {
  namespace path = llvm::sys::path;
  if (!buffer.isLibrary) return buffer.path;
  return (path::filename(path::parent_path(buffer.path)) + "/" + path::filename(buffer.path)).str();
}

}  // namespace

/// The first branch to a block gives its arguments their phis, or their memory if they are big.
void FunctionEmitter::emitBranch(const sil::Inst& inst) {
  sil::Block& target = *inst.successors[0];
  auto isBig = [&](const sil::Value* value) { return !value->isAddress && shapeOf(value).isBig; };
  bool mayOverlap = llvm::count_if(target.arguments, isBig) > 1;
  SmallVector<std::pair<sil::BlockArgument*, Parts>, 1> bigArguments;
  for (auto [argument, operand] : llvm::zip_equal(target.arguments, inst.operands)) {
    PartsRef passed = partsOf(operand.value);
    Parts& received = values[argument->number].parts;
    if (isBig(argument)) {
      if (received.empty()) received = {builder.allocate(shapeOf(argument).layout)};
      bigArguments.emplace_back(argument,
                                mayOverlap ? builder.load(shapeOf(argument), {passed[0]}) : Parts(passed));
      continue;
    }
    for (llvm::Value* part : passed.drop_front(received.size()))
      received.push_back(llvm::PHINode::Create(part->getType(), 2, "", blockOf(&target)));
    for (auto [phi, part] : llvm::zip_equal(received, passed))
      cast<llvm::PHINode>(phi)->addIncoming(part, builder.GetInsertBlock());
  }
  for (auto& [argument, parts] : bigArguments) builder.store(shapeOf(argument), parts, addressOf(argument));
  builder.CreateBr(blockOf(&target));
}

void FunctionEmitter::emitSwitch(const sil::Inst& inst) {
  if (inst.successors.empty()) {
    builder.CreateUnreachable();
    return;
  }
  const sil::Value* operand = inst.operand(0);
  const Shape& shape = shapeOf(operand);
  bool isEnum = inst.opcode == Opcode::SwitchEnum;
  llvm::Value* subject = isEnum ? builder.caseRank(shape, valueOrContents(operand)) : scalarOf(operand);
  if (subject->getType()->getIntegerBitWidth() > 64)
    subject = builder.CreateTrunc(subject, builder.getInt64Ty());

  SmallVector<std::pair<APInt, llvm::BasicBlock*>> cases;
  for (auto [value, successor] : llvm::zip(inst.cases, inst.successors)) {
    uint64_t number = isEnum ? shape.layout.enumeration.cases[value].rank : value;
    cases.emplace_back(APInt(64, number).trunc(subject->getType()->getIntegerBitWidth()), blockOf(successor));
  }
  llvm::BasicBlock* otherwise = blockOf(inst.successors.back());
  if (inst.successors.size() == cases.size()) {
    if (cases.size() > 2 && generator.options.isOptimising()) {
      otherwise = builder.createBlock();  // Spares a jump table its range check.
      new llvm::UnreachableInst(builder.getContext(), otherwise);
    } else {
      cases.pop_back();
    }
  }
  builder.emitSwitch(subject, cases, otherwise);
}

llvm::BasicBlock* FunctionEmitter::trapBlock(const sil::Inst& inst) {
  SourcePosition position = generator.sema.context.sources.positionOf(inst.loc);
  std::string text = position.buffer ? nameInTraps(*position.buffer) : "";
  llvm::Constant* record = generator.file.text(text.append(1, '\0').append(inst.text));
  llvm::BasicBlock*& block = traps[{record, position.line}];
  if (block) return block;
  block = llvm::BasicBlock::Create(builder.getContext(), "trap", builder.function);
  llvm::IRBuilderBase::InsertPointGuard resume(builder);
  builder.SetInsertPoint(block);
  builder.callRuntime(Runtime::Trap, {record, builder.getInt32(position.line)});
  builder.CreateUnreachable();
  return block;
}

void FunctionEmitter::emitCondFail(const sil::Inst& inst) {
  llvm::Value* fails = scalarOf(inst.operand(0));
  if (fails == builder.getFalse()) return;
  llvm::BasicBlock* next = builder.createBlock();
  builder.CreateCondBr(fails, trapBlock(inst), next);
  builder.SetInsertPoint(next);
}

void FunctionEmitter::emitApply(const sil::Inst& inst) {
  sil::Value* callee = inst.operand(0);
  sil::Inst* known = callee->as(Opcode::FunctionRef);
  const Signature& called =
      known ? generator.signatureOf(*known->function) : generator.signatureOf(*inst.calleeType());
  SmallVector<llvm::Value*, 8> arguments;
  for (const sil::Use& argument : inst.operands.drop_front())
    llvm::append_range(arguments, partsOf(argument.value));
  if (called.hasContext) arguments.push_back(partsOf(callee)[1]);
  bool maySuspend = !known || generator.suspensions.maySuspend(*known->function);
  CallOutcome outcome =
      emitCall(builder, called, scalarOf(callee), arguments, nullptr, maySuspend ? frame.get() : nullptr);
  if (called.hasContext && outcome.call->isIndirectCall())
    generator.closureCalls.noteCall(called.source, *outcome.call);
  if (inst.opcode == Opcode::Apply) return define(inst, std::move(outcome.result));

  if (!outcome.error) outcome.error = generator.function(nullptr);
  define(*inst.successors[0]->arguments[0], std::move(outcome.result));
  define(*inst.successors[1]->arguments[0], Parts{outcome.error});
  branchOnError(builder, outcome.error, blockOf(inst.successors[0]), blockOf(inst.successors[1]));
}

}  // namespace apus
