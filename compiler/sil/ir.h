// SIL: SSA with block arguments and explicit ownership, from lowering to code generation.
//
// A value of any type, generic or not, can be an SSA value; variables, `inout` and fields are addresses.
// An owned value is consumed exactly once on each path. It may be borrowed any number of times before
// that, and what is projected from it is valid until then. See docs/internals/sil.md.
#pragma once

#include <bitset>

#include "sil/ref.h"
#include "types/type_context.h"

namespace apus::sil {

struct Block;
struct Function;
struct Inst;
struct Slot;
struct Value;

enum class Opcode : uint8_t {
#define APUS_INST(Opcode, ...) Opcode,
#include "sil/instructions.def"
};

enum class BuiltinId : uint8_t {
#define APUS_BUILTIN(Id, ...) Id,
#include "sil/builtins.def"
};

/// What an instruction may do besides giving its result.
enum class Effects : uint8_t {
  None,
  Allocates,
  Retains,
  Reads,
  Pins,  ///< Nothing, but it marks a point, so it must not be deleted just for being unused.
  Traps,
  Writes,
  Releases,  ///< Writes, and may run any `deinit`.
  Any,
  Terminates,
};

/// What the table says of a result. An `Owned` or `Borrowed` one may still be trivial, and a `Borrowed` one
/// may be an address.
enum class ResultKind : uint8_t { None, Trivial, Address, Borrowed, Owned };

/// A row of instructions.def.
struct InstInfo {
  StringRef mnemonic;
  StringRef operands;
  ResultKind result;
  Effects effects;
};

const InstInfo& infoFor(Opcode opcode);
StringRef builtinName(BuiltinId id);
std::optional<BuiltinId> builtinNamed(StringRef name);

/// One operand: a link in its value's list of uses.
struct Use {
  Value* value = nullptr;
  Inst* user = nullptr;
  Use* next = nullptr;
  Use** previous = nullptr;

  void set(Value* replacement);
  unsigned index() const;
};

/// A block argument, or the result of an instruction.
struct Value {
  /// Reduced, and without `DynamicSelfType`. Null for an instruction with no result.
  Type type = nullptr;
  bool isAddress = false;  ///< It is the address of a `type`.
  bool isArgument = false;
  unsigned number = 0;  ///< Unique in its function, and below `Function::valueCount`.
  Block* block = nullptr;
  Use* firstUse = nullptr;

  bool isUnused() const { return firstUse == nullptr; }
  bool hasOneUse() const { return firstUse && !firstUse->next; }
  /// A snapshot, so the caller may edit as it goes.
  SmallVector<Use*, 4> uses() const;
  void replaceAllUsesWith(Value* replacement);
  /// This as an instruction with `opcode`, or null.
  Inst* as(Opcode opcode);
};

/// An entry block's arguments are the function's parameters. Any other block's are owned.
struct BlockArgument : Value {
  static bool classof(const Value* value) { return value->isArgument; }
  unsigned index = 0;
};

/// The fields that only some instructions have. instructions.def says which.
struct Payload {
  bool flag = false;
  BuiltinId builtin{};
  unsigned index = 0;
  Decl* decl = nullptr;
  Ref member;
  Function* function = nullptr;
  Slot* slot = nullptr;
  Type typeOperand = nullptr;
  const APInt* integer = nullptr;
  Substitutions substitutions;
  StringRef text;
  ArrayRef<uint64_t> cases;
};

struct Inst : Value, Payload, llvm::ilist_node<Inst> {
  static bool classof(const Value* value) { return !value->isArgument; }

  Opcode opcode{};
  SourceLoc loc;
  MutableArrayRef<Use> operands;
  MutableArrayRef<Block*> successors;

  Value* operand(unsigned position) const { return operands[position].value; }
  SmallVector<Value*, 8> operandValues() const;
  /// Replaces the whole list, which may change its length.
  void setOperands(ArrayRef<Value*> values);
  const InstInfo& info() const { return infoFor(opcode); }
  /// Those of its row, or of its builtin's.
  Effects effects() const;
  /// Whether it is an `apply`, `try_apply` or `begin_apply`: operand 0 is the callee.
  bool isCall() const {
    return opcode == Opcode::Apply || opcode == Opcode::TryApply || opcode == Opcode::BeginApply;
  }
  /// Requires a call or a `partial_apply`.
  const FunctionType* calleeType() const { return cast<FunctionType>(operand(0)->type); }
  bool isTerminator() const { return opcode >= Opcode::Br; }
  /// Whether the operand at `position` is consumed, if it is not trivial.
  bool consumes(unsigned position) const;
  /// Unlinks it from its block and from its operands. Requires that it is unused.
  void erase();
  void moveBefore(Inst& other);
};

inline Inst* Value::as(Opcode opcode) {
  auto* inst = dyn_cast<Inst>(this);
  return inst && inst->opcode == opcode ? inst : nullptr;
}

struct Block : llvm::ilist_node<Block> {
  Function* function = nullptr;
  unsigned number = 0;  ///< Unique in its function, and below `Function::blockCount`.
  SmallVector<BlockArgument*, 2> arguments;
  llvm::simple_ilist<Inst> insts;

