// Prints what a program has besides its functions.
#include "sil/print_parts.h"
#include "sil/symbol.h"

namespace apus::sil {
namespace {

void printSlot(Sema& sema, const Slot& slot, unsigned number, raw_ostream& out) {
  out << "sil_slot " << number << " at " << slot.index << ' ';
  if (slot.member) printMember(sema, slot.member, out);
  TypePrinter types{sema, out};
  types.print(slot.substitutions);
  out << " on $" << slot.receiver << " : $";
  types.print(slot.type);
  out << " {\n";
  for (auto [type, target] : slot.targets)
    if (target) out << "  $" << type << ": @" << symbolName(sema, *target) << '\n';
  out << "}\n\n";
}

void printRuntimeType(Sema& sema, const RuntimeType& type, raw_ostream& out) {
  out << "sil_type " << type.id;
  if (type.lastSubclassId > type.id) out << " to " << type.lastSubclassId;
  out << " $" << type.type;
  if (type.deallocator || !type.vtable.empty()) {
    out << " {\n";
    if (type.deallocator) out << "  deallocator: @" << symbolName(sema, *type.deallocator) << '\n';
    for (auto [index, method] : llvm::enumerate(type.vtable))
      out << "  " << index << (method ? ": @" : ": ") << (method ? symbolName(sema, *method) : "none")
          << '\n';
    out << '}';
  }
  out << '\n';
}

}  // namespace

SlotNumbers numberSlots(const Program* program) {
  SlotNumbers numbers;
  if (program)
    for (auto [number, slot] : llvm::enumerate(program->slots)) numbers[slot.get()] = number;
  return numbers;
}

void print(Sema& sema, Program& program, raw_ostream& out) {
  SlotNumbers numbers = numberSlots(&program);
  out << "sil_stage specialised" << (program.readsMetadata ? " [reads_metadata]\n\n" : "\n\n");
  for (auto& function : program.functions) printWithSlots(sema, *function, numbers, out);
  for (auto& slot : program.slots) printSlot(sema, *slot, numbers[slot.get()], out);
  for (auto& entry : program.runtimeTypes) printRuntimeType(sema, entry.second, out);
  for (auto& [conformance, table] : program.witnessTables) {
    out << "sil_witnesses $" << conformance.first << " for $" << sema.types.existential({conformance.second})
        << " {\n";
    for (auto [method, inherited] : table) {
      if (inherited)
        out << "  inherited $" << sema.types.existential({inherited}) << '\n';
      else
        out << (method ? "  @" : "  ") << (method ? symbolName(sema, *method) : "none") << '\n';
    }
    out << "}\n";
  }
  for (auto& [existential, held] : program.erasedTypes) {
    out << "sil_erased $" << existential << " { ";
    llvm::interleaveComma(held, out, [&](Type type) { out << '$' << type; });
    out << " }\n";
  }
}

}  // namespace apus::sil
