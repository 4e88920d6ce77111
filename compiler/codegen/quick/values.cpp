#include "codegen/quick/values.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

namespace apus::quick {
namespace {

using llvm::Instruction;

/// By bank, those that a callee may change, less the assembler's scratch. The ones for arguments come last.
constexpr Reg usable[2][8] = {{rax, r10, r9, r8, rcx, rdx, rsi, rdi},
                              {xmm(7), xmm(6), xmm(5), xmm(4), xmm(3), xmm(2), xmm(1), xmm(0)}};

/// Offsets of this size fit an instruction, with room to spare.
constexpr auto isNear = llvm::isInt<30>;

/// What `value` is a cast of or an offset from, which is added to `offset`; otherwise null.
llvm::Value* foldedOperand(llvm::Value* value, int64_t& offset) {
  switch (llvm::Operator::getOpcode(value)) {
    case Instruction::PtrToInt:
    case Instruction::BitCast:
      // A narrower integer must have its upper bits cleared.
      if (value->getType()->isIntegerTy() && !value->getType()->isIntegerTy(64)) return nullptr;
      [[fallthrough]];
    case Instruction::IntToPtr:
    case Instruction::ZExt: return cast<llvm::User>(value)->getOperand(0);
    case Instruction::GetElementPtr: {
      auto& step = *cast<llvm::GEPOperator>(value);
      auto* bytes = step.getNumIndices() == 1 ? dyn_cast<llvm::ConstantInt>(step.getOperand(1)) : nullptr;
      APInt sum(64, offset);
      if (bytes && step.getSourceElementType()->isIntegerTy(8))
        sum += bytes->getSExtValue();
      else if (auto* instruction = dyn_cast<Instruction>(value);
               !instruction || !step.accumulateConstantOffset(instruction->getDataLayout(), sum))
        return nullptr;
      offset = sum.getSExtValue();
      return step.getPointerOperand();
    }
    default: return nullptr;
  }
}

bool isWord(llvm::Type* type) {
  return type->isPointerTy() || type->isDoubleTy() || type->isFloatTy() ||
         (type->isIntegerTy() && type->getIntegerBitWidth() <= 64);
}

bool returnsWords(Instruction& instruction) {
  auto* several = dyn_cast<llvm::StructType>(instruction.getType());
  return several && isa<llvm::CallInst>(instruction) && llvm::all_of(several->elements(), isWord);
}

}  // namespace

Source sourceOf(llvm::Value* value) {
  int64_t offset = 0;
  while (llvm::Value* operand = foldedOperand(value, offset)) value = operand;
  if (!isa<llvm::ConstantData>(value) || !isWord(value->getType())) return {value, offset};
  uint64_t bits = 0;
  if (auto* integer = dyn_cast<llvm::ConstantInt>(value)) bits = integer->getZExtValue();
  if (auto* number = dyn_cast<llvm::ConstantFP>(value))
    bits = number->getValue().bitcastToAPInt().getZExtValue();
  return {nullptr, static_cast<int64_t>(bits + offset)};
}

bool isFolded(Instruction& instruction) {
  int64_t offset = 0;
  // A call that has several results defines each.
  return isa<llvm::AllocaInst, llvm::PHINode, llvm::ExtractValueInst>(instruction) ||
         foldedOperand(&instruction, offset);
}

bool startsRegion(const llvm::BasicBlock& block) {
  return block.isEntryBlock() || block.getSinglePredecessor() != block.getPrevNode();
}

// MARK: Surveying

Values::Home& Values::noteIn(llvm::Value* value, unsigned region) {
  auto [entry, isNew] = homes.try_emplace(value, Home{.region = region});
  entry->second.isLocal &= entry->second.region == region;
  return entry->second;
}

bool Values::noteUse(llvm::Value* value, unsigned region) {
  if (isa<llvm::BasicBlock>(value)) return true;
  llvm::Value* root = sourceOf(value).root;
  if (!root) return true;
  if (auto* global = dyn_cast<llvm::GlobalValue>(root)) return !global->isThreadLocal();
  ++noteIn(root, region).usesLeft;
  return isa<Instruction, llvm::Argument>(root);
}

bool Values::survey(llvm::Function& function) {
  unsigned region = 0;
  for (llvm::Argument& argument : function.args()) {
    if (!isWord(argument.getType())) return false;
    noteIn(&argument, 1);
  }
  for (llvm::BasicBlock& block : function) {
    region += startsRegion(block);
    for (Instruction& instruction : block) {
      if (isWord(instruction.getType())) {
        if (isa<llvm::AllocaInst, llvm::PHINode, llvm::ExtractValueInst>(instruction) ||
            !isFolded(instruction))
          noteIn(&instruction, region).isLocal &= !isa<llvm::PHINode>(instruction);
      } else if (!instruction.getType()->isVoidTy() && !returnsWords(instruction)) {
        return false;
      }
      if (auto* slot = dyn_cast<llvm::AllocaInst>(&instruction)) {
        if (!slot->isStaticAlloca() || slot->getAlign() > 16) return false;
        uint64_t size = slot->getAllocationSize(function.getDataLayout())->getFixedValue();
        frameSize = llvm::alignTo(frameSize + std::max<uint64_t>(size, 1), slot->getAlign());
        if (!isNear(static_cast<int64_t>(frameSize))) return false;
        homes[slot].slot = -static_cast<int32_t>(frameSize);
      }
      auto isUsable = [&](llvm::Value* operand) { return noteUse(operand, region); };
      if (!isFolded(instruction) && !llvm::all_of(instruction.operand_values(), isUsable)) return false;
    }
    for (llvm::BasicBlock* successor : llvm::successors(&block))
      for (llvm::PHINode& phi : successor->phis())
        if (!noteUse(phi.getIncomingValueForBlock(&block), region)) return false;
  }
  frameSize = llvm::alignTo(frameSize, 8);
  return true;
}

// MARK: Registers

Operand Values::slotOf(Home& home) {
  if (!home.slot)
    home.slot =
        home.isLocal && !freeSlots.empty() ? freeSlots.pop_back_val() : -static_cast<int32_t>(frameSize += 8);
  return {rbp, home.slot};
}

void Values::bind(Home& home, Reg reg) {
  home.reg = reg;
  holders[reg] = &home;
}

void Values::evict(Reg reg) {
  Home* home = std::exchange(holders[reg], nullptr);
  if (!home) return;
  if (!home->slot) out.store(slotOf(*home), reg);
  home->reg = noReg;
}

void Values::evictAll() {
  for (unsigned reg = 0; reg < holders.size(); ++reg) evict(Reg(reg));
}

void Values::reserve(Reg reg) {
  evict(reg);
  locked |= 1U << reg;
}

Reg Values::fresh(Bank bank) {
  ArrayRef<Reg> all = usable[static_cast<size_t>(bank)];
  auto isLocked = [&](Reg reg) { return locked >> reg & 1; };
  const Reg* choice = llvm::find_if(all, [&](Reg reg) { return !holders[reg] && !isLocked(reg); });
  while (choice == all.end() || isLocked(*choice)) choice = &all[nextVictim++ % all.size()];
  reserve(*choice);
  return *choice;
}

void Values::unlock() {
  locked = 0;
  freeSlots.append(dyingSlots);
  dyingSlots.clear();
}

void Values::spend(Home& home) {
  if (--home.usesLeft > 0) return;
  if (home.reg != noReg) holders[std::exchange(home.reg, noReg)] = nullptr;
  if (home.isLocal && home.slot) dyingSlots.push_back(home.slot);
}

void Values::define(llvm::Value& value, Reg reg) {
  Home& home = homes.find(&value)->second;
  if (!home.isLocal) out.store(slotOf(home), reg);
  if (home.usesLeft > 0) bind(home, reg);
}

// MARK: Using values

Values::Home* Values::homeOf(Source source) {
  if (!source.root || isa<llvm::GlobalValue, llvm::AllocaInst>(source.root)) return nullptr;
  return &homes.find(source.root)->second;
}

void Values::materialise(Reg target, Source source) {
  if (!source.root) return out.loadConstant(target, source.offset);
  Home* home = homeOf(source);
  if (bankOf(target) == Bank::Vector && (!home || source.offset != 0)) {
    SaveAndRestore temporary(locked);
    return out.load(target, read(source));
  }
  Reg base = target;
  int32_t near = isNear(source.offset) ? static_cast<int32_t>(source.offset) : 0;
  if (home) {
    if (home->reg != noReg && bankOf(home->reg) == Bank::General)
      base = home->reg;
    else
      out.load(target, home->reg == noReg ? slotOf(*home) : home->reg);
    spend(*home);
  } else if (auto* global = dyn_cast<llvm::GlobalValue>(source.root); global && !global->isDSOLocal()) {
    out.loadTableEntry(target, *global);
  } else {
    out.loadAddress(target, global ? Operand(*global, near) : Operand(rbp, homes[source.root].slot + near));
    source.offset -= near;
  }
  out.addOffset(target, base, source.offset);
}

Reg Values::read(Source source, Bank bank) {
  Home* home = source.offset == 0 ? homeOf(source) : nullptr;
  if (!home || (home->reg != noReg && bankOf(home->reg) != bank)) {
    Reg reg = fresh(bank);
    materialise(reg, source);
    return reg;
  }
  if (home->reg == noReg) {
    bind(*home, fresh(bank));
    out.load(home->reg, slotOf(*home));
  }
  Reg reg = home->reg;
  locked |= 1U << reg;
  spend(*home);
  return reg;
}

Reg Values::take(llvm::Value* value, Bank bank) {
  Home* home = homeOf(sourceOf(value));
  bool isLastUse = home && home->usesLeft == 1 && home->reg != noReg && !(locked >> home->reg & 1);
  Reg reg = isLastUse && bankOf(home->reg) == bank ? home->reg : fresh(bank);
  moveTo(reg, value);
  return reg;
}

void Values::moveTo(Reg target, llvm::Value* value) {
  Source source = sourceOf(value);
  Home* home = homeOf(source);
  bool isThere = home && home->reg == target && (source.offset == 0 || bankOf(target) == Bank::General);
  if (isThere) spend(*home);
  reserve(target);
  if (isThere)
    out.addOffset(target, target, source.offset);
  else
    materialise(target, source);
}

Operand Values::memoryAt(llvm::Value* pointer) {
  Source source = sourceOf(pointer);
  if (!source.root || !isNear(source.offset)) return {read(source), 0};
  auto offset = static_cast<int32_t>(source.offset);
  if (isa<llvm::AllocaInst>(source.root)) return {rbp, homes[source.root].slot + offset};
  if (auto* global = dyn_cast<llvm::GlobalValue>(source.root); global && global->isDSOLocal())
    return {*global, offset};
  return {read(Source{source.root, 0}), offset};
}

void Values::store(Operand to, llvm::Value* value, unsigned size) {
  Source source = sourceOf(value);
  if (!source.root && (size < 8 || llvm::isInt<32>(source.offset)))
    out.storeConstant(to, static_cast<int32_t>(source.offset), size);
  else
    out.store(to, read(source, source.root ? bankFor(value) : Bank::General), size);
}

}  // namespace apus::quick
