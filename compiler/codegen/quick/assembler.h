// Encodes the x86-64 instructions that the quick back end uses.
#pragma once

#include "base/llvm.h"

namespace llvm {
class GlobalValue;
}

namespace apus::quick {

/// The low four bits are the number in an instruction.
enum Reg : uint8_t { rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11 };
constexpr Reg xmm(unsigned number) { return Reg(16 + number); }
constexpr Reg noReg = xmm(8);

enum class Bank : uint8_t { General, Vector };

inline Bank bankOf(Reg reg) { return reg >= xmm(0) ? Bank::Vector : Bank::General; }

/// What the flags say. Each differs from its opposite in the lowest bit.
enum class Condition : uint8_t {
  Overflow,
  Below = 2,
  AboveOrEqual,
  Equal,
  NotEqual,
  BelowOrEqual,
  Above,
  Less = 12,
  GreaterOrEqual,
  LessOrEqual,
  Greater,
};

inline Condition opposite(Condition condition) { return Condition(static_cast<uint8_t>(condition) ^ 1); }

/// An opcode of up to three bytes, and any prefix that it needs.
struct Op {
  uint32_t code;
  uint8_t prefix = 0;
};

/// The arithmetic that shares one pattern of opcodes.
enum class Alu : uint8_t { Add, Or, And = 4, Sub, Xor, Compare };
enum class Shift : uint8_t { Left = 4, Right, RightSigned = 7 };

/// A register, or memory at an offset from a register or a symbol.
struct Operand {
  Operand(Reg reg) : base(reg) {}
  Operand(Reg base, int32_t offset) : base(base), isMemory(true), offset(offset) {}
  Operand(llvm::GlobalValue& symbol, int32_t offset) : isMemory(true), offset(offset), symbol(&symbol) {}

  Reg base = rax;
  bool isMemory = false;
  int32_t offset = 0;
  llvm::GlobalValue* symbol = nullptr;
};

/// Four bytes of code that hold the distance to a symbol.
struct Reference {
  enum class Kind : uint8_t { Address, Call, TableEntry };

  llvm::GlobalValue* symbol;
  uint32_t position;
  int32_t addend;
  Kind kind;
};

struct Label {
  unsigned index;
};

/// Sizes are in bytes. Nothing that only moves a value changes the flags. `r11` is scratch.
class Assembler {
 public:
  /// `reg` is the register operand, or an extension of the opcode. `immediateSize` bytes are to follow.
  void emit(Op op, unsigned size, unsigned reg, Operand other, unsigned immediateSize = 0);
  void bytes(uint64_t value, unsigned size);

  /// Both widen with zeros. Loads and stores take registers of either bank.
  void load(Reg to, Operand from, unsigned size = 8);
  void loadConstant(Reg to, uint64_t value);
  void store(Operand to, Reg from, unsigned size = 8);
  void storeConstant(Operand to, int32_t value, unsigned size);
  void loadAddress(Reg to, Operand memory) { emit({0x8D}, 8, to, memory); }
  /// For a symbol that may be in a shared library.
  void loadTableEntry(Reg to, llvm::GlobalValue& symbol);
  void addOffset(Reg to, Reg from, int64_t offset);

  void alu(Alu operation, Reg to, Reg from, unsigned size = 8);
  void aluConstant(Alu operation, Reg to, int64_t value);
  void shift(Shift direction, Reg reg, unsigned count);
  /// These two extend the low `bits` of `reg` to all of it.
  void zeroExtend(Reg reg, unsigned bits);
  void signExtend(Reg reg, unsigned bits);
  void test(Reg reg) { emit({0x85}, 8, reg, reg); }
  void set(Reg to, Condition condition);
  void moveIf(Condition condition, Reg to, Reg from);

  Label addLabel();
  void place(Label label) { labels[label.index] = code.size(); }
  void jump(Label target, std::optional<Condition> condition = {});
  void call(llvm::GlobalValue& callee);
  void push(Operand from) { emit({0xFF}, 4, 6, from); }
  void pop(Operand to) { emit({0x8F}, 4, 0, to); }
  /// Requires that every label has been placed.
  void resolveJumps();

  SmallVector<uint8_t, 1024> code;
  SmallVector<Reference, 32> references;

 private:
  void refer(llvm::GlobalValue& symbol, int32_t addend, Reference::Kind kind);

  SmallVector<uint32_t, 32> labels;
  SmallVector<std::pair<uint32_t, Label>, 32> jumps;  ///< By where each ends.
};

}  // namespace apus::quick
