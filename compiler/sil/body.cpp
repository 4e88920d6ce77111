// Packs a function's blocks into bytes, and unpacks them.
//
// The bytes are what the instructions name, the blocks with their arguments, and then each block's
// instructions. Values and blocks go by their numbers, which packing keeps. Types and declarations are still
// pointers. Most fields are written as their distance from the last of their kind, which is short.
#include <bit>
#include <cstring>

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
  auto visitEach = [&](auto&... fields) { (visit(fields, position++), ...); };
  visitEach(inst.type, inst.isAddress, index, decl, function, builtin, integer, substitutions, text, flag,
            cases, member, slot, typeOperand);
}

template <class Field>
constexpr bool isView = requires(Field field) { field.data(); };

template <class Field>
bool isSet(const Field& field) {
  if constexpr (isView<Field>)
    return field.data() != nullptr;
  else
    return field != Field{};
}

/// The last of each kind of field.
struct Recent {
  std::array<uint64_t, 14> optional{};
  uint64_t function = 0, slot = 0, argumentType = 0, loc = 0, number = 0;
};

// A number takes one to eight bytes, and its low bits say how many. So neither side branches, but each
// touches a whole word.
constexpr unsigned lengthBits = 3;

/// Each part makes room for itself first, so that writing a field needs no test.
class Writer {
 public:
  void count(size_t value) {
    write(0, [&] { number(value); });
  }

  void name(Body::Named named) {
    write(0, [&] {
      number((named.function ? 1 : 0) | (named.slot ? 2 : 0));
      if (named.function) field(named.function, recent.function);
      if (named.slot) field(named.slot, recent.slot);
    });
  }

  void header(Block& block) {
    write(block.arguments.size(), [&] {
      number(block.number);
      number(block.arguments.size());
      for (BlockArgument* argument : block.arguments) {
        step(argument->number, recent.number);
        field(argument->type, recent.argumentType);
        *next++ = argument->isAddress;
      }
    });
  }

  void instruction(Inst& inst) {
    write(inst.operands.size() + inst.successors.size(), [&] {
      uint8_t* start = std::exchange(next, next + sizeof(Fields));
      Fields present = isInstruction;
      forEachOptionalField(inst, [&](auto& each, unsigned position) {
        if (isSet(each)) present |= 1U << position, field(each, recent.optional[position]);
      });
      std::memcpy(start, &present, sizeof(Fields));
      *next++ = static_cast<uint8_t>(inst.opcode);
      step(inst.loc.offset, recent.loc);
      step(inst.number, recent.number);
      number(inst.operands.size());
      for (const Use& use : inst.operands) distance(use.value->number, inst.number);
      if (!inst.isTerminator()) return;
      number(inst.successors.size());
      for (Block* successor : inst.successors) number(successor->number);
    });
  }

  void endBlock() {
    write(0, [&] { next = std::fill_n(next, sizeof(Fields), 0); });
  }

  std::unique_ptr<uint8_t[]> finish() {
    bytes.append(sizeof(uint64_t), 0);
    auto copy = std::make_unique_for_overwrite<uint8_t[]>(bytes.size());
    llvm::copy(bytes, copy.get());
    return copy;
  }

 private:
  template <class Action>
  void write(size_t elements, Action action) {
    size_t size = bytes.size();
    bytes.resize_for_overwrite(size + sizeof(Inst) + elements * sizeof(BlockArgument));
    next = &bytes[size];
    action();
    bytes.truncate(next - bytes.data());
  }

  void number(uint64_t value) {
    unsigned extraBytes = (std::bit_width(value) + lengthBits - 1) / 8;
    uint64_t word = value << lengthBits | extraBytes;
    std::memcpy(next, &word, sizeof(word));
    next += extraBytes + 1;
  }

  /// The sign goes in the lowest bit.
  void distance(uint64_t to, uint64_t from) { number((to - from) << 1 ^ -((to - from) >> 63)); }
  void step(uint64_t value, uint64_t& last) { distance(value, std::exchange(last, value)); }

  template <class Field>
  void field(const Field& value, uint64_t& last) {
    if constexpr (std::is_pointer_v<Field>)
      step(reinterpret_cast<uintptr_t>(value), last);
    else if constexpr (isView<Field>)
      field(value.data(), last), number(value.size());
    else if constexpr (std::is_same_v<Field, Ref>)
      field(value.decl, last), field(value.entry, last);
    else if constexpr (!std::is_same_v<Field, bool>)
      number(static_cast<uint64_t>(value));
  }

  SmallVector<uint8_t, 4096> bytes;
  uint8_t* next = nullptr;
  Recent recent;
};

class Cursor {
 public:
  explicit Cursor(const uint8_t* bytes) : next(bytes) {}

  void names(function_ref<void(Body::Named)> visit) {
    for (size_t count = number(); count > 0; --count) {
      Body::Named named{};
      uint64_t has = number();
      if (has & 1) field(named.function, recent.function);
      if (has & 2) field(named.slot, recent.slot);
      visit(named);
    }
  }

 protected:
  uint64_t number() {
    uint64_t word = 0;
    std::memcpy(&word, next, sizeof(word));
    unsigned extraBytes = word % (1U << lengthBits);
    next += extraBytes + 1;
    return (word & UINT64_MAX >> 8 * (7 - extraBytes)) >> lengthBits;
  }

