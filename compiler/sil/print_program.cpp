// Prints types, and what a program has besides its functions.
#include "sil/builder.h"
#include "sil/print_parts.h"
#include "sil/symbol.h"

namespace apus::sil {
namespace {

void printSlot(Sema& sema, const Slot& slot, unsigned number, raw_ostream& out) {
  out << "sil_slot " << number << " at " << slot.index << ' ';
  if (slot.member) printMember(sema, slot.member, out);
  printSubstitutions(slot.substitutions, out);
  out << " on $" << slot.receiver << " : $";
  printType(sema.types, slot.type, out);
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

void printType(TypeContext& types, Type type, raw_ostream& out) {
  const auto* function = dyn_cast_or_null<FunctionType>(type);
  if (!function || function->traits.convention != Convention::Thin) {
    if (type) out << type;
    return;
  }
  FunctionTraits traits = function->traits;
  if (traits.coroutine != Coroutine::None) out << "@yield_once ";
  out << "@convention(thin) (";
  llvm::ListSeparator comma;
  for (auto [param, flags] : llvm::zip_equal(function->params(), function->flags)) {
    out << comma;
    if (flags.isInOut)
      out << "@inout ";
    else if (flags.isOwned || !isTrivial(types, param))
      out << (flags.isOwned ? "@owned " : "@guaranteed ");
    if (flags.isConsuming) out << "__owned ";
    if (flags.isVariadic) out << "@variadic ";
    out << (flags.isAutoclosure ? "@autoclosure " : "") << (flags.isNonEscaping ? "@noescape " : "") << param;
  }
  out << ')' << (traits.isAsync ? " async" : "") << (traits.throws ? " throws" : "");
  if (traits.throws && !isa<ExistentialType>(function->thrown())) out << '(' << function->thrown() << ')';
  out << " -> ";
  if (traits.coroutine != Coroutine::None)
    out << (traits.coroutine == Coroutine::Modify ? "@yields @inout " : "@yields ");
  out << function->result();
}

void printSubstitutions(Substitutions substitutions, raw_ostream& out) {
  if (substitutions.empty()) return;
  out << '<';
  llvm::interleaveComma(substitutions, out, [&](Type type) { out << type; });
  out << '>';
}

void print(Sema& sema, Program& program, raw_ostream& out) {
  SlotNumbers numbers;
  for (auto [number, slot] : llvm::enumerate(program.slots)) numbers[slot.get()] = number;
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
