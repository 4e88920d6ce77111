#include "sil/ir.h"

namespace apus::sil {
namespace {

constexpr InstInfo instTable[] = {
#define APUS_INST(Opcode, mnemonic, operands, result, effects) \
  {mnemonic, operands, ResultKind::result, Effects::effects},
#include "sil/instructions.def"
};

struct BuiltinInfo {
  StringRef name;
  Effects effects;
};

constexpr BuiltinInfo builtinTable[] = {
#define APUS_BUILTIN(Id, name, effects) {name, Effects::effects},
#include "sil/builtins.def"
};

}  // namespace

const InstInfo& infoFor(Opcode opcode) { return instTable[static_cast<size_t>(opcode)]; }

StringRef builtinName(BuiltinId id) { return builtinTable[static_cast<size_t>(id)].name; }

std::optional<BuiltinId> builtinNamed(StringRef name) {
  const auto* found = llvm::find_if(builtinTable, [&](const BuiltinInfo& row) { return row.name == name; });
  if (found == std::end(builtinTable)) return std::nullopt;
  return static_cast<BuiltinId>(found - std::begin(builtinTable));
}

void Use::set(Value* replacement) {
  if (value) {
    *previous = next;
    if (next) next->previous = previous;
  }
  value = replacement;
  if (!value) return;
  next = value->firstUse;
  previous = &value->firstUse;
  if (next) next->previous = &next;
  value->firstUse = this;
}

unsigned Use::index() const { return this - user->operands.data(); }

SmallVector<Use*, 4> Value::uses() const {
  SmallVector<Use*, 4> all;
  for (Use* use = firstUse; use; use = use->next) all.push_back(use);
  return all;
}

void Value::replaceAllUsesWith(Value* replacement) {
  if (replacement == this) return;
  while (firstUse) firstUse->set(replacement);
}

SmallVector<Value*, 8> Inst::operandValues() const {
  SmallVector<Value*, 8> values;
  for (const Use& use : operands) values.push_back(use.value);
  return values;
}

void Inst::setOperands(ArrayRef<Value*> values) {
  for (Use& use : operands) use.set(nullptr);
  Use* storage = values.size() <= operands.size()
                     ? operands.data()
                     : block->function->blocks.memory().Allocate<Use>(values.size());
  operands = {storage, values.size()};
  for (Value* value : values) (new (storage++) Use{.user = this})->set(value);
}

Effects Inst::effects() const {
  return opcode == Opcode::Builtin ? builtinTable[static_cast<size_t>(builtin)].effects : info().effects;
}

bool Inst::consumes(unsigned position) const {
  if (isCall()) return position > 0 && calleeType()->flags[position - 1].isOwned;
  StringRef letters = info().operands;
  if (letters.back() == '*') letters = letters.drop_back();
  return letters[std::min<size_t>(position, letters.size() - 1)] == 'c';
}

void Inst::erase() {
  assert(isUnused() && "erasing an instruction that is still used");
  for (Use& use : operands) use.set(nullptr);
  block->insts.remove(*this);
  block = nullptr;
}

void Inst::moveBefore(Inst& other) {
  block->insts.remove(*this);
  block = other.block;
  block->insts.insert(other.getIterator(), *this);
}

BlockArgument* Block::addArgument(Type type, bool isAddress) {
  auto* argument = new (function->blocks.memory().Allocate<BlockArgument>()) BlockArgument;
  argument->type = type;
  argument->isAddress = isAddress;
  argument->isArgument = true;
  argument->number = function->valueCount++;
  argument->block = this;
  argument->index = arguments.size();
  arguments.push_back(argument);
  return argument;
}

Block* Function::addBlock() {
  auto* block = new (blocks.memory().Allocate<Block>()) Block;
  block->function = this;
  block->number = blockCount++;
  blocks.push_back(*block);
  return block;
}

Block* Function::addBlockAfter(Block& previous) {
  Block* block = addBlock();
  blocks.remove(*block);
  blocks.insert(std::next(previous.getIterator()), *block);
  return block;
}

Block* Function::addEntry() {
  Block* block = addBlock();
  for (auto [param, flags] : llvm::zip_equal(type->params(), type->flags))
    block->addArgument(param, flags.isInOut);
  return block;
}

}  // namespace apus::sil
