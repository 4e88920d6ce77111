// Control flow, calls and memory. Calls follow the System V convention for scalars.
#include "codegen/quick/translator.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace apus::quick {
namespace {

using llvm::Instruction;

constexpr Reg argumentRegisters[] = {rdi, rsi, rdx, rcx, r8, r9};
constexpr unsigned vectorArgumentCount = 8;
constexpr int32_t pageSize = 4096;
constexpr uint64_t longestInlineCopy = 128;
constexpr size_t mostCasesTestedInTurn = 4;

/// Where an argument is passed.
struct Place {
  Reg reg;  ///< `noReg` for the stack.
  int32_t offset = 0;
};

SmallVector<Place, 8> placesOf(ArrayRef<llvm::Type*> parameters) {
  SmallVector<Place, 8> places;
  unsigned registers = 0, vectors = 0;
  int32_t offset = 0;
  for (llvm::Type* type : parameters) {
    if (type->isFloatingPointTy() && vectors < vectorArgumentCount)
      places.push_back({xmm(vectors++)});
    else if (!type->isFloatingPointTy() && registers < std::size(argumentRegisters))
      places.push_back({argumentRegisters[registers++]});
    else
      places.push_back({noReg, std::exchange(offset, offset + 8)});
  }
  return places;
}

/// Splitting a coroutine makes functions of the second kind, which on x86-64 is the same.
bool isC(llvm::CallingConv::ID convention) {
  return convention == llvm::CallingConv::C || convention == llvm::CallingConv::Fast;
}

/// Gives a block of its own to each conditional edge on which phis must be set.
void splitEdgesToPhis(llvm::Function& function) {
  for (llvm::BasicBlock& block : function) {
    if (block.phis().empty()) continue;
    for (llvm::BasicBlock* source :
         llvm::SmallSetVector<llvm::BasicBlock*, 8>(llvm::from_range, predecessors(&block)))
      if (source->getTerminator()->getNumOperands() > 1) llvm::SplitBlockPredecessors(&block, source, "");
  }
}

}  // namespace

bool Translator::run() {
  if (!isC(function.getCallingConv()) || function.isPresplitCoroutine()) return false;
  splitEdgesToPhis(function);
  if (!values.survey(function)) return false;
  receiveArguments();
  for (llvm::BasicBlock& block : function) {
    current = &block;
    // Whatever is still in a register is in the frame too, so this adds no code.
    if (!block.isEntryBlock() && startsRegion(block)) values.evictAll();
    out.place(labelOf(&block));
    for (Instruction& instruction : block) {
      if (!isFolded(instruction) && !translate(instruction)) return false;
      values.unlock();
    }
  }
  out.resolveJumps();
  writePrologue();
  return true;
}

void Translator::receiveArguments() {
  SmallVector<Place, 8> places = placesOf(function.getFunctionType()->params());
  // Those on the stack come last, since they need a register.
  for (bool isOnStack : {false, true}) {
    for (auto [argument, place] : llvm::zip_equal(function.args(), places)) {
      if ((place.reg == noReg) != isOnStack || argument.use_empty()) continue;
      Reg reg = isOnStack ? values.fresh(bankFor(&argument)) : place.reg;
      if (isOnStack) out.load(reg, {rbp, 16 + place.offset});
      defineTruncated(argument, reg);
      values.unlock();
    }
  }
}

void Translator::writePrologue() {
  prologue.bytes(0xE5894855, 4);  // push rbp; mov rbp, rsp
  auto size = static_cast<int32_t>(llvm::alignTo(values.frameSize + argumentSpace, 16));
  // A frame must touch each of its pages in turn, or it could step over the stack's guard.
  if (size >= pageSize) {
    Label again = prologue.addLabel();
    prologue.loadAddress(r11, {rsp, -(size / pageSize * pageSize)});
    prologue.place(again);
    prologue.aluConstant(Alu::Sub, rsp, pageSize);
    prologue.storeConstant({rsp, 0}, 0, 8);
    prologue.alu(Alu::Compare, rsp, r11);
    prologue.jump(again, Condition::NotEqual);
    prologue.resolveJumps();
  }
  if (size % pageSize != 0) prologue.aluConstant(Alu::Sub, rsp, size % pageSize);
}