  uint64_t distance(uint64_t from) {
    uint64_t written = number();
    return from + (written >> 1 ^ -(written & 1));
  }
  uint64_t step(uint64_t& last) { return last = distance(last); }

  template <class Field>
  void field(Field& value, uint64_t& last) {
    if constexpr (std::is_pointer_v<Field>) {
      value = std::bit_cast<Field>(step(last));
    } else if constexpr (isView<Field>) {
      auto* data = std::bit_cast<decltype(value.data())>(step(last));
      value = Field(data, number());
    } else if constexpr (std::is_same_v<Field, Ref>) {
      field(value.decl, last), field(value.entry, last);
    } else if constexpr (std::is_same_v<Field, bool>) {
      value = true;
    } else {
      value = static_cast<Field>(number());
    }
  }

  const uint8_t* next;
  Recent recent;
};

class Reader : Cursor {
 public:
  Reader(Function& function, const uint8_t* bytes)
      : Cursor(bytes), function(function), values(function.valueCount), blocks(function.blockCount) {}

  void readInto(llvm::simple_ilist<Block>& list, Body::Memory& memory) {
    names([](Body::Named) {});
    room = static_cast<char*>(memory.Allocate(number(), alignof(Inst)));
    for (size_t count = number(); count > 0; --count) list.push_back(header());
    for (Block& block : list)
      while (Fields present = fields()) block.insts.push_back(instruction(block, present));
    for (auto [use, value] : forwardUses) {
      if (!values[value]) internalError("a function uses a value that it no longer has");
      use->set(values[value]);
    }
  }

 private:
  Fields fields() {
    Fields present = 0;
    std::memcpy(&present, std::exchange(next, next + sizeof(Fields)), sizeof(Fields));
    return present;
  }

  template <class Element>
  MutableArrayRef<Element> list(size_t count) {
    return {reinterpret_cast<Element*>(std::exchange(room, room + count * sizeof(Element))), count};
  }

  template <class Part>
  Part& make() {
    return *new (list<Part>(1).data()) Part;
  }

  void define(Value& value, Block& block) {
    value.block = &block;
    value.number = step(recent.number);
    values[value.number] = &value;
  }

  Block& header() {
    auto& block = make<Block>();
    block.function = &function;
    block.number = number();
    blocks[block.number] = &block;
    for (size_t index = 0, count = number(); index < count; ++index) {
      auto& argument = make<BlockArgument>();
      argument.isArgument = true;
      argument.index = index;
      define(argument, block);
      field(argument.type, recent.argumentType);
      argument.isAddress = *next++;
      block.arguments.push_back(&argument);
    }
    return block;
  }

  Inst& instruction(Block& block, Fields present) {
    auto& inst = make<Inst>();
    forEachOptionalField(inst, [&](auto& each, unsigned position) {
      if (present >> position & 1) field(each, recent.optional[position]);
    });
    inst.opcode = static_cast<Opcode>(*next++);
    inst.loc.offset = step(recent.loc);
    define(inst, block);
    inst.operands = list<Use>(number());
    for (Use& use : inst.operands) {
      new (&use) Use{.user = &inst};
      if (size_t value = distance(inst.number); values[value])
        use.set(values[value]);
      else
        forwardUses.emplace_back(&use, value);
    }
    if (inst.isTerminator()) inst.successors = list<Block*>(number());
    for (Block*& successor : inst.successors) successor = blocks[number()];
    return inst;
  }

  Function& function;
  char* room = nullptr;
  SmallVector<Value*, 128> values;
  SmallVector<Block*, 32> blocks;
  SmallVector<std::pair<Use*, size_t>> forwardUses;
};

}  // namespace

Body::Open::~Open() { blocks.clearAndDispose(std::destroy_at<Block>); }

void Body::readPacked() const {
  open = std::make_unique<Open>();
  if (packed) Reader(function, packed->bytes.get()).readInto(open->blocks, open->memory);
}

void Body::clear() {
  open.reset();
  packed.reset();
}

void Body::pack() {
  if (!isPackable || !open) return;
  if (empty()) return clear();
  packed = Packed();
  SmallVector<Named, 32> names;
  size_t unpackedSize = 0;
  for (Block& block : open->blocks) {
    unpackedSize += sizeof(Block) + block.arguments.size() * sizeof(BlockArgument);
    for (Inst& inst : block.insts) {
      unpackedSize +=
          sizeof(Inst) + inst.operands.size() * sizeof(Use) + inst.successors.size() * sizeof(Block*);
      packed->opcodes.set(static_cast<size_t>(inst.opcode));
      if (inst.function || inst.slot) names.push_back({inst.function, inst.slot});
    }
  }
  Writer writer;
  writer.count(names.size());
  for (Named named : names) writer.name(named);
  writer.count(unpackedSize);
  writer.count(open->blocks.size());
  for (Block& block : open->blocks) writer.header(block);
  for (Block& block : open->blocks) {
    for (Inst& inst : block.insts) writer.instruction(inst);
    writer.endBlock();
  }
  packed->bytes = writer.finish();
  open.reset();
}

void Body::forEachNamed(function_ref<void(Named)> visit) const {
  if (isPacked()) return Cursor(packed->bytes.get()).names(visit);
  for (Block& block : *this)
    for (Inst& inst : block.insts)
      if (inst.function || inst.slot) visit({inst.function, inst.slot});
}

}  // namespace apus::sil
