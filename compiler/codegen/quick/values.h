// Keeps track of where each of a function's values is: in a register, in the frame, or both.
//
// Every value is one word, in a register of the bank that made it. An integer has zeros above its own bits.
//
// A *region* is a run of blocks in which each has only the one before as a predecessor. Registers keep their
// values within a region, until a call. A value that another region uses is stored as soon as it is made.
#pragma once

#include "codegen/quick/assembler.h"
#include "llvm/IR/Function.h"

namespace apus::quick {

/// A value as a sum. Casts and constant offsets are *folded* into it, and so have no code of their own.
struct Source {
  /// A global, a stack slot, an argument or an instruction; or null for a constant.
  llvm::Value* root;
  int64_t offset;
};

Source sourceOf(llvm::Value* value);
inline Bank bankFor(const llvm::Value* value) {
  return value->getType()->isFloatingPointTy() ? Bank::Vector : Bank::General;
}
bool isFolded(llvm::Instruction& instruction);
bool startsRegion(const llvm::BasicBlock& block);

/// A register that a method returns is *locked*: it keeps its contents until `unlock`.
class Values {
 public:
  explicit Values(Assembler& out) : out(out) {}

  /// Counts the uses of each value, and lays out the stack slots. Returns false if some value is no word.
  /// Requires that only unconditional branches lead to phis.
  bool survey(llvm::Function& function);

  // Each of these spends one use of the value.

  /// In a register that must not be changed.
  Reg read(llvm::Value* value, Bank bank = Bank::General) { return read(sourceOf(value), bank); }
  /// In a register that may be.
  Reg take(llvm::Value* value, Bank bank = Bank::General);
  /// Requires that `target` is not locked.
  void moveTo(Reg target, llvm::Value* value);
  /// The memory that `pointer` points to. Its offset has room for a few hundred more.
  Operand memoryAt(llvm::Value* pointer);
  void store(Operand to, llvm::Value* value, unsigned size = 8);

  Reg fresh(Bank bank = Bank::General);
  /// Empties and locks `reg`.
  void reserve(Reg reg);
  /// Says that `value` is now in `reg`.
  void define(llvm::Value& value, Reg reg);
  Operand slotOf(llvm::Value& phi) { return slotOf(homes.find(&phi)->second); }
  void unlock();
  /// Stores what is still needed, and empties every register.
  void evictAll();

  uint64_t frameSize = 0;

 private:
  struct Home {
    int32_t slot = 0;  ///< From the frame pointer, or zero if it has none.
    unsigned usesLeft = 0;
    unsigned region = 0;
    Reg reg = noReg;
    bool isLocal = true;  ///< To its region.
  };

  bool noteUse(llvm::Value* value, unsigned region);
  Home& noteIn(llvm::Value* value, unsigned region);
  Operand slotOf(Home& home);
  /// Null unless the source's root is computed when the function runs.
  Home* homeOf(Source source);
  Reg read(Source source, Bank bank = Bank::General);
  void materialise(Reg target, Source source);
  void spend(Home& home);
  void evict(Reg reg);
  void bind(Home& home, Reg reg);

  Assembler& out;
  llvm::SmallDenseMap<llvm::Value*, Home, 64> homes;
  std::array<Home*, noReg> holders{};
  unsigned locked = 0, nextVictim = 0;
  /// Slots of local values that have died. The second may still be read by the current instruction.
  SmallVector<int32_t> freeSlots, dyingSlots;
};

}  // namespace apus::quick