bool Translator::translate(Instruction& instruction) {
  switch (instruction.getOpcode()) {
    case Instruction::Load:
    case Instruction::Store: return access(instruction);
    case Instruction::Call: return call(cast<llvm::CallInst>(instruction));
    case Instruction::Br: branch(cast<llvm::BranchInst>(instruction)); return true;
    case Instruction::Switch: {
      auto& choice = cast<llvm::SwitchInst>(instruction);
      SmallVector<std::pair<uint64_t, llvm::BasicBlock*>> cases;
      for (auto each : choice.cases())
        cases.emplace_back(each.getCaseValue()->getZExtValue(), each.getCaseSuccessor());
      llvm::sort(cases, llvm::less_first());
      search(values.read(choice.getCondition()), cases, choice.getDefaultDest());
      return !cases.empty();
    }
    case Instruction::Ret:
      if (llvm::Value* result = cast<llvm::ReturnInst>(instruction).getReturnValue())
        values.moveTo(bankFor(result) == Bank::Vector ? xmm(0) : rax, result);
      out.bytes(0xC3C9, 2);  // leave; ret
      return true;
    case Instruction::Unreachable:
      out.bytes(0x0B0F, 2);  // ud2
      return true;
    default: return compute(instruction);
  }
}

// MARK: Branches

Label Translator::labelOf(llvm::BasicBlock* block) {
  auto [entry, isNew] = labels.try_emplace(block);
  if (isNew) entry->second = out.addLabel();
  return entry->second;
}

void Translator::jumpTo(llvm::BasicBlock* target) {
  if (target != current->getNextNode()) out.jump(labelOf(target));
}

void Translator::setPhis(llvm::BasicBlock& target) {
  auto readsAnother = [&](llvm::PHINode& phi) {
    auto* source = dyn_cast_or_null<llvm::PHINode>(sourceOf(phi.getIncomingValueForBlock(current)).root);
    return source && source != &phi && source->getParent() == &target;
  };
  bool mayOverlap = llvm::any_of(target.phis(), readsAnother);
  SmallVector<Operand, 8> pushed;
  for (llvm::PHINode& phi : target.phis()) {
    llvm::Value* incoming = phi.getIncomingValueForBlock(current);
    if (mayOverlap) {
      out.push(values.read(incoming));
      pushed.push_back(values.slotOf(phi));
    } else {
      values.store(values.slotOf(phi), incoming);
    }
    values.unlock();
  }
  for (Operand slot : llvm::reverse(pushed)) out.pop(slot);
}

void Translator::branch(llvm::BranchInst& branch) {
  llvm::BasicBlock* taken = branch.getSuccessor(0);
  if (branch.isUnconditional()) {
    setPhis(*taken);
    return jumpTo(taken);
  }
  if (!pending) out.test(values.read(branch.getCondition()));
  Condition condition = std::exchange(pending, std::nullopt).value_or(Condition::NotEqual);
  llvm::BasicBlock* other = branch.getSuccessor(1);
  if (taken == current->getNextNode()) {
    std::swap(taken, other);
    condition = opposite(condition);
  }
  out.jump(labelOf(taken), condition);
  jumpTo(other);
}

void Translator::search(Reg subject, ArrayRef<std::pair<uint64_t, llvm::BasicBlock*>> cases,
                        llvm::BasicBlock* otherwise) {
  if (cases.size() > mostCasesTestedInTurn) {
    size_t half = cases.size() / 2;
    Label upper = out.addLabel();
    out.aluConstant(Alu::Compare, subject, static_cast<int64_t>(cases[half].first));
    out.jump(upper, Condition::AboveOrEqual);
    search(subject, cases.take_front(half), otherwise);
    out.place(upper);
    return search(subject, cases.drop_front(half), otherwise);
  }
  for (auto [value, target] : cases) {
    out.aluConstant(Alu::Compare, subject, static_cast<int64_t>(value));
    out.jump(labelOf(target), Condition::Equal);
  }
  out.jump(labelOf(otherwise));
}

// MARK: Calls

bool Translator::call(llvm::CallInst& call) {
  if (auto* memory = dyn_cast<llvm::MemIntrinsic>(&call)) {
    memoryIntrinsic(*memory);
    return true;
  }
  if (auto* known = dyn_cast<llvm::IntrinsicInst>(&call)) return intrinsic(*known);
  if (!isC(call.getCallingConv()) || call.isMustTailCall() || call.getFunctionType()->isVarArg())
    return false;
  callWith(call, call.getCalledOperand(), call.arg_size());
  return call.use_empty() || receiveResults(call);
}

