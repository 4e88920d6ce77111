#include "sil/print.h"

#include "sil/builder.h"
#include "sil/print_parts.h"
#include "sil/spellings.h"
#include "sil/symbol.h"

namespace apus::sil {
namespace {

class FunctionPrinter : FunctionText {
 public:
  FunctionPrinter(Sema& sema, Function& function, raw_ostream& out, const Value* marked,
                  const SlotNumbers& slots)
      : FunctionText{sema, function, out}, marked(marked), slots(slots) {}

  void print() {
    StringRef name = symbolName(sema, function);
    out << "// " << describe(sema, function) << "\nsil ";
    StringRef linkage = function.isExported || function.isExternal ? "" : "hidden";
    if (isSpelled()) linkage = linkageOf(function);
    if (!linkage.empty()) out << linkage << ' ';
    if (function.inlining == Inlining::Transparent) out << "[transparent] ";
    if (function.inlining == Inlining::Always) out << "[always_inline] ";
    if (function.inlining == Inlining::Never) out << "[noinline] ";
    if (StringRef role = roleOf(sema, function); !role.empty() && (isSpelled() || function.isThunk))
      out << '[' << role << "] ";
    out << (function.isDefined() && function.hasOwnership ? "[ossa] @" : "@") << name << " : $";
    if (function.signature && !function.signature->params.empty()) {
      types.print(function.signature->params);
      out << ' ';
    }
    types.print(function.type, {function.ref, &function});
    if (function.isDefined()) {
      out << " {";
      for (Block& block : function.blocks) printBlock(block);
      out << "} // end sil function '" << name << "'";
    }
    out << "\n\n";
  }

  /// For each instruction, where its line ends in the output, and its source.
  std::vector<std::pair<uint64_t, SourceLoc>> lineEnds;

  /// Adds what only the parser of modules needs.
  void addNotes() {
    notes.emplace(sema, function, out);
    types.reader = &function;
    types.isExact = true;
  }

 private:
  void printBlock(Block& block) {
    out << '\n' << names.of(&block);
    if (!block.arguments.empty()) {
      out << '(';
      llvm::interleaveComma(block.arguments, out, [&](BlockArgument* argument) { printArgument(*argument); });
      out << ')';
    }
    out << ':';
    endLine(llvm::is_contained(block.arguments, marked));
    for (Inst& inst : block.insts) {
      if (inst.function)
        out << "  // " << inst.info().mnemonic << ' ' << describe(sema, *inst.function) << '\n';
      out << "  ";
      if (inst.type) out << names.of(&inst) << " = ";
      printInst(inst);
      if (slots.contains(inst.slot)) out << ", slot " << slots.lookup(inst.slot);
      if (notes) notes->printAfter(inst);
      lineEnds.emplace_back(out.tell(), inst.loc);
      endLine(&inst == marked);
    }
  }

  void endLine(bool isMarked) { out << (isMarked ? "    // <<<<<<<< HERE\n" : "\n"); }

  void printArgument(BlockArgument& argument) {
    out << names.of(&argument) << " : ";
    bool isExtra = argument.block == &function.entry() && argument.index >= function.type->flags.size();
    Ownership ownership = isExtra ? Ownership::None : ownershipOf(sema.types, argument);
    bool isFromC = isSpelled() && function.type->traits.convention == Convention::C;
    if (ownership != Ownership::None)
      out << (ownership == Ownership::Owned ? "@owned " : isFromC ? "@unowned " : "@guaranteed ");
    printTypeOf(argument);
  }

  const Value* marked;
  const SlotNumbers& slots;
};

}  // namespace

PrintedNames::PrintedNames(Function& function) {
  unsigned values = 0, blocks = 0;
  for (Block& block : function.blocks) {
    numbers[&block] = blocks++;
    for (const Value* argument : block.arguments) numbers[argument] = values++;
    for (const Value& inst : block.insts) numbers[&inst] = values++;
  }
}

std::string PrintedNames::of(const Value* value) const {
  auto found = numbers.find(value);
  return found != numbers.end() ? "%" + std::to_string(found->second) : value ? "%<erased>" : "%<null>";
}

std::string PrintedNames::of(const Block* block) const {
  auto found = numbers.find(block);
  return found != numbers.end() ? "bb" + std::to_string(found->second) : "bb<erased>";
}

void print(Sema& sema, Function& function, raw_ostream& out, const Value* marked) {
  FunctionPrinter(sema, function, out, marked, SlotNumbers()).print();
}

void printInFull(Sema& sema, Function& function, raw_ostream& out, const Program* program) {
  SlotNumbers slots = numberSlots(program);
  FunctionPrinter printer(sema, function, out, nullptr, slots);
  printer.addNotes();
  printer.print();
}

void forEachLine(Sema& sema, Function& function, function_ref<void(StringRef, SourceLoc)> action) {
  std::string text;
  llvm::raw_string_ostream out(text);
  SlotNumbers noSlots;
  FunctionPrinter printer(sema, function, out, nullptr, noSlots);
  printer.print();
  ArrayRef<std::pair<uint64_t, SourceLoc>> ends = printer.lineEnds;
  for (StringRef line : llvm::split(StringRef(text).rtrim(), '\n')) {
    bool isInstruction = !ends.empty() && line.end() == &text[ends.front().first];
    action(line, isInstruction ? ends.consume_front().second : SourceLoc());
  }
}

void printWithSlots(Sema& sema, Function& function, const SlotNumbers& slots, raw_ostream& out) {
  FunctionPrinter(sema, function, out, nullptr, slots).print();
}

}  // namespace apus::sil
