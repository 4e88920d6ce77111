#include "codegen/quick/assembler.h"

#include "llvm/Support/Endian.h"

namespace apus::quick {

using llvm::isInt;

void Assembler::bytes(uint64_t value, unsigned size) {
  for (unsigned index = 0; index < size; ++index) code.push_back(value >> index * 8);
}

void Assembler::refer(llvm::GlobalValue& symbol, int32_t addend, Reference::Kind kind) {
  references.push_back({&symbol, static_cast<uint32_t>(code.size()), addend - 4, kind});
  bytes(0, 4);
}

void Assembler::emit(Op op, unsigned size, unsigned reg, Operand other, unsigned immediateSize) {
  if (size == 2) code.push_back(0x66);
  if (op.prefix) code.push_back(op.prefix);
  unsigned extension = (size == 8) << 3 | (reg & 8) >> 1 | (other.base & 8) >> 3;
  // Without the prefix, the low bytes of `rsi` and `rdi` cannot be named.
  if (extension || size == 1) code.push_back(0x40 | extension);
  if (op.code > 0xFFFF) code.push_back(op.code >> 16);
  if (op.code > 0xFF) code.push_back(op.code >> 8);
  code.push_back(op.code);

  auto mode = [&](unsigned form, unsigned base) { code.push_back(form << 6 | (reg & 7) << 3 | (base & 7)); };
  if (!other.isMemory) return mode(3, other.base);
  if (other.symbol) {
    mode(0, rbp);
    return refer(*other.symbol, other.offset - static_cast<int32_t>(immediateSize), Reference::Kind::Address);
  }
  unsigned offsetSize = other.offset == 0 && other.base != rbp ? 0 : isInt<8>(other.offset) ? 1 : 4;
  mode(std::min(offsetSize, 2U), other.base);
  if (other.base == rsp) code.push_back(0x24);
  bytes(other.offset, offsetSize);
}

void Assembler::load(Reg to, Operand from, unsigned size) {
  if (size == 8 && !from.isMemory && from.base == to) return;
  bool isFromVector = !from.isMemory && bankOf(from.base) == Bank::Vector;
  if (bankOf(to) == Bank::Vector)
    return isFromVector ? emit({0x0F28}, 4, to, from) : emit({0x0F6E, 0x66}, size, to, from);
  if (isFromVector) return store(to, from.base, size);
  emit({size == 1 ? 0x0FB6U : size == 2 ? 0x0FB7U : 0x8BU}, size == 2 ? 4 : size, to, from);
}

void Assembler::loadConstant(Reg to, uint64_t value) {
  if (bankOf(to) == Bank::Vector) return loadConstant(r11, value), load(to, r11);
  bool isWide = !llvm::isUInt<32>(value);
  if (isWide && isInt<32>(static_cast<int64_t>(value)))
    return storeConstant(to, static_cast<int32_t>(value), 8);
  if (isWide || to >= r8) code.push_back(0x40 | isWide << 3 | to >> 3);
  code.push_back(0xB8 | (to & 7));
  bytes(value, isWide ? 8 : 4);
}

void Assembler::store(Operand to, Reg from, unsigned size) {
  emit(bankOf(from) == Bank::Vector ? Op{0x0F7E, 0x66} : Op{size == 1 ? 0x88U : 0x89U}, size, from, to);
}

void Assembler::storeConstant(Operand to, int32_t value, unsigned size) {
  unsigned immediateSize = std::min(size, 4U);
  emit({size == 1 ? 0xC6U : 0xC7U}, size, 0, to, immediateSize);
  bytes(value, immediateSize);
}

void Assembler::loadTableEntry(Reg to, llvm::GlobalValue& symbol) {
  load(to, {symbol, 0});
  references.back().kind = Reference::Kind::TableEntry;
}

void Assembler::addOffset(Reg to, Reg from, int64_t offset) {
  if (offset == 0) return load(to, from);
  if (isInt<32>(offset)) return loadAddress(to, {from, static_cast<int32_t>(offset)});
  // lea to, [from + r11]
  loadConstant(r11, offset);
  code.append({static_cast<uint8_t>(0x4A | (to >> 3) << 2 | from >> 3), 0x8D,
               static_cast<uint8_t>((to & 7) << 3 | 4), static_cast<uint8_t>((r11 & 7) << 3 | (from & 7))});
}

void Assembler::alu(Alu operation, Reg to, Reg from, unsigned size) {
  emit({static_cast<unsigned>(operation) * 8 + (size == 1 ? 2 : 3)}, size, to, from);
}

void Assembler::aluConstant(Alu operation, Reg to, int64_t value) {
  if (!isInt<32>(value)) {
    loadConstant(r11, value);
    return alu(operation, to, r11);
  }
  emit({isInt<8>(value) ? 0x83U : 0x81U}, 8, static_cast<unsigned>(operation), to);
  bytes(value, isInt<8>(value) ? 1 : 4);
}

void Assembler::shift(Shift direction, Reg reg, unsigned count) {
  emit({0xC1}, 8, static_cast<unsigned>(direction), reg);
  bytes(count, 1);
}

void Assembler::zeroExtend(Reg reg, unsigned bits) {
  if (bits % 8 == 0 && llvm::isPowerOf2_32(bits)) return load(reg, reg, bits / 8);
  aluConstant(Alu::And, reg, static_cast<int64_t>(llvm::maskTrailingOnes<uint64_t>(bits)));
}

void Assembler::signExtend(Reg reg, unsigned bits) {
  if (bits == 64) return;
  if (bits == 32) return emit({0x63}, 8, reg, reg);
  shift(Shift::Left, reg, 64 - bits);
  shift(Shift::RightSigned, reg, 64 - bits);
}

void Assembler::set(Reg to, Condition condition) {
  emit({0x0F90 + static_cast<unsigned>(condition)}, 1, 0, to);
  load(to, to, 1);
}

void Assembler::moveIf(Condition condition, Reg to, Reg from) {
  emit({0x0F40 + static_cast<unsigned>(condition)}, 8, to, from);
}

Label Assembler::addLabel() {
  labels.push_back(0);
  return {static_cast<unsigned>(labels.size() - 1)};
}

void Assembler::jump(Label target, std::optional<Condition> condition) {
  if (condition) code.push_back(0x0F);
  code.push_back(condition ? 0x80 + static_cast<unsigned>(*condition) : 0xE9);
  bytes(0, 4);
  jumps.emplace_back(code.size(), target);
}

void Assembler::call(llvm::GlobalValue& callee) {
  code.push_back(0xE8);
  refer(callee, 0, Reference::Kind::Call);
}

void Assembler::resolveJumps() {
  for (auto [end, target] : jumps)
    llvm::support::endian::write32le(&code[end - 4], labels[target.index] - end);
}

}  // namespace apus::quick