  Inst& terminator() { return insts.back(); }
  ArrayRef<Block*> successors() { return terminator().successors; }
  BlockArgument* addArgument(Type type, bool isAddress = false);
};

/// A function's list of blocks, which owns their memory.
///
/// A large program keeps most bodies *packed*, in a twentieth of the space. Using the list unpacks it, so
/// only code that calls `pack` need know: that ends every pointer to a block or a value of the function.
class Body {
 public:
  using Memory = llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 2048, 2048, 4>;
  using iterator = llvm::simple_ilist<Block>::iterator;

  explicit Body(Function& function) : function(function) {}

  iterator begin() const { return opened().blocks.begin(); }
  iterator end() const { return opened().blocks.end(); }
  auto rbegin() const { return opened().blocks.rbegin(); }
  auto rend() const { return opened().blocks.rend(); }
  Block& front() const { return opened().blocks.front(); }
  Block& back() const { return opened().blocks.back(); }
  size_t size() const { return opened().blocks.size(); }
  bool empty() const { return open ? open->blocks.empty() : !packed; }
  void push_back(Block& block) { opened().blocks.push_back(block); }
  void insert(iterator before, Block& block) { opened().blocks.insert(before, block); }
  void remove(Block& block) { opened().blocks.remove(block); }
  /// Frees everything.
  void clear();
  /// For the function's blocks, values and operands.
  Memory& memory() { return opened().memory; }

  /// Whether `pack` does anything. A small program is quicker without it.
  bool isPackable = false;
  void pack();
  void unpack() const { opened(); }

  /// While it lives the body must not change. If it was packed, it then is again, at no cost.
  class Reading {
   public:
    explicit Reading(Body& body) : body(body), wasPacked(body.isPackable && body.isPacked()) {}
    Reading(const Reading&) = delete;
    ~Reading() {
      if (wasPacked) body.open.reset();
    }

   private:
    Body& body;
    bool wasPacked;
  };

  /// Leaves a packed body packed, so `visit` must not change an instruction, or keep one.
  template <class Visit>
  void read(Visit visit) {
    Reading reading(*this);
    for (Block& block : *this)
      for (Inst& inst : block.insts) visit(inst);
  }

  // These two answer without unpacking.

  struct Named {
    Function* function;
    Slot* slot;
  };
  /// Visits what each instruction that has a function or a slot names.
  void forEachNamed(function_ref<void(Named)> visit) const;
  bool mayContain(Opcode opcode) const { return !isPacked() || packed->opcodes[static_cast<size_t>(opcode)]; }

 private:
  struct Open {
    ~Open();
    Memory memory;
    llvm::simple_ilist<Block> blocks;
  };
  struct Packed {
    std::bitset<128> opcodes;
    std::unique_ptr<uint8_t[]> bytes;
  };

  bool isPacked() const { return packed && !open; }
  void readPacked() const;
  Open& opened() const {
    if (!open) readPacked();
    return *open;
  }

  Function& function;
  mutable std::unique_ptr<Open> open;
  std::optional<Packed> packed;  ///< It may be out of date while there is `open`.
};

enum class Inlining : uint8_t { Default, Transparent, Always, Never };

/// How far the mandatory passes have got.
enum class Stage : uint8_t { Raw, Checking, Canonical, Invalid };

struct Function {
  explicit Function(Arena& arena) : arena(arena) {}

  Arena& arena;      ///< For what a `Payload` points to, which copies of the instruction share.
  Ref ref;           ///< What it was lowered or specialised from. Empty for a helper that has only a `name`.
  std::string name;  ///< Empty until `symbolName` has mangled it.
  StringRef title;   ///< How people name it, if it was parsed and so has no `ref`.
  SourceLoc loc;
  /// Thin. An `inout` parameter is an address, an `isOwned` one is consumed, and the rest are borrowed.
  const FunctionType* type = nullptr;
  /// Its generic parameters are those of `signature`, then `opened`. Once specialised it has none.
  const GenericSignature* signature = nullptr;
  ArrayRef<Type> opened;
  Substitutions specialisedFor;
  Inlining inlining = Inlining::Default;
  bool isExternal = false;  ///< Linked in as `name`. Only a prebuilt one may have a body here too.
  bool isExported = false;
  bool isThunk = false;
  Stage stage = Stage::Raw;
  /// While false, its copies and destroys are left out, for the optimiser to put back.
  bool hasOwnership = true;

  Body blocks{*this};
  unsigned valueCount = 0, blockCount = 0;

  bool isDefined() const { return !blocks.empty(); }
  Block& entry() { return blocks.front(); }
  Block* addBlock();
  Block* addBlockAfter(Block& previous);
  /// Adds the entry block, with an argument for each parameter of `type`.
  Block* addEntry();
};

}  // namespace apus::sil