bool Translator::findResults(llvm::CallInst& call, MutableArrayRef<Instruction*> results) {
  return llvm::all_of(call.users(), [&](llvm::User* user) {
    auto* part = dyn_cast<llvm::ExtractValueInst>(user);
    return part && part->getParent() == current && !std::exchange(results[part->getIndices()[0]], part);
  });
}

/// LLVM returns a third word in `rcx`, though C has none.
bool Translator::receiveResults(llvm::CallInst& call) {
  constexpr Reg resultRegisters[] = {rax, rdx, rcx};
  llvm::Type* type = call.getType();
  ArrayRef<llvm::Type*> types = type->isStructTy() ? type->subtypes() : ArrayRef(type);
  SmallVector<Instruction*, 3> results(types.size(), type->isStructTy() ? nullptr : &call);
  if (type->isStructTy() && !findResults(call, results)) return false;
  unsigned words = 0, vectors = 0;
  for (auto [part, result] : llvm::zip_equal(types, results)) {
    bool isVector = part->isFloatingPointTy();
    if (isVector ? vectors == 2 : words == std::size(resultRegisters)) return false;
    Reg reg = isVector ? xmm(vectors++) : resultRegisters[words++];
    if (result) defineTruncated(*result, reg);
  }
  return true;
}

void Translator::callWith(llvm::CallInst& call, llvm::Value* callee, unsigned argumentCount) {
  SmallVector<Place, 8> places = placesOf(call.getFunctionType()->params().take_front(argumentCount));
  auto isSigned = [&](unsigned index) {
    return widthOf(call.getArgOperand(index)) < 32 && call.paramHasAttr(index, llvm::Attribute::SExt);
  };
  for (auto [index, place] : llvm::enumerate(places)) {
    if (place.reg != noReg) continue;
    if (isSigned(index))
      out.store({rsp, place.offset}, takeSigned(call.getArgOperand(index)));
    else
      values.store({rsp, place.offset}, call.getArgOperand(index));
    argumentSpace = std::max<unsigned>(argumentSpace, place.offset + 8);
    values.unlock();
  }
  for (auto [index, place] : llvm::enumerate(places)) {
    if (place.reg == noReg) continue;
    values.moveTo(place.reg, call.getArgOperand(index));
    if (isSigned(index)) out.signExtend(place.reg, widthOf(call.getArgOperand(index)));
  }
  auto* direct = dyn_cast<llvm::Function>(callee);
  if (!direct) values.moveTo(r10, callee);
  values.evictAll();
  if (direct)
    out.call(*direct);
  else
    out.emit({0xFF}, 4, 2, r10);
}

// MARK: Memory

void Translator::memoryIntrinsic(llvm::MemIntrinsic& intrinsic) {
  auto* copy = dyn_cast<llvm::MemCpyInst>(&intrinsic);
  auto* length = dyn_cast<llvm::ConstantInt>(intrinsic.getLength());
  if (!copy || !length || length->getZExtValue() > longestInlineCopy) {
    StringRef name = copy ? "memcpy" : isa<llvm::MemSetInst>(intrinsic) ? "memset" : "memmove";
    llvm::Module& module = *function.getParent();
    return callWith(intrinsic, module.getOrInsertFunction(name, intrinsic.getFunctionType()).getCallee(), 3);
  }
  Operand to = values.memoryAt(copy->getRawDest()), from = values.memoryAt(copy->getRawSource());
  // Word by word, as the value was written: a wider load would have to wait for those stores.
  for (uint64_t left = length->getZExtValue(); left > 0;) {
    auto size = static_cast<int32_t>(std::min<uint64_t>(llvm::bit_floor(left), 8));
    out.load(r11, from, size);
    out.store(to, r11, size);
    from.offset += size, to.offset += size, left -= size;
  }
}

bool Translator::access(Instruction& instruction) {
  auto* store = dyn_cast<llvm::StoreInst>(&instruction);
  unsigned bits = widthOf(store ? store->getValueOperand() : &instruction);
  unsigned size = llvm::divideCeil(bits, 8);
  if (!llvm::isPowerOf2_32(size) || instruction.isAtomic()) return false;
  Operand memory = values.memoryAt(llvm::getLoadStorePointerOperand(&instruction));
  if (store) {
    values.store(memory, store->getValueOperand(), size);
    return true;
  }
  Reg reg = values.fresh(bankFor(&instruction));
  out.load(reg, memory, size);
  if (bits % 8 != 0) out.zeroExtend(reg, bits);
  values.define(instruction, reg);
  return true;
}

}  // namespace apus::quick
