// Packs a function's blocks into bytes, and unpacks them.
//
// The bytes are the blocks with their arguments, and then each block's instructions. Values and blocks are
// named by their numbers, which packing keeps. Types and declarations are still pointers.
#include <cstring>

#include "llvm/Support/LEB128.h"
#include "sil/ir.h"

namespace apus::sil {
namespace {

/// An instruction starts with a bit for each optional field that it has. Zero ends a block.
using Fields = uint16_t;
constexpr Fields isInstruction = 0x8000;

/// Visits the fields of an instruction that are usually empty, and so are written only if they are not.
template <class Visit>
void forEachOptionalField(Inst& inst, Visit visit) {
  auto& [flag, builtin, index, decl, member, function, slot, typeOperand, integer, substitutions, text,
         cases] = static_cast<Payload&>(inst);
  unsigned position = 0;
  auto visitEach = [&](auto&... fields) { (visit(fields, 1U << position++), ...); };
  visitEach(inst.type, inst.isAddress, index, decl, function, builtin, integer, substitutions, text, flag,
            cases, member, slot, typeOperand);
}

template <class Field>
bool isSet(const Field& field) {
  if constexpr (requires { field.data(); })
    return field.data() != nullptr;
  else
    return field != Field{};
}

/// Each part makes room for itself first, so that writing a field needs no test.
class Writer {
 public:
  void count(size_t value) {
    write(0, [&] { number(value); });
  }

  void header(Block& block) {
    write(block.arguments.size(), [&] {
      number(block.number);
      number(block.arguments.size());
      for (BlockArgument* argument : block.arguments) {
        number(argument->number);
        raw(argument->type);
        raw(argument->isAddress);
      }
    });
  }

  void instruction(Inst& inst) {
    write(inst.operands.size() + inst.successors.size(), [&] {
      uint8_t* start = std::exchange(next, next + sizeof(Fields));
      Fields present = isInstruction;
      forEachOptionalField(inst, [&](auto& field, unsigned bit) {
        if (isSet(field)) present |= bit, raw(field);
      });
      std::memcpy(start, &present, sizeof(Fields));
      raw(inst.opcode);
      raw(inst.loc);
      number(inst.number);
      number(inst.operands.size());
      for (const Use& use : inst.operands) number(use.value->number);
      if (!inst.isTerminator()) return;
      number(inst.successors.size());
      for (Block* successor : inst.successors) number(successor->number);
    });
  }

  void endBlock() {
    write(0, [&] { raw(Fields{}); });
  }

  SmallVector<uint8_t, 4096> bytes;

 private:
  template <class Action>
  void write(size_t elements, Action action) {
    size_t size = bytes.size();
    bytes.resize_for_overwrite(size + sizeof(Inst) + elements * sizeof(BlockArgument));
    next = &bytes[size];
    action();
    bytes.truncate(next - bytes.data());
  }

  template <class Field>
  void raw(const Field& field) {
    std::memcpy(next, static_cast<const void*>(&field), sizeof(Field));
    next += sizeof(Field);
  }

  void number(size_t value) { next += llvm::encodeULEB128(value, next); }

  uint8_t* next = nullptr;
};

class Reader {
 public:
  Reader(Function& function, const uint8_t* bytes, Body::Memory& memory)
      : function(function),
        next(bytes),
        memory(memory),
        values(function.valueCount),
        blocks(function.blockCount) {}

  void readInto(llvm::simple_ilist<Block>& list) {
    for (size_t count = number(); count > 0; --count) list.push_back(header());
    for (Block& block : list)
      for (Fields present = 0; raw(present), present;) block.insts.push_back(instruction(block, present));
    for (auto [use, value] : forwardUses) {
      if (!values[value]) internalError("a function uses a value that it no longer has");
      use->set(values[value]);
    }
  }

 private:
  template <class Field>
  void raw(Field& field) {
    std::memcpy(static_cast<void*>(&field), next, sizeof(Field));
    next += sizeof(Field);
  }

  size_t number() {
    size_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      uint8_t byte = *next++;
      value |= size_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
  }

  template <class Element>
  MutableArrayRef<Element> list() {
    size_t count = number();
    return {count ? memory.Allocate<Element>(count) : nullptr, count};
  }

  void define(Value& value, Block& block) {
    value.block = &block;
    value.number = number();
    values[value.number] = &value;
  }

  Block& header() {
    Block& block = *new (memory.Allocate<Block>()) Block;
    block.function = &function;
    block.number = number();
    blocks[block.number] = &block;
    for (size_t index = 0, count = number(); index < count; ++index) {
      BlockArgument& argument = *new (memory.Allocate<BlockArgument>()) BlockArgument;
      argument.isArgument = true;
      argument.index = index;
      define(argument, block);
      raw(argument.type);
      raw(argument.isAddress);
      block.arguments.push_back(&argument);
    }
    return block;
  }

  Inst& instruction(Block& block, Fields present) {
    Inst& inst = *new (memory.Allocate<Inst>()) Inst;
    forEachOptionalField(inst, [&](auto& field, unsigned bit) {
      if (present & bit) raw(field);
    });
    raw(inst.opcode);
    raw(inst.loc);
    define(inst, block);
    inst.operands = list<Use>();
    for (Use& use : inst.operands) {
      new (&use) Use{.user = &inst};
      if (size_t value = number(); values[value])
        use.set(values[value]);
      else
        forwardUses.emplace_back(&use, value);
    }
    if (inst.isTerminator()) inst.successors = list<Block*>();
    for (Block*& successor : inst.successors) successor = blocks[number()];
    return inst;
  }

  Function& function;
  const uint8_t* next;
  Body::Memory& memory;
  SmallVector<Value*, 128> values;
  SmallVector<Block*, 32> blocks;
  SmallVector<std::pair<Use*, size_t>> forwardUses;
};

}  // namespace

Body::Open::~Open() { blocks.clearAndDispose(std::destroy_at<Block>); }

void Body::unpack() const {
  open = std::make_unique<Open>();
  if (packed) Reader(function, packed->bytes.data(), open->memory).readInto(open->blocks);
}

void Body::clear() {
  open.reset();
  packed.reset();
}

void Body::pack() {
  if (!isPackable || !open) return;
  if (empty()) return clear();
  packed = std::make_unique<Packed>();
  SmallVector<Named, 32> names;
  Writer writer;
  writer.count(open->blocks.size());
  for (Block& block : open->blocks) writer.header(block);
  for (Block& block : open->blocks) {
    for (Inst& inst : block.insts) {
      writer.instruction(inst);
      packed->opcodes.set(static_cast<size_t>(inst.opcode));
      if (inst.function || inst.slot) names.push_back({inst.function, inst.slot});
    }
    writer.endBlock();
  }
  packed->bytes.assign(writer.bytes.begin(), writer.bytes.end());
  packed->names.assign(names.begin(), names.end());
  open.reset();
}

void Body::forEachNamed(function_ref<void(Named)> visit) const {
  if (isPacked()) return void(llvm::for_each(packed->names, visit));
  for (Block& block : *this)
    for (Inst& inst : block.insts)
      if (inst.function || inst.slot) visit({inst.function, inst.slot});
}

}  // namespace apus::sil
