// Integers and floating-point numbers. Nearly all integer operations are done on whole words.
#include "codegen/quick/translator.h"
#include "llvm/IR/DataLayout.h"

namespace apus::quick {
namespace {

using llvm::CmpInst;
using llvm::Instruction;

/// The prefix that makes a vector opcode work on one number of `value`'s type.
uint8_t scalarPrefix(const llvm::Value* value) { return value->getType()->isDoubleTy() ? 0xF2 : 0xF3; }

bool isNegation(const Instruction& instruction) {
  auto* mask = instruction.getOpcode() == Instruction::Xor
                   ? dyn_cast<llvm::ConstantInt>(instruction.getOperand(1))
                   : nullptr;
  return mask && mask->isMinusOne();
}

/// Whether nothing has code between a Boolean and the branch that is its only use, but for negations.
bool leadsToBranch(Instruction& condition) {
  if (!condition.hasOneUse()) return false;
  Instruction* next = condition.getNextNode();
  while (isFolded(*next)) next = next->getNextNode();
  return next == condition.user_back() &&
         (isa<llvm::BranchInst>(next) || (isNegation(*next) && leadsToBranch(*next)));
}

Condition conditionFor(CmpInst::Predicate predicate) {
  switch (predicate) {
    case CmpInst::ICMP_EQ: return Condition::Equal;
    case CmpInst::ICMP_ULT: return Condition::Below;
    case CmpInst::ICMP_ULE: return Condition::BelowOrEqual;
    case CmpInst::ICMP_SLT: return Condition::Less;
    case CmpInst::ICMP_SLE: return Condition::LessOrEqual;
    default: return opposite(conditionFor(CmpInst::getInversePredicate(predicate)));
  }
}

}  // namespace

bool Translator::compute(Instruction& instruction) {
  llvm::Value* first = instruction.getNumOperands() > 0 ? instruction.getOperand(0) : nullptr;
  llvm::Value* second = instruction.getNumOperands() > 1 ? instruction.getOperand(1) : nullptr;
  switch (instruction.getOpcode()) {
    case Instruction::Add: binary(instruction, Alu::Add); break;
    case Instruction::Sub: binary(instruction, Alu::Sub); break;
    case Instruction::And: binary(instruction, Alu::And); break;
    case Instruction::Or: binary(instruction, Alu::Or); break;
    case Instruction::Xor:
      if (pending)
        pending = opposite(*pending);
      else
        binary(instruction, Alu::Xor);
      break;
    case Instruction::Mul: {
      Reg product = values.take(first);
      out.emit({0x0FAF}, 8, product, values.read(second));
      defineTruncated(instruction, product);
      break;
    }
    case Instruction::SDiv: divide(instruction, true, rax); break;
    case Instruction::UDiv: divide(instruction, false, rax); break;
    case Instruction::SRem: divide(instruction, true, rdx); break;
    case Instruction::URem: divide(instruction, false, rdx); break;
    case Instruction::Shl: shift(instruction, Shift::Left); break;
    case Instruction::LShr: shift(instruction, Shift::Right); break;
    case Instruction::AShr: shift(instruction, Shift::RightSigned); break;
    case Instruction::ICmp: compare(cast<llvm::ICmpInst>(instruction)); break;
    case Instruction::Trunc:
    case Instruction::BitCast:
    case Instruction::PtrToInt: defineTruncated(instruction, values.take(first)); break;
    case Instruction::SExt: defineTruncated(instruction, takeSigned(first)); break;
    case Instruction::Select: {
      Reg result = values.take(instruction.getOperand(2)), other = values.read(second);
      out.test(values.read(first));
      out.moveIf(Condition::NotEqual, result, other);
      values.define(instruction, result);
      break;
    }
    case Instruction::GetElementPtr: {
      llvm::Type* element = cast<llvm::GetElementPtrInst>(instruction).getSourceElementType();
      uint64_t stride = function.getDataLayout().getTypeAllocSize(element);
      if (instruction.getNumOperands() != 2 || !llvm::isUInt<31>(stride)) return false;
      Reg address = takeSigned(second);
      if (stride != 1) {
        out.emit({0x69}, 8, address, address);
        out.bytes(stride, 4);
      }
      apply(Alu::Add, address, first);
      values.define(instruction, address);
      break;
    }

    case Instruction::FAdd: floating(instruction, 0x0F58); break;
    case Instruction::FMul: floating(instruction, 0x0F59); break;
    case Instruction::FSub: floating(instruction, 0x0F5C); break;
    case Instruction::FDiv: floating(instruction, 0x0F5E); break;
    case Instruction::FPExt:
    case Instruction::FPTrunc: floating(instruction, 0x0F5A); break;
    case Instruction::FNeg: {
      Reg bits = values.take(first);
      out.aluConstant(Alu::Xor, bits, static_cast<int64_t>(uint64_t{1} << (widthOf(first) - 1)));
      values.define(instruction, bits);
      break;
    }
    case Instruction::FCmp: return compareFloating(cast<llvm::FCmpInst>(instruction));
    case Instruction::SIToFP:
    case Instruction::UIToFP:
    case Instruction::FPToSI:
    case Instruction::FPToUI: return convertFloating(instruction);
    default: return false;
  }
  return true;
}

bool Translator::intrinsic(llvm::IntrinsicInst& call) {
  if (auto* operation = dyn_cast<llvm::WithOverflowInst>(&call)) return checked(*operation);
  switch (call.getIntrinsicID()) {
    case llvm::Intrinsic::ctlz:
    case llvm::Intrinsic::cttz:
    case llvm::Intrinsic::ctpop: countBits(call); break;
    case llvm::Intrinsic::bswap: {
      Reg bytes = values.take(call.getOperand(0));
      out.bytes(0xC80F48 | (bytes & 7) << 16 | bytes >> 3, 3);
      out.shift(Shift::Right, bytes, 64 - widthOf(&call));
      values.define(call, bytes);
      break;
    }
    case llvm::Intrinsic::sqrt: floating(call, 0x0F51); break;
    case llvm::Intrinsic::rint: round(call, 4); break;
    case llvm::Intrinsic::floor: round(call, 9); break;
    case llvm::Intrinsic::ceil: round(call, 10); break;
    case llvm::Intrinsic::trunc: round(call, 11); break;
    case llvm::Intrinsic::fabs: {
      Reg bits = values.take(call.getOperand(0));
      out.zeroExtend(bits, widthOf(&call) - 1);
      values.define(call, bits);
      break;
    }
    default: return false;
  }
  return true;
}

void Translator::defineTruncated(llvm::Value& value, Reg reg) {
  if (bankOf(reg) == Bank::General) out.zeroExtend(reg, widthOf(&value));
  values.define(value, reg);
}

void Translator::defineCondition(Instruction& instruction, Condition condition) {
  if (leadsToBranch(instruction)) {
    pending = condition;
    return;
  }
  Reg reg = values.fresh();
  out.set(reg, condition);
  values.define(instruction, reg);
}

// MARK: Integers

Reg Translator::takeSigned(llvm::Value* value) {
  Reg reg = values.take(value);
  out.signExtend(reg, widthOf(value));
  return reg;
}

void Translator::apply(Alu operation, Reg left, llvm::Value* right) {
  if (Source source = sourceOf(right); !source.root)
    out.aluConstant(operation, left, source.offset);
  else
    out.alu(operation, left, values.read(right));
}

void Translator::binary(Instruction& instruction, Alu operation) {
  Reg result = values.take(instruction.getOperand(0));
  apply(operation, result, instruction.getOperand(1));
  if (instruction.isBitwiseLogicOp())
    values.define(instruction, result);
  else
    defineTruncated(instruction, result);
}

void Translator::shift(Instruction& instruction, Shift direction) {
  Source count = sourceOf(instruction.getOperand(1));
  if (count.root) values.moveTo(rcx, instruction.getOperand(1));
  llvm::Value* shifted = instruction.getOperand(0);
  Reg result = direction == Shift::RightSigned ? takeSigned(shifted) : values.take(shifted);
  if (count.root)
    out.emit({0xD3}, 8, static_cast<unsigned>(direction), result);
  else
    out.shift(direction, result, count.offset);
  defineTruncated(instruction, result);
}

void Translator::divide(Instruction& instruction, bool isSigned, Reg result) {
  values.moveTo(rax, instruction.getOperand(0));
  values.reserve(rdx);
  Reg divisor = isSigned ? takeSigned(instruction.getOperand(1)) : values.read(instruction.getOperand(1));
  if (isSigned) {
    out.signExtend(rax, widthOf(&instruction));
    out.bytes(0x9948, 2);  // cqo
  } else {
    out.loadConstant(rdx, 0);
  }
  out.emit({0xF7}, 8, isSigned ? 7 : 6, divisor);
  defineTruncated(instruction, result);
}

void Translator::compare(llvm::ICmpInst& comparison) {
  llvm::Value *left = comparison.getOperand(0), *right = comparison.getOperand(1);
  if (comparison.isSigned() && widthOf(left) < 64) {
    Reg wideLeft = takeSigned(left);
    out.alu(Alu::Compare, wideLeft, takeSigned(right));
  } else {
    apply(Alu::Compare, values.read(left), right);
  }
  defineCondition(comparison, conditionFor(comparison.getPredicate()));
}

bool Translator::checked(llvm::WithOverflowInst& call) {
  unsigned bits = widthOf(call.getLHS()), size = bits / 8;
  bool isProduct = call.getBinaryOp() == Instruction::Mul;
  if (bits < (isProduct ? 16 : 8) || !llvm::isPowerOf2_32(bits)) return false;
  Instruction* results[2] = {};
  if (!findResults(call, results)) return false;

  Reg result = rax;
  if (isProduct && !call.isSigned()) {
    values.moveTo(rax, call.getLHS());
    values.reserve(rdx);
    out.emit({0xF7}, size, 4, values.read(call.getRHS()));
  } else {
    result = values.take(call.getLHS());
    Reg right = values.read(call.getRHS());
    if (isProduct)
      out.emit({0x0FAF}, size, result, right);
    else
      out.alu(call.getBinaryOp() == Instruction::Add ? Alu::Add : Alu::Sub, result, right, size);
  }
  if (results[0]) values.define(*results[0], result);
  if (!results[1]) return true;
  // The flags last only if no code comes between the call and the instruction that names them.
  if (!std::all_of(std::next(call.getIterator()), results[1]->getIterator(), isFolded)) return false;
  defineCondition(*results[1], call.isSigned() ? Condition::Overflow : Condition::Below);
  return true;
}

void Translator::countBits(llvm::IntrinsicInst& call) {
  unsigned bits = widthOf(&call);
  Reg count = values.take(call.getOperand(0));
  if (call.getIntrinsicID() == llvm::Intrinsic::ctpop) {
    out.emit({0x0FB8, 0xF3}, 8, count, count);
    return values.define(call, count);
  }
  // The position of the highest or lowest bit that is set, or for zero the one just beyond.
  bool isLeading = call.getIntrinsicID() == llvm::Intrinsic::ctlz;
  out.emit({isLeading ? 0x0FBDU : 0x0FBCU}, 8, count, count);
  out.loadConstant(r11, isLeading ? ~uint64_t{0} : bits);
  out.moveIf(Condition::Equal, count, r11);
  if (isLeading) {
    out.emit({0xF7}, 8, 3, count);  // neg
    out.aluConstant(Alu::Add, count, bits - 1);
  }
  values.define(call, count);
}

// MARK: Floating point

void Translator::floating(Instruction& instruction, uint32_t opcode) {
  Reg result = values.take(instruction.getOperand(0), Bank::Vector);
  Reg other = instruction.isBinaryOp() ? values.read(instruction.getOperand(1), Bank::Vector) : result;
  out.emit({opcode, scalarPrefix(instruction.getOperand(0))}, 4, result, other);
  values.define(instruction, result);
}

void Translator::round(llvm::IntrinsicInst& call, unsigned mode) {
  Reg result = values.take(call.getOperand(0), Bank::Vector);
  out.emit({call.getType()->isDoubleTy() ? 0x0F3A0BU : 0x0F3A0AU, 0x66}, 4, result, result);
  out.bytes(mode, 1);
  values.define(call, result);
}

bool Translator::compareFloating(llvm::FCmpInst& comparison) {
  llvm::Value *first = comparison.getOperand(0), *second = comparison.getOperand(1);
  CmpInst::Predicate predicate = comparison.getPredicate();
  Reg left = values.read(first, Bank::Vector);
  if (predicate == CmpInst::FCMP_OEQ) {
    Reg mask = values.take(second, Bank::Vector), result = values.fresh();
    out.emit({0x0FC2, scalarPrefix(first)}, 4, mask, left);  // All ones if they are equal.
    out.bytes(0, 1);
    out.load(result, mask);
    defineTruncated(comparison, result);
    return true;
  }
  // Asking whether the right is greater gives false for a NaN.
  Op compare{0x0F2E, static_cast<uint8_t>(first->getType()->isDoubleTy() ? 0x66 : 0)};
  out.emit(compare, 4, values.read(second, Bank::Vector), left);
  defineCondition(comparison, predicate == CmpInst::FCMP_OLT ? Condition::Above : Condition::AboveOrEqual);
  return predicate == CmpInst::FCMP_OLT || predicate == CmpInst::FCMP_OLE;
}

/// The processor converts only signed words, which can hold any narrower unsigned integer.
bool Translator::convertFloating(Instruction& instruction) {
  llvm::Value* source = instruction.getOperand(0);
  bool isSigned = isa<llvm::SIToFPInst, llvm::FPToSIInst>(instruction);
  bool isFromInteger = source->getType()->isIntegerTy();
  Reg from = isFromInteger && isSigned ? takeSigned(source) : values.read(source, bankFor(source));
  Reg result = values.fresh(bankFor(&instruction));
  if (isFromInteger) out.emit({0x0F57}, 4, result, result);  // Clears it, so as not to wait for what it held.
  out.emit(isFromInteger ? Op{0x0F2A, scalarPrefix(&instruction)} : Op{0x0F2C, scalarPrefix(source)}, 8,
           result, from);
  defineTruncated(instruction, result);
  return isSigned || widthOf(isFromInteger ? source : &instruction) < 64;
}

}  // namespace apus::quick
